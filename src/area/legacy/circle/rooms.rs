//! The room records of CircleMUD and tbaMUD.

use std::collections::BTreeMap;

use super::tables::{self, nth};
use crate::area::legacy::Dialect;
use crate::area::legacy::cursor::{Cursor, Parsed, expected, flag_bits, number, optional_vnum, vnum};
use crate::area::{Door, Exit, RoomProto};
use crate::rules::{Sector, Vnum};

pub fn room(cursor: &mut Cursor, vnum: Vnum) -> Parsed<RoomProto> {
    let source = cursor.source.clone();
    let name = cursor.markup("the room's name")?;
    let description = cursor.markup("the description")?;
    let fields = cursor.fields(3, "the zone, flags and sector")?;
    let flags = tables::decode(flag_bits(fields[1]), tables::ROOM_FLAGS, cursor);
    // tbaMUD writes the flags as four words, which puts the sector further along.
    let sector = number(if fields.len() >= 6 { fields[5] } else { fields[2] })?;
    let sector = nth(&tables::SECTORS, sector).unwrap_or_else(|| {
        cursor.warn(format!("there is no sector {sector}; it is read as 'inside'"));
        Sector::Inside
    });

    let mut exits = BTreeMap::new();
    let mut extras = Vec::new();
    loop {
        const NEXT: &str = "'D' and a direction from 0 to 9, 'E' or the closing 'S'";
        let line = cursor.line(NEXT)?;
        match line.split_at_checked(1) {
            Some(("S", _)) => break,
            Some(("E", _)) => extras.push(cursor.extra()?),
            Some(("D", direction)) => {
                let direction = number(direction).ok().and_then(|index| nth(&tables::DIRECTIONS, index));
                let direction = direction.ok_or_else(|| expected(NEXT, line))?;
                exits.insert(direction, exit(cursor)?);
            }
            _ => return Err(expected(NEXT, line)),
        }
    }
    let triggers = cursor.triggers()?;
    Ok(RoomProto { sector, flags, exits, extras, triggers, ..RoomProto::plain(vnum, source, name, description) })
}

fn exit(cursor: &mut Cursor) -> Parsed<Exit> {
    let line = cursor.source.line;
    let description = cursor.markup("the exit's description")?;
    let keywords = cursor.words("the door's keywords")?;
    let [code, key, to] = cursor.numbers("the door code, key and room")?;
    let is_tba = cursor.dialect == Dialect::Tba;
    let highest_code = if is_tba { 4 } else { 2 };
    let door = if (1..=highest_code).contains(&code) {
        let key = optional_vnum(key).filter(|key| key.0 != 0);
        Some(Door { keywords, key, pickproof: code % 2 == 0, hidden: code > 2, reset_state: None })
    } else {
        None
    };
    let to = if is_tba { optional_vnum(to).filter(|to| to.0 != 0) } else { vnum(to).ok() };
    Ok(Exit { line, to, description, door })
}
