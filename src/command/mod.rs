//! The grammar of what players type: a line becomes a verb, and its arguments become typed values.
//!
//! Every parser skips the blanks before it and ends at a word's end, so they combine freely in the command table.

mod alias;
mod fit;
mod pick;
mod words;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{char, one_of};
use nom::combinator::{opt, recognize};
use nom::error::{ErrorKind, ParseError};

pub use alias::{expand_alias, split_at_semicolons};
pub use fit::Fit;
pub use pick::{Goods, Pick, Which, amount, article, goods, goods_and_pick, one_or_two_picks, pick, pick_before};
pub use words::{after_word, choose, end, filler, keyword, named, number, on_off, text, vnum, word};

/// What a parser returns: the rest of the input and a value, or a mistake.
pub type Parse<'a, T> = nom::IResult<&'a str, T, Mistake>;

/// Why a command's arguments could not be read.
#[derive(Debug, PartialEq)]
pub enum Mistake {
    /// The arguments have none of the command's forms; its usage says what would do.
    Form,
    /// The player is told this in place of the usage.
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

/// A typed line, split into its verb and the rest.
#[derive(Debug, PartialEq)]
pub struct Line<'a> {
    /// Whether a `/` came before the verb.
    pub slashed: bool,
    pub verb: &'a str,
    pub arguments: &'a str,
}

/// Splits a line after its verb, if it has one. A leading punctuation mark is a whole verb and needs no blank after it.
pub fn split(line: &str) -> Option<Line<'_>> {
    let punctuation = recognize(one_of("':,."));
    let verb = alt((punctuation, is_not(" ")));
    let parsed: Parse<_> = (opt(char('/')), verb).parse(line.trim());
    let (arguments, (slash, verb)) = parsed.ok()?;
    Some(Line { slashed: slash.is_some(), verb, arguments: arguments.trim_start() })
}
