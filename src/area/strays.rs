//! Files that lie where Mudlark looks and are not read. Whoever put one there expects it to count.

use std::path::{Path, PathBuf};

use super::files::{self, TextFile};
use super::legacy::HINTS_FILE;
use super::{Findings, Source, data, specials};
use crate::rules::nearest;

/// The rule of these findings.
pub const UNKNOWN_FILE: &str = "unknown-file";

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn before_first_dot(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// Whether an editor, or the game's own `asave`, leaves such a file beside the real one.
fn is_leftover(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.ends_with('~') || name.ends_with(".bak") || name.ends_with(".new")
}

fn data_files() -> Vec<&'static str> {
    [&data::TEXTS[..], &data::ICONS[..]].concat()
}

fn warn(path: &Path, why: &str, findings: &mut Findings) {
    let message = format!("Mudlark does not read this file; {why}");
    findings.warning(UNKNOWN_FILE, &Source::file(&path.to_string_lossy()), None, message);
}

pub fn in_data(folder: &Path, findings: &mut Findings) {
    let known = data_files();
    for path in files::files_in(folder) {
        let name = name_of(&path);
        // The saves are here too, if the setting `data` names this folder.
        let is_a_save = name.contains(".db") || name == "server.lock";
        if known.contains(&name.as_str()) || is_leftover(&name) || is_a_save {
            continue;
        }
        // Spells are nearer to skills in spelling, but they are powers.
        let stem = if before_first_dot(&name) == "spells" { "powers" } else { before_first_dot(&name) };
        let near = nearest(stem, known.iter().map(|known| before_first_dot(known)));
        let why = match known.iter().find(|known| Some(before_first_dot(known)) == near) {
            Some(meant) => format!("did you mean '{meant}'?"),
            None => format!("the files here are {}", known.join(", ")),
        };
        warn(&path, &why, findings);
    }
}

/// Takes the files of the help folder that are no `.txt`.
pub fn in_help(others: &[PathBuf], findings: &mut Findings) {
    for path in others {
        let name = name_of(path);
        if !is_leftover(&name) {
            warn(path, &format!("did you mean '{}.txt'?", before_first_dot(&name)), findings);
        }
    }
}

/// Takes the files of a folder of areas that are no `.toml`. Notes are welcome there, so only near misses count.
pub fn among_areas(others: &[PathBuf], findings: &mut Findings) {
    for path in others {
        let name = name_of(path).to_lowercase();
        let extension = name.rsplit('.').next().unwrap_or_default();
        let is_near_miss = name.ends_with(".toml.txt") || nearest(extension, ["toml"]).is_some();
        if is_near_miss {
            warn(path, &format!("did you mean '{}.toml'?", before_first_dot(&name)), findings);
        }
    }
}

/// Takes a `.toml` in a folder of areas that does not look like one.
pub fn not_an_area(file: &TextFile, findings: &mut Findings) {
    let path = Path::new(&*file.source.file);
    let name = name_of(path);
    let has_other_use =
        name == "mudlark.toml" || name == specials::FILE || name == HINTS_FILE || data_files().contains(&name.as_str());
    // Beside the settings there may be more of them, or another program's.
    let is_in_a_games_folder = path.with_file_name("mudlark.toml").exists();
    if !has_other_use && !is_in_a_games_folder {
        warn(path, "an area starts with the line 'format = 1'", findings);
    }
}
