//! Makes up a small world, and writes it as each code base would, line by line, so that a test can drift it.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::area::ObjectType;
use crate::area::legacy::written::Kind;
use crate::rules::{Random, Sector, WearSpot};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Base {
    Diku,
    Circle,
    Tba,
    Merc,
    Rom,
    Smaug,
}

pub const BASES: [Base; 6] = [Base::Diku, Base::Circle, Base::Tba, Base::Merc, Base::Rom, Base::Smaug];

impl Base {
    pub fn has_sections(self) -> bool {
        matches!(self, Base::Merc | Base::Rom | Base::Smaug)
    }

    /// A set of flags as it writes one.
    pub fn flags(self, bits: u32) -> String {
        let letters =
            |first: u8| (0..26).filter(|bit| bits >> bit & 1 == 1).map(|bit| char::from(first + bit)).collect();
        match self {
            Base::Rom if bits != 0 => letters(b'A'),
            Base::Circle | Base::Tba if bits != 0 => letters(b'a'),
            _ => bits.to_string(),
        }
    }

    /// The same, with the three more words that tbaMUD has.
    fn wide(self, bits: u32) -> String {
        self.flags(bits) + if self == Base::Tba { " 0 0 0" } else { "" }
    }
}

pub struct Room {
    pub name: String,
    pub sector: (u32, Sector),
    pub is_dark: bool,
    /// East and west.
    pub exits: [Option<u32>; 2],
}

pub struct Mobile {
    pub name: String,
    pub level: i32,
    pub alignment: i32,
    pub is_aggressive: bool,
    pub sees_invisible: bool,
    pub hp: String,
}

pub struct Object {
    pub name: String,
    pub kind: (u32, ObjectType),
    pub wear: Option<WearSpot>,
    pub weight: u32,
}

/// The vnums of each kind go on from `FIRST_VNUM`.
pub struct World {
    pub rooms: Vec<Room>,
    pub mobiles: Vec<Mobile>,
    pub objects: Vec<Object>,
}

pub const FIRST_VNUM: u32 = 4200;

impl World {
    pub fn random(random: &mut Random) -> World {
        let size = *[1, 2, 5, 12, 30].choose(random).unwrap();
        let rooms = (0..=size).map(|index| {
            let places = [
                ("Street", 1, Sector::City),
                ("Forest", 3, Sector::Forest),
                ("Hall", 0, Sector::Inside),
                ("Cairn", 4, Sector::Hills),
            ];
            let (place, number, sector) = *places.choose(random).unwrap();
            let exits =
                [(index < size).then_some(FIRST_VNUM + index + 1), (index > 0).then_some(FIRST_VNUM + index - 1)];
            Room {
                name: format!("The Long {place}"),
                sector: (number, sector),
                is_dark: random.random_bool(0.3),
                exits,
            }
        });
        let rooms = rooms.collect();
        let mobiles = (0..size).map(|_| {
            let level = random.random_range(1..60);
            Mobile {
                name: format!("a {}", ["heron", "miller", "wolf", "tinker"].choose(random).unwrap()),
                level,
                alignment: *[0, 0, 350, 1000, -1000, -300, 120, -45].choose(random).unwrap(),
                is_aggressive: random.random_bool(0.3),
                sees_invisible: random.random_bool(0.5),
                hp: format!("2d6+{}", level * 9),
            }
        });
        let mobiles = mobiles.collect();
        let objects = (0..size).map(|_| {
            use {ObjectType::*, WearSpot::*};
            #[rustfmt::skip]
            let things = [
                ("sickle", 5, Weapon, Some(Wield)), ("jerkin", 9, Armor, Some(Body)), ("cap", 9, Armor, Some(Head)),
                ("sack", 15, Container, Some(Hold)), ("key", 18, Key, None), ("bread", 19, Food, None),
                ("potion", 10, Potion, None),
            ];
            let (thing, number, kind, wear) = *things.choose(random).unwrap();
            Object { name: format!("a {thing}"), kind: (number, kind), wear, weight: random.random_range(1..30) }
        });
        World { rooms, mobiles, objects: objects.collect() }
    }
}

/// What a line of a record is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    String,
    /// A room's zone, flags and sector; a mobile's flags and alignment; an object's type and flags.
    Flags,
    /// A mobile's level and dice, or an object's values.
    Second,
    Fields,
    Exit,
    Block,
    /// A room's closing `S`.
    End,
}

#[derive(Debug, Clone)]
pub struct Record {
    pub kind: Kind,
    pub vnum: u32,
    pub lines: Vec<(Role, String)>,
}

fn names(name: &str) -> Vec<(Role, String)> {
    let strings = [format!("{}~", &name[2..]), format!("{name}~"), format!("Here is {name}.\n~")];
    strings.map(|string| (Role::String, string)).into()
}

fn room_lines(room: &Room, base: Base) -> Vec<(Role, String)> {
    let mut lines = vec![
        (Role::String, format!("{}~", room.name)),
        (Role::String, "Reeds stand along the way, and a\nthin rain falls on them.\n~".into()),
        (Role::Flags, format!("42 {} {}", base.wide(room.is_dark.into()), room.sector.0)),
    ];
    for (direction, to) in [1, 3].into_iter().zip(room.exits) {
        if let Some(to) = to {
            lines.extend([
                (Role::Block, format!("D{direction}\nThe way goes on.\n~\n~")),
                (Role::Exit, format!("0 -1 {to}")),
            ]);
        }
    }
    lines.extend([(Role::Block, "E\nreeds~\nThey hiss.\n~".into()), (Role::End, "S".into())]);
    lines
}

fn mobile_lines(mobile: &Mobile, base: Base) -> Vec<(Role, String)> {
    let Mobile { level, alignment, hp, .. } = mobile;
    let act = base.wide(0b10 | u32::from(mobile.is_aggressive) << 5);
    let affects = base.wide(u32::from(mobile.sees_invisible) << if base == Base::Tba { 4 } else { 3 });
    let mut lines = names(&mobile.name);
    lines.push((Role::String, "It looks at you.\n~".into()));
    let (form, fields): (&str, &[&str]) = match base {
        Base::Rom => ("0", &["7 7 7 9", "F 0 0 H", "stand stand female 10", "AHMV ABCDEFGHIJK medium unknown"]),
        Base::Smaug => {
            ("C", &["40 0", "112 112 2", "13 13 13 13 13 13 13", "0 0 0 0 0", "0 3 0 0 1 1 0", "0 0 0 0 0 0 0 0"])
        }
        Base::Tba => ("E", &["40 900", "8 8 2"]),
        _ => ("S", &["40 900", "8 8 2"]),
    };
    let mut dice = format!("{level} 15 6 {hp} 1d4+1");
    if base == Base::Rom {
        lines.push((Role::String, "human~".into()));
        dice = format!("{level} 2 {hp} 1d1+99 1d4+1 peck");
    }
    lines.extend([(Role::Flags, format!("{act} {affects} {alignment} {form}")), (Role::Second, dice)]);
    lines.extend(fields.iter().map(|&line| (Role::Fields, line.into())));
    if base == Base::Tba {
        lines.push((Role::Block, "Str: 14\nE".into()));
    }
    lines
}

fn object_lines(object: &Object, base: Base) -> Vec<(Role, String)> {
    let wear = base.wide(1 | object.wear.map_or(0, |spot| 2 << spot as u32));
    let extra = base.wide(if object.weight.is_multiple_of(3) { 64 } else { 0 });
    let (number, kind) = object.kind;
    let weight = object.weight;
    let fields = match base {
        Base::Rom => [format!("{kind} {extra} {wear}"), "0 2 4 0 0".into(), format!("5 {} 80 P", weight * 10)],
        Base::Tba => [format!("{number} {extra} {wear} 0 0 0 0"), "0 2 4 0".into(), format!("{weight} 80 8 0 0")],
        _ => [format!("{number} {extra} {wear}"), "0 2 4 0".into(), format!("{weight} 80 8")],
    };
    let mut lines = names(&object.name);
    lines.push((Role::String, if base == Base::Rom { "wood~" } else { "~" }.into()));
    lines.extend([Role::Flags, Role::Second, Role::Fields].into_iter().zip(fields));
    lines.extend([(Role::Block, "E\nmark~\nA maker's mark.\n~".into()), (Role::Block, "A\n18 1".into())]);
    lines
}

pub fn records(world: &World, base: Base) -> Vec<Record> {
    let rooms = world.rooms.iter().map(|room| room_lines(room, base));
    let mobiles = world.mobiles.iter().map(|mobile| mobile_lines(mobile, base));
    let objects = world.objects.iter().map(|object| object_lines(object, base));
    let mut records = Vec::new();
    for (kind, all) in
        [(Kind::Room, rooms.collect::<Vec<_>>()), (Kind::Mobile, mobiles.collect()), (Kind::Object, objects.collect())]
    {
        records.extend((FIRST_VNUM..).zip(all).map(|(vnum, lines)| Record { kind, vnum, lines }));
    }
    records
}

/// The files of the world, each with its name.
pub fn files(records: &[Record], base: Base) -> Vec<(String, String)> {
    let list = |kind: Kind| -> String {
        let text = |record: &Record| {
            record.lines.iter().fold(format!("#{}\n", record.vnum), |text, (_, line)| text + line + "\n")
        };
        records.iter().filter(|record| record.kind == kind).map(text).collect()
    };
    let [rooms, mobiles, objects] = [Kind::Room, Kind::Mobile, Kind::Object].map(list);
    let header = match base {
        Base::Merc => "#AREA { 1 60} Ada The Fen~\n",
        Base::Rom => "#AREA\nfen.are~\nThe Fen~\n{ 1 60} Ada The Fen~\n4200 4299\n",
        Base::Smaug => "#AREA The Fen~\n\n#VERSION 1\n#AUTHOR Ada~\n\n#RANGES\n1 60 0 60\n$\n",
        _ => {
            let (stem, end) = if base == Base::Diku { ("tinyworld", "#99999\n$~\n") } else { ("42", "$\n") };
            let lists =
                [("zon", "#42\nThe Fen~\n4299 10 2\nS\n".into()), ("wld", rooms), ("mob", mobiles), ("obj", objects)];
            return lists.map(|(kind, list): (&str, String)| (format!("{stem}.{kind}"), list + end)).into();
        }
    };
    let text =
        format!("{header}\n#MOBILES\n{mobiles}#0\n\n#OBJECTS\n{objects}#0\n\n#ROOMS\n{rooms}#0\n\n#RESETS\nS\n\n#$\n");
    vec![("fen.are".into(), text)]
}
