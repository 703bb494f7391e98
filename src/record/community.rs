//! What the staff decide, and what players write to each other.

use std::collections::BTreeMap;
use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use crate::rules::{Network, PlayerName, Rank, Vnum, WallTime};

/// Between a player and the staff.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// The rank that it takes to undo each.
    pub frozen_by: Option<Rank>,
    pub muted_by: Option<Rank>,
    /// The lowest rank that sees them.
    pub seen_from: Option<Rank>,
    pub holylight: bool,
    pub nohassle: bool,
    pub wiznet_off: bool,
    pub last_login: WallTime,
    pub last_address: Option<IpAddr>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Papers {
    pub mail: Vec<Letter>,
    /// The newest post read on each board.
    pub read_up_to: BTreeMap<String, (WallTime, u64)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Writing {
    pub author: PlayerName,
    pub at: WallTime,
    pub subject: String,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Letter {
    pub writing: Writing,
    pub is_read: bool,
}

/// News, the message of the day and reports are posts too, on boards of their own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Post {
    pub number: u64,
    pub board: String,
    pub room: Vnum,
    pub writing: Writing,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ban {
    pub number: u64,
    pub target: Barred,
    pub reason: String,
    pub by: PlayerName,
    /// It holds only against lower ranks.
    pub rank: Rank,
    pub until: Option<WallTime>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Barred {
    Name(PlayerName),
    Network(Network),
    /// These two are `wizlock`.
    Newcomers,
    Mortals,
}

/// One line of the audit log.
#[derive(Debug, Clone, PartialEq)]
pub struct Deed {
    pub at: WallTime,
    pub actor: String,
    pub kind: String,
    pub text: String,
}

#[derive(Debug, Clone, Default)]
pub struct DeedQuery {
    pub kind: Option<String>,
    /// In lower case. Each must be in the actor, the kind or the text.
    pub words: Vec<String>,
}

impl DeedQuery {
    pub const MOST_FOUND: usize = 100;

    pub fn matches(&self, Deed { at, actor, kind, text }: &Deed) -> bool {
        let whole = format!("{at} {actor} {kind} {text}").to_lowercase();
        self.kind.as_ref().is_none_or(|wanted| wanted == kind) && self.words.iter().all(|word| whole.contains(word))
    }
}
