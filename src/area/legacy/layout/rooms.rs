//! The layouts of a room's line of flags and sector.

use std::collections::HashSet;

use super::picker::Picker;
use super::{A_PATTERN, Layout, Opened, doubt, evidence, most, nearly_all, sound};
use crate::area::legacy::dialect::{Dialect, Lineage, Vocabulary};
use crate::area::legacy::infer::sector_by_name;
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::{Fields, Parsed, Word};
use crate::area::legacy::written::{Block, Code, Kind, Room};
use crate::rules::Sector;

/// The zone, the flags and the sector.
const STOCK_LENGTH: usize = 3;
/// As that, with the flags as four words.
const WIDE_LENGTH: usize = 6;

/// Gives each room a first row with all its fields and no more, and leaves out those that have lost one.
pub fn tidied<'a>(mut records: Vec<Opened<'a>>, reader: &mut Reader) -> Vec<Opened<'a>> {
    for record in &mut records {
        let line = record.fields.row(0);
        if let Some(length) = (STOCK_LENGTH..line.len()).find(|&index| starts_a_block(&line[index..])) {
            record.fields.rewrap(&[length]);
        }
    }
    if reader.dialect.ignores_line_breaks() {
        join_broken_lines(&mut records, reader);
    }
    find_descriptions(&mut records);
    let usual = evidence::usual(records.iter().map(|record| record.fields.row(0).len())).unwrap_or(0);
    sound(records, Kind::Room, reader, |record| {
        let is_short = record.fields.row(0).len() < usual.clamp(2, STOCK_LENGTH);
        is_short.then(|| record.fault(0, "expected the zone, the flags and the sector; one is lost"))
    })
}

/// Makes the description the second string, where a game has put a short one of its own before it.
fn find_descriptions(records: &mut [Opened]) {
    let is_prose = |record: &Opened, index: usize| record.strings.get(index).is_some_and(|text| text.contains('\n'));
    let comes_third = |record: &Opened| !is_prose(record, 1) && is_prose(record, 2);
    if most(records, comes_third) {
        for record in records.iter_mut().filter(|record| record.strings.len() > 2) {
            record.strings.swap(1, 2);
        }
    }
}

/// Joins the lines of the rooms that have some of their fields on the next.
fn join_broken_lines(records: &mut [Opened], reader: &mut Reader) {
    let lengths = || records.iter().map(|record| record.fields.row(0).len());
    let usual = evidence::usual(lengths()).or(lengths().max()).unwrap_or(0);
    // If all the lines are short, the game may have dropped the zone's number and added a line of its own.
    let starts_alike = records
        .windows(2)
        .all(|pair| pair[0].fields.row(0).first().map(Word::number) == pair[1].fields.row(0).first().map(Word::number));
    let length = if usual == 2 && !starts_alike { usual } else { usual.max(STOCK_LENGTH) };
    for record in records.iter_mut().filter(|record| record.fields.row(0).len() < length) {
        let mut fields = Fields::read(record.fields.start(), length);
        let ends_with_a_number = fields.words().get(length - 1).is_some_and(Word::is_number);
        // After one field, a lone letter can only be the flags.
        let is_whole = fields.row(0).len() >= 2 && starts_a_block(fields.row(1));
        if ends_with_a_number && !is_whole {
            if usual == 2 {
                reader.enter_record(record.place, Kind::Room);
                reader.guess("the line after this room's flags is taken to start with its sector".into());
            }
            fields.rewrap(&[length]);
            record.fields = fields;
        }
    }
}

/// Whether the words are the start of a block, and no more of the room's own fields.
fn starts_a_block(words: &[Word]) -> bool {
    let Some(first) = words.first() else { return false };
    let is_an_exit = matches!(first.text.as_bytes(), [b'D', b'0'..=b'9', ..]);
    let is_a_rate = matches!(first.text, "H" | "M") && words.get(1).is_some_and(|rate| rate.number() > Some(20));
    is_an_exit || is_a_rate || first.is_string || (first.is_letter() && words.len() == 1)
}

pub struct RoomLayout {
    dialect: Dialect,
    length: usize,
    flags: usize,
    sector: usize,
    /// Whether the sector may be any word.
    takes_words: bool,
}

/// How much a field's values look like sectors: small numbers, which agree with what the rooms are called.
fn sector_likeness(group: &[Opened], index: usize, dialect: Dialect) -> Option<usize> {
    let number = |record: &Opened| record.fields.row(0)[index].number();
    if !nearly_all(group, |record| matches!(number(record), Some(-1..=40))) {
        return None;
    }
    let score = |record: &Opened| match number(record) {
        Some(sector @ 1..=10) => {
            let meaning = dialect.tables().sectors.of_number(sector);
            if sector_by_name(record.strings[0]).is_some_and(|named| meaning.is(named)) { 6 } else { 1 }
        }
        _ => 0,
    };
    // A game has several sectors, where a flag that it has added is often the same everywhere.
    let variety = group.iter().filter_map(number).collect::<HashSet<_>>().len().min(4);
    Some(group.iter().map(score).sum::<usize>() * variety)
}

fn sector_column(dialect: Dialect, length: usize, group: &[Opened], reader: &mut Reader) -> usize {
    let is_wide = dialect.lineage() == Lineage::Circle && length >= WIDE_LENGTH;
    let usual = if is_wide { WIDE_LENGTH - 1 } else { length.min(STOCK_LENGTH) - 1 };
    let is_unused = |index: usize| group.iter().all(|record| record.fields.row(0)[index].text == "0");
    let is_stock = length <= STOCK_LENGTH || length == WIDE_LENGTH && is_wide;
    // A few rooms may well all have the sector 0, so then a field of zeros may be it.
    let are_few = !is_stock && group.len() < A_PATTERN * 3;
    if dialect.is_smaug() || (!are_few && (2..length).all(|index| index == usual || is_unused(index))) {
        return usual;
    }
    let scores: Vec<Option<usize>> = (0..length).map(|index| sector_likeness(group, index, dialect)).collect();
    let best = (2..length).max_by_key(|&index| scores[index]).unwrap_or(usual);
    let is_clearly_better = match (scores[best], scores[usual]) {
        (Some(best), Some(usual)) => best > 2 * usual && (best > 1 || usual > 0),
        (best, _) => best.is_some(),
    };
    let chosen = if is_clearly_better { best } else { usual };
    let is_a_rival =
        |index: usize| index != chosen && scores[index].is_some_and(|own| own > 0 && Some(own * 2) >= scores[chosen]);
    if (2..length).any(is_a_rival) || (are_few && !is_unused(chosen)) {
        doubt(reader, "the sector", chosen, "sector");
    }
    chosen
}

/// Whether the first field goes up and down from room to room, as flags do and a zone's number does not.
fn is_like_flags(group: &[Opened]) -> bool {
    let first = |record: &Opened| record.fields.row(0)[0].number();
    let falls = group.windows(2).filter(|pair| first(&pair[1]) < first(&pair[0])).count();
    falls >= A_PATTERN && falls * 8 > group.len()
}

impl Layout for RoomLayout {
    const KIND: Kind = Kind::Room;
    type Shape = (Dialect, usize);
    type Record<'a> = Room<'a>;

    fn shape(record: &Opened) -> (Dialect, usize) {
        let dialect = record.place.home.dialect;
        let length = record.fields.row(0).len();
        // SMAUG leaves zeros off the end of the line.
        (dialect, if dialect.is_smaug() { length.min(STOCK_LENGTH) } else { length })
    }

    fn choose((dialect, length): (Dialect, usize), group: &[Opened], reader: &mut Reader) -> RoomLayout {
        let told = reader.hints.columns;
        // A zone's number has no letters in it, and no `&`.
        let starts_with_flags = group.iter().filter(|record| !record.fields.row(0)[0].is_number()).count();
        let has_no_zone = length < STOCK_LENGTH || starts_with_flags >= A_PATTERN;
        if !has_no_zone && told.room_flags.is_none() && is_like_flags(group) {
            doubt(reader, "the set of room flags", 1, "room_flags");
        }
        let sector = told.sector.unwrap_or_else(|| sector_column(dialect, length, group, reader));
        let has_a_word = |record: &Opened| record.fields.row(0).get(sector).is_some_and(|word| !word.is_number());
        let takes_words = group.len() >= A_PATTERN && most(group, has_a_word);
        RoomLayout { dialect, length, flags: told.room_flags.unwrap_or(usize::from(!has_no_zone)), sector, takes_words }
    }

    fn read<'a>(&self, record: &Opened<'a>) -> Parsed<Room<'a>> {
        let mut picker = Picker::new(record);
        if self.flags > 0 {
            picker.number((0, 0), "the zone")?;
        }
        let flags = picker.flags((0, self.flags), "the room's flags")?;
        let sector = picker.word((0, self.sector), "the sector")?;
        if !sector.is_number() && !self.takes_words && Sector::of_word(sector.text).is_none() {
            return Err(sector.is_not("a number for the sector"));
        }
        let mut blocks = record.blocks(Kind::Room, 0, Kind::Room.strings().len())?;
        if self.dialect.is_smaug() {
            if (3..7).filter_map(|column| picker.optional_number((0, column))).any(|number| number != 0) {
                blocks.push((sector.after.line, Block::Inert("a room's teleport or capacity")));
            }
            picker.ignore(0, 7);
        }
        picker.note_surplus(0, &mut blocks);
        let name = record.strings[0];
        let description = record.strings[1];
        Ok(Room { place: record.place, name, description, flags, sector: Code::of(sector.text), blocks })
    }

    fn flags_column(&self) -> usize {
        self.flags
    }

    fn describe(&self) -> String {
        match self.length {
            _ if !self.is_known() => {
                format!("flags in field {} of {}, sector in field {}", self.flags + 1, self.length, self.sector + 1)
            }
            WIDE_LENGTH => "128-bit flags".into(),
            STOCK_LENGTH => "Diku's lines".into(),
            _ => "no zone number".into(),
        }
    }

    fn is_known(&self) -> bool {
        matches!((self.length, self.flags, self.sector), (2, 0, 1) | (STOCK_LENGTH, 1, 2) | (WIDE_LENGTH, 1, 5))
    }
}
