//! The tables of SMAUG and of Star Wars Reality. Each number has the word that a keyed file writes for it.

use super::Meaning::{Inert, Is};
use super::Table::{Meanings, Names};
use super::{Anti, Doors, Tables, merc};
use crate::area::legacy::colour::Scheme;
use crate::rules::Slot;

/// The releases disagree on room flags from 28 on, and on object flags from 33 on, so those are left unknown.
#[rustfmt::skip]
pub const SMAUG: Tables = Tables {
    title: "SMAUG",
    colours: Some(Scheme::Ampersand),
    doors: Doors::Smaug,
    lowest_staff_level: 51,
    sectors: Names(&[
        "inside", "city", "field", "forest", "hills", "mountain", "water_swim", "water_noswim", "underwater", "air",
        "desert", "dunno", "oceanfloor", "underground", "lava", "swamp", "ice",
    ]),
    room_flags: Names(&[
        "dark", "death", "nomob", "indoors", "house", "neutral", "chaotic", "nomagic", "tunnel", "private", "safe",
        "solitary", "petshop", "norecall", "donation", "nodropall", "silence", "logspeech", "nodrop", "clanstoreroom",
        "nosummon", "noastral", "teleport", "teleshowdesc", "nofloor", "nosupplicate", "arena", "nomissile",
    ]),
    mobile_flags: Names(&[
        "npc", "sentinel", "scavenger", "stopscript", "nosteal", "aggressive", "stayarea", "wimpy", "pet", "train",
        "practice", "immortal", "deadly", "polyself", "meta_aggr", "guardian", "running", "nowander", "mountable",
        "mounted", "scholar", "secretive", "hardhat", "mobinvis", "noassist", "autonomous", "pacifist", "noattack",
        "annoying", "statshield", "prototype",
    ]),
    affects: Names(&[
        "blind", "invisible", "detect_evil", "detect_invis", "detect_magic", "detect_hidden", "hold", "sanctuary",
        "faerie_fire", "infrared", "curse", "_flaming", "poison", "protect", "_paralysis", "sneak", "hide", "sleep",
        "charm", "flying", "pass_door", "floating", "truesight", "detect_traps", "scrying", "fireshield",
        "shockshield", "", "iceshield", "possess", "berserk", "aqua_breath", "recurringspell", "contagious",
        "acidmist", "venomshield", "grapple",
    ]),
    object_flags: Names(&[
        "glow", "hum", "dark", "loyal", "evil", "invis", "magic", "nodrop", "bless", "antigood", "antievil",
        "antineutral", "noremove", "inventory", "antimage", "antithief", "antiwarrior", "anticleric", "organic",
        "metal", "donation", "clanobject", "clancorpse", "antivampire", "antidruid", "hidden", "poisoned", "covering",
        "deathrot", "buried", "prototype", "nolocate", "groundrot",
    ]),
    barred: { use Anti::*; &[(9, Good), (10, Evil), (11, Neutral), (14, Mage), (15, Thief), (16, Warrior), (17, Cleric)] },
    wear_flags: Names(&[
        "take", "finger", "neck", "body", "head", "legs", "feet", "hands", "arms", "shield", "about", "waist", "wrist",
        "wield", "hold", "_dual_", "ears", "eyes", "missile", "back", "face", "ankle",
    ]),
    item_types: Names(&[
        "none", "light", "scroll", "wand", "staff", "weapon", "_fireweapon", "_missile", "treasure", "armor", "potion",
        "_worn", "furniture", "trash", "_oldtrap", "container", "_note", "drinkcon", "key", "food", "money", "pen",
        "boat", "corpse", "corpse_pc", "fountain", "pill", "blood", "bloodstain", "scraps", "pipe", "herbcon", "herb",
        "incense", "fire", "book", "switch", "lever", "pullchain", "button", "dial", "rune", "runepouch", "match",
        "trap", "map", "portal", "paper", "tinder", "lockpick", "spike", "disease", "oil", "fuel", "puddle", "journal",
        "missileweapon", "projectile", "quiver", "shovel", "salve", "cook", "keyring", "odor", "chance", "piece",
        "housekey", "mix",
    ]),
    slots: { use Slot::*; Meanings(&[
        Is(Light), Is(RightFinger), Is(LeftFinger), Is(Neck), Is(Throat), Is(Body), Is(Head), Is(Legs), Is(Feet),
        Is(Hands), Is(Arms), Is(Shield), Is(About), Is(Waist), Is(RightWrist), Is(LeftWrist), Is(Wield), Is(Hold),
        Inert("second weapon"), Inert("ears"), Inert("eyes"), Inert("missile weapon"), Inert("back"), Inert("face"),
        Inert("ankle"), Inert("ankle"),
    ]) },
    ..merc::MERC
};

#[rustfmt::skip]
pub const SWR: Tables = Tables {
    title: "Star Wars Reality",
    lowest_staff_level: 101,
    room_flags: Names(&[
        "dark", "reserved", "nomob", "indoors", "can_land", "can_fly", "no_drive", "nomagic", "bank", "private",
        "safe", "remove_this_flag", "petshop", "norecall", "donation", "nodropall", "silence", "logspeech", "nodrop",
        "clanstoreroom", "plr_home", "empty_home", "teleport", "hotel", "nofloor", "refinery", "factory",
        "republic_recruit", "empire_recruit", "spacecraft", "", "auction",
    ]),
    mobile_flags: Names(&[
        "npc", "sentinel", "scavenger", "stopscript", "nosteal", "aggressive", "stayarea", "wimpy", "pet", "train",
        "practice", "immortal", "deadly", "polyself", "meta_aggr", "guardian", "running", "nowander", "mountable",
        "mounted", "scholar", "secretive", "polymorphed", "mobinvis", "noassist", "nokill", "droid", "nocorpse",
        "annoying", "statshield", "prototype",
    ]),
    object_flags: Names(&[
        "glow", "hum", "dark", "hutt_size", "contraband", "invis", "magic", "nodrop", "bless", "antigood", "antievil",
        "antineutral", "noremove", "inventory", "antisoldier", "antithief", "antihunter", "antijedi", "small_size",
        "large_size", "donation", "clanobject", "anticitizen", "antisith", "antipilot", "hidden", "poisoned",
        "covering", "deathrot", "burried", "prototype", "human_size",
    ]),
    barred: &[(9, Anti::Good), (10, Anti::Evil), (11, Anti::Neutral), (15, Anti::Thief)],
    item_types: Names(&[
        "none", "light", "scroll", "wand", "staff", "weapon", "_fireweapon", "missile", "treasure", "armor", "potion",
        "_worn", "furniture", "trash", "_oldtrap", "container", "_note", "drinkcon", "key", "food", "money", "pen",
        "boat", "corpse", "corpse_pc", "fountain", "pill", "blood", "bloodstain", "scraps", "pipe", "herbcon", "herb",
        "incense", "fire", "book", "switch", "lever", "pullchain", "button", "dial", "rune", "runepouch", "match",
        "trap", "map", "portal", "paper", "tinder", "lockpick", "spike", "disease", "oil", "fuel", "_shortbow",
        "_longbow", "_crossbow", "ammo", "quiver", "shovel", "salve", "rawspice", "lens", "crystal", "duraplast",
        "battery", "toolkit", "durasteel", "oven", "mirror", "circuit", "superconductor", "comlink", "medpac",
        "fabric", "rare_metal", "magnet", "thread", "spice", "smut", "device", "spacecraft", "grenade", "landmine",
        "government", "droid_corpse", "bolt", "chemical",
    ]),
    attacks: &["hit", "chop", "slash", "slash", "whip", "claw", "blast", "pound", "bludgeon", "blast", "bite", "pierce"],
    ..SMAUG
};

/// The words for an exit's flags, by bit. Dawn of Time has the first three too, but calls the first `door`.
#[rustfmt::skip]
pub const EXIT_FLAGS: &[&str] = &[
    "isdoor", "closed", "locked", "secret", "swim", "pickproof", "fly", "climb", "dig", "eatkey", "nopassdoor",
    "hidden", "passage", "portal", "", "", "can_climb", "can_enter", "can_leave", "auto", "noflee", "searchable",
    "bashed", "bashproof", "nomob", "window", "can_look", "isbolt", "bolted",
];

/// The words for what one may be immune, resistant or susceptible to, by bit.
#[rustfmt::skip]
pub const HARMS: &[&str] = &[
    "fire", "cold", "electricity", "energy", "blunt", "pierce", "slash", "acid", "poison", "drain", "sleep", "charm",
    "hold", "nonmagic", "plus1", "plus2", "plus3", "plus4", "plus5", "plus6", "magic", "paralysis",
];

/// The words for a mobile's special attacks, by bit.
#[rustfmt::skip]
pub const ATTACKS: &[&str] = &[
    "bite", "claws", "tail", "sting", "punch", "kick", "trip", "bash", "stun", "gouge", "backstab", "feed", "drain",
    "firebreath", "frostbreath", "acidbreath", "lightnbreath", "gasbreath", "poison", "nastypoison", "gaze",
    "blindness", "causeserious", "earthquake", "causecritical", "curse", "flamestrike", "harm", "fireball",
    "colorspray", "weaken", "spiralblast",
];

/// The words for a mobile's defences, by bit.
#[rustfmt::skip]
pub const DEFENCES: &[&str] = &[
    "parry", "dodge", "heal", "curelight", "cureserious", "curecritical", "dispelmagic", "dispelevil", "sanctuary",
    "fireshield", "shockshield", "shield", "bless", "stoneskin", "teleport", "monsum1", "monsum2", "monsum3",
    "monsum4", "disarm", "iceshield", "grip", "truesight", "acidmist", "venomshield",
];
