//! Seasons: the quarters of the real year, in UTC.

use crate::rules::WallTime;

const MONTHS: [&str; 4] = ["January to March", "April to June", "July to September", "October to December"];

/// How many quarters have passed since the year 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Season(pub u32);

impl Season {
    pub fn at(time: WallTime) -> Season {
        let date = time.date();
        let mut parts = date.split('-').filter_map(|part| part.parse::<u32>().ok());
        let year = parts.next().unwrap_or(0);
        let month = parts.next().unwrap_or(1);
        Season(year * 4 + (month - 1) / 3)
    }

    pub fn last(self) -> Season {
        Season(self.0.saturating_sub(1))
    }
}

impl std::fmt::Display for Season {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", MONTHS[self.0 as usize % 4], self.0 / 4)
    }
}
