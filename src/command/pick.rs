//! Naming things and people: `sword`, `2.sword`, `all.coin`, `3 bread`, `5*bread`, `'notched sword'`, `50 coins`.

use std::fmt;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, space0, space1};
use nom::combinator::{not, opt, peek, recognize, value};
use nom::multi::{many0, many1};
use nom::sequence::{preceded, terminated};

use super::words::{digits_before, word_end};
use super::{Mistake, Parse, end, explain, filler, keyword, word};
use crate::rules::Gold;
use crate::text::Lexicon;
use crate::text::words::excerpt;

/// The most words in a name. Each is tried on every thing in reach.
pub(super) const MOST_WORDS: usize = 12;

/// Which of the things that match are meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Which {
    /// The one at this place, counting from 1.
    Nth(usize),
    /// The first so many.
    Several(usize),
    All,
}

/// The words by which a player names things or people, and which of the matches they mean.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pick<'a> {
    pub which: Which,
    /// The words are empty only for a bare `all`.
    pub words: Vec<&'a str>,
}

/// What can change hands: a sum of gold, or some items.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Goods<'a> {
    Coins(Gold),
    Things(Pick<'a>),
}

impl<'a> Pick<'a> {
    pub const ALL: Pick<'static> = Pick { which: Which::All, words: Vec::new() };

    pub fn first(word: &'a str) -> Pick<'a> {
        Pick { which: Which::Nth(1), words: word.split_whitespace().collect() }
    }

    /// Whether exactly this one word was typed.
    pub fn is(&self, whole_word: &str) -> bool {
        self.which == Which::Nth(1) && matches!(self.words[..], [word] if word.eq_ignore_ascii_case(whole_word))
    }

    /// `#812` names the one thing that a structured update gave that id.
    pub fn handle(&self) -> Option<&str> {
        if let [word] = self.words[..] { word.strip_prefix('#') } else { None }
    }

    pub fn is_self(&self) -> bool {
        self.is("self") || self.is("me")
    }

    /// Those that are meant, out of all that match.
    pub fn choose<T>(&self, matching: impl Iterator<Item = T>) -> Vec<T> {
        match self.which {
            Which::Nth(n) => matching.skip(n - 1).take(1).collect(),
            Which::Several(count) => matching.take(count).collect(),
            Which::All => matching.collect(),
        }
    }
}

impl fmt::Display for Pick<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = excerpt(&self.words.join(" "));
        match self.which {
            _ if words.is_empty() => f.write_str("all"),
            Which::Nth(n @ 2..) => write!(f, "{n}.{words}"),
            _ => f.write_str(&words),
        }
    }
}

/// Like `digits_before`, but it refuses zero.
fn above_zero<'a, T>(input: &'a str, after: impl Parser<&'a str, Output = T, Error = Mistake>) -> Parse<'a, u64> {
    match digits_before(input, after)? {
        (_, 0) => explain("0 is nothing at all. Use a number above zero.".into()),
        parsed => Ok(parsed),
    }
}

/// The prefix of a pick: `all`, `all.`, `2.`, `5*` or `3 `.
fn which(input: &str) -> Parse<'_, Which> {
    let size = |number| usize::try_from(number).unwrap_or(usize::MAX);
    let all = (space0, tag_no_case("all"), alt((value((), char('.')), word_end)));
    let ordinal = |input| above_zero(input, char('.'));
    let count = |input| {
        let star = value((), char('*'));
        let blank_before_more = preceded(space1, not(end));
        above_zero(input, alt((star, blank_before_more)))
    };
    alt((
        value(Which::All, all),
        ordinal.map(|number| Which::Nth(size(number))),
        count.map(|number| Which::Several(size(number))),
    ))
    .parse(input)
}

pub fn article(input: &str) -> Parse<'_, ()> {
    alt((keyword("the"), keyword("a"), keyword("an"))).parse(input)
}

/// A pick whose words are read by `words`.
fn pick_of<'a>(
    input: &'a str,
    mut words: impl Parser<&'a str, Output = Vec<&'a str>, Error = Mistake>,
) -> Parse<'a, Pick<'a>> {
    let (input, _article) = opt(terminated(article, not(end))).parse(input)?;
    let (input, which) = opt(which).parse(input)?;
    let (rest, words) = words.parse(input)?;
    let words: Vec<&str> = words.into_iter().flat_map(str::split_whitespace).collect();
    if words.is_empty() && which != Some(Which::All) {
        return Err(nom::Err::Error(Mistake::Form));
    }
    if words.len() > MOST_WORDS {
        return explain(format!("A name has at most {MOST_WORDS} words. One or two are usually enough."));
    }
    Ok((rest, Pick { which: which.unwrap_or(Which::Nth(1)), words }))
}

/// Takes words up to the end of the line.
pub fn pick(input: &str) -> Parse<'_, Pick<'_>> {
    pick_of(input, many0(word))
}

/// The first of two: up to a filler word, or else all but the last word.
fn leading_pick(input: &str) -> Parse<'_, Pick<'_>> {
    let noun = || preceded(not(filler), word);
    let before_filler = |input| pick_of(input, terminated(many0(noun()), (filler, peek(many1(word)))));
    let before_last_word = |input| pick_of(input, many0(terminated(noun(), not(end))));
    terminated(alt((before_filler, before_last_word)), not(end)).parse(input)
}

/// A thing, and perhaps a second after it: `sword`, or `gem from bag`.
pub fn one_or_two_picks(input: &str) -> Parse<'_, (Pick<'_>, Option<Pick<'_>>)> {
    let two = (leading_pick, pick.map(Some));
    let one = pick.map(|only| (only, None));
    alt((two, one)).parse(input)
}

/// Takes words up to that one, and that one too.
pub fn pick_before<'a>(separator: &'static str) -> impl Parser<&'a str, Output = Pick<'a>, Error = Mistake> {
    move |input| {
        let other_word = preceded(not(keyword(separator)), word);
        pick_of(input, terminated(many0(other_word), keyword(separator)))
    }
}

/// One of the words that make a number a sum of money.
fn currency<'a>(words: &Lexicon, input: &'a str) -> Parse<'a, ()> {
    let rest = words.money_words().into_iter().find_map(|word| after_words(input, word));
    rest.map(|rest| (rest, ())).ok_or(nom::Err::Error(Mistake::Form))
}

fn after_words<'a>(input: &'a str, words: &str) -> Option<&'a str> {
    let (rest, _) = (space0, tag_no_case(words), word_end).parse(input).ok()?;
    Some(rest)
}

/// A sum where only gold could be meant: `50`, or `50 gold`.
pub fn amount<'a>(words: &Lexicon, input: &'a str) -> Parse<'a, Gold> {
    let (rest, amount) = above_zero(input, (word_end, opt(|input| currency(words, input))))?;
    Ok((rest, Gold(amount)))
}

fn coins<'a>(words: &Lexicon, input: &'a str) -> Parse<'a, Goods<'a>> {
    let (rest, amount) = above_zero(input, (space1, |input| currency(words, input)))?;
    Ok((rest, Goods::Coins(Gold(amount))))
}

pub fn goods<'a>(words: &Lexicon, input: &'a str) -> Parse<'a, Goods<'a>> {
    alt((terminated(|input| coins(words, input), end), pick.map(Goods::Things))).parse(input)
}

/// Goods and the one who is to get them: `50 coins to bob`.
pub fn goods_and_pick<'a>(words: &Lexicon, input: &'a str) -> Parse<'a, (Goods<'a>, Pick<'a>)> {
    let gold = terminated(|input| coins(words, input), opt(filler));
    let things = leading_pick.map(Goods::Things);
    // In "put a bag" the article can only be the start of a thing's name.
    let initial = recognize(article).map(|start| Goods::Things(Pick::first(start)));
    (alt((gold, things, initial)), pick).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::command::parse;

    fn picked<'a>(which: Which, words: &[&'a str]) -> Pick<'a> {
        Pick { which, words: words.to_vec() }
    }

    #[test]
    fn dikus_habits_parse() {
        for (line, item, container) in [
            ("2.sword", picked(Which::Nth(2), &["sword"]), None),
            ("all", Pick::ALL, None),
            ("allspice", Pick::first("allspice"), None),
            ("3 bread", picked(Which::Several(3), &["bread"]), None),
            ("5*bread", picked(Which::Several(5), &["bread"]), None),
            ("'rat's tooth'", Pick::first("rat's tooth"), None),
            ("ALL corpse", Pick::ALL, Some(Pick::first("corpse"))),
            ("all.coin 2.corpse", picked(Which::All, &["coin"]), Some(picked(Which::Nth(2), &["corpse"]))),
            ("the red gem from old bag", Pick::first("red gem"), Some(Pick::first("old bag"))),
        ] {
            assert_eq!(parse(one_or_two_picks, line), Ok((item, container)), "{line}");
        }
        assert_eq!(
            parse(|input| goods_and_pick(&Lexicon::default(), input), "50 coins to bob"),
            Ok((Goods::Coins(Gold(50)), Pick::first("bob")))
        );
    }

    #[test]
    fn bad_numbers_and_quotes_are_explained() {
        for line in ["-5 coins bob", "0 coins bob", "99999999999999999999999 coins bob", "0.sword bob", "'sword bob"] {
            assert!(
                matches!(parse(|input| goods_and_pick(&Lexicon::default(), input), line), Err(Mistake::Explained(_))),
                "{line}"
            );
        }
    }
}
