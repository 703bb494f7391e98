//! Reading an export for `player import`. People edit these by hand, so each number is checked.

use std::collections::BTreeSet;
use std::path::Path;

use crate::game;
use crate::record::{Damage, PlayerRecord, Section, export};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Class, Gold, Named, Skill};
use crate::text::words;
use crate::world::sections::{SavedAffects, SavedBody, SavedProfile, SavedSkills};

/// The most that mana, moves or an affect may amount to, either way.
const LARGEST_AMOUNT: u32 = (1 << 20) - 1;
const LONGEST_NAME: usize = 40;

pub fn read(file: &Path) -> Result<PlayerRecord, String> {
    let bytes = std::fs::read(file).map_err(|error| error.to_string())?;
    let text = words::decode_file(&bytes)?;
    let player = export::read(&text, &game::known_sections())?;
    check_core(&player)?;
    check_sections(&player)?;
    Ok(player)
}

fn demand(holds: bool, otherwise: impl Into<String>) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn check_core(player: &PlayerRecord) -> Result<(), String> {
    demand(player.gold.max(player.bank) <= Gold::MAX, format!("'gold' and 'bank' are at most {}", Gold::MAX))?;
    let items = player.items();
    let serials: BTreeSet<_> = items.iter().map(|item| item.serial).collect();
    demand(serials.len() == items.len(), "two items have the same 'serial'")?;
    let could_be_issued = serials.last().is_none_or(|last| last.boot() < 1 << 24);
    demand(could_be_issued, "a 'serial' is larger than any game could have issued")?;
    demand(argon2::PasswordHash::new(&player.password_hash).is_ok(), "'password_hash' is not a hash")
}

fn section<S: Section>(player: &PlayerRecord) -> Result<Option<S>, String> {
    player.sections.get().map_err(|damage: Damage| damage.to_string())
}

/// A class or a skill may be one that this game lacks, but its name is shown to people.
fn is_plain_name(name: &str) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() || matches!(letter, ' ' | '-' | '_' | '\'');
    (1..=LONGEST_NAME).contains(&name.chars().count()) && name.chars().all(is_plain)
}

fn check_sections(player: &PlayerRecord) -> Result<(), String> {
    let bad_name = format!("a class or a skill is named by 1 to {LONGEST_NAME} letters, digits, blanks or dashes");
    if let Some(SavedProfile::V1(profile)) = section(player)? {
        demand((1..=MAX_LEVEL).contains(&profile.level), format!("'level' goes from 1 to {MAX_LEVEL}"))?;
        demand(profile.alignment.value().unsigned_abs() <= 1000, "'alignment' goes from -1000 to 1000")?;
        demand(is_plain_name(&profile.class), &bad_name)?;
    }
    if let Some(SavedSkills::V1(skills)) = section(player)? {
        for (name, skill) in skills {
            demand(is_plain_name(&name), &bad_name)?;
            let is_possible = (1..=2000).contains(&skill.rank) && skill.practice <= LARGEST_AMOUNT;
            demand(is_possible, "a skill's rank goes from 1 to 2000")?;
        }
    }
    let mut amounts = Vec::new();
    if let Some(SavedBody::V1(body)) = section(player)? {
        amounts.extend([body.mana, body.moves]);
    }
    if let Some(SavedAffects::V1(affects)) = section(player)? {
        for affect in affects {
            amounts.push(affect.venom);
            amounts.extend(affect.applies.iter().map(|&(_, amount)| amount));
        }
    }
    let are_small = amounts.iter().all(|amount| amount.unsigned_abs() <= LARGEST_AMOUNT);
    demand(are_small, "'mana', 'moves' or an affect is beyond a million")
}

/// What the admin should know of a character that has been read: the names in it that this game lacks.
pub fn notes(player: &PlayerRecord) -> Vec<String> {
    let mut notes = Vec::new();
    if let Ok(Some(SavedProfile::V1(profile))) = section(player)
        && let Err(unknown) = Class::parse(&profile.class)
    {
        notes.push(format!("{} keeps a class that this game lacks, and plays as a warrior: {unknown}", player.name));
    }
    if let Ok(Some(SavedSkills::V1(skills))) = section(player) {
        for unknown in skills.keys().filter_map(|name| Skill::parse(name).err()) {
            notes.push(format!("{} keeps a skill that this game lacks, and cannot use it: {unknown}", player.name));
        }
    }
    notes
}
