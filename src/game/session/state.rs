//! A character's state, for clients that draw it. It is offered whenever it may have changed; `net` drops repeats.

use crate::area::{ObjectFlag, RoomFlag};
use crate::game::core::{Game, Happening, find, sight};
use crate::game::engine::senses::look;
use crate::game::engine::senses::map::Plans;
use crate::rules::{Named, Slot, progress};
use crate::text::update::{self, Update};
use crate::text::words;
use crate::world::{CharId, ItemId, Place, World};

/// In any one list, which bounds the cost of a prompt.
const MOST_ITEMS: usize = 100;

/// On logging in, reconnecting or subscribing.
pub fn send_all(game: &mut Game, me: CharId) {
    send(game, me);
    game.announce(Happening::AllStateWanted(me));
}

pub fn send(game: &mut Game, me: CharId) {
    if !game.is_subscribed(me) {
        return;
    }
    let (world, character) = (&game.world, &game.world[me]);
    let Some(player) = character.player() else { return };
    let (now, most) = (character.vitals, character.max_vitals());
    let [reached, next] = [0, 1].map(|more| progress::xp_for_level(character.level + more));
    let vitals = update::Vitals {
        hp: now.hp,
        maxhp: most.hp,
        mp: now.mana,
        maxmp: most.mana,
        mv: now.moves,
        maxmv: most.moves,
        nl: (player.xp.clamp(reached, next) - reached) * 100 / (next - reached),
        enemypct: character.fighting.map(|foe| world[foe].health_percent()),
        enemy: character.fighting.map(|foe| sight::name_for(world, me, foe).into()),
    };
    let status = update::Status {
        name: player.name.to_string(),
        level: character.level,
        class: words::capitalised(player.class.name()),
        gold: character.gold().0,
        xp: player.xp,
        next_xp: next,
        alignment: character.alignment.value(),
        position: character.position().name(),
    };
    game.tell(me, Update::Vitals(vitals));
    game.tell(me, Update::Status(status));
    game.tell(me, Update::Items(items(&game.world, me)));
    let room = room(game, me);
    game.tell(me, Update::Room(room));
    game.announce(Happening::StateSent(me));
}

fn room(game: &mut Game, me: CharId) -> update::Room {
    let (world, id) = (&game.world, game.world[me].room());
    let (proto, zone) = (&world[id].proto, &world.atlas.zones[world[id].proto.zone.0]);
    let ([up, east, south], is_lit) = (game.states.get_mut::<Plans>().spot(world, id), sight::sees_in(world, me, id));
    let details = proto.flags & (RoomFlag::Bank | RoomFlag::Market | RoomFlag::Peaceful);
    update::Room {
        num: proto.vnum.0,
        name: if is_lit { proto.name.plain() } else { "Darkness".into() },
        area: zone.name.clone(),
        zone: zone.name.clone(),
        environment: proto.sector.name(),
        terrain: proto.sector.name(),
        coords: format!("{},{east},{},{up}", zone.vnums.start(), -south),
        exits: look::visible_exits(world, me)
            .filter(|_| is_lit)
            .filter_map(|way| Some((way.short(), proto.exits.get(&way)?.to?.0)))
            .collect(),
        details: details.iter().map(Named::name).chain((!proto.is_outdoors()).then_some("indoors")).collect(),
        floor: proto.floor,
    }
}

fn items(world: &World, me: CharId) -> update::Items {
    let here = world.room_of(me);
    let creatures =
        here.people().iter().rev().filter(|&&id| !world[id].is_player() && sight::sees(world, me, id)).take(MOST_ITEMS);
    let creature = |&id: &CharId| update::Item {
        id: id.handle(),
        name: world[id].name().into(),
        attrib: "m".into(),
        pooled: false,
        contents: Vec::new(),
    };
    update::Items {
        inv: listed(world, me, world[me].belongings(), true),
        room: creatures.map(creature).chain(listed(world, me, find::newest_first(here.items()), true)).collect(),
    }
}

fn listed(world: &World, me: CharId, ids: impl Iterator<Item = ItemId>, with_contents: bool) -> Vec<update::Item> {
    let describe = |id: ItemId| {
        let item = &world[id];
        let slot = if let Place::Worn(_, slot) = item.place() { Some(slot) } else { None };
        let attributes = [
            (slot == Some(Slot::Wield), 'l'),
            (slot.is_some_and(|slot| slot != Slot::Wield), 'w'),
            (slot.is_none() && item.proto.slots().next().is_some(), 'W'),
            (item.holds_things(), 'c'),
            (matches!(item.place(), Place::Floor(_)) && !item.has(ObjectFlag::Fixed), 't'),
            (item.is_corpse(), 'd'),
        ];
        let inside = if with_contents && !item.is_shut() { item.contents() } else { &[] };
        update::Item {
            id: item.serial().0.to_string(),
            name: item.name().into(),
            pooled: item.pool().is_some(),
            attrib: attributes.into_iter().filter_map(|(has, letter)| has.then_some(letter)).collect(),
            contents: listed(world, me, find::newest_first(inside), false),
        }
    };
    ids.filter(|&id| sight::sees_item(world, me, id)).take(MOST_ITEMS).map(describe).collect()
}
