//! Shops.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{ObjectProto, ObjectType};
use crate::area::Source;
use crate::rules::{Gold, Group, Vnum, named};

/// What a keeper sells and buys, at what prices, when and to whom.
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
    pub refuses: Vec<Group>,
    pub may_be_fought: bool,
    /// What the keeper has to buy with, each game day.
    pub purse: Gold,
    pub endless_gold: bool,
    /// Objects that the keeper puts up for auction now and then.
    pub auctions: Vec<Vnum>,
    /// The keeper's own words. In them `{price}` stands for the sum, and `{name}` for the customer.
    pub says: BTreeMap<Remark, String>,
}

named! {
    /// A time at which a keeper may say something, in the order of CircleMUD's files.
    pub enum Remark as "keeper's remark" {
        NotInStock, NotCarried, NotWanted, KeeperIsShort, CustomerIsShort, CustomerBuys, CustomerSells,
    }
}

impl Shop {
    pub const USUAL_PURSE: Gold = Gold(5000);

    pub fn plain(source: Source, keeper: Option<Vnum>) -> Shop {
        Shop {
            source,
            keeper,
            rooms: Vec::new(),
            sells: Vec::new(),
            buys: Vec::new(),
            markup: 120,
            offer: 50,
            hours: Vec::new(),
            refuses: Vec::new(),
            may_be_fought: false,
            purse: Shop::USUAL_PURSE,
            endless_gold: false,
            auctions: Vec::new(),
            says: BTreeMap::new(),
        }
    }

    /// Whether it is open at that game hour. A span such as 20 to 4 runs through midnight.
    pub fn is_open_at(&self, hour: u32) -> bool {
        let covers = |span: &RangeInclusive<u32>| {
            span.contains(&hour) || (span.is_empty() && (hour >= *span.start() || hour <= *span.end()))
        };
        self.hours.is_empty() || self.hours.iter().any(covers)
    }
}

impl Buys {
    pub fn accepts(&self, object: &ObjectProto) -> bool {
        object.kind == self.kind
            && (self.filter.is_empty() || crate::area::legacy::circle::filter::accepts(&self.filter, object))
    }
}

/// One type of object that a shop buys.
#[derive(Debug, Clone, PartialEq)]
pub struct Buys {
    pub kind: ObjectType,
    /// CircleMUD's expression over keywords and flags; empty takes all of the type.
    pub filter: String,
}
