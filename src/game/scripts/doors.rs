//! The `%door%` command, which changes an exit while the game runs.

use super::references::parse_vnum;
use super::run::{Flow, Halt, Run};
use crate::area::{Door, Exit};
use crate::game::core::{Game, Thing};
use crate::rules::{Direction, DoorState};
use crate::script::mask::bare;
use crate::script::{first_word, integer};
use crate::text::{Markup, words};

/// What `%door%` is to change about an exit.
#[derive(Clone, Copy)]
enum Part {
    /// The whole exit is removed.
    Purge,
    Description,
    Flags,
    Key,
    Name,
    Room,
}

const PARTS: [(&str, Part); 6] = [
    ("purge", Part::Purge),
    ("description", Part::Description),
    ("flags", Part::Flags),
    ("key", Part::Key),
    ("name", Part::Name),
    ("room", Part::Room),
];

impl Part {
    fn from_prefix(typed: &str) -> Option<Part> {
        if typed.is_empty() {
            return None;
        }
        PARTS.iter().find(|(name, _)| words::starts_with(name, typed)).map(|&(_, part)| part)
    }
}

/// An exit's flags, as tbaMUD has them.
struct Flags {
    is_door: bool,
    is_closed: bool,
    is_locked: bool,
    is_pickproof: bool,
    is_hidden: bool,
}

impl Flags {
    /// The flags are written as letters, or as a number whose lowest bit is `a`.
    fn parse(text: &str) -> Flags {
        let bits = integer(text);
        let has = |letter: char, bit: i64| text.contains(letter) || bits & bit != 0;
        Flags {
            is_door: has('a', 1),
            is_closed: has('b', 2),
            is_locked: has('c', 4),
            is_pickproof: has('d', 8),
            is_hidden: has('e', 16),
        }
    }

    fn state(&self) -> DoorState {
        if self.is_locked {
            DoorState::Locked
        } else if self.is_closed {
            DoorState::Closed
        } else {
            DoorState::Open
        }
    }

    /// The door as these flags leave it, if they leave one.
    fn apply_to(&self, door: Door) -> Option<Door> {
        if !self.is_door && !self.is_closed {
            return None;
        }
        // What is closed and yet no door cannot be opened by hand.
        let hidden = self.is_hidden || !self.is_door;
        Some(Door { pickproof: self.is_pickproof, hidden, ..door })
    }
}

fn blank_exit() -> Exit {
    Exit { line: 0, to: None, description: Markup::default(), door: None }
}

/// The exit's door, or a plain one if it has none.
fn door_of(exit: &Exit) -> Door {
    match &exit.door {
        Some(door) => Door::clone(door),
        None => Door { keywords: "door".into(), key: None, pickproof: false, hidden: false, reset_state: None },
    }
}

impl Run {
    /// `%door% ROOM DIRECTION PART [VALUE]`. The exit is made if there is none.
    pub fn change_exit(&self, game: &mut Game, arguments: &str) -> Flow {
        let (room, rest) = first_word(arguments);
        let room = self.find_room(game, room)?;
        self.must_be_own(game, Thing::Room(room))?;
        let rest = bare(rest);
        let (way, rest) = first_word(&rest);
        let way = Direction::from_typed(way).ok_or_else(|| Halt::Fault(format!("'{way}' is no direction")))?;
        let (part, value) = first_word(rest);
        let part = Part::from_prefix(part).ok_or_else(|| Halt::Fault(format!("'{part}' is no part of an exit")))?;

        let mut exit = game.world[room].exit(way).cloned().unwrap_or_else(blank_exit);
        let mut state = game.world[room].door_state(way);
        match part {
            Part::Purge => {
                game.world[room].set_exit(way, None);
                return Ok(());
            }
            Part::Description => exit.description = Markup::new(&value.replace('{', "{{")),
            Part::Room => {
                let destination = self.find_room(game, value)?;
                exit.to = Some(game.world[destination].proto.vnum);
            }
            Part::Key => exit.door = Some(Door { key: Some(parse_vnum(value)), ..door_of(&exit) }.into()),
            Part::Name => exit.door = Some(Door { keywords: value.into(), ..door_of(&exit) }.into()),
            Part::Flags => {
                let flags = Flags::parse(value);
                state = flags.state();
                exit.door = flags.apply_to(door_of(&exit)).map(Box::new);
            }
        }
        game.world[room].set_exit(way, Some(exit));
        game.world[room].set_door(way, state);
        Ok(())
    }
}
