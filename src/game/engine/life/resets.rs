//! Zone resets: bringing back mobiles and objects, and shutting doors.

use super::pass::Pass;
use crate::area::{Action, OwnerKind, Reset, ResetMode, ZoneId};
use crate::game::core::{Game, Happening, Timer};
use crate::game::engine::movement::doors;
use crate::game::engine::things::decay;
use crate::rules::{Direction, Named, Span};
use crate::world::{RoomId, SpawnId, World};

/// How long a zone that resets only when empty waits before it looks again.
const RECHECK: Span = Span::seconds(10);
/// Zones of one lifespan are spread over this many pulses, so that they do not reset in the same one.
const SPREAD_PULSES: u64 = 600;

pub fn first_reset(game: &mut Game, zone: ZoneId) {
    reset(game, zone, false);
    schedule(game, zone, Span(zone.0 as u64 % SPREAD_PULSES));
}

/// A zone may have taken the place of another, whose timer then serves it.
pub fn after_reload(game: &mut Game, zone: ZoneId, has_changed: bool) {
    if has_changed {
        reset(game, zone, false);
    }
    schedule(game, zone, Span(0));
}

fn schedule(game: &mut Game, zone: ZoneId, offset: Span) {
    let lifespan = Span::minutes(game.world.atlas.zones[zone.0].reset_minutes);
    game.after(Span(lifespan.0 + offset.0), Timer::Reset(zone));
}

/// Resets a zone whose time has come, as far as its reset mode allows.
pub fn reset_if_allowed(game: &mut Game, zone: ZoneId) {
    match game.world.atlas.zones[zone.0].reset_mode {
        ResetMode::WhenEmpty if !game.world.zone(zone).players.is_empty() => {
            game.after(RECHECK, Timer::Reset(zone));
            return;
        }
        ResetMode::Never => {}
        ResetMode::WhenEmpty | ResetMode::Always => reset(game, zone, true),
    }
    for room in game.world.zone(zone).rooms.clone() {
        decay::remove_litter(game, room);
    }
    schedule(game, zone, Span(0));
}

/// Resets a zone now. With `waits_for_campers`, a mobile does not come back to a room that has a player in it.
pub fn reset(game: &mut Game, id: ZoneId, waits_for_campers: bool) {
    let watched_doors = doors_before_players(&game.world, id);
    for room in game.world.zone(id).rooms.clone() {
        game.announce(Happening::RoomReset(room));
        reset_doors(&mut game.world, room);
    }
    let zone = game.world.atlas.zones[id.0].clone();
    let mut pass = Pass::new(game, id, waits_for_campers);
    for (index, reset) in zone.resets.iter().enumerate() {
        pass.try_step(reset, SpawnId { zone: id, index });
    }
    for (room, way, was_shut) in watched_doors {
        doors::tell_if_moved(game, room, way, was_shut);
    }
}

/// Each door that a reset of this zone could move before a player's eyes, with whether it is shut now.
fn doors_before_players(world: &World, zone: ZoneId) -> Vec<(RoomId, Direction, bool)> {
    let mut rooms: Vec<RoomId> = world.zone(zone).players.iter().map(|&player| world[player].room()).collect();
    for reset in &world.atlas.zones[zone.0].resets {
        if let Action::Door { room, .. } = reset.action {
            rooms.extend(world.room_id(room).filter(|&room| world[room].proto.zone != zone));
        }
    }
    rooms.sort();
    rooms.dedup();
    let mut doors = Vec::new();
    for room in rooms {
        let ways = Direction::ALL.iter().copied().filter(|&way| world[room].door(way).is_some());
        doors.extend(ways.map(|way| (room, way, world[room].is_shut(way))));
    }
    doors
}

fn reset_doors(world: &mut World, room: RoomId) {
    let proto = world[room].proto.clone();
    for (&direction, exit) in &proto.exits {
        if let Some(door) = &exit.door
            && let Some(state) = door.reset_state
        {
            world[room].set_door(direction, state);
        }
    }
}

/// Runs one of a zone's resets by itself, with the steps after it that depend on it.
pub fn run_one(game: &mut Game, spawn: SpawnId) {
    let zone = game.world.atlas.zones[spawn.zone.0].clone();
    let Some(first) = zone.resets.get(spawn.index) else { return };
    let mut pass = Pass::new(game, spawn.zone, false);
    pass.run(first, spawn);
    let later = zone.resets.iter().enumerate().skip(spawn.index + 1);
    for (index, reset) in later.take_while(|(_, reset)| depends_on_earlier(reset)) {
        pass.try_step(reset, SpawnId { index, ..spawn });
    }
}

fn depends_on_earlier(reset: &Reset) -> bool {
    match reset.action {
        Action::Attach { owner, .. } | Action::Variable { owner, .. } => owner != OwnerKind::Room || reset.when.chained,
        Action::Put { .. } => true,
        _ => reset.when.chained,
    }
}
