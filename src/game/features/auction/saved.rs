//! How an auction is saved.

use serde::{Deserialize, Serialize};

use super::{Auction, Seller, register};
use crate::game::core::Game;
use crate::game::core::feature::VaultTerms;
use crate::record::{Section, format1};
use crate::world::VaultId;

/// The terms of an auction's vault.
#[derive(Serialize, Deserialize)]
pub enum SavedAuction {
    V1(format1::Auction),
}

impl Section for SavedAuction {
    const NAME: &'static str = "auction";
}

impl VaultTerms for SavedAuction {
    fn of(game: &Game, vault: VaultId) -> Option<SavedAuction> {
        let (&number, auction) = game.auctions().open.iter().find(|(_, auction)| auction.vault == vault)?;
        let seller = match auction.seller.clone() {
            Seller::Player(name) => format1::Seller::Player(name),
            Seller::Keeper(vnum) => format1::Seller::Keeper(vnum),
        };
        Some(SavedAuction::V1(format1::Auction {
            number,
            seller,
            reserve: auction.reserve,
            bidder: auction.bidder.clone(),
            ends: auction.ends,
        }))
    }

    fn restore(self, game: &mut Game, vault: VaultId) {
        let SavedAuction::V1(saved) = self;
        let seller = match saved.seller {
            format1::Seller::Player(name) => Seller::Player(name),
            format1::Seller::Keeper(vnum) => Seller::Keeper(vnum),
        };
        let auction = Auction { vault, seller, reserve: saved.reserve, bidder: saved.bidder, ends: saved.ends };
        register(game, saved.number, auction);
    }
}
