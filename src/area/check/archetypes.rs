//! Whether the classes and races hold together: that each can be chosen, and can use what it is given.

use crate::area::ruleset::{Choice, Identity};
use crate::area::{Archetype, Atlas, Findings, Power, Severity};
use crate::rules::progress::{self, MAX_LEVEL};
use crate::rules::{Stat, Virtue};
use crate::text::words::with_article;

pub fn check(atlas: &Atlas, findings: &mut Findings) {
    let rules = &atlas.rules;
    let has_classes = rules.usual_class().is_some();
    for race in rules.playable_races().filter(|race| has_classes && rules.classes_for(Some(race)).next().is_none()) {
        let message =
            format!("{} may take no class; allow it one, or give it playable = false", with_article(&race.name));
        findings.error("unplayable", &race.source.of_key("classes"), None, message);
    }
    for class in rules.playable_classes() {
        let own_choices: Vec<Choice> = rules.choices_of(class);
        if own_choices.is_empty() {
            let message =
                format!("no race may be {}; allow one, or give it playable = false", with_article(&class.name));
            findings.warning("unplayable", &class.source.of_key("races"), None, message);
        }
        kit(atlas, class, &own_choices, findings);
    }
    for race in rules.playable_races() {
        let own_choices: Vec<Choice> = rules.classes_for(Some(race)).map(|class| (&**class, Some(&**race))).collect();
        kit(atlas, race, &own_choices, findings);
    }
    for power in atlas.powers.iter().filter(|power| !power.source.is_built_in) {
        cost(atlas, power, findings);
    }
}

/// Warns of what a new character is given and cannot use, in whichever of these ways it is made.
fn kit(atlas: &Atlas, archetype: &Archetype, choices: &[Choice], findings: &mut Findings) {
    for object in archetype.kit.iter().filter_map(|vnum| atlas.objects.get(vnum)) {
        let is_barred = |(class, race): &&Choice| {
            let who =
                Identity { class: &class.name, race: race.map(|race| race.name.as_str()), virtue: Virtue::Neutral };
            object.restriction.bar(who, &atlas.rules).is_some()
        };
        let why = if object.level > 1 {
            format!("is for level {}", object.level)
        } else if let Some((class, race)) = choices.iter().find(is_barred) {
            let race = race.map_or(String::new(), |race| format!("{} ", race.name));
            format!("is barred to a new {race}{}", class.name)
        } else if let Some(kind) = object.weapon().and_then(|weapon| weapon.range.as_ref()?.ammo.as_ref())
            && !choices.iter().all(|&choice| starts_with_ammo(atlas, choice, kind))
        {
            format!("has no {kind} to shoot")
        } else {
            continue;
        };
        let message = format!("the kit has object {}, {}, which {why}; change either", object.vnum, object.name);
        findings.warning("kit-unusable", &archetype.source.of_key("kit"), None, message);
    }
}

fn starts_with_ammo(atlas: &Atlas, (class, race): Choice, kind: &str) -> bool {
    let vnums = class.kit.iter().chain(race.into_iter().flat_map(|race| &race.kit));
    let mut ammunition = vnums.filter_map(|vnum| atlas.objects.get(vnum)?.ammo());
    ammunition.any(|ammo| ammo.kind == kind)
}

/// Warns of a power that a class cannot pay for at the level at which it learns it.
fn cost(atlas: &Atlas, power: &Power, findings: &mut Findings) {
    for (name, &level) in &power.classes {
        let Some(class) = atlas.rules.class(name.as_str()) else { continue };
        let level = level.clamp(1, MAX_LEVEL);
        let wisdom = Stat::PLAIN + class.stats.get(&Stat::Wis).unwrap_or(&0);
        let mana = class.mana.at(level) + progress::bonus_of_stat(wisdom, level);
        for (key, cost, has) in [("mana", power.mana, mana), ("moves", power.moves, class.moves.at(level))] {
            if i32::from(cost) > has {
                let learner = with_article(name);
                let message = format!(
                    "'{}' costs {cost}, and {learner} has only {has} on learning it at level {level}; lower the cost, or raise the level",
                    power.name
                );
                findings.add(Severity::Note, "power-cost", &power.source.of_key(key), None, message);
            }
        }
    }
}
