//! Reading an export for `player import`. People edit these by hand, so each number is checked.

use std::collections::BTreeSet;
use std::path::Path;

use crate::area::{self, Ruleset};
use crate::game;
use crate::record::export::{self, Imported};
use crate::record::{Damage, PlayerRecord, Record, Sealed, Section};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Gold, LONGEST_NAME, MAX_NEED, Named, Needs, Skill, Span, is_plain_name, unknown_name};
use crate::text::Window;
use crate::text::words;
use crate::world::Switch;
use crate::world::sections::{
    SavedAffects, SavedAttributes, SavedBody, SavedPreferences, SavedProfile, SavedRace, SavedSkills,
};

/// The most that mana, moves or an affect may amount to, either way.
const LARGEST_AMOUNT: u32 = (1 << 20) - 1;
/// These two are far beyond what play can reach, and leave room to add to them without overflowing.
const MOST_XP: u64 = 1 << 60;
const LONGEST_PLAYED: Span = Span(1 << 40);

pub fn read(file: &Path) -> Result<Imported, String> {
    let text = area::read_text(file)?;
    let imported = export::read(&text, &game::known_sections())?;
    let player = &imported.player;
    check_core(player)?;
    check_profile(player)?;
    check_race_and_attributes(player)?;
    check_skills(player)?;
    check_body(player)?;
    check_affects(player)?;
    check_preferences(player)?;
    check_size(player)?;
    Ok(imported)
}

/// Only reading has a limit on size, so a record that is too large would be written and then lost.
fn check_size(player: &PlayerRecord) -> Result<(), String> {
    let sealed = Sealed::new(&Record::Player(Box::new(player.clone())))?;
    match sealed.open() {
        Ok(_) => Ok(()),
        Err(damage) => Err(format!("the character would be lost once it was saved, since {damage}")),
    }
}

fn demand(holds: bool, otherwise: impl Into<String>) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn check_core(player: &PlayerRecord) -> Result<(), String> {
    demand(player.gold.max(player.bank) <= Gold::MAX, format!("'gold' and 'bank' are at most {}", Gold::MAX))?;
    let items = player.items();
    let piles_fit = items.iter().all(|item| item.gold <= Gold::MAX);
    demand(piles_fit, format!("an item's 'gold' is at most {}", Gold::MAX))?;
    let mut slots = BTreeSet::new();
    for (slot, _) in &player.worn {
        demand(slots.insert(slot), format!("two items are worn in the slot '{slot}'"))?;
    }
    let serials: BTreeSet<_> = items.iter().map(|item| item.serial).collect();
    demand(serials.len() == items.len(), "two items have the same 'serial'")?;
    let could_be_issued = serials.last().is_none_or(|last| last.boot() < 1 << 24);
    demand(could_be_issued, "a 'serial' is larger than any game could have issued")?;
    demand(argon2::PasswordHash::new(&player.password_hash).is_ok(), "'password_hash' is not a hash")
}

fn section<S: Section>(player: &PlayerRecord) -> Result<Option<S>, String> {
    player.sections.get().map_err(|damage: Damage| damage.to_string())
}

/// A class, a race or a skill may be one that this game lacks, but its name is shown to people.
fn check_name(name: &str) -> Result<(), String> {
    demand(
        is_plain_name(name),
        format!("a race, a class or a skill is named by 1 to {LONGEST_NAME} letters, digits, blanks or dashes"),
    )
}

fn check_profile(player: &PlayerRecord) -> Result<(), String> {
    let Some(SavedProfile::V1(profile)) = section(player)? else { return Ok(()) };
    demand((1..=MAX_LEVEL).contains(&profile.level), format!("'level' goes from 1 to {MAX_LEVEL}"))?;
    demand(profile.alignment.value().unsigned_abs() <= 1000, "'alignment' goes from -1000 to 1000")?;
    demand(profile.xp <= MOST_XP, format!("'xp' is at most {MOST_XP}"))?;
    demand(profile.played <= LONGEST_PLAYED, format!("'played' is at most {} pulses", LONGEST_PLAYED.0))?;
    check_name(&profile.class)
}

fn check_race_and_attributes(player: &PlayerRecord) -> Result<(), String> {
    if let Some(SavedRace::V1(race)) = section(player)? {
        check_name(&race)?;
    }
    let Some(SavedAttributes::V1(changes)) = section(player)? else { return Ok(()) };
    demand(changes.values().all(|change| (-100..=100).contains(change)), "each of 'attributes' goes from -100 to 100")
}

fn check_skills(player: &PlayerRecord) -> Result<(), String> {
    let Some(SavedSkills::V1(skills)) = section(player)? else { return Ok(()) };
    let mut seen = BTreeSet::new();
    for (name, skill) in skills {
        check_name(&name)?;
        demand((1..=2000).contains(&skill.rank), "a skill's rank goes from 1 to 2000")?;
        demand(skill.practice <= LARGEST_AMOUNT, "a skill's 'practice' is beyond a million")?;
        // The game ignores the case of a name, so only one of two spellings would count.
        let skill = Skill::new(&name);
        demand(seen.insert(skill.clone()), format!("the skill '{skill}' is given twice"))?;
    }
    Ok(())
}

fn check_amount(amount: i32) -> Result<(), String> {
    demand(amount.unsigned_abs() <= LARGEST_AMOUNT, "'mana', 'moves' or an affect is beyond a million")
}

fn check_body(player: &PlayerRecord) -> Result<(), String> {
    let Some(SavedBody::V1(body)) = section(player)? else { return Ok(()) };
    for need in [body.needs.food, body.needs.water, body.needs.drink] {
        demand(
            (Needs::NEVER..=MAX_NEED).contains(&need),
            format!("'food', 'water' and 'drink' go from 0 to {MAX_NEED}, or are -1 for never"),
        )?;
    }
    check_amount(body.mana)?;
    check_amount(body.moves)
}

fn check_affects(player: &PlayerRecord) -> Result<(), String> {
    let Some(SavedAffects::V1(affects)) = section(player)? else { return Ok(()) };
    for affect in affects {
        check_amount(affect.venom)?;
        for (_, amount) in affect.applies {
            check_amount(amount)?;
        }
    }
    Ok(())
}

fn check_preferences(player: &PlayerRecord) -> Result<(), String> {
    let Some(SavedPreferences::V1(preferences)) = section(player)? else { return Ok(()) };
    let widths = Window::WIDTHS;
    let is_usable = preferences.width.is_none_or(|width| widths.contains(&width));
    demand(is_usable, format!("'width' goes from {} to {}, or is null", widths.start(), widths.end()))?;
    let is_usable = matches!(preferences.page_length, None | Some(0 | 5..=500));
    demand(is_usable, "'page_length' goes from 5 to 500, or is 0 for no pages, or null")
}

/// What the admin should know of a character that has been read: the keys and names in it that this game lacks.
pub fn notes(Imported { player, ignored_keys }: &Imported, rules: &Ruleset) -> Vec<String> {
    let mut notes = Vec::new();
    for key in ignored_keys {
        notes.push(format!("The unknown key {key:?} was passed over."));
    }
    if let Ok(Some(SavedProfile::V1(profile))) = section(player)
        && let Err(unknown) = rules.parse_class(&profile.class)
    {
        let usual = words::with_article(rules.usual_class().map_or("", |class| &class.name));
        notes.push(format!("{} keeps a class that this game lacks, and plays as {usual}: {unknown}", player.name));
    }
    if let Ok(Some(SavedRace::V1(race))) = section(player)
        && let Err(unknown) = rules.parse_race(&race)
    {
        notes.push(format!("{} keeps a race that this game lacks, and plays without one: {unknown}", player.name));
    }
    if let Ok(Some(SavedSkills::V1(skills))) = section(player) {
        let known: Vec<&str> = rules.skills.iter().map(|skill| skill.id.as_str()).collect();
        for unknown in skills.keys().filter_map(|name| if_unknown("skill", name, &known)) {
            notes.push(format!("{} keeps a skill that this game lacks, and cannot use it: {unknown}", player.name));
        }
    }
    if let Ok(Some(SavedPreferences::V1(preferences))) = section(player) {
        let switches = preferences.switches.keys().filter_map(|name| Switch::parse(name).err());
        let known: Vec<&str> = rules.channels.iter().map(|channel| channel.name.as_str()).collect();
        let channels = preferences.muted_channels.iter().filter_map(|name| if_unknown("channel", name, &known));
        for unknown in switches.chain(channels) {
            notes.push(format!("{} keeps a preference that this game lacks: {unknown}", player.name));
        }
    }
    notes
}

fn if_unknown(what: &str, name: &str, known: &[&str]) -> Option<String> {
    if known.contains(&name.to_lowercase().as_str()) { None } else { Some(unknown_name(what, name, known)) }
}
