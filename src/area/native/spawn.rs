use serde::Deserialize;

use super::Entry;
use super::document::Fields;
use crate::area::{Action, Condition, Findings, Load, OwnerKind, Reset, Wearing};
use crate::rules::{Direction, DoorState, Slot, Vnum};

const MAX_COUNT: u32 = 1000;
/// Those that belong to only some kinds of spawn.
const KEYS: [&str; 17] = [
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
];

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SpawnSpec {
    mobile: Option<Vnum>,
    object: Option<Vnum>,
    room: Option<Vnum>,
    into: Option<Vnum>,
    count: Option<u32>,
    chance: Option<u32>,
    limit: Option<u32>,
    carries: Vec<LoadSpec>,
    wears: Vec<LoadSpec>,
    contains: Vec<LoadSpec>,
    /// Loads one more at each reset, whatever is there already.
    piles_up: bool,
    room_limit: Option<u32>,
    /// Only if the spawn before it succeeded.
    chained: bool,
    remove: Option<Vnum>,
    door: Option<Direction>,
    state: Option<DoorState>,
    shuffle: Option<u8>,
    attach: Option<Vnum>,
    to: Option<OwnerKind>,
    variable: Option<VariableSpec>,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct VariableSpec {
    name: String,
    value: String,
    #[serde(default)]
    context: i64,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct LoadSpec {
    object: Vnum,
    chance: Option<u32>,
    limit: Option<u32>,
    slot: Option<Slot>,
    #[serde(default)]
    chained: bool,
    #[serde(default)]
    contains: Vec<LoadSpec>,
}

pub fn build(entry: Entry<SpawnSpec>, findings: &mut Findings) -> Option<Reset> {
    let (spec, mut fields) = entry.open("the spawn", findings);
    fields.vnum = spec.mobile.or(spec.object);
    let when = Condition { chained: spec.chained, ..condition("", spec.chance, spec.limit, &mut fields) };
    let count = (!spec.piles_up).then(|| fields.within("count", spec.count.unwrap_or(1), 1..=MAX_COUNT));
    let (keys, action): (&[&str], _) = if let Some(object) = spec.remove {
        (&["remove", "room"], Action::Remove { object, room: fields.required("room", spec.room)? })
    } else if let Some(direction) = spec.door {
        (
            &["door", "room", "state"],
            Action::Door {
                direction,
                room: fields.required("room", spec.room)?,
                state: fields.required("state", spec.state)?,
            },
        )
    } else if let Some(exits) = spec.shuffle {
        (
            &["shuffle", "room"],
            Action::Shuffle {
                exits: fields.within("shuffle", exits, 0..=6),
                room: fields.required("room", spec.room)?,
            },
        )
    } else if let Some(trigger) = spec.attach {
        (&["attach", "to", "room"], Action::Attach { trigger, owner: fields.required("to", spec.to)?, room: spec.room })
    } else if let Some(VariableSpec { name, value, context }) = spec.variable {
        (
            &["variable", "to", "room"],
            Action::Variable { owner: fields.required("to", spec.to)?, room: spec.room, context, name, value },
        )
    } else if let (None, Some(object), Some(container)) = (spec.mobile, spec.object, spec.into) {
        (&["object", "into", "count", "piles_up"], Action::Put { object, container, up_to: count })
    } else if let (None, Some(object)) = (spec.mobile, spec.object) {
        let (room, contents) =
            (fields.usual("room", spec.room), loads("contains", spec.contains, Wearing::No, &mut fields));
        (
            &["object", "room", "contains", "piles_up"],
            Action::Object { object, room, piles_up: spec.piles_up, contents },
        )
    } else {
        let mut things = loads("wears", spec.wears, Wearing::WhereItFits, &mut fields);
        things.extend(loads("carries", spec.carries, Wearing::No, &mut fields));
        let (mobile, room) = (fields.required("mobile", spec.mobile), fields.required("room", spec.room));
        let action = Action::Mobile { mobile: mobile?, room: room?, count, room_limit: spec.room_limit, things };
        (&["mobile", "room", "count", "piles_up", "room_limit", "wears", "carries"], action)
    };
    let written = fields.source.keys.clone().unwrap_or_default();
    let is_stray = |key: &&String| !keys.contains(&key.as_str()) && KEYS.contains(&key.as_str());
    for key in written.keys().filter(is_stray) {
        fields.invalid(key, "it does not go with this spawn's other keys; write a [[spawn]] for each thing");
    }
    Some(Reset { when, action })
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
