//! The words of the language. `docs/scripts.md` explains each.

use crate::rules::{Affect, Apply, Named};

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, strum::EnumString, strum::VariantNames)]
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
    pub fn called(word: &str) -> Option<Verb> {
        let unmarked = word
            .strip_prefix('%')
            .map(|name| name.trim_end_matches('%'))
            .or(word.strip_prefix(['m', 'o', 'w', 'M', 'O', 'W']));
        let marked = unmarked.and_then(|name| name.parse().ok()).filter(|&verb| verb >= Verb::Send);
        marked.or(word.parse().ok().filter(|&verb| verb < Verb::Send))
    }

    /// Whether it does no more than work on variables and show text.
    pub fn is_calm(self) -> bool {
        self < Verb::DgCast || (Verb::Send..=Verb::Log).contains(&self)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub enum Field {
    Strlen, Trim, Contains, Car, Cdr, Charat, Mudcommand, Toupper,
    Name, Vnum, Id, Room, Varexists,
    IsPc, IsStaff, Hisher, Himher, Heshe, Level, Class, Sex, Align, Fighting, Pos, Master, Follower, Alias, Title, IsKiller, IsThief,
    Hitp, Maxhitp, Mana, Maxmana, Move, Maxmove, Gold, Exp, Questpoints, Str, Int, Wis, Dex, Con, Cha, Armor, Hitroll, Damroll,
    Hunger, Thirst, Drunk, Canbeseen, Affect, Pref, Skill, HasItem, Wears, Inventory, Eq, NextInRoom,
    Quest, Party, PartySize, Knows, Kills,
    Shortdesc, Type, WornBy, CarriedBy, Cost, Weight, Timer, NextInList, Contents, IsInroom, Count, HasIn, Wearflag, Affects,
    Val0, Val1, Val2, Val3,
    People, Sector, Weather, Roomflag, Floor, Zonename, Players, Mobiles, HasMobile,
    North, East, South, West, Up, Down, Northeast, Northwest, Southeast, Southwest,
}

/// tbaMUD has these, and Mudlark has nothing that they could mean.
pub const LACKING_FIELDS: &str = "age prac stradd cost_per_day saving_para saving_rod saving_petri saving_breath saving_spell \
    skillset extra oset zonenumber hasattached questdone wait";

/// What a mobile can be told to do, beside socials. A test holds it to the table of commands.
pub const MORTAL_COMMANDS: &str = "north east south west up down northeast northwest southeast southwest ne nw se sw look \
    inventory kill get tell fill put open cast close say stand sit sleep rest wake wield wear flee drink lock unlock follow unfollow \
    remove recall examine read take drop give hit hold eat pour shoot throw kick backstab bash rescue disarm sneak hide steal quaff \
    recite zap brandish use order sacrifice junk assist emote whisper gossip grats shout buy sell track trip pick";

/// By our name or by tbaMUD's.
pub fn affect_called(name: &str) -> Option<Result<Affect, Apply>> {
    const THEIRS: &str = "invis=invisible det-align=detect-align det-invis=detect-invisible det-magic=detect-magic watwalk=water-walk \
        sanct=sanctuary infra=infravision prot-evil=protect-evil prot-good=protect-good fly=flying scuba=water-breath maxmana=mana \
        maxhit=max-hit maxmove=move char-weight=weight char-height=height saving-para=save-paralysis saving-rod=save-rod \
        saving-petri=save-petrification saving-breath=save-breath saving-spell=save-spell";
    let name = name.to_lowercase().replace('_', "-");
    let name = THEIRS.split(' ').find_map(|pair| pair.strip_prefix(name.as_str())?.strip_prefix('=')).unwrap_or(&name);
    Affect::from_name(name).map(Ok).or(Apply::from_name(name).map(Err))
}
