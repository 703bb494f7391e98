//! Backups, restoring, and `mudlark player`.

use std::fs;

use mudlark::Census;
use tempfile::tempdir;

use crate::running::{PROVING_GROUND, Server, run};
use crate::transports::answer;

const AREAS: [&str; 2] = ["--areas", PROVING_GROUND];

fn get_locally(path: &str) -> Vec<u8> {
    format!("GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n").into()
}

#[test]
fn a_backup_of_a_running_game_restores_one_character_without_doubling_an_item_or_everything() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &AREAS);
    let (mut alice, mut bob) = (server.owner("Alice"), server.create("Bob"));
    alice.ask("get sword\nload obj 9901\nsave", "Saved.");
    run(&folder, "backup before.db", 0, "Wrote");
    run(&folder, "backup before.db", 1, "exists already");
    run(&folder, "restore before.db", 1, "a server is running");
    alice.ask("give sword bob\njunk cap\nsave", "Saved.");
    bob.ask("save", "Saved.");
    drop(server);

    run(&folder, "restore before.db --player alice", 0, "being elsewhere by now: a notched sword");
    let server = Server::start(folder.path(), &AREAS);
    assert!(!server.log_in("Alice").ask("inventory", "a leather cap").contains("notched"));
    server.log_in("Bob").ask("inventory", "a notched sword");
    drop(server);

    fs::write(folder.path().join("player_files/mudlark.db"), "wreckage").unwrap();
    fs::write(folder.path().join("cut.db"), &fs::read(folder.path().join("before.db")).unwrap()[..9000]).unwrap();
    run(&folder, "restore cut.db", 1, "cut.db");
    run(&folder, "restore before.db", 0, "What it replaced is in");
    let server = Server::start(folder.path(), &AREAS);
    server.log_in("Alice").ask("inventory", "a notched sword");
    server.log_in("Bob").ask("inventory", "carrying nothing");
}

#[test]
fn a_character_is_put_back_while_the_game_runs_and_neither_items_nor_gold_are_doubled() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &AREAS);
    let census = || Census::of_folder(&folder.path().join("player_files"));
    let mut olga = server.owner("Olga");
    let mut alice = server.create("Alice");
    let mut bob = server.create("Bob");
    olga.ask("load obj 9901\ngive cap alice", "You give");
    alice.ask("get sword\nsave", "Saved.");
    run(&folder, "backup before.db", 0, "Wrote");
    let before = census();
    alice.ask("give sword bob\ngive 30 coins bob\njunk cap\nsave", "Saved.");
    olga.ask("set alice gold 0\nmute alice\nrename alice ada", "is now Ada");

    let said = run(&folder, "restore before.db --player ada", 0, "being elsewhere by now: a notched sword");
    assert!(said.contains("since others may have it by now: 30 in money"), "{said}");
    alice.expect("The staff are putting you back");
    assert_eq!(census(), before);
    let mut ada = server.log_in("Ada");
    ada.ask("inventory", "a leather cap");
    ada.ask("say Hello.", "muted");

    // Even a character that has deleted itself brings back nothing that it gave away.
    olga.ask("backup", "The backup is");
    bob.ask("give all ada\ngive 130 coins ada\ndelete\nsecret-word", "Bob is deleted.");
    olga.ask("putback bob", "mudlark-");
    olga.ask("putback bob ../before", "No backup of theirs has");
    olga.ask("putback bob mudlark", "130 in money");
    assert_eq!(census(), before);
    server.log_in("Bob").ask("inventory", "carrying nothing");
    run(&folder, "restore before.db --player zed", 1, "there is no character Zed");

    // A newcomer who has taken the name is not written over.
    server.log_in("Bob").ask("delete\nsecret-word", "Bob is deleted.");
    server.create("Bob").ask("save", "Saved.");
    run(&folder, "restore before.db --player bob", 1, "an earlier character of the same name");

    // The same holds with the server stopped.
    drop(server);
    run(&folder, "restore before.db --player bob", 0, "100 in money");
    assert_eq!(census(), before);
}

#[test]
fn a_character_is_listed_exported_mended_and_imported_into_another_game() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &AREAS);
    server.create("Alice").ask("get sword\nsave", "Saved.");
    run(&folder, "player list --format json", 0, r#""name":"Alice""#);
    let export = run(&folder, "player export alice", 0, r#""name": "a notched sword""#);
    run(&folder, "player export bob", 1, "there is no character Bob");
    drop(server);

    for (from, to, code, expected) in [
        (r#""level": 1,"#, r#""level": 0,"#, 1, "'level' goes from 1"),
        (r#""name": "Alice""#, r#""name": "../x""#, 1, "no player's name"),
        (r#""format": 2"#, r#""format": 99"#, 1, "newer Mudlark (format 99"),
        (r#""gold": 100"#, r#""gold": 77"#, 0, "Wrote Alice"),
    ] {
        fs::write(folder.path().join("a.json"), format!("\u{feff}{}", export.replace(from, to).replace('\n', "\r\n")))
            .unwrap();
        run(&folder, "player import a.json --data other", code, expected);
    }
    run(&folder, "player grant alice owner --data other", 0, "rank of owner");
    let said = run(&folder, "player password alice --data other", 0, "is now");
    let server = Server::start(folder.path(), &[&AREAS[..], &["--data", "other"]].concat());
    server.connect().ask(&format!("alice\n{}\nstat self", said.split_whitespace().last().unwrap()), "77");
}

#[test]
fn a_save_from_a_newer_version_is_refused_by_name_and_left_alone() {
    let folder = tempdir().unwrap();
    Server::start(folder.path(), &AREAS).create("Alice").ask("save", "Saved.");
    run(&folder, "backup old.db", 0, "Wrote");
    let file = folder.path().join("player_files/mudlark.db");
    rusqlite::Connection::open(&file).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = fs::read(&file).unwrap();
    for line in [
        "serve --port 0",
        "serve --dry-run",
        "player list",
        "player grant alice owner",
        "restore old.db",
        "backup new.db",
    ] {
        run(&folder, line, 1, "mudlark.db was saved by a newer Mudlark (format 99");
    }
    assert_eq!(fs::read(&file).unwrap(), before);
}

#[test]
fn backups_are_made_on_a_schedule_and_only_the_newest_are_kept() {
    let folder = tempdir().unwrap();
    let server =
        Server::start(folder.path(), &["--set", "pulse_ms=1", "--set", "backup.keep=2", "--areas", PROVING_GROUND]);
    let backups = || {
        fs::read_dir(folder.path().join("player_files/backups")).into_iter().flatten().flatten().map(|file| file.path())
    };
    let scheduled = (0..300).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        backups().find(|file| file.extension().is_some_and(|kind| kind == "db"))
    });
    let mut alice = server.owner("Alice");
    (0..2).for_each(|_| drop(alice.ask("backup", "The backup is player_files/backups/mudlark-")));
    assert!(backups().count() == 2 && !scheduled.unwrap().exists());
}

#[test]
fn health_and_metrics_are_for_this_machine_and_logs_can_be_json() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &["--set", "log_format=json", "--areas", PROVING_GROUND]);
    server.owner("Alice").ask("echo \"}\nsave", "Saved.");
    assert!(answer(server.connect_to("web").socket, &get_locally("/healthz")).ends_with("ok\n"));
    let metrics = answer(server.connect_to("web").socket, &get_locally("/metrics"));
    for name in
        ["players ", "pulse_seconds_count", "command_seconds_count", "commit_seconds_count", "outbox_drops_total 0"]
    {
        assert!(metrics.contains(&format!("\nmudlark_{name}")), "{name}: {metrics}");
    }
    server.connect_to("web").ask("GET /metrics HTTP/1.1\r\nX-Forwarded-For: 192.0.2.1\r\n", "403");
    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    let lines: Vec<serde_json::Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().any(|line| line["text"] == "echo \"}"), "{log}");
    drop(server);

    let server = Server::start(folder.path(), &["--set", "metrics.allow=['192.0.2.0/24']"]);
    assert!(answer(server.connect_to("web").socket, &get_locally("/healthz")).starts_with("HTTP/1.1 403"));
    run(&folder, "completions bash", 0, "--dry-run");
}

#[test]
fn a_game_saved_in_format_1_plays_on() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mudlark.db"), include_bytes!("../fixtures/saves/format-1.db")).unwrap();
    let annex = PROVING_GROUND.replace("proving-ground", "annex");
    let server = Server::start(folder.path(), &["--data", ".", "--areas", PROVING_GROUND, "--areas", &annex]);
    let mut alice = server.log_in("Alice");
    for (line, answer) in
        [("equipment", "a leather cap"), ("party", "Rats"), ("mail read 1", "By the tide"), ("ban", "Mallory")]
    {
        alice.ask(line, answer);
    }
}
