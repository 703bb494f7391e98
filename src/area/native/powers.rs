//! Reads powers: the spells and moves of `data/`, and the abilities and families that an area may define.

use std::sync::Arc;

use super::document::{Document, Entry, Fields};
use crate::area::files::TextFile;
use crate::area::{Aim, Atlas, Effect, Family, Findings, MAX_APPLY, Power, Ruleset};

/// Each new one is compared with all the others, so their number has a bound.
const MAX_OF_A_KIND: usize = 10_000;
const MAX_TREE_NODES: usize = 50;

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
    if power.effects.is_empty() {
        fields.invalid("effects", "it needs at least one");
    }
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
        }
    }
    for effect in &mut power.effects {
        if let Effect::Damage { element: Some(element), .. } | Effect::Heal { element: Some(element), .. } = effect {
            *element = rules.element_id(element);
        }
    }
    Power { name, source: fields.source, ..power }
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
