//! Gold in the bank does not fall with its owner.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;

use crate::area::RoomFlag;
use crate::command::{Parse, amount, keyword};
use crate::game::core::{Game, Outcome};
use crate::game::engine::exchange::must_be_at;
use crate::rules::Gold;
use crate::world::{CharId, Purse};

/// `None` is all of it.
pub fn grammar(input: &str) -> Parse<'_, Option<Gold>> {
    alt((value(None, keyword("all")), amount.map(Some))).parse(input)
}

pub fn balance(game: &mut Game, me: CharId, (): ()) -> Outcome {
    game.reply(
        me,
        format!("You have {} in the bank, and {} in hand.", game.player(me)?.bank().coins(), game.world[me].gold()),
    )
}

pub fn deposit(game: &mut Game, me: CharId, sum: Option<Gold>) -> Outcome {
    game.player(me)?;
    must_be_at(game, me, RoomFlag::Bank)?;
    let sum = sum.unwrap_or(game.world[me].gold());
    game.world.move_gold(Purse::Character(me), Purse::Bank(me), sum)?;
    game.tell(me, format!("You deposit {}.", sum.coins()));
    balance(game, me, ())
}

pub fn withdraw(game: &mut Game, me: CharId, sum: Option<Gold>) -> Outcome {
    must_be_at(game, me, RoomFlag::Bank)?;
    let held = game.player(me)?.bank();
    let sum = sum.unwrap_or(held);
    if sum > held {
        refuse!("You have only {} in the bank.", held.coins());
    }
    game.world.move_gold(Purse::Bank(me), Purse::Character(me), sum)?;
    game.tell(me, format!("You withdraw {}.", sum.coins()));
    balance(game, me, ())
}
