use serde::Deserialize;

use super::Entry;
use crate::area::{Anti, Buys, Findings, ObjectType, Shop};
use crate::rules::{Gold, Vnum};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ShopSpec {
    keeper: Option<Vnum>,
    sells: Vec<Vnum>,
    buys: Vec<ObjectType>,
    markup: Option<u32>,
    offer: Option<u32>,
    hours: Vec<[u32; 2]>,
    refuses: Vec<Anti>,
    purse: Option<u32>,
    auctions: Vec<Vnum>,
}

pub fn build(entry: Entry<ShopSpec>, findings: &mut Findings) -> Shop {
    let (spec, mut fields) = entry.open("the shop", findings);
    fields.vnum = fields.required("keeper", spec.keeper);
    let markup = fields.within("markup", spec.markup.unwrap_or(120), 0..=100_000);
    let hours = |[open, close]: [u32; 2]| fields.within("hours", open, 0..=23)..=fields.within("hours", close, 0..=23);
    Shop {
        hours: spec.hours.into_iter().map(hours).collect(),
        keeper: spec.keeper,
        rooms: Vec::new(),
        sells: spec.sells,
        buys: spec.buys.into_iter().map(|kind| Buys { kind, filter: String::new() }).collect(),
        markup,
        offer: fields.within("offer", spec.offer.unwrap_or(50.min(markup)), 0..=markup),
        refuses: spec.refuses.into_iter().collect(),
        may_be_fought: false,
        purse: spec.purse.map_or(Shop::USUAL_PURSE, |gold| Gold(gold.into())),
        endless_gold: false,
        auctions: spec.auctions,
        source: fields.source,
    }
}
