//! The object records of CircleMUD and tbaMUD, and the values and applies that the whole family shares.

use crate::area::legacy::Dialect;

use super::tables::{self, nth};
use crate::area::legacy::cursor::{
    Cursor, Parsed, clamped, expected, flag_bits, leading_numbers, number, optional_vnum,
};
use crate::area::{Container, Function, MAX_APPLY, Magic, ObjectFlag, ObjectProto, ObjectType, Vessel, Weapon};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Attack, Dice, DoorState, Gold, Liquid, Skill, Vnum};

pub fn object(cursor: &mut Cursor, vnum: Vnum) -> Parsed<ObjectProto> {
    let source = cursor.source.clone();
    let keywords = cursor.words("the keywords")?;
    let name = cursor.short_description()?;
    let look = cursor.markup("the long description")?;
    let mut object = ObjectProto { source, ..ObjectProto::plain(vnum, keywords, name, look) };
    let action_description = cursor.markup("the action description")?;
    flags_line(cursor, &mut object)?;
    if object.kind == ObjectType::Note {
        object.description = action_description;
    }

    let values = cursor.numbers("four values")?;
    set_values(cursor, &mut object, values)?;

    const COSTS: &str = "the weight, cost and rent";
    let line = cursor.line(COSTS)?;
    let ([weight, cost, _rent], rest) = leading_numbers(line).ok_or_else(|| expected(COSTS, line))?;
    object.weight = clamped(weight, 0, u32::MAX);
    object.value = Gold(clamped(cost, 0, u32::MAX).into());
    let mut more = rest.split_whitespace().map(|word| number(word).unwrap_or(0));
    object.level = clamped(more.next().unwrap_or(0), 0, MAX_LEVEL);
    object.timer = clamped(more.next().unwrap_or(0), 0, u32::MAX);

    while let Some(line) = cursor.peek().filter(|line| !line.starts_with(['#', '$'])) {
        if line.starts_with('T') {
            object.triggers.extend(cursor.triggers()?);
        } else if cursor.line("a letter")?.starts_with('E') {
            object.extras.push(cursor.extra()?);
        } else if line.starts_with('A') {
            let numbers = cursor.numbers("an apply's location and amount")?;
            add_apply(cursor, &mut object, numbers)?;
        } else {
            return Err(expected("'E', 'A', 'T' or the next '#'", line));
        }
    }
    Ok(object)
}

fn flags_line(cursor: &mut Cursor, object: &mut ObjectProto) -> Parsed<()> {
    let fields = cursor.fields(3, "the type, flags and wear flags")?;
    // tbaMUD writes each set of flags as four words. Circle's affects are one bit lower than tbaMUD's.
    let (extra, wear, affects) = match fields[1..] {
        [extra, _, _, _, wear, _, _, _, affects, ..] => (flag_bits(extra), flag_bits(wear), flag_bits(affects)),
        _ => (flag_bits(fields[1]), flag_bits(fields[2]), fields.get(3).map_or(0, |affects| flag_bits(affects) << 1)),
    };
    let kind = number(fields[0])?;
    match nth(&tables::OBJECT_TYPES, kind) {
        Some((kind, _)) => object.kind = kind,
        None => cursor.warn(format!("there is no object type {kind}; it is read as 'other'")),
    }
    object.flags = tables::decode(extra, tables::OBJECT_FLAGS, cursor);
    if wear & 1 == 0 {
        object.flags |= ObjectFlag::Fixed;
    }
    object.restriction.anti = tables::barred(extra >> 9, tables::ANTI, cursor);
    object.wear = tables::decode(wear, tables::WEAR_FLAGS, cursor);
    object.affects = tables::decode(affects, tables::AFFECTS, cursor);
    Ok(())
}

/// Gives the object the function that its four values describe for its type.
pub fn set_values(cursor: &mut Cursor, object: &mut ObjectProto, mut values: [i64; 4]) -> Parsed<()> {
    if cursor.dialect.is_merc_family() && object.kind == ObjectType::Fountain {
        // Their fountains never run dry.
        values[0] = -1;
    }
    object.function = function(object, values, cursor)?;
    if object.kind == ObjectType::Armor {
        object.armor = clamped(values[0], -MAX_APPLY, MAX_APPLY);
    }
    Ok(())
}

/// Adds an apply to any that the object has already at that location.
pub fn add_apply(cursor: &mut Cursor, object: &mut ObjectProto, [location, amount]: [i64; 2]) -> Parsed<()> {
    let amount = clamped(amount, -MAX_APPLY, MAX_APPLY);
    let apply = match (cursor.dialect, location) {
        (Dialect::Diku | Dialect::Merc | Dialect::Rom, 6) => None,
        // Merc has height and weight the other way round.
        (Dialect::Merc | Dialect::Rom, 10) => tables::apply(11),
        (Dialect::Merc | Dialect::Rom, 11) => tables::apply(10),
        (Dialect::Rom, 20) => tables::apply(24),
        _ => tables::apply(location),
    };
    match apply {
        Some((apply, reversed)) => {
            let total = object.apply(apply) + if reversed { -amount } else { amount };
            object.applies.retain(|&(other, _)| other != apply);
            object.applies.push((apply, total.clamp(-MAX_APPLY, MAX_APPLY)));
            object.applies.sort();
        }
        None if location == 0 => {}
        None => cursor.no_effect(&format!("apply location {location}")),
    }
    Ok(())
}

fn function(object: &ObjectProto, [v0, v1, v2, v3]: [i64; 4], cursor: &mut Cursor) -> Parsed<Function> {
    let amount = |value| clamped(value, 0, u32::MAX);
    let mut magic = |numbers: &[i64], charges| {
        let mut spells = Vec::new();
        for &number in numbers.iter().filter(|&&number| number > 0) {
            match cursor.dialect.spell(number) {
                Some(name) => spells.push(name.to_owned()),
                None => cursor.warn(format!("there is no spell {number}")),
            }
        }
        Function::Magic(Magic { spells, level: clamped(v0, 0, MAX_LEVEL), charges })
    };
    Ok(match object.kind {
        ObjectType::Light => Function::Light { hours: u32::try_from(v2).ok() },
        ObjectType::Scroll | ObjectType::Potion => magic(&[v1, v2, v3], 1),
        ObjectType::Wand | ObjectType::Staff => magic(&[v3], amount(v2)),
        ObjectType::Weapon => {
            let attack = cursor.dialect.attack(v3);
            let damage = Dice::checked(v1.max(0), v2.max(0), 0)?;
            Function::Weapon(Weapon {
                skill: weapon_skill(&object.keywords, &attack),
                damage,
                two_handed: false,
                range: None,
                attack,
            })
        }
        ObjectType::Container => {
            const CLOSEABLE: i64 = 1;
            const PICKPROOF: i64 = 2;
            const CLOSED: i64 = 4;
            const LOCKED: i64 = 8;
            let has = |flag: i64| v1 & flag != 0;
            let lid = if has(CLOSED) && has(LOCKED) {
                Some(DoorState::Locked)
            } else if has(CLOSED) {
                Some(DoorState::Closed)
            } else if has(CLOSEABLE) {
                Some(DoorState::Open)
            } else {
                None
            };
            let key = optional_vnum(v2).filter(|key| key.0 != 0);
            Function::Container(Container { capacity: amount(v0), lid, key, pickproof: has(PICKPROOF) })
        }
        ObjectType::Drink | ObjectType::Fountain => Function::Vessel(Vessel {
            liquid: nth(&tables::LIQUIDS, v2).unwrap_or(Liquid::Water),
            capacity: if v0 < 0 || v1 < 0 { None } else { Some(amount(v0.max(v1))) },
            amount: amount(v1),
            poisoned: v3 != 0,
        }),
        ObjectType::Food => Function::Food { hours: amount(v0), poisoned: v3 != 0 },
        ObjectType::Money => Function::Money(Gold(amount(v0).into())),
        _ => Function::None,
    })
}

/// The files name no skill, so it is told from the weapon's name and its kind of blow.
pub fn weapon_skill(keywords: &str, attack: &Attack) -> Skill {
    let is_axe = |word: &str| ["axe", "hatchet", "halberd", "cleaver"].iter().any(|axe| word.ends_with(axe));
    match attack.as_str() {
        _ if keywords.to_lowercase().split(' ').any(is_axe) => Skill::new("axe"),
        "slash" | "pierce" | "stab" | "sting" | "claw" | "bite" => Skill::new("sword"),
        _ => Skill::new("club"),
    }
}
