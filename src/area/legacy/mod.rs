//! The worlds of other servers of the Diku family, as those servers have them.
//!
//! Real games have all drifted from their code bases, so nothing is assumed that can be found out. Reading goes:
//!
//! 1. A row of `FORMATS` finds the files, and `scan` splits them into records.
//! 2. `layout` and `keyed` find the fields, and make `written` records of them.
//! 3. `protos` gives the numbers their meanings, by the `dialect`, what `infer` has seen, and the owner's `hints`.
//! 4. `signs` tests the result for a misread, and `report` says what was made of it all.

pub mod circle;
pub mod colour;
mod dialect;
mod find;
pub mod game_data;
mod hints;
mod infer;
mod keyed;
mod layout;
mod merc;
pub mod players;
mod protos;
mod reader;
mod report;
mod resets;
mod scan;
mod side_files;
mod signs;
mod stock;
#[cfg(test)]
mod tests;
mod texts;
mod world;
mod written;

use std::path::{Path, PathBuf};

pub use dialect::Dialect;
use find::Found;
pub use find::looks_like_a_list;
pub use hints::FILE as HINTS_FILE;
use hints::Hints;
pub use report::{Import, Records};
use world::World;

use super::files::{self, TextFile};
use super::{Atlas, Findings, Source, UNKNOWN_FILE};

/// How a world's records are spread over files.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Family {
    /// A file for each kind of record.
    Circle,
    /// A file for each area.
    Merc,
}

/// One way of keeping a world in a folder.
struct Format {
    find: fn(&Path) -> Option<Found>,
    family: Family,
}

/// They are tried in this order, so a list counts for more than a stray file.
const FORMATS: [Format; 4] = [
    Format { find: merc::listed, family: Family::Merc },
    Format { find: circle::in_folders, family: Family::Circle },
    Format { find: circle::in_one_folder, family: Family::Circle },
    Format { find: merc::unlisted, family: Family::Merc },
];

/// The imported worlds of one load, as their files are gathered.
#[derive(Default)]
pub struct Imports {
    worlds: Vec<World>,
    /// Each `import.toml` that has been read, so that its mistakes are reported once.
    hints: Vec<Hints>,
    /// The family of the world that was found last.
    latest: Option<Family>,
}

impl Imports {
    /// Takes the world that the folder holds where a stock server would have it. It returns the files that its list
    /// names and that are of another format.
    pub fn add_folder(&mut self, folder: &Path, findings: &mut Findings) -> Option<Vec<PathBuf>> {
        self.add_first_of(&find::usual_folders(folder), folder, findings)
    }

    /// Like `add_folder`, for a world that is anywhere a little way below the folder.
    pub fn add_below(&mut self, folder: &Path, findings: &mut Findings) -> Option<Vec<PathBuf>> {
        self.add_first_of(&find::folders_below(folder), folder, findings)
    }

    /// Whether the world that was found last has a file for each area.
    pub fn is_latest_of_areas(&self) -> bool {
        self.latest == Some(Family::Merc)
    }

    fn add_first_of(&mut self, folders: &[PathBuf], root: &Path, findings: &mut Findings) -> Option<Vec<PathBuf>> {
        let in_any = |format: &Format| folders.iter().find_map(|folder| Some((format.family, (format.find)(folder)?)));
        let found = FORMATS.iter().find_map(in_any);
        let own = found.as_ref().map(|(_, found)| found.folder.clone());
        let places: Vec<PathBuf> = own.into_iter().chain(find::usual_folders(root)).collect();
        let hints = self.hints_in(&places, findings);
        let (family, found) = match &hints.list {
            Some(list) => (Family::Merc, merc::by_list(list, places.first()?)),
            None => found?,
        };
        Some(self.add_found(family, found, hints, findings))
    }

    /// Takes the world that a list, or one index of a Circle world, names. It returns as `add_folder` does.
    pub fn add_list(&mut self, list: &Path, findings: &mut Findings) -> Vec<PathBuf> {
        let (family, found) = match circle::world_of_index(list) {
            Some(found) => (Family::Circle, found),
            None => (Family::Merc, merc::by_list(list, &merc::folder_of_areas(list))),
        };
        let hints = self.hints_in(&[found.folder.clone(), list.with_file_name("")], findings);
        self.add_found(family, found, hints, findings)
    }

    /// Takes a file that was named by itself, or gives it back if it is no file of another server's.
    pub fn add_file(&mut self, file: TextFile, findings: &mut Findings) -> Option<TextFile> {
        let path = PathBuf::from(&*file.source.file);
        let may_be_native = files::has_extension(&path, "toml") || super::native::looks_native(&file.text);
        let family = match circle::Kind::of(&path) {
            _ if merc::starts_as_an_area(&file.text) => Family::Merc,
            Some(_) => Family::Circle,
            None if !may_be_native && merc::holds_an_area(&file.text) => Family::Merc,
            None => return Some(file),
        };
        // A file of Circle's is in its kind's folder, within the world's.
        let above = if family == Family::Circle { ".." } else { "" };
        let hints = self.hints_in(&[path.with_file_name(""), path.with_file_name(above)], findings);
        let file = hints::fill_in(with_plain_spaces(file), &hints, findings)?;
        let is_its_own = |world: &&mut World| {
            world.family == family && world.hints == hints && (family == Family::Merc || world.folder.is_none())
        };
        match self.worlds.iter_mut().find(is_its_own) {
            Some(world) => world.files.push(file),
            None => self.worlds.push(World {
                family,
                folder: None,
                list: None,
                hints,
                files: vec![file],
                missing: Vec::new(),
            }),
        }
        None
    }

    /// What the first `import.toml` in these folders says.
    fn hints_in(&mut self, folders: &[PathBuf], findings: &mut Findings) -> Hints {
        let Some(path) = folders.iter().map(|folder| folder.join(HINTS_FILE)).find(|path| path.is_file()) else {
            return Hints::default();
        };
        if let Some(known) = self.hints.iter().find(|known| known.file.as_ref() == Some(&path)) {
            return known.clone();
        }
        let hints = TextFile::read(&path, findings).map(|file| Hints::read(&file, findings)).unwrap_or_default();
        self.hints.push(hints.clone());
        hints
    }

    fn add_found(&mut self, family: Family, found: Found, hints: Hints, findings: &mut Findings) -> Vec<PathBuf> {
        self.latest = Some(family);
        // Each index of a Circle world finds the whole of it, and several may have been named.
        let is_the_same = |world: &World| world.folder.as_ref().is_some_and(|own| files::is_same(own, &found.folder));
        if family == Family::Circle && self.worlds.iter().any(is_the_same) {
            return Vec::new();
        }
        for (path, why) in &found.unread {
            let source = Source::file(&path.to_string_lossy());
            findings.warning(UNKNOWN_FILE, &source, None, format!("Mudlark does not read this file; {why}"));
        }
        let mut files = Vec::new();
        let mut others = Vec::new();
        let mut missing = Vec::new();
        let mut has_placeholders = false;
        for listed in found.files {
            let is_foreign = circle::Kind::of(&listed.path).is_some()
                || ["toml", "lst"].iter().any(|own| files::has_extension(&listed.path, own));
            if family == Family::Merc && is_foreign {
                others.push(listed.path);
            } else if !listed.path.exists() {
                missing.push(listed);
            } else if let Some(file) = TextFile::read_or_leave_out(&listed.path, findings) {
                if family == Family::Merc && is_a_list_or_native(&file) {
                    others.push(listed.path);
                    continue;
                }
                let filled = hints::fill_in(with_plain_spaces(file), &hints, findings);
                has_placeholders |= filled.is_none();
                files.extend(filled);
            }
        }
        if has_placeholders && family == Family::Circle {
            // Its other files would only add errors that follow from that one.
            return others;
        }
        // The areas of several folders may name each other's mobiles and programs, so they are read as one world.
        let joins = |world: &&mut World| family == Family::Merc && world.family == family && world.hints == hints;
        match self.worlds.iter_mut().find(joins) {
            Some(world) => {
                world.files.extend(files);
                world.missing.extend(missing);
            }
            None if files.is_empty() && missing.is_empty() && !others.is_empty() => {}
            None => {
                self.worlds.push(World { family, folder: Some(found.folder), list: found.list, hints, files, missing })
            }
        }
        others
    }

    /// Has the file be the `import.toml` of every world so far.
    #[cfg(any(test, fuzzing))]
    pub fn tell(&mut self, file: &TextFile, findings: &mut Findings) {
        let hints = Hints::read(file, findings);
        for world in &mut self.worlds {
            world.hints = hints.clone();
        }
    }

    /// Reads every world into the atlas.
    pub fn read(mut self, atlas: &mut Atlas, findings: &mut Findings) -> Vec<Import> {
        self.worlds.sort_by_key(|world| (world.family, world.folder.is_none()));
        self.worlds.retain(|world| !world.files.is_empty() || world.folder.is_some());
        self.worlds.retain(|world| world.is_within_the_limit(findings));
        self.worlds.iter().map(|world| world.read(atlas, findings)).collect()
    }
}

/// An area that was copied from a web page has no-break spaces between its fields.
fn with_plain_spaces(file: TextFile) -> TextFile {
    const NO_BREAK_SPACE: char = '\u{a0}';
    if !file.text.contains(NO_BREAK_SPACE) {
        return file;
    }
    TextFile { text: file.text.replace(NO_BREAK_SPACE, " ").into(), ..file }
}

/// A list may name files of any format, whatever they are called.
fn is_a_list_or_native(file: &TextFile) -> bool {
    !merc::starts_as_an_area(&file.text) && (looks_like_a_list(&file.text) || super::native::looks_native(&file.text))
}
