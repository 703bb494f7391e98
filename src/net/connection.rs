//! The task that owns one telnet socket, with TLS or without.

use std::io;
use std::sync::Arc;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use super::link::{Ending, FAREWELL_TIME};
use super::{Link, Lobby, Report};
use crate::text::{Arrival, ConnectionId};

/// Reports `Opened`, and serves a telnet client to its end. Returns whether the socket is to be handed over; if not,
/// the caller reports `Closed`.
pub async fn serve<S>(socket: &mut S, link: &Arc<Link>, id: ConnectionId, arrival: Arrival, lobby: &Lobby) -> bool
where
    S: AsyncRead + AsyncWrite + Unpin,
{
    let report = |report| lobby.report(id, report);
    let address = arrival.address;
    report(Report::Opened(arrival, link.clone()));

    let (reader, writer) = tokio::io::split(&mut *socket);
    let ending = tokio::select! {
        biased;
        ending = write_output(writer, link, &report) => ending,
        lost = read_input(reader, link, &report) => lost,
        ending = link.given_up() => Ok(ending),
    };
    match ending {
        Ok(Ending::HandOver) => return true,
        Ok(Ending::Close) => Box::pin(hang_up(socket, &[])).await,
        Ok(Ending::Stalled) => lobby.note_stalled(address),
        Ok(Ending::Lost) => {}
        Err(error) => tracing::debug!(%address, %error, "connection lost"),
    }
    false
}

/// Reads whenever the server has taken all that came before. It returns only if the connection fails.
async fn read_input(mut reader: impl AsyncRead + Unpin, link: &Link, report: &impl Fn(Report)) -> io::Result<Ending> {
    let mut buffer = [0; 512];
    loop {
        link.wants_input().await;
        let count = reader.read(&mut buffer).await?;
        if count == 0 {
            report(Report::InputEnded);
            return std::future::pending().await;
        }
        link.deliver(&buffer[..count]);
        report(Report::Ready);
    }
}

/// Writes until the server has ended the connection and nothing is left.
async fn write_output(
    mut writer: impl AsyncWrite + Unpin,
    link: &Link,
    report: &impl Fn(Report),
) -> io::Result<Ending> {
    loop {
        let piece = match link.next_piece().await {
            Ok(piece) => piece,
            Err(ending) => return Ok(ending),
        };
        writer.write_all(&piece).await?;
        // TLS may hold back what it has been given, until it is flushed.
        writer.flush().await?;
        if link.written(piece.len()) {
            report(Report::Ready);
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
