//! Sockets and telnet: bytes in, lines out; structured output in, bytes out. It knows nothing of the game.

mod connection;
mod gate;
mod line;
mod listener;
mod outbox;
mod telnet;
mod terminal;

use std::net::IpAddr;
use std::sync::Arc;

pub use gate::Gate;
pub use listener::accept_telnet;
pub use outbox::Outbox;
pub use terminal::{Received, Terminal};

use crate::text::{ConnectionId, Input, Window};

/// What a connection's task tells the server. `Opened` comes first and `Closed` last.
pub enum Report {
    Opened {
        address: IpAddr,
        outbox: Arc<Outbox>,
    },
    Line(Input),
    Resized(Window),
    /// The client will send no more, but may still be reading.
    InputEnded,
    Closed,
}

pub type Reports = tokio::sync::mpsc::UnboundedSender<(ConnectionId, Report)>;
