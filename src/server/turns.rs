//! Whose input is acted on next. Whoever owes least goes first, so a flood delays only those who send it.
//! Addresses also take turns, since many connections that begin a flood together do not owe anything yet.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;
use tokio::time::{Instant, sleep_until};

use crate::net::Link;
use crate::rules::Network;
use crate::text::ConnectionId;

/// How far down the queue a client of another address is looked for. It is more than an address usually has.
const MOST_PASSED_OVER: usize = 32;

/// The open connections, and the queue of those that have something to be done.
#[derive(Default)]
pub struct Turns {
    clients: HashMap<ConnectionId, Client>,
    /// Each is filed under the time from which its meter lets it be served.
    queue: BTreeSet<(Instant, ConnectionId)>,
    last_served: Option<Network>,
}

struct Client {
    link: Arc<Link>,
    /// The time under which it is in the queue, if it is.
    queued_under: Option<Instant>,
    /// The game has a line of this client's that may be able to run.
    has_line: bool,
}

impl Turns {
    pub fn add(&mut self, id: ConnectionId, link: Arc<Link>) {
        self.clients.insert(id, Client { link, queued_under: None, has_line: false });
    }

    pub fn remove(&mut self, id: ConnectionId) {
        if let Some(client) = self.clients.remove(&id)
            && let Some(time) = client.queued_under
        {
            self.queue.remove(&(time, id));
        }
    }

    pub fn link(&self, id: ConnectionId) -> Option<&Arc<Link>> {
        self.clients.get(&id).map(|client| &client.link)
    }

    pub fn links(&self) -> impl ExactSizeIterator<Item = (ConnectionId, &Arc<Link>)> {
        self.clients.iter().map(|(&id, client)| (id, &client.link))
    }

    pub fn note_line(&mut self, id: ConnectionId) {
        if let Some(client) = self.clients.get_mut(&id) {
            client.has_line = true;
        }
    }

    /// Whether the client has a line to run, which is then forgotten.
    pub fn take_line(&mut self, id: ConnectionId) -> bool {
        self.clients.get_mut(&id).is_some_and(|client| std::mem::take(&mut client.has_line))
    }

    /// Puts a client in the queue, if it has anything to be done. One that is choked reports when it no longer is.
    pub fn offer(&mut self, id: ConnectionId) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        let has_work = client.has_line || client.link.has_input();
        if has_work && client.queued_under.is_none() && !client.link.is_choked() {
            let time = client.link.meter.opens_at();
            client.queued_under = Some(time);
            self.queue.insert((time, id));
        }
    }

    /// Takes the client whose turn it is, if anyone may be served now.
    pub fn take_due(&mut self) -> Option<ConnectionId> {
        let first = *self.queue.first()?;
        let now = Instant::now();
        if first.0 > now {
            return None;
        }
        let mut due = self.queue.iter().take(MOST_PASSED_OVER).take_while(|&&(time, _)| time <= now);
        let (time, id) = due.find(|&&(_, id)| !self.was_just_served(id)).copied().unwrap_or(first);
        self.queue.remove(&(time, id));
        let client = self.clients.get_mut(&id)?;
        client.queued_under = None;
        self.last_served = client.link.household;
        Some(id)
    }

    /// Whether the last turn went to this client's address.
    fn was_just_served(&self, id: ConnectionId) -> bool {
        self.last_served.is_some() && self.link(id).is_some_and(|link| link.household == self.last_served)
    }

    /// Waits for the next turn. It may be cancelled, and must be if the queue is to change.
    pub async fn next(&mut self) -> ConnectionId {
        loop {
            if let Some(id) = self.take_due() {
                return id;
            }
            match self.queue.first() {
                Some(&(time, _)) => sleep_until(time).await,
                None => std::future::pending().await,
            }
        }
    }
}
