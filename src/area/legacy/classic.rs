//! The room, mobile and object records of DikuMUD, which Merc kept and ROM still reads.

use super::circle::objects;
use super::circle::tables::{self as circle, decode, nth};
use super::cursor::{Cursor, Parsed, clamped, expected, vnum};
use super::{Dialect, tables};
use crate::area::{Door, Exit, MobileProto, ObjectFlag, ObjectProto, ObjectType, RoomProto};
use crate::rules::balance::Row;
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Affect, Named};
use crate::rules::{Alignment, Dice, Direction, Gold, Sector, Sex, Vnum};

pub fn room(cursor: &mut Cursor, vnum: Vnum) -> Parsed<RoomProto> {
    let source = cursor.source.clone();
    let name = cursor.markup("the room's name")?;
    let description = cursor.markup("the description")?;
    let mut room = RoomProto::plain(vnum, source, name, description);
    cursor.integer("the zone")?;
    let flags = cursor.flags("the room")?;
    let sector = cursor.integer("the sector")?;
    room.flags = decode(flags as u32, cursor.dialect.room_flags(), cursor);
    room.sector = cursor.dialect.sector(sector).unwrap_or_else(|| {
        cursor.warn(format!("there is no sector {sector}; it is read as 'inside'"));
        Sector::Inside
    });
    cursor.end_line();
    loop {
        // A keyword that a descendant has added must not be taken for its first letter.
        let word = cursor.upcoming().split_whitespace().next().unwrap_or("");
        let is_rom = cursor.dialect.is_merc_family();
        match word.to_ascii_uppercase().trim_end_matches(|last: char| last.is_ascii_digit()) {
            "S" => {
                cursor.letter("'S'")?;
                return Ok(room);
            }
            "E" => {
                cursor.letter("'E'")?;
                room.extras.push(cursor.extra()?);
            }
            "D" => {
                cursor.letter("'D'")?;
                let way = direction(cursor)?;
                if room.exits.insert(way, exit(cursor)?).is_some() {
                    cursor.warn(format!("there are two exits {way}; the first is passed over"));
                }
            }
            "H" | "M" if is_rom => {
                cursor.letter("a letter")?;
                cursor.integer("the rate")?;
                cursor.no_effect("a room's rate of recovery");
            }
            "C" | "O" if is_rom => {
                cursor.letter("a letter")?;
                cursor.string("the clan or owner")?;
                cursor.no_effect("a room's clan or owner");
            }
            _ => cursor.stray_line("'D', 'E' or the closing 'S'")?,
        }
    }
}

pub fn direction(cursor: &mut Cursor) -> Parsed<Direction> {
    let number = cursor.integer("the direction")?;
    if number >= 6 {
        cursor.guess("directions 6 to 9 are read as northeast, northwest, southeast and southwest");
    }
    tables::numbered_direction(number).ok_or_else(|| format!("the direction {number} is not from 0 to 9"))
}

fn exit(cursor: &mut Cursor) -> Parsed<Exit> {
    let line = cursor.source.line;
    let description = cursor.markup("the exit's description")?;
    let keywords = cursor.words("the door's keywords")?;
    let code = cursor.flags("the door")?;
    let [key, to] = cursor.integers("the exit's key and room")?;
    let highest_code = if cursor.dialect == Dialect::Rom { 4 } else { 2 };
    if code > highest_code {
        cursor.warn(format!("there is no door code {code}, so the exit has no door"));
    }
    cursor.end_line();
    let door = if (1..=highest_code).contains(&code) {
        let key = vnum(key).ok().filter(|key| key.0 != 0);
        Some(Door { keywords, key, pickproof: code % 2 == 0, hidden: false, reset_state: None })
    } else {
        None
    };
    // Only Diku has a room 0. In the others it means that the exit leads nowhere.
    let to = if to == 0 && cursor.dialect != Dialect::Diku { None } else { vnum(to).ok() };
    Ok(Exit { line, to, description, door })
}

/// A whole mobile record, as DikuMUD writes it.
pub fn mobile(cursor: &mut Cursor, vnum: Vnum) -> Parsed<MobileProto> {
    let mut mobile = mobile_words(cursor, vnum)?;
    mobile_numbers(cursor, &mut mobile)?;
    Ok(mobile)
}

/// The four strings that every mobile starts with.
pub fn mobile_words(cursor: &mut Cursor, vnum: Vnum) -> Parsed<MobileProto> {
    let source = cursor.source.clone();
    let keywords = cursor.words("the keywords")?;
    let name = cursor.short_description()?;
    let look = cursor.markup("the long description")?;
    let description = cursor.markup("the description")?;
    Ok(MobileProto { source, description, ..MobileProto::plain(vnum, keywords, name, look, 0) })
}

/// Reads the rest of a mobile, in the simple form or in Diku's long one.
pub fn mobile_numbers(cursor: &mut Cursor, mobile: &mut MobileProto) -> Parsed<()> {
    let act = cursor.flags("the mobile")?;
    let affects = cursor.flags("the affects")?;
    mobile.flags = decode(act as u32, cursor.dialect.mobile_flags(), cursor);
    mobile.affects = decode(affects as u32, cursor.dialect.affects(), cursor);
    mobile.alignment = Alignment::clamped(cursor.integer("the alignment")?);
    let form = cursor.token("'S'")?;
    cursor.end_line();
    let [level, gold, position, sex] = if form.eq_ignore_ascii_case("S") {
        let [level, thac0, ac] = cursor.integers("the level, THAC0 and AC")?;
        let hp = cursor.dice("the hit dice")?;
        let damage = cursor.dice("the damage dice")?;
        mobile.stats = Row { thac0: clamped(thac0, -1000, 1000), ac: clamped(ac, -1000, 1000), hp, damage };
        cursor.end_line();
        let [gold, _xp] = cursor.integers("the gold and experience")?;
        cursor.end_line();
        let [_, position, sex] = cursor.integers("two positions and the sex")?;
        [level, gold, position, sex]
    } else if cursor.dialect == Dialect::Diku {
        let [_, _, _, _, _, least, most, ac, _, _, gold, _, _, position, sex, _, level, ..] =
            cursor.integers::<28>("the 28 numbers of the long form")?;
        let hp = Dice::checked(1, most.saturating_sub(least).saturating_add(1), least.saturating_sub(1))?;
        let thac0 = 20 - clamped(level.saturating_sub(3), 1, 1000);
        mobile.stats = Row { thac0, ac: clamped(ac, -1000, 1000), hp, damage: Dice::new(1, 6, 0) };
        [level, gold, position, sex]
    } else {
        return Err(expected("'S' after the alignment", form));
    };
    cursor.end_line();
    mobile.level = clamped(level, 0, MAX_LEVEL);
    mobile.gold = Gold(clamped(gold, 0, u32::MAX).into());
    mobile.sex = nth(&circle::SEXES, sex).unwrap_or(Sex::Neuter);
    if cursor.dialect != Dialect::Merc {
        mobile.position = circle::position(position);
    }
    Ok(())
}

/// A whole object record, as DikuMUD writes it.
pub fn object(cursor: &mut Cursor, vnum: Vnum) -> Parsed<ObjectProto> {
    let mut object = object_words(cursor, vnum)?;
    object_numbers(cursor, &mut object)?;
    Ok(object)
}

/// The four strings that every object starts with.
pub fn object_words(cursor: &mut Cursor, vnum: Vnum) -> Parsed<ObjectProto> {
    let source = cursor.source.clone();
    let keywords = cursor.words("the keywords")?;
    let name = cursor.short_description()?;
    let look = cursor.markup("the long description")?;
    let object = ObjectProto { source, ..ObjectProto::plain(vnum, keywords, name, look) };
    cursor.string("the action description or material")?;
    Ok(object)
}

/// Sets the object's type from its number, and reads its flags and where it is worn.
pub fn object_flags(cursor: &mut Cursor, object: &mut ObjectProto, kind: i64) -> Parsed<()> {
    object.kind = cursor.dialect.object_type(kind).unwrap_or_else(|| {
        cursor.warn(format!("there is no object type {kind}; it is read as 'other'"));
        ObjectType::Other
    });
    let extra = cursor.flags("the object")? as u32;
    let wear = cursor.flags("where it is worn")? as u32;
    cursor.end_line();
    object.flags = decode(extra, cursor.dialect.object_flags(), cursor);
    if wear & 1 == 0 {
        object.flags |= ObjectFlag::Fixed;
    }
    if wear >> 15 != 0 {
        cursor.no_effect("a wear flag past 'hold'");
    }
    object.restriction.anti = circle::barred(extra >> 9, &circle::ANTI[..3], cursor);
    object.wear = decode(wear, circle::WEAR_FLAGS, cursor);
    Ok(())
}

pub fn object_numbers(cursor: &mut Cursor, object: &mut ObjectProto) -> Parsed<()> {
    let kind = cursor.integer("the type")?;
    object_flags(cursor, object, kind)?;
    let mut values = cursor.integers("four values")?;
    cursor.end_line();
    if cursor.dialect.is_merc_family() && matches!(object.kind, ObjectType::Wand | ObjectType::Staff) {
        values[2] = values[1];
    }
    objects::set_values(cursor, object, values)?;
    let [weight, cost, _rent] = cursor.integers("the weight, cost and rent")?;
    cursor.end_line();
    object.weight = clamped(weight, 0, u32::MAX);
    object.value = Gold(clamped(cost, 0, u32::MAX).into());
    object_parts(cursor, object)
}

/// Reads the extra descriptions and applies that end an object's record.
pub fn object_parts(cursor: &mut Cursor, object: &mut ObjectProto) -> Parsed<()> {
    while !cursor.is_at_record_end() {
        let word = cursor.upcoming().split_whitespace().next().unwrap_or("").to_ascii_uppercase();
        if !["A", "E", "F"].contains(&word.as_str()) {
            cursor.stray_line("'A', 'E' or the next '#'")?;
        } else if cursor.letter("a letter")? == 'E' {
            object.extras.push(cursor.extra()?);
        } else {
            let set = if word == "F" { Some(cursor.letter("A, I, R or V")?) } else { None };
            let numbers = cursor.integers("an apply's location and amount")?;
            objects::add_apply(cursor, object, numbers)?;
            if let Some(set) = set {
                flags_given(cursor, object, set)?;
            }
            cursor.end_line();
        }
    }
    Ok(())
}

/// Reads the end of ROM's `F` line, which gives the wearer affects, resistances or immunities.
fn flags_given(cursor: &mut Cursor, object: &mut ObjectProto, set: char) -> Parsed<()> {
    let bits = cursor.flags("what the object gives")?;
    let elements = tables::rom_elements(bits);
    match set {
        'A' => object.affects |= decode(bits as u32, Dialect::Rom.affects(), cursor),
        'R' | 'I' if !elements.is_empty() => {
            for element in elements {
                let ward = if set == 'I' { "immune" } else { "resist" };
                object.affects.extend(Affect::from_name(&format!("{ward}-{element}")));
            }
        }
        _ => cursor.no_effect("an object's vulnerability, or its resistance to what is no element"),
    }
    Ok(())
}
