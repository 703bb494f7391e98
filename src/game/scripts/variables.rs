//! Filling in variables, and the commands that set them.

use std::collections::BTreeMap;

use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::references::{by_id, is_called, is_untouchable, reference};
use super::run::{Flow, Halt, Run};
use crate::game::core::{Game, Thing, sight};
use crate::record::{Persistent, Section};
use crate::rules::{Date, Direction, Named, Vnum};
use crate::script::mask::{REFERENCE, bare};
use crate::script::{Expression, Path, Piece, Step, Template, Verb, first_word, integer};

const LONGEST_TEXT: usize = 16 << 10;
const MOST_VARIABLES: usize = 1000;
/// Of all the variables of one run, or on one thing.
const MOST_BYTES: usize = 128 << 10;

/// What scripts have noted about a player. It is saved with them.
#[derive(Debug, Default)]
pub(super) struct PlayerVariables(pub BTreeMap<String, String>);

/// A player's variables, by name.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedVariables {
    V1(BTreeMap<String, String>),
}

impl Section for SavedVariables {
    const NAME: &'static str = "variables";
}

impl Persistent for PlayerVariables {
    type Saved = SavedVariables;

    fn save(&self) -> SavedVariables {
        SavedVariables::V1(self.0.clone())
    }

    fn restore(SavedVariables::V1(variables): SavedVariables) -> PlayerVariables {
        PlayerVariables(variables)
    }
}

fn must_fit<'a>(count: usize, others: impl Iterator<Item = &'a String>, name: &str, value: &str) -> Flow {
    let bytes = others.map(String::len).sum::<usize>() + value.len();
    if count >= MOST_VARIABLES || bytes > MOST_BYTES || name.len() > 100 {
        return Err(Halt::Limit(format!(
            "there are at most {MOST_VARIABLES} variables, of {} KiB in all, with names of 100 bytes",
            MOST_BYTES >> 10
        )));
    }
    Ok(())
}

/// `None` deletes it. A player's are saved, and have no context.
pub(super) fn store(game: &mut Game, on: Thing, context: i64, name: &str, value: Option<String>) -> Flow {
    let name = bare(name).to_lowercase();
    if let Some(player) = on.person().and_then(|id| game.world.player_mut(id)) {
        let PlayerVariables(variables) = player.data.get_mut();
        let old = variables.remove(&name);
        let fits = value.as_ref().map_or(Ok(()), |value| must_fit(variables.len(), variables.values(), &name, value));
        variables.extend(if fits.is_ok() { value } else { old }.map(|value| (name, value)));
        return fits;
    }
    let variables = &mut game.scripts_mut().notes.entry(on).or_default().variables;
    let Some(value) = value else {
        variables.remove(&(name.clone(), context)).or_else(|| variables.remove(&(name, 0)));
        return Ok(());
    };
    variables.remove(&(name.clone(), context));
    must_fit(variables.len(), variables.values(), &name, &value)?;
    variables.insert((name, context), value);
    Ok(())
}

/// For a zone's resets.
pub fn keep(game: &mut Game, on: Thing, context: i64, name: &str, value: &str) {
    drop(store(game, on, context, name, Some(value.into())));
}

pub(super) fn stored<'a>(game: &'a Game, on: Thing, name: &str) -> Option<&'a String> {
    if let Some(player) = on.person().and_then(|id| game.world.character(id)?.player()) {
        return player.data.get::<PlayerVariables>().0.get(name);
    }
    let notes = game.scripts().notes.get(&on)?;
    notes.variables.get(&(name.into(), notes.context)).or_else(|| notes.variables.get(&(name.into(), 0)))
}

impl Run {
    pub fn expand(&mut self, game: &mut Game, template: &Template) -> Flow<String> {
        let mut text = String::new();
        for piece in &template.0 {
            match piece {
                Piece::Text(part) => text += part,
                Piece::Variable(path) => text += &self.follow(game, path)?,
            }
            if text.len() > LONGEST_TEXT {
                return Err(Halt::Limit(format!("a text grew past {} KiB", LONGEST_TEXT >> 10)));
            }
        }
        Ok(text)
    }

    /// Both sides are always worked out, with whatever that brings about.
    pub fn evaluate(&mut self, game: &mut Game, expression: &Expression) -> Flow<String> {
        match expression {
            Expression::Value(template) => self.expand(game, template),
            Expression::Operation(operator, sides) => {
                Ok(operator.apply(&self.evaluate(game, &sides[0])?, &self.evaluate(game, &sides[1])?))
            }
        }
    }

    fn variable(&self, game: &Game, name: &str) -> Option<String> {
        self.locals.get(name).or_else(|| stored(game, self.owner, name)).cloned()
    }

    fn follow(&mut self, game: &mut Game, Path { name, steps }: &Path) -> Flow<String> {
        let (mut value, steps) = match (self.variable(game, name), name.as_str(), &steps[..]) {
            (Some(value), _, steps) => (value, steps),
            (_, "self", steps) => (reference(self.owner), steps),
            (_, "random" | "time" | "people" | "findmob" | "findobj", [first, rest @ ..]) => {
                (self.built_in(game, name, first)?, rest)
            }
            (_, "remembered", steps) => {
                let latest = game.scripts().notes.get(&self.owner).and_then(|notes| notes.memory.last());
                (
                    latest
                        .map(|&(id, _)| Thing::Person(id))
                        .filter(|face| face.exists(&game.world))
                        .map(reference)
                        .unwrap_or_default(),
                    steps,
                )
            }
            // One for the whole run, as a MOBprog's `$r` is.
            (_, "bystander", steps) => {
                let chosen = self.someone(game, true);
                (self.locals.entry(name.clone()).or_insert(chosen).clone(), steps)
            }
            (_, _, []) if Verb::called(&format!("%{name}%")).is_some() => (format!("m{name}"), &[][..]),
            (_, _, steps) => {
                (if steps.is_empty() || name.parse::<u32>().is_err() { String::new() } else { name.clone() }, steps)
            }
        };
        for step in steps {
            let argument = self.expand(game, &step.argument)?;
            value = self.field(game, &value, step, argument.trim())?;
        }
        Ok(value)
    }

    fn someone(&self, game: &mut Game, players_only: bool) -> String {
        let (world, Ok(here)) = (&game.world, self.here(game)) else { return String::new() };
        let is_fit = |&id: &_| {
            let is_seen = self.owner.person().is_none_or(|owner| owner != id && sight::sees(world, owner, id));
            is_seen && !is_untouchable(world, id) && (world[id].is_player() || !players_only)
        };
        let people: Vec<_> = world[here].people().iter().copied().filter(is_fit).collect();
        people.choose(&mut game.random).map(|&id| reference(Thing::Person(id))).unwrap_or_default()
    }

    fn built_in(&mut self, game: &mut Game, name: &str, step: &Step) -> Flow<String> {
        let (argument, date) = (self.expand(game, &step.argument)?, Date::at(game.world.now));
        let world = &game.world;
        let room = step.name.parse().ok().and_then(|vnum| world.room_id(Vnum(vnum))).map(|room| &world[room]);
        Ok(match (name, step.name.as_str()) {
            ("random", "char") => self.someone(game, false),
            ("random", "dir") => {
                let ways: Vec<Direction> =
                    self.here(game).map(|here| world[here].proto.exits.keys().copied().collect()).unwrap_or_default();
                ways.choose(&mut game.random).map_or("", |way| way.name()).into()
            }
            ("random", most) => Some(integer(most))
                .filter(|&most| most > 0)
                .map_or(0, |most| game.random.random_range(1..=most))
                .to_string(),
            ("time", "hour") => date.hour.to_string(),
            ("time", "day") => date.day.to_string(),
            ("time", "month") => date.month.to_string(),
            ("time", "year") => date.year.to_string(),
            ("people", _) => room.map_or(0, |room| room.people().len()).to_string(),
            ("findmob", _) => room
                .map_or(0, |room| {
                    room.people()
                        .iter()
                        .filter(|&&id| world[id].vnum().is_some_and(|vnum| i64::from(vnum.0) == integer(&argument)))
                        .count()
                })
                .to_string(),
            ("findobj", _) => room
                .map_or(0, |room| {
                    room.items()
                        .iter()
                        .flat_map(|&item| world.tree(item))
                        .filter(|&item| is_called(world, item, &argument))
                        .count()
                })
                .to_string(),
            _ => String::new(),
        })
    }

    pub fn set(&mut self, name: &str, value: String) -> Flow {
        let name = bare(name).to_lowercase();
        self.locals.remove(&name);
        must_fit(self.locals.len(), self.locals.values(), &name, &value)?;
        self.locals.insert(name, value);
        Ok(())
    }

    pub fn work_on_variables(&mut self, game: &mut Game, verb: Verb, words: &str) -> Flow {
        let (name, rest) = first_word(words);
        let (key, context) =
            (bare(name).to_lowercase(), game.scripts().notes.get(&self.owner).map_or(0, |notes| notes.context));
        match verb {
            Verb::Set => self.set(name, rest.into()),
            // This is the second pass over the text, which is what makes `%%room.%way%(vnum)%%` work.
            Verb::Eval => self.evaluate(game, &Expression::parse(rest)).and_then(|value| self.set(name, value)),
            Verb::Unset => {
                self.locals.remove(&key);
                store(game, self.owner, context, name, None)
            }
            Verb::Global => {
                let value = self.locals.remove(&key).ok_or(Halt::Absent)?;
                store(game, self.owner, context, name, Some(value))
            }
            Verb::Remote | Verb::Rdelete => {
                let value =
                    if verb == Verb::Remote { Some(self.variable(game, &key).ok_or(Halt::Absent)?) } else { None };
                store(game, by_id(&game.world, rest).ok_or(Halt::Absent)?, 0, name, value)
            }
            Verb::Context => {
                game.scripts_mut().notes.entry(self.owner).or_default().context = integer(words);
                Ok(())
            }
            Verb::Extract | Verb::DgLetter => {
                let (place, text) = first_word(rest);
                let index = usize::try_from(integer(place).saturating_sub(1)).unwrap_or(usize::MAX);
                let part = if verb == Verb::Extract {
                    text.split_whitespace().nth(index).map(String::from)
                } else {
                    text.chars().nth(index).map(String::from)
                };
                self.set(name, part.unwrap_or_default())
            }
            Verb::Makeuid => {
                let found = match first_word(rest) {
                    ("room", "") => self.here(game).map(Thing::Room),
                    ("room", word) => self.room(game, word).map(Thing::Room),
                    (id, "") => self.find(game, &format!("{REFERENCE}{id}")),
                    (_, word) => self.find(game, word),
                };
                self.set(name, found.map(reference).unwrap_or_default())
            }
            _ => Ok(()),
        }
    }
}
