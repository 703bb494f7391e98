//! The native TOML format, which `docs/area-format.md` describes.
//!
//! Each `...Spec` is one table of the file as it is written, before its values are checked. The doc comment
//! of a field is its key's description in the JSON Schema, from which editors and the manual's tables take it.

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
    /// Required. The format's version, which is 1.
    format: u32,
    /// The area's name, vnums and resets.
    area: Option<AreaSpec>,
    /// The rooms.
    room: Option<Vec<room::RoomSpec>>,
    /// The mobiles.
    mobile: Option<Vec<mobile::MobileSpec>>,
    /// The objects.
    object: Option<Vec<object::ObjectSpec>>,
    /// What is loaded at boot and at each reset, in order.
    spawn: Option<Vec<spawn::SpawnSpec>>,
    /// The shops.
    shop: Option<Vec<shop::ShopSpec>>,
    /// The quests.
    quest: Option<Vec<quest::QuestSpec>>,
    /// The DG scripts that rooms, mobiles and objects name in `triggers`.
    trigger: Option<Vec<texts::TriggerSpec>>,
    /// A world's greeting and credits.
    texts: Option<texts::TextsSpec>,
    /// Pages of help.
    help: Option<Vec<texts::HelpSpec>>,
    /// Socials, each of which replaces the one of its name in `data/socials.toml`.
    social: Option<Vec<texts::SocialSpec>>,
    /// Creatures' powers.
    ability: Option<Vec<super::Power>>,
    /// Families of creatures, each with the abilities that players can learn from it.
    family: Option<Vec<super::Family>>,
    /// Phases that come round on the game's clock, such as a tide's.
    cycle: Option<Vec<super::Cycle>>,
    /// Tables of rolled loot.
    loot: Option<Vec<super::LootTable>>,
    /// What players can search or dig for.
    finds: Option<Vec<super::Finds>>,
    /// Sets of objects that a mobile collects from each player.
    collection: Option<Vec<super::Collection>>,
    /// Endless dungeons.
    dungeon: Option<Vec<super::Dungeon>>,
    /// Rules that set one floor of an endless dungeon apart.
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
    /// Required. The area's name.
    name: Option<String>,
    /// Shown by `areas`.
    author: String,
    /// The staff who may edit it in the game.
    builders: Vec<String>,
    /// Set by `convert`: broken references are only warnings, and vnums may lie outside `vnums`.
    imported: bool,
    /// The server whose ways its scripts, resets and shops follow.
    plays_like: Option<CodeBase>,
    /// Required. Its lowest and highest vnum.
    vnums: Option<[Vnum; 2]>,
    /// The lowest and highest level it is meant for.
    levels: Option<[i32; 2]>,
    /// The time between resets; 15 by default.
    reset_minutes: Option<u32>,
    /// When it resets; `always` by default.
    reset: Option<ResetMode>,
    /// The game's start room, unless the setting `start_room` names one.
    start_room: Option<Vnum>,
    /// Where new characters begin instead, such as a school.
    newcomer_room: Option<Vnum>,
    /// The objects that every new character gets.
    starter_kit: Vec<Vnum>,
    /// More objects for each class: `{ mage = [501] }`.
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
    /// Required. The words that a player can look at.
    keywords: String,
    /// Required. What the player reads.
    text: String,
}

fn extras(specs: Vec<ExtraSpec>) -> Vec<Extra> {
    specs.into_iter().map(|spec| Extra { keywords: spec.keywords, text: Markup::new(&spec.text) }).collect()
}
