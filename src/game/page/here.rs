//! The player's room, as a list of things to point at.

use super::{map, menu};
use crate::area::ObjectFlag;
use crate::game::core::pointing::{Likelihood, Offers, Subject};
use crate::game::core::{Game, find, sight};
use crate::game::engine::senses::look;
use crate::rules::Named;
use crate::text::page::{Companion, Entry, EntryKind, Here, Mention, Way};
use crate::world::{CharId, ItemId, World};

/// The most people, and the most kinds of item, that are listed. `look` and the keyboard reach the rest.
const MOST_LISTED: usize = 30;
/// A floor or a crowd is looked through only this far, which bounds the cost of each prompt.
const MOST_LOOKED_AT: usize = 100;

pub(super) fn of(game: &mut Game, me: CharId) -> Here {
    let id = game.world[me].room();
    let mut room = map::room(game, id);
    let world = &game.world;
    let is_dark = !sight::sees_in(world, me, id);
    if is_dark {
        room.name = "Darkness".into();
        room.marks.clear();
        room.exits.clear();
    }
    let mut entries = people(game, me);
    entries.extend(items(game, me));
    Here {
        area: map::area_of(world, id),
        room,
        is_dark,
        is_running: world[me].is_running(),
        exits: if is_dark { Vec::new() } else { exits(game, me) },
        entries,
        within: contained(game, me).map(|item| mention(world, item)).collect(),
        actions: menu::actions(game, me, Subject::Room, Offers::down_to(Likelihood::Likely)),
        companions: companions(game, me),
    }
}

fn exits(game: &Game, me: CharId) -> Vec<Way> {
    let mut ways = Vec::new();
    for way in look::visible_exits(&game.world, me) {
        if let Some(action) = menu::likeliest(game, me, Subject::Exit(way)) {
            ways.push(Way { direction: way.name(), is_shut: game.world.room_of(me).is_shut(way), action });
        }
    }
    ways
}

/// Whoever came first is first, so that an arrival moves nobody in the list.
fn people(game: &Game, me: CharId) -> Vec<Entry> {
    let world = &game.world;
    let others = world.room_of(me).people().iter().copied().filter(|&id| id != me && sight::sees(world, me, id));
    let mut listed: Vec<(CharId, usize)> = Vec::new();
    for id in others.take(MOST_LOOKED_AT) {
        match listed.iter().position(|&(other, _)| are_alike(world, id, other)) {
            Some(index) => listed[index].1 += 1,
            None if listed.len() < MOST_LISTED => listed.push((id, 1)),
            None => {}
        }
    }
    if let Some(foe) = world[me].fighting
        && listed.iter().all(|&(id, _)| id != foe)
        && sight::sees(world, me, foe)
    {
        listed.push((foe, 1));
    }
    listed.into_iter().map(|(id, count)| Entry { count, ..person(game, me, id) }).collect()
}

/// Idle, unhurt mobiles of one kind share an entry.
fn are_alike(world: &World, one: CharId, other: CharId) -> bool {
    let is_idle =
        |id: CharId| world[id].fighting.is_none() && world[id].leader.is_none() && world[id].health_percent() == 100;
    world[one].vnum().is_some() && world[one].vnum() == world[other].vnum() && is_idle(one) && is_idle(other)
}

fn person(game: &Game, me: CharId, id: CharId) -> Entry {
    let character = &game.world[id];
    let health = character.health_percent();
    let marks = game.marks(me, id).map(|mark| mark.trim_matches([' ', '(', ')']));
    Entry {
        id: id.handle(),
        name: character.name().into(),
        kind: if character.is_player() { EntryKind::Player } else { EntryKind::Creature },
        line: look::activity(&game.world, me, id).as_str().into(),
        count: 1,
        marks: marks.filter(|mark| !mark.is_empty()).collect(),
        health: if health < 100 { Some(health) } else { None },
        is_foe: game.world[me].fighting == Some(id),
        action: menu::likeliest(game, me, Subject::Person(id)),
    }
}

fn items(game: &Game, me: CharId) -> Vec<Entry> {
    let world = &game.world;
    let mut entries: Vec<Entry> = Vec::new();
    for id in find::newest_first(world.room_of(me).items()).take(MOST_LOOKED_AT) {
        let item = &world[id];
        // A builder hides scenery by giving it no line.
        let is_hidden = item.has(ObjectFlag::Fixed) && item.proto.look.is_empty();
        if is_hidden || !sight::sees_item(world, me, id) {
            continue;
        }
        let name = item.name();
        let twin = entries.iter().position(|entry| entry.name == name);
        match twin {
            Some(index) if item.contents().is_empty() && item.gold().0 == 0 => entries[index].count += 1,
            _ if entries.len() == MOST_LISTED => break,
            _ => entries.push(Entry {
                id: item.serial().0.to_string(),
                name: name.into(),
                kind: EntryKind::Item,
                line: item.proto.look.plain(),
                count: 1,
                marks: Vec::new(),
                health: None,
                is_foe: false,
                action: menu::likeliest(game, me, Subject::Item(id)),
            }),
        }
    }
    entries.reverse();
    entries
}

/// What the player can see in the open containers within reach.
pub(super) fn contained(game: &Game, me: CharId) -> impl Iterator<Item = ItemId> {
    let world = &game.world;
    let is_seen = move |&item: &ItemId| sight::sees_item(world, me, item);
    let open = game.within_reach(me).take(2 * MOST_LOOKED_AT).filter(|&item| !world[item].is_shut()).filter(is_seen);
    open.flat_map(|item| find::newest_first(world[item].contents())).take(MOST_LOOKED_AT).filter(is_seen)
}

fn mention(world: &World, item: ItemId) -> Mention {
    Mention { id: world[item].serial().0.to_string(), name: world[item].name().into() }
}

fn companions(game: &Game, me: CharId) -> Vec<Companion> {
    let world = &game.world;
    let others = game.companions(me).into_iter().filter(|&id| id != me && !sight::is_wizinvis_to(world, me, id));
    others.map(|id| Companion { name: world[id].name().into(), room: world.room_of(id).proto.vnum.0 }).collect()
}
