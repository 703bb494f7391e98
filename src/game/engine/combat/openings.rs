//! The states that make one power better than another: openings, which last a moment, and conditions.
//!
//! Only players make and use them, so a creature is as strong as its builder left it.

use super::{narration, warnings};
use crate::area::ruleset::Moment;
use crate::area::{Power, TargetState, View};
use crate::game::core::{Game, Outcome, Scene};
use crate::game::engine::magic;
use crate::rules::{Affect, Named, Span};
use crate::text::{Style, words};
use crate::world::{CharId, World};

const NEAR_DEATH_PERCENT: i32 = 30;
/// A cue names no more powers than this.
const MOST_CUED: usize = 2;

/// Whether the target is in the state of that name, as far as `me` is concerned.
pub fn is_in(world: &World, me: CharId, target: CharId, state: &str) -> bool {
    let other = &world[target];
    match TargetState::from_name(state) {
        Some(TargetState::WindingUp) => warnings::pending(world, target).is_some(),
        Some(TargetState::NearDeath) => other.health_percent() <= NEAR_DEATH_PERCENT,
        Some(TargetState::Distracted) => other.fighting.is_some_and(|foe| foe != me),
        Some(TargetState::Poisoned) => other.has(Affect::Poison),
        None => other.openings.get(state).is_some_and(|&until| until > world.now),
    }
}

/// All the states that the target is in, for a prompt or a client.
pub fn of(world: &World, me: CharId, target: CharId) -> Vec<&str> {
    let mut states = world.rules().combat.states();
    states.retain(|state| is_in(world, me, target, state));
    states
}

/// Refuses a power that needs its target in a state that it is not in.
pub fn must_be_open(world: &World, me: CharId, power: &Power, target: CharId) -> Outcome {
    if power.needs.is_empty() || power.needs.iter().any(|state| is_in(world, me, target, state)) {
        return Ok(());
    }
    let makes_one = |other: &Power| other.opens.as_ref().is_some_and(|opening| power.needs.contains(opening));
    let openers = magic::known(world, me).filter(|other| makes_one(other)).map(|other| &other.name);
    let advice = match words::alternatives(openers) {
        none if none.is_empty() => none,
        openers => format!(" Try {openers} first."),
    };
    refuse!("{} must be {} for {}.{advice}", world[target].name(), words::alternatives(&power.needs), power.name)
}

/// What a target's state makes of a power.
pub enum Fit<'a> {
    Plain,
    /// The power makes use of this state, and has that percentage of its strength.
    Exploits(&'a str, u16),
    /// This opening leaves the power only that percentage.
    Softened(&'a str, u16),
}

impl Fit<'_> {
    pub fn factor(&self) -> f64 {
        match *self {
            Fit::Plain => 1.0,
            Fit::Exploits(_, percent) | Fit::Softened(_, percent) => f64::from(percent) / 100.0,
        }
    }
}

pub fn fit<'a>(world: &'a World, me: CharId, power: &'a Power, target: CharId) -> Fit<'a> {
    if !world[me].is_player() {
        return Fit::Plain;
    }
    let applies = |state: &str| is_in(world, me, target, state);
    let bonuses = power.bonus.iter().filter(|(state, _)| applies(state));
    if let Some((state, &percent)) = bonuses.max_by_key(|&(_, percent)| percent) {
        return Fit::Exploits(state, percent);
    }
    let mut openings = world.rules().combat.openings.iter();
    if let Some((state, opening)) = openings.find(|(state, opening)| opening.softens > 0 && applies(state)) {
        return Fit::Softened(state, 100 - u16::from(opening.softens));
    }
    match power.needs.iter().find(|state| applies(state)) {
        Some(state) => Fit::Exploits(state, 100),
        None => Fit::Plain,
    }
}

/// Uses up the opening that a power exploits, says so, and returns the factor of the power's strength.
pub fn seize(game: &mut Game, me: CharId, power: &Power, target: CharId) -> f64 {
    let fit = fit(&game.world, me, power, target);
    let factor = fit.factor();
    let (moment, state) = match fit {
        Fit::Plain => return factor,
        Fit::Exploits(state, _) => (Moment::Seized, state.to_owned()),
        Fit::Softened(state, _) => (Moment::Softened, state.to_owned()),
    };
    if moment == Moment::Seized {
        game.world[target].openings.remove(&state);
    }
    if factor != 1.0
        && let Some(line) = narration::line_for(game, moment)
    {
        let style = if moment == Moment::Seized { Style::Good } else { Style::Notice };
        Scene::of(me).target(target).text(&state).style(style).tell(game, me, line.to(View::Actor));
    }
    factor
}

/// How a target has come to be in an opening.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Power,
    Itself,
}

/// Puts the target in an opening. Each player who is fighting it is told which of their powers would use that.
pub fn open(game: &mut Game, me: CharId, target: CharId, name: &str, origin: Origin) {
    let rules = game.world.atlas.rules.clone();
    let Some(opening) = rules.combat.openings.get(name) else { return };
    let now = game.world.now;
    let until = now + Span::seconds(opening.seconds.into());
    let ended_at = game.world[target].openings.insert(name.into(), until);
    if ended_at.is_some_and(|end| end > now) {
        return;
    }

    let line = match &opening.own_line {
        Some(own) if origin == Origin::Itself => own,
        _ => &opening.line,
    };
    for reader in game.awake_players_in(game.world[target].room()) {
        let cue = cue(&game.world, reader, target, name);
        let view = match reader {
            _ if reader == me => View::Actor,
            _ if reader == target => View::Target,
            _ => View::Room,
        };
        let scene = Scene::of(me).target(target).texts(name, &cue);
        // It is news only to those who can do something about it.
        let scene = if cue.is_empty() { scene.routine() } else { scene.style(Style::Notice) };
        scene.tell(game, reader, &format!("{}$T", line.to(view)));
    }
}

fn cue(world: &World, reader: CharId, target: CharId, state: &str) -> String {
    if world[reader].fighting != Some(target) {
        return String::new();
    }
    let is_ready = |power: &Power| magic::time_to_ready(world, reader, power) <= Span::ROUND;
    let mut powers: Vec<_> =
        magic::known(world, reader).filter(|power| power.exploits(state) && is_ready(power)).collect();
    powers.sort_by_key(|power| std::cmp::Reverse(world[reader].level_for(power)));
    powers.truncate(MOST_CUED);
    if powers.is_empty() {
        return String::new();
    }
    format!(" Now: {}!", words::alternatives(powers.iter().map(|power| &power.name)))
}

/// Gives a creature its chance to fall into an opening by itself. It does so only where someone could make use of that.
pub(super) fn maybe_slip(game: &mut Game, me: CharId, foe: CharId) {
    let now = game.world.now;
    let is_open = game.world[me].openings.values().any(|&until| until > now);
    if is_open || game.world[me].is_player() || !game.world[foe].is_player() {
        return;
    }
    let rules = game.world.atlas.rules.clone();
    for (name, opening) in rules.combat.openings.iter().filter(|(_, opening)| opening.chance > 0) {
        if game.chance(opening.chance.into()) && anyone_exploits(&game.world, me, name) {
            return open(game, foe, me, name, Origin::Itself);
        }
    }
}

fn anyone_exploits(world: &World, creature: CharId, state: &str) -> bool {
    let mut attackers = world.room_of(creature).people().iter().filter(|&&id| world[id].fighting == Some(creature));
    attackers.any(|&id| world[id].is_player() && magic::known(world, id).any(|power| power.exploits(state)))
}
