//! The names by which cycles, phases, loot tables and the like are known across files.

use serde::{Deserialize, Serialize};

use crate::text::words;

// A name in the form in which names are compared: in lower case, with single blanks.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(from = "String")]
pub struct Label(String);

impl Label {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for Label {
    fn from(written: String) -> Label {
        Label(words::single_spaced(&written).to_lowercase())
    }
}

impl std::fmt::Display for Label {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.0)
    }
}
