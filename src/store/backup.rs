//! Copies of the whole database.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::folder::{self, with_suffix};
use super::{Folders, Store, StoreError, soundness};

/// Why the game made a copy, which the start of the file's name says.
#[derive(Clone, Copy)]
pub(super) enum CopyKind {
    Scheduled,
    Replaced,
    BeforeUpgrade,
    /// It is on its way to becoming the database.
    Restoring,
}

impl CopyKind {
    fn prefix(self) -> &'static str {
        match self {
            CopyKind::Scheduled => "mudlark-",
            CopyKind::Replaced => "replaced-",
            CopyKind::BeforeUpgrade => "before-upgrade-",
            CopyKind::Restoring => "restoring-",
        }
    }

    /// A name for a new copy, which ends in the time.
    pub fn new_file(self, folder: &Path) -> PathBuf {
        let now = humantime::format_rfc3339_millis(SystemTime::now()).to_string().replace(':', "");
        folder.join(format!("{}{now}.db", self.prefix()))
    }

    /// The finished copies of this kind, oldest first.
    pub fn files_in(self, folder: &Path) -> Vec<PathBuf> {
        let is_time = |stamp: &str| stamp.starts_with('2') && stamp.ends_with("Z.db");
        files_in(folder, |name| name.strip_prefix(self.prefix()).is_some_and(is_time))
    }

    /// Whether a file of this name is a copy of this kind that was never finished, or the journal of one.
    fn is_unfinished(self, name: &str) -> bool {
        let marker = if matches!(self, CopyKind::Restoring) { "Z.db" } else { ".db.part" };
        name.starts_with(self.prefix()) && name.contains(marker)
    }
}

pub(super) fn cannot_write(path: &Path) -> impl Fn(io::Error) -> StoreError {
    move |error| StoreError::Refused(format!("cannot write {}: {error}", path.display()))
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

/// Removes what a crash has left of the game's own copies. The caller holds the lock, so none is being written.
pub(super) fn remove_unfinished(folders: &Folders) {
    let copies = [
        (CopyKind::Scheduled, &folders.backups),
        (CopyKind::Replaced, &folders.data),
        (CopyKind::BeforeUpgrade, &folders.data),
        (CopyKind::Restoring, &folders.data),
    ];
    for (kind, folder) in copies {
        for file in files_in(folder, |name| kind.is_unfinished(name)) {
            // One that will not go only takes up room, which is no reason to stop.
            drop(fs::remove_file(file));
        }
    }
}

/// Every copy of the saves that is where the game puts them, oldest first.
pub(super) fn all_copies(folders: &Folders) -> Vec<PathBuf> {
    let mut copies = scheduled(&folders.backups);
    copies.extend(CopyKind::Replaced.files_in(&folders.data));
    copies.extend(CopyKind::BeforeUpgrade.files_in(&folders.data));
    // An admin's own backups can have any name. In a folder that holds other things too, they cannot be told apart.
    if folders.backups != folders.data && folders.backups.starts_with(&folders.data) {
        copies.extend(files_in(&folders.backups, |name| name.ends_with(".db")));
    }
    copies.sort_by_cached_key(|copy| (copy.metadata().and_then(|metadata| metadata.modified()).ok(), copy.clone()));
    copies.dedup();
    copies
}

impl Store {
    /// Copies the saves as they are at one moment, however busy the game is. The file ends up whole or absent.
    pub(super) fn copy_to(&self, file: &Path) -> Result<(), StoreError> {
        if file.exists() {
            return Err(StoreError::Refused(format!("{} exists already; name a new file", file.display())));
        }
        // With a folder in front, SQLite cannot take the name for a URI.
        let part = with_suffix(&Path::new(".").join(file), ".part");
        remove_part(&part);
        let copied = self.copy_through(&part, file);
        if copied.is_err() {
            remove_part(&part);
        }
        copied
    }

    fn copy_through(&self, part: &Path, file: &Path) -> Result<(), StoreError> {
        let copy = folder::private_file(part).map_err(cannot_write(file))?;
        self.database.execute("VACUUM INTO ?", [part.to_string_lossy()])?;
        copy.sync_all().map_err(cannot_write(file))?;
        fs::rename(part, file).map_err(cannot_write(file))?;
        sync_folder(&part.with_file_name("")).map_err(cannot_write(file))
    }

    /// Copies the saves before a change from outside the game, and returns where the copy is.
    pub fn keep_a_copy(&self, data: &Path) -> Result<PathBuf, StoreError> {
        let file = CopyKind::Replaced.new_file(data);
        self.copy_to(&file)?;
        Ok(file)
    }
}

fn remove_part(part: &Path) {
    drop(fs::remove_file(part));
    drop(fs::remove_file(with_suffix(part, "-journal")));
}

/// Makes a renaming durable.
pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    File::open(folder)?.sync_all()
}

/// The backups that the server has made, oldest first.
pub fn scheduled(folder: &Path) -> Vec<PathBuf> {
    CopyKind::Scheduled.files_in(folder)
}

/// Makes a backup in a new file. Damaged saves are refused, since their copy would pass for a good one.
pub fn make(folders: &Folders, file: &Path) -> Result<(), StoreError> {
    soundness::must_not_be_lost(folders)?;
    let store = Store::view_sound(&folders.database()).map_err(|error| soundness::with_way_out(error, folders))?;
    store.copy_to(file)
}

/// Makes a backup, and keeps only the newest `keep`. The oldest go only once the new one is safe.
pub fn rotate(folders: &Folders, keep: usize) -> Result<PathBuf, StoreError> {
    let backups = &folders.backups;
    folder::private_folder(backups).map_err(cannot_write(backups))?;
    let file = CopyKind::Scheduled.new_file(backups);
    make(folders, &file)?;
    let newest_first = scheduled(backups).into_iter().rev().filter(|other| *other != file);
    for old in newest_first.skip(keep.saturating_sub(1)) {
        fs::remove_file(&old).map_err(cannot_write(&old))?;
    }
    Ok(file)
}
