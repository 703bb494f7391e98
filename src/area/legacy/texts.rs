//! The help and socials that come with a world.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{char, space0};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};

use super::{Dialect, colour};
use crate::area::files::TextFile;
use crate::area::{Atlas, HelpEntry, Social};

const HIGHEST_MORTAL_LEVEL: u32 = 30;

pub fn read_help(file: &TextFile, dialect: Dialect, atlas: &mut Atlas) {
    let mut lines = file.text.lines();
    while let Some(heading) = lines.find(|line| !line.trim().is_empty()).filter(|line| !line.starts_with('$')) {
        let (mut body, mut level) = (String::new(), 0);
        for line in lines.by_ref() {
            if let Some(number) = line.strip_prefix('#') {
                level = number.trim().parse().unwrap_or(0);
                break;
            }
            body.extend([line, "\n"]);
        }
        let (text, staff_only) = (colour::to_markup(&body, dialect), level > HIGHEST_MORTAL_LEVEL);
        atlas.help.push(HelpEntry { keywords: keywords(heading), text, staff_only, imported: true });
    }
}

/// Quotes join a phrase.
pub fn keywords(heading: &str) -> Vec<String> {
    let keyword = alt((
        delimited(char('"'), is_not("\""), char('"')),
        delimited(char('\''), is_not("'"), char('\'')),
        is_not(" \t"),
    ));
    let parsed: nom::IResult<_, _, ()> = many0(preceded(space0, keyword.map(str::to_lowercase))).parse(heading);
    parsed.map(|(_, keywords)| keywords).unwrap_or_default()
}

/// Diku's have numbers for names. tbaMUD's has a `~` before each name and five more messages, for body parts and objects.
pub fn read_socials(file: &TextFile, dialect: Dialect, atlas: &mut Atlas) {
    let mut lines = file.text.lines();
    while let Some(header) = lines.find(|line| !line.trim().is_empty()).filter(|line| !line.starts_with(['$', '-'])) {
        let is_long = header.starts_with('~');
        let mut messages: [String; 13] = Default::default();
        for (index, line) in lines.by_ref().take(if is_long { 13 } else { 8 }).enumerate() {
            match line.starts_with('#') {
                true if index == 2 && !is_long => break,
                true => {}
                false => messages[index] = colour::to_markup(line, dialect).plain(),
            }
        }
        let word = header.trim_start_matches('~').split_whitespace().next().unwrap_or("");
        let numbered =
            super::tables::DIKU_SOCIALS.split(',').find_map(|pair| pair.strip_prefix(word)?.strip_prefix(' '));
        atlas.socials.push(social(numbered.unwrap_or(word), messages.into()));
    }
}

/// From the messages in the order that the whole family writes them.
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
