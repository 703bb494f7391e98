//! Connections as the game sees them, and hanging up on them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::IpAddr;

use super::dialog::Dialog;
use super::{Effect, Game, Happening, Personal, Request, Scene, Timer};
use crate::rules::{Span, WallTime};
use crate::text::{ConnectionId, Input, Text, Transport, Window};
use crate::world::CharId;

#[derive(Default)]
pub struct Sessions {
    pub all: BTreeMap<ConnectionId, Session>,
    /// May be able to run a line now.
    pub ready: BTreeSet<ConnectionId>,
    /// Held back by a wait state or by the rate, and looked at again each pulse.
    pub stalled: BTreeSet<ConnectionId>,
    pub owed_prompts: Vec<ConnectionId>,
    /// When each connection arrived, oldest first, until its time to log in is up.
    pub arrivals: VecDeque<(WallTime, ConnectionId)>,
    /// Lines are numbered as they arrive, from all connections together.
    pub lines_received: u64,
    pub running_line: u64,
}

/// A connection, as the staff see it.
pub struct Caller {
    pub connection: ConnectionId,
    pub address: IpAddr,
    pub transport: Transport,
    pub character: Option<CharId>,
}

pub struct Session {
    pub address: IpAddr,
    pub transport: Transport,
    pub character: Option<CharId>,
    /// A question that the next line answers, in place of being a command.
    pub dialog: Option<Dialog>,
    pub queue: VecDeque<(u64, Queued)>,
    /// How many answers and commits it waits for. Nothing runs and no prompt is shown meanwhile.
    pub waiting: u32,
    pub input_ended: bool,
    pub owed_prompt: bool,
    pub is_subscribed: bool,
    pub has_screen_reader: bool,
    /// From a client that logs in for its player, until the name has been looked up.
    pub offered_password: Option<crate::text::Secret>,
    pub window: Window,
    /// Commands used of the last second's allowance, in thousandths, and when that was counted.
    pub spent: (u64, WallTime),
    pub last_line: String,
    pub unread: VecDeque<Text>,
}

pub enum Queued {
    Typed(Input),
    /// From an alias, and so not expanded again.
    Expanded(String),
}

impl Sessions {
    pub fn owe_prompt(&mut self, connection: ConnectionId) {
        if self.all.get_mut(&connection).is_some_and(|session| !std::mem::replace(&mut session.owed_prompt, true)) {
            self.owed_prompts.push(connection);
        }
    }

    pub fn lines_received(&self) -> u64 {
        self.lines_received
    }

    /// The number of the line that is being run, which may have been typed long ago.
    pub fn running_line(&self) -> u64 {
        self.running_line
    }

    pub fn callers(&self) -> impl Iterator<Item = Caller> {
        self.all.iter().map(|(&connection, &Session { address, transport, character, .. })| Caller {
            connection,
            address,
            transport,
            character,
        })
    }

    /// Whether it has typed something that has not had its effect yet.
    pub fn has_pending_input(&self, connection: ConnectionId) -> bool {
        self.all.get(&connection).is_some_and(|session| {
            !session.queue.is_empty() || (session.character.is_some() && session.dialog.is_some())
        })
    }

    pub fn wait(&mut self, connection: ConnectionId) {
        if let Some(session) = self.all.get_mut(&connection) {
            session.waiting += 1;
        }
    }

    pub fn resume(&mut self, connection: ConnectionId) {
        if let Some(session) = self.all.get_mut(&connection) {
            session.waiting = session.waiting.saturating_sub(1);
            self.ready.insert(connection);
            self.owe_prompt(connection);
        }
    }

    /// Only for a connection that is known to be open.
    pub fn of(&mut self, connection: ConnectionId) -> &mut Session {
        self.all.get_mut(&connection).expect("the connection is open")
    }
}

/// The character, if there is one, stays in the world for a while.
pub fn disconnect(game: &mut Game, connection: ConnectionId) {
    if let Some(id) = game.sessions.all.remove(&connection).and_then(|session| session.character) {
        lose_link(game, id);
    }
}

pub fn close(game: &mut Game, connection: ConnectionId, last_words: impl Into<Text>) {
    say_goodbye(game, connection, last_words.into(), game.saving.is_stopping());
    disconnect(game, connection);
}

/// Hangs up, and leaves the session and its character as they are.
pub fn say_goodbye(game: &mut Game, connection: ConnectionId, last_words: Text, may_return: bool) {
    let goodbye = crate::text::update::Goodbye { reason: last_words.as_str().into(), may_return };
    game.send(connection, last_words);
    game.send(connection, crate::text::update::Update::Goodbye(goodbye));
    game.effects.push(Effect::Close(connection));
}

pub fn ask(game: &mut Game, connection: ConnectionId, request: Request) {
    game.sessions.wait(connection);
    game.effects.push(Effect::Ask(connection, request));
}

fn lose_link(game: &mut Game, me: CharId) {
    let now = game.world.now;
    let Some(player) = game.world.player_mut(me) else { return };
    (player.visit.link, player.visit.link_lost_at) = (None, now);
    tracing::info!(name = %player.name, "link lost");

    Scene::of(me).tell_watchers(game, "$n has lost $s link.");
    game.announce(Happening::LostLink(me));
    game.after(Span::minutes(game.settings.game.linkdead_minutes), Timer::Character(me, Personal::LinkLost));
}
