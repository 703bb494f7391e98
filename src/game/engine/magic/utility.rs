//! Spells of travel, knowledge and comfort.

use rand::seq::IteratorRandom;

use super::aim::{self, Target};
use crate::area::{Effect, MobileFlag, Power, RoomFlag};
use crate::command::Pick;
use crate::game::core::{Game, Outcome, Scene, sight};
use crate::game::engine::combat;
use crate::game::engine::movement::walk;
use crate::game::engine::things::facts;
use crate::rules::{Affect, Needs, Sector};
use crate::text::{Table, words};
use crate::world::{CharId, ItemId, World};

const MOST_LOCATED: usize = 15;

/// A player anywhere, or a creature in the same area.
pub fn find_far(game: &Game, me: CharId, power: &Power, pick: &Pick) -> Outcome<Target> {
    let world = &game.world;
    let nearby = world.zone(world.room_of(me).proto.zone).mobiles.iter().copied();
    let found =
        game.person_among(me, pick, world.players().chain(nearby).filter(|&id| !world[id].has(Affect::NonDetect)));
    let other = found.ok_or_else(|| format!("You can find no trace of any '{pick}'."))?;
    let name = world[other].name();
    if world[other].room() == world[me].room() {
        refuse!("You need look no further than this room.");
    } else if power.effects.contains(&Effect::Summon) {
        let is_held = world.room_of(other).has(RoomFlag::NoRecall) || world[other].fighting.is_some();
        if world[other].has(Affect::AntiSummon) || world[other].flagged(MobileFlag::NoSummon) || is_held {
            refuse!("Something holds {name} in place.");
        } else if world[other].is_player() && !aim::are_allies(game, me, other) {
            refuse!("You can summon only a player who is in your active party, or who follows you.");
        } else if !world[other].is_player() {
            combat::may_attack(game, me, other)?;
            if world[other].level > world[me].level {
                refuse!("{name} is too strong for you to summon.");
            }
        }
    }
    Ok(Target::Far(other))
}

pub fn may_send(game: &Game, me: CharId, traveller: CharId) -> Outcome {
    if !game.world[traveller].is_player() || !aim::are_allies(game, me, traveller) {
        refuse!("You can send only yourself, your active party, and players who follow you.");
    }
    walk::must_be_free_to_recall(&game.world, traveller)
}

pub fn summon(game: &mut Game, me: CharId, other: CharId) {
    Scene::of(me).target(other).tell(game, other, "$n summons you!");
    walk::relocate(
        game,
        other,
        game.world[me].room(),
        Scene::of(other),
        ["$n is snatched away.", "$n is drawn here out of the air."],
    );
}

pub fn recall(game: &mut Game, traveller: CharId) {
    walk::relocate(game, traveller, game.start_room, Scene::of(traveller), ["$n fades away.", "$n fades into view."]);
}

/// Within the area, and never to somewhere that could not be survived or left.
pub fn teleport(game: &mut Game, traveller: CharId) {
    let world = &game.world;
    let barred = RoomFlag::DeathTrap
        | RoomFlag::Private
        | RoomFlag::StaffOnly
        | RoomFlag::NoRecall
        | RoomFlag::NoMagic
        | RoomFlag::Tunnel;
    let rooms = world.zone(world.room_of(traveller).proto.zone).rooms.iter().copied().filter(|&room| {
        let proto = &world[room].proto;
        proto.flags.is_disjoint(barred) && !matches!(proto.sector, Sector::Water | Sector::Air | Sector::Underwater)
    });
    let to = rooms.choose(&mut game.random).unwrap_or(world[traveller].room());
    walk::relocate(game, traveller, to, Scene::of(traveller), ["$n blinks out of sight.", "$n blinks into view."]);
}

pub fn restore(game: &mut Game, me: CharId, target: CharId, [moves, food, water]: [u16; 3]) {
    let character = &mut game.world[target];
    character.vitals.moves = character.max_vitals().moves.min(character.vitals.moves + i32::from(moves));
    if let Some(player) = game.world.player_mut(target) {
        player.needs = player.needs.plus(Needs { food: food.into(), water: water.into(), drink: 0 });
    }
    game.tell(target, "You feel refreshed.");
    if target != me {
        Scene::of(me).target(target).tell(game, me, "$N looks refreshed.");
    }
}

pub fn identify(game: &mut Game, me: CharId, id: ItemId) {
    let item = &game.world[id];
    let hidden: Vec<String> = (item.proto.flags - crate::area::ObjectFlag::NoSell)
        .iter()
        .map(|flag| flag.to_string())
        .chain(item.poisoned.then(|| "poisoned".into()))
        .collect();
    let hidden = if hidden.is_empty() {
        "It is neither cursed nor poisoned.".into()
    } else {
        format!("Its nature: {}.", words::list(hidden))
    };
    game.tell(
        me,
        format!("{}\n{}\n{hidden}", words::capitalised(&item.name()), facts::of_object(&item.proto, item.uses)),
    );
}

pub fn locate(game: &mut Game, me: CharId, typed: &str) {
    let (world, pick): (&World, _) = (&game.world, Pick::first(typed));
    let kinds = world.atlas.objects.values().filter(|proto| pick.matches(&proto.keywords, ""));
    let place = |item: ItemId| {
        let room = world[world.room_of_item(item)?].proto.name.plain();
        match world.bearer(item) {
            Some(bearer) if bearer != me && world[bearer].has(Affect::NolocEq) => None,
            Some(bearer) => Some(format!("with {}", sight::name_for(world, me, bearer))),
            None => Some(room),
        }
    };
    let mut table = Table::new(&[]);
    let found = kinds
        .flat_map(|proto| world.copies_of_object(proto.vnum))
        .filter_map(|item| Some([format!("  {}", world[item].name()), place(item)?]));
    found.take(MOST_LOCATED).for_each(|row| table.row(row));
    game.tell(me, if table.is_empty() { "You sense nothing of the kind." } else { "You sense:" });
    game.tell(me, table);
}
