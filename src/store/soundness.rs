//! Whether saves can be trusted. Nothing here writes to them, so saves that are refused stay as they were found.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;

use rusqlite::Connection;

use super::folder::{length_of, with_suffix};
use super::{Folders, Store, StoreError, backup, filed_under, unseal_filed_under};
use crate::record::{KnownSections, Record};
use crate::text::words;

const TABLES: [&str; 4] = ["records", "staff", "deeds", "counters"];
const COUNTERS: [&str; 2] = ["boots", "clock"];
/// The smallest page that SQLite has, and so the smallest database.
const SMALLEST_DATABASE: u64 = 512;
const MOST_BACKUPS_NAMED: usize = 3;

impl Store {
    /// Checks a game's saves as a start does, and opens them to read. With `None`, a new game may start.
    pub fn inspect(folders: &Folders) -> Result<Option<Store>, StoreError> {
        inspect(folders, folders.has_been_used())
    }

    /// Opens a game's saves to read, without the long check. What can be read of damaged saves can then be rescued.
    pub fn view_saves(folders: &Folders) -> Result<Store, StoreError> {
        must_not_be_lost(folders)?;
        Store::view(&folders.database()).map_err(|error| with_way_out(error, folders))
    }

    /// Opens a database to read, and goes through every page of it. The records within are not decoded.
    pub(super) fn view_sound(file: &Path) -> Result<Store, StoreError> {
        let store = Store::view(file)?;
        let fault = store.first_fault(file).unwrap_or_else(|error| Some(error.to_string()));
        match fault {
            Some(fault) => Err(StoreError::Damaged(file.into(), fault)),
            None => Ok(store),
        }
    }

    fn first_fault(&self, file: &Path) -> rusqlite::Result<Option<String>> {
        // SQLite reads the missing end of a page as zeros. Only a journal can hold what belongs there.
        let page_size: u64 = self.database.pragma_query_value(None, "page_size", |row| row.get(0))?;
        if !length_of(file).is_multiple_of(page_size) && !has_journal(file) {
            return Ok(Some("its end has been cut off".into()));
        }
        let verdict: String = self.database.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        if verdict != "ok" {
            return Ok(Some(verdict.lines().last().unwrap_or_default().into()));
        }
        let model = Store::prepare(Connection::open_in_memory()?, None)?;
        for table in TABLES {
            if self.columns_of(table)? != model.columns_of(table)? {
                return Ok(Some(format!("its table '{table}' is missing, or has been altered")));
            }
        }
        for name in COUNTERS {
            if self.counter(name).is_err() {
                return Ok(Some(format!("its counter '{name}' cannot be read")));
            }
        }
        Ok(None)
    }

    fn columns_of(&self, table: &str) -> rusqlite::Result<Vec<String>> {
        let mut select = self.database.prepare("SELECT name FROM pragma_table_info(?)")?;
        select.query_map([table], |row| row.get(0))?.collect()
    }

    /// Decodes every record, and describes each one that this build cannot read.
    pub(super) fn unreadable_records(&self, known: &KnownSections) -> Result<Vec<String>, StoreError> {
        let mut select = self.database.prepare("SELECT version, checksum, body, kind, key FROM records")?;
        let mut rows = select.query([])?;
        let mut unreadable = Vec::new();
        while let Some(row) = rows.next()? {
            let (kind, name) = filed_under(row);
            let checked = match unseal_filed_under(row, &kind, &name) {
                Ok(Record::Player(player)) => known.check_player(&player),
                Ok(other) => known.check_items(&other.items()),
                Err(damage) => Err(damage),
            };
            if let Err(damage) = checked {
                unreadable.push(format!("the {kind:?} record {name:?}: {damage}"));
            }
        }
        Ok(unreadable)
    }
}

/// `Store::inspect`, for a caller whose own lock has made the folder look used.
pub(super) fn inspect(folders: &Folders, has_been_used: bool) -> Result<Option<Store>, StoreError> {
    must_not_be_lost(folders)?;
    let file = folders.database();
    let is_placeholder = length_of(&file) == 0 && !has_been_used && !shows_an_earlier_game(folders);
    if !file.exists() || is_placeholder {
        return Ok(None);
    }
    let store = must_own_its_journal(&file).and_then(|()| Store::view_sound(&file));
    store.map(Some).map_err(|error| with_way_out(error, folders))
}

/// A new game in place of one that has gone would soon push its backups out.
pub(super) fn must_not_be_lost(folders: &Folders) -> Result<(), StoreError> {
    let file = folders.database();
    // A link that leads nowhere is a sign of a disk that is not mounted.
    if !file.exists() && (file.is_symlink() || shows_an_earlier_game(folders)) {
        return Err(with_way_out(StoreError::Missing(file), folders));
    }
    Ok(())
}

fn shows_an_earlier_game(folders: &Folders) -> bool {
    has_journal(&folders.database()) || !backup::all_copies(folders).is_empty()
}

fn has_journal(database: &Path) -> bool {
    length_of(&with_suffix(database, "-wal")) > 0
}

/// SQLite takes a file this short for a new database, and deletes the journal beside it even when it only reads.
pub(super) fn must_not_be_empty(file: &Path) -> Result<(), StoreError> {
    let length = length_of(file);
    if length < SMALLEST_DATABASE {
        let fault = format!("it has been cut down to {}", words::count(length, "byte"));
        return Err(StoreError::Damaged(file.into(), fault));
    }
    Ok(())
}

/// A backup that is copied into place by hand may find the old database's journal there, which SQLite would apply.
///
/// Closing a file drops the process's locks on it, so this must come before any connection is opened.
fn must_own_its_journal(file: &Path) -> Result<(), StoreError> {
    /// The byte of SQLite's header that is 1 in a database which has no such journal, as a backup has none.
    const JOURNAL_MODE_AT: u64 = 18;
    let mut mode = [0];
    let read = File::open(file).and_then(|file| file.read_exact_at(&mut mode, JOURNAL_MODE_AT));
    if read.is_ok() && mode == [1] && has_journal(file) {
        let fault = "the journal beside it, whose name ends in -wal, belongs to another database";
        return Err(StoreError::Damaged(file.into(), fault.into()));
    }
    Ok(())
}

/// Adds what an admin can do, to an error that says that the game's saves are lost or damaged.
pub(super) fn with_way_out(error: StoreError, folders: &Folders) -> StoreError {
    if !matches!(error, StoreError::Damaged(..) | StoreError::Missing(_) | StoreError::Unopenable(..)) {
        return error;
    }
    let mut message = format!("{error}. Nothing was changed.\n'mudlark restore FILE' puts back a backup. ");
    let copies = backup::all_copies(folders);
    if copies.is_empty() {
        message += &format!("There is none in {}.", folders.backups.display());
    } else {
        message += "The newest are:";
    }
    for copy in copies.iter().rev().take(MOST_BACKUPS_NAMED) {
        message += &format!("\n  {}", copy.display());
    }
    message += "\nTo start a new game instead, give it a new folder with --data";
    if !folders.backups.starts_with(&folders.data) {
        message += ", and a new backup.folder";
    }
    StoreError::Refused(message)
}
