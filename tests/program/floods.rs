//! Bursts, floods and clients that do not read, on real sockets. `make bench` times these; here they must do no harm.
#![cfg(target_os = "linux")]

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use rustix::process::Resource;
use tempfile::tempdir;

use crate::faults::limit;
use crate::running::{Connection, PROVING_GROUND, Server, read_some};
use crate::transports::{TLS, issue_certificate, over_tls, upgrade};

const AREAS: [&str; 2] = ["--areas", PROVING_GROUND];

/// A WebSocket message, with a mask of zeros.
fn message(json: &str) -> Vec<u8> {
    [&[0x81, 0x80 | u8::try_from(json.len()).unwrap(), 0, 0, 0, 0], json.as_bytes()].concat()
}

fn enter_by_page(server: &Server, name: &str) -> Connection {
    let mut page = server.connect_to("web");
    page.ask(&upgrade("http://localhost"), "Name:");
    for line in [name, "y", "secret-word", "secret-word", "mage"] {
        page.socket.write_all(&message(&format!(r#"{{"line":"{line}"}}"#))).unwrap();
    }
    page.expect("Welcome");
    page
}

/// Reads until each of so many speakers has said `THE-END`. It is false if the connection ends first.
fn hears_the_end(mut stream: impl Read, speakers: usize) -> bool {
    let mut tail = Vec::new();
    let mut buffer = [0; 65_536];
    let mut ends = 0;
    while let Some(count) = read_some(&mut stream, &mut buffer) {
        tail.extend(&buffer[..count]);
        let text = String::from_utf8_lossy(&tail);
        ends += text.matches("THE-END").count();
        if ends >= speakers {
            return true;
        }
        // Less than a whole sign is kept, so that none is counted twice.
        tail.drain(..tail.len().saturating_sub("THE-END".len() - 1));
    }
    false
}

#[test]
fn a_burst_of_gossip_drops_no_reader_on_any_transport() {
    let folder = tempdir().unwrap();
    let certificate = issue_certificate(folder.path());
    // Room for all of it, so that a slow machine misses no text. Its burst is still far past what a socket holds.
    let flags = [&AREAS[..], &TLS, &["--set", "limits.outbox_kib=4096"]].concat();
    let server = Server::start(folder.path(), &flags);
    let telnet = server.create("Alice");
    let page = enter_by_page(&server, "Bob");
    let mut secure = over_tls(&server, "tls", &certificate);
    secure.write_all(b"Cat\ny\nsecret-word\nsecret-word\nmage\ngossip THE-END\n").unwrap();
    assert!(hears_the_end(&mut secure, 1));

    let thieves: Vec<Connection> = ('a'..='p').map(|letter| server.create(&format!("Thief{letter}"))).collect();
    let burst = format!("recall\n{}gossip THE-END\n", format!("gossip {}\n", "word ".repeat(800)).repeat(20));
    thread::scope(|scope| {
        for thief in &thieves {
            scope.spawn(|| (&thief.socket).write_all(burst.as_bytes()).unwrap());
            scope.spawn(|| assert!(hears_the_end(&thief.socket, 16)));
        }
        scope.spawn(|| assert!(hears_the_end(&telnet.socket, 17)));
        scope.spawn(|| assert!(hears_the_end(&page.socket, 17)));
        assert!(hears_the_end(&mut secure, 16));
    });
    assert_eq!(drops(&server), 0);
}

fn drops(server: &Server) -> u32 {
    let page = server.connect_to("web").ask("GET /metrics HTTP/1.1\r\nHost: localhost\r\n", "# EOF");
    page.lines().find_map(|line| line.strip_prefix("mudlark_outbox_drops_total ")).unwrap().parse().unwrap()
}

/// Has Bob gossip 2 MB, and waits until he has.
fn gossip_on(bob: &Connection) {
    let lines = format!("{}gossip THE-END\n", format!("gossip {}\n", "word ".repeat(800)).repeat(500));
    thread::scope(|scope| {
        scope.spawn(|| (&bob.socket).write_all(lines.as_bytes()).unwrap());
        assert!(hears_the_end(&bob.socket, 1));
    });
}

fn server_with_small_outboxes(folder: &std::path::Path) -> Server {
    let limits = ["--set", "limits.outbox_kib=16", "--set", "limits.commands_per_second=0"];
    Server::start(folder, &[&AREAS[..], &limits].concat())
}

#[test]
fn a_client_that_pauses_misses_text_and_is_told_so() {
    let folder = tempdir().unwrap();
    let server = server_with_small_outboxes(folder.path());
    let mut readers = [server.create("Alice"), enter_by_page(&server, "Cat")];
    gossip_on(&server.create("Bob"));
    for reader in &mut readers {
        let kept = reader.expect("Text came faster than your connection could take it");
        assert!(kept.len() < 1 << 20, "{} bytes were kept for it", kept.len());
    }
    readers[0].ask("score", "Hit points");
    assert_eq!(drops(&server), 0);
}

#[test]
#[ignore = "waits 20 seconds"]
fn a_client_that_has_stopped_reading_is_dropped() {
    let folder = tempdir().unwrap();
    let server = server_with_small_outboxes(folder.path());
    let _deaf = [server.create("Alice"), enter_by_page(&server, "Cat")];
    let mut bob = server.create("Bob");
    gossip_on(&bob);
    bob.socket.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    bob.expect("has lost");
    bob.expect("has lost");
    assert_eq!(drops(&server), 2);
}

/// Sends until the server stops taking it, and returns how much it took.
fn bytes_taken(mut socket: &TcpStream, unit: &[u8]) -> usize {
    socket.set_write_timeout(Some(Duration::from_millis(50))).unwrap();
    let piece = unit.repeat(65_536 / unit.len());
    let pieces = (0..1000).take_while(|_| socket.write_all(&piece).is_ok()).count();
    pieces * piece.len()
}

#[test]
fn input_that_makes_no_command_is_held_back_too_within_a_cap_on_memory() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &AREAS);
    let mut alice = server.create("Alice");
    limit(&server, Resource::Data, Some(100 << 20));

    let mut stranger = server.connect();
    stranger.socket.write_all(b"\xff\xfb\x1f").unwrap();
    let mut with_gmcp = server.create("Bob");
    with_gmcp.socket.write_all(b"\xff\xfd\xc9").unwrap();
    let floods = [
        (stranger, b"\xff\xfa\x1f\0\x50\0\x18\xff\xf0\xff\xfa\x1f\0\x51\0\x18\xff\xf0".to_vec()),
        (with_gmcp, b"\xff\xfa\xc9Core.Supports.Set []\xff\xf0".to_vec()),
        (server.create("Cat"), b"--\n".to_vec()),
        (enter_by_page(&server, "Dan"), [message(r#"{"columns":20}"#), message(r#"{"columns":21}"#)].concat()),
    ];
    for (client, unit) in &floods {
        // All that is taken beyond a little is in the kernel's buffers.
        let taken = bytes_taken(&client.socket, unit);
        assert!((1..16 << 20).contains(&taken), "{taken} bytes were taken");
        alice.ask("score", "Hit points");
    }
}
