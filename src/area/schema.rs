//! The JSON Schemas of the files that people write, for their editors.

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use super::native::AreaFile;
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

fn generate<T: JsonSchema>(rules: &Ruleset) -> Value {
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
                schema.ensure_object().extend(only);
            }
            _ => {}
        }
    }
}
