//! ROM's tables, and the words that it writes where Merc has numbers.

use super::Meaning::{Inert, Is, Skip};
use super::Table::Meanings;
use super::{Doors, Tables, circle, merc};
use crate::area::legacy::colour::Scheme;
use crate::area::{MobileFlag, ObjectFlag, RoomFlag, WeaponFlag};
use crate::rules::{Affect, Attack, Liquid};
use crate::text::words::starts_with;

#[rustfmt::skip]
pub const ROM: Tables = Tables {
    title: "ROM 2.4",
    doors: Doors::Codes(4),
    colours: Some(Scheme::Brace),
    room_flags: { use RoomFlag::*; Meanings(&[
        Is(Dark), Skip, Is(NoMobiles), Is(Indoors), Skip, Skip, Skip, Skip, Skip, Is(Private), Is(Peaceful),
        Is(Private), Is(PetShop), Is(NoRecall), Is(StaffOnly), Is(StaffOnly), Is(StaffOnly),
        Skip, Inert("law"), Inert("nowhere"),
    ]) },
    mobile_flags: { use MobileFlag::*; Meanings(&[
        Skip, Is(Sentinel), Is(Scavenger), Skip, Skip, Is(Aggressive), Is(StayArea), Is(Wimpy), Skip, Is(Trainer),
        Is(Trainer), Skip, Skip, Skip, Inert("undead"), Skip, Skip, Skip, Skip, Skip, Inert("no alignment"), Skip,
        Inert("outdoors"), Skip, Inert("indoors"), Skip, Is(Healer), Is(Trainer), Skip, Is(Changer),
    ]) },
    affects: { use Affect::*; Meanings(&[
        Is(Blind), Is(Invisible), Is(DetectAlign), Is(DetectInvisible), Is(DetectMagic), Is(SenseLife), Is(DetectAlign),
        Is(Sanctuary), Inert("faerie fire"), Is(Infravision), Is(Curse), Skip, Is(Poison), Is(ProtectEvil),
        Is(ProtectGood), Is(Sneak), Is(Hide), Is(Sleep), Is(Charm), Is(Flying), Is(PassDoor), Is(Haste),
        Inert("calm"), Inert("plague"), Inert("weaken"), Is(Infravision), Inert("berserk"), Is(WaterWalk),
        Inert("regeneration"), Is(Slow),
    ]) },
    object_flags: { use ObjectFlag::*; Meanings(&[
        Is(Glow), Is(Hum), Skip, Skip, Inert("evil"), Is(Invisible), Is(Magic), Is(Cursed), Is(Blessed), Skip, Skip,
        Skip, Is(Cursed), Skip, Skip, Inert("rots after death"), Inert("unseen until death"), Skip, Skip,
        Inert("no locate"), Inert("melts when dropped"), Skip, Inert("vanishes when sold"), Skip, Skip,
        Inert("no uncurse"),
    ]) },
    wear_flags: Meanings(&circle::with_more_places(Skip, Inert("float"))),
    ..merc::MERC
};

/// Its rooms and resets are still Merc's.
#[rustfmt::skip]
pub const EARLY_ROM: Tables = Tables {
    title: "ROM 2.3",
    doors: Doors::Codes(2),
    colours: None,
    attacks: &[
        "hit", "slash", "stab", "slash", "whip", "claw", "blast", "pound", "crush", "slash", "bite", "pierce", "hit",
        "pound", "hit", "pound", "pound", "punch", "hit", "hit", "hit", "slash", "claw", "peck", "peck", "chop",
        "sting", "pound", "bite", "bite", "bite", "bite", "bite",
    ],
    ..ROM
};

pub const DAWN: Tables = Tables { title: "Dawn of Time", colours: Some(Scheme::Backtick), ..ROM };

/// The words for the offences, by bit.
#[rustfmt::skip]
pub const OFFENCES: &[&str] = &[
    "area_attack", "backstab", "bash", "berserk", "disarm", "dodge", "fade", "fast", "kick", "dirt_kick", "parry",
    "rescue", "tail", "trip", "crush", "assist_all", "assist_align", "assist_race", "assist_players", "assist_guard",
    "assist_vnum",
];

/// The words for what one may be immune, resistant or vulnerable to, by bit.
#[rustfmt::skip]
pub const HARMS: &[&str] = &[
    "summon", "charm", "magic", "weapon", "bash", "pierce", "slash", "fire", "cold", "lightning", "acid", "poison",
    "negative", "holy", "energy", "mental", "disease", "drowning", "light", "sound", "", "", "", "wood", "silver",
    "iron",
];

/// The flags of a weapon, by bit. Vorpal, which is 4, does nothing in ROM, and 5 is for two hands.
#[rustfmt::skip]
pub const WEAPON_FLAGS: [(u32, WeaponFlag); 6] = {
    use WeaponFlag::*;
    [(0, Flaming), (1, Frost), (2, Vampiric), (3, Sharp), (6, Shocking), (7, Poison)]
};

/// The classes of weapon by ROM 2.3's numbers.
pub const WEAPON_CLASSES: &[&str] = &["exotic", "sword", "dagger", "staff", "mace", "axe", "flail", "whip", "polearm"];

/// The classes of weapon, each with our skill.
#[rustfmt::skip]
pub const WEAPON_SKILLS: &[(&str, &str)] = &[
    ("sword", "sword"), ("dagger", "sword"), ("axe", "axe"), ("polearm", "axe"), ("mace", "club"), ("staff", "club"),
    ("flail", "club"), ("whip", "club"),
];

/// Looks a word up as ROM does, which takes the first name that starts with it.
pub fn lookup<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    if word.is_empty() {
        return None;
    }
    table.iter().find(|(name, _)| starts_with(name, word)).map(|&(_, value)| value)
}

/// Our nearest to one of ROM's words for a blow.
pub fn attack(word: &str) -> Attack {
    match word.to_lowercase().as_str() {
        "slice" | "grep" | "cleave" => Attack::new("slash"),
        "scratch" => Attack::new("claw"),
        "chomp" | "acbite" | "shbite" | "flbite" | "frbite" => Attack::new("bite"),
        "thrust" => Attack::new("stab"),
        "beating" | "smash" | "thwack" | "charge" | "slap" => Attack::new("pound"),
        word if circle::ATTACKS.contains(&word) => Attack::new(word),
        _ => Attack::HIT,
    }
}

/// ROM's liquids. It has many wines and spirits where we have one of each.
#[rustfmt::skip]
pub const LIQUIDS: &[(&str, Liquid)] = {
    use Liquid::*;
    &[
        ("water", Water), ("beer", Beer), ("red wine", Wine), ("ale", Ale), ("dark ale", DarkAle), ("whisky", Whisky),
        ("lemonade", Lemonade), ("firebreather", Firebreather), ("local specialty", LocalSpeciality),
        ("slime mold juice", SlimeJuice), ("milk", Milk), ("tea", Tea), ("coffee", Coffee), ("blood", Blood),
        ("salt water", SaltWater), ("coke", Cola), ("root beer", Cola), ("cranberry juice", Lemonade),
        ("orange juice", Lemonade), ("elvish wine", Wine), ("white wine", Wine), ("champagne", Wine), ("mead", Wine),
        ("rose wine", Wine), ("benedictine wine", Wine), ("icewine", Wine), ("amontillado", Wine), ("sherry", Wine),
        ("framboise", Wine), ("cordial", Wine), ("vodka", Whisky), ("absinthe", Whisky), ("brandy", Whisky),
        ("aquavit", Whisky), ("schnapps", Whisky), ("rum", Whisky),
    ]
};

/// ROM's races, each with the letters of its affects, offence, immunities, resistances and vulnerabilities.
pub const RACES: &[(&str, [&str; 5])] = &[
    ("elf", ["J", "", "", "B", "Z"]),
    ("dwarf", ["J", "", "", "LQ", "R"]),
    ("giant", ["", "", "", "HI", "JP"]),
    ("bat", ["TZ", "FH", "", "", "S"]),
    ("bear", ["", "DEO", "", "EI", ""]),
    ("cat", ["Z", "FH", "", "", ""]),
    ("centipede", ["Z", "", "", "FI", "E"]),
    ("dog", ["", "H", "", "", ""]),
    ("doll", ["", "", "ILMNPQR", "ES", "GHJKO"]),
    ("dragon", ["JT", "", "", "BEH", "FI"]),
    ("fido", ["", "FR", "", "", "C"]),
    ("fox", ["Z", "FH", "", "", ""]),
    ("goblin", ["J", "", "", "Q", "C"]),
    ("hobgoblin", ["J", "", "", "LQ", ""]),
    ("kobold", ["J", "", "", "L", "C"]),
    ("lizard", ["", "", "", "L", "I"]),
    ("modron", ["J", "QR", "BMNPQ", "HIK", ""]),
    ("orc", ["J", "", "", "Q", "S"]),
    ("rabbit", ["", "FH", "", "", ""]),
    ("school monster", ["", "", "AB", "", "C"]),
    ("snake", ["", "", "", "L", "I"]),
    ("song bird", ["T", "FH", "", "", ""]),
    ("troll", ["FJc", "D", "", "BE", "HK"]),
    ("water fowl", ["Tb", "", "", "R", ""]),
    ("wolf", ["Z", "FH", "", "", ""]),
    ("wyvern", ["DFT", "CFH", "L", "", "S"]),
];
