//! What time does to corpses and litter.

use crate::game::core::{Game, Timer};
use crate::rules::{PlayerName, Span};
use crate::text::Style;
use crate::world::{ItemId, Place, RoomId};

const MOBILE_CORPSE_LASTS: Span = Span::minutes(6);

/// Sets the timer of a corpse. Does nothing for any other item.
pub fn watch(game: &mut Game, id: ItemId) {
    let item = &game.world[id];
    if item.is_corpse() {
        let returns_after = Span::minutes(game.settings.game.corpse_return_minutes);
        let due = item.placed_at() + if item.corpse_owner().is_some() { returns_after } else { MOBILE_CORPSE_LASTS };
        game.after(due.since(game.world.now), Timer::Corpse(id));
    }
}

pub fn corpse_is_due(game: &mut Game, corpse: ItemId) {
    let Some(Place::Floor(room)) = game.world.item(corpse).map(|item| item.place()) else { return };
    if let Some(owner) = game.world[corpse].corpse_owner().cloned() {
        return bring_home(game, corpse, room, &owner);
    }
    // What a player has owned must not rot away with whoever picked it up.
    for item in game.world[corpse].contents().to_vec() {
        if game.world[item].is_claimed() {
            game.world.move_item(item, Place::Floor(room));
        }
    }
    crumble(game, corpse, room, "rots away");
}

/// A player's corpse never rots. It comes to the start room, in case it lies where they cannot go.
fn bring_home(game: &mut Game, corpse: ItemId, room: RoomId, owner: &PlayerName) {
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

pub fn clear_if_emptied(game: &mut Game, container: ItemId) {
    let item = &game.world[container];
    if let (Place::Floor(room), Some(_), []) = (item.place(), item.corpse_owner(), item.contents()) {
        crumble(game, container, room, "fades away");
    }
}

/// Removes what players left there long ago, or the world would silt up.
pub fn sweep(game: &mut Game, room: RoomId) {
    let lasts = Span::minutes(24 * 60).times(game.settings.game.litter_days);
    let is_litter = |&id: &ItemId| {
        let item = &game.world[id];
        item.is_claimed() && !item.is_corpse() && lasts > Span(0) && game.world.now.since(item.placed_at()) > lasts
    };
    for item in game.world[room].items().iter().copied().filter(is_litter).collect::<Vec<_>>() {
        crumble(game, item, room, "crumbles with age");
    }
}

fn crumble(game: &mut Game, item: ItemId, room: RoomId, how: &str) {
    game.tell_room(room, format!("{} {how}.", game.world[item].name()));
    game.world.destroy_item(item);
}
