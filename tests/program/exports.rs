//! `player export` and `player import`, in both formats, with the mistakes that an admin might make in between.

use serde_json::{Value, json};

use crate::running::Server;
use crate::saved_game::{AREAS, FORMAT_1, FORMAT_2, SavedGame};

/// What the release that wrote format 1 exported for Alice of `format-1.db`.
fn old_export() -> Value {
    serde_json::from_str(include_str!("../fixtures/saves/format-1-export.json")).unwrap()
}

/// The export with the lists of sections taken out, which are all that format 2 adds to a format 1 character.
fn without_sections(json: &Value) -> Value {
    match json {
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(key, _)| *key != "sections");
            kept.map(|(key, value)| (key.clone(), without_sections(value))).collect()
        }
        Value::Array(values) => values.iter().map(without_sections).collect(),
        other => other.clone(),
    }
}

/// Sets a key of the player, which need not be there yet.
fn edited(export: &Value, pointer: &str, value: Value) -> Value {
    let mut export = export.clone();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    export["player"].pointer_mut(parent).unwrap()[key] = value;
    export
}

#[test]
fn an_export_of_format_1_imports_whole_and_format_2_keeps_each_of_its_keys_and_values() {
    let upgraded = SavedGame::from(FORMAT_1);
    upgraded.run("player grant bob player", 0, "Upgraded");
    let export = upgraded.export("alice");
    assert_eq!(export["format"], 2);
    assert_eq!(without_sections(&export["player"]), old_export()["player"]);

    let game = SavedGame::empty();
    game.import(&old_export(), 0, "Wrote Alice");
    assert_eq!(game.export("alice"), export);
    assert_eq!(game.player_row("Alice"), upgraded.player_row("Alice"));
}

#[test]
fn an_export_imports_to_the_same_record_even_if_a_script_has_dropped_the_lists_of_sections() {
    let source = SavedGame::from(FORMAT_2);
    for name in ["Alice", "Bob", "Cara"] {
        let export = source.export(name);
        for given in [export.clone(), without_sections(&export)] {
            let game = SavedGame::empty();
            game.import(&given, 0, "Wrote");
            assert_eq!(game.player_row(name), source.player_row(name));
            assert_eq!(game.export(name), export);
        }
    }
}

#[test]
fn an_upgraded_character_who_plays_and_is_saved_again_loses_nothing() {
    // The fixture leaves these at their defaults, where their loss would not show.
    let mut old = old_export();
    for (pointer, value) in [
        ("/sex", json!("female")),
        ("/position", json!("sitting")),
        ("/cooldowns", json!({ "kick": 900_000 })),
        ("/affects/0/left", json!(900_000)),
        ("/skills/axe/practice", json!(9)),
        ("/lore/insight", json!({ "rats": 3 })),
        ("/lore/learnt", json!(["fire bolt"])),
        ("/standing/muted_by", json!("owner")),
        ("/standing/seen_from", json!("admin")),
        ("/standing/holylight", json!(true)),
        ("/standing/wiznet_off", json!(true)),
        ("/papers/read_up_to", json!({ "general": [5, 1] })),
        ("/preferences/page_length", json!(300)),
        ("/carried/0/contents/0/poisoned", json!(true)),
    ] {
        old = edited(&old, pointer, value);
    }
    let game = SavedGame::from(FORMAT_1);
    game.import(&old, 0, "Wrote Alice");
    // At this pace, she does not grow hungry while the test runs.
    let server = Server::start(game.folder(), &[&AREAS[..], &["--set", "pulse_ms=1000"]].concat());
    server.log_in("Alice").ask("quit", "Saved.");

    let saved = without_sections(&game.export("alice"));
    let number = |export: &Value, pointer: &str| export["player"].pointer(pointer).unwrap().as_i64().unwrap();
    // Time has passed, but no more than this many pulses.
    for pointer in ["/played", "/cooldowns/kick", "/affects/0/left"] {
        assert!((number(&saved, pointer) - number(&old, pointer)).abs() < 700, "{pointer}");
        old = edited(&old, pointer, json!(number(&saved, pointer)));
    }
    let last_login = number(&saved, "/standing/last_login");
    assert_ne!(last_login, number(&old, "/standing/last_login"));
    old = edited(&old, "/standing/last_login", json!(last_login));
    // Newer features save their defaults beside what was there.
    old["player"]["pets"] = json!([]);
    let room = number(&old, "/room");
    old["player"]["explored"] = json!([[room, room]]);
    for switch in ["autosplit", "condense", "semicolons", "noambient"] {
        old["player"]["preferences"]["switches"][switch] = json!(false);
    }
    assert_eq!(saved["player"], old["player"]);
}

#[test]
fn a_mistake_in_an_export_of_either_format_is_named_and_nothing_is_written() {
    let new = SavedGame::from(FORMAT_1).export("alice");
    let game = SavedGame::empty();
    for export in [old_export(), new] {
        let cap = &export["player"]["worn"][0][1];
        let mut second_cap = cap.clone();
        second_cap["serial"] = json!(7);
        for (pointer, value, expected) in [
            ("/level", json!("12"), r#"at 'level': invalid type: string "12""#),
            ("/gold", json!(-1), "at 'gold': invalid value"),
            ("/skills/axe/rank", json!(1.5), "at 'skills.axe.rank': invalid type"),
            ("/papers/mail/0/is_read", json!("no"), "at 'papers.mail.0.is_read'"),
            ("/carried/0/lid", json!("opne"), "did you mean 'open'?"),
            ("/rank", json!("amdin"), "did you mean 'admin'?"),
            ("/class", json!(""), "a class or a skill is named by"),
            ("/password_hash", json!("secret-word"), "is not a hash"),
            ("/played", json!(u64::MAX), "'played' is at most"),
            ("/xp", json!(u64::MAX), "'xp' is at most"),
            ("/needs/food", json!(9999), "'food', 'water' and 'drink' go from 0"),
            ("/preferences/width", json!(0), "'width' goes from 20"),
            ("/preferences/page_length", json!(1), "'page_length' goes from 5"),
            ("/skills/Axe", json!({ "rank": 50, "practice": 0 }), "the skill 'axe' is given twice"),
            ("/carried/0/contents/1/gold", json!(u64::MAX), "an item's 'gold' is at most"),
            ("/carried", json!([cap]), "two items have the same 'serial'"),
            ("/worn", json!([["head", cap], ["head", second_cap]]), "two items are worn in the slot 'head'"),
        ] {
            game.import(&edited(&export, pointer, value), 1, expected);
        }
        let text = format!("{export:#}");
        let twice = text.replacen(r#""bank":"#, r#""level": 50, "bank":"#, 1);
        game.import(&twice, 1, r#"the key "level" is given twice at line"#);
        game.import(&text.replacen(r#""xp":"#, r#""exp":"#, 1), 1, "missing field `xp`");
        game.import(&&text[..text.len() / 2], 1, "EOF while parsing");
    }
    assert!(!game.data().exists());
}

#[test]
fn a_mistake_in_the_format_or_in_the_list_of_sections_is_named() {
    let export = SavedGame::from(FORMAT_2).export("alice");
    let game = SavedGame::empty();
    for (pointer, value, expected) in [
        ("/sections/quests", json!(99), "its section 'quests' was saved by a newer Mudlark"),
        ("/sections/quests", json!("63"), "its section 'quests' was saved by a newer Mudlark"),
        ("/sections/quests", json!(0), "has no version 0"),
        ("/sections/quests", json!(true), "a version number, or bytes in hexadecimal"),
        ("/sections/qeusts", json!(1), r#""qeusts" is misspelt"#),
        ("/sections/zodiac", json!("xyz"), "is not in hexadecimal"),
        ("/papers", json!({}), "missing field `papers.mail`"),
    ] {
        game.import(&edited(&export, pointer, value), 1, expected);
    }
    // A section that is not listed is checked like any other.
    game.import(&edited(&without_sections(&export), "/level", json!("12")), 1, "at 'level': invalid type");
    game.import(&edited(&without_sections(&export), "/quests", json!([1])), 1, "at 'quests': invalid type");
    game.import(&json!({ "format": 0, "player": export["player"] }), 1, "there is no format 0");
    // As format 1, it would lose the sections that only the list holds.
    game.import(&json!({ "format": 1, "player": export["player"] }), 1, "only format 2 has 'sections'");
    assert!(!game.data().exists());
}

#[test]
fn an_unknown_key_is_refused_in_format_2_and_pointed_out_in_format_1() {
    let new = SavedGame::from(FORMAT_1).export("alice");
    let game = SavedGame::empty();
    for (pointer, key) in [
        ("/golds", "golds"),
        ("/preferences/promt", "preferences.promt"),
        ("/lore/entries/101/kils", "lore.entries.101.kils"),
        ("/carried/0/contents/0/use", "use"),
    ] {
        game.import(&edited(&new, pointer, json!(2)), 1, &format!("{key}\"; correct it"));
        game.import(&edited(&old_export(), pointer, json!(2)), 0, &format!("{key}\" was passed over"));
    }
}

#[test]
fn a_preference_that_the_game_lacks_is_pointed_out_and_kept() {
    let export = edited(&old_export(), "/preferences/switches/breif", json!(true));
    let export = edited(&export, "/preferences/muted_channels", json!(["gossip", "ooc"]));
    let game = SavedGame::empty();
    game.import(&export, 0, "did you mean 'brief'?");

    game.start().log_in("Alice").ask("compact on\nquit", "Goodbye");
    let preferences = &game.export("alice")["player"]["preferences"];
    assert_eq!(preferences["switches"]["compact"], true);
    assert_eq!(preferences["switches"]["breif"], true);
    assert_eq!(preferences["muted_channels"], json!(["gossip", "ooc"]));
}
