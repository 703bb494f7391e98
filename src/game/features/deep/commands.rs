//! `deep`, `descend` and `ascend`.

use nom::Parser;
use nom::combinator::opt;

use super::haul::Kept;
use super::{decisions, dungeon_below, progress, screens};
use crate::command::{Parse, keyword};
use crate::game::core::pointing::{Likelihood, Offers, Subject};
use crate::game::core::{Game, Outcome};
use crate::game::engine::movement::walk;
use crate::rules::Direction;
use crate::text::page::{Action, Field};
use crate::world::CharId;

const NOT_BELOW: &str = "You are in no endless dungeon. 'deep' says where there is one.";

/// The forms of `deep`.
pub enum DeepCommand {
    Show,
    Leave,
}

pub fn grammar(input: &str) -> Parse<'_, DeepCommand> {
    opt(keyword("leave")).map(|leave| if leave.is_some() { DeepCommand::Leave } else { DeepCommand::Show }).parse(input)
}

pub fn deep(game: &mut Game, me: CharId, command: DeepCommand) -> Outcome {
    game.player(me)?;
    match (command, game.expedition_of(me)) {
        (DeepCommand::Show, Some(id)) => screens::show_expedition(game, me, id),
        (DeepCommand::Show, None) => screens::show_dungeons(game, me),
        (DeepCommand::Leave, None) => Err(NOT_BELOW.into()),
        (DeepCommand::Leave, Some(_)) if game.world[me].fighting.is_some() => {
            refuse!("Not in the middle of a fight! You could 'flee'.")
        }
        (DeepCommand::Leave, Some(id)) => {
            let kept = if game.expedition(id).floor.is_cleared { Kept::All } else { Kept::Half };
            progress::bring_up(game, id, &[me], kept);
            Ok(())
        }
    }
}

pub(super) fn offer(game: &Game, me: CharId, subject: Subject, offers: &mut Offers) {
    if subject != Subject::Room || game.world[me].fighting.is_some() {
        return;
    }
    if game.expedition_of(me).is_some() {
        offers.add(Likelihood::Likely, || Action::new("The descent", "deep"));
        let warning = "Leave the dungeon? In the middle of a floor, that costs half of your haul.";
        offers.add(Likelihood::Rare, || Action::new("Leave the dungeon", "deep leave").warning(warning));
    } else if dungeon_below(&game.world, game.world[me].room()).is_some() {
        offers.add(Likelihood::Likely, || Action::new("About the dungeon", "deep"));
        offers.add(Likelihood::Likely, || Action::new("Descend", "descend"));
        let floor = Field::number("Floor", 1, 1000);
        offers.add(Likelihood::Usual, || Action::new("Descend to a floor", "descend").asking(floor));
    }
}

/// Anywhere but at or in a dungeon, it is a step down.
pub fn descend(game: &mut Game, me: CharId, floor: Option<u64>) -> Outcome {
    let room = game.world[me].room();
    if game.expedition_of(me).is_some() {
        if floor.is_some() {
            refuse!("From here it is one floor at a time: 'descend'.");
        }
        return decisions::propose_way(game, me, Direction::Down);
    }
    match dungeon_below(&game.world, room).cloned() {
        Some(dungeon) => decisions::propose_start(game, me, &dungeon, floor),
        None if game.world[room].exit(Direction::Down).is_some() => walk::go(game, me, Direction::Down, ()),
        None => refuse!("There is no way down here. 'deep' says where an endless dungeon starts."),
    }
}

/// Anywhere but in a dungeon, it is a step up.
pub fn ascend(game: &mut Game, me: CharId, (): ()) -> Outcome {
    match game.expedition_of(me) {
        Some(_) => decisions::propose_way(game, me, Direction::Up),
        None => walk::go(game, me, Direction::Up, ()),
    }
}
