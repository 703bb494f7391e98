//! Families of creatures, each with a tree of the abilities that players can learn from it.

use serde::{Deserialize, Serialize};

use super::{Atlas, Line, MobileProto, Source};

// A family of creatures and its tree of abilities. A doc comment here would become part of the JSON Schema.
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
    /// For a blow that misses one of them. In all these lines $N is the creature, and $n its attacker.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dodges: Vec<Line>,
    /// For a blow that one of them turns aside.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parries: Vec<Line>,
    /// For a blow that lands and does no harm.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub glances: Vec<Line>,
    /// Up to three, for when it falls below three quarters, a half and a quarter of its hit points.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wounds: Vec<Line>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deaths: Vec<Line>,
}

// One ability in a family's tree.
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
