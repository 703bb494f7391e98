//! `read` and `remove`, which beside a board also take the number of a post.

use crate::command::{self, number, pick};
use crate::game::core::{Game, Outcome};
use crate::game::engine::senses::look;
use crate::game::engine::things::wear;
use crate::game::features::boards::commands::{BoardCommand, board};
use crate::game::features::boards::objects;
use crate::world::CharId;

fn post_meant(game: &Game, me: CharId, typed: &str) -> Option<u64> {
    let post = command::parse(number, typed).ok()?;
    let is_at_a_board = objects::here(game, me).is_some();
    is_at_a_board.then_some(post)
}

pub fn read(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    match post_meant(game, me, typed) {
        Some(post) => board(game, me, BoardCommand::Read(Some(post))),
        None => look::examine(game, me, command::parse(pick, typed)?),
    }
}

/// Nobody can be made to remove a post, so that takes a line of the player's own.
pub fn remove(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let is_own_line = game.nesting == 1;
    match post_meant(game, me, typed) {
        Some(post) if is_own_line => board(game, me, BoardCommand::Remove(post)),
        _ => wear::remove(game, me, command::parse(pick, typed)?),
    }
}
