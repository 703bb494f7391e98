//! Getting, dropping, putting and giving.

use super::{decay, each, limits};
use crate::area::ObjectFlag;
use crate::command::{Goods, Pick, Which};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Happening, Outcome, Scene, find};
use crate::game::engine::loot;
use crate::rules::Gold;
use crate::text::Style;
use crate::world::{CharId, ItemId, Nature, Place, Purse};

pub fn get(game: &mut Game, me: CharId, (what, from): (Pick, Option<Pick>)) -> Outcome {
    let Some(from) = from else { return get_from_floor(game, me, &what) };
    let holders = game.within_reach(me).filter(|&item| game.world[item].holds_things());
    let containers = game.items_among(me, &from, holders);
    if !containers.is_empty() {
        return each(game, me, containers, |game, container| get_from(game, me, &what, container));
    }
    // "get notched sword" names one thing, not a thing and a container.
    let whole = Pick { which: what.which, words: [&what.words[..], &from.words[..]].concat() };
    get_from_floor(game, me, &whole)
        .or_else(|_| refuse!("{} is not a container.", game.world[game.find_item(me, &from)?].name()))
}

fn get_from_floor(game: &mut Game, me: CharId, what: &Pick) -> Outcome {
    let floor = game.world.room_of(me).items();
    let mut items =
        game.items_among(me, what, find::newest_first(floor).filter(|&item| !game.world[item].has(ObjectFlag::Fixed)));
    if items.is_empty() && !what.words.is_empty() {
        items = game.items_among(me, what, find::newest_first(floor));
    }
    match items[..] {
        [] if !what.words.is_empty() => refuse!("You see no '{what}' here."),
        [] if floor.iter().any(|&item| game.world[item].is_corpse()) => {
            refuse!("Nothing lies loose here. To loot, type 'get all corpse'.")
        }
        [] => refuse!("There is nothing here to take."),
        _ => each(game, me, items, |game, item| take_by_hand(game, me, item)),
    }
}

pub fn get_from(game: &mut Game, me: CharId, what: &Pick, container: ItemId) -> Outcome {
    let name = game.world[container].name().into_owned();
    if game.world[container].is_shut() {
        refuse!("{name} is closed.");
    }
    if game.world[container].corpse_owner().is_some_and(|owner| owner.as_str() != game.world[me].name()) {
        refuse!("Only its owner may take from {name}.");
    }
    let items = game.items_among(me, what, find::newest_first(game.world[container].contents()));
    match items[..] {
        [] if what.words.is_empty() => refuse!("There is nothing in {name}."),
        [] => refuse!("There is no '{what}' in {name}."),
        _ => each(game, me, items, |game, item| take_by_hand(game, me, item))?,
    }
    if game.world.item(container).is_some() {
        decay::clear_if_emptied(game, container);
    }
    Ok(())
}

fn take_by_hand(game: &mut Game, me: CharId, item: ItemId) -> Outcome {
    game.may_act(me, Act::Get(item))?;
    take(game, me, item)
}

pub fn take(game: &mut Game, me: CharId, item: ItemId) -> Outcome {
    let thing = &game.world[item];
    let container = if let Place::Inside(container) = thing.place() { Some(container) } else { None };
    if thing.is_corpse() {
        refuse!("You cannot carry a corpse. To loot it, type 'get all corpse'.");
    } else if thing.has(ObjectFlag::Fixed) && container.is_none() {
        refuse!("You cannot take {}.", thing.name());
    }
    let (name, coins) = (thing.name().into_owned(), thing.is_money().then_some(thing.gold()));
    let party = loot::claimant(game, me, item)?;
    match (coins, party) {
        (Some(coins), Some(party)) => loot::add_coins(game, party, me, Purse::Pile(item), coins)?,
        (Some(coins), None) => game.world.move_gold(Purse::Pile(item), Purse::Character(me), coins)?,
        (None, _) => limits::room_for(&game.world, me, me, &[item], &[])?,
    }
    let what = coins.map_or(name, Gold::coins);
    let scene = if party.is_some() {
        Scene::of(me).texts(&what, " (pooled)").style(Style::Faint)
    } else {
        Scene::of(me).text(&what)
    };
    match container {
        Some(container) => scene.item(container).show(game, "You get $t$T from $p.", "$n gets $t$T from $p."),
        None => scene.show(game, "You get $t$T.", "$n gets $t$T."),
    }
    match (coins, party) {
        (Some(_), _) => game.world.destroy_item(item),
        (None, Some(party)) => loot::add_item(game, party, me, item)?,
        (None, None) => {
            game.world.move_item(item, Place::Carried(me));
            crate::game::engine::combat::ranged::bundle(game, item);
        }
    }
    Ok(())
}

/// Moves gold to a new pile, which is saved like anything else that a player leaves.
pub fn pile_coins(game: &mut Game, from: Purse, amount: Gold, place: Place) -> Outcome<ItemId> {
    game.world.weigh_gold(from, Purse::Outside, amount)?;
    let pile = game.world.create_improvised(Nature::Coins, place);
    game.world.move_gold(from, Purse::Pile(pile), amount)?;
    Ok(pile)
}

pub fn drop(game: &mut Game, me: CharId, goods: Goods) -> Outcome {
    let room = game.world[me].room();
    let told = |game: &mut Game, item| Scene::of(me).item(item).show(game, "You drop $p.", "$n drops $p.");
    match goods {
        Goods::Coins(amount) => {
            limits::room_on_floor(&game.world, room)?;
            let pile = pile_coins(game, Purse::Character(me), amount, Place::Floor(room))?;
            game.world.claim(pile);
            told(game, pile);
            Ok(())
        }
        Goods::Things(pick) => each(game, me, game.find_carried(me, &pick)?, |game, item| {
            limits::may_part_with(game, item)?;
            limits::room_on_floor(&game.world, room)?;
            game.may_act(me, Act::Drop(item))?;
            told(game, item);
            game.world.move_item(item, Place::Floor(room));
            Ok(())
        }),
    }
}

pub fn put(game: &mut Game, me: CharId, (goods, into): (Goods, Pick)) -> Outcome {
    let containers = game.within_reach(me).filter(|&item| game.world[item].proto.container().is_some());
    let container = game
        .items_among(me, &into, containers)
        .first()
        .map_or_else(|| game.find_item(me, &into), |&first| Ok(first))?;
    limits::must_be_own(game, container)?;
    let told = |game: &mut Game, item| {
        Scene::of(me).items(item, container).show(game, "You put $p in $P.", "$n puts $p in $P.")
    };
    let pick = match goods {
        Goods::Things(pick) => pick,
        Goods::Coins(amount) => {
            limits::room_inside(&game.world, container, None)?;
            let pile = pile_coins(game, Purse::Character(me), amount, Place::Inside(container))?;
            game.world.claim(pile);
            told(game, pile);
            return Ok(());
        }
    };
    let mut items = game.find_carried(me, &pick)?;
    if pick.which == Which::All && items.len() > 1 {
        items.retain(|&item| item != container);
    }
    each(game, me, items, |game, item| {
        game.may_act(me, Act::Put { item, container })?;
        game.world.item(container).ok_or(crate::game::core::Refusal::Silent)?;
        limits::may_part_with(game, item)?;
        limits::room_inside(&game.world, container, Some(item))?;
        told(game, item);
        game.world.move_item(item, Place::Inside(container));
        Ok(())
    })
}

pub fn give(game: &mut Game, me: CharId, (goods, to): (Goods, Pick)) -> Outcome {
    let receiver = game.find_person(me, &to)?;
    if receiver == me {
        refuse!("You have that already.");
    }
    let scene = Scene::of(me).target(receiver);
    match goods {
        Goods::Coins(amount) => {
            game.world.move_gold(Purse::Character(me), Purse::Character(receiver), amount)?;
            scene.text(&amount.coins()).show_three(
                game,
                "You give $t to $N.",
                "$n gives you $t.",
                "$n gives $N some coins.",
            );
            game.announce(Happening::GaveCoins { who: me, receiver, amount });
            Ok(())
        }
        Goods::Things(pick) => each(game, me, game.find_carried(me, &pick)?, |game, item| {
            game.world.character(receiver).ok_or(crate::game::core::Refusal::Silent)?;
            if game.takes_gift(me, item, receiver)? {
                return Ok(());
            }
            limits::may_part_with(game, item)?;
            limits::room_for(&game.world, me, receiver, &[item], &[])?;
            game.may_act(me, Act::Give { item, receiver })?;
            scene.item(item).show_three(game, "You give $p to $N.", "$n gives you $p.", "$n gives $p to $N.");
            game.world.move_item(item, Place::Carried(receiver));
            Ok(())
        }),
    }
}

pub fn must_be_empty(game: &Game, item: ItemId) -> Outcome {
    if game.world[item].contents().is_empty() {
        Ok(())
    } else {
        refuse!("There are things in {}. Empty it first.", game.world[item].name())
    }
}

/// Clears away something on the floor.
pub fn sacrifice(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    find::only_one(&pick)?;
    let found = game.items_among(me, &pick, find::newest_first(game.world.room_of(me).items()));
    clear_away(game, me, *found.first().ok_or_else(|| format!("You see no '{pick}' on the ground."))?)
}

pub fn clear_away(game: &mut Game, me: CharId, item: ItemId) -> Outcome {
    let thing = &game.world[item];
    if thing.is_money() || (thing.has(ObjectFlag::Fixed) && !thing.is_corpse()) {
        refuse!("The gods have no use for {}.", thing.name());
    } else if thing.is_claimed() {
        refuse!("Someone left {} here. If you want it gone, get it and 'junk' it.", thing.name());
    }
    must_be_empty(game, item)?;
    Scene::of(me).item(item).show(game, "You offer up $p, and it is gone.", "$n offers up $p, and it is gone.");
    game.world.destroy_item(item);
    Ok(())
}

pub fn junk(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let item = game.find_one_carried(me, &pick)?;
    limits::may_part_with(game, item)?;
    must_be_empty(game, item)?;
    Scene::of(me).item(item).show(game, "You throw away $p for good.", "$n throws away $p.");
    game.world.destroy_item(item);
    Ok(())
}
