//! `reports`, which also reminds its reader of the complaints, since those are listed apart.

use crate::game::core::{Game, Outcome};
use crate::game::features::boards::reports::{self, ReportsCommand};
use crate::game::features::complaints;
use crate::world::CharId;

pub fn reports(game: &mut Game, me: CharId, command: ReportsCommand) -> Outcome {
    if matches!(command, ReportsCommand::List(None)) {
        complaints::review::tell_of_open(game, me);
    }
    reports::reports(game, me, command)
}
