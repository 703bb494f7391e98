use serde::Deserialize;

use super::Entry;
use super::document::Fields;
use crate::area::{Action, Condition, Findings, Load, Reset, Wearing};
use crate::rules::{Slot, Vnum};

const MAX_COUNT: u32 = 1000;

#[derive(Default, Deserialize)]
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
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LoadSpec {
    object: Vnum,
    chance: Option<u32>,
    limit: Option<u32>,
    slot: Option<Slot>,
    #[serde(default)]
    contains: Vec<LoadSpec>,
}

pub fn build(entry: Entry<SpawnSpec>, findings: &mut Findings) -> Option<Reset> {
    let (spec, mut fields) = entry.open("the spawn", findings);
    fields.vnum = spec.mobile.or(spec.object);
    let when = condition("", spec.chance, spec.limit, &mut fields);
    let (for_mobile, for_floor) = (spec.mobile.is_some(), spec.mobile.is_none() && spec.into.is_none());
    let strays = [
        ("object", for_mobile && spec.object.is_some()),
        ("into", for_mobile && spec.into.is_some()),
        ("room", !for_mobile && !for_floor && spec.room.is_some()),
        ("count", spec.object.is_some() && spec.count.is_some()),
        ("carries", spec.object.is_some() && !spec.carries.is_empty()),
        ("wears", spec.object.is_some() && !spec.wears.is_empty()),
        ("contains", !for_floor && !spec.contains.is_empty()),
    ];
    for (key, _) in strays.into_iter().filter(|&(_, stray)| stray) {
        fields.invalid(key, "it does not go with this spawn's other keys; write a [[spawn]] for each thing");
    }
    let action = match (spec.mobile, spec.object, spec.into) {
        (None, Some(object), Some(container)) => Action::Put { object, container, piles_up: false },
        (None, Some(object), None) => {
            let contents = loads("contains", spec.contains, Wearing::No, &mut fields);
            Action::Object { object, room: Some(fields.required("room", spec.room)?), piles_up: false, contents }
        }
        (mobile, ..) => {
            let mut things = loads("wears", spec.wears, Wearing::WhereItFits, &mut fields);
            things.extend(loads("carries", spec.carries, Wearing::No, &mut fields));
            let count = Some(fields.within("count", spec.count.unwrap_or(1), 1..=MAX_COUNT));
            let (mobile, room) = (fields.required("mobile", mobile), fields.required("room", spec.room));
            Action::Mobile { mobile: mobile?, room: room?, count, things }
        }
    };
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
            when: condition(&path, spec.chance, spec.limit, fields),
            object: spec.object,
            wearing: spec.slot.map_or(wearing, Wearing::In),
            contents: loads(&format!("{path}.contains"), spec.contains, Wearing::No, fields),
        }
    };
    specs.into_iter().enumerate().map(load).collect()
}
