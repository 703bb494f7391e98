//! Makes prototypes of records, by what their dialect's tables and their owner say that the numbers mean.

mod mobile;
mod object;
mod programs;
mod room;
mod values;

pub use mobile::{element_called, names_of};
pub use object::{add_apply, barred, type_bought};
pub use programs::{from_file as programs_from_file, program, script};
pub use room::{SOMEWHERE, direction};
pub use values::{container, weapon_flags};

use super::reader::Reader;
use super::scan::Fault;
use super::scan::values::Throws;
use super::written;
use super::written::{Block, Blocks, Kind, Place, Written};
use crate::area::{Atlas, Extra, Numbered, Program, RoomProto, Severity, ZoneId};
use crate::rules::{Dice, Named, Vnum};

/// Adds the world's rooms, mobiles and objects to the atlas. `zone_of` places a room whose file names no area.
pub fn add_all(
    written: &Written,
    atlas: &mut Atlas,
    reader: &mut Reader,
    mut zone_of: impl FnMut(&RoomProto, &mut Atlas, &mut Reader) -> ZoneId,
) {
    for room in in_turn(&written.rooms, |room| room.place) {
        reader.enter_record(room.place, Kind::Room);
        let mut proto = room::build(room, reader);
        proto.zone = room.place.home.zone.unwrap_or_else(|| zone_of(&proto, atlas, reader));
        add(proto, atlas, reader);
    }
    for mobile in in_turn(&written.mobiles, |mobile| mobile.place) {
        reader.enter_record(mobile.place, Kind::Mobile);
        add(mobile::build(mobile, &atlas.balance, reader), atlas, reader);
    }
    for object in in_turn(&written.objects, |object| object.place) {
        reader.enter_record(object.place, Kind::Object);
        add(object::build(object, reader), atlas, reader);
    }
}

/// The records of all the batches, in the order of their files.
pub fn in_turn<T>(batches: &[written::Batch<T>], place: impl Fn(&T) -> Place) -> Vec<&T> {
    let mut records: Vec<&T> = batches.iter().flat_map(|batch| &batch.records).collect();
    records.sort_by_key(|record| place(record).turn);
    records
}

/// A repeated vnum is only a warning, since the original servers tolerate it.
pub fn add(proto: impl Numbered, atlas: &mut Atlas, reader: &mut Reader) {
    proto.add_to(atlas, reader.findings, Severity::Warning);
}

/// What a record of any kind may have among its blocks.
#[derive(Default)]
struct Common {
    extras: Vec<Extra>,
    triggers: Vec<Vnum>,
    programs: Vec<Program>,
}

/// Goes through a record's blocks. It takes those that every kind has, and gives the others to `own`.
fn each_block<'a>(
    blocks: &Blocks<'a>,
    kind: Kind,
    reader: &mut Reader,
    mut own: impl FnMut(&Block<'a>, &mut Reader),
) -> Common {
    let mut common = Common::default();
    let first_line = reader.source.line;
    for (line, block) in blocks {
        reader.source.line = *line;
        match *block {
            Block::Extra { keywords, text } => {
                common.extras.push(Extra { keywords: reader.words(keywords), text: reader.markup(text) })
            }
            Block::Trigger(vnum) => common.triggers.push(vnum),
            Block::Program { on, argument, script } => common.programs.push(program(on, argument, script, reader)),
            Block::ProgramFile(name) => common.programs.extend(programs::from_file(name, reader)),
            Block::Inert(what) => reader.no_effect(what),
            Block::Unknown(text) => reader.pass_over(&format!("{kind} {}", sort_of(text)), text),
            Block::Surplus(text, row) => reader.pass_over(&format!("{kind} row {row}"), text),
            Block::Swallowed(number) => {
                let own = std::mem::replace(&mut reader.vnum, u32::try_from(number).ok().map(Vnum));
                let message = format!("it does not start with the strings that every {kind} has; a '~' may be missing");
                reader.leave_out(kind.name(), Fault { line: *line, message });
                reader.vnum = own;
            }
            _ => own(block, reader),
        }
    }
    reader.source.line = first_line;
    common
}

/// Unknown blocks that start with the same letter or key are the same thing. Lines of numbers have neither.
fn sort_of(line: &str) -> &str {
    &line[..line.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(line.len())]
}

/// A name that reads well within a sentence.
pub fn short_description(text: &str, reader: &Reader) -> String {
    let name = reader.words(text);
    match name.split_once(' ') {
        Some((article @ ("A" | "An" | "The"), rest)) => format!("{} {rest}", article.to_lowercase()),
        _ => name,
    }
}

/// Dice that come to the same as those written. Only a total past what the game allows is cut down.
fn dice([count, sides, bonus]: Throws, reader: &mut Reader) -> Dice {
    let count = count.max(0);
    let sides = sides.max(0);
    if let Ok(dice) = Dice::checked(count, sides, bonus) {
        return dice;
    }
    // Rolling so many would be slow, and would hardly stray from their mean.
    let twice_a_throw = if sides == 0 { 0 } else { sides.saturating_add(1) };
    let mean = (count.saturating_mul(twice_a_throw) / 2).saturating_add(bonus);
    let total = mean.clamp(-Dice::MAX_TOTAL, Dice::MAX_TOTAL);
    if total != mean {
        reader.warn(format!(
            "the dice {count}d{sides}{bonus:+} come to more than the game allows, and are read as {total}"
        ));
    }
    Dice::new(0, 0, total as i32)
}
