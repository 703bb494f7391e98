//! The help and socials that come with a world.

use std::str::Lines;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{char, space0};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};

use super::{Dialect, colour, tables};
use crate::area::files::TextFile;
use crate::area::{Atlas, HelpEntry, Social, help};

const HIGHEST_MORTAL_LEVEL: u32 = 30;

/// The next line that is not blank.
fn next_heading<'a>(lines: &mut Lines<'a>) -> Option<&'a str> {
    lines.find(|line| !line.trim().is_empty())
}

pub fn read_help(file: &TextFile, dialect: Dialect, atlas: &mut Atlas) {
    let mut lines = file.text.lines();
    while let Some(heading) = next_heading(&mut lines)
        && !heading.starts_with('$')
    {
        let mut body = String::new();
        let mut level = 0;
        for line in lines.by_ref() {
            if let Some(number) = line.strip_prefix('#') {
                level = number.trim().parse().unwrap_or(0);
                break;
            }
            body.extend([line, "\n"]);
        }
        let text = colour::to_markup(&body, dialect);
        let staff_only = level > HIGHEST_MORTAL_LEVEL;
        atlas.help.push(HelpEntry { staff_only, ..HelpEntry::new(keywords(heading), text, help::Origin::Imported) });
    }
}

/// Splits the heading of a help page into keywords. Quotes join a phrase.
pub fn keywords(heading: &str) -> Vec<String> {
    let keyword = alt((
        delimited(char('"'), is_not("\""), char('"')),
        delimited(char('\''), is_not("'"), char('\'')),
        is_not(" \t"),
    ));
    let parsed: nom::IResult<_, _, ()> = many0(preceded(space0, keyword.map(str::to_lowercase))).parse(heading);
    parsed.map(|(_, keywords)| keywords).unwrap_or_default()
}

/// Reads a file of socials. Diku's have numbers for names. tbaMUD's have a `~` before each name and five more messages,
/// for body parts and objects.
pub fn read_socials(file: &TextFile, dialect: Dialect, atlas: &mut Atlas) {
    let mut lines = file.text.lines();
    while let Some(header) = next_heading(&mut lines)
        && !header.starts_with(['$', '-'])
    {
        let is_long = header.starts_with('~');
        let mut messages: [String; 13] = Default::default();
        let count = if is_long { 13 } else { 8 };
        for (index, line) in lines.by_ref().take(count).enumerate() {
            if !line.starts_with('#') {
                messages[index] = colour::to_markup(line, dialect).plain();
            } else if index == 2 && !is_long {
                // A social that takes no target ends here.
                break;
            }
        }
        let word = header.trim_start_matches('~').split_whitespace().next().unwrap_or("");
        let numbered = tables::DIKU_SOCIALS.iter().find(|(number, _)| number.to_string() == word);
        let name = numbered.map_or(word, |(_, name)| name);
        atlas.socials.push(social(name, messages.into()));
    }
}

/// Makes a social from its messages, in the order that the whole family writes them.
pub fn social(name: &str, messages: Vec<String>) -> Social {
    let message = |index: usize| messages.get(index).cloned().unwrap_or_default();
    Social {
        name: name.to_lowercase(),
        alone: [0, 1].map(message),
        target: [2, 4, 3].map(message),
        on_self: [6, 7].map(message),
        imported: true,
    }
}
