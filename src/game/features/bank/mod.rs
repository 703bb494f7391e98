//! The bank, where gold is safe when its owner dies.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;

use crate::area::{MobileFlag, ObjectFlag, RoomFlag};
use crate::command::{Parse, amount, keyword};
use crate::game::core::{Game, Outcome};
use crate::game::engine::exchange::must_be_at;
use crate::rules::Gold;
use crate::text::Lexicon;
use crate::world::{CharId, Purse};

/// Reads a sum of gold, or "all", which is `None`.
pub fn grammar<'a>(words: &Lexicon, input: &'a str) -> Parse<'a, Option<Gold>> {
    let amount = |input| amount(words, input);
    alt((value(None, keyword("all")), amount.map(Some))).parse(input)
}

/// A bank is a room, a banker or money changer, or an object that is within reach.
fn must_be_at_bank(game: &Game, me: CharId) -> Outcome {
    let world = &game.world;
    let is_banker = |&id: &CharId| world[id].flagged(MobileFlag::Banker) || world[id].flagged(MobileFlag::Changer);
    let has_teller = game.within_reach(me).any(|item| world[item].has(ObjectFlag::Bank));
    if has_teller || world.room_of(me).people().iter().any(is_banker) {
        return Ok(());
    }
    must_be_at(game, me, RoomFlag::Bank)
}

pub fn balance(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let in_bank = game.player(me)?.bank();
    let in_hand = game.world[me].gold();
    game.reply(me, format!("You have {} in the bank, and {in_hand} in hand.", game.world.coins(in_bank)))
}

pub fn deposit(game: &mut Game, me: CharId, sum: Option<Gold>) -> Outcome {
    // Only players have accounts.
    game.player(me)?;
    must_be_at_bank(game, me)?;
    let sum = sum.unwrap_or(game.world[me].gold());
    game.world.move_gold(Purse::Character(me), Purse::Bank(me), sum)?;
    game.tell(me, format!("You deposit {}.", game.world.coins(sum)));
    balance(game, me, ())
}

pub fn withdraw(game: &mut Game, me: CharId, sum: Option<Gold>) -> Outcome {
    must_be_at_bank(game, me)?;
    let in_bank = game.player(me)?.bank();
    let sum = sum.unwrap_or(in_bank);
    if sum > in_bank {
        refuse!("You have only {} in the bank.", game.world.coins(in_bank));
    }
    game.world.move_gold(Purse::Bank(me), Purse::Character(me), sum)?;
    game.tell(me, format!("You withdraw {}.", game.world.coins(sum)));
    balance(game, me, ())
}
