//! Writing the files that `init`, `convert` and `migrate` make. None of them ever writes over another.

use std::fs;
use std::io::Write;
use std::path::Path;

use super::Failure;

/// Writes a new file, with its folders. It never writes over a file that is there already.
pub fn create(path: &Path, content: &[u8]) -> Result<(), Failure> {
    let write = || {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        fs::File::create_new(path)?.write_all(content)
    };
    write().map_err(|error| Failure::Run(format!("cannot write {}: {error}", path.display())))
}

pub fn must_be_empty(folder: &Path) -> Result<(), Failure> {
    let Ok(entries) = fs::read_dir(folder) else { return Ok(()) };
    if entries.flatten().any(|entry| entry.file_name() != ".git") {
        let message = format!("{} is not empty; name a new folder, so that nothing is written over", folder.display());
        return Err(Failure::Call(message));
    }
    Ok(())
}
