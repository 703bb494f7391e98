//! A keeper's purse and second-hand stock. It belongs to the kind of mobile, so it outlives any one of them.

use super::Holder;
use crate::area::Shop;
use crate::game::Game;
use crate::rules::{Gold, Pulse, Span, Vnum};
use crate::world::{ItemId, Purse, VaultId};

const REFILLED_EVERY: Span = Span::GAME_HOUR.times(24);
/// Past this, the oldest second-hand goods are scrapped.
const MAX_STOCK: usize = 60;

pub struct Till {
    pub(super) vault: VaultId,
    pub(super) filled_at: Pulse,
}

pub(super) fn file(game: &mut Game, keeper: Vnum, till: Till) {
    game.exchange.holders.insert(till.vault, Holder::Till(keeper));
    game.exchange.tills.insert(keeper, till);
}

/// Opens the till if it is new, and brings its gold back up to the shop's purse once a game day.
pub(super) fn open(game: &mut Game, keeper: Vnum, shop: Option<&Shop>) -> VaultId {
    let (now, known) = (game.world.now, game.exchange.tills.get(&keeper).map(|till| (till.vault, till.filled_at)));
    let vault = known.map_or_else(|| game.world.create_vault(), |(vault, _)| vault);
    if known.is_none_or(|(_, filled_at)| now.since(filled_at) >= REFILLED_EVERY) {
        let lacking = shop.and_then(|shop| shop.purse.checked_sub(game.world[vault].gold())).unwrap_or(Gold::NONE);
        game.world.mint(Purse::Vault(vault), lacking);
        game.world.touch_vault(vault);
        file(game, keeper, Till { vault, filled_at: now });
    }
    vault
}

/// The shop's own wares go back on its endless shelf.
pub(super) fn tidy(game: &mut Game, vault: VaultId, shop: &Shop) {
    let is_own_ware = |item: &ItemId| game.world[*item].vnum().is_some_and(|vnum| shop.sells.contains(&vnum));
    let (own, others): (Vec<_>, Vec<_>) = game.world[vault].items().iter().copied().partition(is_own_ware);
    let too_many = others.len().saturating_sub(MAX_STOCK);
    own.into_iter().chain(others.into_iter().take(too_many)).for_each(|item| game.world.destroy_item(item));
}
