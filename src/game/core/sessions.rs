//! Connections as the game sees them, and hanging up on them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;

use enumset::EnumSet;

use super::dialog::Dialog;
use super::numbering::Shown;
use super::page_link::PageLink;
use super::{CharacterTimer, Effect, Game, Happening, Request, Scene, Timer};
use crate::area::RoomProto;
use crate::rules::{Direction, Span, Vnum, WallTime};
use crate::text::update::{Goodbye, Status, Update, Vitals};
use crate::text::{ConnectionId, Input, Secret, Text, Transport, Window};
use crate::world::{CharId, RoomId};

/// All the open connections, and which of them need attention.
#[derive(Default)]
pub struct Sessions {
    pub all: BTreeMap<ConnectionId, Session>,
    /// The connections that may be able to run a line now.
    pub ready: BTreeSet<ConnectionId>,
    /// The connections that a wait state or the rate limit holds back. They are looked at again each pulse.
    pub stalled: BTreeSet<ConnectionId>,
    pub owed_prompts: Vec<ConnectionId>,
    /// When each connection arrived, oldest first, until its time to log in is up.
    pub arrivals: VecDeque<(WallTime, ConnectionId)>,
    /// Lines are numbered as they arrive, from all connections together.
    pub lines_received: u64,
    pub running_line: u64,
}

/// A connection, as the staff see it.
pub struct ConnectionInfo {
    pub connection: ConnectionId,
    pub address: IpAddr,
    pub transport: Transport,
    pub character: Option<CharId>,
}

/// The game's state for one connection.
pub struct Session {
    pub address: IpAddr,
    pub transport: Transport,
    pub character: Option<CharId>,
    /// A question that the next line answers, in place of being a command.
    pub dialog: Option<Dialog>,
    pub queue: VecDeque<QueuedLine>,
    /// So many lines at the front of the queue may run even in a wait state.
    pub reflexes: usize,
    /// How many answers and commits it waits for. Nothing runs and no prompt is shown meanwhile.
    pub waiting: u32,
    pub input_ended: bool,
    pub owed_prompt: bool,
    /// Whether the client takes updates of the game's state.
    pub is_subscribed: bool,
    pub drawn: Drawn,
    /// Since its last prompt it has been sent nothing but others' talk, which changes nothing that a client draws.
    pub has_only_listened: bool,
    pub has_screen_reader: bool,
    pub takes_links: bool,
    /// Only the browser's page has this.
    pub page: Option<Box<PageLink>>,
    /// The password from a client that logs in for its player. It is kept until the name has been looked up.
    pub offered_password: Option<Secret>,
    pub window: Window,
    pub rate_limit: RateLimit,
    /// The lines that `!` can repeat, newest first.
    pub history: VecDeque<String>,
    /// The lines that the pager has yet to show.
    pub unread: VecDeque<Text>,
    pub shown: Shown,
}

impl Session {
    /// A new connection, which is about to be asked for a name.
    pub fn new(address: IpAddr, transport: Transport, now: WallTime) -> Session {
        Session {
            address,
            transport,
            character: None,
            dialog: Some(Dialog::Name),
            queue: VecDeque::new(),
            reflexes: 0,
            waiting: 0,
            input_ended: false,
            owed_prompt: false,
            is_subscribed: false,
            drawn: Drawn::default(),
            has_only_listened: false,
            has_screen_reader: false,
            takes_links: false,
            page: None,
            offered_password: None,
            window: Window::default(),
            rate_limit: RateLimit { spent: 0, counted_at: now },
            history: VecDeque::new(),
            unread: VecDeque::new(),
            shown: Shown::default(),
        }
    }
}

/// What a client was last sent to draw, or what that was made from, so that no prompt makes the same update again.
#[derive(Default)]
pub struct Drawn {
    pub vitals: Option<Vitals>,
    pub status: Option<Status>,
    pub room: Option<RoomView>,
    pub items: Option<Listed>,
}

/// All that a client's picture of its room depends on.
pub struct RoomView {
    pub proto: Arc<RoomProto>,
    /// It is `None` where the player cannot see.
    pub exits: Option<EnumSet<Direction>>,
}

/// A prototype never changes, so its address stands for all that is in it.
impl PartialEq for RoomView {
    fn eq(&self, other: &RoomView) -> bool {
        Arc::ptr_eq(&self.proto, &other.proto) && self.exits == other.exits
    }
}

/// All that a client's lists of items depend on. While it stays the same, they need not be made again.
#[derive(PartialEq)]
pub struct Listed {
    pub room: RoomId,
    pub floor_changes: u64,
    pub own_changes: u64,
    pub has_light: bool,
    pub sees_invisible: bool,
    /// The mobiles in sight, with their vnums, since a script can change what one is.
    pub mobiles: Vec<(CharId, Option<Vnum>)>,
}

/// A line that waits its turn to run.
pub struct QueuedLine {
    /// Its place among all the lines received. The lines of an alias share the number of the one that was typed.
    pub number: u64,
    pub line: Line,
}

/// A line of input, by where it came from.
pub enum Line {
    Typed(Input),
    /// It came from an alias, and so is not expanded again.
    Expanded(String),
}

impl Line {
    pub fn is_typed(&self) -> bool {
        matches!(self, Line::Typed(_))
    }
}

/// A leaky bucket that limits a connection's commands. A second's worth may come in one burst.
pub struct RateLimit {
    /// How much of the allowance is used, in thousandths of a command.
    spent: u64,
    counted_at: WallTime,
}

impl RateLimit {
    const COST_OF_COMMAND: u64 = 1000;

    /// Whether a command may run now, in which case it is counted. A rate of 0 is no limit.
    pub fn allow(&mut self, now: WallTime, per_second: u32) -> bool {
        let rate = u64::from(per_second);
        let regained = now.millis_since(self.counted_at).saturating_mul(rate);
        self.spent = self.spent.saturating_sub(regained);
        self.counted_at = now;

        let has_room = self.spent + Self::COST_OF_COMMAND <= rate * Self::COST_OF_COMMAND;
        if has_room {
            self.spent += Self::COST_OF_COMMAND;
        }
        has_room || rate == 0
    }
}

impl Sessions {
    pub fn owe_prompt(&mut self, connection: ConnectionId) {
        let Some(session) = self.all.get_mut(&connection) else { return };
        session.has_only_listened = false;
        if !session.owed_prompt {
            session.owed_prompt = true;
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

    pub fn connections(&self) -> impl Iterator<Item = ConnectionInfo> {
        self.all.iter().map(|(&connection, session)| ConnectionInfo {
            connection,
            address: session.address,
            transport: session.transport,
            character: session.character,
        })
    }

    /// Whether something has been typed on the connection that has not had its effect yet.
    pub fn has_pending_input(&self, connection: ConnectionId) -> bool {
        let Some(session) = self.all.get(&connection) else { return false };
        let is_in_dialog = session.character.is_some() && session.dialog.is_some();
        !session.queue.is_empty() || is_in_dialog
    }

    /// Whether the connection has a line to run or an end to come to, and waits for no answer.
    pub fn has_work(&self, connection: ConnectionId) -> bool {
        let Some(session) = self.all.get(&connection) else { return false };
        session.waiting == 0 && (!session.queue.is_empty() || session.input_ended)
    }

    /// Holds back the connection's lines and prompts until a matching `resume`.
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

    /// The session of a connection that is known to be open. It panics for any other.
    pub fn of(&mut self, connection: ConnectionId) -> &mut Session {
        self.all.get_mut(&connection).expect("the connection is open")
    }
}

/// Forgets a connection. Its character, if there is one, stays in the world for a while.
pub fn disconnect(game: &mut Game, connection: ConnectionId) {
    let Some(session) = game.sessions.all.remove(&connection) else { return };
    if let Some(me) = session.character {
        lose_link(game, me);
    }
}

/// Hangs up on a connection and forgets it.
pub fn close(game: &mut Game, connection: ConnectionId, last_words: impl Into<Text>) {
    let may_return = game.saving.is_stopping();
    say_goodbye(game, connection, last_words.into(), may_return);
    disconnect(game, connection);
}

/// Hangs up, and leaves the session and its character as they are.
pub(super) fn say_goodbye(game: &mut Game, connection: ConnectionId, last_words: Text, may_return: bool) {
    let goodbye = Goodbye { reason: last_words.as_str().into(), may_return };
    game.send(connection, last_words);
    game.send(connection, Update::Goodbye(goodbye));
    game.effects.push(Effect::Close(connection));
}

/// Asks the server for slow work. The connection waits for the answer.
pub fn ask(game: &mut Game, connection: ConnectionId, request: Request) {
    game.sessions.wait(connection);
    game.effects.push(Effect::Ask(connection, request));
}

fn lose_link(game: &mut Game, me: CharId) {
    let now = game.world.now;
    let Some(player) = game.world.player_mut(me) else { return };
    player.visit.link = None;
    player.visit.link_lost_at = now;
    tracing::info!(name = %player.name, "link lost");

    Scene::of(me).tell_watchers(game, "$n has lost $s link.");
    game.announce(Happening::LostLink(me));
    let grace = Span::minutes(game.settings.game.linkdead_minutes);
    game.after(grace, Timer::Character(me, CharacterTimer::LinkLost));
}
