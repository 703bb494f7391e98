//! The narrator: one template, worded for each onlooker, with the unseen masked and sleepers left out.

use super::{Audience, Game, Happening, sight};
use crate::area::{Line, View};
use crate::rules::{Affect, Sex};
use crate::text::{Style, Text};
use crate::world::{CharId, ItemId, Switch, World};

/// The parts that a template can name.
///
/// `$n` is the actor, and `$e`, `$m` and `$s` its pronouns; in capitals they are the target's. `$p` and `$P` are
/// items, and `$t` and `$T` texts. Names and what players type go in as parts, never into the template itself.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub actor: CharId,
    pub target: Option<CharId>,
    pub items: [Option<ItemId>; 2],
    texts: [&'a str; 2],
    pub style: Style,
    /// Whether the actor chose the words, which are then kept from those who ignore the actor.
    is_talk: bool,
    weight: Weight,
}

/// Who is spared a scene if they have `condense` on.
#[derive(Clone, Copy, PartialEq)]
enum Weight {
    /// Nobody is.
    News,
    /// The onlookers are.
    Aside,
    /// All are, since the line for the round says enough.
    Routine,
}

impl<'a> Scene<'a> {
    pub fn of(actor: CharId) -> Scene<'a> {
        Scene {
            actor,
            target: None,
            items: [None; 2],
            texts: [""; 2],
            style: Style::Plain,
            is_talk: false,
            weight: Weight::News,
        }
    }

    pub fn target(self, target: CharId) -> Scene<'a> {
        Scene { target: Some(target), ..self }
    }

    pub fn item(self, item: ItemId) -> Scene<'a> {
        Scene { items: [Some(item), None], ..self }
    }

    pub fn items(self, first: ItemId, second: ItemId) -> Scene<'a> {
        Scene { items: [Some(first), Some(second)], ..self }
    }

    pub fn text(self, text: &'a str) -> Scene<'a> {
        self.texts(text, "")
    }

    pub fn texts(self, first: &'a str, second: &'a str) -> Scene<'a> {
        Scene { texts: [first, second], ..self }
    }

    pub fn style(self, style: Style) -> Scene<'a> {
        Scene { style, ..self }
    }

    pub fn talk(self) -> Scene<'a> {
        Scene { is_talk: true, ..self }
    }

    /// It is part of a fight, and matters only to those in it.
    pub fn aside(self) -> Scene<'a> {
        Scene { weight: Weight::Aside, ..self }
    }

    /// It is part of the give and take of a round.
    pub fn routine(self) -> Scene<'a> {
        Scene { weight: Weight::Routine, ..self }
    }

    pub fn is_talk(self) -> bool {
        self.is_talk
    }

    /// Whether it has words that the actor typed.
    pub fn has_own_words(self) -> bool {
        self.is_talk && !self.texts[0].is_empty()
    }

    pub fn is_part_of_a_fight(self) -> bool {
        self.weight != Weight::News
    }

    /// Tells everyone a line of the game's data, each in their own view of it.
    pub fn narrate(self, game: &mut Game, line: &Line) {
        if self.target == Some(self.actor) {
            self.show(game, line.to(View::ActorOnSelf), line.to(View::RoomOnSelf));
        } else {
            self.show_three(game, line.to(View::Actor), line.to(View::Target), line.to(View::Room));
        }
    }

    /// Tells the actor one thing and the onlookers another.
    pub fn show(self, game: &mut Game, to_actor: &str, to_room: &str) {
        self.tell(game, self.actor, to_actor);
        self.tell_room(game, to_room);
    }

    /// Like `show`, with a third template for the target.
    pub fn show_three(self, game: &mut Game, to_actor: &str, to_target: &str, to_room: &str) {
        self.show(game, to_actor, to_room);
        let Some(target) = self.target else { return };
        if target != self.actor && game.world[target].is_awake() {
            self.tell(game, target, to_target);
            let audience = Audience::Target(target);
            game.announce(Happening::Narrated { scene: &self, template: to_target, audience });
        }
    }

    /// Tells everyone who is awake in the actor's room, but for the actor and the target.
    pub fn tell_room(self, game: &mut Game, template: &str) {
        // What staff do while they are `invis` goes unnoticed, but what they choose to say is heard.
        self.tell_onlookers(game, template, |world, onlooker| {
            (self.is_talk && self.target.is_none()) || !self.is_hidden_from(world, onlooker)
        });
    }

    /// Like `tell_room`, but those who cannot see the actor notice nothing.
    pub fn tell_watchers(self, game: &mut Game, template: &str) {
        self.tell_onlookers(game, template, |world, onlooker| sight::sees(world, onlooker, self.actor));
    }

    fn is_hidden_from(self, world: &World, onlooker: CharId) -> bool {
        sight::is_wizinvis_to(world, onlooker, self.actor)
    }

    fn tell_onlookers(self, game: &mut Game, template: &str, notices: impl Fn(&World, CharId) -> bool) {
        let room = game.world[self.actor].room();
        for onlooker in game.awake_players_in(room) {
            let takes_part = onlooker == self.actor || Some(onlooker) == self.target;
            if !takes_part && notices(&game.world, onlooker) {
                self.tell(game, onlooker, template);
            }
        }
        game.announce(Happening::Narrated { scene: &self, template, audience: Audience::Onlookers });
    }

    /// Tells one reader. An empty template tells nothing.
    pub fn tell(self, game: &mut Game, reader: CharId, template: &str) {
        let Some(connection) = game.link_of(reader) else { return };
        if template.is_empty() || self.is_condensed_for(&game.world, reader) {
            return;
        }
        if self.is_talk && ignores(&game.world, reader, self.actor) {
            return;
        }
        let line = self.worded(&game.world, reader, template);
        if let Some(channel) = self.chat_channel()
            && game.is_subscribed(reader)
        {
            let talker = sight::name_for(&game.world, reader, self.actor).to_owned();
            game.note_chat(reader, channel, &talker, &line);
        }
        if self.chat_channel().is_some() {
            game.send_talk(connection, line);
        } else {
            game.send(connection, line);
        }
    }

    fn is_condensed_for(self, world: &World, reader: CharId) -> bool {
        let is_spared = match self.weight {
            Weight::News => false,
            Weight::Aside => reader != self.actor && Some(reader) != self.target,
            Weight::Routine => true,
        };
        is_spared && world[reader].wants(Switch::Condense)
    }

    /// The channel under which a client files this scene, if it is speech.
    fn chat_channel(self) -> Option<&'static str> {
        if !self.is_talk {
            return None;
        }
        match self.style {
            Style::Speech => Some("say"),
            Style::Tell => Some("tell"),
            _ => None,
        }
    }

    /// The line as that reader would see it.
    pub fn worded(self, world: &World, reader: CharId, template: &str) -> Text {
        let mut words = String::with_capacity(template.len() + 32);
        let mut characters = template.chars();
        while let Some(character) = characters.next() {
            let start = words.len();
            if character == '$' {
                let code = characters.next().unwrap_or('$');
                self.expand(world, reader, code, &mut words);
                if matches!(code, 'n' | 'N') {
                    capitalise_new_sentence(&mut words, start);
                }
            } else {
                words.push(character);
            }
        }
        let line = self.style.on(words).capitalised();
        // What a mobile says unasked is its builder's. As talk, its words may be a player's, by an order or a script.
        let is_builders = !self.is_talk && self.style == Style::Speech && !world[self.actor].is_player();
        if is_builders { line.advice() } else { line }
    }

    /// Appends what the letter after a `$` stands for.
    fn expand(&self, world: &World, reader: CharId, code: char, words: &mut String) {
        let is_second = code.is_ascii_uppercase();
        let person = if is_second { self.target } else { Some(self.actor) };
        let item = if is_second { self.items[1] } else { self.items[0] };
        let text = if is_second { self.texts[1] } else { self.texts[0] };
        let sex_of = |id: CharId| if sight::is_wizinvis_to(world, reader, id) { Sex::Plural } else { world[id].sex };
        let pronoun = |case: usize| person.map_or("it", |person| sex_of(person).pronouns()[case]);
        match code.to_ascii_lowercase() {
            'n' => match person {
                Some(person) => words.push_str(sight::name_for(world, reader, person)),
                None => words.push_str("someone"),
            },
            'e' => words.push_str(pronoun(0)),
            'm' => words.push_str(pronoun(1)),
            's' => words.push_str(pronoun(2)),
            'p' => match item {
                Some(item) => words.push_str(&sight::item_name_for(world, reader, item)),
                None => words.push_str("something"),
            },
            't' => words.push_str(text),
            _ => words.push(code),
        }
    }
}

/// A name such as "a rat" may start the second sentence of a line.
fn capitalise_new_sentence(words: &mut str, start: usize) {
    let is_new_sentence = [". ", "! ", "? "].iter().any(|end| words[..start].ends_with(end));
    if is_new_sentence && let Some(first) = words.get_mut(start..=start) {
        first.make_ascii_uppercase();
    }
}

/// Whether the reader ignores the speaker, or the master who puts words in its mouth. Staff cannot be ignored.
pub fn ignores(world: &World, reader: CharId, speaker: CharId) -> bool {
    let Some(reader) = world[reader].player() else { return false };
    let master = if world[speaker].is_under(Affect::Charm) { world[speaker].leader } else { None };
    let speaker = master.and_then(|master| world.character(master)).unwrap_or(&world[speaker]);
    let Some(speaker) = speaker.player() else { return false };
    reader.preferences.ignored.contains(&speaker.name) && !speaker.rank.is_staff()
}
