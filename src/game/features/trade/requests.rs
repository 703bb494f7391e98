//! Opening a trade: asking a player for one, and accepting or declining. A keeper needs no asking.

use super::counter::Counter;
use super::window::show_both;
use super::{Offer, Request};
use crate::command::Pick;
use crate::game::core::{Game, Happening, Outcome, Scene, gates};
use crate::rules::Span;
use crate::text::Style;
use crate::world::CharId;

const REQUEST_LASTS: Span = Span::seconds(60);

/// The players in the room who are waiting for `me` to answer a request to trade.
pub(super) fn askers(game: &Game, me: CharId) -> Vec<CharId> {
    let is_open = |request: &Request| request.to == me && request.expires_at > game.world.now;
    let has_asked = |id: &CharId| game.trades().requests.get(id).is_some_and(is_open);
    game.world.room_of(me).people().iter().copied().filter(has_asked).collect()
}

pub(super) fn accept(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
    let mut askers = askers(game, me);
    if let Some(pick) = pick {
        let named = game.find_person(me, &pick)?;
        askers.retain(|&asker| asker == named);
    }
    match askers[..] {
        [] => refuse!("Nobody here is waiting to trade with you. 'trade PLAYER' asks someone."),
        [asker] => propose(game, me, asker),
        [first, ..] => refuse!("Several have asked. Say who, as in 'trade accept {}'.", game.world[first].name()),
    }
}

/// Opens a trade with a keeper, or with a player who has asked for one. Any other player is asked first.
pub(super) fn propose(game: &mut Game, me: CharId, other: CharId) -> Outcome {
    if other == me {
        refuse!("It takes two to trade.");
    }
    if game.world[other].is_player() {
        gates::must_be_visible(game, me)?;
        must_be_available(game, me, other)?;
        if !askers(game, me).contains(&other) {
            send_request(game, me, other);
            let line = format!("{} asks to trade.", game.world[me].name());
            game.announce(Happening::Approached { who: me, other, line: &line });
            return Ok(());
        }
        open_side(game, other, me);
    } else {
        // This refuses unless the mobile is a keeper who will serve.
        Counter::of(game, me, other)?;
        game.trades_mut().customers.entry(other).or_default().insert(me);
    }
    open_side(game, me, other);
    show_both(game, me, "You open a trade with $N.", "$n accepts, and the trade is open.")
}

fn must_be_available(game: &Game, me: CharId, other: CharId) -> Outcome {
    let character = &game.world[other];
    let name = character.name();
    if game.link_of(other).is_none() || !character.is_awake() || character.fighting.is_some() {
        refuse!("{name} is in no state to trade just now.");
    }
    if game.trades().offers.contains_key(&other) {
        refuse!("{name} is trading with someone else.");
    }
    gates::must_not_be_ignored(game, me, other)
}

fn send_request(game: &mut Game, me: CharId, other: CharId) {
    let request = Request { to: other, expires_at: game.world.now + REQUEST_LASTS };
    game.trades_mut().requests.insert(me, request);
    let to_me = "You ask $N to trade, and wait for an answer.";
    let to_other = "$n asks to trade with you. Type 'trade accept' or 'trade cancel'.";
    Scene::of(me).target(other).style(Style::Notice).show_three(game, to_me, to_other, "");
}

fn open_side(game: &mut Game, who: CharId, partner: CharId) {
    let trades = game.trades_mut();
    trades.requests.remove(&who);
    trades.offers.insert(who, Offer { partner, ..Offer::default() });
}

/// Turns down every request made to `me`, and withdraws their own.
pub(super) fn decline(game: &mut Game, me: CharId) -> Outcome {
    let askers = askers(game, me);
    let own_request = game.trades_mut().requests.remove(&me);
    if askers.is_empty() && own_request.is_none() {
        refuse!("You are not trading.");
    }
    for asker in askers {
        turn_down(game, me, asker);
    }
    if own_request.is_some() {
        game.tell(me, "You withdraw your request to trade.");
    }
    Ok(())
}

pub(super) fn decline_one(game: &mut Game, me: CharId, pick: &Pick) -> Outcome {
    let asker = game.find_person(me, pick)?;
    if !askers(game, me).contains(&asker) {
        refuse!("{} is not waiting to trade with you.", game.world[asker].name());
    }
    turn_down(game, me, asker);
    Ok(())
}

fn turn_down(game: &mut Game, me: CharId, asker: CharId) {
    game.trades_mut().requests.remove(&asker);
    Scene::of(me).target(asker).show_three(game, "You decline to trade with $N.", "$n declines to trade.", "");
}
