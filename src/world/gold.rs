use super::{CharId, ItemId, VaultId, World};
use crate::rules::Gold;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purse {
    Character(CharId),
    /// A player's. A mobile's is always empty.
    Bank(CharId),
    Pile(ItemId),
    Vault(VaultId),
    /// Where gold comes from when a mobile is made or a player logs in, and where it goes again.
    Outside,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GoldError {
    NotEnough {
        has: Gold,
    },
    /// The receiver would have more than `Gold::MAX`.
    TooMuch,
}

impl World {
    /// `None` for the bottomless `Outside`.
    pub fn gold_in(&self, purse: Purse) -> Option<Gold> {
        match purse {
            Purse::Character(id) => Some(self[id].gold),
            Purse::Pile(id) => Some(self[id].gold),
            Purse::Bank(id) => Some(self[id].player().map_or(Gold::NONE, |player| player.bank)),
            Purse::Vault(id) => Some(self[id].gold),
            Purse::Outside => None,
        }
    }

    /// What each purse would hold afterwards.
    pub fn weigh_gold(&self, from: Purse, to: Purse, amount: Gold) -> Result<[Option<Gold>; 2], GoldError> {
        Ok([
            self.gold_in(from).map(|has| has.checked_sub(amount).ok_or(GoldError::NotEnough { has })).transpose()?,
            self.gold_in(to).map(|has| has.checked_add(amount).ok_or(GoldError::TooMuch)).transpose()?,
        ])
    }

    /// The one way that gold changes hands. It moves all of the amount or none.
    pub fn move_gold(&mut self, from: Purse, to: Purse, amount: Gold) -> Result<(), GoldError> {
        let [left, reached] = self.weigh_gold(from, to, amount)?;
        if from == to || amount == Gold::NONE {
            return Ok(());
        }
        for (purse, balance, flow) in [(from, left, i128::from(amount.0)), (to, reached, -i128::from(amount.0))] {
            match (purse, balance) {
                (Purse::Character(id), Some(balance)) => {
                    self.touch(id);
                    self.characters[id].gold = balance;
                }
                (Purse::Pile(id), Some(balance)) => self.item_mut(id).gold = balance,
                (Purse::Bank(id), Some(balance)) => self.player_mut(id).expect("only players bank").bank = balance,
                (Purse::Vault(id), Some(balance)) => self.vault_mut(id).gold = balance,
                _ => self.gold_in_play += flow,
            }
        }
        Ok(())
    }

    /// Moves as much of `most` as the one purse has and the other has room for, and returns that.
    pub fn pour_gold(&mut self, from: Purse, to: Purse, most: Gold) -> Gold {
        let room = Gold::MAX.checked_sub(self.gold_in(to).unwrap_or_default()).unwrap_or_default();
        let amount = most.min(room).min(self.gold_in(from).unwrap_or(most));
        self.move_gold(from, to, amount).map_or(Gold::NONE, |()| amount)
    }

    pub fn mint(&mut self, purse: Purse, amount: Gold) {
        self.pour_gold(Purse::Outside, purse, amount);
    }

    pub(super) fn burn_all(&mut self, purse: Purse) {
        self.pour_gold(purse, Purse::Outside, Gold::MAX);
    }
}
