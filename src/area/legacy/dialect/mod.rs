//! The code bases. Each is a row of tables that say what its numbers mean; how its records are laid out is found out.

pub mod circle;
pub mod merc;
pub mod rom;
pub mod smaug;
mod spells;
mod words;

pub use circle::Anti;
pub use spells::our_spell;
pub use words::Vocabulary;

use super::colour::Scheme;
use super::scan::StringEnd;
use super::scan::values::{Letters, nth};
use crate::area::{CodeBase, MobileFlag, ObjectFlag, ObjectType, RoomFlag};
use crate::rules::{Affect, Direction, Sector, Slot, WearSpot, named};

named! {
    /// The code base that a file was written for, or that its game descends from.
    pub enum Dialect as "layout" {
        Diku, Circle, Tba, Merc, Envy, Dystopia, Ack, EarlyRom, Rom, Dawn, Smaug, Swr,
    }
}

/// The three branches of the family, which differ in their files, their flags and their resets.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Lineage {
    Diku,
    Circle,
    Merc,
}

/// What the first number of an exit's line is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Doors {
    /// A code from 0 to this. An even one is pickproof.
    Codes(u128),
    /// A sum of 1 for a door, 2 closed, 4 locked and 32 pickproof.
    Bits,
    /// The same bits, and more of its own.
    Smaug,
}

/// What a number, or a bit of a set, means in Mudlark.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Meaning<T> {
    Is(T),
    /// Nothing is lost without it: it is state that the original keeps for itself, or is read elsewhere.
    Skip,
    /// It means something in the original and nothing here.
    Inert(&'static str),
    /// Only the game's owner can say.
    Unknown,
}

impl<T: PartialEq> Meaning<T> {
    pub fn is(self, ours: T) -> bool {
        self == Meaning::Is(ours)
    }

    /// What it stands for here, if it stands for anything.
    pub fn ours(self) -> Option<T> {
        match self {
            Meaning::Is(ours) => Some(ours),
            Meaning::Skip | Meaning::Inert(_) | Meaning::Unknown => None,
        }
    }
}

/// The meanings of the numbers from 0 on.
#[derive(Debug, Clone, Copy)]
pub enum Table<T: 'static> {
    Meanings(&'static [Meaning<T>]),
    /// Each number has a word, which means what it does in a keyed file. A spare number has an empty one.
    Names(&'static [&'static str]),
}

impl<T: Vocabulary> Table<T> {
    pub fn of_number(self, number: i64) -> Meaning<T> {
        match self {
            Table::Meanings(meanings) => nth(meanings, number).unwrap_or(Meaning::Unknown),
            Table::Names(names) => match nth(names, number) {
                None | Some("") => Meaning::Unknown,
                Some(name) => T::of_word(name).unwrap_or(Meaning::Inert(name.trim_matches('_'))),
            },
        }
    }

    pub fn of_word(self, word: &str) -> Meaning<T> {
        if let Some(meaning) = T::of_word(word) {
            return meaning;
        }
        let Table::Names(names) = self else { return Meaning::Unknown };
        let own = names.iter().find(|name| !name.is_empty() && name.eq_ignore_ascii_case(word));
        own.map_or(Meaning::Unknown, |name| Meaning::Inert(name.trim_matches('_')))
    }

    /// The table's first so many numbers.
    const fn up_to(self, length: usize) -> Table<T> {
        match self {
            Table::Meanings(meanings) => Table::Meanings(meanings.split_at(length).0),
            Table::Names(names) => Table::Names(names.split_at(length).0),
        }
    }
}

/// Everything that one code base fixes.
#[derive(Debug)]
pub struct Tables {
    pub title: &'static str,
    pub lineage: Lineage,
    pub string_end: StringEnd,
    /// The colour codes that it has whether or not its text shows them.
    pub colours: Option<Scheme>,
    pub doors: Doors,
    /// Directions 6 to 9, unless the world's exits show another order.
    pub diagonals: [Direction; 4],
    /// Help of this level or more is for staff.
    pub lowest_staff_level: i64,
    pub sectors: Table<Sector>,
    pub room_flags: Table<RoomFlag>,
    pub mobile_flags: Table<MobileFlag>,
    pub affects: Table<Affect>,
    pub object_flags: Table<ObjectFlag>,
    /// The bits of an object's flags that bar someone from it.
    pub barred: &'static [(u32, Anti)],
    pub wear_flags: Table<WearSpot>,
    pub item_types: Table<ObjectType>,
    /// Where a reset has an object worn.
    pub slots: Table<Slot>,
    /// The kinds of blow, by number.
    pub attacks: &'static [&'static str],
}

impl Dialect {
    pub fn tables(self) -> &'static Tables {
        match self {
            Dialect::Diku => &circle::DIKU,
            Dialect::Circle => &circle::CIRCLE,
            Dialect::Tba => &circle::TBA,
            Dialect::Merc => &merc::MERC,
            Dialect::Envy => &merc::ENVY,
            Dialect::Dystopia => &merc::DYSTOPIA,
            Dialect::Ack => &merc::ACK,
            Dialect::EarlyRom => &rom::EARLY_ROM,
            Dialect::Rom => &rom::ROM,
            Dialect::Dawn => &rom::DAWN,
            Dialect::Smaug => &smaug::SMAUG,
            Dialect::Swr => &smaug::SWR,
        }
    }

    pub fn lineage(self) -> Lineage {
        self.tables().lineage
    }

    pub fn code_base(self) -> CodeBase {
        match self {
            Dialect::Diku => CodeBase::Diku,
            Dialect::Circle => CodeBase::Circle,
            Dialect::Tba => CodeBase::Tbamud,
            Dialect::Merc | Dialect::Envy | Dialect::Dystopia | Dialect::Ack => CodeBase::Merc,
            Dialect::EarlyRom | Dialect::Rom | Dialect::Dawn => CodeBase::Rom,
            Dialect::Smaug | Dialect::Swr => CodeBase::Smaug,
        }
    }

    pub fn letters(self) -> Letters {
        if self.lineage() == Lineage::Merc { Letters::CapitalsFirst } else { Letters::SmallFirst }
    }

    pub fn is_smaug(self) -> bool {
        matches!(self, Dialect::Smaug | Dialect::Swr)
    }

    /// Whether its server has keyed records of its own, which write a set of flags as its words.
    pub fn has_keyed_records(self) -> bool {
        self == Dialect::Dawn || self.is_smaug()
    }

    /// Whether its server takes fields one by one, so that a builder may have broken their lines anywhere.
    pub fn ignores_line_breaks(self) -> bool {
        self.lineage() != Lineage::Circle && !self.is_smaug()
    }

    /// Whether it is ROM 2.4 or descends from it, and so has its resets and its money.
    pub fn is_rom(self) -> bool {
        matches!(self, Dialect::Rom | Dialect::Dawn)
    }

    /// The direction that has this number, with the diagonals in their usual order.
    pub fn direction(self, number: i64) -> Option<Direction> {
        nth(&Direction::CLASSIC, number).or(nth(&self.tables().diagonals, number.saturating_sub(6)))
    }
}
