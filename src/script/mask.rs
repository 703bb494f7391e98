//! Keeps what players type from ever being read as script.
//!
//! DG expands some text twice, and may run text as a command. So each ASCII character from a player is moved into a
//! private part of Unicode, where no syntax is, and moved back only to be compared or shown.

use std::borrow::Cow;

const BASE: u32 = 0xF_0000;
/// Starts a reference to a character, an item or a room. Its number follows.
pub const REFERENCE: char = '\u{F0100}';
const LONGEST: usize = 1000;

pub fn masked(text: &str) -> String {
    let mask = |character: char| match character {
        '!'..='~' => char::from_u32(BASE + u32::from(character)),
        '\u{F0000}'..=REFERENCE => None,
        other => Some(other),
    };
    text.chars().take(LONGEST).filter_map(mask).collect()
}

pub fn is_masked(text: &str) -> bool {
    text.contains(|character| ('\u{F0000}'..REFERENCE).contains(&character))
}

pub fn bare(text: &str) -> Cow<'_, str> {
    let unmask = |character: char| {
        u32::from(character).checked_sub(BASE).filter(|&low| low < 128).map_or(character, |low| char::from(low as u8))
    };
    if text.is_ascii() { text.into() } else { text.chars().map(unmask).collect::<String>().into() }
}
