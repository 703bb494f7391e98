//! The parts of help that are made from the game's data, so that they cannot be out of date.

use std::sync::Arc;

use crate::area::help::{List, Origin};
use crate::area::ruleset::{ElementRules, Reach};
use crate::area::{Archetype, Atlas, HelpEntry, ObjectProto, Power, Ruleset};
use crate::game::commands::{self, verbs};
use crate::game::core::Game;
use crate::game::engine::magic;
use crate::rules::progress::Growth;
use crate::rules::{Channel, Named, Rank, Stat};
use crate::text::{Output, Table, words};

/// The table that takes the place of a line such as `{list classes}`.
pub fn list(rules: &Ruleset, list: List) -> Output {
    let mut table = match list {
        List::Classes => choices(rules.playable_classes()),
        List::Races => choices(rules.playable_races()),
        List::Skills => skills(rules),
        List::Elements => elements(rules),
        List::Channels => channels(rules),
        List::Calendar => calendar(rules),
    };
    if table.is_empty() {
        table.row([format!("  This game has no {list}.")]);
    }
    table.into()
}

/// The classes or the races, as a new player is offered them.
pub fn choices<'a>(archetypes: impl Iterator<Item = &'a Arc<Archetype>>) -> Table {
    Table::of_facts(archetypes.map(|archetype| (&archetype.name, archetype.about.clone())))
}

fn skills(rules: &Ruleset) -> Table {
    Table::of_facts(rules.skills.iter().map(|skill| (&skill.name, rules.words.fill(&skill.about))))
}

fn channels(rules: &Ruleset) -> Table {
    Table::of_facts(rules.channels.iter().map(|channel| (&channel.name, channel.about.clone())))
}

fn elements(rules: &Ruleset) -> Table {
    let describe = |element: &ElementRules| {
        let mut facts = vec![format!("{} in the HUD", element.symbol)];
        let beaten = element.strong_against.iter().filter_map(|other| rules.element(other));
        if !element.strong_against.is_empty() {
            facts.push(format!("strong against {}", words::list(beaten.map(|other| &other.name))));
        }
        facts.extend(element.heals.map(|virtue| format!("heals the {virtue}")));
        facts.extend(element.harms.map(|virtue| format!("harms the {virtue}")));
        facts.join("; ")
    };
    Table::of_facts(rules.elements.iter().map(|element| (&element.name, describe(element))))
}

fn calendar(rules: &Ruleset) -> Table {
    let calendar = &rules.calendar;
    Table::of_facts([
        ("A month", words::count(calendar.days_a_month, "day")),
        ("A year", words::count(calendar.months_a_year, "month")),
        ("Months", words::list(&calendar.months)),
        ("Weekdays", words::list(&calendar.weekdays)),
    ])
}

/// What follows the text of the page of a class, a race, a channel or a power.
pub fn facts(atlas: &Atlas, page: &HelpEntry) -> Vec<Output> {
    let rules = &atlas.rules;
    let name = page.title();
    let (table, see_also) = match page.origin {
        Origin::Class => (rules.class(name).map(|class| class_facts(atlas, class)), "classes, score"),
        Origin::Race => (rules.race(name).map(|race| race_facts(atlas, race)), "races, classes"),
        Origin::Channel => (channel_facts(rules, name), "channels"),
        Origin::Power => match atlas.power(name) {
            Some(power) => (Some(magic::describe::facts(rules, power)), topic_of(power)),
            None => return Vec::new(),
        },
        _ => return Vec::new(),
    };
    let see_also = rules.words.fill(&format!("See also: {see_also}"));
    vec!["".into(), table.unwrap_or_default().into(), "".into(), see_also.into()]
}

fn topic_of(power: &Power) -> &'static str {
    if power.is_ability {
        "learn, bestiary"
    } else if power.is_move || power.is_passive() {
        "moves, {spells}"
    } else {
        "{spells}, elements"
    }
}

/// The ways to type the power of that name.
pub fn forms_of_power(game: &Game, name: &str) -> Vec<String> {
    let Some(power) = game.world.atlas.power(name) else { return Vec::new() };
    if let Some(own) = game.world.rules().sole_command_for(power)
        && let Some(command) = commands::named(game, Rank::Player, &own.name)
    {
        return command.forms().map(String::from).collect();
    }
    if power.is_passive() {
        return Vec::new();
    }
    let command = power.verb().and_then(|verb| commands::named(game, Rank::Player, verb));
    let forms = command.into_iter().flat_map(|command| command.forms()).filter(|form| form.starts_with(name));
    let mut forms: Vec<String> = forms.map(String::from).collect();
    if forms.is_empty() {
        let verb = if power.is_move || power.is_ability { "use" } else { &game.world.words().cast };
        forms.push(verbs::usage_of_power(&format!("{verb} {name}"), power));
    }
    forms
}

fn channel_facts(rules: &Ruleset, name: &str) -> Option<Table> {
    let heard = match rules.channel(&Channel::new(name))?.reach {
        Reach::Game => "everywhere",
        Reach::Area => "in the speaker's area",
    };
    Some(Table::of_facts([("Heard", heard.into()), ("To mute it", format!("type '{name}' on its own"))]))
}

fn class_facts(atlas: &Atlas, class: &Archetype) -> Table {
    let rules = &atlas.rules;
    let growth = |growth: Growth| format!("{} at level 1, and {} more a level", growth.start, growth.each_level);
    let stats = class.stats.iter().map(|(stat, change)| format!("{} {}", stat_name(*stat), Stat::PLAIN + change));
    let races = rules.playable_races().filter(|race| class.goes_with(race));
    let mut rows = vitals(rules, class, growth);
    rows.push(("Attributes".into(), words::list(stats)));
    rows.push(("Races".into(), words::list(races.map(|race| &race.name))));
    let blows = 100 + class.extra_damage(i32::MAX);
    let weapons = if blows == 100 { String::new() } else { format!("do {blows}% of the usual damage") };
    rows.push(("Weapons".into(), weapons));
    let armour = class.armor_limit.map(|limit| format!("hampers above {limit} pounds"));
    rows.push(("Armour".into(), armour.unwrap_or_default()));
    rows.push(("Paths".into(), words::alternatives(atlas.paths_of(class).map(|path| &path.name))));
    rows.extend(gifts(atlas, class, |power| power.level_for_class(&class.name)));
    Table::of_facts(rows)
}

fn race_facts(atlas: &Atlas, race: &Archetype) -> Table {
    let rules = &atlas.rules;
    let growth = |growth: Growth| match growth {
        Growth { start: 0, each_level: 0 } => String::new(),
        Growth { start, each_level } => format!("{start:+} at level 1, and {each_level:+} a level"),
    };
    let stats = race.stats.iter().map(|(stat, change)| format!("{} {change:+}", stat_name(*stat)));
    let mut rows = vitals(rules, race, growth);
    rows.push(("Attributes".into(), words::list(stats)));
    if race.is_playable {
        rows.push(("Classes".into(), words::list(rules.classes_for(Some(race)).map(|class| &class.name))));
    }
    rows.extend(gifts(atlas, race, |power| power.level_for_race(&race.name)));
    Table::of_facts(rows)
}

fn stat_name(stat: Stat) -> String {
    words::capitalised(stat.name())
}

fn vitals(rules: &Ruleset, archetype: &Archetype, describe: fn(Growth) -> String) -> Vec<(String, String)> {
    let names = &rules.words;
    let vitals = [(&names.hit_points, archetype.hp), (&names.mana, archetype.mana), (&names.moves, archetype.moves)];
    vitals.into_iter().map(|(name, growth)| (words::capitalised(name), describe(growth))).collect()
}

/// The rows that a class and a race have alike.
fn gifts(atlas: &Atlas, archetype: &Archetype, level_for: impl Fn(&Power) -> Option<i32>) -> Vec<(String, String)> {
    let rules = &atlas.rules;
    let resistance = |element: &ElementRules| Some(format!("{} {}", element.name, archetype.resist.get(&element.id)?));
    let kit = archetype.kit.iter().filter_map(|vnum| atlas.objects.get(vnum));
    let money = archetype.gold.map(|gold| rules.words.sum(gold));
    let start_room = archetype.start_room.and_then(|vnum| atlas.rooms.get(&vnum));
    let mut powers: Vec<(i32, &str)> =
        atlas.powers.iter().filter_map(|power| Some((level_for(power)?, power.name.as_str()))).collect();
    powers.sort_by_key(|&(level, _)| level);
    let powers: Vec<String> = powers.iter().map(|(level, name)| format!("{name} {level}")).collect();
    let rows = [
        ("Size", archetype.size.map(|size| size.to_string()).unwrap_or_default()),
        ("Affects", rules.list_affects(archetype.affects)),
        ("Resistances", words::list(rules.elements.iter().filter_map(resistance))),
        ("Bare hands", archetype.attack.as_ref().map(|attack| attack.to_string()).unwrap_or_default()),
        ("Starts with", words::list(words::tally(kit.map(name_in_kit).chain(money)))),
        ("Starts in", start_room.map(|room| room.name.plain()).unwrap_or_default()),
        ("Learns, by level", powers.join(", ")),
        ("Playable", if archetype.is_playable { String::new() } else { "no".into() }),
    ];
    rows.into_iter().map(|(label, value)| (label.into(), value)).collect()
}

fn name_in_kit(object: &Arc<ObjectProto>) -> String {
    match object.ammo() {
        Some(ammo) => words::count(ammo.count, &ammo.kind),
        None => object.name.to_string(),
    }
}
