//! Goods in words, and as clients are sent them.

use super::facts;
use crate::rules::Gold;
use crate::text::{update, words};
use crate::world::{ItemId, World};

/// The most kinds of thing that are named in passing. It is as many as anyone can carry.
const MOST_KINDS: usize = 60;
/// A container with more things than this is said in passing to hold so many.
const MOST_CONTENTS: usize = 20;

/// Lists items and gold, as in "a sword, a tooth (x3) and 5 coins".
pub fn describe(world: &World, items: &[ItemId], gold: Gold, if_nothing: &str) -> String {
    let mut parts = words::tally(items.iter().map(|&item| full_name(world, item)));
    if parts.len() > MOST_KINDS {
        let others = words::count(parts.len() - MOST_KINDS, "other kind");
        parts.truncate(MOST_KINDS);
        parts.push(format!("{others} of thing"));
    }
    if gold > Gold::NONE {
        parts.push(world.coins(gold));
    }
    if parts.is_empty() { if_nothing.into() } else { words::list(parts) }
}

/// An item's name, with what it holds and whether it is used up. It is short enough for a list or a broadcast.
pub fn full_name(world: &World, id: ItemId) -> String {
    let held = world.burden_of(id).count - 1;
    if held > MOST_CONTENTS {
        format!("{} (holding {held} things)", with_numbers(world, id))
    } else {
        exact_name(world, id)
    }
}

/// Like `full_name`, with all that a buyer must know however long that is.
fn exact_name(world: &World, id: ItemId) -> String {
    let item = &world[id];
    if !item.contents().is_empty() {
        format!("{} (holding {})", with_numbers(world, id), contents(world, id))
    } else if item.is_used_up() {
        let state = if item.liquid.is_some() { "empty" } else { "spent" };
        format!("{} ({state})", item.name())
    } else {
        with_numbers(world, id)
    }
}

/// An item's name. That of a rolled one says too little by itself, so its numbers follow.
pub fn with_numbers(world: &World, id: ItemId) -> String {
    let item = &world[id];
    match facts::of_roll(world.rules(), &item.proto) {
        Some(numbers) => format!("{} ({numbers})", item.name()),
        None => item.name().into(),
    }
}

/// All that is in a container, at any depth.
pub fn contents(world: &World, container: ItemId) -> String {
    words::list(words::tally(world[container].contents().iter().map(|&item| exact_name(world, item))))
}

/// An item and all that it holds, as clients are sent it.
pub fn thing(world: &World, id: ItemId) -> update::Thing {
    let item = &world[id];
    let contents = item.contents().iter().map(|&inner| thing(world, inner)).collect();
    update::Thing { id: item.serial().0.to_string(), name: with_numbers(world, id), contents, particulars: None }
}

/// Like `thing`, with all that tells each item from another of its name.
pub fn thing_in_full(world: &World, id: ItemId) -> update::Thing {
    let item = &world[id];
    let state = match (item.is_used_up(), item.liquid) {
        (true, Some(_)) => "empty",
        (true, None) => "spent",
        (false, _) if item.uses_lacking() > 0 => "partly used",
        (false, _) => "",
    };
    let facts = facts::of(world.rules(), item).unwrap_or_default();
    let worth = if item.contents().is_empty() { item.value() } else { item.proto.value };
    update::Thing {
        id: item.serial().0.to_string(),
        name: with_numbers(world, id),
        contents: item.contents().iter().map(|&inner| thing_in_full(world, inner)).collect(),
        particulars: Some(update::Particulars { worth: worth.0, state, facts }),
    }
}

/// An item's full name, without the numbers of a roll, which its facts have.
pub fn name_beside_facts(world: &World, item: ItemId) -> String {
    let is_rolled = world[item].proto.rolled.is_some() && world[item].contents().is_empty();
    if is_rolled { world[item].name().into() } else { exact_name(world, item) }
}

/// An item's full name with its facts on the next line, for `market show` and the like.
pub fn particulars(world: &World, item: ItemId) -> String {
    let name = words::capitalised(&name_beside_facts(world, item));
    let facts = facts::of(world.rules(), &world[item]).unwrap_or_default();
    format!("{name}\n{facts}")
}
