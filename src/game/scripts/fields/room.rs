//! The fields of a room, and of its exits.

use super::{flag, newest_item, person_reference, room_reference};
use crate::area::{Door, RoomFlag};
use crate::game::core::Game;
use crate::game::engine::life::sky::{self, Weather};
use crate::rules::{Direction, DoorState, Named, Vnum};
use crate::script::Field;
use crate::script::mask::masked;
use crate::text::words;
use crate::world::{Room, RoomId, World};

/// `name` is the field's name as the script has it, which may be that of a direction.
pub(super) fn read(game: &Game, id: RoomId, field: Field, name: &str, argument: &str) -> Option<String> {
    let world = &game.world;
    let room = &world[id];
    Some(match field {
        Field::Name => masked(&room.proto.name.plain()),
        Field::People => person_reference(room.people().last().copied()),
        Field::Contents => newest_item(world, room.items(), argument),
        Field::Sector => words::capitalised(room.proto.sector.name()),
        Field::Weather => weather_name(sky::weather_now(game)).into(),
        Field::Roomflag => flag(RoomFlag::from_name(argument).is_some_and(|wanted| room.has(wanted))),
        Field::Floor => room.proto.floor.to_string(),
        Field::Zonename => masked(&world.atlas.zones[room.proto.zone.0].name),
        Field::Players => count_players(world, room).to_string(),
        Field::Mobiles => (room.people().len() - count_players(world, room)).to_string(),
        Field::HasMobile => flag(has_mobile(world, room, argument)),
        _ => return read_exit(world, id, Direction::from_name(name)?, argument),
    })
}

/// tbaMUD's word for the weather.
fn weather_name(weather: Weather) -> &'static str {
    match weather {
        Weather::Clear => "sunny",
        Weather::Cloudy => "cloudy",
        Weather::Rain => "rainy",
        Weather::Storm => "lightning",
    }
}

fn count_players(world: &World, room: &Room) -> usize {
    room.people().iter().filter(|&&id| world[id].is_player()).count()
}

/// Whether a mobile here has that vnum, or that whole keyword.
fn has_mobile(world: &World, room: &Room, wanted: &str) -> bool {
    let mut mobiles = room.people().iter().filter_map(|&id| world[id].mobile());
    mobiles.any(|mobile| {
        mobile.proto.vnum.to_string() == wanted || mobile.proto.keywords.split(' ').any(|keyword| keyword == wanted)
    })
}

/// Reads a part of an exit, as in `%room.north(vnum)%`. Any part that is not known gives the door's flags.
fn read_exit(world: &World, id: RoomId, way: Direction, part: &str) -> Option<String> {
    let room = &world[id];
    let exit = room.exit(way)?;
    let door = exit.door.as_deref();
    Some(match part {
        "vnum" => vnum_or_minus_one(exit.to),
        "key" => vnum_or_minus_one(door.and_then(|door| door.key)),
        "room" => room_reference(world.beyond(id, way)),
        _ => door_flags(door, room.door_state(way)),
    })
}

fn vnum_or_minus_one(vnum: Option<Vnum>) -> String {
    match vnum {
        Some(vnum) => vnum.to_string(),
        None => "-1".into(),
    }
}

fn door_flags(door: Option<&Door>, state: DoorState) -> String {
    let Some(door) = door else { return "NOBITS".into() };
    let mut flags = String::from("DOOR");
    if state != DoorState::Open {
        flags += " CLOSED";
    }
    if state == DoorState::Locked {
        flags += " LOCKED";
    }
    if door.pickproof {
        flags += " PICKPROOF";
    }
    flags
}
