use std::ops::RangeInclusive;

use enumset::EnumSet;

use super::{Anti, ObjectType};
use crate::area::Source;
use crate::rules::Vnum;

#[derive(Debug, Clone, PartialEq)]
pub struct Shop {
    pub source: Source,
    pub keeper: Option<Vnum>,
    /// Empty means wherever the keeper is.
    pub rooms: Vec<Vnum>,
    pub sells: Vec<Vnum>,
    pub buys: Vec<Buys>,
    /// What a player pays, in percent of the value.
    pub markup: u32,
    /// What a player is paid, likewise.
    pub offer: u32,
    /// Empty means always open.
    pub hours: Vec<RangeInclusive<u32>>,
    pub refuses: EnumSet<Anti>,
    pub may_be_fought: bool,
    pub endless_gold: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Buys {
    pub kind: ObjectType,
    /// CircleMUD's expression over keywords and flags; empty takes all of the type.
    pub filter: String,
}
