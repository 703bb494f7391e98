//! Choosing a power in a fight: for mobiles, and for the player whom `simulate` plays.

use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::aim::{self, Target};
use super::{hit_points, known, must_be_usable, use_power};
use crate::area::{Aim, Effect, Power};
use crate::game::core::{Game, Outcome, Scene};
use crate::rules::Span;
use crate::text::Style;
use crate::world::{CharId, World};

const HEALS_BELOW_PERCENT: i32 = 40;
/// The chance in a round that a mobile uses a power in place of its blow.
const USE_POWER_PERCENT: u32 = 30;

/// A power that could be used now.
struct Choice {
    power: Arc<Power>,
    worth: u32,
}

/// Uses a player's best power, if any is of use.
pub fn use_best_power(game: &mut Game, me: CharId, foe: CharId) {
    let best = choices(game, me, foe).into_iter().max_by_key(|choice| choice.worth);
    if let Some(best) = best {
        try_power(game, me, &best.power, foe);
    }
}

/// Gives a mobile its chance to use a power, and returns whether that has used up its round.
pub fn mobiles_turn(game: &mut Game, me: CharId, foe: CharId) -> bool {
    let now = game.world.now;
    let Some(mobile) = game.world[me].mobile_mut() else { return false };
    // A power that it warned of in a fight since broken off is forgotten.
    if let Some((power, warned_at)) = mobile.winding_up.take()
        && now.since(warned_at) <= Span::ROUND
    {
        return try_power(game, me, &power, foe);
    }

    let has_powers = !mobile.proto.casts.is_empty() || mobile.proto.special.is_some();
    if !has_powers || !game.chance(USE_POWER_PERCENT) {
        return false;
    }
    let choices = choices(game, me, foe);
    let Some(Choice { power, .. }) = choices.choose(&mut game.random) else { return false };
    match &power.warning {
        Some(warning) => {
            wind_up(game, me, power, warning);
            true
        }
        None => try_power(game, me, power, foe),
    }
}

/// Warns the room of a power that the mobile will use in the next round.
fn wind_up(game: &mut Game, me: CharId, power: &Arc<Power>, warning: &str) {
    let now = game.world.now;
    let scene = Scene::of(me).texts(warning, &power.name).style(Style::Notice);
    scene.tell_room(game, "$n $t! Next round: $T. Stun $m if you can, or 'flee' if you are weak.");
    if let Some(mobile) = game.world[me].mobile_mut() {
        mobile.winding_up = Some((power.clone(), now));
    }
}

/// Returns whether the power could be used.
fn try_power(game: &mut Game, me: CharId, power: &Arc<Power>, foe: CharId) -> bool {
    let Ok(target) = find_target(game, me, power, foe) else { return false };
    use_power(game, me, power, target);
    true
}

fn find_target(game: &Game, me: CharId, power: &Power, foe: CharId) -> Outcome<Target> {
    must_be_usable(&game.world, me, power)?;
    if power.aim != Aim::Foe {
        return aim::find(game, me, power, None);
    }
    if !aim::would_harm(&game.world, power, foe) {
        refuse!("It would only help.");
    }
    aim::at_person(game, me, power, foe)
}

fn choices(game: &Game, me: CharId, foe: CharId) -> Vec<Choice> {
    let mut choices = Vec::new();
    for power in known(&game.world, me) {
        let worth = power.effects.iter().map(|effect| worth_of(&game.world, me, power, effect, foe)).sum();
        if worth > 0 && find_target(game, me, power, foe).is_ok() {
            choices.push(Choice { power: power.clone(), worth });
        }
    }
    choices
}

/// What one effect of a power is worth, roughly in points of elemental power. It is 0 if the effect is of no use now.
fn worth_of(world: &World, me: CharId, power: &Power, effect: &Effect, foe: CharId) -> u32 {
    match *effect {
        Effect::Damage { ref element, power: strength, .. } => {
            let weakness = hit_points::weakness_to(world, foe, element.as_ref());
            (f64::from(strength) * weakness) as u32
        }
        Effect::Heal { power: strength, .. } => {
            let is_badly_hurt = world[me].health_percent() < HEALS_BELOW_PERCENT;
            if is_badly_hurt { 100 + u32::from(strength) } else { 0 }
        }
        Effect::Strike { percent, .. } => u32::from(percent) / 10,
        Effect::Stun(rounds) => 2 * u32::from(rounds),
        Effect::Affect(_) | Effect::Conjure { .. } => {
            let target = if matches!(power.aim, Aim::Foe | Aim::Foes) { foe } else { me };
            let is_in_force = world[target].timed.iter().any(|timed| timed.source == power.name);
            if world[me].is_player() || is_in_force { 0 } else { 1 }
        }
        Effect::Dispel => {
            let has_helpful_spell = world[foe].timed.iter().any(|timed| !timed.hostile);
            if has_helpful_spell { 1 } else { 0 }
        }
        Effect::Disarm => 1,
        _ => 0,
    }
}
