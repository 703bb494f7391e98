//! Connections as the game sees them: a queue of lines, run in order as fast as is fair.

pub mod clients;
pub mod composing;
pub mod deletion;
pub mod dialog;
pub mod idling;
mod login;
pub mod pager;
pub mod password;
pub mod presence;
pub mod prompt;
pub mod state;
pub mod throttle;
mod typing;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::IpAddr;

use dialog::Dialog;
pub use dialog::answer;

use super::{Effect, Game, Request};
use crate::rules::WallTime;
use crate::text::{Arrival, ConnectionId, Input, Seat, Style, Text, Transport, Window};
use crate::world::CharId;

#[derive(Default)]
pub struct Sessions {
    all: BTreeMap<ConnectionId, Session>,
    /// May be able to run a line now.
    ready: BTreeSet<ConnectionId>,
    /// Held back by a wait state or by the rate, and looked at again each pulse.
    stalled: BTreeSet<ConnectionId>,
    owed_prompts: Vec<ConnectionId>,
    /// When each connection arrived, oldest first, until its time to log in is up.
    arrivals: VecDeque<(WallTime, ConnectionId)>,
    /// Lines are numbered as they arrive, from all connections together.
    lines_received: u64,
    running_line: u64,
}

/// A connection, as the staff see it.
pub struct Caller {
    pub connection: ConnectionId,
    pub address: IpAddr,
    pub transport: Transport,
    pub character: Option<CharId>,
}

struct Session {
    address: IpAddr,
    transport: Transport,
    character: Option<CharId>,
    /// A question that the next line answers, in place of being a command.
    dialog: Option<Dialog>,
    queue: VecDeque<(u64, Queued)>,
    /// How many answers and commits it waits for. Nothing runs and no prompt is shown meanwhile.
    waiting: u32,
    input_ended: bool,
    owed_prompt: bool,
    is_subscribed: bool,
    has_screen_reader: bool,
    /// From a client that logs in for its player, until the name has been looked up.
    offered_password: Option<super::Secret>,
    window: Window,
    /// Commands used of the last second's allowance, in thousandths, and when that was counted.
    spent: (u64, WallTime),
    last_line: String,
    unread: VecDeque<Text>,
}

enum Queued {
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
    fn of(&mut self, connection: ConnectionId) -> &mut Session {
        self.all.get_mut(&connection).expect("the connection is open")
    }
}

pub fn connect(game: &mut Game, connection: ConnectionId, Arrival { address, transport, seat }: Arrival) {
    if game.saving.is_stopping() {
        return close(game, connection, "The game is shutting down. Please try again later.");
    }
    let session = Session {
        address,
        transport,
        character: None,
        dialog: Some(Dialog::Name),
        queue: VecDeque::new(),
        waiting: 0,
        input_ended: false,
        owed_prompt: false,
        is_subscribed: false,
        has_screen_reader: false,
        offered_password: None,
        window: Window::default(),
        spent: (0, game.wall),
        last_line: String::new(),
        unread: VecDeque::new(),
    };
    game.sessions.all.insert(connection, session);
    game.sessions.arrivals.push_back((game.wall, connection));
    let Some(Seat { player, has_lost_input }) = seat else { return login::greet(game, connection) };
    if has_lost_input {
        game.send(connection, Style::Notice.on("What you typed last was not carried out. Please type it again."));
    }
    match player {
        Some(name) => {
            ask(game, connection, Request::Player(name.clone()));
            game.sessions.of(connection).dialog = Some(Dialog::Returning(name));
        }
        None => game.send(connection, "The game is back. Please start again with your name."),
    }
}

/// The character, if there is one, stays in the world for a while.
pub fn disconnect(game: &mut Game, connection: ConnectionId) {
    if let Some(id) = game.sessions.all.remove(&connection).and_then(|session| session.character) {
        presence::lose_link(game, id);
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

pub fn end_input(game: &mut Game, connection: ConnectionId) {
    if let Some(session) = game.sessions.all.get_mut(&connection) {
        session.input_ended = true;
        game.sessions.ready.insert(connection);
    }
}

pub fn receive(game: &mut Game, connection: ConnectionId, input: Input) {
    let Some(session) = game.sessions.all.get_mut(&connection) else { return };
    if session.dialog.is_none() && input.line.trim() == "--" {
        return typing::cancel_queue(game, connection);
    }
    game.sessions.lines_received += 1;
    session.queue.push_back((game.sessions.lines_received, Queued::Typed(input)));
    game.sessions.ready.insert(connection);
}

pub fn pulse(game: &mut Game) {
    let Sessions { ready, stalled, .. } = &mut game.sessions;
    ready.append(stalled);
    let allowed = u64::from(game.settings.limits.login_seconds) * 1000;
    while let Some(&(_, connection)) =
        game.sessions.arrivals.front().filter(|(at, _)| game.wall.millis_since(*at) >= allowed)
    {
        game.sessions.arrivals.pop_front();
        if game
            .sessions
            .all
            .get(&connection)
            .is_some_and(|session| session.character.is_none() && session.dialog.is_some())
        {
            close(game, connection, "You took too long to log in. Connect again when you are ready.");
        }
    }
}

pub fn run_ready_lines(game: &mut Game) {
    while let Some(connection) = game.sessions.ready.pop_first() {
        while let Some(queued) = next_line(game, connection) {
            game.sessions.owe_prompt(connection);
            if !game.guarded(|game| typing::run(game, connection, queued)) {
                game.send(connection, Style::Bad.on("That command ran into a bug, which has been logged."));
            }
            super::scripts::settle(game);
            send_prompt(game, connection);
        }
    }
}

/// Takes the next line from the queue, if it may run now.
fn next_line(game: &mut Game, connection: ConnectionId) -> Option<Queued> {
    let session =
        game.sessions.all.get_mut(&connection).filter(|session| session.waiting == 0 && !game.saving.is_stopping())?;
    if session.queue.is_empty() {
        if session.input_ended {
            game.effects.push(Effect::Close(connection));
            disconnect(game, connection);
        }
        return None;
    }
    let is_lagged = session.character.is_some_and(|id| game.world[id].ready_at > game.world.now);
    let is_composing = matches!(session.dialog, Some(Dialog::Composing(_)));
    let rate = game.settings.limits.commands_per_second.saturating_mul(if is_composing { 20 } else { 1 });
    if is_lagged || !session.take_turn(game.wall, rate) {
        game.sessions.stalled.insert(connection);
        return None;
    }
    let (number, queued) = session.queue.pop_front()?;
    game.sessions.running_line = number;
    if matches!(queued, Queued::Typed(_)) {
        game.effects.push(Effect::LineTaken(connection));
    }
    Some(queued)
}

impl Session {
    /// A second's worth may come in one burst. A rate of 0 is no limit.
    fn take_turn(&mut self, now: WallTime, per_second: u32) -> bool {
        let (rate, (spent, counted_at)) = (u64::from(per_second), self.spent);
        let spent = spent.saturating_sub(now.millis_since(counted_at).saturating_mul(rate));
        let allowed = spent + 1000 <= rate * 1000;
        self.spent = (if allowed { spent + 1000 } else { spent }, now);
        allowed || rate == 0
    }
}

pub fn send_prompts(game: &mut Game) {
    while let Some(connection) = game.sessions.owed_prompts.pop() {
        send_prompt(game, connection);
    }
}

fn send_prompt(game: &mut Game, connection: ConnectionId) {
    let Some(session) = game.sessions.all.get_mut(&connection) else { return };
    if std::mem::take(&mut session.owed_prompt) && session.waiting == 0 && !game.saving.is_stopping() {
        prompt::send(game, connection);
    }
}

fn ask(game: &mut Game, connection: ConnectionId, request: Request) {
    game.sessions.wait(connection);
    game.effects.push(Effect::Ask(connection, request));
}
