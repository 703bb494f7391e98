//! An area's header, in each of its forms.

use super::sections::{Content, Part, Section};
use crate::area::Zone;
use crate::area::legacy::dialect::Dialect;
use crate::area::legacy::keyed;
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::values::{self, clamped};
use crate::area::legacy::scan::{Cursor, StringEnd};
use crate::rules::Vnum;
use crate::rules::progress::MAX_LEVEL;

/// What a header says.
#[derive(Default)]
pub struct Header<'a> {
    name: Option<&'a str>,
    /// By custom `{low high} Author Title`.
    credits: Option<&'a str>,
    author: Option<&'a str>,
    levels: Option<[i64; 2]>,
    reset_minutes: Option<i64>,
    pub version: i64,
    /// The code base that writes such a header, if only one does.
    pub dialect: Option<Dialect>,
    /// What was not understood, each with its line.
    unknown: Vec<(u32, &'a str)>,
}

/// Takes a string. One that lacks its tilde is the rest of its line.
fn string<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    let mut ahead = *cursor;
    match ahead.string(StringEnd::First, "") {
        Ok(text) => {
            *cursor = ahead;
            text
        }
        Err(_) => cursor.split_off(cursor.rest.len()).any_line(),
    }
}

fn two_numbers(text: &str) -> Option<[i64; 2]> {
    let mut cursor = Cursor::new(text);
    Some([cursor.optional_number()?, cursor.optional_number()?])
}

impl<'a> Header<'a> {
    pub fn read(section: &Section<'a>) -> Header<'a> {
        let mut header = Header::default();
        let Content::Text(cursor) = section.content else { return header };
        if section.part == Part::KeyedHeader || keyed::is_closed_by_end(cursor.rest) {
            header.read_keys(cursor);
        } else {
            header.read_strings(cursor);
        }
        if section.name == "DAWNAREADATA" {
            header.dialect = Some(Dialect::Dawn);
        }
        header
    }

    /// Merc has one string, ROM three and a range of vnums, and ACK!MUD one and then lettered lines.
    fn read_strings(&mut self, mut cursor: Cursor<'a>) {
        let first = string(&mut cursor);
        let is_lettered = |line: &str| matches!(line.as_bytes(), [b'A'..=b'Z', b' ' | b'\t', ..]);
        let lettered_lines = cursor.rest.lines().filter(|line| is_lettered(line)).count();
        if is_lettered(cursor.peek_line()) && (lettered_lines >= 3 || cursor.rest.matches('~').count() != 2) {
            self.name = Some(first);
            self.dialect = Some(Dialect::Ack);
            self.levels = cursor.rest.lines().find_map(|line| two_numbers(line.strip_prefix("I ")?));
            return;
        }
        self.credits = Some(first);
        if cursor.rest.matches('~').count() >= 2 {
            self.name = Some(string(&mut cursor));
            self.credits = Some(string(&mut cursor));
            if cursor.optional_number().and(cursor.optional_number()).is_some() {
                self.dialect = Some(Dialect::Rom);
            }
        }
        let line = cursor.next_line();
        if !line.is_empty() {
            self.unknown.push((cursor.line, line));
        }
    }

    fn read_keys(&mut self, mut cursor: Cursor<'a>) {
        while !cursor.is_at_end() {
            cursor.skip_comments();
            let key = cursor.word();
            match key.to_lowercase().as_str() {
                "end" => return,
                "name" => self.name = Some(string(&mut cursor)),
                "credits" => self.credits = Some(string(&mut cursor)),
                "author" => self.author = Some(string(&mut cursor)),
                "builders" => drop(string(&mut cursor)),
                "version" => self.version = values::number(cursor.rest_of_line()).unwrap_or(0),
                "ranges" | "lrange" | "levels" => self.levels = two_numbers(cursor.rest_of_line()),
                "resetfreq" => self.reset_minutes = values::number(cursor.rest_of_line()),
                "vnums" | "security" | "weatherx" | "weathery" | "economy" | "" => drop(cursor.rest_of_line()),
                _ => {
                    self.unknown.push((cursor.line, key));
                    cursor.rest_of_line();
                }
            }
        }
    }

    /// Takes one of the sections that SMAUG adds to the header.
    pub fn add_setting(&mut self, section: &Section<'a>, reader: &mut Reader) {
        let Content::Text(mut cursor) = section.content else { return };
        match section.name.as_str() {
            "AUTHOR" => self.author = Some(string(&mut cursor)),
            "RANGES" => self.levels = two_numbers(cursor.rest),
            "FLAGS" => self.reset_minutes = two_numbers(cursor.next_line()).map(|[_, minutes]| minutes),
            "RESETMSG" => reader.no_effect("an area's reset message"),
            _ => {}
        }
    }

    /// Makes the area. The reader is at its header.
    pub fn zone(&self, reader: &mut Reader) -> Zone {
        let source = reader.source.clone();
        let has_credits_as_name =
            self.credits.is_none() && self.name.is_some_and(|name| name.starts_with('{') && name.contains('}'));
        let (name, credits) = if has_credits_as_name { (None, self.name) } else { (self.name, self.credits) };
        let credits = reader.markup(credits.unwrap_or("")).plain();
        let (levels, rest) = credits.split_once(['}', ']']).unwrap_or(("", &credits));
        let in_credits: Vec<i64> =
            levels.split(|c: char| !c.is_ascii_digit()).filter_map(|level| level.parse().ok()).collect();
        // SMAUG's name has no author before it.
        let (author, title) = match rest.trim().split_once(char::is_whitespace) {
            Some(both) if !reader.dialect.is_smaug() => both,
            _ => ("", rest),
        };
        let levels =
            self.levels.or(in_credits.try_into().ok()).map(|levels| levels.map(|level| clamped(level, 0, MAX_LEVEL)));
        let name = name.map_or_else(|| title.trim().into(), |name| reader.words(name));
        let mut zone = Zone::bare(source, name, Vnum(0)..=Vnum(0));
        zone.author = self.author.map_or(author.into(), |author| reader.words(author));
        zone.levels = levels.map(|[low, high]| low.min(high)..=high);
        if let Some(minutes @ 1..) = self.reset_minutes {
            zone.reset_minutes = clamped(minutes, 1, 1_000_000);
        }
        for &(line, key) in &self.unknown {
            reader.source.line = line;
            reader.pass_over("header", &key.to_lowercase());
        }
        zone
    }
}
