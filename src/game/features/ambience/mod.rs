//! The lines that rooms and creatures have of their own. Only a room with a player in it has a timer.

use std::collections::BTreeMap;

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::game::core::feature::StateKind;
use crate::game::core::{Feature, Game, Happening, Timer, sight};
use crate::rules::{Affect, Position, Span};
use crate::text::{Markup, Style};
use crate::world::{CharId, RoomId, Switch, World};

const SECONDS_TO_FIRST: std::ops::RangeInclusive<u32> = 15..=40;
const SECONDS_BETWEEN: std::ops::RangeInclusive<u32> = 30..=60;
/// Once a room has told all its lines it is quiet for this long, so that a few do not become a loop.
const REST: Span = Span::minutes(4);

pub const FEATURE: Feature =
    Feature { name: "ambience", states: &[StateKind::of::<Told>()], hears: Some(hear), ..Feature::NONE };

/// The lines that each room with a timer has had since its last rest.
#[derive(Default)]
struct Told(BTreeMap<RoomId, Vec<String>>);

/// A line, and the creature whose it is.
type Line<'a> = (&'a String, Option<CharId>);

fn hear(game: &mut Game, happening: Happening) {
    let (Happening::Arrived(who) | Happening::Entered(who)) = happening else { return };
    let world = &game.world;
    let room = world[who].room();
    let is_news = world[who].mobile().is_none_or(|mobile| !mobile.proto.ambient.is_empty());
    if is_news && !game.timers.is_set(Timer::Ambience(room)) && is_lively(world, room) {
        let seconds = game.random.random_range(SECONDS_TO_FIRST);
        game.after(Span::seconds(seconds), Timer::Ambience(room));
    }
}

/// Whether the room has both lines and a player to hear them.
fn is_lively(world: &World, room: RoomId) -> bool {
    let people = || world[room].people().iter().map(|&id| &world[id]);
    let has_lines = !world[room].proto.ambient.is_empty()
        || people().filter_map(|person| person.mobile()).any(|mobile| !mobile.proto.ambient.is_empty());
    has_lines && people().any(|person| person.is_player())
}

fn lines(world: &World, room: RoomId) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = world[room].proto.ambient.iter().map(|line| (line, None)).collect();
    for &id in world[room].people() {
        let Some(mobile) = world[id].mobile() else { continue };
        let is_as_written = world[id].is_awake() || mobile.proto.position == Position::Sleeping;
        if is_as_written && !world[id].is_under(Affect::Charm) {
            lines.extend(mobile.proto.ambient.iter().map(|line| (line, Some(id))));
        }
    }
    lines
}

pub fn tell_a_line(game: &mut Game, room: RoomId) {
    let mut told = game.states.get_mut::<Told>().0.remove(&room).unwrap_or_default();
    let world = &game.world;
    if !world.has_room(room) || !is_lively(world, room) {
        return;
    }
    let mut fresh = lines(world, room);
    fresh.retain(|(line, _)| !told.contains(line));
    let Some(&(line, owner)) = fresh.choose(&mut game.random) else {
        return game.after(REST, Timer::Ambience(room));
    };

    let has_a_fight = world[room].people().iter().any(|&id| world[id].fighting.is_some());
    if !has_a_fight {
        let notices = |&listener: &CharId| {
            let sees_it = match owner {
                Some(owner) => sight::sees(world, listener, owner),
                None => sight::sees_in(world, listener, room),
            };
            sees_it && !world[listener].wants(Switch::Noambient)
        };
        let listeners = game.awake_players_in(room).into_iter().filter(notices).collect();
        let text = Markup::new(line).styled(Style::Faint);
        told.push(line.clone());
        game.tell_each(listeners, text);
    }
    game.states.get_mut::<Told>().0.insert(room, told);
    let seconds = game.random.random_range(SECONDS_BETWEEN);
    game.after(Span::seconds(seconds), Timer::Ambience(room));
}
