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
    pub const USUAL_OFFER: u32 = 50;
    /// What the best charisma takes off a price, in percent.
    pub const MOST_DISCOUNT: i32 = 10;

    pub fn plain(source: Source, keeper: Option<Vnum>) -> Shop {
        Shop {
            source,
            keeper,
            rooms: Vec::new(),
            sells: Vec::new(),
            buys: Vec::new(),
            markup: 120,
            offer: Shop::USUAL_OFFER,
            hours: Vec::new(),
            refuses: Vec::new(),
            may_be_fought: false,
            purse: Shop::USUAL_PURSE,
            endless_gold: false,
            auctions: Vec::new(),
            says: BTreeMap::new(),
        }
    }

    /// What it asks for a thing of that value.
    ///
    /// A discount in percent counts up to the most, but never so far that the keeper would buy it back for more.
    pub fn price(&self, value: Gold, discount: i32) -> Gold {
        let discount = discount.clamp(-Shop::MOST_DISCOUNT, Shop::MOST_DISCOUNT);
        let discounted_markup = u64::from(self.markup) * (100 - discount) as u64 / 100;
        let percent = discounted_markup.max(self.offer.into());
        Gold((value.0 * percent).div_ceil(100).max(1))
    }

    /// What it pays for a thing of that value. ROM's keepers pay half for what they have already.
    pub fn offer_for(&self, value: Gold, is_in_stock: bool) -> Gold {
        let offer = value.0 * u64::from(self.offer) / 100;
        Gold(if is_in_stock && self.source.plays_like_rom() { offer / 2 } else { offer })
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
