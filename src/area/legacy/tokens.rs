//! Diku, Merc and ROM read word by word, and line breaks mean nothing to them.
//!
//! Their descendants add fields to the ends of lines. So a record that will not read as stock is read again with
//! `is_lenient`, which passes over what is left at the end of each line of its layout.

use nom::Parser;
use nom::character::complete::{alpha0, char, digit0, one_of};
use nom::combinator::{all_consuming, opt};
use nom::multi::separated_list1;

use super::Dialect;
use super::cursor::{Cursor, Parsed, expected, vnum};
use crate::area::Findings;
use crate::area::files::TextFile;
use crate::rules::{Dice, Vnum};
use crate::text::words::excerpt;

impl<'a> Cursor<'a> {
    pub fn over_tokens(file: &'a TextFile, dialect: Dialect, findings: &'a mut Findings) -> Cursor<'a> {
        let mut cursor = Cursor::new(file, dialect, findings);
        cursor.source.line = 1;
        cursor.reads_tokens = true;
        cursor
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.source.line += taken.bytes().filter(|&byte| byte == b'\n').count() as u32;
        self.rest = rest;
        taken
    }

    fn skip_blanks(&mut self) {
        if !self.rest.trim_start().is_empty() {
            self.take(self.rest.len() - self.rest.trim_start().len());
        }
    }

    pub fn upcoming(&self) -> &'a str {
        self.rest.trim_start()
    }

    pub fn upcoming_line(&self) -> &'a str {
        self.upcoming().lines().next().unwrap_or("").trim_end()
    }

    pub fn rest_of_line(&mut self) -> &'a str {
        self.take(self.rest.find('\n').unwrap_or(self.rest.len())).trim()
    }

    pub fn whole_line(&mut self) -> &'a str {
        self.skip_blanks();
        self.rest_of_line()
    }

    pub fn letter(&mut self, what: &str) -> Parsed<char> {
        self.skip_blanks();
        let letter = self.upcoming().chars().next().ok_or_else(|| cut_off(what))?;
        self.take(letter.len_utf8());
        Ok(letter.to_ascii_uppercase())
    }

    /// Reads a word, up to a blank or between quotes.
    pub fn token(&mut self, what: &str) -> Parsed<&'a str> {
        self.skip_blanks();
        match self.upcoming().chars().next().ok_or_else(|| cut_off(what))? {
            quote @ ('\'' | '"') => {
                let length =
                    self.upcoming_line()[1..].find(quote).ok_or_else(|| format!("{what} has no closing {quote}"))?;
                Ok(&self.take(length + 2)[1..=length])
            }
            _ => Ok(self.take(self.rest.find(char::is_whitespace).unwrap_or(self.rest.len()))),
        }
    }

    /// Reads a word that should be a number. A comment may follow it with no blank between.
    fn numeral(&mut self, what: &str) -> Parsed<&'a str> {
        self.skip_blanks();
        match self.rest.find(|c: char| !c.is_ascii_alphanumeric() && !"+-|.".contains(c)) {
            Some(length @ 1..) => Ok(self.take(length)),
            _ => self.token(what),
        }
    }

    /// Reads a number. Numbers joined by `|` are added.
    pub fn integer(&mut self, what: &str) -> Parsed<i64> {
        let word = self.numeral(what)?;
        sum(word, false).ok_or_else(|| expected(&format!("a number for {what}"), word))
    }

    pub fn integers<const N: usize>(&mut self, what: &str) -> Parsed<[i64; N]> {
        let mut numbers = [0; N];
        for number in &mut numbers {
            *number = self.integer(what)?;
        }
        Ok(numbers)
    }

    /// Reads a set of flags, written as a number or as ROM's letters.
    pub fn flags(&mut self, what: &str) -> Parsed<i64> {
        let word = self.numeral(what)?;
        sum(word, true).ok_or_else(|| expected(&format!("flags for {what}"), word))
    }

    pub fn dice(&mut self, what: &str) -> Parsed<Dice> {
        self.token(what)?.parse()
    }

    pub(super) fn token_string(&mut self, what: &str) -> Parsed<&'a str> {
        if self.dialect.is_merc_family() {
            self.skip_blanks();
        } else if self.rest.split_once('\n').is_some_and(|(left, _)| left.trim().is_empty()) {
            self.take(self.rest.find('\n').map_or(0, |at| at + 1));
        }
        let closes = |&at: &usize| {
            self.dialect.is_merc_family()
                || self.rest[at + 1..].lines().next().is_none_or(|left| left.trim().is_empty())
        };
        let Some(end) = self.rest.match_indices('~').map(|(at, _)| at).find(closes) else {
            self.read_in_vain(self.rest.len());
            return Err(format!("{what} has no closing '~'; the file may be cut off"));
        };
        Ok(self.take(end + 1).trim_end_matches('~'))
    }

    /// Called where a line of the usual layout ends.
    pub fn end_line(&mut self) {
        if self.is_lenient {
            let left = self.rest_of_line();
            self.pass_over(left);
        }
    }

    pub fn pass_over(&mut self, text: &str) {
        if !text.is_empty() {
            self.warn(format!("'{}' is not part of the stock format, and is passed over", excerpt(text)));
        }
    }

    /// A line that no stock server would take. It ends a strict reading.
    pub fn stray_line(&mut self, wanted: &str) -> Parsed<()> {
        let line = self.whole_line();
        match line {
            "" => Err(cut_off(wanted)),
            _ if !self.is_lenient || starts_record(line) => Err(expected(wanted, line)),
            _ => {
                self.pass_over(line);
                Ok(())
            }
        }
    }

    pub fn is_at_record_end(&self) -> bool {
        self.upcoming().is_empty() || self.upcoming().starts_with(['#', '$'])
    }

    /// Reads `#vnum` records, up to `#0`, or to Diku's `$`. After a bad one it goes on at the next.
    pub fn token_records<T>(&mut self, mut record: impl FnMut(&mut Cursor<'a>, Vnum) -> Parsed<T>) -> Vec<T> {
        let mut records = Vec::new();
        loop {
            let next = self.upcoming_line();
            if next.starts_with('$') || (self.dialect.is_merc_family() && is_section(next)) {
                return records;
            } else if next.is_empty() {
                self.fail(cut_off("the end of the list"));
                return records;
            }
            let number = self.record_header();
            if self.upcoming().starts_with('$') || (number == Ok(Vnum(0)) && self.dialect.is_merc_family()) {
                self.vnum = None;
                return records;
            }
            self.vnum = number.clone().ok();
            match number.and_then(|vnum| self.strict_or_lenient(|cursor| record(cursor, vnum))) {
                Ok(read) => records.push(read),
                Err(message) => {
                    self.fail(message);
                    if self.has_lost_patience() {
                        self.fail(
                            "so many records are bad that the rest of the file is not read; mend these first".into(),
                        );
                        self.rest = "";
                    }
                    self.skip_to_next_record();
                    if self.upcoming().is_empty() {
                        return records;
                    }
                }
            }
        }
    }

    fn skip_to_next_record(&mut self) {
        while !self.upcoming().is_empty() && !starts_record(self.upcoming_line()) && self.upcoming_line() != "$~" {
            self.whole_line();
        }
    }

    fn record_header(&mut self) -> Parsed<Vnum> {
        if !self.upcoming().starts_with('#') {
            return Err(expected("'#' and a vnum", self.whole_line()));
        }
        self.letter("'#'")?;
        vnum(self.integer("the vnum")?)
    }

    /// Reads a record strictly, and if that fails reads it again leniently.
    fn strict_or_lenient<T>(&mut self, mut record: impl FnMut(&mut Cursor<'a>) -> Parsed<T>) -> Parsed<T> {
        let start = self.rest;
        let line = self.source.line;
        let mark = self.findings.mark();
        let mut attempt = |cursor: &mut Cursor<'a>, is_lenient| {
            cursor.findings.rewind(&mark);
            cursor.read_in_vain(start.len() - cursor.rest.len());
            cursor.rest = start;
            cursor.source.line = line;
            cursor.is_lenient = is_lenient;
            let read = record(cursor)?;
            while !cursor.is_at_record_end() {
                cursor.stray_line("the next '#'")?;
            }
            Ok(read)
        };
        let read = attempt(self, false).or_else(|_: String| attempt(self, true));
        self.is_lenient = false;
        if read.is_err() {
            // A record that is short of a field may have eaten the next one's header.
            self.findings.rewind(&mark);
            let failed_at = self.source.line;
            self.rest = start;
            self.source.line = line;
            while self.source.line < failed_at && !self.upcoming().is_empty() && !starts_record(self.upcoming_line()) {
                self.whole_line();
            }
        }
        read
    }
}

pub fn is_section(line: &str) -> bool {
    line.strip_prefix('#')
        .is_some_and(|name| name.starts_with(|first: char| first == '$' || first.is_ascii_alphabetic()))
}

fn starts_record(line: &str) -> bool {
    is_section(line) || line.strip_prefix('#').is_some_and(|number| number.trim().parse::<u64>().is_ok())
}

fn cut_off(what: &str) -> String {
    format!("the file ends where {what} should be; it may be cut off")
}

/// The value of a word such as `12`, `1|4` or, if it `takes_letters`, `ABd`. ROM adds its letters up, and lets digits
/// carry on from them.
pub fn sum(word: &str, takes_letters: bool) -> Option<i64> {
    let term = (opt(one_of("+-")), alpha0, digit0);
    let parsed: nom::IResult<_, _, ()> = all_consuming(separated_list1(char('|'), term)).parse(word);
    let (_, terms) = parsed.ok()?;
    let mut total = 0i64;
    for (sign, letters, digits) in terms {
        if (letters.is_empty() && digits.is_empty()) || (!letters.is_empty() && !takes_letters) {
            return None;
        }
        let mut value = 0i64;
        for letter in letters.bytes() {
            let bit = if letter.is_ascii_uppercase() { letter - b'A' } else { letter - b'a' + 26 };
            value = value.checked_add(1 << bit)?;
        }
        for digit in digits.bytes() {
            value = value.checked_mul(10)?.checked_add((digit - b'0').into())?;
        }
        total = total.checked_add(if sign == Some('-') { -value } else { value })?;
    }
    Some(total)
}
