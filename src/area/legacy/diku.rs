//! DikuMUD Alfa: one file of each kind for the whole world. Its zones and shops are CircleMUD's older forms.

use std::path::{Path, PathBuf};

use super::circle::{self, Kind};
use super::{Dialect, texts};
use crate::area::files::{self, TextFile};
use crate::area::{Atlas, Findings};

/// The folder that holds a `.wld` file, given that one or the server's root.
pub fn find_world(folder: &Path) -> Option<PathBuf> {
    [folder.to_owned(), folder.join("lib")]
        .into_iter()
        .find(|lib| files::files_in(lib).iter().any(|path| Kind::of(path) == Some(Kind::Wld)))
}

pub fn read_world(lib: &Path, atlas: &mut Atlas, findings: &mut Findings) {
    let read = |path: PathBuf| Some((Kind::of(&path)?, TextFile::read(&path, findings)?));
    let files = files::files_in(lib).into_iter().filter_map(read).collect();
    circle::read_files(files, atlas, findings);
    let mut beside =
        |name| Some(lib.join(name)).filter(|path| path.is_file()).and_then(|path| TextFile::read(&path, findings));
    beside("help_table").into_iter().for_each(|file| texts::read_help(&file, Dialect::Diku, atlas));
    beside("actions").into_iter().for_each(|file| texts::read_socials(&file, Dialect::Diku, atlas));
}
