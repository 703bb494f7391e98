//! The players of ROM and Merc: one file each, of keys and their values.

use std::io::Read;
use std::path::Path;

use super::things::{OldItem, Saved};
use super::{
    Context, MOST_ITEMS, OldCharacter, OldPlayers, clans, gold_of, in_words, name_from, span_of, time_of, typed_text,
};
use crate::area::files;
use crate::area::legacy::dialect::{Dialect, our_spell};
use crate::area::legacy::scan::values::{self, optional_vnum};
use crate::area::legacy::scan::{Cursor, Parsed, StringEnd, expected};
use crate::rules::{Alignment, Slot, is_plain_name};
use crate::text::words;

/// No character unpacks to nearly so much.
const MOST_BYTES: u64 = 16 << 20;

/// The bits of `Act` for one who is denied entry, and for one who is frozen.
const ROMS_BARRED: u128 = 1 << 23 | 1 << 24;
const MERCS_BARRED: u128 = 1 << 20 | 1 << 21;
const ROMS_ACT_TOGGLES: &[(u32, &str)] = &[(4, "autoloot"), (5, "autosac"), (6, "autogold"), (17, "nofollow")];
const MERCS_ACT_TOGGLES: &[(u32, &str)] = &[(4, "autoloot"), (5, "autosac"), (7, "brief")];
const COMM_TOGGLES: &[(u32, &str)] = &[(1, "notell"), (11, "compact"), (12, "brief")];
/// The bit of `Comm` for one who has had the channels taken away.
const NO_CHANNELS: u32 = 22;
/// What an `Affc` line's bits are for, where they are a weapon's flags.
const TO_WEAPON: i64 = 5;

pub fn read_all(folder: &Path, context: &mut Context, players: &mut OldPlayers) {
    for path in files::files_below(folder, &mut Default::default()) {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = file_name.strip_suffix(".gz").unwrap_or(&file_name);
        // The server unpacks a character over the file that is there.
        let is_outdated = name == file_name && path.with_extension("gz").is_file();
        if name == "romtmp" || is_outdated {
            continue;
        }
        match read_file(&path, name, context) {
            Ok(character) => players.characters.push(character),
            Err(why) => players.unread.push((path, why)),
        }
    }
}

fn read_file(path: &Path, name: &str, context: &mut Context) -> Result<OldCharacter, String> {
    let mut character = OldCharacter::new(name_from(name)?);
    let mut bytes = files::read_bytes(path)?;
    if files::has_extension(path, "gz") {
        let packed = std::mem::take(&mut bytes);
        let mut unpacker = flate2::read::GzDecoder::new(&packed[..]).take(MOST_BYTES);
        unpacker.read_to_end(&mut bytes).map_err(|error| format!("it cannot be unpacked: {error}"))?;
    }
    let text = words::decode_file(&bytes)?;
    read_sections(Cursor::new(&text), &mut character, context).map_err(in_words)?;
    Ok(character)
}

fn read_sections(mut cursor: Cursor, character: &mut OldCharacter, context: &mut Context) -> Parsed<()> {
    cursor.skip_comments();
    let first = cursor.word();
    if !first.eq_ignore_ascii_case("#PLAYER") {
        return Err(cursor.fault(expected("'#PLAYER'", first)));
    }
    read_player(&mut cursor, character, context)?;
    // A container comes before its contents, so the latest thing at each depth is open for more.
    let mut open: Vec<(Option<Slot>, Option<OldItem>)> = Vec::new();
    for _ in 0..MOST_ITEMS {
        cursor.skip_comments();
        match cursor.word().to_uppercase().as_str() {
            "#END" => {
                close_down_to(0, &mut open, character);
                return Ok(());
            }
            "#O" | "#OBJECT" => {
                let (saved, depth, slot) = read_object(&mut cursor, context)?;
                close_down_to(depth, &mut open, character);
                let item = character.take_thing(&saved, context);
                open.push((slot, item));
            }
            "#PET" => read_pet(&mut cursor, character)?,
            // A game may have added sections of its own.
            other if other.starts_with('#') => each_key(&mut cursor, |_, _| Ok(false))?,
            other => return Err(cursor.fault(expected("an object, a pet or '#END'", other))),
        }
    }
    Err(cursor.fault(format!("it has over {MOST_ITEMS} things")))
}

/// Puts each thing at that depth or deeper into the container around it, or else on the character.
fn close_down_to(depth: usize, open: &mut Vec<(Option<Slot>, Option<OldItem>)>, character: &mut OldCharacter) {
    const DEEPEST: usize = 100;
    while open.len() > depth.min(DEEPEST) {
        let Some((slot, Some(item))) = open.pop() else { continue };
        let mut around = open.iter_mut().filter_map(|(_, outer)| outer.as_mut());
        match around.rfind(|outer| outer.own.container().is_some()) {
            Some(outer) => outer.contents.push(item),
            None => {
                let slot = if open.is_empty() { slot } else { None };
                character.belongings.push((slot, item));
            }
        }
    }
}

/// Goes through a section's keys, in small letters. `read` returns whether it has taken the key's value.
fn each_key<'a>(cursor: &mut Cursor<'a>, mut read: impl FnMut(&str, &mut Cursor<'a>) -> Parsed<bool>) -> Parsed<()> {
    loop {
        let key = cursor.word().to_lowercase();
        match key.as_str() {
            "end" => return Ok(()),
            "" => return Err(cursor.fault(expected("'End'", ""))),
            _ if read(&key, cursor)? => {}
            // The lines of these texts must not be taken for keys.
            "desc" | "description" | "shd" | "lnd" | "shortdescr" | "longdescr" | "prom" | "prompt" | "bin"
            | "bout" | "bamfin" | "bamfout" => drop(string(cursor)?),
            _ => drop(cursor.rest_of_line()),
        }
    }
}

fn string<'a>(cursor: &mut Cursor<'a>) -> Parsed<&'a str> {
    cursor.string(StringEnd::First, "a text")
}

fn number(cursor: &mut Cursor, key: &str) -> Parsed<i64> {
    cursor.number(&format!("a number after '{key}'"))
}

fn flags(cursor: &mut Cursor, key: &str) -> Parsed<u128> {
    let word = cursor.word();
    let bits = values::sum(word).ok_or_else(|| cursor.fault(expected(&format!("flags after '{key}'"), word)))?;
    Ok(u128::from(bits as u32))
}

/// The numbers that are left on the line.
fn numbers(cursor: &mut Cursor) -> Vec<i64> {
    cursor.rest_of_line().split_whitespace().map_while(values::number).collect()
}

/// What can be settled only once the whole section has been read.
#[derive(Default)]
struct Totals {
    version: i64,
    gold: i64,
    silver: i64,
    trust: i64,
    true_sex: Option<i64>,
}

fn read_player(cursor: &mut Cursor, character: &mut OldCharacter, context: &Context) -> Parsed<()> {
    let mut totals = Totals::default();
    each_key(cursor, |key, cursor| read_players_key(key, cursor, character, &mut totals, context))?;
    let is_roms = !context.is_mercs();
    if is_roms
        && totals.version < 3
        && let Some(level) = values::nth(&[53, 56, 58, 60], character.level.saturating_sub(37))
    {
        character.level = level;
    }
    // Our coin is ROM's silver, which came with version 4. Before it, ROM counted as Merc does.
    let coins_a_gold = if is_roms && totals.version >= 4 { 100 } else { 1 };
    character.gold = gold_of(totals.gold.saturating_mul(coins_a_gold).saturating_add(totals.silver));
    character.trust = if totals.trust == 0 { character.level } else { totals.trust };
    character.sex = totals.true_sex.map_or(character.sex, values::sex);
    if is_roms && character.race.is_none() {
        character.race = Some("human".into());
    }
    Ok(())
}

fn read_players_key(
    key: &str,
    cursor: &mut Cursor,
    character: &mut OldCharacter,
    totals: &mut Totals,
    context: &Context,
) -> Parsed<bool> {
    match key {
        "pass" | "password" => character.stored_password = string(cursor)?.into(),
        "id" => character.created = time_of(number(cursor, key)?),
        "logo" => character.last_seen = time_of(number(cursor, key)?),
        "plyd" | "played" => character.played = span_of(number(cursor, key)?),
        "vers" | "version" => totals.version = number(cursor, key)?,
        "desc" | "description" => character.description = context.plain(string(cursor)?),
        "titl" | "title" => character.title = context.line(string(cursor)?),
        "race" if !context.is_mercs() => {
            let race = context.line(string(cursor)?).to_lowercase();
            character.race = Some(race).filter(|race| is_plain_name(race));
        }
        "clan" if !context.is_mercs() => character.clan = clans::roms_name(cursor.rest_of_line(), context),
        "sex" => character.sex = values::sex(number(cursor, key)?),
        "tsex" | "truesex" => totals.true_sex = Some(number(cursor, key)?),
        "cla" | "class" => character.set_class(number(cursor, key)?),
        "levl" | "level" | "lev" => character.level = number(cursor, key)?,
        "tru" | "trust" => totals.trust = number(cursor, key)?,
        "room" => character.room = optional_vnum(number(cursor, key)?),
        "gold" => totals.gold = number(cursor, key)?,
        "silv" => totals.silver = number(cursor, key)?,
        "alig" | "alignment" => character.alignment = Alignment::clamped(number(cursor, key)?),
        "cnd" | "cond" | "condition" => {
            let needs = numbers(cursor);
            character.never_thirsts = needs.get(2) == Some(&-1);
            character.never_hungers = needs.get(3).or(needs.get(1)) == Some(&-1);
        }
        "act" => {
            let bits = flags(cursor, key)?;
            let (barred, toggles) =
                if context.is_mercs() { (MERCS_BARRED, MERCS_ACT_TOGGLES) } else { (ROMS_BARRED, ROMS_ACT_TOGGLES) };
            character.is_frozen = bits & barred != 0;
            character.toggles.extend(values::of_bits(bits, toggles));
        }
        "comm" => {
            let bits = flags(cursor, key)?;
            character.is_muted = bits >> NO_CHANNELS & 1 == 1;
            character.toggles.extend(values::of_bits(bits, COMM_TOGGLES));
        }
        "alias" | "alia" => {
            let name = typed_text(cursor.word());
            let commands = if key == "alias" { string(cursor)? } else { cursor.word() };
            character.aliases.insert(name, typed_text(commands));
        }
        "sk" | "skill" => {
            let percent = number(cursor, key)?;
            let name = our_spell(&cursor.word().to_lowercase()).to_owned();
            // At 1 it is only bought, and may be far above the character's level.
            if percent > 1 {
                character.practised.insert(name);
            }
        }
        "affc" => {
            let name = our_spell(&cursor.word().to_lowercase()).to_owned();
            if let Some(&hours) = numbers(cursor).get(2) {
                character.affects.insert(name, hours);
            }
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// Returns the object, how deep it lies, and where it is worn.
fn read_object<'a>(cursor: &mut Cursor<'a>, context: &Context) -> Parsed<(Saved<'a>, usize, Option<Slot>)> {
    let is_mercs = context.is_mercs();
    let mut saved = Saved { vnum: -1, keeps_own_extras: true, has_mercs_values: is_mercs, ..Saved::default() };
    let mut depth = 0;
    let mut slot = None;
    each_key(cursor, |key, cursor| {
        match key {
            "vnum" => saved.vnum = number(cursor, key)?,
            "nest" => depth = usize::try_from(number(cursor, key)?).unwrap_or(0),
            "wear" | "wearloc" => slot = slot_at(number(cursor, key)?),
            "cost" => saved.cost = Some(number(cursor, key)?),
            // In Merc a level sets a thing's numbers, and here it would bar its owner.
            "lev" | "level" => {
                let level = number(cursor, key)?;
                if !is_mercs {
                    saved.level = Some(level);
                }
            }
            "wt" | "weight" => saved.weight = Some(number(cursor, key)?),
            "time" | "timer" => saved.timer = Some(number(cursor, key)?),
            "name" => saved.keywords = Some(string(cursor)?),
            "shd" | "shortdescr" => saved.name = Some(string(cursor)?),
            "desc" | "description" => saved.look = Some(string(cursor)?),
            "extf" | "extraflags" => saved.flags = Some(flags(cursor, key)?),
            "val" | "vals" | "values" => saved.values = numbers(cursor),
            "spell" => saved.spells.push((number(cursor, key)?, cursor.word())),
            "exde" | "extradescr" => saved.extras.push((string(cursor)?, string(cursor)?)),
            "enchanted" => saved.loses_own_applies = true,
            "oldstyle" => saved.has_mercs_values = true,
            "affc" | "affd" | "affect" | "affectdata" => read_objects_affect(key, cursor, &mut saved),
            _ => return Ok(false),
        }
        Ok(true)
    })?;
    Ok((saved, depth, slot))
}

/// Each form of the line ends with the duration, the amount, the location and the bits.
fn read_objects_affect(key: &str, cursor: &mut Cursor, saved: &mut Saved) {
    cursor.word();
    let row = numbers(cursor);
    let [.., duration, amount, location, bits] = row[..] else { return };
    // What would have worn off in a few ticks is not made to last for ever.
    if duration > 0 {
        return;
    }
    saved.applies.push((location, amount));
    if key == "affc" && row[0] == TO_WEAPON {
        saved.weapon_flags |= bits;
    }
}

/// Merc's family has left before right, where tbaMUD has right before left.
fn slot_at(place: i64) -> Option<Slot> {
    let slot = Dialect::Tba.tables().slots.of_number(place).ours()?;
    Some(match slot {
        Slot::RightFinger => Slot::LeftFinger,
        Slot::LeftFinger => Slot::RightFinger,
        Slot::RightWrist => Slot::LeftWrist,
        Slot::LeftWrist => Slot::RightWrist,
        other => other,
    })
}

fn read_pet(cursor: &mut Cursor, character: &mut OldCharacter) -> Parsed<()> {
    each_key(cursor, |key, cursor| {
        if key == "vnum" {
            character.pet = optional_vnum(number(cursor, key)?);
        }
        Ok(key == "vnum")
    })
}
