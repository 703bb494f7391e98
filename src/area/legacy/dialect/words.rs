//! The words that files write for flags, sectors and types. Games spell them in many ways, and one list serves all.

use super::Meaning::{self, Inert, Is, Skip};
use crate::area::legacy::hints::Topic;
use crate::area::{MobileFlag, ObjectFlag, ObjectType, RoomFlag};
use crate::rules::{Affect, Named, Sector, Slot, WearSpot};

/// Something of ours that other servers have numbers and words for.
pub trait Vocabulary: Named + PartialEq {
    /// The table of `import.toml` that can say more.
    const TOPIC: Topic;
    /// The words that are not simply ours, in small letters and with no marks.
    const WORDS: &'static [(&'static str, Meaning<Self>)];

    fn of_word(word: &str) -> Option<Meaning<Self>> {
        let theirs = Self::WORDS.iter().find(|(known, _)| is_same_word(known, word));
        if let Some(&(_, meaning)) = theirs {
            return Some(meaning);
        }
        Self::ALL.iter().find(|ours| is_same_word(ours.name(), word)).map(|&ours| Is(ours))
    }
}

/// Whether two words differ only in letter case, blanks, dashes and underscores.
fn is_same_word(one: &str, other: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = u8> {
        word.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

#[rustfmt::skip]
impl Vocabulary for Sector {
    const TOPIC: Topic = Topic::Sectors;
    const WORDS: &'static [(&'static str, Meaning<Self>)] = { use Sector::*; &[
        ("noswim", Is(Water)), ("waternoswim", Is(Water)), ("swim", Is(Shallows)), ("waterswim", Is(Shallows)),
        ("ocean", Is(Water)), ("river", Is(Shallows)), ("oceanfloor", Is(Underwater)), ("flying", Is(Air)),
        ("underground", Is(Inside)), ("cave", Is(Inside)), ("home", Is(Inside)), ("indoors", Is(Inside)),
        ("swamp", Is(Forest)), ("jungle", Is(Forest)), ("trail", Is(Field)), ("road", Is(City)), ("snow", Is(Hills)),
        ("ice", Is(Hills)), ("lava", Is(Mountain)), ("mountains", Is(Mountain)), ("dunno", Is(Field)),
        ("unknown", Is(Field)), ("plains", Is(Field)),
    ] };
}

#[rustfmt::skip]
impl Vocabulary for RoomFlag {
    const TOPIC: Topic = Topic::RoomFlags;
    const WORDS: &'static [(&'static str, Meaning<Self>)] = { use RoomFlag::*; &[
        ("none", Skip), ("nomob", Is(NoMobiles)), ("safe", Is(Peaceful)), ("solitary", Is(Private)),
        ("death", Is(DeathTrap)), ("antimagic", Is(NoMagic)), ("silence", Is(Soundproof)), ("immonly", Is(StaffOnly)),
        ("imponly", Is(StaffOnly)), ("godsonly", Is(StaffOnly)), ("prototype", Skip), ("track", Skip),
        ("heroesonly", Is(StaffOnly)), ("newbiesonly", Skip),
    ] };
}

#[rustfmt::skip]
impl Vocabulary for MobileFlag {
    const TOPIC: Topic = Topic::MobileFlags;
    const WORDS: &'static [(&'static str, Meaning<Self>)] = { use MobileFlag::*; &[
        ("none", Skip), ("npc", Skip), ("isnpc", Skip), ("dontwander", Is(Sentinel)), ("nowander", Is(Sentinel)),
        ("stayzone", Is(StayArea)), ("metaaggr", Is(Aggressive)), ("immortal", Is(Protected)),
        ("pacifist", Is(Protected)), ("nokill", Is(Protected)), ("pet", Skip), ("prototype", Skip), ("cleric", Skip),
        ("mage", Skip), ("thief", Skip), ("warrior", Skip), ("nopurge", Skip), ("updatealways", Skip),
        ("train", Is(Trainer)), ("practice", Is(Trainer)), ("gain", Is(Trainer)), ("ishealer", Is(Healer)),
        ("undead", Inert("undead")),
    ] };
}

#[rustfmt::skip]
impl Vocabulary for Affect {
    const TOPIC: Topic = Topic::Affects;
    const WORDS: &'static [(&'static str, Meaning<Self>)] = { use Affect::*; &[
        ("none", Skip), ("invis", Is(Invisible)), ("detectevil", Is(DetectAlign)), ("detectgood", Is(DetectAlign)),
        ("detectinvis", Is(DetectInvisible)), ("truesight", Is(DetectInvisible)), ("detecthidden", Is(SenseLife)),
        ("infrared", Is(Infravision)), ("darkvision", Is(Infravision)), ("protect", Is(ProtectEvil)),
        ("floating", Is(Flying)), ("swim", Is(WaterWalk)), ("aquabreath", Is(WaterBreath)),
        ("faeriefire", Inert("faerie fire")),
    ] };
}

#[rustfmt::skip]
impl Vocabulary for ObjectFlag {
    const TOPIC: Topic = Topic::ObjectFlags;
    const WORDS: &'static [(&'static str, Meaning<Self>)] = { use ObjectFlag::*; &[
        ("none", Skip), ("invis", Is(Invisible)), ("nodrop", Is(Cursed)), ("noremove", Is(Cursed)),
        ("bless", Is(Blessed)), ("antigood", Skip), ("antievil", Skip), ("antineutral", Skip), ("antimage", Skip),
        ("anticleric", Skip), ("antithief", Skip), ("antiwarrior", Skip), ("inventory", Skip), ("dark", Skip),
        ("organic", Skip), ("metal", Skip), ("nonmetal", Skip), ("prototype", Skip), ("nopurge", Skip),
        ("burnproof", Skip), ("evil", Inert("evil")),
    ] };
}

#[rustfmt::skip]
impl Vocabulary for WearSpot {
    const TOPIC: Topic = Topic::WearFlags;
    const WORDS: &'static [(&'static str, Meaning<Self>)] = { use WearSpot::*; &[
        ("none", Skip), ("take", Skip), ("nosac", Skip), ("torso", Is(Body)), ("held", Is(Hold)),
        ("float", Inert("float")),
    ] };
}

#[rustfmt::skip]
impl Vocabulary for ObjectType {
    const TOPIC: Topic = Topic::ItemTypes;
    const WORDS: &'static [(&'static str, Meaning<Self>)] = { use ObjectType::*; &[
        ("none", Skip), ("armour", Is(Armor)), ("worn", Is(Clothing)), ("drinkcon", Is(Drink)),
        ("drinkcontainer", Is(Drink)), ("npccorpse", Is(Trash)), ("pccorpse", Is(Trash)), ("corpse", Is(Trash)),
        ("corpsepc", Is(Trash)), ("scraps", Is(Trash)), ("map", Is(Note)), ("paper", Is(Note)),
        ("book", Is(Note)), ("roomkey", Is(Key)), ("housekey", Is(Key)), ("gem", Is(Treasure)),
        ("jewelry", Is(Treasure)), ("quiver", Is(Container)), ("keyring", Is(Container)), ("cook", Is(Food)),
        ("missileweapon", Is(Weapon)), ("device", Is(Wand)), ("protect", Inert("protect")),
        ("warpstone", Inert("warp stone")), ("jukebox", Inert("jukebox")), ("ammo", Inert("ammo")),
    ] };
}

#[rustfmt::skip]
impl Vocabulary for Slot {
    const TOPIC: Topic = Topic::WearPositions;
    const WORDS: &'static [(&'static str, Meaning<Self>)] = { use Slot::*; &[
        ("torso", Is(Body)), ("wielded", Is(Wield)), ("held", Is(Hold)), ("lfinger", Is(LeftFinger)),
        ("rfinger", Is(RightFinger)), ("neck1", Is(Neck)), ("neck2", Is(Throat)), ("lwrist", Is(LeftWrist)),
        ("rwrist", Is(RightWrist)), ("floating", Inert("floating")), ("second", Inert("second weapon")),
    ] };
}
