//! Sockets, telnet, TLS and the web: bytes in, lines out; structured output in, bytes out. It knows nothing of the game.

mod ansi;
mod connection;
mod feed;
mod gate;
mod line;
mod listener;
mod outbox;
mod proxy;
mod telnet;
mod terminal;
mod tls;
mod web;

use std::sync::Arc;

use gate::Gate;
pub use listener::{Line, Lobby, accept, resume};
pub use outbox::Outbox;
pub use terminal::Terminal;

use crate::text::{Arrival, ConnectionId, Input, Notice};

/// Something that a client has sent, with its protocol taken off.
#[derive(Debug, PartialEq)]
pub enum Received {
    Line(Input),
    Notice(Notice),
}

/// What a connection's task tells the server. `Opened` comes first and `Closed` last.
pub enum Report {
    Opened(Arrival, Arc<Outbox>),
    /// This comes in place of `Closed` when the socket is kept for a copyover.
    HandedOver(std::net::TcpStream, Box<Line>),
    Received(Received),
    /// The client will send no more, but may still be reading.
    InputEnded,
    Closed,
}

/// The channel from all the connections to the server.
pub type Reports = tokio::sync::mpsc::UnboundedSender<(ConnectionId, Report)>;
