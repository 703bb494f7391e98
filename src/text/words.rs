//! Helpers for plain strings: small pieces of English, and the decoding of bytes into text.

use std::fmt::Display;
use std::hash::Hash;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use indexmap::IndexMap;

/// The detector takes a country's domain as a hint. English with a stray accent says too little by itself, and is
/// nearly always in Windows-1252.
const WESTERN_DOMAIN: &[u8] = b"uk";

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    let mut capitalised = String::with_capacity(text.len());
    if let Some(first) = characters.next() {
        capitalised.extend(first.to_uppercase());
    }
    capitalised + characters.as_str()
}

/// A number with its noun: "1 room", "2 rooms".
pub fn count<N: Display>(number: N, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// A list as it is said: "Ann", "Ann and Bob", "Ann, Bob and Cara".
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    joined(items, "and")
}

/// A list of choices: "Ann", "Ann or Bob", "Ann, Bob or Cara".
pub fn alternatives<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    joined(items, "or")
}

fn joined<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// A noun after "a" or "an", as its first letter suggests: "a pilot", "an engineer".
pub fn with_article(noun: impl Display) -> String {
    let noun = noun.to_string();
    let starts_like_you = ["uni", "use", "eu"].iter().any(|start| noun.starts_with(start));
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) && !starts_like_you { "an" } else { "a" };
    format!("{article} {noun}")
}

/// The words of a text, with one blank between each two and none around them.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Text as it may stand between two tags of HTML or SVG.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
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

/// The text of a file as people save it: in any encoding, with any line ending, and with tabs.
/// Control characters are dropped, so that no file can steer a player's terminal.
pub fn decode_file(bytes: &[u8]) -> Result<String, String> {
    // Most files are plain ASCII, and need no cleaning.
    if all_bytes(bytes, |byte| (b' '..=b'~').contains(&byte) | (byte == b'\n') | (byte == b'\t')) {
        return Ok(decode_bytes(bytes));
    }
    if Encoding::for_bom(bytes).is_none()
        && let Some(at) = bytes.iter().position(|&byte| byte == 0)
    {
        return Err(format!("this is not a text file: byte {at} is zero. If it is meant to be, save it as UTF-8"));
    }
    let mut text = decode_bytes(bytes);

    // A file with no line feeds ends its lines with carriage returns.
    if !text.contains('\n') {
        text = text.replace('\r', "\n");
    }
    // A colour code goes whole, or its tail would be left as text.
    let mut text = without_ansi_codes(&text);
    text.retain(|character| matches!(character, '\n' | '\t') || !super::is_unprintable(character));
    Ok(text)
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

fn decode_bytes(bytes: &[u8]) -> String {
    FileEncoding::of(bytes).decode(bytes)
}

/// How a file's text is written as bytes.
#[derive(Clone, Copy)]
pub struct FileEncoding {
    encoding: &'static Encoding,
    has_mark: bool,
}

impl FileEncoding {
    /// The encoding that the byte order mark names, or that the bytes seem to be in.
    pub fn of(bytes: &[u8]) -> FileEncoding {
        if let Some((encoding, _)) = Encoding::for_bom(bytes) {
            return FileEncoding { encoding, has_mark: true };
        }
        // The detector would say the same of valid UTF-8, but takes a hundred times as long.
        let encoding = if std::str::from_utf8(bytes).is_ok() {
            encoding_rs::UTF_8
        } else {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow)
        };
        FileEncoding { encoding, has_mark: false }
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        let (text, _, _) = self.encoding.decode(bytes);
        text.into_owned()
    }

    /// A text with a letter that the encoding lacks is written as UTF-8.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.has_mark { format!("\u{feff}{text}") } else { text.to_owned() };
        if self.encoding == encoding_rs::UTF_16LE {
            return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        if self.encoding == encoding_rs::UTF_16BE {
            return text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        }
        let (bytes, _, lacks_a_letter) = self.encoding.encode(&text);
        if lacks_a_letter { text.into_bytes() } else { bytes.into_owned() }
    }
}

/// Each different name once, in order: "a rat (x3)", "a cat".
pub fn tally<T: Display + Clone + Eq + Hash>(names: impl IntoIterator<Item = T>) -> Vec<String> {
    let with_count =
        |(name, count): (T, usize)| if count == 1 { name.to_string() } else { format!("{name} (x{count})") };
    counted(names).into_iter().map(with_count).collect()
}

/// Each different value once, in order, with how often it came.
pub fn counted<T: Eq + Hash>(values: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let values = values.into_iter();
    let (_, most) = values.size_hint();
    let mut counts = IndexMap::with_capacity_and_hasher(most.unwrap_or(0), foldhash::fast::RandomState::default());
    for value in values {
        *counts.entry(value).or_insert(0) += 1;
    }
    counts.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_in_an_older_encoding_is_read_as_it_was_written() {
        let western = [
            "\u{201c}Eels,\u{201d} she said \u{2014} it\u{2019}s \u{20ac}5\u{2026}",
            "A na\u{ef}ve rat.",
            "It costs \u{a3}5.",
            "El se\u{f1}or.",
            "Cr\u{e8}me br\u{fb}l\u{e9}e.",
            "A Bl\u{e5}b\u{e6}r from Troms\u{f8}.",
            "\u{a9} 1994, 90\u{b0}, \u{bd} a pie.",
            "say voil\u{e0}",
            "port =\u{a0}5",
        ];
        let others = [
            (encoding_rs::WINDOWS_1251, "Старый амбар стоит у самой реки, и в нём пахнет сеном."),
            (encoding_rs::SHIFT_JIS, "古い納屋が川のそばに立っていて、干し草のにおいがします。"),
        ];
        let western = western.map(|text| (encoding_rs::WINDOWS_1252, text));
        for (encoding, text) in western.into_iter().chain(others) {
            let (bytes, _, _) = encoding.encode(text);
            assert_eq!(decode_file(&bytes).unwrap(), text);
        }
    }

    #[test]
    fn a_byte_order_mark_decides_the_encoding_and_is_no_part_of_the_text() {
        let marked = "\u{feff}caf\u{e9} \u{1f41f}\r\n";
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [marked.as_bytes(), &little, &big] {
            assert_eq!(decode_file(bytes).unwrap(), "caf\u{e9} \u{1f41f}\n");
        }
        assert!(decode_file(&little[2..]).unwrap_err().contains("save it as UTF-8"));
    }
}
