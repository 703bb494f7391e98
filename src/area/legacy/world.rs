//! Reads one world, once its files have been found.

use std::path::PathBuf;

use super::find::Listed;
use super::hints::Hints;
use super::reader::Reader;
use super::report::{self, Import, Outcome};
use super::{Family, circle, colour, merc, scan, stock, texts};
use crate::area::files::TextFile;
use crate::area::scale::Members;
use crate::area::{Atlas, Findings, Source};

/// All of a world's records are in memory at once, so their number has a bound.
const MAX_RECORDS: usize = 1_000_000;

/// Files that are read together.
pub(super) struct World {
    pub family: Family,
    /// Files that were named one by one have none.
    pub folder: Option<PathBuf>,
    pub list: Option<PathBuf>,
    pub hints: Hints,
    pub files: Vec<TextFile>,
    /// The files that its lists name and that are not there.
    pub missing: Vec<Listed>,
}

impl World {
    fn path(&self) -> String {
        match (&self.folder, &self.files[..]) {
            (Some(folder), _) => folder.display().to_string(),
            (None, [only]) => only.source.file.to_string(),
            (None, files) => files.first().map_or(String::new(), |first| format!("{} and others", first.source.file)),
        }
    }

    pub fn is_within_the_limit(&self, findings: &mut Findings) -> bool {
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

    pub fn read(&self, atlas: &mut Atlas, findings: &mut Findings) -> Import {
        let earlier = Members::of(atlas);
        let mut reader = Reader::new(&self.hints, findings);
        reader.colours = colour::used_in(&self.files.iter().map(|file| &*file.text).collect::<Vec<_>>());
        let outcome = match self.family {
            Family::Circle => circle::read(self, atlas, &mut reader),
            Family::Merc => merc::read(self, atlas, &mut reader),
        };
        self.report_missing(outcome.dialects.iter().any(|dialect| dialect.is_smaug()), &mut reader);
        let format = outcome.format();
        let dialect = outcome.dialect();
        let members = Members::of(atlas).since(&earlier, dialect.code_base());
        stock::restore(&members, atlas);
        texts::take_from_help(atlas);
        let Outcome { rooms, mobiles, objects, .. } = outcome;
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
