//! Tells a hashed password from a plain one. No file says which it holds.

use super::OldCharacter;

/// How many characters a hash of `crypt` has, and how many of them CircleMUD 3 kept.
const WHOLE: usize = 13;
const STUMP: usize = 10;

/// What a file has for a password.
#[derive(Clone, PartialEq)]
pub enum OldPassword {
    /// A traditional DES hash, whole or cut short.
    Des(String),
    Plain(String),
    /// There is none, or it is hashed in some way of the game's own.
    Unusable,
}

impl OldPassword {
    /// The password of each character. Where one could be of either kind, it is of the kind that most of them are.
    pub fn of_all(characters: &[OldCharacter]) -> Vec<OldPassword> {
        let hashed = characters.iter().filter(|one| has_form_of_des(&one.stored_password) && is_salted_by_name(one));
        let are_most_hashed = hashed.count() * 2 >= characters.len();
        let of = |character: &OldCharacter| {
            let stored = character.stored_password.clone();
            let is_surely_des = stored.len() == WHOLE && is_salted_by_name(character);
            if has_form_of_des(&stored) && (are_most_hashed || is_surely_des) {
                OldPassword::Des(stored)
            } else if stored.is_empty() || is_another_hash(&stored) {
                OldPassword::Unusable
            } else {
                OldPassword::Plain(stored)
            }
        };
        characters.iter().map(of).collect()
    }
}

fn has_form_of_des(stored: &str) -> bool {
    let is_of_alphabet = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'/');
    [WHOLE, STUMP].contains(&stored.len()) && stored.bytes().all(is_of_alphabet)
}

fn is_salted_by_name(character: &OldCharacter) -> bool {
    character.stored_password.starts_with(&character.name.as_str()[..2])
}

/// Taking a hash for plain text would let in anyone who had seen the file. `*0` is how `crypt` fails.
fn is_another_hash(stored: &str) -> bool {
    let is_long_hex = stored.len() >= 32 && stored.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_long_hex || (stored.starts_with('$') && stored[1..].contains('$')) || ["*0", "*1"].contains(&stored)
}
