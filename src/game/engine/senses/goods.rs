//! Items as rows of the page's windows, each set beside what the player wears in its place.

use std::collections::{BTreeMap, BTreeSet};

use crate::area::ObjectProto;
use crate::game::engine::combat::fighter;
use crate::game::engine::things::{describe, facts, wear};
use crate::rules::Apply;
use crate::text::page::{Comparison, Row, Verdict};
use crate::text::words;
use crate::world::{CharId, ItemId, World};

/// The first of each kind of item, with how many there are that nobody could tell from it.
pub fn alike(world: &World, items: impl Iterator<Item = ItemId>) -> Vec<(ItemId, usize)> {
    let mut kinds: Vec<(ItemId, usize)> = Vec::new();
    let mut indexes = BTreeMap::new();
    for id in items {
        let item = &world[id];
        let looks = (describe::full_name(world, id), item.vnum(), item.uses, item.value(), item.pool());
        let index = *indexes.entry(looks).or_insert(kinds.len());
        match kinds.get_mut(index) {
            Some((_, count)) => *count += 1,
            None => kinds.push((id, 1)),
        }
    }
    kinds
}

pub fn row(world: &World, me: CharId, id: ItemId, count: usize) -> Row {
    let item = &world[id];
    Row {
        count,
        detail: facts::of(world.rules(), item).unwrap_or_default(),
        comparison: comparison(world, me, &item.proto),
        ..Row::new(item.serial().0, describe::name_beside_facts(world, id))
    }
}

/// What would change if the player wore this. It is `None` for what is not gear.
pub fn comparison(world: &World, me: CharId, proto: &ObjectProto) -> Option<Comparison> {
    proto.natural_slots().next()?;
    if wear::may_use(world, me, proto).is_err() {
        let is_too_high = proto.level > world[me].level;
        let text = if is_too_high {
            format!("You can use it from level {}.", proto.level)
        } else {
            "You cannot use it.".into()
        };
        return Some(Comparison { verdict: Verdict::Unusable, text });
    }
    let has_free_slot = proto.natural_slots().any(|slot| world[me].wearing(slot).is_none());
    let worn = if has_free_slot { None } else { proto.natural_slots().find_map(|slot| world[me].wearing(slot)) };
    let changes = changes(world, me, proto, worn.map(|worn| &*world[worn].proto));
    let has_gain = changes.iter().any(|change| change.is_gain);
    let has_loss = changes.iter().any(|change| !change.is_gain);
    let (verdict, relation) = match (has_gain, has_loss) {
        (true, false) => (Verdict::Better, "Better than"),
        (false, true) => (Verdict::Worse, "Worse than"),
        (true, true) => (Verdict::Mixed, "Beside"),
        (false, false) => (Verdict::Same, "As good as"),
    };
    let mut text = match worn {
        Some(worn) => format!("{relation} {}", world[worn].name()),
        None if changes.is_empty() => return None,
        None => "For a place where you wear nothing".into(),
    };
    if !changes.is_empty() {
        text += &format!(": {}", words::list(changes.iter().map(|change| &change.words)));
    }
    Some(Comparison { verdict, text: text + "." })
}

struct Change {
    words: String,
    is_gain: bool,
}

fn changes(world: &World, me: CharId, new: &ObjectProto, old: Option<&ObjectProto>) -> Vec<Change> {
    let rules = world.rules();
    let mut changes = Vec::new();
    let mut note = |amount: i32, what: &str| {
        if amount != 0 {
            changes.push(Change { words: format!("{amount:+}{what}"), is_gain: amount > 0 });
        }
    };
    let old_force = old.and_then(|old| fighter::force_of(world, me, old));
    if let Some(new_force) = fighter::force_of(world, me, new)
        && let Some(old_force) = old_force
        && old_force > 0.0
    {
        note((100.0 * (new_force - old_force) / old_force).round() as i32, "% damage in your hands");
    }
    note(new.armor - old.map_or(0, |old| old.armor), " armour");
    let all_applies = new.applies.iter().chain(old.iter().flat_map(|old| &old.applies));
    let applies: BTreeSet<Apply> = all_applies.map(|&(apply, _)| apply).collect();
    for apply in applies {
        note(new.apply(apply) - old.map_or(0, |old| old.apply(apply)), &format!(" {}", rules.apply_name(apply)));
    }

    let old_affects = old.map(|old| old.affects).unwrap_or_default();
    for affect in new.affects - old_affects {
        changes.push(Change { words: format!("gains {}", rules.affect_name(affect)), is_gain: !affect.is_hostile() });
    }
    for affect in old_affects - new.affects {
        changes.push(Change { words: format!("loses {}", rules.affect_name(affect)), is_gain: affect.is_hostile() });
    }
    changes
}
