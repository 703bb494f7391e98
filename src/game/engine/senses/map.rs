//! `map`: the rooms nearby, as far as open ways lead.

use std::collections::{BTreeMap, VecDeque};

use crate::area::map::{self, Spot};
use crate::area::{RoomFlag, ZoneId};
use crate::game::core::{Game, Outcome, pager, sight};
use crate::rules::{Direction, Vnum};
use crate::text::{Output, Style, Text, words};
use crate::world::{CharId, RoomId, World};

/// The most rooms that the map shows to the east of the player, and to the west.
const REACH_EAST: i32 = 4;
/// The most rooms that the map shows to the south of the player, and to the north.
const REACH_SOUTH: i32 = 3;
/// The spoken form of the map, for screen readers, names the rooms within this many steps.
const SPOKEN_STEPS: usize = 2;
const LEGEND: &str = "\n@ you  ^ up  v down  X both  $ bank or market  # shut door";

/// Each area's layout, worked out when a client first needs it.
#[derive(Default)]
pub struct AreaLayouts(BTreeMap<ZoneId, BTreeMap<Vnum, Spot>>);

impl AreaLayouts {
    pub fn spot(&mut self, world: &World, room: RoomId) -> Spot {
        if let Some(copy) = world[room].copy() {
            let [east, south] = copy.spot;
            return [0, east, south];
        }
        let proto = &world[room].proto;
        let plan = self.0.entry(proto.zone).or_insert_with(|| map::plan(&world.atlas, proto.zone));
        plan.get(&proto.vnum).copied().unwrap_or_default()
    }
}

/// A place on the map, counted in rooms from the player.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offset {
    east: i32,
    south: i32,
}

impl Offset {
    /// The offset of one step, or `None` for up and down, which the map cannot draw.
    fn of(way: Direction) -> Option<Offset> {
        let [east, south, up] = way.offset();
        if up == 0 { Some(Offset { east, south }) } else { None }
    }
}

/// A room on the map, and the steps that lead to it from the player.
struct MappedRoom {
    id: RoomId,
    steps: Vec<Direction>,
}

/// The place of one character in the drawing. The row comes first, so that cells sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cell {
    row: i32,
    column: i32,
}

/// One character of the drawing.
struct Glyph(Style, char);

pub fn show(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let world = &game.world;
    // The player's room and its exits take five columns, and each further room takes four on both sides.
    let width = i32::from(pager::window_of(game, me).width);
    let reach = Offset { east: REACH_EAST.min((width - 5) / 8), south: REACH_SOUTH };
    let rooms = nearby_rooms(world, me, reach);
    if rooms.is_empty() {
        refuse!("You cannot see a thing.");
    }

    let glyphs = lay_out(world, me, &rooms);
    let drawn = draw(glyphs).and(stairs(world, world[me].room())).and(Style::Faint.on(LEGEND));
    let spoken = spoken_map(world, &rooms).into();
    game.reply(me, Output::Figure { drawn, spoken })
}

/// Searches outwards from the player, and gives each room one place. Darkness and shut doors end a line.
fn nearby_rooms(world: &World, me: CharId, reach: Offset) -> BTreeMap<Offset, MappedRoom> {
    let mut found: BTreeMap<Offset, MappedRoom> = BTreeMap::new();
    let start = MappedRoom { id: world[me].room(), steps: Vec::new() };
    let mut frontier = VecDeque::from([(Offset { east: 0, south: 0 }, start)]);
    while let Some((place, room)) = frontier.pop_front() {
        let is_new = !found.contains_key(&place) && found.values().all(|other| other.id != room.id);
        let is_in_reach = place.east.abs() <= reach.east && place.south.abs() <= reach.south;
        if !is_new || !is_in_reach || !sight::sees_in(world, me, room.id) {
            continue;
        }
        for &way in world[room.id].proto.exits.keys() {
            let Some(step) = Offset::of(way) else { continue };
            let Some(next) = world.open_way(room.id, way) else { continue };
            let next_place = Offset { east: place.east + step.east, south: place.south + step.south };
            let steps = [&room.steps[..], &[way]].concat();
            frontier.push_back((next_place, MappedRoom { id: next, steps }));
        }
        found.insert(place, room);
    }
    found
}

pub fn ways_out(world: &World, room: RoomId) -> impl Iterator<Item = Direction> {
    let exits = world[room].proto.exits.keys().copied();
    exits.filter(move |&way| world.beyond(room, way).is_some() && !world[room].conceals(way))
}

/// Gives each room three cells, as in `[@]`, and each exit the cell between two rooms.
fn lay_out(world: &World, me: CharId, rooms: &BTreeMap<Offset, MappedRoom>) -> BTreeMap<Cell, Glyph> {
    let mut glyphs = BTreeMap::new();
    for (place, room) in rooms {
        let row = 2 * place.south;
        let column = 4 * place.east;
        glyphs.insert(Cell { row, column: column - 1 }, Glyph(Style::Plain, '['));
        glyphs.insert(Cell { row, column }, room_glyph(world, me, room.id));
        glyphs.insert(Cell { row, column: column + 1 }, Glyph(Style::Plain, ']'));
        for way in ways_out(world, room.id) {
            let Some(step) = Offset::of(way) else { continue };
            let cell = Cell { row: row + step.south, column: column + 2 * step.east };
            let symbol = if world[room.id].is_shut(way) { '#' } else { exit_symbol(step) };
            glyphs.insert(cell, Glyph(Style::Exits, symbol));
        }
    }
    glyphs
}

fn room_glyph(world: &World, me: CharId, room: RoomId) -> Glyph {
    if room == world[me].room() {
        return Glyph(Style::Good, '@');
    }
    let leads_up = ways_out(world, room).any(|way| way == Direction::Up);
    let leads_down = ways_out(world, room).any(|way| way == Direction::Down);
    if leads_up && leads_down {
        Glyph(Style::Notice, 'X')
    } else if leads_up {
        Glyph(Style::Notice, '^')
    } else if leads_down {
        Glyph(Style::Notice, 'v')
    } else if world[room].has(RoomFlag::Bank) || world[room].has(RoomFlag::Market) {
        Glyph(Style::Item, '$')
    } else {
        Glyph(Style::Plain, ' ')
    }
}

fn exit_symbol(step: Offset) -> char {
    if step.south == 0 {
        '-'
    } else if step.east == 0 {
        '|'
    } else if step.east == step.south {
        '\\'
    } else {
        '/'
    }
}

/// Joins the glyphs into lines, with spaces in the cells that have none.
fn draw(glyphs: BTreeMap<Cell, Glyph>) -> Text {
    let top = glyphs.keys().next().map_or(0, |cell| cell.row);
    let left = glyphs.keys().map(|cell| cell.column).min().unwrap_or(0);
    let mut cursor = Cell { row: top, column: left };
    let mut drawn = Text::default();
    for (cell, Glyph(style, symbol)) in glyphs {
        if cell.row > cursor.row {
            cursor.column = left;
        }
        let line_breaks = "\n".repeat((cell.row - cursor.row) as usize);
        let spaces = " ".repeat((cell.column - cursor.column) as usize);
        drawn.push(Style::Plain, &(line_breaks + &spaces));
        drawn.push(style, &symbol.to_string());
        cursor = Cell { row: cell.row, column: cell.column + 1 };
    }
    drawn
}

/// A line for each way up or down from the player's room, where the `@` hides the usual sign.
fn stairs(world: &World, room: RoomId) -> String {
    let vertical = ways_out(world, room).filter(|&way| Offset::of(way).is_none());
    vertical.map(|way| format!("\nA way leads {way} from here.")).collect()
}

/// The nearest rooms in words, one to a line.
fn spoken_map(world: &World, rooms: &BTreeMap<Offset, MappedRoom>) -> String {
    let mut near: Vec<&MappedRoom> = rooms.values().filter(|room| room.steps.len() <= SPOKEN_STEPS).collect();
    near.sort_by_key(|&room| (room.steps.len(), &room.steps));
    let lines: Vec<String> = near.into_iter().map(|room| spoken_room(world, room)).collect();
    lines.join("\n")
}

fn spoken_room(world: &World, room: &MappedRoom) -> String {
    let steps: Vec<String> = room.steps.iter().map(ToString::to_string).collect();
    let route = if steps.is_empty() { "here".into() } else { steps.join(", then ") };
    let exits = ways_out(world, room.id).map(|way| {
        let state = if world[room.id].is_shut(way) { " (shut)" } else { "" };
        format!("{way}{state}")
    });
    let name = world[room.id].proto.name.plain();
    format!("{}: {name}. Exits {}.", words::capitalised(&route), words::list(exits))
}
