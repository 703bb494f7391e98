//! What anyone can tell about an item by handling it.

use crate::area::{Function, ObjectFlag, ObjectProto, ObjectType};
use crate::text::words;
use crate::world::{Item, Nature};

pub fn of(item: &Item) -> Option<String> {
    (item.nature == Nature::Object && !item.has(ObjectFlag::Fixed)).then(|| of_object(&item.proto, item.uses))
}

/// Without `uses` it is described as new.
pub fn of_object(proto: &ObjectProto, uses: Option<u32>) -> String {
    let mut facts = Vec::new();
    match &proto.function {
        Function::Weapon(weapon) => {
            let hands = if weapon.two_handed { "two-handed " } else { "" };
            facts.push(format!("a {hands}weapon for the {} skill, damage {}", weapon.skill, weapon.damage));
            if let Some(range) = &weapon.range {
                facts.push(range.ammo.as_ref().map_or("made for throwing".into(), |kind| format!("shoots {kind}s")));
                facts.push(format!("best at {} and spent at {}", words::count(range.min, "room"), range.max));
            }
        }
        Function::Light { hours } => facts.push(match uses.or(*hours) {
            Some(hours) => format!("a light with {} left", words::count(hours, "hour")),
            None => "a light that never burns out".into(),
        }),
        Function::Container(container) => facts.push(format!("holds {}", words::count(container.capacity, "pound"))),
        Function::Food { hours, .. } => facts.push(format!("food for {}", words::count(hours, "hour"))),
        Function::Ammo(ammo) => {
            facts.push(format!("{}, damage {}", words::count(uses.unwrap_or(ammo.count), &ammo.kind), ammo.damage))
        }
        Function::Magic(magic) => {
            facts.push(format!("a {} of {}, at level {}", proto.kind, words::list(&magic.spells), magic.level));
            if matches!(proto.kind, ObjectType::Wand | ObjectType::Staff) {
                facts.push(words::count(uses.unwrap_or(magic.charges), "charge"));
            }
        }
        Function::None | Function::Vessel(_) | Function::Money(_) => {}
    }
    if proto.armor != 0 {
        facts.push(format!("armour {} ({})", proto.armor, words::list(proto.wear)));
    }
    facts.extend(proto.applies.iter().map(|(apply, amount)| format!("{amount:+} {apply}")));
    facts.extend(proto.affects.iter().map(|affect| format!("gives {affect}")));
    if proto.level > 1 {
        facts.push(format!("from level {}", proto.level));
    }
    if !proto.anti.is_empty() {
        facts.push(format!("barred to {}", words::list(proto.anti)));
    }
    facts.push(format!("weighs {}", words::count(proto.weight, "pound")));
    facts.push(format!("worth {}", proto.value.coins()));
    words::capitalised(&facts.join("; ")) + "."
}
