//! What may go where. Every way of moving an item asks here first.

use crate::area::ObjectFlag;
use crate::game::core::{Game, Outcome};
use crate::rules::{Stat, progress};
use crate::world::{Burden, CharId, ItemId, RoomId, World};

/// Loose in the hands, not counting what is worn or in bags.
pub const MAX_CARRIED: usize = 60;
/// On one character, or in one container, at any depth.
const MAX_ITEMS: usize = 1000;
const MAX_ON_FLOOR: usize = 1000;
const MAX_NESTING: usize = 8;

pub fn weight_limit(world: &World, who: CharId) -> i64 {
    progress::carry_weight(world[who].level, world[who].stat(Stat::Str))
}

/// Whether `who` could take `incoming` once `outgoing` has left their hands. The refusal is worded for `reader`.
pub fn room_for(world: &World, reader: CharId, who: CharId, incoming: &[ItemId], outgoing: &[ItemId]) -> Outcome {
    let subject = if reader == who { "You" } else { world[who].name() };
    let from_elsewhere = incoming.iter().copied().filter(|&item| world.bearer(item) != Some(who));
    let (added, removed) = (world.load_of_all(from_elsewhere), world.load_of_all(outgoing.iter().copied()));
    let Burden { weight, count } = world.burden(who) + added;
    let fills_hands =
        incoming.len() > outgoing.len() && world[who].carried().len() + incoming.len() - outgoing.len() > MAX_CARRIED;
    if fills_hands || (added.count > removed.count && count - removed.count > MAX_ITEMS) {
        refuse!("{subject} cannot carry that many things.");
    }
    if added.weight > removed.weight && weight - removed.weight > weight_limit(world, who) {
        refuse!("{subject} cannot carry that much weight.");
    }
    Ok(())
}

/// What is pooled can be worn or wielded, and nothing else.
pub fn must_be_own(game: &Game, item: ItemId) -> Outcome {
    let Some(party) = game.world[item].pool() else { return Ok(()) };
    refuse!(
        "{} is pooled, and belongs to {} until the share. You can 'stash' it.",
        game.world[item].name(),
        game.pool_name(party).unwrap_or_default()
    )
}

/// Whether it may leave its owner, by any road.
pub fn may_part_with(game: &Game, item: ItemId) -> Outcome {
    must_be_own(game, item)?;
    if game.world[item].has(ObjectFlag::Cursed) {
        refuse!("You cannot let go of {}: it is cursed.", game.world[item].name());
    }
    Ok(())
}

pub fn room_on_floor(world: &World, room: RoomId) -> Outcome {
    if world[room].items().len() >= MAX_ON_FLOOR {
        refuse!("There is no room to put anything else down here.")
    } else {
        Ok(())
    }
}

/// `item` is `None` for coins.
pub fn room_inside(world: &World, container: ItemId, item: Option<ItemId>) -> Outcome {
    let name = world[container].name();
    let Some(capacity) = world[container].proto.container().map(|container| i64::from(container.capacity)) else {
        refuse!("You cannot put things in {name}.");
    };
    let (load, depth) =
        item.map_or((Burden { weight: 0, count: 1 }, 1), |item| (world.load_of(item), world.depth_of(item)));
    let filled = world.load_of_all(world[container].contents().iter().copied()) + load;
    if world[container].is_shut() {
        refuse!("{name} is closed.");
    } else if item == Some(container) {
        refuse!("You cannot put {name} inside itself.");
    } else if filled.weight > capacity || filled.count > MAX_ITEMS {
        refuse!("There is no room in {name} for {}.", item.map_or("that".into(), |item| world[item].name()));
    } else if depth >= MAX_NESTING {
        refuse!("Containers go only {MAX_NESTING} deep.");
    }
    Ok(())
}
