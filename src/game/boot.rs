//! Starts a game: what was saved is put back, and every zone has its first reset.

use crate::area::Loaded;
use crate::game::building;
use crate::game::core::{Game, Happening, feature};
use crate::game::engine::life;
use crate::game::feature_table::{FEATURES, TABLE};
use crate::record::{Damage, FeatureRecord, HoldingRecord, Key, KnownSections, LooseRecord, Record, Saved, Sections};
use crate::rules::Serial;
use crate::settings::Settings;
use crate::world::World;

pub fn start(mut loaded: Loaded, saved: Saved, settings: Settings, seed: u64) -> Result<Game, String> {
    let atlas = std::mem::take(&mut loaded.atlas);
    let start = atlas.start_room(settings.start_room)?;
    let world = World::new(atlas, saved.clock, Serial::first_of_boot(saved.boot));
    let start_room = world.room_id(start).expect("the atlas has its start room");
    let mut game = Game::new(world, start_room, settings, seed, &TABLE);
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
    life::loose::fill_rooms(&mut game, loose);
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
