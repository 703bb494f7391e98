//! What the numbers, bits and words of Diku, Merc and ROM mean.

use super::Dialect;
use super::circle::tables::Bit::{self, Inert, Is, Skip};
use super::circle::tables::{self as circle, nth};
use crate::area::{MobileFlag, ObjectFlag, ObjectType, RoomFlag};
use crate::rules::{Affect, Attack, Direction, Element, Liquid, Sector};
use crate::text::words::starts_with;

/// The direction that has this number. Stock servers stop at down, and most of their descendants go on in this order.
pub fn numbered_direction(number: i64) -> Option<Direction> {
    use Direction::*;
    nth(&[North, East, South, West, Up, Down, Northeast, Northwest, Southeast, Southwest], number)
}

#[rustfmt::skip]
impl Dialect {
    pub fn room_flags(self) -> &'static [Bit<RoomFlag>] {
        use RoomFlag::*;
        match self {
            Dialect::Circle | Dialect::Tba => circle::ROOM_FLAGS,
            Dialect::Diku => &[Is(Dark), Is(DeathTrap), Is(NoMobiles), Is(Indoors), Skip, Skip, Skip, Is(NoMagic), Is(Tunnel), Is(Private)],
            Dialect::Merc => &[
                Is(Dark), Skip, Is(NoMobiles), Is(Indoors), Skip, Skip, Skip, Skip, Skip, Is(Private), Is(Peaceful), Is(Private),
                Is(PetShop), Is(NoRecall),
            ],
            Dialect::Rom => &[
                Is(Dark), Skip, Is(NoMobiles), Is(Indoors), Skip, Skip, Skip, Skip, Skip, Is(Private), Is(Peaceful), Is(Private),
                Is(PetShop), Is(NoRecall), Is(StaffOnly), Is(StaffOnly), Inert("heroes only"), Inert("newbies only"),
                Inert("law"), Inert("nowhere"),
            ],
        }
    }

    pub fn mobile_flags(self) -> &'static [Bit<MobileFlag>] {
        use MobileFlag::*;
        match self {
            Dialect::Circle | Dialect::Tba => circle::MOBILE_FLAGS,
            Dialect::Diku => &[Inert("has special"), Is(Sentinel), Is(Scavenger), Skip, Inert("lenient"), Is(Aggressive), Is(StayArea), Is(Wimpy)],
            Dialect::Merc | Dialect::Rom => &[
                Skip, Is(Sentinel), Is(Scavenger), Skip, Skip, Is(Aggressive), Is(StayArea), Is(Wimpy), Skip,
                Inert("trainer"), Inert("practice"), Skip, Skip, Skip, Inert("undead"), Skip, Skip, Skip, Skip, Skip,
                Inert("no alignment"), Skip, Inert("outdoors"), Skip, Inert("indoors"), Skip, Inert("healer"), Inert("gain"), Skip,
                Inert("money changer"),
            ],
        }
    }

    /// The affects by bit. Circle's are tbaMUD's, one bit lower.
    pub fn affects(self) -> &'static [Bit<Affect>] {
        use Affect::*;
        match self {
            Dialect::Circle | Dialect::Tba => circle::AFFECTS,
            Dialect::Diku => &[
                Is(Blind), Is(Invisible), Is(DetectAlign), Is(DetectInvisible), Is(DetectMagic), Is(SenseLife), Inert("hold"),
                Is(Sanctuary), Skip, Skip, Is(Curse), Inert("flaming"), Is(Poison), Is(ProtectEvil), Inert("paralysis"),
                Inert("Morden sword"), Inert("flaming sword"), Is(Sleep), Is(Evade), Is(Sneak), Is(Hide), Inert("fear"), Is(Charm),
            ],
            Dialect::Merc => &[
                Is(Blind), Is(Invisible), Is(DetectAlign), Is(DetectInvisible), Is(DetectMagic), Is(SenseLife), Inert("hold"),
                Is(Sanctuary), Inert("faerie fire"), Is(Infravision), Is(Curse), Inert("flaming"), Is(Poison), Is(ProtectEvil),
                Inert("paralysis"), Is(Sneak), Is(Hide), Is(Sleep), Is(Charm), Is(Flying), Inert("pass door"),
            ],
            Dialect::Rom => &[
                Is(Blind), Is(Invisible), Is(DetectAlign), Is(DetectInvisible), Is(DetectMagic), Is(SenseLife), Is(DetectAlign),
                Is(Sanctuary), Inert("faerie fire"), Is(Infravision), Is(Curse), Skip, Is(Poison), Is(ProtectEvil),
                Is(ProtectGood), Is(Sneak), Is(Hide), Is(Sleep), Is(Charm), Is(Flying), Inert("pass door"), Is(Haste),
                Inert("calm"), Inert("plague"), Inert("weaken"), Is(Infravision), Inert("berserk"), Is(WaterWalk),
                Inert("regeneration"), Inert("slow"),
            ],
        }
    }

    pub fn object_flags(self) -> &'static [Bit<ObjectFlag>] {
        use ObjectFlag::*;
        match self {
            Dialect::Circle | Dialect::Tba => circle::OBJECT_FLAGS,
            Dialect::Diku => &[Is(Glow), Is(Hum), Skip, Skip, Inert("evil"), Is(Invisible), Is(Magic), Is(Cursed), Is(Blessed)],
            Dialect::Merc | Dialect::Rom => &[
                Is(Glow), Is(Hum), Skip, Skip, Inert("evil"), Is(Invisible), Is(Magic), Is(Cursed), Is(Blessed), Skip, Skip, Skip,
                Is(Cursed), Skip, Skip, Inert("rots after death"), Inert("unseen until death"), Skip, Skip, Inert("no locate"),
                Inert("melts when dropped"), Skip, Inert("vanishes when sold"), Skip, Skip, Inert("no uncurse"),
            ],
        }
    }
}

/// Merc's object types from 23 on, with ROM's words for them. One that we have no like of is `Other`.
#[rustfmt::skip]
const MERC_TYPES: [(ObjectType, &str); 12] = { use ObjectType::*; [
    (Trash, "npc_corpse"), (Trash, "pc_corpse"), (Fountain, "fountain"), (Potion, "pill"), (Other, "protect"), (Note, "map"),
    (Other, "portal"), (Other, "warp_stone"), (Key, "room_key"), (Treasure, "gem"), (Treasure, "jewelry"), (Other, "jukebox"),
] };

/// ROM's words for the types below 23, each with its number. What the numbers mean is in Circle's table.
#[rustfmt::skip]
const ROM_TYPE_NUMBERS: &[(&str, i64)] = &[
    ("light", 1), ("scroll", 2), ("wand", 3), ("staff", 4), ("weapon", 5), ("treasure", 8), ("armor", 9),
    ("potion", 10), ("clothing", 11), ("furniture", 12), ("trash", 13), ("container", 15), ("drink", 17), ("key", 18),
    ("food", 19), ("money", 20), ("boat", 22),
];

/// Looks a word up as ROM does, which takes the first name that starts with it.
pub fn lookup<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    if word.is_empty() {
        return None;
    }
    table.iter().find(|(name, _)| starts_with(name, word)).map(|&(_, value)| value)
}

/// The number of the object type that ROM writes as this word.
pub fn rom_type_number(word: &str) -> Option<i64> {
    let mut types = ROM_TYPE_NUMBERS.to_vec();
    for (number, (_, name)) in (23..).zip(MERC_TYPES) {
        types.push((name, number));
    }
    lookup(&types, word)
}

impl Dialect {
    pub fn object_type(self, number: i64) -> Option<ObjectType> {
        match number {
            6 if self != Dialect::Tba => Some(ObjectType::Other),
            12 if self.is_merc_family() => Some(ObjectType::Furniture),
            23.. if self.is_merc_family() => nth(&MERC_TYPES, number - 23).map(|(kind, _)| kind),
            _ => nth(&circle::OBJECT_TYPES, number).map(|(kind, _)| kind),
        }
    }

    pub fn sector(self, number: i64) -> Option<Sector> {
        match number {
            9 if self.is_merc_family() => Some(Sector::Air),
            8 if self.is_merc_family() => None,
            _ => nth(&circle::SECTORS, number),
        }
    }

    pub fn attack(self, number: i64) -> Attack {
        let attacks: &[&str] = match self {
            Dialect::Circle | Dialect::Tba => &circle::ATTACKS[..15],
            Dialect::Diku => &[
                "whip", "whip", "whip", "slash", "crush", "crush", "crush", "pound", "pierce", "pierce", "pierce",
                "pierce",
            ],
            Dialect::Merc | Dialect::Rom => {
                &["hit", "slash", "stab", "slash", "whip", "claw", "blast", "pound", "crush", "slash", "bite", "pierce"]
            }
        };
        nth(attacks, number).map_or(Attack::HIT, Attack::new)
    }

    /// Our name for the spell that has this number in the dialect.
    pub fn spell(self, number: i64) -> Option<&'static str> {
        match (self, number) {
            (Dialect::Circle | Dialect::Tba, _) | (_, ..=44) => circle::spell(number),
            (Dialect::Diku, 53) => Some("identify"),
            (Dialect::Diku, _) => None,
            (_, 401 | 501) => Some(our_spell("general purpose")),
            (_, 402 | 502) => Some(our_spell("high explosive")),
            (Dialect::Merc | Dialect::Rom, _) => {
                let (_, name) = MERC_SPELLS.iter().find(|(slot, _)| *slot == number)?;
                Some(our_spell(name))
            }
        }
    }
}

/// The spells that Merc and ROM number otherwise than Circle does.
#[rustfmt::skip]
const MERC_SPELLS: &[(i64, &str)] = &[
    (53, "identify"), (56, "fly"), (57, "continual light"), (58, "know alignment"), (59, "dispel magic"),
    (61, "cure serious"), (62, "cause light"), (63, "cause critical"), (64, "cause serious"), (65, "flamestrike"),
    (66, "stone skin"), (67, "shield"), (68, "weaken"), (69, "mass invis"), (70, "acid blast"), (72, "faerie fire"),
    (73, "faerie fog"), (74, "pass door"), (77, "infravision"), (80, "create spring"), (81, "refresh"),
    (82, "change sex"), (83, "gate"), (200, "acid breath"), (201, "fire breath"), (202, "frost breath"),
    (203, "gas breath"), (204, "lightning breath"), (205, "general purpose"), (206, "high explosive"),
];

/// Spells of Merc's and ROM's that we lack or call otherwise, each with our nearest.
#[rustfmt::skip]
const NEAREST_SPELLS: &[(&str, &str)] = &[
    ("continual light", "light"), ("know alignment", "detect alignment"), ("detect evil", "detect alignment"),
    ("detect good", "detect alignment"), ("detect invis", "detect invisibility"), ("detect hidden", "sense life"),
    ("faerie fog", "sense life"), ("invis", "invisibility"), ("mass invis", "invisibility"),
    ("protection evil", "protection from evil"), ("protection", "protection from evil"),
    ("protection good", "protection from good"), ("giant strength", "strength"), ("shield", "armor"),
    ("cause light", "blight"), ("cause serious", "dispel good"), ("cause critical", "dispel good"),
    ("demonfire", "harm"), ("ray of truth", "sunburst"), ("holy word", "sunburst"), ("flamestrike", "fireball"),
    ("acid blast", "stone spear"), ("chain lightning", "call lightning"), ("create spring", "create water"),
    ("cure disease", "cure poison"), ("plague", "poison"), ("cancellation", "dispel magic"),
    ("mass healing", "group heal"), ("farsight", "farsee"), ("general purpose", "magic missile"),
    ("high explosive", "colour spray"),
];

/// Our nearest to a spell of Merc's or ROM's.
pub fn our_spell(name: &str) -> &str {
    NEAREST_SPELLS.iter().find(|(theirs, _)| *theirs == name).map_or(name, |(_, ours)| ours)
}

pub fn rom_attack(word: &str) -> Attack {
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
pub const ROM_LIQUIDS: &[(&str, Liquid)] = {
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

/// Whether a set of flags has the bit that ROM writes as that capital letter.
pub fn has_letter(bits: i64, letter: char) -> bool {
    bits >> (letter as u8 - b'A') & 1 == 1
}

/// The elements that a set of ROM's immunities, resistances or vulnerabilities names.
pub fn rom_elements(bits: i64) -> Vec<Element> {
    ROM_ELEMENTS
        .iter()
        .filter(|&&(letter, _)| has_letter(bits, letter))
        .map(|&(_, element)| Element::new(element))
        .collect()
}

/// ROM's letters for what one may be immune, resistant or vulnerable to.
const ROM_ELEMENTS: [(char, &str); 7] =
    [('H', "fire"), ('I', "water"), ('R', "water"), ('J', "wind"), ('K', "earth"), ('M', "dark"), ('N', "holy")];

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
