//! Skill trees: every node must name an ability, and be one that a player can come to learn.

use std::collections::BTreeSet;

use crate::area::{Atlas, Family, Findings};
use crate::rules::nearest;
use crate::text::words;

pub fn check(atlas: &Atlas, findings: &mut Findings) {
    for mobile in atlas.mobiles.values() {
        if let Some(name) = &mobile.family
            && atlas.family_of(mobile).is_none()
        {
            let hint = hint(name, atlas.families.iter().map(|family| family.name.as_str()));
            let message = format!("there is no family '{name}'; {hint}");
            findings.error("broken-reference", &mobile.source.of_key("family"), Some(mobile.vnum), message);
        }
    }
    for family in &atlas.families {
        for index in 0..family.tree.len() {
            if let Some((rule, message)) = fault_of_node(atlas, family, index) {
                findings.error(rule, &family.source.of_key(&format!("tree.{index}")), None, message);
            }
        }
        // The stock families are for any world, which need not have them all.
        if !family.source.file.ends_with("bestiary.toml") && !has_members(atlas, family) {
            let message = format!(
                "no mobile is of the family '{0}', so nobody can earn its insight; give one family = \"{0}\"",
                family.name
            );
            findings.warning("tree-unreachable", &family.source, None, message);
        }
    }
}

fn hint<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    match nearest(name, known) {
        Some(near) => format!("did you mean '{near}'?"),
        None => "define it first".into(),
    }
}

fn has_members(atlas: &Atlas, family: &Family) -> bool {
    atlas.mobiles.values().any(|mobile| atlas.family_of(mobile).is_some_and(|own| own.name == family.name))
}

/// The first rule that a node of the tree breaks, with the message.
fn fault_of_node(atlas: &Atlas, family: &Family, index: usize) -> Option<(&'static str, String)> {
    let node = &family.tree[index];
    let name = node.ability.as_str();
    if atlas.power(name).is_none() {
        let hint = hint(name, atlas.powers.iter().map(|power| power.name.as_str()));
        return Some(("broken-reference", format!("there is no ability '{name}'; {hint}")));
    }
    if family.tree[..index].iter().any(|earlier| earlier.ability == name) {
        return Some(("bad-value", format!("'{name}' is in the tree twice; remove one")));
    }
    let needs = prerequisites(family, name);
    if needs.contains(name) {
        let message =
            format!("'{name}' needs itself, by way of {}; take one of those needs away", words::list(&node.needs));
        return Some(("tree-cycle", message));
    }
    for need in needs {
        let why = if !family.tree.iter().any(|node| node.ability == need) {
            "is not in this tree"
        } else if prerequisites(family, need).contains(need) {
            "is in a cycle"
        } else {
            continue;
        };
        return Some(("tree-unreachable", format!("nobody can learn '{name}': it needs '{need}', which {why}")));
    }
    None
}

/// Every ability that must be learnt before this one, directly or not.
fn prerequisites<'a>(family: &'a Family, ability: &'a str) -> BTreeSet<&'a str> {
    let mut found = BTreeSet::new();
    let mut frontier = vec![ability];
    while let Some(name) = frontier.pop() {
        let needs = family.tree.iter().filter(|node| node.ability == name).flat_map(|node| &node.needs);
        for need in needs {
            if found.insert(need.as_str()) {
                frontier.push(need);
            }
        }
    }
    found
}
