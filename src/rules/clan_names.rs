//! What a clan may be called. Area files name clans too, for their rooms.

pub const RULE: &str =
    "3 to 30 letters from A to Z, digits, blanks, dashes or apostrophes after a letter, and starts with a letter";

pub fn is_well_formed(name: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'-' | b'\'');
    // The game's notices name clans, and what those put in quotes can be clicked as a command.
    let opens_quote = name.as_bytes().windows(2).any(|pair| pair[1] == b'\'' && !pair[0].is_ascii_alphabetic());
    !opens_quote
        && (3..=30).contains(&name.len())
        && name.bytes().all(is_allowed)
        && name.as_bytes()[0].is_ascii_alphabetic()
}

/// Whether two names differ only in letter case, blanks and marks, and so are one clan's.
pub fn are_alike(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
}
