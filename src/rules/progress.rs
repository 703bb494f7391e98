//! Levels, and what they cost and bring.

use super::balance::Row;
use super::skills::PAR;
use super::{Position, Stat};

/// The highest level of any character, mobile or object, and of the `game.level_cap` setting.
pub const MAX_LEVEL: i32 = 1000;

/// A creature more than this many levels below its killer is worth nothing.
pub const WEAK_GAP: i32 = 5;

/// How many times a par player's skills at `level` are those at `from`. It is never below 1.
///
/// A fight stays as fair as it was if all its numbers grow by this.
pub fn growth(level: i32, from: i32) -> f64 {
    (f64::from(level + PAR) / f64::from(from.clamp(0, MAX_LEVEL) + PAR)).max(1.0)
}

/// The XP of the table mobile of that level.
fn table_xp(level: i32) -> u64 {
    let level = level.max(0) as u64;
    25 + 20 * level + 5 * level * level
}

/// How dangerous a mobile is: how long it lasts, times how hard and how often it hits.
fn threat(stats: Row) -> f64 {
    let hit_points = stats.hp.average().max(1.0);
    let damage = stats.damage.average().max(0.0);
    let attack = f64::from(25 - stats.thac0).max(1.0);
    hit_points * (damage + attack)
}

/// Imported worlds give a level all sorts of numbers, so XP follows how a mobile compares with the table's.
pub fn mobile_xp(level: i32, stats: Row, usual: Row) -> u64 {
    let toughness = (threat(stats) / threat(usual)).clamp(0.1, 3.0);
    (table_xp(level) as f64 * toughness).round() as u64
}

/// All the XP that it takes to reach `level`: 4 + 4L kills of one's own level to leave each level L.
pub fn xp_for_level(level: i32) -> u64 {
    (1..level).map(|below| (4 + 4 * below as u64) * table_xp(below)).sum()
}

/// Our worth of some of CircleMUD's experience, of which a level takes about five times as much.
pub fn from_tbamuds_xp(xp: i64) -> i64 {
    xp.signum() * xp.unsigned_abs().div_ceil(5) as i64
}

/// Death takes a tenth of the current level's span, but never a level, and nothing from beginners.
pub fn xp_lost_by_death(level: i32, xp: u64) -> u64 {
    if level < 5 {
        return 0;
    }
    let floor = xp_for_level(level);
    let span = xp_for_level(level + 1) - floor;
    let gained_in_level = xp.saturating_sub(floor);
    (span / 10).min(gained_in_level)
}

/// An amount at level 1, and what each level after adds to it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Growth {
    pub start: i32,
    pub each_level: i32,
}

impl Growth {
    pub fn at(self, level: i32) -> i32 {
        self.start + (level - 1) * self.each_level
    }
}

/// What constitution adds to hit points, and wisdom to mana.
pub fn bonus_of_stat(score: i32, level: i32) -> i32 {
    (score - Stat::PLAIN) * (level + 4) / 5
}

/// The movement points of a mobile.
pub fn mobile_moves(level: i32) -> i32 {
    100 + (level - 1) * 3
}

/// The most pounds that a player can wear and carry together.
pub fn carry_weight(level: i32, strength: i32) -> i64 {
    i64::from(strength * 12 + level * 4)
}

/// What one step of regeneration gives back to a pool of that size. Hunger or thirst halves it.
pub fn regeneration(pool: i32, position: Position, is_hungry_or_thirsty: bool) -> i32 {
    let percent: i64 = match position {
        Position::Sleeping => 16,
        Position::Resting => 11,
        Position::Sitting => 7,
        Position::Standing => 4,
        Position::Fighting => return 0,
    };
    let divisor = if is_hungry_or_thirsty { 200 } else { 100 };
    (i64::from(pool) * percent / divisor).max(1) as i32
}
