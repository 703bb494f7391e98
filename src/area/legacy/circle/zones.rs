//! Zone files. Their flat list of commands becomes a tree: what a mobile or container gets hangs under it.

use std::sync::Arc;

use super::tables::{self, nth};
use crate::area::legacy::Dialect;
use crate::area::legacy::cursor::{Cursor, Parsed, clamped, expected, leading_numbers, number, optional_vnum, vnum};
use crate::area::{Action, Atlas, Condition, Findings, Load, Reset, ResetMode, RoomProto, Wearing, Zone, ZoneId};
use crate::rules::Vnum;
use crate::rules::progress::MAX_LEVEL;

pub fn read(cursor: &mut Cursor, atlas: &mut Atlas) {
    while cursor.peek().is_some_and(|line| !line.starts_with('$')) {
        let has_read_one = zone(cursor, atlas);
        // Only Diku has more than one zone in a file.
        if !has_read_one || cursor.dialect != Dialect::Diku {
            return;
        }
    }
}

/// Reads one zone, and returns whether there was one. A dummy zone closes Diku's file.
fn zone(cursor: &mut Cursor, atlas: &mut Atlas) -> bool {
    if cursor.rest.trim_start().lines().nth(1).is_some_and(|line| line.starts_with('$')) {
        return false;
    }
    let mut zone = match header(cursor, atlas.zones.last().map(|zone| *zone.vnums.end())) {
        Ok(zone) => zone,
        Err(message) => {
            cursor.fail(message);
            return false;
        }
    };
    loop {
        match cursor.line("the closing 'S'") {
            Ok(line) if line.starts_with(['S', '$']) => break,
            Ok(line) => {
                if cursor.has_room_for_a_reset()
                    && let Err(message) = command(line, cursor, &mut zone.resets)
                {
                    cursor.fail(message);
                }
            }
            Err(message) => break cursor.fail(message),
        }
    }
    atlas.zones.push(Arc::new(zone));
    true
}

fn header(cursor: &mut Cursor, previous_top: Option<Vnum>) -> Parsed<Zone> {
    let first = cursor.line("'#' and the zone's number")?;
    if !first.starts_with('#') {
        return Err(expected("'#' and the zone's number", first));
    }
    let source = cursor.source.clone();
    let mut author = String::new();
    let mut name = cursor.words("the zone's name")?;
    if cursor.peek().is_some_and(|line| line.ends_with('~')) {
        // tbaMUD writes the builders first, and then the name.
        author = std::mem::replace(&mut name, cursor.words("the zone's name")?);
    }
    let fields = cursor.fields(3, "the lowest and highest vnum, lifespan and reset mode")?;
    let mut numbers = fields.iter().take(4).map(|word| number(word)).collect::<Parsed<Vec<_>>>()?;
    if numbers.len() == 3 {
        // The older form has no lowest vnum, and starts where the zone before it ends.
        numbers.insert(0, previous_top.map_or(0, |top| i64::from(top.0) + 1));
    }
    let level =
        |index: usize| number(fields.get(index)?).ok().filter(|&level| level > 0).map(|n| clamped(n, 1, MAX_LEVEL));
    let levels = match (level(8), level(9)) {
        (Some(low), Some(high)) => Some(low..=high.max(low)),
        _ => None,
    };
    Ok(Zone {
        author,
        levels,
        reset_minutes: clamped(numbers[2], 1, 1_000_000),
        reset_mode: nth(&tables::RESET_MODES, numbers[3]).unwrap_or(ResetMode::Always),
        ..Zone::bare(source, name, vnum(numbers[0])?..=vnum(numbers[1])?)
    })
}

/// Reads one reset command. A `G`, an `E` and some `P`s go under an earlier reset, and the rest are added at the end.
fn command(line: &str, cursor: &mut Cursor, resets: &mut Vec<Reset>) -> Parsed<()> {
    let (letter, rest) = line.split_at_checked(1).unwrap_or(("", line));
    let letter = letter.to_ascii_uppercase();
    let too_few = |count: &str| expected(&format!("{count} numbers after '{letter}'"), line);
    if !["M", "O", "G", "E", "P", "D", "R", "T", "V"].contains(&letter.as_str()) {
        return Err(expected("a reset command (M, O, G, E, P, D, R, T or V) or the closing 'S'", line));
    }
    let ([if_flag, first, second], rest) = leading_numbers(rest).ok_or_else(|| too_few("at least three"))?;
    // Not every command has a fourth number, so its absence is an error only where `third` is used.
    let third = leading_numbers(rest).map(|([third], rest)| (third, rest)).ok_or_else(|| too_few("four"));
    let always = Condition { line: cursor.source.line, chained: if_flag != 0, chance: 100, limit: None };
    let limited = Condition { limit: Some(clamped(second, 0, u32::MAX)), ..always };
    let load = |wearing| Ok::<_, String>(Load { when: limited, object: vnum(first)?, wearing, contents: Vec::new() });
    let owner = || nth(&tables::OWNER_KINDS, first).ok_or_else(|| expected("0, 1 or 2 for the kind of owner", line));

    let (when, action) = match letter.as_str() {
        "M" => {
            let mobile = vnum(first)?;
            let room = vnum(third?.0)?;
            (limited, Action::Mobile { mobile, room, count: None, room_limit: None, things: Vec::new() })
        }
        "O" => {
            let room = optional_vnum(third?.0);
            let piles_up = cursor.dialect != Dialect::Diku;
            (limited, Action::Object { object: vnum(first)?, room, piles_up, contents: Vec::new() })
        }
        "G" | "E" => {
            let load = load(if letter == "E" { wearing(third?.0, cursor) } else { Wearing::No })?;
            match resets.iter_mut().rev().find_map(things_of) {
                Some(things) => things.push(load),
                None => cursor.warn(format!("'{letter}' comes before any mobile, so nobody gets object {first}")),
            }
            return Ok(());
        }
        "P" => {
            let container = vnum(third?.0)?;
            if let Some(contents) = resets.last_mut().and_then(|last| contents_for(last, container, always.chained)) {
                contents.push(load(Wearing::No)?);
                return Ok(());
            }
            (limited, Action::Put { object: vnum(first)?, container, up_to: None })
        }
        "D" => match (nth(&tables::DIRECTIONS, second), nth(&tables::DOOR_STATES, third?.0)) {
            (Some(direction), Some(state)) => (always, Action::Door { room: vnum(first)?, direction, state }),
            _ => {
                cursor.warn("a door reset needs a direction from 0 to 9 and a state from 0 to 2".into());
                return Ok(());
            }
        },
        "R" => (always, Action::Remove { room: vnum(first)?, object: vnum(second)? }),
        "T" => (always, Action::Attach { owner: owner()?, trigger: vnum(second)?, room: optional_vnum(third?.0) }),
        _ => {
            let (room, rest) = third?;
            let (name, value) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            let name = name.to_owned();
            let value = value.trim().to_owned();
            (always, Action::Variable { owner: owner()?, room: optional_vnum(room), context: second, name, value })
        }
    };
    resets.push(Reset { when, action });
    Ok(())
}

/// Where the position of an `E` has the object worn.
pub fn wearing(position: i64, cursor: &mut Cursor) -> Wearing {
    let Some(slot) = nth(&tables::SLOTS, position) else {
        let last = tables::SLOTS.len() - 1;
        cursor.warn(format!("there is no slot {position}, so the object is only carried; use one from 0 to {last}"));
        return Wearing::No;
    };
    Wearing::In(slot)
}

/// What the mobile wears and carries, if the reset loads a mobile.
pub fn things_of(reset: &mut Reset) -> Option<&mut Vec<Load>> {
    if let Action::Mobile { things, .. } = &mut reset.action { Some(things) } else { None }
}

/// Where a `P` belongs if its container has just been loaded. One that is not chained refills a container that stands
/// already, and so must stay a reset of its own.
fn contents_for(last: &mut Reset, container: Vnum, chained: bool) -> Option<&mut Vec<Load>> {
    match &mut last.action {
        Action::Object { object, contents, .. } if chained && *object == container => Some(contents),
        Action::Mobile { things, .. } => {
            things.iter_mut().rev().find(|load| load.object == container).map(|load| &mut load.contents)
        }
        _ => None,
    }
}

/// The zone whose range holds the room, or else the nearest. Zones before `first` belong to other worlds.
pub fn zone_of(
    room: &RoomProto,
    likely: Option<ZoneId>,
    first: usize,
    atlas: &mut Atlas,
    findings: &mut Findings,
) -> ZoneId {
    if let Some(zone) = likely.filter(|zone| atlas.zones[zone.0].vnums.contains(&room.vnum)) {
        return zone;
    }
    if atlas.zones.len() == first {
        let name = room.source.file.to_string();
        atlas.zones.push(Arc::new(Zone::bare(room.source.clone(), name, Vnum(0)..=Vnum(u32::MAX))));
    }
    let own = || atlas.zones.iter().enumerate().skip(first);
    if let Some((index, _)) = own().find(|(_, zone)| zone.vnums.contains(&room.vnum)) {
        return ZoneId(index);
    }
    findings.warning("vnum-range", &room.source, Some(room.vnum), "the room is in no zone; it goes with the nearest");
    let nearest = own().min_by_key(|(_, zone)| zone.vnums.end().0.abs_diff(room.vnum.0));
    let (index, _) = nearest.expect("there is at least one zone");
    ZoneId(index)
}
