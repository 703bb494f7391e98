//! The `pick` command, which is three commands under one name.

use super::habits;
use crate::command;
use crate::game::core::{Game, Outcome, gates};
use crate::game::engine::magic;
use crate::game::features::party::share;
use crate::rules::{Direction, Position};
use crate::world::CharId;

/// With a number it picks from a party's share, with `up` it gets things, and otherwise it picks a lock.
pub fn pick(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    if let Some(things) = command::after_word("up", typed) {
        gates::require_position(game, me, Position::Resting)?;
        return habits::pick_up(game, me, things);
    }
    // A trapdoor is picked with 'pick up' too.
    if typed.eq_ignore_ascii_case("up") && game.world.beyond(game.world[me].room(), Direction::Up).is_none() {
        refuse!("Pick up what? 'get all' takes everything here.");
    }
    let starts_like_number = typed.starts_with(|first: char| first.is_ascii_digit() || first == '-');
    // A dot makes it a thing with a lock, as in `2.chest`.
    if starts_like_number && !typed.contains('.') {
        let number = command::parse(command::number, typed)?;
        share::pick(game, me, number)
    } else {
        magic::commands::perform(game, me, "pick", Some(typed))
    }
}
