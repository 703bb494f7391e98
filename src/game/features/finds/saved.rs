//! What is saved of a player's searches and collections.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::collections::Catalogue;
use super::{Effort, Efforts};
use crate::record::{Persistent, Section};
use crate::rules::Vnum;

/// A player's latest tries at each table of finds, so that logging in again lifts no limit.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedEfforts {
    V1(BTreeMap<String, Effort>),
}

impl Section for SavedEfforts {
    const NAME: &'static str = "finds";
}

impl Persistent for Efforts {
    type Saved = SavedEfforts;

    fn save(&self) -> SavedEfforts {
        SavedEfforts::V1(self.0.clone())
    }

    fn restore(SavedEfforts::V1(efforts): SavedEfforts) -> Efforts {
        Efforts(efforts)
    }

    fn is_blank(&self) -> bool {
        self.0.is_empty()
    }
}

/// The pieces that a player has handed in, and the collections that they have been rewarded for.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedCatalogue {
    V1 { pieces: BTreeMap<String, BTreeSet<Vnum>>, rewarded: BTreeSet<String> },
}

impl Section for SavedCatalogue {
    const NAME: &'static str = "collections";
}

impl Persistent for Catalogue {
    type Saved = SavedCatalogue;

    fn save(&self) -> SavedCatalogue {
        SavedCatalogue::V1 { pieces: self.pieces.clone(), rewarded: self.rewarded.clone() }
    }

    fn restore(SavedCatalogue::V1 { pieces, rewarded }: SavedCatalogue) -> Catalogue {
        Catalogue { pieces, rewarded }
    }

    fn is_blank(&self) -> bool {
        self.pieces.is_empty() && self.rewarded.is_empty()
    }
}
