//! What the game has for one connection. Adding to it never waits, so a slow client delays nobody.

use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::text::Output;

/// A bounded queue of output, which the server fills and the connection's task empties.
pub struct Outbox {
    state: Mutex<State>,
    changed: Notify,
    /// The most that may wait, by `Output::weight`, before the client is dropped.
    limit: usize,
}

#[derive(Default)]
struct State {
    queue: Vec<Output>,
    weight: usize,
    lines_taken: usize,
    ending: Option<Ending>,
}

/// How a connection is to end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// Send what is left, then hang up.
    Close,
    /// The client has stopped reading: hang up now.
    Overflow,
    /// Send what is left, then give the socket back for a copyover.
    HandOver,
}

/// All that a connection's task takes from its outbox at one time.
pub(super) struct Collected {
    pub outputs: Vec<Output>,
    /// How many lines of input the game has used up since the last collection.
    pub lines_taken: usize,
    pub ending: Option<Ending>,
}

impl Outbox {
    pub(super) fn new(limit: usize) -> Outbox {
        Outbox { state: Mutex::default(), changed: Notify::new(), limit }
    }

    pub fn send(&self, output: Output) {
        self.update(|state| {
            // The limit is checked before adding, so that one long answer is never mistaken for a backlog.
            if state.weight > self.limit {
                *state = State { ending: Some(Ending::Overflow), ..State::default() };
            }
            if state.ending.is_none() {
                state.weight += output.weight();
                state.queue.push(output);
            }
        });
    }

    /// Notes that the game has used up a line of input, so that the connection may read another.
    pub fn line_taken(&self) {
        self.update(|state| state.lines_taken += 1);
    }

    pub fn close(&self) {
        self.end(Ending::Close);
    }

    pub fn hand_over(&self) {
        self.end(Ending::HandOver);
    }

    /// The first ending stands.
    fn end(&self, ending: Ending) {
        self.update(|state| {
            state.ending.get_or_insert(ending);
        });
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock());
        self.changed.notify_one();
    }

    /// Output is left here while the socket is busy, so that the backlog counts against the limit.
    pub(super) fn collect(&self, socket_is_free: bool) -> Collected {
        let mut state = self.state.lock();
        let mut outputs = Vec::new();
        if socket_is_free || state.ending.is_some() {
            state.weight = 0;
            outputs = std::mem::take(&mut state.queue);
        }
        Collected { outputs, lines_taken: std::mem::take(&mut state.lines_taken), ending: state.ending }
    }

    pub(super) async fn changed(&self) {
        self.changed.notified().await;
    }
}
