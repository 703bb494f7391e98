//! The resets of Merc's family.

use crate::area::legacy::reader::Reader;
use crate::area::legacy::resets;
use crate::area::legacy::scan::values::clamped;
use crate::area::legacy::scan::{Cursor, Parsed};
use crate::area::legacy::written::Code;
use crate::area::{Action, Condition, Load, Reset, Wearing};
use crate::rules::Vnum;

/// One area's resets, as they are read line by line.
#[derive(Default)]
pub struct Resets {
    pub list: Vec<Reset>,
    /// SMAUG writes 0 for this as a container.
    latest_object: Option<Vnum>,
    /// What was meant for a mobile that could not be read must not go to the one before it.
    is_mobile_lost: bool,
    /// SmaugFUSS ignores a mobile's limit, and has each line keep one alive.
    pub keeps_one_each: bool,
}

impl Resets {
    /// Reads one line. What follows its numbers is a comment.
    pub fn add(&mut self, mut line: Cursor, reader: &mut Reader) -> Parsed<()> {
        let text = line.rest;
        let letter = text.chars().next().unwrap_or(' ').to_ascii_uppercase();
        line.take(letter.len_utf8().min(text.len()));
        if reader.dialect.is_smaug() && "THB".contains(letter) {
            reader.no_effect("a reset that sets a trap, hides an object or changes flags");
            return Ok(());
        }
        if !"MOGEPDR".contains(letter) || line.rest.starts_with(char::is_alphabetic) {
            reader.pass_over(&format!("reset {letter}"), text);
            return Ok(());
        }
        if !reader.has_room_for_a_reset() || (self.is_mobile_lost && "GE".contains(letter)) {
            return Ok(());
        }
        let outcome = self.command(letter, &mut line, reader);
        if letter == 'M' {
            self.is_mobile_lost = outcome.is_err();
        }
        outcome
    }

    fn command(&mut self, letter: char, line: &mut Cursor, reader: &mut Reader) -> Parsed<()> {
        let always = Condition { line: line.line, chained: false, chance: 100, limit: None };
        line.number("the reset's first number")?;
        let subject = line.vnum("the reset's vnum")?;
        let most = line.number(if letter == 'D' { "the direction" } else { "the reset's limit" })?;
        let is_rom = reader.dialect.is_rom();
        // Merc ignores the limit on an object. ROM takes one above 50 for a leftover of the old format, and uses 6.
        let limit = match most {
            51.. if is_rom => Some(6),
            1..=50 if is_rom => Some(most as u32),
            _ => None,
        };
        let limited = Condition { limit, ..always };
        // Only ROM has a last number, for how many there may be in the room or the container.
        let count = |line: &mut Cursor| match line.optional_number() {
            Some(count) if is_rom => Some(clamped(count, 1, 1000)),
            _ => None,
        };
        let (when, action) = match letter {
            'D' => match resets::door(subject, most, line.number("the door's state")?, reader) {
                Some(action) => (always, action),
                None => return Ok(()),
            },
            'M' => {
                let room = line.vnum("the reset's room")?;
                let limit = if most >= 0 && !self.keeps_one_each { Some(clamped(most, 0, u32::MAX)) } else { None };
                let alive = if self.keeps_one_each { Some(1) } else { None };
                let action =
                    Action::Mobile { mobile: subject, room, count: alive, room_limit: count(line), things: Vec::new() };
                (Condition { limit, ..always }, action)
            }
            'O' => {
                let room = Some(line.vnum("the reset's room")?);
                self.latest_object = Some(subject);
                (always, Action::Object { object: subject, room, piles_up: false, contents: Vec::new() })
            }
            'P' => {
                let named = line.vnum("the container")?;
                let container = match self.latest_object {
                    Some(latest) if named == Vnum(0) && reader.dialect.is_smaug() => latest,
                    _ => named,
                };
                let stack = if self.keeps_one_each { clamped(most, 1, 1000) } else { 1 };
                (limited, Action::Put { object: subject, container, up_to: count(line).or(Some(stack)) })
            }
            'R' => (always, Action::Shuffle { room: subject, exits: clamped(most, 0, 6) }),
            _ => {
                let wearing = if letter == 'E' { resets::wearing(position(line)?, reader) } else { Wearing::No };
                self.latest_object = Some(subject);
                resets::give(
                    Load { when: limited, object: subject, wearing, contents: Vec::new() },
                    &mut self.list,
                    reader,
                );
                return Ok(());
            }
        };
        self.list.push(Reset { when, action, during: Vec::new() });
        Ok(())
    }
}

/// Dawn of Time writes the position as a string.
fn position<'a>(line: &mut Cursor<'a>) -> Parsed<Code<'a>> {
    match line.peek_word().strip_suffix('~') {
        Some(name) => Ok(Code::Word(name)),
        None => line.number("the reset's position").map(Code::Number),
    }
}
