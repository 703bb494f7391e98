//! The names that the web port answers to, and renewing its certificate.

use std::fs;

use tempfile::tempdir;

use crate::running::{PROVING_GROUND, Server};
use crate::transports::{TLS, answer, get, issue_certificate, over_tls};

const WEBSOCKET: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
    Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

/// The status of the answer to what a page on that host would ask. `PORT` in the host is the server's own.
fn status(server: &Server, path: &str, host: &str, more_headers: &str) -> String {
    let mut connection = server.connect_to("web");
    let host = host.replace("PORT", &connection.socket.peer_addr().unwrap().port().to_string());
    let request = format!("GET {path} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n{more_headers}");
    let upgrade = if path == "/ws" { WEBSOCKET } else { "" };
    connection.ask(&(request + upgrade), "\r\n")[9..12].into()
}

fn statuses(server: &Server, host: &str, more_headers: &str) -> [String; 4] {
    ["/", "/ws", "/metrics", "/healthz"].map(|path| status(server, path, host, more_headers))
}

#[test]
fn a_server_on_loopback_refuses_a_name_that_another_site_has_pointed_at_it() {
    let folder = tempdir().unwrap();
    let flags = ["--areas", PROVING_GROUND, "--set", "web.origins=['https://Friend.test']"];
    let server = Server::start(folder.path(), &flags);
    for host in ["other.test:PORT", "localhost.other.test:PORT", "127.0.0.1.other.test:PORT"] {
        assert_eq!(statuses(&server, host, ""), ["403"; 4], "{host}");
    }
    for host in ["127.0.0.1:PORT", "LOCALHOST:PORT", "[::1]:PORT", "localhost:8080", "friend.test:PORT"] {
        assert_eq!(statuses(&server, host, ""), ["200", "101", "200", "200"], "{host}");
    }
}

#[test]
fn a_proxy_that_keeps_the_public_name_gets_the_game_but_not_the_metrics() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &["--areas", PROVING_GROUND]);
    for host in ["mud.test", "mud.test:8443", "mud.test:PORT"] {
        assert_eq!(statuses(&server, host, "X-Forwarded-For: 192.0.2.1\r\n"), ["200", "101", "403", "403"], "{host}");
    }

    // With no header of a proxy's, only a page that came over HTTPS shows that there is one.
    assert_eq!(statuses(&server, "mud.test", ""), ["200", "403", "403", "403"]);
    let request = format!("GET /ws HTTP/1.1\r\nHost: mud.test\r\nOrigin: https://mud.test\r\n{WEBSOCKET}");
    server.connect_to("web").ask(&request, "HTTP/1.1 101");
}

#[test]
fn a_renewed_certificate_that_was_unusable_at_first_is_tried_again() {
    let folder = tempdir().unwrap();
    let first = issue_certificate(folder.path());
    let server = Server::start(folder.path(), &TLS);
    let is_served = |certificate| answer(over_tls(&server, "https", certificate), &get("/")).contains("<html");

    let second = issue_certificate(folder.path());
    let key_file = folder.path().join("k.pem");
    let key = fs::read(&key_file).unwrap();
    fs::write(&key_file, vec![b'?'; key.len()]).unwrap();
    let written_at = fs::metadata(&key_file).unwrap().modified().unwrap();
    assert!(is_served(&first));
    assert!(is_served(&first));

    // Like `chown`, this makes the file usable and leaves its length and its time of writing as they were.
    fs::write(&key_file, key).unwrap();
    fs::File::options().write(true).open(&key_file).unwrap().set_modified(written_at).unwrap();
    assert!(is_served(&second));
    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    assert_eq!(log.matches("the old certificate stays in use").count(), 1, "{log}");
}
