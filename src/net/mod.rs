//! Sockets, telnet, TLS and the web: bytes in, lines out; structured output in, bytes out. It knows nothing of the game.

mod ansi;
mod codec;
mod connection;
mod feed;
mod gate;
mod line;
mod link;
mod listener;
mod meter;
mod outbox;
mod proxy;
mod socket;
mod telnet;
mod terminal;
mod tls;
mod web;

use std::sync::Arc;

use gate::Gate;
pub use link::Link;
pub use listener::{Line, Lobby, accept, resume};
pub use outbox::Cause;
pub use terminal::Terminal;
pub use web::{Page, SharedTheme};

use crate::text::{Arrival, ConnectionId, Input, Notice};

/// Most answers to a command come to fewer bytes than this.
const USUAL_ANSWER: usize = 1024;

/// Something that a client has sent, with its protocol taken off.
#[derive(Debug, PartialEq)]
pub enum Received {
    Line(Input),
    Notice(Notice),
}

/// What a connection's task tells the server. `Opened` comes first and `Closed` last.
pub enum Report {
    Opened(Arrival, Arc<Link>),
    /// This comes in place of `Closed` when the socket is kept for a copyover.
    HandedOver(std::net::TcpStream, Box<Line>),
    /// The link has input, or the client has taken enough of its answers to be served again.
    Ready,
    /// The client will send no more, but may still be reading.
    InputEnded,
    Closed,
}

/// The channel from all the connections to the server. It carries no input, so each has only a few reports in it.
pub type Reports = tokio::sync::mpsc::UnboundedSender<(ConnectionId, Report)>;
