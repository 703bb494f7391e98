//! Takes a file of Merc's family apart into its sections. One with an unknown name is told by what it holds.

use super::lists::{self, Help};
use crate::area::Severity;
use crate::area::files::TextFile;
use crate::area::legacy::keyed::looks_keyed;
use crate::area::legacy::layout;
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::{Cursor, Ending, Record, Splitter, StringEnd, expected, header, opening, section_name};
use crate::area::legacy::written::Kind;
use crate::rules::Named;
use crate::text::words::count;

/// What a section is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    /// `#AREA`, with strings.
    Header,
    /// `#AREADATA`, with keys.
    KeyedHeader,
    /// One of the sections that SMAUG adds to its header.
    Setting,
    Records(Kind),
    /// One keyed record, as SmaugFUSS writes them.
    Record(Kind),
    Resets,
    Shops,
    Repairs,
    Specials,
    Helps,
    Socials,
    Programs,
    /// It holds nothing, or nothing that has a use here.
    Idle,
    End,
}

#[rustfmt::skip]
const PARTS: &[(&str, Part)] = &[
    ("AREA", Part::Header), ("AREADATA", Part::KeyedHeader), ("DAWNAREADATA", Part::KeyedHeader),
    ("MOBILES", Part::Records(Kind::Mobile)), ("MOBOLD", Part::Records(Kind::Mobile)),
    ("OBJECTS", Part::Records(Kind::Object)), ("OBJOLD", Part::Records(Kind::Object)),
    ("ROOMS", Part::Records(Kind::Room)), ("ROOMDATA", Part::Records(Kind::Room)),
    ("MOBILE", Part::Record(Kind::Mobile)), ("OBJECT", Part::Record(Kind::Object)), ("ROOM", Part::Record(Kind::Room)),
    ("RESETS", Part::Resets), ("RESETS2", Part::Resets), ("SHOPS", Part::Shops), ("SPECIALS", Part::Specials),
    ("HELPS", Part::Helps), ("SOCIALS", Part::Socials), ("MOBPROGS", Part::Programs), ("MUDPROGS", Part::Programs),
    ("VERSION", Part::Setting), ("AUTHOR", Part::Setting), ("RANGES", Part::Setting), ("FLAGS", Part::Setting),
    ("RESETMSG", Part::Setting), ("ECONOMY", Part::Setting), ("CLIMATE", Part::Setting), ("CREDITS", Part::Setting),
    ("NEIGHBOR", Part::Setting), ("SPELLLIMIT", Part::Setting), ("REPAIRS", Part::Repairs),
    ("FUSSAREA", Part::Idle), ("AFKAREA", Part::Idle), ("ENDAREADATA", Part::Idle),
    ("$", Part::End), ("ENDAREA", Part::End), ("END", Part::End),
];

/// What a section holds.
pub enum Content<'a> {
    Text(Cursor<'a>),
    Records { records: Vec<Record<'a>>, is_keyed: bool },
    Helps(Vec<Help<'a>>),
}

pub struct Section<'a> {
    pub name: String,
    pub line: u32,
    pub part: Part,
    pub content: Content<'a>,
}

fn part_called(name: &str) -> Option<Part> {
    PARTS.iter().find(|(known, _)| *known == name).map(|&(_, part)| part)
}

/// Whether the text starts with the name of a section that some server has.
pub fn is_known(text: &str) -> bool {
    section_name(text).is_some_and(|name| part_called(&name).is_some_and(|part| part != Part::End))
}

/// The name of the section that starts here. An unknown one must be in capitals, unlike a colour code.
pub fn starts_here(text: &str) -> Option<String> {
    section_name(text).filter(|name| part_called(name).is_some() || text[1..].starts_with(name.as_str()))
}

/// Takes the text up to the next line that starts a section of which `ends` is true.
fn take_until<'a>(cursor: &mut Cursor<'a>, ends: impl Fn(&str) -> bool) -> Cursor<'a> {
    let text = cursor.rest;
    let starts_a_line = |at: usize| {
        let before = text[..at].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with(['\n', '~'])
    };
    let is_the_end = |&at: &usize| starts_a_line(at) && starts_here(&text[at..]).is_some_and(|name| ends(&name));
    let length = memchr::memchr_iter(b'#', text.as_bytes()).find(is_the_end).unwrap_or(text.len());
    cursor.split_off(length)
}

/// Takes a file apart. What belongs to no section that we know is reported.
pub fn split<'a>(file: &'a TextFile, reader: &mut Reader) -> Vec<Section<'a>> {
    let mut sections: Vec<Section> = Vec::new();
    let mut cursor = Cursor::new(&file.text);
    loop {
        cursor.skip_comments();
        let line = cursor.line;
        reader.source.line = line;
        if cursor.is_at_end() {
            reader.report_cut_off(file, "'#$'");
            return sections;
        }
        let name = starts_here(cursor.rest).unwrap_or_default();
        if !name.is_empty() {
            cursor.take(1 + name.len());
        }
        let part = match part_called(&name) {
            Some(Part::End) => return sections,
            Some(Part::Record(kind)) if header(cursor.peek_line()).is_some() => Part::Records(kind),
            Some(part) => part,
            None => match unknown(&name, &mut cursor, reader) {
                Some(part) => part,
                None => continue,
            },
        };
        let content = content(part, &mut cursor, reader);
        match (sections.last_mut(), content) {
            (
                Some(Section { part: latest, content: Content::Records { records, .. }, .. }),
                Content::Records { records: more, .. },
            ) if *latest == part && matches!(part, Part::Record(_)) => {
                records.extend(more);
            }
            (_, content) => sections.push(Section { name, line, part, content }),
        }
    }
}

fn splitter(kind: Option<Kind>) -> Splitter {
    Splitter { ending: Ending::Zero, string_end: StringEnd::First, kind }
}

fn content<'a>(part: Part, cursor: &mut Cursor<'a>, reader: &mut Reader) -> Content<'a> {
    match part {
        Part::Helps => Content::Helps(lists::helps(cursor, reader)),
        Part::Records(kind) => records(kind, cursor, reader),
        Part::Record(_) => {
            // A record's own blocks have names too, and those do not end it.
            let text = take_until(cursor, |name| part_called(name).is_some());
            let number = |line: &str| {
                let mut words = Cursor::new(line);
                if words.word().eq_ignore_ascii_case("Vnum") { words.optional_number() } else { None }
            };
            let record = Record { number: text.rest.lines().find_map(number).unwrap_or(-1), text };
            Content::Records { records: vec![record], is_keyed: true }
        }
        Part::Programs | Part::Shops if header(cursor.peek_line()).is_some() => {
            let split = splitter(None).split(*cursor);
            *cursor = split.after.unwrap_or_default();
            Content::Records { is_keyed: looks_keyed(&split.records), records: split.records }
        }
        _ => Content::Text(take_until(cursor, |_| true)),
    }
}

fn records<'a>(kind: Kind, cursor: &mut Cursor<'a>, reader: &mut Reader) -> Content<'a> {
    let plain = splitter(None).split(*cursor);
    let is_keyed = looks_keyed(&plain.records);
    let mut split = if is_keyed { plain } else { splitter(Some(kind)).split(*cursor) };
    let line = split.before.next_line();
    if split.before.rest.contains('~') || line.contains('~') {
        reader.leave_out(kind.name(), split.before.fault(expected("'#' and a vnum", line)));
    } else if !line.is_empty() {
        reader.pass_over("preamble", line);
    }
    *cursor = split.after.unwrap_or_default();
    Content::Records { records: split.records, is_keyed }
}

/// What a section with an unknown name is, or text that stands in none. If it is nothing that we know, it is taken.
fn unknown(name: &str, cursor: &mut Cursor, reader: &mut Reader) -> Option<Part> {
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let is_about_scripts = has(&["PROG", "TRIG", "FUN", "SCRIPT", "SPEC", "RESET"]);
    let title = if name.is_empty() { cursor.peek_line().to_owned() } else { format!("#{name}") };
    if !name.is_empty() {
        cursor.rest_of_line();
    }
    if header(cursor.peek_line()).is_some_and(|(number, _)| number > 0) {
        let split = splitter(None).split(*cursor);
        let by_name = [("ROOM", Kind::Room), ("MOB", Kind::Mobile), ("OBJ", Kind::Object), ("ITEM", Kind::Object)];
        let by_name = by_name.into_iter().find(|(part, _)| name.contains(part)).map(|(_, kind)| kind);
        let has_strings = split.records.iter().any(|record| record.text.rest.matches('~').count() >= 3);
        let kind = layout::kind_of(&splitter(Some(by_name.unwrap_or(Kind::Room))).split(*cursor).records)
            .filter(|&kind| by_name.is_none_or(|named| named == kind));
        let kind = if has_strings { kind.or(by_name) } else { kind };
        if !is_about_scripts && let Some(kind) = kind {
            let message =
                format!("'{title}' starts no section of the stock format; by what follows it, it is read as {kind}s");
            let severity = if by_name == Some(kind) { Severity::Note } else { Severity::Warning };
            reader.findings.add(severity, "guessed", &reader.source, None, message);
            return Some(Part::Records(kind));
        }
        let what = format!("'{title}', with {}, is no section that we know", count(split.records.len(), "record"));
        let has_fields = |record: &Record| opening(record.text, Kind::Room, StringEnd::First, 2).is_ok();
        if !is_about_scripts && has_strings && (name.is_empty() || split.records.iter().any(has_fields)) {
            let advice = "if they are rooms, mobiles or objects, call it #ROOMS, #MOBILES or #OBJECTS";
            reader.leave_out("section", cursor.fault(format!("{what}; {advice}")));
        } else {
            reader.warn(format!("{what}, and is passed over"));
        }
        *cursor = split.after.unwrap_or_default();
        return None;
    }
    let renamed = [("RESET", Part::Resets), ("SHOP", Part::Shops), ("AREA", Part::KeyedHeader)];
    let first_word = cursor.peek_word();
    let fits = |part: Part| match part {
        Part::Resets => ["M", "O", "D", "S"].contains(&first_word),
        Part::Shops => first_word.parse::<u32>().is_ok(),
        _ => !name.starts_with("END") && first_word.starts_with(char::is_alphabetic),
    };
    if let Some((_, part)) = renamed.into_iter().find(|&(word, part)| name.contains(word) && fits(part)) {
        return Some(part);
    }
    if name.is_empty() {
        // Stray text may end with a record's header, which is looked at next.
        cursor.rest_of_line();
    } else {
        take_until(cursor, |_| true);
    }
    if title != "#0" {
        reader.pass_over(if name.is_empty() { "stray" } else { name }, &title);
    }
    None
}
