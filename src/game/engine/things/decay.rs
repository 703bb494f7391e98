//! What time does to corpses and litter.

use super::disposal::{self, Fate};
use super::{coins, limits};
use crate::game::core::{Game, Timer};
use crate::rules::{PlayerName, Span};
use crate::text::Style;
use crate::world::{ItemId, Nature, Place, Purse, RoomId};

const MOBILE_CORPSE_LASTS: Span = Span::minutes(6);
const MOST_CRUMBLINGS_TOLD: usize = 20;

/// Sets the timer of a corpse. It does nothing for any other item.
pub fn start_corpse_timer(game: &mut Game, id: ItemId) {
    let item = &game.world[id];
    if !item.is_corpse() {
        return;
    }
    let lasts = match item.corpse_owner() {
        Some(_) => Span::minutes(game.settings.game.corpse_return_minutes),
        None => MOBILE_CORPSE_LASTS,
    };
    let due = item.placed_at() + lasts;
    game.after(due.since(game.world.now), Timer::Corpse(id));
}

/// Rots a mobile's corpse, or moves a player's, when its timer runs out.
pub fn corpse_is_due(game: &mut Game, corpse: ItemId) {
    let Some(Place::Floor(room)) = game.world.item(corpse).map(|item| item.place()) else { return };
    match game.world[corpse].corpse_owner().cloned() {
        Some(owner) => move_to_start_room(game, corpse, room, &owner),
        None => rot(game, corpse, room),
    }
}

fn rot(game: &mut Game, corpse: ItemId, room: RoomId) {
    tell_of_end(game, corpse, room, "rots away");
    disposal::discard(game, corpse);
}

/// A player's corpse never rots. It comes to the start room, in case it lies where they cannot go.
fn move_to_start_room(game: &mut Game, corpse: ItemId, room: RoomId, owner: &PlayerName) {
    if room == game.start_room {
        merge_corpses(game, corpse, room);
        return;
    }
    game.tell_room(room, format!("The corpse of {owner} is carried away."));
    game.world.move_item(corpse, Place::Floor(game.start_room));
    merge_corpses(game, corpse, game.start_room);
    if let Some(owner) = game.world.player_named(owner) {
        let place = game.world[game.start_room].proto.name.plain();
        game.tell(owner, Style::Notice.on(format!("Your corpse has been carried to {place}.")));
    }
}

/// Empties the owner's other corpses in the room into this one, so that dying again and again fills no room.
pub fn merge_corpses(game: &mut Game, corpse: ItemId, room: RoomId) {
    let world = &game.world;
    let is_same_owners =
        |&other: &ItemId| other != corpse && world[other].corpse_owner() == world[corpse].corpse_owner();
    let others: Vec<ItemId> = world[room].items().iter().copied().filter(is_same_owners).collect();
    for other in others {
        if game.world.burden_of_all([corpse, other]).count > 2 * limits::MAX_ITEMS {
            continue;
        }
        for item in game.world[other].contents().to_vec() {
            move_to_corpse(game, item, corpse);
        }
        disposal::destroy(game, other, Fate::Emptied);
    }
}

fn move_to_corpse(game: &mut Game, item: ItemId, corpse: ItemId) {
    let inside = Place::Inside(corpse);
    let amount = game.world[item].gold();
    let is_coins = game.world[item].nature == Nature::Coins;
    if is_coins && coins::pile_up(game, Purse::Pile(item), amount, inside, coins::Whose::Players).is_ok() {
        disposal::destroy(game, item, Fate::Emptied);
    } else {
        game.world.move_item(item, inside);
    }
}

/// Removes a player's corpse once the last thing has been taken from it.
pub(super) fn clear_if_emptied(game: &mut Game, container: ItemId) {
    let item = &game.world[container];
    let Place::Floor(room) = item.place() else { return };
    if item.corpse_owner().is_some() && item.contents().is_empty() {
        tell_of_end(game, container, room, "fades away");
        disposal::destroy(game, container, Fate::Emptied);
    }
}

/// Removes what players left in a room long ago, or the world would silt up.
pub fn remove_litter(game: &mut Game, room: RoomId) {
    let lasts = Span::minutes(24 * 60).times(game.settings.game.litter_days);
    // A setting of zero days keeps litter for ever.
    if lasts == Span(0) {
        return;
    }
    let world = &game.world;
    let is_old = |id: ItemId| world.now.since(world[id].placed_at()) > lasts;
    // What has been put into an old bag has days of its own, and the bag waits for it.
    let is_litter = |&id: &ItemId| {
        world[id].is_claimed() && !world[id].is_corpse() && is_old(id) && world.tree(id).into_iter().all(is_old)
    };
    let litter: Vec<ItemId> = world[room].items().iter().copied().filter(is_litter).collect();
    for (index, &item) in litter.iter().enumerate() {
        if index < MOST_CRUMBLINGS_TOLD {
            tell_of_end(game, item, room, "crumbles with age");
        } else if index == MOST_CRUMBLINGS_TOLD {
            game.tell_room(room, "So does much else that has lain here.");
        }
        disposal::destroy(game, item, Fate::Crumbled);
    }
}

fn tell_of_end(game: &mut Game, item: ItemId, room: RoomId, how: &str) {
    game.tell_room(room, format!("{} {how}.", game.world[item].name()));
}
