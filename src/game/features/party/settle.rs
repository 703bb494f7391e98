//! Paying off a member who leaves or stays away.

use super::{PartyId, share};
use crate::game::core::{Game, Outcome, Timer, audit_log, saving};
use crate::game::engine::exchange::payouts;
use crate::game::engine::loot;
use crate::game::engine::things::describe::describe;
use crate::rules::share::{self as arithmetic, Contribution};
use crate::rules::{Gold, PlayerName};
use crate::world::{ItemId, Purse};

pub fn settle(game: &mut Game, party: PartyId, name: &PlayerName) {
    let (contributors, is_last) = (game.contributors(party), game.party(party).members.len() == 1);
    let index = contributors.iter().position(|contributor| contributor == name);
    if index.is_some() || game.parties().shares.get(&party).is_some_and(|share| share.includes(name)) {
        share::call_off(game, party, &format!("{name} has gone"));
    }
    let present = game.world.player_named(name);
    if let Some(id) = present {
        game.world.return_pooled(id, Some(party), false);
    }

    let mut cheapest_first: Vec<(u64, ItemId)> =
        game.world[party].pooled().iter().map(|&item| (loot::points(&game.world, item), item)).collect();
    cheapest_first.sort_by_key(|&(points, _)| points);
    let (pool_xp, pool_gold) = (game.party(party).xp, game.world[party].gold());
    let pool_points = pool_gold.0 + cheapest_first.iter().map(|(points, _)| points).sum::<u64>();
    let (xp, points) = match index {
        _ if is_last => (pool_xp, pool_points),
        Some(index) => arithmetic::settlement(pool_xp, pool_points, index, &game.sharers(party, &contributors)),
        None => return,
    };
    let coins = Gold(points).min(pool_gold);
    let affordable = cheapest_first.into_iter().scan(points - coins.0, |left, (points, item)| {
        *left = left.checked_sub(points)?;
        Some(item)
    });
    let items: Vec<ItemId> = affordable.collect();

    let paid = format!("{xp} XP and {}", describe(&game.world, &items, coins, "no loot"));
    game.party_mut(party).xp -= xp;
    let entry = format!("settled with {}: {paid}", game.party(party).name);
    audit_log::record_by(game, name.to_string(), audit_log::Kind::Share, entry);
    if let Some(member) = game.party_mut(party).members.get_mut(name) {
        member.contribution = Contribution::default();
    }
    payouts::pay_xp(game, name, xp);
    payouts::pay(game, name, Purse::Vault(party), coins, &items);
    let others = game.members_online(party).into_iter().filter(|&member| Some(member) != present).collect();
    game.tell_each(others, game.party_news(party, &format!("{name} is settled with: {paid}.")));
    if let Some(id) = present.filter(|_| xp > 0 || points > 0) {
        saving::confirm(game, id, format!("Your part of the pool is {paid}."));
    }
}

/// Pays off every contributor, as if each had left in turn. They stay members.
pub fn by_order(game: &mut Game, typed: &str, may_touch: impl Fn(&Game, &PlayerName) -> Outcome) -> Outcome {
    let party = game.find_party(typed)?;
    let contributors =
        Some(game.contributors(party)).filter(|all| !all.is_empty()).ok_or("That party owes nobody anything.")?;
    contributors.iter().try_for_each(|name| may_touch(game, name))?;
    game.tell_party(party, "The staff are dividing the pool.");
    contributors.iter().for_each(|name| settle(game, party, name));
    crate::game::features::party::screens::send_to_members(game, party);
    Ok(())
}

/// Sets the timer for the next contributor whose time runs out.
pub fn watch_absences(game: &mut Game, party: PartyId) {
    let absences = game
        .party(party)
        .members
        .values()
        .filter(|member| member.contribution.is_any())
        .filter_map(|member| member.offline_since);
    if let Some(since) = absences.min() {
        game.after((since + game.absence_allowed()).since(game.world.now), Timer::Absences(party));
    }
}

pub fn settle_absences(game: &mut Game, party: PartyId) {
    if !game.parties().exists(party) {
        return;
    }
    for name in game.contributors(party) {
        if game.is_long_absent(&game.party(party).members[&name]) {
            settle(game, party, &name);
        }
    }
    watch_absences(game, party);
}
