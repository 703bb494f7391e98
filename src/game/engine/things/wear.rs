//! Putting things on and taking them off.

use super::{each, limits};
use crate::area::ruleset::Bar;
use crate::area::{ObjectFlag, ObjectProto, ObjectType};
use crate::command::{Pick, Which};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, Refusal, Scene};
use crate::game::engine::combat::ranged;
use crate::game::engine::life;
use crate::game::engine::magic::describe;
use crate::rules::{Slot, WearSpot};
use crate::text::Style;
use crate::world::{CharId, ItemId, Place, World};

/// A slot where the object could be worn without taking anything off.
pub fn free_slot(world: &World, me: CharId, proto: &ObjectProto) -> Option<Slot> {
    proto.natural_slots().find(|&slot| is_free(world, me, proto, slot))
}

fn is_two_handed(proto: &ObjectProto) -> bool {
    proto.weapon().is_some_and(|weapon| weapon.two_handed)
}

/// The items that must come off before the object can go in that slot.
fn in_the_way(world: &World, me: CharId, proto: &ObjectProto, slot: Slot) -> Vec<ItemId> {
    let worn = |slot| world[me].wearing(slot);
    let two_handed = worn(Slot::Wield).filter(|&weapon| is_two_handed(&world[weapon].proto));
    let second_weapon = worn(Slot::Hold).filter(|&held| is_second_weapon(&world[held].proto));
    let other_hand = match slot {
        Slot::Wield if is_two_handed(proto) => [worn(Slot::Shield), second_weapon],
        Slot::Shield => [two_handed, second_weapon],
        Slot::Hold if is_second_weapon(proto) => [two_handed, worn(Slot::Shield)],
        _ => [None, None],
    };
    worn(slot).into_iter().chain(other_hand.into_iter().flatten()).collect()
}

/// Whether a held thing can be there only by `dual`, and so takes the hand that a shield would.
fn is_second_weapon(proto: &ObjectProto) -> bool {
    proto.weapon().is_some() && !proto.wear.contains(WearSpot::Hold)
}

pub(super) fn is_free(world: &World, me: CharId, proto: &ObjectProto, slot: Slot) -> bool {
    in_the_way(world, me, proto, slot).is_empty()
}

/// Whether a character's class, race, alignment and level allow them to use an object.
pub fn may_use(world: &World, me: CharId, proto: &ObjectProto) -> Outcome {
    let name = &proto.name;
    match proto.restriction.bar(world[me].identity(), world.rules()) {
        Some(Bar::Alignment(virtue)) => refuse!("Nobody {virtue} can use {name}, and you are {virtue}."),
        // A mobile has what its builder gave it, whatever its race.
        _ if !world[me].is_player() => {}
        Some(Bar::Being(being)) => refuse!("No {being} can use {name}."),
        Some(Bar::KeptFor(others)) => refuse!("Only {others} can use {name}."),
        None => {}
    }
    if proto.level > world[me].level {
        refuse!("You must be level {} to use {name}.", proto.level);
    }
    Ok(())
}

/// The `wear` command, and those such as `wield` that ask for one `spot`.
pub fn wear(game: &mut Game, me: CharId, spot: Option<WearSpot>, pick: Pick) -> Outcome {
    let items = game.find_carried(me, &pick)?;
    if pick.which == Which::All {
        return wear_all(game, me, items, spot);
    }
    each(game, me, items, |game, item| put_on(game, me, item, spot))
}

/// Fills bare slots only, so that nothing already worn is displaced.
fn wear_all(game: &mut Game, me: CharId, mut items: Vec<ItemId>, spot: Option<WearSpot>) -> Outcome {
    let has_free_slot = |world: &World, item: ItemId| {
        let proto = &world[item].proto;
        choose_slot(world, me, proto, spot).is_ok_and(|slot| is_free(world, me, proto, slot))
    };
    items.retain(|&item| has_free_slot(&game.world, item));
    if items.is_empty() {
        refuse!("You carry nothing for a place that is still bare.");
    }
    each(game, me, items, |game, item| {
        // An earlier item may have taken the slot.
        if !has_free_slot(&game.world, item) {
            return Ok(());
        }
        put_on(game, me, item, spot)
    })
}

fn put_on(game: &mut Game, me: CharId, item: ItemId, spot: Option<WearSpot>) -> Outcome {
    let slot = choose_slot(&game.world, me, &game.world[item].proto, spot)?;
    put_on_at(game, me, item, slot)
}

pub(super) fn put_on_at(game: &mut Game, me: CharId, item: ItemId, slot: Slot) -> Outcome {
    let proto = game.world[item].proto.clone();
    may_use(&game.world, me, &proto)?;
    game.may_act(me, Act::Wear(item))?;
    for worn in in_the_way(&game.world, me, &proto, slot) {
        // The script of an earlier item may have destroyed this one.
        game.world.item(worn).ok_or(Refusal::Silent)?;
        game.may_act(me, Act::Remove { item: worn, in_favour_of: Some(item) })?;
    }

    // The scripts may have changed what is worn, so the list is made again.
    let displaced = in_the_way(&game.world, me, &proto, slot);
    for &worn in &displaced {
        may_take_off(game, worn)?;
    }
    if proto.is_ranged_weapon() && !ranged::wields_launcher(&game.world, me) {
        remember_for_swap(game, me, &displaced);
    }
    let fumbled_before = game.world.fumble_percent(me);
    for worn in displaced {
        take_off(game, me, worn);
    }
    game.world.move_item(item, Place::Worn(me, slot));
    life::body::start_regenerating(game, me);
    show_putting_on(game, me, item, slot);
    if game.world.fumble_percent(me) > fumbled_before {
        warn_of_heavy_armor(game, me);
    }
    Ok(())
}

pub fn warn_of_heavy_armor(game: &mut Game, me: CharId) {
    if let Some(burden) = describe::burden(&game.world, me) {
        game.tell(me, Style::Notice.on(format!("Your armour is too heavy for you. {burden}.")));
    }
}

fn remember_for_swap(game: &mut Game, me: CharId, displaced: &[ItemId]) {
    let in_hand = game.world[me].worn().filter(|(_, item)| displaced.contains(item)).collect();
    if let Some(player) = game.world[me].player_mut() {
        player.visit.laid_aside = in_hand;
    }
}

/// Of the slots that suit the object, chooses the one where the fewest things must come off.
fn choose_slot(world: &World, me: CharId, proto: &ObjectProto, spot: Option<WearSpot>) -> Outcome<Slot> {
    let slots = match spot {
        Some(WearSpot::Hold) if proto.kind == ObjectType::Light => vec![Slot::Light],
        Some(spot) if proto.wear.contains(spot) => spot.slots().to_vec(),
        Some(spot) => refuse!("You cannot {spot} {}.", proto.name),
        None => proto.natural_slots().collect(),
    };
    match slots.into_iter().min_by_key(|&slot| in_the_way(world, me, proto, slot).len()) {
        Some(slot) => Ok(slot),
        None => refuse!("You cannot wear {}.", proto.name),
    }
}

fn show_putting_on(game: &mut Game, me: CharId, item: ItemId, slot: Slot) {
    let body_part = slot.to_string().replace('-', " ");
    let [to_actor, to_room] = match slot {
        Slot::Light if game.world[item].is_used_up() => ["You hold up $p, but it has burnt out.", "$n holds up $p."],
        Slot::Light => ["You hold up $p for light.", "$n holds up $p for light."],
        Slot::Wield => ["You wield $p.", "$n wields $p."],
        Slot::Hold if game.world[item].proto.weapon().is_some() => {
            ["You take $p in your other hand.", "$n takes $p in $s other hand."]
        }
        Slot::Hold => ["You hold $p.", "$n holds $p."],
        Slot::Shield => ["You strap $p to your arm.", "$n straps $p to $s arm."],
        Slot::About => ["You wrap $p about you.", "$n wraps $p about $m."],
        Slot::Neck | Slot::Throat | Slot::Waist => ["You wear $p around your $t.", "$n wears $p around $s $t."],
        _ => ["You wear $p on your $t.", "$n wears $p on $s $t."],
    };
    Scene::of(me).item(item).text(&body_part).show(game, to_actor, to_room);
}

fn may_take_off(game: &Game, item: ItemId) -> Outcome {
    if game.world[item].has(ObjectFlag::Cursed) {
        refuse!("You cannot remove {}: it is cursed.", game.world[item].name());
    }
    Ok(())
}

/// Whether an item may leave the place where it is worn, if it is worn. Whatever takes one off asks this.
pub fn may_come_off(game: &mut Game, me: CharId, item: ItemId) -> Outcome {
    if let Place::Worn(..) = game.world[item].place() {
        may_take_off(game, item)?;
        game.may_act(me, Act::Remove { item, in_favour_of: None })?;
    }
    Ok(())
}

fn take_off(game: &mut Game, me: CharId, item: ItemId) {
    Scene::of(me).item(item).show(game, "You stop using $p.", "$n stops using $p.");
    game.world.move_item(item, Place::Carried(me));
    life::body::start_regenerating(game, me);
}

fn worn_items(world: &World, me: CharId) -> impl Iterator<Item = ItemId> {
    world[me].worn().map(|(_, item)| item)
}

pub fn remove(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let items = game.items_among(me, &pick, worn_items(&game.world, me));
    if items.is_empty() {
        if pick.words.is_empty() {
            refuse!("You are not using anything.");
        }
        refuse!("You are not using any '{pick}'.");
    }
    each(game, me, items, |game, item| {
        limits::room_for(&game.world, me, me, &[item], &[])?;
        may_come_off(game, me, item)?;
        take_off(game, me, item);
        Ok(())
    })
}

/// Takes off whatever is barred to a character's alignment, after it has changed. Even cursed items come off.
pub fn remove_anti_aligned(game: &mut Game, me: CharId) {
    let world = &game.world;
    let virtue = world[me].alignment.virtue();
    let barred: Vec<ItemId> =
        worn_items(world, me).filter(|&item| world[item].proto.restriction.bars_alignment(virtue)).collect();
    for item in barred {
        Scene::of(me).item(item).tell(game, me, "$p stings you: it will not serve one such as you have become.");
        take_off(game, me, item);
    }
}
