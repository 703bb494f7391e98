//! tbaMUD's players: an index, and for each a file of tagged lines and a file of belongings.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::things::{OldItem, Saved};
use super::{
    Context, MOST_ITEMS, OldCharacter, OldPlayers, gold_of, in_words, name_from, span_of, time_of, typed_text,
};
use crate::area::files;
use crate::area::legacy::dialect::Dialect;
use crate::area::legacy::scan::values::{self, Letters, optional_vnum};
use crate::area::legacy::scan::{Cursor, Parsed, StringEnd, expected};
use crate::rules::{Alignment, Gold, Slot, Vnum};

const FROZEN: u32 = 2;
const MUTED: u32 = 8;
const DELETED: u32 = 10;
#[rustfmt::skip]
const TOGGLES: &[(u32, &str)] = &[
    (0, "brief"), (1, "compact"), (3, "notell"), (26, "autoloot"), (27, "autogold"), (29, "autosac"), (33, "autodoor"),
];
/// The skills from number 131 on.
#[rustfmt::skip]
const SKILLS: [&str; 10] = ["backstab", "bash", "hide", "kick", "pick", "", "rescue", "sneak", "steal", "track"];
const MONEY: i64 = 20;
const APPLY_SLOTS: usize = 6;

pub fn read_all(folder: &Path, context: &mut Context, players: &mut OldPlayers) {
    let lib = folder.join("..");
    let mut listed = BTreeSet::new();
    let index = files::in_any_case(&folder.join("index")).unwrap_or(folder.join("index"));
    let has_index = match files::read_text(&index) {
        Ok(text) => read_index(&text, &mut listed, players),
        Err(_) => false,
    };
    if !has_index {
        players.unread.push((index, "the index is missing or cut off, so every character's file was read".into()));
    }
    let all_files = files::files_below(folder, &mut Default::default());
    for path in all_files.iter().filter(|path| files::has_extension(path, "plr")) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        if players.deleted.contains(&name) {
            continue;
        }
        if !listed.remove(&name) && has_index {
            players.unread.push((path.clone(), "the index does not list it, so the game did not have it".into()));
            continue;
        }
        match read_character(path, &lib, context) {
            Ok(Some(character)) => players.characters.push(character),
            Ok(None) => players.deleted.push(name),
            Err(why) => players.unread.push((path.clone(), why)),
        }
    }
    for name in listed {
        players
            .unread
            .push((folder.join(format!("{name}.plr")), "the index lists it, but there is no such file".into()));
    }
}

/// Returns whether the index is whole.
fn read_index(text: &str, listed: &mut BTreeSet<String>, players: &mut OldPlayers) -> bool {
    for line in text.lines().map(str::trim) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["~"] => return true,
            [_, name, _, flags, ..] if values::flags(flags, Letters::SmallFirst).is_some_and(|bits| bits & 1 == 1) => {
                players.deleted.push(typed_text(name).to_lowercase());
            }
            [_, name, ..] if !line.starts_with('*') => {
                listed.insert(typed_text(name).to_lowercase());
            }
            _ => {}
        }
    }
    false
}

/// Returns `None` for one that is deleted.
fn read_character(path: &Path, lib: &Path, context: &mut Context) -> Result<Option<OldCharacter>, String> {
    let text = files::read_text(path)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut character = OldCharacter::new(name_from(&stem)?);
    let mut seen = Seen::default();
    // A missing room is room 0.
    character.room = optional_vnum(0);
    let mut cursor = Cursor::new(&text);
    while let Some((tag, value)) = next_tag(&mut cursor).map_err(in_words)? {
        read_tag(tag, value, &mut cursor, &mut character, &mut seen, context).map_err(in_words)?;
    }
    if !seen.has_name {
        return Err("it has no 'Name:' line, so it is damaged or no player's file".into());
    }
    if seen.is_deleted {
        return Ok(None);
    }
    character.trust = character.level;
    character.quest = seen.quest.map(|vnum| (vnum, seen.quest_counter));
    if !seen.has_variables
        && let Some(path) = other_file(path, lib, "plrvars", "mem")
    {
        for line in files::read_text(&path).unwrap_or_default().lines() {
            add_variable(line, &mut character);
        }
    }
    if let Some(path) = other_file(path, lib, "plrobjs", "objs") {
        let outcome =
            files::read_text(&path).and_then(|text| read_belongings(&text, &mut character, context).map_err(in_words));
        if let Err(why) = outcome {
            character
                .losses
                .push(format!("{} is damaged, and things may be missing: {why}", files::tidy_path(&path).display()));
        }
    }
    Ok(Some(character))
}

/// The character's file of another kind, which is in a folder of the same initial letters.
fn other_file(own: &Path, lib: &Path, folder: &str, extension: &str) -> Option<PathBuf> {
    let letters = own.parent()?.file_name()?;
    let path = lib.join(folder).join(letters).join(own.file_name()?).with_extension(extension);
    path.is_file().then_some(path)
}

/// What the file has said that is no part of the character.
#[derive(Default)]
struct Seen {
    has_name: bool,
    has_variables: bool,
    is_deleted: bool,
    quest: Option<Vnum>,
    quest_counter: i64,
}

/// The next line that has a tag. A game may have added lists of its own, so a line of numbers is passed over.
fn next_tag<'a>(cursor: &mut Cursor<'a>) -> Parsed<Option<(&'a str, &'a str)>> {
    loop {
        let line = cursor.next_line();
        match line.split_once(':') {
            _ if line.is_empty() => return Ok(None),
            Some((tag, value)) if tag.len() <= 4 => return Ok(Some((tag.trim_end(), value.trim()))),
            _ if line.starts_with(['#', '$']) => return Ok(Some((&line[..1], &line[1..]))),
            _ if line.contains(|letter: char| letter.is_control() && letter != '\t') => {
                return Err(cursor.fault("this is not text".into()));
            }
            // A file that is cut off most often ends within a line.
            _ if cursor.is_at_end()
                && !line.ends_with('~')
                && !line.starts_with(|first: char| first.is_ascii_digit()) =>
            {
                return Err(cursor.fault(expected("a tag such as 'Levl:'", line)));
            }
            _ => {}
        }
    }
}

/// The numbers of a line, as in `3 0 -2` or `20/20`.
fn numbers_in(line: &str) -> Option<Vec<i64>> {
    line.split([' ', '\t', '/']).filter(|word| !word.is_empty()).map(values::number).collect()
}

fn number(tag: &str, value: &str, cursor: &Cursor) -> Parsed<i64> {
    values::number(value).ok_or_else(|| cursor.fault(expected(&format!("a number after '{tag}:'"), value)))
}

/// Up to four words of 32 flags each.
fn flags(tag: &str, value: &str, cursor: &Cursor) -> Parsed<u128> {
    let mut bits = 0;
    for (index, word) in value.split_whitespace().take(4).enumerate() {
        let own = values::flags(word, Letters::SmallFirst)
            .ok_or_else(|| cursor.fault(expected(&format!("flags after '{tag}:'"), word)))?;
        bits |= (own & u128::from(u32::MAX)) << (32 * index);
    }
    Ok(bits)
}

/// Reads lines of numbers, up to the one whose first number ends the list.
fn list(cursor: &mut Cursor, what: &str, is_the_end: impl Fn(i64) -> bool) -> Parsed<Vec<Vec<i64>>> {
    let mut rows = Vec::new();
    loop {
        let line = cursor.next_line();
        let row = numbers_in(line).filter(|row| !row.is_empty()).ok_or_else(|| cursor.fault(expected(what, line)))?;
        if is_the_end(row[0]) {
            return Ok(rows);
        }
        rows.push(row);
    }
}

fn read_tag(
    tag: &str,
    value: &str,
    cursor: &mut Cursor,
    character: &mut OldCharacter,
    seen: &mut Seen,
    context: &Context,
) -> Parsed<()> {
    let whole = number(tag, value, cursor);
    match tag {
        "Name" => seen.has_name = true,
        "Pass" => character.stored_password = value.into(),
        "Titl" => character.title = context.line(value),
        "Desc" => character.description = context.plain(cursor.string(StringEnd::EndOfLine, "the description")?),
        "Sex" => character.sex = values::sex(whole?),
        "Clas" => character.set_class(whole?),
        "Levl" => character.level = whole?,
        "Brth" => character.created = time_of(whole?),
        "Last" => character.last_seen = time_of(whole?),
        "Plyd" => character.played = span_of(whole?),
        "Alin" => character.alignment = Alignment::clamped(whole?),
        "Room" => character.room = optional_vnum(whole?),
        "Gold" => character.gold = gold_of(whole?),
        "Bank" => character.bank = gold_of(whole?),
        "Hung" => character.never_hungers = whole? == -1,
        "Thir" => character.never_thirsts = whole? == -1,
        "Qstp" | "Qpnt" => {
            character.variables.insert("questpoints".into(), whole?.to_string());
        }
        "Qcur" => seen.quest = optional_vnum(whole?),
        "Qcnt" => seen.quest_counter = whole?,
        "Act" => {
            let bits = flags(tag, value, cursor)?;
            let has = |bit: u32| bits >> bit & 1 == 1;
            character.is_frozen = has(FROZEN);
            character.is_muted = has(MUTED);
            seen.is_deleted = has(DELETED);
        }
        "Pref" => character.toggles.extend(values::of_bits(flags(tag, value, cursor)?, TOGGLES)),
        "Skil" => {
            let practised = list(cursor, "a skill's number and its percentage", |skill| skill == 0)?;
            let practised = practised.iter().filter(|row| row.get(1).is_some_and(|&percent| percent > 0));
            character.practised.extend(practised.filter_map(|row| power_called(row[0])).map(String::from));
        }
        "Affs" => {
            for row in list(cursor, "an affect's numbers", |spell| spell == 0)? {
                if let [spell, hours, ..] = row[..]
                    && let Some(name) = power_called(spell)
                {
                    character.affects.insert(name.into(), hours);
                }
            }
        }
        "Qest" => {
            let finished = list(cursor, "a quest's vnum", |quest| optional_vnum(quest).is_none())?;
            character.finished_quests.extend(finished.iter().filter_map(|row| optional_vnum(row[0])));
        }
        "Alis" => {
            for _ in 0..whole? {
                let name = cursor.needed_line("an alias")?;
                let commands = cursor.any_line();
                cursor.needed_line("the alias's kind")?;
                character.aliases.insert(typed_text(name), typed_text(commands));
            }
        }
        "Vars" => {
            seen.has_variables = true;
            for _ in 0..whole? {
                add_variable(cursor.needed_line("a variable")?, character);
            }
        }
        _ => {}
    }
    Ok(())
}

fn power_called(number: i64) -> Option<&'static str> {
    let skill = values::nth(&SKILLS, number.saturating_sub(131)).filter(|name| !name.is_empty());
    skill.or_else(|| Dialect::Tba.spell(number))
}

/// A line has the name, the context and the value.
fn add_variable(line: &str, character: &mut OldCharacter) {
    let mut words = Cursor::new(line);
    let name = words.word();
    words.word();
    if !name.is_empty() {
        character.variables.insert(typed_text(name).to_lowercase(), typed_text(words.rest));
    }
}

/// One record of the file of belongings.
#[derive(Default)]
struct Record<'a> {
    saved: Saved<'a>,
    /// Above 0 it is worn, and below 0 it is so deep within something.
    place: i64,
    kind: Option<i64>,
    slots: Vec<[i64; 3]>,
}

/// What has been read before a fault is kept.
fn read_belongings(text: &str, character: &mut OldCharacter, context: &mut Context) -> Parsed<()> {
    let mut records = Vec::new();
    let outcome = read_records(Cursor::new(text), &mut records);
    // Contents come before their container, so each depth has a list of things that are waiting for one.
    let mut waiting: Vec<Vec<OldItem>> = Vec::new();
    for mut record in records {
        let depth = record.place.clamp(-100, 0).unsigned_abs() as usize;
        waiting.resize_with(waiting.len().max(depth + 2), Vec::new);
        let contents: Vec<OldItem> = waiting[depth + 1..].iter_mut().flat_map(std::mem::take).collect();
        let mut things = Vec::new();
        match item(&mut record, character, context) {
            Some(item) if item.own.container().is_some() => things.push(OldItem { contents, ..item }),
            item => things.extend(item.into_iter().chain(contents)),
        }
        if depth > 0 {
            waiting[depth].append(&mut things);
        }
        for thing in things {
            let is_the_record = i64::from(thing.own.vnum.0) == record.saved.vnum;
            let slot = if is_the_record { slot_at(record.place) } else { None };
            character.belongings.push((slot, thing));
        }
    }
    character.belongings.extend(waiting.into_iter().flatten().map(|thing| (None, thing)));
    outcome
}

fn slot_at(place: i64) -> Option<Slot> {
    Dialect::Tba.tables().slots.of_number(place.saturating_sub(1)).ours()
}

fn item(record: &mut Record, character: &mut OldCharacter, context: &mut Context) -> Option<OldItem> {
    let vnum = optional_vnum(record.saved.vnum);
    if vnum.is_none() && record.kind == Some(MONEY) {
        let coins = gold_of(record.saved.values.first().copied().unwrap_or(0));
        character.gold = character.gold.checked_add(coins).unwrap_or(Gold::MAX);
        return None;
    }
    if !record.slots.is_empty() {
        let mut applies = vnum.and_then(|vnum| context.import.written_applies.get(&vnum)).cloned().unwrap_or_default();
        applies.resize(applies.len().max(APPLY_SLOTS), (0, 0));
        for &[slot, location, amount] in &record.slots {
            if let Some(apply) = usize::try_from(slot).ok().and_then(|slot| applies.get_mut(slot)) {
                *apply = (location, amount);
            }
        }
        record.saved.applies = applies;
        record.saved.loses_own_applies = true;
    }
    character.take_thing(&record.saved, context)
}

fn read_records<'a>(mut cursor: Cursor<'a>, records: &mut Vec<Record<'a>>) -> Parsed<()> {
    while let Some((tag, value)) = next_tag(&mut cursor)? {
        let is_full = records.len() >= MOST_ITEMS;
        match (tag, records.last_mut()) {
            ("$", _) => return Ok(()),
            ("#", _) if is_full => return Err(cursor.fault(format!("it has over {MOST_ITEMS} things"))),
            ("#", _) => {
                let saved = Saved { vnum: number("#", value, &cursor)?, ..Saved::default() };
                records.push(Record { saved, ..Record::default() });
            }
            (_, Some(record)) => read_object_tag(tag, value, &mut cursor, record)?,
            (_, None) => {}
        }
    }
    Err(cursor.fault(expected("the closing '$~'", "")))
}

fn read_object_tag<'a>(tag: &str, value: &'a str, cursor: &mut Cursor<'a>, record: &mut Record<'a>) -> Parsed<()> {
    let whole = number(tag, value, cursor);
    let several = numbers_in(value).ok_or_else(|| cursor.fault(expected(&format!("numbers after '{tag}:'"), value)));
    let saved = &mut record.saved;
    match tag {
        "Loc" => record.place = whole?,
        "Vals" => saved.values = several?,
        "Flag" => saved.flags = Some(flags(tag, value, cursor)?),
        "Perm" => saved.affects = Some(flags(tag, value, cursor)?),
        "Name" => saved.keywords = Some(value),
        "Shrt" => saved.name = Some(value),
        "Desc" => saved.look = Some(value),
        "ADes" => saved.description = Some(cursor.string(StringEnd::EndOfLine, "the object's text")?),
        "EDes" => {
            let keywords = cursor.string(StringEnd::EndOfLine, "the extra description's keywords")?;
            saved.extras.push((keywords, cursor.string(StringEnd::EndOfLine, "the extra description")?));
        }
        "Type" => record.kind = Some(whole?),
        "Wght" => saved.weight = Some(whole?),
        "Cost" => saved.cost = Some(whole?),
        "Aff" => record.slots.extend(<[i64; 3]>::try_from(several?)),
        _ => {}
    }
    Ok(())
}
