//! Skill trees: every node must name an ability, and be one that a player can come to learn.

use std::collections::BTreeSet;

use crate::area::{Atlas, Family, Findings};
use crate::rules::nearest;
use crate::text::words;

pub fn check(atlas: &Atlas, findings: &mut Findings) {
    let way_out = |name: &str, known: &mut dyn Iterator<Item = &str>| {
        nearest(name, known).map_or("define it first".into(), |near| format!("did you mean '{near}'?"))
    };
    for mobile in atlas.mobiles.values().filter(|mobile| mobile.family.is_some() && atlas.family_of(mobile).is_none()) {
        let name = mobile.family.as_deref().unwrap_or_default();
        let message = format!(
            "there is no family '{name}'; {}",
            way_out(name, &mut atlas.families.iter().map(|family| family.name.as_str()))
        );
        findings.error("broken-reference", &mobile.source.of_key("family"), Some(mobile.vnum), message);
    }
    for family in &atlas.families {
        for (index, node) in family.tree.iter().enumerate() {
            let (name, at) = (node.ability.as_str(), family.source.of_key(&format!("tree.{index}")));
            let before = all_before(family, name);
            let is_in_tree = |name: &str| family.tree.iter().any(|node| node.ability == name);
            if atlas.power(name).is_none() {
                let message = format!(
                    "there is no ability '{name}'; {}",
                    way_out(name, &mut atlas.powers.iter().map(|power| power.name.as_str()))
                );
                findings.error("broken-reference", &at, None, message);
            } else if family.tree[..index].iter().any(|earlier| earlier.ability == name) {
                findings.error("bad-value", &at, None, format!("'{name}' is in the tree twice; remove one"));
            } else if before.contains(name) {
                findings.error(
                    "tree-cycle",
                    &at,
                    None,
                    format!(
                        "'{name}' needs itself, by way of {}; take one of those needs away",
                        words::list(&node.needs)
                    ),
                );
            } else if let Some(block) =
                before.iter().find(|earlier| !is_in_tree(earlier) || all_before(family, earlier).contains(**earlier))
            {
                let why = if is_in_tree(block) { "is in a cycle" } else { "is not in this tree" };
                findings.error(
                    "tree-unreachable",
                    &at,
                    None,
                    format!("nobody can learn '{name}': it needs '{block}', which {why}"),
                );
            }
        }
        // The stock families are for any world, which need not have them all.
        let has_members =
            || atlas.mobiles.values().any(|mobile| atlas.family_of(mobile).is_some_and(|own| own.name == family.name));
        if !family.source.file.ends_with("bestiary.toml") && !has_members() {
            let message = format!(
                "no mobile is of the family '{0}', so nobody can earn its insight; give one family = \"{0}\"",
                family.name
            );
            findings.warning("tree-unreachable", &family.source, None, message);
        }
    }
}

fn all_before<'a>(family: &'a Family, ability: &'a str) -> BTreeSet<&'a str> {
    let (mut found, mut frontier) = (BTreeSet::new(), vec![ability]);
    while let Some(name) = frontier.pop() {
        let needs = family.tree.iter().filter(|node| node.ability == name).flat_map(|node| &node.needs);
        frontier.extend(needs.map(String::as_str).filter(|need| found.insert(*need)));
    }
    found
}
