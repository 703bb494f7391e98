//! Gold and items that are held for someone, and the terms on which they are held.

use serde::{Deserialize, Serialize};

use super::ItemRecord;
use crate::rules::share::Contribution;
use crate::rules::{Gold, PlayerName, Pulse, Serial, Slot, Vnum};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HoldingRecord {
    pub serial: Serial,
    pub gold: Gold,
    pub items: Vec<(ItemRecord, Option<Loan>)>,
    pub terms: Terms,
}

/// Who was carrying a pooled item, and gets it back on logging in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Loan {
    pub borrower: PlayerName,
    pub slot: Option<Slot>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Terms {
    Party {
        name: String,
        xp: u64,
        members: Vec<MemberRecord>,
    },
    /// What is owed to a player who was away, or whose hands were full.
    Account {
        owner: PlayerName,
        xp: u64,
    },
    Till {
        keeper: Vnum,
        filled_at: Pulse,
    },
    Listing {
        number: u64,
        seller: PlayerName,
        price: PriceRecord,
    },
    Auction {
        number: u64,
        seller: SellerRecord,
        reserve: Gold,
        bidder: Option<PlayerName>,
        ends: Pulse,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MemberRecord {
    pub name: PlayerName,
    pub level: i32,
    pub hidden: bool,
    pub offline_since: Option<Pulse>,
    pub contribution: Contribution,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum PriceRecord {
    Gold(Gold),
    Item(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum SellerRecord {
    Player(PlayerName),
    Keeper(Vnum),
}
