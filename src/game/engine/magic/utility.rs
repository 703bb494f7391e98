//! Spells of travel, knowledge and comfort.

use std::collections::BTreeSet;

use rand::seq::IteratorRandom;

use super::aim::{self, Target};
use super::{affects, class_moves, conjuring};
use crate::area::{Effect, MobileFlag, ObjectFlag, Power};
use crate::command::Pick;
use crate::game::core::{Game, Outcome, Scene, sight};
use crate::game::engine::combat;
use crate::game::engine::movement::{portals, walk};
use crate::game::engine::things::facts;
use crate::rules::{Affect, Needs, Sex, Vnum};
use crate::text::{Table, words};
use crate::world::{CharId, ItemId, Vitals, World};

const MAX_LOCATED: usize = 15;

/// Finds a player anywhere, or a creature in the same area.
pub fn find_far(game: &Game, me: CharId, power: &Power, pick: &Pick) -> Outcome<Target> {
    let world = &game.world;
    let mobiles_in_zone = world.zone(world.room_of(me).proto.zone).mobiles.iter().copied();
    let mobiles_in_area = mobiles_in_zone.filter(|&id| world.are_in_one_area(world[me].room(), world[id].room()));
    let detectable = world.players().chain(mobiles_in_area).filter(|&id| !world[id].has(Affect::NonDetect));
    let Some(other) = game.person_among(me, pick, detectable) else {
        refuse!("You can find no trace of any '{pick}'.");
    };
    if world[other].room() == world[me].room() {
        refuse!("You need look no further than this room.");
    }
    if power.effects.contains(&Effect::Summon) {
        may_summon(game, me, other)?;
    }
    if power.effects.iter().any(|effect| matches!(effect, Effect::Gate | Effect::Portal)) {
        conjuring::may_gate(game, me, other)?;
    }
    Ok(Target::Far(other))
}

fn may_summon(game: &Game, me: CharId, other: CharId) -> Outcome {
    let world = &game.world;
    let summoned = &world[other];
    let is_immune = summoned.has(Affect::AntiSummon) || summoned.flagged(MobileFlag::NoSummon);
    let is_held = walk::must_be_free_to_recall(world, other).is_err() || summoned.fighting.is_some();
    let is_on_own_floor = world.room_of(me).copy().is_some();
    if is_immune || is_held || is_on_own_floor {
        refuse!("Something holds {} in place.", summoned.name());
    }
    if summoned.is_player() {
        if !aim::are_allies(game, me, other) {
            refuse!("You can summon only a player who is in your group or active party, or who follows you.");
        }
        return walk::must_be_admitted(world, other, world.room_of(me));
    }
    combat::may_attack(game, me, other)?;
    if summoned.level > world[me].level {
        refuse!("{} is too strong for you to summon.", summoned.name());
    }
    Ok(())
}

/// Whether `me` may recall or teleport the traveller.
pub fn may_send(game: &Game, me: CharId, traveller: CharId) -> Outcome {
    if !game.world[traveller].is_player() || !aim::are_allies(game, me, traveller) {
        refuse!("You can send only yourself, your active party, and players who follow you.");
    }
    walk::must_be_free_to_recall(&game.world, traveller)
}

pub fn summon(game: &mut Game, me: CharId, other: CharId) {
    Scene::of(me).target(other).tell(game, other, "$n summons you!");
    let here = game.world[me].room();
    walk::transport(game, other, here, ["$n is snatched away.", "$n is drawn here out of the air."]);
}

pub fn recall(game: &mut Game, traveller: CharId) {
    walk::transport_with_minions(game, traveller, game.start_room, ["$n fades away.", "$n fades into view."]);
}

/// Sends the traveller to a random room of the area.
pub fn teleport(game: &mut Game, traveller: CharId) {
    let world = &game.world;
    let zone = world.zone(world.room_of(traveller).proto.zone);
    let patterns: BTreeSet<Vnum> = world.atlas.dungeons.iter().flat_map(|dungeon| dungeon.patterns()).collect();
    let rooms = zone.rooms.iter().copied().filter(|&room| {
        !patterns.contains(&world[room].proto.vnum)
            && portals::is_fit_for_chance_arrivals(&world[room].proto)
            && walk::must_be_welcome(world, traveller, &world[room]).is_ok()
    });
    let to = rooms.choose(&mut game.random).unwrap_or(world[traveller].room());
    walk::transport(game, traveller, to, ["$n blinks out of sight.", "$n blinks into view."]);
}

/// Gives back moves and mana, and to a player food and water.
pub fn restore(game: &mut Game, me: CharId, target: CharId, gain: Vitals, nourishment: Needs) {
    let character = &mut game.world[target];
    character.vitals.moves = (character.vitals.moves + gain.moves).min(character.max_vitals().moves);
    character.vitals.mana = (character.vitals.mana + gain.mana).min(character.max_vitals().mana);
    if let Some(player) = game.world.player_mut(target) {
        player.needs = player.needs.plus(nourishment);
    }
    game.tell(target, "You feel refreshed.");
    if target != me {
        Scene::of(me).target(target).tell(game, me, "$N looks refreshed.");
    }
}

/// Ends all that the target is under, but for the bond of a minion.
pub fn cancel(game: &mut Game, me: CharId, target: CharId) {
    if affects::end(game, target, |timed| !timed.gives.contains(Affect::Charm)) == 0 {
        game.tell(me, "There is nothing to undo.");
    }
}

/// Ends the room's fights, unless the strongest creature in them withstands it.
pub fn calm(game: &mut Game, me: CharId) {
    let room = game.world[me].room();
    let fighters: Vec<CharId> =
        game.world[room].people().iter().copied().filter(|&id| game.world[id].fighting.is_some()).collect();
    let levels = fighters.iter().filter(|&&id| !game.world[id].is_player()).map(|&id| game.world[id].level);
    if fighters.is_empty() || !class_moves::succeeds(game, me, levels.max().unwrap_or(0)) {
        return game.tell(me, "Nobody is any calmer for it.");
    }
    for fighter in fighters {
        game.world.disengage(fighter);
    }
    game.tell_room(room, "A calm falls, and the fighting stops.");
}

pub fn reveal(game: &mut Game, me: CharId) {
    let room = game.world[me].room();
    game.tell_room(room, "A glittering fog settles on everyone here.");
    for other in game.world[room].people().to_vec() {
        if other != me {
            affects::break_cover(game, other);
        }
    }
}

pub fn change_sex(game: &mut Game, target: CharId) {
    let character = &mut game.world[target];
    character.sex = if character.sex == Sex::Female { Sex::Male } else { Sex::Female };
    game.world.touch(target);
    let to_target = "You feel quite different. 'pronouns' sets how you are spoken of.";
    Scene::of(target).show(game, to_target, "$n looks quite different.");
}

pub fn identify(game: &mut Game, me: CharId, id: ItemId) {
    let item = &game.world[id];
    let flags = item.proto.flags - ObjectFlag::NoSell;
    let mut qualities: Vec<String> = flags.iter().filter(|&flag| item.has(flag)).map(|flag| flag.to_string()).collect();
    if item.poisoned {
        qualities.push("poisoned".into());
    }
    let nature = if qualities.is_empty() {
        "It is neither cursed nor poisoned.".into()
    } else {
        format!("Its nature: {}.", words::list(qualities))
    };
    let name = words::capitalised(&item.name());
    let facts = facts::of_object(game.world.rules(), &item.proto, item.uses);
    game.tell(me, format!("{name}\n{facts}\n{nature}"));
}

pub fn locate(game: &mut Game, me: CharId, typed: &str) {
    let world = &game.world;
    let pick = Pick::first(typed);
    let protos = world.atlas.objects.values().filter(|proto| pick.matches(&proto.keywords, ""));
    let items = protos.flat_map(|proto| world.copies_of_object(proto.vnum));
    let located = items.filter_map(|item| Some((item, whereabouts(world, me, item)?)));

    let mut table = Table::new(&[]);
    for (item, place) in located.take(MAX_LOCATED) {
        table.row([format!("  {}", world[item].name()), place]);
    }
    let heading = if table.is_empty() { "You sense nothing of the kind." } else { "You sense:" };
    game.tell(me, heading);
    game.tell(me, table);
}

/// Where `locate` says that an item is. It finds none that is in no room, or that its bearer conceals.
fn whereabouts(world: &World, me: CharId, item: ItemId) -> Option<String> {
    let room = world.room_of_item(item)?;
    let Some(bearer) = world.bearer(item) else { return Some(world[room].proto.name.plain()) };
    if (bearer != me && world[bearer].has(Affect::NolocEq)) || sight::is_wizinvis_to(world, me, bearer) {
        return None;
    }
    Some(format!("with {}", sight::name_for(world, me, bearer)))
}
