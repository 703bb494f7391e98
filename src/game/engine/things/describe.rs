//! Goods in words, and as clients are sent them.

use crate::rules::Gold;
use crate::text::{update, words};
use crate::world::{ItemId, World};

/// "a sword, a tooth (x3) and 5 coins".
pub fn describe(world: &World, items: &[ItemId], gold: Gold, if_nothing: &str) -> String {
    let mut parts = words::tally(items.iter().map(|&item| full_name(world, item)));
    parts.extend((gold > Gold::NONE).then(|| gold.coins()));
    if parts.is_empty() { if_nothing.into() } else { words::list(parts) }
}

/// With all that a buyer must know: what it holds, and whether it is used up.
pub fn full_name(world: &World, id: ItemId) -> String {
    let item = &world[id];
    match item.contents() {
        [] if item.is_used_up() => {
            format!("{} ({})", item.name(), if item.liquid.is_some() { "empty" } else { "spent" })
        }
        [] => item.name().into(),
        contents => format!("{} (holding {})", item.name(), describe(world, contents, Gold::NONE, "")),
    }
}

pub fn thing(world: &World, id: ItemId) -> update::Thing {
    let contents = world[id].contents().iter().map(|&inner| thing(world, inner)).collect();
    update::Thing { id: world[id].serial().0.to_string(), name: world[id].name().into(), contents }
}

/// For `market show` and the like.
pub fn particulars(world: &World, item: ItemId) -> String {
    let facts = crate::game::engine::things::facts::of(&world[item]).unwrap_or_default();
    format!("{}\n{facts}", words::capitalised(&full_name(world, item)))
}
