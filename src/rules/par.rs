//! The player whom the balance tables are made for: a warrior with par skills and gear, who only strikes blows.

use super::Dice;
use super::balance::{Row, Tables};
use super::melee::{self, Fighter, Loadout};
use super::progress::Growth;
use super::skills::PAR;
use super::{Named, Slot, Stat};

const HIT_POINTS: Growth = Growth { start: 30, each_level: 10 };
/// He strikes first, which spares him about half a blow.
const FIRST_BLOW: f64 = 0.5;

pub fn hit_points(level: i32) -> i32 {
    HIT_POINTS.at(level)
}

/// The best weapon and armour that a level allows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Gear {
    pub weapon_damage: f64,
    pub armor: i32,
    /// The most gold that a mobile carries.
    pub treasure: u64,
}

impl Gear {
    /// One die with the weapon's damage as its mean.
    pub fn dice(self) -> Dice {
        Dice::new(1, (self.weapon_damage * 2.0 - 1.0) as u32, 0)
    }
}

/// A par warrior of one level.
pub struct Warrior {
    fighter: Fighter,
    hit_points: f64,
}

impl Warrior {
    pub fn of_level(level: i32, tables: &Tables) -> Warrior {
        let level = level.max(1);
        let gear = tables.par_gear(level);
        let covered: f64 = Slot::ALL.iter().map(|slot| slot.armor_weight()).sum();
        let fighter = Fighter::player(Loadout {
            level,
            attack_skill: level + PAR,
            defence_skill: level + PAR,
            dice: gear.dice(),
            weapon_damroll: 0,
            hitroll: 0,
            damroll: 0,
            strength: Stat::PLAIN,
            dexterity: Stat::PLAIN,
            main_armor: covered * f64::from(gear.armor),
            minor_armor: 0,
        });
        Warrior { fighter, hit_points: HIT_POINTS.at(level).into() }
    }

    /// What a mobile with these numbers takes from him in a round, on average.
    pub fn damage_from(&self, mobile: Row) -> f64 {
        melee::mean_damage(&Fighter::mobile(mobile), &self.fighter)
    }

    /// About what share of his hit points it costs him to beat such a mobile. Above 1, he loses.
    pub fn cost_of_beating(&self, mobile: Row) -> f64 {
        let blows_taken = (mobile.hp.average() / self.damage_to(mobile) - FIRST_BLOW).max(FIRST_BLOW);
        blows_taken * self.damage_from(mobile) / self.hit_points
    }

    /// The hit points with which such a mobile would cost him that share of his.
    pub fn hit_points_to_cost(&self, share: f64, mobile: Row) -> f64 {
        let blows_taken = share * self.hit_points / self.damage_from(mobile).max(0.1);
        (blows_taken + FIRST_BLOW) * self.damage_to(mobile)
    }

    fn damage_to(&self, mobile: Row) -> f64 {
        melee::mean_damage(&self.fighter, &Fighter::mobile(mobile)).max(0.1)
    }
}
