//! The rule against camping: a slain mobile waits to come back until the players in its room have left.

use std::collections::BTreeMap;

use super::resets;
use crate::area::{Atlas, MobileProto};
use crate::game::core::{Game, Timer};
use crate::rules::{Span, Vnum};
use crate::text::{Style, words};
use crate::world::{RoomId, SpawnId, World};

/// A mobile comes back regardless after this many resets, so that nobody can keep a boss from everyone else.
const MAX_RESETS_MISSED: u8 = 2;
const RECHECK: Span = Span::seconds(1);

/// The respawns that are waiting for players to leave.
#[derive(Default)]
pub(super) struct Delayed(BTreeMap<SpawnId, Respawn>);

/// One respawn that is waiting.
struct Respawn {
    room: RoomId,
    resets_missed: u8,
}

fn delayed_mut(game: &mut Game) -> &mut BTreeMap<SpawnId, Respawn> {
    &mut game.states.get_mut::<Delayed>().0
}

/// Decides whether a mobile that a reset would bring back has to wait, and if so puts its respawn off.
pub(super) fn must_wait(game: &mut Game, spawn: SpawnId, proto: &MobileProto, room: RoomId) -> bool {
    let resets_missed = delayed_mut(game).remove(&spawn).map_or(0, |respawn| respawn.resets_missed);
    if resets_missed >= MAX_RESETS_MISSED || !is_camped(&game.world, room) || is_needed(&game.world.atlas, proto.vnum) {
        return false;
    }
    delayed_mut(game).insert(spawn, Respawn { room, resets_missed: resets_missed + 1 });
    game.after(RECHECK, Timer::Respawn(spawn));
    if resets_missed == 0 {
        let name = words::capitalised(&proto.name);
        let news = format!("{name} will not come back while anyone waits here. Step out, and return.");
        game.tell_room(room, Style::Faint.on(news));
    }
    true
}

/// Brings back a waiting mobile if the players have left, and otherwise looks again later.
pub fn retry(game: &mut Game, spawn: SpawnId) {
    let Some(respawn) = game.states.get::<Delayed>().0.get(&spawn) else { return };
    if is_camped(&game.world, respawn.room) {
        game.after(RECHECK, Timer::Respawn(spawn));
    } else {
        delayed_mut(game).remove(&spawn);
        resets::run_one(game, spawn);
    }
}

fn is_camped(world: &World, room: RoomId) -> bool {
    world[room].people().iter().any(|&id| world[id].is_player() && !world[id].is_wizinvis())
}

/// Shopkeepers and the givers of quests never wait.
fn is_needed(atlas: &Atlas, mobile: Vnum) -> bool {
    atlas.shops.iter().any(|shop| shop.keeper == Some(mobile))
        || atlas.quests.values().any(|quest| quest.giver == Some(mobile))
}
