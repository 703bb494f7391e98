//! Objects: their type, flags, places and applies.

use enumset::EnumSet;

use super::mobile::{element_called, names_of};
use super::{each_block, short_description, values};
use crate::area::legacy::dialect::{Anti, Dialect, Lineage, Meaning, Vocabulary, merc, rom, smaug};
use crate::area::legacy::hints::Topic;
use crate::area::legacy::reader::Reader;
use crate::area::legacy::scan::values::clamped;
use crate::area::legacy::written::{Block, Code, Flags, Kind, Object, Values, folded};
use crate::area::{MAX_APPLY, ObjectFlag, ObjectProto, ObjectType};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Affect, Apply, Gold, Group, Named, WearSpot};

pub fn build(object: &Object, reader: &mut Reader) -> ObjectProto {
    let texts = object.texts;
    let tables = if object.style == Values::Diku || reader.dialect.lineage() != Lineage::Merc {
        reader.dialect.tables()
    } else {
        &rom::ROM
    };
    let weight: u32 = clamped(object.weight, 0, u32::MAX);
    let mut proto = ObjectProto {
        source: reader.source.clone(),
        kind: item_type(object.kind, reader).unwrap_or(ObjectType::Other),
        flags: reader.flags(tables.object_flags, object.extra),
        affects: reader.flags(tables.affects, object.affects),
        weight: if object.style == Values::Rom { weight.div_ceil(10) } else { weight },
        value: Gold(clamped(object.cost, 0, u32::MAX).into()),
        level: clamped(object.level, 0, MAX_LEVEL),
        timer: clamped(object.timer, 0, u32::MAX),
        ..ObjectProto::plain(
            object.place.vnum,
            reader.words(texts.keywords),
            short_description(texts.name, reader),
            reader.markup(texts.look),
        )
    };
    proto.restriction.anti = barred(object.extra, tables.barred);
    if proto.kind == ObjectType::Note && reader.dialect.lineage() == Lineage::Circle {
        proto.description = reader.markup(texts.description);
    }
    set_places(object.wear, &mut proto, reader);
    let mut spells = None;
    let common = each_block(&object.blocks, Kind::Object, reader, |block, reader| match block {
        Block::Apply { location, amount, gives } => {
            if let (Code::Number(location), Lineage::Circle) = (*location, reader.dialect.lineage()) {
                reader.written_applies.entry(proto.vnum).or_default().push((location, *amount));
            }
            add_apply(*location, *amount, &mut proto, reader);
            if let Some((set, flags)) = *gives {
                give(set, flags, &mut proto, reader);
            }
        }
        Block::Level(level) => proto.level = clamped(*level, 0, MAX_LEVEL),
        Block::Spells(names) => spells = Some(names.clone()),
        _ => {}
    });
    values::set(object, spells, &mut proto, reader);
    ObjectProto { extras: common.extras, triggers: common.triggers, programs: common.programs, ..proto }
}

/// The type that a shop names by that number. Shops often name types that their game does not have.
pub fn type_bought(number: i64, reader: &Reader) -> Option<ObjectType> {
    let types = &reader.inferred.item_types;
    let told = reader.hints.meaning(Topic::ItemTypes, Code::Number(number));
    let moved = types.moved.get(&number).map(|&kind| Meaning::Is(kind));
    // Diku's shop files are Circle's older form, and have its types.
    let dialect = if reader.dialect == Dialect::Diku { Dialect::Circle } else { reader.dialect };
    match told.or(moved).unwrap_or_else(|| types.table(dialect).of_number(number)) {
        Meaning::Is(kind) => Some(kind),
        Meaning::Skip | Meaning::Inert(_) => Some(ObjectType::Other),
        Meaning::Unknown => None,
    }
}

fn item_type(mut code: Code, reader: &mut Reader) -> Option<ObjectType> {
    let is_told = reader.hints.names(Topic::ItemTypes, code).is_some();
    match code {
        Code::Number(number) if !is_told => {
            if let Some(&kind) = reader.inferred.item_types.moved.get(&number) {
                // It is only a guess, so the draft of import.toml lists it.
                reader.note_unknown(Topic::ItemTypes, code);
                return Some(kind);
            }
        }
        // ROM takes the start of a type's word for it.
        Code::Word(word) if !is_told && word.len() >= 3 && ObjectType::of_word(word).is_none() => {
            let whole = ObjectType::ALL.iter().find(|kind| crate::text::words::starts_with(kind.name(), word));
            code = whole.map_or(code, |kind| Code::Word(kind.name()));
        }
        _ => {}
    }
    reader.choice(reader.inferred.item_types.table(reader.dialect), code)
}

/// The groups that the flags bar.
pub fn barred(flags: Flags, table: &[(u32, Anti)]) -> Vec<Group> {
    let is_barred = |&&(bit, anti): &&(u32, Anti)| match flags {
        Flags::Bits(_) => flags.has(bit, ""),
        Flags::Words(_) => flags.has(bit, &format!("anti{anti}")),
    };
    let barred: EnumSet<Anti> = table.iter().filter(is_barred).map(|&(_, anti)| anti).collect();
    barred.iter().map(|anti| Group::new(anti.name())).collect()
}

fn set_places(wear: Flags, object: &mut ObjectProto, reader: &mut Reader) {
    // An older file of ACK!MUD's still has Merc's flags, whose lowest bit it uses for a halo.
    let is_acks = reader.inferred.has_acks_wear && (wear.has(merc::ACK_TAKE, "") || !wear.has(0, ""));
    let table = match reader.dialect {
        _ if is_acks => merc::ACK.wear_flags,
        Dialect::Ack => merc::MERC.wear_flags,
        dialect => dialect.tables().wear_flags,
    };
    object.wear = reader.flags(table, wear);
    if !wear.has(if is_acks { merc::ACK_TAKE } else { 0 }, "take") {
        object.flags |= ObjectFlag::Fixed;
    }
    if is_acks && wear.has(merc::ACK_IN_HAND, "") {
        object.wear |= match object.kind {
            ObjectType::Weapon => WearSpot::Wield,
            ObjectType::Armor => WearSpot::Shield,
            _ => WearSpot::Hold,
        };
    }
}

/// The number that Diku has for a location that Dawn of Time names.
fn location_called(word: &str) -> Option<i64> {
    #[rustfmt::skip]
    const LOCATIONS: [(&str, i64); 16] = [
        ("none", 0), ("strength", 1), ("dexterity", 2), ("agility", 2), ("intelligence", 3), ("reasoning", 3),
        ("wisdom", 4), ("intuition", 4), ("constitution", 5), ("mana", 12), ("hp", 13), ("move", 14), ("ac", 17),
        ("hitroll", 18), ("damroll", 19), ("saves", 24),
    ];
    LOCATIONS.iter().find(|(name, _)| *name == folded(word)).map(|&(_, location)| location)
}

/// The apply at Circle's location, and whether the file stores a benefit as negative.
fn circles_apply(location: i64) -> Option<(Apply, bool)> {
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

/// Adds an apply to any that the object has already at that location.
pub fn add_apply(code: Code, amount: i64, object: &mut ObjectProto, reader: &mut Reader) {
    let location = match code {
        Code::Number(number) => number,
        Code::Word(word) => location_called(word).unwrap_or(-1),
    };
    let dialect = reader.dialect;
    let is_roms = matches!(dialect, Dialect::Rom | Dialect::EarlyRom | Dialect::Dawn);
    let apply = match (dialect.lineage(), location) {
        (_, 0) => return,
        (_, 25) if dialect.is_smaug() => circles_apply(6),
        // In these, SMAUG's amount is a set of flags.
        (_, 26) if dialect.is_smaug() => return give('A', Flags::Bits((amount as u32).into()), object, reader),
        (_, 27) if dialect.is_smaug() => return give('R', Flags::Bits((amount as u32).into()), object, reader),
        (_, 28) if dialect.is_smaug() => return give('I', Flags::Bits((amount as u32).into()), object, reader),
        (Lineage::Diku | Lineage::Merc, 6) => None,
        // Merc has height and weight the other way round.
        (Lineage::Merc, 10) => circles_apply(11),
        (Lineage::Merc, 11) => circles_apply(10),
        (_, 20) if is_roms => circles_apply(24),
        _ => circles_apply(location),
    };
    let Some((apply, is_reversed)) = apply else { return reader.no_effect(&format!("apply location {code}")) };
    let amount = clamped(amount, -MAX_APPLY, MAX_APPLY);
    let total = object.apply(apply) + if is_reversed { -amount } else { amount };
    object.applies.retain(|&(other, _)| other != apply);
    object.applies.push((apply, total.clamp(-MAX_APPLY, MAX_APPLY)));
    object.applies.sort();
}

/// Has the object give its wearer affects, resistances or immunities, as the set's letter says.
fn give(set: char, flags: Flags, object: &mut ObjectProto, reader: &mut Reader) {
    let is_smaugs = reader.dialect.is_smaug();
    if set == 'A' {
        let table = if is_smaugs { reader.dialect.tables().affects } else { rom::ROM.affects };
        object.affects |= reader.flags(table, flags);
        return;
    }
    let harms = if is_smaugs { smaug::HARMS } else { rom::HARMS };
    let elements: Vec<&str> = names_of(flags.bits(harms), harms).filter_map(element_called).collect();
    if elements.is_empty() || !matches!(set, 'R' | 'I') {
        return reader.no_effect("an object's vulnerability, or its resistance to what is no element");
    }
    let ward = if set == 'I' { "immune" } else { "resist" };
    for element in elements {
        object.affects.extend(Affect::from_name(&format!("{ward}-{element}")));
    }
}
