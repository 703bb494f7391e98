//! Choosing a power in a fight: for mobiles, and for the player whom `simulate` plays.

use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::aim::{self, Target};
use super::{known, must_afford, unleash};
use crate::area::{Aim, Effect, Power};
use crate::game::core::{Game, Outcome, Scene};
use crate::rules::{Span, magic};
use crate::text::Style;
use crate::world::{CharId, World};

const HEALS_BELOW_PERCENT: i32 = 40;
/// The chance in a round that a mobile uses a power in place of its blow.
const MOBILES_PERCENT: u32 = 30;

fn target(game: &Game, me: CharId, power: &Power, foe: CharId) -> Outcome<Target> {
    must_afford(&game.world, me, power)?;
    match power.aim {
        Aim::Foe if !aim::would_harm(&game.world, power, foe) => refuse!("It would only help."),
        Aim::Foe => aim::one(game, me, power, foe),
        _ => aim::find(game, me, power, None),
    }
}

/// Roughly, in points of elemental power. 0 for what is of no use now.
fn worth(world: &World, me: CharId, power: &Power, foe: CharId) -> u32 {
    let bearer = if matches!(power.aim, Aim::Foe | Aim::Foes) { foe } else { me };
    let of = |effect: &Effect| match *effect {
        Effect::Damage { element, power, .. } => {
            (f64::from(power)
                * element.map_or(1.0, |element| magic::multiplier(element, |other| world[foe].resistance(other))))
                as u32
        }
        Effect::Heal { power, .. } if world[me].health_percent() < HEALS_BELOW_PERCENT => 100 + u32::from(power),
        Effect::Strike { percent, .. } => u32::from(percent) / 10,
        Effect::Stun(rounds) => 2 * u32::from(rounds),
        Effect::Affect(_) | Effect::Conjure { .. } if !world[me].is_player() => {
            u32::from(world[bearer].timed.iter().all(|timed| timed.source != power.name))
        }
        Effect::Dispel => u32::from(world[foe].timed.iter().any(|timed| !timed.hostile)),
        Effect::Disarm => 1,
        _ => 0,
    };
    power.effects.iter().map(of).sum()
}

fn options(game: &Game, me: CharId, foe: CharId) -> Vec<(u32, Arc<Power>)> {
    let rated = known(&game.world, me).map(|power| (worth(&game.world, me, power, foe), power));
    rated
        .filter(|(worth, power)| *worth > 0 && target(game, me, power, foe).is_ok())
        .map(|(worth, power)| (worth, power.clone()))
        .collect()
}

fn try_power(game: &mut Game, me: CharId, power: &Arc<Power>, foe: CharId) -> bool {
    target(game, me, power, foe).map(|target| unleash(game, me, power, target)).is_ok()
}

/// A player's best power, if any is of use.
pub fn act(game: &mut Game, me: CharId, foe: CharId) {
    if let Some((_, power)) = options(game, me, foe).into_iter().max_by_key(|&(worth, _)| worth) {
        try_power(game, me, &power, foe);
    }
}

/// Returns whether the mobile has used up its round.
pub fn mobiles_turn(game: &mut Game, me: CharId, foe: CharId) -> bool {
    let now = game.world.now;
    // One that was announced in a fight since broken off is forgotten.
    let announced = game.world[me].mobile_mut().and_then(|mobile| mobile.winding_up.take());
    if let Some((power, _)) = announced.filter(|&(_, at)| now.since(at) <= Span::ROUND) {
        return try_power(game, me, &power, foe);
    }
    if game.world[me].mobile().is_none_or(|mobile| mobile.proto.casts.is_empty() && mobile.proto.special.is_none())
        || !game.chance(MOBILES_PERCENT)
    {
        return false;
    }
    let Some((_, power)) = options(game, me, foe).choose(&mut game.random).cloned() else { return false };
    let Some(warning) = &power.warning else { return try_power(game, me, &power, foe) };
    Scene::of(me)
        .texts(warning, &power.name)
        .style(Style::Notice)
        .tell_room(game, "$n $t! Next round: $T. Stun $m if you can, or 'flee' if you are weak.");
    game.world[me].mobile_mut().into_iter().for_each(|mobile| mobile.winding_up = Some((power.clone(), now)));
    true
}
