//! Food and drink.

use super::limits;
use crate::area::{Function, ObjectType};
use crate::command::Pick;
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, Scene};
use crate::game::engine::magic;
use crate::rules::{MAX_NEED, Needs};
use crate::world::{CharId, ItemId};

/// Nearer the limit than this, a stomach takes no more.
const MARGIN: i32 = 4;

pub fn eat(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let food = game.find_one_carried(me, &pick)?;
    let Function::Food { hours, .. } = game.world[food].proto.function else {
        refuse!("You cannot eat {}.", game.world[food].name());
    };
    limits::must_be_own(game, food)?;
    if game.player(me)?.needs.food > MAX_NEED - MARGIN {
        refuse!("You are too full to eat.");
    }
    game.may_act(me, Act::Consume { item: food, verb: "eat" })?;
    let is_poisoned = game.world[food].poisoned;
    Scene::of(me).item(food).show(game, "You eat $p.", "$n eats $p.");
    game.world.destroy_item(food);
    swallow(game, me, Needs { food: hours.min(MAX_NEED as u32) as i32, water: 0, drink: 0 }, is_poisoned)
}

fn swallow(game: &mut Game, me: CharId, change: Needs, is_poisoned: bool) -> Outcome {
    let player = game.player_mut(me)?;
    let was_drunk = player.needs.is_drunk();
    player.needs = player.needs.plus(change);
    if player.needs.is_drunk() && !was_drunk {
        game.tell(me, "You are drunk. It will spoil your aim.");
    }
    if is_poisoned {
        magic::affects::poison_by_food(game, me);
    }
    Ok(())
}

fn vessel(game: &Game, me: CharId, pick: &Pick) -> Outcome<ItemId> {
    let vessels = game.within_reach(me).filter(|&item| game.world[item].proto.vessel().is_some());
    match game.items_among(me, pick, vessels).first() {
        Some(&vessel) => limits::must_be_own(game, vessel).map(|()| vessel),
        None => refuse!("{} holds no drink.", game.world[game.find_item(me, pick)?].name()),
    }
}

fn fountain(game: &Game, me: CharId) -> Option<ItemId> {
    game.world.room_of(me).items().iter().copied().find(|&item| game.world[item].proto.kind == ObjectType::Fountain)
}

pub fn drink(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    let has_drink = |&id: &ItemId| {
        let item = &game.world[id];
        item.proto.vessel().is_some() && !item.is_used_up() && item.pool().is_none()
    };
    let source = match pick {
        Some(pick) => vessel(game, me, &pick)?,
        None => {
            fountain(game, me).or(game.world[me].belongings().find(has_drink)).ok_or("You have nothing to drink.")?
        }
    };
    game.may_act(me, Act::Consume { item: source, verb: "drink" })?;
    let item = &game.world[source];
    let Some(liquid) = item.liquid.filter(|_| !item.is_used_up()) else { refuse!("{} is empty.", item.name()) };
    if game.player(me)?.needs.water > MAX_NEED - MARGIN {
        refuse!("You could not drink another drop.");
    }
    let item = game.world.item_mut(source);
    item.uses = item.uses.map(|draughts| draughts - 1);
    let is_poisoned = item.poisoned;
    Scene::of(me).item(source).text(&liquid.words()).show(game, "You drink $t from $p.", "$n drinks $t from $p.");
    swallow(game, me, liquid.draught(), is_poisoned)
}

pub fn fill(game: &mut Game, me: CharId, (target, source): (Pick, Option<Pick>)) -> Outcome {
    let target = vessel(game, me, &target)?;
    let source = match source.map(|pick| vessel(game, me, &pick)).transpose()?.filter(|&source| source != target) {
        Some(source) => source,
        None => fountain(game, me).ok_or("There is no fountain here to fill it from.")?,
    };
    decant(game, me, source, target)
}

pub fn pour(game: &mut Game, me: CharId, (source, target): (Pick, Option<Pick>)) -> Outcome {
    let source = vessel(game, me, &source)?;
    if let Some(target) = target.filter(|target| !target.is("out")) {
        return decant(game, me, source, vessel(game, me, &target)?);
    }
    let item = &game.world[source];
    if item.is_used_up() {
        refuse!("{} is empty already.", item.name());
    } else if item.uses.is_none() || game.world.bearer(source) != Some(me) {
        refuse!("You cannot empty {}.", item.name());
    }
    let item = game.world.item_mut(source);
    (item.uses, item.poisoned) = (Some(0), false);
    Scene::of(me).item(source).show(game, "You empty $p.", "$n empties $p.");
    Ok(())
}

fn decant(game: &mut Game, me: CharId, source: ItemId, target: ItemId) -> Outcome {
    let (from, into) = (&game.world[source], &game.world[target]);
    let capacity = into.proto.vessel().and_then(|vessel| vessel.capacity);
    let space = capacity.zip(into.uses).map_or(0, |(capacity, has)| capacity.saturating_sub(has));
    if source == target {
        refuse!("You cannot pour {} into itself.", from.name());
    } else if from.is_used_up() {
        refuse!("{} is empty.", from.name());
    } else if space == 0 {
        refuse!("{} is full.", into.name());
    } else if !into.is_used_up() && into.liquid != from.liquid {
        refuse!("There is something else in {}. Pour it out first.", into.name());
    }
    let (amount, liquid, is_poisoned) = (space.min(from.uses.unwrap_or(space)), from.liquid, from.poisoned);
    let from = game.world.item_mut(source);
    from.uses = from.uses.map(|has| has - amount);
    let into = game.world.item_mut(target);
    into.poisoned = is_poisoned || (into.poisoned && !into.is_used_up());
    (into.uses, into.liquid) = (into.uses.map(|has| has + amount), liquid);
    Scene::of(me).items(target, source).show(game, "You fill $p from $P.", "$n fills $p from $P.");
    Ok(())
}
