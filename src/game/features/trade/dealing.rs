//! Closing a trade: `trade offer`, `trade deal`, and the exchange itself.

use super::counter::Receipt;
use super::phase::{Phase, Step};
use super::window::{self, show_both};
use super::{counter_for, end_for};
use crate::game::core::{Game, Outcome, Scene, audit_log, saving};
use crate::game::engine::exchange::{Side, swap};
use crate::text::Style;
use crate::world::CharId;

pub(super) fn offer(game: &mut Game, me: CharId) -> Outcome {
    let offer = game.offer_mut(me);
    if offer.phase.has_offered() {
        refuse!("You have made your offer. 'trade' shows where things stand.");
    }
    offer.phase = offer.phase.after(Step::Offer);
    show_both(game, me, "You say, \"That's my offer.\"", "$n says, \"That's my offer.\"")
}

pub(super) fn deal(game: &mut Game, me: CharId) -> Outcome {
    let counter = counter_for(game, me)?;
    let mine = &game.trades().offers[&me];
    if !mine.phase.has_offered() {
        refuse!("Make your offer first: 'trade offer'.");
    }
    let Some(counter) = counter else { return deal_with_player(game, me) };
    let wanted = mine.wanted.clone();
    let sold = mine.items.clone();
    let receipt = counter.bargain(game, &wanted, &sold)?;
    finish(game, me, receipt);
    Ok(())
}

/// Agrees to the table. The goods change hands if the partner has agreed already.
fn deal_with_player(game: &mut Game, me: CharId) -> Outcome {
    let mine = &game.trades().offers[&me];
    let partner = mine.partner;
    let theirs = game.trades().offers.get(&partner).ok_or("The trade is off.")?;
    let name = game.world[partner].name();
    if !theirs.phase.has_offered() {
        refuse!("{name} has not made an offer yet.");
    }
    let was_typed_before_change = game.sessions.running_line() <= theirs.changed_at_line;
    if was_typed_before_change || game.world.now < theirs.dealable_at {
        let warning = format!("{name} has only just changed the offer, so that did not count. Read it again:");
        game.tell(me, Style::Notice.on(warning));
        return window::show(game, me);
    }
    if theirs.phase != Phase::Dealt {
        let offer = game.offer_mut(me);
        offer.phase = offer.phase.after(Step::Deal);
        return show_both(game, me, "You say, \"Deal!\"", "$n says, \"Deal!\"");
    }

    let my_side = Side::person(me, mine.items.clone(), mine.gold);
    let their_side = Side::person(partner, theirs.items.clone(), theirs.gold);
    if let Err(refusal) = swap(game, me, [&my_side, &their_side]) {
        let news = "$n tried to deal, but the exchange could not be made. Nothing has changed hands.";
        Scene::of(me).target(partner).tell(game, partner, news);
        return Err(refusal);
    }
    let receipt = Receipt::new(&game.world, &my_side, &their_side);
    finish(game, me, receipt);
    Ok(())
}

/// Closes a trade whose goods have changed hands, logs it, and confirms it to both sides.
fn finish(game: &mut Game, me: CharId, Receipt { gave, got }: Receipt) {
    let partner = end_for(game, me);
    let my_name = game.world[me].name();
    let their_name = game.world[partner].name();
    let entry = format!("gave {their_name} {gave}, and got {got}");
    let to_me = format!("The trade is done. You gave {their_name} {gave}, and got {got}.");
    let to_partner = format!("The trade is done. You gave {my_name} {got}, and got {gave}.");
    audit_log::record(game, me, audit_log::Kind::Trade, entry);
    saving::confirm(game, me, Style::Good.on(to_me));
    saving::confirm(game, partner, Style::Good.on(to_partner));
}
