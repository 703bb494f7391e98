//! DikuMUD Alfa: one file of each kind for the whole world. Its zones and shops are CircleMUD's older forms.

use std::path::{Path, PathBuf};

use super::circle::{self, Kind};
use super::cursor::Cursor;
use super::{Dialect, classic, texts};
use crate::area::files::{self, TextFile};
use crate::area::{Atlas, Findings, MobileProto, ObjectProto, RoomProto};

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

/// Circle numbers its files, and nearly always ends them with a bare `$`.
pub fn is_diku(file: &TextFile) -> bool {
    let stem = Path::new(&*file.source.file).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    stem == "tinyworld"
        || (stem.parse::<u32>().is_err() && file.text.trim_end().ends_with("$~") && !file.text.contains("v3.0"))
}

pub fn rooms(file: &TextFile, findings: &mut Findings) -> Vec<RoomProto> {
    Cursor::over_tokens(file, Dialect::Diku, findings).token_records(classic::room)
}

pub fn mobiles(file: &TextFile, findings: &mut Findings) -> Vec<MobileProto> {
    Cursor::over_tokens(file, Dialect::Diku, findings).token_records(|cursor, vnum| {
        let mut mobile = classic::mobile_words(cursor, vnum)?;
        classic::mobile_numbers(cursor, &mut mobile).map(|()| mobile)
    })
}

pub fn objects(file: &TextFile, findings: &mut Findings) -> Vec<ObjectProto> {
    Cursor::over_tokens(file, Dialect::Diku, findings).token_records(|cursor, vnum| {
        let mut object = classic::object_words(cursor, vnum)?;
        classic::object_numbers(cursor, &mut object).map(|()| object)
    })
}
