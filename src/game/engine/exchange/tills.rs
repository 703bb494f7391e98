//! A keeper's purse and second-hand stock. It belongs to the kind of mobile, so it outlives any one of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::area::Shop;
use crate::game::core::feature::{StateKind, VaultKind, VaultTerms, Verdict, ensure};
use crate::game::core::{Feature, Game};
use crate::game::engine::things::disposal::{self, Fate};
use crate::record::{Section, format1};
use crate::rules::{Gold, Pulse, Span, Vnum};
use crate::world::{ItemId, Purse, VaultId};

const REFILLED_EVERY: Span = Span::GAME_HOUR.times(24);
/// Past this, the oldest second-hand goods are scrapped.
const MAX_STOCK: usize = 60;

pub const FEATURE: Feature = Feature {
    name: "tills",
    states: &[StateKind::of::<Tills>()],
    vaults: &[VaultKind::of::<SavedTill>()],
    audit: Some(audit),
    ..Feature::NONE
};

/// The till of each keeper that has done business.
#[derive(Default)]
struct Tills {
    by_keeper: BTreeMap<Vnum, Till>,
    keepers: BTreeMap<VaultId, Vnum>,
}

/// One keeper's vault, and when its gold was last brought up to the shop's purse.
struct Till {
    vault: VaultId,
    filled_at: Pulse,
}

/// The terms of a keeper's vault.
#[derive(Serialize, Deserialize)]
enum SavedTill {
    V1(format1::Till),
}

impl Section for SavedTill {
    const NAME: &'static str = "till";
}

impl VaultTerms for SavedTill {
    fn of(game: &Game, vault: VaultId) -> Option<SavedTill> {
        let tills = game.states.get::<Tills>();
        let &keeper = tills.keepers.get(&vault)?;
        let filled_at = tills.by_keeper[&keeper].filled_at;
        Some(SavedTill::V1(format1::Till { keeper, filled_at }))
    }

    fn restore(self, game: &mut Game, vault: VaultId) {
        let SavedTill::V1(format1::Till { keeper, filled_at }) = self;
        insert_till(game, keeper, Till { vault, filled_at });
    }
}

fn audit(game: &Game) -> Verdict {
    let Tills { by_keeper, keepers } = game.states.get();
    for (keeper, till) in by_keeper {
        ensure(keepers.get(&till.vault) == Some(keeper), "a till is filed under the wrong keeper")?;
        ensure(game.world.has_vault(till.vault), "a till has no vault")?;
    }
    Ok(())
}

fn insert_till(game: &mut Game, keeper: Vnum, till: Till) {
    let tills = game.states.get_mut::<Tills>();
    tills.keepers.insert(till.vault, keeper);
    tills.by_keeper.insert(keeper, till);
}

/// Opens the till if it is new, and brings its gold back up to the shop's purse once a game day.
pub fn open(game: &mut Game, keeper: Vnum, shop: Option<&Shop>) -> VaultId {
    let now = game.world.now;
    let vault = match game.states.get::<Tills>().by_keeper.get(&keeper) {
        Some(till) if now.since(till.filled_at) < REFILLED_EVERY => return till.vault,
        Some(till) => till.vault,
        None => game.world.create_vault(),
    };
    let full = shop.map_or(Gold::NONE, |shop| shop.purse);
    let lacking = full.checked_sub(game.world[vault].gold()).unwrap_or(Gold::NONE);
    game.world.mint(Purse::Vault(vault), lacking);
    game.world.touch_vault(vault);
    insert_till(game, keeper, Till { vault, filled_at: now });
    vault
}

/// Destroys what a till need not keep: the shop's own wares, which are in endless supply, and any surplus stock.
pub fn tidy(game: &mut Game, vault: VaultId, shop: &Shop) {
    let is_own_ware = |item: &ItemId| game.world[*item].vnum().is_some_and(|vnum| shop.sells.contains(&vnum));
    let (own_wares, second_hand): (Vec<_>, Vec<_>) = game.world[vault].items().iter().copied().partition(is_own_ware);
    for item in own_wares {
        disposal::destroy(game, item, Fate::Scrapped);
    }
    let surplus = second_hand.len().saturating_sub(MAX_STOCK);
    for &item in &second_hand[..surplus] {
        disposal::destroy(game, item, Fate::Scrapped);
    }
}
