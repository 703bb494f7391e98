//! Turns the levels of another server's staff into ranks.

use super::OldCharacter;
use crate::area::CodeBase;
use crate::rules::Rank;
use crate::rules::progress::MAX_LEVEL;

/// Which levels were staff.
pub struct Ranks {
    /// The lowest level of a builder, a moderator, an admin and an owner. With none, nobody gets a rank.
    lowest: Option<[i64; 4]>,
    top: i64,
    pub level_cap: i32,
}

impl Ranks {
    /// `staff_level` is what the owner says the lowest level of staff was.
    pub fn of(code_base: CodeBase, characters: &[OldCharacter], staff_level: Option<i32>) -> Ranks {
        let stock = match code_base {
            CodeBase::Diku | CodeBase::Circle | CodeBase::Tbamud => [31, 32, 33, 34],
            CodeBase::Merc => [37, 38, 39, 40],
            CodeBase::Rom => [52, 55, 58, 60],
            CodeBase::Smaug => [51, 55, 60, 65],
        };
        let [first, .., top] = stock;
        let highest = characters.iter().map(|one| one.trust).max().unwrap_or(0).min(MAX_LEVEL.into());
        if let Some(level) = staff_level {
            let first = i64::from(level);
            let top = highest.max(first);
            let third = (top - first + 2) / 3;
            return Ranks {
                lowest: Some([first, first + third, top.min(first + 2 * third), top]),
                top,
                level_cap: level - 1,
            };
        }
        // A game that has added levels would otherwise have its best players made staff.
        let above_the_top = characters.iter().filter(|one| one.level > top).count();
        if above_the_top >= 2 && above_the_top * 100 > characters.len() {
            return Ranks { lowest: None, top, level_cap: highest.max(first) as i32 };
        }
        Ranks { lowest: Some(stock), top, level_cap: first as i32 - 1 }
    }

    pub fn are_known(&self) -> bool {
        self.lowest.is_some()
    }

    /// It is `None` for a level that the game should not have.
    pub fn rank_for(&self, trust: i64) -> Option<Rank> {
        let Some(lowest) = self.lowest else { return Some(Rank::Player) };
        let ranks = [Rank::Builder, Rank::Moderator, Rank::Admin, Rank::Owner];
        let reached = lowest.into_iter().zip(ranks).rfind(|&(level, _)| trust >= level);
        (trust <= self.top).then(|| reached.map_or(Rank::Player, |(_, rank)| rank))
    }
}
