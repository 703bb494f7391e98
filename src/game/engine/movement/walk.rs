//! Walking, and every other change of room.

use super::doors;
use crate::area::{ObjectType, RoomFlag};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Happening, Outcome, Scene, Stay};
use crate::game::engine::senses::look;
use crate::game::engine::{combat, life, magic};
use crate::rules::{Affect, Direction, Named, Position, Sector, Span};
use crate::world::{CharId, RoomId, Switch, World};

const TUNNEL_WIDTH: usize = 2;

pub fn go(game: &mut Game, me: CharId, direction: Direction, (): ()) -> Outcome {
    let from = game.world[me].room();
    if game.world[me].wants(Switch::Autodoor)
        && game.world[from].is_shut(direction)
        && !game.world[from].conceals(direction)
    {
        doors::get_through(game, me, direction)?;
    }
    step(game, me, direction)?;
    let mut leaders = vec![me];
    while let Some(leader) = leaders.pop() {
        // Nobody follows a leader who has been carried off, or killed, on arriving.
        if game.world.character(leader).map(|leader| leader.room()) != game.world.beyond(from, direction) {
            continue;
        }
        let follows =
            |&id: &CharId| game.world[id].leader == Some(leader) && game.world[id].position() == Position::Standing;
        for follower in game.world[from].people().iter().copied().filter(follows).collect::<Vec<_>>() {
            // A script may have moved or done away with either.
            if game.world.character(follower).is_none_or(|follower| follower.room() != from)
                || game.world.character(leader).is_none()
            {
                continue;
            }
            Scene::of(follower).target(leader).tell(game, follower, "You follow $N.");
            match step(game, follower, direction) {
                Ok(()) => leaders.push(follower),
                refused => game.report(follower, refused),
            }
        }
    }
    Ok(())
}

/// Where a step would lead and what it would cost, or why it cannot be taken.
pub fn way(world: &World, me: CharId, direction: Direction) -> Outcome<(RoomId, i32)> {
    way_from(world, me, world[me].room(), direction)
}

pub fn way_from(world: &World, me: CharId, from: RoomId, direction: Direction) -> Outcome<(RoomId, i32)> {
    let (walker, here) = (&world[me], &world[from]);
    let to =
        world.beyond(from, direction).filter(|_| !here.conceals(direction)).ok_or("Alas, you cannot go that way...")?;
    if let Some(door) = here.door(direction).filter(|_| here.is_shut(direction)) {
        refuse!("The {} is closed.", door.name());
    }
    let (there, flies) = (&world[to], walker.has(Affect::Flying));
    let has_boat = || walker.belongings().any(|item| world[item].proto.kind == ObjectType::Boat);
    let players_there = || there.people().iter().filter(|&&id| world[id].is_player()).count();
    match there.proto.sector {
        _ if walker.rank().is_staff() => {}
        _ if there.has(RoomFlag::StaffOnly) => refuse!("That place is only for the game's staff."),
        _ if there.has(RoomFlag::Tunnel) && players_there() >= TUNNEL_WIDTH => {
            refuse!("There is no room for you there.")
        }
        // What lives in an element can move within it.
        sector if !walker.is_player() && sector == here.proto.sector => {}
        Sector::Water if !(flies || walker.has(Affect::WaterWalk) || has_boat()) => {
            refuse!("You need a boat to go there.")
        }
        Sector::Air if !flies => refuse!("You would have to fly to go there."),
        Sector::Underwater if !walker.has(Affect::WaterBreath) => {
            refuse!("You would have to breathe water to go there.")
        }
        _ => {}
    }
    let cost = if flies { 1 } else { here.proto.sector.step_cost(there.proto.sector) };
    if walker.is_player() && walker.vitals.moves < cost {
        refuse!("You are too tired to go on. Rest a while.");
    }
    Ok((to, if walker.is_player() { cost } else { 0 }))
}

pub fn step(game: &mut Game, me: CharId, direction: Direction) -> Outcome {
    step_saying(game, me, direction, "$n leaves $t.")
}

pub fn step_saying(game: &mut Game, me: CharId, direction: Direction, departure: &str) -> Outcome {
    let (from, (to, _)) = (game.world[me].room(), way(&game.world, me, direction)?);
    game.may_act(me, Act::Step { way: direction, to })?;
    let (to, cost) = way(&game.world, me, direction)?;
    game.world[me].vitals.moves -= cost;
    life::body::start_mending(game, me);
    let origin = direction.opposite().origin();
    let is_quiet = game.world[me].has(Affect::Sneak);
    if !is_quiet {
        magic::affects::end(game, me, |timed| timed.gives.contains(Affect::Hide));
    }
    let [departure, arrival] = if is_quiet { ["", ""] } else { [departure, "$n arrives from $T."] };
    relocate(game, me, to, Scene::of(me).texts(direction.name(), &origin), [departure, arrival]);
    if game.world[to].has(RoomFlag::DeathTrap) && game.world[me].is_player() && !game.world[me].rank().is_staff() {
        combat::death::in_trap(game, me);
    } else if game.is_turned_back(me, direction) {
        relocate(game, me, from, Scene::of(me), ["$n is turned back.", "$n comes back."]);
    }
    Ok(())
}

pub fn relocate(game: &mut Game, me: CharId, to: RoomId, scene: Scene, [departure, arrival]: [&str; 2]) {
    scene.tell_watchers(game, departure);
    change_room(game, me, to, Stay::Lasting);
    scene.tell_watchers(game, arrival);
    if game.world[me].is_player() || game.puppeteer_of(me).is_some() {
        look::show_room(game, me, look::Detail::OnArrival);
    }
    game.announce(Happening::Arrived(me));
}

/// Unseen, and without a look at the room.
pub fn put(game: &mut Game, me: CharId, to: RoomId) {
    change_room(game, me, to, Stay::Lasting);
    game.announce(Happening::Arrived(me));
}

/// Every change of room goes through here.
pub fn change_room(game: &mut Game, me: CharId, to: RoomId, stay: Stay) {
    game.announce(Happening::Moving { who: me, stay });
    game.world.move_character(me, to);
    if stay == Stay::Lasting && game.world[me].is_player() {
        life::mobiles::wake_zone_of(game, me);
    }
}

pub fn must_be_free_to_recall(world: &World, me: CharId) -> Outcome {
    if world.room_of(me).has(RoomFlag::NoRecall) || world[me].has(Affect::Curse) {
        refuse!("Something holds you here. You will have to walk.");
    }
    Ok(())
}

pub fn recall(game: &mut Game, me: CharId, (): ()) -> Outcome {
    if game.world[me].room() == game.start_room {
        refuse!("You are there already.");
    }
    must_be_free_to_recall(&game.world, me)?;
    game.world[me].vitals.moves /= 2;
    life::body::start_mending(game, me);
    game.delay(me, Span::ROUND);
    game.tell(me, "You shut your eyes and think of home.");
    relocate(game, me, game.start_room, Scene::of(me), ["$n fades away.", "$n fades into view."]);
    Ok(())
}
