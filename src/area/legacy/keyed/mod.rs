//! Records whose fields have names, as in Dawn of Time and SmaugFUSS.
//!
//! Games name the same field differently, so one reader knows many names, and passes over the keys that it does not.

mod mobile;
mod object;
mod pairs;
mod room;

pub use pairs::{Key, Pair, is_closed_by_end, looks_keyed, pairs};

use super::reader::Reader;
use super::scan::{Cursor, Fault, Parsed};
use super::written::{Batch, Block, Blocks, Kind, Place, Written};

pub fn read<'a>(kind: Kind, records: Vec<(Place<'a>, Cursor<'a>)>, written: &mut Written<'a>, reader: &mut Reader) {
    match kind {
        Kind::Room => add(records, kind, room::read, &mut written.rooms, reader),
        Kind::Mobile => add(records, kind, mobile::read, &mut written.mobiles, reader),
        Kind::Object => add(records, kind, object::read, &mut written.objects, reader),
    }
}

fn add<'a, T>(
    records: Vec<(Place<'a>, Cursor<'a>)>,
    kind: Kind,
    read: fn(Place<'a>, &[Pair<'a>]) -> Parsed<T>,
    batches: &mut Vec<Batch<T>>,
    reader: &mut Reader,
) {
    let is_known = reader.dialect.has_keyed_records();
    let layout = if is_known { "keys" } else { "keys of its own" };
    let index = batches.iter().position(|batch| batch.layout == layout).unwrap_or_else(|| {
        batches.push(Batch { records: Vec::new(), layout: layout.into(), is_known });
        batches.len() - 1
    });
    for (place, text) in records {
        match pairs(text).and_then(|pairs| read(place, &pairs)) {
            Ok(record) => batches[index].records.push(record),
            Err(fault) => reader.leave_out_record(place, kind, fault),
        }
    }
}

fn nameless(place: Place) -> Fault {
    Fault { line: place.line, message: "it has no name under any key that we know".into() }
}

/// Takes a key that any kind of record may have. One that is not understood is noted as that.
fn add_common<'a>(pair: &Pair<'a>, blocks: &mut Blocks<'a>) {
    let line = pair.line;
    let latest = blocks.last_mut().map(|(_, block)| block);
    match (pair.key, latest) {
        (Key::ExtraDesc, _) if !pair.second.is_empty() => {
            blocks.push((line, Block::Extra { keywords: pair.value, text: pair.second }))
        }
        (Key::ExtraKeywords, _) => blocks.push((line, Block::Extra { keywords: pair.value, text: "" })),
        (Key::ExtraText, Some(Block::Extra { text, .. })) => *text = pair.value,
        (Key::ProgramType, _) => blocks.push((line, Block::Program { on: pair.value, argument: "", script: "" })),
        (Key::ProgramArgument, Some(Block::Program { on, .. })) if on.starts_with("in_file") => {
            blocks.pop();
            blocks.push((line, Block::ProgramFile(pair.value)));
        }
        (Key::ProgramArgument, Some(Block::Program { argument, .. })) => *argument = pair.value,
        (Key::ProgramScript, Some(Block::Program { script, .. })) => *script = pair.value,
        (Key::Vnum | Key::Marker | Key::Unused | Key::ExtraDesc, _) => {}
        _ => blocks.push((line, Block::Unknown(pair.name))),
    }
}
