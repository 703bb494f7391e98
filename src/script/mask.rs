//! Keeps what players type from ever being read as script.
//!
//! DG expands some text twice, and may run text as a command. So each ASCII character from a player is moved into a
//! private part of Unicode, where no syntax is, and moved back only to be compared or shown.

use std::borrow::Cow;

/// The start of the private part of Unicode that ASCII is moved to.
const BASE: u32 = 0xF_0000;
/// Starts a reference to a character, an item or a room. Its number follows.
pub const REFERENCE: char = '\u{F0100}';
/// The most characters of a player's text that a script is given.
const LONGEST: usize = 1000;

/// Moves the text's ASCII out of the reach of syntax, and drops anything that would pass for masked already.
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

/// Moves masked characters back, so that the text can be compared or shown.
pub fn bare(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let unmask = |character: char| match u32::from(character).checked_sub(BASE) {
        Some(ascii @ ..128) => char::from(ascii as u8),
        _ => character,
    };
    Cow::Owned(text.chars().map(unmask).collect())
}
