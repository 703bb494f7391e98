//! Getting, dropping, putting, giving and destroying items.

use super::{decay, each, limits};
use crate::area::ObjectFlag;
use crate::command::{Goods, Pick, Which};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Happening, Outcome, Refusal, Scene, find};
use crate::game::engine::combat::ranged;
use crate::game::engine::loot;
use crate::rules::Gold;
use crate::text::Style;
use crate::world::{CharId, ItemId, Nature, Place, Purse, RoomId};

pub fn get(game: &mut Game, me: CharId, (what, from): (Pick, Option<Pick>)) -> Outcome {
    let Some(from) = from else { return get_from_floor(game, me, &what) };
    let holders = game.within_reach(me).filter(|&item| game.world[item].holds_things());
    let containers = game.items_among(me, &from, holders);
    if !containers.is_empty() {
        return each(game, me, containers, |game, container| get_from(game, me, &what, container));
    }

    // "get notched sword" names one thing, not a thing and a container.
    let whole = Pick { which: what.which, words: [&what.words[..], &from.words[..]].concat() };
    if get_from_floor(game, me, &whole).is_ok() {
        return Ok(());
    }
    let item = game.find_item(me, &from)?;
    refuse!("{} is not a container.", game.world[item].name())
}

fn get_from_floor(game: &mut Game, me: CharId, what: &Pick) -> Outcome {
    let floor = game.world.room_of(me).items();
    let loose = find::newest_first(floor).filter(|&item| !game.world[item].has(ObjectFlag::Fixed));
    let mut items = game.items_among(me, what, loose);
    let is_named = !what.words.is_empty();
    // Something fixed is found only by name, so that the player can be told why it cannot be taken.
    if items.is_empty() && is_named {
        items = game.items_among(me, what, find::newest_first(floor));
    }
    if items.is_empty() {
        if is_named {
            refuse!("You see no '{what}' here.");
        }
        if floor.iter().any(|&item| game.world[item].is_corpse()) {
            refuse!("Nothing lies loose here. To loot, type 'get all corpse'.");
        }
        refuse!("There is nothing here to take.");
    }
    each(game, me, items, |game, item| take_if_allowed(game, me, item))
}

fn get_from(game: &mut Game, me: CharId, what: &Pick, container: ItemId) -> Outcome {
    let holder = &game.world[container];
    let name = holder.name();
    if holder.is_shut() {
        refuse!("{name} is closed.");
    }
    if holder.corpse_owner().is_some_and(|owner| owner.as_str() != game.world[me].name()) {
        refuse!("Only its owner may take from {name}.");
    }
    let items = game.items_among(me, what, find::newest_first(holder.contents()));
    if items.is_empty() {
        if what.words.is_empty() {
            refuse!("There is nothing in {name}.");
        }
        refuse!("There is no '{what}' in {name}.");
    }

    each(game, me, items, |game, item| take_if_allowed(game, me, item))?;
    // A script may have destroyed the container.
    if game.world.item(container).is_some() {
        decay::clear_if_emptied(game, container);
    }
    Ok(())
}

fn take_if_allowed(game: &mut Game, me: CharId, item: ItemId) -> Outcome {
    game.may_act(me, Act::Get(item))?;
    take(game, me, item)
}

/// Picks an item up, for the character or for their party's pool, without asking its scripts.
pub fn take(game: &mut Game, me: CharId, item: ItemId) -> Outcome {
    let thing = &game.world[item];
    let container = match thing.place() {
        Place::Inside(container) => Some(container),
        _ => None,
    };
    if thing.is_corpse() {
        refuse!("You cannot carry a corpse. To loot it, type 'get all corpse'.");
    }
    if thing.has(ObjectFlag::Fixed) && container.is_none() {
        refuse!("You cannot take {}.", thing.name());
    }
    if thing.is_money() { take_coins(game, me, item, container) } else { take_item(game, me, item, container) }
}

fn take_coins(game: &mut Game, me: CharId, pile: ItemId, container: Option<ItemId>) -> Outcome {
    let amount = game.world[pile].gold();
    let party = loot::claimant(game, me, pile)?;
    match party {
        Some(party) => loot::add_coins(game, party, me, Purse::Pile(pile), amount)?,
        None => game.world.move_gold(Purse::Pile(pile), Purse::Character(me), amount)?,
    }
    Taking { what: &amount.coins(), container, is_pooled: party.is_some() }.show(game, me);
    game.world.destroy_item(pile);
    Ok(())
}

fn take_item(game: &mut Game, me: CharId, item: ItemId, container: Option<ItemId>) -> Outcome {
    let name = game.world[item].name().into_owned();
    let party = loot::claimant(game, me, item)?;
    limits::room_for(&game.world, me, me, &[item], &[])?;
    Taking { what: &name, container, is_pooled: party.is_some() }.show(game, me);
    match party {
        Some(party) => loot::add_item(game, party, me, item)?,
        None => {
            game.world.move_item(item, Place::Carried(me));
            ranged::bundle(game, item);
        }
    }
    Ok(())
}

/// What the room is told when something is picked up.
struct Taking<'a> {
    what: &'a str,
    container: Option<ItemId>,
    is_pooled: bool,
}

impl Taking<'_> {
    fn show(&self, game: &mut Game, me: CharId) {
        let scene = if self.is_pooled {
            Scene::of(me).texts(self.what, " (pooled)").style(Style::Faint)
        } else {
            Scene::of(me).text(self.what)
        };
        match self.container {
            Some(container) => scene.item(container).show(game, "You get $t$T from $p.", "$n gets $t$T from $p."),
            None => scene.show(game, "You get $t$T.", "$n gets $t$T."),
        }
    }
}

/// Moves gold to a new pile, which is saved like anything else that a player leaves.
pub fn pile_coins(game: &mut Game, from: Purse, amount: Gold, place: Place) -> Outcome<ItemId> {
    game.world.check_gold_move(from, Purse::Outside, amount)?;
    let pile = game.world.create_improvised(Nature::Coins, place);
    game.world.move_gold(from, Purse::Pile(pile), amount)?;
    Ok(pile)
}

pub fn drop(game: &mut Game, me: CharId, goods: Goods) -> Outcome {
    let room = game.world[me].room();
    match goods {
        Goods::Coins(amount) => drop_coins(game, me, amount, room),
        Goods::Things(pick) => {
            let items = game.find_carried(me, &pick)?;
            each(game, me, items, |game, item| drop_item(game, me, item, room))
        }
    }
}

fn drop_coins(game: &mut Game, me: CharId, amount: Gold, room: RoomId) -> Outcome {
    limits::room_on_floor(&game.world, room)?;
    let pile = pile_coins(game, Purse::Character(me), amount, Place::Floor(room))?;
    game.world.claim(pile);
    show_drop(game, me, pile);
    Ok(())
}

fn drop_item(game: &mut Game, me: CharId, item: ItemId, room: RoomId) -> Outcome {
    limits::may_part_with(game, item)?;
    limits::room_on_floor(&game.world, room)?;
    game.may_act(me, Act::Drop(item))?;
    show_drop(game, me, item);
    game.world.move_item(item, Place::Floor(room));
    Ok(())
}

fn show_drop(game: &mut Game, me: CharId, item: ItemId) {
    Scene::of(me).item(item).show(game, "You drop $p.", "$n drops $p.");
}

pub fn put(game: &mut Game, me: CharId, (goods, into): (Goods, Pick)) -> Outcome {
    let containers = game.within_reach(me).filter(|&item| game.world[item].proto.container().is_some());
    let container = match game.items_among(me, &into, containers).first() {
        Some(&container) => container,
        // Any other item of that name is found too, so that the refusal can name it.
        None => game.find_item(me, &into)?,
    };
    limits::must_be_own(game, container)?;
    match goods {
        Goods::Coins(amount) => put_coins(game, me, amount, container),
        Goods::Things(pick) => {
            let mut items = game.find_carried(me, &pick)?;
            // "put all bag" does not mean the bag itself, unless there is nothing else.
            if pick.which == Which::All && items.len() > 1 {
                items.retain(|&item| item != container);
            }
            each(game, me, items, |game, item| put_item(game, me, item, container))
        }
    }
}

fn put_coins(game: &mut Game, me: CharId, amount: Gold, container: ItemId) -> Outcome {
    limits::room_inside(&game.world, container, None)?;
    let pile = pile_coins(game, Purse::Character(me), amount, Place::Inside(container))?;
    game.world.claim(pile);
    show_put(game, me, pile, container);
    Ok(())
}

fn put_item(game: &mut Game, me: CharId, item: ItemId, container: ItemId) -> Outcome {
    game.may_act(me, Act::Put { item, container })?;
    // A script may have destroyed the container.
    game.world.item(container).ok_or(Refusal::Silent)?;
    limits::may_part_with(game, item)?;
    limits::room_inside(&game.world, container, Some(item))?;
    show_put(game, me, item, container);
    game.world.move_item(item, Place::Inside(container));
    Ok(())
}

fn show_put(game: &mut Game, me: CharId, item: ItemId, container: ItemId) {
    Scene::of(me).items(item, container).show(game, "You put $p in $P.", "$n puts $p in $P.");
}

pub fn give(game: &mut Game, me: CharId, (goods, to): (Goods, Pick)) -> Outcome {
    let receiver = game.find_person(me, &to)?;
    if receiver == me {
        refuse!("You have that already.");
    }
    match goods {
        Goods::Coins(amount) => give_coins(game, me, amount, receiver),
        Goods::Things(pick) => {
            let items = game.find_carried(me, &pick)?;
            each(game, me, items, |game, item| give_item(game, me, item, receiver))
        }
    }
}

fn give_coins(game: &mut Game, me: CharId, amount: Gold, receiver: CharId) -> Outcome {
    game.world.move_gold(Purse::Character(me), Purse::Character(receiver), amount)?;
    let coins = amount.coins();
    let scene = Scene::of(me).target(receiver).text(&coins);
    scene.show_three(game, "You give $t to $N.", "$n gives you $t.", "$n gives $N some coins.");
    game.announce(Happening::GaveCoins { who: me, receiver, amount });
    Ok(())
}

fn give_item(game: &mut Game, me: CharId, item: ItemId, receiver: CharId) -> Outcome {
    // An earlier gift may have run a script that did away with the receiver.
    game.world.character(receiver).ok_or(Refusal::Silent)?;
    if game.takes_gift(me, item, receiver)? {
        return Ok(());
    }
    limits::may_part_with(game, item)?;
    limits::room_for(&game.world, me, receiver, &[item], &[])?;
    game.may_act(me, Act::Give { item, receiver })?;
    let scene = Scene::of(me).target(receiver).item(item);
    scene.show_three(game, "You give $p to $N.", "$n gives you $p.", "$n gives $p to $N.");
    game.world.move_item(item, Place::Carried(receiver));
    Ok(())
}

pub fn must_be_empty(game: &Game, item: ItemId) -> Outcome {
    if !game.world[item].contents().is_empty() {
        refuse!("There are things in {}. Empty it first.", game.world[item].name());
    }
    Ok(())
}

/// The `sacrifice` command, which destroys something on the floor.
pub fn sacrifice(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    find::only_one(&pick)?;
    let floor = game.world.room_of(me).items();
    let found = game.items_among(me, &pick, find::newest_first(floor));
    let Some(&item) = found.first() else { refuse!("You see no '{pick}' on the ground.") };
    sacrifice_item(game, me, item)
}

/// Sacrifices an item that has been found already.
pub fn sacrifice_item(game: &mut Game, me: CharId, item: ItemId) -> Outcome {
    let thing = &game.world[item];
    let is_scenery = thing.has(ObjectFlag::Fixed) && !thing.is_corpse();
    if thing.is_money() || is_scenery {
        refuse!("The gods have no use for {}.", thing.name());
    }
    if thing.is_claimed() {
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
