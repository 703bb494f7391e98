//! The shop files of DikuMUD, CircleMUD and tbaMUD.

use std::ops::RangeInclusive;
use std::sync::Arc;

use nom::Parser;
use nom::character::complete::i64;

use super::tables::{self, nth};
use crate::area::legacy::Dialect;
use crate::area::legacy::cursor::{Cursor, Parsed, clamped, expected, flag_bits, number, optional_vnum};
use crate::area::{Atlas, Buys, Shop};
use crate::rules::Vnum;
use crate::text::words::starts_with;

pub fn read(cursor: &mut Cursor, atlas: &mut Atlas) {
    let mut closed_lists = false;
    while let Some(title) = cursor.peek().filter(|line| !line.starts_with(['#', '$'])) {
        closed_lists |= title.contains("v3.0");
        drop(cursor.line("the title"));
    }
    atlas.shops.extend(cursor.records(|cursor, _| shop(cursor, closed_lists).map(Arc::new)));
}

/// With `closed_lists` each list ends at -1; the older form has lists of fixed lengths.
fn shop(cursor: &mut Cursor, closed_lists: bool) -> Parsed<Shop> {
    let source = cursor.source.clone();
    let is_diku = cursor.dialect == Dialect::Diku;
    let length = |fixed| if closed_lists { None } else { Some(fixed) };
    let products = list(cursor, length(if is_diku { 6 } else { 5 }), "an object that is sold")?;
    let sells = vnums(products)?;
    let markup = percent(cursor)?;
    let offer = percent(cursor)?;
    let mut types = list(cursor, length(5), "a type that is bought")?;
    if !closed_lists {
        // A list of fixed length is filled up with type 0.
        types.retain(|&line| line != "0");
    }
    let buys = types.into_iter().filter_map(|line| buys(line, cursor)).collect();
    for _ in 0..7 {
        cursor.string("one of the keeper's seven messages")?;
    }
    cursor.line("the keeper's temper")?;
    let mut flags = flag_bits(cursor.fields(1, "the shop's flags")?[0]);
    let [keeper] = cursor.numbers("the keeper")?;
    let mut refuses = flag_bits(cursor.fields(1, "the customers refused")?[0]);
    if is_diku {
        // In Diku these two mean nothing to us.
        flags = 0;
        refuses = 0;
    }
    let rooms = vnums(list(cursor, length(1), "a room")?)?;
    let hours = hours(cursor)?;
    Ok(Shop {
        source,
        keeper: optional_vnum(keeper),
        rooms,
        sells,
        buys,
        markup,
        offer: offer.min(markup),
        hours,
        refuses: tables::barred(refuses, tables::ANTI, cursor),
        may_be_fought: flags & 1 != 0,
        purse: Shop::USUAL_PURSE,
        endless_gold: flags & 4 != 0,
        auctions: Vec::new(),
    })
}

/// Reads the two spans in which the shop is open. It returns none for a shop that never closes.
fn hours(cursor: &mut Cursor) -> Parsed<Vec<RangeInclusive<u32>>> {
    let mut hour = || cursor.numbers("an opening or closing hour").map(|[hour]| clamped(hour, 0u32, 23));
    let first = hour()?..=hour()?;
    let second = hour()?..=hour()?;
    if first == (0..=23) {
        return Ok(Vec::new());
    }
    Ok([first, second].into_iter().filter(|span| *span.end() > 0).collect())
}

/// Reads a list of that length, or with no length one that ends at -1.
fn list<'a>(cursor: &mut Cursor<'a>, length: Option<usize>, what: &str) -> Parsed<Vec<&'a str>> {
    let mut lines = Vec::new();
    for _ in 0..length.unwrap_or(usize::MAX) {
        match cursor.line(what)? {
            line if line.contains('~') => return Err(expected(&format!("{what}, or the closing -1"), line)),
            line if !line.starts_with('-') => lines.push(line),
            _ if length.is_none() => break,
            _ => {}
        }
    }
    Ok(lines)
}

fn vnums(lines: Vec<&str>) -> Parsed<Vec<Vnum>> {
    lines.into_iter().filter_map(|line| number(line).map(optional_vnum).transpose()).collect()
}

/// Reads a price multiplier, such as 1.15, as a percentage.
fn percent(cursor: &mut Cursor) -> Parsed<u32> {
    let word = cursor.fields(1, "a price multiplier")?[0];
    let multiplier = word.parse::<f64>().ok().filter(|multiplier| (0.0..=1000.0).contains(multiplier));
    let multiplier = multiplier.ok_or_else(|| expected("a price multiplier from 0 to 1000", word))?;
    Ok((multiplier * 100.0).round() as u32)
}

/// Reads a type that is bought, by number or by name, and the filter that may follow it.
fn buys(line: &str, cursor: &mut Cursor) -> Option<Buys> {
    let line = line.split(';').next().unwrap_or(line);
    let by_number: nom::IResult<_, _, ()> = i64.parse(line);
    let found = match by_number {
        Ok((rest, number)) => nth(&tables::OBJECT_TYPES, number).map(|(kind, _)| (kind, rest)),
        Err(_) => tables::OBJECT_TYPES
            .iter()
            .find(|(_, name)| starts_with(line, name))
            .and_then(|(kind, name)| Some((*kind, line.get(name.len()..)?))),
    };
    if found.is_none() {
        cursor.warn(format!("the shop buys '{line}', which is no object type"));
    }
    found.map(|(kind, filter)| Buys { kind, filter: filter.trim().to_owned() })
}
