//! The `trade` command: its grammar, and which of its forms apply before and during a trade.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, value};
use nom::sequence::preceded;

use super::{cancel, dealing, requests, table, window};
use crate::command::{Goods, Parse, Pick, end, goods, keyword, pick, text};
use crate::game::core::{Game, Outcome};
use crate::text::Lexicon;
use crate::world::CharId;

/// One form of the `trade` command.
#[derive(Clone)]
pub enum TradeCommand<'a> {
    Show,
    Accept(Option<Pick<'a>>),
    Add(Goods<'a>),
    Remove(Goods<'a>),
    Ask(&'a str),
    Offer,
    Deal,
    Cancel,
    Decline(Pick<'a>),
    With(Pick<'a>),
}

pub fn grammar<'a>(words: &Lexicon, input: &'a str) -> Parse<'a, TradeCommand<'a>> {
    let goods = |input| goods(words, input);
    alt((
        value(TradeCommand::Show, (opt(keyword("show")), end)),
        preceded(keyword("accept"), opt(pick)).map(TradeCommand::Accept),
        preceded(keyword("add"), cut(goods)).map(TradeCommand::Add),
        preceded(keyword("remove"), cut(goods)).map(TradeCommand::Remove),
        preceded(keyword("ask"), text).map(TradeCommand::Ask),
        value(TradeCommand::Offer, keyword("offer")),
        value(TradeCommand::Deal, keyword("deal")),
        preceded(keyword("decline"), pick).map(TradeCommand::Decline),
        value(TradeCommand::Cancel, alt((keyword("cancel"), keyword("decline")))),
        preceded(opt(keyword("with")), pick).map(TradeCommand::With),
    ))
    .parse(input)
}

pub fn trade(game: &mut Game, me: CharId, command: TradeCommand) -> Outcome {
    // Only players have a side of their own.
    game.player(me)?;
    // Time and other players may have changed what is on the table since the last command.
    table::recheck_offers(game, me);
    if game.trades().offers.contains_key(&me) {
        while_trading(game, me, command)
    } else {
        before_trading(game, me, command)
    }
}

fn before_trading(game: &mut Game, me: CharId, command: TradeCommand) -> Outcome {
    match command {
        TradeCommand::With(pick) => {
            let other = game.find_person(me, &pick)?;
            requests::propose(game, me, other)
        }
        TradeCommand::Accept(pick) => requests::accept(game, me, pick),
        TradeCommand::Cancel => requests::decline(game, me),
        TradeCommand::Decline(pick) => requests::decline_one(game, me, &pick),
        _ => refuse!("You are not trading. 'trade PLAYER' starts; 'help trade' explains."),
    }
}

fn while_trading(game: &mut Game, me: CharId, command: TradeCommand) -> Outcome {
    match command {
        TradeCommand::With(_) | TradeCommand::Accept(_) => {
            refuse!("You are trading already. 'trade' shows it, and 'trade cancel' ends it.")
        }
        TradeCommand::Decline(pick) => requests::decline_one(game, me, &pick),
        TradeCommand::Show => window::show(game, me),
        TradeCommand::Add(goods) => table::add(game, me, goods),
        TradeCommand::Remove(goods) => table::remove(game, me, goods),
        TradeCommand::Ask(typed) => table::ask(game, me, typed),
        TradeCommand::Offer => dealing::offer(game, me),
        TradeCommand::Deal => dealing::deal(game, me),
        TradeCommand::Cancel => {
            cancel(game, me, "said no");
            Ok(())
        }
    }
}
