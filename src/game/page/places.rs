//! What the engine lets a player do with an exit, and in the room as a whole.

use crate::area::{Answer, ObjectFlag};
use crate::game::core::pointing::Likelihood::{Likely, Pressing, Rare, Usual};
use crate::game::core::pointing::{Offers, item_handle, person_handle};
use crate::game::core::{Game, find, sight};
use crate::game::engine::combat::{self, ranged, warnings};
use crate::game::engine::magic;
use crate::rules::{Direction, Named, Position};
use crate::text::page::Action;
use crate::text::words;
use crate::world::{CharId, ItemId, World};

/// A player with less than this percentage of their health, mana or moves is offered a rest.
const WEARY_PERCENT: i32 = 60;
const MOST_SHOTS: usize = 6;
const MOST_SIGHTS: usize = 12;

pub(super) fn offer_for_exit(game: &Game, me: CharId, way: Direction, offers: &mut Offers) {
    let world = &game.world;
    let room = world.room_of(me);
    let on_door = |label: &str, verb: &str| Action::new(label, format!("{verb} door {way}"));
    if room.is_shut(way) {
        offers.add(Likely, || Action::new("Open and go", way.name()).after(format!("open door {way}")));
        offers.add(Usual, || on_door("Open", "open"));
        offers.add(Usual, || on_door("Unlock", "unlock"));
        offers.add(Rare, || on_door("Lock", "lock"));
        if magic::known(world, me).any(|power| power.name == "pick") {
            offers.add(Usual, || on_door("Pick the lock", "pick"));
        }
    } else {
        offers.add(Likely, || Action::new("Go", way.name()));
        offers.add(Usual, || Action::new("Scan", format!("scan {way}")));
        offer_shots(game, me, way, offers);
        if room.door(way).is_some() {
            offers.add(Usual, || on_door("Close", "close"));
        }
    }
    offers.add(Usual, || Action::new("Look", format!("look {way}")));
}

/// Offers a shot at the nearest creatures that can be seen that way.
fn offer_shots(game: &Game, me: CharId, way: Direction, offers: &mut Offers) {
    let world = &game.world;
    let Some(reach) = ranged::reach(world, me) else { return };
    let mut room = world[me].room();
    let mut targets = Vec::new();
    for distance in 1..reach {
        let Some(next) = world.open_way(room, way).filter(|&next| sight::sees_in(world, me, next)) else { break };
        room = next;
        let is_game = |&id: &CharId| sight::sees(world, me, id) && combat::may_attack(game, me, id).is_ok();
        targets.extend(world[room].people().iter().copied().filter(is_game).take(MOST_SHOTS).map(|id| (id, distance)));
    }
    for (id, distance) in targets.into_iter().take(MOST_SHOTS) {
        let label = format!("Shoot {}, {} off", world[id].name(), words::count(distance, "room"));
        offers.add(Usual, || Action::new(label, format!("shoot {} {way}", person_handle(id))));
    }
}

pub(super) fn offer_for_room(game: &Game, me: CharId, offers: &mut Offers) {
    let world = &game.world;
    for (_, wind_up) in warnings::threats(world, me).take(1) {
        for answer in wind_up.power.answers() {
            if *answer != Answer::Stun {
                offers.add(Pressing, || Action::new(words::capitalised(answer.name()), answer.name()));
            }
        }
    }
    offers.add(Usual, || Action::new("Look", "look"));
    if world[me].posture != Position::Standing {
        offers.add(Pressing, || Action::new("Stand", "stand"));
    }
    if world[me].fighting.is_some() {
        offers.add(Pressing, || Action::new("Flee", "flee"));
        return;
    }
    if world[me].posture == Position::Standing {
        offers.add(if is_weary(world, me) { Likely } else { Usual }, || Action::new("Rest", "rest"));
    }
    if world[me].is_awake() {
        offers.add(Usual, || Action::new("Sleep", "sleep"));
    }
    if let Some(corpse) = corpse_to_loot(world, me) {
        offers.add(Pressing, || Action::new("Loot", format!("get all {}", item_handle(world, corpse))));
    }
    let loose = world.room_of(me).items().iter().filter(|&&item| {
        !world[item].has(ObjectFlag::Fixed) && !world[item].is_corpse() && sight::sees_item(world, me, item)
    });
    if loose.take(2).count() == 2 {
        offers.add(Likely, || Action::new("Get all", "get all"));
    }
    offers.add(Usual, || Action::new("Scan", "scan"));
    if !offers.wants(Usual) {
        return;
    }
    for sight in sights(world, me) {
        offers.add(Usual, || Action::new(format!("Look at the {sight}"), format!("look {sight}")));
    }
    offers.add(Rare, || Action::new("Recall", "recall"));
}

/// The newest corpse that has something in it, and is not another player's.
fn corpse_to_loot(world: &World, me: CharId) -> Option<ItemId> {
    find::newest_first(world.room_of(me).items()).find(|&id| {
        let item = &world[id];
        let may_be_looted = item.corpse_owner().is_none() || sight::is_own_corpse(world, me, id);
        item.is_corpse() && !item.contents().is_empty() && may_be_looted && sight::sees_item(world, me, id)
    })
}

fn is_weary(world: &World, me: CharId) -> bool {
    let now = world[me].vitals;
    let most = world[me].max_vitals();
    let pairs = [(now.hp, most.hp), (now.mana, most.mana), (now.moves, most.moves)];
    pairs.into_iter().any(|(now, most)| i64::from(now) * 100 < i64::from(most) * i64::from(WEARY_PERCENT))
}

/// A keyword of each of the room's extra descriptions. Only what the description names is given away.
fn sights(world: &World, me: CharId) -> Vec<&str> {
    let proto = &world.room_of(me).proto;
    if proto.extras.is_empty() || !sight::sees_in(world, me, world[me].room()) {
        return Vec::new();
    }
    let description = proto.description.source().to_lowercase();
    let is_named =
        |keyword: &&str| description.split(|letter: char| !letter.is_alphabetic()).any(|word| word == *keyword);
    proto.extras.iter().filter_map(|extra| extra.keywords.split(' ').find(is_named)).take(MOST_SIGHTS).collect()
}
