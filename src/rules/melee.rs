//! One blow of a melee round, and the bridge to it from Diku's numbers.

use rand::Rng;

use super::balance::Row;
use super::{Dice, Random, Stat};

/// All that the formula knows of a fighter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Fighter {
    pub atk: f64,
    pub def: f64,
    pub dice: Dice,
    pub damroll: f64,
    /// 4·shield + 2·body + helmet + legs + boots, each as ac-apply / 8.
    pub armor: f64,
}

/// A player's skills and gear, before diminishing returns.
#[derive(Debug, Clone, Copy)]
pub struct Loadout {
    pub level: i32,
    pub attack_skill: i32,
    pub defence_skill: i32,
    pub dice: Dice,
    /// The weapon's own damroll, which is part of its damage and so counts in full.
    pub weapon_damroll: i32,
    pub hitroll: i32,
    pub damroll: i32,
    pub strength: i32,
    pub dexterity: i32,
    /// Ac-apply on the five main pieces, each times its `Slot::armor_weight`.
    pub main_armor: f64,
    /// Ac-apply on the other slots, and armour applies.
    pub minor_armor: i32,
}

pub const BLIND_HITROLL: i32 = -6;
pub const BARE_HANDS: Dice = Dice::new(1, 3, 0);

impl Fighter {
    pub fn mobile(stats: Row) -> Fighter {
        Fighter {
            atk: f64::from(25 - stats.thac0).max(1.0),
            def: f64::from(15 - stats.ac).max(1.0),
            dice: stats.damage,
            damroll: 0.0,
            armor: 0.0,
        }
    }

    pub fn player(loadout: Loadout) -> Fighter {
        let level = f64::from(loadout.level);
        let strength = f64::from(loadout.strength - Stat::PLAIN);
        let dexterity = f64::from(loadout.dexterity - Stat::PLAIN);
        let to_attack = diminished((f64::from(loadout.hitroll) + strength) / 2.0, 2.0 + level / 8.0);
        let to_defence = diminished(dexterity / 2.0 + f64::from(loadout.minor_armor) / 10.0, 1.0 + level / 12.0);
        let to_damage = diminished(f64::from(loadout.damroll) + strength / 2.0, 3.0 + level / 3.0);
        Fighter {
            atk: (f64::from(loadout.attack_skill) + to_attack).max(1.0),
            def: (f64::from(loadout.defence_skill) + to_defence).max(1.0),
            dice: loadout.dice,
            damroll: f64::from(loadout.weapon_damroll) + to_damage,
            armor: loadout.main_armor / 8.0,
        }
    }
}

/// A small bonus counts nearly in full, and no bonus reaches `ceiling`. Penalties count in full.
fn diminished(bonus: f64, ceiling: f64) -> f64 {
    if bonus > 0.0 { ceiling * bonus / (bonus + ceiling) } else { bonus }
}

/// The outcome of one attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Blow {
    Miss,
    Block,
    Hit(i32),
}

/// The rolls of one blow, apart from the formula so that it can be checked by hand.
#[derive(Debug, Clone, Copy)]
pub struct Rolls {
    /// This roll decides whether the blow lands.
    pub d20: i32,
    /// This roll scales the attack. It is from 0.01 to 1.
    pub r1: f64,
    /// This roll scales the defence. It is from 0.01 to 1.
    pub r2: f64,
}

impl Rolls {
    pub const MIDDLING: Rolls = Rolls { d20: 10, r1: 0.5, r2: 0.5 };

    pub fn new(random: &mut Random) -> Rolls {
        let d20 = random.random_range(1..=20);
        let r1 = f64::from(random.random_range(1..=100)) / 100.0;
        let r2 = f64::from(random.random_range(1..=100)) / 100.0;
        Rolls { d20, r1, r2 }
    }
}

/// Rolls one attack.
pub fn strike(attacker: &Fighter, defender: &Fighter, random: &mut Random) -> Blow {
    let weapon_roll = attacker.dice.roll(random);
    let rolls = Rolls::new(random);
    resolve(attacker, defender, weapon_roll, rolls)
}

fn resolve(attacker: &Fighter, defender: &Fighter, weapon_roll: i32, rolls: Rolls) -> Blow {
    if misses(attacker, defender, rolls.d20) {
        return Blow::Miss;
    }
    Blow::landed(force(attacker, defender, weapon_roll.into(), rolls.r1, rolls.r2))
}

fn misses(attacker: &Fighter, defender: &Fighter, d20: i32) -> bool {
    2.0 * attacker.atk - defender.def + f64::from(d20 - 10) <= 0.0
}

/// The damage of a blow that does not miss, before it is rounded. Below 0, the blow is blocked.
fn force(attacker: &Fighter, defender: &Fighter, weapon_roll: f64, r1: f64, r2: f64) -> f64 {
    let atk = attacker.atk;
    let def = defender.def;
    let weapon = (weapon_roll + attacker.damroll) / 4.0;
    let attack = 0.8 * r1 * atk * atk + 4.0 * atk * weapon;
    let defence = 0.6 * r2 * def * def + def * defender.armor;
    (attack - defence) / atk
}

/// About the mean damage of an attack, with its misses and blocks. It is taken from a few rolls that are evenly spread.
pub fn mean_damage(attacker: &Fighter, defender: &Fighter) -> f64 {
    const SCALES: [f64; 4] = [0.125, 0.375, 0.625, 0.875];
    const DEVIATIONS: [f64; 3] = [-1.22, 0.0, 1.22];
    let mut total = 0.0;
    for deviation in DEVIATIONS {
        let weapon_roll = attacker.dice.average() + deviation * attacker.dice.spread();
        for r1 in SCALES {
            total += SCALES.map(|r2| force(attacker, defender, weapon_roll, r1, r2).max(0.0)).iter().sum::<f64>();
        }
    }
    let landing = (1..=20).filter(|&d20| !misses(attacker, defender, d20)).count() as f64 / 20.0;
    landing * total / (DEVIATIONS.len() * SCALES.len() * SCALES.len()) as f64
}

impl Blow {
    /// A blow that did not miss. It is a block unless the damage rounds to 1 or more.
    fn landed(damage: f64) -> Blow {
        let damage = damage.round() as i32;
        if damage > 0 { Blow::Hit(damage) } else { Blow::Block }
    }

    pub fn damage(self) -> i32 {
        if let Blow::Hit(damage) = self { damage } else { 0 }
    }

    /// Scales the damage. A hit that is left with none becomes a block.
    pub fn times(self, factor: f64) -> Blow {
        match self {
            Blow::Miss | Blow::Block => self,
            Blow::Hit(damage) => Blow::landed(f64::from(damage) * factor),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fighter(atk: f64, def: f64, armor: f64) -> Fighter {
        Fighter { atk, def, dice: BARE_HANDS, damroll: 0.0, armor }
    }

    #[test]
    fn a_blow_misses_is_blocked_or_hits_by_the_formula() {
        let attacker = fighter(10.0, 1.0, 0.0);
        let defender = fighter(1.0, 12.0, 2.0);
        let blow = |d20, r1, r2| resolve(&attacker, &defender, 8, Rolls { d20, r1, r2 });
        // 2·10 − 12 + 2 − 10 is not above 0.
        assert_eq!(blow(2, 1.0, 0.01), Blow::Miss);
        // (40 + 80 − 43.2 − 24) / 10 = 5.28
        assert_eq!(blow(3, 0.5, 0.5), Blow::Hit(5));
        // (0.8 + 80 − 86.4 − 24) / 10 is below 0.
        assert_eq!(blow(20, 0.01, 1.0), Blow::Block);
    }

    #[test]
    fn the_bridge_turns_thac0_and_ac_into_atk_and_def() {
        let mobile = Fighter::mobile(Row { thac0: 11, ac: 2, ..Row::default() });
        assert_eq!((mobile.atk, mobile.def), (14.0, 13.0));
    }
}
