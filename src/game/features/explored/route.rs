//! The way to a room that the player has seen, through others that they have seen.

use super::{copies_known, known_among, knows};
use crate::command::Pick;
use crate::game::core::Outcome;
use crate::game::engine::movement::{paths, walk};
use crate::rules::{Direction, Vnum};
use crate::text::words::excerpt;
use crate::world::{CharId, RoomId, World};

/// The steps to the nearest known room that has that vnum, or those words in its name.
pub fn to(world: &World, me: CharId, typed: &str) -> Outcome<Vec<Direction>> {
    let goals = rooms_called(world, me, typed);
    let Some(&first) = goals.first() else {
        refuse!(
            "You have not been to any '{}'. Give words from the name of a room that you have seen.",
            excerpt(typed)
        );
    };
    let only_goal = if goals.len() == 1 { Some(first) } else { None };
    let reached = paths::search(world, world[me].room(), only_goal, |room, way| is_walkable(world, me, room, way));
    let reachable = goals.into_iter().filter(|goal| reached.contains_key(goal));
    let Some(goal) = reachable.min_by_key(|goal| reached[goal].0) else {
        refuse!("You know of no way to {} that is open just now.", world[first].proto.name.plain());
    };
    if goal == world[me].room() {
        refuse!("You are there already.");
    }
    Ok(paths::route(&reached, goal))
}

fn rooms_called(world: &World, me: CharId, typed: &str) -> Vec<RoomId> {
    let known = known_among(world, me, Vnum(0)..=Vnum(u32::MAX)).chain(copies_known(world, me));
    if let Ok(number) = typed.parse() {
        return known.filter(|&room| world[room].proto.vnum == Vnum(number)).collect();
    }
    let pick = Pick { words: typed.split_whitespace().collect(), ..Pick::first(typed) };
    let fits = known.filter_map(|room| {
        let name = world[room].proto.name.plain();
        Some((pick.fit(&name.to_lowercase(), &name)?, room))
    });
    let fits: Vec<_> = fits.collect();
    let best = fits.iter().map(|&(fit, _)| fit).max();
    fits.into_iter().filter(|&(fit, _)| Some(fit) == best).map(|(_, room)| room).collect()
}

fn is_walkable(world: &World, me: CharId, room: RoomId, way: Direction) -> bool {
    let Some(to) = walk::next_on_route(world, me, room, way) else { return false };
    knows(world, me, to) && walk::must_be_able_to_cross(world, me, world[to].proto.sector).is_ok()
}
