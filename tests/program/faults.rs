//! A failing disk, a broken database and hostile clients, against the real process. Linux only, for `prlimit`.
#![cfg(target_os = "linux")]

use std::io::Write;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
use tempfile::tempdir;

use crate::running::{PROVING_GROUND, Server, finished};

const AREAS: [&str; 2] = ["--areas", PROVING_GROUND];

pub fn limit(server: &Server, resource: Resource, most: Option<u64>) {
    prlimit(Some(Pid::from_child(&server.process)), resource, Rlimit { current: most, ..getrlimit(resource) }).unwrap();
}

#[test]
fn when_the_disk_takes_no_more_players_are_told_and_nothing_is_lost_once_it_does() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &AREAS);
    let mut alice = server.create("Alice");
    alice.ask("save", "Saved.");
    limit(&server, Resource::Fsize, Some(1));
    assert!(!alice.ask("get sword\nsave", "That is not on disk yet").contains("Saved."));
    limit(&server, Resource::Fsize, getrlimit(Resource::Fsize).maximum);
    alice.expect("Saving works again");
    drop(server);
    Server::start(folder.path(), &AREAS).log_in("Alice").ask("inventory", "a notched sword");
}

#[test]
fn a_cut_off_database_is_refused_and_left_as_it_is() {
    let whole = include_bytes!("../fixtures/saves/format-1.db");
    for length in [50, 4096, 9000, whole.len() - 4096] {
        let folder = tempdir().unwrap();
        let file = folder.path().join("mudlark.db");
        std::fs::write(&file, &whole[..length]).unwrap();
        let (code, said) = finished(folder.path(), &["serve", "--port", "0", "--data", "."]);
        assert!(code == 1 && said.contains("backup"), "{length}: {said}");
        assert_eq!(std::fs::read(&file).unwrap(), &whole[..length]);
    }
}

#[test]
fn clients_that_flood_trickle_or_vanish_harm_nobody_within_a_cap_on_memory() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &[&AREAS[..], &["--set", "limits.per_address=0"]].concat());
    let mut alice = server.create("Alice");
    limit(&server, Resource::Data, Some(100 << 20));
    let floods: [(&[u8], &[u8]); 6] = [
        (b"", b"endless"),
        (b"", b"x\n"),
        (b"\xff\xfa\xc9", b"endless"),
        (b"", b"\xff\xfd\x63"),
        (b"", b"\xff\xfd\x46\xff\xfe\x46"),
        (b"\xff\xfd\xc9", b"\xff\xfa\xc9Char.Login.Credentials {\"account\":\"alice\",\"password\":\"x\"}\xff\xf0"),
    ];
    for (opening, unit) in floods {
        let mut socket = server.connect().socket;
        socket.set_write_timeout(Some(std::time::Duration::from_millis(200))).unwrap();
        // The server may stop reading, or hang up, long before the end.
        drop(socket.write_all(&[opening, &unit.repeat((2 << 20) / unit.len())].concat()));
        alice.ask("score", "Hit points");
    }
    let mut slow = server.connect();
    for byte in b"Slow\r\ny\r\nsecret-word\r\nsecret-word\r\nmage\r\n" {
        slow.socket.write_all(&[*byte]).unwrap();
        server.connect().socket.write_all(b"Alice\nsecr").unwrap();
    }
    slow.expect("Welcome, Slow");
    drop(slow);
    alice.expect("Slow has lost");
}

#[test]
fn at_the_limit_on_open_files_a_newcomer_is_told_that_the_game_is_full() {
    let folder = tempdir().unwrap();
    let script = format!("ulimit -n 140\nexec '{}' serve \"$@\"", env!("CARGO_BIN_EXE_mudlark"));
    std::fs::write(folder.path().join("serve"), script).unwrap();
    // The shell takes the first argument, `serve`, for the name of its script.
    let server = Server::start_program("sh".as_ref(), folder.path(), &AREAS);
    let mut players: Vec<_> = (0..12).map(|_| server.connect()).collect();
    players.iter_mut().for_each(|player| drop(player.expect("name")));
    server.connect().expect("The game is full");
}
