//! Zone files. Their flat list of commands becomes a tree: what a mobile or container gets hangs under it.

use std::sync::Arc;

use super::header;
use crate::area::legacy::dialect::Dialect;
use crate::area::legacy::layout::most_common;
use crate::area::legacy::reader::Reader;
use crate::area::legacy::resets;
use crate::area::legacy::scan::values::{self, clamped, nth, optional_vnum};
use crate::area::legacy::scan::{Cursor, Fault, Parsed, expected};
use crate::area::legacy::written::Code;
use crate::area::{
    Action, Atlas, Condition, Findings, Load, OwnerKind, Reset, ResetMode, RoomProto, Wearing, Zone, ZoneId,
};
use crate::rules::Vnum;
use crate::rules::progress::MAX_LEVEL;

const RESET_MODES: [ResetMode; 3] = [ResetMode::Never, ResetMode::WhenEmpty, ResetMode::Always];
pub const OWNER_KINDS: [OwnerKind; 3] = [OwnerKind::Mobile, OwnerKind::Object, OwnerKind::Room];
/// No game has more strings than this before a zone's numbers.
const MAX_STRINGS: usize = 6;

/// Reads a file's zones. Diku has them all in one.
pub fn read(mut cursor: Cursor, atlas: &mut Atlas, reader: &mut Reader) {
    let mut is_first = true;
    loop {
        let line = cursor.next_line();
        reader.source.line = cursor.line;
        if line.is_empty() || line.starts_with('$') {
            return;
        }
        if header(line).is_none() {
            if is_first && line.contains('~') {
                return reader.leave_out("zone", cursor.fault(expected("'#' and the zone's number", line)));
            }
            reader.pass_over("between zones", line);
            continue;
        }
        is_first = false;
        // A dummy zone closes Diku's file.
        if cursor.peek_line().starts_with('$') {
            return;
        }
        match heading(&mut cursor, atlas.zones.last().map(|zone| *zone.vnums.end()), reader) {
            Ok(zone) => atlas.zones.push(Arc::new(Zone { resets: commands(&mut cursor, reader), ..zone })),
            Err(fault) => {
                reader.leave_out("zone", fault);
                while !matches!(cursor.next_line(), "S" | "") {}
            }
        }
    }
}

fn heading(cursor: &mut Cursor, previous_top: Option<Vnum>, reader: &mut Reader) -> Parsed<Zone> {
    const NUMBERS: &str = "the lowest and highest vnum, lifespan and reset mode";
    let string_end = reader.dialect.tables().string_end;
    let mut strings = vec![cursor.string(string_end, "the zone's name")?];
    while cursor.peek_line().contains('~') && strings.len() < MAX_STRINGS {
        strings.push(cursor.string(string_end, "the zone's name")?);
    }
    // tbaMUD writes the builders first, and then the name.
    let (author, name) = if let [builders, name, ..] = strings[..] { (builders, name) } else { ("", strings[0]) };

    let line = cursor.next_line();
    let fields: Vec<Option<i64>> = line.split_whitespace().take(10).map(values::number).collect();
    let [bottom, top, lifespan, mode] = match fields[..] {
        [Some(bottom), Some(top), Some(lifespan), Some(mode), ..] if bottom <= top => [bottom, top, lifespan, mode],
        // The older form has no lowest vnum, and starts where the zone before it ends.
        [Some(top), Some(lifespan), Some(mode), ..] => {
            let after_previous = previous_top.map_or(0, |previous| i64::from(previous.0) + 1);
            [if after_previous <= top { after_previous } else { top - top % 100 }, top, lifespan, mode]
        }
        _ => return Err(cursor.fault(expected(NUMBERS, line))),
    };
    let level =
        |index: usize| (*fields.get(index)?).filter(|&level| level > 0).map(|level| clamped(level, 1, MAX_LEVEL));
    let levels = level(8).zip(level(9)).map(|(low, high)| low..=high.max(low));
    let vnum = |number| values::vnum(number).map_err(|message| cursor.fault(message));
    Ok(Zone {
        author: reader.words(author),
        levels,
        reset_minutes: clamped(lifespan, 1, 1_000_000),
        reset_mode: nth(&RESET_MODES, mode).unwrap_or(ResetMode::Always),
        ..Zone::bare(reader.source.clone(), reader.words(name), vnum(bottom)?..=vnum(top)?)
    })
}

/// One line of a zone: its letter, the numbers that follow, and the rest.
struct Command<'a> {
    line: u32,
    text: &'a str,
    letter: char,
    numbers: Vec<i64>,
    /// What follows the fourth number.
    rest: &'a str,
}

impl<'a> Command<'a> {
    /// It is `None` for a line that is no command that we know.
    fn of(line: u32, text: &'a str) -> Option<Command<'a>> {
        let letter = text.chars().next()?.to_ascii_uppercase();
        let is_a_word = text[letter.len_utf8()..].starts_with(char::is_alphabetic);
        if !"MOGEPDRTV".contains(letter) || is_a_word {
            return None;
        }
        let mut cursor = Cursor::new(&text[1..]);
        let mut numbers: Vec<i64> = std::iter::from_fn(|| cursor.optional_number()).take(4).collect();
        let rest = cursor.rest.trim();
        numbers.extend(cursor.optional_number());
        Some(Command { line, text, letter, numbers, rest })
    }

    fn loads(&self) -> bool {
        "MOGEP".contains(self.letter)
    }
}

/// What a fifth number says, where a game gives one to every command that loads.
#[derive(Clone, Copy)]
enum Odds {
    None,
    OfLoading,
    OfFailing,
}

impl Odds {
    /// Most things always load, so the commonest number shows which way round it is.
    fn of(commands: &[Command]) -> Odds {
        let fifths = || commands.iter().filter(|command| command.loads()).map(|command| command.numbers.get(4));
        if !fifths().all(|fifth| matches!(fifth, Some(0..=100))) {
            return Odds::None;
        }
        match most_common(fifths().flatten()) {
            Some(0) => Odds::OfFailing,
            Some(100) => Odds::OfLoading,
            _ => Odds::None,
        }
    }

    fn chance(self, command: &Command) -> u32 {
        match (self, command.numbers.get(4)) {
            (Odds::OfLoading, Some(&percent)) if command.loads() => clamped(percent, 1, 100),
            (Odds::OfFailing, Some(&percent)) if command.loads() => clamped(100 - percent, 1, 100),
            _ => 100,
        }
    }
}

/// Reads the commands up to the closing `S`.
fn commands(cursor: &mut Cursor, reader: &mut Reader) -> Vec<Reset> {
    let mut commands = Vec::new();
    loop {
        if header(cursor.peek_line()).is_some() {
            break;
        }
        let text = cursor.next_line();
        reader.source.line = cursor.line;
        if text.is_empty() {
            reader.leave_out_rest(cursor.fault(expected("the closing 'S'", text)));
            break;
        }
        let is_the_end = text.starts_with('S') && values::number(Cursor::new(&text[1..]).word()).is_none();
        if is_the_end || text.starts_with('$') {
            break;
        }
        match Command::of(cursor.line, text) {
            Some(command) if reader.has_room_for_a_reset() => commands.push(command),
            Some(_) => {}
            None => reader.pass_over(
                &format!("zone {}", text.chars().next().filter(char::is_ascii_alphabetic).unwrap_or('0')),
                text,
            ),
        }
    }
    let odds = Odds::of(&commands);
    let mut resets = Vec::new();
    // What was meant for a mobile that could not be read must not go to the one before it.
    let mut is_mobile_lost = false;
    for command in &commands {
        reader.source.line = command.line;
        if is_mobile_lost && matches!(command.letter, 'G' | 'E') {
            continue;
        }
        let outcome = add(command, odds, &mut resets, reader);
        if command.letter == 'M' {
            is_mobile_lost = outcome.is_err();
        }
        if let Err(message) = outcome {
            reader.leave_out("reset", Fault { line: command.line, message });
        }
    }
    resets
}

/// A `G`, an `E` and some `P`s go under an earlier reset, and the rest are added at the end.
fn add(command: &Command, odds: Odds, resets: &mut Vec<Reset>, reader: &mut Reader) -> Result<(), String> {
    let too_few = |count: &str| expected(&format!("{count} numbers after '{}'", command.letter), command.text);
    let [if_flag, first, second, ..] = command.numbers[..] else { return Err(too_few("at least three")) };
    // Not every command has a fourth number, so its absence is an error only where `third` is used.
    let third = command.numbers.get(3).copied().ok_or_else(|| too_few("four"));
    let always = Condition { line: command.line, chained: if_flag != 0, chance: odds.chance(command), limit: None };
    let limited = Condition { limit: Some(clamped(second, 0, u32::MAX)), ..always };
    let subject = || values::vnum(first);
    let load = |wearing| subject().map(|object| Load { when: limited, object, wearing, contents: Vec::new() });
    let owner = || nth(&OWNER_KINDS, first).ok_or_else(|| expected("0, 1 or 2 for the kind of owner", command.text));

    let (when, action) = match command.letter {
        'M' => {
            let room = values::vnum(third?)?;
            (limited, Action::Mobile { mobile: subject()?, room, count: None, room_limit: None, things: Vec::new() })
        }
        'O' => {
            let piles_up = reader.dialect != Dialect::Diku;
            (
                limited,
                Action::Object { object: subject()?, room: optional_vnum(third?), piles_up, contents: Vec::new() },
            )
        }
        'G' | 'E' => {
            let wearing =
                if command.letter == 'E' { resets::wearing(Code::Number(third?), reader) } else { Wearing::No };
            resets::give(load(wearing)?, resets, reader);
            return Ok(());
        }
        'P' => {
            let container = values::vnum(third?)?;
            if let Some(contents) = resets.last_mut().and_then(|last| contents_for(last, container, always.chained)) {
                contents.push(load(Wearing::No)?);
                return Ok(());
            }
            (limited, Action::Put { object: subject()?, container, up_to: None })
        }
        'D' => match resets::door(subject()?, second, third?, reader) {
            Some(action) => (always, action),
            None => return Ok(()),
        },
        'R' => (always, Action::Remove { room: subject()?, object: values::vnum(second)? }),
        'T' => {
            (always, Action::Attach { owner: owner()?, trigger: values::vnum(second)?, room: optional_vnum(third?) })
        }
        _ => {
            let (name, value) = command.rest.split_once(char::is_whitespace).unwrap_or((command.rest, ""));
            let name = name.to_owned();
            let value = value.trim().to_owned();
            (always, Action::Variable { owner: owner()?, room: optional_vnum(third?), context: second, name, value })
        }
    };
    resets.push(Reset { when, action, during: Vec::new() });
    Ok(())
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
