//! The warning before each turn of a cycle, and the last call to those whose room it will cover.

use super::{rooms_of, tell_rooms};
use crate::area::Cycle;
use crate::game::core::{Game, Timer};
use crate::game::engine::movement::{paths, routes};
use crate::rules::{Pulse, Span};
use crate::text::Style;
use crate::world::{RoomId, World};

const LAST_CALL: Span = Span::seconds(15);

/// When the warning of the cycle's next turn is due, and when the last call.
fn times(cycle: &Cycle, now: Pulse) -> [Pulse; 2] {
    let turn = cycle.at(now).phase_ends;
    let lead = Span::seconds(cycle.warning_seconds);
    [lead, LAST_CALL.min(lead)].map(|lead| Pulse(turn.0.saturating_sub(lead.0)))
}

/// Sets the timers for what is due within the hour. Each hour sets the next.
pub(super) fn schedule(game: &mut Game) {
    let now = game.world.now;
    for cycle in game.world.atlas.cycles.clone() {
        let [warning, last_call] = times(&cycle, now);
        // A phase that is shorter than the warning's lead has the warning as it begins.
        if warning <= now && cycle.turns_at(now) {
            warn(game, &cycle);
        }
        for due in [warning, last_call] {
            if due > now && due.since(now) <= Span::GAME_HOUR {
                game.after(due.since(now), Timer::CycleWarning(due));
            }
        }
    }
}

pub fn give(game: &mut Game, due: Pulse) {
    for cycle in game.world.atlas.cycles.clone() {
        let [warning, last_call] = times(&cycle, due);
        if due == warning {
            warn(game, &cycle);
        } else if due == last_call {
            warn_stragglers(game, &cycle);
        }
    }
}

fn warn(game: &mut Game, cycle: &Cycle) {
    let turn = cycle.at(game.world.now).phase_ends;
    tell_rooms(game, cycle, &cycle.phase_at(turn).warning);
    warn_stragglers(game, cycle);
}

fn warn_stragglers(game: &mut Game, cycle: &Cycle) {
    let turn = cycle.at(game.world.now).phase_ends;
    for room in rooms_of(&game.world, cycle) {
        let listeners = game.awake_players_in(room);
        if !listeners.is_empty()
            && let Some(warning) = for_turn(&game.world, room, turn)
        {
            game.tell_each(listeners, Style::Notice.on(warning));
        }
    }
}

/// When the room will next be covered and the way out of it, if that is within a round of any cycle.
pub(super) fn for_room(world: &World, room: RoomId) -> Option<String> {
    let turns = world.atlas.cycles.iter().flat_map(|cycle| cycle.coming(world.now)).map(|(_, begins)| begins);
    for_turn(world, room, turns.filter(|&turn| is_covered_at(world, room, turn)).min()?)
}

fn is_covered_at(world: &World, room: RoomId, time: Pulse) -> bool {
    let changes = &world[room].proto.changes;
    changes.iter().any(|change| change.covered.is_some() && world.atlas.is_during(&change.during, time))
}

fn for_turn(world: &World, room: RoomId, turn: Pulse) -> Option<String> {
    if !is_covered_at(world, room, turn) || world[room].proto.covering.is_some() {
        return None;
    }
    let warning = format!("This place will be covered in {}.", turn.since(world.now));
    // The search stops at the first rooms that stay dry.
    let is_open = |from, way| is_covered_at(world, from, turn) && !world[from].is_shut(way);
    let reached = paths::search(world, room, None, is_open);
    let dry = reached.iter().filter(|&(&other, _)| !is_covered_at(world, other, turn));
    let Some((&nearest, _)) = dry.min_by_key(|(_, (steps, _))| steps) else { return Some(warning) };
    let route = routes::written(routes::legs_of(&paths::route(&reached, nearest)));
    Some(format!("{warning} '{} {route}' leads clear of it.", routes::verb(world)))
}
