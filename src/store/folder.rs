//! The data folder: private to its owner, and used by one server at a time.

use std::fs::{DirBuilder, File, OpenOptions, Permissions, TryLockError};
use std::io;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use super::{Store, StoreError};

/// Returns the database's path and the lock on the folder.
pub fn claim(folder: &Path) -> Result<(PathBuf, File), StoreError> {
    let unusable = |error| StoreError::Folder(folder.into(), error);
    private_folder(folder).map_err(unusable)?;
    let lock = private_file(&folder.join("server.lock")).map_err(unusable)?;
    match lock.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => return Err(StoreError::InUse(folder.into())),
        Err(TryLockError::Error(error)) => return Err(unusable(error)),
    }
    // SQLite gives its journal files the permissions of the database.
    let database = Store::file_in(folder);
    private_file(&database).map_err(unusable)?;
    Ok((database, lock))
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
