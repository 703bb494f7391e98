//! Saves that another build has written: with sections that this one lacks, lacking some, or with names that have gone.

use std::fs;

use serde_json::{Value, json};

use crate::saved_game::{FORMAT_2, Row, SavedGame};

/// A section that no build knows, as it is stored: its name and its bytes, each after its length.
const ZODIAC: &[u8] = b"\x06zodiac\x03\x07\x00\xff";

/// The item with that keyword first, anywhere in an export.
fn item<'a>(json: &'a mut Value, keyword: &str) -> Option<&'a mut Value> {
    let keywords = json.pointer("/origin/Object/keywords").and_then(Value::as_str);
    if keywords.is_some_and(|keywords| keywords.starts_with(keyword)) {
        return Some(json);
    }
    match json {
        Value::Object(fields) => fields.values_mut().find_map(|value| item(value, keyword)),
        Value::Array(values) => values.iter_mut().find_map(|value| item(value, keyword)),
        _ => None,
    }
}

/// Adds `ZODIAC` to a row that ends in a list of one section, whose stored name is given.
fn with_zodiac(row: &Row, section: &[u8]) -> Row {
    let count = row.find(&[b"\x01", section].concat()).unwrap();
    let mut body = [&row.body, ZODIAC].concat();
    body[count] = 2;
    row.with_body(body)
}

/// Makes the first section with that stored name claim a version that does not exist. It must be a short one.
fn with_newer_version(row: &Row, section: &[u8]) -> Row {
    let length = row.find(section).unwrap() + section.len();
    let mut body = row.body.clone();
    body[length + 1] = 99;
    row.with_body(body)
}

/// Replaces a word, wherever it is, by another of the same length.
fn renamed(row: &Row, old: &[u8], new: &[u8]) -> Row {
    let mut row = row.clone();
    while let Some(at) = row.find(old) {
        row.body[at..at + old.len()].copy_from_slice(new);
    }
    row.with_body(row.body.clone())
}

#[test]
fn unknown_sections_stay_with_a_player_and_with_items_wherever_they_go() {
    let game = SavedGame::from(FORMAT_2);
    let mut export = game.export("alice");
    export["player"]["sections"]["almanac"] = json!("");
    export["player"]["sections"]["zodiac"] = json!("0700ff");
    let runes = [("bag", "01"), ("flask", "02fe"), ("cap", "03"), ("torch", "0400"), ("boat", "05"), ("sword", "06")];
    for (keyword, bytes) in runes {
        item(&mut export, keyword).unwrap()["sections"]["runes"] = json!(bytes);
    }
    game.import(&export, 0, "Wrote Alice");
    assert_eq!(game.export("alice"), export);

    let server = game.start();
    let mut alice = server.log_in("Alice");
    alice.ask("wizlock off\nsave", "Saved.");
    let _bob = server.log_in("Bob");
    alice.ask("give torch bob\ndrop boat\nmarket sell sword for 77\nsave", "Saved.");
    drop(server);
    game.row("loose", b"\x05runes\x01\x05");
    game.row("holding", b"\x05runes\x01\x06");
    game.start().log_in("Alice").ask("get boat\nmarket withdraw 5\nquit", "Goodbye");

    let mut both = json!([game.export("alice"), game.export("bob")]);
    assert!(item(&mut both[1], "torch").is_some());
    for (keyword, bytes) in runes {
        assert_eq!(item(&mut both, keyword).unwrap()["sections"]["runes"], bytes, "{keyword}");
    }
    // Features that are newer than the export have added their own.
    let mut sections = export["player"]["sections"].clone();
    sections["pets"] = json!(1);
    sections["explored"] = json!(1);
    assert_eq!(both[0]["player"]["sections"], sections);
    assert!(game.player_row("Alice").body.ends_with(ZODIAC));
}

#[test]
fn unknown_sections_stay_with_a_vault_and_a_post() {
    let game = SavedGame::from(FORMAT_2);
    let party = with_zodiac(&game.row("holding", b"\x05party"), b"\x05party");
    let post = with_zodiac(&game.row("post", b"The first post."), b"\x04post");
    game.put_rows(&[party.clone(), post.clone()]);

    let server = game.start();
    let mut alice = server.log_in("Alice");
    alice.ask("board read 1", "The first post.");
    alice.ask("stash tooth\nsave", "Saved.");
    let saved = game.row("holding", b"\x05party");
    assert!(saved != party && saved.body.ends_with(ZODIAC));
    assert_eq!(game.row("post", b"The first post."), post);
}

#[test]
fn records_that_only_a_newer_build_can_read_stay_on_disk() {
    let game = SavedGame::from(FORMAT_2);
    let post = game.row("post", b"The first post.");
    let rows = [
        Row { kind: "poll".into(), ..renamed(&post, b"post", b"poll") },
        with_newer_version(&post, b"\x01\x04post"),
        renamed(&game.row("holding", b"\x04debt"), b"\x04debt", b"\x04loan"),
        with_newer_version(&game.row("holding", b"\x04till"), b"\x04till"),
        with_newer_version(&game.row("loose", b"staff wizard"), b"\x05state"),
    ];
    game.put_rows(&rows);
    for _ in 0..2 {
        let server = game.start();
        let mut alice = server.log_in("Alice");
        assert!(!alice.ask("look\nboard general\nsell sword\nsave", "Saved.").contains("Hello"));
        alice.ask("board post general Eels\nAt six.\n@\nquit", "Goodbye");
    }
    let kept = game.contents().rows;
    for row in rows {
        assert!(kept.contains(&row), "{row:?}");
    }
}

#[test]
fn a_newer_version_of_a_section_keeps_a_character_out_and_is_kept() {
    for name in ["quests", "body", "state"] {
        let game = SavedGame::from(FORMAT_2);
        let export = game.export("alice");
        let stored_name = [&[name.len() as u8], name.as_bytes()].concat();
        let newer = with_newer_version(&game.player_row("Alice"), &stored_name);
        game.put_rows(std::slice::from_ref(&newer));

        let why = format!("its section '{name}' was saved by a newer Mudlark");
        let server = game.start();
        let refusal = server.connect().ask("Alice", "kept");
        assert!(refusal.replace("\r\n", " ").contains(&why), "{refusal}");
        drop(server);
        game.run("player export alice", 1, &why);
        game.import(&export, 1, &why);
        assert_eq!(game.player_row("Alice"), newer);

        // Nor may it replace a copy that can log in.
        let other = SavedGame::from(FORMAT_2);
        game.run("backup newer.db", 0, "Wrote");
        fs::rename(game.folder().join("newer.db"), other.folder().join("newer.db")).unwrap();
        other.run("restore newer.db --player alice", 1, &why);
    }
}

#[test]
fn a_missing_section_is_its_default() {
    let origin = json!({ "Object": { "vnum": 9903, "keywords": "wand ash", "name": "an ash wand" } });
    let wand = json!({
        "serial": 5, "origin": origin, "claimed": true, "placed_at": 0, "gold": 0, "contents": [], "sections": {}
    });
    let hash = SavedGame::from(FORMAT_2).export("alice")["player"]["password_hash"].clone();
    // What she has learnt shares its object with the bestiary, which she lacks.
    let player = json!({
        "name": "Dora", "password_hash": hash, "rank": "player", "gold": 3, "bank": 0, "carried": [wand], "worn": [],
        "lore": { "learnt": ["web"] }, "sections": { "learnt": 1 }
    });
    let export = json!({ "format": 2, "player": player });
    let game = SavedGame::empty();
    game.import(&export, 0, "Wrote Dora");
    assert_eq!(game.export("dora"), export);
    game.run("player list", 0, "warrior");

    let server = game.start();
    server.create("Edna").ask("quit", "Goodbye");
    server.log_in("Dora").ask("quit", "Goodbye");
    let mut dora = game.export("dora")["player"].take();
    let newcomer = game.export("edna")["player"].take();
    for key in ["class", "level", "xp", "hp", "mana", "room", "needs", "quests", "papers", "preferences", "sections"] {
        assert_eq!(dora[key], newcomer[key], "{key}");
    }
    assert_eq!(item(&mut dora, "wand").unwrap()["uses"], 5);
}

#[test]
fn a_class_and_a_skill_that_have_gone_are_kept_until_the_staff_choose_another_class() {
    let game = SavedGame::from(FORMAT_2);
    let mut export = game.export("alice");
    let whip = json!({ "rank": 40, "practice": 3 });
    export["player"]["class"] = json!("paladin");
    export["player"]["skills"]["whip"] = whip.clone();
    let said = game.import(&export, 0, "keeps a class that this game lacks");
    assert!(said.contains("unknown skill 'whip'"), "{said}");
    game.run("player list", 0, "paladin");

    let server = game.start();
    let mut alice = server.connect();
    alice.ask("Alice\nsecret-word", "no longer has your class, paladin. You play as a warrior");
    assert!(alice.ask("score\nsave", "Saved.").contains("warrior"));
    assert_eq!(game.export("alice")["player"]["class"], "paladin");

    alice.ask("set alice class warrior", "now has class warrior");
    alice.ask("quit", "Goodbye");
    let saved = game.export("alice");
    assert_eq!(saved["player"]["class"], "warrior");
    assert_eq!(saved["player"]["skills"]["whip"], whip);
    assert!(!server.connect().ask("Alice\nsecret-word\nsave", "Saved.").contains("no longer has"));
}
