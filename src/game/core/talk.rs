//! What the core knows of talk: where it goes, and what is remembered of it.

use serde::{Deserialize, Serialize};

use crate::rules::WallTime;

/// Somewhere that a line of talk reaches several people who are not in one room.
#[derive(Clone, Copy, PartialEq)]
pub enum Forum<'a> {
    Group,
    Party,
    Clan,
    Staff,
    /// One of the channels in the game's data.
    Channel(&'a str),
}

impl<'a> Forum<'a> {
    /// The name under which a client files its lines.
    pub fn name(self) -> &'a str {
        match self {
            Forum::Group => "group",
            Forum::Party => "party",
            Forum::Clan => "clan",
            Forum::Staff => "wiznet",
            Forum::Channel(name) => name,
        }
    }
}

/// How far a line is about to carry, which decides how much of it is allowed.
#[derive(Clone, Copy, PartialEq)]
pub enum Carries {
    Room,
    /// To one player, or to those who have chosen the talker's company.
    Chosen,
    Public,
}

/// A line as someone read it, and when. It is saved, so it never changes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub at: WallTime,
    pub text: String,
}
