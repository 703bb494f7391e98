//! How the simulator plays a character.

use std::sync::Arc;

use super::worth::Outlook;
use crate::area::{Aim, Answer, Effect, Lasting, Power};
use crate::game::core::Game;
use crate::game::engine::combat::{attack, warnings};
use crate::game::engine::magic;
use crate::rules::{Affect, Apply, Span};
use crate::world::{CharId, World};

/// A blessing that lasts this long is cast beforehand, with time to rest after it.
const LONG_BLESSING_SECONDS: u32 = 180;

/// How well a contender fights.
#[derive(Clone, PartialEq)]
pub enum Play {
    Blows,
    /// It repeats the power of this name whenever it can.
    Only(String),
    /// It chooses among all its powers, and answers warnings.
    Well,
    /// Like `Well`, but it never braces or ducks.
    Heedless,
}

fn bears_on_fights(lasting: &Lasting) -> bool {
    use Affect::{Blind, Evade, Haste, Plague, Poison, Sanctuary, Slow};
    let gives =
        lasting.gives.iter().any(|affect| matches!(affect, Sanctuary | Evade | Haste | Blind | Slow | Poison | Plague));
    let applies = lasting
        .applies
        .keys()
        .any(|apply| matches!(apply, Apply::Armor | Apply::Hitroll | Apply::Damroll | Apply::Str));
    gives || applies || !lasting.perks.is_empty()
}

fn is_for_fights(power: &Power) -> bool {
    power.effects.iter().any(|effect| match effect {
        Effect::Damage { .. } | Effect::Heal { .. } | Effect::Strike { .. } | Effect::Smash { .. } => true,
        Effect::Stun(_) | Effect::Conjure { .. } | Effect::Taunt(_) | Effect::Rescue => true,
        Effect::Affect(lasting) => bears_on_fights(lasting),
        _ => false,
    })
}

fn is_long_blessing(power: &Power) -> bool {
    matches!(&power.effects[..], [Effect::Affect(lasting)] if !lasting.hostile && lasting.seconds >= LONG_BLESSING_SECONDS)
}

/// One character, and the powers that it may use.
pub(super) struct Fighter {
    pub me: CharId,
    play: Play,
    pub powers: Vec<Arc<Power>>,
}

impl Fighter {
    pub fn new(world: &World, me: CharId, play: &Play) -> Fighter {
        let is_allowed = |power: &Power| match play {
            Play::Blows => false,
            Play::Only(name) => power.name == *name,
            Play::Well | Play::Heedless => is_for_fights(power),
        };
        let powers = magic::known(world, me).filter(|power| is_allowed(power)).cloned().collect();
        Fighter { me, play: play.clone(), powers }
    }

    /// Casts the long blessings on the whole party, and rests.
    pub fn prepare(&self, game: &mut Game, party: &[CharId]) {
        for power in self.powers.iter().filter(|power| is_long_blessing(power)) {
            let friends = if power.aim == Aim::Friend { party } else { &[self.me] };
            for &friend in friends {
                // One that cannot be cast is done without.
                let _ = magic::use_on(game, self.me, power, friend);
                game.world[self.me].vitals = game.world[self.me].max_vitals();
            }
        }
        let now = game.world.now;
        game.world[self.me].ready_at = now;
        game.world[self.me].next_blow_at = now;
    }

    /// Does what is to be done before the next round. The boss's helpers are dealt with before the boss.
    pub fn act(&self, game: &mut Game, boss: CharId, party: &[CharId]) {
        let me = self.me;
        if self.play == Play::Well {
            answer_warnings(game, me);
        }
        let helpers = game.world[boss].mobile().map_or(&[][..], |mobile| &mobile.boss_fight.helpers);
        let foe = helpers.iter().copied().find(|&id| game.world.character(id).is_some()).unwrap_or(boss);
        if game.world[me].fighting.is_some() && game.world[me].ready_at <= game.world.now {
            game.world[me].fighting = Some(foe);
        }
        if game.world[me].ready_at <= game.world.now
            && let Some((power, target)) = self.choose(game, [foe, boss], party)
        {
            let _ = magic::use_on(game, me, &power, target);
        }
        // That power may have begun the fight, or even ended it.
        let are_together = game.world.character(foe).is_some_and(|foe| foe.room() == game.world[me].room());
        if are_together && game.world[me].fighting.is_none() {
            attack(game, me, foe);
        }
    }

    fn choose(&self, game: &Game, [foe, boss]: [CharId; 2], party: &[CharId]) -> Option<(Arc<Power>, CharId)> {
        let world = &game.world;
        if let Play::Only(_) = self.play {
            let power = self.powers.first()?;
            let target = if matches!(power.aim, Aim::Foe | Aim::Foes) { foe } else { self.me };
            let is_in_force = world[target].has_effect_of(&power.name);
            return (!is_in_force).then(|| (power.clone(), target));
        }
        if self.powers.is_empty() {
            return None;
        }

        let outlook = Outlook::new(world, self.me, foe, &self.powers, party);
        let foes = if foe == boss { &[foe][..] } else { &[foe, boss] };
        let mut best = None;
        let mut best_gain = 0.0;
        for power in self.powers.iter().filter(|power| magic::time_to_ready(world, self.me, power) == Span(0)) {
            let candidates = match power.aim {
                Aim::Foe => foes,
                Aim::Friend => party,
                _ => &[self.me],
            };
            for &candidate in candidates {
                let Some(targets) = magic::would_affect(game, self.me, power, candidate) else { continue };
                let gain = outlook.gain(power, &targets);
                if gain > best_gain {
                    best = Some((power.clone(), candidate));
                    best_gain = gain;
                }
            }
        }
        best
    }
}

/// Braces or ducks in the last round before a power that is coming at this player.
fn answer_warnings(game: &mut Game, me: CharId) {
    let world = &game.world;
    let coming = warnings::threats(world, me).filter(|(creature, wind_up)| {
        let is_at_me = wind_up.power.aim == Aim::Foes || world[*creature].fighting == Some(me);
        is_at_me && wind_up.due <= world.now + Span::ROUND
    });
    let answers: Vec<Answer> = coming.flat_map(|(_, wind_up)| wind_up.power.answers()).copied().collect();
    for answer in answers.into_iter().filter(|&answer| answer != Answer::Stun) {
        // One who is stunned cannot.
        let _ = warnings::answer(game, me, answer, ());
    }
}
