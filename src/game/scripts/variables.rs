//! Where variables are kept, and the commands that set them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::references::{by_id, reference};
use super::run::{Flow, Halt, Run};
use crate::game::core::{Game, Thing};
use crate::record::{Persistent, Section};
use crate::script::mask::{REFERENCE, bare};
use crate::script::{Expression, Verb, first_word, integer};
use crate::world::CharId;

const MAX_VARIABLES: usize = 1000;
const MAX_NAME_BYTES: usize = 100;
/// The most that the values of one run, or those on one thing, may come to.
const MAX_TOTAL_BYTES: usize = 128 << 10;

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

impl PlayerVariables {
    /// `None` deletes the variable. If the new value does not fit, the old one stays.
    fn store(&mut self, name: String, value: Option<String>) -> Flow {
        let old = self.0.remove(&name);
        let Some(value) = value else { return Ok(()) };
        if let Err(limit) = must_fit(&self.0, &name, &value) {
            if let Some(old) = old {
                self.0.insert(name, old);
            }
            return Err(limit);
        }
        self.0.insert(name, value);
        Ok(())
    }
}

/// Stops the script unless there is room for one more variable beside the others.
fn must_fit<K>(others: &BTreeMap<K, String>, name: &str, value: &str) -> Flow {
    let bytes = others.values().map(String::len).sum::<usize>() + value.len();
    if others.len() >= MAX_VARIABLES || bytes > MAX_TOTAL_BYTES || name.len() > MAX_NAME_BYTES {
        let kib = MAX_TOTAL_BYTES >> 10;
        return Err(Halt::Limit(format!(
            "there are at most {MAX_VARIABLES} variables, of {kib} KiB in all, with names of {MAX_NAME_BYTES} bytes"
        )));
    }
    Ok(())
}

/// The name under which a variable is kept.
fn normalised(name: &str) -> String {
    bare(name).to_lowercase()
}

/// Sets a variable on a thing, or deletes it with `None`. A player's variables are saved, and have no context.
pub(super) fn store(game: &mut Game, on: Thing, context: i64, name: &str, value: Option<String>) -> Flow {
    let name = normalised(name);
    if let Some(player) = on.person().and_then(|id| game.world.player_mut(id)) {
        return player.data.get_mut::<PlayerVariables>().store(name, value);
    }
    let variables = &mut game.scripts_mut().notes_mut(on).variables;
    let old = variables.remove(&(name.clone(), context));
    if let Some(value) = value {
        let fits = must_fit(variables, &name, &value);
        // A value that is refused leaves the old one as it was.
        let kept = if fits.is_ok() { Some(value) } else { old };
        variables.extend(kept.map(|value| ((name, context), value)));
        return fits;
    } else if old.is_none() {
        variables.remove(&(name, 0));
    }
    Ok(())
}

/// Sets a variable that a player has brought from another server. Returns whether it fits.
pub fn note_on_player(game: &mut Game, me: CharId, name: &str, value: &str) -> bool {
    store(game, Thing::Person(me), 0, name, Some(bare(value).into())).is_ok()
}

/// The value of a variable on a thing, in the thing's present context or else in context 0.
pub(super) fn stored<'a>(game: &'a Game, on: Thing, name: &str) -> Option<&'a String> {
    if let Some(player) = on.person().and_then(|id| game.world.character(id)?.player()) {
        return player.data.get::<PlayerVariables>().0.get(name);
    }
    let notes = game.scripts().notes.get(&on)?;
    let in_context = |context: i64| notes.variables.get(&(name.into(), context));
    in_context(notes.context).or_else(|| in_context(0))
}

/// The index for a position that a script counts from 1.
fn index_of(position: &str) -> Option<usize> {
    usize::try_from(integer(position).saturating_sub(1)).ok()
}

/// The character at a position counted from 1, or empty text if there is none.
pub(super) fn char_at(text: &str, position: &str) -> String {
    let character = index_of(position).and_then(|index| text.chars().nth(index));
    character.map(String::from).unwrap_or_default()
}

fn word_at(text: &str, position: &str) -> String {
    let word = index_of(position).and_then(|index| text.split_whitespace().nth(index));
    word.unwrap_or("").into()
}

impl Run {
    /// The value of a local variable, or else of one on the owner.
    pub fn variable(&self, game: &Game, name: &str) -> Option<String> {
        self.locals.get(name).or_else(|| stored(game, self.owner, name)).cloned()
    }

    pub fn set_local(&mut self, name: &str, value: String) -> Flow {
        let name = normalised(name);
        self.locals.remove(&name);
        must_fit(&self.locals, &name, &value)?;
        self.locals.insert(name, value);
        Ok(())
    }

    pub fn run_variable_command(&mut self, game: &mut Game, verb: Verb, arguments: &str) -> Flow {
        let (name, rest) = first_word(arguments);
        match verb {
            Verb::Set => self.set_local(name, rest.into()),
            Verb::Eval => {
                // This is the second pass over the text, which is what makes `%%room.%way%(vnum)%%` work.
                let value = self.evaluate(game, &Expression::parse(rest))?;
                self.set_local(name, value)
            }
            Verb::Unset => {
                self.locals.remove(&normalised(name));
                self.store_on_owner(game, name, None)
            }
            Verb::Global => {
                let value = self.locals.remove(&normalised(name)).ok_or(Halt::Absent)?;
                self.store_on_owner(game, name, Some(value))
            }
            Verb::Remote => {
                let value = self.variable(game, &normalised(name)).ok_or(Halt::Absent)?;
                let target = by_id(&game.world, rest).ok_or(Halt::Absent)?;
                self.may_change(game, target)?;
                store(game, target, 0, name, Some(value))
            }
            Verb::Rdelete => {
                let target = by_id(&game.world, rest).ok_or(Halt::Absent)?;
                self.may_change(game, target)?;
                store(game, target, 0, name, None)
            }
            Verb::Context => {
                game.scripts_mut().notes_mut(self.owner).context = integer(arguments);
                Ok(())
            }
            Verb::Extract => {
                let (position, text) = first_word(rest);
                self.set_local(name, word_at(text, position))
            }
            Verb::DgLetter => {
                let (position, text) = first_word(rest);
                self.set_local(name, char_at(text, position))
            }
            Verb::Makeuid => {
                let found = self.find_for_makeuid(game, rest);
                self.set_local(name, found.map(reference).unwrap_or_default())
            }
            _ => Ok(()),
        }
    }

    fn store_on_owner(&self, game: &mut Game, name: &str, value: Option<String>) -> Flow {
        let context = game.scripts().notes.get(&self.owner).map_or(0, |notes| notes.context);
        store(game, self.owner, context, name, value)
    }

    /// `makeuid` takes an id, or a kind of thing and its name. `room` alone means this room.
    fn find_for_makeuid(&self, game: &Game, arguments: &str) -> Flow<Thing> {
        match first_word(arguments) {
            ("room", "") => self.here(game).map(Thing::Room),
            ("room", word) => self.find_room(game, word).map(Thing::Room),
            (id, "") => self.find(game, &format!("{REFERENCE}{id}")),
            (_, word) => self.find(game, word),
        }
    }
}
