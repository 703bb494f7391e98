//! Auctions. The item and the top bid are in a vault, so the sale needs neither party to be there at its end.

pub mod commands;
mod saved;

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;

use crate::game::core::feature::{StateKind, VaultKind, Verdict, ensure};
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Happening, Outcome, Timer, audit_log, saving};
use crate::game::engine::exchange::{self, payouts, tills};
use crate::game::engine::talk::channels;
use crate::game::engine::things::describe::full_name;
use crate::rules::{Gold, PlayerName, Pulse, Span, Vnum};
use crate::text::update::{self, Update};
use crate::text::{Style, Text};
use crate::world::{Channel, CharId, Place, Purse, VaultId};

/// There is a last call this long before the end, and a later bid puts the end this far off again.
const LAST_CALL: Span = Span::seconds(20);
const MAX_OPEN: usize = 30;

pub const FEATURE: Feature = Feature {
    name: "auctions",
    states: &[StateKind::of::<Auctions>()],
    vaults: &[VaultKind::of::<saved::SavedAuction>()],
    hears: Some(hear),
    answers: Answers { may_delete: Some(may_delete), ..Answers::NONE },
    audit: Some(audit),
    ..Feature::NONE
};

/// The auctions that are under way.
#[derive(Default)]
struct Auctions {
    open: BTreeMap<u64, Auction>,
    /// A number is not used again while the server runs, so a line typed late cannot bid for the wrong thing.
    last_number: u64,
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
        Happening::Started => await_keepers_turn(game),
        Happening::AllStateWanted(me) if game.is_subscribed(me) => game.tell(me, Update::Auctions(states(game))),
        _ => {}
    }
}

fn may_delete(game: &Game, name: &PlayerName) -> Outcome {
    if game.auctions().open.values().flat_map(Auction::concerns).any(|other| other == name) {
        return Err(exchange::HAS_DEALINGS.into());
    }
    Ok(())
}

fn audit(game: &Game) -> Verdict {
    for (&number, auction) in &game.auctions().open {
        ensure(game.world.has_vault(auction.vault), "an auction has no vault")?;
        let vault = &game.world[auction.vault];
        ensure(vault.items().len() == 1, "an auction does not hold just its item")?;
        ensure(auction.bidder.is_some() == (vault.gold() > Gold::NONE), "a bid and its gold have come apart")?;
        ensure(game.timers.is_set(Timer::Auction(number)), "an auction would never end")?;
    }
    Ok(())
}

/// One auction. Its vault holds the item and the top bid.
struct Auction {
    vault: VaultId,
    seller: Seller,
    reserve: Gold,
    bidder: Option<PlayerName>,
    ends: Pulse,
}

#[derive(Clone, PartialEq)]
enum Seller {
    Player(PlayerName),
    Keeper(Vnum),
}

impl Auction {
    fn concerns(&self) -> impl Iterator<Item = &PlayerName> {
        self.bidder.iter().chain(if let Seller::Player(name) = &self.seller { Some(name) } else { None })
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

fn file(game: &mut Game, number: u64, auction: Auction) {
    let left = auction.ends.since(game.world.now);
    game.after(if left > LAST_CALL { Span(left.0 - LAST_CALL.0) } else { left }, Timer::Auction(number));

    game.auctions_mut().open.insert(number, auction);
    let auctions = game.auctions_mut();
    auctions.last_number = auctions.last_number.max(number);
}

fn find(game: &Game, number: Option<u64>) -> Outcome<(u64, &Auction)> {
    let auctions = &game.auctions().open;
    let found = number.map_or(auctions.first_key_value(), |number| auctions.get_key_value(&number));
    match found {
        Some(_) if number.is_none() && auctions.len() > 1 => {
            refuse!("Several auctions are open. Say which: 'bid NUMBER GOLD'.")
        }
        Some((&number, auction)) => Ok((number, auction)),
        None => refuse!("There is no such auction; it may have ended. Type 'auction'."),
    }
}

fn states(game: &Game) -> Vec<update::Auction> {
    game.auctions().open.iter().map(|(&number, auction)| auction.state(game, number)).collect()
}

/// To the channel, and to those concerned even if they have muted it, once it is on disk.
fn broadcast(game: &mut Game, news: String, concerned: &[&PlayerName]) {
    let is_concerned = |id: CharId| concerned.iter().any(|name| name.as_str() == game.world[id].name());
    let listeners: Vec<CharId> =
        game.world.players().filter(|&id| channels::hears(game, id, Channel::Auction) || is_concerned(id)).collect();
    let update = Update::Auctions(states(game));
    listeners.iter().for_each(|&listener| game.tell(listener, update.clone()));
    saving::tell_once_saved(game, listeners, Style::Channel.on("[auction] ").and(Text::from(news).capitalised()));
}

fn open(game: &mut Game, vault: VaultId, seller: Seller, reserve: Gold) -> u64 {
    let (number, time) = (game.auctions().last_number + 1, Span::seconds(game.settings.auction.seconds));
    let auction = Auction { vault, seller, reserve, bidder: None, ends: game.world.now + time };
    let update::Auction { seller, name, .. } = auction.state(game, number);
    file(game, number, auction);
    broadcast(
        game,
        format!("{seller} offers {name} as number {number}, for {time}.\nType 'bid {number} GOLD', from {reserve} up."),
        &[],
    );
    number
}

pub fn tick(game: &mut Game, number: u64) {
    let Some(auction) = game.auctions().open.get(&number) else { return };
    let (left, state) = (auction.ends.since(game.world.now), auction.state(game, number));
    if left == Span(0) {
        return close(game, number, "goes unsold");
    }
    game.after(left, Timer::Auction(number));
    broadcast(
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
    if let Some(bidder) = game.auctions_mut().open.get_mut(&number).and_then(|auction| auction.bidder.take()) {
        payouts::pay(game, &bidder, Purse::Vault(vault), game.world[vault].gold(), &[]);
        game.tell_named(&bidder, Style::Notice.on("You get back your bid."));
    }
    close(game, number, "is withdrawn by the staff");
    Ok(())
}

fn close(game: &mut Game, number: u64, if_no_bid: &str) {
    let Some(auction) = game.auctions_mut().open.remove(&number) else { return };
    let update::Auction { name, seller: seller_name, .. } = auction.state(game, number);
    let Auction { vault, seller, bidder, .. } = auction;
    let (item, price) = (game.world[vault].items()[0], game.world[vault].gold());
    if let Some(winner) = &bidder {
        audit_log::record_by(
            game,
            winner.to_string(),
            audit_log::Kind::Sale,
            format!("bought {name} from {seller_name} at auction, for {}", price.coins()),
        );
        payouts::pay(game, winner, Purse::Vault(vault), Gold::NONE, &[item]);
    }
    let unsold = game.world[vault].items().to_vec();
    match &seller {
        Seller::Player(seller) => payouts::pay(game, seller, Purse::Vault(vault), price, &unsold),
        Seller::Keeper(keeper) => {
            let shop = game.world.atlas.shops.iter().find(|shop| shop.keeper == Some(*keeper)).cloned();
            let till = tills::open(game, *keeper, shop.as_deref());
            game.world.pour_gold(Purse::Vault(vault), Purse::Vault(till), price);
            unsold.into_iter().for_each(|item| game.world.destroy_item(item));
        }
    }
    game.world.remove_vault(vault);
    let news = bidder
        .as_ref()
        .map_or(format!("{name} {if_no_bid}."), |winner| format!("sold: {name}, to {winner} for {}.", price.coins()));
    let concerned: Vec<&PlayerName> =
        bidder.iter().chain(if let Seller::Player(name) = &seller { Some(name) } else { None }).collect();
    broadcast(game, news, &concerned);
    if let (Some(winner), seller) = (&bidder, &seller) {
        saving::tell_once_saved(game, Vec::from_iter(game.online(winner)), format!("You have won {name}.").into());
        let seller = if let Seller::Player(name) = seller { game.online(name) } else { None };
        saving::tell_once_saved(game, Vec::from_iter(seller), format!("You are paid {}.", price.coins()).into());
    }
}

fn await_keepers_turn(game: &mut Game) {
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
    if game.world.players().next().is_some() && game.auctions().open.len() < MAX_OPEN {
        let vault = game.world.create_vault();
        game.world.create_object(&proto, Place::Vault(vault));
        open(game, vault, Seller::Keeper(keeper), proto.value.max(Gold(1)));
    }
}
