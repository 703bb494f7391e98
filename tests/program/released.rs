//! A game that the first release of save format 2 left in mid-play, by `kill -9`, must go on in this build.
//!
//! Its saves hold every section and kind of record that there was. The fixture is never made anew.

use std::fs;
use std::path::Path;

use mudlark::Census;

use crate::running::Server;
use crate::saved_game::SavedGame;

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/saves/format-2-full");

/// Each character's commands, with what the answers must say.
const FACTS: [(&str, &[(&str, &str)]); 5] = [
    (
        "Ansa",
        &[
            ("score", "level 12 cragger warrior, guardian"),
            ("clan store", "The treasury holds 120 coins."),
            ("collect", "a brawny ring (common: +1 str) and 100 coins"),
            ("identify stout", "+4 max-hit"),
            ("mail read 1", "It is under the third stone."),
            ("friends", "Brannoc"),
            ("quest", "Go to The Kennels."),
            ("bestiary", "shellbacks"),
        ],
    ),
    ("Brannoc", &[("look", "An otter is here.")]),
    (
        "Corvane",
        &[
            ("party", "a leather cap, a notched sword and 33 coins"),
            ("equipment", "a notched sword (pooled)"),
            ("market", "a brawny ring (common: +2 str, -5 max-hit)"),
        ],
    ),
    // She was in a duel, and gets her stake back.
    ("Eskra", &[("collect", "You collect 40 coins.")]),
    ("Fennick", &[("collect", "You collect 6 coins.")]),
];

#[test]
fn the_full_fixture_of_format_2_plays_on_with_all_that_it_had() {
    let fixture = Path::new(FIXTURE);
    let game = SavedGame::from(&fs::read(fixture.join("saves.db")).unwrap());
    for file in ["areas/keepsake.toml", "data/races.toml"] {
        let copy = game.folder().join(file);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(fixture.join(file), copy).unwrap();
    }
    let before = Census::of_folder(&game.data());

    let server = Server::start(game.folder(), &["--set", "limits.commands_per_second=0"]);
    for (name, facts) in FACTS {
        let mut player = server.log_in(name);
        player.ask("colour off\nwidth 200\nscroll 0\nsave", "Saved.");
        for (command, answer) in facts {
            player.ask(command, answer);
        }
        player.ask("save", "Saved.");
    }
    drop(server);

    let log = fs::read_to_string(game.folder().join("log")).unwrap();
    assert!(!log.contains("ERROR") && !log.contains("WARN"), "{log}");
    let after = Census::of_folder(&game.data());
    assert_eq!((after.items, after.gold), (before.items, before.gold));
}
