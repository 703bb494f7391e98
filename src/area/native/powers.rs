//! Reads powers: the spells and moves of `data/`, and the abilities and families that an area may define.

use std::sync::Arc;

use super::document::{Document, Entry, Fields};
use crate::area::files::TextFile;
use crate::area::ruleset::state_name;
use crate::area::{Aim, Atlas, Effect, Family, Findings, MAX_APPLY, Power, Ruleset};
use crate::rules::{Class, Perks};

/// Each new one is compared with all the others, so their number has a bound.
const MAX_OF_A_KIND: usize = 10_000;
const MAX_TREE_NODES: usize = 50;
const MOST_WINDUP: u8 = 5;
/// The keys that mean something only for a power that someone uses.
const KEYS_OF_USE: [&str; 11] =
    ["aim", "effects", "move", "mana", "moves", "cooldown", "needs", "bonus", "opens", "warning", "line"];

/// Reads a file in which each `[name]` is a power.
pub fn read(file: &TextFile, rules: &Ruleset, findings: &mut Findings) -> Vec<Arc<Power>> {
    let Some(mut document) = Document::parse(file, findings) else { return Vec::new() };
    document.allow_format();
    let mut powers = Vec::new();
    for (name, entry) in document.named_tables::<Power>() {
        let (power, fields) = entry.open("the power", findings);
        powers.push(Arc::new(checked(power, name.to_lowercase(), rules, fields)));
    }
    powers
}

pub(super) fn add_abilities(entries: Vec<Entry<Power>>, atlas: &mut Atlas, findings: &mut Findings) {
    for entry in entries {
        let (ability, mut fields) = entry.open("the ability", findings);
        let name = fields.text("name", Some(ability.name.to_lowercase()));
        if atlas.powers.len() >= MAX_OF_A_KIND {
            return fields.invalid("name", format_args!("a game has at most {MAX_OF_A_KIND} powers; take some out"));
        }
        match atlas.power(&name) {
            Some(first) => {
                fields.invalid("name", format_args!("'{name}' is already defined at {}; rename one", first.source))
            }
            None => {
                atlas.powers.push(Arc::new(Power { is_ability: true, ..checked(ability, name, &atlas.rules, fields) }))
            }
        }
    }
}

pub(super) fn add_families(entries: Vec<Entry<Family>>, atlas: &mut Atlas, findings: &mut Findings) {
    for entry in entries {
        let (mut family, mut fields) = entry.open("the family", findings);
        family.name = fields.text("name", Some(family.name.to_lowercase()));
        if atlas.families.len() >= MAX_OF_A_KIND {
            return fields.invalid("name", format_args!("a game has at most {MAX_OF_A_KIND} families; take some out"));
        }
        fields.within("tree", family.tree.len(), 0..=MAX_TREE_NODES);
        fields.within("wounds", family.wounds.len(), 0..=3);
        family.tree.truncate(MAX_TREE_NODES);
        for node in &mut family.tree {
            node.ability = node.ability.to_lowercase();
            for need in &mut node.needs {
                *need = need.to_lowercase();
            }
        }
        match atlas.families.iter().find(|first| first.name == family.name) {
            Some(first) => {
                let why = format!("'{}' is already defined at {}; rename one", first.name, first.source);
                fields.invalid("name", why);
            }
            None => atlas.families.push(Family { source: fields.source, ..family }),
        }
    }
}

/// Reports what is wrong with a power, and gives it its name and its source.
fn checked(mut power: Power, name: String, rules: &Ruleset, mut fields: Fields) -> Power {
    check_kind(&power, &mut fields);
    name_states_and_paths(&mut power, &mut fields);
    for effect in &power.effects {
        let required_aim = required_aim(effect);
        match required_aim {
            Some(aim) if aim != power.aim => {
                fields.invalid("aim", format_args!("an effect of '{name}' needs aim = \"{aim}\""));
            }
            None if matches!(power.aim, Aim::Item | Aim::Far | Aim::Words) => {
                fields.invalid("aim", format_args!("an effect of '{name}' needs to be aimed at someone here"));
            }
            _ => {}
        }
        if required_aim.is_some() && power.effects.len() > 1 {
            fields.invalid(
                "effects",
                "identify, recharge, summon, gate, portal, track, locate, steal and pick each stand alone",
            );
        }
        if let Effect::Affect(lasting) = effect {
            fields.within("effects", lasting.seconds, 1..=86_400);
            for &amount in lasting.applies.values() {
                fields.within("effects", amount, -MAX_APPLY..=MAX_APPLY);
            }
            check_perks("effects", &lasting.perks, &mut fields);
        }
    }
    for effect in &mut power.effects {
        if let Effect::Damage { element: Some(element), .. }
        | Effect::Heal { element: Some(element), .. }
        | Effect::Smash { element: Some(element), .. } = effect
        {
            *element = rules.element_id(element);
        }
    }
    Power { name, source: fields.source, ..power }
}

/// A power is passive, or else it has an aim and effects.
fn check_kind(power: &Power, fields: &mut Fields) {
    check_perks("passive", &power.passive, fields);
    fields.within("windup", power.windup, 1..=MOST_WINDUP);
    if power.warning.is_none() && !power.answers.is_empty() {
        fields.invalid("answers", "nobody can answer a power that gives no 'warning'; add one");
    }
    if power.is_passive() {
        for key in KEYS_OF_USE {
            if fields.has(key) {
                fields.invalid(key, "a passive power works by itself, and has no use for this; remove it");
            }
        }
        return;
    }
    if !fields.has("aim") {
        fields.required::<Aim>("aim", None);
    }
    if !fields.has("effects") {
        fields.required::<Effect>("effects", None);
    } else if power.effects.is_empty() && !fields.is_excused("effects") {
        fields.invalid("effects", "it needs at least one");
    }
}

pub(super) fn check_perks(path: &str, perks: &Perks, fields: &mut Fields) {
    for (perk, &amount) in perks {
        let most = *perk.range().end();
        if !(-100..=most).contains(&amount) {
            fields.invalid(path, format_args!("{perk} is a percentage from -100 to {most}, and not {amount}"));
        }
    }
}

/// Writes these names as they are compared. `check` finds those that the game lacks.
fn name_states_and_paths(power: &mut Power, fields: &mut Fields) {
    for &percent in power.bonus.values() {
        fields.within("bonus", percent, 101..=1000);
    }
    power.needs = power.needs.iter().map(|state| state_name(state)).collect();
    power.bonus = power.bonus.iter().map(|(state, &percent)| (state_name(state), percent)).collect();
    power.opens = power.opens.as_deref().map(state_name);
    power.paths = power.paths.iter().map(|(path, &level)| (Class::new(path).to_string(), level)).collect();
}

/// The aim that an effect needs, if it does not work on someone in the room.
fn required_aim(effect: &Effect) -> Option<Aim> {
    match effect {
        Effect::Identify | Effect::Recharge => Some(Aim::Item),
        Effect::Summon | Effect::Track | Effect::Gate | Effect::Portal => Some(Aim::Far),
        Effect::Locate | Effect::Steal | Effect::Pick => Some(Aim::Words),
        _ => None,
    }
}
