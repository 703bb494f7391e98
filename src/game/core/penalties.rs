//! Why a player is muted or frozen, and until when. Their flags say whether they are.

use serde::{Deserialize, Serialize};

use super::Game;
use crate::record::{Persistent, Section};
use crate::rules::{Rank, WallTime};
use crate::world::{CharId, PlayerFlags};

/// What the staff can put a player under.
#[derive(Clone, Copy, PartialEq)]
pub enum Penalty {
    Frozen,
    Muted,
}

impl Penalty {
    pub const ALL: [Penalty; 2] = [Penalty::Frozen, Penalty::Muted];

    pub fn adjective(self) -> &'static str {
        match self {
            Penalty::Frozen => "frozen",
            Penalty::Muted => "muted",
        }
    }

    /// The flag that holds the rank which it takes to lift this.
    pub fn flag(self, flags: &mut PlayerFlags) -> &mut Option<Rank> {
        match self {
            Penalty::Frozen => &mut flags.frozen_by,
            Penalty::Muted => &mut flags.muted_by,
        }
    }
}

/// The end and the reason of a penalty or a ban. It is saved, so it never changes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub until: Option<WallTime>,
    pub reason: String,
}

impl Terms {
    /// Ends a sentence such as "You are muted".
    pub fn ending(&self) -> String {
        let mut words = self.until.map_or(".".into(), |until| format!(" until {until} UTC."));
        if !self.reason.is_empty() {
            words += &format!(" Reason: {}", self.reason);
        }
        words
    }
}

/// The terms of each of a player's penalties. It is saved, so it never changes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Penalties {
    freeze: Terms,
    mute: Terms,
}

impl Penalties {
    pub fn terms_mut(&mut self, penalty: Penalty) -> &mut Terms {
        match penalty {
            Penalty::Frozen => &mut self.freeze,
            Penalty::Muted => &mut self.mute,
        }
    }
}

/// The terms of a penalty, if the character is under it.
pub fn terms_of(game: &Game, id: CharId, penalty: Penalty) -> Option<&Terms> {
    let player = game.world[id].player()?;
    match penalty {
        Penalty::Frozen => player.flags.frozen_by.map(|_| &player.data.get::<Penalties>().freeze),
        Penalty::Muted => player.flags.muted_by.map(|_| &player.data.get::<Penalties>().mute),
    }
}

/// What to tell a character who is under a penalty: that they are, until when and why, and what is left to them.
pub fn explanation(game: &Game, id: CharId, penalty: Penalty) -> Option<String> {
    let terms = terms_of(game, id, penalty)?;
    let gap = if terms.reason.is_empty() { " " } else { "\n" };
    let way_out = match penalty {
        Penalty::Frozen => "You can only 'tell' them things, 'complain', read the 'rules', or 'quit'.",
        Penalty::Muted => "You can still 'tell' them things.",
    };
    Some(format!("The staff have {} you{}{gap}{way_out}", penalty.adjective(), terms.ending()))
}

/// The terms of a player's mute and freeze.
#[derive(Serialize, Deserialize)]
pub enum SavedPenalties {
    V1(Penalties),
}

impl Section for SavedPenalties {
    const NAME: &'static str = "penalties";
}

impl Persistent for Penalties {
    type Saved = SavedPenalties;

    fn save(&self) -> SavedPenalties {
        SavedPenalties::V1(self.clone())
    }

    fn restore(SavedPenalties::V1(penalties): SavedPenalties) -> Penalties {
        penalties
    }

    fn is_blank(&self) -> bool {
        *self == Penalties::default()
    }
}
