//! What the server and one connection's task share. The task only moves bytes. The server decodes and encodes them, so
//! it knows what each client costs, and nothing that it does here ever waits.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Notify, Semaphore};
use tokio::time::{Instant, timeout_at};

use super::Received;
use super::codec::{Codec, Decoded};
use super::gate::Pass;
use super::meter::{Meter, cost};
use super::outbox::{Cause, Outbox};
use super::terminal::Agreed;
use crate::rules::Network;
use crate::text::{Notice, Output};

/// With this many lines waiting in the game we take no more, which loses nothing: TCP holds the rest.
const MAX_LINES_AHEAD: usize = 100;
/// A client that is too far behind, and takes no byte for this long, has stopped reading.
const STALL_TIME: Duration = Duration::from_secs(20);
/// How long a client has to take its last words.
pub(super) const FAREWELL_TIME: Duration = Duration::from_secs(2);

/// One connection, of any transport.
pub struct Link {
    pub meter: Arc<Meter>,
    /// Where it comes from, if addresses are limited.
    pub household: Option<Network>,
    /// The turn at hashing a password that all the connections from this address share, if addresses are limited.
    pub hashing: Option<Arc<Semaphore>>,
    state: Mutex<State>,
    inbox_emptied: Notify,
    output_added: Notify,
    /// The client has fallen behind, or the connection is ending.
    clock_started: Notify,
}

struct State {
    /// The bytes of one read, or of one message from the page.
    inbox: VecDeque<u8>,
    lines_ahead: usize,
    outbox: Outbox,
    ending: Option<(Ending, Instant)>,
}

/// How a connection ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// All has been sent, and it is time to hang up.
    Close,
    /// All has been sent, and the socket is wanted for a copyover.
    HandOver,
    /// The client has stopped reading.
    Stalled,
    /// The connection has failed, or did not take its last words in time.
    Lost,
}

/// The server's side.
impl Link {
    /// What the game would have heard from this client by now.
    pub fn known(&self) -> Vec<Notice> {
        self.state.lock().outbox.codec.known()
    }

    /// Whether the client must take some of its answers before it gets another turn.
    pub fn is_choked(&self) -> bool {
        self.state.lock().outbox.is_choked()
    }

    /// Whether the server has yet to take some of what the client has sent.
    pub fn has_unread(&self) -> bool {
        !self.state.lock().inbox.is_empty()
    }

    /// Whether there is input that the game has room for.
    pub fn has_input(&self) -> bool {
        let state = self.state.lock();
        !state.inbox.is_empty() && state.lines_ahead < MAX_LINES_AHEAD && state.ending.is_none()
    }

    /// Decodes one message at most, and returns it if it is for the game.
    pub fn receive(&self) -> Option<Received> {
        let mut state = self.state.lock();
        let State { inbox, outbox, lines_ahead, .. } = &mut *state;
        let (decoded, answer_bytes) = outbox.with_codec(Cause::Own, |codec| codec.decode(inbox));
        if inbox.is_empty() {
            self.inbox_emptied.notify_one();
        }
        if outbox.backlog() > 0 {
            self.output_added.notify_one();
        }
        let for_message = if matches!(decoded, Decoded::Part) { Duration::ZERO } else { cost::MESSAGE };
        self.meter.charge(for_message + cost::of_sending(answer_bytes));

        let Decoded::ForTheGame(received) = decoded else { return None };
        if matches!(received, Received::Line(_)) {
            *lines_ahead += 1;
        }
        Some(received)
    }

    /// Notes that the game has used up a line of input, so that there is room for another.
    pub fn line_taken(&self) {
        let mut state = self.state.lock();
        state.lines_ahead = state.lines_ahead.saturating_sub(1);
    }

    /// Queues an output, and returns the work that sending it will take, for whoever caused it to pay.
    pub fn send(&self, output: Output, cause: Cause) -> Duration {
        let mut state = self.state.lock();
        if state.ending.is_some() {
            return Duration::ZERO;
        }
        let was_idle = state.outbox.backlog() == 0;
        let was_behind = state.outbox.is_behind();
        let bytes = state.outbox.add(output, cause, self.meter.blocked_since().is_some());
        if state.outbox.is_behind() != was_behind || state.outbox.is_hopeless() {
            self.clock_started.notify_one();
        }
        if was_idle && bytes > 0 {
            self.output_added.notify_one();
            return cost::CALL + cost::of_sending(bytes);
        }
        cost::of_sending(bytes)
    }

    pub fn close(&self) {
        self.end(Ending::Close);
    }

    pub fn hand_over(&self) {
        self.end(Ending::HandOver);
    }

    /// The first ending stands.
    fn end(&self, ending: Ending) {
        let mut state = self.state.lock();
        if state.ending.is_none() {
            state.ending = Some((ending, Instant::now()));
            state.outbox.finish();
            self.output_added.notify_one();
            self.clock_started.notify_one();
        }
    }
}

/// The side of the connection's task.
impl Link {
    pub(super) fn new(codec: Codec, meter: Arc<Meter>, pass: &Pass) -> Arc<Link> {
        let outbox = Outbox::new(codec, pass.outbox_limit());
        Arc::new(Link {
            meter,
            household: pass.household(),
            hashing: pass.hashing.clone(),
            state: Mutex::new(State { inbox: VecDeque::new(), lines_ahead: 0, outbox, ending: None }),
            inbox_emptied: Notify::new(),
            output_added: Notify::new(),
            clock_started: Notify::new(),
        })
    }

    /// Waits until the server has taken all that was delivered.
    pub(super) async fn wants_input(&self) {
        while !self.state.lock().inbox.is_empty() {
            self.inbox_emptied.notified().await;
        }
    }

    pub(super) fn deliver(&self, bytes: &[u8]) {
        self.state.lock().inbox.extend(bytes);
    }

    /// Waits for bytes to write. Once the server has ended the connection and none are left, it gives the ending.
    pub(super) async fn next_piece(&self) -> Result<Vec<u8>, Ending> {
        loop {
            if let Some(next) = self.piece_or_ending() {
                return next;
            }
            self.output_added.notified().await;
        }
    }

    fn piece_or_ending(&self) -> Option<Result<Vec<u8>, Ending>> {
        let mut state = self.state.lock();
        match state.outbox.next_piece() {
            Some(piece) => Some(Ok(piece)),
            None => state.ending.map(|(ending, _)| Err(ending)),
        }
    }

    /// Notes that a piece has gone, and returns whether that lets the client have turns again.
    pub(super) fn written(&self, bytes: usize) -> bool {
        let outbox = &mut self.state.lock().outbox;
        let was_choked = outbox.is_choked();
        outbox.written(bytes);
        was_choked && !outbox.is_choked()
    }

    /// Waits until there is no more point in writing to the client.
    pub(super) async fn given_up(&self) -> Ending {
        loop {
            match self.deadline() {
                None => self.clock_started.notified().await,
                Some((ending, deadline)) if deadline <= Instant::now() => return ending,
                Some((_, deadline)) => drop(Box::pin(timeout_at(deadline, self.clock_started.notified())).await),
            }
        }
    }

    /// How and when the connection is given up, if nothing changes.
    fn deadline(&self) -> Option<(Ending, Instant)> {
        let state = self.state.lock();
        if let Some((_, since)) = state.ending {
            return Some((Ending::Lost, since + FAREWELL_TIME));
        }
        if !state.outbox.is_behind() {
            return None;
        }
        if state.outbox.is_hopeless() {
            return Some((Ending::Stalled, Instant::now()));
        }
        let since = self.meter.blocked_since().unwrap_or_else(Instant::now);
        Some((Ending::Stalled, since + STALL_TIME))
    }

    /// What a telnet client has agreed to, for a copyover, and whether it has typed anything that will be lost.
    pub(super) fn agreed(&self) -> Option<(Agreed, bool)> {
        let state = self.state.lock();
        let Codec::Telnet(terminal) = &state.outbox.codec else { return None };
        let (agreed, has_half_a_line) = terminal.agreed();
        let has_unread_text = state.inbox.iter().any(u8::is_ascii_graphic);
        Some((agreed, has_half_a_line || has_unread_text))
    }
}
