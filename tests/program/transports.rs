//! TLS, the PROXY protocol and the web port.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use tempfile::tempdir;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

use crate::running::{Server, finished};

pub const TLS: [&str; 8] =
    ["--set", "tls.certificate=c.pem", "--set", "tls.key=k.pem", "--set", "tls.port=0", "--set", "tls.web_port=0"];

pub fn issue_certificate(folder: &Path) -> CertificateDer<'static> {
    let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    std::fs::write(folder.join("c.pem"), made.cert.pem()).unwrap();
    std::fs::write(folder.join("k.pem"), made.signing_key.serialize_pem()).unwrap();
    made.cert.der().clone()
}

#[expect(deprecated, reason = "there is only the one provider")]
pub fn over_tls(server: &Server, port: &str, trusted: &CertificateDer<'static>) -> impl Read + Write + use<> {
    let mut roots = RootCertStore::empty();
    roots.add(trusted.clone()).unwrap();
    let config = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
    let client = ClientConnection::new(Arc::new(config), "localhost".try_into().unwrap()).unwrap();
    StreamOwned::new(client, server.connect_to(port).socket)
}

/// All that comes back until the server hangs up.
pub fn answer(mut stream: impl Read + Write, request: &[u8]) -> String {
    let mut seen = Vec::new();
    drop(stream.write_all(request).and_then(|()| stream.read_to_end(&mut seen)));
    String::from_utf8_lossy(&seen).into()
}

pub fn get(path: &str) -> Vec<u8> {
    format!("GET {path} HTTP/1.1\r\nHost: game.test\r\nConnection: close\r\n\r\n").into()
}

pub fn upgrade(origin: &str) -> String {
    format!(
        "GET /ws HTTP/1.1\r\nHost: localhost\r\nOrigin: {origin}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    )
}

#[test]
fn telnet_and_the_page_share_a_certificate_that_is_renewed_without_a_restart() {
    let folder = tempdir().unwrap();
    let first = issue_certificate(folder.path());
    let server = Server::start(folder.path(), &TLS);
    let visit = b"tess\ny\nsecret-word\nsecret-word\nmage\nquit\n";
    assert!(answer(over_tls(&server, "tls", &first), visit).contains("Welcome, Tess"));
    assert!(!answer(server.connect_to("tls").socket, visit).contains("Name"));

    let second = issue_certificate(folder.path());
    assert!(answer(over_tls(&server, "https", &second), &get("/")).contains("<html"));
    std::fs::write(folder.path().join("k.pem"), "half a key").unwrap();
    assert!(answer(over_tls(&server, "https", &second), &get("/")).contains("<html"));
    let (code, said) = finished(folder.path(), &[&["serve", "--port", "0", "--data", "other"], &TLS[..]].concat());
    assert!(code == 1 && said.contains("cannot read k.pem"), "{said}");
}

#[test]
fn a_proxys_header_counts_only_where_it_is_configured_and_from_whom() {
    let v1 = b"PROXY TCP4 192.0.2.7 192.0.2.1 5 6\r\n".to_vec();
    let v2 = [&b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c"[..], &[192, 0, 2, 7, 192, 0, 2, 1, 0, 5, 0, 6]].concat();
    let loopback = ["--set", "proxy.ports=['telnet']", "--set", "proxy.trusted=['127.0.0.0/8']"];
    for (flags, header, address) in [
        (&loopback[..], &v1, Some("192.0.2.7")),
        (&loopback, &v2, Some("192.0.2.7")),
        (&loopback, &Vec::new(), None),
        (&["--set", "proxy.ports=['telnet']", "--set", "proxy.trusted=['192.0.2.1']"], &v1, None),
        (&[], &v1, Some("127.0.0.1")),
    ] {
        let folder = tempdir().unwrap();
        let server = Server::start(folder.path(), flags);
        let seen = answer(
            server.connect().socket,
            &[header, &b"tess\ny\nsecret-word\nsecret-word\nmage\nquit\n"[..]].concat(),
        );
        let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
        assert!(address.map_or(seen.is_empty(), |address| log.contains(&format!("from {address}"))), "{log}");
    }
}

#[test]
fn the_web_port_has_a_policy_checks_origins_caps_messages_and_shares_telnets_limits() {
    let folder = tempdir().unwrap();
    let server = Server::start(
        folder.path(),
        &["--set", "limits.per_address=2", "--set", "web.origins=['https://friend.test']"],
    );
    assert!(answer(server.connect_to("web").socket, &get("/")).contains("content-security-policy: default-src 'none'"));
    assert!(answer(server.connect_to("web").socket, &get("/../Cargo.toml")).starts_with("HTTP/1.1 404"));
    server.connect_to("web").ask(&upgrade("https://other.test"), "403");

    let [mut own, mut friend] = [(); 2].map(|()| server.connect_to("web"));
    own.ask(&upgrade("http://localhost"), "Name:");
    friend.ask(&upgrade("https://friend.test"), "Name:");
    server.connect().expect("too many connections");
    let a_megabyte_follows = [0x81, 0xff, 0, 0, 0, 0, 0, 0x10, 0, 0, 0, 0, 0, 0];
    own.socket.write_all(&a_megabyte_follows).unwrap();
    assert!(own.socket.read_to_end(&mut Vec::new()).is_ok(), "the server hangs up");
}
