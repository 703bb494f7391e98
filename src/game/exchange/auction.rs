//! Auctions. The item and the top bid are in a vault, so the sale needs neither party to be there at its end.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, value};
use nom::sequence::{preceded, terminated};
use rand::seq::IndexedRandom;

use super::{Holder, Side, account, close_vault, escrow, full_name, particulars, swap, till};
use crate::command::{Parse, Pick, amount, end, keyword, number, on_off, pick, pick_before};
use crate::game::staff::audit;
use crate::game::talk::channels;
use crate::game::{Game, Outcome, Timer, saving};
use crate::record::{SellerRecord, Terms};
use crate::rules::{Gold, PlayerName, Pulse, Span, Vnum};
use crate::text::update::{self, Update};
use crate::text::{Style, Table, Text};
use crate::world::{Channel, CharId, Place, Purse, VaultId};

/// There is a last call this long before the end, and a later bid puts the end this far off again.
const LAST_CALL: Span = Span::seconds(20);
const MAX_OPEN: usize = 30;
const MAX_EACH: usize = 3;

pub struct Auction {
    pub(super) vault: VaultId,
    pub(super) seller: Seller,
    pub(super) reserve: Gold,
    pub(super) bidder: Option<PlayerName>,
    pub(super) ends: Pulse,
}

#[derive(Clone, PartialEq)]
pub enum Seller {
    Player(PlayerName),
    Keeper(Vnum),
}

impl From<SellerRecord> for Seller {
    fn from(record: SellerRecord) -> Seller {
        match record {
            SellerRecord::Player(name) => Seller::Player(name),
            SellerRecord::Keeper(vnum) => Seller::Keeper(vnum),
        }
    }
}

impl Auction {
    pub(super) fn concerns(&self) -> impl Iterator<Item = &PlayerName> {
        self.bidder.iter().chain(if let Seller::Player(name) = &self.seller { Some(name) } else { None })
    }
    pub(super) fn terms(&self, number: u64) -> Terms {
        let seller = match self.seller.clone() {
            Seller::Player(name) => SellerRecord::Player(name),
            Seller::Keeper(vnum) => SellerRecord::Keeper(vnum),
        };
        Terms::Auction { number, seller, reserve: self.reserve, bidder: self.bidder.clone(), ends: self.ends }
    }

    fn state(&self, game: &Game, number: u64) -> update::Auction {
        let (vault, world) = (&game.world[self.vault], &game.world);
        update::Auction {
            number,
            name: full_name(world, vault.items()[0]),
            seller: match &self.seller {
                Seller::Player(name) => name.to_string(),
                Seller::Keeper(vnum) => {
                    world.atlas.mobiles.get(vnum).map_or("a keeper".into(), |keeper| keeper.name.clone())
                }
            },
            bidder: self.bidder.as_ref().map(PlayerName::to_string),
            // Each bid must beat the last by a twentieth, or an auction could be drawn out a coin at a time.
            least_bid: if self.bidder.is_some() {
                vault.gold().0 + (vault.gold().0 / 20).max(1)
            } else {
                self.reserve.0
            },
            seconds: self.ends.since(world.now).whole_seconds(),
        }
    }
}

pub(super) fn file(game: &mut Game, number: u64, auction: Auction) {
    let left = auction.ends.since(game.world.now);
    game.after(if left > LAST_CALL { Span(left.0 - LAST_CALL.0) } else { left }, Timer::Auction(number));
    game.exchange.holders.insert(auction.vault, Holder::Auction(number));
    game.exchange.auctions.insert(number, auction);
    game.exchange.last_auction = game.exchange.last_auction.max(number);
}

#[derive(Clone)]
pub enum Order<'a> {
    List,
    Listen(bool),
    Show(u64),
    Cancel(u64),
    Sell(Pick<'a>, Option<Gold>),
}

pub fn grammar(input: &str) -> Parse<'_, Order<'_>> {
    alt((
        value(Order::List, (opt(keyword("list")), end)),
        terminated(on_off, end).map(Order::Listen),
        preceded(keyword("show"), cut(number)).map(Order::Show),
        preceded(keyword("cancel"), cut(number)).map(Order::Cancel),
        (pick_before("for"), cut(amount)).map(|(pick, reserve)| Order::Sell(pick, Some(reserve))),
        pick.map(|pick| Order::Sell(pick, None)),
    ))
    .parse(input)
}

pub fn auction(game: &mut Game, me: CharId, order: Order) -> Outcome {
    let seller = Seller::Player(game.player(me)?.name.clone());
    match order {
        Order::List => list(game, me),
        Order::Listen(on) => channels::channels(game, me, Some((Channel::Auction, Some(on)))),
        Order::Show(number) => {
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
        Order::Cancel(number) => {
            match find(game, Some(number))?.1 {
                auction if auction.seller != seller => refuse!("That is not your auction."),
                Auction { bidder: Some(bidder), .. } => refuse!("{bidder} has bid, so it must go on."),
                _ => close(game, number, "is withdrawn"),
            }
            Ok(())
        }
        Order::Sell(pick, reserve) => {
            crate::game::commands::must_have_voice(game, me)?;
            let item = game.find_one_carried(me, &pick)?;
            let auctions = &game.exchange.auctions;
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

fn find(game: &Game, number: Option<u64>) -> Outcome<(u64, &Auction)> {
    let auctions = &game.exchange.auctions;
    let found = number.map_or(auctions.first_key_value(), |number| auctions.get_key_value(&number));
    match found {
        Some(_) if number.is_none() && auctions.len() > 1 => {
            refuse!("Several auctions are open. Say which: 'bid NUMBER GOLD'.")
        }
        Some((&number, auction)) => Ok((number, auction)),
        None => refuse!("There is no such auction; it may have ended. Type 'auction'."),
    }
}

pub fn states(game: &Game) -> Vec<update::Auction> {
    game.exchange.auctions.iter().map(|(&number, auction)| auction.state(game, number)).collect()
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

/// To the channel, and to those concerned even if they have muted it, once it is on disk.
fn announce(game: &mut Game, news: String, concerned: &[&PlayerName]) {
    let is_concerned = |id: CharId| concerned.iter().any(|name| name.as_str() == game.world[id].name());
    let listeners: Vec<CharId> =
        game.world.players().filter(|&id| channels::hears(game, id, Channel::Auction) || is_concerned(id)).collect();
    let update = Update::Auctions(states(game));
    listeners.iter().for_each(|&listener| game.tell(listener, update.clone()));
    saving::announce(game, listeners, Style::Channel.on("[auction] ").and(Text::from(news).capitalised()));
}

fn open(game: &mut Game, vault: VaultId, seller: Seller, reserve: Gold) -> u64 {
    let (number, time) = (game.exchange.last_auction + 1, Span::seconds(game.settings.auction.seconds));
    let auction = Auction { vault, seller, reserve, bidder: None, ends: game.world.now + time };
    let update::Auction { seller, name, .. } = auction.state(game, number);
    file(game, number, auction);
    announce(
        game,
        format!("{seller} offers {name} as number {number}, for {time}.\nType 'bid {number} GOLD', from {reserve} up."),
        &[],
    );
    number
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
        account::pay(game, outbid, Purse::Vault(vault), top, &[]);
        game.tell_named(
            outbid,
            Style::Notice.on(format!("You are outbid for {}, and get back {}.", state.name, top.coins())),
        );
    }
    let soonest_end = game.world.now + LAST_CALL;
    let Some(auction) = game.exchange.auctions.get_mut(&number) else { return Ok(()) };
    let extension = if auction.ends < soonest_end { format!(" It now ends in {LAST_CALL}.") } else { String::new() };
    (auction.bidder, auction.ends) = (Some(bidder.clone()), auction.ends.max(soonest_end));
    announce(game, format!("{bidder} bids {gold} for {} (number {number}).{extension}", state.name), &[&bidder]);
    Ok(())
}

pub fn tick(game: &mut Game, number: u64) {
    let Some(auction) = game.exchange.auctions.get(&number) else { return };
    let (left, state) = (auction.ends.since(game.world.now), auction.state(game, number));
    if left == Span(0) {
        return close(game, number, "goes unsold");
    }
    game.after(left, Timer::Auction(number));
    announce(
        game,
        format!("last call for {}: {left} left. To bid: 'bid {number} {}'.", state.name, state.least_bid),
        &[],
    );
}

/// By order of the staff: the bid and the item go back.
pub fn call_off(game: &mut Game, number: u64, may_touch: impl Fn(&Game, &PlayerName) -> Outcome) -> Outcome {
    let auction = find(game, Some(number))?.1;
    auction.concerns().try_for_each(|name| may_touch(game, name))?;
    let vault = auction.vault;
    if let Some(bidder) = game.exchange.auctions.get_mut(&number).and_then(|auction| auction.bidder.take()) {
        account::pay(game, &bidder, Purse::Vault(vault), game.world[vault].gold(), &[]);
        game.tell_named(&bidder, Style::Notice.on("You get back your bid."));
    }
    close(game, number, "is withdrawn by the staff");
    Ok(())
}

fn close(game: &mut Game, number: u64, if_no_bid: &str) {
    let Some(auction) = game.exchange.auctions.remove(&number) else { return };
    let update::Auction { name, seller: seller_name, .. } = auction.state(game, number);
    let Auction { vault, seller, bidder, .. } = auction;
    let (item, price) = (game.world[vault].items()[0], game.world[vault].gold());
    if let Some(winner) = &bidder {
        audit::record_by(
            game,
            winner.to_string(),
            audit::Kind::Sale,
            format!("bought {name} from {seller_name} at auction, for {}", price.coins()),
        );
        account::pay(game, winner, Purse::Vault(vault), Gold::NONE, &[item]);
    }
    let unsold = game.world[vault].items().to_vec();
    match &seller {
        Seller::Player(seller) => account::pay(game, seller, Purse::Vault(vault), price, &unsold),
        Seller::Keeper(keeper) => {
            let shop = game.world.atlas.shops.iter().find(|shop| shop.keeper == Some(*keeper)).cloned();
            let till = till::open(game, *keeper, shop.as_deref());
            game.world.pour_gold(Purse::Vault(vault), Purse::Vault(till), price);
            unsold.into_iter().for_each(|item| game.world.destroy_item(item));
        }
    }
    close_vault(game, vault);
    let news = bidder
        .as_ref()
        .map_or(format!("{name} {if_no_bid}."), |winner| format!("sold: {name}, to {winner} for {}.", price.coins()));
    let concerned: Vec<&PlayerName> =
        bidder.iter().chain(if let Seller::Player(name) = &seller { Some(name) } else { None }).collect();
    announce(game, news, &concerned);
    if let (Some(winner), seller) = (&bidder, &seller) {
        saving::announce(game, Vec::from_iter(game.online(winner)), format!("You have won {name}.").into());
        let seller = if let Seller::Player(name) = seller { game.online(name) } else { None };
        saving::announce(game, Vec::from_iter(seller), format!("You are paid {}.", price.coins()).into());
    }
}

pub fn await_keepers_turn(game: &mut Game) {
    game.after(Span::minutes(game.settings.auction.keeper_minutes), Timer::KeepersAuction);
}

/// Now and then a keeper puts up one of the things that its shop lists for auction.
pub fn keepers_turn(game: &mut Game) {
    await_keepers_turn(game);
    let atlas = &game.world.atlas;
    let lots = atlas.shops.iter().flat_map(|shop| {
        shop.auctions.iter().filter_map(|vnum| Some((shop.keeper?, atlas.objects.get(vnum)?.clone())))
    });
    let Some((keeper, proto)) = lots.collect::<Vec<_>>().choose(&mut game.random).cloned() else { return };
    if game.world.players().next().is_some() && game.exchange.auctions.len() < MAX_OPEN {
        let vault = game.world.create_vault();
        game.world.create_object(&proto, Place::Vault(vault));
        open(game, vault, Seller::Keeper(keeper), proto.value.max(Gold(1)));
    }
}
