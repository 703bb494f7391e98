//! The fields of plain text.

use super::flag;
use crate::game::commands;
use crate::game::core::Game;
use crate::game::scripts::variables::char_at;
use crate::rules::Rank;
use crate::script::mask::{bare, masked};
use crate::script::{Field, first_word};
use crate::text::words;

pub(super) fn read(game: &Game, text: &str, field: Field, argument: &str) -> Option<String> {
    Some(match field {
        Field::Strlen => text.chars().count().to_string(),
        Field::Trim => text.trim().into(),
        Field::Contains => flag(contains(text, argument)),
        Field::Car => first_word(text).0.into(),
        Field::Cdr => first_word(text).1.into(),
        Field::Charat => char_at(text, argument),
        Field::Toupper => masked(&words::capitalised(&bare(text))),
        Field::Mudcommand => masked(&command_name(game, text)),
        _ => return None,
    })
}

fn contains(text: &str, part: &str) -> bool {
    !part.is_empty() && bare(text).to_lowercase().contains(&bare(part).to_lowercase())
}

/// The full name of the player's command that the text is short for.
fn command_name(game: &Game, text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    commands::resolve(game, Rank::Player, &bare(text)).map(|command| command.name.to_string()).unwrap_or_default()
}
