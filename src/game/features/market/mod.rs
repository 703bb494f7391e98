//! The market, where goods wait for a buyer while their seller is away. All markets share one list.

pub mod commands;
mod page;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::core::feature::{StateKind, VaultKind, VaultTerms, Verdict, ensure};
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Happening, Outcome};
use crate::game::engine::exchange::{self, payouts};
use crate::record::{Section, format1};
use crate::rules::{Gold, PlayerName};
use crate::text::page::WindowName;
use crate::world::{ItemId, VaultId, World};

pub const FEATURE: Feature = Feature {
    name: "market",
    states: &[StateKind::of::<Market>()],
    vaults: &[VaultKind::of::<SavedListing>()],
    hears: Some(hear),
    answers: Answers {
        may_delete: Some(may_delete),
        offer_actions: Some(page::offer),
        fill_window: Some((WindowName::Market, page::sheet)),
        ..Answers::NONE
    },
    audit: Some(audit),
    ..Feature::NONE
};

/// All that is for sale.
#[derive(Default)]
struct Market {
    listings: BTreeMap<u64, Listing>,
    numbers: BTreeMap<VaultId, u64>,
    /// The highest number that has been in use since the server started.
    last_number: u64,
}

/// One item that is for sale. It is alone in its vault.
struct Listing {
    vault: VaultId,
    seller: PlayerName,
    price: Price,
}

impl Listing {
    fn item(&self, world: &World) -> ItemId {
        world[self.vault].items()[0]
    }
}

/// What a seller wants for an item.
#[derive(Clone)]
enum Price {
    Gold(Gold),
    /// The object is given by its whole name, so that no junk with the same keyword will do.
    Item(String),
}

impl Price {
    fn words(&self, world: &World) -> String {
        match self {
            Price::Gold(gold) => world.coins(*gold),
            Price::Item(name) => name.clone(),
        }
    }
}

impl Game {
    fn market(&self) -> &Market {
        self.states.get()
    }

    fn market_mut(&mut self) -> &mut Market {
        self.states.get_mut()
    }
}

fn insert_listing(game: &mut Game, number: u64, listing: Listing) {
    let market = game.market_mut();
    market.numbers.insert(listing.vault, number);
    market.listings.insert(number, listing);
    market.last_number = market.last_number.max(number);
}

/// Removes a listing whose vault has been emptied.
fn remove_listing(game: &mut Game, number: u64) {
    if let Some(listing) = game.market_mut().listings.remove(&number) {
        game.market_mut().numbers.remove(&listing.vault);
        game.world.remove_vault(listing.vault);
    }
}

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Renamed { old, new } => {
            for listing in
                game.states.get_mut::<Market>().listings.values_mut().filter(|listing| listing.seller == *old)
            {
                listing.seller = new.clone();
                game.world.touch_vault(listing.vault);
            }
        }
        Happening::Removed(name) => {
            let theirs = game.market().listings.iter().filter(|(_, listing)| listing.seller == *name);
            let theirs: Vec<(u64, VaultId)> = theirs.map(|(&number, listing)| (number, listing.vault)).collect();
            for (number, vault) in theirs {
                payouts::hold_all(game, name, vault);
                remove_listing(game, number);
            }
        }
        _ => {}
    }
}

fn may_delete(game: &Game, name: &PlayerName) -> Outcome {
    if game.market().listings.values().any(|listing| listing.seller == *name) {
        return Err(exchange::HAS_DEALINGS.into());
    }
    Ok(())
}

fn audit(game: &Game) -> Verdict {
    let market = game.market();
    ensure(market.listings.len() == market.numbers.len(), "the index of listings is out of date")?;
    for (number, listing) in &market.listings {
        ensure(market.numbers.get(&listing.vault) == Some(number), "a listing is filed under the wrong number")?;
        ensure(game.world.has_vault(listing.vault), "a listing has no vault")?;
        let vault = &game.world[listing.vault];
        ensure(vault.items().len() == 1 && vault.gold() == Gold::NONE, "a listing does not hold just its item")?;
    }
    Ok(())
}

/// The terms of a listing's vault.
#[derive(Serialize, Deserialize)]
enum SavedListing {
    V1(format1::Listing),
}

impl Section for SavedListing {
    const NAME: &'static str = "listing";
}

impl VaultTerms for SavedListing {
    fn of(game: &Game, vault: VaultId) -> Option<SavedListing> {
        let &number = game.market().numbers.get(&vault)?;
        let listing = &game.market().listings[&number];
        let price = match listing.price.clone() {
            Price::Gold(gold) => format1::Price::Gold(gold),
            Price::Item(name) => format1::Price::Item(name),
        };
        Some(SavedListing::V1(format1::Listing { number, seller: listing.seller.clone(), price }))
    }

    fn restore(self, game: &mut Game, vault: VaultId) {
        let SavedListing::V1(saved) = self;
        let price = match saved.price {
            format1::Price::Gold(gold) => Price::Gold(gold),
            format1::Price::Item(name) => Price::Item(name),
        };
        insert_listing(game, saved.number, Listing { vault, seller: saved.seller, price });
    }
}
