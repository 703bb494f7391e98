//! Families of creatures, each with a tree of the abilities that players can learn from it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::native::Entry;
use super::{Atlas, Findings, MobileProto, Power, Source, power};

const MOST_NODES: usize = 50;

#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Family {
    #[serde(skip)]
    pub source: Source,
    pub name: String,
    #[serde(default)]
    pub lore: String,
    /// A mobile that names no family belongs to the first that has one of its keywords.
    #[serde(default)]
    pub keywords: Vec<String>,
    pub tree: Vec<Node>,
}

#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Node {
    pub ability: String,
    /// In insight.
    pub cost: u32,
    /// The abilities of this tree that must all be learnt first.
    #[serde(default)]
    pub needs: Vec<String>,
}

impl Atlas {
    pub fn family_of(&self, mobile: &MobileProto) -> Option<&Family> {
        let claims = |family: &&Family| {
            mobile.keywords.split(' ').any(|word| family.keywords.iter().any(|own| own.eq_ignore_ascii_case(word)))
        };
        match &mobile.family {
            Some(name) => self.families.iter().find(|family| family.name == *name),
            None => self.families.iter().find(claims),
        }
    }
}

pub(super) fn add(
    abilities: Vec<Entry<Power>>,
    families: Vec<Entry<Family>>,
    atlas: &mut Atlas,
    findings: &mut Findings,
) {
    for entry in abilities {
        let (ability, mut fields) = entry.open("the ability", findings);
        let name = fields.text("name", Some(ability.name.to_lowercase()));
        match atlas.power(&name) {
            Some(first) => {
                fields.invalid("name", format_args!("'{name}' is already defined at {}; rename one", first.source))
            }
            None => atlas.powers.push(Arc::new(Power { is_ability: true, ..power::checked(ability, name, fields) })),
        }
    }
    for entry in families {
        let (mut family, mut fields) = entry.open("the family", findings);
        family.name = fields.text("name", Some(family.name.to_lowercase()));
        fields.within("tree", family.tree.len(), 0..=MOST_NODES);
        family.tree.truncate(MOST_NODES);
        family
            .tree
            .iter_mut()
            .flat_map(|node| node.needs.iter_mut().chain([&mut node.ability]))
            .for_each(|name| *name = name.to_lowercase());
        match atlas.families.iter().find(|first| first.name == family.name) {
            Some(first) => fields
                .invalid("name", format_args!("'{}' is already defined at {}; rename one", first.name, first.source)),
            None => atlas.families.push(Family { source: fields.source, ..family }),
        }
    }
}
