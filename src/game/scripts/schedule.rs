//! Triggers that go by the clock. A zone with no player costs nothing, but for its `global` triggers.

use super::Scripts;
use super::firing::{Occasion, Ways, fire};
use super::permission::greeters;
use super::queue::{Queued, enqueue, notify};
use super::triggers::{listens, triggers_of};
use crate::area::{Cue, ZoneId};
use crate::game::core::{Game, Thing, Timer};
use crate::game::engine::things::timers;
use crate::rules::{Span, Vnum};
use crate::world::{CharId, Countdown, ItemId, World};

/// The time between two chances for a `random` trigger.
const TURN: Span = Span::seconds(13);
const ROMS_TURN: Span = Span::seconds(4);
/// The longest time between two looks at a thing's timer.
const TIMER_CHECK: Span = Span::seconds(4);

/// The prototypes that have a `global` trigger, which fires with no player near.
#[derive(Default)]
pub(super) struct GlobalPrototypes {
    rooms: Vec<Vnum>,
    mobiles: Vec<Vnum>,
    objects: Vec<Vnum>,
}

/// Runs at boot, and after a reload.
pub(super) fn find_global_triggers(game: &mut Game) {
    let atlas = &game.world.atlas;
    let has_global = |vnums: &[Vnum]| {
        let mut triggers = vnums.iter().filter_map(|vnum| atlas.triggers.get(vnum));
        triggers.any(|trigger| trigger.on.contains(Cue::Global))
    };
    game.scripts_mut().global_prototypes = GlobalPrototypes {
        rooms: atlas.rooms.values().filter(|proto| has_global(&proto.triggers)).map(|proto| proto.vnum).collect(),
        mobiles: atlas.mobiles.values().filter(|proto| has_global(&proto.triggers)).map(|proto| proto.vnum).collect(),
        objects: atlas.objects.values().filter(|proto| has_global(&proto.triggers)).map(|proto| proto.vnum).collect(),
    };
    game.after(TURN, Timer::GlobalScripts);
}

pub(super) fn schedule_zone_turn(game: &mut Game, zone: ZoneId) {
    game.after(TURN, Timer::Scripts(zone));
    if game.world.atlas.zones[zone.0].source.plays_like_rom() {
        game.after(ROMS_TURN, Timer::RomsScripts(zone));
    }
}

pub fn roms_zone_turn(game: &mut Game, zone: ZoneId) {
    if has_players(&game.world, zone) {
        game.after(ROMS_TURN, Timer::RomsScripts(zone));
        let occasion = Occasion::new(Cue::Random).only_for(Ways::Roms);
        let mobiles = game.world.zone(zone).mobiles.iter().map(|&mobile| Thing::Person(mobile));
        for owner in mobiles.filter(|&owner| listens(game, owner, Cue::Random)).collect::<Vec<_>>() {
            fire(game, owner, &occasion);
        }
    }
}

/// Gives a zone's `random` triggers their chance, for as long as it has players.
pub fn zone_turn(game: &mut Game, zone: ZoneId) {
    if has_players(&game.world, zone) {
        schedule_zone_turn(game, zone);
        let has_roms_turn = game.world.atlas.zones[zone.0].source.plays_like_rom();
        let occasion = Occasion::new(Cue::Random);
        fire_in_zone(game, zone, &if has_roms_turn { occasion.only_for(Ways::NotRoms) } else { occasion });
    }
}

/// Gives the `global` `random` triggers in empty zones their chance.
pub fn global_turn(game: &mut Game) {
    game.after(TURN, Timer::GlobalScripts);
    forget_what_has_gone(game);
    fire_in_empty_zones(game, &Occasion::new(Cue::Random));
}

fn forget_what_has_gone(game: &mut Game) {
    let world = &game.world;
    let scripts = game.states.get_mut::<Scripts>();
    scripts.notes.retain(|thing, _| thing.exists(world));
    scripts.busy.retain(|(thing, _), _| thing.exists(world));
    scripts.attachments.retain(|thing, _| thing.exists(world));
    scripts.traces.retain(|&builder, _| world.character(builder).is_some());
}

pub(super) fn hour_struck(game: &mut Game, hour: u32) {
    let occasion = Occasion::new(Cue::Time).with_amount("time", hour.into());
    fire_in_empty_zones(game, &occasion);
    let atlas = &game.world.atlas;
    let mut triggers = atlas.triggers.values().chain(atlas.programs.values().flatten());
    if !triggers.any(|trigger| trigger.on.contains(Cue::Time)) {
        return;
    }
    let zones = (0..game.world.atlas.zones.len()).map(ZoneId);
    let occupied: Vec<ZoneId> = zones.filter(|&zone| has_players(&game.world, zone)).collect();
    for zone in occupied {
        fire_in_zone(game, zone, &occasion);
    }
}

fn has_players(world: &World, zone: ZoneId) -> bool {
    !world.zone(zone).players.is_empty()
}

fn fire_in_zone(game: &mut Game, zone: ZoneId, occasion: &Occasion) {
    let owners: Vec<Thing> = things_in(&game.world, zone).filter(|&owner| listens(game, owner, occasion.cue)).collect();
    for owner in owners {
        fire(game, owner, occasion);
    }
}

/// A zone's rooms, its people, and the items that lie there or that those people have.
fn things_in(world: &World, zone: ZoneId) -> impl Iterator<Item = Thing> {
    let population = world.zone(zone);
    let people = || population.mobiles.iter().chain(&population.players).copied();
    let rooms = population.rooms.iter().map(|&room| Thing::Room(room));
    let lying = population.rooms.iter().flat_map(|&room| world[room].items()).copied();
    let held = people().flat_map(|id| world[id].belongings());
    let items = lying.chain(held).map(Thing::Item);
    rooms.chain(people().map(Thing::Person)).chain(items)
}

fn fire_in_empty_zones(game: &mut Game, occasion: &Occasion) {
    for owner in global_owners(game, occasion.cue) {
        fire(game, owner, occasion);
    }
}

/// The things in empty zones that have a `global` trigger of that type.
fn global_owners(game: &Game, cue: Cue) -> Vec<Thing> {
    let world = &game.world;
    let prototypes = &game.scripts().global_prototypes;
    let rooms = prototypes.rooms.iter().filter_map(|&vnum| world.room_id(vnum)).map(Thing::Room);
    let mobiles = prototypes.mobiles.iter().flat_map(|&vnum| world.copies_of_mobile(vnum)).map(Thing::Person);
    let items = prototypes.objects.iter().flat_map(|&vnum| world.copies_of_object(vnum)).map(Thing::Item);
    let with_attachments = game.scripts().attachments.keys().copied();
    let candidates = rooms.chain(mobiles).chain(items).chain(with_attachments);

    let is_in_empty_zone =
        |thing: &Thing| thing.room(world).is_some_and(|room| !has_players(world, world[room].proto.zone));
    let has_global = |&thing: &Thing| triggers_of(game, thing).any(|trigger| trigger.on.is_superset(cue | Cue::Global));
    let mut owners: Vec<Thing> = candidates.filter(is_in_empty_zone).filter(has_global).collect();
    owners.sort();
    owners.dedup();
    owners
}

/// Runs when a reset, a script or a builder has made the thing.
pub(super) fn loaded(game: &mut Game, thing: Thing) {
    notify(game, thing, Cue::Load, Occasion::new);
    if let Some(item) = thing.item() {
        start_item_timer(game, item);
    }
}

pub(super) fn logged_in(game: &mut Game, me: CharId) {
    let belongings: Vec<ItemId> = game.world[me].belongings().flat_map(|item| game.world.tree(item)).collect();
    for item in belongings {
        start_item_timer(game, item);
    }
    let room = Thing::Room(game.world[me].room());
    notify(game, room, Cue::Login, |cue| Occasion::by(cue, me));
    for greeter in greeters(game, me) {
        let occasion = Occasion::by(Cue::Greet, me).with_text("direction", "none").only_for(Ways::Tbamuds);
        enqueue(game, Queued::Fire(greeter, occasion));
    }
}

pub(super) fn start_item_timer(game: &mut Game, item: ItemId) {
    let owner = Thing::Item(item);
    let hours = game.world[item].proto.timer;
    if hours == 0 || !listens(game, owner, Cue::Timer) {
        return;
    }
    if game.world[item].countdown == Countdown::NotBegun {
        set_timer(game, owner, Span::GAME_HOUR.times(hours));
    }
}

/// A span of zero cancels the timer.
pub(super) fn set_timer(game: &mut Game, owner: Thing, span: Span) {
    if let Thing::Item(item) = owner {
        return timers::set(game, item, span);
    }
    let due = if span > Span(0) { Some(game.world.now + span) } else { None };
    game.scripts_mut().notes_mut(owner).timer = due;
    timer_is_due(game, owner);
}

/// Fires a thing's `timer` triggers if their time has come. It looks every few seconds, so that setting a timer again
/// and again adds nothing to the game's own timers.
pub fn timer_is_due(game: &mut Game, owner: Thing) {
    let now = game.world.now;
    let Some(notes) = game.scripts_mut().notes.get_mut(&owner) else { return };
    let Some(due) = notes.timer else { return };
    let left = due.since(now);
    if left == Span(0) {
        notes.timer = None;
        fire(game, owner, &Occasion::new(Cue::Timer));
    } else {
        game.after(left.min(TIMER_CHECK), Timer::ScriptClock(owner));
    }
}
