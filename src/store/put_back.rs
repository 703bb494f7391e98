//! Taking one character from a backup, so that no item and no coin comes to exist twice.

use std::path::{Path, PathBuf};

use super::characters::{Difference, sift};
use super::{Folders, Store, StoreError, backup, format_of, sealed};
use crate::record::put_back::{BackupOf, Names, SavedOutgoings, SavedRename, Sifted};
use crate::record::{ItemOrigin, ItemRecord, PlayerRecord, Record, Section};
use crate::rules::{Gold, PlayerName};

const MOST_BACKUPS_LISTED: usize = 50;

/// A character in a backup, with what it had passed on by then. A backup of the first format does not know that.
pub struct OldCopy {
    pub player: Box<PlayerRecord>,
    passed_on: Option<u64>,
}

impl Store {
    /// Finds a character in this backup, and gives it the name that it has now.
    pub fn old_copy(&self, names: &Names) -> Result<OldCopy, StoreError> {
        for name in [&names.present].into_iter().chain(&names.former) {
            let found = self
                .player(name)
                .map_err(|damage| StoreError::Refused(format!("the record of {name} is left alone: {damage}")))?;
            if let Some(mut player) = found {
                player.name = names.present.clone();
                let passed_on = if format_of(&self.database)? > 1 { Some(self.passed_on(name)?) } else { None };
                return Ok(OldCopy { player, passed_on });
            }
        }
        Err(StoreError::Refused(format!("there is no character {} in that backup", names.present)))
    }

    /// The features' records of one kind that can be read.
    fn feature_records<S: Section>(&self) -> Result<Vec<S>, StoreError> {
        let mut select = self.database.prepare("SELECT version, checksum, body FROM records WHERE kind = ?")?;
        let mut found = Vec::new();
        for row in select.query_map([S::NAME], sealed)?.flatten() {
            if let Ok(Record::Feature(record)) = row.open() {
                found.extend(record.sections.get().ok().flatten());
            }
        }
        Ok(found)
    }

    fn passed_on(&self, name: &PlayerName) -> Result<u64, StoreError> {
        for SavedOutgoings::V1 { owner, gold } in self.feature_records()? {
            if owner == *name {
                return Ok(gold);
            }
        }
        Ok(0)
    }

    /// All the names of the character who has this one, or once had it.
    pub fn names_of(&self, name: &PlayerName) -> Result<Names, StoreError> {
        let renames = self.feature_records()?.into_iter();
        let renames: Vec<_> = renames.filter_map(|SavedRename::V1 { old, new }| Some((old, new?))).collect();
        let present = renames.iter().find(|(old, _)| old == name).map_or(name, |(_, new)| new).clone();
        let former = renames.into_iter().filter(|(_, new)| *new == present).map(|(old, _)| old).collect();
        Ok(Names { present, former })
    }

    /// Takes from an old copy the money that may be someone else's by now, and returns how much that was.
    ///
    /// It never leaves less than the character has now, up to the copy's own sum.
    pub fn withhold_money(&self, copy: &mut OldCopy) -> Result<Gold, StoreError> {
        let player = &mut copy.player;
        let present = self.player(&player.name).ok().flatten();
        let had = money_of(player);
        let has = present.as_deref().map_or(0, money_of);
        // Coins in a bag can have gone with the bag, so they count as passed on.
        let in_purses = player.gold.0 + player.bank.0;
        let passed_since = match copy.passed_on {
            Some(then) => self.passed_on(&player.name)?.checked_sub(then),
            None => None,
        };
        let untouched = passed_since.map_or(0, |passed| in_purses.saturating_sub(passed));
        let due = untouched.max(had.min(has));
        if due == had {
            return Ok(Gold::NONE);
        }
        remove_coins(&mut player.carried);
        for (_, item) in &mut player.worn {
            remove_coins(&mut item.contents);
        }
        player.bank = player.bank.min(Gold(due));
        player.gold = Gold(due - player.bank.0).min(Gold::MAX);
        Ok(Gold(had - due))
    }
}

fn money_of(player: &PlayerRecord) -> u64 {
    player.gold.0 + player.bank.0 + player.items().iter().map(|item| item.gold.0).sum::<u64>()
}

fn remove_coins(items: &mut Vec<ItemRecord>) {
    items.retain(|item| item.origin != ItemOrigin::Coins);
    for item in items {
        remove_coins(&mut item.contents);
    }
}

/// The copies of the saves that have a character, newest first.
pub fn backups_of(folders: &Folders, names: &Names) -> Vec<BackupOf> {
    let read = |file: PathBuf| {
        let copy = Store::view(&file).and_then(|store| store.old_copy(names)).ok()?;
        Some(BackupOf { file, player: copy.player })
    };
    backup::all_copies(folders).into_iter().rev().filter_map(read).take(MOST_BACKUPS_LISTED).collect()
}

/// Readies a character from a backup for a game that is running, and that has put the character out and saved it.
///
/// Others play on meanwhile. That does no harm, since the saves are read at one moment, and a thing that was nowhere
/// at that moment can never turn up.
pub fn sift_for_running_game(folders: &Folders, file: &Path, names: &Names) -> Result<Sifted, StoreError> {
    let old = Store::view(file)?;
    let mut copy = old.old_copy(names)?;
    let live = Store::view(&folders.database())?;
    let present = match live.player(&names.present) {
        Err(damage) if damage.is_newer() => {
            return Err(StoreError::Refused(format!("the record is left alone: {damage}")));
        }
        found => found.ok().flatten(),
    };
    // The running game could not keep from issuing the serial numbers of its things.
    if old.counter("boots")? > live.counter("boots")? {
        return Err(StoreError::Refused(
            "that backup is of another game; stop the server to take a character from it".into(),
        ));
    }
    let aside = live.keep_a_copy(&folders.data)?;
    let withheld = live.withhold_money(&mut copy)?;
    let difference = Difference { withheld, ..sift(live.everything()?, &mut copy.player, None) };
    let mut report = vec![format!("The saves as they were are in {}.", aside.display())];
    report.extend(difference.sentences());
    Ok(Sifted { player: copy.player, present, report })
}
