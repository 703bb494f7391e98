//! Auctions. The item and the top bid are in a vault, so the sale needs neither party to be there at its end.

pub mod commands;
mod keepers;
mod page;
mod saved;

use std::collections::BTreeMap;

pub use keepers::start_keepers_auction;

use crate::game::core::feature::{StateKind, VaultKind, Verdict, ensure};
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Happening, Outcome, Timer, audit_log, saving};
use crate::game::engine::exchange::numbers::{self, Series};
use crate::game::engine::exchange::{self, payouts, tills};
use crate::game::engine::talk::channels;
use crate::game::engine::things::describe::full_name;
use crate::game::engine::things::disposal;
use crate::rules::{Channel, Gold, PlayerName, Pulse, Span, Vnum};
use crate::text::page::WindowName;
use crate::text::update::{self, Update};
use crate::text::{Style, Text};
use crate::world::{CharId, ItemId, Purse, VaultId, World};

/// There is a last call this long before the end, and a later bid puts the end this far off again.
const LAST_CALL: Span = Span::seconds(20);
const MAX_OPEN: usize = 30;
const NO_SUCH_AUCTION: &str = "There is no such auction; it may have ended. Type 'auction'.";

pub const FEATURE: Feature = Feature {
    name: "auctions",
    states: &[StateKind::of::<Auctions>()],
    vaults: &[VaultKind::of::<saved::SavedAuction>()],
    hears: Some(hear),
    answers: Answers {
        may_delete: Some(may_delete),
        offer_actions: Some(page::offer),
        fill_window: Some((WindowName::Auctions, page::sheet)),
        ..Answers::NONE
    },
    audit: Some(audit),
    ..Feature::NONE
};

/// The auctions that are under way.
#[derive(Default)]
struct Auctions {
    open: BTreeMap<u64, Auction>,
    /// The highest number that has been in use since the server started.
    last_number: u64,
    /// When an auction last ended.
    last_ended: Option<Pulse>,
}

impl Game {
    fn auctions(&self) -> &Auctions {
        self.states.get()
    }

    fn auctions_mut(&mut self) -> &mut Auctions {
        self.states.get_mut()
    }
}

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Started => keepers::schedule_keepers_turn(game),
        Happening::AllStateWanted(me) if game.is_subscribed(me) => game.tell(me, Update::Auctions(states(game))),
        Happening::Renamed { old, new } => rename(game, old, new),
        Happening::Removed(name) => {
            for number in auctions_involving(game, name) {
                withdraw(game, number);
            }
        }
        _ => {}
    }
}

/// The numbers of the auctions in which the player is the seller or the top bidder.
fn auctions_involving(game: &Game, name: &PlayerName) -> Vec<u64> {
    let mut numbers = Vec::new();
    for (&number, auction) in &game.auctions().open {
        if auction.players().any(|other| other == name) {
            numbers.push(number);
        }
    }
    numbers
}

fn rename(game: &mut Game, old: &PlayerName, new: &PlayerName) {
    for auction in game.states.get_mut::<Auctions>().open.values_mut() {
        if auction.bidder.as_ref() == Some(old) {
            auction.bidder = Some(new.clone());
        }
        if auction.seller.player() == Some(old) {
            auction.seller = Seller::Player(new.clone());
        }
        game.world.touch_vault(auction.vault);
    }
}

fn may_delete(game: &Game, name: &PlayerName) -> Outcome {
    if !auctions_involving(game, name).is_empty() {
        return Err(exchange::HAS_DEALINGS.into());
    }
    Ok(())
}

fn audit(game: &Game) -> Verdict {
    for (&number, auction) in &game.auctions().open {
        ensure(game.world.has_vault(auction.vault), "an auction has no vault")?;
        let vault = &game.world[auction.vault];
        ensure(vault.items().len() == 1, "an auction does not hold just its item")?;
        let holds_gold = vault.gold() > Gold::NONE;
        ensure(auction.bidder.is_some() == holds_gold, "a bid and its gold have come apart")?;
        ensure(game.timers.is_set(Timer::Auction(number)), "an auction would never end")?;
    }
    Ok(())
}

/// One auction. Its vault holds the item and the top bid.
struct Auction {
    vault: VaultId,
    seller: Seller,
    /// The least that the first bid may be.
    reserve: Gold,
    bidder: Option<PlayerName>,
    ends: Pulse,
}

/// Who has put an item up for auction.
#[derive(Clone, PartialEq)]
enum Seller {
    Player(PlayerName),
    /// A shopkeeper, by the vnum of its mobile.
    Keeper(Vnum),
}

impl Seller {
    fn player(&self) -> Option<&PlayerName> {
        match self {
            Seller::Player(name) => Some(name),
            Seller::Keeper(_) => None,
        }
    }

    fn name(&self, world: &World) -> String {
        match self {
            Seller::Player(name) => name.to_string(),
            Seller::Keeper(vnum) => match world.atlas.mobiles.get(vnum) {
                Some(keeper) => keeper.name.clone(),
                None => "a keeper".into(),
            },
        }
    }
}

impl Auction {
    /// The players with a stake in it: the top bidder, and the seller unless that is a keeper.
    fn players(&self) -> impl Iterator<Item = &PlayerName> {
        self.bidder.iter().chain(self.seller.player())
    }

    fn item(&self, world: &World) -> ItemId {
        world[self.vault].items()[0]
    }

    fn item_name(&self, world: &World) -> String {
        full_name(world, self.item(world))
    }

    fn top_bid(&self, world: &World) -> Gold {
        world[self.vault].gold()
    }

    /// Each bid must beat the last by a twentieth, or an auction could be drawn out a coin at a time.
    fn least_bid(&self, world: &World) -> u64 {
        if self.bidder.is_none() {
            return self.reserve.0;
        }
        let Gold(top) = self.top_bid(world);
        let raise = (top / 20).max(1);
        top + raise
    }

    fn time_left(&self, world: &World) -> Span {
        self.ends.since(world.now)
    }

    /// The auction as a client is told of it.
    fn state(&self, world: &World, number: u64) -> update::Auction {
        update::Auction {
            number,
            name: self.item_name(world),
            seller: self.seller.name(world),
            bidder: self.bidder.as_ref().map(PlayerName::to_string),
            least_bid: self.least_bid(world),
            seconds: self.time_left(world).whole_seconds(),
        }
    }
}

/// Lists a new or restored auction, and sets its timer for the last call, or for the end if the call is past.
fn register(game: &mut Game, number: u64, auction: Auction) {
    let time_left = auction.time_left(&game.world);
    let wait = if time_left > LAST_CALL { Span(time_left.0 - LAST_CALL.0) } else { time_left };
    game.after(wait, Timer::Auction(number));

    let auctions = game.auctions_mut();
    auctions.open.insert(number, auction);
    auctions.last_number = auctions.last_number.max(number);
}

fn find(game: &Game, number: u64) -> Outcome<&Auction> {
    let auction = game.auctions().open.get(&number).ok_or(NO_SUCH_AUCTION)?;
    Ok(auction)
}

fn states(game: &Game) -> Vec<update::Auction> {
    game.auctions().open.iter().map(|(&number, auction)| auction.state(&game.world, number)).collect()
}

/// Tells the news to the channel once it is on disk. Those who are `involved` hear it even if they have muted that.
fn broadcast(game: &mut Game, news: String, involved: &[&PlayerName]) {
    let is_involved = |id: CharId| involved.iter().any(|name| name.as_str() == game.world[id].name());
    let is_listening = |&id: &CharId| channels::hears(game, id, &Channel::AUCTION) || is_involved(id);
    let listeners: Vec<CharId> = game.world.players().filter(is_listening).collect();
    let update = Update::Auctions(states(game));
    for &listener in &listeners {
        game.tell(listener, update.clone());
    }
    let message = Style::Channel.on("[auction] ").and(Text::from(news).capitalised());
    saving::tell_once_saved(game, listeners, message);
}

/// Starts an auction of the item in the vault, and returns its number.
fn open(game: &mut Game, vault: VaultId, seller: Seller, reserve: Gold) -> u64 {
    let number = numbers::next(game, Series::Auctions, game.auctions().last_number);
    let time = Span::seconds(game.settings.auction.seconds);
    let auction = Auction { vault, seller, reserve, bidder: None, ends: game.world.now + time };
    let seller = auction.seller.name(&game.world);
    let item = auction.item_name(&game.world);
    register(game, number, auction);
    let news = format!(
        "{seller} offers {item} as number {number}, for {time}.\nType 'bid {number} {}', from {reserve} up.",
        game.world.words().gold.to_uppercase()
    );
    broadcast(game, news, &[]);
    number
}

/// Runs when an auction's timer is due. It ends the auction if its time is up, and otherwise gives the last call.
pub fn tick(game: &mut Game, number: u64) {
    let Some(auction) = game.auctions().open.get(&number) else { return };
    let time_left = auction.time_left(&game.world);
    if time_left == Span(0) {
        close(game, number, "goes unsold");
        return;
    }
    let item = auction.item_name(&game.world);
    let least_bid = auction.least_bid(&game.world);
    game.after(time_left, Timer::Auction(number));
    broadcast(game, format!("last call for {item}: {time_left} left. To bid: 'bid {number} {least_bid}'."), &[]);
}

/// Ends an auction by order of the staff, if `may_touch` allows that for each player with a stake in it.
pub fn call_off(game: &mut Game, number: u64, may_touch: impl Fn(&Game, &PlayerName) -> Outcome) -> Outcome {
    let auction = find(game, number)?;
    for name in auction.players() {
        may_touch(game, name)?;
    }
    withdraw(game, number);
    Ok(())
}

/// Ends an auction with no sale. The bid and the item go back.
fn withdraw(game: &mut Game, number: u64) {
    let Some(auction) = game.auctions_mut().open.get_mut(&number) else { return };
    let vault = auction.vault;
    if let Some(bidder) = auction.bidder.take() {
        let top_bid = game.world[vault].gold();
        payouts::pay(game, &bidder, Purse::Vault(vault), top_bid, &[]);
        game.tell_named(&bidder, Style::Notice.on("You get back your bid."));
    }
    close(game, number, "is withdrawn by the staff");
}

/// Ends an auction, with a sale if anyone has bid. If nobody has, `if_no_bid` follows the item's name in the news.
fn close(game: &mut Game, number: u64, if_no_bid: &str) {
    let Some(auction) = game.auctions_mut().open.remove(&number) else { return };
    game.auctions_mut().last_ended = Some(game.world.now);
    let item = auction.item(&game.world);
    let item_name = auction.item_name(&game.world);
    let price = auction.top_bid(&game.world);
    if let Some(winner) = &auction.bidder {
        let seller = auction.seller.name(&game.world);
        let entry = format!("bought {item_name} from {seller} at auction, for {}", game.world.coins(price));
        audit_log::record_by(game, winner.to_string(), audit_log::Kind::Sale, entry);
        payouts::pay(game, winner, Purse::Vault(auction.vault), Gold::NONE, &[item]);
    }
    pay_seller(game, &auction, price);
    game.world.remove_vault(auction.vault);

    let involved: Vec<&PlayerName> = auction.players().collect();
    let Some(winner) = &auction.bidder else {
        broadcast(game, format!("{item_name} {if_no_bid}."), &involved);
        return;
    };
    broadcast(game, format!("sold: {item_name}, to {winner} for {}.", game.world.coins(price)), &involved);
    confirm_if_online(game, winner, format!("You have won {item_name}."));
    if let Some(seller) = auction.seller.player() {
        confirm_if_online(game, seller, format!("You are paid {}.", game.world.coins(price)));
    }
}

/// Gives the seller what is left in the vault: the price, or the unsold item. A keeper's unsold item is destroyed.
fn pay_seller(game: &mut Game, auction: &Auction, price: Gold) {
    let purse = Purse::Vault(auction.vault);
    let unsold = game.world[auction.vault].items().to_vec();
    match &auction.seller {
        Seller::Player(seller) => payouts::pay(game, seller, purse, price, &unsold),
        Seller::Keeper(keeper) => {
            let shop = game.world.atlas.shops.iter().find(|shop| shop.keeper == Some(*keeper)).cloned();
            let till = tills::open(game, *keeper, shop.as_deref());
            game.world.move_gold_up_to(purse, Purse::Vault(till), price);
            for item in unsold {
                disposal::discard(game, item);
            }
        }
    }
}

fn confirm_if_online(game: &mut Game, name: &PlayerName, message: String) {
    if let Some(id) = game.online(name) {
        saving::tell_once_saved(game, vec![id], message.into());
    }
}
