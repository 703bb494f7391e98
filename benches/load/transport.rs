//! The ways to reach a server, from a loopback address of one's choice.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpSocket;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};

use crate::running::Server;

pub const ACCEPT_GMCP: &[u8] = b"\xff\xfd\xc9";
/// With these, a server opens its TLS ports with the certificate that `certify` has left in its folder.
pub const TLS_SETTINGS: [&str; 4] = ["tls.certificate=c.pem", "tls.key=k.pem", "tls.port=0", "tls.web_port=0"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Transport {
    Telnet,
    Tls,
    WebSocket,
    Http,
}

/// Writes a certificate and its key for a server in that folder.
pub fn certify(folder: &Path) -> CertificateDer<'static> {
    let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    std::fs::write(folder.join("c.pem"), made.cert.pem()).unwrap();
    std::fs::write(folder.join("k.pem"), made.signing_key.serialize_pem()).unwrap();
    made.cert.der().clone()
}

/// The request that turns a connection into a WebSocket.
pub fn upgrade(path: &str) -> String {
    format!(
        "GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
        Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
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
    pub async fn connect(&self, from: Ipv4Addr, transport: Transport) -> Option<Box<dyn Stream>> {
        let port = match transport {
            Transport::Telnet => self.telnet,
            Transport::Tls => self.tls,
            Transport::WebSocket | Transport::Http => self.web,
        };
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(SocketAddr::from((from, 0))).ok()?;
        let socket = socket.connect(SocketAddr::from((Ipv4Addr::LOCALHOST, port))).await.ok()?;
        socket.set_nodelay(true).ok()?;
        if transport == Transport::Tls {
            let stream = self.connector.connect("localhost".try_into().unwrap(), socket).await.ok()?;
            return Some(Box::new(stream));
        }
        Some(Box::new(socket))
    }
}

pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send> Stream for T {}
