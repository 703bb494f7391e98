//! Keeping hours. It takes the place of a mobile's idle turn, so it costs nothing in an area with no player.

use crate::area::{RoomFlag, Stop};
use crate::game::core::{Game, Scene};
use crate::game::engine::life::mobiles::TURN;
use crate::game::engine::movement::{paths, walk};
use crate::rules::{Affect, Clock, Direction, Position, Span};
use crate::text::{Markup, Style};
use crate::world::{CharId, RoomId, World};

/// Takes the mobile one step nearer to where it should be, and returns whether that was its turn.
pub(super) fn keep_to(game: &mut Game, me: CharId) -> bool {
    let Some(mobile) = game.world[me].mobile().filter(|mobile| !mobile.proto.routine.is_empty()) else { return false };
    let proto = mobile.proto.clone();
    let hour = Clock::at(game.world.now).hour;
    if game.world[me].is_under(Affect::Sleep) {
        return false;
    }
    let Some(stop) = proto.stop_at(hour) else { return false };
    let Some(goal) = game.world.room_id(stop.room) else { return false };

    let here = game.world[me].room();
    // Just one of its turns falls in the first moments of the hour.
    let is_setting_off = hour == stop.hour && game.world.now.0 % Span::GAME_HOUR.0 < TURN.0;
    if is_setting_off && let Some(line) = &stop.line {
        game.tell_room(here, Markup::new(line).styled(Style::Plain));
    }
    if here != goal {
        make_for(game, me, goal, hour != stop.hour);
    }
    if game.world.character(me).is_some_and(|character| character.room() == goal) {
        settle(game, me, stop, proto.position);
    }
    // At its stop it may do all that it would have done, unless it is asleep.
    here != goal || !game.world[me].is_awake()
}

fn make_for(game: &mut Game, me: CharId, goal: RoomId, is_late: bool) {
    game.world[me].posture = Position::Standing;
    let here = game.world[me].room();
    // One that stood still while its area was empty has had all that time to get there.
    let may_skip_the_walk = is_late && game.awake_players_in(here).is_empty();
    let way = if may_skip_the_walk { None } else { first_step(&game.world, me, goal) };
    if way.is_none_or(|way| walk::step(game, me, way).is_err()) && game.world.character(me).is_some() {
        walk::relocate(game, me, goal, Scene::of(me), ["$n leaves.", "$n arrives."]);
    }
}

fn first_step(world: &World, me: CharId, goal: RoomId) -> Option<Direction> {
    let may_go = |from, way| {
        walk::check_step_from(world, me, from, way).is_ok_and(|(to, _)| !world[to].has(RoomFlag::DeathTrap))
    };
    paths::first_step(world, world[me].room(), goal, may_go)
}

/// The stop is its home for now, so that neither a reset nor the end of a chase takes it elsewhere.
fn settle(game: &mut Game, me: CharId, stop: &Stop, usual: Position) {
    let room = game.world[me].room();
    let character = &mut game.world[me];
    character.posture = stop.position.unwrap_or(usual);
    if let Some(mobile) = character.mobile_mut() {
        mobile.home = room;
    }
}
