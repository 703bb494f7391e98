//! The data folder: private to its owner, and used by one server at a time.

use std::fs::{DirBuilder, File, OpenOptions, Permissions, TryLockError};
use std::io;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use super::{Store, StoreError};
use crate::settings::Settings;

/// Where a game keeps its saves, and where their backups.
#[derive(Debug, Clone)]
pub struct Folders {
    pub data: PathBuf,
    pub backups: PathBuf,
}

impl Folders {
    pub fn of(settings: &Settings) -> Folders {
        let backups = settings.backup.folder.clone().unwrap_or_else(|| settings.data.join("backups"));
        Folders { data: settings.data.clone(), backups }
    }

    pub fn database(&self) -> PathBuf {
        Store::file_in(&self.data)
    }

    fn lock_file(&self) -> PathBuf {
        self.data.join("server.lock")
    }

    /// Whether anything has ever opened the saves to write. The lock's file stays when the lock is let go.
    pub(super) fn has_been_used(&self) -> bool {
        self.lock_file().exists()
    }

    /// Makes the data folder if it is missing, and takes its lock.
    pub(super) fn lock(&self) -> Result<File, StoreError> {
        let unusable = |error| StoreError::Folder(self.data.clone(), error);
        private_folder(&self.data).map_err(unusable)?;
        let lock = private_file(&self.lock_file()).map_err(unusable)?;
        match lock.try_lock() {
            Ok(()) => Ok(lock),
            Err(TryLockError::WouldBlock) => Err(StoreError::InUse(self.data.clone())),
            Err(TryLockError::Error(error)) => Err(unusable(error)),
        }
    }
}

/// Opens or makes a file that only its owner can read.
pub fn private_file(path: &Path) -> io::Result<File> {
    let file = OpenOptions::new().write(true).create(true).truncate(false).mode(0o600).open(path)?;
    file.set_permissions(Permissions::from_mode(0o600))?;
    Ok(file)
}

/// Makes a folder that only its owner can enter, unless it is there already.
pub fn private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// The path with more at the end of its name, as SQLite names a journal.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The length of a file in bytes, which is 0 for one that is missing.
pub fn length_of(file: &Path) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}
