//! What a mobile has to tell, and where it spends its day.

use serde::{Deserialize, Serialize};

use super::MobileProto;
use crate::rules::{Position, Vnum};

// Something that a mobile can be asked about.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Topic {
    /// Required. The words that it can be asked about; the first is the topic's name.
    pub keywords: String,
    /// Required. Its answer.
    pub says: String,
}

// One stop of a mobile's day.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stop {
    /// Required. The game hour at which it sets off, from 0 to 23.
    pub hour: u32,
    /// Required. The room that it walks to.
    pub room: Vnum,
    /// Told to the room as it sets off.
    pub line: Option<String>,
    /// Its line in the room while it is there.
    pub look: Option<String>,
    /// Its posture while it is there; by default its usual one.
    #[schemars(extend("not" = { "const": "fighting" }))]
    pub position: Option<Position>,
}

impl MobileProto {
    /// Where its routine has it at that hour. The day's last stop holds until the first.
    pub fn stop_at(&self, hour: u32) -> Option<&Stop> {
        self.routine.iter().rfind(|stop| stop.hour <= hour).or(self.routine.last())
    }
}
