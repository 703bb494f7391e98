//! The fields of text, characters, objects and rooms, as in `%actor.name%`.
//!
//! Names are masked like speech, since players choose some of them.

mod character;
mod item;
mod room;
mod setters;
mod text;

use super::references::{best_called, id_of, reference};
use super::run::{Flow, Halt, Run};
use super::variables;
use crate::game::core::{Game, Thing};
use crate::rules::Span;
use crate::script::mask::{REFERENCE, bare};
use crate::script::{Field, Step, integer, is_lacking_field};
use crate::world::{CharId, ItemId, RoomId, World};

pub(super) use character::slot_called;

impl Run {
    /// Takes one step along a path. The value is plain text, or names a thing. A name that is no field of that thing is
    /// read as a variable on it.
    pub fn field(&mut self, game: &mut Game, value: &str, step: &Step, argument: &str) -> Flow<String> {
        if let Some(text) = step.field.and_then(|field| text::read(game, value, field, argument)) {
            return Ok(text);
        }
        let Ok(thing) = self.thing_named_by(game, value) else { return Ok(String::new()) };
        if let Some(text) = self.field_of_thing(game, thing, step, argument)? {
            return Ok(text);
        }
        if let Some(text) = variables::stored(game, thing, &step.name) {
            return Ok(text.clone());
        }
        if is_lacking_field(&step.name) {
            return Err(Halt::Fault(format!("Mudlark does not have the field '{}'", step.name)));
        }
        Ok(String::new())
    }

    /// A bare number is the vnum of a room.
    fn thing_named_by(&self, game: &Game, value: &str) -> Flow<Thing> {
        let is_vnum = !value.starts_with(REFERENCE) && bare(value).parse::<u32>().is_ok();
        if is_vnum { self.find_room(game, value).map(Thing::Room) } else { self.find(game, value) }
    }

    /// Returns `None` if the thing has no such field.
    fn field_of_thing(&self, game: &mut Game, thing: Thing, step: &Step, argument: &str) -> Flow<Option<String>> {
        let Some(field) = step.field else { return Ok(None) };
        let word = bare(argument).to_lowercase();
        if let Some(text) = read_common(game, thing, field, &word) {
            return Ok(Some(text));
        }
        Ok(match thing {
            Thing::Person(id) => {
                if !word.is_empty() {
                    setters::set(self, game, id, field, argument)?;
                }
                character::read(self, game, id, field, &word)
            }
            Thing::Item(id) => {
                if field == Field::Cost && !word.is_empty() {
                    setters::add_to_cost(self, game, id, integer(&word))?;
                }
                item::read(&game.world, id, field, &word)
            }
            Thing::Room(id) => room::read(game, id, field, &step.name, &word),
        })
    }
}

/// Reads one of the fields that every kind of thing has.
fn read_common(game: &Game, thing: Thing, field: Field, argument: &str) -> Option<String> {
    let world = &game.world;
    Some(match field {
        Field::Id => id_of(thing).to_string(),
        Field::Vnum if argument.is_empty() => vnum_of(world, thing).to_string(),
        Field::Vnum => flag(vnum_of(world, thing) == integer(argument)),
        Field::Room => room_reference(thing.room(world)),
        Field::Varexists => flag(variables::stored(game, thing, argument).is_some()),
        Field::Timer => {
            let due = match thing {
                Thing::Item(item) => world[item].countdown.due(),
                _ => game.scripts().notes.get(&thing).and_then(|notes| notes.timer),
            };
            let hours_left = due.map_or(0, |due| due.since(world.now).0.div_ceil(Span::GAME_HOUR.0));
            hours_left.to_string()
        }
        _ => return None,
    })
}

/// A thing without a vnum, such as a player, gives -1.
fn vnum_of(world: &World, thing: Thing) -> i64 {
    let vnum = match thing {
        Thing::Person(id) => world[id].vnum(),
        Thing::Item(id) => world[id].vnum(),
        Thing::Room(id) => Some(world[id].proto.vnum),
    };
    vnum.map_or(-1, |vnum| i64::from(vnum.0))
}

/// Scripts have "1" for true and "0" for false.
fn flag(is_true: bool) -> String {
    u8::from(is_true).to_string()
}

fn person_reference(id: Option<CharId>) -> String {
    id.map(Thing::Person).map(reference).unwrap_or_default()
}

fn item_reference(id: Option<ItemId>) -> String {
    id.map(Thing::Item).map(reference).unwrap_or_default()
}

fn room_reference(id: Option<RoomId>) -> String {
    id.map(Thing::Room).map(reference).unwrap_or_default()
}

/// Scripts walk a list from its newest entry, so their next entry is the one before.
fn next_in_list<T: Copy + PartialEq>(list: &[T], id: T) -> Option<T> {
    list.iter().take_while(|&&other| other != id).last().copied()
}

/// A reference to the newest item of that name or vnum, or to the newest of all if none is given.
fn newest_item(world: &World, list: &[ItemId], wanted: &str) -> String {
    if wanted.is_empty() {
        return item_reference(list.last().copied());
    }
    item_reference(best_called(world, list.iter().rev().copied(), wanted).first().copied())
}
