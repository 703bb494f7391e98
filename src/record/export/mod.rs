//! A character as JSON, for `player export` and `player import`.
//!
//! Each section is written where its kind says, which keeps format 1's keys in their places. Beside them, `sections`
//! gives the version of each. For one that this build does not know, it gives the bytes in hexadecimal instead.

mod keys;
mod reading;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use reading::{Imported, read};

use super::{Damage, ItemOrigin, ItemRecord, KnownSections, PlayerRecord, SectionKind, Sections, VERSION};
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

/// The export of a character, as indented text.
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
        let (version, payload) = split_version(kind.to_json(bytes)?);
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
