//! A mobile's fields up to its dice: the flags, the alignment and the level.
//!
//! The level starts the line that has the dice. Before it come sets of flags in an order that the line does not show,
//! so the alignment and the affects are told by their values.

use crate::area::legacy::dialect::Lineage;
use crate::area::legacy::layout::{Opened, doubt, nearly_all};
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::{Fields, Word};

/// Where a mobile's anchors are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Head {
    pub dice: usize,
    /// How many numbers come before the dice on their line.
    pub before_dice: usize,
    pub flag_line: usize,
    /// How many fields come before the level's line.
    pub length: usize,
    pub level_row: usize,
}

impl Head {
    pub fn of(fields: &Fields) -> Head {
        let first_dice = |row: usize| Some((row, fields.row(row).iter().position(|word| word.is_dice)?));
        let (level_row, before_dice) = (0..fields.row_count()).find_map(first_dice).unwrap_or((1, 0));
        let dice = fields.row(level_row)[before_dice..].iter().take_while(|word| word.is_dice).count();
        Head { dice, before_dice, flag_line: fields.row(0).len(), length: fields.start_of(level_row), level_row }
    }

    /// How many fields come before the first dice.
    pub fn dice_start(self) -> usize {
        self.length + self.before_dice
    }
}

/// Which of the fields before the level is which. The act flags are always first.
#[derive(Debug, Clone, Copy)]
pub struct Columns {
    pub alignment: usize,
    /// Whether it is Oblivion's alliance, from -3 to 3.
    pub is_alliance: bool,
    pub affects: Option<usize>,
    /// ROT has moved sanctuary and a few other affects into a set of their own.
    pub shields: Option<usize>,
    /// The letter that says which form the record has.
    pub form: Option<usize>,
}

/// How many fields the stock formats have before the level.
pub const STOCK_LENGTH: usize = 4;
/// How many tbaMUD has: two sets of four words, the alignment and the letter.
pub const TBA_LENGTH: usize = 10;
const SANCTUARY: u128 = 1 << 7;

fn column<'g, 'a>(group: &'g [Opened<'a>], index: usize) -> impl Iterator<Item = &'g Word<'a>> {
    group.iter().filter_map(move |record| record.fields.words().get(index))
}

impl Columns {
    pub fn choose(head: Head, is_roms: bool, group: &[Opened], reader: &mut Reader) -> Columns {
        let form = form_column(head, is_roms, group);
        let told = reader.hints.columns;
        let is_alliance = told.alignment.is_none() && is_roms && has_alliances(head, group);
        let alignment = match told.alignment {
            Some(column) => column,
            None if is_alliance => 3,
            None => alignment_column(head, form, is_roms, group, reader),
        };
        // An alliance has a tendency before it, which is no set of flags.
        let sets = if is_alliance { 2 } else { alignment };
        let affects = told.affects.or_else(|| affects_column(sets, is_roms, group, reader));
        let sanctuaries = |index| {
            let has_it = |word: &&Word| word.flags(reader.dialect.letters()).is_some_and(|bits| bits & SANCTUARY != 0);
            column(group, index).filter(has_it).count()
        };
        let has_moved_on = |&next: &usize| is_roms && next < sets && sanctuaries(next) > 2 * sanctuaries(next - 1);
        Columns { alignment, is_alliance, affects, shields: affects.map(|own| own + 1).filter(has_moved_on), form }
    }
}

fn form_column(head: Head, is_roms: bool, group: &[Opened]) -> Option<usize> {
    let is_a_form = |&index: &usize| {
        nearly_all(group, |record| {
            let word = &record.fields.words()[index];
            // A set of ROM's flags may be a single letter too.
            if is_roms { word.text == "S" && index + 1 == head.flag_line } else { word.is_letter() }
        })
    };
    let on_the_flag_line = (2..head.flag_line.min(head.length)).rev();
    on_the_flag_line.chain(head.flag_line.max(3)..head.length).find(is_a_form)
}

/// Oblivion has a tendency and an alliance in the place of ROM's alignment and group.
fn has_alliances(head: Head, group: &[Opened]) -> bool {
    let numbers = || column(group, 2).chain(column(group, 3)).map(Word::number);
    let are_small =
        head.length >= STOCK_LENGTH && numbers().all(|number| number.is_some_and(|n| (-3..=3).contains(&n)));
    let are_used = column(group, 3).any(|word| word.text != "0") && column(group, 2).any(|word| word.text != "0");
    let has_a_version = group[0].place.home.version >= 2;
    are_small && (head.flag_line == 2 || (head.flag_line == STOCK_LENGTH && has_a_version && are_used))
}

/// How much one column's values look like alignments.
#[derive(Clone, Copy)]
struct Likeness {
    index: usize,
    is_in_range: bool,
    is_all_zero: bool,
    evil: usize,
    round: usize,
}

impl Likeness {
    fn of(group: &[Opened], index: usize) -> Likeness {
        let numbers = || column(group, index).filter_map(Word::number).filter(|number| (-1000..=1000).contains(number));
        Likeness {
            index,
            is_in_range: numbers().count() * 5 >= group.len() * 4,
            is_all_zero: column(group, index).all(|word| word.text == "0"),
            // -1 is often written for "none".
            evil: numbers().filter(|&number| number <= -10).count(),
            round: numbers().filter(|&number| number > 0 && number % 50 == 0).count(),
        }
    }

    fn score(self) -> usize {
        if self.is_in_range { 4 * self.evil + self.round } else { 0 }
    }
}

fn alignment_column(head: Head, form: Option<usize>, is_roms: bool, group: &[Opened], reader: &mut Reader) -> usize {
    let end = form.unwrap_or(if head.flag_line >= 3 { head.flag_line } else { head.length });
    let has_a_group = is_roms && form.is_none() && end >= STOCK_LENGTH;
    let usual = Likeness::of(group, if has_a_group { end - 2 } else { end.saturating_sub(1).max(1) });
    let is_stock = head.length == STOCK_LENGTH && (form.is_some() || has_a_group);
    // ROM's groups are round numbers too, so only evil shows the last field to be the alignment.
    let may_be_it = |other: &Likeness| {
        let needs_evil = is_stock || (has_a_group && other.index + 1 == end) || other.index >= end;
        other.index != usual.index && other.is_in_range && (other.evil > 0 || !needs_evil)
    };
    // Where the sets of flags are strings, the line starts with the alignment.
    let first = if head.length < 3 { 0 } else { 2 };
    let others: Vec<Likeness> =
        (first..form.unwrap_or(head.length)).map(|index| Likeness::of(group, index)).filter(may_be_it).collect();
    let best_other = others.iter().copied().max_by_key(|other| other.score());
    let is_better = |other: &Likeness| !usual.is_in_range || other.score() > 2 * usual.score();
    let chosen = best_other.filter(is_better).unwrap_or(usual);

    let is_a_rival = |index: usize| {
        let other = Likeness::of(group, index);
        index != chosen.index && other.is_in_range && !other.is_all_zero && other.score() * 2 >= chosen.score()
    };
    let is_tbas = head.length == TBA_LENGTH && form.is_some();
    let is_unsure = !is_stock && !is_tbas && (2..end).any(is_a_rival);
    if is_unsure || head.length < STOCK_LENGTH - usize::from(form.is_none() && !is_roms) {
        doubt(reader, "the alignment", chosen.index, "alignment");
    }
    chosen.index
}

/// Finds the affects among the first so many fields, which are all sets of flags.
fn affects_column(sets: usize, is_roms: bool, group: &[Opened], reader: &mut Reader) -> Option<usize> {
    let is_circles = reader.dialect.lineage() == Lineage::Circle;
    let usual = match sets {
        0 | 1 => return None,
        2 => return Some(1),
        8 if is_circles => return Some(4),
        // ROT 2.0 has a second set of act flags.
        4 if is_roms => 2,
        _ => 1,
    };
    // Builders often let a mobile see the invisible, the hidden and in the dark, or fly. They hardly ever blind it.
    let common: u128 = if is_circles { 0b1100_0011_1000 } else { 1 << 3 | 1 << 5 | 1 << 9 | 1 << 19 };
    let letters = reader.dialect.letters();
    let score = |index: usize| -> i64 {
        let sets = column(group, index).filter_map(|word| word.flags(letters));
        sets.map(|bits| i64::from(bits & common != 0) - 2 * i64::from(bits & 1 != 0)).sum()
    };
    let best = (1..sets).rev().max_by_key(|&index| score(index)).unwrap_or(usual);
    let chosen = if score(best) > 2 * score(usual).max(0) || score(usual) < 0 { best } else { usual };
    let is_a_rival = |index: usize| {
        let is_used = column(group, index).any(|word| word.text != "0");
        index != chosen && is_used && score(index) * 2 >= score(chosen)
    };
    if (1..sets).any(is_a_rival) {
        doubt(reader, "the set of affects", chosen, "affects");
    }
    Some(chosen)
}
