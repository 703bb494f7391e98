//! Reads how long a penalty or a ban is to last, and why.

use crate::game::core::Outcome;
use crate::game::core::penalties::Terms;
use crate::rules::WallTime;

const LONGEST_REASON: usize = 200;
const CENTURY_MS: u128 = 100 * 366 * WallTime::DAY_MS as u128;

/// Reads `[TIME] [REASON]`. A first word that does not look like a time is the start of the reason.
pub(super) fn parse(typed: Option<&str>, now: WallTime) -> Outcome<Terms> {
    let typed = typed.unwrap_or("");
    let (first_word, rest) = typed.split_once(' ').unwrap_or((typed, ""));
    if let Ok(time) = humantime::parse_duration(first_word)
        && (1..=CENTURY_MS).contains(&time.as_millis())
    {
        let until = WallTime(now.0 + time.as_millis() as u64);
        return Ok(Terms { until: Some(until), reason: check_reason(Some(rest))? });
    }
    if first_word.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
        refuse!("Write how long like 30m, 12h, 7d or 1y, up to a century, or 'forever'.");
    }
    let reason = if first_word.eq_ignore_ascii_case("forever") { rest } else { typed };
    Ok(Terms { until: None, reason: check_reason(Some(reason))? })
}

/// Whether what was typed starts with a time or with `forever`, and is not a reason alone.
pub(super) fn names_an_end(typed: Option<&str>) -> bool {
    let first_word = typed.and_then(|typed| typed.split(' ').next()).unwrap_or("");
    first_word.eq_ignore_ascii_case("forever") || humantime::parse_duration(first_word).is_ok()
}

pub(super) fn check_reason(reason: Option<&str>) -> Outcome<String> {
    let reason = reason.unwrap_or("").trim();
    if reason.chars().count() > LONGEST_REASON {
        refuse!("A reason has at most {LONGEST_REASON} characters.");
    }
    Ok(reason.into())
}
