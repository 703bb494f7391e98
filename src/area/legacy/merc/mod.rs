//! Merc, ROM, SMAUG and their descendants: a file is a series of sections, and a list names the files.

mod dialects;
mod find;
mod finish;
mod header;
mod lists;
mod resets;
mod sections;

use std::sync::Arc;

pub use find::{by_list, folder_of_areas, listed, unlisted};
use finish::Pending;
use header::Header;
use resets::Resets;
use sections::{Content, Part, Section};

use super::colour::Scheme;
use super::dialect::Dialect;
use super::keyed::{self, Key};
use super::layout::{self, List};
use super::reader::Reader;
use super::report::Outcome;
use super::scan::{Cursor, Parsed, Record, StringEnd, values};
use super::written::{Block, Home, Kind, Place, Values, Written};
use super::{World, infer, protos, signs, texts};
use crate::area::files::TextFile;
use crate::area::{Atlas, Program, ProgramDialect, Zone, ZoneId};
use crate::rules::Vnum;

/// A file's first section is within so many lines of its start.
const PREAMBLE_LINES: usize = 500;
/// Where SMAUG has its players recall to.
const SMAUGS_TEMPLE: Vnum = Vnum(21001);

/// Whether the text starts with a section.
pub fn starts_as_an_area(text: &str) -> bool {
    sections::is_known(text.trim_start())
}

/// Whether the text has a section, perhaps after some notes.
pub fn holds_an_area(text: &str) -> bool {
    text.lines().take(PREAMBLE_LINES).any(starts_as_an_area)
}

/// A section that is read once the records have been, with where it belongs.
struct Later<'a> {
    home: Home,
    section: Section<'a>,
}

/// A world's sections, sorted by how they are read.
#[derive(Default)]
struct Sorted<'a> {
    first_zone: usize,
    zones: Vec<Zone>,
    lists: Vec<List<'a>>,
    later: Vec<Later<'a>>,
}

pub(super) fn read(world: &World, atlas: &mut Atlas, reader: &mut Reader) -> Outcome {
    let mut files = Vec::new();
    for file in &world.files {
        reader.enter_file(&file.source, Dialect::Merc);
        files.push((file, sections::split(file, reader)));
    }
    let dialects = match reader.hints.layout {
        Some(told) => vec![told; files.len()],
        None => dialects::of_files(files.iter().map(|(file, sections)| (&sections[..], &*file.text))),
    };
    let mut sorted = Sorted { first_zone: atlas.zones.len(), ..Sorted::default() };
    for ((file, sections), &dialect) in files.into_iter().zip(&dialects) {
        sorted.add_file(file, sections, dialect, reader);
    }
    let is_smaug = dialects.iter().any(|dialect| dialect.is_smaug());
    if is_smaug && let Some(folder) = &world.folder {
        reader.dialect = Dialect::Smaug;
        texts::read_beside_smaug(folder, atlas, reader);
    }

    let Sorted { first_zone, zones, lists, later } = sorted;
    let written = layout::read(&lists, reader);
    infer::infer(&written, reader);
    protos::add_all(&written, atlas, reader, |_, _, _| ZoneId(first_zone));
    let pending = Pending { first_zone, first_shop: atlas.shops.len(), ..Pending::default() };
    let mut rest = Rest { resets: zones.iter().map(|_| Resets::default()).collect(), zones, pending, atlas, reader };
    rest.take_from_records(&written);
    for Later { home, section } in &later {
        rest.read_section(home, section);
    }
    rest.finish(is_smaug);
    signs::check(&written, atlas, reader);
    Outcome::new(dialects, &written, reader)
}

impl<'a> Sorted<'a> {
    fn add_file(&mut self, file: &TextFile, sections: Vec<Section<'a>>, dialect: Dialect, reader: &mut Reader) {
        reader.enter_file(&file.source, dialect);
        let mut home = Home { source: reader.source.clone(), dialect, version: 0, is_room_data: false, zone: None };
        let mut header: Option<(ZoneId, u32, Header)> = None;
        for section in sections {
            reader.source.line = section.line;
            let needs_an_area = matches!(section.part, Part::Records(_) | Part::Record(_) | Part::Resets);
            let is_empty = matches!(&section.content, Content::Records { records, .. } if records.is_empty());
            let starts_an_area = matches!(section.part, Part::Header | Part::KeyedHeader);
            if starts_an_area || (needs_an_area && !is_empty && home.zone.is_none()) {
                self.close(header.take(), reader);
                // A file with no header is an area all the same.
                self.zones.push(Zone::bare(home.source.at(1), file.source.file.to_string(), Vnum(0)..=Vnum(0)));
                let zone = ZoneId(self.first_zone + self.zones.len() - 1);
                home.zone = Some(zone);
                if starts_an_area {
                    let read = Header::read(&section);
                    home.version = read.version;
                    header = Some((zone, section.line, read));
                }
            }
            match (section.part, section.content, &mut header) {
                (Part::Records(kind) | Part::Record(kind), Content::Records { records, is_keyed }, _) => {
                    let home = Home { is_room_data: section.name == "ROOMDATA", ..home.clone() };
                    self.lists.push(List { kind, home, records, is_keyed });
                }
                (Part::Setting, content, Some((_, _, header))) => {
                    header.add_setting(&Section { content, ..section }, reader)
                }
                (_, content, _) => {
                    self.later.push(Later { home: home.clone(), section: Section { content, ..section } })
                }
            }
        }
        self.close(header, reader);
    }

    /// Gives an area what its header says, once the sections that add to that have come.
    fn close(&mut self, header: Option<(ZoneId, u32, Header)>, reader: &mut Reader) {
        if let Some((zone, line, header)) = header {
            reader.source.line = line;
            self.zones[zone.0 - self.first_zone] = header.zone(reader);
        }
    }
}

/// Reads all that is not a room, a mobile or an object.
struct Rest<'r, 'w> {
    zones: Vec<Zone>,
    /// One for each zone.
    resets: Vec<Resets>,
    pending: Pending,
    atlas: &'r mut Atlas,
    reader: &'r mut Reader<'w>,
}

fn special_called(name: &str) -> String {
    name.to_lowercase().trim_start_matches("spec_").into()
}

impl Rest<'_, '_> {
    fn index_of(&self, home: &Home) -> Option<usize> {
        home.zone.map(|zone| zone.0 - self.pending.first_zone)
    }

    /// An area's vnums are the lowest to the highest that it defines.
    fn note_vnum(&mut self, place: Place) {
        let Some(index) = self.index_of(place.home) else { return };
        let vnums = &mut self.zones[index].vnums;
        let is_first = *vnums.end() == Vnum(0);
        let lowest = if is_first { place.vnum } else { place.vnum.min(*vnums.start()) };
        *vnums = lowest..=place.vnum.max(*vnums.end());
    }

    /// Keyed records hold their own resets, shops and specials, and ROM's mobiles name their programs.
    fn take_from_records(&mut self, written: &Written) {
        for room in protos::in_turn(&written.rooms, |room| room.place) {
            self.note_vnum(room.place);
            for (line, block) in &room.blocks {
                let (Block::Reset(rest), Some(index)) = (block, self.index_of(room.place.home)) else { continue };
                self.reader.enter_file(&room.place.home.source.at(*line), room.place.home.dialect);
                self.resets[index].keeps_one_each = true;
                if let Err(fault) = self.resets[index].add(Cursor { rest, line: *line }, self.reader) {
                    self.reader.leave_out("reset", fault);
                }
            }
        }
        for mobile in protos::in_turn(&written.mobiles, |mobile| mobile.place) {
            self.note_vnum(mobile.place);
            self.reader.enter_record(mobile.place, Kind::Mobile);
            for (line, block) in &mobile.blocks {
                self.take_from_mobile(mobile.place.vnum, *line, block);
            }
        }
        for object in protos::in_turn(&written.objects, |object| object.place) {
            self.note_vnum(object.place);
            // Dystopia uses the numbers in its files.
            let dialect = object.place.home.dialect;
            if object.style == Values::Diku && dialect != Dialect::Dystopia {
                self.pending.levelled_objects.entry(object.place.vnum).or_insert(dialect);
            }
        }
    }

    fn take_from_mobile(&mut self, mobile: Vnum, line: u32, block: &Block) {
        let source = &self.reader.source;
        match *block {
            Block::Special(name) => self.pending.specials.push((source.at(line), mobile, special_called(name))),
            Block::Call { on, program, argument } => {
                let trigger = Program {
                    dialect: ProgramDialect::Rom,
                    on: on.to_lowercase(),
                    text: argument.into(),
                    script: String::new(),
                };
                if let Ok(program) = values::vnum(program) {
                    self.pending.calls.push((source.clone(), mobile, trigger, program));
                }
            }
            Block::Shop(rest) => {
                if let Err(fault) = lists::shop(mobile, Cursor { rest, line }, self.atlas, self.reader) {
                    self.reader.leave_out("shop", fault);
                }
            }
            _ => {}
        }
    }

    fn read_section(&mut self, home: &Home, section: &Section) {
        let index = self.index_of(home);
        let Rest { resets, pending, atlas, reader, .. } = self;
        reader.enter_file(&home.source.at(section.line), home.dialect);
        match (section.part, &section.content) {
            (Part::Resets, &Content::Text(text)) => {
                let Some(resets) = index.map(|index| &mut resets[index]) else { return };
                lists::each_line(text, "S", "reset", reader, |line, reader| resets.add(line, reader));
            }
            (Part::Shops, &Content::Text(text)) => lists::each_line(text, "0", "shop", reader, |mut line, reader| {
                lists::shop(line.vnum("the keeper")?, line, atlas, reader)
            }),
            (Part::Repairs, &Content::Text(text)) => {
                lists::each_line(text, "0", "repair shop", reader, |mut line, reader| {
                    pending.repairers.push((reader.source.clone(), line.vnum("the keeper")?));
                    Ok(())
                })
            }
            (Part::Specials, &Content::Text(text)) => lists::each_line(text, "S", "special", reader, |line, reader| {
                if let Some((mobile, name)) = lists::mobile_and_name(line, reader)? {
                    pending.specials.push((reader.source.clone(), mobile, special_called(name)));
                }
                Ok(())
            }),
            // Merc's section names files of programs, and ROM's holds the programs themselves.
            (Part::Programs, &Content::Text(text)) => lists::each_line(text, "S", "program", reader, |line, reader| {
                let Some((mobile, name)) = lists::mobile_and_name(line, reader)? else { return Ok(()) };
                for program in protos::programs_from_file(name, reader) {
                    pending.programs.push((reader.source.clone(), mobile, program));
                }
                Ok(())
            }),
            (part, Content::Records { records, .. }) => {
                for record in records {
                    reader.source.line = record.text.line;
                    reader.vnum = values::vnum(record.number).ok();
                    let (what, outcome) = match part {
                        Part::Shops => ("shop", lists::keyed_shop(record, atlas, reader)),
                        _ => ("program", add_script(record, pending, reader)),
                    };
                    if let Err(fault) = outcome {
                        reader.leave_out(what, fault);
                    }
                }
            }
            (Part::Socials, &Content::Text(text)) => lists::socials(text, atlas, reader),
            (_, Content::Helps(pages)) => lists::add_helps(pages, atlas, reader),
            _ => {}
        }
    }

    fn finish(self, is_smaug: bool) {
        let temple = self
            .atlas
            .rooms
            .get(&SMAUGS_TEMPLE)
            .filter(|room| is_smaug && !room.exits.is_empty())
            .map(|room| room.zone);
        for (mut zone, resets) in self.zones.into_iter().zip(self.resets) {
            zone.resets = resets.list;
            if temple == Some(ZoneId(self.atlas.zones.len())) {
                zone.start_room = Some(SMAUGS_TEMPLE);
            }
            self.atlas.zones.push(Arc::new(zone));
        }
        super::resets::mend_positions(self.pending.first_zone, self.atlas, self.reader);
        finish::run(self.pending, self.atlas, self.reader.findings);
    }
}

/// Reads one of ROM's programs. Where a game has a name before it, or keys, the code is its longest string.
fn add_script(record: &Record, pending: &mut Pending, reader: &Reader) -> Parsed<()> {
    let mut cursor = record.text;
    let vnum = values::vnum(record.number).map_err(|message| cursor.fault(message))?;
    let code = if keyed::is_closed_by_end(cursor.rest) {
        keyed::pairs(cursor)?.iter().find(|pair| pair.key == Key::ProgramScript).map_or("", |pair| pair.value)
    } else {
        let mut code = cursor.string(StringEnd::First, "the program")?;
        while let Ok(later) = cursor.string(StringEnd::First, "") {
            if later.len() > code.len() {
                code = later;
            }
        }
        code
    };
    pending.scripts.insert(vnum, protos::script(code, Scheme::Brace.into(), reader));
    Ok(())
}
