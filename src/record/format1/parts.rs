//! The groups into which the conversion gathers format 1's loose fields. Each is the first version of a section.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::types::{Needs, Sighting};
use crate::rules::{Alignment, DoorState, Liquid, Position, Sex, Span, Vnum, WallTime};

/// Who a character is, and how far they have come.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub class: String,
    pub sex: Sex,
    pub title: String,
    pub created: WallTime,
    pub played: Span,
    pub level: i32,
    pub xp: u64,
    pub alignment: Alignment,
}

/// Where a character is, and in what state.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub hp: i32,
    pub mana: i32,
    pub moves: i32,
    pub needs: Needs,
    pub position: Position,
    pub room: Vnum,
}

/// What a player has found out about creatures.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Bestiary {
    pub entries: BTreeMap<Vnum, Sighting>,
    pub insight: BTreeMap<String, u32>,
}

/// What use has made of an item.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ItemState {
    pub uses: Option<u32>,
    pub liquid: Option<Liquid>,
    pub poisoned: bool,
    pub lid: Option<DoorState>,
}
