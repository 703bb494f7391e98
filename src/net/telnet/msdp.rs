//! MSDP: named variables, sent when they are asked for or when they change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{option, subnegotiate};
use crate::net::feed::Feed;
use crate::text::update::{Room, Status, Update, Vitals};

const VAR: u8 = 1;
const VAL: u8 = 2;
const TABLE_OPEN: u8 = 3;
const TABLE_CLOSE: u8 = 4;
const ARRAY_OPEN: u8 = 5;
const ARRAY_CLOSE: u8 = 6;

/// The most arguments that are heeded in one subnegotiation, over all its commands.
const MOST_ARGUMENTS: usize = 200;

const COMMANDS: [&str; 5] = ["LIST", "REPORT", "RESET", "SEND", "UNREPORT"];
const LISTS: [&str; 6] =
    ["COMMANDS", "LISTS", "CONFIGURABLE_VARIABLES", "REPORTABLE_VARIABLES", "REPORTED_VARIABLES", "SENDABLE_VARIABLES"];
const VARIABLES: [&str; 22] = [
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
    "CLASS",
    "RACE",
];

/// The variables that are reported, each as it was last sent.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Msdp(BTreeMap<String, Option<Value>>);

/// The present value of a variable, if the game has sent the state that it comes from.
fn value_of(name: &str, feed: &Feed) -> Option<Value> {
    feed.state().iter().find_map(|update| match update {
        Update::Status(status) => status_variable(name, status),
        Update::Vitals(vitals) => vitals_variable(name, vitals),
        Update::Room(room) => room_variable(name, room),
        _ => None,
    })
}

fn status_variable(name: &str, status: &Status) -> Option<Value> {
    let value = match name {
        "CHARACTER_NAME" => json!(status.name),
        "LEVEL" => json!(status.level),
        "CLASS" => json!(status.class),
        "RACE" => json!(status.race.as_deref().unwrap_or("")),
        "MONEY" => json!(status.gold),
        "ALIGNMENT" => json!(status.alignment),
        "EXPERIENCE" => json!(status.xp),
        "EXPERIENCE_MAX" => json!(status.next_xp),
        _ => return None,
    };
    Some(value)
}

fn vitals_variable(name: &str, vitals: &Vitals) -> Option<Value> {
    let value = match name {
        "HEALTH" => json!(vitals.hp),
        "HEALTH_MAX" => json!(vitals.maxhp),
        "MANA" => json!(vitals.mp),
        "MANA_MAX" => json!(vitals.maxmp),
        "MOVEMENT" => json!(vitals.mv),
        "MOVEMENT_MAX" => json!(vitals.maxmv),
        "OPPONENT_NAME" => json!(vitals.enemy.as_deref().unwrap_or("")),
        "OPPONENT_HEALTH" => json!(vitals.enemypct.unwrap_or(0)),
        "OPPONENT_HEALTH_MAX" => json!(100),
        _ => return None,
    };
    Some(value)
}

fn room_variable(name: &str, room: &Room) -> Option<Value> {
    let value = match name {
        "ROOM" => json!({
            "VNUM": room.num,
            "NAME": room.name,
            "AREA": room.area,
            "TERRAIN": room.terrain,
            "EXITS": room.exits,
        }),
        "ROOM_VNUM" => json!(room.num),
        "ROOM_NAME" => json!(room.name),
        "ROOM_EXITS" => json!(room.exits),
        "AREA_NAME" => json!(room.area),
        _ => return None,
    };
    Some(value)
}

fn encode_variable(name: &str, value: &Value, bytes: &mut Vec<u8>) {
    bytes.push(VAR);
    bytes.extend(name.bytes());
    encode_value(value, bytes);
}

fn encode_value(value: &Value, bytes: &mut Vec<u8>) {
    bytes.push(VAL);
    match value {
        Value::Object(table) => {
            bytes.push(TABLE_OPEN);
            for (key, inner) in table {
                encode_variable(key, inner, bytes);
            }
            bytes.push(TABLE_CLOSE);
        }
        Value::Array(array) => {
            bytes.push(ARRAY_OPEN);
            for inner in array {
                encode_value(inner, bytes);
            }
            bytes.push(ARRAY_CLOSE);
        }
        // Control bytes are dropped, since they could be taken for MSDP's own.
        Value::String(text) => bytes.extend(text.bytes().filter(|&byte| byte >= b' ')),
        number => bytes.extend(number.to_string().bytes()),
    }
}

fn send(name: &str, value: &Value, out: &mut Vec<u8>) {
    let mut payload = Vec::new();
    encode_variable(name, value, &mut payload);
    subnegotiate(option::MSDP, &payload, out);
}

impl Msdp {
    /// Sends each reported variable whose value is not the one that was last sent.
    pub fn report_changes(&mut self, feed: &Feed, out: &mut Vec<u8>) {
        for (name, sent) in &mut self.0 {
            let Some(value) = value_of(name, feed) else { continue };
            if sent.as_ref() != Some(&value) {
                send(name, &value, out);
                *sent = Some(value);
            }
        }
    }

    /// Answers a subnegotiation, which holds any number of commands, each with its arguments.
    pub fn receive(&mut self, payload: &[u8], feed: &Feed, out: &mut Vec<u8>) {
        let mut arguments_left = MOST_ARGUMENTS;
        for request in payload.split(|&byte| byte == VAR) {
            // Any of MSDP's own bytes parts two words, so the arguments may come as values or as an array.
            let parts = request.split(|&byte| byte <= ARRAY_CLOSE).filter(|part| !part.is_empty());
            let mut words = parts.map(|part| String::from_utf8_lossy(part).to_uppercase());
            let command = words.next().unwrap_or_default();
            for argument in words.take(arguments_left) {
                arguments_left -= 1;
                self.run_command(&command, &argument, feed, out);
            }
        }
        self.report_changes(feed, out);
    }

    fn run_command(&mut self, command: &str, argument: &str, feed: &Feed, out: &mut Vec<u8>) {
        match command {
            "LIST" => {
                if let Some(list) = self.list(argument) {
                    send(argument, &list, out);
                }
            }
            "SEND" => {
                if let Some(value) = value_of(argument, feed) {
                    send(argument, &value, out);
                }
            }
            "REPORT" if VARIABLES.contains(&argument) => {
                self.0.insert(argument.to_owned(), None);
            }
            "UNREPORT" => {
                self.0.remove(argument);
            }
            "RESET" if matches!(argument, "REPORTABLE_VARIABLES" | "REPORTED_VARIABLES") => self.0.clear(),
            _ => {}
        }
    }

    /// The answer to `LIST`, for one of the `LISTS`.
    fn list(&self, name: &str) -> Option<Value> {
        let list = match name {
            "COMMANDS" => json!(COMMANDS),
            "LISTS" => json!(LISTS),
            "REPORTABLE_VARIABLES" | "SENDABLE_VARIABLES" => json!(VARIABLES),
            "REPORTED_VARIABLES" => json!(self.0.keys().collect::<Vec<_>>()),
            "CONFIGURABLE_VARIABLES" => json!([]),
            _ => return None,
        };
        Some(list)
    }
}
