//! Bundles of ammunition: taking a piece from one, and gathering loose pieces into one.

use super::disposal::{self, Fate};
use super::limits;
use crate::game::core::Game;
use crate::world::{ItemId, Place, RoomId};

/// Takes one piece from a bundle of `count`. By chance it survives the shot, and lies at `landing`.
pub fn spend(game: &mut Game, ammunition: ItemId, count: u32, landing: RoomId) {
    let proto = game.world[ammunition].proto.clone();
    game.world.item_mut(ammunition).uses = Some(count.saturating_sub(1));
    if count <= 1 {
        disposal::destroy(game, ammunition, Fate::UsedUp);
    }
    let recovered = proto.ammo().map_or(0, |ammo| ammo.recovered);
    if game.chance(recovered) && limits::room_on_floor(&game.world, landing).is_ok() {
        let spent = game.world.create_object(&proto, Place::Floor(landing));
        game.world.claim(spent);
        game.world.item_mut(spent).uses = Some(1);
        bundle(game, spent);
    }
}

/// Adds loose ammunition to a like bundle in the same place, if that has room.
pub fn bundle(game: &mut Game, loose: ItemId) {
    let world = &game.world;
    let Some(ammo) = world[loose].proto.ammo() else { return };
    let Some(count) = world[loose].uses else { return };
    if world[loose].pool().is_some() {
        return;
    }
    let neighbours = match world[loose].place() {
        Place::Floor(room) => world[room].items(),
        Place::Carried(bearer) => world[bearer].carried(),
        _ => return,
    };
    let has_room = |&other: &ItemId| {
        let item = &world[other];
        other != loose
            && item.vnum() == world[loose].vnum()
            && item.is_claimed()
            && item.pool().is_none()
            && item.uses.is_some_and(|held| held + count <= ammo.count)
    };
    let Some(bundle) = neighbours.iter().copied().find(has_room) else { return };
    if let Some(held) = &mut game.world.item_mut(bundle).uses {
        *held += count;
    }
    disposal::destroy(game, loose, Fate::Emptied);
}
