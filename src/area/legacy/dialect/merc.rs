//! The tables of Merc, and of the descendants that kept its records: Envy, Dystopia and ACK!MUD.

use super::Meaning::{self, Inert, Is, Skip, Unknown};
use super::Table::Meanings;
use super::{Doors, Lineage, Table, Tables, circle};
use crate::area::legacy::colour::Scheme;
use crate::area::legacy::scan::StringEnd;
use crate::area::{MobileFlag, ObjectFlag, ObjectType, RoomFlag};
use crate::rules::{Affect, Sector, WearSpot};

/// GodWars has these too. The item types above 26 are ROM's, whose words they name.
#[rustfmt::skip]
pub const MERC: Tables = Tables {
    title: "Merc",
    lineage: Lineage::Merc,
    string_end: StringEnd::First,
    lowest_staff_level: 36,
    sectors: Meanings(&with_sector_8(Unknown)),
    room_flags: { use RoomFlag::*; Meanings(&[
        Is(Dark), Skip, Is(NoMobiles), Is(Indoors), Skip, Skip, Skip, Skip, Skip, Is(Private), Is(Peaceful),
        Is(Private), Is(PetShop), Is(NoRecall),
    ]) },
    mobile_flags: { use MobileFlag::*; Meanings(&[
        Skip, Is(Sentinel), Is(Scavenger), Skip, Skip, Is(Aggressive), Is(StayArea), Is(Wimpy), Skip, Is(Trainer),
        Is(Trainer),
    ]) },
    affects: { use Affect::*; Meanings(&[
        Is(Blind), Is(Invisible), Is(DetectAlign), Is(DetectInvisible), Is(DetectMagic), Is(SenseLife), Inert("hold"),
        Is(Sanctuary), Inert("faerie fire"), Is(Infravision), Is(Curse), Inert("flaming"), Is(Poison), Is(ProtectEvil),
        Inert("paralysis"), Is(Sneak), Is(Hide), Is(Sleep), Is(Charm), Is(Flying), Is(PassDoor),
    ]) },
    object_flags: { use ObjectFlag::*; Meanings(&[
        Is(Glow), Is(Hum), Skip, Skip, Inert("evil"), Is(Invisible), Is(Magic), Is(Cursed), Is(Blessed), Skip, Skip,
        Skip, Is(Cursed), Skip,
    ]) },
    wear_flags: Meanings(&circle::with_more_places(Unknown, Unknown)),
    item_types: { use ObjectType::*; Meanings(&[
        Skip, Is(Light), Is(Scroll), Is(Wand), Is(Staff), Is(Weapon), Skip, Skip, Is(Treasure), Is(Armor), Is(Potion),
        Is(Clothing), Is(Furniture), Is(Trash), Skip, Is(Container), Is(Note), Is(Drink), Is(Key), Is(Food), Is(Money),
        Is(Pen), Is(Boat), Is(Trash), Is(Trash), Is(Fountain), Is(Pill), Inert("protect"), Is(Note), Is(Portal),
        Inert("warp stone"), Is(Key), Is(Treasure), Is(Treasure), Inert("jukebox"),
    ]) },
    attacks: &["hit", "slash", "stab", "slash", "whip", "claw", "blast", "pound", "crush", "slash", "bite", "pierce"],
    ..circle::DIKU
};

#[rustfmt::skip]
pub const ENVY: Tables = Tables {
    title: "Envy",
    doors: Doors::Codes(8),
    lowest_staff_level: 51,
    sectors: Meanings(&with_sector_8(Is(Sector::Underwater))),
    room_flags: { use RoomFlag::*; Meanings(&[
        Is(Dark), Skip, Is(NoMobiles), Is(Indoors), Is(Indoors), Skip, Skip, Skip, Skip, Is(Private), Is(Peaceful),
        Is(Private), Is(PetShop), Is(NoRecall), Is(Soundproof),
    ]) },
    affects: { use Affect::*; Meanings(&[
        Is(Blind), Is(Invisible), Is(DetectAlign), Is(DetectInvisible), Is(DetectMagic), Is(SenseLife), Inert("hold"),
        Is(Sanctuary), Inert("faerie fire"), Is(Infravision), Is(Curse), Inert("flaming"), Is(Poison), Is(ProtectEvil),
        Inert("paralysis"), Is(Sneak), Is(Hide), Is(Sleep), Is(Charm), Is(Flying), Is(PassDoor), Is(WaterWalk),
        Unknown, Unknown, Is(WaterBreath),
    ]) },
    item_types: MERC.item_types.up_to(27),
    ..MERC
};

/// Its tables are renumbered, all but the wear flags.
#[rustfmt::skip]
pub const DYSTOPIA: Tables = Tables {
    title: "Dystopia",
    colours: Some(Scheme::Hash),
    lowest_staff_level: 7,
    sectors: Meanings(&with_sector_8(Is(Sector::Inside))),
    room_flags: { use RoomFlag::*; Meanings(&[
        Is(Dark), Skip, Is(NoMobiles), Is(Indoors), Is(Private), Is(Peaceful), Is(NoRecall),
    ]) },
    mobile_flags: { use MobileFlag::*; Meanings(&[
        Skip, Is(Sentinel), Is(Scavenger), Is(Aggressive), Is(StayArea), Is(Wimpy), Unknown, Unknown, Unknown,
        Inert("mount"),
    ]) },
    affects: { use Affect::*; Meanings(&[
        Is(Blind), Is(Invisible), Is(DetectAlign), Is(DetectInvisible), Is(DetectMagic), Is(SenseLife), Unknown,
        Is(Sanctuary), Unknown, Is(Infravision), Is(Curse), Inert("flaming"), Is(Poison), Is(ProtectEvil), Unknown,
        Is(Sneak), Unknown, Is(Charm), Is(Flying), Is(PassDoor),
    ]) },
    item_types: { use ObjectType::*; Meanings(&[
        Skip, Is(Light), Is(Scroll), Is(Wand), Is(Staff), Is(Weapon), Is(Treasure), Is(Armor), Is(Potion),
        Is(Furniture), Is(Trash), Is(Container), Is(Drink), Is(Key), Is(Food), Is(Money), Is(Boat), Is(Trash),
        Is(Trash), Is(Fountain), Is(Pill), Is(Portal),
    ]) },
    ..MERC
};

#[rustfmt::skip]
pub const ACK: Tables = Tables {
    title: "ACK!MUD",
    colours: Some(Scheme::TwoAts),
    doors: Doors::Bits,
    lowest_staff_level: 82,
    sectors: { use Sector::*; Meanings(&[
        Is(Inside), Is(City), Is(Field), Is(Forest), Is(Hills), Is(Mountain), Is(Shallows), Is(Water), Is(Inside),
        Is(Air), Is(Desert), Is(Inside),
    ]) },
    wear_flags: ACK_WEAR_FLAGS,
    item_types: { use ObjectType::*; Meanings(&[
        Skip, Is(Light), Is(Scroll), Is(Wand), Is(Staff), Is(Weapon), Unknown, Is(Portal), Is(Treasure), Is(Armor),
        Is(Potion), Unknown, Is(Furniture), Is(Trash), Unknown, Is(Container), Unknown, Is(Drink), Is(Key), Is(Food),
        Is(Money), Unknown, Is(Boat), Is(Trash), Is(Trash), Is(Fountain), Is(Pill),
    ]) },
    ..MERC
};

/// The bit of ACK!MUD's wear flags that says that an object can be taken.
pub const ACK_TAKE: u32 = 23;
/// Its bit for whatever is in a hand. The item's type says whether that is wielded, held or a shield.
pub const ACK_IN_HAND: u32 = 15;

#[rustfmt::skip]
const ACK_WEAR_FLAGS: Table<WearSpot> = { use WearSpot::*; Meanings(&[
    Unknown, Unknown, Unknown, Is(Head), Unknown, Unknown, Unknown, Is(Neck), Unknown, Unknown, Is(Arms), Is(Wrist),
    Is(Hands), Is(Finger), Unknown, Skip, Is(About), Is(Waist), Is(Body), Unknown, Is(Legs), Is(Feet), Unknown, Skip,
]) };

#[rustfmt::skip]
const fn with_sector_8(sector: Meaning<Sector>) -> [Meaning<Sector>; 11] {
    use Sector::*;
    [
        Is(Inside), Is(City), Is(Field), Is(Forest), Is(Hills), Is(Mountain), Is(Shallows), Is(Water), sector, Is(Air),
        Is(Desert),
    ]
}
