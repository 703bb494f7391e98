//! Walking, and every other change of room.

use super::doors;
use crate::area::ruleset::Bar;
use crate::area::{ObjectType, RoomFlag};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Happening, Outcome, Refusal, Scene, Stay, sight};
use crate::game::engine::senses::look;
use crate::game::engine::{combat, life, magic};
use crate::rules::{Affect, Direction, DoorState, Named, Position, Sector, Size, Span, clan_names};
use crate::world::{CharId, ItemId, Room, RoomId, Switch, World};

/// The most players that a tunnel holds.
const TUNNEL_WIDTH: usize = 2;

/// The direction commands, which move a character and all who follow them.
pub fn go(game: &mut Game, me: CharId, direction: Direction, (): ()) -> Outcome {
    let from = game.world[me].room();
    let room = &game.world[from];
    if game.world[me].wants(Switch::Autodoor) && room.is_shut(direction) && !room.conceals(direction) {
        doors::unlock_and_open(game, me, direction)?;
    }
    step(game, me, direction)?;
    bring_followers(game, me, from, direction);
    Ok(())
}

/// Moves those who follow `me` out of `from`, and then their own followers in turn.
fn bring_followers(game: &mut Game, me: CharId, from: RoomId, direction: Direction) {
    let mut leaders = vec![me];
    while let Some(leader) = leaders.pop() {
        let to = game.world.beyond(from, direction);
        for follower in standing_followers(&game.world, leader, from) {
            if !may_follow(&game.world, follower, leader, from, to) {
                continue;
            }
            Scene::of(follower).target(leader).tell(game, follower, "You follow $N.");
            match step(game, follower, direction) {
                Ok(()) => leaders.push(follower),
                Err(refusal) => game.report(follower, Err(refusal)),
            }
        }
    }
}

/// Whether the follower is still in `from`, and the leader is in `to`. A script may have moved or done away with either.
pub(super) fn may_follow(world: &World, follower: CharId, leader: CharId, from: RoomId, to: Option<RoomId>) -> bool {
    let are_in_place =
        room_if_present(world, follower) == Some(from) && to.is_some() && room_if_present(world, leader) == to;
    // Nobody can trail someone whose going they could not have noticed.
    are_in_place && !(sight::is_wizinvis_to(world, follower, leader) && world[follower].is_player())
}

fn room_if_present(world: &World, id: CharId) -> Option<RoomId> {
    world.character(id).map(|character| character.room())
}

pub(super) fn standing_followers(world: &World, leader: CharId, room: RoomId) -> Vec<CharId> {
    let follows = |&id: &CharId| world[id].leader == Some(leader) && world[id].position() == Position::Standing;
    world[room].people().iter().copied().filter(follows).collect()
}

/// Where a step would lead and what it would cost, or why it cannot be taken.
pub fn check_step(world: &World, me: CharId, direction: Direction) -> Outcome<(RoomId, i32)> {
    check_step_from(world, me, world[me].room(), direction)
}

/// Like `check_step`, as if the character were in the room `from`.
pub fn check_step_from(world: &World, me: CharId, from: RoomId, direction: Direction) -> Outcome<(RoomId, i32)> {
    let here = &world[from];
    if !here.conceals(direction)
        && let Some(covering) = world.covering_beyond(from, direction)
    {
        refuse!("{}", covering.refusal.as_deref().unwrap_or("That way is covered just now."));
    }
    let to = match world.beyond(from, direction) {
        Some(to) if !here.conceals(direction) => to,
        _ => refuse!("Alas, you cannot go that way..."),
    };
    if here.is_shut(direction)
        && let Some(door) = here.door(direction)
        && (door.pickproof || !world[me].has(Affect::PassDoor))
    {
        refuse!("The {} is closed.", door.name());
    }

    let walker = &world[me];
    let there = &world[to];
    if !walker.rank().is_staff() {
        must_be_admitted(world, me, there)?;
        // What lives in an element can move within it.
        let is_in_own_element = !walker.is_player() && there.proto.sector == here.proto.sector;
        if !is_in_own_element {
            must_be_able_to_cross(world, me, there.proto.sector)?;
        }
    }

    if !walker.is_player() {
        return Ok((to, 0));
    }
    let cost = if walker.has(Affect::Flying) { 1 } else { here.proto.sector.step_cost(there.proto.sector) };
    if walker.vitals.moves < cost {
        refuse!("You are too tired to go on. Rest a while.");
    }
    Ok((to, cost))
}

/// Refuses a room that is closed to the walker, or is full.
pub fn must_be_admitted(world: &World, me: CharId, room: &Room) -> Outcome {
    must_be_welcome(world, me, room)?;
    if room.proto.covering.is_some() {
        refuse!("That place is covered just now.");
    }
    if room.has(RoomFlag::StaffOnly) {
        refuse!("That place is only for the game's staff.");
    }
    if room.has(RoomFlag::Tunnel) {
        let players = room.people().iter().filter(|&&id| world[id].is_player() && !world[id].is_wizinvis()).count();
        if players >= TUNNEL_WIDTH {
            refuse!("There is no room for you there.");
        }
    }
    Ok(())
}

/// Refuses a player a room that is not for their class, race, alignment or size.
pub fn must_be_welcome(world: &World, me: CharId, room: &Room) -> Outcome {
    let walker = &world[me];
    if !walker.is_player() {
        return Ok(());
    }
    if room.has(RoomFlag::Tunnel) && walker.size() == Size::Huge {
        refuse!("You are too big to fit in there.");
    }
    must_be_of_its_clan(world, me, room)?;
    if let Some(levels) = room.proto.levels.as_ref().filter(|levels| !levels.contains(&walker.level)) {
        if walker.level < *levels.start() {
            refuse!("You must be level {} to go there.", levels.start());
        }
        // Whoever has outgrown a place while in it must still be able to walk out of it.
        if world.room_of(me).proto.levels.as_ref() != Some(levels) {
            refuse!("That place is only for those of level {} or less.", levels.end());
        }
    }
    match room.proto.restriction.bar(walker.identity(), world.rules()) {
        Some(Bar::Being(name)) => refuse!("No {name} may go there."),
        Some(Bar::Alignment(virtue)) => refuse!("Nobody {virtue} may go there, and you are {virtue}."),
        Some(Bar::KeptFor(others)) => refuse!("Only {others} may go there."),
        None => Ok(()),
    }
}

fn must_be_of_its_clan(world: &World, me: CharId, room: &Room) -> Outcome {
    let Some(owner) = &room.proto.clan else { return Ok(()) };
    let own = world[me].clan().map(|clan| &clan.name);
    // Whoever has left a clan while in its halls must still be able to walk out of them.
    let mut passes = own.into_iter().chain(&world.room_of(me).proto.clan);
    if !passes.any(|name| clan_names::are_alike(name, owner)) {
        refuse!("That place is only for the clan {owner}.");
    }
    Ok(())
}

/// The room beyond an exit, if a route that the game chooses for the player may lead there. It gives away no secret.
pub fn next_on_route(world: &World, me: CharId, room: RoomId, way: Direction) -> Option<RoomId> {
    if world[room].conceals(way) || world[room].door_state(way) == DoorState::Locked {
        return None;
    }
    let to = world.beyond(room, way)?;
    let is_fit = !world[to].has(RoomFlag::DeathTrap) && must_be_welcome(world, me, &world[to]).is_ok();
    is_fit.then_some(to)
}

pub fn must_be_able_to_cross(world: &World, me: CharId, sector: Sector) -> Outcome {
    let walker = &world[me];
    match sector {
        Sector::Water if !can_cross_water(world, me) => refuse!("You need a boat to go there."),
        Sector::Air if !walker.has(Affect::Flying) => refuse!("You would have to fly to go there."),
        Sector::Underwater if !walker.has(Affect::WaterBreath) => {
            refuse!("You would have to breathe water to go there.")
        }
        _ => Ok(()),
    }
}

fn can_cross_water(world: &World, me: CharId) -> bool {
    let walker = &world[me];
    let is_boat = |item: ItemId| world[item].proto.kind == ObjectType::Boat;
    walker.has(Affect::Flying) || walker.has(Affect::WaterWalk) || walker.belongings().any(is_boat)
}

/// Moves one character through an exit, without their followers.
pub fn step(game: &mut Game, me: CharId, direction: Direction) -> Outcome {
    step_saying(game, me, direction, "$n leaves $t.")
}

/// Like `step`, with another template for those left behind. In it `$t` is the direction.
pub fn step_saying(game: &mut Game, me: CharId, direction: Direction, departure: &str) -> Outcome {
    let from = game.world[me].room();
    let (to, _) = check_step(&game.world, me, direction)?;
    game.may_act(me, Act::Step { way: direction, to })?;
    // A script may have changed the exit or the walker, so the step is checked again.
    let (to, cost) = check_step(&game.world, me, direction)?;
    game.world[me].vitals.moves -= cost;
    life::body::start_regenerating(game, me);

    let origin = direction.opposite().origin();
    let scene = Scene::of(me).texts(direction.name(), &origin);
    let is_sneaking = game.world[me].has(Affect::Sneak) && !magic::fumbles(game, me);
    let [departure, arrival] = if is_sneaking { ["", ""] } else { [departure, "$n arrives from $T."] };
    if !is_sneaking {
        magic::affects::end(game, me, |timed| timed.gives.contains(Affect::Hide));
    }
    scene.tell_watchers(game, departure);
    change_room(game, me, to, Stay::Lasting);
    let is_kept_out = game.is_kept_out(me, direction);
    if room_if_present(&game.world, me) != Some(to) {
        return Ok(());
    }
    if is_kept_out {
        change_room(game, me, from, Stay::Lasting);
        Scene::of(me).tell_watchers(game, if is_sneaking { "" } else { "$n comes back." });
        return Err(Refusal::Silent);
    }
    arrive(game, me, scene, arrival);

    if game.world[to].has(RoomFlag::DeathTrap) && game.world[me].is_player() && !game.world[me].rank().is_staff() {
        combat::death::in_trap(game, me);
    } else if game.is_turned_back(me, direction) {
        relocate(game, me, from, Scene::of(me), ["$n is turned back.", "$n comes back."]);
    }
    Ok(())
}

/// Moves a character to any room, tells those who see them go and come, and shows them where they are.
pub fn relocate(game: &mut Game, me: CharId, to: RoomId, scene: Scene, [departure, arrival]: [&str; 2]) {
    scene.tell_watchers(game, departure);
    change_room(game, me, to, Stay::Lasting);
    arrive(game, me, scene, arrival);
}

fn arrive(game: &mut Game, me: CharId, scene: Scene, arrival: &str) {
    scene.tell_watchers(game, arrival);
    if game.world[me].is_player() || game.puppeteer_of(me).is_some() {
        look::show_room(game, me, look::Detail::OnArrival);
    }
    game.announce(Happening::Arrived(me));
}

/// Moves a character by magic, past whatever lies between.
pub fn transport(game: &mut Game, me: CharId, to: RoomId, templates: [&str; 2]) {
    transport_saying(game, me, to, Scene::of(me), templates);
}

pub(super) fn transport_saying(game: &mut Game, me: CharId, to: RoomId, scene: Scene, templates: [&str; 2]) {
    game.world[me].disturb();
    relocate(game, me, to, scene, templates);
    game.announce(Happening::Transported(me));
}

/// Like `transport`, and brings along the pets and other minions that are beside the traveller.
pub fn transport_with_minions(game: &mut Game, me: CharId, to: RoomId, templates: [&str; 2]) {
    let is_own = |&other: &CharId| other != me && magic::minions::master_or_self(&game.world, other) == me;
    let is_made = |&other: &CharId| game.world[other].vnum() == Some(magic::minions::CONJURED);
    let minions: Vec<CharId> = game.world.room_of(me).people().iter().copied().filter(is_own).filter(is_made).collect();
    transport(game, me, to, templates);
    for minion in minions {
        transport(game, minion, to, templates);
    }
}

/// Moves a character without telling anyone, and without showing them the room.
pub fn move_silently(game: &mut Game, me: CharId, to: RoomId) {
    change_room(game, me, to, Stay::Lasting);
    game.announce(Happening::Arrived(me));
}

/// Every change of room goes through here.
pub fn change_room(game: &mut Game, me: CharId, to: RoomId, stay: Stay) {
    game.announce(Happening::Moving { who: me, stay });
    game.world.move_character(me, to);
    game.world[me].seat = None;
    if stay == Stay::Lasting && game.world[me].is_player() {
        life::mobiles::wake_zone_of(game, me);
    }
}

pub fn must_be_free_to_recall(world: &World, me: CharId) -> Outcome {
    if world.room_of(me).copy().is_some() {
        refuse!("Something holds you here. 'deep' tells the ways out.");
    }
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
    life::body::start_regenerating(game, me);
    game.delay(me, Span::ROUND);
    game.tell(me, "You shut your eyes and think of home.");
    transport_with_minions(game, me, game.start_room, ["$n fades away.", "$n fades into view."]);
    Ok(())
}
