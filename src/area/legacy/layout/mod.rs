//! Finds out how a world's records are laid out, and reads them.
//!
//! No layout is assumed. Records of the same shape are gathered from the whole world, and anchors and plausible values
//! say which of their fields is which. What a game has added is passed over.

mod evidence;
mod exits;
mod mobiles;
mod objects;
mod opening;
mod picker;
mod rooms;
mod wrapping;

use std::collections::BTreeMap;

pub use evidence::{dialect_of, kind_of, most_common};
use opening::Opened;

use super::keyed;
use super::reader::Reader;
use super::scan::{Fault, Parsed, Record, Word, values};
use super::written::{Batch, Home, Kind, Written};

/// The records of one section or file.
pub struct List<'a> {
    pub kind: Kind,
    pub home: Home,
    pub records: Vec<Record<'a>>,
    pub is_keyed: bool,
}

pub fn read<'a>(lists: &'a [List<'a>], reader: &mut Reader) -> Written<'a> {
    let mut written = Written::default();
    let mut rooms = Vec::new();
    let mut mobiles = Vec::new();
    let mut objects = Vec::new();
    let mut turn = 0;
    for list in lists {
        let placed = opening::placed(list, turn, reader);
        turn += placed.len();
        if list.is_keyed {
            keyed::read(list.kind, placed, &mut written, reader);
            continue;
        }
        let opened = opening::open_all(list.kind, placed, reader);
        match list.kind {
            Kind::Room => rooms.extend(rooms::tidied(opened, reader)),
            Kind::Mobile => mobiles.extend(mobiles::tidied(opened, reader)),
            Kind::Object => objects.extend(objects::tidied(opened, reader)),
        }
    }
    written.rooms.extend(batches::<rooms::RoomLayout>(rooms, reader));
    written.mobiles.extend(batches::<mobiles::MobileLayout>(mobiles, reader));
    written.objects.extend(batches::<objects::ObjectLayout>(objects, reader));
    exits::find_destinations(&mut written, reader);
    written
}

/// How one kind of record is read.
trait Layout: Sized {
    const KIND: Kind;
    /// What records must have in common to share a layout.
    type Shape: Ord;
    type Record<'a>;

    fn shape(record: &Opened) -> Self::Shape;
    /// Looks at all the records of one shape. What it is not sure of, it reports.
    fn choose(shape: Self::Shape, group: &[Opened], reader: &mut Reader) -> Self;
    fn read<'a>(&self, record: &Opened<'a>) -> Parsed<Self::Record<'a>>;
    /// The place of a set of flags on the first row.
    fn flags_column(&self) -> usize;
    fn describe(&self) -> String;
    fn is_known(&self) -> bool;
}

fn batches<'a, L: Layout>(records: Vec<Opened<'a>>, reader: &mut Reader) -> Vec<Batch<L::Record<'a>>> {
    let mut groups: BTreeMap<L::Shape, Vec<Opened>> = BTreeMap::new();
    for record in records {
        groups.entry(L::shape(&record)).or_default().push(record);
    }
    let mut batches = Vec::new();
    for (shape, group) in groups {
        reader.enter_record(group[0].place, L::KIND);
        let layout = L::choose(shape, &group, reader);
        doubt_notation(&group, layout.flags_column(), reader);
        let mut records = Vec::with_capacity(group.len());
        for opened in group {
            match layout.read(&opened) {
                Ok(record) => records.push(record),
                Err(fault) => reader.leave_out_record(opened.place, L::KIND, fault),
            }
        }
        batches.push(Batch { records, layout: layout.describe(), is_known: layout.is_known() });
    }
    batches
}

/// Any word can be read as letters, so a game's own way of writing flags would give wrong ones with no fault.
fn doubt_notation(group: &[Opened], column: usize, reader: &mut Reader) {
    let sets = group.iter().filter_map(|record| record.fields.row(0).get(column)).filter(|word| !word.is_quoted);
    let odd: Vec<&str> = sets.map(|word| word.text).filter(|text| values::repeats_a_letter(text)).collect();
    if odd.len() >= A_PATTERN && odd.len() * 4 > group.len() {
        reader.guess(format!(
            "records like this have flags such as '{}', which are read as letters but do not look like them, so \
             their flags are likely wrong; have the game write them as numbers",
            odd[0]
        ));
    }
}

/// With fewer records than this, what they all lack is taken for damage, and not for their game's way.
const A_PATTERN: usize = 3;

/// Whether nearly all the records pass the test.
fn nearly_all(group: &[Opened], test: impl Fn(&Opened) -> bool) -> bool {
    group.iter().filter(|record| test(record)).count() * 5 >= group.len() * 4
}

/// Whether at least half of the records pass the test.
fn most(group: &[Opened], test: impl Fn(&Opened) -> bool) -> bool {
    group.iter().filter(|record| test(record)).count() * 2 >= group.len()
}

/// Whether that row passes the test in at least half of the records.
fn most_at(group: &[Opened], row: usize, test: impl Fn(&[Word]) -> bool) -> bool {
    most(group, |record| test(record.fields.row(row)))
}

/// Keeps the records in which `fault` finds none, and reports the others.
fn sound<'a>(
    mut records: Vec<Opened<'a>>,
    kind: Kind,
    reader: &mut Reader,
    fault: impl Fn(&Opened) -> Option<Fault>,
) -> Vec<Opened<'a>> {
    records.retain(|record| match fault(record) {
        Some(fault) => {
            reader.leave_out_record(record.place, kind, fault);
            false
        }
        None => true,
    });
    records
}

/// Warns that a field's place is a guess, and says how the owner can settle it.
fn doubt(reader: &mut Reader, what: &str, column: usize, key: &str) {
    let field = column + 1;
    reader.guess(format!(
        "{what} may be more than one field of records like this, and is taken to be field {field}. \
         If it is another, say so in import.toml, as in: [fields] {key} = {field}"
    ));
}
