//! Goods in words, and as clients are sent them.

use super::facts;
use crate::rules::Gold;
use crate::text::{update, words};
use crate::world::{ItemId, World};

/// Lists items and gold, as in "a sword, a tooth (x3) and 5 coins".
pub fn describe(world: &World, items: &[ItemId], gold: Gold, if_nothing: &str) -> String {
    let mut parts = words::tally(items.iter().map(|&item| full_name(world, item)));
    if gold > Gold::NONE {
        parts.push(gold.coins());
    }
    if parts.is_empty() { if_nothing.into() } else { words::list(parts) }
}

/// An item's name, with all that a buyer must know: what it holds, and whether it is used up.
pub fn full_name(world: &World, id: ItemId) -> String {
    let item = &world[id];
    if !item.contents().is_empty() {
        let contents = describe(world, item.contents(), Gold::NONE, "");
        format!("{} (holding {contents})", item.name())
    } else if item.is_used_up() {
        let state = if item.liquid.is_some() { "empty" } else { "spent" };
        format!("{} ({state})", item.name())
    } else {
        item.name().into()
    }
}

/// An item and all that it holds, as clients are sent it.
pub fn thing(world: &World, id: ItemId) -> update::Thing {
    let item = &world[id];
    let contents = item.contents().iter().map(|&inner| thing(world, inner)).collect();
    update::Thing { id: item.serial().0.to_string(), name: item.name().into(), contents }
}

/// An item's full name with its facts on the next line, for `market show` and the like.
pub fn particulars(world: &World, item: ItemId) -> String {
    let name = words::capitalised(&full_name(world, item));
    let facts = facts::of(&world[item]).unwrap_or_default();
    format!("{name}\n{facts}")
}
