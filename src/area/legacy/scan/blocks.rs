//! The lettered blocks that end a record.
//!
//! A game's own blocks cannot be understood, since a letter does not say what follows it. So a block is known by its
//! letter and its form together, and every other line is passed over.

use super::opening::starts_fields;
use super::values::{self, optional_vnum};
use super::{Cursor, Parsed, StringEnd, expected, header, words_of};
use crate::area::legacy::dialect::{Dialect, Lineage};
use crate::area::legacy::written::{Block, Blocks, Code, Exit, Flags, Kind};
use crate::rules::{Direction, Named, clan_names};

/// The most strings that an exit is taken to have.
const MAX_EXIT_STRINGS: usize = 4;
/// What an exit's line has past so many numbers is passed over.
const MAX_EXIT_NUMBERS: usize = 32;

/// Reads the blocks of one record.
struct BlockReader<'a> {
    cursor: Cursor<'a>,
    dialect: Dialect,
    string_end: StringEnd,
    /// Whether a room's closing `S` has come.
    is_closed: bool,
}

/// Reads all the blocks up to the end of the record.
pub fn blocks<'a>(cursor: Cursor<'a>, kind: Kind, dialect: Dialect, string_end: StringEnd) -> Parsed<Blocks<'a>> {
    let mut reader = BlockReader { cursor, dialect, string_end, is_closed: false };
    let mut blocks = Blocks::new();
    // The lines of a block that is not understood are reported as one.
    let mut is_passing_over = false;
    while !reader.cursor.is_at_end() {
        reader.cursor.skip_comments();
        let start = reader.cursor;
        if let Some((number, _)) = header(start.rest).filter(|&(number, _)| number > 0) {
            blocks.push((start.line, Block::Swallowed(number)));
            break;
        }
        if let Some(block) = reader.block(kind)? {
            is_passing_over = false;
            if !matches!(block, Block::Nothing) {
                blocks.push((start.line, block));
            }
            continue;
        }
        reader.cursor = start;
        let text = reader.cursor.rest_of_line();
        if reader.is_closed && text == "S" {
            let message = "a second room follows this one's 'S'; its line with '#' and a vnum may be lost";
            return Err(start.fault(message.into()));
        }
        if !text.is_empty() && (!is_passing_over || is_lettered(text)) {
            blocks.push((start.line, Block::Unknown(text)));
        }
        is_passing_over = true;
    }
    if kind == Kind::Room && !reader.is_closed {
        return Err(reader.cursor.fault("the room has no closing 'S'; a '~' may be missing, or it is cut off".into()));
    }
    Ok(blocks)
}

/// Whether the line is a capital letter alone, as the start of a block is.
fn is_lettered(line: &str) -> bool {
    matches!(line.as_bytes(), [b'A'..=b'Z'])
}

/// Whether the word is a set of flags, and an exit's key and room are still to come on its line.
fn is_flags_before_numbers(word: &str, mut after: Cursor, exit: &Exit) -> bool {
    let numbers = words_of(&mut after).iter().rev().take_while(|word| word.is_number()).count();
    // Once there is a room, a letter starts the next block.
    values::sum(word).is_some() && numbers >= 2 && exit.numbers.iter().skip(1).all(|&number| number <= 0)
}

/// Whether the text has a line such as `D3`, as a string does that has run on into an exit.
pub fn holds_an_exit(text: &str) -> bool {
    text.lines().any(|line| matches!(line.trim().as_bytes(), [b'D', b'0'..=b'9']))
}

/// Reads a program as Merc and SMAUG write it, if one comes next.
pub fn program<'a>(cursor: &mut Cursor<'a>) -> Parsed<Option<Block<'a>>> {
    let line = cursor.peek_line();
    let Some(after_mark) = line.strip_prefix('>') else { return Ok(None) };
    // A string of some other block may start with the same mark, as `>enter<~` does.
    let event = after_mark.trim_start().split([' ', '\t', '~']).next().unwrap_or("");
    let is_a_name = event.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if !is_a_name || !(line.contains('~') || line.to_lowercase().contains("_prog")) {
        return Ok(None);
    }
    cursor.skip_comments();
    cursor.take(1);
    let on = cursor.word();
    let argument = cursor.string(StringEnd::First, "the program's argument")?.trim();
    if on.to_lowercase().starts_with("in_file") {
        return Ok(Some(Block::ProgramFile(argument)));
    }
    let script = cursor.string(StringEnd::First, "the program")?;
    Ok(Some(Block::Program { on, argument, script }))
}

impl<'a> BlockReader<'a> {
    /// Reads the next block if it is one that we know. Otherwise the caller puts the cursor back.
    fn block(&mut self, kind: Kind) -> Parsed<Option<Block<'a>>> {
        if self.cursor.rest.starts_with('>') {
            return program(&mut self.cursor);
        }
        let is_quoted = self.cursor.rest.starts_with('\'');
        if is_quoted && kind == Kind::Object && self.dialect.is_smaug() {
            let names = words_of(&mut self.cursor).iter().map(|word| word.text).collect();
            return Ok(Some(Block::Spells(names)));
        }
        let first = self.cursor.word();
        let mut ahead = self.cursor;
        let left = ahead.rest_of_line();
        if first == "|" && left.is_empty() {
            return Ok(Some(Block::Nothing));
        }
        let (letter, attached) = match first.split_at_checked(1) {
            Some((letter, attached)) if !is_quoted => (letter.as_bytes()[0].to_ascii_uppercase(), attached),
            _ => return Ok(None),
        };
        if letter == b'T' && self.dialect.lineage() == Lineage::Circle {
            let trigger = values::number(if attached.is_empty() { left } else { attached });
            if let Some(number) = trigger {
                self.cursor = ahead;
                return Ok(Some(optional_vnum(number).map_or(Block::Nothing, Block::Trigger)));
            }
        }
        match kind {
            Kind::Room if self.is_closed => Ok(None),
            Kind::Room if letter == b'D' => self.exit(attached, left),
            Kind::Room if first.eq_ignore_ascii_case("End") && self.cursor.is_at_end() => self.of_room(b'S', ""),
            Kind::Mobile if first.ends_with(':') && self.dialect.lineage() == Lineage::Circle => Ok(self.spec(first)),
            _ if !attached.is_empty() => Ok(None),
            Kind::Room => self.of_room(letter, left),
            Kind::Mobile => self.of_mobile(letter, left),
            Kind::Object => self.of_object(letter, left),
        }
    }

    fn of_room(&mut self, letter: u8, left: &'a str) -> Parsed<Option<Block<'a>>> {
        let is_merc = self.dialect.lineage() == Lineage::Merc && !self.dialect.is_smaug();
        let starts_with_a_number = values::number(Cursor::new(left).word()).is_some();
        Ok(match letter {
            b'S' if left.is_empty() || left.starts_with(['*', '(', ';']) => {
                self.is_closed = true;
                self.cursor.rest_of_line();
                Some(Block::Nothing)
            }
            b'E' => self.extra(left)?,
            b'H' | b'M' if is_merc && starts_with_a_number => {
                let percent = values::number(self.cursor.word()).unwrap_or(100);
                Some(Block::Recovery { is_of_mana: letter == b'M', percent })
            }
            b'C' if is_merc && left.strip_suffix('~').is_some_and(clan_names::is_well_formed) => {
                Some(Block::Clan(self.cursor.rest_of_line().trim_end_matches('~').trim_end()))
            }
            b'C' | b'O' if is_merc && left.ends_with('~') => {
                self.cursor.rest_of_line();
                Some(Block::Inert("a room's clan or owner"))
            }
            b'M' if self.dialect.is_smaug() && starts_with_a_number => {
                // This is the room's place on an editor's map.
                self.cursor.rest_of_line();
                Some(Block::Nothing)
            }
            b'R' if self.dialect.is_smaug() && is_lettered(Cursor::new(left).word()) => {
                Some(Block::Reset(self.cursor.rest_of_line()))
            }
            _ => None,
        })
    }

    fn of_mobile(&mut self, letter: u8, left: &'a str) -> Parsed<Option<Block<'a>>> {
        let mut words = Cursor::new(left);
        let first = words.word();
        let second = words.word();
        let starts_with_a_name = first.starts_with(char::is_alphabetic) && self.dialect.lineage() == Lineage::Merc;
        match letter {
            // These close the fields in Circle and in Dystopia.
            b'E' | b'S' if left.is_empty() => Ok(Some(Block::Nothing)),
            b'F' if starts_with_a_name && first.len() >= 3 && !left.contains('~') => {
                let set = self.cursor.word();
                Ok(values::sum(self.cursor.word()).map(|bits| Block::Removes { set, bits: bits as u128 }))
            }
            b'M' if starts_with_a_name && values::number(second).is_some() => {
                let on = self.cursor.word();
                let program = self.cursor.number("the program")?;
                let argument = self.cursor.string(StringEnd::First, "the trigger's argument")?.trim();
                Ok(Some(Block::Call { on, program, argument }))
            }
            _ => Ok(None),
        }
    }

    /// Reads one of Circle's `Keyword: value` lines. Only the bare-handed attack matters to our combat.
    fn spec(&mut self, keyword: &str) -> Option<Block<'a>> {
        let value = self.cursor.rest_of_line();
        if keyword.eq_ignore_ascii_case("BareHandAttack:") {
            return values::number(value).map(Block::Attack);
        }
        Some(Block::Inert("a mobile's attribute or saving throw"))
    }

    fn of_object(&mut self, letter: u8, left: &'a str) -> Parsed<Option<Block<'a>>> {
        Ok(match letter {
            b'E' => self.extra(left)?,
            b'A' => self.apply(),
            b'F' if self.dialect.lineage() == Lineage::Merc => self.apply_with_flags(),
            b'L' if self.dialect == Dialect::Ack => self.cursor.optional_number().map(Block::Level),
            _ => None,
        })
    }

    fn apply(&mut self) -> Option<Block<'a>> {
        let location = self.cursor.optional_number()?;
        let amount = self.cursor.optional_number()?;
        Some(Block::Apply { location: Code::Number(location), amount, gives: None })
    }

    /// Reads ROM's `F`, an apply that also gives affects, immunities, resistances or vulnerabilities.
    fn apply_with_flags(&mut self) -> Option<Block<'a>> {
        let set = self.cursor.word().chars().next().filter(char::is_ascii_alphabetic)?;
        let Block::Apply { location, amount, .. } = self.apply()? else { return None };
        let bits = values::sum(self.cursor.word())? as u128;
        Some(Block::Apply { location, amount, gives: Some((set.to_ascii_uppercase(), Flags::Bits(bits))) })
    }

    fn extra(&mut self, left: &str) -> Parsed<Option<Block<'a>>> {
        if !left.is_empty() && !left.contains('~') {
            return Ok(None);
        }
        let keywords = self.cursor.string(self.string_end, "the extra description's keywords")?;
        let text = self.cursor.string(self.string_end, "the extra description")?;
        let next = self.cursor.peek_line();
        let is_followed_by_a_block = next.len() <= 3 && !next.ends_with('~');
        if !is_followed_by_a_block && holds_an_exit(text) {
            return Err(self.cursor.fault("an extra description runs on into an exit; a '~' is missing".into()));
        }
        Ok(Some(Block::Extra { keywords, text }))
    }

    /// Reads an exit. `attached` is what follows the `D` with no blank between, and `left` the rest of its line.
    fn exit(&mut self, attached: &'a str, left: &'a str) -> Parsed<Option<Block<'a>>> {
        let has_a_name = !attached.is_empty() || !left.is_empty();
        let name = if attached.is_empty() { self.cursor.word() } else { attached };
        let direction = match values::number(name) {
            Some(number) => Code::Number(number),
            None if has_a_name && Direction::from_name(name).is_some() => Code::Word(name),
            None => return Ok(None),
        };
        if self.string_end == StringEnd::FirstDroppingLine || self.string_end == StringEnd::EndOfLine {
            self.cursor.rest_of_line();
        }
        let mut strings = vec![self.cursor.string(self.string_end, "the exit's description")?];
        while !starts_fields(self.cursor, Kind::Room) {
            let mut before = self.cursor;
            match self.cursor.string(self.string_end, "") {
                Ok(string) if strings.len() < MAX_EXIT_STRINGS && !holds_an_exit(string) => strings.push(string),
                _ => {
                    let line = before.next_line();
                    return Err(before.fault(expected("the exit's door, key and room", line)));
                }
            }
        }
        let mut exit = self.exit_numbers(direction, strings.len() > 2)?;
        exit.description = strings[0];
        exit.keywords = strings.get(1).copied().unwrap_or("");
        match strings.get(2) {
            Some(words) if Flags::Words(words).has(0, "door") => exit.door = Flags::Words(words),
            Some(other) => exit.more = other,
            None => {}
        }
        Ok(Some(Block::Exit(exit)))
    }

    /// Reads the line that ends an exit. Which of its numbers is the room is settled once all exits have been seen.
    fn exit_numbers(&mut self, direction: Code<'a>, has_third_string: bool) -> Parsed<Exit<'a>> {
        self.cursor.skip_comments();
        let word = self.cursor.word();
        let door = values::flags(word, self.dialect.letters());
        let door = door.ok_or_else(|| self.cursor.fault(expected("the door's code", word)))?;
        let mut exit = Exit::new(direction);
        exit.door = if values::number(word).is_some_and(|code| code < 0) { Flags::Bits(0) } else { Flags::Bits(door) };
        exit.is_door_lettered = word.starts_with(char::is_alphabetic);
        loop {
            let mut ahead = self.cursor;
            let word = ahead.word();
            let is_on_this_line = ahead.line == self.cursor.line;
            // A key and a room are needed, even from the next line. A set of flags may stand before them.
            let number = match values::number(word) {
                Some(number)
                    if (is_on_this_line || exit.numbers.len() < 2) && exit.numbers.len() < MAX_EXIT_NUMBERS =>
                {
                    number
                }
                None if is_on_this_line
                    && exit.numbers.len() < MAX_EXIT_NUMBERS
                    && is_flags_before_numbers(word, ahead, &exit) =>
                {
                    0
                }
                // The original takes the digits before a slip of the finger, and so leads somewhere else.
                None if is_on_this_line
                    && exit.numbers.len() == 1
                    && word.starts_with(|first: char| first.is_ascii_digit()) =>
                {
                    exit.more = word;
                    -1
                }
                _ => break,
            };
            exit.numbers.push(number);
            self.cursor = ahead;
        }
        // Some games write the door's flags as a string, and so start this line with the key.
        if has_third_string && exit.numbers.len() == 1 {
            exit.door = Flags::default();
            exit.numbers.insert(0, values::number(word).unwrap_or(0));
        }
        if exit.numbers.len() < 2 {
            return Err(self.cursor.fault(expected("the exit's key and room", self.cursor.peek_word())));
        }
        Ok(exit)
    }
}
