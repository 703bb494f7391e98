//! The layouts of objects: a line with the type and the flags, one with the values, and one with the weight.

use super::opening::odd_strings;
use super::picker::Picker;
use super::{A_PATTERN, Layout, Opened, doubt, evidence, most_at, most_common, sound, wrapping};
use crate::area::legacy::dialect::{Dialect, Lineage, merc};
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::{Fields, Parsed, Word};
use crate::area::legacy::written::{Code, Flags, Kind, Object, Values};

/// The type, the flags and the wear flags.
const STOCK_LENGTH: usize = 3;
/// How many fields the type's line has once two sets of flags, or all three, are four words each.
const WIDE_LENGTHS: [usize; 2] = [9, 13];
const WIELD: u128 = 1 << 13;

fn is_well_formed(lengths: &[usize]) -> bool {
    lengths[0] >= STOCK_LENGTH && lengths[1] >= 4 && lengths[2] >= 1
}

/// Whether the fields are as many as the rows of those lengths would have, and end as a weight's line does.
fn fill(fields: &Fields, lengths: &[usize]) -> bool {
    let total = lengths.iter().sum();
    wrapping::end_after(fields, total) && fields.words()[total - lengths[2]..total - 1].iter().all(Word::is_number)
}

/// Whether lines that are like the other objects' may still be a stock layout's, broken elsewhere.
fn may_be_rewrapped(fields: &Fields) -> bool {
    let starts_with_a_number = |row: usize| fields.row(row).first().is_some_and(Word::is_number);
    let third = fields.row(2);
    // A short third line may go on in the fourth, or be a block's letter after two lines that were joined.
    let is_cut_short = third.len() < 3 && (starts_with_a_number(3) || !starts_with_a_number(2));
    // ROM's condition shows where its fields end.
    is_cut_short || third.last().is_some_and(Word::is_letter)
}

/// Mends the line breaks of one list's objects, and leaves out those that lack what the others have.
pub fn tidied<'a>(mut records: Vec<Opened<'a>>, reader: &mut Reader) -> Vec<Opened<'a>> {
    let ignores_line_breaks = reader.dialect.ignores_line_breaks();
    if ignores_line_breaks {
        let usual = evidence::usual(records.iter().map(|record| record.fields.lengths(3)))
            .filter(|usual| is_well_formed(usual));
        let is_a_pattern = records.len() >= A_PATTERN;
        for record in &mut records {
            let fields = &mut record.fields;
            let is_usual = is_a_pattern && usual.as_ref() == Some(&fields.lengths(3)) && !may_be_rewrapped(fields);
            if is_usual || wrapping::rewrap_to_stock(fields, &wrapping::OBJECTS) {
                continue;
            }
            if let Some(usual) = usual.as_ref().filter(|usual| fill(fields, usual)) {
                fields.rewrap(usual);
            }
        }
    }
    let shape = |record: &Opened| (record.fields.row(0).len(), record.strings.len());
    let Some((type_line, strings)) = evidence::usual(records.iter().map(shape)) else { return records };
    sound(records, Kind::Object, reader, |record| {
        let own_line = record.fields.row(0).len();
        if record.strings.len() != strings && own_line == type_line {
            Some(odd_strings(record, strings))
        } else if own_line < type_line && ignores_line_breaks {
            Some(record.fault(0, "the type's line has fewer fields than the others here; one is lost"))
        } else {
            None
        }
    })
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    dialect: Dialect,
    version: i64,
    strings: usize,
    type_line: usize,
    is_type_a_word: bool,
}

pub struct ObjectLayout {
    shape: Shape,
    style: Values,
    /// Its place among the fields before the values.
    wear: usize,
    values_row: usize,
    /// How many values a record must have.
    least_values: usize,
    /// Whether a value may be any word, and not only a number or flags.
    takes_words: bool,
    weight_row: usize,
    /// Whether the weight's line starts with the level, as ROM's does.
    has_level_first: bool,
    /// Whether a cost must follow the weight.
    has_cost: bool,
}

/// How much a field's values look like wear flags. Most objects can be taken, a weapon is wielded, and armour goes in
/// one place.
fn wear_likeness(group: &[Opened], index: usize, dialect: Dialect) -> i64 {
    let score = |record: &Opened| {
        let words = record.fields.words();
        let Some(bits) = words.get(index).and_then(|word| word.flags(dialect.letters())) else { return -2 };
        let is_type = |number: &str, name: &str| words[0].text == number || words[0].text.eq_ignore_ascii_case(name);
        let is_weapon = is_type("5", "weapon");
        let has_acks_take = bits >> merc::ACK_TAKE & 1 == 1;
        let can_be_taken = bits & 1 == 1 || (has_acks_take && dialect == Dialect::Ack);
        if has_acks_take && is_weapon && bits >> merc::ACK_IN_HAND & 1 == 1 {
            6
        } else if !can_be_taken {
            0
        } else if is_weapon && bits & WIELD != 0 {
            6
        } else if is_type("9", "armor") && (bits >> 1).count_ones() == 1 {
            3
        } else {
            1
        }
    };
    group.iter().map(score).sum()
}

/// Finds the wear flags among the first so many fields.
fn wear_column(shape: &Shape, fields: usize, group: &[Opened], reader: &mut Reader) -> usize {
    let is_wide = shape.dialect.lineage() == Lineage::Circle && shape.type_line >= WIDE_LENGTHS[0];
    let usual = if is_wide { 5 } else { 2 };
    // ACK!MUD's line goes on with the apply flags, and SMAUG's with the layers and the level.
    let stock_length = match shape.dialect {
        Dialect::Ack => STOCK_LENGTH + 1,
        dialect if dialect.is_smaug() => STOCK_LENGTH + 2,
        _ => STOCK_LENGTH,
    };
    if fields <= stock_length {
        return usual;
    }
    let scores: Vec<i64> = (0..fields).map(|index| wear_likeness(group, index, shape.dialect)).collect();
    let best = (2..fields).rev().max_by_key(|&index| scores[index]).unwrap_or(usual);
    let is_clearly_better = scores[best] >= 3 && scores[best] * 2 > scores[usual] * 3;
    let chosen = if is_clearly_better { best } else { usual };
    let is_a_rival = |index: usize| index != chosen && scores[index] > 0 && scores[index] * 3 >= scores[chosen] * 2;
    // Circle has several stock lines, and the wear flags are where the stock has them.
    let is_stock = shape.dialect.lineage() == Lineage::Circle
        && (WIDE_LENGTHS.contains(&fields) || (fields == 4 && scores[2] >= scores[3]));
    if (2..fields).any(is_a_rival) && !(is_stock && chosen == usual) {
        doubt(reader, "the set of wear flags", chosen, "wear");
    }
    chosen
}

/// Of the lines of numbers that follow the values, the first that has a weight, a cost and a rent.
fn dikus_weight_row(dialect: Dialect, first: usize, group: &[Opened], reader: &mut Reader) -> usize {
    if dialect == Dialect::Ack || dialect.is_smaug() {
        return first;
    }
    let has_numbers = |row: usize, count: usize| {
        most_at(group, row, |words| words.iter().take_while(|word| word.is_number()).count() >= count)
    };
    let rows = || (first..first + 3).take_while(|&row| has_numbers(row, 1));
    let full: Vec<usize> = rows().filter(|&row| has_numbers(row, 3)).collect();
    let short = || rows().find(|&row| has_numbers(row, 2));
    if full.len() > 1 || (full.is_empty() && rows().count() > 1) {
        reader.guess(
            "objects like this have more lines than the stock format, so their weight and cost are a guess".into(),
        );
    }
    full.first().copied().or_else(short).unwrap_or(first)
}

impl Layout for ObjectLayout {
    const KIND: Kind = Kind::Object;
    type Shape = Shape;
    type Record<'a> = Object<'a>;

    fn shape(record: &Opened) -> Shape {
        let home = record.place.home;
        let line = record.fields.row(0);
        // SMAUG leaves zeros off the end of the line.
        let type_line = if home.dialect.is_smaug() { STOCK_LENGTH } else { line.len() };
        let is_type_a_word = !line.first().is_some_and(Word::is_number);
        Shape { dialect: home.dialect, version: home.version, strings: record.strings.len(), type_line, is_type_a_word }
    }

    fn choose(shape: Shape, group: &[Opened], reader: &mut Reader) -> ObjectLayout {
        let is_smaug = shape.dialect.is_smaug();
        let is_a_pattern = group.len() >= A_PATTERN;
        let starts_with_a_number = |row: &[Word]| row.first().is_some_and(Word::is_number);
        let is_values =
            |row: usize| most_at(group, row, |words| words.len() >= 4) && most_at(group, row + 1, starts_with_a_number);
        let found = if is_smaug { None } else { (1..5).find(|&row| is_values(row)) };
        let values_row = found.unwrap_or(1);
        let least_values = if found.is_none() && (is_smaug || is_a_pattern) { 1 } else { 4 };

        let after_values = values_row + 1;
        let has_condition =
            |row: usize| most_at(group, row, |words| words.iter().skip(2).any(Word::is_letter) && words[0].is_number());
        let is_merc_family = shape.dialect.lineage() == Lineage::Merc;
        let condition_row = (after_values..after_values + 3).find(|&row| is_merc_family && has_condition(row));
        let weight_row = condition_row.unwrap_or_else(|| dikus_weight_row(shape.dialect, after_values, group, reader));
        let style = match (shape.is_type_a_word && is_merc_family, condition_row) {
            (true, _) => Values::Rom,
            (false, Some(_))
                if shape.dialect.is_rom()
                    && most_at(group, values_row, |words| words.iter().any(|word| word.is_quoted)) =>
            {
                Values::Rom
            }
            (false, Some(_)) => Values::EarlyRom,
            (false, None) => Values::Diku,
        };
        if values_row > 1 && most_at(group, values_row - 1, |words| words.len() > 2) {
            reader.guess("objects like this have more lines than the stock format, so their values are a guess".into());
        }
        let is_lettered = |word: &Word| !word.is_quoted && word.text.contains(|c: char| c.is_ascii_lowercase());
        let with_words = group.iter().filter(|record| record.fields.row(values_row).iter().any(is_lettered)).count();
        let fields = most_common(group.iter().map(|record| record.fields.start_of(values_row))).unwrap_or(0);
        ObjectLayout {
            wear: reader.hints.columns.wear.unwrap_or_else(|| wear_column(&shape, fields, group, reader)),
            takes_words: style != Values::Diku || with_words >= A_PATTERN,
            has_level_first: style != Values::Diku
                && (!is_a_pattern || most_at(group, weight_row, |words| words.len() >= 3)),
            has_cost: shape.dialect != Dialect::Ack
                && (!is_a_pattern || most_at(group, weight_row, |words| words.len() >= 2)),
            shape,
            style,
            values_row,
            least_values,
            weight_row,
        }
    }

    fn read<'a>(&self, record: &Opened<'a>) -> Parsed<Object<'a>> {
        let mut picker = Picker::new(record);
        let mut object = Object::new(record.place, record.texts(), self.style);
        self.read_type_line(&mut picker, &mut object)?;
        self.read_values(&mut picker, &mut object)?;
        self.read_weight_line(&mut picker, &mut object)?;
        object.blocks = record.blocks(Kind::Object, self.weight_row, Kind::Object.strings().len())?;
        picker.note_surplus(self.weight_row, &mut object.blocks);
        Ok(object)
    }

    fn flags_column(&self) -> usize {
        1
    }

    fn describe(&self) -> String {
        let base = match self.style {
            Values::Diku if WIDE_LENGTHS.contains(&self.shape.type_line) => "128-bit flags",
            Values::Diku if self.shape.dialect.is_smaug() => "SMAUG's lines",
            Values::Diku => "Diku's lines",
            Values::EarlyRom => "ROM 2.3's lines",
            Values::Rom => "ROM's lines",
        };
        if self.is_known() {
            return base.into();
        }
        format!(
            "{base}, {} strings, wear flags in field {} of {}",
            self.shape.strings,
            self.wear + 1,
            self.shape.type_line
        )
    }

    fn is_known(&self) -> bool {
        let Shape { dialect, strings, type_line, .. } = self.shape;
        let has_known_line = match (dialect.lineage(), type_line) {
            (Lineage::Circle, 9 | 13) => self.wear == 5,
            (Lineage::Circle, 4) | (_, STOCK_LENGTH) => self.wear == 2,
            _ => dialect == Dialect::Ack && self.wear == 2,
        };
        let stock_strings = if matches!(dialect, Dialect::Ack | Dialect::Dystopia) { 3 } else { 4 };
        has_known_line && strings == stock_strings && self.weight_row == 2
    }
}

impl ObjectLayout {
    fn read_type_line<'a>(&self, picker: &mut Picker<'_, 'a>, object: &mut Object<'a>) -> Parsed<()> {
        let kind = picker.word((0, 0), "the type")?;
        if self.shape.is_type_a_word && self.shape.dialect.lineage() != Lineage::Merc && !self.takes_words {
            return Err(kind.is_not("a number for the type"));
        }
        object.kind = Code::of(kind.text);
        object.extra = picker.flags((0, 1), "the object's flags")?;
        let is_smaug = self.shape.dialect.is_smaug();
        let wear = if self.values_row == 1 { (0, self.wear) } else { picker.locate(self.wear) };
        if !is_smaug || picker.fields.row(0).len() > self.wear {
            object.wear = picker.flags(wear, "where it is worn")?;
        }
        match (self.shape.dialect.lineage(), self.shape.type_line, self.wear) {
            (Lineage::Circle, 13.., 5) => object.affects = picker.flags((0, 9), "the affects")?,
            // Circle's affects are one bit lower than tbaMUD's.
            (Lineage::Circle, 4, 2) => object.affects = Flags::Bits(picker.bits((0, 3), "the affects")? << 1),
            (_, _, 2) if is_smaug => {
                // The fourth field is the layers that it may be worn in.
                picker.optional((0, 3));
                object.level = picker.optional_number((0, 4)).unwrap_or(0);
            }
            _ => {}
        }
        Ok(())
    }

    fn read_values<'a>(&self, picker: &mut Picker<'_, 'a>, object: &mut Object<'a>) -> Parsed<()> {
        picker.word((self.values_row, self.least_values - 1), "one of the values")?;
        let wanted = match self.style {
            Values::Diku if self.shape.dialect.is_smaug() => 6,
            Values::Diku => 4,
            Values::EarlyRom | Values::Rom => 5,
        };
        for column in 0..wanted {
            let Some(word) = picker.optional((self.values_row, column)) else { break };
            let is_prose = !word.is_quoted && word.text.contains(|c: char| !c.is_ascii_uppercase() && c != '|');
            if !word.is_number() && is_prose && !self.takes_words {
                return Err(word.is_not("a number for one of the values"));
            }
            object.values[column] = Code::of(word.text);
        }
        Ok(())
    }

    fn read_weight_line(&self, picker: &mut Picker, object: &mut Object) -> Parsed<()> {
        let row = self.weight_row;
        if self.has_level_first {
            object.level = picker.number((row, 0), "the level")?;
            object.weight = picker.number((row, 1), "the weight")?;
            object.cost = picker.number((row, 2), "the cost")?;
            if let Some(condition) = picker.fields.row(row).iter().position(Word::is_letter) {
                picker.optional((row, condition));
            }
            return Ok(());
        }
        object.weight = picker.number((row, 0), "the weight")?;
        if self.has_cost {
            object.cost = picker.number((row, 1), "the cost")?;
        }
        // The third is the rent.
        picker.optional_number((row, 2));
        if self.shape.dialect.lineage() == Lineage::Circle {
            object.level = picker.optional_number((row, 3)).unwrap_or(0);
            object.timer = picker.optional_number((row, 4)).unwrap_or(0);
        }
        Ok(())
    }
}
