//! DikuMUD, CircleMUD and their descendants, which have a file for each kind of record.

pub mod filter;
mod find;
mod scripts;
mod shops;
mod zones;

use std::path::Path;

pub use find::{in_folders, in_one_folder, world_of_index};

use super::dialect::Dialect;
use super::layout::{self, List};
use super::reader::Reader;
use super::report::Outcome;
use super::scan::{Cursor, Ending, Parsed, Splitter, expected, values};
use super::written::{self, Home};
use super::{World, infer, keyed, protos, resets, signs, texts};
use crate::area::Atlas;
use crate::area::files::{self, TextFile};
use crate::rules::{Named, Vnum, named};

/// So much of a file shows its dialect.
const SAMPLE_BYTES: usize = 4 << 10;
/// A bad record that is longer than this is not searched again for the next one's header.
const LONGEST_REREAD: usize = 16 << 10;

named! {
    /// A kind of world file, whose name is both its folder's and its extension. They are in the order of loading.
    pub enum Kind as "kind of file" { Zon, Trg, Wld, Mob, Obj, Shp, Qst }
}

impl Kind {
    pub fn of(path: &Path) -> Option<Kind> {
        Kind::ALL.iter().copied().find(|kind| files::has_extension(path, kind.name()))
    }

    fn of_file(file: &TextFile) -> Option<Kind> {
        Kind::of(Path::new(&*file.source.file))
    }

    fn records(self) -> Option<written::Kind> {
        match self {
            Kind::Wld => Some(written::Kind::Room),
            Kind::Mob => Some(written::Kind::Mobile),
            Kind::Obj => Some(written::Kind::Object),
            Kind::Zon | Kind::Trg | Kind::Shp | Kind::Qst => None,
        }
    }
}

pub(super) fn read(world: &World, atlas: &mut Atlas, reader: &mut Reader) -> Outcome {
    let files: Vec<(Kind, &TextFile)> =
        world.files.iter().filter_map(|file| Some((Kind::of_file(file)?, file))).collect();
    let dialect = reader.hints.layout.unwrap_or_else(|| dialect_of(&files));
    let mut lists = Vec::new();
    for &(kind, file) in &files {
        reader.enter_file(&file.source, dialect);
        if let Some(kind) = kind.records() {
            lists.push(list(file, kind, reader));
        }
    }
    let written = layout::read(&lists, reader);
    infer::infer(&written, reader);

    let first_zone = atlas.zones.len();
    for &(kind, file) in &files {
        reader.enter_file(&file.source, dialect);
        let cursor = Cursor::new(&file.text);
        match kind {
            Kind::Zon => zones::read(cursor, atlas, reader),
            Kind::Shp => shops::read(cursor, atlas, reader),
            Kind::Trg => scripts::triggers(cursor, atlas, reader),
            Kind::Qst => scripts::quests(cursor, atlas, reader),
            Kind::Wld | Kind::Mob | Kind::Obj => {}
        }
    }
    let mut latest = None;
    protos::add_all(&written, atlas, reader, |room, atlas, reader| {
        let zone = zones::zone_of(room, latest, first_zone, atlas, reader.findings);
        latest = Some(zone);
        zone
    });
    resets::mend_positions(first_zone, atlas, reader);
    resets::add_missing_doors(first_zone, atlas);
    signs::check(&written, atlas, reader);
    if let Some(folder) = &world.folder {
        texts::read_beside_circle(folder, atlas, reader);
    }
    Outcome::new(vec![dialect; files.len()], &written, reader)
}

/// Splits a file of rooms, mobiles or objects.
fn list<'a>(file: &'a TextFile, kind: written::Kind, reader: &mut Reader) -> List<'a> {
    let mut splitter = Splitter { ending: Ending::Dollar, string_end: reader.dialect.tables().string_end, kind: None };
    let is_keyed = keyed::looks_keyed(&splitter.split(Cursor::new(sample(&file.text))).records);
    if !is_keyed {
        splitter.kind = Some(kind);
    }
    let mut split = splitter.split(Cursor::new(&file.text));
    let line = split.before.next_line();
    if split.before.rest.contains('~') || line.contains('~') {
        reader.leave_out(kind.name(), split.before.fault(expected("'#' and a vnum", line)));
    } else if !line.is_empty() {
        reader.source.line = split.before.line;
        reader.pass_over("preamble", line);
    }
    match split.after {
        None if !split.records.is_empty() => reader.report_cut_off(file, "'$'"),
        Some(mut after) if super::scan::header(after.peek_line()).is_some() && after.rest.contains('~') => {
            after.skip_comments();
            reader.source.line = after.line;
            reader.warn("what follows the closing '$' is not read, as in the original".into());
        }
        _ => {}
    }
    let home =
        Home { source: reader.source.clone(), dialect: reader.dialect, version: 0, is_room_data: false, zone: None };
    List { kind, home, records: split.records, is_keyed }
}

fn sample(text: &str) -> &str {
    let end = (0..=SAMPLE_BYTES.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

fn dialect_of(files: &[(Kind, &TextFile)]) -> Dialect {
    if files.iter().any(|(kind, _)| matches!(kind, Kind::Trg | Kind::Qst)) {
        return Dialect::Tba;
    }
    let by_records = |&(kind, file): &(Kind, &TextFile)| {
        let kind = kind.records()?;
        let splitter =
            Splitter { ending: Ending::Dollar, string_end: Dialect::Diku.tables().string_end, kind: Some(kind) };
        layout::dialect_of(kind, &splitter.split(Cursor::new(sample(&file.text))).records, Dialect::Diku)
    };
    let shown = files.iter().filter_map(by_records).max().unwrap_or(Dialect::Diku);
    // Circle numbers its files, and nearly always ends them with a bare `$`.
    let is_named_as_dikus = |file: &TextFile| {
        let stem = file.source.stem();
        stem.eq_ignore_ascii_case("tinyworld") || (stem.parse::<u32>().is_err() && file.text.trim_end().ends_with("$~"))
    };
    let is_circles = |kind: Kind, file: &TextFile| {
        let is_tinyworld = file.source.stem().eq_ignore_ascii_case("tinyworld");
        (kind == Kind::Shp && sample(&file.text).contains("v3.0"))
            || (!is_tinyworld && file.text.trim_end().ends_with('$'))
    };
    let may_be_diku = files.iter().any(|(_, file)| is_named_as_dikus(file))
        && !files.iter().any(|&(kind, file)| is_circles(kind, file));
    if may_be_diku { shown } else { shown.max(Dialect::Circle) }
}

/// The number in a line such as `#12`, or a shop's `#12~`.
fn header(line: &str) -> Option<i64> {
    values::number(Cursor::new(line.strip_prefix('#')?).word())
}

/// Reads shops, triggers or quests up to the `$`. After a bad one it goes on at the next header.
fn each_record<'a>(
    mut cursor: Cursor<'a>,
    what: &'static str,
    reader: &mut Reader,
    mut read: impl FnMut(&mut Cursor<'a>, Vnum, &mut Reader) -> Parsed<()>,
) {
    // After a bad record, lines are skipped without complaint up to the next header.
    let mut is_lost = false;
    loop {
        let line = cursor.next_line();
        reader.source.line = cursor.line;
        let is_the_end = line.starts_with('$') && (!is_lost || line.len() <= 2);
        if is_the_end || (line.is_empty() && (is_lost || reader.vnum.is_none())) {
            return;
        }
        if line.is_empty() {
            return reader.leave_out_rest(cursor.fault(expected("the closing '$'", line)));
        }
        let Some(number) = header(line) else {
            if !is_lost {
                reader.pass_over(what, line);
            }
            continue;
        };
        // The dummy record that closes older files.
        if matches!(cursor.peek_line(), "$" | "$~") {
            return;
        }
        let vnum = values::vnum(number).map_err(|message| cursor.fault(message));
        reader.vnum = vnum.clone().ok();
        let start = cursor;
        let outcome = vnum.and_then(|vnum| read(&mut cursor, vnum, reader));
        is_lost = outcome.is_err();
        if let Err(fault) = outcome {
            reader.leave_out(what, fault);
            // A record that is short of something may have taken the next one's header.
            if start.rest.len() - cursor.rest.len() < LONGEST_REREAD {
                cursor = start;
            }
        }
    }
}
