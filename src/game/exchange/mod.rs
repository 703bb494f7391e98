//! Goods changing hands: trade, shops, the market, auctions and the bank. `swap` moves the goods for all of them.

pub mod account;
pub mod auction;
pub mod bank;
pub mod market;
mod pets;
pub mod shop;
pub mod till;
pub mod trade;
mod window;

use std::collections::BTreeMap;

use super::things::limits;
use super::{Game, Outcome};
use crate::area::RoomFlag;
use crate::record::Terms;
use crate::rules::{Gold, PlayerName, Vnum};
use crate::text::{update, words};
use crate::world::{CharId, GoldError, ItemId, Place, Purse, VaultId, World};

/// Whatever is held for anyone is in a vault of the world's. These say on what terms.
#[derive(Default)]
pub struct Exchange {
    accounts: BTreeMap<PlayerName, account::Account>,
    tills: BTreeMap<Vnum, till::Till>,
    listings: BTreeMap<u64, market::Listing>,
    auctions: BTreeMap<u64, auction::Auction>,
    /// The way back from a vault to its entry above.
    holders: BTreeMap<VaultId, Holder>,
    /// A number is not used again while the server runs, so a line typed late cannot buy the wrong thing.
    last_listing: u64,
    last_auction: u64,
    trades: trade::Trades,
}

enum Holder {
    Account(PlayerName),
    Till(Vnum),
    Listing(u64),
    Auction(u64),
}

impl Exchange {
    pub fn has_dealings_with(&self, name: &PlayerName) -> bool {
        self.accounts.contains_key(name)
            || self.listings.values().any(|listing| listing.seller == *name)
            || self.auctions.values().any(|auction| auction.concerns().any(|other| other == name))
    }
    pub fn terms(&self, vault: VaultId) -> Option<Terms> {
        Some(match self.holders.get(&vault)? {
            Holder::Account(owner) => Terms::Account { owner: owner.clone(), xp: self.accounts[owner].xp },
            Holder::Till(keeper) => Terms::Till { keeper: *keeper, filled_at: self.tills[keeper].filled_at },
            Holder::Listing(number) => self.listings[number].terms(*number),
            Holder::Auction(number) => self.auctions[number].terms(*number),
        })
    }
}

pub fn restore(game: &mut Game, vault: VaultId, terms: Terms) {
    match terms {
        Terms::Account { owner, xp } => account::file(game, owner, account::Account { vault, xp }),
        Terms::Till { keeper, filled_at } => till::file(game, keeper, till::Till { vault, filled_at }),
        Terms::Listing { number, seller, price } => {
            market::file(game, number, market::Listing { vault, seller, price: price.into() })
        }
        Terms::Auction { number, seller, reserve, bidder, ends } => {
            auction::file(game, number, auction::Auction { vault, seller: seller.into(), reserve, bidder, ends });
        }
        Terms::Party { name, xp, members } => super::party::restore(game, vault, name, xp, members),
    }
}

fn close_vault(game: &mut Game, vault: VaultId) {
    game.exchange.holders.remove(&vault);
    game.world.remove_vault(vault);
}

/// One side of an exchange, and what it gives.
pub struct Side {
    party: Trader,
    items: Vec<ItemId>,
    gold: Gold,
}

#[derive(Clone, Copy)]
enum Trader {
    Person(CharId),
    /// A keeper sells from its own hands as well as from its till.
    Vault(VaultId, Option<CharId>),
}

impl Side {
    fn person(who: CharId, items: Vec<ItemId>, gold: Gold) -> Side {
        Side { party: Trader::Person(who), items, gold }
    }

    fn vault(vault: VaultId, items: Vec<ItemId>, gold: Gold) -> Side {
        Side { party: Trader::Vault(vault, None), items, gold }
    }

    fn place_and_purse(&self) -> (Place, Purse) {
        match self.party {
            Trader::Person(who) => (Place::Carried(who), Purse::Character(who)),
            Trader::Vault(vault, _) => (Place::Vault(vault), Purse::Vault(vault)),
        }
    }

    /// Whether this side can give what it has put up, and take what `other` has. Refusals are worded for `reader`.
    fn check(&self, game: &Game, reader: CharId, other: &Side) -> Outcome {
        let (world, (place, purse)) = (&game.world, self.place_and_purse());
        let (Trader::Person(who) | Trader::Vault(_, Some(who))) = self.party else {
            return self.check_holds(world, &[place]);
        };
        self.check_holds(world, &[place, Place::Carried(who)])?;
        match world.weigh_gold(purse, other.place_and_purse().1, self.gold) {
            Err(GoldError::NotEnough { has }) if who == reader => {
                refuse!("That takes {}, and you have only {has}.", self.gold.coins())
            }
            Err(GoldError::NotEnough { has }) => {
                refuse!("{} cannot pay {}, having only {has}.", world[who].name(), self.gold.coins())
            }
            weighed => weighed?,
        };
        if let Trader::Person(_) = self.party {
            self.items.iter().try_for_each(|&item| limits::may_part_with(game, item))?;
            limits::room_for(world, reader, who, &other.items, &self.items)?;
        }
        Ok(())
    }

    fn check_holds(&self, world: &World, places: &[Place]) -> Outcome {
        let is_held = |&item: &ItemId| world.item(item).is_some_and(|item| places.contains(&item.place()));
        if self.items.iter().all(is_held) { Ok(()) } else { refuse!("Something in the bargain is not there any more.") }
    }
}

/// Checks both sides, and then moves everything or nothing.
fn swap(game: &mut Game, reader: CharId, sides: [&Side; 2]) -> Outcome {
    let both_ways = [(sides[0], sides[1]), (sides[1], sides[0])];
    for (giver, taker) in both_ways {
        giver.check(game, reader, taker)?;
        game.world.weigh_gold(giver.place_and_purse().1, taker.place_and_purse().1, giver.gold)?;
    }
    for (giver, taker) in both_ways {
        let (place, purse) = taker.place_and_purse();
        game.world.move_gold(giver.place_and_purse().1, purse, giver.gold).expect("both purses were weighed");
        giver.items.iter().for_each(|&item| game.world.move_item(item, place));
    }
    Ok(())
}

/// Moves what `me` gives into a new vault.
fn escrow(game: &mut Game, me: CharId, item: ItemId) -> Outcome<VaultId> {
    limits::may_part_with(game, item)?;
    let vault = game.world.create_vault();
    swap(game, me, [&Side::person(me, vec![item], Gold::NONE), &Side::vault(vault, Vec::new(), Gold::NONE)])
        .inspect_err(|_| game.world.remove_vault(vault))?;
    Ok(vault)
}

/// Imported worlds flag no banks or markets. Where there is none at all, the start room serves.
fn must_be_at(game: &Game, me: CharId, flag: RoomFlag) -> Outcome {
    if game.world.room_of(me).has(flag) {
        return Ok(());
    }
    let nearest = game
        .world
        .atlas
        .rooms
        .values()
        .filter(|room| room.has(flag))
        .min_by_key(|room| room.zone != game.world.room_of(me).proto.zone);
    match nearest {
        None if game.world[me].room() == game.start_room => Ok(()),
        place => refuse!(
            "You must be at a {flag} for that. There is one at {}.",
            place.unwrap_or(&game.world[game.start_room].proto).name.plain()
        ),
    }
}

/// "a sword, a tooth (x3) and 5 coins".
pub fn describe(world: &World, items: &[ItemId], gold: Gold, if_nothing: &str) -> String {
    let mut parts = words::tally(items.iter().map(|&item| full_name(world, item)));
    parts.extend((gold > Gold::NONE).then(|| gold.coins()));
    if parts.is_empty() { if_nothing.into() } else { words::list(parts) }
}

/// With all that a buyer must know: what it holds, and whether it is used up.
fn full_name(world: &World, id: ItemId) -> String {
    let item = &world[id];
    match item.contents() {
        [] if item.is_used_up() => {
            format!("{} ({})", item.name(), if item.liquid.is_some() { "empty" } else { "spent" })
        }
        [] => item.name().into(),
        contents => format!("{} (holding {})", item.name(), describe(world, contents, Gold::NONE, "")),
    }
}

pub fn thing(world: &World, id: ItemId) -> update::Thing {
    let contents = world[id].contents().iter().map(|&inner| thing(world, inner)).collect();
    update::Thing { id: world[id].serial().0.to_string(), name: world[id].name().into(), contents }
}

/// For `market show` and the like.
fn particulars(world: &World, item: ItemId) -> String {
    let facts = super::things::facts::of(&world[item]).unwrap_or_default();
    format!("{}\n{facts}", words::capitalised(&full_name(world, item)))
}
