//! `auction` and `bid`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, value};
use nom::sequence::{preceded, terminated};

use super::{Auction, LAST_CALL, MAX_OPEN, Seller, broadcast, close, find, open, states};
use crate::command::{Parse, Pick, amount, end, keyword, number, on_off, pick, pick_before};
use crate::game::core::{Game, Outcome, gates, saving};
use crate::game::engine::exchange::{Side, escrow, payouts, swap};
use crate::game::engine::talk::channels;
use crate::game::engine::things::describe::particulars;
use crate::rules::{Gold, Span};
use crate::text::update::{self, Update};
use crate::text::{Style, Table};
use crate::world::{Channel, CharId, Purse};

#[derive(Clone)]
pub enum AuctionCommand<'a> {
    List,
    Listen(bool),
    Show(u64),
    Cancel(u64),
    Sell(Pick<'a>, Option<Gold>),
}

pub fn grammar(input: &str) -> Parse<'_, AuctionCommand<'_>> {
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
        AuctionCommand::Listen(on) => channels::channels(game, me, Some((Channel::Auction, Some(on)))),
        AuctionCommand::Show(number) => {
            let (auction, world) = (find(game, Some(number))?.1, &game.world);
            let state = auction.state(game, number);
            let lead = state.bidder.map_or("Nobody has bid".into(), |bidder| {
                format!("{bidder} leads with {}", world[auction.vault].gold().coins())
            });
            let terms = format!(
                "From {}. {lead}; the next bid is at least {}. {} seconds left.",
                state.seller, state.least_bid, state.seconds
            );
            game.reply(me, format!("{}\n{terms}", particulars(world, world[auction.vault].items()[0])))
        }
        AuctionCommand::Cancel(number) => {
            match find(game, Some(number))?.1 {
                auction if auction.seller != seller => refuse!("That is not your auction."),
                Auction { bidder: Some(bidder), .. } => refuse!("{bidder} has bid, so it must go on."),
                _ => close(game, number, "is withdrawn"),
            }
            Ok(())
        }
        AuctionCommand::Sell(pick, reserve) => {
            gates::must_have_voice(game, me)?;
            let item = game.find_one_carried(me, &pick)?;
            let auctions = &game.auctions().open;
            if auctions.len() >= MAX_OPEN
                || auctions.values().filter(|auction| auction.seller == seller).count() >= MAX_EACH
            {
                refuse!(
                    "There are at most {MAX_OPEN} auctions at once, and {MAX_EACH} for one seller. Wait for one to end."
                );
            }
            let vault = escrow(game, me, item)?;
            let number = open(game, vault, seller, reserve.unwrap_or(Gold(1)));
            saving::confirm(
                game,
                me,
                format!("Your auction is number {number}. Until someone bids, 'auction cancel {number}' ends it."),
            );
            Ok(())
        }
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
            Span(seconds * 10).to_string(),
        ]);
    }
    if table.is_empty() {
        refuse!("Nothing is being auctioned. To sell, type 'auction ITEM for LOWEST-BID'.");
    }
    game.tell(me, table);
    game.tell(me, Style::Faint.on("'auction show N' tells more, and 'bid N GOLD' bids."));
    game.reply(me, Update::Auctions(states(game)))
}

pub fn bid_grammar(input: &str) -> Parse<'_, (Option<u64>, Gold)> {
    alt((terminated(amount, end).map(|gold| (None, gold)), (number.map(Some), amount))).parse(input)
}

pub fn bid(game: &mut Game, me: CharId, (number, gold): (Option<u64>, Gold)) -> Outcome {
    let (bidder, (number, auction)) = (game.player(me)?.name.clone(), find(game, number)?);
    let (state, vault, outbid) = (auction.state(game, number), auction.vault, auction.bidder.clone());
    if auction.seller == Seller::Player(bidder.clone()) {
        refuse!("You cannot bid at your own auction.");
    } else if gold.0 < state.least_bid {
        let lead = if outbid.as_ref() == Some(&bidder) { "You lead already. " } else { "" };
        refuse!("{lead}The least that you can bid for {} is {}.", state.name, state.least_bid);
    }
    let top = game.world[vault].gold();
    let outbid = outbid.filter(|outbid| *outbid != bidder);
    // Someone who raises their own bid pays only the difference.
    let to_pay = if outbid.is_some() { gold } else { Gold(gold.0 - top.0) };
    swap(game, me, [&Side::person(me, Vec::new(), to_pay), &Side::vault(vault, Vec::new(), Gold::NONE)])?;
    if let Some(outbid) = &outbid {
        payouts::pay(game, outbid, Purse::Vault(vault), top, &[]);
        game.tell_named(
            outbid,
            Style::Notice.on(format!("You are outbid for {}, and get back {}.", state.name, top.coins())),
        );
    }
    let soonest_end = game.world.now + LAST_CALL;
    let Some(auction) = game.auctions_mut().open.get_mut(&number) else { return Ok(()) };
    let extension = if auction.ends < soonest_end { format!(" It now ends in {LAST_CALL}.") } else { String::new() };
    (auction.bidder, auction.ends) = (Some(bidder.clone()), auction.ends.max(soonest_end));
    broadcast(game, format!("{bidder} bids {gold} for {} (number {number}).{extension}", state.name), &[&bidder]);
    Ok(())
}

const MAX_EACH: usize = 3;
