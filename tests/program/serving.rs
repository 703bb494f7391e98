use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use tempfile::tempdir;

use crate::running::{PROVING_GROUND, Server, finished};

#[test]
fn a_gift_is_there_once_after_kill_9() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &["--areas", PROVING_GROUND]);
    let mut alice = server.create("Alice");
    let mut bob = server.create("Bob");
    alice.ask(&format!("claim {}", server.claim_code.as_ref().unwrap()), "owner");
    alice.ask("get sword\nsave\ngive sword bob", "You give");
    bob.ask("save", "Saved.");
    drop(server);

    let server = Server::start(folder.path(), &["--areas", PROVING_GROUND]);
    assert_eq!(server.claim_code, None);
    server.log_in("Alice").ask("inventory", "You are carrying nothing.");
    assert_eq!(server.log_in("Bob").ask("inventory", "mv> ").matches("a notched sword").count(), 1);
}

#[test]
fn a_signal_saves_and_stops_and_the_files_are_private_and_hold_no_password() {
    for signal in ["-TERM", "-INT"] {
        let folder = tempdir().unwrap();
        let mut server = Server::start(folder.path(), &[]);
        let mut alice = server.create("Alice");
        alice.ask("drop 30 coins", "You drop");
        assert!(
            Command::new("sh")
                .arg("-c")
                .arg(format!("kill {signal} {}", server.process.id()))
                .status()
                .unwrap()
                .success()
        );
        alice.expect("Your character is saved.");
        drop(alice);
        assert!(server.process.wait().unwrap().success());
        assert!(!std::fs::read_to_string(folder.path().join("log")).unwrap().contains("secret-word"));

        let server = Server::start(folder.path(), &[]);
        server.log_in("Alice").ask("score", "Gold: 70");
        for file in std::fs::read_dir(folder.path().join("player_files")).unwrap().map(Result::unwrap) {
            assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0, "{file:?}");
            assert!(!String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).contains("secret-word"));
        }
    }
}

#[test]
fn a_taken_folder_or_port_and_a_wrong_setting_are_refused_by_name() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &[]);
    let port = server.port.to_string();
    for (arguments, code, cause) in [
        (&["serve", "--port", "0"][..], 1, "another server is using player_files"),
        (&["serve", "--port", &port, "--data", "other"], 1, "is already in use"),
        (&["serve", "--set", "puls_ms=5"], 2, "did you mean 'pulse_ms'?"),
        (&["serve", "--port", "0", "--data", "other", "--set", "start_room=5"], 1, "no area has that room"),
    ] {
        let (exit, said) = finished(folder.path(), arguments);
        assert!(exit == code && said.contains(cause), "{exit}: {said}");
    }
}

#[test]
fn a_damaged_record_is_reported_and_kept_and_harms_nobody_else() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &[]);
    server.create("Alice").ask("drop 5 coins\nquit", "Goodbye");
    server.create("Bob").ask("quit", "Goodbye");
    drop(server);
    let database = rusqlite::Connection::open(folder.path().join("player_files/mudlark.db")).unwrap();
    let damaged = database.execute("UPDATE records SET body = x'0102' WHERE key != 'Bob'", []).unwrap();

    let server = Server::start(folder.path(), &[]);
    server.connect().ask("alice", "The saved record of Alice is damaged");
    server.log_in("Bob").ask("save", "Saved.");
    let kept: u32 =
        database.query_row("SELECT count(*) FROM records WHERE body = x'0102'", [], |row| row.get(0)).unwrap();
    assert_eq!(kept as usize, damaged);
}

#[test]
fn a_client_that_stops_reading_is_dropped_and_delays_nobody() {
    let folder = tempdir().unwrap();
    let server =
        Server::start(folder.path(), &["--set", "limits.commands_per_second=0", "--set", "limits.outbox_kib=64"]);
    let _deaf = server.create("Deaf");
    let mut talker = server.create("Talker");
    let speech = format!("say {}", "word ".repeat(800));
    assert!((0..20_000).any(|_| talker.ask(&speech, "word'").contains("Deaf has lost their link.")));
}

#[test]
fn a_long_paste_runs_to_its_end_even_after_the_client_stops_sending() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &["--set", "limits.commands_per_second=1000"]);
    let mut alice = server.create("Alice");
    alice.socket.write_all((1..=1500).map(|n| format!("say {n}\n")).collect::<String>().as_bytes()).unwrap();
    alice.socket.shutdown(std::net::Shutdown::Write).unwrap();
    (1..=1500).for_each(|n| drop(alice.expect(&format!("'{n}'"))));
}

#[test]
fn one_address_gets_only_so_many_connections() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &["--set", "limits.per_address=1"]);
    let _first = server.create("Alice");
    server.connect().expect("too many connections from your address");
}
