//! The commands that show text.

use std::collections::BTreeSet;

use super::references::{id_of, replace_references};
use super::run::{self, Flow, Halt, Run};
use crate::game::core::{Game, Thing, sight};
use crate::rules::{Direction, Named};
use crate::script::mask::{REFERENCE, is_masked, masked};
use crate::script::{Verb, first_word, integer};
use crate::text::{Style, Text};
use crate::world::{CharId, RoomId, World};

/// Showing this much text to one reader counts as a step.
const BYTES_A_STEP: usize = 50;

/// A sign before a name in echoed text, which says how the thing is to be named for each reader.
#[derive(Clone, Copy)]
enum Mark {
    /// The name, or "you".
    Name,
    /// The name with "'s", or "your".
    PossessiveName,
    SubjectPronoun,
    ObjectPronoun,
    PossessivePronoun,
    /// The name, even for the reader. It is meant for objects.
    PlainName,
}

impl Mark {
    /// Splits a word into its mark and the rest, if it has a mark.
    fn split(word: &str) -> Option<(Mark, &str)> {
        let rest = word.get(1..)?;
        let mark = match word.chars().next()? {
            '~' => Mark::Name,
            '|' => Mark::PossessiveName,
            '&' => Mark::SubjectPronoun,
            // A star before ordinary text is left as it is, as in "*sigh*".
            '*' if rest.starts_with(REFERENCE) || is_masked(rest) => Mark::ObjectPronoun,
            '^' => Mark::PossessivePronoun,
            '`' => Mark::PlainName,
            _ => return None,
        };
        Some((mark, rest))
    }

    /// The word for the reader's own character.
    fn second_person(self) -> Option<&'static str> {
        match self {
            Mark::Name | Mark::SubjectPronoun | Mark::ObjectPronoun => Some("you"),
            Mark::PossessiveName | Mark::PossessivePronoun => Some("your"),
            Mark::PlainName => None,
        }
    }

    /// The pronoun that the reader sees for a person, if this mark calls for one.
    fn pronoun(self, world: &World, reader: CharId, person: CharId) -> Option<&'static str> {
        if person == reader {
            return self.second_person();
        }
        let [subject, object, possessive] = world[person].sex.pronouns();
        match self {
            Mark::SubjectPronoun => Some(subject),
            Mark::ObjectPronoun => Some(object),
            Mark::PossessivePronoun => Some(possessive),
            Mark::Name | Mark::PossessiveName | Mark::PlainName => None,
        }
    }

    fn render(self, world: &World, reader: CharId, thing: Thing) -> String {
        if let Some(pronoun) = thing.person().and_then(|person| self.pronoun(world, reader, person)) {
            return pronoun.into();
        }
        let name = name_for(world, reader, thing);
        match self {
            Mark::PossessiveName => name + "'s",
            _ => name,
        }
    }
}

impl Run {
    pub fn run_echo(&mut self, game: &mut Game, verb: Verb, arguments: &str) -> Flow {
        if verb == Verb::Log {
            tracing::info!(
                script = self.trigger.title(),
                text = replace_references(&game.world, arguments, |thing| id_of(thing).to_string()),
                "a script logs"
            );
            return Ok(());
        }
        let (readers, text) = self.readers_and_text(game, verb, arguments)?;
        run::count_steps(game, readers.len() * (text.len() / BYTES_A_STEP + 1));
        for reader in readers {
            let line = self.render_line(game, reader, text);
            game.tell(reader, line);
        }
        Ok(())
    }

    /// Reads who is to see the text from the first arguments, and returns them with the text that follows.
    fn readers_and_text<'a>(&self, game: &Game, verb: Verb, arguments: &'a str) -> Flow<(Vec<CharId>, &'a str)> {
        let world = &game.world;
        let (first, rest) = first_word(arguments);
        match verb {
            Verb::Send => {
                let reader = self.find(game, first)?.person().ok_or(Halt::Absent)?;
                Ok((vec![reader], rest))
            }
            Verb::Echoaround => {
                let left_out = self.find(game, first)?.person();
                let room = self.find_room(game, first)?;
                let mut readers = game.awake_players_in(room);
                readers.retain(|&id| Some(id) != left_out);
                Ok((readers, rest))
            }
            Verb::Asound => Ok((awake_players_next_to(game, self.here(game)?), arguments)),
            Verb::Zoneecho => {
                let room = self.find_room(game, first)?;
                let zone = world.zone(world[room].proto.zone);
                Ok((zone.players.iter().copied().collect(), rest))
            }
            Verb::Recho => {
                let (last, text) = first_word(rest);
                let vnums = integer(first)..=integer(last);
                let is_within = |&id: &CharId| vnums.contains(&world.room_of(id).proto.vnum.0.into());
                Ok((world.players().filter(is_within).collect(), text))
            }
            Verb::Gecho => Ok((world.players().collect(), arguments)),
            _ => Ok((game.awake_players_in(self.here(game)?), arguments)),
        }
    }

    /// Colours are read while what players typed is still masked, so that it cannot hold any.
    fn render_line(&self, game: &Game, reader: CharId, text: &str) -> Text {
        let world = &game.world;
        let render_word = |word| self.render_marked_word(game, reader, word).unwrap_or_else(|| unescaped(word));
        let words: Vec<String> = text.split(' ').map(render_word).collect();
        let coloured = self.trigger.markup(&words.join(" ")).styled(Style::Plain);
        let mut line = Text::default();
        for (style, span) in coloured.spans() {
            line.push(style, &replace_references(world, span, |thing| name_for(world, reader, thing)));
        }
        line.capitalised()
    }

    /// Returns `None` if the word has no mark, or names nothing.
    fn render_marked_word(&self, game: &Game, reader: CharId, word: &str) -> Option<String> {
        let (mark, rest) = Mark::split(word)?;
        let name = rest.trim_end_matches(|end: char| end.is_ascii_punctuation());
        let punctuation = &rest[name.len()..];
        let thing = self.find(game, name).ok()?;
        Some(masked(&mark.render(&game.world, reader, thing)) + punctuation)
    }
}

fn awake_players_next_to(game: &Game, here: RoomId) -> Vec<CharId> {
    let beyond_exits = Direction::ALL.iter().filter_map(|&way| game.world.beyond(here, way));
    let neighbours: BTreeSet<RoomId> = beyond_exits.filter(|&room| room != here).collect();
    neighbours.into_iter().flat_map(|room| game.awake_players_in(room)).collect()
}

fn name_for(world: &World, reader: CharId, thing: Thing) -> String {
    match thing {
        Thing::Person(id) => sight::name_for(world, reader, id).into(),
        Thing::Item(id) => sight::item_name_for(world, reader, id).into(),
        Thing::Room(id) => world[id].proto.name.plain(),
    }
}

/// Drops each single backslash, and makes one of each pair.
fn unescaped(word: &str) -> String {
    let parts: Vec<String> = word.split(r"\\").map(|part| part.replace('\\', "")).collect();
    parts.join(r"\")
}
