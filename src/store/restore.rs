//! Putting a backup in the place of the saves.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::backup::{self, CopyKind, cannot_write, sync_folder};
use super::folder::{length_of, with_suffix};
use super::{Folders, Store, StoreError};
use crate::record::KnownSections;
use crate::text::words;

const MOST_RECORDS_NAMED: usize = 10;

/// A backup whose pages are sound, and whose records have all been tried.
pub struct Checked {
    store: Store,
    unreadable: Vec<String>,
}

impl Checked {
    pub fn open(file: &Path, known: &KnownSections) -> Result<Checked, StoreError> {
        let store = Store::view_sound(file).map_err(|error| match error {
            StoreError::Damaged(..) | StoreError::Unopenable(..) => {
                StoreError::Refused(format!("{error}. Nothing was changed; try an older backup"))
            }
            other => other,
        })?;
        let unreadable = store.unreadable_records(known)?;
        Ok(Checked { store, unreadable })
    }

    /// How many of its records cannot be read, with a line for each of the first few. `None` if all can be.
    pub fn damage(&self) -> Option<String> {
        if self.unreadable.is_empty() {
            return None;
        }
        let mut listing = format!("{} that cannot be read:", words::count(self.unreadable.len(), "damaged record"));
        for record in self.unreadable.iter().take(MOST_RECORDS_NAMED) {
            listing += &format!("\n  {record}");
        }
        if self.unreadable.len() > MOST_RECORDS_NAMED {
            listing += &format!("\n  and {} more", self.unreadable.len() - MOST_RECORDS_NAMED);
        }
        Some(listing)
    }

    /// Makes it the game's database. Returns where the one that it replaced now is, which may be a damaged one.
    pub fn restore(&self, folders: &Folders, report: &dyn Fn(&str)) -> Result<Option<PathBuf>, StoreError> {
        let _lock = folders.lock()?;
        backup::remove_unfinished(folders);
        let live = folders.database();
        let boots_used = match Store::view(&live) {
            Ok(old) => old.counter("boots").unwrap_or(0),
            Err(newer @ StoreError::Newer(..)) => return Err(newer),
            Err(_) => 0,
        };

        let fresh = CopyKind::Restoring.new_file(&folders.data);
        self.store.copy_to(&fresh)?;
        if let Err(error) = make_ready(&fresh, boots_used, report) {
            backup::remove_unfinished(folders);
            return Err(error);
        }
        let aside = move_aside(&live, &folders.data)?;
        fs::rename(&fresh, &live).map_err(cannot_write(&live))?;
        sync_folder(&folders.data).map_err(cannot_write(&live))?;
        Ok(aside)
    }
}

/// Moves a database and its journal out of the way, and returns where they are now. If both are empty, they are removed.
fn move_aside(live: &Path, data: &Path) -> Result<Option<PathBuf>, StoreError> {
    let has_content = length_of(live) > 0 || length_of(&with_suffix(live, "-wal")) > 0;
    let aside = has_content.then(|| CopyKind::Replaced.new_file(data));
    // The journal holds the old database's last commits, and would corrupt the new one.
    for suffix in ["", "-wal", "-shm"] {
        let file = with_suffix(live, suffix);
        if !file.exists() {
            continue;
        }
        let moved = match &aside {
            Some(aside) => fs::rename(&file, with_suffix(aside, suffix)),
            None => fs::remove_file(&file),
        };
        moved.map_err(cannot_write(&file))?;
    }
    Ok(aside)
}

/// Readies a copy of a backup to become the game's database. The backup itself is the copy from before any upgrade.
fn make_ready(copy: &Path, boots_used: u64, report: &dyn Fn(&str)) -> Result<(), StoreError> {
    let mut store = Store::prepare(Connection::open(Path::new(".").join(copy))?, None)?;
    if store.is_outdated()? {
        store.migrate(report)?;
    }
    store.skip_boots(boots_used)?;
    // Only the file itself is moved into place, so nothing may be left in its journal.
    store.database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    Ok(())
}
