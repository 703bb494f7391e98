//! `map`: the rooms nearby, as far as open ways lead.

use std::collections::{BTreeMap, VecDeque};

use crate::area::map::{self, Spot};
use crate::area::{RoomFlag, ZoneId};
use crate::game::core::{Game, Outcome, pager, sight};
use crate::rules::{Direction, Vnum};
use crate::text::{Output, Style, Text, words};
use crate::world::{CharId, RoomId, World};

/// In rooms, each way.
const REACH: [i32; 2] = [4, 3];
const SPOKEN_STEPS: usize = 2;

/// Each area's layout, worked out when a client first needs it.
#[derive(Default)]
pub struct Plans(BTreeMap<ZoneId, BTreeMap<Vnum, Spot>>);

impl Plans {
    pub fn spot(&mut self, world: &World, room: RoomId) -> Spot {
        let proto = &world[room].proto;
        self.0
            .entry(proto.zone)
            .or_insert_with(|| map::plan(&world.atlas, proto.zone))
            .get(&proto.vnum)
            .copied()
            .unwrap_or_default()
    }
}

/// Each room by its place, with the steps to it. Darkness and shut doors end a line.
fn nearby_rooms(world: &World, me: CharId, reach: [i32; 2]) -> BTreeMap<[i32; 2], (RoomId, Vec<Direction>)> {
    let (mut found, mut frontier) = (BTreeMap::new(), VecDeque::from([([0i32, 0], world[me].room(), Vec::new())]));
    while let Some(([x, y], room, steps)) = frontier.pop_front() {
        let is_new = !found.contains_key(&[x, y]) && found.values().all(|(other, _)| *other != room);
        if is_new && x.abs() <= reach[0] && y.abs() <= reach[1] && sight::sees_in(world, me, room) {
            for &way in world[room].proto.exits.keys().filter(|way| way.offset()[2] == 0) {
                let [east, south, _] = way.offset();
                frontier.extend(
                    world.open_way(room, way).map(|next| ([x + east, y + south], next, [&steps[..], &[way]].concat())),
                );
            }
            found.insert([x, y], (room, steps));
        }
    }
    found
}

fn ways_out(world: &World, room: RoomId) -> impl Iterator<Item = Direction> {
    world[room]
        .proto
        .exits
        .keys()
        .copied()
        .filter(move |&way| world.beyond(room, way).is_some() && !world[room].conceals(way))
}

fn sign(world: &World, me: CharId, room: RoomId) -> (Style, char) {
    match [Direction::Up, Direction::Down].map(|way| ways_out(world, room).any(|other| other == way)) {
        _ if room == world[me].room() => (Style::Good, '@'),
        [true, true] => (Style::Notice, 'X'),
        [true, _] => (Style::Notice, '^'),
        [_, true] => (Style::Notice, 'v'),
        _ if world[room].has(RoomFlag::Bank) || world[room].has(RoomFlag::Market) => (Style::Item, '$'),
        _ => (Style::Plain, ' '),
    }
}

pub fn show(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let (world, width) = (&game.world, i32::from(pager::window_of(game, me).width));
    let rooms = nearby_rooms(world, me, [REACH[0].min((width - 5) / 8), REACH[1]]);
    if rooms.is_empty() {
        refuse!("You cannot see a thing.");
    }
    let mut cells: BTreeMap<[i32; 2], (Style, char)> = BTreeMap::new();
    for (&[x, y], &(room, _)) in &rooms {
        cells.extend(
            (-1..)
                .zip([(Style::Plain, '['), sign(world, me, room), (Style::Plain, ']')])
                .map(|(part, cell)| ([2 * y, 4 * x + part], cell)),
        );
        for (way, [east, south, _]) in
            ways_out(world, room).map(|way| (way, way.offset())).filter(|(_, offset)| offset[2] == 0)
        {
            let line = if south == 0 { '-' } else { ['/', '|', '\\'][(1 + east * south) as usize] };
            cells.insert(
                [2 * y + south, 4 * x + 2 * east],
                (Style::Exits, if world[room].is_shut(way) { '#' } else { line }),
            );
        }
    }
    let (mut drawn, left) = (Text::default(), cells.keys().map(|[_, column]| *column).min().unwrap_or(0));
    let mut cursor = [cells.keys().next().map_or(0, |[row, _]| *row), left];
    for ([row, column], (style, character)) in cells {
        let from = if row > cursor[0] { left } else { cursor[1] };
        drawn.push(Style::Plain, &("\n".repeat((row - cursor[0]) as usize) + &" ".repeat((column - from) as usize)));
        drawn.push(style, &character.to_string());
        cursor = [row, column + 1];
    }
    let mut near: Vec<_> = rooms.values().filter(|(_, steps)| steps.len() <= SPOKEN_STEPS).collect();
    near.sort_by_key(|(_, steps)| (steps.len(), steps.clone()));
    let line = |(room, steps): &(RoomId, Vec<Direction>)| {
        let route = if steps.is_empty() {
            "here".into()
        } else {
            steps.iter().map(ToString::to_string).collect::<Vec<_>>().join(", then ")
        };
        format!(
            "{}: {}. Exits {}.",
            words::capitalised(&route),
            world[*room].proto.name.plain(),
            words::list(
                ways_out(world, *room)
                    .map(|way| format!("{way}{}", if world[*room].is_shut(way) { " (shut)" } else { "" }))
            )
        )
    };
    let stairs: String = ways_out(world, world[me].room())
        .filter(|way| way.offset()[2] != 0)
        .map(|way| format!("\nA way leads {way} from here."))
        .collect();
    let spoken = near.into_iter().map(line).collect::<Vec<_>>().join("\n").into();
    game.reply(
        me,
        Output::Figure {
            drawn: drawn
                .and(stairs)
                .and(Style::Faint.on("\n@ you  ^ up  v down  X both  $ bank or market  # shut door")),
            spoken,
        },
    )
}
