//! The narrator: one template, worded for each onlooker, with the unseen masked and sleepers left out.

use super::{Audience, Game, Happening, sight};
use crate::text::{Style, Text};
use crate::world::{CharId, ItemId, World};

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
    /// Chosen by the actor, and so kept from those who ignore them.
    is_talk: bool,
}

impl<'a> Scene<'a> {
    pub fn of(actor: CharId) -> Scene<'a> {
        Scene { actor, target: None, items: [None; 2], texts: [""; 2], style: Style::Plain, is_talk: false }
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

    pub fn show(self, game: &mut Game, to_actor: &str, to_room: &str) {
        self.tell(game, self.actor, to_actor);
        self.tell_room(game, to_room);
    }

    pub fn show_three(self, game: &mut Game, to_actor: &str, to_target: &str, to_room: &str) {
        self.show(game, to_actor, to_room);
        if let Some(target) = self.target.filter(|&target| target != self.actor && game.world[target].is_awake()) {
            self.tell(game, target, to_target);
            game.announce(Happening::Narrated {
                scene: &self,
                template: to_target,
                audience: Audience::Target(target),
            });
        }
    }

    /// Everyone awake in the actor's room but the actor and the target.
    pub fn tell_room(self, game: &mut Game, template: &str) {
        self.tell_onlookers(game, template, |_, _| true);
    }

    /// Like `tell_room`, but those who cannot see the actor notice nothing.
    pub fn tell_watchers(self, game: &mut Game, template: &str) {
        self.tell_onlookers(game, template, |world, onlooker| sight::sees(world, onlooker, self.actor));
    }

    fn tell_onlookers(self, game: &mut Game, template: &str, notices: impl Fn(&World, CharId) -> bool) {
        for onlooker in game.awake_players_in(game.world[self.actor].room()) {
            if onlooker != self.actor && Some(onlooker) != self.target && notices(&game.world, onlooker) {
                self.tell(game, onlooker, template);
            }
        }
        game.announce(Happening::Narrated { scene: &self, template, audience: Audience::Onlookers });
    }

    pub fn tell(self, game: &mut Game, reader: CharId, template: &str) {
        let Some(connection) = game.link_of(reader) else { return };
        if !(template.is_empty() || self.is_talk && ignores(&game.world, reader, self.actor)) {
            let line = self.worded(&game.world, reader, template);
            if self.is_talk && matches!(self.style, Style::Speech | Style::Tell) && game.is_subscribed(reader) {
                let talker = sight::name_for(&game.world, reader, self.actor).to_owned();
                game.note_chat(reader, if self.style == Style::Tell { "tell" } else { "say" }, &talker, &line);
            }
            game.send(connection, line);
        }
    }

    /// The line as that reader would see it.
    pub fn worded(self, world: &World, reader: CharId, template: &str) -> Text {
        let mut words = String::with_capacity(template.len() + 32);
        let mut characters = template.chars();
        while let Some(character) = characters.next() {
            if character != '$' {
                words.push(character);
                continue;
            }
            let code = characters.next().unwrap_or('$');
            let second = usize::from(code.is_ascii_uppercase());
            let person = [Some(self.actor), self.target][second];
            let pronoun = |case: usize| person.map_or("it", |person| world[person].sex.pronouns()[case]);
            match code.to_ascii_lowercase() {
                'n' => words += person.map_or("someone", |person| sight::name_for(world, reader, person)),
                'e' => words += pronoun(0),
                'm' => words += pronoun(1),
                's' => words += pronoun(2),
                'p' => {
                    words +=
                        &self.items[second].map_or("something".into(), |item| sight::item_name_for(world, reader, item))
                }
                't' => words += self.texts[second],
                _ => words.push(code),
            }
        }
        self.style.on(words).capitalised()
    }
}

/// Staff cannot be ignored.
pub fn ignores(world: &World, reader: CharId, speaker: CharId) -> bool {
    let (Some(reader), Some(speaker)) = (world[reader].player(), world[speaker].player()) else { return false };
    reader.preferences.ignored.contains(&speaker.name) && !speaker.rank.is_staff()
}
