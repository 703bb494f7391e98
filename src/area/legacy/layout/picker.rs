//! Takes fields out of a record, and knows which were not taken.

use super::Opened;
use crate::area::legacy::scan::values::{Letters, Throws};
use crate::area::legacy::scan::{Fields, Parsed, Word};
use crate::area::legacy::written::{Block, Blocks, Flags};

pub struct Picker<'r, 'a> {
    pub fields: &'r Fields<'a>,
    letters: Letters,
    is_taken: Vec<bool>,
}

impl<'r, 'a> Picker<'r, 'a> {
    pub fn new(record: &'r Opened<'a>) -> Picker<'r, 'a> {
        let is_taken = vec![false; record.fields.words().len()];
        Picker { fields: &record.fields, letters: record.place.home.dialect.letters(), is_taken }
    }

    /// The row and the column of the field that so many others come before.
    pub fn locate(&self, index: usize) -> (usize, usize) {
        let rows = self.fields.row_count();
        let row = (0..rows).find(|&row| index < self.fields.start_of(row + 1)).unwrap_or(rows);
        (row, index - self.fields.start_of(row))
    }

    pub fn word(&mut self, (row, column): (usize, usize), what: &str) -> Parsed<Word<'a>> {
        let word = self.fields.get(row, column, what)?;
        self.is_taken[self.fields.start_of(row) + column] = true;
        Ok(word)
    }

    pub fn optional(&mut self, at: (usize, usize)) -> Option<Word<'a>> {
        if at.1 < self.fields.row(at.0).len() { self.word(at, "").ok() } else { None }
    }

    pub fn number(&mut self, at: (usize, usize), what: &str) -> Parsed<i64> {
        let word = self.word(at, what)?;
        word.number().ok_or_else(|| word.is_not(&format!("a number for {what}")))
    }

    /// A field that need not be there. One that is no number is left, to be passed over.
    pub fn optional_number(&mut self, at: (usize, usize)) -> Option<i64> {
        let number = self.fields.row(at.0).get(at.1)?.number()?;
        self.optional(at);
        Some(number)
    }

    pub fn bits(&mut self, at: (usize, usize), what: &str) -> Parsed<u128> {
        let word = self.word(at, what)?;
        word.flags(self.letters).ok_or_else(|| word.is_not(&format!("a number or letters for {what}")))
    }

    /// Some games write a set as its words, between quotes.
    pub fn flags(&mut self, at: (usize, usize), what: &str) -> Parsed<Flags<'a>> {
        let word = self.word(at, what)?;
        if word.is_quoted { Ok(Flags::Words(word.text)) } else { self.bits(at, what).map(Flags::Bits) }
    }

    pub fn dice(&mut self, at: (usize, usize), what: &str) -> Parsed<Throws> {
        let word = self.word(at, what)?;
        let fixed = || word.number().map(|amount| [0, 0, amount]);
        word.dice().or_else(fixed).ok_or_else(|| word.is_not(&format!("{what}, such as 2d6+1")))
    }

    /// Takes the first so many fields of a row, which the stock format has and we have no use for.
    pub fn ignore(&mut self, row: usize, columns: usize) {
        for column in 0..columns.min(self.fields.row(row).len()) {
            self.optional((row, column));
        }
    }

    /// Notes the first field of each row that was not taken. Nothing is lost with a zero.
    pub fn note_surplus(&self, last_row: usize, blocks: &mut Blocks<'a>) {
        for row in 0..=last_row {
            let words = self.fields.row(row).iter().zip(&self.is_taken[self.fields.start_of(row)..]);
            let mut surplus = words.filter(|(word, is_taken)| !**is_taken && !matches!(word.text, "0" | ""));
            if let Some((word, _)) = surplus.next() {
                blocks.push((word.after.line, Block::Surplus(word.text, row)));
            }
        }
    }
}
