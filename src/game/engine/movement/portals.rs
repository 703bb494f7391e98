//! `enter` and `leave`: portals, and the doors that lead in and out.

use rand::seq::IteratorRandom;

use super::doors::{self, DoorAction, Openable};
use super::walk;
use crate::area::{Destination, RoomFlag, RoomProto};
use crate::command::Pick;
use crate::game::core::{Game, Outcome, Scene};
use crate::game::engine::combat;
use crate::game::engine::senses::look;
use crate::game::engine::things::disposal::{self, Fate};
use crate::game::engine::things::limits;
use crate::rules::{DoorState, Sector};
use crate::world::{CharId, ItemId, RoomId};

pub fn enter(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    let is_portal = |&item: &ItemId| game.world[item].proto.portal().is_some();
    let Some(pick) = pick else {
        return match game.world.room_of(me).items().iter().copied().find(is_portal) {
            Some(portal) => go_through(game, me, portal),
            None => cross_threshold(game, me, false),
        };
    };
    if let Some(&portal) = game.items_among(me, &pick, game.within_reach(me).filter(is_portal)).first() {
        return go_through(game, me, portal);
    }
    if let Ok(Openable::Door(way)) = doors::find(game, me, &pick, DoorAction::Open) {
        return walk::go(game, me, way, ());
    }
    match game.find_item(me, &pick) {
        Ok(item) => refuse!("You cannot enter {}.", game.world[item].name()),
        Err(_) => refuse!("You see no '{pick}' to enter here."),
    }
}

pub fn leave(game: &mut Game, me: CharId, (): ()) -> Outcome {
    cross_threshold(game, me, true)
}

/// Takes the first open exit that leads out of doors, or into them.
fn cross_threshold(game: &mut Game, me: CharId, is_outwards: bool) -> Outcome {
    let world = &game.world;
    let here = world.room_of(me);
    if here.proto.is_outdoors() == is_outwards {
        refuse!("You are {} already.", if is_outwards { "outdoors" } else { "indoors" });
    }
    let leads_there = |&way: &_| {
        let beyond = world.beyond(world[me].room(), way);
        !here.is_shut(way) && beyond.is_some_and(|room| world[room].proto.is_outdoors() == is_outwards)
    };
    let way = look::visible_exits(world, me).find(leads_there);
    let Some(way) = way else { refuse!("You see no way {} from here.", if is_outwards { "out" } else { "in" }) };
    walk::go(game, me, way, ())
}

fn go_through(game: &mut Game, me: CharId, portal: ItemId) -> Outcome {
    let from = game.world[me].room();
    limits::must_be_own(game, portal)?;
    let to = far_end(game, me, portal)?;
    pass(game, me, portal, to)?;

    let mut leaders = vec![me];
    while let Some(leader) = leaders.pop() {
        for follower in walk::standing_followers(&game.world, leader, from) {
            let is_still_open = game.world.item(portal).is_some_and(|portal| !portal.is_used_up());
            if is_still_open && walk::may_follow(&game.world, follower, leader, from, Some(to)) {
                Scene::of(follower).target(leader).tell(game, follower, "You follow $N.");
                match pass(game, follower, portal, to) {
                    Ok(()) => leaders.push(follower),
                    Err(refusal) => game.report(follower, Err(refusal)),
                }
            }
        }
    }
    if game.world.item(portal).is_some_and(|portal| portal.is_used_up()) {
        let news = format!("{} fades away.", game.world[portal].name());
        if let Some(room) = game.world.room_of_item(portal) {
            game.tell_room(room, news);
        }
        disposal::destroy(game, portal, Fate::UsedUp);
    }
    Ok(())
}

fn far_end(game: &mut Game, me: CharId, id: ItemId) -> Outcome<RoomId> {
    let proto = game.world[id].proto.clone();
    let portal = proto.portal().expect("it is a portal");
    if game.world[id].lid.is_some_and(|state| state != DoorState::Open) {
        refuse!("{} is closed.", proto.name);
    }
    let goes_astray = portal.astray > 0 && game.chance(portal.astray);
    let room = match portal.to {
        Destination::Nowhere => None,
        Destination::Room(vnum) if !goes_astray => game.world.room_id(vnum),
        Destination::Room(_) | Destination::Random => any_room(game, me),
    };
    match room {
        Some(room) if room != game.world[me].room() && !game.world[id].is_used_up() => Ok(room),
        _ => refuse!("{} does not seem to lead anywhere.", proto.name),
    }
}

fn any_room(game: &mut Game, me: CharId) -> Option<RoomId> {
    let world = &game.world;
    let rooms = world.atlas.rooms.values().filter(|room| is_fit_for_chance_arrivals(room) && !room.exits.is_empty());
    let rooms = rooms.filter_map(|room| world.room_id(room.vnum));
    let is_open_to_me =
        |&room: &RoomId| room != world[me].room() && walk::must_be_welcome(world, me, &world[room]).is_ok();
    rooms.filter(is_open_to_me).choose(&mut game.random)
}

/// Nobody is sent by chance to somewhere that could not be survived or left.
pub fn is_fit_for_chance_arrivals(room: &RoomProto) -> bool {
    let barred = RoomFlag::DeathTrap
        | RoomFlag::Private
        | RoomFlag::StaffOnly
        | RoomFlag::NoRecall
        | RoomFlag::NoMagic
        | RoomFlag::Tunnel;
    room.flags.is_disjoint(barred)
        && !room.is_ever_covered()
        && !matches!(room.sector, Sector::Water | Sector::Air | Sector::Underwater)
}

fn pass(game: &mut Game, me: CharId, portal: ItemId, to: RoomId) -> Outcome {
    let world = &game.world;
    let name = world[portal].name().into_owned();
    let is_staff = world[me].rank().is_staff();
    if !is_staff {
        if !world[portal].proto.portal().is_some_and(|portal| portal.takes_cursed) {
            walk::must_be_free_to_recall(world, me)?;
        }
        walk::must_be_admitted(world, me, &world[to])?;
    }
    if let Some(uses) = &mut game.world.item_mut(portal).uses {
        *uses -= 1;
    }
    let scene = Scene::of(me).text(&name);
    scene.tell(game, me, "You step into $t.");
    walk::transport_saying(game, me, to, scene, ["$n steps into $t.", "$n steps out of the air."]);
    if game.world[to].has(RoomFlag::DeathTrap) && game.world[me].is_player() && !is_staff {
        combat::death::in_trap(game, me);
    }
    Ok(())
}
