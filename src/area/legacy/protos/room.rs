//! Rooms, their exits and their doors.

use enumset::EnumSet;

use super::each_block;
use crate::area::legacy::dialect::{Dialect, Doors, Lineage, smaug};
use crate::area::legacy::hints::{DoorCode, Topic};
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::values::{clamped, nth, optional_vnum, vnum};
use crate::area::legacy::written::{self, Block, Code, Flags, Home, Kind, Room};
use crate::area::{Door, Exit, Exits, Passage, RoomProto};
use crate::rules::{Direction, DoorState, Named, Sector, Vnum};

/// SMAUG's number for an exit that is taken by its keyword.
pub const SOMEWHERE: i64 = 10;
/// The bit of ROM's room flag for the first five levels.
const NEWBIES_ONLY: u32 = 17;

pub fn build(room: &Room, reader: &mut Reader) -> RoomProto {
    let tables = reader.dialect.tables();
    let mut proto = RoomProto::plain(
        room.place.vnum,
        reader.source.clone(),
        reader.markup(room.name),
        reader.markup(room.description),
    );
    proto.flags = reader.flags(tables.room_flags, room.flags);
    proto.sector = reader.choice(tables.sectors, room.sector).unwrap_or(Sector::Inside);
    if reader.source.plays_like_rom() && room.flags.has(NEWBIES_ONLY, "newbiesonly") {
        proto.levels = Some(1..=5);
    }
    let common = each_block(&room.blocks, Kind::Room, reader, |block, reader| match *block {
        Block::Exit(ref exit) => add_exit(exit, room.place.home, &mut proto.exits, &mut proto.passages, reader),
        Block::Clan(name) if reader.source.plays_like_rom() => proto.clan = Some(name.into()),
        Block::Clan(_) => reader.no_effect("a room's clan or owner"),
        Block::Recovery { is_of_mana: true, percent } => proto.recovery.mana = clamped(percent, 0, u16::MAX),
        Block::Recovery { is_of_mana: false, percent } => proto.recovery.hp = clamped(percent, 0, u16::MAX),
        _ => {}
    });
    RoomProto { extras: common.extras, triggers: common.triggers, programs: common.programs, ..proto }
}

/// The direction that an exit or a reset names. One that is unknown is noted.
pub fn direction(code: Code, reader: &mut Reader) -> Option<Direction> {
    if let Some(told) = reader.hints.meaning(Topic::Directions, code) {
        return told.ours();
    }
    let way = match (code, reader.inferred.diagonals) {
        (Code::Number(number @ 6..=9), Some(diagonals)) if !reader.dialect.is_smaug() => nth(&diagonals, number - 6),
        (Code::Number(number), _) => reader.dialect.direction(number),
        (Code::Word(word), _) => Direction::from_name(word),
    };
    if way.is_none() {
        reader.note_unknown(Topic::Directions, code);
    }
    way
}

fn add_exit(exit: &written::Exit, home: &Home, exits: &mut Exits, passages: &mut Vec<Passage>, reader: &mut Reader) {
    let line = reader.source.line;
    if !exit.more.trim().is_empty() {
        reader.pass_over("exit string", exit.more.trim());
    }
    let is_somewhere = match exit.direction {
        Code::Number(number) => number == SOMEWHERE && home.dialect.is_smaug(),
        Code::Word(word) => word.eq_ignore_ascii_case("somewhere"),
    };
    let to = destination(exit, home.dialect);
    if is_somewhere && let Some(to) = to {
        return passages.push(Passage { keywords: reader.words(exit.keywords), to });
    }
    let Some(way) = direction(exit.direction, reader) else { return };
    let description = reader.markup(exit.description);
    let built = Exit { line, to, description, door: door(exit, home, reader).map(Box::new) };
    if exits.insert(way, built).is_some() {
        reader.warn(format!("there are two exits {way}; the first is passed over"));
    }
}

fn destination(exit: &written::Exit, dialect: Dialect) -> Option<Vnum> {
    const WINDOW: u32 = 25;
    let is_a_window = dialect.is_smaug() && exit.door.has(WINDOW, "window") && !exit.door.has(0, "isdoor");
    match dialect {
        // Only these have a room 0. In the others it means that the exit leads nowhere.
        Dialect::Diku | Dialect::Circle => vnum(exit.to()).ok(),
        _ if exit.to() == 0 || is_a_window => None,
        Dialect::Tba => optional_vnum(exit.to()),
        _ => vnum(exit.to()).ok(),
    }
}

fn door(exit: &written::Exit, home: &Home, reader: &mut Reader) -> Option<Door> {
    let doors = reader.inferred.doors(home);
    let code = if let Flags::Bits(code) = exit.door { Some(Code::Number(code as i64)) } else { None };
    let parts = match (code.and_then(|code| reader.hints.names(Topic::DoorCodes, code)), exit.door, doors) {
        (Some(told), _, _) => told.split_whitespace().filter_map(DoorCode::from_name).collect(),
        (None, Flags::Bits(0), _) => EnumSet::empty(),
        (None, Flags::Bits(code), Doors::Codes(highest)) if !exit.is_door_lettered => of_code(code, highest, reader),
        (None, flags, _) => of_flags(flags, home),
    };
    if parts.is_empty() {
        return None;
    }
    // Where no reset sets a door, the file has the state that it goes back to.
    let has_no_resets = home.is_room_data && doors == Doors::Bits || home.dialect == Dialect::Dawn;
    let reset_state = match parts {
        _ if parts.contains(DoorCode::Locked) => Some(DoorState::Locked),
        _ if parts.contains(DoorCode::Closed) => Some(DoorState::Closed),
        _ if has_no_resets => Some(DoorState::Open),
        _ => None,
    };
    let key = if home.dialect.lineage() == Lineage::Circle { optional_vnum(exit.key()) } else { vnum(exit.key()).ok() };
    Some(Door {
        keywords: reader.words(exit.keywords),
        key: key.filter(|key| key.0 != 0),
        pickproof: parts.contains(DoorCode::Pickproof),
        hidden: parts.contains(DoorCode::Hidden),
        reset_state,
    })
}

fn of_code(code: u128, highest: u128, reader: &mut Reader) -> EnumSet<DoorCode> {
    if code > highest {
        reader.note_unknown(Topic::DoorCodes, Code::Number(code as i64));
        return EnumSet::empty();
    }
    let mut parts = EnumSet::only(DoorCode::Door);
    if code.is_multiple_of(2) {
        parts |= DoorCode::Pickproof;
    }
    if code > 2 && reader.dialect == Dialect::Tba {
        parts |= DoorCode::Hidden;
    }
    parts
}

fn of_flags(flags: Flags, home: &Home) -> EnumSet<DoorCode> {
    // A plain 2 is still Merc's pickproof door.
    if matches!(flags, Flags::Bits(2)) {
        return DoorCode::Door | DoorCode::Pickproof;
    }
    if !flags.has(0, "door") && !flags.has(0, "isdoor") {
        return EnumSet::empty();
    }
    let bits = Flags::Bits(flags.bits(smaug::EXIT_FLAGS));
    let has = |bit| bits.has(bit, "");
    let is_hidden = match home.dialect {
        Dialect::Smaug | Dialect::Swr => has(3) || has(11),
        Dialect::Ack => has(8),
        _ => false,
    };
    let parts = [
        (has(1), DoorCode::Closed),
        (has(2), DoorCode::Locked),
        (has(5), DoorCode::Pickproof),
        (is_hidden, DoorCode::Hidden),
    ];
    parts.into_iter().filter(|&(is_so, _)| is_so).map(|(_, part)| part).collect::<EnumSet<_>>() | DoorCode::Door
}
