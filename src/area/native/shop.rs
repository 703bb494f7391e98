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
    /// Required. The keeper's vnum.
    keeper: Option<Vnum>,
    /// The objects that it never runs out of.
    sells: Vec<Vnum>,
    /// The object types that it buys.
    buys: Vec<ObjectType>,
    /// The percentage of an object's value that players pay; 120 by default.
    markup: Option<u32>,
    /// The percentage that they are paid, at most `markup`; 50 by default.
    offer: Option<u32>,
    /// First and last open hours, as in `[[6, 20]]`; always open by default.
    hours: Vec<[u32; 2]>,
    /// The classes, races and alignments that are not served.
    refuses: Vec<Group>,
    /// The keeper's gold, topped up each game day; 5000 by default.
    purse: Option<u32>,
    /// Objects that the keeper may auction, from their `value` up.
    auctions: Vec<Vnum>,
    /// Where the keeper trades; anywhere by default.
    rooms: Vec<Vnum>,
    /// Object types that it buys only if they match a filter.
    buys_only: Vec<FilterSpec>,
    /// Whether the keeper can be attacked.
    may_be_fought: bool,
    /// Whether the purse never runs out.
    endless_gold: bool,
    /// The keeper's words by occasion, which may name `{price}` and the customer's `{name}`.
    says: BTreeMap<Remark, String>,
}

// One entry of `buys_only`.
#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct FilterSpec {
    /// Required. The object type.
    #[serde(rename = "type")]
    kind: ObjectType,
    /// Keywords and flags in capitals, joined by `|` (or), `&` (and), `^` (not) and brackets.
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
