//! Areas are often published with letters such as `QQ` where the zone's number goes.

use std::collections::BTreeMap;

use super::{FILE, Hints};
use crate::area::Findings;
use crate::area::files::TextFile;

pub fn is_a_placeholder(letters: &str) -> bool {
    (2..=3).contains(&letters.len()) && letters.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// A word such as `QQ05`, as its letters and its digits.
fn parts(word: &str) -> (&str, &str) {
    word.split_at(word.trim_end_matches(|last: char| last.is_ascii_digit()).len())
}

/// The placeholder in a header such as `#QQ05`, or in a zone's `#QQ`.
fn in_header(line: &str) -> Option<&str> {
    let (letters, digits) = parts(line.trim_end().trim_end_matches('~').strip_prefix('#')?);
    let is_doubled = letters.len() == 2 && letters.as_bytes()[0] == letters.as_bytes()[1];
    if is_a_placeholder(letters) && (digits.len() == 2 || is_doubled) { Some(letters) } else { None }
}

/// The file with the owner's numbers for its placeholders. If its first record still has one, that is an error.
pub fn fill_in(file: TextFile, hints: &Hints, findings: &mut Findings) -> Option<TextFile> {
    let file = if hints.placeholders.is_empty() {
        file
    } else {
        TextFile::new(&file.source.file, filled(&file.text, &hints.placeholders).into(), findings)
    };
    let is_a_record = |line: &str| in_header(line).is_some() || has_a_vnum(line);
    let Some((index, line)) = file.text.lines().enumerate().find(|(_, line)| is_a_record(line)) else {
        return Some(file);
    };
    let Some(letters) = in_header(line) else { return Some(file) };
    let message = format!(
        "'{letters}' is a placeholder for the zone's number. Give the number in an {FILE} beside this file: \
         the line [placeholders], and then {letters} = 120"
    );
    findings.error("placeholder", &file.source.at(index as u32 + 1), None, message);
    None
}

fn has_a_vnum(line: &str) -> bool {
    crate::area::legacy::scan::header(line.trim_end_matches('~')).is_some_and(|(number, _)| number > 0)
}

fn filled(text: &str, numbers: &BTreeMap<String, u32>) -> String {
    let mut filled = String::with_capacity(text.len());
    for piece in text.split_inclusive(|c: char| !c.is_ascii_alphanumeric()) {
        let word = piece.trim_end_matches(|last: char| !last.is_ascii_alphanumeric());
        let (letters, digits) = parts(word);
        let number = numbers.iter().find(|(placeholder, _)| placeholder.eq_ignore_ascii_case(letters));
        match number {
            // Alone, the letters are a placeholder only as the owner spells them, since they may also be a word.
            Some((placeholder, number)) if !digits.is_empty() || placeholder == letters => {
                filled += &number.to_string();
                filled += &piece[letters.len()..];
            }
            _ => filled += piece,
        }
    }
    filled
}
