//! The player's own map, as the page draws it.

use crate::area::{MobileFlag, RoomFlag};
use crate::game::core::Game;
use crate::game::engine::movement::routes;
use crate::game::engine::senses::map::{AreaLayouts, ways_out};
use crate::game::features::{explored, quests, trade};
use crate::rules::{Named, Vnum};
use crate::text::page::{AreaMap, AreaName, Landmark, MapExit, MapRoom};
use crate::world::{CharId, RoomId, World};

/// The most rooms of one area that a page is sent.
const MOST_ROOMS: usize = 5000;

/// The id of the map that a room is on. Each floor that is made for a party is a map of its own.
pub(super) fn area_of(world: &World, room: RoomId) -> u32 {
    let zone = &world.atlas.zones[world[room].proto.zone.0];
    world[room].copy().map_or(*zone.vnums.start(), |copy| copy.floor).0
}

pub(super) fn of_area(game: &mut Game, me: CharId, area: u32) -> AreaMap {
    let world = &game.world;
    let here = world[me].room();
    let mut areas = Vec::new();
    let mut known: Vec<RoomId> = Vec::new();
    if world[here].copy().is_some() {
        let id = area_of(world, here);
        areas.push(AreaName { id, name: format!("Floor {}", world[here].proto.floor) });
        if id == area {
            known.extend(explored::copies_known(world, me));
        }
    }
    for (index, zone) in world.atlas.zones.iter().enumerate() {
        let Vnum(id) = *zone.vnums.start();
        let in_range = explored::known_among(world, me, zone.vnums.clone());
        let mut rooms = in_range.filter(|&room| world[room].proto.zone.0 == index).peekable();
        if rooms.peek().is_some() {
            areas.push(AreaName { id, name: zone.name.clone() });
        }
        if id == area {
            known.extend(rooms.take(MOST_ROOMS));
        }
    }
    let walk = format!("{} to", routes::verb(world));
    let rooms = known.into_iter().map(|id| room(game, id)).collect();
    AreaMap { area, rooms, areas, walk }
}

pub(super) fn room(game: &mut Game, id: RoomId) -> MapRoom {
    let world = &game.world;
    let spot = game.states.get_mut::<AreaLayouts>().spot(world, id);
    let proto = &world[id].proto;
    let mut exits = Vec::new();
    for way in ways_out(world, id) {
        let Some(to) = world.beyond(id, way) else { continue };
        exits.push(MapExit {
            direction: way.short(),
            to: world[to].proto.vnum.0,
            has_door: world[id].door(way).is_some(),
            leaves_area: area_of(world, to) != area_of(world, id),
        });
    }
    let marks = landmarks(world, id);
    MapRoom { num: proto.vnum.0, name: proto.name.plain(), spot, terrain: proto.sector.name(), marks, exits }
}

fn landmarks(world: &World, id: RoomId) -> Vec<Landmark> {
    let room = &world[id];
    let mobiles = || room.people().iter().copied().filter(|&person| !world[person].is_player());
    let has_flagged = |flag| mobiles().any(|mobile| world[mobile].flagged(flag));
    let candidates = [
        (Landmark::Quest, mobiles().any(|mobile| quests::gives_any(world, mobile))),
        (Landmark::Shop, room.has(RoomFlag::PetShop) || mobiles().any(|mobile| trade::keeps_shop(world, mobile))),
        (Landmark::Bank, room.has(RoomFlag::Bank) || has_flagged(MobileFlag::Banker)),
        (Landmark::Market, room.has(RoomFlag::Market)),
        (Landmark::Healer, has_flagged(MobileFlag::Healer)),
    ];
    candidates.into_iter().filter(|&(_, is_here)| is_here).map(|(mark, _)| mark).collect()
}
