//! Copies of the whole database, and putting one back.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Store, StoreError, folder};

const SCHEDULED: &str = "mudlark-";

fn failed(path: &Path) -> impl Fn(io::Error) -> StoreError {
    move |error| StoreError::Refused(format!("cannot write {}: {error}", path.display()))
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(super) fn stamped(folder: &Path, prefix: &str) -> PathBuf {
    let now = humantime::format_rfc3339_millis(SystemTime::now()).to_string().replace(':', "");
    folder.join(format!("{prefix}{now}.db"))
}

/// Removes the halves of copies that a crash has left in the folder.
pub(super) fn remove_unfinished(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if name.starts_with(prefix) && name.contains(".db.part") {
            drop(fs::remove_file(entry.path()));
        }
    }
}

impl Store {
    /// One consistent moment, however busy the game is. The file is whole or absent.
    pub fn copy_to(&self, file: &Path) -> Result<(), StoreError> {
        if file.exists() {
            return Err(StoreError::Refused(format!("{} exists already; name a new file", file.display())));
        }
        let part = with_suffix(&Path::new(".").join(file), ".part");
        let copy = folder::private_file(&part).and_then(|copy| copy.set_len(0).map(|()| copy)).map_err(failed(file))?;
        let copied = self.database.execute("VACUUM INTO ?", [part.to_string_lossy()]);
        copied.inspect_err(|_| drop(fs::remove_file(&part)))?;
        let finish = || {
            copy.sync_all()?;
            fs::rename(&part, file)?;
            File::open(part.with_file_name(""))?.sync_all()
        };
        finish().map_err(failed(file))
    }

    /// Before a change from outside the game. Returns where the copy is.
    pub fn keep_a_copy(&self, data: &Path) -> Result<PathBuf, StoreError> {
        let file = stamped(data, "replaced-");
        self.copy_to(&file).map(|()| file)
    }
}

/// Those that the server made, oldest first.
pub fn scheduled(folder: &Path) -> Vec<PathBuf> {
    let is_ours =
        |name: &str| name.strip_prefix(SCHEDULED).is_some_and(|rest| rest.starts_with('2') && rest.ends_with("Z.db"));
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> =
        entries.filter(|entry| entry.file_name().to_str().is_some_and(is_ours)).map(|entry| entry.path()).collect();
    files.sort();
    files
}

/// The oldest go only once the new one is safe.
pub fn rotate(data: &Path, backups: &Path, keep: usize) -> Result<PathBuf, StoreError> {
    folder::private_folder(backups).map_err(failed(backups))?;
    let file = stamped(backups, SCHEDULED);
    Store::view(&Store::file_in(data))?.copy_to(&file)?;
    let others = scheduled(backups).into_iter().rev().filter(|other| *other != file);
    others.skip(keep.saturating_sub(1)).try_for_each(|old| fs::remove_file(&old).map_err(failed(&old)))?;
    Ok(file)
}

/// Returns where the database that it replaced now is, which may be a damaged one.
pub fn restore(backup: &Path, data: &Path, report: &dyn Fn(&str)) -> Result<Option<PathBuf>, StoreError> {
    let source = Store::view(backup)?;
    let verdict: String = source
        .database
        .query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))
        .unwrap_or_else(|error| error.to_string());
    if verdict != "ok" {
        return Err(StoreError::Refused(format!("{} is damaged ({verdict}); try an older backup", backup.display())));
    }
    let (live, _lock) = folder::claim(data)?;
    let boots = match Store::view(&live) {
        Err(newer @ StoreError::Newer(..)) => return Err(newer),
        old => old.ok().and_then(|old| old.counter("boots").ok()),
    };
    let fresh = stamped(data, "restoring-");
    source.copy_to(&fresh)?;
    if let Err(error) = make_ready(&fresh, boots.unwrap_or(0), report) {
        drop(fs::remove_file(&fresh));
        return Err(error);
    }

    let aside = live.metadata().is_ok_and(|old| old.len() > 0).then(|| stamped(data, "replaced-"));
    // The journal holds the old database's last commits, and would corrupt the new one.
    for suffix in ["", "-wal", "-shm"] {
        let file = with_suffix(&live, suffix);
        match &aside {
            _ if !file.exists() => Ok(()),
            Some(aside) => fs::rename(&file, with_suffix(aside, suffix)),
            None => fs::remove_file(&file),
        }
        .map_err(failed(&file))?;
    }
    fs::rename(&fresh, &live).and_then(|()| File::open(data)?.sync_all()).map_err(failed(&live))?;
    Ok(aside)
}

/// Readies a copy of a backup to become the game's database. The backup itself is the copy from before any upgrade.
fn make_ready(copy: &Path, boots_used: u64, report: &dyn Fn(&str)) -> Result<(), StoreError> {
    let mut store = Store::prepare(rusqlite::Connection::open(copy)?, None)?;
    if store.is_outdated()? {
        store.migrate(report)?;
    }
    store.skip_boots(boots_used)?;
    // Only the file itself is moved into place, so nothing may be left in its journal.
    store.database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    Ok(())
}
