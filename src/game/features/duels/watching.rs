//! Onlookers. Those in the room see every blow, and anyone else can follow the score.

use super::{Duel, DuelId, Duellist, Stage, State, Tally, Team, challenge};
use crate::game::core::{Game, Outcome, pager};
use crate::rules::Gold;
use crate::text::{Output, Style, Table, words};
use crate::world::CharId;

const MOST_WATCHERS: usize = 100;
const MOST_LISTED: usize = 50;

fn score(game: &Game, duel: &Duel) -> String {
    let health = |duellist: &Duellist| match duellist.state {
        State::Beaten | State::Gone => format!("{} out", duellist.name),
        State::Asked | State::Standing => format!("{} {}%", duellist.name, game.world[duellist.id].health_percent()),
    };
    let [ours, theirs] = [Team::Challengers, Team::Challenged].map(|team| words::list(duel.team(team).map(health)));
    format!("{ours} against {theirs}")
}

/// Tells the watchers how a round has left things.
pub(super) fn report(game: &mut Game, id: DuelId) {
    let duel = game.duel(id);
    if !duel.watchers.is_empty() {
        game.tell_each(duel.watchers.clone(), Style::Faint.on(format!("[duel] {}.", score(game, duel))));
    }
}

/// Returns whether they were watching one.
pub(super) fn stop(game: &mut Game, me: CharId) -> bool {
    let mut was_watching = false;
    for duel in game.duels_mut().all.values_mut() {
        was_watching |= duel.watchers.contains(&me);
        duel.watchers.retain(|&watcher| watcher != me);
    }
    was_watching
}

pub(super) fn watch(game: &mut Game, me: CharId, whom: Option<&str>) -> Outcome {
    let Some(whom) = whom else {
        if !stop(game, me) {
            refuse!("You are watching no duel. 'duel' lists them, and 'duel watch PLAYER' follows one.");
        }
        return game.reply(me, "You stop watching.");
    };
    let other = game.find_player(me, whom)?;
    let Some(id) = game.duel_of(other).filter(|&id| game.duel(id).stage != Stage::Challenge) else {
        refuse!("{} is in no duel. 'duel' lists those that there are.", game.world[other].name());
    };
    if game.duel(id).watchers.len() >= MOST_WATCHERS {
        refuse!("That duel has {MOST_WATCHERS} watchers, which is the most. You could go there.");
    }
    stop(game, me);
    game.duel_mut(id).watchers.push(me);
    game.reply(me, format!("You watch {}. 'duel watch' on its own stops it.", game.duel(id).title()))
}

/// `duel`: the player's tally and challenge, and the duels that are being fought.
pub(super) fn show_all(game: &mut Game, me: CharId) -> Outcome {
    let Tally { won, lost } = game.data(me)?;
    let mut outputs: Vec<Output> = vec![format!("You have won {} and lost {lost}.", words::count(won, "duel")).into()];
    if let Some(id) = game.duel_of(me).filter(|&id| game.duel(id).stage == Stage::Challenge) {
        let waiting =
            format!("Your challenge: {} Waiting for {}.", challenge::terms(game, id), challenge::awaited(game, id));
        outputs.push(Style::Notice.on(waiting).into());
    }
    let mut table = Table::new(&["Duel", "Where", "Stake"]);
    for duel in game.duels().all.values().filter(|duel| duel.stage != Stage::Challenge).take(MOST_LISTED) {
        let stake = if duel.stake == Gold::NONE { "none".into() } else { game.world.coins(duel.stake) };
        table.row([score(game, duel), game.world[duel.room].proto.name.plain(), stake]);
    }
    if table.is_empty() {
        outputs.push("No duel is being fought. 'duel PLAYER' challenges someone who is with you.".into());
    } else {
        outputs.extend([table.into(), Style::Faint.on("'duel watch PLAYER' follows one.").into()]);
    }
    pager::page(game, me, outputs)
}
