//! Diku and Merc ignore line breaks, so a record that was edited by hand may have them anywhere.
//!
//! Layouts go by lines. A record whose fields are just those of a known layout is given that layout's lines first.

use crate::area::legacy::scan::values::Letters;
use crate::area::legacy::scan::{Fields, Word};

/// What a field must look like.
#[derive(Clone, Copy)]
pub enum Form {
    Number,
    Flags,
    Letter,
    Dice,
    Name,
    Any,
}
use Form::{Any, Dice, Flags, Letter, Name, Number};

/// The forms of a layout's fields, line by line.
pub type Pattern = &'static [&'static [Form]];

pub const MOBILES: [Pattern; 4] = [
    // Diku and Merc.
    &[&[Flags, Flags, Number, Letter], &[Number, Number, Number, Dice, Dice], &[Number; 2], &[Number, Any, Number]],
    // ROM 2.4.
    &[
        &[Flags, Flags, Number, Number],
        &[Number, Number, Dice, Dice, Dice, Any],
        &[Number; 4],
        &[Flags; 4],
        &[Name, Name, Name, Number],
        &[Any; 4],
    ],
    // ROM 2.3.
    &[
        &[Flags, Flags, Number, Letter],
        &[Number, Number, Dice, Dice, Dice, Any],
        &[Number; 4],
        &[Flags; 4],
        &[Number; 4],
        &[Any; 4],
    ],
    // Diku's long form.
    &[&[Flags, Flags, Number, Letter], &[Number; LONG_FORM]],
];

/// How many numbers a mobile has in Diku's long form.
pub const LONG_FORM: usize = 28;

pub const OBJECTS: [Pattern; 2] = [
    &[&[Number, Flags, Flags], &[Any; 4], &[Number; 3]],
    &[&[Any, Flags, Flags], &[Any; 5], &[Number, Number, Number, Letter]],
];

impl Form {
    fn fits(self, word: &Word) -> bool {
        match self {
            Number => word.is_number(),
            Flags => word.flags(Letters::CapitalsFirst).is_some(),
            Letter => word.is_letter(),
            Dice => word.is_dice,
            Name => word.text.starts_with(char::is_alphabetic),
            Any => true,
        }
    }
}

/// Whether the fields end after so many. What follows them must be a block, which starts with no number.
pub fn end_after(fields: &Fields, count: usize) -> bool {
    let words = fields.words();
    words.len() >= count && !words.get(count).is_some_and(Word::is_number)
}

/// Rewraps the fields to the first pattern that they fit exactly, and returns whether there was one.
pub fn rewrap_to_stock(fields: &mut Fields, patterns: &[Pattern]) -> bool {
    for pattern in patterns {
        let lengths = || pattern.iter().map(|row| row.len());
        let forms = pattern.iter().copied().flatten();
        if end_after(fields, lengths().sum()) && forms.zip(fields.words()).all(|(form, word)| form.fits(word)) {
            fields.rewrap(&lengths().collect::<Vec<_>>());
            return true;
        }
    }
    false
}
