//! How a mobile chooses a power in a fight.

use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::aim::{self, Target};
use super::{hit_points, known, must_be_usable, use_power};
use crate::area::{Aim, Effect, Power};
use crate::game::core::{Game, Outcome};
use crate::game::engine::combat::{phases, warnings};
use crate::world::{CharId, World};

const HEALS_BELOW_PERCENT: i32 = 40;
/// The chance in a round that a mobile uses a power in place of its blow.
const USE_POWER_PERCENT: u32 = 30;

/// Gives a mobile its chance to use a power, and returns whether that has used up its round.
pub fn mobiles_turn(game: &mut Game, me: CharId) -> bool {
    if let Some(wind_up) = warnings::pending(&game.world, me) {
        if wind_up.due <= game.world.now {
            let power = wind_up.power.clone();
            use_on_foe(game, me, &power);
            forget_wind_up(game, me);
        }
        return true;
    }
    // A power that it warned of in a fight since broken off is forgotten.
    forget_wind_up(game, me);

    let Some(power) = phases::due_power(game, me).or_else(|| choose_at_random(game, me)) else { return false };
    match &power.warning {
        Some(warning) => {
            warnings::wind_up(game, me, &power, warning);
            true
        }
        None => use_on_foe(game, me, &power),
    }
}

/// The mobile may not have survived its own power.
fn forget_wind_up(game: &mut Game, me: CharId) {
    if game.world.character(me).is_some()
        && let Some(mobile) = game.world[me].mobile_mut()
    {
        mobile.winding_up = None;
    }
}

fn choose_at_random(game: &mut Game, me: CharId) -> Option<Arc<Power>> {
    let foe = game.world[me].fighting?;
    let proto = game.world[me].mobile()?.proto.clone();
    let has_powers = !proto.casts.is_empty() || proto.special.is_some();
    if !has_powers || !game.chance(USE_POWER_PERCENT) {
        return None;
    }
    let world = &game.world;
    let is_choice = |power: &&Arc<Power>| {
        let is_of_a_phase = proto.phases.iter().any(|phase| phase.abilities.contains(&power.name));
        !is_of_a_phase
            && power.effects.iter().any(|effect| is_of_use(world, me, power, effect, foe))
            && must_be_usable(world, me, power).is_ok()
            && find_target(game, me, power, foe).is_ok()
    };
    let choices: Vec<Arc<Power>> = known(world, me).filter(is_choice).cloned().collect();
    choices.choose(&mut game.random).cloned()
}

/// Returns whether the power found a target.
fn use_on_foe(game: &mut Game, me: CharId, power: &Arc<Power>) -> bool {
    let Some(foe) = game.world[me].fighting else { return false };
    let Ok(target) = find_target(game, me, power, foe) else { return false };
    use_power(game, me, power, target);
    true
}

fn find_target(game: &Game, me: CharId, power: &Power, foe: CharId) -> Outcome<Target> {
    if power.aim != Aim::Foe {
        return aim::find(game, me, power, None);
    }
    if !aim::would_harm(&game.world, power, foe) {
        refuse!("It would only help.");
    }
    aim::at_person(game, me, power, foe)
}

fn is_of_use(world: &World, me: CharId, power: &Power, effect: &Effect, foe: CharId) -> bool {
    match effect {
        Effect::Damage { element, .. } | Effect::Smash { element, .. } => {
            hit_points::weakness_to(world, foe, element.as_ref()) > 0.0
        }
        Effect::Heal { .. } => world[me].health_percent() < HEALS_BELOW_PERCENT,
        Effect::Strike { .. } | Effect::Stun(_) | Effect::Disarm => true,
        Effect::Affect(_) | Effect::Conjure { .. } => {
            let target = if matches!(power.aim, Aim::Foe | Aim::Foes) { foe } else { me };
            !world[target].has_effect_of(&power.name)
        }
        Effect::Dispel => world[foe].timed.iter().any(|timed| !timed.hostile),
        _ => false,
    }
}
