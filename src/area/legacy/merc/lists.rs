//! The sections that are lists: resets, shops, specials, help and socials.

use std::sync::Arc;

use super::Pending;
use crate::area::legacy::circle::tables::{self, nth};
use crate::area::legacy::circle::zones::{things_of, wearing};
use crate::area::legacy::cursor::{Cursor, Parsed, clamped, vnum};
use crate::area::legacy::tokens::is_section;
use crate::area::legacy::{Dialect, classic, colour, texts};
use crate::area::{Action, Atlas, Buys, Condition, HelpEntry, Load, Reset, Shop, Source, Wearing, help};

/// Runs `entry` on each line up to the one that is `closer`. What it leaves of a line is a comment.
pub fn each_line(cursor: &mut Cursor, closer: &str, mut entry: impl FnMut(&mut Cursor) -> Parsed<()>) {
    loop {
        let line = cursor.upcoming_line();
        if line.is_empty() || is_section(line) {
            return cursor.fail(format!("the section has no closing '{closer}'; the file may be cut off"));
        } else if line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case(closer)) {
            cursor.whole_line();
            return;
        }
        // Each entry is kept to its line, so that one that is short of a number cannot take the next.
        let line = cursor.whole_line();
        let after = cursor.rest;
        cursor.rest = line;
        if !line.starts_with('*')
            && let Err(message) = entry(cursor)
        {
            cursor.fail(message.replace("the file ends", "the line ends").replace("; it may be cut off", ""));
        }
        cursor.rest = after;
    }
}

pub fn resets(cursor: &mut Cursor) -> Vec<Reset> {
    let mut resets = Vec::new();
    each_line(cursor, "S", |cursor| reset(cursor, &mut resets));
    resets
}

fn reset(cursor: &mut Cursor, resets: &mut Vec<Reset>) -> Parsed<()> {
    let line = cursor.upcoming_line();
    let letter = cursor.letter("a reset")?;
    let is_rom = cursor.dialect == Dialect::Rom;
    if !"MOGEPDR".contains(letter) {
        cursor.pass_over(line);
        return Ok(());
    }
    if !cursor.has_room_for_a_reset() {
        return Ok(());
    }
    let always = Condition { line: cursor.source.line, chained: false, chance: 100, limit: None };
    let [_, subject] = cursor.integers("the reset's vnum")?;
    let subject = vnum(subject)?;
    if letter == 'D' {
        let direction = classic::direction(cursor)?;
        let state = cursor.integer("the door's state")?;
        match nth(&tables::DOOR_STATES, state) {
            Some(state) => {
                resets.push(Reset { when: always, action: Action::Door { room: subject, direction, state } })
            }
            None => cursor.pass_over(line),
        }
        return Ok(());
    }
    let most = cursor.integer("the reset's limit")?;
    // Merc ignores the limit on an object. ROM takes one above 50 for a leftover of the old format, and uses 6.
    let limit = match most {
        51.. if is_rom => Some(6),
        1..=50 if is_rom => Some(most as u32),
        _ => None,
    };
    let limited = Condition { limit, ..always };
    let place = if "GR".contains(letter) { 0 } else { cursor.integer("the reset's room, position or container")? };
    // Only ROM has a last number, for how many there may be in the room or the container.
    let count = match cursor.integer("") {
        Ok(count) if is_rom => Some(clamped(count, 1, 1000)),
        _ => None,
    };
    let (when, action) = match letter {
        'M' => {
            let limit = if most >= 0 { Some(clamped(most, 0, u32::MAX)) } else { None };
            let room = vnum(place)?;
            let action = Action::Mobile { mobile: subject, room, count: None, room_limit: count, things: Vec::new() };
            (Condition { limit, ..always }, action)
        }
        'O' => {
            let room = Some(vnum(place)?);
            (always, Action::Object { object: subject, room, piles_up: false, contents: Vec::new() })
        }
        'P' => (limited, Action::Put { object: subject, container: vnum(place)?, up_to: count.or(Some(1)) }),
        'R' => (always, Action::Shuffle { room: subject, exits: clamped(most, 0, 6) }),
        _ => {
            let wearing = if letter == 'E' { wearing(place, cursor) } else { Wearing::No };
            match resets.iter_mut().rev().find_map(things_of) {
                Some(things) => things.push(Load { when: limited, object: subject, wearing, contents: Vec::new() }),
                None => cursor.warn(format!("'{letter}' comes before any mobile, so nobody gets object {subject}")),
            }
            return Ok(());
        }
    };
    resets.push(Reset { when, action });
    Ok(())
}

pub fn shops(cursor: &mut Cursor, atlas: &mut Atlas) {
    each_line(cursor, "0", |cursor| {
        let [keeper, kinds @ .., markup, offer, opens, closes] = cursor.integers::<10>("a shop's ten numbers")?;
        let kinds = kinds.into_iter().filter(|&kind| kind > 0).filter_map(|kind| cursor.dialect.object_type(kind));
        let markup = clamped(markup, 0, 100_000);
        let hours = clamped(opens, 0, 23)..=clamped(closes, 0, 23);
        atlas.shops.push(Arc::new(Shop {
            buys: kinds.map(|kind| Buys { kind, filter: String::new() }).collect(),
            markup,
            offer: clamped(offer, 0, markup),
            hours: if hours == (0..=23) { Vec::new() } else { vec![hours] },
            ..Shop::plain(cursor.source.clone(), Some(vnum(keeper)?))
        }));
        Ok(())
    });
}

pub fn specials(cursor: &mut Cursor, pending: &mut Pending) {
    each_line(cursor, "S", |cursor| {
        let line = cursor.upcoming_line();
        if cursor.letter("'M'")? != 'M' {
            cursor.pass_over(line);
            return Ok(());
        }
        let mobile = vnum(cursor.integer("the mobile")?)?;
        let name = cursor.token("the special's name")?.to_lowercase();
        pending.specials.push((cursor.source.clone(), mobile, name.trim_start_matches("spec_").into()));
        Ok(())
    });
}

pub fn helps(cursor: &mut Cursor, atlas: &mut Atlas) -> Parsed<()> {
    const LOWEST_STAFF_LEVEL: i64 = 36;
    loop {
        let level = cursor.integer("the help's level")?;
        let keywords = cursor.string("the help's keywords")?;
        if keywords.starts_with('$') {
            return Ok(());
        }
        let text = cursor.string("the help's text")?;
        let text = colour::to_markup(text.strip_prefix('.').unwrap_or(text), cursor.dialect);
        atlas.help.push(HelpEntry {
            keywords: texts::keywords(keywords),
            text,
            staff_only: level >= LOWEST_STAFF_LEVEL,
            origin: help::Origin::Imported,
            source: Source::default(),
        });
    }
}

pub fn socials(cursor: &mut Cursor, atlas: &mut Atlas) -> Parsed<()> {
    loop {
        let name = cursor.token("a social's name, or the closing '#0'")?;
        if name == "#0" {
            return Ok(());
        }
        cursor.rest_of_line();
        let mut messages = Vec::new();
        for _ in 0..8 {
            match cursor.whole_line() {
                "#" => break,
                "$" => messages.push(String::new()),
                line => messages.push(colour::to_markup(line, Dialect::Rom).plain()),
            }
        }
        atlas.socials.push(texts::social(name, messages));
    }
}
