//! Filling the world at boot: what was saved, and the first reset of every zone.

use crate::area::ZoneId;
use crate::game::{Game, exchange, life, things};
use crate::record::{Holder, ItemOrigin, Key, LooseRecord, Record, Saved};
use crate::world::{ItemId, Place, World};

pub fn restore_world(game: &mut Game, saved: Saved) {
    for (key, damage) in &saved.damaged {
        tracing::error!(?key, %damage, "a record is damaged; it is kept as it is, and left out of the game");
    }
    game.staff.roster = saved.staff;
    // The number of a damaged record is not used again, or it would be written over.
    for key in saved.records.iter().map(Record::key).chain(saved.damaged.into_iter().map(|(key, _)| key)) {
        match key {
            Key::Post(number) => game.community.last_post = game.community.last_post.max(number),
            Key::Ban(number) => game.staff.last_ban = game.staff.last_ban.max(number),
            _ => {}
        }
    }
    let mut loose = Vec::new();
    for record in saved.records {
        match record {
            Record::Loose(record) => loose.push(record),
            Record::Holding(record) => {
                let (vault, terms) = game.world.restore_vault(record);
                exchange::restore(game, vault, terms);
            }
            Record::Post(post) => drop(game.community.posts.insert(post.number, post)),
            Record::Ban(ban) => drop(game.staff.bans.insert(ban.number, ban)),
            Record::Player(_) => {}
        }
    }
    loose.sort_by_key(|record| record.item.placed_at);

    // Everything goes on the floor before the resets, so that they count it and do not make it a second time.
    let mut held = Vec::new();
    for LooseRecord { room, holder, item } in loose {
        let is_players_corpse = matches!(item.origin, ItemOrigin::Corpse { owner: Some(_), .. });
        // What lay in a room that has gone stays on disk until the room is back.
        let Some(room) = game.world.room_id(room).or(is_players_corpse.then_some(game.start_room)) else { continue };
        let item = game.world.restore_item(item, Place::Floor(room));
        things::decay::watch(game, item);
        held.push((item, holder));
    }
    for zone in (0..game.world.atlas.zones.len()).map(ZoneId) {
        life::resets::first_reset(game, zone);
    }
    for (item, holder) in held {
        if let Some(place) = game.world.item(item).and_then(|_| place_in(&game.world, holder, item)) {
            game.world.move_item(item, place);
        }
    }
}

fn place_in(world: &World, holder: Holder, item: ItemId) -> Option<Place> {
    let room = world.room_of_item(item)?;
    match holder {
        Holder::Floor => None,
        Holder::Mobile(vnum) => {
            world.copies_of_mobile(vnum).min_by_key(|&mobile| world[mobile].room() != room).map(Place::Carried)
        }
        Holder::Container(vnum) => {
            let is_here =
                |&container: &_| world.room_of_item(container) == Some(room) && !world[container].is_claimed();
            world.copies_of_object(vnum).find(is_here).map(Place::Inside)
        }
    }
}
