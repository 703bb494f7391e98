//! The `trade` command.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::preceded;

use super::phase::{Phase, Step};
use super::shop::{self, Choice, Counter, Ware};
use super::{Offer, cancel, counter_for, end_for, window};
use crate::command::{Goods, Parse, Pick, end, goods, keyword, pick};
use crate::game::core::{Game, Outcome, Scene, audit_log, find, saving, scene};
use crate::game::engine::exchange::{Side, swap};
use crate::game::engine::things::describe::describe;
use crate::game::engine::things::limits;
use crate::rules::{Gold, Span};
use crate::text::Style;
use crate::world::CharId;

const REQUEST_LASTS: Span = Span::seconds(60);
/// Time to notice that an offer which one had seen has been changed.
const TIME_TO_READ: Span = Span::ROUND;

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
    With(Pick<'a>),
}

pub fn grammar(input: &str) -> Parse<'_, TradeCommand<'_>> {
    alt((
        value(TradeCommand::Show, (opt(keyword("show")), end)),
        preceded(keyword("accept"), opt(pick)).map(TradeCommand::Accept),
        preceded(keyword("add"), nom::combinator::cut(goods)).map(TradeCommand::Add),
        preceded(keyword("remove"), nom::combinator::cut(goods)).map(TradeCommand::Remove),
        preceded(keyword("ask"), crate::command::text).map(TradeCommand::Ask),
        value(TradeCommand::Offer, keyword("offer")),
        value(TradeCommand::Deal, keyword("deal")),
        value(TradeCommand::Cancel, alt((keyword("cancel"), keyword("decline")))),
        preceded(opt(keyword("with")), pick).map(TradeCommand::With),
    ))
    .parse(input)
}

pub fn trade(game: &mut Game, me: CharId, step: TradeCommand) -> Outcome {
    game.player(me)?;
    match (step, game.trades().offers.contains_key(&me)) {
        (TradeCommand::With(_) | TradeCommand::Accept(_), true) => {
            refuse!("You are trading already. 'trade' shows it, and 'trade cancel' ends it.")
        }
        (TradeCommand::With(pick), false) => propose(game, me, game.find_person(me, &pick)?),
        (TradeCommand::Accept(pick), false) => {
            let named = pick.map(|pick| game.find_person(me, &pick)).transpose()?;
            match askers(game, me)
                .into_iter()
                .filter(|&asker| named.is_none_or(|named| named == asker))
                .collect::<Vec<_>>()[..]
            {
                [asker] => propose(game, me, asker),
                [] => refuse!("Nobody here is waiting to trade with you. 'trade PLAYER' asks someone."),
                [first, ..] => {
                    refuse!("Several have asked. Say who, as in 'trade accept {}'.", game.world[first].name())
                }
            }
        }
        (TradeCommand::Cancel, false) => decline(game, me),
        (_, false) => refuse!("You are not trading. 'trade PLAYER' starts; 'help trade' explains."),
        (TradeCommand::Show, true) => window::show(game, me),
        (TradeCommand::Add(goods), true) => add(game, me, goods),
        (TradeCommand::Remove(goods), true) => remove(game, me, goods),
        (TradeCommand::Ask(ware), true) => ask(game, me, crate::command::parse(shop::choice, ware)?),
        (TradeCommand::Offer, true) => offer(game, me),
        (TradeCommand::Deal, true) => deal(game, me),
        (TradeCommand::Cancel, true) => {
            cancel(game, me, "said no");
            Ok(())
        }
    }
}

fn askers(game: &Game, me: CharId) -> Vec<CharId> {
    let has_asked =
        |id: &CharId| game.trades().requests.get(id).is_some_and(|&(whom, until)| whom == me && until > game.world.now);
    game.world.room_of(me).people().iter().copied().filter(has_asked).collect()
}

fn propose(game: &mut Game, me: CharId, other: CharId) -> Outcome {
    let name = game.world[other].name();
    if other == me {
        refuse!("It takes two to trade.");
    } else if !game.world[other].is_player() {
        Counter::of(game, me, other)?;
        return begin(game, &[(me, other)]);
    } else if game.link_of(other).is_none() || !game.world[other].is_awake() || game.world[other].fighting.is_some() {
        refuse!("{name} is in no state to trade just now.");
    } else if game.trades().offers.contains_key(&other) {
        refuse!("{name} is trading with someone else.");
    } else if scene::ignores(&game.world, other, me) {
        refuse!("{name} is not listening to you.");
    } else if askers(game, me).contains(&other) {
        return begin(game, &[(me, other), (other, me)]);
    }
    let until = game.world.now + REQUEST_LASTS;
    game.trades_mut().requests.insert(me, (other, until));
    let to_other = "$n asks to trade with you. Type 'trade accept' or 'trade cancel'.";
    Scene::of(me).target(other).style(Style::Notice).show_three(
        game,
        "You ask $N to trade, and wait for an answer.",
        to_other,
        "",
    );
    Ok(())
}

fn begin(game: &mut Game, sides: &[(CharId, CharId)]) -> Outcome {
    for &(who, partner) in sides {
        game.trades_mut().requests.remove(&who);
        game.trades_mut().offers.insert(who, Offer { partner, ..Offer::default() });
        if !game.world[partner].is_player() {
            game.trades_mut().customers.entry(partner).or_default().insert(who);
        }
    }
    show_both(game, sides[0].0, "You open a trade with $N.", "$n accepts, and the trade is open.")
}

fn decline(game: &mut Game, me: CharId) -> Outcome {
    let (askers, own) = (askers(game, me), game.trades_mut().requests.remove(&me));
    for &asker in &askers {
        game.trades_mut().requests.remove(&asker);
        Scene::of(me).target(asker).show_three(game, "You decline to trade with $N.", "$n declines to trade.", "");
    }
    match own {
        Some(_) => game.reply(me, "You withdraw your request to trade."),
        None if askers.is_empty() => refuse!("You are not trading."),
        None => Ok(()),
    }
}

/// Tells both what `me` did, and shows them the window.
fn show_both(game: &mut Game, me: CharId, to_me: &str, to_partner: &str) -> Outcome {
    let partner = game.offer_mut(me).partner;
    Scene::of(me).target(partner).show_three(game, to_me, to_partner, "");
    if game.world[partner].is_player() {
        window::show(game, partner)?;
    }
    window::show(game, me)
}

fn changed(game: &mut Game, me: CharId) -> Outcome {
    let shown = game.world.item_records(&game.trades().offers[&me].items);
    let (line, now) = (game.sessions.lines_received(), game.world.now);
    let offer = game.offer_mut(me);
    offer.shown = shown;
    offer.phase = offer.phase.after(Step::OwnChange);
    let readable_at = if offer.phase == Phase::Revising { now + TIME_TO_READ } else { now };
    offer.changed_at = (line, readable_at);
    let partner = offer.partner;
    if let Some(theirs) = game.trades_mut().offers.get_mut(&partner) {
        theirs.phase = theirs.phase.after(Step::PartnersChange);
    }
    show_both(game, me, "", "$n changes $s side.")
}

fn add(game: &mut Game, me: CharId, goods: Goods) -> Outcome {
    let counter = counter_for(game, me)?;
    match goods {
        Goods::Coins(_) if counter.is_some() => refuse!("The keeper works out the gold."),
        Goods::Coins(more) => {
            let (has, total) = (game.world[me].gold(), game.offer_mut(me).gold.checked_add(more));
            game.offer_mut(me).gold =
                total.filter(|&total| total <= has).ok_or_else(|| format!("You have only {}.", has.coins()))?;
        }
        Goods::Things(pick) => {
            game.find_carried(me, &pick)?;
            let on_table = &game.trades().offers[&me].items;
            let items = game.items_among(
                me,
                &pick,
                find::newest_first(game.world[me].carried()).filter(|item| !on_table.contains(item)),
            );
            if items.is_empty() {
                refuse!("That is on the table already.");
            }
            for &item in &items {
                limits::may_part_with(game, item)?;
                counter.as_ref().map(|counter| counter.offer_for(game, item)).transpose()?;
            }
            game.offer_mut(me).items.extend(items);
        }
    }
    changed(game, me)
}

fn ask(game: &mut Game, me: CharId, choice: Choice) -> Outcome {
    let counter = counter_for(game, me)?.ok_or("That is for keepers. A player adds things to their own side.")?;
    let wares = counter.choose(&game.world, &choice, &game.trades().offers[&me].wanted)?;
    game.offer_mut(me).wanted.extend(wares);
    changed(game, me)
}

fn remove(game: &mut Game, me: CharId, goods: Goods) -> Outcome {
    let offer = &game.trades().offers[&me];
    match goods {
        Goods::Coins(less) => {
            game.offer_mut(me).gold =
                offer.gold.checked_sub(less).ok_or_else(|| format!("You have put up only {}.", offer.gold.coins()))?
        }
        Goods::Things(pick) => {
            let items = game.items_among(me, &pick, offer.items.iter().copied());
            let is_meant =
                |&index: &usize| items.is_empty() && pick.matches(&offer.wanted[index].name(&game.world), "");
            let wares = pick.choose((0..offer.wanted.len()).rev().filter(is_meant));
            let all_gold = offer.gold > Gold::NONE
                && (pick.words.is_empty() || (items.is_empty() && pick.matches("gold coins", "")));
            if items.is_empty() && wares.is_empty() && !all_gold {
                refuse!("There is no '{pick}' on your side of the table.");
            }
            let offer = game.offer_mut(me);
            offer.items.retain(|item| !items.contains(item));
            wares.into_iter().for_each(|index| drop(offer.wanted.remove(index)));
            offer.gold = if all_gold { Gold::NONE } else { offer.gold };
        }
    }
    changed(game, me)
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
    let (partner, theirs) = (mine.partner, game.trades().offers.get(&mine.partner));
    let name = game.world[partner].name().to_owned();
    if !mine.phase.has_offered() {
        refuse!("Make your offer first: 'trade offer'.");
    }
    let [gave, got] = match (theirs, counter) {
        (Some(theirs), _) if !theirs.phase.has_offered() => refuse!("{name} has not made an offer yet."),
        (Some(theirs), _)
            if game.sessions.running_line() <= theirs.changed_at.0 || game.world.now < theirs.changed_at.1 =>
        {
            game.tell(
                me,
                Style::Notice
                    .on(format!("{name} has only just changed the offer, so that did not count. Read it again:")),
            );
            return window::show(game, me);
        }
        (Some(theirs), _) if theirs.phase != Phase::Dealt => {
            let offer = game.offer_mut(me);
            offer.phase = offer.phase.after(Step::Deal);
            return show_both(game, me, "You say, \"Deal!\"", "$n says, \"Deal!\"");
        }
        (Some(theirs), _) => {
            let sides =
                [(me, mine), (partner, theirs)].map(|(who, offer)| Side::person(who, offer.items.clone(), offer.gold));
            swap(game, me, [&sides[0], &sides[1]]).inspect_err(|_| {
                Scene::of(me).target(partner).tell(
                    game,
                    partner,
                    "$n tried to deal, but the exchange could not be made. Nothing has changed hands.",
                );
            })?;
            sides.map(|side| describe(&game.world, &side.items, side.gold, "nothing"))
        }
        (None, counter) => {
            let (wanted, sold) = (mine.wanted.clone(), mine.items.clone());
            counter.ok_or("The trade is off.")?.bargain(game, &wanted, &sold)?
        }
    };
    end_for(game, me);
    let my_name = game.world[me].name().to_owned();
    audit_log::record(game, me, audit_log::Kind::Trade, format!("gave {name} {gave}, and got {got}"));
    saving::confirm(game, me, Style::Good.on(format!("The trade is done. You gave {name} {gave}, and got {got}.")));
    saving::confirm(
        game,
        partner,
        Style::Good.on(format!("The trade is done. You gave {my_name} {got}, and got {gave}.")),
    );
    Ok(())
}

/// After each command: brings both sides into line with what their owners really have.
pub(super) fn review(game: &mut Game, me: CharId) {
    let Some(partner) = game.trades().offers.get(&me).map(|offer| offer.partner) else { return };
    for who in [me, partner] {
        let Some(offer) = game.states.get_mut::<super::Trades>().offers.get_mut(&who) else { continue };
        let (world, before) = (&game.world, (offer.gold, offer.wanted.len()));
        offer.items.retain(|item| world[who].carried().contains(item));
        offer.wanted.retain(|ware| !matches!(ware, Ware::Stock(item) if world.item(*item).is_none()));
        offer.gold = offer.gold.min(world[who].gold());
        if before != (offer.gold, offer.wanted.len()) || offer.shown != world.item_records(&offer.items) {
            let outcome = changed(game, who);
            game.report(who, outcome);
        }
    }
}
