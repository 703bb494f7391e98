//! The `duel` command.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::preceded;

use super::{challenge, ending, watching};
use crate::command::{Parse, amount, end, keyword, word};
use crate::game::core::{Game, Outcome};
use crate::rules::Gold;
use crate::text::Lexicon;
use crate::world::CharId;

/// The forms of `duel`.
#[derive(Clone)]
pub enum DuelCommand<'a> {
    Show,
    Challenge {
        whom: &'a str,
        stake: Gold,
        is_of_parties: bool,
    },
    Accept,
    Decline,
    Yield,
    /// With no name it stops watching.
    Watch(Option<&'a str>),
}

pub fn grammar<'a>(lexicon: &Lexicon, input: &'a str) -> Parse<'a, DuelCommand<'a>> {
    let parties = opt(alt((keyword("party"), keyword("group"))));
    let stake = opt(preceded(opt(keyword("for")), |input| amount(lexicon, input)));
    let challenge = (parties, word, stake).map(|(parties, whom, stake)| DuelCommand::Challenge {
        whom,
        stake: stake.unwrap_or_default(),
        is_of_parties: parties.is_some(),
    });
    alt((
        value(DuelCommand::Show, (opt(keyword("list")), end)),
        value(DuelCommand::Accept, (keyword("accept"), end)),
        value(DuelCommand::Decline, (alt((keyword("decline"), keyword("cancel"))), end)),
        value(DuelCommand::Yield, (keyword("yield"), end)),
        preceded(keyword("watch"), opt(word)).map(DuelCommand::Watch),
        challenge,
    ))
    .parse(input)
}

pub fn duel(game: &mut Game, me: CharId, command: DuelCommand) -> Outcome {
    game.player(me)?;
    match command {
        DuelCommand::Show => watching::show_all(game, me),
        DuelCommand::Challenge { whom, stake, is_of_parties } => challenge::issue(game, me, whom, stake, is_of_parties),
        DuelCommand::Accept => challenge::accept(game, me),
        DuelCommand::Decline => challenge::decline(game, me),
        DuelCommand::Yield => ending::give_in(game, me),
        DuelCommand::Watch(whom) => watching::watch(game, me, whom),
    }
}
