//! No camping: a slain mobile waits to come back until the players in its room have left.

use std::collections::BTreeMap;

use super::resets;
use crate::area::MobileProto;
use crate::game::core::{Game, Timer};
use crate::rules::Span;
use crate::text::{Style, words};
use crate::world::{RoomId, SpawnId, World};

/// So that nobody can keep a boss from everyone else.
const MOST_RESETS_MISSED: u8 = 2;

/// The room of each spawn that is waiting, and how many resets it has missed.
#[derive(Default)]
pub struct Delayed(BTreeMap<SpawnId, (RoomId, u8)>);

fn is_camped(world: &World, room: RoomId) -> bool {
    world[room].people().iter().any(|&id| world[id].is_player())
}

/// At a reset that would bring it back.
pub fn must_wait(game: &mut Game, spawn: SpawnId, proto: &MobileProto, room: RoomId) -> bool {
    let missed = game.states.get_mut::<Delayed>().0.remove(&spawn).map_or(0, |(_, missed)| missed);
    let (atlas, vnum) = (&game.world.atlas, Some(proto.vnum));
    let is_needed =
        || atlas.shops.iter().any(|shop| shop.keeper == vnum) || atlas.quests.values().any(|quest| quest.giver == vnum);
    if missed >= MOST_RESETS_MISSED || !is_camped(&game.world, room) || is_needed() {
        return false;
    }
    game.states.get_mut::<Delayed>().0.insert(spawn, (room, missed + 1));
    game.after(Span::seconds(1), Timer::Respawn(spawn));
    if missed == 0 {
        let news = format!(
            "{} will not come back while anyone waits here. Step out, and return.",
            words::capitalised(&proto.name)
        );
        game.tell_room(room, Style::Faint.on(news));
    }
    true
}

pub fn review(game: &mut Game, spawn: SpawnId) {
    match game.states.get::<Delayed>().0.get(&spawn) {
        Some(&(room, _)) if is_camped(&game.world, room) => game.after(Span::seconds(1), Timer::Respawn(spawn)),
        Some(_) => {
            game.states.get_mut::<Delayed>().0.remove(&spawn);
            resets::run_one(game, spawn);
        }
        None => {}
    }
}
