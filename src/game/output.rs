//! Getting words to players.

use super::{Effect, Game, Outcome, Refusal};
use crate::text::update::{Chat, Update};
use crate::text::{ConnectionId, Output, Text};
use crate::world::{CharId, RoomId};

impl Game {
    pub(super) fn link_of(&self, id: CharId) -> Option<ConnectionId> {
        self.world.character(self.puppeteer_of(id).unwrap_or(id))?.player()?.visit.link
    }

    /// A new prompt follows, once the event has been dealt with.
    pub(super) fn send(&mut self, connection: ConnectionId, output: impl Into<Output>) {
        let output = output.into();
        if !matches!(output, Output::Update(_)) {
            self.sessions.owe_prompt(connection);
            super::staff::control::relay(self, connection, &output);
        }
        self.send_quietly(connection, output);
    }

    /// For what shows nothing, and so needs no new prompt.
    pub(super) fn send_quietly(&mut self, connection: ConnectionId, output: Output) {
        self.effects.push(Effect::Send(connection, output));
    }

    /// Talk, which a client may also want for a window of its own.
    pub(super) fn chat(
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

    pub(super) fn note_chat(&mut self, listener: CharId, channel: &'static str, talker: &str, line: &Text) {
        if super::session::state::is_subscribed(self, listener) {
            self.tell(listener, Update::Chat(Chat { channel, talker: talker.into(), text: line.as_str().into() }));
        }
    }

    /// Does nothing for a mobile, or for a player whose link is lost.
    pub(super) fn tell(&mut self, id: CharId, output: impl Into<Output>) {
        if let Some(connection) = self.link_of(id) {
            self.send(connection, output);
        }
    }

    /// `tell`, as a handler's last step.
    pub(super) fn reply(&mut self, id: CharId, output: impl Into<Output>) -> Outcome {
        self.tell(id, output);
        Ok(())
    }

    pub(super) fn tell_each(&mut self, ids: Vec<CharId>, text: impl Into<Text>) {
        let text = text.into().capitalised();
        ids.into_iter().for_each(|id| self.tell(id, text.clone()));
    }

    pub(super) fn awake_players_in(&self, room: RoomId) -> Vec<CharId> {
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

    pub(super) fn tell_room(&mut self, room: RoomId, text: impl Into<Text>) {
        self.tell_each(self.awake_players_in(room), text);
    }

    pub(super) fn tell_everyone(&mut self, text: impl Into<Text>) {
        self.tell_each(self.world.players().collect(), text);
    }

    pub(super) fn tell_staff(&mut self, text: impl Into<Text>) {
        self.tell_each(self.world.players().filter(|&id| self.world[id].rank().is_staff()).collect(), text);
    }

    /// Tells why something was refused, if it was.
    pub(super) fn report(&mut self, id: CharId, outcome: Outcome) {
        if let Err(Refusal::Because(reason)) = outcome {
            self.tell(id, Text::from(reason).capitalised());
        }
    }
}
