//! Reads a `[[spawn]]`, whose keys tell which kind of reset it is.

use serde::Deserialize;

use super::Entry;
use super::document::Fields;
use crate::area::{Action, Condition, Findings, Label, Load, OwnerKind, Reset, Wearing};
use crate::rules::{Direction, DoorState, Slot, Vnum};

const MAX_COUNT: u32 = 1000;
/// The keys that belong to only some kinds of spawn.
const KEYS: [&str; 18] = [
    "mobile",
    "object",
    "room",
    "into",
    "count",
    "carries",
    "wears",
    "contains",
    "piles_up",
    "room_limit",
    "remove",
    "door",
    "state",
    "shuffle",
    "attach",
    "to",
    "variable",
    "during",
];

// A `[[spawn]]` table, with the keys of every kind of spawn.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SpawnSpec {
    /// The mobile to keep alive in `room`.
    mobile: Option<Vnum>,
    /// The object to put in `room`, unless one lies there.
    object: Option<Vnum>,
    /// Where the spawn acts.
    room: Option<Vnum>,
    /// Puts `object` in the latest container of this vnum, not in a room.
    into: Option<Vnum>,
    /// How many to keep, of `mobile` or with `into`; 1 by default.
    count: Option<u32>,
    /// The percent chance that it runs; 100 by default.
    chance: Option<u32>,
    /// Loads only while the world has fewer copies.
    limit: Option<u32>,
    /// What the mobile carries.
    carries: Vec<LoadSpec>,
    /// What the mobile wears.
    wears: Vec<LoadSpec>,
    /// What is inside the object.
    contains: Vec<LoadSpec>,
    /// Loads one more at every reset, in place of `count`. Give it a `limit`.
    piles_up: bool,
    /// Loads a mobile only while its room has fewer copies.
    room_limit: Option<u32>,
    /// Runs only if the spawn before it succeeded.
    chained: bool,
    /// An object to take out of `room`.
    remove: Option<Vnum>,
    /// The direction of a door in `room`, to set to `state`.
    door: Option<Direction>,
    /// What `door` is set to.
    state: Option<DoorState>,
    /// Shuffles the first so many of north, east, south, west, up and down.
    shuffle: Option<u8>,
    /// A trigger to give to `to`.
    attach: Option<Vnum>,
    /// The `room`, or the `mobile` or `object` that this reset made last.
    to: Option<OwnerKind>,
    /// A script variable to set on `to`, with `name`, `value` and `context`.
    variable: Option<VariableSpec>,
    /// The phases of a cycle in which its mobile or object is there.
    during: Vec<Label>,
}

// The script variable that a spawn sets.
#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct VariableSpec {
    /// Required. The variable's name.
    name: String,
    /// Required. What it is set to.
    value: String,
    /// The script context in which it is kept; 0 by default.
    #[serde(default)]
    context: i64,
}

// One entry of `carries`, `wears` or `contains`.
#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct LoadSpec {
    /// Required. The object's vnum.
    object: Vnum,
    /// The percent chance that it loads; 100 by default.
    chance: Option<u32>,
    /// Loads only while the world has fewer copies.
    limit: Option<u32>,
    /// Where it is worn, such as `left-wrist`; by default wherever it fits.
    slot: Option<Slot>,
    /// Loads only if the one before it did.
    #[serde(default)]
    chained: bool,
    /// What is inside it.
    #[serde(default)]
    contains: Vec<LoadSpec>,
}

pub fn build(entry: Entry<SpawnSpec>, findings: &mut Findings) -> Option<Reset> {
    let (spec, mut fields) = entry.open("the spawn", findings);
    fields.vnum = spec.mobile.or(spec.object);
    let when = Condition { chained: spec.chained, ..condition("", spec.chance, spec.limit, &mut fields) };
    let count = if spec.piles_up { None } else { Some(fields.within("count", spec.count.unwrap_or(1), 1..=MAX_COUNT)) };
    let during = spec.during.clone();
    let action = action(spec, count, &mut fields)?;
    let written = fields.source.keys.clone().unwrap_or_default();
    for key in written.keys() {
        if KEYS.contains(&key.as_str()) && !keys_of(&action).contains(&key.as_str()) {
            fields.invalid(key, "it does not go with this spawn's other keys; write a [[spawn]] for each thing");
        }
    }
    Some(Reset { when, action, during })
}

fn action(spec: SpawnSpec, count: Option<u32>, fields: &mut Fields) -> Option<Action> {
    if let Some(object) = spec.remove {
        let room = fields.required("room", spec.room)?;
        return Some(Action::Remove { object, room });
    }
    if let Some(direction) = spec.door {
        let room = fields.required("room", spec.room)?;
        let state = fields.required("state", spec.state)?;
        return Some(Action::Door { direction, room, state });
    }
    if let Some(exits) = spec.shuffle {
        let exits = fields.within("shuffle", exits, 0..=6);
        let room = fields.required("room", spec.room)?;
        return Some(Action::Shuffle { exits, room });
    }
    if let Some(trigger) = spec.attach {
        let owner = fields.required("to", spec.to)?;
        return Some(Action::Attach { trigger, owner, room: spec.room });
    }
    if let Some(VariableSpec { name, value, context }) = spec.variable {
        let owner = fields.required("to", spec.to)?;
        return Some(Action::Variable { owner, room: spec.room, context, name, value });
    }
    if spec.mobile.is_none()
        && let Some(object) = spec.object
    {
        if let Some(container) = spec.into {
            return Some(Action::Put { object, container, up_to: count });
        }
        let room = fields.required_unless_imported("room", spec.room);
        let contents = loads("contains", spec.contains, Wearing::No, fields);
        return Some(Action::Object { object, room, piles_up: spec.piles_up, contents });
    }
    let mut things = loads("wears", spec.wears, Wearing::WhereItFits, fields);
    things.extend(loads("carries", spec.carries, Wearing::No, fields));
    // Both are asked for before giving up, so that a spawn that lacks both is told of both.
    let mobile = fields.required("mobile", spec.mobile);
    let room = fields.required("room", spec.room);
    Some(Action::Mobile { mobile: mobile?, room: room?, count, room_limit: spec.room_limit, things })
}

/// Those of `KEYS` that this kind of spawn takes.
fn keys_of(action: &Action) -> &'static [&'static str] {
    match action {
        Action::Remove { .. } => &["remove", "room"],
        Action::Door { .. } => &["door", "room", "state"],
        Action::Shuffle { .. } => &["shuffle", "room"],
        Action::Attach { .. } => &["attach", "to", "room"],
        Action::Variable { .. } => &["variable", "to", "room"],
        Action::Put { .. } => &["object", "into", "count", "piles_up"],
        Action::Object { .. } => &["object", "room", "contains", "piles_up", "during"],
        Action::Mobile { .. } => &["mobile", "room", "count", "piles_up", "room_limit", "wears", "carries", "during"],
    }
}

fn condition(path: &str, chance: Option<u32>, limit: Option<u32>, fields: &mut Fields) -> Condition {
    let chance_path = if path.is_empty() { "chance".into() } else { format!("{path}.chance") };
    let chance = fields.within(&chance_path, chance.unwrap_or(100), 1..=100);
    Condition { line: fields.line(path), chained: false, chance, limit }
}

fn loads(path: &str, specs: Vec<LoadSpec>, wearing: Wearing, fields: &mut Fields) -> Vec<Load> {
    let load = |(index, spec): (usize, LoadSpec)| {
        let path = format!("{path}.{index}");
        Load {
            when: Condition { chained: spec.chained, ..condition(&path, spec.chance, spec.limit, fields) },
            object: spec.object,
            wearing: spec.slot.map_or(wearing, Wearing::In),
            contents: loads(&format!("{path}.contains"), spec.contains, Wearing::No, fields),
        }
    };
    specs.into_iter().enumerate().map(load).collect()
}
