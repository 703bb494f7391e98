//! Who gets the XP and the loot of a fight: a player, or a pool that they share in.
//!
//! The pools are parties', but the engine knows only their vaults, and asks who shares in each.

use crate::game::core::{Game, Happening, Outcome};
use crate::rules::Gold;
use crate::rules::share::Contribution;
use crate::text::Style;
use crate::world::{CharId, ItemId, Nature, Place, Purse, Stake, VaultId, World};

const MAX_POOLED: usize = 1000;

/// What an item counts for when a pool is shared out.
pub fn points(world: &World, item: ItemId) -> u64 {
    world[item].value().0.max(1)
}

/// A player's stake in the fight with a mobile, opened at their first blow. Which pool it is for is fixed then, so that
/// `solo` or `/quit` at the last moment keeps nothing.
pub(super) fn stake(game: &mut Game, player: CharId, mobile: CharId) -> Option<&mut Stake> {
    let name = &game.world[player].player()?.name;
    let stakes = &game.world[mobile].mobile()?.stakes;
    if let Some(index) = stakes.iter().position(|stake| stake.player == *name) {
        return game.world[mobile].mobile_mut()?.stakes.get_mut(index);
    }

    // A player who shares in the pool that began the fight earns for that one.
    let first_party = stakes.first().and_then(|first| first.party);
    let party = match first_party {
        Some(pool) if game.shares_in_pool(pool, name) => Some(pool),
        _ => game.active_pool(player),
    };
    let stake = Stake { player: name.clone(), party, effort: Contribution::default() };
    let stakes = &mut game.world[mobile].mobile_mut()?.stakes;
    stakes.push(stake);
    stakes.last_mut()
}

/// The party that this item would go to if `me` picked it up. An item is loot only the first time that it is picked up.
pub fn claimant(game: &Game, me: CharId, item: ItemId) -> Outcome<Option<VaultId>> {
    let world = &game.world;
    let Some(player) = world[me].player() else { return Ok(None) };
    if world[item].is_claimed() {
        return Ok(None);
    }
    let Some(party) = party_of_corpse(game, item).or(game.active_pool(me)) else { return Ok(None) };
    if !game.shares_in_pool(party, &player.name) {
        refuse!("That kill belongs to the party {}.", game.pool_name(party).unwrap_or_default());
    }
    let pooled_afterwards = world[party].pooled().len() + world.burden_of(item).count;
    if pooled_afterwards > MAX_POOLED && !world[item].is_money() {
        refuse!("The pool is full, at {MAX_POOLED} things. Share it first.");
    }
    Ok(Some(party))
}

/// The party that owns the corpse in which the item lies, if that party still exists.
fn party_of_corpse(game: &Game, item: ItemId) -> Option<VaultId> {
    let outermost = game.world.outermost(item);
    let Nature::Corpse { party, .. } = game.world[outermost].nature else { return None };
    party.filter(|&party| game.pool_name(party).is_some())
}

/// Pools coins as they are picked up.
pub fn add_coins(game: &mut Game, party: VaultId, looter: CharId, from: Purse, amount: Gold) -> Outcome {
    game.world.move_gold(from, Purse::Vault(party), amount)?;
    credit(game, party, looter, amount.0)
}

/// Pools an item as it is picked up. A container is emptied into the store, so that nothing can hide in the pool and
/// each thing has its own points.
pub fn add_item(game: &mut Game, party: VaultId, looter: CharId, item: ItemId) -> Outcome {
    let mut total = points(&game.world, item);
    // The first of the tree is the item itself. In reverse, each container comes after its contents.
    for inner in game.world.tree(item).into_iter().skip(1).rev() {
        total += unpack(game, party, looter, inner);
    }
    game.world.move_item(item, Place::Carried(looter));
    game.world.set_pool(item, Some(party));
    credit(game, party, looter, total)
}

/// Takes one item out of a looted container, and returns the points that it adds to the pool.
///
/// What a player has owned is not loot, so it goes to the looter with its own contents left in it.
fn unpack(game: &mut Game, party: VaultId, looter: CharId, item: ItemId) -> u64 {
    let Place::Inside(container) = game.world[item].place() else { return 0 };
    if game.world[container].is_claimed() {
        return 0;
    }
    if game.world[item].is_claimed() {
        game.world.move_item(item, Place::Carried(looter));
        return 0;
    }
    if game.world[item].is_money() {
        let coins = game.world.move_gold_up_to(Purse::Pile(item), Purse::Vault(party), Gold::MAX);
        game.world.destroy_item(item);
        return coins.0;
    }

    let news = format!("Inside is {}, which goes to the party's store.", game.world[item].name());
    game.tell(looter, Style::Faint.on(news));
    let points = points(&game.world, item);
    game.world.move_item(item, Place::Vault(party));
    game.world.set_pool(item, Some(party));
    points
}

fn credit(game: &mut Game, pool: VaultId, looter: CharId, points: u64) -> Outcome {
    let earner = game.player(looter)?.name.clone();
    let earned = Contribution { loot: points, ..Contribution::default() };
    game.announce(Happening::Pooled { pool, earner: &earner, earned });
    Ok(())
}
