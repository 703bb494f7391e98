//! A character's state, for clients that draw it. It is looked at whenever it may have changed.

use super::items;
use crate::area::RoomFlag;
use crate::game::commands;
use crate::game::core::sessions::{Drawn, RoomView};
use crate::game::core::{Game, Happening, sight};
use crate::game::engine::combat::openings;
use crate::game::engine::senses::look;
use crate::game::engine::senses::map::AreaLayouts;
use crate::rules::{Direction, Named, progress};
use crate::text::update::{self, Update};
use crate::text::words;
use crate::world::{CharId, Character, Player, World};

/// Sends the whole state, the features' too, on logging in, reconnecting or subscribing.
pub fn send_all(game: &mut Game, me: CharId) {
    if let Some(connection) = game.link_of(me) {
        game.sessions.of(connection).drawn = Drawn::default();
    }
    commands::send_to_client(game, me);
    send(game, me);
    game.announce(Happening::AllStateWanted(me));
}

/// Has all the state made anew at each client's next prompt.
pub fn forget_all(game: &mut Game) {
    for session in game.sessions.all.values_mut() {
        session.drawn = Drawn::default();
    }
}

/// Sends what has changed.
pub fn send(game: &mut Game, me: CharId) {
    if !game.is_subscribed(me) {
        return;
    }
    let Some(connection) = game.link_of(me) else { return };
    let Some(player) = game.world[me].player() else { return };
    let vitals = vitals(&game.world, me, player);
    let status = status(&game.world[me], player);
    let view = room_view(&game.world, me);

    let drawn = &mut game.sessions.of(connection).drawn;
    let has_new_vitals = is_news(&mut drawn.vitals, vitals.clone());
    let has_new_status = is_news(&mut drawn.status, status.clone());
    let has_new_view = is_news(&mut drawn.room, view);
    if has_new_vitals {
        game.send(connection, Update::Vitals(vitals));
    }
    if has_new_status {
        game.send(connection, Update::Status(status));
    }
    items::send_if_changed(game, me);
    if has_new_view {
        let room = room(game, me);
        game.send(connection, Update::Room(room));
    }
    game.announce(Happening::StateSent(me));
}

/// Keeps the present value, and says whether it differs from the last.
fn is_news<T: PartialEq>(last: &mut Option<T>, present: T) -> bool {
    let differs = last.as_ref() != Some(&present);
    *last = Some(present);
    differs
}

fn room_view(world: &World, me: CharId) -> RoomView {
    let room = world[me].room();
    let exits = if sight::sees_in(world, me, room) { Some(look::visible_exits(world, me).collect()) } else { None };
    RoomView { proto: world[room].proto.clone(), exits }
}

fn vitals(world: &World, me: CharId, player: &Player) -> update::Vitals {
    let character = &world[me];
    let current = character.vitals;
    let max = character.max_vitals();
    let states = character.fighting.map(|foe| openings::of(world, me, foe)).unwrap_or_default();
    update::Vitals {
        hp: current.hp,
        maxhp: max.hp,
        mp: current.mana,
        maxmp: max.mana,
        mv: current.moves,
        maxmv: max.moves,
        nl: percent_to_next_level(character.level, player.xp),
        enemypct: character.fighting.map(|foe| world[foe].health_percent()),
        enemy: character.fighting.map(|foe| sight::name_for(world, me, foe).into()),
        enemystates: states.into_iter().map(String::from).collect(),
    }
}

fn percent_to_next_level(level: i32, xp: u64) -> u64 {
    let start = progress::xp_for_level(level);
    let end = progress::xp_for_level(level + 1);
    let gained = xp.clamp(start, end) - start;
    gained * 100 / (end - start)
}

fn status(character: &Character, player: &Player) -> update::Status {
    update::Status {
        name: player.name.as_str().into(),
        level: character.level,
        class: words::capitalised(character.class_name()).into(),
        race: character.race_name().map(|race| words::capitalised(race).into()),
        path: character.path().map(|path| words::capitalised(&path.name).into()),
        gold: character.gold().0,
        xp: player.xp,
        next_xp: progress::xp_for_level(character.level + 1),
        alignment: character.alignment.value(),
        position: character.position().name(),
    }
}

fn room(game: &mut Game, me: CharId) -> update::Room {
    let world = &game.world;
    let room = world[me].room();
    let proto = &world[room].proto;
    let zone = &world.atlas.zones[proto.zone.0];
    let [up, east, south] = game.states.get_mut::<AreaLayouts>().spot(world, room);
    let can_see = sight::sees_in(world, me, room);

    let exit_with_destination = |way: Direction| {
        let destination = proto.exits.get(&way)?.to?;
        Some((way.short(), destination.0))
    };
    let exits = if can_see {
        look::visible_exits(world, me).filter_map(exit_with_destination).collect()
    } else {
        Default::default()
    };

    let notable_flags = proto.flags & (RoomFlag::Bank | RoomFlag::Market | RoomFlag::Peaceful);
    let mut details: Vec<&str> = notable_flags.iter().map(Named::name).collect();
    if !proto.is_outdoors() {
        details.push("indoors");
    }

    // Each floor that is made for a party is a map of its own.
    let map = world[room].copy().map_or(*zone.vnums.start(), |copy| copy.floor);
    update::Room {
        num: proto.vnum.0,
        name: if can_see { proto.name.plain() } else { "Darkness".into() },
        area: zone.name.clone(),
        zone: zone.name.clone(),
        environment: proto.sector.name(),
        terrain: proto.sector.name(),
        coords: format!("{map},{east},{},{up}", -south),
        exits,
        details,
        floor: proto.floor,
    }
}
