//! `pick`, which is two commands under one name.

use crate::command;
use crate::game::core::{Game, Outcome};
use crate::game::engine::magic;
use crate::game::features::party::share;
use crate::world::CharId;

/// With a number it belongs to a share, and otherwise to a lock.
pub fn pick(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    match typed.starts_with(|first: char| first.is_ascii_digit() || first == '-') && !typed.contains('.') {
        true => share::pick(game, me, command::parse(command::number, typed)?),
        false => magic::commands::perform(game, me, "pick", Some(typed)),
    }
}
