//! Makes the mobiles of one list alike, before their layout is chosen.

use super::head::Head;
use crate::area::legacy::layout::opening::odd_strings;
use crate::area::legacy::layout::{Opened, evidence, sound, wrapping};
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::Fault;
use crate::area::legacy::written::Kind;
use crate::text::words::count;

/// Mends the line breaks of one list's mobiles, and leaves out those that lack what the others have.
pub fn tidied<'a>(mut records: Vec<Opened<'a>>, reader: &mut Reader) -> Vec<Opened<'a>> {
    for record in &mut records {
        wrapping::rewrap_to_stock(&mut record.fields, &wrapping::MOBILES);
        join_level_to_dice(record);
    }
    let Some((usual, strings)) =
        evidence::usual(records.iter().map(|record| (Head::of(&record.fields), record.strings.len())))
    else {
        return sound(records, Kind::Mobile, reader, |record| {
            lack(record, Head::of(&record.fields), record.strings.len())
        });
    };
    let model = records.iter().find(|record| Head::of(&record.fields) == usual);
    let usual_rows = model.map(|record| record.fields.lengths(usual.level_row)).unwrap_or_default();
    for record in &mut records {
        let own = Head::of(&record.fields);
        if own != usual && own.dice > 0 && usual.dice > 0 && own.dice_start() == usual.dice_start() {
            let level_line = record.fields.start_of(own.level_row + 1) - usual.length;
            record.fields.rewrap(&[&usual_rows[..], &[level_line]].concat());
        }
    }
    if reader.dialect.ignores_line_breaks() {
        wrap_like_the_others(&mut records, usual);
    }
    sound(records, Kind::Mobile, reader, |record| lack(record, usual, strings))
}

/// Gives the lines after the level's the lengths that they have in most of the records, where the fields are as many.
fn wrap_like_the_others(records: &mut [Opened], usual: Head) {
    let rows = usual.level_row + if usual.dice >= 3 { 5 } else { 3 };
    let Some(lengths) = evidence::usual(records.iter().map(|record| record.fields.lengths(rows))) else { return };
    let total = lengths.iter().sum();
    for record in records.iter_mut().filter(|record| Head::of(&record.fields) == usual) {
        let fields = &mut record.fields;
        let ends_a_line = (0..=fields.row_count()).any(|row| fields.start_of(row) == total);
        if ends_a_line && wrapping::end_after(fields, total) {
            fields.rewrap(&lengths);
        }
    }
}

/// Some games break the line between the level and the dice.
fn join_level_to_dice(record: &mut Opened) {
    let head = Head::of(&record.fields);
    if head.dice > 0 && head.before_dice == 0 && head.level_row >= 2 {
        let mut lengths = record.fields.lengths(head.level_row);
        lengths[head.level_row - 1] += record.fields.row(head.level_row).len();
        record.fields.rewrap(&lengths);
    }
}

/// What the mobile lacks, of what the usual one in its list has.
fn lack(record: &Opened, usual: Head, usual_strings: usize) -> Option<Fault> {
    let own = Head::of(&record.fields);
    let has_a_form = record.fields.row(0).iter().skip(2).any(|word| word.is_letter() && "SECVZ".contains(word.text));
    let is_long_form = record.fields.row(1).len() == wrapping::LONG_FORM;
    if own.level_row == 0 || (own.dice > 0 && own.before_dice == 0) {
        Some(record.fault(own.level_row, "expected the level, and then the dice, on a line after the flags"))
    } else if record.strings.len() != usual_strings {
        if own == usual { Some(odd_strings(record, usual_strings)) } else { None }
    } else if !is_long_form && own.before_dice + own.dice < usual.before_dice + usual.dice {
        let wanted = format!("{} and then {} dice", count(usual.before_dice, "number"), usual.dice);
        Some(record.fault(own.level_row, &format!("the level's line should have {wanted}, as the others here have")))
    } else if own.length < usual.length && !has_a_form {
        Some(record.fault(0, "the line of flags has fewer fields than the others here; one is lost"))
    } else {
        None
    }
}
