//! Where the middle of a scattered group is.

use std::collections::{BTreeMap, VecDeque};

use crate::area::RoomFlag;
use crate::game::Game;
use crate::rules::{DoorState, PlayerName};
use crate::world::{RoomId, World};

/// The search from each player stops here, which bounds its cost in a large world.
const MAX_ROOMS_SEARCHED: usize = 3000;

/// The room that all can walk to with the least sum of squared distances, or else the proposer's.
pub fn of_group(game: &Game, names: &[&PlayerName], proposer: &PlayerName) -> RoomId {
    let room_of = |name: &PlayerName| game.world.player_named(name).map(|id| game.world[id].room());
    let rooms: Vec<RoomId> = names.iter().filter_map(|name| room_of(name)).collect();
    let fallback = room_of(proposer).or(rooms.first().copied()).unwrap_or(game.start_room);
    if let Some(&only) = rooms.first().filter(|&first| rooms.iter().all(|room| room == first)) {
        return only;
    }
    let maps: Vec<BTreeMap<RoomId, u64>> = rooms.iter().map(|&room| distances(&game.world, room)).collect();
    let cost = |room: RoomId| maps.iter().map(|map| map.get(&room).map(|steps| steps * steps)).sum::<Option<u64>>();
    let candidates = maps
        .first()
        .into_iter()
        .flat_map(BTreeMap::keys)
        .filter_map(|&room| Some((cost(room)?, room != fallback, room)));
    candidates.min().map_or(fallback, |(.., room)| room)
}

fn distances(world: &World, from: RoomId) -> BTreeMap<RoomId, u64> {
    let (mut steps, mut frontier) = (BTreeMap::from([(from, 0)]), VecDeque::from([from]));
    while let Some(room) = frontier.pop_front().filter(|_| steps.len() < MAX_ROOMS_SEARCHED) {
        let ways = world[room].proto.exits.keys().filter(|&&way| world[room].door_state(way) != DoorState::Locked);
        for next in ways.filter_map(|&way| world.beyond(room, way)) {
            if !(steps.contains_key(&next)
                || world[next].has(RoomFlag::DeathTrap)
                || world[next].has(RoomFlag::StaffOnly))
            {
                steps.insert(next, steps[&room] + 1);
                frontier.push_back(next);
            }
        }
    }
    steps
}
