//! Carrying players, and all that is theirs, out of a room that is covered.

use crate::game::core::{Game, Scene};
use crate::game::engine::magic::minions;
use crate::game::engine::movement::walk;
use crate::game::engine::things::spill;
use crate::text::{Markup, Style};
use crate::world::{CharId, ItemId, RoomId, World};

const USUAL_LINE: &str = "You are swept off your feet, and carried away.";

pub fn wash_room_of(game: &mut Game, who: CharId) {
    wash(game, game.world[who].room());
}

pub(super) fn wash(game: &mut Game, room: RoomId) {
    let Some(covering) = game.world[room].proto.covering.clone() else { return };
    let Some(shore) = game.world.room_id(covering.washes_to) else { return };

    let things = things_to_save(&game.world, room);
    let has_things = !things.is_empty();
    spill::onto_floor(game, things, shore);
    if has_things {
        game.tell_room(shore, "Some things are washed up here.");
    }

    let world = &game.world;
    let is_carried_off = |&id: &CharId| {
        let master = &world[minions::master_or_self(world, id)];
        // The staff may be there to see what it looks like.
        master.is_player() && !master.rank().is_staff()
    };
    let people: Vec<CharId> = world[room].people().iter().copied().filter(is_carried_off).collect();
    for who in people {
        game.tell(who, Markup::line(covering.line.as_deref().unwrap_or(USUAL_LINE)).styled(Style::Notice));
        walk::relocate(game, who, shore, Scene::of(who), ["", "$n is washed up here."]);
    }
}

/// Players' things, and corpses, whose loot someone has fought for.
fn things_to_save(world: &World, room: RoomId) -> Vec<ItemId> {
    let mut things = Vec::new();
    for &item in world[room].items() {
        if world[item].is_players() || world[item].is_corpse() {
            things.push(item);
        } else {
            things.extend(world.players_things_in(item));
        }
    }
    things
}
