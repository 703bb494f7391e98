//! Who gets the XP and the loot of a fight: a player, or a pool that they share in.
//!
//! The pools are parties', but the engine knows only their vaults, and asks who shares in each.

use crate::game::core::{Game, Happening, Outcome};
use crate::rules::Gold;
use crate::rules::share::Contribution;
use crate::text::Style;
use crate::world::{CharId, ItemId, Nature, Place, Purse, Stake, VaultId, World};

const MAX_POOLED: usize = 1000;

pub fn points(world: &World, item: ItemId) -> u64 {
    world[item].value().0.max(1)
}

/// A player's stake in the fight with a mobile, opened at their first blow. Which pool it is for is fixed then, so that
/// `solo` or `/quit` at the last moment keeps nothing.
pub fn stake(game: &mut Game, player: CharId, mobile: CharId) -> Option<&mut Stake> {
    let name = &game.world[player].player()?.name;
    let stakes = &game.world[mobile].mobile()?.stakes;
    if let Some(index) = stakes.iter().position(|stake| stake.player == *name) {
        return game.world[mobile].mobile_mut()?.stakes.get_mut(index);
    }
    let of_the_kill = stakes.first().and_then(|first| first.party).filter(|&pool| game.shares_in_pool(pool, name));
    let party = of_the_kill.or_else(|| game.active_pool(player));
    let stake = Stake { player: name.clone(), party, effort: Contribution::default() };
    let stakes = &mut game.world[mobile].mobile_mut()?.stakes;
    stakes.push(stake);
    stakes.last_mut()
}

/// The party that this item would go to if `me` picked it up. Loot is a thing's first pickup.
pub fn claimant(game: &Game, me: CharId, item: ItemId) -> Outcome<Option<VaultId>> {
    let Some(player) = game.world[me].player().filter(|_| !game.world[item].is_claimed()) else { return Ok(None) };
    let of_corpse =
        if let Nature::Corpse { party, .. } = game.world[game.world.outermost(item)].nature { party } else { None };
    let party = of_corpse.filter(|&party| game.pool_name(party).is_some()).or(game.active_pool(me));
    match party {
        Some(party) if !game.shares_in_pool(party, &player.name) => {
            refuse!("That kill belongs to the party {}.", game.pool_name(party).unwrap_or_default())
        }
        Some(party)
            if game.world[party].pooled().len() + game.world.load_of(item).count > MAX_POOLED
                && !game.world[item].is_money() =>
        {
            refuse!("The pool is full, at {MAX_POOLED} things. Share it first.")
        }
        party => Ok(party),
    }
}

pub fn add_coins(game: &mut Game, party: VaultId, looter: CharId, from: Purse, amount: Gold) -> Outcome {
    game.world.move_gold(from, Purse::Vault(party), amount)?;
    credit(game, party, looter, amount.0)
}

/// Pools an item as it is picked up. A container is emptied into the store, so that nothing can hide in the pool and
/// each thing has its own points.
pub fn add_item(game: &mut Game, party: VaultId, looter: CharId, item: ItemId) -> Outcome {
    let mut loot = points(&game.world, item);
    for inner in game.world.tree(item).into_iter().skip(1).rev() {
        let Place::Inside(around) = game.world[inner].place() else { continue };
        if game.world[around].is_claimed() {
            continue;
        } else if game.world[inner].is_claimed() {
            game.world.move_item(inner, Place::Carried(looter));
        } else if game.world[inner].is_money() {
            loot += game.world.pour_gold(Purse::Pile(inner), Purse::Vault(party), Gold::MAX).0;
            game.world.destroy_item(inner);
        } else {
            game.tell(
                looter,
                Style::Faint.on(format!("Inside is {}, which goes to the party's store.", game.world[inner].name())),
            );
            loot += points(&game.world, inner);
            game.world.move_item(inner, Place::Vault(party));
            game.world.set_pool(inner, Some(party));
        }
    }
    game.world.move_item(item, Place::Carried(looter));
    game.world.set_pool(item, Some(party));
    credit(game, party, looter, loot)
}

fn credit(game: &mut Game, pool: VaultId, looter: CharId, points: u64) -> Outcome {
    let earner = game.player(looter)?.name.clone();
    let earned = Contribution { loot: points, ..Contribution::default() };
    game.announce(Happening::Pooled { pool, earner: &earner, earned });
    Ok(())
}
