//! Objects, and what each type of them does.

use enumset::{EnumSet, enum_set};

use super::{Extra, Recovery};
use crate::area::{Restriction, Source};
use crate::rules::{
    Affect, Apply, Attack, Dice, DoorState, Gold, Liquid, Position, Skill, Slot, Vnum, WearSpot, named,
};
use crate::text::Markup;

/// No apply or armour value may be further from 0, which keeps every sum of them small.
pub const MAX_APPLY: i32 = 100_000;

named! {
    /// What kind of thing an object is, which decides its `Function` and which shops buy it.
    pub enum ObjectType as "object type" {
        Other, Light, Scroll, Wand, Staff, Weapon, Furniture, Treasure, Armor, Potion, Clothing, Trash, Container,
        Note, Drink, Key, Food, Money, Pen, Boat, Fountain, Ammo, Pill, Portal, Board,
    }
}

named! {
    /// A property that an object of any type may have.
    pub enum ObjectFlag as "object flag" { Fixed, Glow, Hum, Magic, Blessed, Invisible, Cursed, NoSell, NoDonate, Bank, Pit }
}

named! {
    /// Something that a weapon does on top of its damage, in a player's hands.
    pub enum WeaponFlag as "weapon flag" { Flaming, Frost, Shocking, Vampiric, Sharp, Poison }
}

impl WeaponFlag {
    /// The most damage that it adds to a hit, for a weapon of that level. The least is 1.
    pub fn most_damage(self, level: i32) -> Option<i32> {
        match self {
            WeaponFlag::Flaming => Some(level / 4 + 1),
            WeaponFlag::Frost => Some(level / 6 + 2),
            WeaponFlag::Shocking => Some(level / 5 + 2),
            WeaponFlag::Vampiric => Some(level / 5 + 1),
            WeaponFlag::Sharp | WeaponFlag::Poison => None,
        }
    }
}

/// An object as its builder wrote it, from which each live item is made.
#[derive(Debug, Clone, PartialEq)]
pub struct ObjectProto {
    pub vnum: Vnum,
    pub source: Source,
    pub keywords: String,
    /// As used in a sentence: "a notched sword".
    pub name: String,
    /// Its line in a room.
    pub look: Markup,
    pub description: Markup,
    pub extras: Vec<Extra>,
    pub kind: ObjectType,
    pub function: Function,
    pub wear: EnumSet<WearSpot>,
    pub weight: u32,
    pub value: Gold,
    pub level: i32,
    pub armor: i32,
    pub flags: EnumSet<ObjectFlag>,
    pub restriction: Restriction,
    pub applies: Vec<(Apply, i32)>,
    pub affects: EnumSet<Affect>,
    pub triggers: Vec<Vnum>,
    pub programs: Vec<super::Program>,
    /// Game hours until its `timer` triggers fire.
    pub timer: u32,
    /// Only a live item's own prototype has this.
    pub rolled: Option<Box<super::Rolled>>,
    pub allow: super::Waivers,
}

impl ObjectProto {
    /// An object that is nothing but its words.
    pub fn plain(vnum: Vnum, keywords: String, name: String, look: Markup) -> ObjectProto {
        ObjectProto {
            vnum,
            source: Source::default(),
            keywords,
            name,
            look,
            description: Markup::default(),
            extras: Vec::new(),
            kind: ObjectType::Other,
            function: Function::None,
            wear: EnumSet::empty(),
            weight: 0,
            value: Gold::NONE,
            level: 0,
            armor: 0,
            flags: EnumSet::empty(),
            restriction: Restriction::default(),
            applies: Vec::new(),
            affects: EnumSet::empty(),
            triggers: Vec::new(),
            programs: Vec::new(),
            timer: 0,
            rolled: None,
            allow: Default::default(),
        }
    }

    pub fn has(&self, flag: ObjectFlag) -> bool {
        self.flags.contains(flag)
    }

    pub fn weapon(&self) -> Option<&Weapon> {
        if let Function::Weapon(weapon) = &self.function { Some(weapon) } else { None }
    }

    pub fn is_ranged_weapon(&self) -> bool {
        self.weapon().is_some_and(|weapon| weapon.range.is_some())
    }

    /// Whether it is a hand weapon for one hand, as each of a pair must be.
    pub fn is_light_weapon(&self) -> bool {
        self.weapon().is_some_and(|weapon| !weapon.two_handed && weapon.range.is_none())
    }

    pub fn container(&self) -> Option<&Container> {
        if let Function::Container(container) = &self.function { Some(container) } else { None }
    }

    pub fn portal(&self) -> Option<&Portal> {
        if let Function::Portal(portal) = &self.function { Some(portal) } else { None }
    }

    pub fn furniture(&self) -> Option<&Furniture> {
        if let Function::Furniture(furniture) = &self.function { Some(furniture) } else { None }
    }

    pub fn ammo(&self) -> Option<&Ammo> {
        if let Function::Ammo(ammo) = &self.function { Some(ammo) } else { None }
    }

    pub fn magic(&self) -> Option<&Magic> {
        if let Function::Magic(magic) = &self.function { Some(magic) } else { None }
    }

    pub fn vessel(&self) -> Option<&Vessel> {
        if let Function::Vessel(vessel) = &self.function { Some(vessel) } else { None }
    }

    /// Where it can go, the most natural first.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let light: &[Slot] = if self.kind == ObjectType::Light { &[Slot::Light] } else { &[] };
        let worn = self.wear.iter().flat_map(|spot| spot.slots());
        light.iter().chain(worn).copied()
    }

    /// The slots that a plain `wear` tries. Many things can be held as well as worn. They are held only on request.
    pub fn natural_slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let is_only_held = self.slots().all(|slot| slot == Slot::Hold);
        self.slots().filter(move |&slot| slot != Slot::Hold || is_only_held)
    }

    /// The average of a weapon's dice, with its damroll.
    pub fn average_damage(&self) -> Option<f64> {
        Some(self.weapon()?.damage.average() + f64::from(self.apply(Apply::Damroll)))
    }

    /// The coins of money, or the value of a treasure.
    pub fn worth_as_treasure(&self) -> Option<Gold> {
        match self.function {
            Function::Money(coins) => Some(coins),
            _ if self.kind == ObjectType::Treasure => Some(self.value),
            _ => None,
        }
    }

    /// The total that it adds to one apply.
    pub fn apply(&self, wanted: Apply) -> i32 {
        self.applies.iter().filter(|(apply, _)| *apply == wanted).map(|(_, amount)| amount).sum()
    }
}

/// What an object does, for the types that need numbers to say.
#[derive(Debug, Clone, PartialEq)]
pub enum Function {
    None,
    /// `None` never burns out.
    Light {
        hours: Option<u32>,
    },
    Weapon(Weapon),
    Container(Container),
    Vessel(Vessel),
    Food {
        hours: u32,
        poisoned: bool,
    },
    Money(Gold),
    /// A pile of money that the game has made. The prototype's name is that of one coin.
    Pile {
        plural: String,
    },
    Magic(Magic),
    Ammo(Ammo),
    Portal(Portal),
    Furniture(Furniture),
    /// It shows the board of this name.
    Board(String),
}

/// Where a portal leads, and who gets through.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Portal {
    pub to: Destination,
    /// It vanishes after the last. `None` never does.
    pub uses: Option<u32>,
    /// `None` cannot be shut.
    pub door: Option<DoorState>,
    pub key: Option<Vnum>,
    pub pickproof: bool,
    /// It takes even those who could not recall.
    pub takes_cursed: bool,
    /// The chance in a hundred that it leads somewhere at random.
    pub astray: u32,
}

impl Portal {
    pub fn room(&self) -> Option<Vnum> {
        if let Destination::Room(room) = self.to { Some(room) } else { None }
    }
}

/// The far end of a portal.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Destination {
    #[default]
    Nowhere,
    Room(Vnum),
    Random,
}

/// Something to sit, rest or sleep on.
#[derive(Debug, Clone, PartialEq)]
pub struct Furniture {
    pub people: u32,
    pub postures: EnumSet<Position>,
    pub recovery: Recovery,
}

impl Furniture {
    pub const USUAL_POSTURES: EnumSet<Position> = enum_set!(Position::Sitting | Position::Resting | Position::Sleeping);
}

/// How a weapon strikes, and the skill that it takes.
#[derive(Debug, Clone, PartialEq)]
pub struct Weapon {
    pub skill: Skill,
    pub damage: Dice,
    pub two_handed: bool,
    pub flags: EnumSet<WeaponFlag>,
    pub attack: Attack,
    pub range: Option<Range>,
}

/// How far a weapon reaches, in rooms. A shot is spent at `max`, which is above `min`.
#[derive(Debug, Clone, PartialEq)]
pub struct Range {
    pub min: u32,
    pub max: u32,
    /// The kind that it shoots. With none, the weapon itself is thrown.
    pub ammo: Option<String>,
}

/// A bundle of ammunition, which is one item however many are left in it.
#[derive(Debug, Clone, PartialEq)]
pub struct Ammo {
    pub kind: String,
    pub damage: Dice,
    pub count: u32,
    /// The chance in a hundred that a piece can be picked up after its shot.
    pub recovered: u32,
}

impl Ammo {
    pub const USUALLY_RECOVERED: u32 = 50;
}

/// What a container holds, and how it shuts.
#[derive(Debug, Clone, PartialEq)]
pub struct Container {
    /// In pounds.
    pub capacity: u32,
    /// `None` cannot be shut.
    pub lid: Option<DoorState>,
    pub key: Option<Vnum>,
    pub pickproof: bool,
}

/// What a drink container or a fountain holds.
#[derive(Debug, Clone, PartialEq)]
pub struct Vessel {
    pub liquid: Liquid,
    /// In draughts. `None` never runs dry.
    pub capacity: Option<u32>,
    pub amount: u32,
    pub poisoned: bool,
}

/// The spells in a potion, pill, scroll, wand or staff, and the level at which they are cast.
#[derive(Debug, Clone, PartialEq)]
pub struct Magic {
    pub spells: Vec<String>,
    pub level: i32,
    pub charges: u32,
}
