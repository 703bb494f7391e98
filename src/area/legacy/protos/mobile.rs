//! Mobiles.

use super::{dice, each_block, short_description};
use crate::area::legacy::dialect::{Dialect, Lineage, circle, rom, smaug};
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::values::{self, clamped, nth, sum};
use crate::area::legacy::stock;
use crate::area::legacy::written::{Block, Code, Combat, Flags, Kind, Mobile, Scale};
use crate::area::{MobileFlag, MobileProto};
use crate::rules::balance::{Row, Tables};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Affect, Alignment, Attack, Element, Gold, Position, Sex};
use crate::text::words::starts_with;

/// The bit by which DikuMUD and CircleMUD mark a mobile that has a special.
const HAS_SPECIAL: u32 = 0;
/// The resistance, in percent, of one who is immune.
const IMMUNE: i32 = 100;

/// What ROM and SMAUG call the things that are our elements.
#[rustfmt::skip]
const ELEMENTS: [(&str, &str); 9] = [
    ("fire", "fire"), ("cold", "water"), ("drowning", "water"), ("lightning", "wind"), ("electricity", "wind"),
    ("acid", "earth"), ("negative", "dark"), ("drain", "dark"), ("holy", "holy"),
];

/// The special attacks that are our powers.
#[rustfmt::skip]
const MOVES: [(&str, &str); 17] = [
    ("bash", "bash"), ("disarm", "disarm"), ("kick", "kick"), ("trip", "trip"), ("firebreath", "fire breath"),
    ("frostbreath", "frost breath"), ("acidbreath", "acid breath"), ("lightnbreath", "lightning breath"),
    ("gasbreath", "gas breath"), ("poison", "poison"), ("blindness", "blindness"), ("earthquake", "earthquake"),
    ("curse", "curse"), ("harm", "harm"), ("fireball", "fireball"), ("colorspray", "colour spray"),
    ("weaken", "weaken"),
];

pub fn build(mobile: &Mobile, balance: &Tables, reader: &mut Reader) -> MobileProto {
    let texts = mobile.texts;
    let level = clamped(mobile.level, 0, MAX_LEVEL);
    let mut proto = MobileProto {
        source: reader.source.clone(),
        description: reader.markup(texts.description),
        alignment: Alignment::clamped(mobile.alignment),
        gold: Gold(clamped(mobile.gold, 0, u32::MAX).into()),
        sex: sex(mobile.sex),
        position: position(mobile, reader.dialect),
        ..MobileProto::plain(
            mobile.place.vnum,
            reader.words(texts.keywords),
            short_description(texts.name, reader),
            reader.markup(texts.look),
            level,
        )
    };
    let mut sets = Sets::of(mobile, reader);
    let mut attack = mobile.attack;
    let mut repairs = false;
    let common = each_block(&mobile.blocks, Kind::Mobile, reader, |block, _| match *block {
        Block::Attack(number) => attack = Code::Number(number),
        Block::Repairs => repairs = true,
        Block::Removes { set, bits } => sets.remove(set, bits),
        _ => {}
    });
    proto.attack = match attack {
        Code::Word(word) => rom::attack(word),
        Code::Number(number) if reader.dialect.lineage() == Lineage::Circle => {
            nth(&circle::ATTACKS, number).map_or(Attack::HIT, Attack::new)
        }
        Code::Number(number) if mobile.scale == Scale::Rom => {
            nth(rom::EARLY_ROM.attacks, number).map_or(Attack::HIT, Attack::new)
        }
        Code::Number(_) => Attack::HIT,
    };
    let tables = if mobile.scale == Scale::Rom { &rom::ROM } else { reader.dialect.tables() };
    proto.flags = reader.flags(tables.mobile_flags, sets.act);
    proto.affects = reader.flags(tables.affects, sets.affects);
    if mobile.is_grouped {
        proto.flags |= MobileFlag::Helper;
    }
    if repairs {
        proto.flags |= MobileFlag::Repairer;
    }
    // ROM lets nobody attack those who serve its players.
    let serves = !proto.flags.is_disjoint(MobileFlag::Trainer | MobileFlag::Healer | MobileFlag::Changer);
    if serves && reader.source.plays_like_rom() {
        proto.flags |= MobileFlag::Protected;
    }
    if reader.dialect.lineage() != Lineage::Merc && sets.act.has(HAS_SPECIAL, "spec") {
        guess_special(&mut proto, reader);
    }
    sets.give_traits(&mut proto, reader);
    reader.source.line = mobile.combat.line;
    proto.stats = stats(mobile, sets.act, level, balance, reader);
    MobileProto { extras: common.extras, triggers: common.triggers, programs: common.programs, ..proto }
}

/// The file says only that the server has code for it. tbaMUD has left nearly all of that to scripts.
fn guess_special(mobile: &mut MobileProto, reader: &mut Reader) {
    if reader.dialect != Dialect::Tba {
        mobile.special = stock::special_by_name(&mobile.keywords);
    }
    if mobile.special.is_none() {
        reader.no_effect("the flag 'has special'");
    }
}

fn sex(code: Code) -> Sex {
    match code {
        Code::Number(number) => values::sex(number),
        Code::Word(word) => rom::lookup(&[("male", Sex::Male), ("female", Sex::Female)], word).unwrap_or(Sex::Neuter),
    }
}

/// A mobile that is dead, dying or stunned in the file starts asleep, and one that is fighting starts on its feet.
fn position(mobile: &Mobile, dialect: Dialect) -> Position {
    use Position::{Resting, Sitting, Sleeping, Standing};
    #[rustfmt::skip]
    const WORDS: &[(&str, Position)] = &[
        ("dead", Sleeping), ("mortally", Sleeping), ("incapacitated", Sleeping), ("stunned", Sleeping),
        ("sleeping", Sleeping), ("resting", Resting), ("sitting", Sitting), ("standing", Standing),
    ];
    // Merc ignores the positions, and its editor writes 0 for them.
    let is_ignored = mobile.scale == Scale::Level && !matches!(dialect, Dialect::Rom | Dialect::EarlyRom);
    match mobile.position {
        _ if is_ignored => Standing,
        Some(Code::Number(..=4 | 100..=104)) => Sleeping,
        Some(Code::Number(5 | 106)) => Resting,
        Some(Code::Number(6 | 108)) => Sitting,
        // The keyed files' words are out of step with what the mobile really does.
        Some(Code::Word("resting")) if dialect == Dialect::Smaug => Standing,
        Some(Code::Word("aggressive")) if dialect == Dialect::Smaug => Sitting,
        Some(Code::Word("sitting")) if dialect == Dialect::Smaug => Resting,
        Some(Code::Word(word)) => rom::lookup(WORDS, word).unwrap_or(Standing),
        _ => Standing,
    }
}

fn stats(mobile: &Mobile, act: Flags, level: i32, balance: &Tables, reader: &mut Reader) -> Row {
    let usual = balance.unscaled_mobile(level);
    if mobile.scale == Scale::Level {
        return usual;
    }
    let Combat { thac0, hitroll, damroll, ac, hp, damage, .. } = mobile.combat;
    let small = |number: i64| clamped(number, -1000, 1000);
    let hitroll: i32 = clamped(hitroll, -500, 500);
    let mut row = Row {
        thac0: thac0.map_or(usual.thac0, small),
        ac: ac.map_or(usual.ac, small),
        hp: hp.map_or(usual.hp, |throws| dice(throws, reader)),
        damage: damage
            .map_or(usual.damage, |[count, sides, bonus]| dice([count, sides, bonus.saturating_add(damroll)], reader)),
    };
    if mobile.scale == Scale::Rom {
        row.thac0 = roms_thac0(level, act) - hitroll;
    } else if mobile.scale == Scale::Smaug {
        // SMAUG falls back on the level where the file has 0.
        row.thac0 = small(thac0.unwrap_or(0)) * (32 - level.min(32)) / 32 - hitroll;
        row.ac = match ac {
            None | Some(0) => 10 - 20 * level.min(64) / 32,
            Some(tenths) => small(tenths / 10),
        };
        if hp.is_none_or(|[count, ..]| count == 0) {
            row.hp = usual.hp;
        }
    }
    row
}

/// ROM's THAC0 for a mobile. It falls evenly to its class's figure at level 32, and is damped below 0 and again below
/// -5.
fn roms_thac0(level: i32, act: Flags) -> i32 {
    let classes = [(19, "warrior", -10), (18, "thief", -4), (16, "cleric", 2), (17, "mage", 6)];
    let at_32 = classes.into_iter().find(|&(bit, word, _)| act.has(bit, word)).map_or(-4, |(_, _, end)| end);
    match 20 + (at_32 - 20) * level / 32 {
        plain @ 0.. => plain,
        plain @ -10.. => plain / 2,
        plain => -5 + (plain / 2 + 5) / 2,
    }
}

/// The words for the bits that are set.
pub fn names_of(bits: u128, names: &'static [&'static str]) -> impl Iterator<Item = &'static str> {
    names.iter().enumerate().filter(move |&(bit, _)| bits >> bit & 1 == 1).map(|(_, &name)| name)
}

pub fn element_called(name: &str) -> Option<&'static str> {
    ELEMENTS.iter().find(|(theirs, _)| *theirs == name).map(|&(_, ours)| ours)
}

/// The flag that stands here for an immunity to something that is no element.
fn flag_of_immunity(harm: &str) -> Option<MobileFlag> {
    match harm {
        "summon" => Some(MobileFlag::NoSummon),
        "charm" => Some(MobileFlag::NoCharm),
        "sleep" => Some(MobileFlag::NoSleep),
        "weapon" | "nonmagic" => Some(MobileFlag::Protected),
        _ => None,
    }
}

/// A mobile's sets of flags, once its race has added to them and its `F` lines have taken from them.
struct Sets<'a> {
    act: Flags<'a>,
    affects: Flags<'a>,
    offence: u128,
    defence: u128,
    immune: u128,
    resistant: u128,
    vulnerable: u128,
    is_smaugs: bool,
}

impl<'a> Sets<'a> {
    fn of(mobile: &Mobile<'a>, reader: &Reader) -> Sets<'a> {
        let is_smaugs = mobile.scale == Scale::Smaug;
        let (offences, harms) = if is_smaugs { (smaug::ATTACKS, smaug::HARMS) } else { (rom::OFFENCES, rom::HARMS) };
        let traits = mobile.traits;
        let mut sets = Sets {
            act: mobile.act,
            affects: mobile.affects,
            offence: traits.offence.bits(offences),
            defence: traits.defence.bits(smaug::DEFENCES),
            immune: traits.immune.bits(harms),
            resistant: traits.resistant.bits(harms),
            vulnerable: traits.vulnerable.bits(harms),
            is_smaugs,
        };
        if mobile.scale == Scale::Rom {
            sets.add_race(&reader.words(mobile.race).to_lowercase());
        }
        sets
    }

    fn add_race(&mut self, race: &str) {
        let Some((_, letters)) = rom::RACES.iter().find(|(name, _)| *name == race) else { return };
        let [affects, offence, immune, resistant, vulnerable] =
            letters.map(|letters| sum(letters).unwrap_or(0) as u128);
        if let Flags::Bits(bits) = &mut self.affects {
            *bits |= affects;
        }
        self.offence |= offence;
        self.immune |= immune;
        self.resistant |= resistant;
        self.vulnerable |= vulnerable;
    }

    /// Takes bits out of the set that an `F` line names, perhaps cut short.
    fn remove(&mut self, set: &str, bits: u128) {
        let own = match (&mut self.act, &mut self.affects) {
            (Flags::Bits(act), _) if starts_with("act", set) => act,
            (_, Flags::Bits(affects)) if starts_with("affects", set) => affects,
            _ if starts_with("offence", set) => &mut self.offence,
            _ if starts_with("immune", set) => &mut self.immune,
            _ if starts_with("resist", set) => &mut self.resistant,
            _ if starts_with("vulnerable", set) => &mut self.vulnerable,
            _ => return,
        };
        *own &= !bits;
    }

    /// Turns the sets into our flags, affects, moves and resistances, and notes what we have no like of.
    fn give_traits(&self, mobile: &mut MobileProto, reader: &mut Reader) {
        let offences = names_of(self.offence, if self.is_smaugs { smaug::ATTACKS } else { rom::OFFENCES });
        let mut has_other_ways = false;
        for way in offences.chain(names_of(self.defence, smaug::DEFENCES)) {
            match way {
                "dodge" => mobile.affects |= Affect::Evade,
                "fast" => mobile.affects |= Affect::Haste,
                "assist_all" | "assist_align" | "assist_race" | "assist_guard" | "assist_vnum" => {
                    mobile.flags |= MobileFlag::Helper
                }
                _ => match MOVES.iter().find(|(theirs, _)| *theirs == way) {
                    Some((_, ours)) => mobile.casts.push((*ours).into()),
                    None => has_other_ways = true,
                },
            }
        }
        if has_other_ways {
            reader.no_effect("a way of fighting such as parry or berserk");
        }
        self.give_resistances(mobile, reader);
    }

    fn give_resistances(&self, mobile: &mut MobileProto, reader: &mut Reader) {
        let harms = if self.is_smaugs { smaug::HARMS } else { rom::HARMS };
        let (weak, strong) = if self.is_smaugs { (-20, 20) } else { (-50, 33) };
        let mut has_other_harms = false;
        // An element that is in several sets keeps the last, and so the strongest.
        for (bits, amount) in [(self.vulnerable, weak), (self.resistant, strong), (self.immune, IMMUNE)] {
            for harm in names_of(bits, harms) {
                if let Some(flag) = flag_of_immunity(harm) {
                    if amount == IMMUNE {
                        mobile.flags |= flag;
                    }
                } else if let Some(element) = element_called(harm) {
                    mobile.resist.insert(Element::new(element), amount);
                } else if !harm.is_empty() {
                    has_other_harms = true;
                }
            }
        }
        if has_other_harms {
            reader.no_effect("a resistance to something that is none of the six elements");
        }
    }
}
