//! The task that owns one WebSocket.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use serde_json::json;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use super::events::ToPage;
use super::page::Page;
use crate::net::codec::Codec;
use crate::net::feed::text_of;
use crate::net::gate::{Pass, Refusal};
use crate::net::link::{Ending, FAREWELL_TIME};
use crate::net::meter::{Meter, cost};
use crate::net::{Link, Lobby, Report};
use crate::text::{Arrival, Transport};

/// Proxies close links that are silent for long.
const PING_EVERY: Duration = Duration::from_secs(30);
/// A page answers each beat, so that either end notices a dead link within ten seconds.
const BEAT_EVERY: Duration = Duration::from_secs(3);
/// It is looked at with each beat, so a page is given up on after nine and a half seconds at most.
const LONGEST_SILENCE: Duration = Duration::from_millis(6500);

/// Serves one WebSocket to its end, or tells it why it is refused.
pub async fn serve(
    mut socket: WebSocket,
    address: IpAddr,
    tab: Option<String>,
    meter: Arc<Meter>,
    admission: Result<Pass, Refusal>,
    lobby: Arc<Lobby>,
) {
    let pass = match admission {
        Ok(pass) => pass,
        Err(refusal) => {
            // Whether it arrived or not, there is nothing more to do for this client.
            drop(timeout(FAREWELL_TIME, refuse(&mut socket, refusal)).await);
            return;
        }
    };
    let has_beats = tab.is_some();
    let link = Link::new(Codec::Web(Page::new(tab)), meter, &pass);
    let report = |report| lobby.report(pass.id, report);
    report(Report::Opened(Arrival { address, transport: Transport::Web, seat: None }, link.clone()));
    let ending = tokio::select! {
        ending = relay(&mut socket, &link, has_beats, &report) => ending.unwrap_or(Ending::Lost),
        ending = link.given_up() => ending,
    };
    if ending == Ending::Stalled {
        lobby.note_stalled(address);
    }
    report(Report::Closed);
}

async fn refuse(socket: &mut WebSocket, refusal: Refusal) -> Result<(), axum::Error> {
    let events = json!([
        { "kind": "line", "spans": [["bad", refusal.to_string()]] },
        { "kind": "goodbye", "mayReturn": false },
    ]);
    socket.send(Message::text(events.to_string())).await?;
    socket.send(Message::Close(None)).await
}

/// Carries input and output until the server ends the connection, or returns `None` if it is lost first.
async fn relay(socket: &mut WebSocket, link: &Link, has_beats: bool, report: &impl Fn(Report)) -> Option<Ending> {
    let period = if has_beats { BEAT_EVERY } else { PING_EVERY };
    let mut pings = interval_at(Instant::now() + period, period);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut heard_at = Instant::now();
    loop {
        let next_message = async {
            link.wants_input().await;
            socket.recv().await
        };
        tokio::select! {
            piece = link.next_piece() => match piece {
                Ok(piece) => send_piece(socket, piece, link, report).await?,
                Err(ending) => {
                    socket.send(Message::Close(None)).await.ok()?;
                    return Some(ending);
                }
            },
            _ = pings.tick() => {
                if has_beats {
                    beat(socket, link, &mut heard_at).await?;
                } else {
                    socket.send(Message::Ping(Default::default())).await.ok()?;
                }
            }
            message = next_message => {
                take_message(socket, message?.ok()?, link, report).await?;
                heard_at = Instant::now();
            }
        }
    }
}

/// Sends a beat, or returns `None` if the page has been silent for too long.
async fn beat(socket: &mut WebSocket, link: &Link, heard_at: &mut Instant) -> Option<()> {
    // A page that is not being read cannot be heard.
    if link.has_unread() {
        *heard_at = Instant::now();
    }
    if heard_at.elapsed() > LONGEST_SILENCE {
        return None;
    }
    socket.send(Message::text(text_of(&[ToPage::Beat]))).await.ok()
}

async fn send_piece(socket: &mut WebSocket, piece: Vec<u8>, link: &Link, report: &impl Fn(Report)) -> Option<()> {
    let length = piece.len();
    socket.send(Message::Text(piece.try_into().ok()?)).await.ok()?;
    if link.written(length) {
        report(Report::Ready);
    }
    Some(())
}

async fn take_message(socket: &mut WebSocket, message: Message, link: &Link, report: &impl Fn(Report)) -> Option<()> {
    match message {
        Message::Text(text) if !text.is_empty() => link.deliver(text.as_bytes()),
        Message::Binary(bytes) if !bytes.is_empty() => link.deliver(&bytes),
        other => {
            link.meter.charge(cost::MESSAGE);
            // The library would answer by itself, but would pile its answers up for a client that takes none.
            if let Message::Ping(payload) = other {
                socket.send(Message::Pong(payload)).await.ok()?;
            }
            link.meter.wait().await;
            return Some(());
        }
    }
    report(Report::Ready);
    Some(())
}
