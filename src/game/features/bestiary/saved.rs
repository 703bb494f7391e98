//! How a player's bestiary and HUD are saved.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::hud::Keys;
use super::{Bestiary, Sighting};
use crate::record::{Persistent, Section, format1};

/// What a player has found out about creatures.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedBestiary {
    V1(format1::Bestiary),
}

impl Section for SavedBestiary {
    const NAME: &'static str = "bestiary";
    const EXPORTED_AT: &'static [&'static str] = &["lore"];
}

impl Persistent for Bestiary {
    type Saved = SavedBestiary;

    fn save(&self) -> SavedBestiary {
        let mut entries = BTreeMap::new();
        for (&vnum, sighting) in &self.entries {
            let Sighting { name, has_fought, kills, deepest_floor, elements_tried, abilities_seen } = sighting.clone();
            let saved = format1::Sighting { name, has_fought, kills, deepest_floor, elements_tried, abilities_seen };
            entries.insert(vnum, saved);
        }
        SavedBestiary::V1(format1::Bestiary { entries, insight: self.insight.clone() })
    }

    fn restore(SavedBestiary::V1(saved): SavedBestiary) -> Bestiary {
        let mut entries = BTreeMap::new();
        for (vnum, entry) in saved.entries {
            let format1::Sighting { name, has_fought, kills, deepest_floor, elements_tried, abilities_seen } = entry;
            entries.insert(vnum, Sighting { name, has_fought, kills, deepest_floor, elements_tried, abilities_seen });
        }
        Bestiary { entries, insight: saved.insight }
    }
}

/// The name of the power that each key of the HUD is bound to.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedKeys {
    V1([Option<String>; 8]),
}

impl Section for SavedKeys {
    const NAME: &'static str = "hud";
    const EXPORTED_AT: &'static [&'static str] = &["lore", "slots"];
}

impl Persistent for Keys {
    type Saved = SavedKeys;

    fn save(&self) -> SavedKeys {
        SavedKeys::V1(self.0.clone())
    }

    fn restore(SavedKeys::V1(keys): SavedKeys) -> Keys {
        Keys(keys)
    }
}
