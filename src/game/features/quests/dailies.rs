//! Quests that can be done once on each real day. The day turns at midnight, UTC.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::core::{Game, Outcome};
use crate::record::{Persistent, Section};
use crate::rules::{Vnum, WallTime};
use crate::world::CharId;

/// When the player last finished each daily quest.
#[derive(Debug, Default)]
pub(super) struct Dailies(BTreeMap<Vnum, WallTime>);

fn next_midnight(after: WallTime) -> WallTime {
    WallTime((after.0 / WallTime::DAY_MS + 1).saturating_mul(WallTime::DAY_MS))
}

pub(super) fn must_be_due(game: &Game, me: CharId, quest: Vnum) -> Outcome {
    let Dailies(finished) = game.data(me)?;
    let Some(due) = finished.get(&quest).map(|&time| next_midnight(time)) else { return Ok(()) };
    if game.wall < due {
        refuse!("You have done that today. It can be done again in {}.", due.span_since(game.wall));
    }
    Ok(())
}

pub(super) fn note_finished(game: &mut Game, me: CharId, quest: Vnum) {
    let now = game.wall;
    if let Ok(Dailies(finished)) = game.data_mut(me) {
        finished.retain(|_, &mut time| next_midnight(time) > now);
        finished.insert(quest, now);
    }
}

/// When each daily quest was last finished.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedDailies {
    V1(BTreeMap<Vnum, WallTime>),
}

impl Section for SavedDailies {
    const NAME: &'static str = "dailies";
}

impl Persistent for Dailies {
    type Saved = SavedDailies;

    fn save(&self) -> SavedDailies {
        SavedDailies::V1(self.0.clone())
    }

    fn restore(SavedDailies::V1(finished): SavedDailies) -> Dailies {
        Dailies(finished)
    }

    fn is_blank(&self) -> bool {
        self.0.is_empty()
    }
}
