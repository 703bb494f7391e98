//! Finding the room in the middle of a scattered party, where the loot that nobody won is dropped.

use crate::area::RoomFlag;
use crate::game::core::Game;
use crate::game::engine::movement::paths::{self, Reached};
use crate::rules::{Direction, DoorState, PlayerName};
use crate::world::{RoomId, World};

/// The room that all can walk to with the least sum of squared distances, or else the proposer's.
pub(super) fn of_players(game: &Game, names: &[&PlayerName], proposer: &PlayerName) -> RoomId {
    let world = &game.world;
    let room_of = |name: &PlayerName| world.player_named(name).map(|id| world[id].room());
    let rooms: Vec<RoomId> = names.iter().filter_map(|name| room_of(name)).collect();
    let Some(&first) = rooms.first() else {
        return room_of(proposer).unwrap_or(game.start_room);
    };
    if rooms.iter().all(|&room| room == first) {
        return first;
    }

    let fallback = room_of(proposer).unwrap_or(first);
    let search_from = |&start: &RoomId| paths::search(world, start, None, |room, way| is_walkable(world, room, way));
    let searches: Vec<Reached> = rooms.iter().map(search_from).collect();
    let candidates = searches[0].keys().filter_map(|&room| Some((room, sum_of_squares(&searches, room)?)));
    // The proposer's room wins a tie.
    match candidates.min_by_key(|&(room, cost)| (cost, room != fallback)) {
        Some((room, _)) => room,
        None => fallback,
    }
}

fn is_walkable(world: &World, room: RoomId, way: Direction) -> bool {
    let is_safe = |to: RoomId| !world[to].has(RoomFlag::DeathTrap) && !world[to].has(RoomFlag::StaffOnly);
    world[room].door_state(way) != DoorState::Locked && world.beyond(room, way).is_some_and(is_safe)
}

/// The sum of everyone's squared distance to the room, or `None` if someone cannot reach it.
fn sum_of_squares(searches: &[Reached], room: RoomId) -> Option<u64> {
    let mut sum = 0;
    for reached in searches {
        let (steps, _) = reached.get(&room)?;
        sum += steps * steps;
    }
    Some(sum)
}
