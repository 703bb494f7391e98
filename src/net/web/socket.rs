//! The task that owns one WebSocket.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use serde_json::{Value, json};
use tokio::time::{Instant, interval_at, timeout};

use super::page::Page;
use crate::net::connection::MAX_LINES_AHEAD;
use crate::net::gate::{Pass, Refusal};
use crate::net::outbox::Ending;
use crate::net::{Lobby, Outbox, Received, Report};
use crate::text::{Arrival, Notice, Transport};

/// Proxies close links that are silent for long.
const PING_EVERY: Duration = Duration::from_secs(30);
/// A page that takes longer to accept a message has stopped reading.
const SEND_TIME: Duration = Duration::from_secs(30);

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(SEND_TIME, socket.send(message)).await.ok()?.ok()
}

async fn send_events(socket: &mut WebSocket, events: Vec<Value>) -> Option<()> {
    if events.is_empty() { Some(()) } else { send(socket, Message::text(Value::Array(events).to_string())).await }
}

pub async fn serve(mut socket: WebSocket, address: IpAddr, admission: Result<Pass, Refusal>, lobby: Arc<Lobby>) {
    let pass = match admission {
        Ok(pass) => pass,
        Err(refusal) => {
            let events = vec![
                json!({ "kind": "line", "spans": [["bad", refusal.to_string()]] }),
                json!({ "kind": "goodbye", "mayReturn": false }),
            ];
            send_events(&mut socket, events).await;
            return send(&mut socket, Message::Close(None)).await.unwrap_or_default();
        }
    };
    let (outbox, report) =
        (Arc::new(Outbox::new(lobby.gate.outbox_limit())), |report| drop(lobby.reports.send((pass.id, report))));
    report(Report::Opened(Arrival { address, transport: Transport::Web, seat: None }, outbox.clone()));
    report(Report::Received(Received::Notice(Notice::Subscribed)));
    if converse(&mut socket, &outbox, &report).await == Some(Ending::Overflow) {
        lobby.metrics.outbox_drops.inc();
    }
    report(Report::Closed);
}

async fn converse(socket: &mut WebSocket, outbox: &Outbox, report: &impl Fn(Report)) -> Option<Ending> {
    let (mut page, mut lines_ahead, mut pings) =
        (Page::default(), 0usize, interval_at(Instant::now() + PING_EVERY, PING_EVERY));
    loop {
        let collected = outbox.collect(true);
        lines_ahead = lines_ahead.saturating_sub(collected.lines_taken);
        send_events(socket, collected.outputs.iter().flat_map(|output| page.show(output)).collect()).await?;
        if let Some(ending) = collected.ending {
            send(socket, Message::Close(None)).await;
            return Some(ending);
        }
        tokio::select! {
            biased;
            () = outbox.changed() => {}
            _ = pings.tick() => send(socket, Message::Ping(Default::default())).await?,
            message = socket.recv(), if lines_ahead < MAX_LINES_AHEAD => {
                if let Some(received) = message?.ok()?.to_text().ok().and_then(|text| page.receive(text)) {
                    lines_ahead += usize::from(matches!(received, Received::Line(_)));
                    report(Report::Received(received));
                }
                // Messages that are already here would otherwise keep the game's thread from everyone else.
                tokio::task::consume_budget().await;
            }
        }
    }
}
