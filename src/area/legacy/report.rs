//! What was made of an imported world: the format and layouts that were chosen, and what was read and left out.

use std::collections::BTreeMap;

use serde::Serialize;

use super::colour::Colours;
use super::dialect::Dialect;
use super::hints::{self, Topic};
use super::infer::{sector_by_name, type_by_keywords};
use super::layout::most_common;
use super::reader::{Reader, Sightings, WrittenApplies};
use super::written::{Batch, Kind, Written};
use crate::area::scale::{Members, Rates, Scaled};
use crate::area::{Atlas, Severity};
use crate::rules::{Named, Vnum};
use crate::text::words::{count, excerpt, list};

/// One imported world.
#[derive(Debug, Clone, Serialize)]
pub struct Import {
    pub path: String,
    /// Its code base, or several with the commonest first.
    pub format: String,
    pub files: usize,
    /// The file that names the others.
    pub list: Option<String>,
    /// Its `import.toml`.
    pub hints: Option<String>,
    /// A code of each scheme of colours that its text has.
    pub colours: Vec<&'static str>,
    pub rooms: Records,
    pub mobiles: Records,
    pub objects: Records,
    /// How many things could not be read, by what they are.
    pub left_out: BTreeMap<&'static str, usize>,
    pub unknown: Vec<Unknown>,
    #[serde(skip)]
    pub members: Members,
    /// What most of its files have. This and the next two are for reading its players.
    #[serde(skip)]
    pub(super) dialect: Dialect,
    #[serde(skip)]
    pub(super) colour_schemes: Colours,
    #[serde(skip)]
    pub(super) written_applies: WrittenApplies,
    /// It is `None` if its numbers are used as written.
    #[serde(skip)]
    pub scaled: Option<Scaled>,
}

/// A world's records of one kind.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Records {
    pub read: usize,
    pub left_out: usize,
    /// The commonest first.
    pub layouts: Vec<LayoutUse>,
}

#[derive(Debug, Clone, Serialize)]
pub struct LayoutUse {
    pub layout: String,
    pub records: usize,
}

/// A number or a word whose meaning only the world's owner knows.
#[derive(Debug, Clone, Serialize)]
pub struct Unknown {
    pub topic: Topic,
    pub code: String,
    pub count: usize,
    pub example: String,
    /// What it may mean.
    pub guess: &'static str,
}

impl Import {
    /// A draft of the `import.toml` that would give its unknown numbers their meanings.
    pub fn draft(&self) -> String {
        hints::draft(self)
    }

    /// How its gear and prices were scaled. If they were not, the rates change nothing.
    pub fn rates(&self) -> Rates {
        self.scaled.as_ref().map(|scaled| scaled.rates.clone()).unwrap_or_default()
    }

    /// What its numbers were measured by, in a few words.
    pub fn scale_in_words(&self) -> String {
        match &self.scaled {
            None => "its numbers are used as written".into(),
            Some(scaled) if scaled.is_fitted => "from its own mobiles to ours; the findings judge it as written".into(),
            Some(_) => format!("from {}'s to ours; the findings judge it as written", self.members.code_base.title()),
        }
    }

    /// Its unknown numbers counted in words: "2 sectors and 1 door code".
    pub fn unknown_in_words(&self) -> String {
        let of = |topic: Topic| self.unknown.iter().filter(|unknown| unknown.topic == topic).count();
        let topics = Topic::ALL.iter().filter(|&&topic| of(topic) > 0);
        list(topics.map(|&topic| count(of(topic), topic.noun())))
    }
}

/// What reading a world's files has come to.
pub struct Outcome {
    /// The dialect of each file.
    pub dialects: Vec<Dialect>,
    pub rooms: Records,
    pub mobiles: Records,
    pub objects: Records,
}

impl Outcome {
    pub fn new(dialects: Vec<Dialect>, written: &Written, reader: &Reader) -> Outcome {
        Outcome {
            dialects,
            rooms: records(&written.rooms, Kind::Room, reader),
            mobiles: records(&written.mobiles, Kind::Mobile, reader),
            objects: records(&written.objects, Kind::Object, reader),
        }
    }

    /// The dialect that most of its files have.
    pub fn dialect(&self) -> Dialect {
        most_common(self.dialects.iter().copied()).unwrap_or(Dialect::Merc)
    }

    /// The code bases by name, each with its number of files if there are several.
    pub fn format(&self) -> String {
        let mut dialects = crate::text::words::counted(self.dialects.iter().copied());
        dialects.sort_by_key(|&(_, files)| std::cmp::Reverse(files));
        match dialects[..] {
            [] => "nothing".into(),
            [(only, _)] => only.tables().title.into(),
            _ => list(
                dialects
                    .iter()
                    .map(|(dialect, files)| format!("{} ({})", dialect.tables().title, count(files, "file"))),
            ),
        }
    }
}

fn records<T>(batches: &[Batch<T>], kind: Kind, reader: &Reader) -> Records {
    let mut by_layout: BTreeMap<&str, usize> = BTreeMap::new();
    for batch in batches.iter().filter(|batch| !batch.records.is_empty()) {
        *by_layout.entry(&batch.layout).or_default() += batch.records.len();
    }
    let mut layouts: Vec<LayoutUse> =
        by_layout.into_iter().map(|(layout, records)| LayoutUse { layout: layout.into(), records }).collect();
    layouts.sort_by_key(|layout| std::cmp::Reverse(layout.records));
    let read = layouts.iter().map(|layout| layout.records).sum();
    Records { read, left_out: reader.left_out.get(kind.name()).copied().unwrap_or(0), layouts }
}

/// Reports each unknown number once, with how often it came, and lists them all.
pub fn unknown_numbers(atlas: &Atlas, reader: &mut Reader) -> Vec<Unknown> {
    let mut listed = Vec::new();
    for ((topic, code), sightings) in std::mem::take(&mut reader.unknown) {
        let moved = match (topic, code.parse()) {
            (Topic::ItemTypes, Ok(number)) => reader.inferred.item_types.moved.get(&number).copied(),
            _ => None,
        };
        if moved.is_none() {
            report_unknown(topic, &code, &sightings, reader);
        }
        let guess = moved.map_or_else(|| guess(topic, &sightings, atlas), |kind| kind.name());
        let example = match sightings.records.first() {
            Some(&(kind, vnum)) => {
                format!("{kind} {vnum}, {}", excerpt(&name_of(kind, vnum, atlas).unwrap_or_default()))
            }
            None => sightings.first.to_string(),
        };
        listed.push(Unknown { topic, code, count: sightings.count, example, guess });
    }
    listed
}

fn report_unknown(topic: Topic, code: &str, sightings: &Sightings, reader: &mut Reader) {
    let noun = topic.noun();
    let code = if code.parse::<i64>().is_ok() { code.to_owned() } else { format!("'{code}'") };
    let consequence = match topic {
        Topic::Sectors => "it is read as 'inside'",
        Topic::ItemTypes => "it is read as 'other'",
        Topic::Directions => "the exit is left out",
        Topic::DoorCodes => "the exit has no door",
        Topic::WearPositions => "the object is only carried",
        _ => "",
    };
    let (severity, rule, what) = if topic.is_of_flags() {
        (Severity::Note, "no-effect", format!("the {noun} {code} is unknown, and has no effect in Mudlark"))
    } else {
        (Severity::Warning, "passed-over", format!("there is no {noun} {code}; {consequence}"))
    };
    let message = format!(
        "{what} ({} in this world). [{}] in import.toml can give it a meaning",
        count(sightings.count, "time"),
        topic.key()
    );
    let vnum = sightings.records.first().map(|&(_, vnum)| vnum);
    reader.findings.add_counted(severity, rule, &sightings.first, vnum, message, sightings.count);
}

fn name_of(kind: Kind, vnum: Vnum, atlas: &Atlas) -> Option<String> {
    match kind {
        Kind::Room => atlas.rooms.get(&vnum).map(|room| crate::text::words::single_spaced(&room.name.plain())),
        Kind::Mobile => atlas.mobiles.get(&vnum).map(|mobile| mobile.name.clone()),
        Kind::Object => atlas.objects.get(&vnum).map(|object| object.name.clone()),
    }
}

/// What the names of its records suggest that a number means.
fn guess(topic: Topic, sightings: &Sightings, atlas: &Atlas) -> &'static str {
    let names = sightings.records.iter().filter_map(|&(kind, vnum)| name_of(kind, vnum, atlas));
    match topic {
        Topic::Sectors => most_common(names.filter_map(|name| sector_by_name(&name))).map_or("inside", Named::name),
        Topic::ItemTypes => most_common(names.filter_map(|name| type_by_keywords(&name))).map_or("other", Named::name),
        Topic::DoorCodes => "door",
        _ => "none",
    }
}
