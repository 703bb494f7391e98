//! `auction` and `bid`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, value};
use nom::sequence::{preceded, terminated};

use super::{LAST_CALL, MAX_OPEN, NO_SUCH_AUCTION, Seller, broadcast, close, find, open, states};
use crate::command::{Parse, Pick, amount, end, keyword, number, on_off, pick, pick_before};
use crate::game::core::{Game, Outcome, gates, saving};
use crate::game::engine::exchange::{Side, escrow, payouts, swap};
use crate::game::engine::talk::channels;
use crate::game::engine::things::describe::particulars;
use crate::rules::{Channel, Gold, PlayerName, Span};
use crate::text::update::{self, Update};
use crate::text::{Lexicon, Style, Table};
use crate::world::{CharId, Purse};

const MAX_PER_SELLER: usize = 3;
/// For this long after an auction ends, a bid that names none may have been meant for that one.
const TIME_TO_NOTICE: Span = Span::seconds(5);

/// The forms of `auction`.
#[derive(Clone)]
pub enum AuctionCommand<'a> {
    List,
    /// Turns the auction channel on or off.
    Listen(bool),
    Show(u64),
    Cancel(u64),
    /// Sells an item, with a reserve if one was typed.
    Sell(Pick<'a>, Option<Gold>),
}

pub fn grammar<'a>(words: &Lexicon, input: &'a str) -> Parse<'a, AuctionCommand<'a>> {
    let amount = |input| amount(words, input);
    alt((
        value(AuctionCommand::List, (opt(keyword("list")), end)),
        terminated(on_off, end).map(AuctionCommand::Listen),
        preceded(keyword("show"), cut(number)).map(AuctionCommand::Show),
        preceded(keyword("cancel"), cut(number)).map(AuctionCommand::Cancel),
        (pick_before("for"), cut(amount)).map(|(pick, reserve)| AuctionCommand::Sell(pick, Some(reserve))),
        pick.map(|pick| AuctionCommand::Sell(pick, None)),
    ))
    .parse(input)
}

pub fn auction(game: &mut Game, me: CharId, command: AuctionCommand) -> Outcome {
    let seller = Seller::Player(game.player(me)?.name.clone());
    match command {
        AuctionCommand::List => list(game, me),
        AuctionCommand::Listen(on) => channels::switch(game, me, &Channel::AUCTION, Some(on)),
        AuctionCommand::Show(number) => show(game, me, number),
        AuctionCommand::Cancel(number) => cancel(game, &seller, number),
        AuctionCommand::Sell(pick, reserve) => sell(game, me, seller, &pick, reserve.unwrap_or(Gold(1))),
    }
}

fn list(game: &mut Game, me: CharId) -> Outcome {
    let mut table = Table::new(&["No.", "Item", "Seller", "Leading", "Next bid", "Ends in"]);
    for update::Auction { number, name, seller, bidder, least_bid, seconds } in states(game) {
        table.row([
            format!("{number:>3}"),
            name,
            seller,
            bidder.unwrap_or("-".into()),
            format!("{least_bid:>8}"),
            Span(seconds * Span::seconds(1).0).to_string(),
        ]);
    }
    if table.is_empty() {
        refuse!("Nothing is being auctioned. To sell, type 'auction ITEM for LOWEST-BID'.");
    }
    game.tell(me, table);
    game.tell(me, Style::Faint.on(game.world.words().fill("'auction show N' tells more, and 'bid N {GOLD}' bids.")));
    game.reply(me, Update::Auctions(states(game)))
}

fn show(game: &mut Game, me: CharId, number: u64) -> Outcome {
    let world = &game.world;
    let auction = find(game, number)?;
    let update::Auction { seller, least_bid, seconds, .. } = auction.state(world, number);
    let lead = match &auction.bidder {
        Some(bidder) => format!("{bidder} leads with {}", game.world.coins(auction.top_bid(world))),
        None => "Nobody has bid".into(),
    };
    let item = particulars(world, auction.item(world));
    let terms = format!("From {seller}. {lead}; the next bid is at least {least_bid}. {seconds} seconds left.");
    game.reply(me, format!("{item}\n{terms}"))
}

fn cancel(game: &mut Game, seller: &Seller, number: u64) -> Outcome {
    let auction = find(game, number)?;
    if auction.seller != *seller {
        refuse!("That is not your auction.");
    }
    if let Some(bidder) = &auction.bidder {
        refuse!("{bidder} has bid, so it must go on.");
    }
    close(game, number, "is withdrawn");
    Ok(())
}

fn sell(game: &mut Game, me: CharId, seller: Seller, pick: &Pick, reserve: Gold) -> Outcome {
    gates::must_not_be_muted(game, me)?;
    gates::must_be_visible(game, me)?;
    let item = game.find_one_carried(me, pick)?;
    let auctions = &game.auctions().open;
    let own = auctions.values().filter(|auction| auction.seller == seller).count();
    if auctions.len() >= MAX_OPEN || own >= MAX_PER_SELLER {
        refuse!(
            "There are at most {MAX_OPEN} auctions at once, and {MAX_PER_SELLER} for one seller. Wait for one to end."
        );
    }
    let vault = escrow(game, me, item)?;
    let number = open(game, vault, seller, reserve);
    let answer = format!("Your auction is number {number}. Until someone bids, 'auction cancel {number}' ends it.");
    saving::confirm(game, me, answer);
    Ok(())
}

pub fn bid_grammar<'a>(words: &Lexicon, input: &'a str) -> Parse<'a, (Option<u64>, Gold)> {
    let amount = |input| amount(words, input);
    let gold_alone = terminated(amount, end).map(|gold| (None, gold));
    let number_and_gold = (number.map(Some), amount);
    alt((gold_alone, number_and_gold)).parse(input)
}

/// `bid`: puts the gold in the auction's vault, and pays back whoever is outbid.
pub fn bid(game: &mut Game, me: CharId, (number, gold): (Option<u64>, Gold)) -> Outcome {
    let bidder = game.player(me)?.name.clone();
    gates::must_be_visible(game, me)?;
    payouts::must_have_room(game, &bidder)?;
    let number = match number {
        Some(number) => number,
        None => only_auction(game)?,
    };
    let auction = find(game, number)?;
    if auction.seller.player() == Some(&bidder) {
        refuse!("You cannot bid at your own auction.");
    }
    let item = auction.item_name(&game.world);
    let least_bid = auction.least_bid(&game.world);
    let is_leading = auction.bidder.as_ref() == Some(&bidder);
    if gold.0 < least_bid {
        let lead = if is_leading { "You lead already. " } else { "" };
        refuse!("{lead}The least that you can bid for {item} is {least_bid}.");
    }

    let vault = auction.vault;
    let top_bid = auction.top_bid(&game.world);
    let outbid = if is_leading { None } else { auction.bidder.clone() };
    // Someone who raises their own bid pays only the difference.
    let to_pay = if outbid.is_some() { gold } else { Gold(gold.0 - top_bid.0) };
    let my_side = Side::person(me, Vec::new(), to_pay);
    let vault_side = Side::vault(vault, Vec::new(), Gold::NONE);
    swap(game, me, [&my_side, &vault_side])?;
    if let Some(outbid) = &outbid {
        payouts::pay(game, outbid, Purse::Vault(vault), top_bid, &[]);
        let news = format!("You are outbid for {item}, and get back {}.", game.world.coins(top_bid));
        game.tell_named(outbid, Style::Notice.on(news));
    }
    record_bid(game, number, &bidder, gold, &item);
    Ok(())
}

/// The number of the open auction, for a bid that names none.
fn only_auction(game: &Game) -> Outcome<u64> {
    let auctions = &game.auctions().open;
    if auctions.len() > 1 {
        refuse!("Several auctions are open. Say which: 'bid NUMBER {}'.", game.world.words().gold.to_uppercase());
    }
    let number = auctions.keys().next().ok_or(NO_SUCH_AUCTION)?;
    if game.auctions().last_ended.is_some_and(|ended| game.world.now.since(ended) < TIME_TO_NOTICE) {
        refuse!(
            "An auction has only just ended. If you mean number {number}, say so: 'bid {number} {}'.",
            game.world.words().gold.to_uppercase()
        );
    }
    Ok(*number)
}

/// Makes the bidder the leader, puts off the end if it is near, and tells the channel.
fn record_bid(game: &mut Game, number: u64, bidder: &PlayerName, gold: Gold, item: &str) {
    let soonest_end = game.world.now + LAST_CALL;
    let Some(auction) = game.auctions_mut().open.get_mut(&number) else { return };
    auction.bidder = Some(bidder.clone());
    let mut news = format!("{bidder} bids {gold} for {item} (number {number}).");
    if auction.ends < soonest_end {
        auction.ends = soonest_end;
        news += &format!(" It now ends in {LAST_CALL}.");
    }
    broadcast(game, news, &[bidder]);
}
