//! Cycles on the game's clock, such as the tide. A phase follows from the time alone, so nothing of it is saved.

pub mod warnings;
pub mod washing;

use std::sync::Arc;

use crate::area::{Action, Cycle, Label, Reset, ZoneId};
use crate::game::core::{CharacterTimer, Feature, Game, Happening, Outcome, Scene, Timer};
use crate::game::engine::life::{mobiles, pass, resets};
use crate::rules::{Affect, Pulse, Span};
use crate::text::{Markup, Output, Style, Table, words};
use crate::world::{CharId, RoomId, SpawnId, World};

/// `tide` lists so many of the phases that are to come.
const MOST_PHASES_SHOWN: usize = 6;

pub const FEATURE: Feature = Feature { name: "cycles", hears: Some(hear), ..Feature::NONE };

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Started | Happening::Reloaded => {
            for cycle in game.world.atlas.cycles.clone() {
                bring_up_to_date(game, &cycle);
            }
            warnings::schedule(game);
        }
        Happening::HourStruck(_) => {
            for cycle in game.world.atlas.cycles.clone() {
                turn_if_due(game, &cycle);
            }
            warnings::schedule(game);
        }
        // A login, a spell or a script can put someone where no exit leads just now.
        Happening::Arrived(who) | Happening::Entered(who) if game.world.room_of(who).proto.covering.is_some() => {
            game.after(Span(0), Timer::Character(who, CharacterTimer::WashAshore));
        }
        _ => {}
    }
}

/// The rooms that the cycle changes.
fn rooms_of(world: &World, cycle: &Cycle) -> Vec<RoomId> {
    let rooms = world.atlas.rooms.values();
    let changed = rooms.filter(|room| room.changes.iter().any(|change| cycle.has_any_of(&change.during)));
    changed.filter_map(|room| world.room_id(room.vnum)).collect()
}

/// The spawns that keep to some of the cycle's phases.
fn spawns_of(world: &World, cycle: &Cycle) -> Vec<(SpawnId, Reset)> {
    let mut spawns = Vec::new();
    for (zone, written) in world.atlas.zones.iter().enumerate() {
        for (index, reset) in written.resets.iter().enumerate() {
            if !reset.during.is_empty() && cycle.has_any_of(&reset.during) {
                spawns.push((SpawnId { zone: ZoneId(zone), index }, reset.clone()));
            }
        }
    }
    spawns
}

fn turn_if_due(game: &mut Game, cycle: &Cycle) {
    let now = game.world.now;
    if !cycle.turns_at(now) {
        return;
    }
    let before = Pulse(now.0.saturating_sub(1));
    tell_rooms(game, cycle, &cycle.phase_at(now).line);
    bring_up_to_date(game, cycle);
    for (spawn, reset) in spawns_of(&game.world, cycle) {
        // A reset that was in season before this turn has run already. Any other checks for itself that it is due.
        if !game.world.atlas.is_during(&reset.during, before) {
            resets::run_one(game, spawn);
        }
    }
}

/// Gives the cycle's rooms their present shape, and clears away whatever is out of its time or its depth.
fn bring_up_to_date(game: &mut Game, cycle: &Cycle) {
    let now = game.world.now;
    let rooms = rooms_of(&game.world, cycle);
    for &room in &rooms {
        let written = &game.world.atlas.rooms[&game.world[room].proto.vnum];
        let proto = game.world.atlas.changed_room(written, now).map_or_else(|| written.clone(), Arc::new);
        game.world[room].swap_proto(&proto);
    }
    for (spawn, reset) in spawns_of(&game.world, cycle) {
        if !game.world.atlas.is_during(&reset.during, now) {
            take_away(game, spawn, &reset);
        }
    }
    for room in rooms {
        washing::wash(game, room);
    }
}

fn take_away(game: &mut Game, spawn: SpawnId, reset: &Reset) {
    match reset.action {
        Action::Mobile { mobile, .. } => {
            let world = &game.world;
            let is_due = |&id: &CharId| {
                world[id].mobile().is_some_and(|mobile| mobile.spawn == Some(spawn))
                    && !world[id].is_under(Affect::Charm)
            };
            for id in world.copies_of_mobile(mobile).filter(is_due).collect::<Vec<_>>() {
                Scene::of(id).tell_watchers(game, "$n slips away.");
                mobiles::dismiss(game, id);
            }
        }
        Action::Object { object, room: Some(room), .. } => {
            let Some(room) = game.world.room_id(room) else { return };
            for _ in 0..game.world[room].items().len() {
                pass::remove_from_floor(game, room, object);
            }
        }
        _ => {}
    }
}

fn tell_rooms(game: &mut Game, cycle: &Cycle, line: &str) {
    if line.is_empty() {
        return;
    }
    let text = Markup::line(line).styled(Style::Exits);
    for room in rooms_of(&game.world, cycle) {
        game.tell_room(room, text.clone());
    }
}

/// The commands `tide` and `cycles`.
pub fn show(game: &mut Game, me: CharId, (): ()) -> Outcome {
    if game.world.atlas.cycles.is_empty() {
        refuse!("Nothing here comes and goes but the day, which 'time' tells.");
    }
    let now = game.world.now;
    for cycle in game.world.atlas.cycles.clone() {
        let phase = cycle.phase_at(now);
        let mut table = Table::new(&[]);
        for (next, begins) in cycle.coming(now).into_iter().take(MOST_PHASES_SHOWN) {
            table.row([format!("  {}", capitalised(&next.name)), format!("in {}", begins.since(now))]);
        }
        game.tell(me, Style::Heading.on(format!("{}: {}", capitalised(&cycle.name), phase.name)));
        if !phase.about.is_empty() {
            game.tell(me, Output::Prose(Markup::line(&phase.about).styled(Style::Plain)));
        }
        game.tell(me, table);
    }
    if let Some(warning) = warnings::for_room(&game.world, game.world[me].room()) {
        game.tell(me, Style::Notice.on(warning));
    }
    Ok(())
}

fn capitalised(name: &Label) -> String {
    words::capitalised(name.as_str())
}
