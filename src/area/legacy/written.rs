//! Records as their files have them. Every layout is read into these, and a dialect's tables then say what they mean.

use std::fmt;

use super::dialect::Dialect;
use super::scan::values::Throws;
use crate::area::{Source, ZoneId};
use crate::rules::{Vnum, named};

named! {
    /// The kinds of record whose layouts differ from game to game.
    pub enum Kind as "kind of record" { Room, Mobile, Object }
}

impl Kind {
    /// The strings that such a record starts with in the stock formats.
    pub fn strings(self) -> &'static [&'static str] {
        match self {
            Kind::Room => &["the room's name", "the description"],
            Kind::Mobile => &["the keywords", "the short description", "the long description", "the description"],
            Kind::Object => &["the keywords", "the short description", "the long description", "the action text"],
        }
    }

    /// How many of them every game has.
    pub fn least_strings(self) -> usize {
        if self == Kind::Room { 2 } else { 3 }
    }
}

/// What holds for all the records of one area or file.
#[derive(Debug, Clone)]
pub struct Home {
    pub source: Source,
    pub dialect: Dialect,
    /// The version of its own format that the file's header names.
    pub version: i64,
    /// Whether its rooms are in a `#ROOMDATA` section, as Merc's online editor writes them.
    pub is_room_data: bool,
    /// Circle's rooms have none here, and go to a zone by their vnums.
    pub zone: Option<ZoneId>,
}

/// Where a record is.
#[derive(Debug, Clone, Copy)]
pub struct Place<'a> {
    pub home: &'a Home,
    pub line: u32,
    pub vnum: Vnum,
    /// Its turn among all the world's records. Of two with one vnum, the earlier stays.
    pub turn: usize,
}

/// A set of flags, as bits or as the words of a keyed file.
#[derive(Debug, Clone, Copy)]
pub enum Flags<'a> {
    Bits(u128),
    Words(&'a str),
}

impl Default for Flags<'_> {
    fn default() -> Self {
        Flags::Bits(0)
    }
}

impl Flags<'_> {
    /// Whether it has the flag that is this bit, or this word.
    pub fn has(self, bit: u32, word: &str) -> bool {
        match self {
            Flags::Bits(bits) => bits >> bit & 1 == 1,
            Flags::Words(words) => words.split_whitespace().any(|own| folded(own) == word),
        }
    }

    /// As bits, given the word for each.
    pub fn bits(self, names: &[&str]) -> u128 {
        match self {
            Flags::Bits(bits) => bits,
            Flags::Words(words) => {
                let bit_of = |word| names.iter().position(|name| folded(name) == folded(word));
                words.split_whitespace().filter_map(bit_of).fold(0, |bits, bit| bits | 1 << bit)
            }
        }
    }
}

/// A word in the form in which the games' many spellings of it are compared.
pub fn folded(word: &str) -> String {
    word.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

/// One choice among several, such as a sector, as its number or its word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Code<'a> {
    Number(i64),
    Word(&'a str),
}

impl Default for Code<'_> {
    fn default() -> Self {
        Code::Number(0)
    }
}

impl<'a> Code<'a> {
    pub fn of(text: &'a str) -> Code<'a> {
        super::scan::values::number(text).map_or(Code::Word(text), Code::Number)
    }
}

impl fmt::Display for Code<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Code::Number(number) => write!(f, "{number}"),
            Code::Word(word) => write!(f, "{}", word.to_lowercase()),
        }
    }
}

/// An exit.
#[derive(Debug, Clone)]
pub struct Exit<'a> {
    pub direction: Code<'a>,
    pub description: &'a str,
    pub keywords: &'a str,
    /// What is not understood: a third string, or a room that is no number.
    pub more: &'a str,
    pub door: Flags<'a>,
    pub is_door_lettered: bool,
    /// The numbers after the door's code. Once the layout is settled, the first two are the key and the room.
    pub numbers: Vec<i64>,
}

impl<'a> Exit<'a> {
    pub fn new(direction: Code<'a>) -> Exit<'a> {
        let door = Flags::default();
        Exit { direction, description: "", keywords: "", more: "", door, is_door_lettered: false, numbers: Vec::new() }
    }

    pub fn key(&self) -> i64 {
        self.numbers.first().copied().unwrap_or(-1)
    }

    pub fn to(&self) -> i64 {
        self.numbers.get(1).copied().unwrap_or(-1)
    }
}

/// One of the parts that a record may have any number of.
#[derive(Debug, Clone)]
pub enum Block<'a> {
    Extra {
        keywords: &'a str,
        text: &'a str,
    },
    Exit(Exit<'a>),
    /// ROM's may also give flags, from the set whose letter comes with them.
    Apply {
        location: Code<'a>,
        amount: i64,
        gives: Option<(char, Flags<'a>)>,
    },
    /// Takes flags that ROM's race has given out of one set again.
    Removes {
        set: &'a str,
        bits: u128,
    },
    Trigger(Vnum),
    Program {
        on: &'a str,
        argument: &'a str,
        script: &'a str,
    },
    ProgramFile(&'a str),
    /// Names one of ROM's programs by its vnum.
    Call {
        on: &'a str,
        program: i64,
        argument: &'a str,
    },
    Attack(i64),
    Level(i64),
    Spells(Vec<&'a str>),
    Special(&'a str),
    /// A room's rate of recovery, in percent.
    Recovery {
        is_of_mana: bool,
        percent: i64,
    },
    Repairs,
    /// The clan that a room is kept for.
    Clan(&'a str),
    /// A shop's line, without its keeper.
    Shop(&'a str),
    Reset(&'a str),
    /// It is understood, and does nothing here.
    Inert(&'static str),
    /// It is understood, and nothing is lost by leaving it out.
    Nothing,
    /// The first line of a block that is not understood.
    Unknown(&'a str),
    /// A field that is not understood, and the line of the layout that it is on.
    Surplus(&'a str, usize),
    /// The header of a record that is too broken to be told from text, and so has ended up within this one.
    Swallowed(i64),
}

/// Blocks, each with its line.
pub type Blocks<'a> = Vec<(u32, Block<'a>)>;

#[derive(Debug)]
pub struct Room<'a> {
    pub place: Place<'a>,
    pub name: &'a str,
    pub description: &'a str,
    pub flags: Flags<'a>,
    pub sector: Code<'a>,
    pub blocks: Blocks<'a>,
}

impl<'a> Room<'a> {
    pub fn exits(&self) -> impl Iterator<Item = &Exit<'a>> {
        self.blocks.iter().filter_map(|(_, block)| if let Block::Exit(exit) = block { Some(exit) } else { None })
    }
}

/// The strings of a mobile or an object.
#[derive(Debug, Default, Clone, Copy)]
pub struct Texts<'a> {
    pub keywords: &'a str,
    pub name: &'a str,
    pub look: &'a str,
    /// An object has its action text here.
    pub description: &'a str,
}

/// A mobile's numbers for fighting, on its own server's scale. Those that the file lacks follow from the level.
#[derive(Debug, Default, Clone, Copy)]
pub struct Combat {
    pub thac0: Option<i64>,
    pub hitroll: i64,
    pub damroll: i64,
    /// From 10 to -10, and in SMAUG ten times that.
    pub ac: Option<i64>,
    pub hp: Option<Throws>,
    pub damage: Option<Throws>,
    /// The line that the dice are on.
    pub line: u32,
}

/// What ROM and SMAUG say of how a mobile fights, and of what harms it.
#[derive(Debug, Default, Clone, Copy)]
pub struct Traits<'a> {
    pub offence: Flags<'a>,
    pub defence: Flags<'a>,
    pub immune: Flags<'a>,
    pub resistant: Flags<'a>,
    pub vulnerable: Flags<'a>,
}

/// Whose rules a mobile's numbers follow.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scale {
    Diku,
    /// Merc makes them from the level, and those in the file are leftovers.
    Level,
    Rom,
    Smaug,
}

#[derive(Debug)]
pub struct Mobile<'a> {
    pub place: Place<'a>,
    pub texts: Texts<'a>,
    pub scale: Scale,
    pub race: &'a str,
    pub level: i64,
    pub alignment: i64,
    pub act: Flags<'a>,
    pub affects: Flags<'a>,
    pub is_grouped: bool,
    pub combat: Combat,
    pub attack: Code<'a>,
    pub traits: Traits<'a>,
    pub gold: i64,
    pub position: Option<Code<'a>>,
    pub sex: Code<'a>,
    pub blocks: Blocks<'a>,
}

impl<'a> Mobile<'a> {
    pub fn new(place: Place<'a>, texts: Texts<'a>, scale: Scale) -> Mobile<'a> {
        Mobile {
            place,
            texts,
            scale,
            race: "",
            level: 0,
            alignment: 0,
            act: Flags::default(),
            affects: Flags::default(),
            is_grouped: false,
            combat: Combat { line: place.line, ..Combat::default() },
            attack: Code::default(),
            traits: Traits::default(),
            gold: 0,
            position: None,
            sex: Code::default(),
            blocks: Blocks::new(),
        }
    }
}

/// Whose rules an object's values follow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Values {
    /// Four values, and whole pounds. Merc and SMAUG have kept them.
    Diku,
    /// ROM 2.3 has five, all numbers.
    EarlyRom,
    /// ROM 2.4 has words among its five, tenths of a pound and silver.
    Rom,
}

#[derive(Debug)]
pub struct Object<'a> {
    pub place: Place<'a>,
    pub texts: Texts<'a>,
    pub style: Values,
    pub kind: Code<'a>,
    pub extra: Flags<'a>,
    pub wear: Flags<'a>,
    pub affects: Flags<'a>,
    pub values: [Code<'a>; 6],
    pub weight: i64,
    pub cost: i64,
    pub level: i64,
    pub timer: i64,
    pub blocks: Blocks<'a>,
}

impl<'a> Object<'a> {
    pub fn new(place: Place<'a>, texts: Texts<'a>, style: Values) -> Object<'a> {
        Object {
            place,
            texts,
            style,
            kind: Code::default(),
            extra: Flags::default(),
            wear: Flags::default(),
            affects: Flags::default(),
            values: Default::default(),
            weight: 0,
            cost: 0,
            level: 0,
            timer: 0,
            blocks: Blocks::new(),
        }
    }
}

/// Records that were read in the same way.
#[derive(Debug)]
pub struct Batch<T> {
    pub records: Vec<T>,
    /// How they were read, in a few words for the report.
    pub layout: String,
    /// Whether that is just as a known server reads them. Only other layouts can have been chosen wrongly.
    pub is_known: bool,
}

/// All the rooms, mobiles and objects of a world.
#[derive(Debug, Default)]
pub struct Written<'a> {
    pub rooms: Vec<Batch<Room<'a>>>,
    pub mobiles: Vec<Batch<Mobile<'a>>>,
    pub objects: Vec<Batch<Object<'a>>>,
}

impl<'a> Written<'a> {
    pub fn all_rooms(&self) -> impl Iterator<Item = &Room<'a>> {
        self.rooms.iter().flat_map(|batch| &batch.records)
    }

    pub fn all_objects(&self) -> impl Iterator<Item = &Object<'a>> {
        self.objects.iter().flat_map(|batch| &batch.records)
    }
}
