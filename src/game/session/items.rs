//! The lists of items that clients draw. They are made only when something in them may have changed.

use crate::area::ObjectFlag;
use crate::command::Pick;
use crate::game::core::sessions::Listed;
use crate::game::core::{CharacterTimer, Game, Timer, find, sight};
use crate::rules::{Affect, Slot, Span};
use crate::text::update::{self, Update};
use crate::world::{CharId, Item, ItemId, Place, World};

/// The most items in any one list.
const MOST_ITEMS: usize = 100;
/// Others' changes to a floor with more things than this are gathered, and sent with the next pulse.
const CROWDED_FLOOR: usize = 50;

pub fn send_if_changed(game: &mut Game, me: CharId) {
    let Some(connection) = game.link_of(me) else { return };
    let character = &game.world[me];
    let floor = game.world.room_of(me);
    let is_others_doing = |listed: &Listed| {
        listed.room == character.room()
            && listed.own_changes == character.item_changes()
            && listed.floor_changes != floor.item_changes()
    };
    let is_crowded = floor.items().len() > CROWDED_FLOOR;
    if is_crowded && game.sessions.of(connection).drawn.items.as_ref().is_some_and(is_others_doing) {
        game.after(Span(1), Timer::Character(me, CharacterTimer::ListItems));
    } else {
        catch_up(game, me);
    }
}

/// Sends the lists now, if they have changed.
pub fn catch_up(game: &mut Game, me: CharId) {
    let Some(connection) = game.link_of(me) else { return };
    let world = &game.world;
    let now = listed_from(world, me);
    let listed = &mut game.sessions.of(connection).drawn.items;
    if listed.as_ref() == Some(&now) {
        return;
    }
    let mut room: Vec<update::Item> = now.mobiles.iter().map(|&(id, _)| mobile_entry(world, id)).collect();
    room.extend(entries(world, me, find::newest_first(world.room_of(me).items())));
    let inv = entries(world, me, world[me].belongings());
    *listed = Some(now);
    game.tell(me, Update::Items(update::Items { inv, room }));
}

/// Answers a client that has asked what is in a container. One that is shut shows nothing.
pub fn send_contents(game: &mut Game, me: CharId, id: String) {
    let handle = format!("#{id}");
    let Ok(container) = game.find_item(me, &Pick::first(&handle)) else { return };
    let container = &game.world[container];
    let inside = if container.is_shut() { &[] } else { container.contents() };
    let items = entries(&game.world, me, find::newest_first(inside));
    game.tell(me, Update::Contents(update::Contents { container: id, items }));
}

fn listed_from(world: &World, me: CharId) -> Listed {
    let room = world[me].room();
    let people = world[room].people().iter().rev().copied();
    let mobiles = people.filter(|&id| !world[id].is_player() && sight::sees(world, me, id));
    Listed {
        room,
        floor_changes: world[room].item_changes(),
        own_changes: world[me].item_changes(),
        has_light: sight::sees_in(world, me, room),
        sees_invisible: sight::detects(world, me, Affect::DetectInvisible),
        mobiles: mobiles.take(MOST_ITEMS).map(|id| (id, world[id].vnum())).collect(),
    }
}

/// Clients expect a room's mobiles among its items.
fn mobile_entry(world: &World, id: CharId) -> update::Item {
    update::Item { id: id.handle(), name: world[id].name().into(), attrib: "m".into(), pooled: false }
}

fn entries(world: &World, me: CharId, ids: impl Iterator<Item = ItemId>) -> Vec<update::Item> {
    let visible = ids.filter(|&id| sight::sees_item(world, me, id));
    visible.take(MOST_ITEMS).map(|id| item_entry(&world[id])).collect()
}

fn item_entry(item: &Item) -> update::Item {
    update::Item {
        id: item.serial().0.to_string(),
        name: item.name().into(),
        pooled: item.pool().is_some(),
        attrib: attribute_letters(item),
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
