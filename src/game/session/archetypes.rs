//! Choosing a race and a class, and being told when the game has lost either.

use std::sync::Arc;

use super::login;
use crate::area::{Archetype, Ruleset};
use crate::command;
use crate::game::commands::help::{self, from_data};
use crate::game::core::Game;
use crate::game::core::dialog::{Dialog, Newcomer, PendingLogin};
use crate::rules::{Class, PlayerName, Race};
use crate::text::{ConnectionId, Style, words};
use crate::world::{CharId, Player};

/// Begins the questions that follow a new character's password.
pub(super) fn begin(game: &mut Game, connection: ConnectionId, name: PlayerName, hash: String) -> Option<Dialog> {
    let rules = game.world.atlas.rules.clone();
    let races: Vec<&Arc<Archetype>> = rules.playable_races().collect();
    if races.len() >= 2 {
        offer(game, connection, &races);
        return Some(Dialog::Race(Newcomer { name, hash, race: None }));
    }
    let race = races.first().map(|only| Race::new(&only.name));
    ask_class(game, connection, Newcomer { name, hash, race })
}

fn offer(game: &mut Game, connection: ConnectionId, choices: &[&Arc<Archetype>]) {
    game.send(connection, "");
    game.send(connection, from_data::choices(choices.iter().copied()));
}

fn ask_class(game: &mut Game, connection: ConnectionId, newcomer: Newcomer) -> Option<Dialog> {
    let rules = game.world.atlas.rules.clone();
    offer(game, connection, &newcomer.classes(&rules));
    Some(Dialog::Class(newcomer))
}

pub(super) fn take_race(game: &mut Game, connection: ConnectionId, newcomer: Newcomer, typed: &str) -> Option<Dialog> {
    let rules = game.world.atlas.rules.clone();
    let races: Vec<&Arc<Archetype>> = rules.playable_races().collect();
    // A reload may have taken them all away since the question was asked.
    if races.is_empty() {
        return ask_class(game, connection, newcomer);
    }
    match chosen(typed, &races) {
        Some(race) => ask_class(game, connection, Newcomer { race: Some(Race::new(race)), ..newcomer }),
        None => {
            advise(game, connection, typed, &races);
            Some(Dialog::Race(newcomer))
        }
    }
}

pub(super) fn take_class(game: &mut Game, connection: ConnectionId, newcomer: Newcomer, typed: &str) -> Option<Dialog> {
    let rules = game.world.atlas.rules.clone();
    let classes = newcomer.classes(&rules);
    if let Some(class) = chosen(typed, &classes) {
        let Newcomer { name, hash, race } = newcomer;
        let pending = PendingLogin { name, hash, new_as: Some((Class::new(class), race)), recovery_code: None };
        return login::begin_entering(game, connection, pending);
    }
    let all: Vec<&Arc<Archetype>> = rules.playable_classes().collect();
    if let Some(class) = chosen(typed, &all)
        && let Some(race) = &newcomer.race
    {
        game.send(connection, format!("No {race} can be {}. Choose your race again.", words::with_article(class)));
        return begin(game, connection, newcomer.name, newcomer.hash);
    }
    advise(game, connection, typed, &classes);
    Some(Dialog::Class(newcomer))
}

fn chosen<'a>(typed: &str, choices: &[&'a Arc<Archetype>]) -> Option<&'a str> {
    let names: Vec<&str> = choices.iter().map(|choice| choice.name.as_str()).collect();
    command::choose("choice", typed, &names).ok()
}

/// Answers a line that chooses nothing. It may ask for help on one of the choices.
fn advise(game: &mut Game, connection: ConnectionId, typed: &str, choices: &[&Arc<Archetype>]) {
    let asked = typed.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case("help") || *first == "?");
    let Some(name) = asked.and_then(|(_, name)| chosen(name.trim(), choices)) else {
        return game.send(connection, format!("{} 'help NAME' tells more.", how_to_choose(choices.len())));
    };
    for output in help::page_of_archetype(game, name) {
        game.send(connection, output);
    }
}

fn how_to_choose(count: usize) -> String {
    match count.checked_sub(2).and_then(|index| ["two", "three", "four"].get(index)) {
        Some(number) => format!("Type one of the {number}, or its first letter."),
        None => "Type one of those in brackets, or the start of one.".into(),
    }
}

/// What a player has that the rules lack, in sentences.
fn losses(player: &Player, rules: &Ruleset) -> Vec<String> {
    let mut losses = Vec::new();
    let class = &player.class;
    if rules.class(class.as_str()).is_none()
        && let Some(usual) = rules.usual_class()
    {
        let usual = words::with_article(&usual.name);
        losses.push(format!(
            "This game no longer has your class, {class}. You play as {usual} until it returns, or the staff give you another."
        ));
    }
    if let Some(race) = &player.race
        && rules.race(race.as_str()).is_none()
    {
        losses.push(format!(
            "This game no longer has your race, {race}. You play without one until it returns, or the staff give you another."
        ));
    }
    losses
}

/// Tells a player who has just logged in.
pub(super) fn tell_of_losses(game: &mut Game, me: CharId) {
    let Ok(player) = game.player(me) else { return };
    for loss in losses(player, game.world.rules()) {
        game.tell(me, Style::Notice.on(loss));
    }
}

/// Tells a player whose class or race a reload has taken away, or has brought back.
pub fn tell_of_changes(game: &mut Game, me: CharId, old_rules: &Ruleset) {
    let Ok(player) = game.player(me) else { return };
    let before = losses(player, old_rules);
    let now = losses(player, game.world.rules());
    if now.len() < before.len() {
        let news = format!("You are {} again.", words::with_article(game.world[me].race_and_class()));
        game.tell(me, Style::Good.on(news));
    }
    for loss in now.into_iter().filter(|loss| !before.contains(loss)) {
        game.tell(me, Style::Notice.on(loss));
    }
}
