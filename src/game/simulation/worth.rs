//! What a power is worth to a player just now. The measure is the damage that it deals, or that it buys the time for.

use std::sync::Arc;

use crate::area::{Answer, Effect, Lasting, Power};
use crate::game::engine::combat::fighter::Matchup;
use crate::game::engine::combat::{openings, warnings};
use crate::game::engine::magic;
use crate::rules::skills::PAR;
use crate::rules::{Affect, Apply, Perk, Span};
use crate::world::{CharId, World};

/// Powers and openings make a fight go about this much faster than the best plain attack would.
const PACE_FACTOR: f64 = 1.3;
const HEALS_BELOW_PERCENT: i32 = 55;
const URGENT_PERCENT: i32 = 35;
/// A conjured creature adds about this share to its master's pace.
const MINION_SHARE: f64 = 0.35;

/// One player's fight with one foe, as it stands.
pub(super) struct Outlook<'a> {
    world: &'a World,
    me: CharId,
    foe: CharId,
    powers: &'a [Arc<Power>],
    /// The mean damage of one of the player's blows, and of a round of them.
    blow: f64,
    blows: f64,
    /// The damage that the player deals in a round, all told.
    pace: f64,
    /// The damage that the foe deals in a round.
    threat: f64,
    rounds_left: f64,
    is_tank: bool,
}

impl<'a> Outlook<'a> {
    pub fn new(world: &'a World, me: CharId, foe: CharId, powers: &'a [Arc<Power>], party: &[CharId]) -> Outlook<'a> {
        let mine = Matchup::new(world, me, foe);
        let theirs = Matchup::new(world, foe, world[foe].fighting.unwrap_or(me));
        let blow = mine.mean_blow();
        let off_hand = Matchup::off_hand(world, me, foe).map_or(0.0, |matchup| matchup.mean_blow());
        let blows = blow * mine.mean_blows_a_round() + off_hand;
        let toughest = party.iter().copied().max_by_key(|&id| world[id].max_vitals().hp);
        let threat = (theirs.mean_blow() * theirs.mean_blows_a_round()).max(0.5);
        let is_tank = party.len() > 1 && toughest == Some(me);
        let mut outlook = Outlook { world, me, foe, powers, blow, blows, pace: 0.0, threat, rounds_left: 0.0, is_tank };

        let repeatable = powers.iter().filter(|power| power.cooldown == 0 && !power.is_move);
        let best_attack = repeatable.map(|power| outlook.damage(power, foe)).fold(blows, f64::max);
        outlook.pace = (best_attack * PACE_FACTOR).max(0.5);
        outlook.rounds_left = (f64::from(world[foe].vitals.hp) / outlook.pace / party.len() as f64).max(1.0);
        outlook
    }

    /// What using the power on those people gains over plain blows, for each round that it takes.
    pub fn gain(&self, power: &Arc<Power>, targets: &[CharId]) -> f64 {
        let wait = f64::from(power.wait.max(1));
        let blows_lost = if power.is_move || self.world[self.me].fighting.is_none() { 0.0 } else { self.blows * wait };
        let worth: f64 = targets.iter().map(|&target| self.worth(power, target)).sum();
        (worth - blows_lost) / wait * self.affordable_share(power)
    }

    /// The share of the fight for which the player could go on using this as often as it is of use.
    fn affordable_share(&self, power: &Power) -> f64 {
        let lasts =
            power.effects.iter().map(|effect| if let Effect::Affect(lasting) = effect { lasting.seconds } else { 0 });
        let seconds = lasts.fold(u32::from(power.cooldown), u32::max);
        let uses = (self.rounds_left / rounds_in(seconds).max(power.wait.into()).max(1.0)).max(1.0);
        let vitals = self.world[self.me].vitals;
        let share = |have: i32, cost: i32| if cost == 0 { 1.0 } else { f64::from(have) / (f64::from(cost) * uses) };
        let mana = share(vitals.mana, magic::mana_cost(self.world, self.me, power));
        mana.min(share(vitals.moves, power.moves.into())).min(1.0)
    }

    fn worth(&self, power: &Arc<Power>, target: CharId) -> f64 {
        let fit = openings::fit(self.world, self.me, power, target).factor();
        let damage = (self.damage(power, target) * fit).min(f64::from(self.world[target].vitals.hp) + self.blows);
        let others: f64 = power.effects.iter().map(|effect| self.worth_of_effect(power, effect, target, fit)).sum();
        damage + others + self.worth_of_opening(power, target)
    }

    fn damage(&self, power: &Arc<Power>, target: CharId) -> f64 {
        let of_effect = |effect: &Effect| match effect {
            Effect::Strike { percent, .. } => self.blow * f64::from(*percent) / 100.0,
            Effect::Damage { .. } | Effect::Smash { .. } if magic::would_harm(self.world, power, target) => {
                magic::mean_damage(self.world, self.me, power, effect, target)
            }
            _ => 0.0,
        };
        power.effects.iter().map(of_effect).sum()
    }

    /// What the best power that could follow would gain from the opening that this one leaves.
    fn worth_of_opening(&self, power: &Power, target: CharId) -> f64 {
        let Some(opening) = &power.opens else { return 0.0 };
        if self.rounds_left < 2.0 || openings::is_in(self.world, self.me, target, opening) {
            return 0.0;
        }
        let is_ready = |next: &Power| magic::time_to_ready(self.world, self.me, next) <= Span::ROUND.times(2);
        let gain = |next: &Arc<Power>| match next.bonus.get(opening) {
            Some(&percent) => self.damage(next, target) * f64::from(percent - 100) / 100.0,
            None => self.damage(next, target) * 0.7,
        };
        let followers = self.powers.iter().filter(|next| next.exploits(opening) && is_ready(next));
        followers.map(gain).fold(0.0, f64::max) * 0.9
    }

    fn worth_of_effect(&self, power: &Arc<Power>, effect: &Effect, target: CharId, fit: f64) -> f64 {
        let world = self.world;
        let is_loose = |foe: CharId| world[foe].fighting.is_some_and(|victim| victim != self.me);
        match effect {
            Effect::Heal { power: strength, .. } => {
                self.worth_of_healing(target, magic::mean_healing(world, self.me, power, *strength) * fit)
            }
            Effect::Stun(rounds) => match warnings::pending(world, target) {
                Some(wind_up) if wind_up.power.answers().contains(&Answer::Stun) => 3.0 * self.pace,
                Some(_) => 0.0,
                None => self.pace * f64::from(*rounds).min(self.rounds_left - 1.0),
            },
            Effect::Affect(lasting) if !world[target].has_effect_of(&power.name) => {
                self.pace * self.benefit(lasting, target) * rounds_in(lasting.seconds).min(self.rounds_left - 1.0)
            }
            Effect::Conjure { seconds, .. } => {
                self.pace * MINION_SHARE * rounds_in((*seconds).into()).min(self.rounds_left)
            }
            Effect::Taunt(_) if self.is_tank && is_loose(target) => 2.0 * self.pace,
            Effect::Rescue if self.is_tank => self.pace,
            _ => 0.0,
        }
    }

    fn worth_of_healing(&self, target: CharId, amount: f64) -> f64 {
        let patient = &self.world[target];
        let percent = patient.health_percent();
        let would_last = f64::from(patient.vitals.hp) > 2.5 * self.threat * self.rounds_left;
        if percent >= HEALS_BELOW_PERCENT || (would_last && !self.world[self.foe].is_boss()) {
            return 0.0;
        }
        let urgency = if percent < URGENT_PERCENT { 2.0 } else { 1.0 };
        let healed = amount.min(f64::from(patient.max_vitals().hp - patient.vitals.hp));
        urgency * self.pace * healed / self.threat
    }

    /// The share of the fight's cost that a lasting effect on that target takes off, for as long as it lasts.
    fn benefit(&self, lasting: &Lasting, target: CharId) -> f64 {
        let is_foe = !self.world[target].is_player();
        let is_attacked = self.world[self.foe].fighting.is_none_or(|victim| victim == target);
        let by_weapon = if is_foe { 1.0 } else { self.blows * PACE_FACTOR / self.pace };
        let by_defence = if is_foe || is_attacked { 1.0 } else { 0.2 };
        let poison = f64::from(self.world[self.me].level + PAR) / 6.0 / self.pace;
        let fewer = |percent: i32| by_defence * f64::from(percent) / f64::from(100 - percent.min(90));

        let affects =
            lasting.gives.iter().filter(|&&affect| !self.world[target].has(affect)).map(|affect| match affect {
                Affect::Sanctuary => fewer(50),
                Affect::Evade => fewer(15),
                Affect::Haste => 0.4 * by_weapon,
                Affect::Blind => -0.25,
                Affect::Slow => -0.5,
                Affect::Poison | Affect::Plague => -poison,
                _ => 0.0,
            });
        let applies = lasting.applies.iter().map(|(apply, &amount)| match apply {
            Apply::Armor => 0.003 * by_defence * f64::from(amount),
            Apply::Hitroll | Apply::Str => 0.015 * by_weapon * f64::from(amount),
            Apply::Damroll => 0.025 * by_weapon * f64::from(amount),
            _ => 0.0,
        });
        let perks = lasting.perks.iter().map(|(perk, &amount)| match perk {
            Perk::Damage | Perk::ExtraBlow => by_weapon * f64::from(amount) / 100.0,
            Perk::Critical => by_weapon * f64::from(amount) / 200.0,
            Perk::SpellPower => f64::from(amount) / 100.0,
            Perk::Protection if is_foe => f64::from(amount) / 100.0,
            Perk::Protection | Perk::Dodge | Perk::Parry | Perk::Block => fewer(amount),
            Perk::Regeneration if self.world[target].health_percent() < 85 => {
                f64::from(self.world[target].max_vitals().hp * amount) / 100.0 / self.threat
            }
            Perk::Venom => poison,
            _ => 0.0,
        });
        let to_target: f64 = affects.chain(applies).chain(perks).sum();
        if is_foe { -to_target } else { to_target }
    }
}

fn rounds_in(seconds: u32) -> f64 {
    Span::seconds(seconds).0 as f64 / Span::ROUND.0 as f64
}
