//! The formulas of spells.

use super::melee::{Fighter, Rolls};
use super::progress;

/// The level that the powers' figures are made for. Past it, a mobile's defence grows faster than before it.
const TOP_LEVEL: i32 = 30;

/// What the fixed parts of a power are multiplied by, for a caster of that level.
pub fn growth(level: i32) -> f64 {
    progress::growth(level, TOP_LEVEL)
}

/// The INT of the formula. A player's grows with level, as a mobile's does, or no spell would land at level 30.
pub fn player_wits(intelligence: i32, level: i32) -> f64 {
    let past_the_top = (level - TOP_LEVEL).max(0);
    f64::from(intelligence) + f64::from(level) / 4.0 + f64::from(past_the_top) / 5.0
}

/// The INT of the formula, for a mobile.
pub fn mobile_wits(level: i32) -> f64 {
    10.0 + f64::from(level) / 2.0
}

/// An ability's power is set for the player who learns it. A young creature has only a part of that.
pub fn maturity(level: i32) -> f64 {
    (f64::from(level + 3) / 12.0).clamp(0.25, 1.0)
}

/// Whether a hostile spell reaches its target.
pub fn lands(wits: f64, target_wits: f64, target: &Fighter, rolls: Rolls) -> bool {
    2.0 * wits - (target_wits + target.def / 2.0) + f64::from(rolls.d20 - 10) > 0.0
}

fn attack(power: f64, matk: f64, level: i32, rolls: Rolls) -> f64 {
    0.2 * power * (0.8 * rolls.r1 * matk * matk + 4.0 * matk * growth(level))
}

/// A spell's damage before resistances. Against magic, armour counts half as much as in melee.
pub fn damage(power: f64, matk: f64, level: i32, target: &Fighter, rolls: Rolls) -> f64 {
    let defence = 0.6 * rolls.r2 * target.def * target.def + target.def * target.armor / 2.0;
    (attack(power, matk, level, rolls) - defence).max(0.0) / matk
}

pub fn healing(power: f64, matk: f64, level: i32, rolls: Rolls) -> f64 {
    attack(power, matk, level, rolls) / matk
}

/// What resistances multiply damage by. Below zero, it heals.
///
/// `protection` is the resistance to the element itself, and `weakness` that to the one which it is strong against.
pub fn multiplier(protection: i32, weakness: i32) -> f64 {
    (1.0 + f64::from(weakness.max(0)) / 100.0) * (1.0 - f64::from(protection) / 100.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::melee::BARE_HANDS;

    #[test]
    fn resistance_to_water_changes_both_water_and_fire() {
        for (water, expected) in [(0, [1.0, 1.0]), (-100, [1.0, 2.0]), (100, [2.0, 0.0]), (200, [3.0, -1.0])] {
            assert_eq!([multiplier(0, water), multiplier(water, 0)], expected);
        }
    }

    #[test]
    fn a_spell_lands_and_hurts_by_the_formula() {
        let target = Fighter { atk: 1.0, def: 10.0, dice: BARE_HANDS, damroll: 0.0, armor: 2.0 };
        let rolls = |d20| Rolls { d20, r1: 0.5, r2: 0.5 };
        // 2·12 − (15 + 5) + 6 − 10 is not above 0.
        assert_eq!([6, 7].map(|d20| lands(12.0, 15.0, &target, rolls(d20))), [false, true]);
        // The attack is 2·(40 + 40), and the defence 30 + 10.
        assert_eq!((damage(10.0, 10.0, 6, &target, rolls(1)), healing(10.0, 10.0, 6, rolls(1))), (12.0, 16.0));
    }
}
