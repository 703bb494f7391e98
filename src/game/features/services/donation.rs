//! `donate`, and the pits that donations lie in.

use crate::area::{ObjectFlag, RoomFlag};
use crate::command::Pick;
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, Scene};
use crate::game::engine::things::{each, limits};
use crate::rules::Gold;
use crate::world::{Change, CharId, ItemId, Place, World};

pub fn donate(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let items = game.find_carried(me, &pick)?;
    each(game, me, items, |game, item| donate_item(game, me, item))
}

fn donate_item(game: &mut Game, me: CharId, item: ItemId) -> Outcome {
    limits::may_part_with(game, item)?;
    limits::must_be_empty(game, item)?;
    if game.world[item].has(ObjectFlag::NoDonate) {
        refuse!("{} cannot be donated.", game.world[item].name());
    }
    place_for(game, item)?;
    game.may_act(me, Act::LetGo(item))?;
    // A script may have filled the place.
    let place = place_for(game, item)?;
    game.world.move_item(item, place);
    let room = game.world.room_of_item(item).expect("it lies in a room");
    let where_to = game.world[room].proto.name.plain();
    Scene::of(me).item(item).text(&where_to).show(game, "You donate $p. It goes to $t.", "$n donates $p.");
    if room != game.world[me].room() {
        game.tell_room(room, format!("{} arrives as a gift.", game.world[item].name()));
    }
    Ok(())
}

/// The pit or the room for donations that has space, with those in the start room's area first.
fn place_for(game: &Game, item: ItemId) -> Outcome<Place> {
    let world = &game.world;
    let kinds = world.atlas.objects.values().filter(|proto| proto.has(ObjectFlag::Pit));
    let pits = kinds.flat_map(|proto| world.copies_of_object(proto.vnum)).filter_map(|pit| match world[pit].place() {
        Place::Floor(room) => Some((room, Place::Inside(pit))),
        _ => None,
    });
    let rooms = world.atlas.rooms.values().filter(|room| room.has(RoomFlag::Donation));
    let floors = rooms.filter_map(|room| world.room_id(room.vnum)).map(|room| (room, Place::Floor(room)));
    let mut places: Vec<_> = pits.chain(floors).collect();
    if places.is_empty() {
        refuse!("This world has no place for donations. You can 'give' or 'drop' it.");
    }
    places.sort_by_key(|&(room, _)| world[room].proto.zone != world[game.start_room].proto.zone);
    let has_space = |&(room, place): &(_, Place)| match place {
        Place::Inside(pit) => limits::room_for_new(world, pit, world.burden_of(item).weight).is_ok(),
        _ => limits::room_on_floor(world, room).is_ok(),
    };
    let (_, place) = places.into_iter().find(has_space).ok_or("There is no space for more donations just now.")?;
    Ok(place)
}

fn is_in_pit(world: &World, item: ItemId) -> bool {
    matches!(world[item].place(), Place::Inside(outer) if world[outer].has(ObjectFlag::Pit))
}

/// A pit is for those who need a thing, so it gives none that is above one's level, and none that could be sold.
pub(super) fn may_act(game: &mut Game, me: CharId, act: Act) -> Outcome {
    let Act::Get(item) = act else { return Ok(()) };
    if !is_in_pit(&game.world, item) {
        return Ok(());
    }
    let proto = &game.world[item].proto;
    if proto.level > game.world[me].level {
        refuse!("{} is for someone of level {} or more, so you leave it.", proto.name, proto.level);
    }
    if proto.value > Gold::NONE && game.world[item].vnum().is_some() {
        game.world.change_item(item, Change::Value(Gold::NONE));
    }
    Ok(())
}
