//! The native TOML format, which `docs/area-format.md` describes.
//!
//! Each `...Spec` is one table of the file as it is written, before its values are checked. The specs have plain
//! comments rather than doc comments, since a doc comment would become part of the JSON Schema.

mod document;
pub mod edit;
mod mobile;
mod named_tables;
mod object;
pub(super) mod powers;
mod quest;
mod room;
mod shop;
mod spawn;
mod texts;
pub mod write;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Deserialize;

pub(super) use document::{Document, Entry, Fields};

use super::files::TextFile;
use super::{Atlas, CodeBase, Extra, Findings, Numbered, ResetMode, Severity, Zone, ZoneId, help};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Class, Vnum};
use crate::text::Markup;

const FORMAT: u32 = 1;
/// The keys that a file may have without being an area.
const COMMON_SECTIONS: [&str; 6] = ["format", "texts", "help", "social", "ability", "family"];
const AREA_SECTIONS: [&str; 8] = ["area", "room", "mobile", "object", "spawn", "shop", "quest", "trigger"];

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
    let Some(mut document) = Document::parse(file, findings) else { return };
    document.allow_only(&[&COMMON_SECTIONS[..], &AREA_SECTIONS[..], &named_tables::SECTIONS[..]].concat());
    match document.one::<u32>("format") {
        Some(format) if format.spec == FORMAT => {}
        Some(format) => {
            let message = format!("this is format {}; this Mudlark reads format {FORMAT}", format.spec);
            return findings.error("unknown-format", &format.source, None, message);
        }
        None => document.missing("format", &format!("the file needs the line 'format = {FORMAT}' at its top")),
    }
    let fixed_texts = document.one("texts");
    let pages = document.many("help");
    let socials = document.many("social");
    let abilities = document.many("ability");
    let families = document.many("family");
    let has_named = named_tables::SECTIONS.iter().any(|section| document.has(section));
    let named = named_tables::Tables::take_from(&mut document);
    let has_common = pages.len() + socials.len() + abilities.len() + families.len() > 0 || fixed_texts.is_some();

    let may_lack_area = has_common || has_named || file.source.file.ends_with("bestiary.toml");
    if may_lack_area && !AREA_SECTIONS.iter().any(|section| document.has(section)) {
        // `convert` puts the help of another server's world in a file of this name.
        let is_converted = file.source.stem() == write::COMMON_STEM;
        let origin = if is_converted { help::Origin::Imported } else { help::Origin::Area };
        texts::add(pages, socials, origin, atlas);
        texts::add_fixed(fixed_texts, atlas, findings);
        powers::add_abilities(abilities, atlas, findings);
        powers::add_families(families, atlas, findings);
        named.add_to(atlas, findings);
        return;
    }
    let mut area = document.one::<AreaSpec>("area");
    if let Some(area) = &mut area {
        for source in [&mut area.source, &mut document.source] {
            source.imported |= area.spec.imported;
            source.plays_like = area.spec.plays_like;
        }
    }
    let origin = if document.source.imported { help::Origin::Imported } else { help::Origin::Area };
    texts::add(pages, socials, origin, atlas);
    let triggers = document.many("trigger");
    if area.is_none() {
        document.missing("area", "the file needs an [area] table with a name and vnums");
    }
    let rooms = document.many("room");
    let mobiles = document.many("mobile");
    let objects = document.many("object");
    let spawns = document.many("spawn");
    let shops = document.many("shop");
    let quests = document.many("quest");

    let area = area.unwrap_or_else(|| Entry::absent(&file.source, &["name", "vnums"]));
    let mut zone = zone(area, findings);
    powers::add_abilities(abilities, atlas, findings);
    powers::add_families(families, atlas, findings);
    texts::add_fixed(fixed_texts, atlas, findings);
    named.add_to(atlas, findings);
    let id = ZoneId(atlas.zones.len());
    for entry in rooms {
        add(room::build(entry, id, findings), &zone, atlas, findings);
    }
    for entry in mobiles {
        add(mobile::build(entry, atlas, findings), &zone, atlas, findings);
    }
    for entry in objects {
        add(object::build(entry, &atlas.rules, findings), &zone, atlas, findings);
    }
    for entry in quests {
        add(quest::build(entry, findings), &zone, atlas, findings);
    }
    for entry in triggers {
        add(texts::trigger(entry, findings), &zone, atlas, findings);
    }
    zone.resets = spawns.into_iter().filter_map(|entry| spawn::build(entry, findings)).collect();
    for entry in shops {
        atlas.shops.push(Arc::new(shop::build(entry, findings)));
    }
    atlas.zones.push(Arc::new(zone));
}

fn add<P: Numbered>(proto: Option<P>, zone: &Zone, atlas: &mut Atlas, findings: &mut Findings) {
    let Some(proto) = proto else { return };
    let vnum = proto.vnum();
    let lowest = zone.vnums.start();
    let highest = zone.vnums.end();
    if !zone.vnums.contains(&vnum) && !zone.source.imported {
        let message = format!("{} {vnum} is outside the area's vnums, {lowest} to {highest}; change either", P::WHAT);
        findings.error("vnum-range", proto.source(), Some(vnum), message);
    }
    proto.add_to(atlas, findings, Severity::Error);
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
