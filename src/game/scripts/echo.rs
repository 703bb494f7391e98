//! The commands that show text.

use super::references::spelled;
use super::run::{Flow, Run};
use crate::game::core::{Game, Thing, sight};
use crate::rules::{Direction, Named};
use crate::script::mask::REFERENCE;
use crate::script::{Verb, first_word, integer};
use crate::text::{Style, Text};
use crate::world::{CharId, World};

fn name_for(world: &World, reader: CharId, thing: Thing) -> String {
    match thing {
        Thing::Person(id) => sight::name_for(world, reader, id).into(),
        Thing::Item(id) => sight::item_name_for(world, reader, id).into(),
        Thing::Room(id) => world[id].proto.name.plain(),
    }
}

impl Run {
    pub fn echo(&mut self, game: &mut Game, verb: Verb, words: &str) -> Flow {
        let (world, (first, rest)) = (&game.world, first_word(words));
        let (readers, text) = match verb {
            Verb::Send => {
                (vec![self.find(game, first)?.person().ok_or(crate::game::scripts::run::Halt::Absent)?], rest)
            }
            Verb::Echoaround => {
                let (left_out, room) = (self.find(game, first)?.person(), self.room(game, first)?);
                (game.awake_players_in(room).into_iter().filter(|&id| Some(id) != left_out).collect(), rest)
            }
            Verb::Asound => {
                let here = self.here(game)?;
                let rooms: std::collections::BTreeSet<_> = Direction::ALL
                    .iter()
                    .filter_map(|&way| world.beyond(here, way))
                    .filter(|&room| room != here)
                    .collect();
                (rooms.into_iter().flat_map(|room| game.awake_players_in(room)).collect(), words)
            }
            Verb::Zoneecho => {
                (world.zone(world[self.room(game, first)?].proto.zone).players.iter().copied().collect(), rest)
            }
            Verb::Recho => {
                let (last, rest) = first_word(rest);
                let is_within =
                    |&id: &CharId| (integer(first)..=integer(last)).contains(&world.room_of(id).proto.vnum.0.into());
                (world.players().filter(is_within).collect(), rest)
            }
            Verb::Gecho => (world.players().collect(), words),
            Verb::Log => {
                tracing::info!(
                    script = self.trigger.title(),
                    text = spelled(world, words, |thing| crate::game::scripts::references::id_of(thing).to_string()),
                    "a script logs"
                );
                return Ok(());
            }
            _ => (game.awake_players_in(self.here(game)?), words),
        };
        for reader in readers {
            let line = self.worded(game, reader, text);
            game.tell(reader, line);
        }
        Ok(())
    }

    /// Colours are read while what players typed is still masked.
    fn worded(&self, game: &Game, reader: CharId, text: &str) -> Text {
        let fitted: Vec<String> =
            text.split(' ').map(|word| self.marked(game, reader, word).unwrap_or_else(|| unescaped(word))).collect();
        let mut line = Text::default();
        for (style, span) in self.trigger.markup(&fitted.join(" ")).styled(Style::Plain).spans() {
            line.push(style, &spelled(&game.world, span, |thing| name_for(&game.world, reader, thing)));
        }
        line.capitalised()
    }

    /// `~name` is the name or "you", `|name` its possessive, and `^`, `&` and `*` give pronouns.
    fn marked(&self, game: &Game, reader: CharId, word: &str) -> Option<String> {
        let (mark, rest) = (word.chars().next()?, word.get(1..)?);
        let case = "~|&*^`"
            .find(mark)
            .filter(|_| mark != '*' || rest.starts_with(REFERENCE) || crate::script::mask::is_masked(rest))?;
        let name = rest.trim_end_matches(|end: char| end.is_ascii_punctuation());
        let thing = self.find(game, name).ok()?;
        let fitted = match (thing.person(), case) {
            (Some(id), ..5) if id == reader => ["you", "your", "you", "you", "your"][case].into(),
            (Some(id), 2..5) => game.world[id].sex.pronouns()[case - 2].into(),
            _ => name_for(&game.world, reader, thing) + if case == 1 { "'s" } else { "" },
        };
        Some(crate::script::mask::masked(&fitted) + &rest[name.len()..])
    }
}

fn unescaped(word: &str) -> String {
    word.split("\\\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join("\\")
}
