//! What Circle's numbers and bits mean.

use enumset::{EnumSet, EnumSetType};

use crate::area::legacy::cursor::Cursor;
use crate::area::{MobileFlag, ObjectFlag, ObjectType, OwnerKind, ResetMode, RoomFlag};
use crate::rules::{
    Affect, Apply, Direction, DoorState, Group, Liquid, Named, Position, Sector, Sex, Slot, WearSpot, named,
};

/// What one bit of a set of flags means in Mudlark.
pub enum Bit<T> {
    Is(T),
    /// State that the original keeps for itself, or a bit that another table reads.
    Skip,
    /// It means something in the original and nothing here.
    Inert(&'static str),
}
use Bit::{Inert, Is, Skip};

/// Turns bits into our flags, and notes each that has no effect here.
pub fn decode<T: EnumSetType>(bits: u32, table: &[Bit<T>], cursor: &mut Cursor) -> EnumSet<T> {
    let mut flags = EnumSet::empty();
    for (index, bit) in table.iter().enumerate() {
        if bits >> index & 1 == 0 {
            continue;
        }
        match bit {
            Is(flag) => flags |= *flag,
            Inert(name) => cursor.no_effect(&format!("the flag '{name}'")),
            Skip => {}
        }
    }
    flags
}

#[rustfmt::skip]
pub const ROOM_FLAGS: &[Bit<RoomFlag>] = {
    use RoomFlag::*;
    &[
        Is(Dark), Is(DeathTrap), Is(NoMobiles), Is(Indoors), Is(Peaceful), Is(Soundproof), Is(NoTrack), Is(NoMagic),
        Is(Tunnel), Is(Private), Is(StaffOnly), Skip, Skip, Skip, Skip, Skip, Inert("world map"),
    ]
};

#[rustfmt::skip]
pub const MOBILE_FLAGS: &[Bit<MobileFlag>] = {
    use MobileFlag::*;
    &[
        Inert("has special"), Is(Sentinel), Is(Scavenger), Skip, Is(Aware), Is(Aggressive), Is(StayArea), Is(Wimpy),
        Is(AttacksEvil), Is(AttacksGood), Is(AttacksNeutral), Is(Memory), Is(Helper), Is(NoCharm), Is(NoSummon),
        Is(NoSleep), Is(NoBash), Is(NoBlind), Is(Protected),
    ]
};

/// tbaMUD's bits. Circle's are one lower.
#[rustfmt::skip]
pub const AFFECTS: &[Bit<Affect>] = {
    use Affect::*;
    &[
        Skip, Is(Blind), Is(Invisible), Is(DetectAlign), Is(DetectInvisible), Is(DetectMagic), Is(SenseLife),
        Is(WaterWalk), Is(Sanctuary), Skip, Is(Curse), Is(Infravision), Is(Poison), Is(ProtectEvil), Is(ProtectGood),
        Is(Sleep), Is(NoTrack), Is(Flying), Is(WaterBreath), Is(Sneak), Is(Hide), Skip, Skip,
    ]
};

#[rustfmt::skip]
pub const OBJECT_FLAGS: &[Bit<ObjectFlag>] = {
    use ObjectFlag::*;
    &[
        Is(Glow), Is(Hum), Inert("no rent"), Inert("no donate"), Inert("cannot be made invisible"), Is(Invisible),
        Is(Magic), Is(Cursed), Is(Blessed), Skip, Skip, Skip, Skip, Skip, Skip, Skip, Is(NoSell), Inert("quest item"),
    ]
};

named! {
    /// Someone whom the Diku family can bar from an object or a shop. A game's class of the same name is barred.
    pub enum Anti as "alignment or class" { Good, Neutral, Evil, Warrior, Thief, Cleric, Mage }
}

/// The groups that these bits bar.
pub fn barred(bits: u32, table: &[Bit<Anti>], cursor: &mut Cursor) -> Vec<Group> {
    decode(bits, table, cursor).iter().map(|anti| Group::new(anti.name())).collect()
}

/// Who is barred. These start at bit 9 of an object's flags, and at bit 0 of a shop's refusals.
pub const ANTI: &[Bit<Anti>] = {
    use Anti::*;
    &[Is(Good), Is(Evil), Is(Neutral), Is(Mage), Is(Cleric), Is(Thief), Is(Warrior)]
};

#[rustfmt::skip]
pub const DIRECTIONS: [Direction; 10] = {
    use Direction::*;
    [North, East, South, West, Up, Down, Northwest, Northeast, Southeast, Southwest]
};

/// The sectors, by number.
#[rustfmt::skip]
pub const SECTORS: [Sector; 11] = {
    use Sector::*;
    [Inside, City, Field, Forest, Hills, Mountain, Shallows, Water, Air, Underwater, Desert]
};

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

/// The places that a reset can equip, by number.
#[rustfmt::skip]
pub const SLOTS: [Slot; 18] = {
    use Slot::*;
    [
        Light, RightFinger, LeftFinger, Neck, Throat, Body, Head, Legs, Feet, Hands, Arms, Shield, About, Waist,
        RightWrist, LeftWrist, Wield, Hold,
    ]
};

/// An object's wear flags. Bit 0 says that it can be taken.
#[rustfmt::skip]
pub const WEAR_FLAGS: &[Bit<WearSpot>] = {
    use WearSpot::*;
    &[
        Skip, Is(Finger), Is(Neck), Is(Body), Is(Head), Is(Legs), Is(Feet), Is(Hands), Is(Arms), Is(Shield), Is(About),
        Is(Waist), Is(Wrist), Is(Wield), Is(Hold),
    ]
};

pub const SEXES: [Sex; 3] = [Sex::Neuter, Sex::Male, Sex::Female];
pub const DOOR_STATES: [DoorState; 3] = [DoorState::Open, DoorState::Closed, DoorState::Locked];
pub const RESET_MODES: [ResetMode; 3] = [ResetMode::Never, ResetMode::WhenEmpty, ResetMode::Always];
pub const OWNER_KINDS: [OwnerKind; 3] = [OwnerKind::Mobile, OwnerKind::Object, OwnerKind::Room];

/// The object types by number, with the names that shop files use.
#[rustfmt::skip]
pub const OBJECT_TYPES: [(ObjectType, &str); 24] = {
    use ObjectType::*;
    [
        (Other, "UNDEFINED"), (Light, "LIGHT"), (Scroll, "SCROLL"), (Wand, "WAND"), (Staff, "STAFF"),
        (Weapon, "WEAPON"), (Furniture, "FIRE WEAPON"), (Other, "MISSILE"), (Treasure, "TREASURE"), (Armor, "ARMOR"),
        (Potion, "POTION"), (Clothing, "WORN"), (Other, "OTHER"), (Trash, "TRASH"), (Other, "TRAP"),
        (Container, "CONTAINER"), (Note, "NOTE"), (Drink, "LIQ CONTAINER"), (Key, "KEY"), (Food, "FOOD"),
        (Money, "MONEY"), (Pen, "PEN"), (Boat, "BOAT"), (Fountain, "FOUNTAIN"),
    ]
};

/// The apply at that location, and whether the file stores a benefit as negative.
pub fn apply(location: i64) -> Option<(Apply, bool)> {
    use Apply::*;
    let apply = match location {
        1..=6 => [Str, Dex, Int, Wis, Con, Cha][location as usize - 1],
        9..=14 => [Age, Weight, Height, Mana, MaxHit, Move][location as usize - 9],
        17..=19 => [Armor, Hitroll, Damroll][location as usize - 17],
        20..=24 => [SaveParalysis, SaveRod, SavePetrification, SaveBreath, SaveSpell][location as usize - 20],
        _ => return None,
    };
    Some((apply, location == 17 || location >= 20))
}

pub fn spell(number: i64) -> Option<&'static str> {
    #[rustfmt::skip]
    const FROM_ONE: [&str; 54] = [
        "armor", "teleport", "bless", "blindness", "burning hands", "call lightning", "charm person", "chill touch",
        "clone", "colour spray", "control weather", "create food", "create water", "cure blindness", "cure critical",
        "cure light", "curse", "detect alignment", "detect invisibility", "detect magic", "detect poison",
        "dispel evil", "earthquake", "enchant weapon", "energy drain", "fireball", "harm", "heal", "invisibility",
        "lightning bolt", "locate object", "magic missile", "poison", "protection from evil", "remove curse",
        "sanctuary", "shocking grasp", "sleep", "strength", "summon", "ventriloquate", "word of recall", "cure poison",
        "sense life", "animate dead", "dispel good", "group armor", "group heal", "group recall", "infravision",
        "waterwalk", "identify", "fly", "darkness",
    ];
    const FROM_201: [&str; 6] =
        ["identify", "fire breath", "gas breath", "frost breath", "acid breath", "lightning breath"];
    nth(&FROM_ONE, number.saturating_sub(1)).or(nth(&FROM_201, number.saturating_sub(201)))
}

/// The position that a mobile starts in. One that is dead, dying or stunned in the file starts asleep.
pub fn position(number: i64) -> Position {
    match number {
        ..=4 => Position::Sleeping,
        5 => Position::Resting,
        6 => Position::Sitting,
        _ => Position::Standing,
    }
}

/// The entry that a number from a file picks, if it is within the table.
pub fn nth<T: Copy>(table: &[T], index: i64) -> Option<T> {
    table.get(usize::try_from(index).ok()?).copied()
}
