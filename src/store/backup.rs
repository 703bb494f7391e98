//! Copies of the whole database, and putting one back.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rusqlite::Connection;

use super::{Store, StoreError, folder};

const SCHEDULED_PREFIX: &str = "mudlark-";
const REPLACED_PREFIX: &str = "replaced-";
const RESTORING_PREFIX: &str = "restoring-";

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> StoreError {
    move |error| StoreError::Refused(format!("cannot write {}: {error}", path.display()))
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// A name for a new copy, which ends in the time.
pub(super) fn stamped(folder: &Path, prefix: &str) -> PathBuf {
    let now = humantime::format_rfc3339_millis(SystemTime::now()).to_string().replace(':', "");
    folder.join(format!("{prefix}{now}.db"))
}

/// The files in a folder whose names pass the test, in order of name. A folder that cannot be read has none.
fn files_in(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let mut files = Vec::new();
    for entry in entries.flatten() {
        if entry.file_name().to_str().is_some_and(&is_wanted) {
            files.push(entry.path());
        }
    }
    files.sort();
    files
}

/// Removes the halves of copies that a crash has left in the folder.
pub(super) fn remove_unfinished(folder: &Path, prefix: &str) {
    for file in files_in(folder, |name| name.starts_with(prefix) && name.contains(".db.part")) {
        drop(fs::remove_file(file));
    }
}

impl Store {
    /// Copies the saves as they are at one moment, however busy the game is. The file ends up whole or absent.
    pub fn copy_to(&self, file: &Path) -> Result<(), StoreError> {
        if file.exists() {
            return Err(StoreError::Refused(format!("{} exists already; name a new file", file.display())));
        }
        // With a folder in front, SQLite cannot take the name for a URI.
        let part = with_suffix(&Path::new(".").join(file), ".part");
        let copied = self.copy_through(&part, file);
        if copied.is_err() {
            drop(fs::remove_file(&part));
            drop(fs::remove_file(with_suffix(&part, "-journal")));
        }
        copied
    }

    fn copy_through(&self, part: &Path, file: &Path) -> Result<(), StoreError> {
        let copy = folder::private_file(part).map_err(cannot_write(file))?;
        copy.set_len(0).map_err(cannot_write(file))?;
        self.database.execute("VACUUM INTO ?", [part.to_string_lossy()])?;
        copy.sync_all().map_err(cannot_write(file))?;
        fs::rename(part, file).map_err(cannot_write(file))?;
        sync_folder(&part.with_file_name("")).map_err(cannot_write(file))
    }

    /// Copies the saves before a change from outside the game, and returns where the copy is.
    pub fn keep_a_copy(&self, data: &Path) -> Result<PathBuf, StoreError> {
        let file = stamped(data, REPLACED_PREFIX);
        self.copy_to(&file)?;
        Ok(file)
    }
}

/// Makes a renaming durable.
fn sync_folder(folder: &Path) -> io::Result<()> {
    File::open(folder)?.sync_all()
}

/// The backups that the server has made, oldest first.
pub fn scheduled(folder: &Path) -> Vec<PathBuf> {
    let is_time = |stamp: &str| stamp.starts_with('2') && stamp.ends_with("Z.db");
    files_in(folder, |name| name.strip_prefix(SCHEDULED_PREFIX).is_some_and(is_time))
}

/// Makes a backup, and keeps only the newest `keep`. The oldest go only once the new one is safe.
pub fn rotate(data: &Path, backups: &Path, keep: usize) -> Result<PathBuf, StoreError> {
    folder::private_folder(backups).map_err(cannot_write(backups))?;
    let file = stamped(backups, SCHEDULED_PREFIX);
    Store::view(&Store::file_in(data))?.copy_to(&file)?;
    let newest_first = scheduled(backups).into_iter().rev().filter(|other| *other != file);
    for old in newest_first.skip(keep.saturating_sub(1)) {
        fs::remove_file(&old).map_err(cannot_write(&old))?;
    }
    Ok(file)
}

/// Makes a backup the game's database. Returns where the one that it replaced now is, which may be a damaged one.
pub fn restore(backup: &Path, data: &Path, report: &dyn Fn(&str)) -> Result<Option<PathBuf>, StoreError> {
    let source = Store::view(backup)?;
    let check = source.database.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0));
    let verdict: String = check.unwrap_or_else(|error| error.to_string());
    if verdict != "ok" {
        return Err(StoreError::Refused(format!("{} is damaged ({verdict}); try an older backup", backup.display())));
    }
    let (live, _lock) = folder::claim(data)?;
    let boots_used = match Store::view(&live) {
        Ok(old) => old.counter("boots").unwrap_or(0),
        Err(newer @ StoreError::Newer(..)) => return Err(newer),
        Err(_) => 0,
    };

    let fresh = stamped(data, RESTORING_PREFIX);
    source.copy_to(&fresh)?;
    if let Err(error) = make_ready(&fresh, boots_used, report) {
        drop(fs::remove_file(&fresh));
        return Err(error);
    }
    let aside = move_aside(&live, data)?;
    fs::rename(&fresh, &live).map_err(cannot_write(&live))?;
    sync_folder(data).map_err(cannot_write(&live))?;
    Ok(aside)
}

/// Moves a database out of the way, and returns where it is now. An empty one is removed instead.
fn move_aside(live: &Path, data: &Path) -> Result<Option<PathBuf>, StoreError> {
    let has_content = live.metadata().is_ok_and(|old| old.len() > 0);
    let aside = has_content.then(|| stamped(data, REPLACED_PREFIX));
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
    let mut store = Store::prepare(Connection::open(copy)?, None)?;
    if store.is_outdated()? {
        store.migrate(report)?;
    }
    store.skip_boots(boots_used)?;
    // Only the file itself is moved into place, so nothing may be left in its journal.
    store.database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    Ok(())
}
