//! The strings that a record starts with. Games differ in how many there are, so they are counted.

use super::{Cursor, Fault, Parsed, StringEnd, expected, values};
use crate::area::legacy::written::Kind;

/// No game has more strings than this before a record's fields.
const MAX_STRINGS: usize = 12;

/// A record's first strings, and the text that follows them.
#[derive(Debug, Clone)]
pub struct Opening<'a> {
    pub strings: Vec<&'a str>,
    pub fields: Cursor<'a>,
}

/// Reads at least `least` strings, and then as many more as come before the first line of fields.
pub fn opening<'a>(text: Cursor<'a>, kind: Kind, end: StringEnd, least: usize) -> Parsed<Opening<'a>> {
    let mut cursor = text;
    let mut strings = Vec::with_capacity(5);
    while strings.len() < least {
        let what = kind.strings().get(strings.len()).unwrap_or(&"a string");
        strings.push(cursor.string(end, what)?);
    }
    while !starts_fields(cursor, kind) {
        let before = cursor;
        match cursor.string(end, "") {
            Ok(string) if strings.len() < MAX_STRINGS => strings.push(string),
            _ => return Err(no_fields(before, kind)),
        }
    }
    Ok(Opening { strings, fields: cursor })
}

fn no_fields(mut cursor: Cursor, kind: Kind) -> Fault {
    let line = cursor.next_line();
    cursor.fault(expected(&format!("the {kind}'s flags and numbers after its strings"), line))
}

/// Whether fields come next, and not one more string.
pub fn starts_fields(mut cursor: Cursor, kind: Kind) -> bool {
    let start = cursor;
    let first = cursor.next_line();
    if let Some((before_string, _)) = first.split_once('~') {
        // Merc lets a whole record stand on one line, and some games end a room's line with its sector as a string.
        let is_a_rooms = kind == Kind::Room
            && before_string.starts_with("0 ")
            && before_string.split_ascii_whitespace().count() == 3;
        return is_all_numbers(before_string) || (is_a_rooms && is_fields(before_string));
    }
    match kind {
        Kind::Room => {
            let is_a_number = |word: Option<&str>| {
                word.is_some_and(|word| word.starts_with(|first: char| first.is_ascii_digit() || first == '-'))
            };
            let mut words = first.split_ascii_whitespace();
            is_fields(first) && (is_a_number(words.next()) || is_a_number(words.next_back()))
        }
        // One line of prose may look like fields, but hardly two. ROM's first may be all words, as in `trash a A`.
        Kind::Mobile | Kind::Object => {
            let second = cursor.next_line();
            if is_fields(first) {
                return is_fields(second) || is_all_numbers(first) || starts_rewrapped_fields(start);
            }
            let is_short_and_plain =
                first.split_ascii_whitespace().count() <= 5 && !first.contains(['.', ',', '!', '?']);
            if !is_short_and_plain {
                return false;
            }
            let are_usual_lines = is_fields(second) && !second.contains('~') && is_all_numbers(cursor.next_line());
            are_usual_lines || starts_rewrapped_fields(start)
        }
    }
}

/// Whether fields come next, however their lines are broken: many numbers, with no prose or tilde among them.
fn starts_rewrapped_fields(cursor: Cursor) -> bool {
    const WORDS: usize = 20;
    const NUMBERS: usize = 4;
    let is_a_field = |word: &&str| !word.contains(['~', '.', ',', '!', '?', ':', '#']);
    let words = cursor.rest.split_ascii_whitespace().take(WORDS).take_while(is_a_field);
    words.filter_map(values::number).count() >= NUMBERS
}

fn is_all_numbers(line: &str) -> bool {
    line.split_ascii_whitespace().take(3).filter_map(values::number).count() == 3
}

/// Whether a line starts as fields do: with numbers or capitals, and with none of the punctuation of prose.
pub fn is_fields(line: &str) -> bool {
    let mut evidence = 0;
    for word in line.split_ascii_whitespace().take(8) {
        if word.starts_with(['*', ';', '(']) {
            break;
        }
        if word.bytes().all(|byte| byte.is_ascii_digit()) {
            evidence += 2;
            continue;
        }
        let is_a_field = |byte: u8| {
            byte.is_ascii_alphanumeric() || matches!(byte, b'|' | b'&' | b'+' | b'-' | b'_' | b'\'' | b'"' | b'~')
        };
        if !word.bytes().all(is_a_field) && values::number(word).is_none() {
            return false;
        }
        if word.bytes().any(|byte| byte.is_ascii_digit()) {
            evidence += 2;
        } else if word.len() == 1 {
            // A lone capital is often the word "A" or "I".
            evidence += usize::from(word.starts_with(char::is_uppercase));
        } else if word.bytes().filter(u8::is_ascii_uppercase).count() >= 2 {
            evidence += 2;
        }
    }
    evidence >= 2
}
