//! The `trade` command.

use std::cmp::Reverse;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, value};
use nom::sequence::preceded;

use super::counter::{Counter, Receipt};
use super::phase::{Phase, Step};
use super::{Offer, Request, Trades, cancel, counter_for, end_for, shop, window};
use crate::command::{self, Goods, Parse, Pick, end, goods, keyword, pick, text};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Happening, Outcome, Refusal, Scene, audit_log, find, gates, saving};
use crate::game::engine::exchange::{Side, swap};
use crate::game::engine::things::limits;
use crate::rules::{Gold, Span};
use crate::text::Lexicon;
use crate::text::Style;
use crate::world::CharId;

const REQUEST_LASTS: Span = Span::seconds(60);
/// The time that a player is given to notice that a side which they had seen has been changed.
const TIME_TO_READ: Span = Span::ROUND;

/// One form of the `trade` command.
#[derive(Clone)]
pub enum TradeCommand<'a> {
    Show,
    Accept(Option<Pick<'a>>),
    Add(Goods<'a>),
    Remove(Goods<'a>),
    Ask(&'a str),
    Offer,
    Deal,
    Cancel,
    Decline(Pick<'a>),
    With(Pick<'a>),
}

pub fn grammar<'a>(words: &Lexicon, input: &'a str) -> Parse<'a, TradeCommand<'a>> {
    let goods = |input| goods(words, input);
    alt((
        value(TradeCommand::Show, (opt(keyword("show")), end)),
        preceded(keyword("accept"), opt(pick)).map(TradeCommand::Accept),
        preceded(keyword("add"), cut(goods)).map(TradeCommand::Add),
        preceded(keyword("remove"), cut(goods)).map(TradeCommand::Remove),
        preceded(keyword("ask"), text).map(TradeCommand::Ask),
        value(TradeCommand::Offer, keyword("offer")),
        value(TradeCommand::Deal, keyword("deal")),
        preceded(keyword("decline"), pick).map(TradeCommand::Decline),
        value(TradeCommand::Cancel, alt((keyword("cancel"), keyword("decline")))),
        preceded(opt(keyword("with")), pick).map(TradeCommand::With),
    ))
    .parse(input)
}

pub fn trade(game: &mut Game, me: CharId, command: TradeCommand) -> Outcome {
    // Only players have a side of their own.
    game.player(me)?;
    // Time and other players may have changed what is on the table since the last command.
    recheck_offers(game, me);
    if game.trades().offers.contains_key(&me) {
        while_trading(game, me, command)
    } else {
        before_trading(game, me, command)
    }
}

fn before_trading(game: &mut Game, me: CharId, command: TradeCommand) -> Outcome {
    match command {
        TradeCommand::With(pick) => {
            let other = game.find_person(me, &pick)?;
            propose(game, me, other)
        }
        TradeCommand::Accept(pick) => accept(game, me, pick),
        TradeCommand::Cancel => decline(game, me),
        TradeCommand::Decline(pick) => decline_one(game, me, &pick),
        _ => refuse!("You are not trading. 'trade PLAYER' starts; 'help trade' explains."),
    }
}

fn while_trading(game: &mut Game, me: CharId, command: TradeCommand) -> Outcome {
    match command {
        TradeCommand::With(_) | TradeCommand::Accept(_) => {
            refuse!("You are trading already. 'trade' shows it, and 'trade cancel' ends it.")
        }
        TradeCommand::Decline(pick) => decline_one(game, me, &pick),
        TradeCommand::Show => window::show(game, me),
        TradeCommand::Add(goods) => add(game, me, goods),
        TradeCommand::Remove(goods) => remove(game, me, goods),
        TradeCommand::Ask(typed) => ask(game, me, typed),
        TradeCommand::Offer => offer(game, me),
        TradeCommand::Deal => deal(game, me),
        TradeCommand::Cancel => {
            cancel(game, me, "said no");
            Ok(())
        }
    }
}

/// The players in the room who are waiting for `me` to answer a request to trade.
pub(super) fn askers(game: &Game, me: CharId) -> Vec<CharId> {
    let is_open = |request: &Request| request.to == me && request.expires_at > game.world.now;
    let has_asked = |id: &CharId| game.trades().requests.get(id).is_some_and(is_open);
    game.world.room_of(me).people().iter().copied().filter(has_asked).collect()
}

fn accept(game: &mut Game, me: CharId, pick: Option<Pick>) -> Outcome {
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
fn propose(game: &mut Game, me: CharId, other: CharId) -> Outcome {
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
fn decline(game: &mut Game, me: CharId) -> Outcome {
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

fn decline_one(game: &mut Game, me: CharId, pick: &Pick) -> Outcome {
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

/// Tells both sides what `me` did, and shows them the window.
fn show_both(game: &mut Game, me: CharId, to_me: &str, to_partner: &str) -> Outcome {
    let partner = game.trades().offers[&me].partner;
    Scene::of(me).target(partner).show_three(game, to_me, to_partner, "");
    if game.world[partner].is_player() {
        window::show(game, partner)?;
    }
    window::show(game, me)
}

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

fn add(game: &mut Game, me: CharId, goods: Goods) -> Outcome {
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
fn ask(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let choice = command::parse(shop::choice, typed)?;
    let counter = counter_for(game, me)?.ok_or("That is for keepers. A player adds things to their own side.")?;
    let wares = counter.choose(game, &choice, &game.trades().offers[&me].wanted)?;
    game.offer_mut(me).wanted.extend(wares);
    record_change(game, me)
}

fn remove(game: &mut Game, me: CharId, goods: Goods) -> Outcome {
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

fn offer(game: &mut Game, me: CharId) -> Outcome {
    let offer = game.offer_mut(me);
    if offer.phase.has_offered() {
        refuse!("You have made your offer. 'trade' shows where things stand.");
    }
    offer.phase = offer.phase.after(Step::Offer);
    show_both(game, me, "You say, \"That's my offer.\"", "$n says, \"That's my offer.\"")
}

fn deal(game: &mut Game, me: CharId) -> Outcome {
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
