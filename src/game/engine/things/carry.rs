//! Getting, dropping, putting and destroying items.

use super::batch::Batch;
use super::coins::{self, Whose};
use super::disposal::{self, Fate};
use super::{ammunition, decay, each, limits, spill};
use crate::area::{Cue, ObjectFlag};
use crate::command::{Goods, Pick, Which};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Happening, Outcome, Refusal, Scene, Thing, find, sight};
use crate::game::engine::loot;
use crate::rules::Gold;
use crate::text::Style;
use crate::world::{CharId, ItemId, Place, Purse, RoomId};

/// The most things that one `get` looks through, over all its containers.
const MOST_SEARCHED: usize = 2000;

pub fn get(game: &mut Game, me: CharId, (what, from): (Pick, Option<Pick>)) -> Outcome {
    let Some(from) = from else { return get_from_floor(game, me, &what) };
    let mut holders: Vec<ItemId> = game.within_reach(me).filter(|&item| game.world[item].holds_things()).collect();
    // Another player's corpse would only be refused, so it must not hide the one that is meant.
    holders.sort_by_key(|&item| is_anothers_corpse(game, me, item));
    let containers = game.items_among(me, &from, holders.into_iter());
    if !containers.is_empty() {
        get_from_each(game, me, &what, containers);
        return Ok(());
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
    if is_named && items.first().is_none_or(|&item| !game.is_exactly(what, item)) {
        let with_fixed = game.items_among(me, what, find::newest_first(floor));
        if items.is_empty() || with_fixed.first().is_some_and(|&item| game.is_exactly(what, item)) {
            items = with_fixed;
        }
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

fn is_anothers_corpse(game: &Game, me: CharId, item: ItemId) -> bool {
    game.world[item].corpse_owner().is_some() && !sight::is_own_corpse(&game.world, me, item)
}

fn get_from_each(game: &mut Game, me: CharId, what: &Pick, containers: Vec<ItemId>) {
    let mut batch = Batch::of(me);
    let mut searched = 0;
    for container in containers {
        if batch.is_over() {
            return;
        }
        // A script may have done away with a container since the last one.
        if game.world.item(container).is_none() || game.world.room_of_item(container) != Some(game.world[me].room()) {
            continue;
        }
        if searched >= MOST_SEARCHED {
            batch.end(game, "There is too much to search all at once. Name one container, as in '2.bag'.");
            return;
        }
        searched += game.world[container].contents().len();
        match wanted_from(game, me, what, container) {
            Ok(items) => batch.each(game, items, |game, item| take_if_allowed(game, me, item)),
            Err(refusal) => batch.tell(game, refusal),
        }
        if game.world.item(container).is_some() {
            decay::clear_if_emptied(game, container);
        }
    }
}

fn wanted_from(game: &Game, me: CharId, what: &Pick, container: ItemId) -> Outcome<Vec<ItemId>> {
    let holder = &game.world[container];
    let name = holder.name();
    if holder.is_shut() {
        refuse!("{name} is closed.");
    }
    if is_anothers_corpse(game, me, container) {
        refuse!("Only its owner may take from {name}.");
    }
    let items = game.items_among(me, what, find::newest_first(holder.contents()));
    if items.is_empty() {
        if what.words.is_empty() {
            refuse!("There is nothing in {name}.");
        }
        refuse!("There is no '{what}' in {name}.");
    }
    Ok(items)
}

/// Picks an item up, if its scripts allow that.
pub fn take_if_allowed(game: &mut Game, me: CharId, item: ItemId) -> Outcome {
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
    let is_loot = loot::is_loot(&game.world, pile);
    let party = loot::claimant(game, me, pile)?;
    match party {
        Some(party) => loot::add_coins(game, party, me, Purse::Pile(pile), amount)?,
        None if game.world[pile].is_players() && !game.world[me].is_player() => {
            Taking { what: &game.world.coins(amount), container, is_pooled: false }.show(game, me);
            game.world.move_item(pile, Place::Carried(me));
            return Ok(());
        }
        None => game.world.move_gold(Purse::Pile(pile), Purse::Character(me), amount)?,
    }
    Taking { what: &game.world.coins(amount), container, is_pooled: party.is_some() }.show(game, me);
    disposal::destroy(game, pile, Fate::Emptied);
    if is_loot && party.is_none() {
        game.announce(Happening::CoinsLooted { who: me, amount });
    }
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
            ammunition::bundle(game, item);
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
    let place = Place::Floor(room);
    let whose = coins::whose_purse(game, me);
    if coins::pile_with_room(&game.world, place, amount, whose).is_none() {
        limits::room_on_floor(&game.world, room)?;
    }
    if game.world[me].is_player() && game.is_scripted(Thing::Room(room), Cue::Drop) {
        may_drop_coins(game, me, amount)?;
    }
    coins::pile_up(game, Purse::Character(me), amount, place, whose)?;
    Scene::of(me).text(&game.world.coins(amount)).show(game, "You drop $t.", "$n drops $t.");
    Ok(())
}

/// Shows the coins to the room's script as an object in the player's hand. What it leaves goes back to the purse.
fn may_drop_coins(game: &mut Game, me: CharId, amount: Gold) -> Outcome {
    let pile = coins::pile_up(game, Purse::Character(me), amount, Place::Carried(me), Whose::Players)?;
    let outcome = game.may_act(me, Act::Drop(pile));
    if game.world.item(pile).is_some_and(|pile| pile.place() == Place::Carried(me)) {
        spill::into_hands(game, vec![pile], me);
    }
    outcome
}

fn drop_item(game: &mut Game, me: CharId, item: ItemId, room: RoomId) -> Outcome {
    limits::may_part_with(game, item)?;
    limits::room_on_floor(&game.world, room)?;
    game.may_act(me, Act::Drop(item))?;
    Scene::of(me).item(item).show(game, "You drop $p.", "$n drops $p.");
    game.world.move_item(item, Place::Floor(room));
    Ok(())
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
    let place = Place::Inside(container);
    let whose = coins::whose_purse(game, me);
    limits::must_be_open_container(&game.world, container)?;
    if coins::pile_with_room(&game.world, place, amount, whose).is_none() {
        limits::room_for_new(&game.world, container, 0)?;
    }
    coins::pile_up(game, Purse::Character(me), amount, place, whose)?;
    Scene::of(me).text(&game.world.coins(amount)).item(container).show(game, "You put $t in $p.", "$n puts $t in $p.");
    Ok(())
}

fn put_item(game: &mut Game, me: CharId, item: ItemId, container: ItemId) -> Outcome {
    game.may_act(me, Act::Put { item, container })?;
    // A script may have destroyed the container.
    game.world.item(container).ok_or(Refusal::Silent)?;
    limits::may_part_with(game, item)?;
    limits::room_inside(&game.world, container, item)?;
    Scene::of(me).items(item, container).show(game, "You put $p in $P.", "$n puts $p in $P.");
    game.world.move_item(item, Place::Inside(container));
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
    limits::must_be_empty(game, item)?;
    Scene::of(me).item(item).show(game, "You offer up $p, and it is gone.", "$n offers up $p, and it is gone.");
    disposal::discard(game, item);
    Ok(())
}

pub fn junk(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let item = game.find_one_carried(me, &pick)?;
    limits::may_part_with(game, item)?;
    limits::must_be_empty(game, item)?;
    game.may_act(me, Act::LetGo(item))?;
    Scene::of(me).item(item).show(game, "You throw away $p for good.", "$n throws away $p.");
    game.announce(Happening::Junking { who: me, item });
    disposal::destroy(game, item, Fate::Junked);
    Ok(())
}
