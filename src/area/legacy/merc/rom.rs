//! ROM's own mobile and object records.

use crate::area::legacy::circle::objects;
use crate::area::legacy::circle::tables::decode;
use crate::area::legacy::cursor::{Cursor, Parsed, clamped, vnum};
use crate::area::legacy::tables::{has_letter, lookup};
use crate::area::legacy::{Dialect, classic, tables, tokens};
use crate::area::{Function, MobileFlag, MobileProto, ObjectProto, ObjectType, Program, ProgramDialect};
use crate::rules::balance::Row;
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Affect, Alignment, Gold, Liquid, Position, Sex, Skill, Vnum};
use crate::text::words::starts_with;

/// A mobile that is dead, dying or stunned in the file starts asleep, and one that is fighting starts on its feet.
const POSITIONS: &[(&str, Position)] = &[
    ("dead", Position::Sleeping),
    ("mortally", Position::Sleeping),
    ("incapacitated", Position::Sleeping),
    ("stunned", Position::Sleeping),
    ("sleeping", Position::Sleeping),
    ("resting", Position::Resting),
    ("sitting", Position::Sitting),
    ("fighting", Position::Standing),
    ("standing", Position::Standing),
];
const SEXES: &[(&str, Sex)] = &[("none", Sex::Neuter), ("male", Sex::Male), ("female", Sex::Female)];
const WEAPON_SKILLS: &[(&str, &str)] = &[
    ("sword", "sword"),
    ("dagger", "sword"),
    ("axe", "axe"),
    ("polearm", "axe"),
    ("mace", "club"),
    ("staff", "club"),
    ("flail", "club"),
    ("whip", "club"),
];

/// A mobile's six sets of flags, as ROM's bits.
struct MobileFlags {
    act: i64,
    affects: i64,
    offence: i64,
    immune: i64,
    resistant: i64,
    vulnerable: i64,
}

impl MobileFlags {
    fn add_those_of_race(&mut self, race: &str) {
        let Some((_, letters)) = tables::RACES.iter().find(|(name, _)| *name == race) else { return };
        let [affects, offence, immune, resistant, vulnerable] =
            letters.map(|letters| tokens::sum(letters, true).unwrap_or(0));
        self.affects |= affects;
        self.offence |= offence;
        self.immune |= immune;
        self.resistant |= resistant;
        self.vulnerable |= vulnerable;
    }

    /// Takes bits out of the set that an `F` line names, perhaps cut short.
    fn remove(&mut self, set: &str, bits: i64) {
        let names = |name: &str| !set.is_empty() && starts_with(name, set);
        let sets = [
            ("act", &mut self.act),
            ("affects", &mut self.affects),
            ("offence", &mut self.offence),
            ("immune", &mut self.immune),
            ("resist", &mut self.resistant),
            ("vulnerable", &mut self.vulnerable),
        ];
        if let Some((_, flags)) = sets.into_iter().find(|(name, _)| names(name)) {
            *flags &= !bits;
        }
    }
}

fn has_any_letter(bits: i64, letters: &[char]) -> bool {
    letters.iter().any(|&letter| has_letter(bits, letter))
}

/// Reads what follows a mobile's four strings. It returns the programs that the mobile names, each with its vnum.
pub fn mobile(cursor: &mut Cursor, mobile: &mut MobileProto) -> Parsed<Vec<(Program, Vnum)>> {
    let race = cursor.words("the race")?.to_lowercase();
    let act = cursor.flags("the mobile")?;
    let affects = cursor.flags("the affects")?;
    let [alignment, group] = cursor.integers("the alignment and group")?;
    cursor.end_line();
    let [level, hitroll] = cursor.integers("the level and hitroll")?;
    let hp = cursor.dice("the hit dice")?;
    cursor.dice("the mana dice")?;
    let damage = cursor.dice("the damage dice")?;
    mobile.attack = tables::rom_attack(cursor.token("the attack")?);
    cursor.end_line();
    let [pierce, bash, slash, _exotic] = cursor.integers("four armour classes")?.map(|ac| clamped(ac, -1000, 1000));
    let ac = (pierce + bash + slash) / 3;
    cursor.end_line();
    const FOUR_SETS: &str = "the offence, immunities, resistances and vulnerabilities";
    let mut flags = MobileFlags {
        act,
        affects,
        offence: cursor.flags(FOUR_SETS)?,
        immune: cursor.flags(FOUR_SETS)?,
        resistant: cursor.flags(FOUR_SETS)?,
        vulnerable: cursor.flags(FOUR_SETS)?,
    };
    cursor.end_line();
    cursor.token("a position")?;
    let position = cursor.token("a position")?;
    let sex = cursor.token("the sex")?;
    mobile.gold = Gold(clamped(cursor.integer("the wealth")?, 0, u32::MAX).into());
    cursor.end_line();
    for what in ["the form", "the parts", "the size", "the material"] {
        cursor.token(what)?;
    }
    cursor.end_line();
    flags.add_those_of_race(&race);
    let calls = trailing_lines(cursor, &mut flags)?;
    mobile.level = clamped(level, 0, MAX_LEVEL);
    mobile.alignment = Alignment::clamped(alignment);
    mobile.stats = Row { thac0: thac0(mobile.level, flags.act) - clamped(hitroll, -500, 500), ac, hp, damage };
    mobile.position = lookup(POSITIONS, position).unwrap_or(Position::Standing);
    mobile.sex = lookup(SEXES, sex).unwrap_or(Sex::Neuter);
    set_traits(cursor, mobile, flags, group != 0);
    Ok(calls)
}

/// Reads the `F` lines, which take flags away, and the `M` lines, which name programs.
fn trailing_lines(cursor: &mut Cursor, flags: &mut MobileFlags) -> Parsed<Vec<(Program, Vnum)>> {
    let mut calls = Vec::new();
    while !cursor.is_at_record_end() {
        if !matches!(cursor.upcoming().split_whitespace().next(), Some("F" | "M")) {
            cursor.stray_line("'F', 'M' or the next '#'")?;
        } else if cursor.letter("a letter")? == 'F' {
            let set = cursor.token("a set of flags")?;
            let removed = cursor.flags("what is removed")?;
            flags.remove(set, removed);
        } else {
            let on = cursor.token("the trigger")?.to_lowercase();
            let script = vnum(cursor.integer("the program")?)?;
            let text = cursor.string("the trigger's argument")?.trim().into();
            calls.push((Program { dialect: ProgramDialect::Rom, on, text, script: String::new() }, script));
        }
    }
    Ok(calls)
}

/// ROM's THAC0 for a mobile. It falls evenly to its class's figure at level 32, and is damped below 0 and again below
/// -5.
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

/// Turns ROM's flags into our flags, affects, moves and resistances, and notes those that we have no like of.
fn set_traits(cursor: &mut Cursor, mobile: &mut MobileProto, flags: MobileFlags, is_grouped: bool) {
    let MobileFlags { act, affects, offence, immune, resistant, vulnerable } = flags;
    mobile.flags = decode(act as u32, Dialect::Rom.mobile_flags(), cursor);
    mobile.affects = decode(affects as u32, Dialect::Rom.affects(), cursor);
    if is_grouped || has_any_letter(offence, &['P', 'Q', 'R', 'T', 'U']) {
        mobile.flags |= MobileFlag::Helper;
    }
    for (letter, flag) in [('A', MobileFlag::NoSummon), ('B', MobileFlag::NoCharm), ('D', MobileFlag::Protected)] {
        if has_letter(immune, letter) {
            mobile.flags |= flag;
        }
    }
    for (letter, affect) in [('F', Affect::Evade), ('H', Affect::Haste)] {
        if has_letter(offence, letter) {
            mobile.affects |= affect;
        }
    }
    for (letter, name) in [('C', "bash"), ('E', "disarm"), ('I', "kick"), ('N', "trip")] {
        if has_letter(offence, letter) {
            mobile.casts.push(name.into());
        }
    }
    // An element that is in several sets keeps the last, and so the strongest.
    for (bits, amount) in [(vulnerable, -50), (resistant, 33), (immune, 100)] {
        for element in tables::rom_elements(bits) {
            mobile.resist.insert(element, amount);
        }
    }
    if has_any_letter(offence, &['A', 'B', 'D', 'G', 'J', 'K', 'L', 'M', 'O', 'S']) {
        cursor.no_effect("an offence other than bash, disarm, kick, trip, dodge, fast and assisting");
    }
    let not_elements = ['C', 'E', 'F', 'G', 'L', 'O', 'P', 'Q', 'S', 'T', 'X', 'Y', 'Z'];
    if has_any_letter(immune | resistant | vulnerable, &not_elements) {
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
    object.weight = clamped(tenths, 0, u32::MAX).div_ceil(10);
    object.value = Gold(clamped(cost, 0, u32::MAX).into());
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
        Function::Vessel(vessel) => vessel.liquid = lookup(tables::ROM_LIQUIDS, words[2]).unwrap_or(Liquid::Water),
        Function::Weapon(weapon) => {
            weapon.attack = tables::rom_attack(words[3]);
            weapon.two_handed = has_letter(v4, 'F');
            weapon.skill = lookup(WEAPON_SKILLS, words[0])
                .map_or_else(|| objects::weapon_skill(&object.keywords, &weapon.attack), Skill::new);
            if has_any_letter(v4, &['A', 'B', 'C', 'D', 'E', 'G', 'H']) {
                cursor.no_effect("a weapon flag other than two-handed");
            }
        }
        _ => {}
    }
    Ok(())
}
