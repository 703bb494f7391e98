//! A boss's fight: its phases, its helpers, its round of powers and its changes of target.

use std::mem;
use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::{engage, may_attack, narration};
use crate::area::ruleset::Moment;
use crate::area::{MobileFlag, MobileProto, Phase, Power, Quarry, View};
use crate::game::core::{CharacterTimer, Game, Scene, Timer};
use crate::game::engine::magic::minions::CONJURED;
use crate::rules::share::Contribution;
use crate::rules::{Gold, Span, Vnum};
use crate::text::Style;
use crate::world::{BossFight, CharId, World};

/// Bosses are written for a party of this size.
const PAR_PARTY: f64 = 3.0;
const MOST_TOUGHNESS: f64 = 2.0;

/// What the damage to a creature is divided by. A boss lasts as long against a crowd as against a par party, so that
/// numbers do not stand in for answering its warnings.
pub(super) fn toughness(world: &World, id: CharId) -> f64 {
    if !world[id].is_boss() {
        return 1.0;
    }
    let is_in_the_fight = |other: &&CharId| world[**other].is_player() && world[**other].fighting.is_some();
    let players = world.room_of(id).people().iter().filter(is_in_the_fight).count();
    (players as f64 / PAR_PARTY).clamp(1.0, MOST_TOUGHNESS)
}

fn fight_mut(game: &mut Game, boss: CharId) -> Option<&mut BossFight> {
    Some(&mut game.world[boss].mobile_mut()?.boss_fight)
}

/// Begins each phase that the boss's wounds have brought.
pub(super) fn advance(game: &mut Game, boss: CharId) {
    while let Some(phase) = next_phase(&game.world, boss) {
        let Some(fight) = fight_mut(game, boss) else { return };
        fight.phases_begun += 1;
        fight.powers_used = 0;
        game.world.refresh(boss);
        if let Some(line) = &phase.line {
            Scene::of(boss).style(Style::Notice).tell_room(game, line.to(View::Room));
        }
        for &helper in &phase.helpers {
            call_helper(game, boss, helper);
        }
        if let Some(quarry) = phase.target {
            turn_on(game, boss, quarry);
        }
    }
}

fn next_phase(world: &World, boss: CharId) -> Option<Phase> {
    let mobile = world[boss].mobile()?;
    let phase = mobile.proto.phases.get(mobile.boss_fight.phases_begun)?;
    (world[boss].health_percent() <= phase.at.into()).then(|| phase.clone())
}

/// Counts a round of the boss's phase, and returns the power that is due in it, if one is.
pub fn due_power(game: &mut Game, boss: CharId) -> Option<Arc<Power>> {
    let phase = game.world[boss].mobile()?.phase()?.clone();
    let fight = fight_mut(game, boss)?;
    if fight.rounds_since_power < phase.every {
        fight.rounds_since_power += 1;
        return None;
    }
    fight.rounds_since_power = 0;
    let turn = fight.powers_used;
    fight.powers_used += 1;
    if let Some(quarry) = phase.target {
        turn_on(game, boss, quarry);
    }
    let name = &phase.abilities[turn.checked_rem(phase.abilities.len())?];
    game.world.atlas.power(name).cloned()
}

/// The players who are fighting the boss or one of its helpers, and whom it may attack.
fn challengers(game: &Game, boss: CharId) -> Vec<CharId> {
    let world = &game.world;
    let Some(mobile) = world[boss].mobile() else { return Vec::new() };
    let is_in_fight = |id: CharId| {
        let is_fighting = world[id].fighting.is_some_and(|foe| foe == boss || mobile.boss_fight.helpers.contains(&foe));
        is_fighting || effort(world, boss, id).is_any()
    };
    let people = world.room_of(boss).people().iter().copied();
    people.filter(|&id| world[id].is_player() && is_in_fight(id) && may_attack(game, boss, id).is_ok()).collect()
}

fn effort(world: &World, boss: CharId, player: CharId) -> Contribution {
    let stakes = world[boss].mobile().map_or(&[][..], |mobile| &mobile.stakes);
    let stake = stakes.iter().find(|stake| stake.player.as_str() == world[player].name());
    stake.map(|stake| stake.effort).unwrap_or_default()
}

/// Has a creature turn on one of those who are fighting it, unless it has been taunted.
pub fn turn_on(game: &mut Game, boss: CharId, quarry: Quarry) {
    if game.world[boss].mobile().is_some_and(|mobile| mobile.taunted_until > game.world.now) {
        return;
    }
    let players = challengers(game, boss);
    let world = &game.world;
    let chosen = match quarry {
        Quarry::Weakest => players.iter().min_by_key(|&&id| world[id].vitals.hp),
        Quarry::Healer => players.iter().max_by_key(|&&id| effort(world, boss, id).healed),
        Quarry::Strongest => players.iter().max_by_key(|&&id| effort(world, boss, id).given),
        Quarry::Random => players.choose(&mut game.random),
    };
    let Some(&victim) = chosen else { return };
    if game.world[boss].fighting != Some(victim) {
        narration::tell(game, Scene::of(boss).target(victim).style(Style::Notice), Moment::Turned);
        game.world[boss].fighting = Some(victim);
        engage(game, boss, victim);
    }
}

/// A helper is worth nothing and counts for no quest, so that a boss cannot be milked for them.
fn call_helper(game: &mut Game, boss: CharId, vnum: Vnum) {
    let Some(model) = game.world.atlas.mobiles.get(&vnum) else { return };
    let proto = MobileProto {
        vnum: CONJURED,
        gold: Gold::NONE,
        xp: Some(0),
        flags: MobileFlag::Sentinel | MobileFlag::Helper | MobileFlag::NoCharm | MobileFlag::NoSummon,
        alignment: game.world[boss].alignment,
        phases: Vec::new(),
        triggers: Vec::new(),
        ..MobileProto::clone(model)
    };
    let room = game.world[boss].room();
    let helper = game.world.create_mobile(&Arc::new(proto), room, None, &mut game.random);
    if let Some(fight) = fight_mut(game, boss) {
        fight.helpers.push(helper);
    }
    let Some(&victim) = challengers(game, boss).choose(&mut game.random) else { return };
    let scene = Scene::of(helper).target(victim);
    scene.show_three(game, "", "$n joins the fight, and attacks you!", "$n joins the fight, and attacks $N!");
    engage(game, helper, victim);
}

/// Puts a boss back to the start of its fight, once it has recovered or as it goes. Its helpers melt away.
pub fn reset(game: &mut Game, boss: CharId) {
    let Some(fight) = fight_mut(game, boss).filter(|fight| fight.phases_begun > 0) else { return };
    for helper in mem::take(fight).helpers {
        game.after(Span(0), Timer::Character(helper, CharacterTimer::Vanish));
    }
    game.world.refresh(boss);
}
