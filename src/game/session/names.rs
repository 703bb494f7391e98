//! The names that no new character may have. One that has such a name already can still log in.

use crate::game::commands;
use crate::game::core::Game;
use crate::rules::{Direction, Named, PlayerName, Rank};

pub const RULE: &str = "A name is 3 to 16 letters from A to Z, and nothing else. Try another.";

/// Words that commands take in place of a player's name.
#[rustfmt::skip]
const ARGUMENTS: &[&str] = &[
    "all", "self", "someone", "somebody", "nobody", "something", "you", "the", "from", "into", "with", "yes", "more",
    "off", "none", "gold", "coin", "coins", "corpse", "room", "obj", "mob", "accept", "add", "remove", "offer", "deal",
    "cancel", "decline", "show", "hide", "list", "search", "followers", "read", "delete", "player", "char", "watch",
    "yield",
];

/// Why no new character may have that name, if none may.
pub fn objection_to(game: &Game, name: &PlayerName) -> Option<String> {
    if !name.suits_a_new_character() {
        return Some(RULE.into());
    }
    let word = name.as_str().to_lowercase();
    let barred = &game.world.rules().barred_names;
    let why = if is_an_argument(game, &word) {
        format!("Commands use the word '{name}'.")
    } else if barred.allows(&word) {
        return None;
    } else if barred.bars(&word) || Rank::from_name(&word).is_some() {
        format!("The name {name} is not allowed here.")
    } else if is_a_word_of_the_game(game, &word) {
        format!("The game uses the word '{name}'.")
    } else if is_a_creature(game, &word) {
        format!("A creature of this world goes by '{name}'.")
    } else {
        return None;
    };
    Some(format!("{why} Try another name."))
}

fn is_an_argument(game: &Game, word: &str) -> bool {
    let is_money = game.world.words().money_words().iter().any(|own| own.eq_ignore_ascii_case(word));
    is_money || ARGUMENTS.contains(&word) || Direction::from_name(word).is_some()
}

fn is_a_word_of_the_game(game: &Game, word: &str) -> bool {
    let rules = game.world.rules();
    game.settings.name.eq_ignore_ascii_case(word)
        || commands::named(game, Rank::Player, word).is_some()
        || rules.archetypes().any(|archetype| archetype.name == word)
        || rules.words.by_key().values().any(|own| own.eq_ignore_ascii_case(word))
}

/// A creature goes by its first keyword, and by any other that players can see in its name.
fn is_a_creature(game: &Game, word: &str) -> bool {
    let is_it = |other: &str| other.eq_ignore_ascii_case(word);
    game.world.atlas.mobiles.values().any(|mobile| match mobile.keywords.split_whitespace().position(is_it) {
        Some(0) => true,
        Some(_) => mobile.name.split(|letter: char| !letter.is_alphabetic()).any(is_it),
        None => false,
    })
}
