//! A character as JSON, for `player export` and `player import`.
//!
//! Each section is written where its kind says, which keeps format 1's keys in their places. Beside them, `sections`
//! gives the version of each. For one that this build does not know, it gives the bytes in hexadecimal instead.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Damage, ItemOrigin, ItemRecord, KnownSections, PlayerRecord, SectionKind, Sections, VERSION, format1};
use crate::rules::{Gold, PlayerName, Pulse, Rank, Serial, Slot};

/// A whole export.
#[derive(Serialize, Deserialize)]
struct Export<T> {
    format: u32,
    player: T,
}

/// The core of a player, in an export.
#[derive(Serialize, Deserialize)]
struct PlayerCore {
    name: PlayerName,
    password_hash: String,
    rank: Rank,
    gold: Gold,
    bank: Gold,
    carried: Vec<Value>,
    worn: Vec<(Slot, Value)>,
}

/// The core of an item, in an export.
#[derive(Serialize, Deserialize)]
struct ItemCore {
    serial: Serial,
    origin: ItemOrigin,
    claimed: bool,
    placed_at: Pulse,
    gold: Gold,
    contents: Vec<Value>,
}

/// What `sections` says of one section.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "each entry of 'sections' is a version number, or bytes in hexadecimal")]
enum Listed {
    Version(u32),
    Bytes(String),
}

pub fn write(player: &PlayerRecord, known: &KnownSections) -> Result<String, Damage> {
    let mut worn = Vec::new();
    for (slot, item) in &player.worn {
        worn.push((*slot, write_item(item, known)?));
    }
    let mut json = json!(PlayerCore {
        name: player.name.clone(),
        password_hash: player.password_hash.clone(),
        rank: player.rank,
        gold: player.gold,
        bank: player.bank,
        carried: write_items(&player.carried, known)?,
        worn,
    });
    write_sections(&mut json, &player.sections, &known.of_players)?;
    Ok(format!("{:#}", json!(Export { format: VERSION, player: json })))
}

fn write_items(items: &[ItemRecord], known: &KnownSections) -> Result<Vec<Value>, Damage> {
    items.iter().map(|item| write_item(item, known)).collect()
}

fn write_item(item: &ItemRecord, known: &KnownSections) -> Result<Value, Damage> {
    let mut json = json!(ItemCore {
        serial: item.serial,
        origin: item.origin.clone(),
        claimed: item.claimed,
        placed_at: item.placed_at,
        gold: item.gold,
        contents: write_items(&item.contents, known)?,
    });
    write_sections(&mut json, &item.sections, &known.of_items)?;
    Ok(json)
}

fn write_sections(json: &mut Value, sections: &Sections, kinds: &[SectionKind]) -> Result<(), Damage> {
    let mut list = BTreeMap::new();
    for (name, bytes) in sections.iter() {
        let Some(kind) = kinds.iter().find(|kind| kind.name == name) else {
            list.insert(name, Listed::Bytes(hex::encode(bytes)));
            continue;
        };
        let (version, payload) = split_version((kind.to_json)(bytes)?);
        list.insert(name, Listed::Version(version));
        let place = kind.exported_at.iter().fold(&mut *json, |place, key| &mut place[key]);
        match (place, payload) {
            // Several sections share an object, as they did in format 1.
            (Value::Object(fields), Value::Object(more)) => fields.extend(more),
            (place, payload) => *place = payload,
        }
    }
    json["sections"] = json!(list);
    Ok(())
}

/// Takes `{"V1": payload}` apart.
fn split_version(section: Value) -> (u32, Value) {
    let Value::Object(variants) = section else { panic!("a section is an enum whose variants have a payload") };
    let (variant, payload) = variants.into_iter().next().expect("an enum's value has a variant");
    let version = variant.trim_start_matches('V').parse().expect("a section's variants are V1, V2 and so on");
    (version, payload)
}

/// Reads an export of any released format. The error says what is wrong with it.
pub fn read(text: &str, known: &KnownSections) -> Result<PlayerRecord, String> {
    let export: Export<Value> = serde_json::from_str(text).map_err(not_an_export)?;
    if export.format > VERSION {
        return Err(Damage::Newer(export.format).to_string());
    }
    if export.format < VERSION {
        let old: Export<format1::Player> = serde_json::from_str(text).map_err(not_an_export)?;
        return Ok(old.player.into());
    }
    // The core is read from the text, so that a mistake in it comes with its line.
    let Export::<PlayerCore> { player: core, .. } = serde_json::from_str(text).map_err(not_an_export)?;
    let mut worn = Vec::new();
    for (slot, item) in &core.worn {
        worn.push((*slot, read_item(item, known)?));
    }
    let player = PlayerRecord {
        name: core.name,
        password_hash: core.password_hash,
        rank: core.rank,
        gold: core.gold,
        bank: core.bank,
        carried: read_items(&core.carried, known)?,
        worn,
        sections: read_sections(&export.player, &known.of_players)?,
    };
    // Bytes that were unknown to the exporting build may be known to this one.
    known.check_player(&player).map_err(|damage| damage.to_string())?;
    Ok(player)
}

fn not_an_export(why: impl std::fmt::Display) -> String {
    format!("this is not what 'mudlark player export' writes: {why}")
}

fn read_items(items: &[Value], known: &KnownSections) -> Result<Vec<ItemRecord>, String> {
    items.iter().map(|item| read_item(item, known)).collect()
}

fn read_item(json: &Value, known: &KnownSections) -> Result<ItemRecord, String> {
    let in_item = |why: String| format!("{why}, in the item whose 'serial' is {}", json["serial"]);
    let core = ItemCore::deserialize(json).map_err(not_an_export).map_err(in_item)?;
    Ok(ItemRecord {
        serial: core.serial,
        origin: core.origin,
        claimed: core.claimed,
        placed_at: core.placed_at,
        gold: core.gold,
        contents: read_items(&core.contents, known)?,
        sections: read_sections(json, &known.of_items).map_err(in_item)?,
    })
}

fn read_sections(json: &Value, kinds: &[SectionKind]) -> Result<Sections, String> {
    let mut list: BTreeMap<String, Listed> = match json.get("sections") {
        Some(list) => Deserialize::deserialize(list).map_err(not_an_export)?,
        None => BTreeMap::new(),
    };
    // A script written for format 1 adds items and keys without listing them.
    for kind in kinds.iter().filter(|kind| payload_of(json, kind).is_some()) {
        list.entry(kind.name.into()).or_insert(Listed::Version(1));
    }
    let mut sections = Sections::default();
    for (name, listed) in list {
        let bytes = match listed {
            Listed::Version(version) => read_section(json, kinds, &name, version)?,
            Listed::Bytes(digits) => {
                hex::decode(digits).map_err(|error| not_an_export(format!("section '{name}': {error}")))?
            }
        };
        sections.put_bytes(name, bytes);
    }
    Ok(sections)
}

fn payload_of<'a>(json: &'a Value, kind: &SectionKind) -> Option<&'a Value> {
    kind.exported_at.iter().try_fold(json, |place, key| place.get(key))
}

fn read_section(json: &Value, kinds: &[SectionKind], name: &str, version: u32) -> Result<Vec<u8>, String> {
    let Some(kind) = kinds.iter().find(|kind| kind.name == name) else {
        return Err(Damage::NewerSection(name.into()).to_string());
    };
    let Some(payload) = payload_of(json, kind) else {
        return Err(not_an_export(format!("missing field `{}`", kind.exported_at.join("."))));
    };
    let variant = format!("V{version}");
    (kind.from_json)(&json!({ &variant: payload })).map_err(|error| {
        if error.to_string().starts_with(&format!("unknown variant `{variant}`")) {
            return Damage::NewerSection(name.into()).to_string();
        }
        not_an_export(format!("section '{name}': {error}"))
    })
}
