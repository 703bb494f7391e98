//! Takes each record as far as its fields. The records of one list agree on how many strings come first.

use super::{List, evidence};
use crate::area::legacy::dialect::Lineage;
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::{self, Cursor, Fault, Fields, Opening, Parsed, StringEnd, values};
use crate::area::legacy::written::{Block, Blocks, Kind, Place, Texts};
use crate::rules::Named;

/// A record whose strings have been read, and whose fields have been told apart.
pub struct Opened<'a> {
    pub place: Place<'a>,
    pub strings: Vec<&'a str>,
    pub fields: Fields<'a>,
    string_end: StringEnd,
}

impl<'a> Opened<'a> {
    pub fn texts(&self) -> Texts<'a> {
        let string = |index: usize| self.strings.get(index).copied().unwrap_or("");
        Texts { keywords: string(0), name: string(1), look: string(2), description: string(3) }
    }

    /// Reads the blocks that follow the last row of fields. The strings past those that were `used` are noted.
    pub fn blocks(&self, kind: Kind, last_row: usize, used: usize) -> Parsed<Blocks<'a>> {
        let dialect = self.place.home.dialect;
        let mut blocks = scan::blocks(self.fields.after_row(last_row), kind, dialect, self.string_end)?;
        if let Some(string) = self.strings.iter().skip(used).find(|string| !string.trim().is_empty()) {
            blocks.push((self.place.line, Block::Surplus(string.trim(), usize::MAX)));
        }
        Ok(blocks)
    }

    /// A fault that is placed on one of its rows.
    pub fn fault(&self, row: usize, message: &str) -> Fault {
        self.fields.after_row(row).fault(message.into())
    }
}

/// The list's records, each with its place. Those that are empty, or have no proper vnum, are reported.
pub fn placed<'a>(list: &'a List<'a>, first_turn: usize, reader: &mut Reader) -> Vec<(Place<'a>, Cursor<'a>)> {
    reader.enter_file(&list.home.source, list.home.dialect);
    let mut placed = Vec::with_capacity(list.records.len());
    for (index, record) in list.records.iter().enumerate() {
        let line = record.text.line;
        if record.text.is_at_end() {
            // Older files end with a dummy header.
            if index + 1 < list.records.len() {
                reader.source.line = line;
                reader.warn(format!("'#{}' has no {} under it, and is passed over", record.number, list.kind));
            }
            continue;
        }
        match values::vnum(record.number) {
            Ok(vnum) => {
                let place = Place { home: &list.home, line, vnum, turn: first_turn + placed.len() };
                placed.push((place, record.text));
            }
            Err(message) => reader.leave_out(list.kind.name(), Fault { line, message }),
        }
    }
    placed
}

/// The other way in which a descendant of Circle or Diku may end its strings.
fn other_end(place: Place) -> Option<StringEnd> {
    match (place.home.dialect.lineage(), place.home.dialect.tables().string_end) {
        (Lineage::Merc, _) => None,
        (_, StringEnd::FirstDroppingLine) => Some(StringEnd::LastOnLine),
        _ => Some(StringEnd::FirstDroppingLine),
    }
}

pub fn open_all<'a>(kind: Kind, records: Vec<(Place<'a>, Cursor<'a>)>, reader: &mut Reader) -> Vec<Opened<'a>> {
    let own_end = |place: &Place| place.home.dialect.tables().string_end;
    let open = |(place, text): &(Place, Cursor<'a>)| scan::opening(*text, kind, own_end(place), kind.least_strings());
    let openings: Vec<Parsed<Opening>> = records.iter().map(open).collect();
    let usual = evidence::usual(openings.iter().flatten().map(|opening| opening.strings.len()));

    let mut opened = Vec::with_capacity(records.len());
    for ((place, text), mut opening) in records.into_iter().zip(openings) {
        let mut string_end = own_end(&place);
        let has_usual = |opening: &Parsed<Opening>| opening.as_ref().ok().map(|read| read.strings.len()) == usual;
        if let Some(usual) = usual
            && !has_usual(&opening)
        {
            // A string may have looked like fields, or a tilde within one like its end.
            let ends = [Some(string_end), other_end(place)].into_iter().flatten();
            let mut retries = ends.map(|end| (end, scan::opening(text, kind, end, usual)));
            if let Some(retry) = retries.find(|(_, retry)| has_usual(retry)) {
                (string_end, opening) = retry;
            }
        }
        match opening.and_then(|opening| must_hold_no_fields(opening, kind, place)) {
            Ok(Opening { strings, fields }) => {
                let rows = if kind == Kind::Room { 1 } else { usize::MAX };
                opened.push(Opened { place, strings, fields: Fields::read(fields, rows), string_end });
            }
            Err(fault) => reader.leave_out_record(place, kind, fault),
        }
    }
    opened
}

/// Where a tilde is lost, a string runs on over what follows it, and the next fields found are the wrong ones.
fn must_hold_no_fields<'a>(opening: Opening<'a>, kind: Kind, place: Place) -> Parsed<Opening<'a>> {
    let strings = &opening.strings;
    let stock = kind.strings().len();
    let has_run_on = match kind {
        Kind::Room => strings.len() > stock && strings.iter().any(|string| scan::holds_an_exit(string)),
        Kind::Mobile | Kind::Object => {
            strings.len() < stock && strings[..2].iter().any(|string| string.trim().contains('\n'))
        }
    };
    if has_run_on {
        let message = format!("one of the {kind}'s strings runs on into what follows; a '~' is missing");
        return Err(Fault { line: place.line, message });
    }
    Ok(opening)
}

/// The fault of a record that has a string more or less than the others like it.
pub fn odd_strings(record: &Opened, usual: usize) -> Fault {
    let own = record.strings.len();
    let cause = if own < usual { "a '~' may be missing" } else { "its text may have a '~' in it" };
    let message = format!("it has {own} strings where the others here have {usual}; {cause}");
    Fault { line: record.place.line, message }
}
