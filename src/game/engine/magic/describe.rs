//! Powers in words, for `spells`, `affects` and the pages of help.

use std::iter;

use super::affects::STEALTH;
use crate::area::{Effect, Power, Ruleset};
use crate::rules::{Affect, Apply, Perks, Span};
use crate::text::{Lexicon, Output, Style, Table, words};
use crate::world::{CharId, World};

/// The classes, the races and the paths that learn a power, in the order of their files, each with the level.
pub(super) fn learners<'a>(rules: &'a Ruleset, power: &Power) -> Vec<(&'a str, i32)> {
    let classes =
        rules.classes.iter().filter_map(|class| Some((class.name.as_str(), power.level_for_class(&class.name)?)));
    let races = rules.races.iter().filter_map(|race| Some((race.name.as_str(), power.level_for_race(&race.name)?)));
    let paths = rules.path_names().into_iter().filter_map(|path| Some((path, *power.paths.get(path)?)));
    classes.chain(races).chain(paths).collect()
}

/// What the power costs, in words.
pub fn cost(names: &Lexicon, power: &Power) -> String {
    match (power.mana, power.moves) {
        _ if power.is_passive() => "passive".into(),
        (0, 0) => "free".into(),
        (mana, 0) => format!("{mana} {}", names.mana),
        (0, moves) => format!("{moves} {}", names.moves),
        (mana, moves) => format!("{mana} {} and {moves} {}", names.mana, names.moves),
    }
}

/// What a client chooses a power's picture by: its element, or else the kind of thing that it does.
pub fn icon(power: &Power) -> String {
    let kind = match power.effects.first() {
        None => "passive",
        Some(Effect::Damage { drain: true, .. }) => "drain",
        Some(Effect::Damage { element: Some(element), .. } | Effect::Smash { element: Some(element), .. }) => {
            element.as_str()
        }
        Some(Effect::Damage { .. } | Effect::Strike { .. }) if power.is_ability => "bite",
        Some(Effect::Damage { .. }) => "bolt",
        Some(Effect::Strike { from_behind: true, .. }) => "stab",
        Some(Effect::Strike { .. } | Effect::Smash { .. } | Effect::Disarm) => "strike",
        Some(Effect::Stun(_)) => "stun",
        Some(Effect::Taunt(_) | Effect::Calm) => "shout",
        Some(Effect::Heal { .. } | Effect::Restore { .. }) => "heal",
        Some(Effect::Cure(_) | Effect::Dispel | Effect::Cancel) => "cure",
        Some(Effect::Affect(lasting)) if lasting.hostile => "curse",
        Some(Effect::Affect(lasting)) if lasting.gives.iter().any(|&affect| STEALTH.contains(affect)) => "stealth",
        Some(Effect::Affect(_)) if power.is_move => "stance",
        Some(Effect::Affect(_) | Effect::Rescue) => "ward",
        Some(Effect::Conjure { .. } | Effect::Summon) => "summon",
        Some(Effect::Recall | Effect::Teleport | Effect::Gate | Effect::Portal | Effect::Escape) => "travel",
        Some(Effect::Identify | Effect::Locate | Effect::Track | Effect::Reveal) => "sight",
        Some(Effect::Steal | Effect::Pick) => "key",
        Some(Effect::ChangeWeather | Effect::ChangeSex | Effect::Spring | Effect::Recharge) => "magic",
    };
    kind.into()
}

/// The page that tells all about a power.
pub fn page(rules: &Ruleset, power: &Power) -> Vec<Output> {
    let heading = Style::Heading.on(&power.name).capitalised();
    vec![heading.into(), power.about.as_str().into(), facts(rules, power).into()]
}

/// A power's figures, and who learns it.
pub fn facts(rules: &Ruleset, power: &Power) -> Table {
    let cooldown = if power.cooldown > 0 { Span::seconds(power.cooldown.into()).to_string() } else { String::new() };
    let strengths = power.effects.iter().filter_map(|effect| describe_strength(rules, effect));
    let others: Vec<String> = power.effects.iter().filter_map(|effect| describe_effect(rules, effect)).collect();
    let learners = learners(rules, power)
        .into_iter()
        .map(|(name, level)| format!("{} at level {level}", words::with_article(name)));
    let bonuses: Vec<String> =
        power.bonus.iter().map(|(state, percent)| format!("{state}, {percent}% as strong")).collect();
    let rows = [
        ("Cost", cost(&rules.words, power)),
        ("Takes", if power.is_passive() { String::new() } else { words::count(power.wait, "round") }),
        ("Cooldown", cooldown),
        ("Power", words::list(strengths)),
        ("Effects", others.join("; ")),
        ("Always", perks(rules, &power.passive)),
        ("Target must be", words::alternatives(&power.needs)),
        ("If the target is", bonuses.join("; ")),
        ("Leaves the target", power.opens.clone().unwrap_or_default()),
        ("Learnt by", words::list(learners)),
    ];

    Table::of_facts(rows)
}

fn describe_strength(rules: &Ruleset, effect: &Effect) -> Option<String> {
    let (Effect::Damage { element, power, .. } | Effect::Heal { element, power }) = effect else { return None };
    let element =
        element.as_ref().and_then(|element| rules.element(element)).map_or("of no element", |element| &element.name);
    Some(format!("{power}, {element}"))
}

/// The figures of an effect that neither wounds nor heals by its own power.
fn describe_effect(rules: &Ruleset, effect: &Effect) -> Option<String> {
    match effect {
        Effect::Strike { percent, .. } => Some(format!("a blow with {percent}% of your usual damage")),
        Effect::Smash { percent, .. } => {
            Some(format!("{percent}% of a par player's {}, whatever the armour", rules.words.hit_points))
        }
        Effect::Taunt(seconds) => Some(format!("it fights only you for {}", Span::seconds((*seconds).into()))),
        Effect::Stun(rounds) => Some(format!("a stun of {}", words::count(*rounds, "round"))),
        Effect::Restore { moves, .. } if *moves > 0 => Some(format!("{moves:+} {}", rules.words.moves)),
        Effect::Affect(lasting) => {
            let applies = lasting.applies.iter().map(|(&apply, &amount)| (apply, amount));
            let changes = changes(rules, lasting.gives.iter().copied(), applies, iter::once(&lasting.perks));
            Some(format!("{changes} for {}", Span::seconds(lasting.seconds)))
        }
        _ => None,
    }
}

pub fn perks(rules: &Ruleset, perks: &Perks) -> String {
    changes(rules, iter::empty(), iter::empty(), iter::once(perks))
}

/// What a lasting effect gives and changes.
pub(super) fn changes<'a>(
    rules: &Ruleset,
    gives: impl Iterator<Item = Affect>,
    applies: impl Iterator<Item = (Apply, i32)>,
    perks: impl Iterator<Item = &'a Perks>,
) -> String {
    let affects = gives.map(|affect| rules.affect_name(affect));
    let applies = applies.map(|(apply, amount)| format!("{amount:+} {}", rules.apply_name(apply)));
    let perks = perks.flatten().map(|(perk, &amount)| rules.words.fill(&perk.describe(amount)));
    words::list(affects.chain(applies).chain(perks)).replace("save-", "to saves against ")
}

/// What a character's armour does to it, if it is too heavy for its class.
pub fn burden(world: &World, me: CharId) -> Option<String> {
    let percent = world.fumble_percent(me);
    let limit = world[me].class()?.armor_limit?;
    let weight = world.armor_weight(me);
    let spells = &world.words().spells;
    (percent > 0).then(|| {
        format!("{percent}% of {spells} and stealth fail: it weighs {weight} pounds, and you can manage {limit}")
    })
}
