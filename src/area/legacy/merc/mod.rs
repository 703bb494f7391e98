//! Merc 2 and ROM 2.4: a file is a series of sections, and `area.lst` names the files.

mod finish;
mod lists;
mod programs;
mod rom;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cursor::{Cursor, Parsed, clamped, expected};
use super::tokens::is_section;
use super::{Dialect, add_all, classic};
use crate::area::files::{self, TextFile};
use crate::area::{Atlas, Findings, MobileProto, ObjectProto, Program, Source, Zone, ZoneId};
use crate::rules::Vnum;
use crate::rules::progress::MAX_LEVEL;

const SECTIONS: [&str; 13] = [
    "AREA", "AREADATA", "HELPS", "MOBILES", "MOBOLD", "OBJECTS", "OBJOLD", "ROOMS", "RESETS", "SHOPS", "SPECIALS",
    "SOCIALS", "MOBPROGS",
];
/// The sections by which a SMAUG area is known.
const SMAUG_SECTIONS: [&str; 7] = ["FUSSAREA", "AFKAREA", "VERSION", "AUTHOR", "RANGES", "RESETMSG", "ECONOMY"];

fn section_name(line: &str) -> Option<String> {
    Some(line.trim_start().strip_prefix('#')?.split_whitespace().next()?.to_uppercase())
}

pub fn looks_merc(text: &str) -> bool {
    section_name(text).is_some_and(|name| SECTIONS.contains(&&*name) || SMAUG_SECTIONS.contains(&&*name))
}

/// The files of a world, given its root or its folder of areas: those that `area.lst` names, or else every `.are`.
pub fn find_world(folder: &Path, findings: &mut Findings) -> Option<Vec<PathBuf>> {
    let all: Vec<PathBuf> =
        [folder.to_owned(), folder.join("area")].iter().flat_map(|folder| files::files_in(folder)).collect();
    let is_list = |path: &&PathBuf| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("area.lst"));
    if let Some(list) = all.iter().find(is_list) {
        return Some(files::listed_in(list, findings));
    }
    let areas: Vec<PathBuf> = all.into_iter().filter(|path| files::has_extension(path, "are")).collect();
    if areas.is_empty() { None } else { Some(areas) }
}

/// What can be settled only once every file has been read.
#[derive(Default)]
struct Pending {
    first_zone: usize,
    first_shop: usize,
    /// The objects in Merc's layout, whose numbers follow from where they load.
    old_objects: BTreeSet<Vnum>,
    specials: Vec<(Source, Vnum, String)>,
    programs: Vec<(Source, Vnum, Program)>,
    /// ROM's programs by vnum.
    scripts: BTreeMap<Vnum, String>,
    /// Each mobile that names one of those, with the trigger and the program's vnum.
    calls: Vec<(Source, Vnum, Program, Vnum)>,
}

pub fn read_files(files: &[TextFile], atlas: &mut Atlas, findings: &mut Findings) {
    let mut pending = Pending { first_zone: atlas.zones.len(), first_shop: atlas.shops.len(), ..Pending::default() };
    for file in files {
        let is_smaug = |line: &str| {
            line.starts_with('#') && section_name(line).is_some_and(|name| SMAUG_SECTIONS.contains(&&*name))
        };
        if let Some(index) = file.text.lines().take(12).position(is_smaug) {
            let message = "this is a SMAUG area, which Mudlark does not read; it reads DikuMUD, CircleMUD, tbaMUD, Merc 2 and ROM 2.4";
            findings.error("unknown-format", &file.source.at(index as u32 + 1), None, message);
            continue;
        }
        let cursor = Cursor::over_tokens(file, Dialect::Merc, findings);
        Reader { cursor, atlas, pending: &mut pending, zone: None, span: None }.read();
    }
    finish::run(pending, atlas, findings);
}

/// Reads one file, section by section.
struct Reader<'a, 'w> {
    cursor: Cursor<'a>,
    atlas: &'w mut Atlas,
    pending: &'w mut Pending,
    zone: Option<Zone>,
    /// The lowest and highest vnum that the area defines.
    span: Option<(Vnum, Vnum)>,
}

impl Reader<'_, '_> {
    fn read(mut self) {
        loop {
            self.cursor.vnum = None;
            let result = match self.cursor.token("the closing '#$'") {
                Ok(word) if word.starts_with("#$") => break,
                Ok(word) if is_section(word) => self.section(&word[1..].to_uppercase()),
                Ok(word) => Err(expected("a section such as #ROOMS, or the closing '#$'", word)),
                Err(message) => break self.cursor.fail(message),
            };
            if let Err(message) = result {
                self.cursor.fail(message);
                self.skip_section();
            }
        }
        self.close_zone();
    }

    fn skip_section(&mut self) {
        while !(self.cursor.upcoming().is_empty() || is_section(self.cursor.upcoming_line())) {
            self.cursor.whole_line();
        }
    }

    fn close_zone(&mut self) {
        if let Some(mut zone) = self.zone.take() {
            if let Some((lowest, highest)) = self.span.take() {
                zone.vnums = lowest..=highest;
            }
            self.atlas.zones.push(Arc::new(zone));
        }
    }

    /// The area that is being read. A file with no header is an area all the same.
    fn zone(&mut self) -> &mut Zone {
        let source = &self.cursor.source;
        self.zone.get_or_insert_with(|| Zone::bare(source.at(1), source.file.to_string(), Vnum(0)..=Vnum(0)))
    }

    fn note_vnums(&mut self, vnums: impl Iterator<Item = Vnum>) {
        for vnum in vnums {
            self.zone();
            let (lowest, highest) = self.span.unwrap_or((vnum, vnum));
            self.span = Some((lowest.min(vnum), highest.max(vnum)));
        }
    }

    fn section(&mut self, name: &str) -> Parsed<()> {
        match name {
            "AREA" => {
                self.close_zone();
                self.zone = Some(header(&mut self.cursor)?);
            }
            "AREADATA" => {
                self.close_zone();
                self.zone = Some(keyed_header(&mut self.cursor)?);
            }
            "ROOMS" => {
                let mut rooms = self.cursor.token_records(classic::room);
                self.note_vnums(rooms.iter().map(|room| room.vnum));
                for room in &mut rooms {
                    room.zone = ZoneId(self.atlas.zones.len());
                }
                add_all(rooms, self.atlas, self.cursor.findings);
            }
            "MOBILES" | "MOBOLD" => {
                let read = self.cursor.token_records(|cursor, vnum| mobile(cursor, vnum, self.atlas));
                self.note_vnums(read.iter().map(|(mobile, _)| mobile.vnum));
                for (mobile, calls) in read {
                    for (program, script) in calls {
                        self.pending.calls.push((mobile.source.clone(), mobile.vnum, program, script));
                    }
                    add_all(vec![mobile], self.atlas, self.cursor.findings);
                }
            }
            "OBJECTS" | "OBJOLD" => {
                let read = self.cursor.token_records(object);
                self.note_vnums(read.iter().map(|(object, _)| object.vnum));
                for (object, is_old) in read {
                    if is_old {
                        self.pending.old_objects.insert(object.vnum);
                    }
                    add_all(vec![object], self.atlas, self.cursor.findings);
                }
            }
            "RESETS" => {
                let resets = lists::resets(&mut self.cursor);
                self.zone().resets.extend(resets);
            }
            "SHOPS" => lists::shops(&mut self.cursor, self.atlas),
            "SPECIALS" => lists::specials(&mut self.cursor, self.pending),
            "HELPS" => lists::helps(&mut self.cursor, self.atlas)?,
            "SOCIALS" => lists::socials(&mut self.cursor, self.atlas)?,
            "MOBPROGS" => programs::section(&mut self.cursor, self.pending),
            _ => {
                self.cursor.pass_over(&format!("#{name}"));
                self.skip_section();
            }
        }
        Ok(())
    }
}

/// Reads `#AREA`, which is one string in Merc, and three and a range of vnums in ROM.
fn header(cursor: &mut Cursor) -> Parsed<Zone> {
    let source = cursor.source.clone();
    let first = cursor.string("the area's name")?;
    if cursor.upcoming().starts_with('#') {
        return Ok(credited(source, None, first));
    }
    cursor.dialect = Dialect::Rom;
    let name = cursor.words("the area's name")?;
    let credits = cursor.string("the credits")?;
    cursor.integers::<2>("the lowest and highest vnum")?;
    while !cursor.is_at_record_end() {
        let line = cursor.whole_line();
        cursor.pass_over(line);
    }
    Ok(credited(source, Some(name), credits))
}

/// Reads `#AREADATA`, the header that ROM's online editor writes.
fn keyed_header(cursor: &mut Cursor) -> Parsed<Zone> {
    let source = cursor.source.clone();
    let mut name = None;
    let mut credits = "";
    cursor.dialect = Dialect::Rom;
    while !is_section(cursor.upcoming_line()) {
        match cursor.token("'End'")?.to_lowercase().as_str() {
            "end" => break,
            "name" => name = Some(cursor.words("the area's name")?),
            "credits" => credits = cursor.string("the credits")?,
            "builders" => {
                cursor.string("the builders")?;
            }
            "vnums" | "security" => {
                cursor.rest_of_line();
            }
            keyword => {
                cursor.rest_of_line();
                cursor.pass_over(keyword);
            }
        }
    }
    Ok(credited(source, name, credits))
}

/// Makes an area from its credits, which are by custom `{low high} Author Title`.
fn credited(source: Source, name: Option<String>, credits: &str) -> Zone {
    let (levels, rest) = credits.split_once(['}', ']']).unwrap_or(("", credits));
    let levels: Vec<i32> = levels
        .split(|c: char| !c.is_ascii_digit())
        .filter_map(|level| Some(clamped(level.parse().ok()?, 0, MAX_LEVEL)))
        .collect();
    let (author, title) = rest.trim().split_once(char::is_whitespace).unwrap_or(("", rest));
    let levels = if let [low, high] = levels[..] { Some(low.min(high)..=high) } else { None };
    let name = name.unwrap_or_else(|| title.trim().into());
    Zone { author: author.into(), levels, ..Zone::bare(source, name, Vnum(0)..=Vnum(0)) }
}

/// Reads a mobile and the ROM programs that it names. The layout is told record by record, since the editor's header
/// comes with both.
fn mobile(cursor: &mut Cursor, vnum: Vnum, atlas: &Atlas) -> Parsed<(MobileProto, Vec<(Program, Vnum)>)> {
    let mut mobile = classic::mobile_words(cursor, vnum)?;
    if cursor.upcoming_line().contains('~') {
        cursor.dialect = Dialect::Rom;
        let calls = rom::mobile(cursor, &mut mobile)?;
        return Ok((mobile, calls));
    }
    classic::mobile_numbers(cursor, &mut mobile)?;
    // Merc makes its numbers from the level, and the file's are leftovers or zeros.
    mobile.stats = atlas.balance.mobile(mobile.level);
    if cursor.upcoming().starts_with('>') {
        mobile.programs = programs::merc_list(cursor, true)?;
    }
    Ok((mobile, Vec::new()))
}

/// Reads an object, and tells whether it has Merc's layout.
fn object(cursor: &mut Cursor, vnum: Vnum) -> Parsed<(ObjectProto, bool)> {
    let mut object = classic::object_words(cursor, vnum)?;
    let is_old = cursor.upcoming().starts_with(|first: char| first.is_ascii_digit() || first == '-');
    if is_old {
        classic::object_numbers(cursor, &mut object)?;
    } else {
        rom::object(cursor, &mut object)?;
    }
    Ok((object, is_old))
}
