//! The lines of fields that follow a record's opening strings.

use super::values::{self, Letters, Throws};
use super::{Cursor, Fault, Parsed, expected};

/// No layout has more lines of fields than this.
const MAX_ROWS: usize = 16;
/// What a line has beyond this many fields is not looked at.
const MAX_WORDS_A_ROW: usize = 64;

/// One field.
#[derive(Debug, Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    /// Whether it was written between quotes, or as a string.
    pub is_quoted: bool,
    /// Whether a tilde closed it.
    pub is_string: bool,
    /// The text after it.
    pub after: Cursor<'a>,
}

impl Word<'_> {
    pub fn number(&self) -> Option<i64> {
        values::number(self.text)
    }

    pub fn flags(&self, letters: Letters) -> Option<u128> {
        if self.is_quoted { None } else { values::flags(self.text, letters) }
    }

    pub fn dice(&self) -> Option<Throws> {
        if self.text.len() < 3 { None } else { values::dice(self.text) }
    }

    pub fn is_number(&self) -> bool {
        self.number().is_some()
    }

    pub fn is_letter(&self) -> bool {
        !self.is_quoted && matches!(self.text.as_bytes(), [letter] if letter.is_ascii_alphabetic())
    }

    pub fn is_not(&self, what: &str) -> Fault {
        self.after.fault(expected(what, self.text))
    }
}

/// Takes the fields that are left on the cursor's line. It stops before a `#` or a `>`, which start something else.
pub fn words_of<'a>(cursor: &mut Cursor<'a>) -> Vec<Word<'a>> {
    let mut words = Vec::new();
    add_words(cursor, &mut words);
    words
}

fn add_words<'a>(cursor: &mut Cursor<'a>, words: &mut Vec<Word<'a>>) {
    let after_line = cursor.rest.len() - cursor.rest.find('\n').unwrap_or(cursor.rest.len());
    let first = words.len();
    while words.len() - first < MAX_WORDS_A_ROW {
        cursor.rest = cursor.rest.trim_start_matches([' ', '\t']);
        let left = &cursor.rest[..cursor.rest.len() - after_line];
        if left.is_empty() || left.starts_with(['#', '>']) {
            return;
        }
        words.push(next_word(cursor, left));
    }
}

/// Takes the field that `left`, the rest of the line, starts with.
fn next_word<'a>(cursor: &mut Cursor<'a>, left: &'a str) -> Word<'a> {
    // A string may have blanks in it, but the numbers before it on its line are fields of their own.
    if let Some(length) = left.find('~')
        && (left[..length].split_ascii_whitespace().nth(1).is_none() || values::number(cursor.peek_word()).is_none())
    {
        let text = cursor.take(length + 1)[..length].trim();
        return Word { text, is_quoted: true, is_string: true, after: *cursor };
    }
    let text = match spaced_dice(left) {
        Some(length) => cursor.take(length),
        None => cursor.word(),
    };
    Word { text, is_quoted: left.starts_with(['\'', '"']), is_string: false, after: *cursor }
}

/// The length of dice that are written with blanks, as in `2 d 6 + 30`, if the line starts with such.
fn spaced_dice(line: &str) -> Option<usize> {
    let mut words = Cursor::new(line);
    let first = words.word();
    let second = words.word();
    let more_words = match second {
        // Without its bonus this would be Circle's flag `d` between two numbers.
        "d" if line.split_ascii_whitespace().nth(3) == Some("+") => 3,
        "+" => 1,
        _ if second.starts_with('+') && first.contains(['d', 'D']) => 0,
        _ => return None,
    };
    for _ in 0..more_words {
        words.word();
    }
    let length = line.len() - words.rest.len();
    values::dice(&line[..length]).map(|_| length)
}

/// Whether the line is plainly one of the commonest blocks, which saves reading those as fields first.
fn starts_a_block(cursor: Cursor) -> bool {
    matches!(cursor.peek_line(), "E" | "A") || cursor.peek_word().ends_with(':')
}

/// Fields in rows. A row is a line as written, unless the fields have been rewrapped.
#[derive(Debug, Clone)]
pub struct Fields<'a> {
    words: Vec<Word<'a>>,
    /// For each row, the place in `words` after its last.
    row_ends: Vec<usize>,
    start: Cursor<'a>,
}

impl<'a> Fields<'a> {
    /// Reads the first lines, up to the number given. Which of them are fields, and which blocks, is settled later.
    pub fn read(start: Cursor<'a>, most_rows: usize) -> Fields<'a> {
        let mut fields = Fields { words: Vec::with_capacity(6), row_ends: Vec::new(), start };
        let mut cursor = start;
        while fields.row_ends.len() < most_rows.min(MAX_ROWS) {
            cursor.skip_comments();
            let before = fields.words.len();
            let is_past_the_fields = fields.row_ends.len() >= 3 && starts_a_block(cursor);
            if !is_past_the_fields && !cursor.rest.starts_with('$') {
                add_words(&mut cursor, &mut fields.words);
            }
            if fields.words.len() == before {
                break;
            }
            fields.row_ends.push(fields.words.len());
        }
        fields
    }

    /// The text from the first field on.
    pub fn start(&self) -> Cursor<'a> {
        self.start
    }

    pub fn words(&self) -> &[Word<'a>] {
        &self.words
    }

    pub fn row_count(&self) -> usize {
        self.row_ends.len()
    }

    /// How many fields come before the row.
    pub fn start_of(&self, row: usize) -> usize {
        match row.checked_sub(1) {
            Some(previous) => self.row_ends.get(previous).copied().unwrap_or(self.words.len()),
            None => 0,
        }
    }

    /// A row that is not there is empty.
    pub fn row(&self, row: usize) -> &[Word<'a>] {
        &self.words[self.start_of(row)..self.start_of(row + 1)]
    }

    /// The lengths of the first so many rows.
    pub fn lengths(&self, rows: usize) -> Vec<usize> {
        (0..rows).map(|row| self.row(row).len()).collect()
    }

    pub fn get(&self, row: usize, column: usize, what: &str) -> Parsed<Word<'a>> {
        if let Some(word) = self.row(row).get(column) {
            return Ok(*word);
        }
        let line = self.after_row(row).line;
        Err(Fault { line, message: format!("there is no field for {what}; one is lost, or the record is cut off") })
    }

    /// The text that follows the row.
    pub fn after_row(&self, row: usize) -> Cursor<'a> {
        self.words[..self.start_of(row + 1)].last().map_or(self.start, |word| word.after)
    }

    /// Breaks the first fields into rows of these lengths, as if the record's lines had been broken there.
    pub fn rewrap(&mut self, lengths: &[usize]) {
        let mut row_ends = Vec::new();
        let mut total = 0;
        for length in lengths {
            total += length;
            row_ends.push(total.min(self.words.len()));
        }
        row_ends.extend(self.row_ends.iter().filter(|&&end| end > total));
        self.row_ends = row_ends;
    }
}
