//! CircleMUD 3 and tbaMUD worlds, as those servers publish them.

pub mod filter;
mod mobiles;
pub mod objects;
mod rooms;
mod scripts;
mod shops;
pub mod tables;
pub mod zones;

use std::path::{Path, PathBuf};

use super::cursor::Cursor;
use super::{Dialect, add_all, classic, texts};
use crate::area::files::{self, TextFile};
use crate::area::{Atlas, Findings};
use crate::rules::{Named, named};

named! {
    /// A kind of world file, whose name is both its folder's and its extension.
    pub enum Kind as "kind of file" { Zon, Trg, Wld, Mob, Obj, Shp, Qst }
}

impl Kind {
    /// Its turn in loading. Zones come before rooms, since each room is given to a zone.
    fn load_order(self) -> u8 {
        match self {
            Kind::Zon => 0,
            Kind::Trg => 1,
            Kind::Wld => 2,
            Kind::Mob => 3,
            Kind::Obj => 4,
            Kind::Shp => 5,
            Kind::Qst => 6,
        }
    }

    pub fn of(path: &Path) -> Option<Kind> {
        Kind::ALL.iter().copied().find(|kind| files::has_extension(path, kind.name()))
    }
}

/// The folder that holds `wld/`, given that one, `lib/` or the server's root.
pub fn find_world(folder: &Path) -> Option<PathBuf> {
    [folder.to_owned(), folder.join("world"), folder.join("lib/world")]
        .into_iter()
        .find(|world| world.join("wld").is_dir())
}

pub fn read_world(world: &Path, atlas: &mut Atlas, findings: &mut Findings) {
    let mut files = Vec::new();
    for &kind in Kind::ALL {
        for file in listed_files(&world.join(kind.name()), kind.name(), findings) {
            files.push((kind, file));
        }
    }
    let dialect = read_files(files, atlas, findings);
    let lib = world.join("..");
    for file in listed_files(&lib.join("text/help"), "hlp", findings) {
        texts::read_help(&file, dialect, atlas);
    }
    let socials =
        ["misc/socials.new", "misc/socials"].map(|name| lib.join(name)).into_iter().find(|path| path.is_file());
    if let Some(file) = socials.and_then(|path| TextFile::read(&path, findings)) {
        texts::read_socials(&file, dialect, atlas);
    }
}

/// Reads the files that the folder's index names, or else all with that extension.
fn listed_files(folder: &Path, extension: &str, findings: &mut Findings) -> Vec<TextFile> {
    let index = folder.join("index");
    let paths: Vec<PathBuf> = if index.is_file() {
        files::listed_in(&index, findings)
    } else if folder.is_dir() {
        files::files_below(folder, findings).into_iter().filter(|path| files::has_extension(path, extension)).collect()
    } else {
        Vec::new()
    };
    paths.iter().filter_map(|path| TextFile::read(path, findings)).collect()
}

/// Reads the files as one world, and returns the dialect that they turned out to be in.
pub fn read_files(mut files: Vec<(Kind, TextFile)>, atlas: &mut Atlas, findings: &mut Findings) -> Dialect {
    files.sort_by_key(|(kind, _)| kind.load_order());
    let dialect = if files.iter().any(|(kind, file)| is_tba(*kind, &file.text)) {
        Dialect::Tba
    } else if files.iter().any(|(_, file)| is_diku(file)) {
        Dialect::Diku
    } else {
        Dialect::Circle
    };
    let first_zone = atlas.zones.len();
    for (kind, file) in &files {
        // Diku reads its rooms, mobiles and objects word by word, and its other files line by line.
        let by_tokens = dialect == Dialect::Diku && matches!(kind, Kind::Wld | Kind::Mob | Kind::Obj);
        let mut cursor =
            if by_tokens { Cursor::over_tokens(file, dialect, findings) } else { Cursor::new(file, dialect, findings) };
        match kind {
            Kind::Zon => zones::read(&mut cursor, atlas),
            Kind::Shp => shops::read(&mut cursor, atlas),
            Kind::Trg => add_all(cursor.records(scripts::trigger), atlas, findings),
            Kind::Qst => add_all(cursor.records(scripts::quest), atlas, findings),
            Kind::Mob if by_tokens => add_all(cursor.token_records(classic::mobile), atlas, findings),
            Kind::Obj if by_tokens => add_all(cursor.token_records(classic::object), atlas, findings),
            Kind::Mob => add_all(cursor.records(mobiles::mobile), atlas, findings),
            Kind::Obj => add_all(cursor.records(objects::object), atlas, findings),
            Kind::Wld => {
                let mut rooms =
                    if by_tokens { cursor.token_records(classic::room) } else { cursor.records(rooms::room) };
                let mut latest = None;
                for room in &mut rooms {
                    room.zone = zones::zone_of(room, latest, first_zone, atlas, findings);
                    latest = Some(room.zone);
                }
                add_all(rooms, atlas, findings);
            }
        }
    }
    dialect
}

/// Whether a file is DikuMUD's. Circle numbers its files, and nearly always ends them with a bare `$`.
fn is_diku(file: &TextFile) -> bool {
    let stem = Path::new(&*file.source.file).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_numbered = stem.parse::<u32>().is_ok();
    stem == "tinyworld" || (!is_numbered && file.text.trim_end().ends_with("$~") && !file.text.contains("v3.0"))
}

/// tbaMUD writes each set of flags as four words, which makes lines of lengths that Circle never has.
fn is_tba(kind: Kind, text: &str) -> bool {
    let width = match kind {
        Kind::Trg | Kind::Qst => return true,
        Kind::Zon | Kind::Shp => return false,
        Kind::Wld => 6,
        Kind::Mob => 10,
        Kind::Obj => 13,
    };
    text.split("~\n").skip(1).take(8).any(|after_string| {
        let words: Vec<&str> = after_string.lines().next().unwrap_or("").split_whitespace().collect();
        words.len() == width && words.iter().filter(|&&word| word == "0").count() >= 3
    })
}
