//! The fields of plain text.

use super::flag;
use crate::game::commands;
use crate::game::core::Game;
use crate::game::engine::talk::socials;
use crate::game::scripts::variables::char_at;
use crate::rules::Rank;
use crate::script::mask::{bare, masked};
use crate::script::{Field, first_word};
use crate::text::words;

/// tbaMUD's commands that a player here lacks, and that its triggers may ask about.
#[rustfmt::skip]
const TBAMUDS_COMMANDS: &[&str] = &[
    "ask", "attach", "bandage", "buildwalk", "detach", "diagnose", "dig", "display", "goto", "holler", "insult",
    "levels", "medit", "nohassle", "oedit", "purge", "qedit", "qsay", "rclone", "redit", "report", "sedit", "split",
    "trigedit", "vdelete", "visible", "whirlwind", "zedit", "zpurge",
];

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
    let typed = bare(text);
    if let Some(social) = socials::find(game, &typed, false)
        && commands::named(game, Rank::Player, &typed).is_none()
    {
        return social.name.clone();
    }
    match commands::resolve(game, Rank::Player, &typed) {
        Some(command) => command.name.to_string(),
        None => TBAMUDS_COMMANDS.iter().find(|name| words::starts_with(name, &typed)).map_or("", |name| name).into(),
    }
}
