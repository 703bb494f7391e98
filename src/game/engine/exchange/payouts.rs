//! Paying players. What they cannot take, being away or having their hands full, is kept until they `collect` it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::core::feature::{StateKind, VaultKind, VaultTerms, Verdict, ensure};
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Happening, Outcome, saving};
use crate::game::engine::combat::experience;
use crate::game::engine::things::describe::describe;
use crate::game::engine::things::limits;
use crate::record::{Section, format1};
use crate::rules::{Gold, PlayerName};
use crate::text::Style;
use crate::world::{CharId, ItemId, Place, Purse, VaultId};

pub const FEATURE: Feature = Feature {
    name: "payouts",
    states: &[StateKind::of::<Debts>()],
    vaults: &[VaultKind::of::<SavedDebt>()],
    hears: Some(hear),
    answers: Answers { may_delete: Some(may_delete), ..Answers::NONE },
    audit: Some(audit),
    ..Feature::NONE
};

/// All that is owed to players.
#[derive(Default)]
struct Debts {
    by_owner: BTreeMap<PlayerName, Debt>,
    owners: BTreeMap<VaultId, PlayerName>,
}

/// What is owed to one player: the gold and items in a vault, and some XP.
struct Debt {
    vault: VaultId,
    xp: u64,
}

impl Game {
    fn debts(&self) -> &Debts {
        self.states.get()
    }

    fn debts_mut(&mut self) -> &mut Debts {
        self.states.get_mut()
    }
}

/// The terms of a vault that is kept for a player.
#[derive(Serialize, Deserialize)]
pub enum SavedDebt {
    V1(format1::Account),
}

impl Section for SavedDebt {
    const NAME: &'static str = "debt";
}

impl VaultTerms for SavedDebt {
    fn of(game: &Game, vault: VaultId) -> Option<SavedDebt> {
        let owner = game.debts().owners.get(&vault)?;
        Some(SavedDebt::V1(format1::Account { owner: owner.clone(), xp: game.debts().by_owner[owner].xp }))
    }

    fn restore(self, game: &mut Game, vault: VaultId) {
        let SavedDebt::V1(format1::Account { owner, xp }) = self;
        file(game, owner, Debt { vault, xp });
    }
}

fn hear(game: &mut Game, happening: Happening) {
    if let Happening::Entered(me) = happening {
        greet(game, me);
    }
}

fn may_delete(game: &Game, name: &PlayerName) -> Outcome {
    if game.debts().by_owner.contains_key(name) {
        return Err(super::HAS_DEALINGS.into());
    }
    Ok(())
}

fn audit(game: &Game) -> Verdict {
    let Debts { by_owner, owners } = game.debts();
    ensure(by_owner.len() == owners.len(), "the index of debts is out of date")?;
    for (owner, debt) in by_owner {
        ensure(owners.get(&debt.vault) == Some(owner), "a debt is filed under the wrong player")?;
        ensure(game.world.has_vault(debt.vault), "a debt has no vault")?;
    }
    Ok(())
}

fn file(game: &mut Game, owner: PlayerName, debt: Debt) {
    game.debts_mut().owners.insert(debt.vault, owner.clone());
    game.debts_mut().by_owner.insert(owner, debt);
}

fn vault_of(game: &mut Game, owner: &PlayerName) -> VaultId {
    if !game.debts().by_owner.contains_key(owner) {
        let vault = game.world.create_vault();
        file(game, owner.clone(), Debt { vault, xp: 0 });
    }
    game.debts().by_owner[owner].vault
}

fn close_if_empty(game: &mut Game, owner: &PlayerName) {
    let Some(&Debt { vault, xp }) = game.debts().by_owner.get(owner) else { return };
    if xp == 0 && game.world[vault].gold() == Gold::NONE && game.world[vault].items().is_empty() {
        game.debts_mut().by_owner.remove(owner);
        game.debts_mut().owners.remove(&vault);
        game.world.remove_vault(vault);
    }
}

/// Hands over what fits, if the player is in the game. Returns what did not fit.
fn hand_over(game: &mut Game, to: Option<CharId>, from: Purse, gold: Gold, items: &[ItemId]) -> (Gold, Vec<ItemId>) {
    let Some(to) = to else { return (gold, items.to_vec()) };
    let paid = game.world.pour_gold(from, Purse::Character(to), gold);
    let mut left = items.to_vec();
    left.retain(|&item| {
        limits::room_for(&game.world, to, to, &[item], &[])
            .map(|()| game.world.move_item(item, Place::Carried(to)))
            .is_err()
    });
    (Gold(gold.0 - paid.0), left)
}

/// Gets gold and items to a player whatever state they are in. It cannot fail.
pub fn pay(game: &mut Game, name: &PlayerName, from: Purse, gold: Gold, items: &[ItemId]) {
    items.iter().for_each(|&item| game.world.set_pool(item, None));
    let (gold, items) = hand_over(game, game.world.player_named(name), from, gold, items);
    if gold > Gold::NONE || !items.is_empty() {
        let vault = vault_of(game, name);
        game.world.pour_gold(from, Purse::Vault(vault), gold);
        items.iter().for_each(|&item| game.world.move_item(item, Place::Vault(vault)));
        let kept = describe(&game.world, &items, gold, "");
        game.tell_named(name, Style::Notice.on(format!("You have no room for {kept}. Make some, and type 'collect'.")));
    }
}

pub fn pay_xp(game: &mut Game, name: &PlayerName, xp: u64) {
    match game.world.player_named(name) {
        _ if xp == 0 => {}
        Some(id) => experience::gain(game, id, xp),
        None => {
            let vault = vault_of(game, name);
            game.world.touch_vault(vault);
            game.debts_mut().by_owner.entry(name.clone()).and_modify(|debt| debt.xp = debt.xp.saturating_add(xp));
        }
    }
}

/// At login: XP is paid, and the rest announced.
fn greet(game: &mut Game, me: CharId) {
    let Some(name) = game.world[me].player().map(|player| player.name.clone()) else { return };
    let Some(debt) = game.debts_mut().by_owner.get_mut(&name) else { return };
    let (vault, xp) = (debt.vault, std::mem::take(&mut debt.xp));
    game.world.touch_vault(vault);
    pay_xp(game, &name, xp);
    let waiting = describe(&game.world, game.world[vault].items(), game.world[vault].gold(), "");
    if !waiting.is_empty() {
        game.tell(me, Style::Notice.on(format!("Waiting for you: {waiting}. Type 'collect'.")));
    }
    close_if_empty(game, &name);
}

pub fn collect(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let name = game.player(me)?.name.clone();
    let vault = game.debts().by_owner.get(&name).ok_or("Nothing is waiting for you.")?.vault;
    let (gold, mut items) = (game.world[vault].gold(), game.world[vault].items().to_vec());
    let (gold_left, left) = hand_over(game, Some(me), Purse::Vault(vault), gold, &items);
    items.retain(|item| !left.contains(item));
    let mut answer = format!("You collect {}.", describe(&game.world, &items, Gold(gold.0 - gold_left.0), "nothing"));
    if gold_left > Gold::NONE || !left.is_empty() {
        answer +=
            &format!(" You have no room for {}, which is kept for you.", describe(&game.world, &left, gold_left, ""));
    }
    close_if_empty(game, &name);
    saving::confirm(game, me, answer);
    Ok(())
}

/// Empties a vault into what is owed to the player, to be collected.
pub fn hold_all(game: &mut Game, name: &PlayerName, from: VaultId) {
    let vault = vault_of(game, name);
    game.world.pour_gold(Purse::Vault(from), Purse::Vault(vault), Gold::MAX);
    game.world[from].items().to_vec().into_iter().for_each(|item| game.world.move_item(item, Place::Vault(vault)));
}
