//! Changing a native file in place, with its comments and its order kept. The schema says what each key takes.

mod texts;

use std::sync::LazyLock;

use serde_json::Value as Schema;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use crate::area::schema::{self, FileKind};
use crate::area::{ObjectType, Ruleset};
use crate::rules::{Named, Vnum, named, nearest};

static SCHEMA: LazyLock<Schema> = LazyLock::new(|| schema::of(FileKind::Area, Ruleset::stock()));

named! {
    /// A kind of table that can be edited in the game.
    pub enum Section as "section" { Room, Mobile, Object, Quest, Shop, Trigger, Area }
}

impl Section {
    fn schema(self) -> &'static Schema {
        let schema = &SCHEMA["properties"][self.name()];
        schema.get("items").unwrap_or(schema)
    }

    fn number_key(self) -> &'static str {
        if self == Section::Shop { "keeper" } else { "vnum" }
    }

    /// The keys that can be changed, which are all but the one that numbers it.
    pub fn keys(self) -> Vec<&'static str> {
        keys_of(self.schema()).into_iter().filter(|&key| key != self.number_key()).collect()
    }
}

fn keys_of(schema: &Schema) -> Vec<&str> {
    match schema["properties"].as_object() {
        Some(properties) => properties.keys().map(String::as_str).collect(),
        None => Vec::new(),
    }
}

/// An area's file while it is being edited.
pub struct Draft(DocumentMut);

impl Draft {
    pub fn parse(text: &str) -> Result<Draft, String> {
        text.parse().map(Draft).map_err(|error| format!("The area's file cannot be edited: {error}"))
    }

    pub fn new_area(name: &str, [lowest, highest]: [Vnum; 2]) -> Draft {
        let text = format!(
            "format = {}\n\n[area]\nname = {}\nvnums = [{lowest}, {highest}]\n",
            super::FORMAT,
            Value::from(name)
        );
        Draft(text.parse().expect("the name is quoted"))
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    /// The `[[tables]]` of a section. A list that was written inline is turned into them.
    fn tables(&mut self, section: &str) -> &mut ArrayOfTables {
        if !self.0.get(section).is_some_and(Item::is_array_of_tables) {
            let tables =
                self.0.remove(section).and_then(|inline| inline.into_array_of_tables().ok()).unwrap_or_default();
            self.0.insert(section, tables.into());
        }
        self.0[section].as_array_of_tables_mut().expect("it has just been made one")
    }

    fn table(&mut self, section: Section, vnum: Vnum) -> Result<&mut dyn TableLike, String> {
        let found = match section {
            Section::Area => self.0.get_mut("area").and_then(Item::as_table_like_mut),
            _ => {
                let table = self.tables(section.name()).iter_mut().find(|table| is_numbered(table, section, vnum));
                table.map(|table| table as &mut dyn TableLike)
            }
        };
        found.ok_or_else(|| format!("There is no {section} {vnum} in this area."))
    }

    pub fn show(&mut self, section: Section, vnum: Vnum) -> Result<String, String> {
        let mut shown = Table::new();
        shown.extend(self.table(section, vnum)?.iter().map(|(key, item)| (key, item.clone())));
        Ok(DocumentMut::from(shown).to_string().trim().to_owned())
    }

    /// Adds a table to the section. `keys` are lines of TOML.
    pub fn add(&mut self, section: &str, keys: &str) {
        let keys: DocumentMut = keys.parse().expect("the game writes valid keys");
        self.tables(section).push(keys.iter().map(|(key, item)| (key, item.clone())).collect());
    }

    pub fn create(&mut self, section: Section, vnum: Vnum) {
        let keys = match section {
            Section::Room => "name = \"An Unfinished Room\"\ndescription = \"\"",
            Section::Mobile => {
                "keywords = \"creature\"\nname = \"a creature\"\nlook = \"A creature is here.\"\nlevel = 1"
            }
            Section::Object => {
                "keywords = \"thing\"\nname = \"a thing\"\nlook = \"A thing lies here.\"\ntype = \"other\""
            }
            Section::Trigger => "on = []\nscript = \"\"",
            Section::Shop | Section::Quest | Section::Area => "",
        };
        self.add(section.name(), &format!("{} = {vnum}\n{keys}", section.number_key()));
    }

    /// Adds a copy of an entry of another draft's, at the end of the file. A room's has no ways out.
    pub fn add_copy(&mut self, from: &mut Draft, section: Section, old: Vnum, new: Vnum) -> Result<(), String> {
        let original = from.tables(section.name()).iter().find(|table| is_numbered(table, section, old));
        let mut copy = original.ok_or_else(|| format!("There is no {section} {old} in that area."))?.clone();
        // The comments above it are about the original.
        copy.decor_mut().clear();
        replace(&mut copy, section.number_key(), new.into());
        // A copy of a shop is wherever its keeper is.
        for key in ["exits", "passages", "changes", "rooms"] {
            copy.remove(key);
        }
        let mut alone = DocumentMut::new();
        alone.insert(section.name(), ArrayOfTables::from_iter([copy]).into());
        // A list that is written inline could not be added to.
        self.tables(section.name());
        *self = Draft::parse(&format!("{}\n\n{}", self.text().trim_end(), alone.to_string().trim_start()))?;
        Ok(())
    }

    pub fn delete(&mut self, section: Section, vnum: Vnum) {
        self.tables(section.name()).retain(|table| !is_numbered(table, section, vnum));
    }

    pub fn remove_spawn(&mut self, index: usize) {
        if index < self.tables("spawn").len() {
            self.tables("spawn").remove(index);
        }
    }

    /// Adds to the `carries`, `wears` or `contains` of a spawn.
    pub fn add_load(&mut self, spawn: usize, list: &str, object: Vnum, chance: Option<u64>) {
        let mut load = InlineTable::from_iter([("object", Value::from(object))]);
        if let Some(chance) = chance {
            load.insert("chance", Value::from(chance as i64));
        }
        let Some(spawn) = self.tables("spawn").get_mut(spawn) else { return };
        let list = spawn.entry(list).or_insert(Array::new().into());
        if let Some(list) = list.as_array_mut() {
            list.push(load);
        }
    }

    /// Sets a value. `words` are a key, the keys within it if it is a table, and the value.
    pub fn set(&mut self, section: Section, vnum: Vnum, words: &str, rules: &Ruleset) -> Result<(), String> {
        let table = self.table(section, vnum)?;
        set(table, section.schema(), words)?;
        if section == Section::Object && words.starts_with("type") {
            suit_type(table, rules);
        }
        Ok(())
    }

    /// The text of a key, which is empty if the key is not written.
    pub fn text_of(&mut self, section: Section, vnum: Vnum, key: &str) -> Result<String, String> {
        Ok(self.table(section, vnum)?.get(key).and_then(Item::as_str).unwrap_or("").into())
    }

    pub fn set_text(&mut self, section: Section, vnum: Vnum, key: &str, text: &str) -> Result<(), String> {
        replace(self.table(section, vnum)?, key, text.into());
        Ok(())
    }

    /// Sets the extra description that has these keywords, or with no text takes it away.
    pub fn set_extra(
        &mut self,
        section: Section,
        vnum: Vnum,
        keywords: &str,
        text: Option<&str>,
    ) -> Result<(), String> {
        let table = self.table(section, vnum)?;
        let mut extras = match table.get("extras").cloned().map(Item::into_value) {
            Some(Ok(Value::Array(extras))) => extras,
            _ => Array::new(),
        };
        let known =
            extras.iter_mut().find(|extra| keywords_of(extra) == Some(keywords)).and_then(Value::as_inline_table_mut);
        match (known, text) {
            (Some(extra), Some(text)) => replace(extra, "text", text.into()),
            (None, Some(text)) => {
                extras.push_formatted(InlineTable::from_iter([("keywords", keywords), ("text", text)]).into())
            }
            (_, None) => extras.retain(|extra| keywords_of(extra) != Some(keywords)),
        }
        replace(table, "extras", extras.into());
        Ok(())
    }
}

fn keywords_of(extra: &Value) -> Option<&str> {
    extra.as_inline_table()?.get("keywords")?.as_str()
}

fn is_numbered(table: &Table, section: Section, vnum: Vnum) -> bool {
    table.get(section.number_key()).and_then(Item::as_integer) == Some(vnum.0.into())
}

/// Sets a key, and keeps the comments before and beside its old value.
fn replace(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let Some(old) = table.get_mut(key) else {
        table.insert(key, Item::Value(value));
        return;
    };
    if let Some(old) = old.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *old = Item::Value(value);
}

fn set(table: &mut dyn TableLike, schema: &Schema, words: &str) -> Result<(), String> {
    let (typed, rest) = words.split_once(' ').map_or((words, ""), |(key, rest)| (key, rest.trim()));
    let known = keys_of(schema);
    let is_open = schema["additionalProperties"].is_object();
    let key = match nearest(typed, known.iter().copied()) {
        _ if is_open && !typed.is_empty() => typed,
        Some(key) if key.replace('-', "_").eq_ignore_ascii_case(&typed.replace('-', "_")) => key,
        _ => return Err(format!("After that comes one of: {}.", known.join(", "))),
    };
    let mut schema = if is_open { &schema["additionalProperties"] } else { &schema["properties"][key] };
    if rest.eq_ignore_ascii_case("none") {
        table.remove(key);
        return Ok(());
    }
    if let Some(toml) = rest.strip_prefix('=') {
        let value = toml.trim().parse::<Value>().map_err(|error| format!("That is not TOML: {}.", error.message()))?;
        replace(table, key, value);
        return Ok(());
    }
    if let Some([_, long_form]) = schema["anyOf"].as_array().map(Vec::as_slice) {
        // An exit that is only a vnum grows into a table.
        if let Some(to) = table.get(key).and_then(Item::as_integer) {
            replace(table, key, InlineTable::from_iter([("to", to)]).into());
        }
        schema = long_form;
    }
    let value = match schema["type"].as_str() {
        Some("object") => {
            let mut new = InlineTable::new();
            new.set_dotted(["exits", "allow"].contains(&key));
            let inner = table.entry(key).or_insert(Value::from(new).into());
            set(inner.as_table_like_mut().ok_or("That key is not a table.")?, schema, rest)?;
            if let Some(inner) = inner.as_inline_table_mut()
                && !inner.is_dotted()
            {
                inner.fmt();
            }
            return Ok(());
        }
        Some("array") => {
            let list = table.get(key).and_then(Item::as_array).cloned().unwrap_or_default();
            toggled(list, schema, key, rest)?.into()
        }
        Some("boolean") if rest.is_empty() => (table.get(key).and_then(Item::as_bool) != Some(true)).into(),
        _ => scalar(schema, key, rest)?,
    };
    replace(table, key, value);
    Ok(())
}

/// Reads what was typed as the single value that the schema asks for.
fn scalar(schema: &Schema, key: &str, typed: &str) -> Result<Value, String> {
    if let Some(names) = schema["enum"].as_array() {
        let names: Vec<&str> = names.iter().filter_map(Schema::as_str).collect();
        let meant = names.iter().find(|name| name.eq_ignore_ascii_case(&typed.replace('_', "-")));
        return meant.map(|&name| name.into()).ok_or_else(|| format!("For '{key}', use one of: {}.", names.join(", ")));
    }
    match schema["type"].as_str() {
        Some("integer") => typed.parse::<i64>().map(Value::from).map_err(|_| format!("'{key}' takes a whole number.")),
        Some("boolean") if ["on", "true", "yes"].contains(&typed) => Ok(true.into()),
        Some("boolean") if ["off", "false", "no"].contains(&typed) => Ok(false.into()),
        Some("string") if !typed.is_empty() => Ok(typed.into()),
        Some("string" | "boolean") => Err(format!("Give '{key}' a value, or 'none' to take it away.")),
        _ => Err(format!("Write '{key}' as in the file, after an equals sign: {key} = [...]")),
    }
}

/// Each word goes into the list, or out of it if it is there. A pair is replaced whole.
fn toggled(mut list: Array, schema: &Schema, key: &str, typed: &str) -> Result<Array, String> {
    let entry = &schema["items"];
    let is_phrase = entry["type"] == "string" && entry.get("enum").is_none() && entry.get("examples").is_none();
    let words: Vec<&str> = if is_phrase || typed.is_empty() { vec![typed] } else { entries_in(typed) };
    let values = words.into_iter().map(|word| scalar(entry, key, word)).collect::<Result<Vec<Value>, _>>()?;
    if schema.get("maxItems").is_some() {
        return Ok(values.into_iter().collect());
    }
    for value in values {
        let is_same = |other: &Value| {
            other.as_integer() == value.as_integer()
                && other.as_str().map(str::to_lowercase) == value.as_str().map(str::to_lowercase)
        };
        if list.iter().any(is_same) {
            list.retain(|other| !is_same(other));
        } else {
            list.push(value);
        }
    }
    list.fmt();
    Ok(list)
}

/// The entries of a list as they are typed. Commas part them, if a name has a blank in it.
fn entries_in(typed: &str) -> Vec<&str> {
    if !typed.contains(',') {
        return typed.split_whitespace().collect();
    }
    typed.split(',').map(str::trim).filter(|entry| !entry.is_empty()).collect()
}

/// A new type needs its own key, and has no use for those of the others.
fn suit_type(object: &mut dyn TableLike, rules: &Ruleset) {
    use ObjectType::*;

    let weapon = format!(r#"{{ skill = "{}", damage = "1d4" }}"#, rules.usual_weapon_skill());
    let (own, usual) = match object.get("type").and_then(Item::as_str).and_then(ObjectType::from_name) {
        Some(Weapon) => ("weapon", weapon.as_str()),
        Some(Container) => ("container", "{ capacity = 20 }"),
        Some(Light) => ("light", "{ hours = 24 }"),
        Some(Drink | Fountain) => ("drink", "{ capacity = 10 }"),
        Some(Food) => ("food", "{ hours = 8 }"),
        Some(Money) => ("coins", "10"),
        Some(Ammo) => ("ammo", r#"{ kind = "arrow", damage = "1d2", count = 20 }"#),
        Some(Potion | Scroll | Wand | Staff) => ("magic", "{ level = 1 }"),
        _ => ("", ""),
    };
    for key in ["weapon", "container", "light", "drink", "food", "coins", "ammo", "magic"] {
        if key != own {
            object.remove(key);
        } else if !object.contains_key(key)
            && let Ok(usual) = usual.parse()
        {
            replace(object, key, usual);
        }
    }
    if own == "weapon" && !object.contains_key("wear") {
        replace(object, "wear", Array::from_iter(["wield"]).into());
    }
}
