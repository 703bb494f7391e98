//! Putting goods on the table and taking them off. Every change ends in `record_change`.

use std::cmp::Reverse;

use super::counter::Counter;
use super::phase::{Phase, Step};
use super::window::show_both;
use super::{Trades, counter_for, shop};
use crate::command::{self, Goods, Pick};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, Refusal, find};
use crate::game::engine::things::limits;
use crate::rules::{Gold, Span};
use crate::world::CharId;

/// The time that a player is given to notice that a side which they had seen has been changed.
const TIME_TO_READ: Span = Span::ROUND;

/// Follows every change to the side of `me`: it reopens their offer, clears both deals, and shows the new table.
fn record_change(game: &mut Game, me: CharId) -> Outcome {
    let shown = game.world.item_records(&game.trades().offers[&me].items);
    let line = game.sessions.lines_received();
    let now = game.world.now;
    let offer = game.offer_mut(me);
    let is_only_more = shown.starts_with(&offer.shown) && offer.gold >= offer.shown_gold;
    offer.shown = shown;
    offer.shown_gold = offer.gold;
    offer.phase = offer.phase.after(Step::OwnChange);
    offer.changed_at_line = line;
    if offer.phase == Phase::Revising || !is_only_more {
        offer.dealable_at = now + TIME_TO_READ;
    }

    let partner = offer.partner;
    if let Some(theirs) = game.trades_mut().offers.get_mut(&partner) {
        theirs.phase = theirs.phase.after(Step::PartnersChange);
    }
    show_both(game, me, "", "$n changes $s side.")
}

pub(super) fn add(game: &mut Game, me: CharId, goods: Goods) -> Outcome {
    let counter = counter_for(game, me)?;
    match goods {
        Goods::Coins(_) if counter.is_some() => refuse!("The keeper works out the {}.", game.world.words().gold),
        Goods::Coins(amount) => add_gold(game, me, amount)?,
        Goods::Things(pick) => add_items(game, me, &pick, counter.as_ref())?,
    }
    record_change(game, me)
}

fn add_gold(game: &mut Game, me: CharId, amount: Gold) -> Outcome {
    let in_hand = game.world[me].gold();
    let offer = game.offer_mut(me);
    match offer.gold.checked_add(amount) {
        Some(total) if total <= in_hand => offer.gold = total,
        _ => refuse!("You have only {}.", game.world.coins(in_hand)),
    }
    Ok(())
}

fn add_items(game: &mut Game, me: CharId, pick: &Pick, counter: Option<&Counter>) -> Outcome {
    // This gives the usual refusal if the player carries no such thing at all.
    game.find_carried(me, pick)?;
    let on_table = &game.trades().offers[&me].items;
    let not_on_table = find::newest_first(game.world[me].carried()).filter(|item| !on_table.contains(item));
    let items = game.items_among(me, pick, not_on_table);
    if items.is_empty() {
        refuse!("That is on the table already.");
    }
    for &item in &items {
        limits::may_part_with(game, item)?;
        if let Some(counter) = counter {
            counter.offer_for(game, item)?;
        }
    }
    let receiver = game.trades().offers[&me].partner;
    for &item in &items {
        // An earlier item's script may have done away with this one, or with the trade.
        game.world.item(item).ok_or(Refusal::Silent)?;
        game.may_act(me, Act::Offer { item, receiver })?;
        game.trades().offers.get(&me).ok_or(Refusal::Silent)?;
    }
    let world = &game.world;
    let offer = game.states.get_mut::<Trades>().offers.get_mut(&me).ok_or(Refusal::Silent)?;
    offer.items.extend(items.into_iter().filter(|item| world[me].carried().contains(item)));
    Ok(())
}

/// Asks a keeper to put a ware on its side of the table.
pub(super) fn ask(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let choice = command::parse(shop::choice, typed)?;
    let counter = counter_for(game, me)?.ok_or("That is for keepers. A player adds things to their own side.")?;
    let wares = counter.choose(game, &choice, &game.trades().offers[&me].wanted)?;
    game.offer_mut(me).wanted.extend(wares);
    record_change(game, me)
}

pub(super) fn remove(game: &mut Game, me: CharId, goods: Goods) -> Outcome {
    match goods {
        Goods::Coins(amount) => remove_gold(game, me, amount)?,
        Goods::Things(pick) => remove_named(game, me, &pick)?,
    }
    record_change(game, me)
}

fn remove_gold(game: &mut Game, me: CharId, amount: Gold) -> Outcome {
    let put_up = game.offer_mut(me).gold;
    let Some(left) = put_up.checked_sub(amount) else { refuse!("You have put up only {}.", game.world.coins(put_up)) };
    game.offer_mut(me).gold = left;
    Ok(())
}

/// Takes back the player's items that the words name or, if there are none, wares asked for or all the gold.
fn remove_named(game: &mut Game, me: CharId, pick: &Pick) -> Outcome {
    let offer = &game.trades().offers[&me];
    let items = game.items_among(me, pick, offer.items.iter().copied());
    let mut ware_indexes = Vec::new();
    if items.is_empty() {
        let indexes = (0..offer.wanted.len()).rev();
        ware_indexes = pick.choose_best(indexes, |&index| offer.wanted[index].fit(&game.world, pick));
        // The last come first, so that removing one does not shift the others.
        ware_indexes.sort_by_key(|&index| Reverse(index));
    }
    let means_gold =
        pick.words.is_empty() || (items.is_empty() && pick.matches(&game.world.words().money_keywords(), ""));
    let removes_gold = means_gold && offer.gold > Gold::NONE;
    if items.is_empty() && ware_indexes.is_empty() && !removes_gold {
        refuse!("There is no '{pick}' on your side of the table.");
    }

    let offer = game.offer_mut(me);
    offer.items.retain(|item| !items.contains(item));
    for index in ware_indexes {
        offer.wanted.remove(index);
    }
    if removes_gold {
        offer.gold = Gold::NONE;
    }
    Ok(())
}

/// Brings both sides into line with what their owners really have. It runs after each command.
pub(super) fn recheck_offers(game: &mut Game, me: CharId) {
    let Some(offer) = game.trades().offers.get(&me) else { return };
    for who in [me, offer.partner] {
        let Some(offer) = game.states.get_mut::<Trades>().offers.get_mut(&who) else { continue };
        let world = &game.world;
        let gold_before = offer.gold;
        let wanted_before = offer.wanted.len();
        offer.items.retain(|item| world[who].carried().contains(item));
        offer.wanted.retain(|ware| !ware.is_gone(world));
        offer.gold = offer.gold.min(world[who].gold());

        let has_changed = offer.gold != gold_before
            || offer.wanted.len() != wanted_before
            || offer.shown != world.item_records(&offer.items);
        if has_changed {
            let outcome = record_change(game, who);
            game.report(who, outcome);
        }
    }
}
