//! What passes between the game and the store when one character is put back from a backup.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{PlayerRecord, Section};
use crate::rules::PlayerName;

/// All the gold that has ever gone from one name's purses to others in the game. Beside a backup's figure, it tells
/// how much of that backup's gold someone else may have by now.
#[derive(Serialize, Deserialize)]
pub enum SavedOutgoings {
    V1 { owner: PlayerName, gold: u64 },
}

impl Section for SavedOutgoings {
    const NAME: &'static str = "outgoings";
}

/// A name that a character once had, and the one that they have now.
#[derive(Serialize, Deserialize)]
pub enum SavedRename {
    V1 { old: PlayerName, new: Option<PlayerName> },
}

impl Section for SavedRename {
    const NAME: &'static str = "rename";
}

/// The names that a character may have in a backup.
#[derive(Debug, Clone)]
pub struct Names {
    pub present: PlayerName,
    pub former: Vec<PlayerName>,
}

/// A backup that has a certain character, and the character as it is there.
#[derive(Debug)]
pub struct BackupOf {
    pub file: PathBuf,
    pub player: Box<PlayerRecord>,
}

/// A character from a backup, without what is elsewhere by now.
#[derive(Debug)]
pub struct Sifted {
    pub player: Box<PlayerRecord>,
    /// The character as it is now, if it is there and can be read.
    pub present: Option<Box<PlayerRecord>>,
    /// What was left out or has gone, and where the saves as they were are, in sentences.
    pub report: Vec<String>,
}
