//! Putting things on and taking them off.

use super::each;
use crate::area::{Anti, ObjectFlag, ObjectProto, ObjectType};
use crate::command::{Pick, Which};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, Scene};
use crate::game::engine::life;
use crate::rules::{Slot, WearSpot};
use crate::world::{CharId, ItemId, Place, World};

pub fn free_slot(world: &World, me: CharId, proto: &ObjectProto) -> Option<Slot> {
    natural_slots(proto).into_iter().find(|&slot| in_the_way(world, me, proto, slot).is_empty())
}

/// Many things can be held as well as worn. They are held only on request.
fn natural_slots(proto: &ObjectProto) -> Vec<Slot> {
    let worn: Vec<Slot> = proto.slots().filter(|&slot| slot != Slot::Hold).collect();
    if worn.is_empty() { proto.slots().collect() } else { worn }
}

fn is_two_handed(proto: &ObjectProto) -> bool {
    proto.weapon().is_some_and(|weapon| weapon.two_handed)
}

/// What must come off first.
fn in_the_way(world: &World, me: CharId, proto: &ObjectProto, slot: Slot) -> Vec<ItemId> {
    let other_hand = match slot {
        Slot::Wield if is_two_handed(proto) => world[me].wearing(Slot::Shield),
        Slot::Shield => world[me].wearing(Slot::Wield).filter(|&weapon| is_two_handed(&world[weapon].proto)),
        _ => None,
    };
    world[me].wearing(slot).into_iter().chain(other_hand).collect()
}

pub fn may_use(world: &World, me: CharId, proto: &ObjectProto) -> Outcome {
    let (name, virtue) = (&proto.name, world[me].alignment.virtue());
    if let Some(class) =
        world[me].player().map(|player| player.class).filter(|&class| proto.anti.contains(Anti::from(class)))
    {
        refuse!("No {class} can use {name}.");
    } else if proto.anti.contains(Anti::from(virtue)) {
        refuse!("Nobody {virtue} can use {name}, and you are {virtue}.");
    } else if proto.level > world[me].level {
        refuse!("You must be level {} to use {name}.", proto.level);
    }
    Ok(())
}

pub fn wear(game: &mut Game, me: CharId, spot: Option<WearSpot>, pick: Pick) -> Outcome {
    let mut items = game.find_carried(me, &pick)?;
    if pick.which != Which::All {
        return each(game, me, items, |game, item| put_on(game, me, item, spot));
    }
    items.retain(|&item| free_slot(&game.world, me, &game.world[item].proto).is_some());
    if items.is_empty() {
        refuse!("You carry nothing for a place that is still bare.");
    }
    each(game, me, items, |game, item| match free_slot(&game.world, me, &game.world[item].proto) {
        Some(_) => put_on(game, me, item, None),
        None => Ok(()),
    })
}

fn put_on(game: &mut Game, me: CharId, item: ItemId, spot: Option<WearSpot>) -> Outcome {
    let proto = game.world[item].proto.clone();
    let slots = match spot {
        Some(WearSpot::Hold) if proto.kind == ObjectType::Light => vec![Slot::Light],
        Some(spot) if proto.wear.contains(spot) => spot.slots().to_vec(),
        Some(spot) => refuse!("You cannot {spot} {}.", proto.name),
        None => natural_slots(&proto),
    };
    let cheapest = slots.into_iter().min_by_key(|&slot| in_the_way(&game.world, me, &proto, slot).len());
    let slot = cheapest.ok_or_else(|| format!("You cannot wear {}.", proto.name))?;
    may_use(&game.world, me, &proto)?;
    game.may_act(me, Act::Wear(item))?;
    for worn in in_the_way(&game.world, me, &proto, slot) {
        game.world.item(worn).ok_or(crate::game::core::Refusal::Silent)?;
        game.may_act(me, Act::Remove { item: worn, in_favour_of: Some(item) })?;
    }
    let displaced = in_the_way(&game.world, me, &proto, slot);
    displaced.iter().try_for_each(|&worn| may_take_off(game, worn))?;

    displaced.into_iter().for_each(|worn| take_off(game, me, worn));
    game.world.move_item(item, Place::Worn(me, slot));
    life::body::start_mending(game, me);
    let part = slot.to_string().replace('-', " ");
    let [to_actor, to_room] = match slot {
        Slot::Light if game.world[item].is_used_up() => ["You hold up $p, but it has burnt out.", "$n holds up $p."],
        Slot::Light => ["You hold up $p for light.", "$n holds up $p for light."],
        Slot::Wield => ["You wield $p.", "$n wields $p."],
        Slot::Hold => ["You hold $p.", "$n holds $p."],
        Slot::Shield => ["You strap $p to your arm.", "$n straps $p to $s arm."],
        Slot::About => ["You wrap $p about you.", "$n wraps $p about $m."],
        Slot::Neck | Slot::Throat | Slot::Waist => ["You wear $p around your $t.", "$n wears $p around $s $t."],
        _ => ["You wear $p on your $t.", "$n wears $p on $s $t."],
    };
    Scene::of(me).item(item).text(&part).show(game, to_actor, to_room);
    Ok(())
}

fn may_take_off(game: &Game, item: ItemId) -> Outcome {
    if game.world[item].has(ObjectFlag::Cursed) {
        refuse!("You cannot remove {}: it is cursed.", game.world[item].name())
    } else {
        Ok(())
    }
}

fn take_off(game: &mut Game, me: CharId, item: ItemId) {
    Scene::of(me).item(item).show(game, "You stop using $p.", "$n stops using $p.");
    game.world.move_item(item, Place::Carried(me));
    life::body::start_mending(game, me);
}

pub fn remove(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let items = game.items_among(me, &pick, game.world[me].worn().map(|(_, item)| item));
    if items.is_empty() {
        refuse!(
            "You are not using {}.",
            if pick.words.is_empty() { "anything".into() } else { format!("any '{pick}'") }
        );
    }
    each(game, me, items, |game, item| {
        may_take_off(game, item)?;
        game.may_act(me, Act::Remove { item, in_favour_of: None })?;
        take_off(game, me, item);
        Ok(())
    })
}

/// After a change of alignment. A curse does not hold against it.
pub fn shed_what_rejects(game: &mut Game, me: CharId) {
    let virtue = Anti::from(game.world[me].alignment.virtue());
    let rejecting =
        game.world[me].worn().map(|(_, item)| item).filter(|&item| game.world[item].proto.anti.contains(virtue));
    for item in rejecting.collect::<Vec<_>>() {
        Scene::of(me).item(item).tell(game, me, "$p stings you: it will not serve one such as you have become.");
        take_off(game, me, item);
    }
}
