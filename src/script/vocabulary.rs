//! The words of the language. `docs/scripts.md` explains each.

use crate::rules::{Affect, Apply, Named, Sex, Stat};

/// A command of the script language itself, as opposed to one that a player could type.
#[derive(Debug, Clone, Copy, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[rustfmt::skip]
pub enum Verb {
    Set, Eval, Unset, Return, Halt, Wait, Nop, Global, Remote, Rdelete, Context, Extract, Makeuid, DgLetter,
    Attach, Detach, DgCast, DgAffect,
    // From here on each is written `%send%`, or `msend`, `osend` or `wsend`.
    Send, Echo, Echoaround, Asound, Zoneecho, Recho, Gecho, Log,
    Load, Purge, Force, Teleport, Damage, Door, At, Transform, Move, Goto, Kill, Junk, Follow, Hunt, Remember, Forget,
    Timer, Delay, Quest, Teach,
}

impl Verb {
    /// The verb that a line starting with this word runs, if it is written as that verb must be.
    pub fn called(word: &str) -> Option<Verb> {
        let without_prefix = match word.strip_prefix('%') {
            Some(name) => Some(name.trim_end_matches('%')),
            None => word.strip_prefix(['m', 'o', 'w', 'M', 'O', 'W']),
        };
        if let Some(name) = without_prefix
            && let Ok(verb) = name.parse::<Verb>()
            && verb.needs_prefix()
        {
            return Some(verb);
        }
        word.parse::<Verb>().ok().filter(|verb| !verb.needs_prefix())
    }

    /// Whether it is written `%send%`, `msend`, `osend` or `wsend`, and never bare.
    fn needs_prefix(self) -> bool {
        use Verb::*;
        let is_bare =
            self.is_control_flow() || self.is_about_variables() || matches!(self, Attach | Detach | DgCast | DgAffect);
        !is_bare
    }

    /// Whether it pauses the script, ends it or sets its result.
    fn is_control_flow(self) -> bool {
        matches!(self, Verb::Return | Verb::Halt | Verb::Wait)
    }

    /// Whether it does no more than work on variables.
    pub fn is_about_variables(self) -> bool {
        use Verb::*;
        matches!(self, Set | Eval | Unset | Nop | Global | Remote | Rdelete | Context | Extract | Makeuid | DgLetter)
    }

    /// Whether it does no more than show text, to players or in the log.
    pub fn is_echo(self) -> bool {
        use Verb::*;
        matches!(self, Send | Echo | Echoaround | Asound | Zoneecho | Recho | Gecho | Log)
    }

    /// Whether it leaves every character, item and room where it is.
    pub fn is_calm(self) -> bool {
        self.is_control_flow()
            || self.is_about_variables()
            || self.is_echo()
            || matches!(self, Verb::Attach | Verb::Detach)
    }
}

/// What a script can ask of a text, a character, an item or a room, as in `%actor.level%`.
#[derive(Debug, Clone, Copy, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub enum Field {
    Strlen, Trim, Contains, Car, Cdr, Charat, Mudcommand, Toupper,
    Name, Vnum, Id, Room, Varexists,
    IsPc, IsStaff, IsInBrowser, Hisher, Himher, Heshe, Level, Class, Race, Size, Sex, Align, Fighting, Pos, Master, Follower, Alias, Title, IsKiller, IsThief,
    Hitp, Maxhitp, Mana, Maxmana, Move, Maxmove, Gold, Exp, Questpoints, Str, Int, Wis, Dex, Con, Cha, Armor, Hitroll, Damroll,
    Hunger, Thirst, Drunk, Canbeseen, Affect, Pref, Skill, HasItem, Wears, Inventory, Eq, NextInRoom,
    Qp, Qpnts, Npcflag, Quest, Clan, Party, PartySize, Knows, Kills,
    Shortdesc, Type, WornBy, CarriedBy, Cost, Weight, Timer, NextInList, Contents, IsInroom, Count, HasIn, Wearflag, Affects,
    Val0, Val1, Val2, Val3,
    People, Sector, Weather, Roomflag, Floor, Zonename, Players, Mobiles, HasMobile,
    North, East, South, West, Up, Down, Northeast, Northwest, Southeast, Southwest,
}

impl Field {
    /// The attribute that it reads, if it reads one.
    pub fn stat(self) -> Option<Stat> {
        match self {
            Field::Str => Some(Stat::Str),
            Field::Int => Some(Stat::Int),
            Field::Wis => Some(Stat::Wis),
            Field::Dex => Some(Stat::Dex),
            Field::Con => Some(Stat::Con),
            Field::Cha => Some(Stat::Cha),
            _ => None,
        }
    }

    /// The pronoun that it reads for someone of that sex, if it reads one.
    pub fn pronoun(self, sex: Sex) -> Option<&'static str> {
        let [subject, object, possessive] = sex.pronouns();
        match self {
            Field::Heshe => Some(subject),
            Field::Himher => Some(object),
            Field::Hisher => Some(possessive),
            _ => None,
        }
    }

    /// Which of an object's four Diku values it reads, if it reads one.
    pub fn value_index(self) -> Option<usize> {
        match self {
            Field::Val0 => Some(0),
            Field::Val1 => Some(1),
            Field::Val2 => Some(2),
            Field::Val3 => Some(3),
            _ => None,
        }
    }
}

/// The built-in variables that have no value until their first field is given, as in `%random.10%`.
pub const FUNCTIONS: [&str; 5] = ["random", "time", "people", "findmob", "findobj"];

/// Whether it is a field of tbaMUD's that has nothing to mean in Mudlark.
pub fn is_lacking_field(name: &str) -> bool {
    #[rustfmt::skip]
    const LACKING: &[&str] = &[
        "age", "prac", "stradd", "cost_per_day", "saving_para", "saving_rod", "saving_petri", "saving_breath",
        "saving_spell", "skillset", "extra", "oset", "zonenumber", "hasattached", "questdone", "wait",
    ];
    LACKING.contains(&name)
}

/// The commands that a script can give a mobile, beside socials. A test holds them to the table of commands.
#[rustfmt::skip]
pub const MOBILE_COMMANDS: &[&str] = &[
    "north", "east", "south", "west", "up", "down", "northeast", "northwest", "southeast", "southwest", "ne", "nw",
    "se", "sw", "look", "inventory", "kill", "get", "tell", "fill", "put", "open", "cast", "close", "say", "stand",
    "sit", "sleep", "rest", "wake", "wield", "wear", "flee", "drink", "lock", "unlock", "follow", "unfollow", "remove",
    "recall", "examine", "read", "take", "drop", "give", "hit", "hold", "eat", "pour", "shoot", "throw", "kick",
    "backstab", "bash", "rescue", "disarm", "sneak", "hide", "steal", "quaff", "recite", "zap", "brandish", "use",
    "order", "sacrifice", "junk", "assist", "emote", "whisper", "gossip", "grats", "shout", "buy", "sell", "track",
    "trip", "pick", "enter", "leave", "donate", "sip", "taste", "grab",
];

/// tbaMUD's names for affects and applies, each with ours.
const TBAMUD_AFFECTS: &[(&str, &str)] = &[
    ("invis", "invisible"),
    ("det-align", "detect-align"),
    ("det-invis", "detect-invisible"),
    ("det-magic", "detect-magic"),
    ("watwalk", "water-walk"),
    ("sanct", "sanctuary"),
    ("infra", "infravision"),
    ("prot-evil", "protect-evil"),
    ("prot-good", "protect-good"),
    ("fly", "flying"),
    ("scuba", "water-breath"),
    ("maxmana", "mana"),
    ("maxhit", "max-hit"),
    ("maxmove", "move"),
    ("char-weight", "weight"),
    ("char-height", "height"),
    ("saving-para", "save-paralysis"),
    ("saving-rod", "save-rod"),
    ("saving-petri", "save-petrification"),
    ("saving-breath", "save-breath"),
    ("saving-spell", "save-spell"),
];

/// What `dg_affect` can put someone under.
#[derive(Clone, Copy)]
pub enum Property {
    Affect(Affect),
    Apply(Apply),
}

/// The affect or the apply that has this name here or in tbaMUD.
pub fn affect_called(name: &str) -> Option<Property> {
    let name = name.to_lowercase().replace('_', "-");
    let renamed = TBAMUD_AFFECTS.iter().find(|(theirs, _)| *theirs == name);
    let name = renamed.map_or(name.as_str(), |(_, ours)| ours);
    match Affect::from_name(name) {
        Some(affect) => Some(Property::Affect(affect)),
        None => Apply::from_name(name).map(Property::Apply),
    }
}
