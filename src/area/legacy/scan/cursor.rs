//! A place in a file, and the lines, words and strings that can be taken from it.

use super::values;
use crate::rules::Vnum;
use crate::text::words::excerpt;

/// Why a record cannot be used, and where that showed.
#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    pub line: u32,
    pub message: String,
}

pub type Parsed<T> = Result<T, Fault>;

/// Which tilde closes a string. The servers disagree, and their files count on it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum StringEnd {
    /// Merc takes the first, and drops the blanks before the text.
    First,
    /// Circle takes the first, and drops the rest of its line.
    FirstDroppingLine,
    /// Diku takes the first that only blanks follow.
    LastOnLine,
    /// tbaMUD takes one that ends a line. A row of tildes with a blank after it is text.
    EndOfLine,
}

/// What is left of a text. It never takes the line break after what it reads, so `line` is where that was.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cursor<'a> {
    pub rest: &'a str,
    pub line: u32,
}

pub fn expected(what: &str, found: &str) -> String {
    if found.is_empty() {
        return format!("the text ends where {what} should be; it may be cut off");
    }
    format!("expected {what}, found '{}'", excerpt(found))
}

fn line_length(text: &str) -> usize {
    memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len())
}

/// Whether only blanks are left on the text's first line.
fn ends_line(text: &str) -> bool {
    let after_blanks = text.trim_start_matches([' ', '\t']);
    after_blanks.is_empty() || after_blanks.starts_with('\n')
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Cursor<'a> {
        Cursor { rest: text, line: 1 }
    }

    pub fn fault(&self, message: String) -> Fault {
        Fault { line: self.line, message }
    }

    pub fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += memchr::memchr_iter(b'\n', taken.as_bytes()).count() as u32;
        self.rest = rest;
        taken
    }

    /// Takes so many bytes, as a text of their own.
    pub fn split_off(&mut self, bytes: usize) -> Cursor<'a> {
        let line = self.line;
        Cursor { rest: self.take(bytes), line }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.trim_ascii_start().is_empty()
    }

    /// Blanks that end the text are left, so that a fault is placed on its last line.
    pub fn skip_blanks(&mut self) {
        let mut line = self.line;
        for (at, byte) in self.rest.bytes().enumerate() {
            if !byte.is_ascii_whitespace() {
                *self = Cursor { rest: &self.rest[at..], line };
                return;
            }
            line += u32::from(byte == b'\n');
        }
    }

    /// Skips blanks, and lines that start with a star.
    pub fn skip_comments(&mut self) {
        self.skip_blanks();
        while self.rest.starts_with('*') {
            self.rest_of_line();
            self.skip_blanks();
        }
    }

    pub fn rest_of_line(&mut self) -> &'a str {
        let (line, rest) = self.rest.split_at(line_length(self.rest));
        self.rest = rest;
        line.trim_ascii()
    }

    /// Takes the next line that is not blank. At the end of the text it is empty.
    pub fn any_line(&mut self) -> &'a str {
        self.skip_blanks();
        self.rest_of_line()
    }

    /// Takes the next line that is neither blank nor a comment. At the end of the text it is empty.
    pub fn next_line(&mut self) -> &'a str {
        self.skip_comments();
        self.rest_of_line()
    }

    pub fn peek_line(&self) -> &'a str {
        self.clone().next_line()
    }

    /// Like `next_line`, for a line that must be there.
    pub fn needed_line(&mut self, what: &str) -> Parsed<&'a str> {
        let line = self.next_line();
        if line.is_empty() { Err(self.fault(expected(what, line))) } else { Ok(line) }
    }

    /// Takes a word, up to a blank or between quotes. At the end of the text it is empty.
    pub fn word(&mut self) -> &'a str {
        self.skip_blanks();
        if let Some(quote) = self.rest.bytes().next().map(char::from).filter(|first| matches!(first, '\'' | '"'))
            && let Some(length) = self.rest[1..].find([quote, '\n'])
            && self.rest[1 + length..].starts_with(quote)
        {
            return &self.take(length + 2)[1..=length];
        }
        let length = self.rest.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        word
    }

    pub fn peek_word(&self) -> &'a str {
        self.clone().word()
    }

    pub fn number(&mut self, what: &str) -> Parsed<i64> {
        let word = self.word();
        values::number(word).ok_or_else(|| self.fault(expected(&format!("a number for {what}"), word)))
    }

    pub fn vnum(&mut self, what: &str) -> Parsed<Vnum> {
        let number = self.number(what)?;
        values::vnum(number).map_err(|message| self.fault(message))
    }

    /// Takes the next word only if it is a number.
    pub fn optional_number(&mut self) -> Option<i64> {
        let mut ahead = *self;
        let number = values::number(ahead.word())?;
        *self = ahead;
        Some(number)
    }

    /// Takes a line that starts with `N` numbers.
    pub fn numbers<const N: usize>(&mut self, what: &str) -> Parsed<[i64; N]> {
        let line = self.next_line();
        let mut words = Cursor::new(line);
        let mut numbers = [0; N];
        for number in &mut numbers {
            *number = words.optional_number().ok_or_else(|| self.fault(expected(what, line)))?;
        }
        Ok(numbers)
    }

    /// Takes text up to its closing tilde. With none it takes everything, so that no text is searched twice.
    pub fn string(&mut self, end: StringEnd, what: &str) -> Parsed<&'a str> {
        if end == StringEnd::First {
            self.skip_blanks();
        } else if ends_line(self.rest) {
            self.take(self.rest.len().min(line_length(self.rest) + 1));
        }
        let mut tildes = memchr::memchr_iter(b'~', self.rest.as_bytes());
        let Some(length) = tildes.find(|&at| closes(self.rest, at, end)) else {
            let fault = self.fault(format!("{what} has no closing '~'; it may be lost, or the file cut off"));
            self.take(self.rest.len());
            return Err(fault);
        };
        let text = self.take(length);
        self.rest = &self.rest[1..];
        match end {
            StringEnd::FirstDroppingLine => {
                self.rest_of_line();
                Ok(text)
            }
            StringEnd::LastOnLine => Ok(text.trim_end_matches('~')),
            StringEnd::First | StringEnd::EndOfLine => Ok(text),
        }
    }
}

/// Whether the tilde at that place closes the string that the text starts with.
fn closes(text: &str, at: usize, end: StringEnd) -> bool {
    let after = &text[at + 1..];
    match end {
        StringEnd::First | StringEnd::FirstDroppingLine => true,
        StringEnd::LastOnLine => ends_line(after),
        StringEnd::EndOfLine if after.is_empty() || after.starts_with('\n') => true,
        StringEnd::EndOfLine => ends_line(after) && !text[..at].rsplit('\n').next().unwrap_or("").contains('~'),
    }
}
