//! Finding ways through the rooms.

use std::collections::{BTreeMap, VecDeque};

use crate::rules::Direction;
use crate::world::{RoomId, World};

/// A search stops here, which bounds its cost in a large world.
const MAX_ROOMS_SEARCHED: usize = 3000;

/// For each room reached: how many steps off it is, and the first of them. It ends early at `goal`.
pub fn search(
    world: &World,
    from: RoomId,
    goal: Option<RoomId>,
    is_open: impl Fn(RoomId, Direction) -> bool,
) -> BTreeMap<RoomId, (u64, Option<Direction>)> {
    let (mut reached, mut frontier) = (BTreeMap::from([(from, (0, None))]), VecDeque::from([from]));
    while let Some(room) = frontier.pop_front().filter(|&room| Some(room) != goal && reached.len() < MAX_ROOMS_SEARCHED)
    {
        let (steps, first) = reached[&room];
        for &way in world[room].proto.exits.keys() {
            if let Some(next) = world.beyond(room, way).filter(|next| !reached.contains_key(next) && is_open(room, way))
            {
                reached.insert(next, (steps + 1, first.or(Some(way))));
                frontier.push_back(next);
            }
        }
    }
    reached
}

/// `None` if there is no way, or no need of one.
pub fn first_step(
    world: &World,
    from: RoomId,
    goal: RoomId,
    is_open: impl Fn(RoomId, Direction) -> bool,
) -> Option<Direction> {
    search(world, from, Some(goal), is_open).get(&goal)?.1
}
