//! Boards that stand in a room. Each shows one of the game's boards, and takes the words that Diku's players know.

use super::commands::{BoardCommand, board, visible_boards};
use super::{NEWS, STAFF};
use crate::area::Function;
use crate::game::core::{Game, Outcome};
use crate::text::Style;
use crate::world::{CharId, ItemId};

/// The board that the item shows. One that names none of the game's shows the first.
fn shown_by(game: &Game, item: ItemId) -> Option<String> {
    let Function::Board(name) = &game.world[item].proto.function else { return None };
    let is_known = [NEWS, STAFF].contains(&name.as_str()) || game.settings.boards.contains(name);
    if is_known {
        return Some(name.clone());
    }
    let first = game.settings.boards.first().map_or(NEWS, String::as_str);
    Some(first.to_owned())
}

/// The board that is shown in the room, or by something that the player has.
pub fn here(game: &Game, me: CharId) -> Option<String> {
    if !game.world[me].is_player() {
        return None;
    }
    game.within_reach(me).find_map(|item| shown_by(game, item))
}

pub(super) fn looked_at(game: &mut Game, me: CharId, item: ItemId) {
    if !game.world[me].is_player() {
        return;
    }
    let Some(name) = shown_by(game, item) else { return };
    if !visible_boards(game, me).contains(&name) {
        return game.tell(me, "Only the game's staff can read this board.");
    }
    let outcome = board(game, me, BoardCommand::List(Some(&name)));
    game.report(me, outcome);
    game.tell(me, Style::Faint.on("Here you can 'read NUMBER', 'write SUBJECT' and 'remove NUMBER'."));
}

pub fn write(game: &mut Game, me: CharId, subject: &str) -> Outcome {
    let name =
        here(game, me).ok_or("There is no board here. 'board post NAME SUBJECT' writes on one from anywhere.")?;
    if !visible_boards(game, me).contains(&name) {
        refuse!("Only the game's staff can write on this board.");
    }
    board(game, me, BoardCommand::Post { board: &name, subject })
}
