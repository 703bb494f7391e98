//! Rooms, their exits and their doors.

use std::ops::RangeInclusive;

use enumset::EnumSet;
use litemap::LiteMap;

use super::{Extra, ZoneId};
use crate::area::{Restriction, Source};
use crate::rules::{Direction, DoorState, Sector, Vnum, named};
use crate::text::Markup;

named! {
    /// A rule that holds in a room, or a service that it offers.
    pub enum RoomFlag as "room flag" {
        Dark, Indoors, Peaceful, NoMobiles, NoMagic, NoRecall, NoTrack, Soundproof, Tunnel, Private, StaffOnly,
        DeathTrap, Market, Bank, PetShop, Donation,
    }
}

/// How fast one recovers somewhere, in percent of the usual.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Recovery {
    /// The percentage for hit points and moves; 100 by default.
    pub hp: u16,
    /// The percentage for mana; 100 by default.
    pub mana: u16,
}

impl Default for Recovery {
    fn default() -> Recovery {
        Recovery { hp: 100, mana: 100 }
    }
}

/// A room as its builder wrote it.
#[derive(Debug, Clone, PartialEq)]
pub struct RoomProto {
    pub vnum: Vnum,
    pub source: Source,
    pub zone: ZoneId,
    pub name: Markup,
    pub description: Markup,
    /// What a player in the browser reads instead, if it is not empty.
    pub browser_description: Markup,
    pub sector: Sector,
    pub flags: EnumSet<RoomFlag>,
    /// The players who may come in.
    pub restriction: Restriction,
    pub levels: Option<RangeInclusive<i32>>,
    /// The name of the clan whose members alone may come in.
    pub clan: Option<String>,
    pub recovery: Recovery,
    /// Where a pet shop's animals are, if not in the room whose vnum is one higher.
    pub pets_from: Option<Vnum>,
    pub floor: u32,
    pub exits: Exits,
    pub passages: Vec<Passage>,
    pub extras: Vec<Extra>,
    /// Lines that those in it are told now and then.
    pub ambient: Vec<String>,
    pub changes: Vec<super::RoomChange>,
    /// Only the prototype that one of the `changes` has made has this.
    pub covering: Option<Box<super::Covering>>,
    pub triggers: Vec<Vnum>,
    pub programs: Vec<super::Program>,
    pub allow: super::Waivers,
}

impl RoomProto {
    pub fn plain(vnum: Vnum, source: Source, name: Markup, description: Markup) -> RoomProto {
        RoomProto {
            vnum,
            source,
            zone: ZoneId::default(),
            name,
            description,
            browser_description: Markup::default(),
            sector: Sector::Inside,
            flags: EnumSet::empty(),
            restriction: Restriction::default(),
            levels: None,
            clan: None,
            recovery: Recovery::default(),
            pets_from: None,
            floor: 0,
            exits: Exits::new(),
            passages: Vec::new(),
            extras: Vec::new(),
            ambient: Vec::new(),
            changes: Vec::new(),
            covering: None,
            triggers: Vec::new(),
            programs: Vec::new(),
            allow: Default::default(),
        }
    }

    pub fn has(&self, flag: RoomFlag) -> bool {
        self.flags.contains(flag)
    }

    /// The rooms that its exits and passages lead to, at any time.
    pub fn ways_out(&self) -> impl Iterator<Item = Vnum> {
        let exits = self.exits.values().filter_map(|exit| exit.to);
        let at_times = self.changes.iter().flat_map(|change| change.opens.values().copied());
        exits.chain(at_times).chain(self.passages.iter().map(|passage| passage.to))
    }

    pub fn is_ever_covered(&self) -> bool {
        self.changes.iter().any(|change| change.covered.is_some())
    }

    pub fn is_outdoors(&self) -> bool {
        !self.has(RoomFlag::Indoors) && !matches!(self.sector, Sector::Inside | Sector::Underwater)
    }
}

/// The exits of a room, in order. A `BTreeMap` would keep space for eleven in every room.
pub type Exits = LiteMap<Direction, Exit>;

/// A way out of a room, in one direction.
#[derive(Debug, Clone, PartialEq)]
pub struct Exit {
    pub line: u32,
    /// `None` can be looked at but not taken.
    pub to: Option<Vnum>,
    pub description: Markup,
    pub door: Option<Box<Door>>,
}

impl Exit {
    pub fn plain(to: Vnum) -> Exit {
        Exit { line: 0, to: Some(to), description: Markup::default(), door: None }
    }
}

/// A way out that has no direction. A player takes it by one of its keywords.
#[derive(Debug, Clone, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Passage {
    /// Required. A player types one of these, alone or after `enter`, `climb` or `go`.
    pub keywords: String,
    /// Required. The room that it leads to.
    pub to: Vnum,
}

/// One side of a door. The room beyond has the other side.
#[derive(Debug, Clone, PartialEq)]
pub struct Door {
    pub keywords: String,
    pub key: Option<Vnum>,
    pub pickproof: bool,
    pub hidden: bool,
    /// Restored at each reset. Imported worlds use `Action::Door` instead.
    pub reset_state: Option<DoorState>,
}

impl Door {
    pub fn name(&self) -> &str {
        self.keywords.split_whitespace().next().unwrap_or("door")
    }
}
