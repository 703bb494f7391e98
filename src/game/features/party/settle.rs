//! Paying off a member who leaves or stays away.

use super::{PartyId, pool, screens, share};
use crate::game::core::{Game, Outcome, Timer, audit_log, saving};
use crate::game::engine::exchange::payouts;
use crate::game::engine::loot;
use crate::game::engine::things::describe::describe;
use crate::rules::share::{Contribution, settlement};
use crate::rules::{Gold, PlayerName};
use crate::world::{CharId, ItemId, Place, Purse, World};

/// One member's part of a pool.
struct Payoff {
    xp: u64,
    /// The worth of the loot that they are due. The coins and the items may come to less.
    points: u64,
    coins: Gold,
    items: Vec<ItemId>,
}

/// A pooled item, and its worth.
struct PricedItem {
    item: ItemId,
    points: u64,
}

/// Pays a member their part of the pool, and calls off any share that this would upset. `why` is for a member who is away.
pub(super) fn pay_off(game: &mut Game, party: PartyId, name: &PlayerName, why: &str) {
    let has_contributed = game.party(party).members.get(name).is_some_and(|member| member.contribution.is_any());
    let is_sharing = game.parties().shares.get(&party).is_some_and(|share| share.includes(name));
    if has_contributed || is_sharing {
        share::call_off(game, party, &format!("{name} has gone"));
    }
    let character = game.world.player_named(name);
    let payoff = payoff_for(game, party, name);
    let won = payoff.as_ref().map_or(&[][..], |payoff| &payoff.items);
    for &item in won {
        pool::call_in(game, party, item, Some(name));
    }
    if let Some(id) = character {
        let is_owed_back = |item: &ItemId| game.world[*item].pool() == Some(party) && !won.contains(item);
        let owed_back: Vec<ItemId> = game.world[id].belongings().filter(is_owed_back).collect();
        for item in owed_back {
            pool::call_in(game, party, item, None);
        }
    }
    let Some(Payoff { xp, points, coins, items }) = payoff else { return };

    let paid = format!("{xp} {} and {}", game.world.words().xp, describe(&game.world, &items, coins, "no loot"));
    game.party_mut(party).xp -= xp;
    let entry = format!("settled with {}: {paid}", game.party(party).name);
    audit_log::record_by(game, name.to_string(), audit_log::Kind::Share, entry);
    if let Some(member) = game.party_mut(party).members.get_mut(name) {
        member.contribution = Contribution::default();
    }
    payouts::pay_xp(game, name, xp);
    payouts::pay(game, name, Purse::Vault(party), coins, &items);

    let mut others = game.members_online(party);
    others.retain(|&member| Some(member) != character);
    game.tell_each(others, game.party_news(party, &format!("{name} is settled with: {paid}.")));
    match game.online(name) {
        Some(id) if xp > 0 || points > 0 => saving::confirm(game, id, format!("Your part of the pool is {paid}.")),
        Some(_) => {}
        None => {
            let news = game.party_news(party, &format!("You were settled with, since {why}. Your part was {paid}."));
            game.tell_now_or_later(name, news);
        }
    }
}

/// What a member is due, if they have a claim. The last member takes all. Loot is paid in coins first.
fn payoff_for(game: &Game, party: PartyId, name: &PlayerName) -> Option<Payoff> {
    let pool_xp = game.party(party).xp;
    let pool_gold = game.world[party].gold();
    let pool_items = in_order_of_payment(&game.world, party, game.world.player_named(name));
    let pool_points = pool_gold.0 + pool_items.iter().map(|priced| priced.points).sum::<u64>();

    let is_last_member = game.party(party).members.len() == 1;
    let (xp, points) = if is_last_member {
        (pool_xp, pool_points)
    } else {
        let contributors = game.contributors(party);
        let index = contributors.iter().position(|contributor| contributor == name)?;
        settlement(pool_xp, pool_points, index, &game.sharers(party, &contributors))
    };

    let coins = Gold(points).min(pool_gold);
    let mut points_left = points - coins.0;
    let mut items = Vec::new();
    for priced in pool_items {
        if priced.points > points_left {
            continue;
        }
        points_left -= priced.points;
        items.push(priced.item);
    }
    Some(Payoff { xp, points, coins, items })
}

/// The cheapest come first, but what other members are wearing comes last.
fn in_order_of_payment(world: &World, party: PartyId, payee: Option<CharId>) -> Vec<PricedItem> {
    let pooled = world[party].pooled().iter();
    let mut items: Vec<_> = pooled.map(|&item| PricedItem { item, points: loot::points(world, item) }).collect();
    let is_worn_by_another =
        |item: ItemId| matches!(world[item].place(), Place::Worn(wearer, _) if Some(wearer) != payee);
    items.sort_by_key(|priced| (is_worn_by_another(priced.item), priced.points));
    items
}

/// Pays off every contributor by order of the staff, as if each had left in turn. They stay members.
pub fn pay_off_all(game: &mut Game, typed: &str, may_touch: impl Fn(&Game, &PlayerName) -> Outcome) -> Outcome {
    let party = game.find_party(typed)?;
    let contributors = game.contributors(party);
    if contributors.is_empty() {
        refuse!("That party owes nobody anything.");
    }
    for name in &contributors {
        may_touch(game, name)?;
    }
    game.tell_party(party, "The staff are dividing the pool.");
    for name in &contributors {
        pay_off(game, party, name, "the staff divided the pool");
    }
    screens::send_to_members(game, party);
    Ok(())
}

/// Sets the timer for the next offline contributor whose time runs out.
pub(super) fn watch_absences(game: &mut Game, party: PartyId) {
    let contributors = game.party(party).members.values().filter(|member| member.contribution.is_any());
    let earliest = contributors.filter_map(|member| member.offline_since).min();
    if let Some(offline_since) = earliest {
        let deadline = offline_since + game.absence_allowed();
        game.after(deadline.since(game.world.now), Timer::Absences(party));
    }
}

/// Pays off the contributors who have been offline for too long.
pub fn pay_off_absentees(game: &mut Game, party: PartyId) {
    if !game.parties().exists(party) {
        return;
    }
    for name in game.contributors(party) {
        if game.is_long_absent(&game.party(party).members[&name]) {
            let why = format!(
                "you had been away for {} and the others could not share. You are still a member",
                game.absence_allowed()
            );
            pay_off(game, party, &name, &why);
        }
    }
    watch_absences(game, party);
}
