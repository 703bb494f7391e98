//! Skills, which grow by use.

use serde::{Deserialize, Serialize};

use super::progress::WEAK_GAP;

/// How far above their level a player's skill stands, if they fight creatures of their own level.
pub const PAR: i32 = 4;
/// The most lessons in one skill that one creature's life can give one player.
pub const LESSONS_A_LIFE: u32 = 30;
/// Defence and shield grow only this many rounds after the foe last drew blood.
pub const BLOOD_ROUNDS: u32 = 12;

/// How good a player is at one skill.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proficiency {
    pub rank: i32,
    /// The practice that has been gathered towards the next rank.
    pub practice: u32,
}

impl Default for Proficiency {
    fn default() -> Proficiency {
        Proficiency { rank: 5, practice: 0 }
    }
}

impl Proficiency {
    /// The practice that the next rank takes. It is a little less than the blows that a level takes, so that a weapon
    /// in daily use keeps up.
    pub fn practice_needed(self) -> u32 {
        25 * (self.rank - 3).max(1) as u32
    }

    /// A skill that lags behind its owner's level catches up faster.
    pub fn after_lessons(self, lessons: u32, level: i32) -> Proficiency {
        let ranks_behind = (level + PAR - self.rank).max(0) as u32;
        let practice = self.practice + lessons * (1 + ranks_behind);
        if practice < self.practice_needed() {
            Proficiency { practice, ..self }
        } else {
            Proficiency { rank: self.rank + 1, practice: 0 }
        }
    }

    /// Whether a creature is too weak to learn from. It goes by the skill and not by the level, so that a veteran who
    /// takes up the axe learns it on rats.
    pub fn outclasses(self, creature_level: i32) -> bool {
        self.rank - PAR - creature_level > WEAK_GAP
    }
}

/// The chance of a trick such as stealing or disarming, for someone that many levels above the foe.
pub fn trick_percent(lead: i32, dexterity: i32) -> u32 {
    (60 + 4 * lead + 2 * (dexterity - super::Stat::PLAIN)).clamp(5, 95) as u32
}
