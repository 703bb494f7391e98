//! What time does to corpses and litter.

use crate::game::core::{Game, Timer};
use crate::rules::{PlayerName, Span};
use crate::text::Style;
use crate::world::{ItemId, Place, RoomId};

const MOBILE_CORPSE_LASTS: Span = Span::minutes(6);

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
    // What a player has owned must not rot away with whoever picked it up.
    for item in game.world[corpse].contents().to_vec() {
        if game.world[item].is_claimed() {
            game.world.move_item(item, Place::Floor(room));
        }
    }
    destroy_in_view(game, corpse, room, "rots away");
}

/// A player's corpse never rots. It comes to the start room, in case it lies where they cannot go.
fn move_to_start_room(game: &mut Game, corpse: ItemId, room: RoomId, owner: &PlayerName) {
    if room == game.start_room {
        return;
    }
    game.tell_room(room, format!("The corpse of {owner} is carried away."));
    game.world.move_item(corpse, Place::Floor(game.start_room));
    if let Some(owner) = game.world.player_named(owner) {
        let place = game.world[game.start_room].proto.name.plain();
        game.tell(owner, Style::Notice.on(format!("Your corpse has been carried to {place}.")));
    }
}

/// Removes a player's corpse once the last thing has been taken from it.
pub(super) fn clear_if_emptied(game: &mut Game, container: ItemId) {
    let item = &game.world[container];
    let Place::Floor(room) = item.place() else { return };
    if item.corpse_owner().is_some() && item.contents().is_empty() {
        destroy_in_view(game, container, room, "fades away");
    }
}

/// Removes what players left in a room long ago, or the world would silt up.
pub fn remove_litter(game: &mut Game, room: RoomId) {
    let lasts = Span::minutes(24 * 60).times(game.settings.game.litter_days);
    // A setting of zero days keeps litter for ever.
    if lasts == Span(0) {
        return;
    }
    let is_litter = |&id: &ItemId| {
        let item = &game.world[id];
        item.is_claimed() && !item.is_corpse() && game.world.now.since(item.placed_at()) > lasts
    };
    let litter: Vec<ItemId> = game.world[room].items().iter().copied().filter(is_litter).collect();
    for item in litter {
        destroy_in_view(game, item, room, "crumbles with age");
    }
}

fn destroy_in_view(game: &mut Game, item: ItemId, room: RoomId, how: &str) {
    game.tell_room(room, format!("{} {how}.", game.world[item].name()));
    game.world.destroy_item(item);
}
