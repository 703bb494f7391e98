//! A client that can send any bytes, on any transport.

use std::net::Ipv4Addr;

use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::transport::{ACCEPT_GMCP, Ports, Stream, Transport, upgrade};

/// Each step gives `None` if the connection has ended.
pub struct Client {
    pub stream: Box<dyn Stream>,
    transport: Transport,
}

impl Client {
    pub async fn connect(ports: &Ports, from: Ipv4Addr, transport: Transport) -> Option<Client> {
        let mut client = Client { stream: ports.connect(from, transport).await?, transport };
        if transport == Transport::WebSocket {
            client.send(upgrade("/ws").as_bytes()).await?;
            client.read_to("Name:").await?;
        }
        Some(client)
    }

    pub async fn send(&mut self, bytes: &[u8]) -> Option<()> {
        self.stream.write_all(bytes).await.ok()?;
        self.stream.flush().await.ok()
    }

    pub async fn ask(&mut self, lines: &str, sign: &str) -> Option<()> {
        self.send(&self.transport.typing(lines)).await?;
        self.read_to(sign).await
    }

    pub async fn read_to(&mut self, sign: &str) -> Option<()> {
        let mut seen = Vec::with_capacity(64 * 1024);
        loop {
            self.stream.read_buf(&mut seen).await.ok().filter(|&count| count > 0)?;
            if String::from_utf8_lossy(&seen).contains(sign) {
                return Some(());
            }
            // The sign may have been cut in two.
            seen.drain(..seen.len().saturating_sub(sign.len()));
        }
    }

    /// Makes a thief, who takes all the state that a client can ask for.
    pub async fn create(&mut self, name: &str) -> Option<()> {
        if self.transport != Transport::WebSocket {
            self.send(ACCEPT_GMCP).await?;
        }
        self.ask(&format!("{name}\ny\nsecret-word\nsecret-word\nthief"), "The Heap").await
    }
}
