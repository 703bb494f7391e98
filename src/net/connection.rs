//! The task that owns one socket.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use super::outbox::Ending;
use super::{Lobby, Outbox, Received, Report, Terminal};
use crate::text::{Arrival, ConnectionId};

/// With this many lines waiting in the game we stop reading, which loses nothing: TCP holds the rest.
pub const MAX_LINES_AHEAD: usize = 100;
/// With this much unsent we stop reading too, or answers to negotiation could pile up without limit.
const MAX_UNSENT: usize = 64 * 1024;
const FAREWELL_TIME: Duration = Duration::from_secs(2);

/// Reports `Opened`, and serves a telnet client to its end. Returns whether the socket is to be handed over; if not,
/// the caller reports `Closed`.
pub async fn serve<S>(
    socket: &mut S,
    terminal: &mut Terminal,
    id: ConnectionId,
    arrival: Arrival,
    lobby: &Lobby,
) -> bool
where
    S: AsyncRead + AsyncWrite + Unpin,
{
    let report = |report| lobby.report(id, report);
    let address = arrival.address;
    let outbox = Arc::new(Outbox::new(lobby.gate.outbox_limit()));
    report(Report::Opened(arrival, outbox.clone()));
    for notice in terminal.known() {
        report(Report::Received(Received::Notice(notice)));
    }
    match relay(&mut *socket, terminal, &outbox, &report).await {
        Ok(Ending::Close) => {
            terminal.finish();
            Box::pin(hang_up(socket, terminal.outgoing())).await;
        }
        Ok(Ending::HandOver) => {
            terminal.finish();
            let sent = Box::pin(tokio::time::timeout(FAREWELL_TIME, socket.write_all(terminal.outgoing()))).await;
            return matches!(sent, Ok(Ok(())));
        }
        Ok(Ending::Overflow) => {
            lobby.metrics.outbox_drops.inc();
            tracing::warn!(%address, "dropped a client that had stopped reading");
        }
        Err(error) => tracing::debug!(%address, %error, "connection lost"),
    }
    false
}

/// Carries input and output until the outbox ends or the connection is lost.
async fn relay(
    socket: impl AsyncRead + AsyncWrite,
    terminal: &mut Terminal,
    outbox: &Outbox,
    report: &impl Fn(Report),
) -> io::Result<Ending> {
    let (mut reader, mut writer) = tokio::io::split(socket);
    let mut buffer = [0; 512];
    let mut lines_ahead: usize = 0;
    let mut input_open = true;
    let mut is_flushed = true;
    loop {
        let collected = outbox.collect(terminal.outgoing().is_empty());
        lines_ahead = lines_ahead.saturating_sub(collected.lines_taken);
        for output in &collected.outputs {
            terminal.show(output);
        }
        if let Some(ending) = collected.ending {
            return Ok(ending);
        }
        let unsent = terminal.outgoing();
        let may_read = input_open && lines_ahead < MAX_LINES_AHEAD && unsent.len() < MAX_UNSENT;
        // TLS may hold back what it has been given, until it is flushed.
        let has_work = !is_flushed || !unsent.is_empty();
        // This gives the count of bytes written, or `None` after a flush.
        let send = async {
            if unsent.is_empty() { writer.flush().await.map(|()| None) } else { writer.write(unsent).await.map(Some) }
        };
        tokio::select! {
            biased;
            written = send, if has_work => match written? {
                None => is_flushed = true,
                Some(0) => return Err(io::ErrorKind::WriteZero.into()),
                Some(count) => {
                    terminal.outgoing().drain(..count);
                    is_flushed = false;
                }
            },
            () = outbox.changed() => {}
            count = reader.read(&mut buffer), if may_read => {
                let count = count?;
                if count == 0 {
                    input_open = false;
                    report(Report::InputEnded);
                }
                for &byte in &buffer[..count] {
                    let Some(received) = terminal.receive(byte) else { continue };
                    if matches!(received, Received::Line(_)) {
                        lines_ahead += 1;
                    }
                    report(Report::Received(received));
                }
            }
        }
    }
}

/// Closing with input unread would reset the connection and could wipe out the last words, so read it away first.
pub async fn hang_up(socket: &mut (impl AsyncRead + AsyncWrite + Unpin), last_words: &[u8]) {
    let farewell = async {
        socket.write_all(last_words).await?;
        socket.shutdown().await?;
        tokio::io::copy(socket, &mut tokio::io::sink()).await
    };
    // Whether it arrived or not, there is nothing more to do for this client.
    let _ = tokio::time::timeout(FAREWELL_TIME, farewell).await;
}
