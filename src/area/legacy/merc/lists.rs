//! The sections that are lists: shops, specials, help and socials.

use std::sync::Arc;

use super::sections;
use crate::area::legacy::colour::{self, Scheme};
use crate::area::legacy::dialect::{Meaning, Vocabulary};
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::values::{self, clamped};
use crate::area::legacy::scan::{Cursor, Parsed, Record, StringEnd, expected};
use crate::area::legacy::written::folded;
use crate::area::legacy::{protos, texts};
use crate::area::{Atlas, Buys, HelpEntry, ObjectType, Shop, Source, help};
use crate::rules::Vnum;

/// Runs `entry` on each line up to the one that is `closer`. A line that it cannot read is left out as a `what`.
pub fn each_line<'a>(
    mut cursor: Cursor<'a>,
    closer: &str,
    what: &'static str,
    reader: &mut Reader,
    mut entry: impl FnMut(Cursor<'a>, &mut Reader) -> Parsed<()>,
) {
    reader.vnum = None;
    loop {
        // Each entry is kept to its line, so that one that is short of a number cannot take the next.
        let rest = cursor.next_line();
        let line = Cursor { rest, line: cursor.line };
        reader.source.line = cursor.line;
        let is_closed = line.peek_word().eq_ignore_ascii_case(closer) && (closer != "S" || !has_numbers(line));
        if rest.is_empty() || is_closed {
            break;
        }
        if let Err(mut fault) = entry(line, reader) {
            fault.message = fault.message.replace("the text ends", "the line ends").replace("; it may be cut off", "");
            reader.leave_out(what, fault);
        }
    }
    let after = cursor.next_line();
    if !after.is_empty() && after != closer {
        reader.source.line = cursor.line;
        reader.pass_over(what, after);
    }
}

/// A game may have a reset of its own with the letter that closes the list.
fn has_numbers(mut line: Cursor) -> bool {
    line.word();
    line.optional_number().and(line.optional_number()).is_some()
}

/// Reads a shop's line from after its keeper: the types that it buys, two percentages and its hours.
pub fn shop(keeper: Vnum, mut line: Cursor, atlas: &mut Atlas, reader: &mut Reader) -> Parsed<()> {
    const STOCK_TYPES: usize = 5;
    let text = line.rest;
    let numbers: Vec<i64> = std::iter::from_fn(|| line.optional_number()).take(64).collect();
    // A game that has more types has its prices and hours further along.
    let are_terms = |terms: &[i64]| matches!(*terms, [(50..), (0..), 0..=24, 0..=24]);
    let found = (STOCK_TYPES..numbers.len()).find(|&start| numbers.get(start..start + 4).is_some_and(are_terms));
    let types = found.unwrap_or(STOCK_TYPES);
    let Some(&[markup, offer, opens, closes]) = numbers.get(types..types + 4) else {
        return Err(line.fault(expected("a shop's ten numbers", text.trim())));
    };
    let kinds = numbers[..types].iter().filter(|&&kind| kind > 0).filter_map(|&kind| protos::type_bought(kind, reader));
    add_shop(keeper, kinds.collect(), [markup, offer, opens, closes], atlas, reader);
    Ok(())
}

/// Reads one of Dawn of Time's shops, which are keyed records under their keepers' vnums.
pub fn keyed_shop(record: &Record, atlas: &mut Atlas, reader: &mut Reader) -> Parsed<()> {
    const TERMS: [&str; 4] = ["profitbuy", "profitsell", "openhour", "closehour"];
    let mut cursor = record.text;
    let keeper = values::vnum(record.number).map_err(|message| cursor.fault(message))?;
    let mut kinds = Vec::new();
    let mut terms = [100, 100, 0, 23];
    while !cursor.is_at_end() {
        let key = folded(cursor.word());
        if let Some(index) = TERMS.iter().position(|&term| term == key) {
            terms[index] = cursor.number(TERMS[index])?;
        }
        let value = cursor.rest_of_line().trim_end_matches('~');
        if let ("buytype", Some(Meaning::Is(kind))) = (key.as_str(), ObjectType::of_word(value)) {
            kinds.push(kind);
        }
    }
    add_shop(keeper, kinds, terms, atlas, reader);
    Ok(())
}

fn add_shop(
    keeper: Vnum,
    kinds: Vec<ObjectType>,
    [markup, offer, opens, closes]: [i64; 4],
    atlas: &mut Atlas,
    reader: &Reader,
) {
    let markup = clamped(markup, 0, 100_000);
    let hours = clamped(opens, 0, 23)..=clamped(closes, 0, 23);
    atlas.shops.push(Arc::new(Shop {
        buys: kinds.into_iter().map(|kind| Buys { kind, filter: String::new() }).collect(),
        markup,
        offer: clamped(offer, 0, markup),
        hours: if hours == (0..=23) { Vec::new() } else { vec![hours] },
        ..Shop::plain(reader.source.clone(), Some(keeper))
    }));
}

/// Reads a line such as `M 3010 spec_fido`, as the mobile and the name. A line with another letter is passed over.
pub fn mobile_and_name<'a>(mut line: Cursor<'a>, reader: &mut Reader) -> Parsed<Option<(Vnum, &'a str)>> {
    if !line.rest.starts_with(['M', 'm']) || line.rest[1..].starts_with(char::is_alphabetic) {
        reader.pass_over("special", line.rest);
        return Ok(None);
    }
    line.take(1);
    let mobile = line.vnum("the mobile")?;
    match line.word() {
        "" => Err(line.fault(expected("a name", ""))),
        name => Ok(Some((mobile, name))),
    }
}

/// A page of help as written.
pub struct Help<'a> {
    level: i64,
    keywords: &'a str,
    text: &'a str,
}

/// Takes the pages up to the one whose keyword is `$`. Their text may have any line in it, even a section's name.
pub fn helps<'a>(cursor: &mut Cursor<'a>, reader: &mut Reader) -> Vec<Help<'a>> {
    let mut pages = Vec::new();
    loop {
        cursor.skip_blanks();
        if cursor.is_at_end() || sections::starts_here(cursor.rest).is_some() {
            return pages;
        }
        reader.source.line = cursor.line;
        let digits = cursor.rest.find(|c: char| !c.is_ascii_digit() && c != '-' && c != '+').unwrap_or(0);
        let Ok(level) = cursor.rest[..digits].parse() else {
            let line = cursor.rest_of_line();
            reader.pass_over("help", line);
            continue;
        };
        cursor.take(digits);
        let page = cursor.string(StringEnd::First, "the help's keywords").and_then(|keywords| {
            if keywords.starts_with('$') {
                return Ok(None);
            }
            Ok(Some(Help { level, keywords, text: cursor.string(StringEnd::First, "the help's text")? }))
        });
        match page {
            Ok(Some(page)) => pages.push(page),
            Ok(None) => return pages,
            Err(fault) => reader.leave_out("help page", fault),
        }
    }
}

pub fn add_helps(pages: &[Help], atlas: &mut Atlas, reader: &Reader) {
    for &Help { level, keywords, text } in pages {
        atlas.help.push(HelpEntry {
            keywords: texts::keywords(keywords),
            text: reader.markup(text.strip_prefix('.').unwrap_or(text)),
            staff_only: level >= reader.dialect.tables().lowest_staff_level,
            origin: help::Origin::Imported,
            source: Source::default(),
        });
    }
}

/// Reads ROM's socials: a name, and up to eight lines.
pub fn socials(mut cursor: Cursor, atlas: &mut Atlas, reader: &Reader) {
    let colours = reader.own_colours() | Scheme::Brace;
    loop {
        let name = cursor.word();
        if name == "#0" || name.is_empty() {
            return;
        }
        cursor.rest_of_line();
        let mut messages = Vec::new();
        for _ in 0..8 {
            match cursor.any_line() {
                "#" => break,
                "$" => messages.push(String::new()),
                line => messages.push(colour::to_markup(line, colours).plain()),
            }
        }
        atlas.socials.push(texts::social(name, messages));
    }
}
