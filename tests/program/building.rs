//! The builder's subcommands, and `serve --watch`.

use std::fs;

use tempfile::tempdir;

use crate::running::{PROVING_GROUND, Server, finished};

#[test]
fn a_new_game_and_a_new_area_pass_strictly_and_nothing_is_written_over() {
    let root = tempdir().unwrap();
    let game = root.path().join("game");
    assert_eq!([0, 1].map(|_| finished(root.path(), &["init", "game"]).0), [0, 2]);
    assert_eq!([0, 1].map(|_| finished(&game, &["init", "--area", "The \"Reed\" Beds"]).0), [0, 1]);
    for path in ["areas/the-reed-beds.toml", "areas"] {
        let (code, said) = finished(&game, &["check", path, "--strict"]);
        assert_eq!(code, 0, "{said}");
    }
    Server::start(&game, &[]).create("Alice").ask("areas", "The \"Reed\" Beds");
}

#[test]
fn a_watched_area_is_reloaded_when_it_is_saved() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("ground.toml");
    let text = fs::read_to_string(PROVING_GROUND).unwrap();
    fs::write(&file, &text).unwrap();
    let server = Server::start(folder.path(), &["--areas", "ground.toml", "--watch"]);
    let mut alice = server.create("Alice");
    alice.ask(&format!("claim {}", server.claim_code.as_ref().unwrap()), "owner");
    fs::write(&file, text.replace("sector", "sectr")).unwrap();
    alice.expect("did you mean 'sector'?");
    fs::write(&file, text.replace("Muster Yard", "Parade Ground")).unwrap();
    alice.expect("Reloaded");
    alice.ask("look", "The Parade Ground");
}

#[test]
fn a_map_has_each_storey_with_levels_and_findings_and_keeps_names_as_text() {
    let folder = tempdir().unwrap();
    let text =
        fs::read_to_string(PROVING_GROUND).unwrap().replace("Old Barn", "<b>Barn</b>").replace("1d1+59", "1d1+500");
    fs::write(folder.path().join("ground.toml"), text).unwrap();
    let (code, svg) = finished(folder.path(), &["map", "ground.toml"]);
    assert_eq!(code, 0);
    for part in
        ["Storey 0", "Storey -1, dungeon floor 10", "9902 · L4 · ! 1", "&lt;b&gt;Barn", "mobile-hp: a cave newt"]
    {
        assert!(svg.contains(part), "{part} in {svg}");
    }
}

#[test]
fn the_shipped_schema_is_the_one_that_the_types_make() {
    let (_, schema) = finished(tempdir().unwrap().path(), &["schema"]);
    assert!(schema == include_str!("../../docs/area.schema.json"), "run: mudlark schema > docs/area.schema.json");
}
