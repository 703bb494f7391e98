//! Reads a `[[room]]` and its exits.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};

use super::document::Fields;
use super::{Entry, ExtraSpec, extras};
use crate::area::{
    Door, Exit, Findings, Passage, Program, Recovery, Restriction, RoomChange, RoomFlag, RoomProto, ZoneId,
};
use crate::rules::{Direction, DoorState, Group, Sector, Vnum, clan_names};
use crate::text::{Markup, words};

// A `[[room]]` table.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RoomSpec {
    /// Required. Its number.
    vnum: Option<Vnum>,
    /// Required. Its title.
    name: Option<String>,
    /// Required. Shown by `look`.
    description: Option<String>,
    /// Replaces `description` in the browser, for teaching the controls.
    browser_description: String,
    /// Its ground; `inside` by default.
    sector: Option<Sector>,
    /// Its rules and services.
    flags: Vec<RoomFlag>,
    /// The classes, races and alignments that may enter.
    only: Vec<Group>,
    /// The classes, races and alignments that may not enter.
    anti: Vec<Group>,
    /// The lowest and highest level that may enter.
    levels: Option<[i32; 2]>,
    /// The only clan that may enter. Staff must found it, with `editclan`.
    clan: Option<String>,
    /// Percentages of the usual recovery, for `hp` (and moves) and `mana`.
    recovery: Recovery,
    /// The room with a pet shop's animals.
    pets_from: Option<Vnum>,
    /// Its dungeon floor, which toughens mobiles that spawn here.
    floor: u32,
    /// For each direction, a room's vnum or a table.
    exits: BTreeMap<Direction, ExitForm>,
    /// Unlisted ways out, each with `keywords` to type and a room `to`.
    passages: Vec<Passage>,
    /// Things to look at, each with `keywords` and `text`.
    extras: Vec<ExtraSpec>,
    /// Lines that are told now and then.
    ambient: Vec<String>,
    /// How a cycle changes it.
    changes: Vec<RoomChange>,
    /// Its triggers' vnums.
    triggers: Vec<Vnum>,
    /// Its MOBprogs.
    programs: Vec<Program>,
    /// The rules of `check` that it waives.
    allow: crate::area::Waivers,
}

// An exit in its long form.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct ExitSpec {
    /// The room beyond. Without it, the exit can only be looked at.
    to: Option<Vnum>,
    /// Shown by `look north`.
    description: String,
    /// The door's keywords; the first is its name.
    door: Option<String>,
    /// The door's state after each reset; `open` by default.
    state: Option<DoorState>,
    /// The key's vnum.
    key: Option<Vnum>,
    /// Whether the lock resists picking.
    pickproof: bool,
    /// Whether the door is unlisted while shut.
    hidden: bool,
}

/// A vnum or a table. Serde's `untagged` would lose the place and the cause of a mistake within the table.
struct ExitForm(ExitSpec);

impl schemars::JsonSchema for ExitForm {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Exit".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "anyOf": [generator.subschema_for::<Vnum>(), generator.subschema_for::<ExitSpec>()] })
    }
}

impl<'de> Deserialize<'de> for ExitForm {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<ExitForm, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = ExitSpec;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a room's vnum, or a table such as { to = 501, door = \"gate\" }")
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<ExitSpec, E> {
                let vnum =
                    u32::try_from(number).map_err(|_| E::invalid_value(de::Unexpected::Signed(number), &self))?;
                Ok(ExitSpec { to: Some(Vnum(vnum)), ..ExitSpec::default() })
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<ExitSpec, A::Error> {
                ExitSpec::deserialize(de::value::MapAccessDeserializer::new(map))
            }
        }
        deserializer.deserialize_any(Either).map(ExitForm)
    }
}

pub fn build(entry: Entry<RoomSpec>, zone: ZoneId, findings: &mut Findings) -> Option<RoomProto> {
    let (spec, mut fields) = entry.open("the room", findings);
    fields.numbered(spec.vnum);
    Some(RoomProto {
        zone,
        name: Markup::new(&fields.text("name", spec.name)),
        description: Markup::new(&fields.required("description", spec.description).unwrap_or_default()),
        browser_description: Markup::new(&spec.browser_description),
        sector: spec.sector.unwrap_or(Sector::Inside),
        flags: spec.flags.into_iter().collect(),
        restriction: Restriction { only: spec.only, anti: spec.anti },
        levels: spec.levels.map(|levels| super::levels(levels, &mut fields)),
        clan: spec.clan.map(|name| clan(&name, &mut fields)),
        recovery: spec.recovery,
        pets_from: spec.pets_from,
        floor: fields.within("floor", spec.floor, 0..=1000),
        exits: spec.exits.into_iter().map(|(way, form)| (way, exit(way, form.0, &mut fields))).collect(),
        extras: extras(spec.extras),
        ambient: super::lines("ambient", spec.ambient, &mut fields),
        changes: changes(spec.changes, &mut fields),
        covering: None,
        passages: spec.passages,
        triggers: spec.triggers,
        programs: spec.programs,
        allow: fields.waivers(spec.allow),
        vnum: fields.vnum?,
        source: fields.source,
    })
}

fn changes(mut changes: Vec<RoomChange>, fields: &mut Fields) -> Vec<RoomChange> {
    const MOST: usize = 50;
    fields.within("changes", changes.len(), 0..=MOST);
    for (index, change) in changes.iter_mut().enumerate() {
        if change.during.is_empty() {
            fields.invalid(&format!("changes.{index}.during"), "name at least one phase");
        }
        let path = format!("changes.{index}.ambient");
        change.ambient = change.ambient.take().map(|lines| super::lines(&path, lines, fields));
    }
    changes
}

fn clan(written: &str, fields: &mut Fields) -> String {
    let name = words::single_spaced(written);
    if !clan_names::is_well_formed(&name) {
        fields.invalid("clan", format_args!("a clan's name is {}", clan_names::RULE));
    }
    name
}

fn exit(direction: Direction, spec: ExitSpec, fields: &mut Fields) -> Exit {
    let path = format!("exits.{direction}");
    if spec.door.is_none() && (spec.state.is_some() || spec.key.is_some() || spec.pickproof || spec.hidden) {
        fields.invalid(&path, "only a door has a state or a key, or is pickproof or hidden; add door = \"door\"");
    }
    // An imported door with no state is left to its area's resets.
    let default_state = if fields.source.imported { None } else { Some(DoorState::Open) };
    Exit {
        line: fields.line(&path),
        to: spec.to,
        description: Markup::new(&spec.description),
        door: spec.door.map(|keywords| {
            Box::new(Door {
                keywords,
                key: spec.key,
                pickproof: spec.pickproof,
                hidden: spec.hidden,
                reset_state: spec.state.or(default_state),
            })
        }),
    }
}
