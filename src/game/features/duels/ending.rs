//! How a duel ends, for one duellist or for all: they are put back as they were, and the stakes are paid out.

use std::mem;

use super::{Duel, DuelId, Stage, State, Tally, Team, audience, challenge, news, tell_audience};
use crate::game::core::{Game, Outcome, audit_log, saving};
use crate::game::engine::exchange::payouts;
use crate::game::engine::life;
use crate::game::engine::magic::affects;
use crate::game::engine::things::wear;
use crate::rules::{Alignment, Gold, PlayerName, Position, Slot, share};
use crate::world::{CharId, ItemId, Place, Purse, TimedAffect, World};

/// What a duel could take from a duellist, as it was when the fight began.
pub(super) struct Before {
    hp: i32,
    alignment: Alignment,
    timed: Vec<TimedAffect>,
    weapon: Option<ItemId>,
}

impl Before {
    pub fn of(world: &World, who: CharId) -> Before {
        let character = &world[who];
        Before {
            hp: character.vitals.hp,
            alignment: character.alignment,
            timed: character.timed.clone(),
            weapon: character.wearing(Slot::Wield),
        }
    }

    fn put_back(self, game: &mut Game, who: CharId) {
        for timed in self.timed {
            if !timed.hostile && timed.until > game.world.now && !game.world[who].has_effect_of(&timed.source) {
                affects::add(game, who, timed);
            }
        }
        let has_free_hands = game.world[who].wearing(Slot::Wield).is_none();
        if let Some(weapon) = self.weapon.filter(|weapon| has_free_hands && game.world[who].carried().contains(weapon))
        {
            // It may not go with what they have taken up since, and then it stays in their pack.
            if wear::free_slot(&game.world, who, &game.world[weapon].proto) == Some(Slot::Wield) {
                game.world.move_item(weapon, Place::Worn(who, Slot::Wield));
            }
        }
        let character = &mut game.world[who];
        character.vitals.hp = self.hp.min(character.max_vitals().hp);
        character.alignment = self.alignment;
        character.posture = Position::Standing;
        character.openings.clear();
        game.world.touch(who);
        life::body::start_regenerating(game, who);
    }
}

/// Takes one duellist out of the duel's care. Nothing that they did to the others, or the others to them, lasts.
fn let_go(game: &mut Game, id: DuelId, who: CharId) {
    let present = game.duel(id).present();
    let before = game.duellist_mut(who).and_then(|duellist| {
        duellist.state = State::Gone;
        duellist.before.take()
    });
    game.duels_mut().of.remove(&who);
    let Some(before) = before else { return };
    game.world.disengage(who);
    for &other in &present {
        let is_between_them = |caster: CharId| present.contains(&caster) && (other == who || caster == who);
        affects::end(game, other, |timed| timed.hostile && timed.caster.is_some_and(is_between_them));
    }
    before.put_back(game, who);
}

/// Puts a duellist out of the fight. The duel is judged once the event is over, and so any blow with it.
pub(super) fn put_out(game: &mut Game, who: CharId, how: &str) {
    game.world.disengage(who);
    let Some((id, duellist)) = game.duellist(who).filter(|(_, duellist)| duellist.state == State::Standing) else {
        return;
    };
    tell_audience(game, id, &format!("{} {how}.", duellist.name));
    if let Some(duellist) = game.duellist_mut(who) {
        duellist.state = State::Beaten;
    }
    game.duels_mut().to_judge.push(id);
}

/// `duel yield`.
pub(super) fn give_in(game: &mut Game, me: CharId) -> Outcome {
    match game.duellist(me) {
        Some((_, duellist)) if duellist.state == State::Standing => put_out(game, me, "yields"),
        Some(_) => refuse!("You are out of the duel already."),
        None => return challenge::decline(game, me).or(Err("You are in no duel.".into())),
    }
    Ok(())
}

/// A duellist is about to leave the room or the game. Once the fight has begun, that is to give it up.
pub(super) fn withdraw(game: &mut Game, who: CharId) {
    let Some(id) = game.duel_of(who) else { return };
    if game.duel(id).stage != Stage::Fight {
        return call_off(game, id, &format!("{} has gone", game.world[who].name()));
    }
    put_out(game, who, "has left the field");
    let_go(game, id, who);
    // One who quits is judged while they are still there to lose.
    judge(game, id);
}

pub(super) fn break_off(game: &mut Game, who: CharId, why: &str) {
    if let Some(id) = game.duel_of(who) {
        call_off(game, id, why);
    }
}

/// Ends a duel with no winner. One that has been won in this very event stands.
pub(super) fn call_off(game: &mut Game, id: DuelId, why: &str) {
    if winner(game.duel(id)).is_some() {
        return judge(game, id);
    }
    let stakes = game.duel(id).stakes();
    let back = if game.duel(id).stake > Gold::NONE { " The stakes go back." } else { "" };
    tell_audience(game, id, &format!("The duel is off, since {why}.{back}"));
    let duel = close(game, id);
    challenge::begin_rests(game, &duel);
    pay_out(game, id, stakes);
}

fn close(game: &mut Game, id: DuelId) -> Duel {
    for who in game.duel(id).present() {
        let_go(game, id, who);
    }
    game.duels_mut().all.remove(&id).expect("the duel exists")
}

/// Empties a duel's vault in those parts, and removes it.
pub(super) fn pay_out(game: &mut Game, id: DuelId, parts: Vec<(PlayerName, Gold)>) {
    for (name, part) in parts {
        payouts::pay(game, &name, Purse::Vault(id), part, &[]);
    }
    // What is left would have overflowed a purse and all that is kept beside it.
    game.world.move_gold_up_to(Purse::Vault(id), Purse::Outside, Gold::MAX);
    game.world.remove_vault(id);
}

fn winner(duel: &Duel) -> Option<Team> {
    if duel.stage != Stage::Fight {
        return None;
    }
    let is_out = |team| duel.team(team).all(|duellist| duellist.state != State::Standing);
    if is_out(Team::Challengers) {
        Some(Team::Challenged)
    } else if is_out(Team::Challenged) {
        Some(Team::Challengers)
    } else {
        None
    }
}

pub(super) fn judge_all(game: &mut Game) {
    for id in mem::take(&mut game.duels_mut().to_judge) {
        judge(game, id);
    }
}

/// Ends the duel if one team is all out.
fn judge(game: &mut Game, id: DuelId) {
    let Some(team) = game.duels().all.get(&id).and_then(winner) else { return };
    let audience = audience(game, id);
    let duel = close(game, id);
    for duellist in &duel.duellists {
        if let Some(who) = game.world.player_named(&duellist.name)
            && let Ok(Tally { won, lost }) = game.data_mut(who)
        {
            let count = if duellist.team == team { won } else { lost };
            *count = count.saturating_add(1);
            super::announce_score(game, who);
        }
    }
    let pot = game.world[id].gold();
    let winners: Vec<PlayerName> = duel.team(team).map(|duellist| duellist.name.clone()).collect();
    let verb = if winners.len() == 1 { "wins" } else { "win" };
    let mut result = format!("{} {verb} the duel", duel.names(team));
    if pot > Gold::NONE {
        result += &format!(", and the stakes of {}", game.world.coins(pot));
        let entry = format!("won {} in a duel, {}", game.world.coins(pot), duel.title());
        audit_log::record_by(game, winners[0].to_string(), audit_log::Kind::Duel, entry);
    }
    pay_out(game, id, divided(pot, winners));
    saving::tell_once_saved(game, audience, news(&format!("{result}. All wounds are undone.")));
}

/// Equal parts. The odd coins go one each to the first.
fn divided(pot: Gold, winners: Vec<PlayerName>) -> Vec<(PlayerName, Gold)> {
    let parts = share::apportion(pot.0, &vec![1; winners.len()]);
    winners.into_iter().zip(parts.into_iter().map(Gold)).collect()
}
