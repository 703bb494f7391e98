//! Putting back as it was what a reset made earlier, and is still in the world.

use crate::area::{Load, Wearing};
use crate::game::core::{Game, Scene};
use crate::game::engine::movement::walk;
use crate::game::engine::things::wear;
use crate::rules::{Affect, DoorState, Vnum};
use crate::world::{CharId, ItemId, Place, Purse, SpawnId, World};

/// The mobiles of a spawn that players have disturbed, and have finished with.
pub(super) fn disturbed_mobiles(game: &Game, spawn: SpawnId, vnum: Vnum) -> Vec<CharId> {
    let world = &game.world;
    let is_due = |&id: &CharId| {
        let character = &world[id];
        let is_ours = character.mobile().is_some_and(|mobile| mobile.is_disturbed && mobile.spawn == Some(spawn));
        is_ours
            && character.fighting.is_none()
            && character.health_percent() == 100
            && !character.is_under(Affect::Charm)
            && !character.is_under(Affect::Sleep)
            && game.puppeteer_of(id).is_none()
    };
    world.copies_of_mobile(vnum).filter(is_due).collect()
}

/// Sends a mobile home, in its usual position and with its gold.
pub(super) fn settle(game: &mut Game, id: CharId) {
    let Some(mobile) = game.world[id].mobile_mut() else { return };
    mobile.is_disturbed = false;
    mobile.pursuit = None;
    let home = mobile.home;
    let proto = mobile.proto.clone();
    if game.world[id].room() != home {
        walk::relocate(game, id, home, Scene::of(id), ["$n goes back to where $e belongs.", "$n arrives."]);
    }
    game.world[id].posture = proto.position;
    let lacking = proto.gold.checked_sub(game.world[id].gold()).unwrap_or_default();
    game.world.mint(Purse::Character(id), lacking);
}

/// Whether an item is what the load would make. What a player has had counts only while it is as good as new.
pub(super) fn stands_for(world: &World, item: ItemId, vnum: Vnum, contents: &[Load]) -> bool {
    let item = &world[item];
    item.vnum() == Some(vnum) && (!item.is_claimed() || (contents.is_empty() && item.is_unused()))
}

/// Gives an item that no player has had its charges, its liquid and its lid again.
pub(super) fn renew(game: &mut Game, id: ItemId) {
    let item = &game.world[id];
    let lid = item.proto.container().and_then(|container| container.lid);
    if item.is_unused() && item.lid == lid {
        return;
    }
    let was_open = item.lid == Some(DoorState::Open);
    game.world.item_mut(id).renew();
    if was_open
        && game.world[id].is_shut()
        && let Place::Floor(room) = game.world[id].place()
    {
        game.tell_room(room, format!("{} closes.", game.world[id].name()));
    }
}

pub(super) fn equip(world: &mut World, mobile: CharId, item: ItemId, wearing: Wearing) {
    let slot = match wearing {
        Wearing::No => None,
        Wearing::WhereItFits => wear::free_slot(world, mobile, &world[item].proto),
        Wearing::In(slot) => Some(slot),
    };
    if let Some(slot) = slot {
        world.move_item(item, Place::Worn(mobile, slot));
        // What it wears may have changed its maximums.
        world[mobile].vitals = world[mobile].max_vitals();
    }
}
