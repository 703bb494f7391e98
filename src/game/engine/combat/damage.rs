//! Dealing damage, and what follows from it: death, waking, grudges and flight.

use super::{commands, condensed, death, narration};
use crate::area::MobileFlag;
use crate::game::core::{Game, Happening, Scene};
use crate::game::engine::magic::affects;
use crate::game::engine::{life, loot};
use crate::text::Style;
use crate::world::{CharId, World};

/// A wimpy mobile tries to run below this share of its health.
const WIMPY_PERCENT: i32 = 25;
/// A sparring mobile breaks off when its foe is down to this share.
const SPARED_PERCENT: i32 = 25;

/// Takes hit points from the victim, who may afterwards be dead or in another room. All damage comes through here.
pub fn hurt(game: &mut Game, attacker: Option<CharId>, victim: CharId, damage: i32) {
    if game.world[victim].is_player() {
        game.announce(Happening::Hurting { victim, attacker });
    }
    let damage = match attacker {
        Some(attacker) => game.adjust_damage(attacker, victim, damage),
        None => damage,
    };
    let partner = attacker.filter(|&attacker| game.world[attacker].flagged(MobileFlag::Sparring));
    let least_left = if partner.is_some() { 1 } else { 0 };
    let dealt = damage.min(game.world[victim].vitals.hp - least_left).max(0);
    let percent_before = game.world[victim].health_percent();
    condensed::count(game, attacker, victim, dealt as u64);
    game.world[victim].vitals.hp -= dealt;
    game.world.touch(victim);
    if let Some(attacker) = attacker {
        game.world[victim].last_hurt_by = Some(attacker);
        record_damage(game, attacker, victim, dealt as u64);
    }

    if game.world[victim].vitals.hp == 0 {
        if !game.delays_death(victim, attacker) {
            death::die(game, victim, attacker);
        }
        return;
    }
    life::body::start_regenerating(game, victim);
    affects::end_sleep(game, victim);
    if !game.world[victim].is_player() {
        narration::weakening(game, victim, percent_before);
    }
    if let Some(partner) = partner
        && game.world[victim].health_percent() <= SPARED_PERCENT
    {
        break_off(game, partner, victim);
    }
    flee_if_wimpy(game, victim);
}

fn break_off(game: &mut Game, partner: CharId, victim: CharId) {
    let to_victim =
        "$n has had the better of you, and backs off. 'rest' until you are well, then 'stand' and try again.";
    Scene::of(partner).target(victim).style(Style::Notice).show_three(game, "", to_victim, "$n backs off from $N.");
    game.world.disengage(partner);
}

/// Adds the damage to the player's stake in the fight. A mobile with a memory also remembers who hurt it.
fn record_damage(game: &mut Game, attacker: CharId, victim: CharId, damage: u64) {
    if let Some(stake) = loot::stake(game, victim, attacker) {
        stake.effort.received += damage;
    }
    let Some(stake) = loot::stake(game, attacker, victim) else { return };
    stake.effort.given += damage;

    let name = stake.player.clone();
    if let Some(mobile) = game.world[victim].mobile_mut()
        && mobile.proto.has(MobileFlag::Memory)
        && !mobile.grudges.contains(&name)
    {
        mobile.grudges.push(name);
    }
}

fn flee_if_wimpy(game: &mut Game, id: CharId) {
    let character = &game.world[id];
    let can_flee = character.fighting.is_some() && character.ready_at <= game.world.now;
    if is_below_wimpy(&game.world, id) && can_flee && !game.delays_flight(id) {
        let outcome = commands::flee(game, id, ());
        game.report(id, outcome);
    }
}

fn is_below_wimpy(world: &World, id: CharId) -> bool {
    let character = &world[id];
    match character.player() {
        Some(player) => character.vitals.hp < player.preferences.wimpy,
        None => character.flagged(MobileFlag::Wimpy) && character.health_percent() < WIMPY_PERCENT,
    }
}
