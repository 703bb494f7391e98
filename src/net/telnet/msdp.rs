//! MSDP: named variables, sent when they are asked for or when they change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{option, subnegotiate};
use crate::net::feed::Feed;
use crate::text::update::Update;

const VAR: u8 = 1;
const VAL: u8 = 2;
const COMMANDS: [&str; 5] = ["LIST", "REPORT", "RESET", "SEND", "UNREPORT"];
const LISTS: [&str; 6] =
    ["COMMANDS", "LISTS", "CONFIGURABLE_VARIABLES", "REPORTABLE_VARIABLES", "REPORTED_VARIABLES", "SENDABLE_VARIABLES"];
const VARIABLES: [&str; 20] = [
    "CHARACTER_NAME",
    "LEVEL",
    "MONEY",
    "ALIGNMENT",
    "EXPERIENCE",
    "EXPERIENCE_MAX",
    "HEALTH",
    "HEALTH_MAX",
    "MANA",
    "MANA_MAX",
    "MOVEMENT",
    "MOVEMENT_MAX",
    "OPPONENT_NAME",
    "OPPONENT_HEALTH",
    "OPPONENT_HEALTH_MAX",
    "ROOM",
    "ROOM_VNUM",
    "ROOM_NAME",
    "ROOM_EXITS",
    "AREA_NAME",
];

/// The variables that are reported, each as it was last sent.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Msdp(BTreeMap<String, Option<Value>>);

fn value_of(name: &str, feed: &Feed) -> Option<Value> {
    feed.state().iter().find_map(|update| {
        let all = match update {
            Update::Status(status) => json!({
                "CHARACTER_NAME": status.name, "LEVEL": status.level, "MONEY": status.gold, "ALIGNMENT": status.alignment,
                "EXPERIENCE": status.xp, "EXPERIENCE_MAX": status.next_xp,
            }),
            Update::Vitals(now) => json!({
                "HEALTH": now.hp, "HEALTH_MAX": now.maxhp, "MANA": now.mp, "MANA_MAX": now.maxmp, "MOVEMENT": now.mv, "MOVEMENT_MAX": now.maxmv,
                "OPPONENT_NAME": now.enemy.as_deref().unwrap_or(""), "OPPONENT_HEALTH": now.enemypct.unwrap_or(0), "OPPONENT_HEALTH_MAX": 100,
            }),
            Update::Room(room) => json!({
                "ROOM": { "VNUM": room.num, "NAME": room.name, "AREA": room.area, "TERRAIN": room.terrain, "EXITS": room.exits },
                "ROOM_VNUM": room.num, "ROOM_NAME": room.name, "ROOM_EXITS": room.exits, "AREA_NAME": room.area,
            }),
            _ => return None,
        };
        all.get(name).cloned()
    })
}

fn encode(name: Option<&str>, value: &Value, bytes: &mut Vec<u8>) {
    bytes.extend(name.into_iter().flat_map(|name| [VAR].into_iter().chain(name.bytes())));
    bytes.push(VAL);
    match value {
        Value::Object(table) => {
            bytes.push(3);
            table.iter().for_each(|(key, inner)| encode(Some(key), inner, bytes));
            bytes.push(4);
        }
        Value::Array(array) => {
            bytes.push(5);
            array.iter().for_each(|inner| encode(None, inner, bytes));
            bytes.push(6);
        }
        Value::String(text) => bytes.extend(text.bytes().filter(|&byte| byte >= b' ')),
        number => bytes.extend(number.to_string().bytes()),
    }
}

fn send(name: &str, value: &Value, out: &mut Vec<u8>) {
    let mut payload = Vec::new();
    encode(Some(name), value, &mut payload);
    subnegotiate(option::MSDP, &payload, out);
}

impl Msdp {
    pub fn report_changes(&mut self, feed: &Feed, out: &mut Vec<u8>) {
        for (name, sent) in &mut self.0 {
            if let Some(value) = value_of(name, feed).filter(|value| sent.as_ref() != Some(value)) {
                send(name, &value, out);
                *sent = Some(value);
            }
        }
    }

    pub fn receive(&mut self, payload: &[u8], feed: &Feed, out: &mut Vec<u8>) {
        for request in payload.split(|&byte| byte == VAR) {
            let mut words = request
                .split(|&byte| byte <= 6)
                .filter(|word| !word.is_empty())
                .map(|word| String::from_utf8_lossy(word).to_uppercase());
            let command = words.next().unwrap_or_default();
            for word in words.take(VARIABLES.len() * 2) {
                match (command.as_str(), word.as_str()) {
                    ("LIST", "COMMANDS") => send(&word, &json!(COMMANDS), out),
                    ("LIST", "LISTS") => send(&word, &json!(LISTS), out),
                    ("LIST", "REPORTABLE_VARIABLES" | "SENDABLE_VARIABLES") => send(&word, &json!(VARIABLES), out),
                    ("LIST", "REPORTED_VARIABLES") => send(&word, &json!(self.0.keys().collect::<Vec<_>>()), out),
                    ("LIST", "CONFIGURABLE_VARIABLES") => send(&word, &json!([]), out),
                    ("RESET", "REPORTABLE_VARIABLES" | "REPORTED_VARIABLES") => self.0.clear(),
                    ("SEND", name) => value_of(name, feed).iter().for_each(|value| send(name, value, out)),
                    ("REPORT", name) if VARIABLES.contains(&name) => drop(self.0.insert(word, None)),
                    ("UNREPORT", name) => drop(self.0.remove(name)),
                    _ => {}
                }
            }
        }
        self.report_changes(feed, out);
    }
}
