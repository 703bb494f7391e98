//! The mobile records of CircleMUD and tbaMUD.

use super::tables::{self, nth};
use crate::area::legacy::cursor::{Cursor, Parsed, clamped, dice, expected, flag_bits, number};
use crate::area::legacy::{Dialect, classic};
use crate::area::{MobileFlag, MobileProto};
use crate::rules::balance::Row;
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Alignment, Attack, Gold, Sex, Vnum};

pub fn mobile(cursor: &mut Cursor, vnum: Vnum) -> Parsed<MobileProto> {
    let words = classic::mobile_words(cursor, vnum)?;

    // tbaMUD writes each set of flags as four words. Circle's affects are one bit lower than tbaMUD's.
    let (act, affects, alignment, form) = match cursor.fields(4, "the flags, affects, alignment and S or E")?[..] {
        [act, _, _, _, affects, _, _, _, alignment, form, ..] => (act, flag_bits(affects), alignment, form),
        [act, affects, alignment, form, ..] => (act, flag_bits(affects) << 1, alignment, form),
        _ => unreachable!("at least four fields were asked for"),
    };
    let mut flags = tables::decode(flag_bits(act), tables::MOBILE_FLAGS, cursor);
    if cursor.dialect == Dialect::Circle {
        flags -= MobileFlag::Protected;
    }
    let affects = tables::decode(affects, tables::AFFECTS, cursor);
    let alignment = Alignment::clamped(number(alignment)?);
    if !["S", "E"].contains(&form.to_uppercase().as_str()) {
        return Err(expected("S or E after the alignment", form));
    }

    let numbers = cursor.fields(5, "the level, THAC0, AC, hit dice and damage dice")?;
    let level = clamped(number(numbers[0])?, 0, MAX_LEVEL);
    let stats = Row {
        thac0: clamped(number(numbers[1])?, -1000, 1000),
        ac: clamped(number(numbers[2])?, -1000, 1000),
        hp: dice(numbers[3])?,
        damage: dice(numbers[4])?,
    };
    // The file's XP is on its own server's scale, so ours is worked out from the level instead.
    let [gold, _xp] = cursor.numbers("the gold and experience")?;
    let [_, position, sex] = cursor.numbers("two positions and the sex")?;
    let attack = if form.eq_ignore_ascii_case("E") { keywords_section(cursor)? } else { Attack::HIT };

    Ok(MobileProto {
        level,
        stats,
        attack,
        gold: Gold(clamped(gold, 0, u32::MAX).into()),
        alignment,
        sex: nth(&tables::SEXES, sex).unwrap_or(Sex::Neuter),
        position: tables::position(position),
        flags,
        affects,
        triggers: cursor.triggers()?,
        ..words
    })
}

/// Of the `Keyword: value` lines, only the bare-handed attack matters to our combat.
fn keywords_section(cursor: &mut Cursor) -> Parsed<Attack> {
    const NEXT: &str = "'Keyword: value' or the closing 'E'";
    let mut attack = Attack::HIT;
    loop {
        if let Some(next) = cursor.peek().filter(|line| line.starts_with(['#', '$'])) {
            return Err(expected(NEXT, next));
        }
        let line = cursor.line(NEXT)?;
        if line.eq_ignore_ascii_case("E") {
            return Ok(attack);
        }
        match line.split_once(':') {
            Some((keyword, value)) if keyword.trim().eq_ignore_ascii_case("BareHandAttack") => {
                attack = nth(&tables::ATTACKS, number(value.trim())?).map_or(Attack::HIT, Attack::new);
            }
            _ => cursor.no_effect("a mobile's attribute or saving throw"),
        }
    }
}
