//! Helpers for plain strings: small pieces of English, and the decoding of bytes into text.

use std::collections::HashMap;
use std::fmt::Display;
use std::hash::Hash;

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    match characters.next() {
        Some(first) => first.to_uppercase().chain(characters).collect(),
        None => String::new(),
    }
}

/// A number with its noun: "1 room", "2 rooms".
pub fn count<N: Display>(number: N, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// A list as it is said: "Ann", "Ann and Bob", "Ann, Bob and Cara".
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    }
}

/// What someone typed, short enough to quote back.
pub fn excerpt(typed: &str) -> String {
    match typed.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &typed[..end]),
        None => typed.to_owned(),
    }
}

/// Whether `word` starts with `prefix`, without regard to letter case.
pub fn starts_with(word: &str, prefix: &str) -> bool {
    if word.is_ascii() {
        word.as_bytes().get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
    } else {
        word.to_lowercase().starts_with(&prefix.to_lowercase())
    }
}

/// The text of a file as people save it: UTF-8, UTF-16 with its mark, or Latin-1; any line ending; tabs.
/// Control characters are dropped, so that no file can steer a player's terminal.
pub fn decode_file(bytes: &[u8]) -> Result<String, String> {
    let mut text = match bytes {
        [0xff, 0xfe, rest @ ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => decode_utf16(rest, u16::from_be_bytes),
        // Most files are plain ASCII, and need no cleaning.
        _ if all_bytes(bytes, |byte| matches!(byte, b'\n' | b'\t' | b' '..=b'~')) => return Ok(decode_bytes(bytes)),
        _ => match bytes.iter().position(|&byte| byte == 0) {
            Some(at) => return Err(format!("this is not a text file: byte {at} is zero")),
            None => decode_bytes(bytes),
        },
    };

    // A file with no line feeds ends its lines with carriage returns.
    if !text.contains('\n') {
        text = text.replace('\r', "\n");
    }
    // A colour code goes whole, or its tail would be left as text.
    let mut text = without_ansi_codes(&text);
    text.retain(|character| matches!(character, '\n' | '\t') || !super::is_unprintable(character));
    Ok(text)
}

fn decode_utf16(bytes: &[u8], read_unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.chunks_exact(2).map(|pair| read_unit([pair[0], pair[1]])).collect();
    String::from_utf16_lossy(&units)
}

/// Whether every byte fits. It does not stop early, so that it compiles to vector instructions.
pub fn all_bytes(bytes: &[u8], fits: impl Fn(u8) -> bool) -> bool {
    bytes.iter().fold(true, |all, &byte| all & fits(byte))
}

fn without_ansi_codes(text: &str) -> String {
    let mut parts = text.split('\x1b');
    let mut kept = parts.next().unwrap_or("").to_owned();
    for part in parts {
        kept.push_str(after_ansi_code(part).unwrap_or(part));
    }
    kept
}

/// What follows a code such as `[1;31m`, if the text starts with one.
fn after_ansi_code(text: &str) -> Option<&str> {
    let parameters = text.strip_prefix('[')?;
    let ending = parameters.trim_start_matches(|character: char| character.is_ascii_digit() || character == ';');
    ending.strip_prefix(|character: char| character.is_ascii_alphabetic())
}

/// Reads bytes as UTF-8, and each stray byte as Latin-1.
pub fn decode_bytes(bytes: &[u8]) -> String {
    if let Ok(text) = std::str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

/// Each different name once, in order: "a rat (x3)", "a cat".
pub fn tally<T: Display + Clone + Eq + Hash>(names: impl IntoIterator<Item = T>) -> Vec<String> {
    let with_count =
        |(name, count): (T, usize)| if count == 1 { name.to_string() } else { format!("{name} (x{count})") };
    counted(names).into_iter().map(with_count).collect()
}

/// Each different value once, in order, with how often it came.
pub fn counted<T: Clone + Eq + Hash>(values: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut counted: Vec<(T, usize)> = Vec::new();
    let mut indexes = HashMap::new();
    for value in values {
        if let Some(&index) = indexes.get(&value) {
            let (_, count): &mut (T, usize) = &mut counted[index];
            *count += 1;
        } else {
            indexes.insert(value.clone(), counted.len());
            counted.push((value, 1));
        }
    }
    counted
}
