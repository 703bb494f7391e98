//! The commands `cast` and `spells`, and those of the class moves.

use std::sync::Arc;

use super::describe::{self, cost, learners};
use super::{aim_and_use, known, time_to_ready};
use crate::area::Power;
use crate::command::{self, word};
use crate::game::core::{Game, Outcome, pager};
use crate::rules::{Span, nearest};
use crate::text::words::{self, excerpt, starts_with};
use crate::text::{Lexicon, Style, Table};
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

/// Uses the move that a line names from its first word on, as in "shield bash orc".
pub fn perform_typed(game: &mut Game, me: CharId, line: &str) -> Outcome {
    let (power, words) = find_among(game, me, line, |power| power.verb().is_some())?;
    must_know(game, me, &power)?;
    aim_and_use(game, me, &power, words)
}

/// Uses the power of one of the game's own commands. One that nobody learns is open to all who have the command.
pub fn perform_for_command(game: &mut Game, me: CharId, name: &str, words: Option<&str>) -> Outcome {
    match game.world.atlas.power(name).filter(|power| power.has_no_learners()).cloned() {
        Some(power) => aim_and_use(game, me, &power, words),
        None => perform(game, me, name, words),
    }
}

pub fn must_know(game: &Game, me: CharId, power: &Power) -> Outcome {
    game.player(me)?;
    let world = &game.world;
    if is_known(world, me, power) {
        return Ok(());
    }
    let name = &power.name;
    if let Some(level) = world[me].level_for(power) {
        refuse!("You learn {name} at level {level}.");
    }
    if power.is_ability {
        refuse!("You have not learnt {name}. 'learn' shows what you can.");
    }
    if let Some(command) = world.rules().sole_command_for(power)
        && command.rank <= world[me].rank()
    {
        refuse!("Type '{}' to use {name}.", command.name);
    }
    let spells = &world.words().spells;
    let learners = words::alternatives(learners(world.rules(), power).into_iter().map(|(learner, _)| learner));
    if learners.is_empty() {
        refuse!("You have not learnt {name}. '{spells}' lists what you have.");
    }
    refuse!("Only {} learns {name}. '{spells}' lists what you have.", words::with_article(learners))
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
    find_among(game, me, typed, |_| true)
}

fn find_among<'a>(
    game: &Game,
    me: CharId,
    typed: &'a str,
    is_meant: fn(&Power) -> bool,
) -> Outcome<(Arc<Power>, Option<&'a str>)> {
    let world = &game.world;
    let Lexicon { cast, spell, spells, .. } = world.words();
    let Ok((after_first, first)) = word(typed) else {
        refuse!("Close the quotes, as in: {cast} 'two words' TARGET");
    };
    let is_quoted = typed.starts_with(['\'', '"']);
    let name = if is_quoted { first } else { typed };
    let typed_words: Vec<&str> = name.split_whitespace().collect();
    // All that is in quotes must be part of the name.
    let words_needed = if is_quoted { typed_words.len().max(1) } else { 1 };

    // Of equals `max_by_key` takes the last, which in reverse is the first in the data.
    let candidates = world.atlas.powers.iter().rev().filter(|power| is_meant(power));
    let rated = candidates.map(|power| (power, NameMatch::of(world, me, power, &typed_words)));
    let matching = rated.filter(|(_, rating)| rating.words_matched >= words_needed);
    let Some((power, rating)) = matching.max_by_key(|&(_, rating)| rating) else {
        let own_names = known(world, me).map(|power| power.name.as_str());
        match nearest(first, own_names) {
            Some(near) => refuse!("There is no {spell} '{first}'. Did you mean '{near}'?"),
            None => refuse!("There is no {spell} '{}'. '{spells}' lists yours.", excerpt(first)),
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

/// Lists the player's powers and the next few, or with `all` every one of their class, or describes one in full.
pub fn spells(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let highest_level = match typed {
        None => game.world[me].level + LEVELS_AHEAD,
        Some(typed) if typed.eq_ignore_ascii_case("all") => i32::MAX,
        Some(typed) => {
            let (power, _) = find(game, me, typed)?;
            return pager::page(game, me, describe::page(game.world.rules(), &power));
        }
    };
    game.player(me)?;
    let world = &game.world;

    let mut table = Table::new(&["Name", "Cost", "Ready", "What it does"]);
    for (level, power) in powers_by_level(world, me) {
        if level > highest_level {
            break;
        }
        let is_still_to_learn = level > world[me].level;
        let style = if is_still_to_learn { Style::Faint } else { Style::Plain };
        let ready = if is_still_to_learn { format!("level {level}") } else { when_ready(world, me, power) };
        let cells = [power.name.clone(), cost(world.words(), power), ready, power.about.clone()];
        table.row(cells.map(|cell| style.on(cell)));
    }
    let hint = Style::Faint
        .on(world.words().fill("Type a move's name, '{cast} {SPELL}' or 'use ABILITY'. '{spells} NAME' tells more."));
    pager::page(game, me, vec![table.into(), hint.into()])
}

/// The powers of the class and the race, each with the level that brings it. Any other that is known has the present level.
fn powers_by_level(world: &World, me: CharId) -> Vec<(i32, &Arc<Power>)> {
    let mut powers = Vec::new();
    for power in world.atlas.powers.iter() {
        if let Some(level) = world[me].level_for(power) {
            powers.push((level, power));
        }
    }
    for power in known(world, me) {
        if world[me].level_for(power).is_none() {
            powers.push((world[me].level, power));
        }
    }
    powers.sort_by_key(|&(level, _)| level);
    powers
}

fn when_ready(world: &World, me: CharId, power: &Power) -> String {
    match time_to_ready(world, me, power) {
        _ if power.is_passive() => "always".into(),
        Span(0) => "now".into(),
        wait => format!("in {}s", wait.whole_seconds()),
    }
}

/// Tells a player of the powers that a new level has brought.
pub fn tell_new_powers(game: &mut Game, me: CharId) {
    let level = game.world[me].level;
    let new_powers = game.world.atlas.powers.iter().filter(|power| game.world[me].level_for(power) == Some(level));
    let new_powers: Vec<Arc<Power>> = new_powers.cloned().collect();
    tell_learnt(game, me, &new_powers);
}

pub fn tell_learnt(game: &mut Game, me: CharId, powers: &[Arc<Power>]) {
    if powers.is_empty() {
        return;
    }
    let names = words::list(powers.iter().map(|power| &power.name));
    game.tell(me, Style::Good.on(format!("You learn {names}. See '{}'.", game.world.words().spells)));
    let mut table = Table::new(&[]);
    for power in powers {
        table.row([format!("  {}", power.name), power.about.clone()]);
    }
    game.tell(me, table);
}
