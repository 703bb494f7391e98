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

/// Sends one message. `None` means that the connection is lost.
async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(SEND_TIME, socket.send(message)).await.ok()?.ok()
}

async fn send_events(socket: &mut WebSocket, events: Vec<Value>) -> Option<()> {
    if events.is_empty() { Some(()) } else { send(socket, Message::text(Value::Array(events).to_string())).await }
}

/// Serves one WebSocket to its end, or tells it why it is refused.
pub async fn serve(mut socket: WebSocket, address: IpAddr, admission: Result<Pass, Refusal>, lobby: Arc<Lobby>) {
    let pass = match admission {
        Ok(pass) => pass,
        Err(refusal) => {
            let events = vec![
                json!({ "kind": "line", "spans": [["bad", refusal.to_string()]] }),
                json!({ "kind": "goodbye", "mayReturn": false }),
            ];
            send_events(&mut socket, events).await;
            send(&mut socket, Message::Close(None)).await;
            return;
        }
    };
    let outbox = Arc::new(Outbox::new(lobby.gate.outbox_limit()));
    let report = |report| lobby.report(pass.id, report);
    report(Report::Opened(Arrival { address, transport: Transport::Web, seat: None }, outbox.clone()));
    report(Report::Received(Received::Notice(Notice::Subscribed)));
    let ending = relay(&mut socket, &outbox, &report).await;
    if ending == Some(Ending::Overflow) {
        lobby.metrics.outbox_drops.inc();
    }
    report(Report::Closed);
}

/// Carries input and output until the outbox ends, or returns `None` if the connection is lost first.
async fn relay(socket: &mut WebSocket, outbox: &Outbox, report: &impl Fn(Report)) -> Option<Ending> {
    let mut page = Page::default();
    let mut lines_ahead: usize = 0;
    let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
    loop {
        let collected = outbox.collect(true);
        lines_ahead = lines_ahead.saturating_sub(collected.lines_taken);
        let events = collected.outputs.iter().flat_map(|output| page.show(output)).collect();
        send_events(socket, events).await?;
        if let Some(ending) = collected.ending {
            send(socket, Message::Close(None)).await;
            return Some(ending);
        }
        tokio::select! {
            biased;
            () = outbox.changed() => {}
            _ = pings.tick() => send(socket, Message::Ping(Default::default())).await?,
            message = socket.recv(), if lines_ahead < MAX_LINES_AHEAD => {
                let Some(Ok(message)) = message else { return None };
                if let Ok(text) = message.to_text()
                    && let Some(received) = page.receive(text)
                {
                    if matches!(received, Received::Line(_)) {
                        lines_ahead += 1;
                    }
                    report(Report::Received(received));
                }
                // Messages that are already here would otherwise keep the game's thread from everyone else.
                tokio::task::consume_budget().await;
            }
        }
    }
}
