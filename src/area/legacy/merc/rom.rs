//! ROM's own mobile and object records.

use crate::area::legacy::circle::objects;
use crate::area::legacy::circle::tables::{self as circle, decode, nth};
use crate::area::legacy::cursor::{Cursor, Parsed, clamped, vnum};
use crate::area::legacy::tables::has_letter;
use crate::area::legacy::{Dialect, classic, tables, tokens};
use crate::area::{Function, MobileFlag, MobileProto, ObjectProto, ObjectType, Program, ProgramDialect};
use crate::rules::balance::Row;
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Affect, Alignment, Gold, Named, Sex, Skill, Vnum};

const POSITIONS: &str = "dead,mortally,incapacitated,stunned,sleeping,resting,sitting,fighting,standing";
/// The names that an `F` line uses, in the order of `sets`.
const SETS: &str = "act,affects,offence,immune,resist,vulnerable";

/// Returns the programs that it names, each with its vnum.
pub fn mobile(cursor: &mut Cursor, mobile: &mut MobileProto) -> Parsed<Vec<(Program, Vnum)>> {
    let race = cursor.words("the race")?.to_lowercase();
    let mut sets = [cursor.flags("the mobile")?, cursor.flags("the affects")?, 0, 0, 0, 0];
    let [alignment, group] = cursor.integers("the alignment and group")?;
    cursor.end_line();
    let [level, hitroll] = cursor.integers("the level and hitroll")?;
    let (hp, _mana, damage) =
        (cursor.dice("the hit dice")?, cursor.dice("the mana dice")?, cursor.dice("the damage dice")?);
    mobile.attack = tables::rom_attack(cursor.token("the attack")?);
    cursor.end_line();
    let ac =
        cursor.integers::<4>("four armour classes")?[..3].iter().map(|&ac| clamped(ac, -1000, 1000)).sum::<i32>() / 3;
    cursor.end_line();
    for set in &mut sets[2..] {
        *set = cursor.flags("the offence, immunities, resistances and vulnerabilities")?;
    }
    cursor.end_line();
    let [_, position, sex] = [cursor.token("a position")?, cursor.token("a position")?, cursor.token("the sex")?];
    mobile.gold = Gold(clamped(cursor.integer("the wealth")?, 0, u32::MAX).into());
    cursor.end_line();
    for what in ["the form", "the parts", "the size", "the material"] {
        cursor.token(what)?;
    }
    cursor.end_line();
    let of_race =
        tables::RACES.split(',').find_map(|row| row.strip_prefix(race.as_str())?.strip_prefix(':')).unwrap_or("");
    sets[1..]
        .iter_mut()
        .zip(of_race.split(':'))
        .for_each(|(set, letters)| *set |= tokens::sum(letters, true).unwrap_or(0));
    let calls = changes(cursor, &mut sets)?;
    mobile.level = clamped(level, 0, MAX_LEVEL);
    mobile.alignment = Alignment::clamped(alignment);
    mobile.stats = Row { thac0: thac0(mobile.level, sets[0]) - clamped(hitroll, -500, 500), ac, hp, damage };
    mobile.position = circle::position(tables::position_in(POSITIONS, position).unwrap_or(8));
    mobile.sex =
        tables::position_in("none,male,female", sex).and_then(|index| nth(Sex::ALL, index)).unwrap_or(Sex::Neuter);
    set_traits(cursor, mobile, sets, group != 0);
    Ok(calls)
}

fn changes(cursor: &mut Cursor, sets: &mut [i64; 6]) -> Parsed<Vec<(Program, Vnum)>> {
    let mut calls = Vec::new();
    while !cursor.is_at_record_end() {
        if !matches!(cursor.upcoming().split_whitespace().next(), Some("F" | "M")) {
            cursor.stray_line("'F', 'M' or the next '#'")?;
        } else if cursor.letter("a letter")? == 'F' {
            let (set, removed) =
                (tables::position_in(SETS, cursor.token("a set of flags")?), cursor.flags("what is removed")?);
            set.into_iter().for_each(|set| sets[set as usize] &= !removed);
        } else {
            let (on, script) = (cursor.token("the trigger")?.to_lowercase(), vnum(cursor.integer("the program")?)?);
            let text = cursor.string("the trigger's argument")?.trim().into();
            calls.push((Program { dialect: ProgramDialect::Rom, on, text, script: String::new() }, script));
        }
    }
    Ok(calls)
}

/// It falls evenly to its class's figure at level 32, and is damped below 0 and again below -5.
fn thac0(level: i32, act: i64) -> i32 {
    let at_32 = [('T', -10), ('S', -4), ('Q', 2), ('R', 6)]
        .into_iter()
        .find(|&(class, _)| has_letter(act, class))
        .map_or(-4, |(_, end)| end);
    match 20 + (at_32 - 20) * level / 32 {
        plain @ 0.. => plain,
        plain @ -10.. => plain / 2,
        plain => -5 + (plain / 2 + 5) / 2,
    }
}

fn set_traits(
    cursor: &mut Cursor,
    mobile: &mut MobileProto,
    [act, affects, offence, immune, resists, weak]: [i64; 6],
    is_grouped: bool,
) {
    mobile.flags = decode(act as u32, Dialect::Rom.mobile_flags(), cursor);
    mobile.affects = decode(affects as u32, Dialect::Rom.affects(), cursor);
    let assists = is_grouped || "PQRTU".chars().any(|letter| has_letter(offence, letter));
    let flags = [
        (assists, MobileFlag::Helper),
        (has_letter(immune, 'A'), MobileFlag::NoSummon),
        (has_letter(immune, 'B'), MobileFlag::NoCharm),
        (has_letter(immune, 'D'), MobileFlag::Protected),
    ];
    mobile.flags.extend(flags.into_iter().filter_map(|(is, flag)| is.then_some(flag)));
    mobile.affects.extend(
        [('F', Affect::Evade), ('H', Affect::Haste)]
            .into_iter()
            .filter_map(|(letter, affect)| has_letter(offence, letter).then_some(affect)),
    );
    let moves = [('C', "bash"), ('E', "disarm"), ('I', "kick"), ('N', "trip")];
    mobile.casts =
        moves.into_iter().filter(|&(letter, _)| has_letter(offence, letter)).map(|(_, name)| name.into()).collect();
    for (bits, amount) in [(weak, -50), (resists, 33), (immune, 100)] {
        mobile.resist.extend(
            tables::HARMS
                .iter()
                .filter(|&&(letter, _)| has_letter(bits, letter))
                .map(|&(_, element)| (element, amount)),
        );
    }
    if "ABDGJKLMOS".chars().any(|letter| has_letter(offence, letter)) {
        cursor.no_effect("an offence other than bash, disarm, kick, trip, dodge, fast and assisting");
    }
    if "CEFGLOPQSTXYZ".chars().any(|letter| has_letter(immune | resists | weak, letter)) {
        cursor.no_effect("a resistance to something that is none of the six elements");
    }
}

pub fn object(cursor: &mut Cursor, object: &mut ObjectProto) -> Parsed<()> {
    cursor.dialect = Dialect::Rom;
    let word = cursor.token("the type")?;
    let number = tables::rom_type_number(word);
    if number.is_none() {
        cursor.warn(format!("there is no object type '{word}'; it is read as 'other'"));
    }
    classic::object_flags(cursor, object, number.unwrap_or(0))?;
    if number.is_some() && object.kind == ObjectType::Other {
        cursor.no_effect(&format!("the object type '{word}'"));
    }
    let mut words = [""; 5];
    for word in &mut words {
        *word = cursor.token("five values")?;
    }
    cursor.end_line();
    set_values(cursor, object, words)?;
    let [level, tenths, cost] = cursor.integers("the level, weight and cost")?;
    cursor.letter("the condition")?;
    cursor.end_line();
    object.level = clamped(level, 0, MAX_LEVEL);
    (object.weight, object.value) =
        (clamped(tenths, 0, u32::MAX).div_ceil(10), Gold(clamped(cost, 0, u32::MAX).into()));
    classic::object_parts(cursor, object)
}

/// Reads the numbers as Diku's, and then what ROM writes as words.
fn set_values(cursor: &mut Cursor, object: &mut ObjectProto, words: [&str; 5]) -> Parsed<()> {
    let [v0, v1, v2, v3, v4] = words.map(|word| tokens::sum(word, true).unwrap_or(0).clamp(-1 << 32, 1 << 32));
    let (values, spells) = match object.kind {
        ObjectType::Potion | ObjectType::Scroll => ([v0, 0, 0, 0], &words[1..]),
        ObjectType::Wand | ObjectType::Staff => ([v0, v1, v2, 0], &words[3..4]),
        ObjectType::Armor => ([(v0 + v1 + v2) / 3, 0, 0, 0], &words[..0]),
        ObjectType::Money => ([v0 + 100 * v1, 0, 0, 0], &words[..0]),
        ObjectType::Light if v2 == 999 => ([0, 0, -1, 0], &words[..0]),
        _ => ([v0, v1, v2, v3], &words[..0]),
    };
    objects::set_values(cursor, object, values)?;
    match &mut object.function {
        Function::Magic(magic) => {
            let named = spells.iter().filter(|name| name.contains(char::is_alphabetic) && **name != "reserved");
            magic.spells = named.map(|name| tables::our_spell(&name.to_lowercase()).into()).collect();
        }
        Function::Vessel(vessel) => vessel.liquid = tables::rom_liquid(words[2]),
        Function::Weapon(weapon) => {
            (weapon.attack, weapon.two_handed) = (tables::rom_attack(words[3]), has_letter(v4, 'F'));
            weapon.skill = match tables::position_in("sword,dagger,axe,polearm,mace,staff,flail,whip", words[0]) {
                Some(..2) => Skill::Sword,
                Some(2..4) => Skill::Axe,
                Some(_) => Skill::Club,
                None => objects::weapon_skill(&object.keywords, weapon.attack),
            };
            if "ABCDEGH".chars().any(|letter| has_letter(v4, letter)) {
                cursor.no_effect("a weapon flag other than two-handed");
            }
        }
        _ => {}
    }
    Ok(())
}
