//! The fight itself. The usual rules of combat run it, and these say who may do what to whom.

use super::{DuelId, Duellist, Stage, State, challenge, ending, tell_audience, watching};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, Timer};
use crate::game::engine::combat;
use crate::game::engine::magic::minions;
use crate::rules::{Position, Span};
use crate::world::CharId;

const LONGEST_FIGHT: Span = Span::minutes(5);

/// Runs every round, from the challenge to the end.
pub fn tick(game: &mut Game, id: DuelId) {
    let Some(duel) = game.duels().all.get(&id) else { return };
    let stage = duel.stage;
    let is_over = duel.stage_ends <= game.world.now;
    game.after(Span::ROUND, Timer::Duel(id));
    match stage {
        Stage::Challenge if is_over => {
            ending::call_off(game, id, &format!("{} did not answer", challenge::awaited(game, id)))
        }
        Stage::Countdown if is_over => begin(game, id),
        Stage::Challenge | Stage::Countdown => {}
        Stage::Fight if is_over => ending::call_off(game, id, &format!("nobody has won in {LONGEST_FIGHT}")),
        Stage::Fight => {
            pair_off(game, id);
            watching::report(game, id);
        }
    }
}

/// Nobody is engaged for the first round, so that an opening move can be made.
fn begin(game: &mut Game, id: DuelId) {
    let present = game.duel(id).present();
    let room = game.duel(id).room;
    let is_unfit = |&&who: &&CharId| game.world[who].room() != room || challenge::must_be_fit(game, who, who).is_err();
    if let Some(&who) = present.iter().find(is_unfit) {
        return ending::call_off(game, id, &format!("{} is in no state to fight", game.world[who].name()));
    }
    for who in present {
        let before = ending::Before::of(&game.world, who);
        game.world[who].posture = Position::Standing;
        if let Some(duellist) = game.duellist_mut(who) {
            duellist.before = Some(before);
        }
    }
    let stage_ends = game.world.now + LONGEST_FIGHT;
    let duel = game.duel_mut(id);
    duel.stage = Stage::Fight;
    duel.stage_ends = stage_ends;
    tell_audience(game, id, "Fight!");
}

/// Gives each who is idle the foe who has the fewest on them. One who has been put to sleep is left so.
fn pair_off(game: &mut Game, id: DuelId) {
    let present = game.duel(id).present();
    for &me in &present {
        let world = &game.world;
        if world[me].fighting.is_some() || !world[me].is_awake() {
            continue;
        }
        let is_a_foe = |&other: &CharId| {
            world[other].is_awake()
                && world[other].room() == world[me].room()
                && matches!(judge_attack(game, me, other), Some(Ok(())))
        };
        let attackers = |&foe: &CharId| present.iter().filter(|&&other| world[other].fighting == Some(foe)).count();
        if let Some(foe) = present.iter().copied().filter(is_a_foe).min_by_key(attackers) {
            combat::engage(game, me, foe);
        }
    }
}

/// The two, if they are in one duel. It refuses if only one is in it, or if either is out of it.
fn both_in(game: &Game, me: CharId, other: CharId) -> Option<Outcome<[&Duellist; 2]>> {
    let name = game.world[other].name();
    let refusal = match (game.duellist(me), game.duellist(other)) {
        (None, None) => return None,
        (Some((_, own)), _) if own.state != State::Standing => "You are out of the duel, and can only watch.".into(),
        (Some((id, own)), Some((other_id, theirs))) if id == other_id => match theirs.state {
            State::Standing => return Some(Ok([own, theirs])),
            _ => format!("{name} is out of the duel."),
        },
        (Some(_), _) => format!("{name} is not in your duel."),
        (None, Some(_)) => format!("{name} is in a duel, and nobody may interfere."),
    };
    Some(Err(refusal.into()))
}

pub(super) fn judge_attack(game: &Game, attacker: CharId, victim: CharId) -> Option<Outcome> {
    let is_wild = !game.world[minions::master_or_self(&game.world, attacker)].is_player();
    if is_wild {
        return None;
    }
    Some(both_in(game, attacker, victim)?.and_then(|[own, theirs]| {
        if own.team == theirs.team {
            refuse!("{} is on your side.", theirs.name);
        }
        Ok(())
    }))
}

pub(super) fn may_aid(game: &Game, me: CharId, other: CharId) -> Outcome {
    match both_in(game, me, other).transpose()? {
        Some([own, theirs]) if own.team != theirs.team => refuse!("{} is on the other side.", theirs.name),
        _ => Ok(()),
    }
}

pub(super) fn may_act(game: &mut Game, me: CharId, act: Act) -> Outcome {
    match act {
        Act::Consume { .. } if game.is_duelling(me) => refuse!("Nothing can be used up in a duel."),
        Act::Command { name: Some("heal"), .. } if game.is_duelling(me) => refuse!("No healer helps in a duel."),
        _ => Ok(()),
    }
}

/// Breaks off a duel when anything outside it attacks or hurts a duellist. The harm that follows is real.
pub(super) fn check_for_outsider(game: &mut Game, victim: CharId, attacker: Option<CharId>) {
    let Some((id, _)) = game.duellist(victim) else { return };
    if attacker.is_none_or(|attacker| game.duel_of(attacker) != Some(id)) {
        let culprit = attacker.map_or("something", |attacker| game.world[attacker].name());
        ending::call_off(game, id, &format!("{culprit} has come between them"));
    }
}

/// Takes the place of a death at the hands of another duellist.
pub(super) fn knock_out(game: &mut Game, victim: CharId, killer: Option<CharId>) -> bool {
    let Some(killer) = killer else { return false };
    if !game.is_duelling(victim) {
        return false;
    }
    game.world[victim].vitals.hp = 1;
    ending::put_out(game, victim, &format!("is beaten by {}", game.world[killer].name()));
    true
}
