//! Makes `web/types.d.ts` from the types that the server sends and reads, so that the page cannot drift from them.

use std::fmt::Write;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::Value;

use super::events::{FromPage, ToPage};
use crate::text::{page, update};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/types.d.ts");
const HEADING: &str =
    "// Made from the server's types by `UPDATE_TYPES=1 cargo test --lib web::types`. Do not edit it.\n";

fn of<T: JsonSchema>(generator: &mut SchemaGenerator) -> String {
    typescript(generator.subschema_for::<T>().as_value(), "")
}

/// Each package that the page can be sent, with its type.
fn packages(generator: &mut SchemaGenerator) -> Vec<(&'static str, String)> {
    let item = of::<update::Item>(generator);
    let change = format!("{{ location: string; item: {item} }}");
    vec![
        ("Char.Items.List", format!("{{ location: string; items: {item}[] }}")),
        ("Char.Items.Add", change.clone()),
        ("Char.Items.Update", change.clone()),
        ("Char.Items.Remove", change),
        ("Char.Login.Result", of::<update::Login>(generator)),
        ("Char.Status", of::<update::Status>(generator)),
        ("Char.Vitals", of::<update::Vitals>(generator)),
        ("Comm.Channel.Text", of::<update::Chat>(generator)),
        ("Group", of::<update::Group>(generator)),
        ("Room.Info", of::<update::Room>(generator)),
        ("Mudlark.Auctions", of::<Vec<update::Auction>>(generator)),
        ("Mudlark.Bestiary", of::<update::Bestiary>(generator)),
        ("Mudlark.Game", of::<update::Game>(generator)),
        ("Mudlark.Hud", of::<Vec<update::Slot>>(generator)),
        ("Mudlark.Party", of::<Option<update::Party>>(generator)),
        ("Mudlark.Share", of::<Option<update::Share>>(generator)),
        ("Mudlark.Trade", of::<Option<update::Trade>>(generator)),
        ("Mudlark.Votes", of::<Vec<update::Vote>>(generator)),
        ("Page.Conditions", of::<Vec<page::Condition>>(generator)),
        ("Page.Here", of::<page::Here>(generator)),
        ("Page.Invitations", of::<Vec<page::Invitation>>(generator)),
        ("Page.Map", of::<page::AreaMap>(generator)),
        ("Page.Menu", of::<page::Menu>(generator)),
        ("Page.Seen", of::<u64>(generator)),
        ("Page.Sheet", of::<Option<page::Sheet>>(generator)),
        ("Page.SignIn", of::<page::SignIn>(generator)),
        ("Page.Tasks", of::<Vec<page::Task>>(generator)),
        ("Page.Unread", of::<usize>(generator)),
        ("Page.Welcome", of::<page::Welcome>(generator)),
    ]
}

fn declarations() -> String {
    let mut generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let mut text = format!("{HEADING}\nexport type Packages = {{\n");
    for (name, data) in packages(&mut generator) {
        writeln!(text, "  \"{name}\": {data};").unwrap();
    }
    text += "};\n";
    of::<ToPage>(&mut generator);
    of::<FromPage>(&mut generator);
    for (name, schema) in generator.definitions() {
        writeln!(text, "\nexport type {name} = {};", typescript(schema, "")).unwrap();
    }
    text
}

/// A JSON Schema as a TypeScript type. It knows only the forms that our types come to, and panics at any other.
fn typescript(schema: &Value, indent: &str) -> String {
    let each = |parts: &Value, separator: &str| {
        let parts: Vec<String> = parts.as_array().unwrap().iter().map(|part| typescript(part, indent)).collect();
        parts.join(separator)
    };
    if let Some(reference) = schema["$ref"].as_str() {
        return reference.trim_start_matches("#/$defs/").into();
    }
    if let Some(value) = schema.get("const") {
        return value.to_string();
    }
    if let Some(values) = schema["enum"].as_array() {
        return values.iter().map(Value::to_string).collect::<Vec<_>>().join(" | ");
    }
    if let Some(choices) = schema.get("oneOf").or(schema.get("anyOf")) {
        return each(choices, " | ");
    }
    if let Some(parts) = schema.get("prefixItems") {
        return format!("[{}]", each(parts, ", "));
    }
    let kinds = schema["type"].as_array().cloned().unwrap_or_else(|| vec![schema["type"].clone()]);
    let kinds: Vec<String> = kinds.iter().map(|kind| of_kind(kind.as_str().unwrap(), schema, indent)).collect();
    kinds.join(" | ")
}

fn of_kind(kind: &str, schema: &Value, indent: &str) -> String {
    match kind {
        "integer" => "number".into(),
        "string" | "boolean" | "null" => kind.into(),
        "array" => format!("Array<{}>", typescript(&schema["items"], indent)),
        "object" if schema["additionalProperties"].is_object() => {
            format!("Record<string, {}>", typescript(&schema["additionalProperties"], indent))
        }
        "object" => {
            let mut text = String::from("{\n");
            for (name, field) in schema["properties"].as_object().into_iter().flatten() {
                let is_required =
                    schema["required"].as_array().is_some_and(|names| names.contains(&name.as_str().into()));
                let mark = if is_required { "" } else { "?" };
                writeln!(text, "{indent}  {name}{mark}: {};", typescript(field, &format!("{indent}  "))).unwrap();
            }
            text + indent + "}"
        }
        other => panic!("no TypeScript is known for '{other}'"),
    }
}

#[test]
fn the_pages_types_are_the_servers() {
    let made = declarations();
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(FILE, &made).unwrap();
    }
    let kept = std::fs::read_to_string(FILE).unwrap();
    assert!(kept.lines().eq(made.lines()), "web/types.d.ts is out of date. Its first line says how to make it.");
}

#[test]
fn every_package_that_is_sent_has_a_type() {
    let typed = packages(&mut SchemaGenerator::default());
    let feed = include_str!("../feed.rs");
    let is_package =
        |name: &&str| ["Char.", "Comm.", "Room.", "Mudlark.", "Page."].iter().any(|start| name.starts_with(start));
    let sent: Vec<&str> = feed.split('"').filter(is_package).collect();
    assert!(sent.len() > 20);
    for name in sent {
        assert!(typed.iter().any(|(typed, _)| *typed == name), "{name} has no type");
    }
}
