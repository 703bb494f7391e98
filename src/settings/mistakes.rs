//! Mistakes in a TOML file, in words for whoever wrote it. The settings and the area files share them.

use std::collections::BTreeMap;

use toml::de::DeTable;

/// Parsing takes memory by the token, a few hundred bytes for each. This is several times all of tbaMUD's world.
const MAX_TOKENS: usize = 8_000_000;

/// Where each line of a text starts, to find the line of a byte.
pub struct Lines<'a> {
    text: &'a str,
    /// The first line starts at 0, and is left out.
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Lines<'a> {
        Lines { text, starts: text.match_indices('\n').map(|(at, _)| at + 1).collect() }
    }

    /// The number of the line that holds the byte, counted from 1.
    pub fn number_at(&self, offset: usize) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32 + 1
    }

    /// The text of the line of that number.
    pub fn text(&self, number: u32) -> &'a str {
        self.text[self.start_of(number)..].lines().next().unwrap_or("")
    }

    /// The byte at which a line starts. Past the last line, that is the end of the text.
    pub fn start_of(&self, number: u32) -> usize {
        if number > 1 { self.starts.get(number as usize - 2).copied().unwrap_or(self.text.len()) } else { 0 }
    }

    /// The number of the line that holds the byte, and the text of that line before it.
    pub fn place_of(&self, offset: usize) -> (u32, &'a str) {
        let number = self.number_at(offset);
        (number, &self.text[self.start_of(number)..offset])
    }
}

/// Parses a text. After a syntax error nothing in it can be trusted, so the error is a message for each line with one.
pub fn parse<'a>(lines: &Lines<'a>) -> Result<DeTable<'a>, BTreeMap<u32, String>> {
    // A token is at least a byte, so a short text needs no counting.
    if lines.text.len() > MAX_TOKENS
        && let Some(token) = toml_parser::Source::new(lines.text).lex().nth(MAX_TOKENS)
    {
        let message = format!("by here the file has {MAX_TOKENS} keys, values and signs, which is the most; split it");
        return Err(BTreeMap::from([(lines.number_at(token.span().start()), message)]));
    }
    let (root, errors) = DeTable::parse_recoverable(lines.text);
    let mut by_line = BTreeMap::new();
    for error in &errors {
        let line = lines.number_at(error.span().map_or(0, |span| span.start));
        by_line.entry(line).or_insert_with(|| explain(error.message(), lines.text(line)));
    }
    if by_line.is_empty() { Ok(root.into_inner()) } else { Err(by_line) }
}

/// Word processors and web pages bring in characters that look right, and that the parser's own message hides.
fn explain(complaint: &str, line: &str) -> String {
    let mut message = complaint.replace('`', "'");
    if complaint == "duplicate key" && line.trim_start().starts_with('[') {
        message += "; the file has this heading already, so put the lines under that one";
    } else if complaint == "duplicate key" {
        message += "; an earlier line sets it already, so keep one of the two";
    }
    if line.contains(['\u{a0}', '\u{202f}']) {
        message += "; the line has a no-break space, where TOML needs a plain one";
    }
    let value = line.split_once('=').map_or("", |(_, value)| value);
    let value = value.trim_start().trim_start_matches(['[', ' ']);
    if value.starts_with(['\u{201c}', '\u{201d}', '\u{201e}', '\u{2018}', '\u{2019}']) {
        message += "; the line has curly quotes, where TOML needs straight ones";
    }
    message
}

/// Rewords serde's complaint about a value, without the names of Rust types.
pub fn plain_words(complaint: &str) -> String {
    let (found, expected) = match complaint.rsplit_once(", expected ") {
        Some(halves) if complaint.starts_with("invalid") => halves,
        _ => return complaint.replace('`', "'"),
    };
    let expected = match expected {
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" => "a whole number from 0 to 4294967295",
        "u64" => "a whole number, 0 or more",
        "i32" | "i64" => "a whole number of at most nine digits",
        "a string" | "path string" => "text in quotes",
        "a boolean" => "true or false",
        "a sequence" | "a list" => "a list in [brackets]",
        "a map" => "a table in {braces}",
        other if other.starts_with("struct") => "a table in {braces}",
        other => other,
    };
    let found = found.split_once(": ").map_or(found, |(_, value)| value);
    format!("expected {expected}, found {}", found.replace('`', ""))
}
