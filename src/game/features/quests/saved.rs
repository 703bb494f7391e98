//! How a player's quests are saved.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{QuestLog, QuestState};
use crate::record::{Persistent, Section, format1};
use crate::rules::Vnum;

/// Each quest that a player has ever taken on.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedQuests {
    V1(BTreeMap<Vnum, format1::Quest>),
}

impl Section for SavedQuests {
    const NAME: &'static str = "quests";
}

impl Persistent for QuestLog {
    type Saved = SavedQuests;

    fn save(&self) -> SavedQuests {
        let mut saved = BTreeMap::new();
        for (&vnum, &QuestState { was_finished, progress }) in &self.0 {
            saved.insert(vnum, format1::Quest { was_finished, progress });
        }
        SavedQuests::V1(saved)
    }

    fn restore(SavedQuests::V1(saved): SavedQuests) -> QuestLog {
        let mut log = BTreeMap::new();
        for (vnum, format1::Quest { was_finished, progress }) in saved {
            log.insert(vnum, QuestState { was_finished, progress });
        }
        QuestLog(log)
    }
}
