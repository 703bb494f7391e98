//! The pieces that every Circle file is made of: lines of fields, and strings closed by a tilde.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::{alphanumeric1, char, i64, space0};
use nom::combinator::{all_consuming, eof, peek};
use nom::multi::fill;
use nom::sequence::{preceded, terminated};

use super::{Dialect, colour};
use crate::area::files::TextFile;
use crate::area::{Extra, Findings, Source};
use crate::rules::{Dice, Vnum};
use crate::text::{Markup, words};

/// A file may be read this many times over in search of the ends of bad records.
const REREADINGS: usize = 10;
const LEAST_PATIENCE: usize = 50 << 20;
/// A command may look back over all those before it, so their number has a bound.
const MAX_RESETS: usize = 100_000;

/// What was read, or why the record cannot be used. The cursor knows where.
pub type Parsed<T> = Result<T, String>;

/// The result of a parser whose error says nothing, since the caller words its own.
type Nom<'a, T> = nom::IResult<&'a str, T, ()>;

/// A place in a file of another server's format, and the findings that reading it adds to.
pub struct Cursor<'a> {
    pub rest: &'a str,
    /// Whether the file is read word by word, with the methods in `tokens`.
    pub reads_tokens: bool,
    /// Whether fields that the stock format lacks are passed over, rather than refused.
    pub is_lenient: bool,
    /// Its line is the last one taken.
    pub source: Source,
    pub dialect: Dialect,
    /// The record that is being read.
    pub vnum: Option<Vnum>,
    pub findings: &'a mut Findings,
    /// How many bytes may still be read in vain. See `read_in_vain`.
    patience: usize,
    /// How many reset commands the file has had.
    resets: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a TextFile, dialect: Dialect, findings: &'a mut Findings) -> Cursor<'a> {
        let source = Source { line: 0, imported: true, ..file.source.clone() };
        let patience = file.text.len() * REREADINGS + LEAST_PATIENCE;
        Cursor {
            rest: &file.text,
            reads_tokens: false,
            is_lenient: false,
            source,
            dialect,
            vnum: None,
            findings,
            patience,
            resets: 0,
        }
    }

    fn raw_line(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            return None;
        }
        let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.rest = rest;
        self.source.line += 1;
        Some(line)
    }

    /// The next line that is neither blank nor a comment, without taking it.
    pub fn peek(&self) -> Option<&'a str> {
        self.rest.lines().map(str::trim).find(|line| is_content(line))
    }

    pub fn line(&mut self, what: &str) -> Parsed<&'a str> {
        while let Some(line) = self.raw_line() {
            let line = line.trim();
            if is_content(line) {
                return Ok(line);
            }
        }
        Err(format!("the file ends where {what} should be; it may be cut off"))
    }

    /// A line of at least `least` fields. Any more are the caller's to use or ignore.
    pub fn fields(&mut self, least: usize, what: &str) -> Parsed<Vec<&'a str>> {
        let line = self.line(what)?;
        let fields: Vec<&str> = line.split_whitespace().collect();
        if fields.len() < least { Err(expected(what, line)) } else { Ok(fields) }
    }

    pub fn numbers<const N: usize>(&mut self, what: &str) -> Parsed<[i64; N]> {
        let line = self.line(what)?;
        leading_numbers(line).map(|(numbers, _)| numbers).ok_or_else(|| expected(what, line))
    }

    /// Reads text up to its closing tilde.
    pub fn string(&mut self, what: &str) -> Parsed<&'a str> {
        if self.reads_tokens {
            return self.token_string(what);
        }
        let start = self.rest;
        let first_line = self.source.line + 1;
        loop {
            let before = start.len() - self.rest.len();
            let Some(line) = self.raw_line() else {
                self.source.line = first_line;
                return Err(format!("{what} has no closing '~'; the file may be cut off"));
            };
            let end = match self.dialect {
                Dialect::Circle | Dialect::Merc | Dialect::Rom => line.find('~'),
                Dialect::Diku => line.trim_end().strip_suffix('~').map(str::len),
                // Tildes within a line are text, and so are rows of them that a blank keeps open.
                Dialect::Tba => line.rfind('~').filter(|&at| {
                    at + 1 == line.len() || (line[at + 1..].trim().is_empty() && line.find('~') == Some(at))
                }),
            };
            if let Some(end) = end {
                return Ok(&start[..before + end]);
            }
        }
    }

    pub fn markup(&mut self, what: &str) -> Parsed<Markup> {
        let dialect = self.dialect;
        self.string(what).map(|text| colour::to_markup(text, dialect))
    }

    /// Reads a string as one line, without colours.
    pub fn words(&mut self, what: &str) -> Parsed<String> {
        Ok(words::single_spaced(&self.markup(what)?.plain()))
    }

    /// A name that reads well within a sentence.
    pub fn short_description(&mut self) -> Parsed<String> {
        let name = self.words("the short description")?;
        Ok(match name.split_once(' ') {
            Some((article @ ("A" | "An" | "The"), rest)) => format!("{} {rest}", article.to_lowercase()),
            _ => name,
        })
    }

    pub fn extra(&mut self) -> Parsed<Extra> {
        Ok(Extra { keywords: self.words("the keywords")?, text: self.markup("the extra description")? })
    }

    /// The `T vnum` lines that come next.
    pub fn triggers(&mut self) -> Parsed<Vec<Vnum>> {
        let mut triggers = Vec::new();
        while self.peek().is_some_and(|line| line.starts_with('T')) {
            let line = self.line("a trigger")?;
            let number = number(line[1..].trim())?;
            triggers.extend(optional_vnum(number));
        }
        Ok(triggers)
    }

    pub fn warn(&mut self, message: String) {
        self.findings.warning("passed-over", &self.source, self.vnum, message);
    }

    pub fn no_effect(&mut self, what: &str) {
        self.findings.no_effect(&self.source, self.vnum, what);
    }

    /// Says once for each file what had to be assumed.
    pub fn guess(&mut self, what: &str) {
        self.findings.once(crate::area::Severity::Warning, "passed-over", &self.source, self.vnum, what.into());
    }

    pub fn fail(&mut self, message: String) {
        self.findings.error("syntax", &self.source, self.vnum, message);
    }

    /// Counts bytes that will have to be read again. Each bad record can run to the end of the file, and a great many
    /// of them would take for ever.
    pub fn read_in_vain(&mut self, bytes: usize) {
        self.patience = self.patience.saturating_sub(bytes);
    }

    pub fn has_lost_patience(&self) -> bool {
        self.patience == 0
    }

    /// Counts a reset command, and returns whether it may be read. The first that may not is reported.
    pub fn has_room_for_a_reset(&mut self) -> bool {
        self.resets += 1;
        if self.resets == MAX_RESETS + 1 {
            let message = format!("the file has more than {MAX_RESETS} resets; split the area");
            self.findings.error("reset-limit", &self.source, None, message);
        }
        self.resets <= MAX_RESETS
    }

    /// Reads `#vnum` records up to the `$`. After a bad one it goes on at the next `#vnum`.
    pub fn records<T>(&mut self, record: impl Fn(&mut Cursor<'a>, Vnum) -> Parsed<T>) -> Vec<T> {
        let mut records = Vec::new();
        // After a bad record, lines are skipped without complaint up to the next header.
        let mut lost = false;
        loop {
            let line = match self.line("the closing '$'") {
                Ok(line) if line.starts_with('$') && (!lost || line.len() <= 2) => return records,
                Ok(line) => line,
                Err(_) if lost => return records,
                Err(message) => {
                    self.fail(message);
                    return records;
                }
            };
            let result = match header(line) {
                // The dummy record that closes older files.
                Some(_) if self.peek().is_some_and(|next| next == "$~" || next == "$") => return records,
                Some(number) => vnum(number).and_then(|vnum| {
                    self.vnum = Some(vnum);
                    record(self, vnum)
                }),
                None if lost => continue,
                None => Err(expected("'#' and a vnum, or the closing '$'", line)),
            };
            lost = result.is_err();
            match result {
                Ok(record) => records.push(record),
                Err(message) => self.fail(message),
            }
        }
    }
}

fn is_content(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('*')
}

fn header(line: &str) -> Option<i64> {
    let parsed: Nom<_> = preceded((char('#'), space0), i64).parse(line);
    parsed.ok().map(|(_, number)| number)
}

pub fn expected(what: &str, found: &str) -> String {
    format!("expected {what}, found '{}'", words::excerpt(found))
}

/// `N` numbers, and the rest of the line.
pub fn leading_numbers<const N: usize>(line: &str) -> Option<([i64; N], &str)> {
    let mut numbers = [0; N];
    let word_end = || peek(alt((eof, take_while1(|c: char| !c.is_alphanumeric() && c != '.'))));
    let number = |rest| terminated(preceded(space0, i64), word_end()).parse(rest);
    let parsed: Nom<_> = fill(number, &mut numbers).parse(line);
    let (rest, ()) = parsed.ok()?;
    Some((numbers, rest.trim()))
}

pub fn number(word: &str) -> Parsed<i64> {
    leading_numbers(word).map(|([number], _)| number).ok_or_else(|| expected("a number", word))
}

pub fn dice(word: &str) -> Parsed<Dice> {
    word.parse()
}

pub fn vnum(number: i64) -> Parsed<Vnum> {
    u32::try_from(number).map(Vnum).map_err(|_| format!("the vnum {number} is not from 0 to {}", u32::MAX))
}

/// Both -1 and, in tbaMUD, 65535 are written for "none".
pub fn optional_vnum(number: i64) -> Option<Vnum> {
    vnum(number).ok().filter(|vnum| vnum.0 != 65535)
}

/// A decimal number, or a letter for each bit.
pub fn flag_bits(word: &str) -> u32 {
    let as_number: Nom<_> = all_consuming(i64).parse(word);
    if let Ok((_, number)) = as_number {
        return number as u32;
    }
    let letters: Nom<_> = alphanumeric1(word);
    let bit = |letter: u8| match letter {
        b'a'..=b'z' => 1 << (letter - b'a'),
        b'A'..=b'F' => 1 << (letter - b'A' + 26),
        _ => 0,
    };
    let Ok((_, letters)) = letters else { return 0 };
    letters.bytes().fold(0, |bits, letter| bits | bit(letter))
}

/// Brings a number into what the game allows.
pub fn clamped<N: TryFrom<i64> + Into<i64> + Copy>(number: i64, low: N, high: N) -> N {
    N::try_from(number.clamp(low.into(), high.into())).unwrap_or(low)
}
