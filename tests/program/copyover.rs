use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use tempfile::tempdir;

use crate::running::{PROVING_GROUND, Server};
use crate::transports::{TLS, answer, issue_certificate, over_tls, upgrade};

#[test]
fn telnet_players_stay_with_their_options_and_nobody_else_comes_back_logged_in() {
    let folder = tempdir().unwrap();
    let certificate = issue_certificate(folder.path());
    let server = Server::start(folder.path(), &[&["--areas", PROVING_GROUND], &TLS[..]].concat());
    let (mut alice, mut bob, mut guesser, mut page) =
        (server.owner("Alice"), server.create("Bob"), server.connect(), server.connect_to("web"));
    std::io::Write::write_all(&mut bob.socket, &[255, 253, 201, 255, 250, 31, 0, 30, 0, 24, 255, 240]).unwrap();
    bob.ask("get sword\nnorth", "The Old Barn");
    guesser.ask("alice", "Password:");
    page.ask(&upgrade("http://localhost"), "Name:");
    let secure = over_tls(&server, "tls", &certificate);
    let secure = std::thread::spawn(move || answer(secure, b"tess\ny\nsecret-word\nsecret-word\nmage\n"));
    alice.expect("Tess has come");

    for _ in 0..2 {
        alice.ask("copyover", "The game is back.");
        bob.expect("The game is back.");
        assert!(bob.expect("Char.Vitals").contains("Light falls through the roof\r\n"));
        bob.ask("inventory", "a notched sword");
        guesser.expect("start again with your name");
    }
    assert!(!guesser.ask("secret-word", "Try another").contains("Muster"));
    page.expect(r#""mayReturn":true"#);
    assert!(secure.join().unwrap().contains("please reconnect"));
    server.log_in("Tess").ask("who", "3 players");
}

#[test]
fn a_broken_area_or_binary_leaves_the_old_server_running_and_a_signal_starts_a_good_one() {
    let folder = tempdir().unwrap();
    let [area, link] = ["area.toml", "mudlark"].map(|name| folder.path().join(name));
    fs::copy(PROVING_GROUND, &area).unwrap();
    symlink(env!("CARGO_BIN_EXE_mudlark"), &link).unwrap();
    let server = Server::start_program(&link, folder.path(), &["--areas", "area.toml"]);
    let mut alice = server.owner("Alice");

    fs::write(&area, "format = 1\n[[room").unwrap();
    alice.ask("copyover", "area.toml:2");
    fs::copy(PROVING_GROUND, &area).unwrap();
    fs::remove_file(&link).unwrap();
    alice.ask("copyover", "cannot run");
    // This one passes the check, and is gone when it is needed.
    fs::write(&link, format!("#!/bin/sh\nrm mudlark\nexec {} \"$@\"\n", env!("CARGO_BIN_EXE_mudlark"))).unwrap();
    fs::set_permissions(&link, fs::Permissions::from_mode(0o700)).unwrap();
    alice.ask("copyover", "The game is back.");
    assert!(fs::read_to_string(folder.path().join("log")).unwrap().contains("the old one goes on"));

    symlink(env!("CARGO_BIN_EXE_mudlark"), &link).unwrap();
    rustix::process::kill_process(rustix::process::Pid::from_child(&server.process), rustix::process::Signal::USR2)
        .unwrap();
    alice.expect("The game is back.");
    alice.ask("save", "Saved.");
}
