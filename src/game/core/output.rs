//! Sends output to connections, players and rooms.

use super::talk::Forum;
use super::{Effect, Game, Happening, Outcome, Refusal, control, sight};
use crate::rules::PlayerName;
use crate::text::update::{Chat, Update};
use crate::text::{ConnectionId, Output, Text, with_links, words};
use crate::world::{CharId, RoomId};

impl Game {
    /// The connection that a character's output goes to. A mobile has that of whoever has switched into it.
    pub fn link_of(&self, id: CharId) -> Option<ConnectionId> {
        let controller = self.puppeteer_of(id).unwrap_or(id);
        let player = self.world.character(controller)?.player()?;
        player.visit.link
    }

    /// The player of that name, if they are in the game and have a link.
    pub fn online(&self, name: &PlayerName) -> Option<CharId> {
        self.world.player_named(name).filter(|&id| self.link_of(id).is_some())
    }

    /// Like `online`, as far as the viewer can tell.
    pub fn online_to(&self, viewer: CharId, name: &PlayerName) -> Option<CharId> {
        self.online(name).filter(|&id| !sight::is_wizinvis_to(&self.world, viewer, id))
    }

    pub fn tell_named(&mut self, name: &PlayerName, text: impl Into<Text>) {
        if let Some(id) = self.world.player_named(name) {
            self.tell(id, text.into());
        }
    }

    /// Like `tell_named`, but a player who has no link is told at their next login.
    pub fn tell_now_or_later(&mut self, name: &PlayerName, text: Text) {
        match self.online(name) {
            Some(id) => self.tell(id, text),
            None => self.announce(Happening::Missed { reader: name, news: text.as_str() }),
        }
    }

    /// Whether the character's client takes updates of the game's state.
    pub fn is_subscribed(&self, me: CharId) -> bool {
        let session = self.link_of(me).and_then(|link| self.sessions.all.get(&link));
        session.is_some_and(|session| session.is_subscribed)
    }

    /// Sends output to a connection and to whoever snoops on it. A new prompt follows at the end of the event.
    pub fn send(&mut self, connection: ConnectionId, output: impl Into<Output>) {
        let mut output = output.into();
        if !matches!(output, Output::Update(_)) {
            self.sessions.owe_prompt(connection);
            control::relay(self, connection, &output);
            self.fit_to_client(connection, &mut output);
        }
        self.send_quietly(connection, output);
    }

    /// Like `send`, for a line that someone has said. A crowd may hear it, so it costs no fresh look at their state.
    pub fn send_talk(&mut self, connection: ConnectionId, line: Text) {
        let session = self.sessions.all.get(&connection);
        let has_other_news = session.is_none_or(|session| session.owed_prompt && !session.has_only_listened);
        self.send(connection, line);
        if !has_other_news {
            self.sessions.of(connection).has_only_listened = true;
        }
    }

    /// Marks the links for a client that shows them, and keeps a page's text in case the page misses it.
    fn fit_to_client(&mut self, connection: ConnectionId, output: &mut Output) {
        let Some(session) = self.sessions.all.get_mut(&connection) else { return };
        if session.takes_links
            && session.character.is_some()
            && let Output::Line(text) | Output::Prose(text) = output
            && let Some(marked) = with_links(text, &self.link_verbs)
        {
            *text = marked;
        }
        if let Some(page) = &mut session.page {
            page.note_sent(self.wall, output.clone());
        }
    }

    /// Sends output that shows nothing, and so needs no new prompt.
    pub fn send_quietly(&mut self, connection: ConnectionId, output: Output) {
        self.effects.push(Effect::Send(connection, output));
    }

    /// Tells each listener a line of talk, which a client may also want for a window of its own.
    pub fn chat(&mut self, listeners: impl IntoIterator<Item = CharId>, channel: &str, talker: &str, line: Text) {
        let line = line.capitalised();
        for listener in listeners {
            if let Some(connection) = self.link_of(listener) {
                self.send_talk(connection, line.clone());
            }
            self.note_chat(listener, channel, talker, &line);
        }
    }

    /// Like `chat`, with a line that is made from the talker's name. Staff are "Someone" to those whom they hide from.
    pub fn chat_from(&mut self, talker: CharId, listeners: Vec<CharId>, forum: Forum, line: impl Fn(&str) -> Text) {
        let (unaware, aware): (Vec<CharId>, Vec<CharId>) =
            listeners.iter().partition(|&&listener| sight::is_wizinvis_to(&self.world, listener, talker));
        let name = words::capitalised(self.world[talker].name());
        let mut remembered = line(&name);
        self.chat(aware, forum.name(), &name, remembered.clone());
        if self.world[talker].is_wizinvis() {
            remembered = line("Someone");
            self.chat(unaware, forum.name(), "Someone", remembered.clone());
        }
        self.announce(Happening::Chatted { who: talker, forum, listeners: &listeners, line: remembered.as_str() });
    }

    /// Sends a line of talk to the chat window of the listener's client, if it takes updates.
    pub fn note_chat(&mut self, listener: CharId, channel: &str, talker: &str, line: &Text) {
        if self.is_subscribed(listener) {
            let chat = Chat { channel: channel.into(), talker: talker.into(), text: line.as_str().into() };
            self.tell(listener, Update::Chat(chat));
        }
    }

    /// Sends output to a character. It does nothing for a mobile, or for a player whose link is lost.
    pub fn tell(&mut self, id: CharId, output: impl Into<Output>) {
        if let Some(connection) = self.link_of(id) {
            self.send(connection, output);
        }
    }

    /// Like `tell`, but whoever snoops is not shown it.
    pub fn tell_in_private(&mut self, id: CharId, output: impl Into<Output>) {
        if let Some(connection) = self.link_of(id) {
            self.sessions.owe_prompt(connection);
            self.send_quietly(connection, output.into());
        }
    }

    /// Like `tell`, but it returns success, so that a handler can end with it.
    pub fn reply(&mut self, id: CharId, output: impl Into<Output>) -> Outcome {
        self.tell(id, output);
        Ok(())
    }

    pub fn tell_each(&mut self, ids: Vec<CharId>, text: impl Into<Text>) {
        let text = text.into().capitalised();
        for id in ids {
            self.tell(id, text.clone());
        }
    }

    /// Those in the room who are awake and have a player behind them.
    pub fn awake_players_in(&self, room: RoomId) -> Vec<CharId> {
        let people = self.world[room].people().iter().copied();
        people.filter(|&id| self.world[id].is_awake() && self.is_played(id)).collect()
    }

    /// Whether a player is in this body. One who has switched is in the mobile, and not in their own.
    fn is_played(&self, id: CharId) -> bool {
        if self.world[id].is_player() { self.acting(id) == id } else { self.puppeteer_of(id).is_some() }
    }

    pub fn tell_room(&mut self, room: RoomId, text: impl Into<Text>) {
        self.tell_each(self.awake_players_in(room), text);
    }

    pub fn tell_everyone(&mut self, text: impl Into<Text>) {
        self.tell_each(self.world.players().collect(), text);
    }

    pub fn tell_staff(&mut self, text: impl Into<Text>) {
        let staff = self.world.players().filter(|&id| self.world[id].rank().is_staff()).collect();
        self.tell_each(staff, text);
    }

    /// Tells why something was refused, if it was.
    pub fn report(&mut self, id: CharId, outcome: Outcome) {
        if let Err(Refusal::Because(reason)) = outcome {
            self.tell(id, Text::from(reason).capitalised().advice());
        }
    }
}
