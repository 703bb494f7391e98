//! Starting a game: what was saved is put back, and every zone has its first reset.

use crate::area::{Loaded, ZoneId};
use crate::game::building;
use crate::game::core::{Game, Happening, feature};
use crate::game::engine::{life, things};
use crate::game::feature_table::FEATURES;
use crate::record::{
    Damage, FeatureRecord, Holder, HoldingRecord, ItemOrigin, Key, LooseRecord, Record, Saved, Sections,
};
use crate::rules::Serial;
use crate::settings::Settings;
use crate::world::{ItemId, Place, World};

pub fn start(mut loaded: Loaded, saved: Saved, settings: Settings, seed: u64) -> Result<Game, String> {
    let atlas = std::mem::take(&mut loaded.atlas);
    let start = atlas.start_room(settings.start_room)?;
    let world = World::new(atlas, saved.clock, Serial::first_of_boot(saved.boot));
    let start_room = world.room_id(start).expect("the atlas has its start room");
    let mut game = Game::new(world, start_room, settings, seed, FEATURES);
    building::note_sources(&mut game, loaded);
    game.roster = saved.staff;

    let known = feature::known_sections(FEATURES);
    let mut damaged = saved.damaged;
    let mut loose = Vec::new();
    for record in saved.records {
        let key = record.key();
        let restored = known.check_items(&record.items()).and_then(|()| restore(&mut game, record, &mut loose));
        if let Err(damage) = restored {
            damaged.push((key, damage));
        }
    }
    for (key, damage) in damaged {
        leave_out(&mut game, key, damage);
    }
    fill_rooms(&mut game, loose);
    game.announce(Happening::Started);
    Ok(game)
}

/// Loose items are only gathered, since they must go back in order.
fn restore(game: &mut Game, record: Record, loose: &mut Vec<LooseRecord>) -> Result<(), Damage> {
    match record {
        Record::Loose(record) => loose.push(record),
        Record::Holding(record) => restore_holding(game, record)?,
        Record::Feature(record) => restore_feature_record(game, record)?,
        Record::Player(_) => {}
    }
    Ok(())
}

fn restore_holding(game: &mut Game, record: HoldingRecord) -> Result<(), Damage> {
    let Some(kind) = game.vault_kinds().find(|kind| record.sections.contains(kind.section.name)) else {
        let name = record.sections.iter().next().map_or("", |(name, _)| name);
        return Err(Damage::NewerSection(name.into()));
    };
    record.sections.check(&[kind.section])?;
    (kind.restore)(game, record);
    Ok(())
}

fn restore_feature_record(game: &mut Game, record: FeatureRecord) -> Result<(), Damage> {
    let Some(kind) = game.record_kind(&record.kind) else { return Err(Damage::NewerSection(record.kind)) };
    record.sections.check(&[kind.section])?;
    (kind.restore)(game, record.number, record.sections);
    Ok(())
}

fn leave_out(game: &mut Game, key: Key, damage: Damage) {
    tracing::error!(?key, %damage, "a record is damaged; it is kept as it is, and left out of the game");
    // Its number is not used again, or it would be written over.
    if let Key::Feature { kind, number } = key
        && let Some(kind) = game.record_kind(&kind)
    {
        (kind.restore)(game, number, Sections::default());
    }
}

fn fill_rooms(game: &mut Game, mut loose: Vec<LooseRecord>) {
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
