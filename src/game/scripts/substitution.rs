//! Filling in the `%variables%` of a line, including those that are built in.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::memory;
use super::references::{is_called, is_untouchable, reference};
use super::run::{Flow, Halt, Run};
use crate::game::core::{Game, Thing, sight};
use crate::rules::{Clock, Direction, Named, Vnum};
use crate::script::{Expression, FUNCTIONS, Path, Piece, Step, Template, Verb, integer};
use crate::world::{CharId, Room, World};

const MAX_TEXT_BYTES: usize = 16 << 10;

/// Whom a random choice of a person is made from.
#[derive(Clone, Copy, PartialEq)]
enum Among {
    Everyone,
    Players,
}

impl Run {
    pub fn expand(&mut self, game: &mut Game, template: &Template) -> Flow<String> {
        let mut text = String::new();
        for piece in &template.0 {
            match piece {
                Piece::Text(part) => text += part,
                Piece::Variable(path) => text += &self.value_of_path(game, path)?,
            }
            if text.len() > MAX_TEXT_BYTES {
                return Err(Halt::Limit(format!("a text grew past {} KiB", MAX_TEXT_BYTES >> 10)));
            }
        }
        Ok(text)
    }

    /// Both sides of an operator are always worked out, with whatever side effects they have.
    pub fn evaluate(&mut self, game: &mut Game, expression: &Expression) -> Flow<String> {
        match expression {
            Expression::Value(template) => self.expand(game, template),
            Expression::Operation(operator, sides) => {
                let left = self.evaluate(game, &sides[0])?;
                let right = self.evaluate(game, &sides[1])?;
                Ok(operator.apply(&left, &right))
            }
        }
    }

    /// Works out a path such as `%actor.eq(wield).name%`. A script's own variable hides a built-in one.
    fn value_of_path(&mut self, game: &mut Game, path: &Path) -> Flow<String> {
        let mut steps = path.steps.as_slice();
        let mut value = if let Some(value) = self.variable(game, &path.name) {
            value
        } else if FUNCTIONS.contains(&path.name.as_str())
            && let Some((first, rest)) = steps.split_first()
        {
            steps = rest;
            self.call_function(game, &path.name, first)?
        } else {
            self.built_in(game, path)
        };
        for step in steps {
            let argument = self.expand(game, &step.argument)?;
            value = self.field(game, &value, step, argument.trim())?;
        }
        Ok(value)
    }

    /// The value of a path's first name, where that is no variable and no function.
    fn built_in(&mut self, game: &mut Game, path: &Path) -> String {
        let name = &path.name;
        match name.as_str() {
            "self" => return reference(self.owner),
            "remembered" => return memory::latest(game, self.owner).map(reference).unwrap_or_default(),
            "bystander" => {
                // It is the same player for the whole run, as a MOBprog's `$r` is.
                let chosen = self.random_person(game, Among::Players);
                self.locals.insert(name.clone(), chosen.clone());
                return chosen;
            }
            _ => {}
        }
        let has_fields = !path.steps.is_empty();
        if !has_fields && Verb::called(&format!("%{name}%")).is_some() {
            // `%echo%` and its like stand for commands such as `mecho`.
            format!("m{name}")
        } else if has_fields && name.parse::<u32>().is_ok() {
            // A number with fields is the vnum of a room.
            name.clone()
        } else {
            String::new()
        }
    }

    fn call_function(&mut self, game: &mut Game, function: &str, step: &Step) -> Flow<String> {
        let argument = self.expand(game, &step.argument)?;
        Ok(match function {
            "random" => self.random(game, &step.name),
            "time" => date_part(&game.world, &step.name),
            _ => {
                let world = &game.world;
                let room = step.name.parse().ok().and_then(|vnum| world.room_id(Vnum(vnum)));
                let count = room.map_or(0, |room| count_in_room(world, &world[room], function, &argument));
                count.to_string()
            }
        })
    }

    /// `%random.char%`, `%random.dir%`, or a number from 1 to the one given.
    fn random(&self, game: &mut Game, what: &str) -> String {
        match what {
            "char" => self.random_person(game, Among::Everyone),
            "dir" => self.random_exit(game),
            _ => {
                let highest = integer(what);
                let number = if highest > 0 { game.random.random_range(1..=highest) } else { 0 };
                number.to_string()
            }
        }
    }

    /// A reference to someone here. A mobile chooses only among the others whom it can see.
    fn random_person(&self, game: &mut Game, among: Among) -> String {
        let Ok(here) = self.here(game) else { return String::new() };
        let world = &game.world;
        let is_candidate = |&id: &CharId| {
            let is_seen = self.owner.person().is_none_or(|owner| owner != id && sight::sees(world, owner, id));
            is_seen && !is_untouchable(world, id) && (among == Among::Everyone || world[id].is_player())
        };
        let candidates: Vec<CharId> = world[here].people().iter().copied().filter(is_candidate).collect();
        let chosen = candidates.choose(&mut game.random);
        chosen.map(|&id| reference(Thing::Person(id))).unwrap_or_default()
    }

    fn random_exit(&self, game: &mut Game) -> String {
        let Ok(here) = self.here(game) else { return String::new() };
        let ways: Vec<Direction> = game.world[here].proto.exits.keys().copied().collect();
        ways.choose(&mut game.random).map_or("", |way| way.name()).into()
    }
}

fn date_part(world: &World, part: &str) -> String {
    let clock = Clock::at(world.now);
    let date = world.rules().calendar.date(clock);
    match part {
        "hour" => clock.hour.to_string(),
        "day" => date.day.to_string(),
        "month" => date.month.to_string(),
        "year" => date.year.to_string(),
        _ => String::new(),
    }
}

/// `%findmob.ROOM(VNUM)%`, `%findobj.ROOM(NAME)%` or `%people.ROOM%`.
fn count_in_room(world: &World, room: &Room, function: &str, wanted: &str) -> usize {
    match function {
        "findmob" => {
            let wanted = integer(wanted);
            let vnums = room.people().iter().filter_map(|&id| world[id].vnum());
            vnums.filter(|vnum| i64::from(vnum.0) == wanted).count()
        }
        "findobj" => {
            let items = room.items().iter().flat_map(|&item| world.tree(item));
            items.filter(|&item| is_called(world, item, wanted)).count()
        }
        _ => room.people().len(),
    }
}
