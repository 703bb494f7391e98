//! The lines that change or show the text, in ROM's form and in tbaMUD's.

use crate::game::core::Outcome;
use crate::text::Table;

/// Which lines a key is about. They are numbered from 1.
#[derive(Clone, Copy)]
pub enum Lines {
    All,
    Last,
    Between(usize, usize),
}

pub enum Key<'a> {
    List(Lines),
    /// Lists them with their numbers.
    Number(Lines),
    Clear,
    Delete(Lines),
    /// The new line gets that number.
    Insert(usize, &'a str),
    Change(usize, &'a str),
    Replace {
        old: &'a str,
        new: &'a str,
        is_everywhere: bool,
    },
    Format {
        lines: Lines,
        indents: bool,
    },
}

pub fn table() -> Table {
    let mut table = Table::new(&["Type", "Or", "To"]);
    let rows = [
        ["@", "/s", "finish, and keep the text"],
        [".q", "/a", "give up, and change nothing"],
        [".s", "/n", "show it with line numbers; /l without"],
        [".r 'old' 'new'", "/r 'old' 'new'", "replace words once; /ra everywhere"],
        [".lr 3 TEXT", "/e3 TEXT", "write line 3 anew"],
        [".li 3 TEXT", "/i3 TEXT", "insert a line before line 3"],
        [".ld 3", "/d3 or /d3-5", "delete lines; .d the last"],
        [".f", "/f", "reflow paragraphs, or indent a script"],
        [".c", "/c", "clear it"],
    ];
    for row in rows {
        table.row(row);
    }
    table
}

/// The key that a line is, or what is wrong with it. A line of the text gives `None`.
pub fn read(line: &str) -> Option<Outcome<Key<'_>>> {
    let line = line.trim_start();
    let letters = line.strip_prefix(['.', '/'])?;
    let rest = letters.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    let name = &line[..line.len() - rest.len()];
    if !rest.is_empty() && !rest.starts_with(|next: char| next.is_ascii_digit() || " '\"".contains(next)) {
        return None;
    }
    let (key, example) = match name {
        "/l" => (lines(rest, Lines::All).map(Key::List), "3-5"),
        ".s" | "/n" => (lines(rest, Lines::All).map(Key::Number), "3-5"),
        ".c" | "/c" if rest.trim().is_empty() => (Some(Key::Clear), ""),
        ".d" | ".ld" => (lines(rest, Lines::Last).map(Key::Delete), "3"),
        "/d" => (range(rest).map(Key::Delete), "3"),
        ".li" | "/i" => (numbered_line(rest).map(|(number, text)| Key::Insert(number, text)), "3 A new line."),
        ".lr" | "/e" => (numbered_line(rest).map(|(number, text)| Key::Change(number, text)), "3 A better line."),
        ".r" | "/r" | ".ra" | "/ra" => {
            let is_everywhere = name.ends_with('a');
            (two_quoted(rest).map(|(old, new)| Key::Replace { old, new, is_everywhere }), "'teh' 'the'")
        }
        ".f" | "/f" | "/fi" => {
            (lines(rest, Lines::All).map(|lines| Key::Format { lines, indents: name == "/fi" }), "3-5")
        }
        _ => return None,
    };
    Some(
        key.ok_or_else(|| {
            format!("Write that as in: {name} {example}\nNothing was changed. .h lists the keys.").into()
        }),
    )
}

fn lines(typed: &str, by_default: Lines) -> Option<Lines> {
    if typed.trim().is_empty() { Some(by_default) } else { range(typed) }
}

/// Reads `3` or `3-5`.
fn range(typed: &str) -> Option<Lines> {
    let (first, last) = typed.split_once('-').unwrap_or((typed, typed));
    Some(Lines::Between(first.trim().parse().ok()?, last.trim().parse().ok()?))
}

/// Only one blank parts the number from the text, so that a line can be indented.
fn numbered_line(typed: &str) -> Option<(usize, &str)> {
    let typed = typed.trim_start();
    let (number, text) = typed.split_once(' ').unwrap_or((typed, ""));
    Some((number.parse().ok()?, text))
}

/// Reads two texts, each a word or in quotes. The second may be empty.
fn two_quoted(typed: &str) -> Option<(&str, &str)> {
    let (old, rest) = quoted(typed)?;
    let (new, rest) = quoted(rest)?;
    if old.is_empty() || !rest.trim().is_empty() { None } else { Some((old, new)) }
}

fn quoted(typed: &str) -> Option<(&str, &str)> {
    let typed = typed.trim_start();
    let quote = typed.chars().next()?;
    let Some(inside) = typed.strip_prefix(['\'', '"']) else {
        return Some(typed.split_once(' ').unwrap_or((typed, "")));
    };
    // A quote that a letter follows is an apostrophe.
    let closes = |&(at, _): &(usize, &str)| !inside[at + 1..].starts_with(|next: char| next != ' ');
    let (end, _) = inside.match_indices(quote).find(closes)?;
    Some((&inside[..end], &inside[end + 1..]))
}
