//! The JSON Schemas of the files that people write, for their editors.

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use super::native::AreaFile;
use super::outline::Node;
use super::ruleset::{ArchetypeSpec, ChannelSpec, CombatSpec, CommandsFile, NameKind, PageSpec, SkillSpec, WordsSpec};
use super::{Power, Ruleset, Social};
use crate::rules::named;

named! {
    /// A kind of file. Each but the area is the file of that name in `data/`.
    pub enum FileKind as "kind of file" {
        Area, Classes, Races, Skills, Powers, Words, Channels, Commands, Page, Socials, Bestiary, Combat,
    }
}

/// The schema of one kind of file. It offers the game's names, but takes any, so that it does not go stale.
pub fn of(kind: FileKind, rules: &Ruleset) -> Value {
    let mut schema = match kind {
        FileKind::Area | FileKind::Bestiary => return generate::<AreaFile>(rules),
        FileKind::Classes | FileKind::Races => generate::<BTreeMap<String, ArchetypeSpec>>(rules),
        FileKind::Skills => generate::<BTreeMap<String, SkillSpec>>(rules),
        FileKind::Powers => generate::<BTreeMap<String, Power>>(rules),
        FileKind::Words => generate::<WordsSpec>(rules),
        FileKind::Combat => generate::<CombatSpec>(rules),
        FileKind::Channels => generate::<BTreeMap<String, ChannelSpec>>(rules),
        FileKind::Commands => generate::<CommandsFile>(rules),
        FileKind::Page => generate::<PageSpec>(rules),
        FileKind::Socials => generate::<BTreeMap<String, Social>>(rules),
    };
    schema["title"] = json!(format!("Mudlark {kind}"));
    schema
}

/// One part of a schema: what a key, or an entry of a list, may hold.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    whole: &'a Value,
    own: &'a Value,
}

impl<'a> Part<'a> {
    /// The part for the file as a whole.
    pub fn whole(schema: &'a Value) -> Part<'a> {
        Part { whole: schema, own: schema }
    }

    /// The part for a node of a file, unless a key on the way to it is unknown.
    pub fn at(schema: &'a Value, node: Node) -> Option<Part<'a>> {
        let Some(parent) = node.parent() else { return Some(Part::whole(schema)) };
        let outer = Part::at(schema, parent)?;
        if parent.is_list() { outer.entry() } else { outer.key(node.name()) }
    }

    fn within(self, own: &'a Value) -> Option<Part<'a>> {
        let own = match own["$ref"].as_str() {
            Some(reference) => self.whole.pointer(reference.trim_start_matches('#'))?,
            None => own,
        };
        own.is_object().then_some(Part { own, ..self })
    }

    /// Each of the ways in which it may be written.
    pub fn forms(self) -> Vec<&'a Value> {
        let choices = ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|key| self.own[key].as_array()).flatten();
        [self.own].into_iter().chain(choices).collect()
    }

    pub fn entry(self) -> Option<Part<'a>> {
        self.forms().into_iter().find_map(|form| self.within(&form["items"]))
    }

    pub fn key(self, name: &str) -> Option<Part<'a>> {
        // The keys that are names, such as directions, may be in any letter case.
        let spellings = [name.to_owned(), name.to_lowercase(), name.to_lowercase().replace('-', "_")];
        let in_form = |form: &'a Value| {
            let named = spellings.iter().find_map(|name| self.within(&form["properties"][name]));
            named.or_else(|| self.within(&form["additionalProperties"]))
        };
        self.forms().into_iter().find_map(in_form)
    }

    pub fn keys(self) -> Vec<&'a str> {
        let tables = self.forms().into_iter().filter_map(|form| form["properties"].as_object());
        tables.flat_map(|table| table.keys()).map(String::as_str).collect()
    }

    /// The words that it may be, or the game's names for it.
    pub fn words(self) -> Vec<&'a str> {
        let mut words = Vec::new();
        for form in self.forms() {
            let listed = ["enum", "examples"].into_iter().filter_map(|key| form[key].as_array()).flatten();
            words.extend(listed.chain([&form["const"]]).filter_map(Value::as_str));
        }
        words
    }

    /// Whether it may be of that JSON type.
    pub fn takes(self, kind: &str) -> bool {
        self.forms().into_iter().any(|form| form["type"] == kind)
    }

    /// Whether the node is the kind of value that belongs here.
    pub fn suits(self, node: Node) -> bool {
        match node.raw() {
            _ if node.is_table() => self.takes("object"),
            _ if node.is_list() => self.takes("array"),
            _ if node.is_string() => self.takes("string"),
            "true" | "false" => self.takes("boolean"),
            _ => self.takes("integer") || self.takes("number"),
        }
    }

    pub fn description(self) -> Option<&'a str> {
        self.own["description"].as_str()
    }
}

/// The schema of a type, as it is written in TOML.
pub fn generate<T: JsonSchema>(rules: &Ruleset) -> Value {
    let names = names_by_type(rules);
    let offer_names = move |schema: &mut Schema| {
        let title = schema.get("title").and_then(Value::as_str).unwrap_or_default();
        if let Some(names) = names.get(title) {
            schema.remove("title");
            schema.insert("examples".into(), names.clone());
        }
    };
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let settings = settings.with_transform(RecursiveTransform(without_null));
    let generator = settings.with_transform(RecursiveTransform(offer_names)).into_generator();
    generator.into_root_schema_for::<T>().to_value()
}

/// The game's names for each of the types of `rules::names`.
fn names_by_type(rules: &Ruleset) -> BTreeMap<&'static str, Value> {
    let kinds = [
        ("Group", NameKind::Group),
        ("Class", NameKind::Class),
        ("Race", NameKind::Race),
        ("Skill", NameKind::WeaponSkill),
        ("Element", NameKind::Element),
        ("Attack", NameKind::Attack),
    ];
    kinds.into_iter().map(|(title, kind)| (title, json!(kind.names(rules)))).collect()
}

/// TOML has no null, so that is taken out of every type.
fn without_null(schema: &mut Schema) {
    schema.remove("default");
    for key in ["type", "enum", "anyOf"] {
        let Some(Value::Array(choices)) = schema.get_mut(key) else { continue };
        choices.retain(|choice| !choice.is_null() && choice != "null" && choice["type"] != "null");
        match (key, choices.as_slice()) {
            ("type", [only]) => {
                let only = only.clone();
                schema.insert(key.into(), only);
            }
            ("anyOf", [Value::Object(only)]) => {
                let only = only.clone();
                schema.remove(key);
                // The key's own description says more than that of its type.
                for (name, value) in only {
                    schema.ensure_object().entry(name).or_insert(value);
                }
            }
            _ => {}
        }
    }
}
