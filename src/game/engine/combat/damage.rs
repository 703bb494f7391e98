//! Dealing damage, and what follows from it: death, waking, grudges and flight.

use super::{commands, death};
use crate::area::MobileFlag;
use crate::game::core::{Game, Scene};
use crate::game::engine::magic::affects;
use crate::game::engine::{life, loot};
use crate::rules::Attack;
use crate::rules::melee::Blow;
use crate::text::Style;
use crate::world::{CharId, World};

/// A wimpy mobile tries to run below this share of its health.
const WIMPY_PERCENT: i32 = 25;

/// Tells of a blow and deals its damage.
pub fn land_blow(game: &mut Game, attacker: CharId, victim: CharId, blow: Blow, attack: &Attack) {
    let scene = Scene::of(attacker).target(victim);
    match blow {
        Blow::Miss => scene.show_three(game, "You miss $N.", "$n misses you.", "$n misses $N."),
        Blow::Block => {
            scene.show_three(game, "$N blocks your blow.", "You block a blow from $n.", "$N blocks a blow from $n.");
        }
        Blow::Hit(damage) => {
            narrate_hit(game, attacker, victim, attack, damage);
            hurt(game, Some(attacker), victim, damage);
        }
    }
}

fn narrate_hit(game: &mut Game, attacker: CharId, victim: CharId, attack: &Attack, damage: i32) {
    let percent_of_health = i64::from(damage) * 100 / i64::from(game.world[victim].max_vitals().hp);
    let force = match percent_of_health {
        ..3 => " lightly.",
        3..20 => ".",
        20..40 => " hard.",
        _ => " very hard!",
    };
    let verb = attack.to_string();
    let third_person = game.world.rules().third_person(attack).to_owned();
    let ending = format!("{force} [{damage}]");

    let scene = Scene::of(attacker).target(victim);
    scene.texts(&verb, &ending).style(Style::Item).tell(game, attacker, "You $t $N$T");
    scene.texts(&third_person, &ending).style(Style::Bad).tell(game, victim, "$n $t you$T");
    scene.texts(&third_person, force).tell_room(game, "$n $t $N$T");
}

/// Takes hit points from the victim, who may afterwards be dead or in another room. All damage comes through here.
pub fn hurt(game: &mut Game, attacker: Option<CharId>, victim: CharId, damage: i32) {
    let damage = match attacker {
        Some(attacker) => game.adjust_damage(attacker, victim, damage),
        None => damage,
    };
    let dealt = damage.min(game.world[victim].vitals.hp);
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
    flee_if_wimpy(game, victim);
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
