//! The bank, where gold is safe when its owner dies.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;

use crate::area::{MobileFlag, ObjectFlag, RoomFlag};
use crate::command::{Parse, amount, keyword};
use crate::game::core::pointing::{Likelihood, Offers, Subject};
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Outcome, Refusal};
use crate::game::engine::exchange::must_be_at;
use crate::rules::Gold;
use crate::text::page::{Action, Field, Sheet, WindowName};
use crate::text::{Lexicon, words};
use crate::world::{CharId, Purse};

pub const FEATURE: Feature = Feature {
    name: "bank",
    answers: Answers { offer_actions: Some(offer), fill_window: Some((WindowName::Bank, sheet)), ..Answers::NONE },
    ..Feature::NONE
};

/// Reads a sum of gold, or "all", which is `None`.
pub fn grammar<'a>(words: &Lexicon, input: &'a str) -> Parse<'a, Option<Gold>> {
    let amount = |input| amount(words, input);
    alt((value(None, keyword("all")), amount.map(Some))).parse(input)
}

fn is_banker(game: &Game, id: CharId) -> bool {
    game.world[id].flagged(MobileFlag::Banker) || game.world[id].flagged(MobileFlag::Changer)
}

/// A banker or money changer, or an object that is within reach, makes any room a bank.
fn has_teller(game: &Game, me: CharId) -> bool {
    let has_machine = game.within_reach(me).any(|item| game.world[item].has(ObjectFlag::Bank));
    has_machine || game.world.room_of(me).people().iter().any(|&id| is_banker(game, id))
}

fn must_be_at_bank(game: &Game, me: CharId) -> Outcome {
    if has_teller(game, me) { Ok(()) } else { must_be_at(game, me, RoomFlag::Bank) }
}

fn offer(game: &Game, me: CharId, subject: Subject, offers: &mut Offers) {
    let is_bank = match subject {
        Subject::Person(id) => is_banker(game, id),
        Subject::Item(item) => game.world[item].has(ObjectFlag::Bank),
        Subject::Room => game.world.room_of(me).has(RoomFlag::Bank),
        Subject::Distant(_) | Subject::Exit(_) => false,
    };
    if is_bank {
        offers.add(Likelihood::Likely, || Action::opening("Bank", WindowName::Bank));
    }
}

fn sheet(game: &mut Game, me: CharId) -> Outcome<Sheet> {
    let in_bank = game.player(me)?.bank();
    let in_hand = game.world[me].gold();
    let mut sheet = Sheet::new(WindowName::Bank, "Bank");
    sheet.about.push(format!("You have {} in the bank, and {in_hand} in hand.", game.world.coins(in_bank)));
    if let Err(Refusal::Because(why)) = must_be_at_bank(game, me) {
        sheet.about.push(why);
        return Ok(sheet);
    }
    for (verb, Gold(most)) in [("deposit", in_hand), ("withdraw", in_bank)] {
        if most > 0 {
            let label = words::capitalised(verb);
            let sum = Field::coins(game.world.words(), most);
            sheet.actions.push(Action::new(&label, verb).asking(sum));
            sheet.actions.push(Action::new(format!("{label} all"), format!("{verb} all")));
        }
    }
    Ok(sheet)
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
