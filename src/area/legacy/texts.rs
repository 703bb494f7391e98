//! The help and socials that come with a world.

use std::path::Path;
use std::str::Lines;
use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{char, space0};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};

use super::Import;
use super::colour::{self, Scheme};
use super::dialect::circle;
use super::find::listed_in;
use super::reader::Reader;
use super::side_files::{self, value_of};
use crate::area::files::{self, TextFile};
use crate::area::{Atlas, CodeBase, HelpEntry, Social, Zone, help};
use crate::text::Markup;

/// Reads the help and socials of a Circle world, or of a Diku one, given the folder of its world files.
pub fn read_beside_circle(world: &Path, atlas: &mut Atlas, reader: &mut Reader) {
    let help = world.join("../text/help");
    let index = help.join("index");
    let mut pages: Vec<_> = if index.is_file() {
        listed_in(&index, &help).into_iter().map(|listed| listed.path).collect()
    } else {
        files::files_in(&help).into_iter().filter(|path| files::has_extension(path, "hlp")).collect()
    };
    pages.push(world.join("help_table"));
    for path in pages {
        if let Some(file) = read_if_present(&path, reader) {
            read_help(&file, atlas, reader);
        }
    }
    let mut fixed = |names: [&str; 2]| {
        let file = names.into_iter().find_map(|name| read_if_present(&world.join(name), reader));
        file.map(|file| reader.markup(&file.text)).unwrap_or_default()
    };
    let greeting = fixed(["../text/greetings", "greetings"]);
    let credits = fixed(["../text/credits", "credits"]);
    atlas.texts.offer(without_question(&greeting), credits);
    let socials = ["../misc/socials.new", "../misc/socials", "actions"];
    if let Some(file) = socials.into_iter().find_map(|name| read_if_present(&world.join(name), reader)) {
        read_socials(&file, atlas, reader);
    }
}

/// Merc and its descendants keep their greeting and their credits among their help.
pub fn take_from_help(atlas: &mut Atlas) {
    let page = |keywords: &[&str]| {
        let imported = || atlas.help.iter().filter(|page| page.origin == help::Origin::Imported);
        let found =
            keywords.iter().find_map(|keyword| imported().find(|page| page.keywords.iter().any(|own| own == keyword)));
        found.map(|page| page.text.clone()).unwrap_or_default()
    };
    let is_of_mercs_family =
        |zone: &Arc<Zone>| matches!(zone.source.plays_like, Some(CodeBase::Merc | CodeBase::Rom | CodeBase::Smaug));
    if atlas.zones.iter().any(is_of_mercs_family) {
        let greeting = without_question(&page(&["greeting", "greeting1"]));
        atlas.texts.offer(greeting, page(&["diku"]));
    }
}

/// The texts that CircleMUD shows by a command of their name, as files for a game's `help/`.
pub fn pages_beside(root: &Path, import: &Import) -> Vec<(String, String)> {
    let pages = [
        ("info", "info"),
        ("policies", "policies, policy, rules"),
        ("background", "background, story"),
        ("motd", "old motd"),
        ("news", "old news"),
    ];
    let page = |(name, keywords): (&str, &str)| {
        let text = files::read_text(&side_files::find(root, import, &format!("text/{name}"))?).ok()?;
        let markup = colour::to_markup(&text, import.colour_schemes | Scheme::At);
        if markup.is_empty() {
            return None;
        }
        // A file of the name of one of the engine's pages would take its place.
        let file = format!("help/world-{name}.txt");
        Some((file, format!("# {keywords}\n\n{}\n", markup.source().trim_end())))
    };
    pages.into_iter().filter_map(page).collect()
}

/// A greeting ends by asking for a name, which our own prompt does.
fn without_question(greeting: &Markup) -> Markup {
    let text = greeting.source().trim_end();
    let (above, last) = text.rsplit_once('\n').unwrap_or(("", text));
    let last = Markup::new(last).plain().to_lowercase();
    let asks = last.trim_end().ends_with(['?', ':']) || last.contains("name");
    Markup::new(if asks { above } else { text }.trim_start_matches('\n').trim_end())
}

/// Reads SMAUG's socials, and the numbers of its spells, given the folder of its areas.
pub fn read_beside_smaug(areas: &Path, atlas: &mut Atlas, reader: &mut Reader) {
    const MESSAGES: [&str; 8] =
        ["CharNoArg", "OthersNoArg", "CharFound", "OthersFound", "VictFound", "", "CharAuto", "OthersAuto"];
    if let Some(file) = read_if_present(&areas.join("../system/socials.dat"), reader) {
        for block in file.text.split("#SOCIAL").skip(1) {
            let messages = MESSAGES.map(|key| reader.markup(value_of(key, block)).plain());
            let name = value_of("Name", block);
            if !name.is_empty() {
                atlas.socials.push(social(name, messages.into()));
            }
        }
    }
    if let Some(file) = read_if_present(&areas.join("../system/skills.dat"), reader) {
        for block in file.text.split("#SKILL").skip(1) {
            if let Ok(slot) = value_of("Slot", block).parse() {
                reader.spells.insert(slot, value_of("Name", block).to_lowercase());
            }
        }
    }
}

fn read_if_present(path: &Path, reader: &mut Reader) -> Option<TextFile> {
    if path.is_file() { TextFile::read_or_leave_out(path, reader.findings) } else { None }
}

/// The next line that is not blank.
fn next_heading<'a>(lines: &mut Lines<'a>) -> Option<&'a str> {
    lines.find(|line| !line.trim().is_empty())
}

fn read_help(file: &TextFile, atlas: &mut Atlas, reader: &Reader) {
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
        let text = reader.markup(&body);
        let staff_only = level >= reader.dialect.tables().lowest_staff_level;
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
fn read_socials(file: &TextFile, atlas: &mut Atlas, reader: &Reader) {
    let mut lines = file.text.lines();
    while let Some(header) = next_heading(&mut lines)
        && !header.starts_with(['$', '-'])
    {
        let is_long = header.starts_with('~');
        let mut messages: [String; 13] = Default::default();
        let count = if is_long { 13 } else { 8 };
        for (index, line) in lines.by_ref().take(count).enumerate() {
            if !line.starts_with('#') {
                messages[index] = reader.markup(line).plain();
            } else if index == 2 && !is_long {
                // A social that takes no target ends here.
                break;
            }
        }
        let word = header.trim_start_matches('~').split_whitespace().next().unwrap_or("");
        let numbered = circle::DIKU_SOCIALS.iter().find(|(number, _)| number.to_string() == word);
        let name = numbered.map_or(word, |(_, name)| name);
        atlas.socials.push(social(name, messages.into()));
    }
}

/// Makes a social from its messages, in the order that the whole family writes them.
pub fn social(name: &str, messages: Vec<String>) -> Social {
    let message = |index: usize| messages.get(index).cloned().unwrap_or_default();
    Social {
        source: Default::default(),
        name: name.to_lowercase(),
        alone: [0, 1].map(message),
        target: [2, 4, 3].map(message),
        on_self: [6, 7].map(message),
        imported: true,
    }
}
