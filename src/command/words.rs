//! Single words, numbers and free text.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag_no_case};
use nom::character::complete::{char, digit1, one_of, space0, space1};
use nom::combinator::{eof, opt, peek, rest, value, verify};
use nom::sequence::{delimited, preceded};

use super::{Mistake, Parse, explain};
use crate::rules::{Gold, Named, Vnum};
use crate::text::words::{excerpt, single_spaced};

/// No count, level or sum of gold in the game is larger.
const MAX_NUMBER: u64 = Gold::MAX.0;

/// The end of the line, with any blanks before it.
pub fn end(input: &str) -> Parse<'_, ()> {
    value((), (space0, eof)).parse(input)
}

/// Succeeds before a blank or at the end of the line, and takes nothing.
pub(super) fn word_end(input: &str) -> Parse<'_, ()> {
    value((), peek(alt((space1, eof)))).parse(input)
}

/// A word, or several between quotes.
pub fn word(input: &str) -> Parse<'_, &str> {
    let input = input.trim_start();
    let opening: Parse<_> = one_of("'\"").parse(input);
    let Ok((inside, quote)) = opening else { return is_not(" ").parse(input) };
    // A quote that is followed by a letter is an apostrophe, as in 'rat's tooth'.
    let closes = |&(at, _): &(usize, &str)| word_end(&inside[at + 1..]).is_ok();
    let Some((at, _)) = inside.match_indices(quote).find(closes) else {
        return explain(format!(
            "You opened a quote with {quote} and did not close it. Add one at the end of the name."
        ));
    };
    let quoted = inside[..at].trim();
    if quoted.is_empty() {
        return Err(nom::Err::Error(Mistake::Form));
    }
    Ok((&inside[at + 1..], quoted))
}

/// Exactly that word, in any letter case.
pub fn keyword<'a>(expected: &'static str) -> impl Parser<&'a str, Output = (), Error = Mistake> {
    value((), delimited(space0, tag_no_case(expected), word_end))
}

/// The rest of a text that starts with that word, in any letter case, and a blank.
pub fn after_word<'a>(expected: &str, text: &'a str) -> Option<&'a str> {
    let (first, rest) = text.split_once(' ')?;
    first.eq_ignore_ascii_case(expected).then_some(rest)
}

/// A little word that only makes a command read like English.
pub fn filler(input: &str) -> Parse<'_, ()> {
    const FILLERS: [&str; 7] = ["in", "into", "from", "to", "on", "at", "with"];
    let is_filler = |word: &str| FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word));
    value((), preceded(space0, verify(is_not(" "), is_filler))).parse(input)
}

/// The rest of the line, as typed. It is not empty.
pub fn text(input: &str) -> Parse<'_, &str> {
    verify(rest.map(str::trim), |text: &str| !text.is_empty()).parse(input)
}

/// Digits, followed by what `after` takes.
pub(super) fn digits_before<'a, T>(
    input: &'a str,
    after: impl Parser<&'a str, Output = T, Error = Mistake>,
) -> Parse<'a, u64> {
    let (rest, (_, minus, digits, _)) = (space0, opt(char('-')), digit1, after).parse(input)?;
    if minus.is_some() {
        return explain(format!("-{} is negative. Use a number above zero.", excerpt(digits)));
    }
    match digits.parse::<u64>() {
        Ok(number) if number <= MAX_NUMBER => Ok((rest, number)),
        _ => explain(format!("{} is too large a number. The most is {MAX_NUMBER}.", excerpt(digits))),
    }
}

/// A whole number, which may be zero.
pub fn number(input: &str) -> Parse<'_, u64> {
    digits_before(input, word_end)
}

pub fn vnum(input: &str) -> Parse<'_, Vnum> {
    let (rest, number) = number(input)?;
    match u32::try_from(number) {
        Ok(vnum) => Ok((rest, Vnum(vnum))),
        Err(_) => explain(format!("A vnum is at most {}.", u32::MAX)),
    }
}

pub fn on_off(input: &str) -> Parse<'_, bool> {
    alt((value(true, keyword("on")), value(false, keyword("off")))).parse(input)
}

/// One of an enum's names, or the start of one.
pub fn named<T: Named>(input: &str) -> Parse<'_, T> {
    let (rest, typed) = word(input)?;
    match T::from_prefix(typed) {
        Some(value) => Ok((rest, value)),
        None => explain(none_of(T::WHAT, typed, &T::names())),
    }
}

/// The one of a game's names that was typed, or else the first that starts so.
pub fn choose<'a>(what: &str, typed: &str, names: &[&'a str]) -> Result<&'a str, Mistake> {
    let wanted = single_spaced(typed).to_lowercase();
    let exact = names.iter().find(|name| **name == wanted);
    match exact.or_else(|| names.iter().find(|name| !wanted.is_empty() && name.starts_with(&wanted))) {
        Some(name) => Ok(name),
        None => Err(Mistake::Explained(none_of(what, typed, &names.join(", ")))),
    }
}

fn none_of(what: &str, typed: &str, names: &str) -> String {
    format!("'{}' is no {what}. Use one of: {names}.", excerpt(typed))
}
