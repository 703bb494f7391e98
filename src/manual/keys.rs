//! The tables of the keys of the files that people write, made from their schemas.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use serde_json::Value;

use super::markdown::{self, bullet, code, header, row};
use super::source;
use crate::area::schema::{self, FileKind, Part};
use crate::area::{self, Ruleset};
use crate::rules::{Named, unknown_name};

/// A list of words that is no longer than this is quicker to read again than to look up.
const LONGEST_REPEATED: usize = 5;

/// The built-in game's data.
pub static RULESET: LazyLock<Ruleset> = LazyLock::new(|| area::load_rules(Path::new("")));

/// The lists of words that a page has given so far, so that it gives each long one only once.
#[derive(Default)]
pub struct WordLists {
    /// Each list, with the path of the first key that took it.
    given: Vec<(BTreeSet<String>, String)>,
}

impl WordLists {
    fn bullet(&mut self, lead: &str, words: &[&str], path: &str) -> String {
        let set: BTreeSet<String> = words.iter().map(ToString::to_string).collect();
        let earlier = self.given.iter().find(|(given, _)| *given == set);
        if let Some((_, first_path)) = earlier
            && words.len() > LONGEST_REPEATED
        {
            return format!("- {lead} as for `{first_path}`\n");
        }
        self.given.push((set, path.into()));
        bullet(lead, words)
    }
}

pub fn schema_of(kind: FileKind) -> Value {
    schema::of(kind, &RULESET)
}

/// The table of the keys at a dotted path. Under it are the words of each key that takes only certain words.
pub fn table(kind: &str, path: &str, word_lists: &mut WordLists) -> Result<String, String> {
    let schema = schema_of(FileKind::parse(kind)?);
    let table = find(&schema, path)?;
    let rows = rows(table)?;
    let mut lists = String::new();
    for (name, part) in of(table) {
        // A comment such as "Only `dark` or `no-magic`." gives its own list, which is shorter than its type's.
        if meaning(table, name).is_some_and(|meaning| meaning.starts_with("Only `")) {
            continue;
        }
        let own_path = if path.is_empty() { format!("{kind}.{name}") } else { format!("{path}.{name}") };
        let words = fixed_words(part);
        if is_keyed_by_words(part) {
            lists += &word_lists.bullet(&format!("Keys of `{name}`:"), &part.keys(), &own_path);
        } else if !words.is_empty() {
            lists += &word_lists.bullet(&format!("Words for `{name}`:"), &words, &own_path);
        }
    }
    Ok(format!("{}{rows}\n{lists}", header(&["key", "meaning"])))
}

fn rows(table: Part) -> Result<String, String> {
    let mut rows = String::new();
    let mut undescribed = Vec::new();
    for (name, _) in of(table) {
        match meaning(table, name) {
            Some(meaning) => rows += &row(&[&code(name), &meaning]),
            None => undescribed.push(name),
        }
    }
    if undescribed.is_empty() { Ok(rows) } else { Err(format!("write a doc comment for {}", undescribed.join(", "))) }
}

fn find<'a>(schema: &'a Value, path: &str) -> Result<Part<'a>, String> {
    let mut table = innermost(Part::whole(schema));
    for name in path.split_terminator('.') {
        let part = table.key(name).ok_or_else(|| unknown_name("key", name, &table.keys()))?;
        table = innermost(part);
    }
    if table.keys().is_empty() { Err("it has no keys".into()) } else { Ok(table) }
}

/// Steps through lists and maps, since a path does not name their entries.
fn innermost(part: Part) -> Part {
    if let Some(entry) = part.entry() {
        return innermost(entry);
    }
    let value = match part.keys().first() {
        // A map with free names takes any key, even an empty one.
        None => part.key(""),
        Some(word) if is_keyed_by_words(part) => part.key(word),
        Some(_) => None,
    };
    match value.map(innermost) {
        Some(inner) if !inner.keys().is_empty() => inner,
        _ => part,
    }
}

/// Whether it is a map such as a room's exits, whose keys are the words of an enum and all hold the same.
fn is_keyed_by_words(part: Part) -> bool {
    let Some(properties) = part.forms()[0]["properties"].as_object() else { return false };
    let values: Vec<&Value> = properties.values().collect();
    values.len() > 1 && values.iter().all(|value| *value == values[0])
}

/// The keys of a table with what each holds, in the order of their declaration.
pub fn of<'a>(table: Part<'a>) -> Vec<(&'a str, Part<'a>)> {
    let mut names = table.keys();
    source::sort_as_declared(&mut names);
    names.into_iter().map(|name| (name, table.key(name).expect("a table has its own keys"))).collect()
}

/// The first paragraph of a key's doc comment.
pub fn meaning(table: Part, name: &str) -> Option<String> {
    // An enum's variant is a table with one key, and its comment is on that table.
    let mut variants = table.forms().into_iter().skip(1);
    let variant = variants.find(|form| form["properties"].as_object().is_some_and(|keys| keys.keys().eq([name])));
    let of_variant = variant.and_then(|form| form["description"].as_str());
    let description = of_variant.or(table.key(name)?.description())?;
    Some(markdown::first_paragraph(description))
}

/// The only words that a key, or each entry of its list, may be. A game's own names are not among them.
pub fn fixed_words<'a>(part: Part<'a>) -> Vec<&'a str> {
    let part = part.entry().unwrap_or(part);
    let mut words = Vec::new();
    for form in part.forms() {
        let listed = form["enum"].as_array().into_iter().flatten().chain([&form["const"]]);
        let allowed = listed.filter(|&word| *word != form["not"]["const"]);
        words.extend(allowed.filter_map(Value::as_str));
    }
    words
}

#[test]
fn a_path_steps_through_lists_and_maps() {
    let area = schema_of(FileKind::Area);
    assert!(find(&area, "room.exits").unwrap().keys().contains(&"door"));
    assert!(find(&schema_of(FileKind::Classes), "").unwrap().keys().contains(&"kit"));
}

#[test]
fn a_key_needs_a_description_and_only_its_first_paragraph_is_shown() {
    let described = serde_json::json!({ "properties": { "size": { "description": "Big or\nsmall.\n\nMore." } } });
    assert_eq!(rows(Part::whole(&described)).unwrap(), "| `size` | Big or small. |\n");
    let bare = serde_json::json!({ "properties": { "size": { "type": "string" } } });
    assert_eq!(rows(Part::whole(&bare)).unwrap_err(), "write a doc comment for size");
}
