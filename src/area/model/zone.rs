//! Zones, which builders call areas, and the resets that fill them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::OwnerKind;
use crate::area::Source;
use crate::rules::{Class, Direction, DoorState, Slot, Vnum, named};

/// A place in `Atlas::zones`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ZoneId(pub usize);

named! {
    /// Whether a zone resets when its time comes.
    pub enum ResetMode as "reset mode" { Never, WhenEmpty, Always }
}

/// An area: a range of vnums, and the resets that fill it.
#[derive(Debug, Clone, PartialEq)]
pub struct Zone {
    pub source: Source,
    pub name: String,
    pub author: String,
    /// The players who may edit it in the game.
    pub builders: Vec<String>,
    pub vnums: RangeInclusive<Vnum>,
    pub levels: Option<RangeInclusive<i32>>,
    pub reset_minutes: u32,
    pub reset_mode: ResetMode,
    pub start_room: Option<Vnum>,
    /// Where new characters begin, if not in the start room.
    pub newcomer_room: Option<Vnum>,
    pub starter_kit: Vec<Vnum>,
    /// What a newcomer of each class gets besides.
    pub class_kits: BTreeMap<Class, Vec<Vnum>>,
    pub resets: Vec<Reset>,
}

impl Zone {
    pub fn bare(source: Source, name: String, vnums: RangeInclusive<Vnum>) -> Zone {
        Zone {
            source,
            name,
            author: String::new(),
            builders: Vec::new(),
            vnums,
            levels: None,
            reset_minutes: 15,
            reset_mode: ResetMode::Always,
            start_room: None,
            newcomer_room: None,
            starter_kit: Vec::new(),
            class_kits: BTreeMap::new(),
            resets: Vec::new(),
        }
    }

    /// All that a newcomer of any class may be given.
    pub fn kits(&self) -> impl Iterator<Item = Vnum> {
        self.starter_kit.iter().chain(self.class_kits.values().flatten()).copied()
    }
}

/// When a reset, or a load within one, happens.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Condition {
    pub line: u32,
    /// Diku's if-flag: only if the last thing tried succeeded.
    pub chained: bool,
    /// In percent.
    pub chance: u32,
    /// Only while the world has fewer copies.
    pub limit: Option<u32>,
}

/// One thing that a zone does each time that it resets. The native format calls it a spawn.
#[derive(Debug, Clone, PartialEq)]
pub struct Reset {
    pub when: Condition,
    pub action: Action,
    /// The phases of a cycle to which it keeps. With none, it runs at any time.
    pub during: Vec<super::Label>,
}

/// What a reset does.
#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    /// Keeps `count` alive; without one, loads one more each time that the limit allows.
    Mobile {
        mobile: Vnum,
        room: Vnum,
        count: Option<u32>,
        /// Only while its room has fewer copies.
        room_limit: Option<u32>,
        things: Vec<Load>,
    },
    /// Unless it `piles_up`, only when none lies there.
    Object {
        object: Vnum,
        room: Option<Vnum>,
        piles_up: bool,
        contents: Vec<Load>,
    },
    /// Fills the container `up_to` so many; without that, adds one more each time.
    Put {
        object: Vnum,
        container: Vnum,
        up_to: Option<u32>,
    },
    /// Mixes up the first so many of north, east, south, west, up and down.
    Shuffle {
        room: Vnum,
        exits: u8,
    },
    Remove {
        object: Vnum,
        room: Vnum,
    },
    Door {
        room: Vnum,
        direction: Direction,
        state: DoorState,
    },
    Attach {
        owner: OwnerKind,
        trigger: Vnum,
        room: Option<Vnum>,
    },
    Variable {
        owner: OwnerKind,
        room: Option<Vnum>,
        context: i64,
        name: String,
        value: String,
    },
}

impl Action {
    pub fn room(&self) -> Option<Vnum> {
        match *self {
            Action::Mobile { room, .. }
            | Action::Remove { room, .. }
            | Action::Door { room, .. }
            | Action::Shuffle { room, .. } => Some(room),
            Action::Object { room, .. } | Action::Attach { room, .. } | Action::Variable { room, .. } => room,
            Action::Put { .. } => None,
        }
    }
}

/// An object that comes with a mobile or a container.
#[derive(Debug, Clone, PartialEq)]
pub struct Load {
    pub when: Condition,
    pub object: Vnum,
    pub wearing: Wearing,
    pub contents: Vec<Load>,
}

/// Whether a mobile wears an object that it is loaded with, and where.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wearing {
    No,
    WhereItFits,
    In(Slot),
}

impl Reset {
    /// Every load under it, at any depth.
    pub fn loads(&self) -> Vec<&Load> {
        let mut loads: Vec<&Load> = match &self.action {
            Action::Mobile { things: loads, .. } | Action::Object { contents: loads, .. } => loads.iter().collect(),
            _ => Vec::new(),
        };
        let mut next = 0;
        while let Some(&load) = loads.get(next) {
            loads.extend(&load.contents);
            next += 1;
        }
        loads
    }

    /// How many lines it would be in a Diku zone file.
    pub fn command_count(&self) -> usize {
        1 + self.loads().len()
    }
}
