use std::collections::BTreeMap;

use enumset::EnumSet;

use super::Extra;
use crate::area::Source;
use crate::rules::mobile_table::Row;
use crate::rules::{Affect, Alignment, Attack, Element, Gold, Position, Sex, Vnum, named};
use crate::text::Markup;

named! {
    pub enum MobileFlag as "mobile flag" {
        Sentinel, StayArea, Scavenger, Aggressive, AttacksGood, AttacksNeutral, AttacksEvil, Wimpy, Memory, Helper,
        Protected, Aware, NoCharm, NoSummon, NoSleep, NoBash, NoBlind,
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct MobileProto {
    pub vnum: Vnum,
    pub source: Source,
    pub keywords: String,
    /// As used in a sentence: "a grey heron".
    pub name: String,
    /// Its line in a room.
    pub look: Markup,
    pub description: Markup,
    pub extras: Vec<Extra>,
    pub level: i32,
    pub stats: Row,
    pub attack: Attack,
    pub gold: Gold,
    /// `None` follows from its level and toughness.
    pub xp: Option<u64>,
    pub alignment: Alignment,
    pub sex: Sex,
    pub position: Position,
    pub flags: EnumSet<MobileFlag>,
    pub affects: EnumSet<Affect>,
    pub resist: BTreeMap<Element, i32>,
    pub triggers: Vec<Vnum>,
}

impl MobileProto {
    pub fn has(&self, flag: MobileFlag) -> bool {
        self.flags.contains(flag)
    }
}
