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
mod signs;
mod stock;
#[cfg(test)]
mod tests;
mod texts;
mod written;

use std::path::{Path, PathBuf};

pub use dialect::Dialect;
pub use find::looks_like_a_list;
use find::{Found, Listed};
pub use hints::FILE as HINTS_FILE;
use hints::Hints;
use reader::Reader;
use report::Outcome;
pub use report::{Import, Records};

use super::files::{self, TextFile};
use super::scale::Members;
use super::{Atlas, Findings, Source, UNKNOWN_FILE};

/// All of a world's records are in memory at once, so their number has a bound.
const MAX_RECORDS: usize = 1_000_000;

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

/// Files that are read together.
struct World {
    family: Family,
    /// Files that were named one by one have none.
    folder: Option<PathBuf>,
    list: Option<PathBuf>,
    hints: Hints,
    files: Vec<TextFile>,
    /// The files that its lists name and that are not there.
    missing: Vec<Listed>,
}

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
        match self
            .worlds
            .iter_mut()
            .find(|world| family == Family::Merc && world.family == family && world.hints == hints)
        {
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

impl World {
    fn path(&self) -> String {
        match (&self.folder, &self.files[..]) {
            (Some(folder), _) => folder.display().to_string(),
            (None, [only]) => only.source.file.to_string(),
            (None, files) => files.first().map_or(String::new(), |first| format!("{} and others", first.source.file)),
        }
    }

    fn is_within_the_limit(&self, findings: &mut Findings) -> bool {
        let mut records = 0;
        for file in &self.files {
            let marks = memchr::memchr_iter(b'#', file.text.as_bytes());
            records += marks.filter(|&at| scan::header(&file.text[at..]).is_some()).count();
            if records > MAX_RECORDS {
                let message = format!("with this file the world has over {MAX_RECORDS} records; load a part of it");
                findings.error("unreadable", &file.source, None, message);
                return false;
            }
        }
        true
    }

    fn read(&self, atlas: &mut Atlas, findings: &mut Findings) -> Import {
        let earlier = Members::of(atlas);
        let mut reader = Reader::new(&self.hints, findings);
        reader.colours = colour::used_in(&self.files.iter().map(|file| &*file.text).collect::<Vec<_>>());
        let outcome: Outcome = match self.family {
            Family::Circle => circle::read(self, atlas, &mut reader),
            Family::Merc => merc::read(self, atlas, &mut reader),
        };
        self.report_missing(outcome.dialects.iter().any(|dialect| dialect.is_smaug()), &mut reader);
        let format = outcome.format();
        let dialect = outcome.dialect();
        let members = Members::of(atlas).since(&earlier, dialect.code_base());
        stock::restore(&members, atlas);
        texts::take_from_help(atlas);
        let [rooms, mobiles, objects] = outcome.records;
        if rooms.read == 0 {
            self.report_lost_rooms(rooms.left_out, &mut reader);
        }
        let mut colours: Vec<&str> =
            self.hints.colours.unwrap_or(reader.colours).iter().map(colour::Scheme::example).collect();
        colours.dedup();
        let shown = |path: &PathBuf| path.display().to_string();
        Import {
            path: self.path(),
            format,
            files: self.files.len(),
            list: self.list.as_ref().map(shown),
            hints: self.hints.file.as_ref().map(shown),
            colours,
            rooms,
            mobiles,
            objects,
            unknown: report::unknown_numbers(atlas, &mut reader),
            left_out: reader.left_out,
            members,
            dialect,
            colour_schemes: reader.colours,
            written_applies: reader.written_applies,
            scaled: None,
        }
    }

    /// SMAUG boots without a file that is missing, so its lists often name one.
    fn report_missing(&self, is_smaug: bool, reader: &mut Reader) {
        for Listed { path, by } in &self.missing {
            let (list, line) = by.as_ref().map_or((path, 1), |(list, line)| (list, *line));
            let source = Source::file(&list.to_string_lossy()).at(line);
            let why = format!("there is no file '{}'", path.file_name().unwrap_or_default().to_string_lossy());
            *reader.left_out.entry("listed file").or_default() += 1;
            if is_smaug {
                reader.findings.warning(
                    "left-out",
                    &source,
                    None,
                    format!("{why}, so it is left out, as SMAUG leaves it"),
                );
            } else {
                reader.findings.leave_out("unreadable", &source, None, "that file", &why);
            }
        }
    }

    /// A world in which no room was read is an error if it has any, whatever may be skipped.
    fn report_lost_rooms(&self, left_out: usize, reader: &mut Reader) {
        let has_rooms =
            |file: &&TextFile| scan::holds_an_exit(&file.text) && file.text.lines().any(|line| line.trim() == "S");
        let with_rooms = self.files.iter().find(has_rooms).filter(|file| !file.text.trim_start().starts_with("#HELPS"));
        let is_a_whole_world = self.folder.is_some() && (self.family == Family::Circle || self.list.is_some());
        let source = match with_rooms {
            Some(file) => file.source.clone(),
            None if left_out > 0 || is_a_whole_world => Source::file(&self.path()),
            None => return,
        };
        let message = "no room could be read in this world. If its list or index leaves them out, add them; if its \
                       format was taken for another, name it in an import.toml, as in layout = \"rom\"";
        reader.findings.error("no-rooms", &source, None, message);
    }
}
