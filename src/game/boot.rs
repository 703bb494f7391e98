//! Starts a game: what was saved is put back, and every zone has its first reset.

use crate::area::{Loaded, ZoneId};
use crate::game::building;
use crate::game::core::{Game, Happening, feature};
use crate::game::engine::{life, things};
use crate::game::feature_table::FEATURES;
use crate::record::{
    Damage, FeatureRecord, Holder, HoldingRecord, ItemOrigin, Key, KnownSections, LooseRecord, Record, Saved, Sections,
};
use crate::rules::Serial;
use crate::settings::Settings;
use crate::world::{ItemId, Place, RoomId, World};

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
        if let Err(damage) = restore(&mut game, &known, record, &mut loose) {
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

/// Checks one record and puts it back. Loose items are only gathered, since they must go back in order.
fn restore(game: &mut Game, known: &KnownSections, record: Record, loose: &mut Vec<LooseRecord>) -> Result<(), Damage> {
    known.check_items(&record.items())?;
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
    let state = if damage.is_newer() { "cannot be read" } else { "is damaged" };
    tracing::error!(?key, %damage, "a record {state}; it is kept as it is, and left out of the game");
    // Its number is not used again, or it would be written over.
    if let Key::Feature { kind, number } = key
        && let Some(kind) = game.record_kind(&kind)
    {
        (kind.restore)(game, number, Sections::default());
    }
}

/// Puts the loose items back where they were, and gives each zone its first reset.
fn fill_rooms(game: &mut Game, mut loose: Vec<LooseRecord>) {
    loose.sort_by_key(|record| record.item.placed_at);

    // Everything goes on the floor before the resets, so that they count it and do not make it a second time.
    let mut restored = Vec::new();
    for record in loose {
        let Some(room) = room_for(game, &record) else { continue };
        let item = game.world.restore_item(record.item, Place::Floor(room));
        things::decay::start_corpse_timer(game, item);
        restored.push((item, record.holder));
    }
    for zone in 0..game.world.atlas.zones.len() {
        life::resets::first_reset(game, ZoneId(zone));
    }
    for (item, holder) in restored {
        if game.world.item(item).is_some()
            && let Some(place) = place_with_holder(&game.world, holder, item)
        {
            game.world.move_item(item, place);
        }
    }
}

/// What lay in a room that has gone stays on disk until the room is back. Only a player's corpse is moved.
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
            Some(Place::Carried(mobile))
        }
        Holder::Container(vnum) => {
            let is_here =
                |&container: &ItemId| world.room_of_item(container) == Some(room) && !world[container].is_claimed();
            let container = world.copies_of_object(vnum).find(is_here)?;
            Some(Place::Inside(container))
        }
    }
}
