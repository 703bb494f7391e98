//! Families of creatures, each with a tree of the abilities that players can learn from it.

use serde::{Deserialize, Serialize};

use super::{Atlas, Line, MobileProto, Source};

// A family of creatures and its tree of abilities. A doc comment here would become part of the JSON Schema.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Family {
    #[serde(skip)]
    pub source: Source,
    /// Required. The family's name.
    pub name: String,
    /// Shown by `bestiary FAMILY`.
    #[serde(default)]
    pub lore: String,
    /// It claims mobiles that have one of these and no `family`.
    #[serde(default)]
    pub keywords: Vec<String>,
    /// Required. The abilities that players can learn from it.
    pub tree: Vec<Node>,
    /// Lines for a blow that misses the creature, `$N`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dodges: Vec<Line>,
    /// Lines for a blow that it turns aside.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parries: Vec<Line>,
    /// Lines for a blow that does it no harm.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub glances: Vec<Line>,
    /// Lines for three quarters, half and a quarter of its hit points.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wounds: Vec<Line>,
    /// Lines for its death.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deaths: Vec<Line>,
}

// One ability in a family's tree.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Node {
    /// Required. The ability that is learnt.
    pub ability: String,
    /// Required. Its price in insight.
    pub cost: u32,
    /// The abilities of this tree that must all be learnt first. It is drawn under the first.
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
