//! Putting things somewhere when that cannot be refused. What does not fit goes to the nearest place that has room, so
//! the limits hold and nothing is lost.

use std::collections::{HashSet, VecDeque};

use super::coins::{self, Whose};
use super::disposal::{self, Fate};
use super::limits;
use crate::area::RoomFlag;
use crate::game::core::Game;
use crate::rules::{Direction, Gold, Named};
use crate::text::{Style, words};
use crate::world::{CharId, ItemId, Nature, Place, Purse, RoomId, World};

/// How many rooms are tried for a floor with room on it.
const MOST_ROOMS_TRIED: usize = 200;

/// Gives things to a character. What they cannot carry falls at their feet.
pub fn into_hands(game: &mut Game, items: Vec<ItemId>, who: CharId) {
    let mut fallen = Vec::new();
    for item in items {
        if !hand_over(game, item, who) {
            fallen.push(item);
        }
    }
    if !fallen.is_empty() {
        let things = words::count(fallen.len(), "thing");
        game.tell(who, Style::Notice.on(format!("You have no room for {things}. Look on the ground.")));
        onto_floor(game, fallen, game.world[who].room());
    }
}

/// Returns whether the character could take it. A player's coins go to their purse.
fn hand_over(game: &mut Game, item: ItemId, who: CharId) -> bool {
    if game.world[item].is_money() && game.world[who].is_player() {
        game.world.move_gold_up_to(Purse::Pile(item), Purse::Character(who), Gold::MAX);
        let is_all_taken = game.world[item].gold() == Gold::NONE;
        if is_all_taken {
            disposal::destroy(game, item, Fate::Emptied);
        }
        return is_all_taken;
    }
    let has_room = limits::room_for(&game.world, who, who, &[item], &[]).is_ok();
    if has_room {
        game.world.move_item(item, Place::Carried(who));
    }
    has_room
}

/// Puts things on a floor. Once that is full the rest go to the nearest that is not, and the room is told where.
pub fn onto_floor(game: &mut Game, items: Vec<ItemId>, room: RoomId) {
    let mut floor = room;
    for item in items {
        if join_pile(game, item, floor) {
            continue;
        }
        if limits::room_on_floor(&game.world, floor).is_err()
            && let Some(next) = nearest_with_room(&game.world, room)
        {
            floor = next;
            let place = game.world[floor].proto.name.plain();
            game.tell_room(room, format!("The ground here is full, so some things end up at {place}."));
        }
        game.world.move_item(item, Place::Floor(floor));
    }
}

/// Adds a pile of players' coins to one that lies there already, and returns whether it did.
fn join_pile(game: &mut Game, item: ItemId, room: RoomId) -> bool {
    let pile = &game.world[item];
    let amount = pile.gold();
    let place = Place::Floor(room);
    let can_join = pile.nature == Nature::Coins
        && pile.is_players()
        && coins::pile_with_room(&game.world, place, amount, Whose::Players).is_some_and(|other| other != item);
    let has_joined = can_join && coins::pile_up(game, Purse::Pile(item), amount, place, Whose::Players).is_ok();
    if has_joined {
        disposal::destroy(game, item, Fate::Emptied);
    }
    has_joined
}

fn nearest_with_room(world: &World, start: RoomId) -> Option<RoomId> {
    let barred = RoomFlag::DeathTrap | RoomFlag::StaffOnly;
    let mut seen = HashSet::from([start]);
    let mut to_try = VecDeque::from([start]);
    while let Some(room) = to_try.pop_front()
        && seen.len() < MOST_ROOMS_TRIED
    {
        if limits::room_on_floor(world, room).is_ok() {
            return Some(room);
        }
        for next in Direction::ALL.iter().filter_map(|&way| world.beyond(room, way)) {
            if world[next].proto.flags.is_disjoint(barred) && seen.insert(next) {
                to_try.push_back(next);
            }
        }
    }
    None
}
