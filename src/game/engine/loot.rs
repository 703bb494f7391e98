//! Who gets the XP and the loot of a fight: a player, or a pool that they share in.
//!
//! The pools are parties', but the engine knows only their vaults, and asks who shares in each.

use crate::game::core::{Game, Happening, Outcome};
use crate::game::engine::exchange::payouts;
use crate::game::engine::things::disposal::{self, Fate};
use crate::game::engine::things::spill;
use crate::rules::share::Contribution;
use crate::rules::{Gold, PlayerName, Span};
use crate::text::Style;
use crate::world::{CharId, ItemId, Nature, Place, Purse, Stake, VaultId, World};

const MAX_POOLED: usize = 1000;
const MOST_UNPACKINGS_TOLD: usize = 20;
/// A player who has been out of a fight for this long has no more stake in it.
const STAKE_LASTS: Span = Span::minutes(5);

/// What an item counts for when a pool is shared out.
pub fn points(world: &World, item: ItemId) -> u64 {
    world[item].value().0.max(1)
}

/// A player's stake in the fight with a mobile, opened at their first blow. Which pool it is for is fixed then, so that
/// `solo` or `/quit` at the last moment keeps nothing.
pub(super) fn stake(game: &mut Game, player: CharId, mobile: CharId) -> Option<&mut Stake> {
    game.world[player].player()?;
    drop_lapsed_stakes(game, mobile);
    let now = game.world.now;
    let name = &game.world[player].player()?.name;
    let stakes = &game.world[mobile].mobile()?.stakes;
    if let Some(index) = stakes.iter().position(|stake| stake.player == *name) {
        let stake = &mut game.world[mobile].mobile_mut()?.stakes[index];
        stake.active_at = now;
        return Some(stake);
    }

    // A player who shares in the pool that began the fight earns for that one.
    let first_party = stakes.first().and_then(|first| first.party);
    let party = match first_party {
        Some(pool) if game.shares_in_pool(pool, name) => Some(pool),
        _ => game.active_pool(player),
    };
    let stake = Stake { player: name.clone(), party, effort: Contribution::default(), active_at: now };
    let stakes = &mut game.world[mobile].mobile_mut()?.stakes;
    stakes.push(stake);
    stakes.last_mut()
}

/// Keeps only the stakes in the present fight. One that ended with the mobile unhurt has left none.
pub(super) fn drop_lapsed_stakes(game: &mut Game, id: CharId) {
    let world = &game.world;
    let Some(mobile) = world[id].mobile() else { return };
    let is_untouched = world[id].fighting.is_none() && world[id].vitals.hp == world[id].max_vitals().hp;
    let stands = |stake: &&Stake| {
        let is_fighting_it = world.player_named(&stake.player).is_some_and(|player| world[player].fighting == Some(id));
        is_fighting_it || (!is_untouched && world.now.since(stake.active_at) < STAKE_LASTS)
    };
    if mobile.stakes.iter().all(|stake| stands(&stake)) {
        return;
    }
    let standing = mobile.stakes.iter().filter(stands).cloned().collect();
    if let Some(mobile) = game.world[id].mobile_mut() {
        mobile.stakes = standing;
    }
}

/// An item is loot only the first time that it is picked up.
pub fn is_loot(world: &World, item: ItemId) -> bool {
    !world[item].is_players() && world[world.outermost(item)].corpse_owner().is_none()
}

/// The party that this item would go to if `me` picked it up.
pub fn claimant(game: &Game, me: CharId, item: ItemId) -> Outcome<Option<VaultId>> {
    let world = &game.world;
    let Some(player) = world[me].player() else { return Ok(None) };
    if !is_loot(world, item) {
        return Ok(None);
    }
    let Some(party) = party_of_corpse(game, item).or(game.active_pool(me)) else { return Ok(None) };
    if !game.shares_in_pool(party, &player.name) {
        refuse!("That kill belongs to the party {}.", game.pool_name(party).unwrap_or_default());
    }
    if !world[item].is_money() {
        if world[party].pooled().len() + world.burden_of(item).count > MAX_POOLED {
            refuse!("The pool is full, at {MAX_POOLED} things. Share it first.");
        }
        payouts::must_have_room(game, &player.name)?;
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
    // What a player has owned is not loot. It goes to the looter, after the container that they have room for.
    let own_things = game.world.players_things_in(item);
    let floor = Place::Floor(game.world[looter].room());
    for &thing in &own_things {
        game.world.move_item(thing, floor);
    }

    let mut total = points(&game.world, item);
    // The first of the tree is the item itself. In reverse, each container comes after its contents.
    for (index, inner) in game.world.tree(item).into_iter().skip(1).rev().enumerate() {
        let listener = (index < MOST_UNPACKINGS_TOLD).then_some(looter);
        total += unpack(game, party, listener, inner);
    }
    game.world.move_item(item, Place::Carried(looter));
    game.world.set_pool(item, Some(party));
    spill::into_hands(game, own_things, looter);
    credit(game, party, looter, total)
}

/// Takes one item out of a looted container, and returns the points that it adds to the pool.
fn unpack(game: &mut Game, party: VaultId, listener: Option<CharId>, item: ItemId) -> u64 {
    if game.world[item].is_money() {
        let coins = game.world.move_gold_up_to(Purse::Pile(item), Purse::Vault(party), Gold::MAX);
        disposal::destroy(game, item, Fate::Emptied);
        return coins.0;
    }

    if let Some(looter) = listener {
        let news = format!("Inside is {}, which goes to the party's store.", game.world[item].name());
        game.tell(looter, Style::Faint.on(news));
    }
    let points = points(&game.world, item);
    game.world.move_item(item, Place::Vault(party));
    game.world.set_pool(item, Some(party));
    points
}

/// Whether a prize that those players have won together can go to the pool.
pub fn can_take(game: &Game, pool: VaultId, winners: &[PlayerName], gold: Gold, items: usize) -> bool {
    if !winners.iter().all(|name| game.shares_in_pool(pool, name)) {
        return false;
    }
    game.world[pool].pooled().len() + items <= MAX_POOLED && game.world[pool].gold().checked_add(gold).is_some()
}

/// Pools a prize that nobody has picked up. It counts as much for one winner as for another.
pub fn add_prize(game: &mut Game, pool: VaultId, winners: &[PlayerName], from: Purse, gold: Gold, items: &[ItemId]) {
    let mut total = game.world.move_gold_up_to(from, Purse::Vault(pool), gold).0;
    for &item in items {
        total += unpack(game, pool, None, item);
    }
    let earned = Contribution { loot: total.div_ceil(winners.len() as u64), ..Contribution::default() };
    for earner in winners {
        game.announce(Happening::Pooled { pool, earner, earned });
    }
}

fn credit(game: &mut Game, pool: VaultId, looter: CharId, points: u64) -> Outcome {
    let earner = game.player(looter)?.name.clone();
    let earned = Contribution { loot: points, ..Contribution::default() };
    game.announce(Happening::Pooled { pool, earner: &earner, earned });
    Ok(())
}
