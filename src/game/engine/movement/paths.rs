//! Finding ways through the rooms.

use std::collections::{BTreeMap, VecDeque};

use crate::rules::Direction;
use crate::world::{RoomId, World};

/// A search stops here, which bounds its cost in a large world.
const MAX_ROOMS_SEARCHED: usize = 3000;

/// The rooms that a search has reached.
///
/// Each has its distance in steps, and then the room and direction of the last step, which the start room lacks.
pub type Reached = BTreeMap<RoomId, (u64, Option<(RoomId, Direction)>)>;

/// Searches breadth first, through the exits that `is_open` allows. It ends early at `goal`.
pub fn search(
    world: &World,
    from: RoomId,
    goal: Option<RoomId>,
    is_open: impl Fn(RoomId, Direction) -> bool,
) -> Reached {
    let mut reached = Reached::from([(from, (0, None))]);
    let mut frontier = VecDeque::from([from]);
    while let Some(room) = frontier.pop_front() {
        if Some(room) == goal || reached.len() >= MAX_ROOMS_SEARCHED {
            break;
        }
        let (distance, _) = reached[&room];
        for &way in world[room].proto.exits.keys() {
            let Some(next) = world.beyond(room, way) else { continue };
            if reached.contains_key(&next) || !is_open(room, way) {
                continue;
            }
            reached.insert(next, (distance + 1, Some((room, way))));
            frontier.push_back(next);
        }
    }
    reached
}

/// The first step of a shortest path. It is `None` if there is no path, or if `from` is the goal.
pub fn first_step(
    world: &World,
    from: RoomId,
    goal: RoomId,
    is_open: impl Fn(RoomId, Direction) -> bool,
) -> Option<Direction> {
    let reached = search(world, from, Some(goal), is_open);
    route(&reached, goal).first().copied()
}

/// The steps from the start of a search to `goal`. There are none if the search did not reach it.
pub fn route(reached: &Reached, goal: RoomId) -> Vec<Direction> {
    let mut ways = Vec::new();
    let mut room = goal;
    while let Some(&(_, Some((previous, way)))) = reached.get(&room) {
        ways.push(way);
        room = previous;
    }
    ways.reverse();
    ways
}
