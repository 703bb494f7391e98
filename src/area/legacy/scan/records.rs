//! Splits a list of `#vnum` records before any is read, so that a bad one costs only itself.
//!
//! A line such as `#12` may also be text within a string. It is taken for a header by what stands around it.

use super::opening::{is_fields, opening};
use super::{Cursor, StringEnd, values};
use crate::area::legacy::written::Kind;

/// How far back the line before a mark is looked for. A longer line is prose.
const LOOK_BACK: usize = 200;
/// A longer record is not read again for each line in it that looks like a section's name.
const LONGEST_USUAL_RECORD: usize = 16 << 10;

/// One record: the number in its header, and all the text up to the next.
#[derive(Debug, Clone, Copy)]
pub struct Record<'a> {
    pub number: i64,
    pub text: Cursor<'a>,
}

/// What closes a list of records.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    /// `#0`, or else the next section.
    Zero,
    /// A line with only `$` or `$~`.
    Dollar,
}

/// How a list's records are written.
#[derive(Debug, Clone, Copy)]
pub struct Splitter {
    pub ending: Ending,
    pub string_end: StringEnd,
    /// Without a kind, every line of `#` and digits starts a record.
    pub kind: Option<Kind>,
}

/// A list of records, taken apart.
pub struct Split<'a> {
    /// What stands before the first record.
    pub before: Cursor<'a>,
    pub records: Vec<Record<'a>>,
    /// What follows the list's end. It is `None` if the text ran out first.
    pub after: Option<Cursor<'a>>,
}

/// Something that may be a record's header. Its places are in bytes.
#[derive(Clone, Copy)]
struct Mark {
    start: usize,
    end: usize,
    number: i64,
    is_alone: bool,
}

/// The number in a header that the text starts with, and the header's length.
pub fn header(text: &str) -> Option<(i64, usize)> {
    let digits = text.strip_prefix('#')?.trim_start_matches([' ', '\t']);
    let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let length = digits.len() - after.len();
    if length == 0 || !after.chars().next().is_none_or(char::is_whitespace) {
        return None;
    }
    Some((digits[..length].parse().unwrap_or(i64::MAX), text.len() - after.len()))
}

/// The name of the section that the text starts with, in capitals. The end of a file is the section `$`.
pub fn section_name(text: &str) -> Option<String> {
    let after = text.strip_prefix('#')?;
    if after.starts_with('$') {
        return Some("$".into());
    }
    let name = &after[..after.find(char::is_whitespace).unwrap_or(after.len())];
    let is_a_name = name.len() >= 3
        && name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_a_name { Some(name.to_uppercase()) } else { None }
}

/// The sections that end a list whose `#0` has been left out.
fn is_main_section(name: &str) -> bool {
    ["$", "AREA", "MOBILES", "OBJECTS", "ROOMS", "ROOMDATA", "RESETS", "SHOPS", "SPECIALS", "HELPS", "MOBPROGS"]
        .contains(&name)
}

/// The end of the text, from its last line break on.
fn last_line(text: &str) -> &str {
    let start = text.len().saturating_sub(LOOK_BACK);
    let after_break = text.as_bytes()[start..].iter().rposition(|&byte| byte == b'\n').map(|at| start + at + 1);
    match after_break {
        Some(line_start) => &text[line_start..],
        None if start == 0 => text,
        None => "...",
    }
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or("").trim()
}

/// Whether the text ends as a record does, and so not within a string.
fn ends_as_a_record(text: &str) -> bool {
    let line = last_line(text.trim_ascii_end()).trim();
    let is_closer = ["", "S", "E", "|", "End", "END"].contains(&line);
    is_closer || line.split_ascii_whitespace().all(|word| values::number(word).is_some())
}

impl Splitter {
    pub fn split<'a>(self, mut cursor: Cursor<'a>) -> Split<'a> {
        let text = cursor.rest;
        let (marks, end) = self.marks(text);
        let length = end.map_or(text.len(), |(start, _)| start);
        let headers = self.headers(&text[..length], &marks);

        let before = cursor.split_off(headers.first().map_or(length, |first| first.start));
        let mut records = Vec::with_capacity(headers.len());
        for (index, mark) in headers.iter().enumerate() {
            cursor.take(mark.end - mark.start);
            let next = headers.get(index + 1).map_or(length, |next| next.start);
            let mut text = cursor.split_off(next - mark.end);
            if matches!(self.string_end, StringEnd::FirstDroppingLine | StringEnd::EndOfLine) {
                // Circle reads by lines, so what follows the vnum is a comment.
                text.rest_of_line();
            }
            records.push(Record { number: mark.number, text });
        }
        let after = end.map(|(start, end)| {
            cursor.take(end - start);
            cursor
        });
        Split { before, records, after }
    }

    /// Finds whatever may be a header, up to the list's end. It also returns where the end mark starts and ends.
    fn marks(self, text: &str) -> (Vec<Mark>, Option<(usize, usize)>) {
        let mut marks: Vec<Mark> = Vec::new();
        let last_tilde = text.rfind('~').unwrap_or(0);
        for start in memchr::memchr2_iter(b'#', b'$', text.as_bytes()) {
            let (before, here) = text.split_at(start);
            if !before.chars().next_back().is_none_or(char::is_whitespace) {
                continue;
            }
            let left = last_line(before).trim();
            if let Some((number, length)) = header(here) {
                let end = start + length;
                let ends_line = text[end..].trim_start_matches([' ', '\t']).starts_with('\n');
                let is_alone = left.is_empty() && (ends_line || end == text.len());
                if self.ending == Ending::Zero && number == 0 {
                    let next = text[end..].trim_ascii_start();
                    let is_before_a_section = next.is_empty() || section_name(next).is_some();
                    if is_before_a_section || (is_alone && ends_as_a_record(before)) {
                        return (marks, Some((start, end)));
                    }
                } else if left.is_empty() || ends_as_a_record(left) || (ends_line && is_fields(left)) {
                    marks.push(Mark { start, end, number, is_alone });
                }
            } else if left.is_empty() {
                let latest = marks.last().map(|mark| &text[mark.end..start]);
                if let Some(length) = self.end_mark(here, latest, start + 1 >= last_tilde) {
                    return (marks, Some((start, start + length)));
                }
            }
        }
        (marks, None)
    }

    /// The length of the end mark that starts the line `here`, other than `#0`. `latest` is the record before it.
    fn end_mark(self, here: &str, latest: Option<&str>, is_past_all_strings: bool) -> Option<usize> {
        let ends_a_string = |record: &str| record.trim_ascii_end().ends_with('~');
        let is_outside_a_string = is_past_all_strings || latest.is_none_or(ends_as_a_record);
        match self.ending {
            Ending::Dollar if here.starts_with('$') => {
                let line = first_line(here);
                let is_bare = line.len() <= 2 && !line.contains(char::is_alphabetic);
                let is_end =
                    is_past_all_strings || (is_bare && (is_outside_a_string || latest.is_some_and(ends_a_string)));
                if is_end { Some(line.len()) } else { None }
            }
            Ending::Zero if section_name(here).is_some_and(|name| is_main_section(&name)) => {
                let is_short_and_whole = |record: &str| record.len() < LONGEST_USUAL_RECORD && self.opens(record);
                // The section is left for the caller to read.
                let is_after_a_record = is_outside_a_string || latest.is_some_and(is_short_and_whole);
                if is_after_a_record { Some(0) } else { None }
            }
            _ => None,
        }
    }

    /// The marks that really are headers.
    fn headers(self, text: &str, marks: &[Mark]) -> Vec<Mark> {
        let mut headers: Vec<Mark> = Vec::with_capacity(marks.len());
        for (index, mark) in marks.iter().enumerate() {
            let next = marks.get(index + 1).map_or(text.len(), |next| next.start);
            let body = &text[mark.end..next];
            // What lies between this mark and the one before it. Going back further could take time without bound.
            let previous = index.checked_sub(1).map(|previous| &text[marks[previous].end..mark.start]);
            // Older files end with a dummy header.
            let is_a_dummy = index + 1 == marks.len() && body.trim().is_empty();
            let is_header = if mark.is_alone {
                let is_plainly_one = self.kind.is_none() || is_a_dummy || starts_with_a_name(body);
                let follows_a_header = headers.last().is_some_and(|latest| latest.start == marks[index - 1].start);
                let follows_a_record =
                    |previous: &str| ends_as_a_record(previous) && (follows_a_header || previous.contains('~'));
                is_plainly_one || previous.is_none_or(follows_a_record) || self.opens(body)
            } else {
                previous.is_none_or(|previous| self.opens(previous)) && self.opens(body)
            };
            if is_header {
                headers.push(*mark);
            }
        }
        headers
    }

    /// Whether the text starts with a record's strings and fields.
    fn opens(self, text: &str) -> bool {
        let Some(kind) = self.kind else { return text.contains('~') };
        // The strings that follow a number within a string are those of blocks, and have their letters before them.
        let is_of_a_block = |string: &&str| {
            let letter = string.trim_start().split_once('\n').map(|(first, _)| first.trim().as_bytes());
            matches!(letter, Some([b'E' | b'S'] | [b'D', b'0'..=b'9']))
        };
        let read = opening(Cursor::new(text), kind, self.string_end, kind.least_strings());
        read.is_ok_and(|opening| !opening.strings.iter().any(is_of_a_block))
    }
}

/// Whether the text starts with a string of one line, and goes on with another string.
fn starts_with_a_name(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    let first = cursor.any_line();
    let second = cursor.any_line();
    let starts_a_block = second.len() <= 2 && !second.contains('~');
    first.len() > 1 && first.ends_with('~') && !starts_a_block && !is_fields(second)
}
