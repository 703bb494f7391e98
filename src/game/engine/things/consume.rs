//! Food and drink.

use super::disposal::{self, Fate};
use super::limits;
use crate::area::{Function, ObjectType};
use crate::command::Pick;
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, Scene};
use crate::game::engine::magic;
use crate::rules::{MAX_NEED, Needs};
use crate::world::{CharId, Item, ItemId};

/// A player who has more food or water than this is too full for more of it.
const FULL_ABOVE: i32 = MAX_NEED - 4;

pub fn eat(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let food = game.find_one_carried(me, &pick)?;
    if game.world[food].proto.kind == ObjectType::Pill {
        must_have_appetite(game, me)?;
        return magic::items::swallow(game, me, food);
    }
    let Function::Food { hours, .. } = game.world[food].proto.function else {
        refuse!("You cannot eat {}.", game.world[food].name());
    };
    limits::must_be_own(game, food)?;
    must_have_appetite(game, me)?;
    game.may_act(me, Act::Consume { item: food, verb: "eat" })?;
    let is_poisoned = game.world[food].poisoned;
    Scene::of(me).item(food).show(game, "You eat $p.", "$n eats $p.");
    disposal::destroy(game, food, Fate::UsedUp);
    let hours = hours.min(MAX_NEED as u32) as i32;
    swallow(game, me, Needs { food: hours, water: 0, drink: 0 }, is_poisoned)
}

fn must_have_appetite(game: &Game, me: CharId) -> Outcome {
    if game.player(me)?.needs.food > FULL_ABOVE {
        refuse!("You are too full to eat.");
    }
    Ok(())
}

/// `sip` and `taste`, which tell what something is and whether it is wholesome, and use none of it up.
pub fn sample(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let id = game.find_item(me, &pick)?;
    let item = &game.world[id];
    let taste = match (item.liquid, &item.proto.function) {
        (Some(_), _) if item.is_used_up() => refuse!("{} is empty.", item.name()),
        (Some(liquid), _) => format!("It is {}", liquid.words()),
        (None, Function::Food { .. }) => "It is food".into(),
        (None, _) => refuse!("{} is neither food nor drink.", item.name()),
    };
    let verdict = format!("{taste}, and it tastes {}.", if item.poisoned { "wrong" } else { "as it should" });
    Scene::of(me).item(id).text(&verdict).show(game, "You try a little of $p. $t", "$n tries a little of $p.");
    Ok(())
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

fn find_vessel(game: &Game, me: CharId, pick: &Pick) -> Outcome<ItemId> {
    let vessels = game.within_reach(me).filter(|&item| game.world[item].proto.vessel().is_some());
    let Some(&vessel) = game.items_among(me, pick, vessels).first() else {
        let item = game.find_item(me, pick)?;
        refuse!("{} holds no drink.", game.world[item].name());
    };
    limits::must_be_own(game, vessel)?;
    Ok(vessel)
}

fn find_fountain(game: &Game, me: CharId) -> Option<ItemId> {
    let floor = game.world.room_of(me).items();
    floor.iter().copied().find(|&item| game.world[item].proto.kind == ObjectType::Fountain)
}

/// What `drink` on its own drinks from: a fountain, or else a vessel of the player's own that is not empty.
fn find_any_drink(game: &Game, me: CharId) -> Option<ItemId> {
    let has_drink = |&id: &ItemId| {
        let item = &game.world[id];
        item.proto.vessel().is_some() && !item.is_used_up() && item.pool().is_none()
    };
    find_fountain(game, me).or_else(|| game.world[me].belongings().find(has_drink))
}

pub fn drink(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    let source = match pick {
        Some(pick) => find_vessel(game, me, &pick)?,
        None => find_any_drink(game, me).ok_or("You have nothing to drink.")?,
    };
    game.may_act(me, Act::Consume { item: source, verb: "drink" })?;
    let item = &game.world[source];
    let liquid = match item.liquid {
        Some(liquid) if !item.is_used_up() => liquid,
        _ => refuse!("{} is empty.", item.name()),
    };
    if game.player(me)?.needs.water > FULL_ABOVE {
        refuse!("You could not drink another drop.");
    }

    let item = game.world.item_mut(source);
    if let Some(draughts) = &mut item.uses {
        *draughts -= 1;
    }
    let is_poisoned = item.poisoned;
    Scene::of(me).item(source).text(&liquid.words()).show(game, "You drink $t from $p.", "$n drinks $t from $p.");
    swallow(game, me, liquid.draught(), is_poisoned)
}

pub fn fill(game: &mut Game, me: CharId, (target, source): (Pick, Option<Pick>)) -> Outcome {
    let target = find_vessel(game, me, &target)?;
    if let Some(source) = source {
        let source = find_vessel(game, me, &source)?;
        // Two words may both name the one vessel, which is then filled from the fountain.
        if source != target {
            return pour_between(game, me, source, target);
        }
    }
    let fountain = find_fountain(game, me).ok_or("There is no fountain here to fill it from.")?;
    pour_between(game, me, fountain, target)
}

pub fn pour(game: &mut Game, me: CharId, (source, target): (Pick, Option<Pick>)) -> Outcome {
    let source = find_vessel(game, me, &source)?;
    match target {
        Some(target) if !target.is("out") => {
            let target = find_vessel(game, me, &target)?;
            pour_between(game, me, source, target)
        }
        _ => pour_out(game, me, source),
    }
}

fn pour_out(game: &mut Game, me: CharId, vessel: ItemId) -> Outcome {
    let item = &game.world[vessel];
    if item.is_used_up() {
        refuse!("{} is empty already.", item.name());
    }
    let is_endless = item.uses.is_none();
    if is_endless || game.world.bearer(vessel) != Some(me) {
        refuse!("You cannot empty {}.", item.name());
    }

    let item = game.world.item_mut(vessel);
    item.uses = Some(0);
    item.poisoned = false;
    Scene::of(me).item(vessel).show(game, "You empty $p.", "$n empties $p.");
    Ok(())
}

/// How many more draughts a vessel can take. One that never runs dry is always full.
fn space_in(vessel: &Item) -> u32 {
    let capacity = vessel.proto.vessel().and_then(|vessel| vessel.capacity);
    match (capacity, vessel.uses) {
        (Some(capacity), Some(draughts)) => capacity.saturating_sub(draughts),
        _ => 0,
    }
}

fn pour_between(game: &mut Game, me: CharId, source: ItemId, target: ItemId) -> Outcome {
    let from = &game.world[source];
    let into = &game.world[target];
    let space = space_in(into);
    if source == target {
        refuse!("You cannot pour {} into itself.", from.name());
    }
    if from.is_used_up() {
        refuse!("{} is empty.", from.name());
    }
    if space == 0 {
        refuse!("{} is full.", into.name());
    }
    if !into.is_used_up() && into.liquid != from.liquid {
        refuse!("There is something else in {}. Pour it out first.", into.name());
    }

    let amount = from.uses.map_or(space, |draughts| draughts.min(space));
    let liquid = from.liquid;
    let is_poisoned = from.poisoned || (into.poisoned && !into.is_used_up());
    if let Some(draughts) = &mut game.world.item_mut(source).uses {
        *draughts -= amount;
    }
    let into = game.world.item_mut(target);
    if let Some(draughts) = &mut into.uses {
        *draughts += amount;
    }
    into.liquid = liquid;
    into.poisoned = is_poisoned;
    Scene::of(me).items(target, source).show(game, "You fill $p from $P.", "$n fills $p from $P.");
    Ok(())
}
