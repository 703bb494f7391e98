//! Finds which of a mobile's lines after its level's is which. The line of positions is the anchor.

use super::head::Head;
use crate::area::legacy::layout::{A_PATTERN, Opened, most_at};
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::Word;
use crate::text::words::starts_with;

/// Whether the row is ROM's line of two positions, the sex and the wealth.
pub fn starts_with_positions(row: &[Word]) -> bool {
    const POSITIONS: [&str; 9] = ["dead", "mort", "incap", "stun", "sleep", "rest", "sit", "fight", "stand"];
    let is_a_position = |word: &Word| POSITIONS.iter().any(|name| starts_with(word.text, name));
    row.len() >= 3 && is_a_position(&row[0]) && (is_a_position(&row[1]) || row.last().is_some_and(Word::is_number))
}

/// Whether the row is Diku's line of two positions and the sex. Envy has the race for the second position.
fn is_dikus_positions(row: &[Word]) -> bool {
    let is_a_position = |word: &Word| matches!(word.number(), Some(0..=20 | 100..=120));
    let [first, second, sex, ..] = row else { return false };
    is_a_position(first) && (is_a_position(second) || second.is_string) && matches!(sex.number(), Some(0..=3))
}

/// The lines that follow the level's.
#[derive(Clone, Copy)]
pub enum Rows {
    /// Merc, Circle and SMAUG have these too.
    Diku {
        gold: Option<usize>,
        positions: Option<usize>,
    },
    Rom {
        armour: Option<usize>,
        traits: Option<usize>,
        positions: Option<usize>,
    },
    /// ACK!MUD and Dystopia have no dice, and make everything from the level.
    NoDice,
    LongForm,
}

pub fn roms_rows(head: Head, group: &[Opened], reader: &mut Reader) -> Rows {
    let first = head.level_row + 1;
    let by_words =
        [first + 2].into_iter().chain(first..first + 10).find(|&row| most_at(group, row, starts_with_positions));
    let by_numbers = || {
        (first + 2..first + 10).find(|&row| most_at(group, row, |words| words.len() >= 4 && is_dikus_positions(words)))
    };
    let Some(positions) = by_words.or_else(by_numbers) else {
        if group.len() < A_PATTERN {
            return Rows::Rom { armour: Some(first), traits: Some(first + 1), positions: Some(first + 2) };
        }
        reader.guess(
            "mobiles like this have no line of positions that we know, so their armour, sex and wealth are not read"
                .into(),
        );
        return Rows::Rom { armour: None, traits: None, positions: None };
    };
    if positions == first + 2 {
        return Rows::Rom { armour: Some(first), traits: Some(first + 1), positions: Some(positions) };
    }
    let long_rows: Vec<usize> =
        (first..positions).filter(|&row| most_at(group, row, |words| words.len() >= 4)).collect();
    let armour =
        long_rows.iter().copied().find(|&row| most_at(group, row, |words| words.iter().take(4).all(Word::is_number)));
    let traits = long_rows.last().copied().filter(|&row| Some(row) != armour);
    if long_rows.len() != 2 {
        reader
            .guess("mobiles like this have other lines than ROM's, so their armour and resistances are a guess".into());
    }
    Rows::Rom { armour, traits, positions: Some(positions) }
}

pub fn dikus_rows(head: Head, group: &[Opened], reader: &mut Reader) -> Rows {
    let first = head.level_row + 1;
    let is_numbers = |row: &[Word]| row.len() >= 3 && row[0].is_number() && row[2].is_number();
    let like_positions: Vec<usize> =
        (first + 1..first + 4).filter(|&row| most_at(group, row, is_dikus_positions)).collect();
    // A game's own line of small numbers looks like positions too, but most mobiles are awake.
    let is_awake = |row: &[Word]| {
        is_dikus_positions(row) && row[0].number() >= Some(5) && (row[0].text == row[1].text || row[1].is_string)
    };
    let awake: Vec<usize> =
        [first + 1, first, first + 2, first + 3].into_iter().filter(|&row| most_at(group, row, is_awake)).collect();
    let surely = awake.first().copied();
    let is_as_stock = most_at(group, first, |words| words.len() == 2)
        && most_at(group, first + 1, |words| words.len() == 3 && is_numbers(words));
    let positions = match (surely, like_positions.first()) {
        (Some(row), _) => Some(row),
        (None, Some(&row)) if !is_as_stock => Some(row),
        _ if group.len() < A_PATTERN || most_at(group, first + 1, is_numbers) => Some(first + 1),
        _ => None,
    };
    let above = first..positions.unwrap_or(first + 1);
    let gold = above.clone().find(|&row| most_at(group, row, |words| words.len() >= 2)).or(above.clone().next());
    let is_one_of_several = awake.len() > 1 || (surely.is_none() && like_positions.len() > 1);
    if positions.is_none() || above.len() != 1 || is_one_of_several {
        reader.guess(
            "mobiles like this have other lines than Diku's, so their gold, position and sex are a guess".into(),
        );
    }
    let has_numbers =
        |&row: &usize| positions.is_some() || most_at(group, row, |words| words.first().is_some_and(Word::is_number));
    Rows::Diku { gold: gold.filter(has_numbers), positions }
}

/// The level starts its line, unless the line has numbers to spare and starts with one that never changes.
pub fn level_column(head: Head, is_roms: bool, group: &[Opened]) -> usize {
    let spare = head.before_dice.saturating_sub(if is_roms { 2 } else { 3 });
    let varies = |&column: &usize| {
        let value = |record: &Opened| record.fields.row(head.level_row)[column].number();
        group.iter().any(|record| value(record) != value(&group[0]))
    };
    if spare == 0 { 0 } else { (0..=spare).find(varies).unwrap_or(0) }
}
