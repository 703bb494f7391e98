//! Putting back what players left lying about: at boot, and when a reload brings back the room that it lay in.

use std::mem;

use super::resets;
use crate::area::ZoneId;
use crate::game::core::feature::StateKind;
use crate::game::core::{Feature, Game, Happening};
use crate::game::engine::things::{decay, limits};
use crate::record::{Holder, ItemOrigin, LooseRecord};
use crate::world::{ItemId, Place, RoomId, World};

pub const FEATURE: Feature =
    Feature { name: "loose items", states: &[StateKind::of::<Stranded>()], hears: Some(hear), ..Feature::NONE };

/// What lay in rooms that the world does not have just now. It stays on disk meanwhile.
#[derive(Default)]
struct Stranded(Vec<LooseRecord>);

fn hear(game: &mut Game, happening: Happening) {
    if let Happening::Reloaded = happening {
        let Stranded(records) = mem::take(game.states.get_mut());
        for (item, _) in put_on_floors(game, records) {
            // Nobody could have fetched it meanwhile, so its days as litter start anew.
            game.world.move_item(item, game.world[item].place());
        }
    }
}

/// Puts the loose items back where they were, and gives each zone its first reset.
pub fn fill_rooms(game: &mut Game, mut loose: Vec<LooseRecord>) {
    loose.sort_by_key(|record| record.item.placed_at);

    // Everything goes on the floor before the resets, so that they count it and do not make it a second time.
    let restored = put_on_floors(game, loose);
    for zone in 0..game.world.atlas.zones.len() {
        resets::first_reset(game, ZoneId(zone));
    }
    for (item, holder) in restored {
        if game.world.item(item).is_some()
            && let Some(place) = place_with_holder(&game.world, holder, item)
        {
            game.world.move_item(item, place);
        }
    }
}

/// Returns each item that has a room to go to, with what held it there.
fn put_on_floors(game: &mut Game, records: Vec<LooseRecord>) -> Vec<(ItemId, Holder)> {
    let mut restored = Vec::new();
    for record in records {
        let Some(room) = room_for(game, &record) else {
            game.states.get_mut::<Stranded>().0.push(record);
            continue;
        };
        let item = game.world.restore_item(record.item, Place::Floor(room));
        decay::start_corpse_timer(game, item);
        restored.push((item, record.holder));
    }
    restored
}

/// Only a player's corpse is moved from a room that has gone.
fn room_for(game: &Game, record: &LooseRecord) -> Option<RoomId> {
    if let Some(room) = game.world.room_id(record.room) {
        return Some(room);
    }
    let is_players_corpse = matches!(record.item.origin, ItemOrigin::Corpse { owner: Some(_), .. });
    is_players_corpse.then_some(game.start_room)
}

/// The place with the mobile or in the container that held the item, now that the resets have made them again.
fn place_with_holder(world: &World, holder: Holder, item: ItemId) -> Option<Place> {
    let room = world.room_of_item(item)?;
    match holder {
        Holder::Floor => None,
        Holder::Mobile(vnum) => {
            let in_room = world.copies_of_mobile(vnum).find(|&mobile| world[mobile].room() == room);
            let mobile = in_room.or_else(|| world.copies_of_mobile(vnum).next())?;
            // What many copies of a mobile held may be too much for one.
            let has_room = world[mobile].carried().len() < limits::MAX_CARRIED;
            has_room.then_some(Place::Carried(mobile))
        }
        Holder::Container(vnum) => {
            let is_here =
                |&container: &ItemId| world.room_of_item(container) == Some(room) && !world[container].is_claimed();
            let container = world.copies_of_object(vnum).find(is_here)?;
            Some(Place::Inside(container))
        }
    }
}
