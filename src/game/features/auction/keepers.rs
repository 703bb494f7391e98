//! The auctions that shopkeepers start by themselves.

use rand::seq::IndexedRandom;

use super::{MAX_OPEN, Seller, open};
use crate::game::core::{Game, Timer};
use crate::rules::{Gold, Span};
use crate::world::Place;

pub(super) fn schedule_keepers_turn(game: &mut Game) {
    game.after(Span::minutes(game.settings.auction.keeper_minutes), Timer::KeepersAuction);
}

/// Now and then a keeper puts up one of the things that its shop lists for auction.
pub fn start_keepers_auction(game: &mut Game) {
    schedule_keepers_turn(game);
    let atlas = &game.world.atlas;
    let mut lots = Vec::new();
    for shop in &atlas.shops {
        let Some(keeper) = shop.keeper else { continue };
        for vnum in &shop.auctions {
            if let Some(proto) = atlas.objects.get(vnum) {
                lots.push((keeper, proto.clone()));
            }
        }
    }
    let Some((keeper, proto)) = lots.choose(&mut game.random) else { return };
    let is_anyone_playing = game.world.players().next().is_some();
    if is_anyone_playing && game.auctions().open.len() < MAX_OPEN {
        let vault = game.world.create_vault();
        game.world.create_object(proto, Place::Vault(vault));
        let reserve = proto.value.max(Gold(1));
        open(game, vault, Seller::Keeper(*keeper), reserve);
    }
}
