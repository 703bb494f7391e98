//! A client of any transport, from a loopback address of its choice.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpSocket;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};

use crate::running::Server;

pub const ACCEPT_GMCP: &[u8] = b"\xff\xfd\xc9";
const UPGRADE: &str = "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
    Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Transport {
    Telnet,
    Tls,
    WebSocket,
    Http,
}

/// A WebSocket message. Its mask is all zeros, which leaves the bytes as they are.
pub fn frame(opcode: u8, body: &[u8]) -> Vec<u8> {
    let mut frame = vec![0x80 | opcode];
    if body.len() < 126 {
        frame.push(0x80 | body.len() as u8);
    } else {
        frame.push(0x80 | 126);
        frame.extend(u16::try_from(body.len()).unwrap().to_be_bytes());
    }
    [&frame, &[0; 4][..], body].concat()
}

impl Transport {
    /// The bytes that type those lines.
    pub fn typing(self, lines: &str) -> Vec<u8> {
        let encode = |line: &str| match self {
            Transport::WebSocket => frame(1, serde_json::json!({ "line": line }).to_string().as_bytes()),
            _ => format!("{line}\r\n").into_bytes(),
        };
        lines.lines().flat_map(encode).collect()
    }
}

/// How to reach one server.
#[derive(Clone)]
pub struct Ports {
    telnet: u16,
    tls: u16,
    web: u16,
    connector: TlsConnector,
}

impl Ports {
    #[expect(deprecated, reason = "there is only the one provider")]
    pub fn of(server: &Server, certificate: CertificateDer<'static>) -> Ports {
        let mut roots = RootCertStore::empty();
        roots.add(certificate).unwrap();
        let config = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
        let connector = TlsConnector::from(Arc::new(config));
        Ports { telnet: server.port, tls: server.port_of("tls"), web: server.port_of("web"), connector }
    }

    /// `None` if the server turns it away.
    pub async fn connect(&self, from: Ipv4Addr, transport: Transport) -> Option<Client> {
        let port = match transport {
            Transport::Telnet => self.telnet,
            Transport::Tls => self.tls,
            Transport::WebSocket | Transport::Http => self.web,
        };
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(SocketAddr::from((from, 0))).ok()?;
        let socket = socket.connect(SocketAddr::from((Ipv4Addr::LOCALHOST, port))).await.ok()?;
        socket.set_nodelay(true).ok()?;
        let stream: Box<dyn Stream> = match transport {
            Transport::Tls => Box::new(self.connector.connect("localhost".try_into().unwrap(), socket).await.ok()?),
            _ => Box::new(socket),
        };
        let mut client = Client { stream, transport };
        if transport == Transport::WebSocket {
            client.send(UPGRADE.as_bytes()).await?;
            client.read_to("Name:").await?;
        }
        Some(client)
    }
}

pub trait Stream: AsyncRead + AsyncWrite + Unpin {}

impl<T: AsyncRead + AsyncWrite + Unpin> Stream for T {}

/// Each step gives `None` if the connection has ended.
pub struct Client {
    pub stream: Box<dyn Stream>,
    transport: Transport,
}

impl Client {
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
