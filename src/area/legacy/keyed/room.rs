//! A keyed room.

use super::{Key, Pair, add_common, nameless};
use crate::area::legacy::scan::{Parsed, values};
use crate::area::legacy::written::{Block, Code, Exit, Flags, Place, Room};

pub fn read<'a>(place: Place<'a>, pairs: &[Pair<'a>]) -> Parsed<Room<'a>> {
    let dialect = place.home.dialect;
    let mut room =
        Room { place, name: "", description: "", flags: Flags::default(), sector: Code::default(), blocks: Vec::new() };
    let mut exits: Vec<(u32, Exit)> = Vec::new();
    // Within SMAUG's block for an exit, the room's own keys are the exit's.
    let mut is_in_exit = false;
    for pair in pairs {
        let exit = exits.last_mut().map(|(_, exit)| exit);
        match (pair.key, exit) {
            (Key::Exit, _) => exits.push((pair.line, exit_of(pair)?)),
            (Key::ExitStart, _) => {
                is_in_exit = true;
                exits.push((pair.line, Exit { numbers: vec![0, 0], ..Exit::new(Code::Word("")) }));
            }
            (Key::ExitEnd | Key::Marker, _) => is_in_exit = false,
            (Key::Direction, Some(exit)) => exit.direction = pair.code(),
            (Key::Lock, Some(exit)) => exit.numbers[0] = pair.number()?,
            (Key::To, Some(exit)) => exit.numbers[1] = pair.number()?,
            (Key::Vnum, Some(exit)) if is_in_exit => exit.numbers[1] = pair.number()?,
            (Key::ExitFlags, Some(exit)) => exit.door = pair.flags(dialect),
            (Key::Flags, Some(exit)) if is_in_exit => exit.door = pair.flags(dialect),
            (Key::ExitKeywords | Key::Keywords, Some(exit)) => exit.keywords = pair.value,
            (Key::ExitDescription, Some(exit)) => exit.description = pair.value,
            (Key::Description, Some(exit)) if is_in_exit => exit.description = pair.value,
            (Key::Name, _) => room.name = pair.value,
            (Key::Description, _) => room.description = pair.value,
            (Key::Flags, _) => room.flags = pair.flags(dialect),
            (Key::Sector, _) => room.sector = pair.code(),
            (Key::Reset, _) => room.blocks.push((pair.line, Block::Reset(pair.value))),
            (Key::HitRecovery | Key::ManaRecovery, _) => {
                let percent = if let Code::Number(percent) = pair.code() { percent } else { 100 };
                room.blocks.push((pair.line, Block::Recovery { is_of_mana: pair.key == Key::ManaRecovery, percent }));
            }
            (Key::Stats, _) => room.blocks.push((pair.line, Block::Inert("a room's teleport or capacity"))),
            _ => add_common(pair, &mut room.blocks),
        }
    }
    if !pairs.iter().any(|pair| matches!(pair.key, Key::Name | Key::Sector | Key::Description)) {
        return Err(nameless(place));
    }
    room.blocks.extend(exits.into_iter().map(|(line, exit)| (line, Block::Exit(exit))));
    Ok(room)
}

/// Reads Dawn of Time's `Exit north 3001`.
fn exit_of<'a>(pair: &Pair<'a>) -> Parsed<Exit<'a>> {
    let words: Vec<&str> = pair.words().collect();
    if let [direction, to] = words[..]
        && let Some(to) = values::number(to)
    {
        return Ok(Exit { numbers: vec![0, to], ..Exit::new(Code::of(direction)) });
    }
    Err(pair.is_not("a direction and a room"))
}
