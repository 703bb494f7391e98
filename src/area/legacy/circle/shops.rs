//! The shop files of DikuMUD, CircleMUD and tbaMUD.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use nom::Parser;
use nom::character::complete::i64;

use super::each_record;
use crate::area::legacy::dialect::{Anti, Dialect, circle};
use crate::area::legacy::protos;
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::values::{self, Letters, clamped, optional_vnum};
use crate::area::legacy::scan::{Cursor, Parsed, expected};
use crate::area::legacy::written::Flags;
use crate::area::{Atlas, Buys, Remark, Shop};
use crate::rules::{Named, Vnum};
use crate::text::words::starts_with;

/// The bits of the customers that a shop refuses.
#[rustfmt::skip]
const REFUSED: [(u32, Anti); 7] = [
    (0, Anti::Good), (1, Anti::Evil), (2, Anti::Neutral), (3, Anti::Mage), (4, Anti::Cleric), (5, Anti::Thief),
    (6, Anti::Warrior),
];
/// In the older form, how many types a shop buys.
const OLD_TYPES: usize = 5;

pub fn read(mut cursor: Cursor, atlas: &mut Atlas, reader: &mut Reader) {
    let mut closed_lists = false;
    while !cursor.is_at_end() && !cursor.peek_line().starts_with(['#', '$']) {
        closed_lists |= cursor.next_line().contains("v3.");
    }
    each_record(cursor, "shop", reader, |cursor, _, reader| {
        atlas.shops.push(Arc::new(shop(cursor, closed_lists, reader)?));
        Ok(())
    });
}

/// In the older form, how many lines list what is sold. Games differ in it, but the first message is always further on
/// by the two multipliers and the types.
fn old_products(mut cursor: Cursor) -> usize {
    const MOST_LINES: usize = 40;
    let lines = (0..MOST_LINES).take_while(|_| !cursor.next_line().contains('~')).count();
    lines.saturating_sub(2 + OLD_TYPES)
}

/// With `closed_lists` each list ends at -1; the older form has lists of fixed lengths.
fn shop(cursor: &mut Cursor, closed_lists: bool, reader: &mut Reader) -> Parsed<Shop> {
    let source = reader.source.clone();
    let length = |fixed| if closed_lists { None } else { Some(fixed) };
    let sells = vnums(cursor, length(old_products(*cursor)), "an object that is sold")?;
    let markup = percent(cursor)?;
    let offer = percent(cursor)?;
    let mut types = list(cursor, length(OLD_TYPES), "a type that is bought")?;
    if !closed_lists {
        // A list of fixed length is filled up with type 0.
        types.retain(|&line| line != "0");
    }
    let buys = types.into_iter().filter_map(|line| buys(line, reader)).collect();
    let string_end = reader.dialect.tables().string_end;
    let mut says = BTreeMap::new();
    for &remark in Remark::ALL {
        let text = remark_text(&reader.words(cursor.string(string_end, "one of the keeper's seven messages")?));
        if !text.is_empty() {
            says.insert(remark, text);
        }
    }
    while cursor.peek_line().ends_with('~') && !cursor.peek_line().starts_with(['#', '$']) {
        reader.pass_over("shop message", cursor.next_line());
    }
    cursor.needed_line("the keeper's temper")?;
    let mut flags = flags_line(cursor, "the shop's flags")?;
    let [keeper] = cursor.numbers("the keeper")?;
    let mut refuses = flags_line(cursor, "the customers refused")?;
    if reader.dialect == Dialect::Diku {
        // In Diku these two mean nothing to us.
        flags = 0;
        refuses = 0;
    }
    Ok(Shop {
        keeper: optional_vnum(keeper),
        rooms: vnums(cursor, length(1), "a room")?,
        hours: hours(cursor)?,
        sells,
        says,
        buys,
        markup,
        offer: offer.min(markup),
        refuses: protos::barred(Flags::Bits(refuses), &REFUSED),
        may_be_fought: flags & 1 != 0,
        endless_gold: flags & 4 != 0,
        ..Shop::plain(source, None)
    })
}

/// A message is told to the customer, so it starts with `%s` for their name. `%d` is the price.
fn remark_text(message: &str) -> String {
    let text = message.strip_prefix("%s").unwrap_or(message).trim_start_matches([' ', ',']);
    text.replace("%d", "{price}").replace("%s", "{name}").replace("%%", "%")
}

fn flags_line(cursor: &mut Cursor, what: &str) -> Parsed<u128> {
    let line = cursor.next_line();
    values::flags(Cursor::new(line).word(), Letters::SmallFirst).ok_or_else(|| cursor.fault(expected(what, line)))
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
        match cursor.needed_line(what)? {
            line if line.contains('~') => {
                return Err(cursor.fault(expected(&format!("{what}, or the closing -1"), line)));
            }
            line if !line.starts_with('-') => lines.push(line),
            _ if length.is_none() => break,
            _ => {}
        }
    }
    Ok(lines)
}

fn vnums(cursor: &mut Cursor, length: Option<usize>, what: &str) -> Parsed<Vec<Vnum>> {
    let mut vnums = Vec::new();
    for line in list(cursor, length, what)? {
        let number = Cursor::new(line).optional_number().ok_or_else(|| cursor.fault(expected(what, line)))?;
        vnums.extend(optional_vnum(number));
    }
    Ok(vnums)
}

/// Reads a price multiplier, such as 1.15, as a percentage.
fn percent(cursor: &mut Cursor) -> Parsed<u32> {
    let word = Cursor::new(cursor.next_line()).word();
    let multiplier = word.parse::<f64>().ok().filter(|multiplier| (0.0..=1000.0).contains(multiplier));
    let multiplier = multiplier.ok_or_else(|| cursor.fault(expected("a price multiplier from 0 to 1000", word)))?;
    Ok((multiplier * 100.0).round() as u32)
}

/// Reads a type that is bought, by number or by name, and the filter that may follow it.
fn buys(line: &str, reader: &mut Reader) -> Option<Buys> {
    let line = line.split(';').next().unwrap_or(line);
    let by_number: nom::IResult<_, _, ()> = i64.parse(line);
    let by_name = || {
        let number = circle::TYPE_NAMES.iter().position(|name| starts_with(line, name))?;
        Some((line.get(circle::TYPE_NAMES[number].len()..)?, number as i64))
    };
    let Some((filter, number)) = by_number.ok().or_else(by_name) else {
        reader.warn(format!("the shop buys '{line}', which is no object type"));
        return None;
    };
    Some(Buys { kind: protos::type_bought(number, reader)?, filter: filter.trim().to_owned() })
}
