//! A character's state, for clients that draw it. It is offered whenever it may have changed; `net` drops repeats.

use crate::area::{ObjectFlag, RoomFlag};
use crate::game::core::{Game, Happening, find, sight};
use crate::game::engine::senses::look;
use crate::game::engine::senses::map::AreaLayouts;
use crate::rules::{Direction, Named, Slot, progress};
use crate::text::update::{self, Update};
use crate::text::words;
use crate::world::{CharId, Character, Item, ItemId, Place, Player, World};

/// The most items in any one list. It bounds the cost of a prompt.
const MOST_ITEMS: usize = 100;

/// Sends the whole state, the features' too, on logging in, reconnecting or subscribing.
pub fn send_all(game: &mut Game, me: CharId) {
    send(game, me);
    game.announce(Happening::AllStateWanted(me));
}

pub fn send(game: &mut Game, me: CharId) {
    if !game.is_subscribed(me) {
        return;
    }
    let Some(player) = game.world[me].player() else { return };
    let vitals = vitals(&game.world, me, player);
    let status = status(&game.world[me], player);
    game.tell(me, Update::Vitals(vitals));
    game.tell(me, Update::Status(status));
    game.tell(me, Update::Items(items(&game.world, me)));
    let room = room(game, me);
    game.tell(me, Update::Room(room));
    game.announce(Happening::StateSent(me));
}

fn vitals(world: &World, me: CharId, player: &Player) -> update::Vitals {
    let character = &world[me];
    let current = character.vitals;
    let max = character.max_vitals();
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
        name: player.name.to_string(),
        level: character.level,
        class: words::capitalised(player.class.name()),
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

    update::Room {
        num: proto.vnum.0,
        name: if can_see { proto.name.plain() } else { "Darkness".into() },
        area: zone.name.clone(),
        zone: zone.name.clone(),
        environment: proto.sector.name(),
        terrain: proto.sector.name(),
        coords: format!("{},{east},{},{up}", zone.vnums.start(), -south),
        exits,
        details,
        floor: proto.floor,
    }
}

fn items(world: &World, me: CharId) -> update::Items {
    let here = world.room_of(me);
    let people = here.people().iter().rev().copied();
    let mobiles = people.filter(|&id| !world[id].is_player() && sight::sees(world, me, id));
    let mut room: Vec<update::Item> = mobiles.take(MOST_ITEMS).map(|id| mobile_entry(world, id)).collect();
    room.extend(entries_with_contents(world, me, find::newest_first(here.items())));

    let inv = entries_with_contents(world, me, world[me].belongings()).collect();
    update::Items { inv, room }
}

/// Clients expect a room's mobiles among its items.
fn mobile_entry(world: &World, id: CharId) -> update::Item {
    update::Item {
        id: id.handle(),
        name: world[id].name().into(),
        attrib: "m".into(),
        pooled: false,
        contents: Vec::new(),
    }
}

fn visible_items(world: &World, me: CharId, ids: impl Iterator<Item = ItemId>) -> impl Iterator<Item = &Item> {
    ids.filter(move |&id| sight::sees_item(world, me, id)).take(MOST_ITEMS).map(|id| &world[id])
}

/// Lists the items with what is in the open ones, one level deep.
fn entries_with_contents(
    world: &World,
    me: CharId,
    ids: impl Iterator<Item = ItemId>,
) -> impl Iterator<Item = update::Item> {
    visible_items(world, me, ids).map(move |item| {
        let mut entry = item_entry(item);
        if !item.is_shut() {
            let inside = find::newest_first(item.contents());
            entry.contents = visible_items(world, me, inside).map(item_entry).collect();
        }
        entry
    })
}

fn item_entry(item: &Item) -> update::Item {
    update::Item {
        id: item.serial().0.to_string(),
        name: item.name().into(),
        pooled: item.pool().is_some(),
        attrib: attribute_letters(item),
        contents: Vec::new(),
    }
}

/// The letters of `Char.Items`: wielded, worn, wearable, container, takeable and dead.
fn attribute_letters(item: &Item) -> String {
    let mut letters = String::new();
    match item.place() {
        Place::Worn(_, Slot::Wield) => letters.push('l'),
        Place::Worn(..) => letters.push('w'),
        _ if item.proto.slots().next().is_some() => letters.push('W'),
        _ => {}
    }
    if item.holds_things() {
        letters.push('c');
    }
    if matches!(item.place(), Place::Floor(_)) && !item.has(ObjectFlag::Fixed) {
        letters.push('t');
    }
    if item.is_corpse() {
        letters.push('d');
    }
    letters
}
