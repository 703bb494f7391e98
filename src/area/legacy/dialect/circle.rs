//! The tables of DikuMUD, CircleMUD and tbaMUD. The others' are written as changes to these.

use super::Meaning::{self, Inert, Is, Skip, Unknown};
use super::Table::Meanings;
use super::{Doors, Lineage, Tables};
use crate::area::legacy::colour::Scheme;
use crate::area::legacy::scan::StringEnd;
use crate::area::{MobileFlag, ObjectFlag, ObjectType, RoomFlag};
use crate::rules::{Affect, Direction, DoorState, Liquid, Sector, Slot, WearSpot, named};

named! {
    /// Someone whom the Diku family can bar from an object or a shop. A game's class of the same name is barred.
    pub enum Anti as "alignment or class" { Good, Neutral, Evil, Warrior, Thief, Cleric, Mage }
}

#[rustfmt::skip]
pub const TBA: Tables = Tables {
    title: "CircleMUD as in tbaMUD",
    lineage: Lineage::Circle,
    string_end: StringEnd::EndOfLine,
    colours: Some(Scheme::At),
    doors: Doors::Codes(4),
    diagonals: [Direction::Northwest, Direction::Northeast, Direction::Southeast, Direction::Southwest],
    lowest_staff_level: 31,
    sectors: { use Sector::*; Meanings(&[
        Is(Inside), Is(City), Is(Field), Is(Forest), Is(Hills), Is(Mountain), Is(Shallows), Is(Water), Is(Air),
        Is(Underwater), Is(Desert),
    ]) },
    room_flags: { use RoomFlag::*; Meanings(&[
        Is(Dark), Is(DeathTrap), Is(NoMobiles), Is(Indoors), Is(Peaceful), Is(Soundproof), Is(NoTrack), Is(NoMagic),
        Is(Tunnel), Is(Private), Is(StaffOnly), Skip, Skip, Skip, Skip, Skip, Inert("world map"),
    ]) },
    mobile_flags: Meanings(&mobile_flags(Is(MobileFlag::Protected))),
    // Where a set of affects is one word, as in Circle, its bits are one lower. The layout moves them up.
    affects: { use Affect::*; Meanings(&[
        Skip, Is(Blind), Is(Invisible), Is(DetectAlign), Is(DetectInvisible), Is(DetectMagic), Is(SenseLife),
        Is(WaterWalk), Is(Sanctuary), Skip, Is(Curse), Is(Infravision), Is(Poison), Is(ProtectEvil), Is(ProtectGood),
        Is(Sleep), Is(NoTrack), Is(Flying), Is(WaterBreath), Is(Sneak), Is(Hide), Skip, Skip,
    ]) },
    object_flags: { use ObjectFlag::*; Meanings(&[
        Is(Glow), Is(Hum), Inert("no rent"), Is(NoDonate), Inert("cannot be made invisible"), Is(Invisible),
        Is(Magic), Is(Cursed), Is(Blessed), Skip, Skip, Skip, Skip, Skip, Skip, Skip, Is(NoSell), Inert("quest item"),
    ]) },
    barred: { use Anti::*; &[(9, Good), (10, Evil), (11, Neutral), (12, Mage), (13, Cleric), (14, Thief), (15, Warrior)] },
    wear_flags: Meanings(&with_more_places(Unknown, Unknown)),
    item_types: Meanings(&item_types(Is(ObjectType::Furniture))),
    slots: { use Slot::*; Meanings(&[
        Is(Light), Is(RightFinger), Is(LeftFinger), Is(Neck), Is(Throat), Is(Body), Is(Head), Is(Legs), Is(Feet),
        Is(Hands), Is(Arms), Is(Shield), Is(About), Is(Waist), Is(RightWrist), Is(LeftWrist), Is(Wield), Is(Hold),
    ]) },
    attacks: ATTACKS.split_at(15).0,
};

pub const CIRCLE: Tables = Tables {
    title: "CircleMUD",
    string_end: StringEnd::FirstDroppingLine,
    colours: None,
    doors: Doors::Codes(2),
    mobile_flags: Meanings(&mobile_flags(Skip)),
    ..TBA
};

#[rustfmt::skip]
pub const DIKU: Tables = Tables {
    title: "DikuMUD",
    lineage: Lineage::Diku,
    string_end: StringEnd::LastOnLine,
    diagonals: [Direction::Northeast, Direction::Northwest, Direction::Southeast, Direction::Southwest],
    room_flags: { use RoomFlag::*; Meanings(&[
        Is(Dark), Is(DeathTrap), Is(NoMobiles), Is(Indoors), Skip, Skip, Skip, Is(NoMagic), Is(Tunnel), Is(Private),
    ]) },
    mobile_flags: { use MobileFlag::*; Meanings(&[
        Skip, Is(Sentinel), Is(Scavenger), Skip, Inert("lenient"), Is(Aggressive), Is(StayArea),
        Is(Wimpy),
    ]) },
    affects: { use Affect::*; Meanings(&[
        Is(Blind), Is(Invisible), Is(DetectAlign), Is(DetectInvisible), Is(DetectMagic), Is(SenseLife), Inert("hold"),
        Is(Sanctuary), Skip, Skip, Is(Curse), Inert("flaming"), Is(Poison), Is(ProtectEvil), Inert("paralysis"),
        Inert("Morden sword"), Inert("flaming sword"), Is(Sleep), Is(Evade), Is(Sneak), Is(Hide), Inert("fear"),
        Is(Charm),
    ]) },
    object_flags: { use ObjectFlag::*; Meanings(&[
        Is(Glow), Is(Hum), Skip, Skip, Inert("evil"), Is(Invisible), Is(Magic), Is(Cursed), Is(Blessed), Skip, Skip,
        Skip,
    ]) },
    barred: &[(9, Anti::Good), (10, Anti::Evil), (11, Anti::Neutral)],
    wear_flags: Meanings(&with_more_places(Inert("throw"), Unknown)),
    item_types: Meanings(&item_types(Skip)),
    attacks: &[
        "whip", "whip", "whip", "slash", "crush", "crush", "crush", "pound", "pierce", "pierce", "pierce", "pierce",
    ],
    ..CIRCLE
};

#[rustfmt::skip]
const fn mobile_flags(bit_18: Meaning<MobileFlag>) -> [Meaning<MobileFlag>; 20] {
    use MobileFlag::*;
    [
        Skip, Is(Sentinel), Is(Scavenger), Skip, Is(Aware), Is(Aggressive), Is(StayArea), Is(Wimpy),
        Is(AttacksEvil), Is(AttacksGood), Is(AttacksNeutral), Is(Memory), Is(Helper), Is(NoCharm), Is(NoSummon),
        Is(NoSleep), Is(NoBash), Is(NoBlind), bit_18, Skip,
    ]
}

/// The wear flags that the whole family shares, and bits 15 and 16. Bit 0 says that the object can be taken.
#[rustfmt::skip]
pub const fn with_more_places(bit_15: Meaning<WearSpot>, bit_16: Meaning<WearSpot>) -> [Meaning<WearSpot>; 17] {
    use WearSpot::*;
    [
        Skip, Is(Finger), Is(Neck), Is(Body), Is(Head), Is(Legs), Is(Feet), Is(Hands), Is(Arms), Is(Shield), Is(About),
        Is(Waist), Is(Wrist), Is(Wield), Is(Hold), bit_15, bit_16,
    ]
}

#[rustfmt::skip]
const fn item_types(type_6: Meaning<ObjectType>) -> [Meaning<ObjectType>; 24] {
    use ObjectType::*;
    [
        Skip, Is(Light), Is(Scroll), Is(Wand), Is(Staff), Is(Weapon), type_6, Skip, Is(Treasure), Is(Armor), Is(Potion),
        Is(Clothing), Is(Other), Is(Trash), Skip, Is(Container), Is(Note), Is(Drink), Is(Key), Is(Food), Is(Money),
        Is(Pen), Is(Boat), Is(Fountain),
    ]
}

/// The names that shop files give the item types, by number.
#[rustfmt::skip]
pub const TYPE_NAMES: [&str; 24] = [
    "UNDEFINED", "LIGHT", "SCROLL", "WAND", "STAFF", "WEAPON", "FIRE WEAPON", "MISSILE", "TREASURE", "ARMOR", "POTION",
    "WORN", "OTHER", "TRASH", "TRAP", "CONTAINER", "NOTE", "LIQ CONTAINER", "KEY", "FOOD", "MONEY", "PEN", "BOAT",
    "FOUNTAIN",
];

/// The kinds of blow, by number. Circle's own are the first 15, which are all that a weapon can have.
#[rustfmt::skip]
pub const ATTACKS: [&str; 18] = [
    "hit", "sting", "whip", "slash", "bite", "bludgeon", "crush", "pound", "claw", "maul", "thrash", "pierce", "blast",
    "punch", "stab", "peck", "pinch", "chop",
];

/// The liquids, by number.
#[rustfmt::skip]
pub const LIQUIDS: [Liquid; 17] = {
    use Liquid::*;
    [
        Water, Beer, Wine, Ale, DarkAle, Whisky, Lemonade, Firebreather, LocalSpeciality, SlimeJuice, Milk, Tea, Coffee,
        Blood, SaltWater, ClearWater, Cola,
    ]
};

pub const DOOR_STATES: [DoorState; 3] = [DoorState::Open, DoorState::Closed, DoorState::Locked];

/// The name of each social that Diku knows only by the number of its command.
#[rustfmt::skip]
pub const DIKU_SOCIALS: &[(u32, &str)] = &[
    (9, "kiss"), (22, "bounce"), (23, "smile"), (24, "dance"), (26, "cackle"), (27, "laugh"), (28, "giggle"),
    (29, "shake"), (30, "puke"), (31, "growl"), (32, "scream"), (34, "comfort"), (35, "nod"), (36, "sigh"),
    (37, "sulk"), (49, "hug"), (50, "snuggle"), (51, "cuddle"), (52, "nuzzle"), (53, "cry"), (94, "poke"),
    (96, "accuse"), (97, "grin"), (98, "bow"), (104, "applaud"), (105, "blush"), (106, "burp"), (107, "chuckle"),
    (108, "clap"), (109, "cough"), (110, "curtsey"), (111, "fart"), (112, "flip"), (113, "fondle"), (114, "frown"),
    (115, "gasp"), (116, "glare"), (117, "groan"), (118, "grope"), (119, "hiccup"), (120, "lick"), (121, "love"),
    (122, "moan"), (123, "nibble"), (124, "pout"), (125, "purr"), (126, "ruffle"), (127, "shiver"), (128, "shrug"),
    (129, "sing"), (130, "slap"), (131, "smirk"), (132, "snap"), (133, "sneeze"), (134, "snicker"), (135, "sniff"),
    (136, "snore"), (137, "spit"), (138, "squeeze"), (139, "stare"), (140, "strut"), (141, "thank"), (142, "twiddle"),
    (143, "wave"), (144, "whistle"), (145, "wiggle"), (146, "wink"), (147, "yawn"), (148, "snowball"), (160, "french"),
    (161, "comb"), (162, "massage"), (163, "tickle"), (165, "pat"), (171, "curse"), (176, "pray"), (178, "beg"),
    (180, "cringe"), (181, "daydream"), (182, "fume"), (183, "grovel"),
];
