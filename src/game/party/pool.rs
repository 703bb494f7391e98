//! What goes into a party's pool: XP, loot, and the effort that they are divided by.

use super::{PartyId, screens};
use crate::command::Pick;
use crate::game::things::each;
use crate::game::{Game, Outcome, Scene};
use crate::rules::share::Contribution;
use crate::rules::{Gold, PlayerName};
use crate::text::{Style, words};
use crate::world::{CharId, ItemId, Nature, Place, Purse, Stake, World};

const MAX_POOLED: usize = 1000;

pub fn points(world: &World, item: ItemId) -> u64 {
    world[item].value().0.max(1)
}

/// A player's stake in the fight with a mobile, opened at their first blow. Which party it is for is fixed then, so
/// that `/solo` or `/quit` at the last moment keeps nothing.
pub fn stake(game: &mut Game, player: CharId, mobile: CharId) -> Option<&mut Stake> {
    let (name, active) = (game.world[player].player()?.name.clone(), game.active_party(player));
    let stakes = &mut game.world[mobile].mobile_mut()?.stakes;
    let index = stakes.iter().position(|stake| stake.player == name).unwrap_or_else(|| {
        let of_the_kill =
            stakes.first().and_then(|first| first.party).filter(|&party| game.parties.includes(party, &name));
        stakes.push(Stake { player: name, party: of_the_kill.or(active), effort: Contribution::default() });
        stakes.len() - 1
    });
    stakes.get_mut(index)
}

fn credit(game: &mut Game, party: PartyId, name: &PlayerName, contribution: Contribution) {
    if let Some(member) = game.party_mut(party).members.get_mut(name) {
        member.contribution = member.contribution.plus(contribution);
    }
    screens::send_to_members(game, party);
    super::settle::watch_absences(game, party);
}

pub fn add_xp(game: &mut Game, party: PartyId, earner: &PlayerName, earned: Contribution) {
    let pool = &mut game.party_mut(party).xp;
    *pool = pool.saturating_add(earned.xp);
    credit(game, party, earner, earned);
    if earned.xp > 0 {
        let news = format!(
            "You gain {} for {} (pooled).",
            words::count(earned.xp, "experience point"),
            game.party(party).name
        );
        game.tell_named(earner, Style::Faint.on(news));
    }
}

/// The party that this item would go to if `me` picked it up. Loot is a thing's first pickup.
pub fn claimant(game: &Game, me: CharId, item: ItemId) -> Outcome<Option<PartyId>> {
    let Some(player) = game.world[me].player().filter(|_| !game.world[item].is_claimed()) else { return Ok(None) };
    let of_corpse =
        if let Nature::Corpse { party, .. } = game.world[game.world.outermost(item)].nature { party } else { None };
    let party = of_corpse.filter(|&party| game.parties.exists(party)).or(game.active_party(me));
    match party {
        Some(party) if !game.parties.includes(party, &player.name) => {
            refuse!("That kill belongs to the party {}.", game.party(party).name)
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

pub fn add_coins(game: &mut Game, party: PartyId, looter: CharId, from: Purse, amount: Gold) -> Outcome {
    game.world.move_gold(from, Purse::Vault(party), amount)?;
    credit(game, party, &game.player(looter)?.name.clone(), Contribution { loot: amount.0, ..Contribution::default() });
    Ok(())
}

/// Pools an item as it is picked up. A container is emptied into the store, so that nothing can hide in the pool and
/// each thing has its own points.
pub fn add_item(game: &mut Game, party: PartyId, looter: CharId, item: ItemId) -> Outcome {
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
    credit(game, party, &game.player(looter)?.name.clone(), Contribution { loot, ..Contribution::default() });
    Ok(())
}

pub fn stash(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let items =
        game.items_among(me, &pick, game.world[me].belongings().filter(|&item| game.world[item].pool().is_some()));
    if items.is_empty() {
        game.find_carried(me, &pick)?;
        refuse!("Only pooled things can be stashed, and that is your own.");
    }
    each(game, me, items, |game, item| {
        let Some(party) = game.world[item].pool() else { return Ok(()) };
        let name = game.party(party).name.clone();
        Scene::of(me).item(item).text(&name).show(
            game,
            "You stash $p in the store of $t, until the share.",
            "$n stashes $p.",
        );
        game.world.move_item(item, Place::Vault(party));
        Ok(())
    })
}
