//! What is usual on each code base: its standard mobile, and the median gear of its stock world.

use crate::area::CodeBase;
use crate::rules::balance::Tables;

/// The means of an ordinary mobile.
pub struct Standard {
    pub hp: f64,
    pub damage: f64,
    pub ac: f64,
}

/// The usual figure at a low level and at a high one.
pub type Anchors = [(i32, f64); 2];

/// The values that ROM's guide for builders recommends: level, hit points, damage and AC.
#[rustfmt::skip]
const ROM: [(f64, [f64; 3]); 11] = [
    (0.0, [8.0, 2.0, 10.0]), (1.0, [17.0, 2.5, 9.0]), (5.0, [67.0, 4.5, 5.0]), (10.0, [129.0, 7.0, 1.0]),
    (15.0, [223.0, 10.0, -2.0]), (20.0, [348.0, 14.0, -4.0]), (25.0, [578.0, 18.0, -7.0]), (30.0, [892.0, 22.0, -9.0]),
    (40.0, [1933.0, 31.0, -13.0]), (50.0, [4775.0, 41.5, -20.0]), (60.0, [9000.0, 50.0, -27.0]),
];

impl CodeBase {
    pub(super) fn standard_mobile(self, level: i32, tables: &Tables) -> Standard {
        let row = tables.unscaled_mobile(level);
        let ours = Standard { hp: row.hp.average().max(1.0), damage: row.damage.average().max(1.0), ac: row.ac.into() };
        let exact = f64::from(level);
        match self {
            // Their builders used much the same table as ours do.
            CodeBase::Diku | CodeBase::Circle | CodeBase::Merc => ours,
            CodeBase::Tbamud => tbas_auto_roll(level),
            CodeBase::Rom => roms_standard(exact),
            // SMAUG draws hit points from a quarter of the level's square to all of it.
            CodeBase::Smaug => Standard { hp: (8.0 * exact + 0.625 * exact * exact).max(5.0), ..ours },
        }
    }

    pub(super) fn weapon_damage(self) -> Anchors {
        match self {
            CodeBase::Diku | CodeBase::Circle => [(7, 4.5), (25, 9.0)],
            CodeBase::Tbamud => [(7, 5.5), (25, 12.5)],
            CodeBase::Rom => [(7, 5.5), (27, 14.0)],
            CodeBase::Merc | CodeBase::Smaug => [(7, 6.5), (27, 17.5)],
        }
    }

    pub(super) fn armor(self) -> Anchors {
        match self {
            CodeBase::Diku | CodeBase::Circle => [(7, 3.0), (25, 6.5)],
            CodeBase::Tbamud => [(7, 4.0), (25, 6.0)],
            CodeBase::Merc | CodeBase::Rom | CodeBase::Smaug => [(7, 3.0), (27, 8.0)],
        }
    }

    pub(super) fn price_of_gear(self) -> Anchors {
        match self {
            CodeBase::Tbamud => [(7, 140.0), (25, 400.0)],
            CodeBase::Rom => [(7, 490.0), (27, 3000.0)],
            CodeBase::Diku | CodeBase::Circle | CodeBase::Merc | CodeBase::Smaug => [(7, 300.0), (27, 12_000.0)],
        }
    }
}

fn tbas_auto_roll(level: i32) -> Standard {
    let mean = |count: i32, sides: i32| f64::from(count * (sides + 1)) / 2.0;
    let sixth = level / 6;
    Standard {
        hp: (mean(level / 5, level / 5) + f64::from(10 * level)).max(1.0),
        damage: mean(sixth.max(1), sixth.max(2)) + f64::from(sixth),
        ac: (10.0 - 0.6 * f64::from(level)).max(-10.0),
    }
}

/// Between two rows it is in proportion, and past the last it goes on as it did before it.
fn roms_standard(level: f64) -> Standard {
    let after = ROM.iter().position(|&(own, _)| own > level).unwrap_or(ROM.len() - 1);
    let (low_level, low) = ROM[after - 1];
    let (high_level, high) = ROM[after];
    let share = (level - low_level) / (high_level - low_level);
    let [hp, damage, ac] = [0, 1, 2].map(|column| low[column] + share * (high[column] - low[column]));
    Standard { hp, damage, ac }
}
