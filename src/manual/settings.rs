//! The table of settings.

use serde_json::Value;

use super::keys;
use super::markdown::{code, header, row};
use crate::area::schema::{self, Part};
use crate::settings::Settings;

pub fn table() -> Result<String, String> {
    let schema = schema::generate::<Settings>(&keys::RULESET);
    let defaults = serde_json::to_value(Settings::default()).unwrap();
    let rows = rows("", Part::whole(&schema), &defaults)?;
    Ok(header(&["key", "default", "range", "meaning"]) + &rows)
}

/// A row for each setting of a section, and of the sections within it.
fn rows(prefix: &str, section: Part, defaults: &Value) -> Result<String, String> {
    let mut text = String::new();
    for (name, part) in keys::of(section) {
        let key = format!("{prefix}{name}");
        let default = &defaults[name];
        if default.is_object() {
            text += &rows(&format!("{key}."), part, default)?;
            continue;
        }
        let meaning = keys::meaning(section, name).ok_or(format!("write a doc comment for {key}"))?;
        text += &row(&[&code(&key), &as_toml(default), &range(&key, part), &meaning]);
    }
    Ok(text)
}

fn as_toml(default: &Value) -> String {
    if default.is_null() {
        return "unset".into();
    }
    code(&toml::Value::try_from(default).unwrap().to_string())
}

/// It is empty for a setting that takes whatever its type can hold.
fn range(key: &str, part: Part) -> String {
    let ranges = Settings::default().ranges();
    if let Some((_, _, range)) = ranges.iter().find(|(own_key, ..)| *own_key == key) {
        return format!("{} to {}", range.start(), range.end());
    }
    let words: Vec<String> = keys::fixed_words(part).into_iter().map(code).collect();
    words.join(", ")
}
