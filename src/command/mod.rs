//! The grammar of what players type: a line becomes a verb, and its arguments become typed values.
//!
//! Every parser skips the blanks before it and ends at a word's end, so they combine freely in the command table.

mod alias;
mod pick;
mod words;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{char, one_of};
use nom::combinator::{opt, recognize};
use nom::error::{ErrorKind, ParseError};

pub use alias::expand_alias;
pub use pick::{Goods, Pick, Which, amount, goods, goods_and_pick, one_or_two_picks, pick, pick_before};
pub use words::{end, filler, keyword, named, number, on_off, text, vnum, word};

pub type Parse<'a, T> = nom::IResult<&'a str, T, Mistake>;

#[derive(Debug, PartialEq)]
pub enum Mistake {
    /// The arguments have none of the command's forms; its usage says what would do.
    Form,
    Explained(String),
}

impl ParseError<&str> for Mistake {
    fn from_error_kind(_: &str, _: ErrorKind) -> Mistake {
        Mistake::Form
    }

    fn append(_: &str, _: ErrorKind, other: Mistake) -> Mistake {
        other
    }
}

/// Stops the parse: no other form is tried.
fn explain<'a, T>(message: String) -> Parse<'a, T> {
    Err(nom::Err::Failure(Mistake::Explained(message)))
}

/// Runs a grammar over all of a command's arguments.
pub fn parse<'a, T>(
    grammar: impl Parser<&'a str, Output = T, Error = Mistake>,
    arguments: &'a str,
) -> Result<T, Mistake> {
    match (grammar, end).parse(arguments) {
        Ok((_, (value, ()))) => Ok(value),
        Err(nom::Err::Error(mistake) | nom::Err::Failure(mistake)) => Err(mistake),
        Err(nom::Err::Incomplete(_)) => Err(Mistake::Form),
    }
}

#[derive(Debug, PartialEq)]
pub struct Line<'a> {
    pub slashed: bool,
    pub verb: &'a str,
    pub arguments: &'a str,
}

/// `None` for a line with no verb. A leading punctuation mark is a whole verb and needs no blank after it.
pub fn split(line: &str) -> Option<Line<'_>> {
    let parsed: Parse<_> = (opt(char('/')), alt((recognize(one_of("':,.")), is_not(" ")))).parse(line.trim());
    let (arguments, (slash, verb)) = parsed.ok()?;
    Some(Line { slashed: slash.is_some(), verb, arguments: arguments.trim_start() })
}
