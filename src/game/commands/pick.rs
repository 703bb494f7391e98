//! The `pick` command, which is two commands under one name.

use crate::command;
use crate::game::core::{Game, Outcome};
use crate::game::engine::magic;
use crate::game::features::party::share;
use crate::world::CharId;

/// With a number it picks from a party's share, and otherwise it picks a lock.
pub fn pick(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let starts_like_number = typed.starts_with(|first: char| first.is_ascii_digit() || first == '-');
    // A dot makes it a thing with a lock, as in `2.chest`.
    if starts_like_number && !typed.contains('.') {
        let number = command::parse(command::number, typed)?;
        share::pick(game, me, number)
    } else {
        magic::commands::perform(game, me, "pick", Some(typed))
    }
}
