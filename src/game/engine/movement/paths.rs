//! Finding ways through the rooms.

use std::collections::{BTreeMap, VecDeque};

use crate::rules::Direction;
use crate::world::{RoomId, World};

/// A search stops here, which bounds its cost in a large world.
const MAX_ROOMS_SEARCHED: usize = 3000;

pub type Reached = BTreeMap<RoomId, (u64, Option<(RoomId, Direction)>)>;

/// For each room reached: how many steps off it is, and the last of them. It ends early at `goal`.
pub fn search(
    world: &World,
    from: RoomId,
    goal: Option<RoomId>,
    is_open: impl Fn(RoomId, Direction) -> bool,
) -> Reached {
    let (mut reached, mut frontier) = (BTreeMap::from([(from, (0, None))]), VecDeque::from([from]));
    while let Some(room) = frontier.pop_front().filter(|&room| Some(room) != goal && reached.len() < MAX_ROOMS_SEARCHED)
    {
        let (steps, _) = reached[&room];
        for &way in world[room].proto.exits.keys() {
            if let Some(next) = world.beyond(room, way).filter(|next| !reached.contains_key(next) && is_open(room, way))
            {
                reached.insert(next, (steps + 1, Some((room, way))));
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
    route(&search(world, from, Some(goal), is_open), goal).first().copied()
}

pub fn route(reached: &Reached, goal: RoomId) -> Vec<Direction> {
    let last_step = |room: RoomId| reached.get(&room)?.1;
    let mut ways: Vec<Direction> =
        std::iter::successors(last_step(goal), |&(room, _)| last_step(room)).map(|(_, way)| way).collect();
    ways.reverse();
    ways
}
