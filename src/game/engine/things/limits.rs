//! What may go where. Every way of moving an item asks here first.

use crate::area::ObjectFlag;
use crate::game::core::{Game, Outcome};
use crate::rules::{Stat, progress};
use crate::world::{Burden, CharId, ItemId, RoomId, World};

/// The most items that a character can carry loose, not counting what is worn or in bags.
pub const MAX_CARRIED: usize = 60;
/// The most items on one character, or in one container, at any depth.
pub const MAX_ITEMS: usize = 1000;
const MAX_ON_FLOOR: usize = 1000;
pub const MAX_NESTING: usize = 8;

pub fn weight_limit(world: &World, who: CharId) -> i64 {
    let usual = progress::carry_weight(world[who].level, world[who].stat(Stat::Str));
    usual * world[who].size().carrying_percent() / 100
}

/// Whether `who` could take `incoming` once `outgoing` has left their hands. The refusal is worded for `reader`.
pub fn room_for(world: &World, reader: CharId, who: CharId, incoming: &[ItemId], outgoing: &[ItemId]) -> Outcome {
    let subject = if reader == who { "You" } else { world[who].name() };
    // A limit applies only to what grows, so someone who is over it can still trade down.
    if incoming.len() > outgoing.len() && world[who].carried().len() + incoming.len() - outgoing.len() > MAX_CARRIED {
        refuse!("{subject} cannot carry that many things.");
    }
    let from_elsewhere = incoming.iter().copied().filter(|&item| world.bearer(item) != Some(who));
    let added = world.burden_of_all(from_elsewhere);
    let removed = world.burden_of_all(outgoing.iter().copied());
    let total = world.burden(who) + added;
    let too_many_in_all = added.count > removed.count && total.count - removed.count > MAX_ITEMS;
    if too_many_in_all {
        refuse!("{subject} cannot carry that many things.");
    }
    let too_heavy = added.weight > removed.weight && total.weight - removed.weight > weight_limit(world, who);
    if too_heavy {
        refuse!("{subject} cannot carry that much weight.");
    }
    Ok(())
}

/// Refuses an item that is in a party's pool. Such an item can be worn or wielded, and nothing else.
pub fn must_be_own(game: &Game, item: ItemId) -> Outcome {
    let Some(party) = game.world[item].pool() else { return Ok(()) };
    let name = game.world[item].name();
    let owner = game.pool_name(party).unwrap_or_default();
    refuse!("{name} is pooled, and belongs to {owner} until the share. You can 'stash' it, or give it to a member.")
}

/// Whether an item may leave its owner, by any means.
pub fn may_part_with(game: &Game, item: ItemId) -> Outcome {
    must_be_own(game, item)?;
    must_not_cling(game, item)
}

pub fn must_not_cling(game: &Game, item: ItemId) -> Outcome {
    if game.world[item].has(ObjectFlag::Cursed) {
        refuse!("You cannot let go of {}: it is cursed.", game.world[item].name());
    }
    Ok(())
}

pub fn must_be_empty(game: &Game, item: ItemId) -> Outcome {
    if !game.world[item].contents().is_empty() {
        refuse!("There are things in {}. Empty it first.", game.world[item].name());
    }
    Ok(())
}

pub fn room_on_floor(world: &World, room: RoomId) -> Outcome {
    if world[room].items().len() >= MAX_ON_FLOOR {
        refuse!("There is no room to put anything else down here.");
    }
    Ok(())
}

pub fn must_be_open_container(world: &World, container: ItemId) -> Outcome {
    let holder = &world[container];
    if holder.proto.container().is_none() {
        refuse!("You cannot put things in {}.", holder.name());
    }
    if holder.is_shut() {
        refuse!("{} is closed.", holder.name());
    }
    Ok(())
}

/// Whether an item can be put in a container.
pub fn room_inside(world: &World, container: ItemId, item: ItemId) -> Outcome {
    let name = world[container].name();
    must_be_open_container(world, container)?;
    if item == container {
        refuse!("You cannot put {name} inside itself.");
    }
    if !has_room(world, container, world.burden_of(item)) {
        refuse!("There is no room in {name} for {}.", world[item].name());
    }
    if world.nesting_of(item) >= MAX_NESTING {
        refuse!("Containers go only {MAX_NESTING} deep.");
    }
    Ok(())
}

/// Whether one new thing of that weight can be made in a container. It adds to all that is around it, and to its bearer.
pub fn room_for_new(world: &World, container: ItemId, weight: i64) -> Outcome {
    let is_full = |outer: ItemId| world.burden_of(outer).count > MAX_ITEMS;
    if !has_room(world, container, Burden { weight, count: 1 }) || world.outwards(container).any(is_full) {
        refuse!("There is no room in {} for that.", world[container].name());
    }
    if world.bearer(container).is_some_and(|bearer| world.burden(bearer).count >= MAX_ITEMS) {
        refuse!("You cannot carry that many things.");
    }
    Ok(())
}

fn has_room(world: &World, container: ItemId, added: Burden) -> bool {
    let holder = &world[container];
    let own = Burden { weight: holder.proto.weight.into(), count: 1 };
    let filled = world.burden_of(container) + added - own;
    let capacity = holder.proto.container().map_or(0, |container| container.capacity);
    filled.weight <= i64::from(capacity) && filled.count <= MAX_ITEMS
}
