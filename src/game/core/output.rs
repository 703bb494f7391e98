//! Getting words to players.

use super::{Effect, Game, Outcome, Refusal, control};
use crate::rules::PlayerName;
use crate::text::update::{Chat, Update};
use crate::text::{ConnectionId, Output, Text};
use crate::world::{CharId, RoomId};

impl Game {
    pub fn link_of(&self, id: CharId) -> Option<ConnectionId> {
        self.world.character(self.puppeteer_of(id).unwrap_or(id))?.player()?.visit.link
    }

    /// The player of that name, if they are in the game and have a link.
    pub fn online(&self, name: &PlayerName) -> Option<CharId> {
        self.world.player_named(name).filter(|&id| self.link_of(id).is_some())
    }

    pub fn tell_named(&mut self, name: &PlayerName, text: impl Into<Text>) {
        if let Some(id) = self.world.player_named(name) {
            self.tell(id, text.into());
        }
    }

    /// Whether the character's client takes updates of the game's state.
    pub fn is_subscribed(&self, me: CharId) -> bool {
        let session = self.link_of(me).and_then(|link| self.sessions.all.get(&link));
        session.is_some_and(|session| session.is_subscribed)
    }

    /// A new prompt follows, once the event has been dealt with.
    pub fn send(&mut self, connection: ConnectionId, output: impl Into<Output>) {
        let output = output.into();
        if !matches!(output, Output::Update(_)) {
            self.sessions.owe_prompt(connection);
            control::relay(self, connection, &output);
        }
        self.send_quietly(connection, output);
    }

    /// For what shows nothing, and so needs no new prompt.
    pub fn send_quietly(&mut self, connection: ConnectionId, output: Output) {
        self.effects.push(Effect::Send(connection, output));
    }

    /// Talk, which a client may also want for a window of its own.
    pub fn chat(
        &mut self,
        listeners: impl IntoIterator<Item = CharId>,
        channel: &'static str,
        talker: &str,
        line: Text,
    ) {
        let line = line.capitalised();
        for listener in listeners {
            self.tell(listener, line.clone());
            self.note_chat(listener, channel, talker, &line);
        }
    }

    pub fn note_chat(&mut self, listener: CharId, channel: &'static str, talker: &str, line: &Text) {
        if self.is_subscribed(listener) {
            self.tell(listener, Update::Chat(Chat { channel, talker: talker.into(), text: line.as_str().into() }));
        }
    }

    /// Does nothing for a mobile, or for a player whose link is lost.
    pub fn tell(&mut self, id: CharId, output: impl Into<Output>) {
        if let Some(connection) = self.link_of(id) {
            self.send(connection, output);
        }
    }

    /// `tell`, as a handler's last step.
    pub fn reply(&mut self, id: CharId, output: impl Into<Output>) -> Outcome {
        self.tell(id, output);
        Ok(())
    }

    pub fn tell_each(&mut self, ids: Vec<CharId>, text: impl Into<Text>) {
        let text = text.into().capitalised();
        ids.into_iter().for_each(|id| self.tell(id, text.clone()));
    }

    pub fn awake_players_in(&self, room: RoomId) -> Vec<CharId> {
        self.world[room]
            .people()
            .iter()
            .copied()
            .filter(|&id| {
                self.world[id].is_awake()
                    && if self.world[id].is_player() { self.acting(id) == id } else { self.puppeteer_of(id).is_some() }
            })
            .collect()
    }

    pub fn tell_room(&mut self, room: RoomId, text: impl Into<Text>) {
        self.tell_each(self.awake_players_in(room), text);
    }

    pub fn tell_everyone(&mut self, text: impl Into<Text>) {
        self.tell_each(self.world.players().collect(), text);
    }

    pub fn tell_staff(&mut self, text: impl Into<Text>) {
        self.tell_each(self.world.players().filter(|&id| self.world[id].rank().is_staff()).collect(), text);
    }

    /// Tells why something was refused, if it was.
    pub fn report(&mut self, id: CharId, outcome: Outcome) {
        if let Err(Refusal::Because(reason)) = outcome {
            self.tell(id, Text::from(reason).capitalised());
        }
    }
}
