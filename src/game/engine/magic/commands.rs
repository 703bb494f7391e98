//! `cast`, `spells`, and the commands of the class moves.

use std::sync::Arc;

use super::{invoke, known, time_to_ready};
use crate::area::{Effect, Power};
use crate::command::{self, word};
use crate::game::core::{Game, Outcome, pager};
use crate::rules::{Named, Span, nearest};
use crate::text::words::{self, excerpt, starts_with};
use crate::text::{Output, Style, Table};
use crate::world::CharId;

/// The power that the start of `typed` names, and the words left over. Each word of a name may be cut short.
pub fn find<'a>(game: &Game, me: CharId, typed: &'a str) -> Outcome<(Arc<Power>, Option<&'a str>)> {
    let (after_first, first) = word(typed).map_err(|_| "Close the quotes, as in: cast 'fire bolt' orc")?;
    let is_quoted = typed.starts_with(['\'', '"']);
    let given: Vec<&str> = if is_quoted { first } else { typed }.split_whitespace().collect();
    let rate = |power: &Arc<Power>| {
        let pairs = || power.name.split(' ').zip(&given).take_while(|(word, typed)| starts_with(word, typed));
        let (taken, whole) = (pairs().count(), pairs().filter(|(word, typed)| word.len() == typed.len()).count());
        let is_exact = whole == power.name.split(' ').count();
        let is_known = known(&game.world, me).any(|own| own.name == power.name);
        (taken > 0 && (!is_quoted || taken == given.len())).then_some((taken, is_exact, is_known, whole))
    };
    let powers = &game.world.atlas.powers;
    let Some(((taken, ..), power)) =
        powers.iter().rev().filter_map(|power| Some((rate(power)?, power))).max_by_key(|&(rating, _)| rating)
    else {
        match nearest(first, known(&game.world, me).map(|power| power.name.as_str())) {
            Some(near) => refuse!("There is no spell '{first}'. Did you mean '{near}'?"),
            None => refuse!("There is no spell '{}'. 'spells' lists yours.", excerpt(first)),
        }
    };
    let rest = if is_quoted {
        after_first
    } else {
        (0..taken).fold(typed, |rest, _| rest.trim_start().split_once(' ').map_or("", |(_, rest)| rest))
    };
    let rest = command::filler(rest).map_or(rest, |(rest, ())| rest).trim();
    Ok((power.clone(), Some(rest).filter(|rest| !rest.is_empty())))
}

pub fn must_know(game: &Game, me: CharId, power: &Power) -> Outcome {
    let name = &power.name;
    match power.classes.get(&game.player(me)?.class) {
        _ if known(&game.world, me).any(|own| own.name == *name) => Ok(()),
        Some(level) => refuse!("You learn {name} at level {level}."),
        None if power.is_ability => refuse!("You have not learnt {name}. 'learn' shows what you can."),
        None if power.classes.is_empty() => refuse!("You have not learnt {name}. 'spells' lists what you have."),
        None => refuse!(
            "Only a {} learns {name}. 'spells' lists what you have.",
            words::list(power.classes.keys()).replace(" and ", " or ")
        ),
    }
}

pub fn cast(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let (power, words) = find(game, me, typed)?;
    must_know(game, me, &power)?;
    invoke(game, me, &power, words)
}

pub fn perform(game: &mut Game, me: CharId, name: &str, words: Option<&str>) -> Outcome {
    let power = game.world.atlas.power(name).ok_or_else(|| format!("This game has no {name}."))?.clone();
    must_know(game, me, &power)?;
    invoke(game, me, &power, words)
}

pub fn cost(power: &Power) -> String {
    let costs = [(power.mana, "mana"), (power.moves, "moves")].into_iter().filter(|&(amount, _)| amount > 0);
    Some(words::list(costs.map(|(amount, what)| format!("{amount} {what}"))))
        .filter(|cost| !cost.is_empty())
        .unwrap_or("free".into())
}

pub fn describe(power: &Power) -> Vec<Output> {
    let mut facts = Table::new(&[]);
    let elements = power.effects.iter().filter_map(|effect| match effect {
        Effect::Damage { element, power, .. } | Effect::Heal { element, power } => {
            Some(format!("{power}, {}", element.map_or("of no element", Named::name)))
        }
        _ => None,
    });
    let rows = [
        ("Cost", cost(power)),
        ("Takes", words::count(power.wait, "round")),
        ("Cooldown", if power.cooldown > 0 { Span::seconds(power.cooldown.into()).to_string() } else { String::new() }),
        ("Power", words::list(elements)),
        ("Learnt by", words::list(power.classes.iter().map(|(class, level)| format!("a {class} at level {level}")))),
    ];
    rows.into_iter()
        .filter(|(_, value)| !value.is_empty())
        .for_each(|(label, value)| facts.row([format!("  {label}"), value]));
    vec![Style::Heading.on(&power.name).capitalised().into(), power.about.as_str().into(), facts.into()]
}

/// Those that the player has and the next few, or with `all` every one of their class, or one in full.
pub fn spells(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    const LEVELS_AHEAD: i32 = 2;
    let wants_all = typed.is_some_and(|typed| typed.eq_ignore_ascii_case("all"));
    if let Some(typed) = typed.filter(|_| !wants_all) {
        return pager::page(game, me, describe(&find(game, me, typed)?.0));
    }
    let (world, class) = (&game.world, game.player(me)?.class);
    let mut powers: Vec<(i32, &Arc<Power>)> =
        world.atlas.powers.iter().filter_map(|power| Some((*power.classes.get(&class)?, power))).collect();
    powers.extend(
        known(world, me).filter(|power| !power.classes.contains_key(&class)).map(|power| (world[me].level, power)),
    );
    powers.retain(|&(level, _)| wants_all || level <= world[me].level + LEVELS_AHEAD);
    powers.sort_by_key(|&(level, _)| level);
    let mut table = Table::new(&["Name", "Cost", "Ready", "What it does"]);
    for (level, power) in powers {
        let (style, ready) = match time_to_ready(world, me, power) {
            _ if level > world[me].level => (Style::Faint, format!("level {level}")),
            Span(0) => (Style::Plain, "now".into()),
            wait => (Style::Plain, format!("in {}s", wait.whole_seconds())),
        };
        table.row([power.name.clone(), cost(power), ready, power.about.clone()].map(|cell| style.on(cell)));
    }
    let hint = Style::Faint.on("Type a move's name, 'cast SPELL' or 'use ABILITY'. 'spells NAME' tells more.");
    pager::page(game, me, vec![table.into(), hint.into()])
}

/// What a new level has brought.
pub fn announce_new(game: &mut Game, me: CharId) {
    let (Ok(class), level) = (game.player(me).map(|player| player.class), game.world[me].level) else { return };
    let new = game.world.atlas.powers.iter().filter(|power| power.classes.get(&class) == Some(&level));
    match words::list(new.map(|power| &power.name)) {
        names if names.is_empty() => {}
        names => game.tell(me, Style::Good.on(format!("You learn {names}. See 'spells'."))),
    }
}
