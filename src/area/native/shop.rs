//! Reads a `[[shop]]`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Entry;
use crate::area::{Buys, Findings, ObjectType, Remark, Shop};
use crate::rules::{Gold, Group, Vnum};

// A `[[shop]]` table.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShopSpec {
    keeper: Option<Vnum>,
    sells: Vec<Vnum>,
    buys: Vec<ObjectType>,
    markup: Option<u32>,
    offer: Option<u32>,
    hours: Vec<[u32; 2]>,
    refuses: Vec<Group>,
    purse: Option<u32>,
    auctions: Vec<Vnum>,
    rooms: Vec<Vnum>,
    buys_only: Vec<FilterSpec>,
    may_be_fought: bool,
    endless_gold: bool,
    says: BTreeMap<Remark, String>,
}

// One entry of `buys_only`.
#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct FilterSpec {
    #[serde(rename = "type")]
    kind: ObjectType,
    #[serde(default)]
    filter: String,
}

pub fn build(entry: Entry<ShopSpec>, findings: &mut Findings) -> Shop {
    let (spec, mut fields) = entry.open("the shop", findings);
    fields.vnum = fields.required_unless_imported("keeper", spec.keeper);
    let markup = fields.within("markup", spec.markup.unwrap_or(120), 0..=100_000);
    let hours = |[open, close]: [u32; 2]| fields.within("hours", open, 0..=23)..=fields.within("hours", close, 0..=23);
    let unfiltered = spec.buys.into_iter().map(|kind| Buys { kind, filter: String::new() });
    let filtered = spec.buys_only.into_iter().map(|FilterSpec { kind, filter }| Buys { kind, filter });
    Shop {
        hours: spec.hours.into_iter().map(hours).collect(),
        keeper: spec.keeper,
        rooms: spec.rooms,
        sells: spec.sells,
        buys: unfiltered.chain(filtered).collect(),
        markup,
        offer: fields.within("offer", spec.offer.unwrap_or(Shop::USUAL_OFFER.min(markup)), 0..=markup),
        refuses: spec.refuses,
        may_be_fought: spec.may_be_fought,
        purse: spec.purse.map_or(Shop::USUAL_PURSE, |gold| Gold(gold.into())),
        endless_gold: spec.endless_gold,
        auctions: spec.auctions,
        says: spec.says,
        source: fields.source,
    }
}
