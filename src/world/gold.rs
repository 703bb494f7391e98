//! Moves gold between purses, and counts what enters and leaves the game.

use std::collections::BTreeMap;

use super::{CharId, ItemId, VaultId, World};
use crate::rules::{Gold, PlayerName};

/// Somewhere that gold can be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purse {
    Character(CharId),
    /// A player's bank account. A mobile's is always empty.
    Bank(CharId),
    Pile(ItemId),
    Vault(VaultId),
    /// Where gold comes from when a mobile is made or a player logs in, and where it goes again.
    Outside,
}

/// Why gold could not be moved. It carries its sum in the game's words, for whoever is to be told.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum GoldError {
    NotEnough {
        has: Gold,
        in_words: String,
    },
    /// The receiver would have more than `Gold::MAX`.
    TooMuch {
        in_words: String,
    },
}

impl World {
    /// What a purse holds, or `None` for the bottomless `Outside`.
    pub fn gold_in(&self, purse: Purse) -> Option<Gold> {
        match purse {
            Purse::Character(id) => Some(self[id].gold),
            Purse::Pile(id) => Some(self[id].gold),
            Purse::Bank(id) => Some(self[id].player().map_or(Gold::NONE, |player| player.bank)),
            Purse::Vault(id) => Some(self[id].gold),
            Purse::Outside => None,
        }
    }

    /// Checks that a move is possible, and returns what `from` and `to` would hold afterwards.
    pub fn check_gold_move(&self, from: Purse, to: Purse, amount: Gold) -> Result<[Option<Gold>; 2], GoldError> {
        let not_enough = |has| GoldError::NotEnough { has, in_words: self.coins(has) };
        let too_much = || GoldError::TooMuch { in_words: self.coins(Gold::MAX) };
        let from_balance = match self.gold_in(from) {
            Some(has) => Some(has.checked_sub(amount).ok_or_else(|| not_enough(has))?),
            None => None,
        };
        let to_balance = match self.gold_in(to) {
            Some(has) => Some(has.checked_add(amount).ok_or_else(too_much)?),
            None => None,
        };
        Ok([from_balance, to_balance])
    }

    /// The one way that gold changes hands. It moves all of the amount or none.
    pub fn move_gold(&mut self, from: Purse, to: Purse, amount: Gold) -> Result<(), GoldError> {
        let [from_balance, to_balance] = self.check_gold_move(from, to, amount)?;
        if from == to || amount == Gold::NONE {
            return Ok(());
        }
        self.note_passing_on(from, to, amount);
        // Only `Outside` has no balance.
        match from_balance {
            Some(balance) => self.set_balance(from, balance),
            None => self.gold_in_play += i128::from(amount.0),
        }
        match to_balance {
            Some(balance) => self.set_balance(to, balance),
            None => self.gold_in_play -= i128::from(amount.0),
        }
        Ok(())
    }

    fn note_passing_on(&mut self, from: Purse, to: Purse, amount: Gold) {
        let (Purse::Character(giver) | Purse::Bank(giver)) = from else { return };
        if [Purse::Outside, Purse::Character(giver), Purse::Bank(giver)].contains(&to) {
            return;
        }
        if let Some(player) = self.characters[giver].player() {
            let total = self.gold_passed_on.entry(player.name.clone()).or_default();
            *total = total.saturating_add(amount.0);
        }
    }

    /// The gold that each player has passed on to other purses since the last call.
    pub fn take_gold_passed_on(&mut self) -> BTreeMap<PlayerName, u64> {
        std::mem::take(&mut self.gold_passed_on)
    }

    fn set_balance(&mut self, purse: Purse, balance: Gold) {
        match purse {
            Purse::Character(id) => {
                self.touch(id);
                self.characters[id].gold = balance;
            }
            Purse::Pile(id) => self.item_mut(id).gold = balance,
            Purse::Bank(id) => self.player_mut(id).expect("only players bank").bank = balance,
            Purse::Vault(id) => self.vault_mut(id).gold = balance,
            Purse::Outside => {}
        }
    }

    /// Moves as much of `most` as the one purse has and the other has room for, and returns that.
    pub fn move_gold_up_to(&mut self, from: Purse, to: Purse, most: Gold) -> Gold {
        let available = self.gold_in(from).unwrap_or(most);
        let held = self.gold_in(to).unwrap_or_default();
        let room = Gold::MAX.checked_sub(held).unwrap_or_default();
        let amount = most.min(room).min(available);
        match self.move_gold(from, to, amount) {
            Ok(()) => amount,
            Err(_) => Gold::NONE,
        }
    }

    /// Brings new gold into the game, or as much of it as the purse has room for.
    pub fn mint(&mut self, purse: Purse, amount: Gold) {
        self.move_gold_up_to(Purse::Outside, purse, amount);
    }

    /// Takes all that a purse holds out of the game.
    pub(super) fn burn_all(&mut self, purse: Purse) {
        self.move_gold_up_to(purse, Purse::Outside, Gold::MAX);
    }
}
