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
    let mut world_files = Vec::new();
    for path in files::files_in(lib) {
        if let Some(kind) = Kind::of(&path)
            && let Some(file) = TextFile::read(&path, findings)
        {
            world_files.push((kind, file));
        }
    }
    circle::read_files(world_files, atlas, findings);
    if let Some(file) = read_if_present(&lib.join("help_table"), findings) {
        texts::read_help(&file, Dialect::Diku, atlas);
    }
    if let Some(file) = read_if_present(&lib.join("actions"), findings) {
        texts::read_socials(&file, Dialect::Diku, atlas);
    }
}

fn read_if_present(path: &Path, findings: &mut Findings) -> Option<TextFile> {
    if path.is_file() { TextFile::read(path, findings) } else { None }
}
