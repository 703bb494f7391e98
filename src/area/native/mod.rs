//! The native TOML format, which `docs/area-format.md` describes.
//!
//! Each `...Spec` is one table of the file as it is written, before its values are checked. The specs have plain
//! comments rather than doc comments, since a doc comment would become part of the JSON Schema.

mod contents;
mod document;
pub mod edit;
pub mod mentions;
mod mobile;
mod named_tables;
mod object;
pub mod outline;
pub(super) mod powers;
mod quest;
mod room;
mod shop;
mod spawn;
mod texts;
pub mod write;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;

use contents::Contents;
pub use contents::Memo;
pub(super) use document::{Document, Entry, Fields};

use super::files::TextFile;
use super::{Atlas, CodeBase, Extra, Findings, ResetMode, Zone};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Class, Vnum};
use crate::text::Markup;

const FORMAT: u32 = 1;

/// A Mudlark area file.
#[derive(schemars::JsonSchema)]
#[schemars(title = "Mudlark area", deny_unknown_fields)]
#[expect(dead_code, reason = "it is only described; the loader reads each table on its own")]
pub(super) struct AreaFile {
    format: u32,
    area: Option<AreaSpec>,
    room: Option<Vec<room::RoomSpec>>,
    mobile: Option<Vec<mobile::MobileSpec>>,
    object: Option<Vec<object::ObjectSpec>>,
    spawn: Option<Vec<spawn::SpawnSpec>>,
    shop: Option<Vec<shop::ShopSpec>>,
    quest: Option<Vec<quest::QuestSpec>>,
    trigger: Option<Vec<texts::TriggerSpec>>,
    texts: Option<texts::TextsSpec>,
    help: Option<Vec<texts::HelpSpec>>,
    social: Option<Vec<texts::SocialSpec>>,
    ability: Option<Vec<super::Power>>,
    family: Option<Vec<super::Family>>,
    cycle: Option<Vec<super::Cycle>>,
    loot: Option<Vec<super::LootTable>>,
    finds: Option<Vec<super::Finds>>,
    collection: Option<Vec<super::Collection>>,
    dungeon: Option<Vec<super::Dungeon>>,
    twist: Option<Vec<super::Twist>>,
}

pub fn looks_native(text: &str) -> bool {
    text.lines().any(|line| {
        let start = line.split('#').next().unwrap_or("").replace([' ', '\t'], "").to_lowercase();
        start.starts_with("format=") || ["[area]", "[[room]]", "[[mobile]]", "[[object]]"].contains(&start.as_str())
    })
}

pub fn read(file: &TextFile, atlas: &mut Atlas, findings: &mut Findings) {
    if let Some(contents) = Contents::read(file, atlas, findings) {
        contents.add_to(atlas, findings);
    }
}

// The `[area]` table.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct AreaSpec {
    name: Option<String>,
    author: String,
    /// The players who may edit it in the game.
    builders: Vec<String>,
    /// It came from another server's format, so what that server tolerates is only a warning.
    imported: bool,
    /// Its scripts, resets and shops behave as on that server.
    plays_like: Option<CodeBase>,
    vnums: Option<[Vnum; 2]>,
    levels: Option<[i32; 2]>,
    reset_minutes: Option<u32>,
    reset: Option<ResetMode>,
    start_room: Option<Vnum>,
    newcomer_room: Option<Vnum>,
    starter_kit: Vec<Vnum>,
    class_kits: BTreeMap<Class, Vec<Vnum>>,
}

fn zone(entry: Entry<AreaSpec>, findings: &mut Findings) -> Zone {
    let (spec, mut fields) = entry.open("the area", findings);
    let everything = [Vnum(0), Vnum(u32::MAX)];
    let [mut lowest, mut highest] = fields.required("vnums", spec.vnums).unwrap_or(everything);
    if lowest > highest && !fields.source.imported {
        fields.invalid("vnums", "write the lower vnum first");
        [lowest, highest] = everything;
    }
    Zone {
        name: fields.text("name", spec.name),
        author: spec.author,
        builders: spec.builders,
        vnums: lowest..=highest,
        levels: spec.levels.map(|written| levels(written, &mut fields)),
        reset_minutes: fields.within("reset_minutes", spec.reset_minutes.unwrap_or(15), 1..=1_000_000),
        reset_mode: spec.reset.unwrap_or(ResetMode::Always),
        start_room: spec.start_room,
        newcomer_room: spec.newcomer_room,
        starter_kit: spec.starter_kit,
        class_kits: spec.class_kits,
        resets: Vec::new(),
        source: fields.source,
    }
}

fn levels([low, high]: [i32; 2], fields: &mut Fields) -> RangeInclusive<i32> {
    let low = fields.within("levels", low, 0..=MAX_LEVEL);
    low..=fields.within("levels", high, low..=MAX_LEVEL)
}

/// A list of lines of text, none of which is empty.
fn lines(key: &str, written: Vec<String>, fields: &mut Fields) -> Vec<String> {
    const MOST: usize = 200;
    fields.within(key, written.len(), 0..=MOST);
    written.into_iter().map(|line| fields.text(key, Some(line))).collect()
}

// One entry of `extras`.
#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct ExtraSpec {
    keywords: String,
    text: String,
}

fn extras(specs: Vec<ExtraSpec>) -> Vec<Extra> {
    specs.into_iter().map(|spec| Extra { keywords: spec.keywords, text: Markup::new(&spec.text) }).collect()
}
