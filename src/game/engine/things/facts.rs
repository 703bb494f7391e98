//! What anyone can tell about an item by handling it.

use crate::area::{Function, ObjectFlag, ObjectProto, ObjectType, Restriction, Ruleset, Weapon};
use crate::text::words;
use crate::world::{Item, Nature};

/// The facts of an item. Corpses, coins and mere scenery have none.
pub fn of(rules: &Ruleset, item: &Item) -> Option<String> {
    if item.nature != Nature::Object {
        return None;
    }
    if item.has(ObjectFlag::Fixed) {
        let is_of_use = item.proto.portal().is_some() || item.proto.furniture().is_some();
        return is_of_use.then(|| words::capitalised(&function_facts(&item.proto, item.uses).join("; ")) + ".");
    }
    Some(of_object(rules, &item.proto, item.uses))
}

/// The facts of an object, as one sentence. Without `uses` it is described as new.
pub fn of_object(rules: &Ruleset, proto: &ObjectProto, uses: Option<u32>) -> String {
    let mut facts = function_facts(proto, uses);
    if proto.armor != 0 {
        facts.push(format!("armour {} ({})", proto.armor, words::list(proto.wear)));
    }
    facts.extend(applies(rules, proto));
    facts.extend(proto.affects.iter().map(|affect| format!("gives {}", rules.affect_name(affect))));
    if let Some(rolled) = &proto.rolled {
        facts.push(format!("{} roll", words::with_article(&rolled.grade)));
    }
    if proto.level > 1 {
        facts.push(format!("from level {}", proto.level));
    }
    let Restriction { only, anti } = &proto.restriction;
    if !only.is_empty() {
        facts.push(format!("only for {}", words::list(only)));
    }
    if !anti.is_empty() {
        facts.push(format!("barred to {}", words::list(anti)));
    }
    facts.push(format!("weighs {}", words::count(proto.weight, "pound")));
    facts.push(format!("worth {}", rules.words.sum(proto.value)));
    words::capitalised(&facts.join("; ")) + "."
}

/// Each apply in words, as in "+2 str".
pub fn applies(rules: &Ruleset, proto: &ObjectProto) -> impl Iterator<Item = String> {
    proto.applies.iter().map(|(apply, amount)| format!("{amount:+} {}", rules.apply_name(*apply)))
}

/// What tells one rolled item from another, short enough to follow its name. Other items have none.
pub fn of_roll(rules: &Ruleset, proto: &ObjectProto) -> Option<String> {
    let grade = &proto.rolled.as_ref()?.grade;
    let mut numbers = Vec::from_iter(proto.weapon().map(|weapon| weapon.damage.to_string()));
    if proto.armor != 0 {
        numbers.push(format!("armour {}", proto.armor));
    }
    numbers.extend(applies(rules, proto));
    numbers.extend(proto.affects.iter().map(|affect| rules.affect_name(affect).to_string()));
    if !proto.restriction.only.is_empty() {
        numbers.push(format!("{} only", words::alternatives(&proto.restriction.only)));
    }
    Some(if numbers.is_empty() { grade.clone() } else { format!("{grade}: {}", numbers.join(", ")) })
}

/// The facts that depend on what the object is for.
fn function_facts(proto: &ObjectProto, uses: Option<u32>) -> Vec<String> {
    match &proto.function {
        Function::Weapon(weapon) => weapon_facts(weapon),
        Function::Light { hours } => match uses.or(*hours) {
            Some(hours) => vec![format!("a light with {} left", words::count(hours, "hour"))],
            None => vec!["a light that never burns out".into()],
        },
        Function::Container(container) => vec![format!("holds {}", words::count(container.capacity, "pound"))],
        Function::Food { hours, .. } => vec![format!("food for {}", words::count(hours, "hour"))],
        Function::Ammo(ammo) => {
            let left = words::count(uses.unwrap_or(ammo.count), &ammo.kind);
            vec![format!("{left}, damage {}", ammo.damage)]
        }
        Function::Magic(magic) => {
            let spells = words::list(&magic.spells);
            let mut facts = vec![format!("a {} of {spells}, at level {}", proto.kind, magic.level)];
            if matches!(proto.kind, ObjectType::Wand | ObjectType::Staff) {
                facts.push(words::count(uses.unwrap_or(magic.charges), "charge"));
            }
            facts
        }
        Function::Portal(portal) => match uses.or(portal.uses) {
            Some(left) => vec![format!("a portal to 'enter', with {} left", words::count(left, "use"))],
            None => vec!["a portal to 'enter'".into()],
        },
        Function::Furniture(furniture) => {
            vec![format!("for {} on, with room for {}", words::alternatives(furniture.postures), furniture.people)]
        }
        Function::None | Function::Board(_) | Function::Vessel(_) | Function::Money(_) | Function::Pile { .. } => {
            Vec::new()
        }
    }
}

fn weapon_facts(weapon: &Weapon) -> Vec<String> {
    let hands = if weapon.two_handed { "two-handed " } else { "" };
    let mut facts = vec![format!("a {hands}weapon for the {} skill, damage {}", weapon.skill, weapon.damage)];
    facts.extend(weapon.flags.iter().map(|flag| flag.to_string()));
    if let Some(range) = &weapon.range {
        match &range.ammo {
            Some(kind) => facts.push(format!("shoots {kind}s")),
            None => facts.push("made for throwing".into()),
        }
        facts.push(format!("best at {} and spent at {}", words::count(range.min, "room"), range.max));
    }
    facts
}
