//! Game time, counted in pulses, and the wall clock that events carry.

use std::fmt;
use std::ops::Add;

use serde::{Deserialize, Serialize};

/// A moment of game time. The count is saved, and stands still while the server is down.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Pulse(pub u64);

/// A length of game time. Its seconds and minutes are real ones at the standard pulse of 100 ms.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span(pub u64);

impl Span {
    pub const ROUND: Span = Span::seconds(2);
    pub const GAME_HOUR: Span = Span::seconds(75);

    pub const fn seconds(seconds: u32) -> Span {
        Span(seconds as u64 * 10)
    }

    pub const fn minutes(minutes: u32) -> Span {
        Span::seconds(60).times(minutes)
    }

    pub fn whole_seconds(self) -> u64 {
        self.0.div_ceil(10)
    }

    pub const fn times(self, factor: u32) -> Span {
        Span(self.0.saturating_mul(factor as u64))
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, unit) = match self.whole_seconds() {
            seconds @ ..120 => (seconds, "second"),
            seconds @ ..7200 => (seconds / 60, "minute"),
            seconds @ ..172_800 => (seconds / 3600, "hour"),
            seconds => (seconds / 86_400, "day"),
        };
        write!(f, "{count} {unit}{}", if count == 1 { "" } else { "s" })
    }
}

impl Pulse {
    /// The time that has passed since `earlier`, or zero if that is still to come.
    pub fn since(self, earlier: Pulse) -> Span {
        Span(self.0.saturating_sub(earlier.0))
    }
}

impl Add<Span> for Pulse {
    type Output = Pulse;

    fn add(self, span: Span) -> Pulse {
        Pulse(self.0.saturating_add(span.0))
    }
}

/// A moment of real time, in milliseconds since 1970. Only what guards the real world goes by it: rates, login timeouts
/// and commits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct WallTime(pub u64);

/// It is shown in UTC, to the minute.
impl fmt::Display for WallTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const YEAR_9999: u64 = 253_370_764_800_000;
        let moment = std::time::UNIX_EPOCH + std::time::Duration::from_millis(self.0.min(YEAR_9999));
        let timestamp = humantime::format_rfc3339_seconds(moment).to_string();
        let to_the_minute = &timestamp[.."2000-01-01T00:00".len()];
        f.pad(&to_the_minute.replace('T', " "))
    }
}

impl WallTime {
    pub const HOUR_MS: u64 = 3_600_000;
    pub const DAY_MS: u64 = 24 * WallTime::HOUR_MS;

    /// The real time since `earlier` as a `Span`, for showing it in words.
    pub fn span_since(self, earlier: WallTime) -> Span {
        Span(self.millis_since(earlier) / 100)
    }

    /// The day alone, in UTC.
    pub fn date(self) -> String {
        self.to_string()[.."2000-01-01".len()].into()
    }

    pub fn millis_since(self, earlier: WallTime) -> u64 {
        self.0.saturating_sub(earlier.0)
    }
}

/// The game's time of day. A game's calendar makes a date of it.
#[derive(Debug, Clone, Copy)]
pub struct Clock {
    /// From 0 to 23.
    pub hour: u32,
    /// The whole days that have passed since the world began.
    pub days: u64,
}

impl Clock {
    pub const SUNRISE: u32 = 5;
    pub const NIGHTFALL: u32 = 22;

    pub fn at(now: Pulse) -> Clock {
        // A new world starts in the morning, so that its first players can see it.
        let hours = now.0 / Span::GAME_HOUR.0 + 7;
        Clock { hour: (hours % 24) as u32, days: hours / 24 }
    }

    pub fn is_night(self) -> bool {
        !(Clock::SUNRISE..Clock::NIGHTFALL).contains(&self.hour)
    }
}
