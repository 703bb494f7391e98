//! Where the middle of a scattered group is.

use crate::area::RoomFlag;
use crate::game::core::Game;
use crate::game::engine::movement::paths;
use crate::rules::{DoorState, PlayerName};
use crate::world::RoomId;

/// The room that all can walk to with the least sum of squared distances, or else the proposer's.
pub fn of_group(game: &Game, names: &[&PlayerName], proposer: &PlayerName) -> RoomId {
    let world = &game.world;
    let room_of = |name: &PlayerName| world.player_named(name).map(|id| world[id].room());
    let rooms: Vec<RoomId> = names.iter().filter_map(|name| room_of(name)).collect();
    let fallback = room_of(proposer).or(rooms.first().copied()).unwrap_or(game.start_room);
    if let Some(&only) = rooms.first().filter(|&first| rooms.iter().all(|room| room == first)) {
        return only;
    }
    let is_walkable = |room: RoomId, way| {
        let is_safe = |to: RoomId| !(world[to].has(RoomFlag::DeathTrap) || world[to].has(RoomFlag::StaffOnly));
        world[room].door_state(way) != DoorState::Locked && world.beyond(room, way).is_some_and(is_safe)
    };
    let maps: Vec<_> = rooms.iter().map(|&room| paths::search(world, room, None, is_walkable)).collect();
    let cost =
        |room: RoomId| maps.iter().map(|map| map.get(&room).map(|(steps, _)| steps * steps)).sum::<Option<u64>>();
    let candidates = maps
        .first()
        .into_iter()
        .flat_map(|map| map.keys())
        .filter_map(|&room| Some((cost(room)?, room != fallback, room)));
    candidates.min().map_or(fallback, |(.., room)| room)
}
