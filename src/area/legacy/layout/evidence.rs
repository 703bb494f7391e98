//! What a few records show of their kind, and of the code base that they were written for.

use std::collections::BTreeMap;

use super::mobiles::{Head, starts_with_positions};
use super::wrapping;
use crate::area::legacy::dialect::Dialect;
use crate::area::legacy::scan::{self, Fields, Record, StringEnd, Word};
use crate::area::legacy::written::Kind;

/// So many records speak for their list.
const SAMPLE: usize = 15;

fn counted<T: Ord>(values: impl IntoIterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    counts
}

/// The value that comes most often. The highest wins a tie.
pub fn most_common<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<T> {
    counted(values).into_iter().max_by_key(|&(_, count)| count).map(|(value, _)| value)
}

/// The value that comes more often than any other. Of two records that differ, neither shows the other to be wrong.
pub fn usual<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let counts = counted(values);
    let most = counts.values().copied().max()?;
    let mut commonest = counts.into_iter().filter(|&(_, count)| count == most);
    let (value, _) = commonest.next()?;
    let is_tied = commonest.next().is_some();
    if is_tied { None } else { Some(value) }
}

/// The number of strings and the fields of each record in the sample that can be opened as that kind.
fn sample<'a>(records: &[Record<'a>], kind: Kind, end: StringEnd) -> impl Iterator<Item = (usize, Fields<'a>)> {
    let open = move |record: &Record<'a>| scan::opening(record.text, kind, end, kind.least_strings()).ok();
    let openings = records.iter().take(SAMPLE).filter_map(open);
    openings.map(|opening| (opening.strings.len(), Fields::read(opening.fields, usize::MAX)))
}

/// What the records of a section with an unknown name are, if they are rooms, mobiles or objects.
pub fn kind_of(records: &[Record]) -> Option<Kind> {
    let is_most = |count: usize| count > 0 && count * 2 >= records.len().min(SAMPLE);
    let with_three_strings = || sample(records, Kind::Mobile, StringEnd::First);
    let has_dice = |fields: &Fields| fields.words().iter().any(|word| word.is_dice);
    let is_an_object =
        |fields: &Fields| fields.row(0).len() >= 3 && fields.row(1).len() >= 4 && fields.row_count() >= 3;
    let is_a_room = |record: &&Record| {
        let opening = scan::opening(record.text, Kind::Room, StringEnd::First, 2);
        opening.is_ok_and(|opening| {
            opening.strings.len() <= 3 && opening.fields.rest.lines().any(|line| line.trim() == "S")
        })
    };
    if is_most(records.iter().take(SAMPLE).filter(is_a_room).count()) {
        Some(Kind::Room)
    } else if is_most(with_three_strings().filter(|(_, fields)| has_dice(fields)).count()) {
        Some(Kind::Mobile)
    } else if is_most(with_three_strings().filter(|(_, fields)| is_an_object(fields)).count()) {
        Some(Kind::Object)
    } else {
        None
    }
}

/// The code base whose layout the records have. `family` is `Merc`, or `Diku` for files that are one to a kind, and
/// is also the answer for records that show no more than that.
pub fn dialect_of(kind: Kind, records: &[Record], family: Dialect) -> Option<Dialect> {
    let judge = |(strings, fields): (usize, Fields)| match (family, kind) {
        (Dialect::Merc, Kind::Mobile) => Some(of_mercs_mobile(strings, fields)),
        (Dialect::Merc, Kind::Object) => Some(of_mercs_object(strings, fields)),
        (Dialect::Merc, Kind::Room) => None,
        _ => Some(of_dikus_record(kind, &fields)),
    };
    let dialects = sample(records, kind, family.tables().string_end).filter_map(judge);
    // In Circle's family one record of a later form is enough, since tbaMUD reads the earlier ones too.
    if family == Dialect::Merc { most_common(dialects) } else { dialects.max() }
}

fn of_mercs_mobile(strings: usize, mut fields: Fields) -> Dialect {
    wrapping::rewrap_to_stock(&mut fields, &wrapping::MOBILES);
    let head = Head::of(&fields);
    let flag_line = fields.row(0);
    let has_letter = |letters: &[&str]| flag_line.iter().skip(3).any(|word| letters.contains(&word.text));
    let ends_in_s = flag_line.last().is_some_and(|word| word.text == "S");
    let has_position_words = (1..fields.row_count()).any(|row| starts_with_positions(fields.row(row)));
    let is_complex = fields.row_count() >= head.level_row + 7;
    match head.dice {
        _ if has_position_words => Dialect::Rom,
        3.. if strings >= 5 && ends_in_s => Dialect::EarlyRom,
        3.. if strings >= 5 => Dialect::Rom,
        0 if ends_in_s && fields.row(1).len() <= 2 => Dialect::Ack,
        0 if (1..fields.row_count()).any(|row| matches!(fields.row(row), [last] if last.text == "S")) => {
            Dialect::Dystopia
        }
        _ if is_complex && has_letter(&["Z"]) => Dialect::Swr,
        _ if is_complex && has_letter(&["C", "V"]) => Dialect::Smaug,
        _ if fields.row(head.level_row + 2).get(1).is_some_and(|race| race.is_string) => Dialect::Envy,
        _ => Dialect::Merc,
    }
}

fn of_mercs_object(strings: usize, mut fields: Fields) -> Dialect {
    wrapping::rewrap_to_stock(&mut fields, &wrapping::OBJECTS);
    let values = fields.row(1);
    if !fields.row(0).first().is_some_and(Word::is_number) {
        Dialect::Rom
    } else if fields.row(2).iter().skip(3).any(Word::is_letter) {
        Dialect::EarlyRom
    } else if values.iter().any(|value| value.is_string) {
        Dialect::Envy
    } else if strings == 3 && values.len() >= 10 {
        Dialect::Ack
    } else {
        Dialect::Merc
    }
}

fn of_dikus_record(kind: Kind, fields: &Fields) -> Dialect {
    let line = fields.row(0);
    // tbaMUD writes each set of flags as four words, of which it uses only the first.
    let tbas_length = match kind {
        Kind::Room => 6,
        Kind::Mobile => 10,
        Kind::Object => 13,
    };
    let has_circles_letters = line.iter().any(|word| word.text.starts_with(|first: char| first.is_ascii_lowercase()));
    let is_enhanced = kind == Kind::Mobile && line.last().is_some_and(|word| word.text == "E");
    if line.len() == tbas_length && line.iter().filter(|word| word.text == "0").count() >= 3 {
        Dialect::Tba
    } else if has_circles_letters || is_enhanced {
        Dialect::Circle
    } else {
        Dialect::Diku
    }
}
