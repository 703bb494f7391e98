//! Places outside every room, where things are held: a party's store, an escrow, a keeper's till.

use std::ops::Index;

use super::{Changed, CharId, ItemId, Place, Purse, World};
use crate::record::{HoldingRecord, Loan, Sections};
use crate::rules::{Gold, Serial};

/// The id of a vault. It is also the key of the vault's record, so it lasts across restarts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VaultId(pub Serial);

/// Items and gold that are held outside every room.
#[derive(Debug, Default)]
pub struct Vault {
    pub(super) items: Vec<ItemId>,
    pub(super) gold: Gold,
    /// All that belongs to this party's pool, here or in a member's hands. None of it holds anything.
    pub(super) pooled: Vec<ItemId>,
    /// The saved sections that this build does not know, which are written back as they came.
    unknown_sections: Sections,
}

impl Vault {
    pub fn items(&self) -> &[ItemId] {
        &self.items
    }

    pub fn gold(&self) -> Gold {
        self.gold
    }

    pub fn pooled(&self) -> &[ItemId] {
        &self.pooled
    }
}

impl Index<VaultId> for World {
    type Output = Vault;

    fn index(&self, id: VaultId) -> &Vault {
        &self.vaults[&id]
    }
}

impl World {
    pub fn create_vault(&mut self) -> VaultId {
        let id = VaultId(self.next_serial());
        self.vaults.insert(id, Vault::default());
        self.touch_vault(id);
        id
    }

    pub fn remove_vault(&mut self, id: VaultId) {
        let Vault { items, gold, pooled, .. } = &self[id];
        assert!(items.is_empty() && pooled.is_empty() && *gold == Gold::NONE, "only an empty vault is removed");
        self.vaults.remove(&id);
        self.touch_vault(id);
    }

    /// Has the vault saved, with its terms, in the next commit.
    pub fn touch_vault(&mut self, id: VaultId) {
        self.changed.insert(Changed::Vault(id));
    }

    pub(super) fn vault_mut(&mut self, id: VaultId) -> &mut Vault {
        self.touch_vault(id);
        self.vaults.get_mut(&id).expect("the vault exists")
    }

    /// Puts an item in a pool, or with `None` frees it. It stays where it is.
    pub fn set_pool(&mut self, item: ItemId, pool: Option<VaultId>) {
        self.claim(item);
        let old_pool = std::mem::replace(&mut self.items[item].pool, pool);
        if let Some(old) = old_pool {
            self.vault_mut(old).pooled.retain(|&other| other != item);
        }
        self.items[item].loan = None;
        if let Some(new) = pool {
            self.vault_mut(new).pooled.push(item);
        }
    }

    /// Who has a pooled item, or had it when they left the game, and where they wore it.
    fn loan_of(&self, item: ItemId) -> Option<Loan> {
        let (bearer, slot) = match self[item].place {
            Place::Carried(bearer) => (bearer, None),
            Place::Worn(bearer, slot) => (bearer, Some(slot)),
            _ => return self[item].loan.clone(),
        };
        let borrower = self[bearer].player()?.name.clone();
        Some(Loan { borrower, slot })
    }

    /// Moves the pooled things that someone has to their parties' stores, and returns them.
    /// With `keep_for_them`, `lend_back` undoes it.
    pub fn return_pooled(&mut self, who: CharId, only: Option<VaultId>, keep_for_them: bool) -> Vec<ItemId> {
        let is_to_return = |&item: &ItemId| self[item].pool.is_some_and(|pool| only.is_none_or(|only| only == pool));
        let returned: Vec<ItemId> = self[who].belongings().filter(is_to_return).collect();
        for &item in &returned {
            let Some(pool) = self[item].pool else { continue };
            self.items[item].loan = if keep_for_them { self.loan_of(item) } else { None };
            self.move_item(item, Place::Vault(pool));
        }
        returned
    }

    /// Gives a player back the pooled things that were kept for them, to carry or to wear as before.
    pub fn lend_back(&mut self, pool: VaultId, who: CharId) {
        let name = self[who].name().to_owned();
        for item in self[pool].items.clone() {
            let Some(loan) = self.items[item].loan.take_if(|loan| loan.borrower.as_str() == name) else { continue };
            let place = match loan.slot {
                Some(slot) => Place::Worn(who, slot),
                None => Place::Carried(who),
            };
            self.move_item(item, place);
        }
    }

    pub fn vaults(&self) -> impl Iterator<Item = VaultId> {
        self.vaults.keys().copied()
    }

    pub fn has_vault(&self, id: VaultId) -> bool {
        self.vaults.contains_key(&id)
    }

    /// The vault's record, to which its holder must add its terms.
    ///
    /// A pool is saved whole, whoever is carrying what, so that the party can reach it while they are away.
    pub fn holding_record(&self, id: VaultId, is_pool: bool) -> HoldingRecord {
        let vault = &self[id];
        let items = if is_pool { &vault.pooled } else { &vault.items };
        let items = items.iter().map(|&item| (self.item_record(item), self.loan_of(item))).collect();
        HoldingRecord { serial: id.0, gold: vault.gold, items, sections: vault.unknown_sections.clone() }
    }

    /// Restores a record that has passed its check, and from which its holder has taken its terms.
    pub fn restore_vault(&mut self, record: HoldingRecord, is_pool: bool) -> VaultId {
        let id = VaultId(record.serial);
        self.vaults.insert(id, Vault { unknown_sections: record.sections, ..Vault::default() });
        self.mint(Purse::Vault(id), record.gold);
        for (item, loan) in record.items {
            let item = self.restore_item(item, Place::Vault(id));
            if is_pool {
                self.set_pool(item, Some(id));
                self.items[item].loan = loan;
            }
        }
        id
    }
}
