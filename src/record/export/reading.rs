//! Reading an export. People edit these by hand, so every key must be understood, and each mistake is named.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::keys::{self, UniqueKeys};
use super::{Export, ItemCore, Listed, PlayerCore, write_sections};
use crate::record::sections::JsonError;
use crate::record::{Damage, ItemRecord, KnownSections, PlayerRecord, SectionKind, Sections, VERSION, format1};

/// A character that has been read.
pub struct Imported {
    pub player: PlayerRecord,
    /// The keys that were passed over, each as its dotted path.
    pub ignored_keys: Vec<String>,
}

/// Reads an export of any released format. The error says what is wrong with it.
pub fn read(text: &str, known: &KnownSections) -> Result<Imported, String> {
    serde_json::from_str::<UniqueKeys>(text).map_err(not_an_export)?;
    let export: Export<Value> = serde_json::from_str(text).map_err(not_an_export)?;
    match export.format {
        0 => Err(not_an_export("there is no format 0")),
        1 => read_format_1(&export.player),
        VERSION => Ok(Imported { player: read_player(&export.player, known)?, ignored_keys: Vec::new() }),
        newer => Err(Damage::Newer(newer).to_string()),
    }
}

fn not_an_export(why: impl Display) -> String {
    format!("this is not what 'mudlark player export' writes: {why}")
}

fn mistake_at(path: &[String], why: impl Display) -> String {
    if path.is_empty() {
        return not_an_export(why);
    }
    not_an_export(format!("at '{}': {why}", path.join(".")))
}

fn path_of(error: &JsonError) -> Vec<String> {
    let steps = error.path().iter();
    steps.map(|step| step.to_string().trim_matches(['[', ']']).to_owned()).collect()
}

fn parse<T: DeserializeOwned>(json: &Value) -> Result<T, String> {
    serde_path_to_error::deserialize(json).map_err(|error| mistake_at(&path_of(&error), error.inner()))
}

fn unknown_key(path: &[String]) -> String {
    not_an_export(format!("unknown key {:?}; correct it, or take it out", path.join(".")))
}

/// Format 1 has always allowed keys of one's own, so they are only pointed out.
fn read_format_1(json: &Value) -> Result<Imported, String> {
    if json.get("sections").is_some() {
        return Err(not_an_export("only format 2 has 'sections'"));
    }
    let player: format1::Player = parse(json)?;
    let ignored_keys = keys::unread(json, &json!(player)).iter().map(|path| path.join(".")).collect();
    Ok(Imported { player: player.into(), ignored_keys })
}

fn read_player(json: &Value, known: &KnownSections) -> Result<PlayerRecord, String> {
    let core: PlayerCore = parse(json)?;
    let sections = read_sections(json, json!(core), &known.of_players)?;
    let mut worn = Vec::new();
    for (slot, item) in &core.worn {
        worn.push((*slot, read_item(item, known)?));
    }
    Ok(PlayerRecord {
        name: core.name,
        password_hash: core.password_hash,
        rank: core.rank,
        gold: core.gold,
        bank: core.bank,
        carried: read_items(&core.carried, known)?,
        worn,
        sections,
    })
}

fn read_items(items: &[Value], known: &KnownSections) -> Result<Vec<ItemRecord>, String> {
    items.iter().map(|item| read_item(item, known)).collect()
}

fn read_item(json: &Value, known: &KnownSections) -> Result<ItemRecord, String> {
    let in_item = |why: String| format!("{why} (in the item whose 'serial' is {})", json["serial"]);
    let core: ItemCore = parse(json).map_err(in_item)?;
    let sections = read_sections(json, json!(core), &known.of_items).map_err(in_item)?;
    Ok(ItemRecord {
        serial: core.serial,
        origin: core.origin,
        claimed: core.claimed,
        placed_at: core.placed_at,
        gold: core.gold,
        contents: read_items(&core.contents, known)?,
        sections,
    })
}

/// Reads the sections of a player or an item. Together with `core`, they must account for every key in `json`.
fn read_sections(json: &Value, core: Value, kinds: &[SectionKind]) -> Result<Sections, String> {
    let mut sections = read_listed_sections(json, kinds)?;

    // A script written for format 1 adds items and keys without listing them. But sections share objects, so one that
    // is not listed and cannot be read may just be absent. Only a key that is left over shows that it is a mistake.
    let mut failures = Vec::new();
    for kind in kinds {
        if sections.contains(kind.name) || payload_of(json, kind).is_none() {
            continue;
        }
        match read_section(json, kind, 1) {
            Ok(bytes) => sections.put_bytes(kind.name, bytes),
            Err(why) => failures.push((kind, why)),
        }
    }

    // This also reads any bytes that were unknown to the exporting build, and are known to this one.
    let mut understood = core;
    write_sections(&mut understood, &sections, kinds).map_err(|damage| damage.to_string())?;
    let Some(path) = keys::unread(json, &understood).into_iter().next() else { return Ok(sections) };
    match failures.into_iter().find(|(kind, _)| may_belong_to(&path, kind)) {
        Some((_, why)) => Err(why),
        None => Err(unknown_key(&path)),
    }
}

/// Whether the key leads to a section's place, or is one of the keys there.
fn may_belong_to(path: &[String], kind: &SectionKind) -> bool {
    let agrees = path.iter().zip(kind.exported_at).all(|(key, other)| key == other);
    agrees && path.len() <= kind.exported_at.len() + 1
}

fn read_listed_sections(json: &Value, kinds: &[SectionKind]) -> Result<Sections, String> {
    let mut sections = Sections::default();
    let Some(list) = json.get("sections") else { return Ok(sections) };
    for (name, listed) in parse::<BTreeMap<String, Listed>>(list)? {
        let kind = kinds.iter().find(|kind| kind.name == name);
        let bytes = match (listed, kind) {
            (Listed::Version(version), Some(kind)) => read_section(json, kind, version)?,
            (Listed::Version(_), None) => {
                return Err(format!("its section {name:?} is misspelt, or was saved by a newer Mudlark"));
            }
            (Listed::Bytes(digits), _) => hex::decode(digits)
                .map_err(|error| not_an_export(format!("section {name:?} is not in hexadecimal: {error}")))?,
        };
        sections.put_bytes(name, bytes);
    }
    Ok(sections)
}

fn payload_of<'a>(json: &'a Value, kind: &SectionKind) -> Option<&'a Value> {
    kind.exported_at.iter().try_fold(json, |place, key| place.get(key))
}

fn read_section(json: &Value, kind: &SectionKind, version: u32) -> Result<Vec<u8>, String> {
    let Some(index) = version.checked_sub(1) else {
        return Err(not_an_export(format!("section '{}' has no version 0", kind.name)));
    };
    let Some(variant) = kind.versions().get(index as usize) else {
        return Err(Damage::NewerSection(kind.name.into()).to_string());
    };
    let Some(payload) = payload_of(json, kind) else {
        return Err(not_an_export(format!("missing field `{}`", kind.exported_at.join("."))));
    };
    kind.to_bytes(variant, payload).map_err(|error| {
        let mut path: Vec<String> = kind.exported_at.iter().map(ToString::to_string).collect();
        // The first step is the variant, which the export does not show.
        path.extend(path_of(&error).into_iter().skip(1));
        mistake_at(&path, error.inner())
    })
}
