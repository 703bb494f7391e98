//! The ledger of what is owed to players who were away, or whose hands were full.

use super::{Holder, close_vault, describe};
use crate::game::combat::experience;
use crate::game::things::limits;
use crate::game::{Game, Outcome, saving};
use crate::rules::{Gold, PlayerName};
use crate::text::Style;
use crate::world::{CharId, ItemId, Place, Purse, VaultId};

pub struct Account {
    pub(super) vault: VaultId,
    pub(super) xp: u64,
}

pub(super) fn file(game: &mut Game, owner: PlayerName, account: Account) {
    game.exchange.holders.insert(account.vault, Holder::Account(owner.clone()));
    game.exchange.accounts.insert(owner, account);
}

pub(super) fn vault_of(game: &mut Game, owner: &PlayerName) -> VaultId {
    if !game.exchange.accounts.contains_key(owner) {
        let vault = game.world.create_vault();
        file(game, owner.clone(), Account { vault, xp: 0 });
    }
    game.exchange.accounts[owner].vault
}

pub(super) fn close_if_empty(game: &mut Game, owner: &PlayerName) {
    let Some(&Account { vault, xp }) = game.exchange.accounts.get(owner) else { return };
    if xp == 0 && game.world[vault].gold() == Gold::NONE && game.world[vault].items().is_empty() {
        game.exchange.accounts.remove(owner);
        close_vault(game, vault);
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
            game.exchange.accounts.entry(name.clone()).and_modify(|account| account.xp = account.xp.saturating_add(xp));
        }
    }
}

/// At login: XP is paid, and the rest announced.
pub fn greet(game: &mut Game, me: CharId) {
    let Some(name) = game.world[me].player().map(|player| player.name.clone()) else { return };
    let Some(account) = game.exchange.accounts.get_mut(&name) else { return };
    let (vault, xp) = (account.vault, std::mem::take(&mut account.xp));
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
    let vault = game.exchange.accounts.get(&name).ok_or("Nothing is waiting for you.")?.vault;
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

/// Empties a vault into the account, to be collected.
pub(super) fn hold_all(game: &mut Game, name: &PlayerName, from: VaultId) {
    let vault = vault_of(game, name);
    game.world.pour_gold(Purse::Vault(from), Purse::Vault(vault), Gold::MAX);
    game.world[from].items().to_vec().into_iter().for_each(|item| game.world.move_item(item, Place::Vault(vault)));
}
