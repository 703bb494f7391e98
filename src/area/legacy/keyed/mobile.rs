//! A keyed mobile.

use super::{Key, Pair, add_common, nameless};
use crate::area::legacy::dialect::{Dialect, Lineage};
use crate::area::legacy::scan::values::{self, optional_vnum};
use crate::area::legacy::scan::{Cursor, Parsed};
use crate::area::legacy::written::{Block, Flags, Mobile, Place, Scale, Texts};

pub fn read<'a>(place: Place<'a>, pairs: &[Pair<'a>]) -> Parsed<Mobile<'a>> {
    let dialect = place.home.dialect;
    let scale = match dialect.lineage() {
        Lineage::Diku | Lineage::Circle => Scale::Diku,
        Lineage::Merc if dialect.is_smaug() => Scale::Smaug,
        Lineage::Merc if pairs.iter().any(|pair| pair.key == Key::HitDice) || dialect == Dialect::Dawn => Scale::Rom,
        Lineage::Merc => Scale::Level,
    };
    let mut mobile = Mobile::new(place, Texts::default(), scale);
    for pair in pairs {
        take(pair, &mut mobile)?;
    }
    if mobile.texts.name.is_empty() && mobile.texts.keywords.is_empty() {
        return Err(nameless(place));
    }
    Ok(mobile)
}

fn take<'a>(pair: &Pair<'a>, mobile: &mut Mobile<'a>) -> Parsed<()> {
    let dialect = mobile.place.home.dialect;
    let flags = || pair.flags(dialect);
    match pair.key {
        Key::Name | Key::Keywords => mobile.texts.keywords = pair.value,
        Key::Short => mobile.texts.name = pair.value,
        Key::Long => mobile.texts.look = pair.value,
        Key::Description => mobile.texts.description = pair.value,
        Key::Race => mobile.race = pair.value,
        Key::Level => mobile.level = pair.number()?,
        Key::Alignment => mobile.alignment = alignment(pair)?,
        Key::Act => mobile.act = flags(),
        Key::Affects => {
            mobile.affects = match flags() {
                // Circle's affects are one bit lower than tbaMUD's.
                Flags::Bits(bits) if dialect.lineage() == Lineage::Circle => Flags::Bits(bits << 1),
                other => other,
            }
        }
        Key::Hitroll => mobile.combat.hitroll = pair.number()?,
        Key::Armour if dialect == Dialect::Dawn => {
            let [pierce, bash, slash] = pair.numbers()?.map(|ac| ac.clamp(-10_000, 10_000));
            mobile.combat.ac = Some((pierce + bash + slash) / 30);
        }
        Key::HitDice => mobile.combat.hp = Some(pair.dice()?),
        Key::DamageDice => mobile.combat.damage = Some(pair.dice()?),
        Key::Attack => mobile.attack = pair.code(),
        Key::Gold => mobile.gold = pair.number()?,
        Key::Group => mobile.is_grouped = pair.number()? != 0,
        Key::Position => mobile.position = Some(pair.code()),
        Key::Sex => mobile.sex = pair.code(),
        Key::Offence => mobile.traits.offence = flags(),
        Key::Defence => mobile.traits.defence = flags(),
        Key::Immune => mobile.traits.immune = flags(),
        Key::Resistant => mobile.traits.resistant = flags(),
        Key::Vulnerable => mobile.traits.vulnerable = flags(),
        Key::Stats1 | Key::Stats2 | Key::Stats3 | Key::Stats4 => take_stats(pair, mobile)?,
        Key::Special => mobile.blocks.push((pair.line, Block::Special(pair.value))),
        Key::Shop => mobile.blocks.push((pair.line, Block::Shop(pair.value))),
        Key::Repairs => mobile.blocks.push((pair.line, Block::Repairs)),
        Key::Call => mobile.blocks.push((pair.line, call(pair))),
        Key::Triggers => {
            let triggers = pair.words().filter_map(values::number).filter_map(optional_vnum);
            mobile.blocks.extend(triggers.map(|vnum| (pair.line, Block::Trigger(vnum))));
        }
        _ => add_common(pair, &mut mobile.blocks),
    }
    Ok(())
}

/// Dawn of Time has two numbers from -3 to 3, of which the second is good and evil.
fn alignment(pair: &Pair) -> Parsed<i64> {
    match pair.numbers()? {
        [-3..=3, alliance @ -3..=3] if pair.words().count() == 2 => Ok(alliance * 1000 / 3),
        [alignment, _] => Ok(alignment),
    }
}

/// Takes one of SmaugFUSS's lines of numbers.
fn take_stats(pair: &Pair, mobile: &mut Mobile) -> Parsed<()> {
    let combat = &mut mobile.combat;
    match pair.key {
        Key::Stats1 => {
            let [alignment, level, thac0, ac, gold] = pair.numbers()?;
            mobile.alignment = alignment;
            mobile.level = level;
            mobile.gold = gold;
            combat.thac0 = Some(thac0);
            combat.ac = Some(ac);
        }
        // A fork that has more here has moved the level too.
        Key::Stats2 if pair.words().count() > 5 => return Err(pair.is_not("the three numbers of the hit dice")),
        Key::Stats2 => combat.hp = Some(pair.numbers()?),
        Key::Stats3 => combat.damage = Some(pair.numbers()?),
        _ => [_, _, _, combat.hitroll, combat.damroll] = pair.numbers()?,
    }
    Ok(())
}

/// Reads `MProg trigger vnum argument`.
fn call<'a>(pair: &Pair<'a>) -> Block<'a> {
    let mut cursor = Cursor::new(pair.value.trim_start_matches(['=', ' ']));
    let on = cursor.word();
    match cursor.optional_number() {
        Some(program) => Block::Call { on, program, argument: cursor.rest.trim() },
        None => Block::Unknown(pair.name),
    }
}
