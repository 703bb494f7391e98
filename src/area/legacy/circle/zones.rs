//! Zone files. Their flat list of commands becomes a tree: what a mobile or container gets hangs under it.

use std::sync::Arc;

use super::tables::{self, nth};
use crate::area::legacy::cursor::{Cursor, Parsed, clamped, expected, leading_numbers, number, optional_vnum, vnum};
use crate::area::{
    Action, Atlas, Condition, Findings, Load, OwnerKind, Reset, ResetMode, RoomProto, Wearing, Zone, ZoneId,
};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{DoorState, Named, Slot, Vnum};

pub fn read(cursor: &mut Cursor, atlas: &mut Atlas) {
    while cursor.peek().is_some_and(|line| !line.starts_with('$'))
        && zone(cursor, atlas)
        && cursor.dialect == super::Dialect::Diku
    {}
}

/// Returns whether there was one. Diku has them all in one file, which a dummy closes.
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
            Ok(line) => command(line, cursor, &mut zone.resets).unwrap_or_else(|message| cursor.fail(message)),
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
    let (mut author, mut name) = (String::new(), cursor.words("the zone's name")?);
    if cursor.peek().is_some_and(|line| line.ends_with('~')) {
        author = std::mem::replace(&mut name, cursor.words("the zone's name")?);
    }
    let fields = cursor.fields(3, "the lowest and highest vnum, lifespan and reset mode")?;
    let mut numbers = fields.iter().take(4).map(|word| number(word)).collect::<Parsed<Vec<_>>>()?;
    if numbers.len() == 3 {
        numbers.insert(0, previous_top.map_or(0, |top| i64::from(top.0) + 1));
    }
    let level =
        |index: usize| number(fields.get(index)?).ok().filter(|&level| level > 0).map(|n| clamped(n, 1, MAX_LEVEL));
    Ok(Zone {
        author,
        levels: level(8).zip(level(9)).map(|(low, high)| low..=high.max(low)),
        reset_minutes: clamped(numbers[2], 1, 1_000_000),
        reset_mode: nth(ResetMode::ALL, numbers[3]).unwrap_or(ResetMode::Always),
        ..Zone::bare(source, name, vnum(numbers[0])?..=vnum(numbers[1])?)
    })
}

fn command(line: &str, cursor: &mut Cursor, resets: &mut Vec<Reset>) -> Parsed<()> {
    let (letter, rest) = line.split_at_checked(1).unwrap_or(("", line));
    let letter = letter.to_ascii_uppercase();
    let too_few = |count: &str| expected(&format!("{count} numbers after '{letter}'"), line);
    if !["M", "O", "G", "E", "P", "D", "R", "T", "V"].contains(&letter.as_str()) {
        return Err(expected("a reset command (M, O, G, E, P, D, R, T or V) or the closing 'S'", line));
    }
    let ([if_flag, first, second], rest) = leading_numbers(rest).ok_or_else(|| too_few("at least three"))?;
    let third = leading_numbers(rest).map(|([third], rest)| (third, rest)).ok_or_else(|| too_few("four"));
    let always = Condition { line: cursor.source.line, chained: if_flag != 0, chance: 100, limit: None };
    let limited = Condition { limit: Some(clamped(second, 0, u32::MAX)), ..always };
    let load = |wearing| Ok::<_, String>(Load { when: limited, object: vnum(first)?, wearing, contents: Vec::new() });
    let owner = || nth(OwnerKind::ALL, first).ok_or_else(|| expected("0, 1 or 2 for the kind of owner", line));

    let (when, action) = match letter.as_str() {
        "M" => (
            limited,
            Action::Mobile {
                mobile: vnum(first)?,
                room: vnum(third?.0)?,
                count: None,
                room_limit: None,
                things: Vec::new(),
            },
        ),
        "O" => {
            let room = optional_vnum(third?.0);
            (
                limited,
                Action::Object {
                    object: vnum(first)?,
                    room,
                    piles_up: cursor.dialect != super::Dialect::Diku,
                    contents: Vec::new(),
                },
            )
        }
        "G" | "E" => {
            let slot = if letter == "E" { nth(Slot::ALL, third?.0) } else { None };
            let load = load(slot.map_or(Wearing::No, Wearing::In))?;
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
        "D" => match (nth(&tables::DIRECTIONS, second), nth(DoorState::ALL, third?.0)) {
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
            let (name, value) = (name.to_owned(), value.trim().to_owned());
            (always, Action::Variable { owner: owner()?, room: optional_vnum(room), context: second, name, value })
        }
    };
    resets.push(Reset { when, action });
    Ok(())
}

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
pub fn owner_of(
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
    let (index, _) = own().find(|(_, zone)| zone.vnums.contains(&room.vnum)).unwrap_or_else(|| {
        findings.warning(
            "vnum-range",
            &room.source,
            Some(room.vnum),
            "the room is in no zone; it goes with the nearest",
        );
        own().min_by_key(|(_, zone)| zone.vnums.end().0.abs_diff(room.vnum.0)).expect("there is at least one zone")
    });
    ZoneId(index)
}
