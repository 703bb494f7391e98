//! The lines of fields that follow a record's opening strings.

use super::values::{self, Letters, Throws};
use super::{Cursor, Fault, Parsed, expected};

/// No layout has more lines of fields than this.
const MAX_ROWS: usize = 16;
/// The most fields of a stock layout, and one more. So many are read even if each has a line to itself.
const STOCK_WORDS: usize = 33;
/// The fewest fields of a stock object.
const OBJECT_WORDS: usize = 10;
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
    /// Most fields are asked several times what they are, so the answers are kept.
    number: Option<i64>,
    pub is_dice: bool,
    /// The text after it.
    pub after: Cursor<'a>,
}

impl Word<'_> {
    pub fn number(&self) -> Option<i64> {
        self.number
    }

    pub fn flags(&self, letters: Letters) -> Option<u128> {
        if self.is_quoted { None } else { values::flags(self.text, letters) }
    }

    pub fn dice(&self) -> Option<Throws> {
        if self.is_dice { values::dice(self.text) } else { None }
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

/// Takes the fields that are left on the cursor's line. It stops before a `#`, a `>` or a comment's `*`.
pub fn words_of<'a>(cursor: &mut Cursor<'a>) -> Vec<Word<'a>> {
    let mut words = Vec::new();
    add_words(cursor, &mut words);
    words
}

fn add_words<'a>(cursor: &mut Cursor<'a>, words: &mut Vec<Word<'a>>) {
    let mut ahead = *cursor;
    let line = ahead.rest_of_line();
    let after_line = ahead.rest.len();
    // Most lines have neither strings nor dice with blanks in them, and are quicker to take apart.
    let is_plain = !line.contains('~') && !line.as_bytes().windows(2).any(|pair| pair == b" +");
    let first = words.len();
    while words.len() - first < MAX_WORDS_A_ROW {
        cursor.rest = cursor.rest.trim_start_matches([' ', '\t']);
        let left = &cursor.rest[..cursor.rest.len() - after_line];
        if left.is_empty() || left.starts_with(['#', '>']) || (is_plain && left.starts_with('*')) {
            return;
        }
        let string = if is_plain { None } else { take_string(cursor, left) };
        let dice =
            if is_plain || string.is_some() { None } else { spaced_dice(left).map(|length| cursor.take(length)) };
        let text = string.or(dice).unwrap_or_else(|| cursor.word());
        let is_string = string.is_some();
        let is_quoted = is_string || left.starts_with(['\'', '"']);
        let number = values::number(text);
        let may_be_dice = number.is_none() && text.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        let is_dice = may_be_dice && values::dice(text).is_some();
        words.push(Word { text, is_quoted, is_string, number, is_dice, after: *cursor });
    }
}

/// Takes the string that `left`, the rest of the line, starts with. The numbers before one are fields of their own.
fn take_string<'a>(cursor: &mut Cursor<'a>, left: &'a str) -> Option<&'a str> {
    let (text, _) = left.split_once('~')?;
    let mut words = text.split_ascii_whitespace();
    if words.next().and_then(values::number).is_some() && words.next().is_some() {
        return None;
    }
    cursor.take(text.len() + 1);
    Some(text.trim())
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
fn starts_a_block(mut cursor: Cursor, so_far: &[Word]) -> bool {
    if !cursor.rest.starts_with(char::is_alphabetic) {
        return false;
    }
    // Any sooner, or in a mobile, a lone letter may be a set of flags on a line of its own.
    let is_an_object_whole = so_far.len() >= OBJECT_WORDS && !so_far.iter().any(|word| word.is_dice);
    let first_word = cursor.peek_word();
    match cursor.next_line() {
        "E" => is_an_object_whole,
        // With no number after it, this is the condition of one of ROM's objects.
        "A" => is_an_object_whole && values::number(cursor.peek_word()).is_some(),
        _ => first_word.ends_with(':'),
    }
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
        let mut fields = Fields { words: Vec::with_capacity(most_rows.min(4) * 6), row_ends: Vec::new(), start };
        let mut cursor = start;
        while fields.row_count() < most_rows && (fields.row_count() < MAX_ROWS || fields.words.len() < STOCK_WORDS) {
            cursor.skip_comments();
            let before = fields.words.len();
            let is_past_the_fields = fields.row_ends.len() >= 3 && starts_a_block(cursor, &fields.words);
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
