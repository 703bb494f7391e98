//! Agreeing to a duel. Each who is to fight says so themselves, and pays their own stake.

use super::{Duel, DuelId, Duellist, Stage, State, Team, ending, news, tell_audience, watching};
use crate::command::Pick;
use crate::game::core::{Game, Happening, Outcome, Timer, gates};
use crate::game::engine::exchange::{self, Side};
use crate::rules::{Gold, Span};
use crate::text::words;
use crate::world::CharId;

const MOST_A_TEAM: usize = 20;
/// The stakes of two whole teams fit in one purse many times over.
const HIGHEST_STAKE: Gold = Gold(1_000_000_000);
const TIME_TO_ANSWER: Span = Span::seconds(60);
const COUNTDOWN: Span = Span::seconds(4);
/// The wait after a challenge that came to nothing. It keeps an answer that was meant for one challenge from taking
/// another with a higher stake, and keeps challenges from being a way to pester.
const REST: Span = Span::seconds(15);

/// Refuses unless the player could fight now. `reader` is told why.
pub(super) fn must_be_fit(game: &Game, reader: CharId, who: CharId) -> Outcome {
    let character = &game.world[who];
    let subject = if who == reader { "You are".into() } else { format!("{} is", character.name()) };
    if character.fighting.is_some() {
        refuse!("{subject} in a fight.");
    }
    // Only the duel's own wounds are undone, so any other poison would break it off.
    if character.timed.iter().any(|timed| timed.venom > 0) {
        refuse!("{subject} poisoned, and must be cured first.");
    }
    if game.link_of(who).is_none() || !character.is_awake() || gates::must_not_be_frozen(game, who).is_err() {
        refuse!("{subject} in no state to duel just now.");
    }
    Ok(())
}

fn must_be_free(game: &Game, me: CharId, who: CharId) -> Outcome {
    let name = game.name_of(who)?;
    match game.duel_of(who) {
        Some(_) if who == me => refuse!("You have a duel or a challenge already. 'duel' shows it."),
        Some(_) => refuse!("{name} has a duel or a challenge already."),
        None => {}
    }
    if let Some(until) = game.duels().resting.get(&name).filter(|&&until| until > game.world.now) {
        refuse!("A challenge has only just come to nothing. Try again in {}.", until.since(game.world.now));
    }
    must_be_fit(game, me, who)
}

/// The player, and then those of their group or active party who are with them.
fn team_of(game: &Game, me: CharId, captain: CharId) -> Vec<CharId> {
    let world = &game.world;
    let is_here = |&id: &CharId| id != captain && world[id].room() == world[me].room() && !world[id].is_wizinvis();
    [captain].into_iter().chain(game.companions(captain).into_iter().filter(is_here)).collect()
}

fn teams(game: &Game, me: CharId, other: CharId, is_of_parties: bool) -> Outcome<[Vec<CharId>; 2]> {
    if !is_of_parties {
        return Ok([vec![me], vec![other]]);
    }
    let ours = team_of(game, me, me);
    let theirs = team_of(game, me, other);
    if let Some(&both) = ours.iter().find(|id| theirs.contains(id)) {
        let name = game.world[other].name();
        let whom = if both == me { other } else { both };
        refuse!("{} would be on both sides. 'duel {name}' is one against one.", game.world[whom].name());
    }
    if ours.len().max(theirs.len()) > MOST_A_TEAM {
        refuse!("A duel has at most {MOST_A_TEAM} on a side. Only those who are in the room count.");
    }
    Ok([ours, theirs])
}

pub(super) fn issue(game: &mut Game, me: CharId, whom: &str, stake: Gold, is_of_parties: bool) -> Outcome {
    gates::must_be_visible(game, me)?;
    let other = game.find_person(me, &Pick::first(whom))?;
    if other == me || !game.world[other].is_player() {
        refuse!("A duel is with another player.");
    }
    if stake > HIGHEST_STAKE {
        refuse!("A stake is at most {}.", game.world.coins(HIGHEST_STAKE));
    }
    let [ours, theirs] = teams(game, me, other, is_of_parties)?;
    let mut duellists = Vec::new();
    for (team, members) in [(Team::Challengers, ours), (Team::Challenged, theirs)] {
        for id in members {
            must_be_free(game, me, id)?;
            gates::must_not_be_ignored(game, me, id)?;
            duellists.push(Duellist { id, name: game.name_of(id)?, team, state: State::Asked, before: None });
        }
    }
    let id = game.world.create_vault();
    if let Err(refusal) = pay_stake(game, me, id, stake) {
        game.world.remove_vault(id);
        return Err(refusal);
    }
    duellists[0].state = State::Standing;
    let stage_ends = game.world.now + TIME_TO_ANSWER;
    let room = game.world[me].room();
    let duel = Duel { room, stake, duellists, stage: Stage::Challenge, stage_ends, watchers: Vec::new() };
    game.duels_mut().of.extend(duel.present().into_iter().map(|who| (who, id)));
    game.duels_mut().all.insert(id, duel);
    game.after(Span::ROUND, Timer::Duel(id));
    send_challenge(game, me, id);
    Ok(())
}

fn pay_stake(game: &mut Game, me: CharId, id: DuelId, stake: Gold) -> Outcome {
    game.world.touch_vault(id);
    exchange::swap(game, me, [&Side::person(me, Vec::new(), stake), &Side::vault(id, Vec::new(), Gold::NONE)])
}

/// Who is to fight whom, with their levels, and for what.
pub(super) fn terms(game: &Game, id: DuelId) -> String {
    let duel = game.duel(id);
    let with_level = |duellist: &Duellist| format!("{} (level {})", duellist.name, game.world[duellist.id].level);
    let [ours, theirs] = [Team::Challengers, Team::Challenged].map(|team| words::list(duel.team(team).map(with_level)));
    let stake = match duel.stake {
        Gold::NONE => "no stake".into(),
        stake => format!("a stake of {} each", game.world.coins(stake)),
    };
    format!("{ours} against {theirs}, for {stake}.")
}

fn send_challenge(game: &mut Game, me: CharId, id: DuelId) {
    let terms = terms(game, id);
    let line = format!("{} calls for a duel: {terms}", game.world[me].name());
    for other in game.duel(id).present().into_iter().filter(|&other| other != me) {
        game.tell(other, news(&format!("{line}\nType 'duel accept' or 'duel decline' within {TIME_TO_ANSWER}.")));
        game.announce(Happening::Approached { who: me, other, line: &line });
    }
    game.tell(
        me,
        news(&format!("You call for a duel: {terms}\nWaiting for {}. 'duel cancel' takes it back.", awaited(game, id))),
    );
}

pub(super) fn awaited(game: &Game, id: DuelId) -> String {
    let asked = game.duel(id).duellists.iter().filter(|duellist| duellist.state == State::Asked);
    words::list(asked.map(|duellist| &duellist.name))
}

pub(super) fn accept(game: &mut Game, me: CharId) -> Outcome {
    let id = game.duel_of(me).ok_or("Nobody has challenged you. 'duel PLAYER' makes a challenge.")?;
    if game.duellist_mut(me).is_some_and(|duellist| duellist.state != State::Asked) {
        refuse!("You have agreed to this duel already.");
    }
    must_be_fit(game, me, me)?;
    pay_stake(game, me, id, game.duel(id).stake)?;
    if let Some(duellist) = game.duellist_mut(me) {
        duellist.state = State::Standing;
    }
    let awaited = awaited(game, id);
    if !awaited.is_empty() {
        tell_audience(game, id, &format!("{} accepts. Waiting for {awaited}.", game.world[me].name()));
        return Ok(());
    }
    for who in game.duel(id).present() {
        watching::stop(game, who);
    }
    let stage_ends = game.world.now + COUNTDOWN;
    let duel = game.duel_mut(id);
    duel.stage = Stage::Countdown;
    duel.stage_ends = stage_ends;
    tell_audience(game, id, &format!("Agreed: {} Stand ready.", terms(game, id)));
    Ok(())
}

pub(super) fn decline(game: &mut Game, me: CharId) -> Outcome {
    let id = game.duel_of(me).ok_or("You have no challenge to decline.")?;
    if game.duel(id).stage == Stage::Fight {
        refuse!("The duel has begun. 'duel yield' gives it up.");
    }
    ending::call_off(game, id, &format!("{} will not fight", game.world[me].name()));
    Ok(())
}

pub(super) fn begin_rests(game: &mut Game, duel: &Duel) {
    let until = game.world.now + REST;
    game.duels_mut().resting.extend(duel.duellists.iter().map(|duellist| (duellist.name.clone(), until)));
}

pub(super) fn forget_rests(game: &mut Game) {
    let now = game.world.now;
    game.duels_mut().resting.retain(|_, until| *until > now);
}
