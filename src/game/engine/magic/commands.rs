//! The commands `cast` and `spells`, and those of the class moves.

use std::sync::Arc;

use super::{aim_and_use, known, time_to_ready};
use crate::area::{Effect, Power};
use crate::command::{self, word};
use crate::game::core::{Game, Outcome, pager};
use crate::rules::{Class, Named, Span, nearest};
use crate::text::words::{self, excerpt, starts_with};
use crate::text::{Output, Style, Table};
use crate::world::{CharId, World};

/// `spells` also lists what the player will learn within this many levels.
const LEVELS_AHEAD: i32 = 2;

pub fn cast(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let (power, words) = find(game, me, typed)?;
    must_know(game, me, &power)?;
    aim_and_use(game, me, &power, words)
}

/// Uses the class move of that name, for a command such as `kick`.
pub fn perform(game: &mut Game, me: CharId, name: &str, words: Option<&str>) -> Outcome {
    let Some(power) = game.world.atlas.power(name).cloned() else {
        refuse!("This game has no {name}.");
    };
    must_know(game, me, &power)?;
    aim_and_use(game, me, &power, words)
}

pub fn must_know(game: &Game, me: CharId, power: &Power) -> Outcome {
    let class = game.player(me)?.class;
    if is_known(&game.world, me, power) {
        return Ok(());
    }
    let name = &power.name;
    if let Some(level) = power.classes.get(&class) {
        refuse!("You learn {name} at level {level}.");
    }
    if power.is_ability {
        refuse!("You have not learnt {name}. 'learn' shows what you can.");
    }
    if power.classes.is_empty() {
        refuse!("You have not learnt {name}. 'spells' lists what you have.");
    }
    let classes = words::list(power.classes.keys()).replace(" and ", " or ");
    refuse!("Only a {classes} learns {name}. 'spells' lists what you have.")
}

fn is_known(world: &World, me: CharId, power: &Power) -> bool {
    known(world, me).any(|own| own.name == power.name)
}

/// How well some typed words match a power's name. The greater is the better, and the fields count in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct NameMatch {
    words_matched: usize,
    is_exact: bool,
    is_known: bool,
    words_typed_in_full: usize,
}

impl NameMatch {
    fn of(world: &World, me: CharId, power: &Power, typed_words: &[&str]) -> NameMatch {
        let mut words_matched = 0;
        let mut words_typed_in_full = 0;
        for (word, typed) in power.name.split(' ').zip(typed_words) {
            if !starts_with(word, typed) {
                break;
            }
            words_matched += 1;
            if word.len() == typed.len() {
                words_typed_in_full += 1;
            }
        }
        NameMatch {
            words_matched,
            is_exact: words_typed_in_full == power.name.split(' ').count(),
            is_known: is_known(world, me, power),
            words_typed_in_full,
        }
    }
}

/// The power that the start of `typed` names, and the words left over. Each word of a name may be cut short.
pub fn find<'a>(game: &Game, me: CharId, typed: &'a str) -> Outcome<(Arc<Power>, Option<&'a str>)> {
    let world = &game.world;
    let Ok((after_first, first)) = word(typed) else {
        refuse!("Close the quotes, as in: cast 'fire bolt' orc");
    };
    let is_quoted = typed.starts_with(['\'', '"']);
    let name = if is_quoted { first } else { typed };
    let typed_words: Vec<&str> = name.split_whitespace().collect();
    // All that is in quotes must be part of the name.
    let words_needed = if is_quoted { typed_words.len().max(1) } else { 1 };

    // Of equals `max_by_key` takes the last, which in reverse is the first in the data.
    let rated = world.atlas.powers.iter().rev().map(|power| (power, NameMatch::of(world, me, power, &typed_words)));
    let matching = rated.filter(|(_, rating)| rating.words_matched >= words_needed);
    let Some((power, rating)) = matching.max_by_key(|&(_, rating)| rating) else {
        let own_names = known(world, me).map(|power| power.name.as_str());
        match nearest(first, own_names) {
            Some(near) => refuse!("There is no spell '{first}'. Did you mean '{near}'?"),
            None => refuse!("There is no spell '{}'. 'spells' lists yours.", excerpt(first)),
        }
    };

    let rest = if is_quoted { after_first } else { skip_words(typed, rating.words_matched) };
    let rest = skip_filler(rest).trim();
    let target_words = if rest.is_empty() { None } else { Some(rest) };
    Ok((power.clone(), target_words))
}

fn skip_words(mut text: &str, count: usize) -> &str {
    for _ in 0..count {
        let Some((_, rest)) = text.trim_start().split_once(' ') else { return "" };
        text = rest;
    }
    text
}

/// Skips a word such as the "at" of "cast fire at orc".
fn skip_filler(text: &str) -> &str {
    match command::filler(text) {
        Ok((rest, ())) => rest,
        Err(_) => text,
    }
}

/// What the power costs, in words.
pub fn cost(power: &Power) -> String {
    match (power.mana, power.moves) {
        (0, 0) => "free".into(),
        (mana, 0) => format!("{mana} mana"),
        (0, moves) => format!("{moves} moves"),
        (mana, moves) => format!("{mana} mana and {moves} moves"),
    }
}

/// The page that tells all about a power.
pub fn describe(power: &Power) -> Vec<Output> {
    let cooldown = if power.cooldown > 0 { Span::seconds(power.cooldown.into()).to_string() } else { String::new() };
    let strengths = power.effects.iter().filter_map(describe_strength);
    let learners = power.classes.iter().map(|(class, level)| format!("a {class} at level {level}"));
    let rows = [
        ("Cost", cost(power)),
        ("Takes", words::count(power.wait, "round")),
        ("Cooldown", cooldown),
        ("Power", words::list(strengths)),
        ("Learnt by", words::list(learners)),
    ];

    let mut facts = Table::new(&[]);
    for (label, value) in rows {
        if !value.is_empty() {
            facts.row([format!("  {label}"), value]);
        }
    }
    let heading = Style::Heading.on(&power.name).capitalised();
    vec![heading.into(), power.about.as_str().into(), facts.into()]
}

fn describe_strength(effect: &Effect) -> Option<String> {
    let (Effect::Damage { element, power, .. } | Effect::Heal { element, power }) = effect else { return None };
    let element = element.map_or("of no element", Named::name);
    Some(format!("{power}, {element}"))
}

/// Lists the player's powers and the next few, or with `all` every one of their class, or describes one in full.
pub fn spells(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let highest_level = match typed {
        None => game.world[me].level + LEVELS_AHEAD,
        Some(typed) if typed.eq_ignore_ascii_case("all") => i32::MAX,
        Some(typed) => {
            let (power, _) = find(game, me, typed)?;
            return pager::page(game, me, describe(&power));
        }
    };
    let class = game.player(me)?.class;
    let world = &game.world;

    let mut table = Table::new(&["Name", "Cost", "Ready", "What it does"]);
    for (level, power) in powers_by_level(world, me, class) {
        if level > highest_level {
            break;
        }
        let is_still_to_learn = level > world[me].level;
        let style = if is_still_to_learn { Style::Faint } else { Style::Plain };
        let ready = if is_still_to_learn { format!("level {level}") } else { when_ready(world, me, power) };
        let cells = [power.name.clone(), cost(power), ready, power.about.clone()];
        table.row(cells.map(|cell| style.on(cell)));
    }
    let hint = Style::Faint.on("Type a move's name, 'cast SPELL' or 'use ABILITY'. 'spells NAME' tells more.");
    pager::page(game, me, vec![table.into(), hint.into()])
}

/// The powers of the class, each with the level that brings it. Any other that is known has the present level.
fn powers_by_level(world: &World, me: CharId, class: Class) -> Vec<(i32, &Arc<Power>)> {
    let mut powers = Vec::new();
    for power in world.atlas.powers.iter() {
        if let Some(&level) = power.classes.get(&class) {
            powers.push((level, power));
        }
    }
    for power in known(world, me) {
        if !power.classes.contains_key(&class) {
            powers.push((world[me].level, power));
        }
    }
    powers.sort_by_key(|&(level, _)| level);
    powers
}

fn when_ready(world: &World, me: CharId, power: &Power) -> String {
    match time_to_ready(world, me, power) {
        Span(0) => "now".into(),
        wait => format!("in {}s", wait.whole_seconds()),
    }
}

/// Tells a player of the powers that a new level has brought.
pub fn tell_new_powers(game: &mut Game, me: CharId) {
    let Ok(player) = game.player(me) else { return };
    let level = game.world[me].level;
    let new_powers = game.world.atlas.powers.iter().filter(|power| power.classes.get(&player.class) == Some(&level));
    let names = words::list(new_powers.map(|power| &power.name));
    if !names.is_empty() {
        game.tell(me, Style::Good.on(format!("You learn {names}. See 'spells'.")));
    }
}
