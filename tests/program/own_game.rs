//! The data of someone else's game, as `init`, `check`, `schema`, `simulate` and the page deal with it.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::running::{Server, run};

fn blank_game() -> TempDir {
    let game = tempdir().unwrap();
    run(game.path(), "init . --blank", 0, "Made a game");
    game
}

#[test]
fn a_blank_game_is_clean_from_inside_and_out_and_has_nothing_of_ours() {
    let game = blank_game();
    let clean = "0 errors, 0 warnings, 0 notes";
    run(game.path(), "check --strict", 0, clean);
    for inner in ["", "/areas", "/areas/start.toml"] {
        run(Path::new("/"), &format!("check --strict {}{inner}", game.path().display()), 0, clean);
    }
    for folder in ["areas", "data", "help", "schemas"] {
        for entry in fs::read_dir(game.path().join(folder)).unwrap() {
            let text = fs::read_to_string(entry.unwrap().path()).unwrap().to_lowercase();
            assert!(!["ebb", "warrior", "gossip"].iter().any(|word| text.contains(word)), "{text}");
        }
    }
    run(game.path(), "init --area Caves", 0, "Wrote areas/caves.toml");
    run(game.path(), "check", 0, "2 areas");
}

/// Each row is a file, what is written in it, the line of the finding, and its words.
const MISTAKES: &[(&str, &str, u32, &str)] = &[
    ("classes.toml", "", 1, "error[missing-key]: there is no class that a new player could choose"),
    ("classes.toml", "about = 'x'", 1, "each entry of this file starts with its name in brackets"),
    ("classes.toml", "[a]\nhp = [1, 1]", 1, "the class needs 'about'"),
    ("classes.toml", "[a]\nabout = 'x'\nhp = [0, 1]", 3, "hp: 0 is not from 1 to 100000"),
    ("classes.toml", "[a]\nabout = 'x'\nstats = { srt = 14 }", 3, "did you mean 'str'?"),
    ("classes.toml", "[a]\nabout = 'x'\nraces = ['humna']", 3, "unknown race 'humna'; did you mean 'human'?"),
    ("classes.toml", "[a]\nabout = 'x'\nkit = [999]", 3, "the kit has object 999, which does not exist"),
    ("classes.toml", "[a]\nabout = 'x'\nstart_room = 999", 3, "start_room is room 999"),
    ("classes.toml", "[a]\nabout = 'x'\n[A]\nabout = 'y'", 3, "it is defined twice"),
    ("classes.toml", "['$n']\nabout = 'x'", 1, "a name is up to 40 letters"),
    ("classes.toml", "[good]\nabout = 'x'", 1, "has a meaning of its own"),
    ("classes.toml", "[scholar]\nabout = 'x'\nkit = [101]", 3, "warning[kit-unusable]: the kit has object 101"),
    ("classes.toml", "[a]\nabout = 'x'\nraces = ['beast']", 3, "warning[unplayable]: no race may be"),
    ("races.toml", "[fighter]\nabout = 'x'", 1, "a class has that name too"),
    ("races.toml", "[a]\nabout = 'x'\nresist = { fier = 5 }", 3, "unknown element 'fier'; did you mean 'fire'?"),
    ("races.toml", "[a]\nabout = 'x'\nsize = 'hueg'", 3, "did you mean 'huge'?"),
    ("races.toml", "[a]\nabout = 'x'\nclasses = ['figter']", 3, "did you mean 'fighter'?"),
    ("skills.toml", "[blade]\nattack = 'slsh'", 2, "unknown attack 'slsh'; did you mean 'slash'?"),
    ("skills.toml", "[blade]\n[magic]\nname = 'blade'", 3, "another skill is called 'blade' too"),
    ("words.toml", "\ncions = 'x'", 2, "unknown key 'cions'; did you mean 'coins'?"),
    ("words.toml", "coin = '$'", 1, "a word cannot have '$' in it"),
    ("words.toml", "cast = 'look'", 1, "'look' is another command already"),
    ("words.toml", "cast = 'let fly'", 1, "it must be one word"),
    ("words.toml", "[elements]\nfier = 'heat'", 2, "did you mean 'fire'?"),
    ("words.toml", "[elements]\nmana = 'charge'", 2, "'mana' is a word, and goes above the first [heading]"),
    ("words.toml", "[attacks]\ncoin = 'credit'", 2, "'coin' is a word, and goes above the first [heading]"),
    ("words.toml", "[elements]\nfire = 'water'", 2, "is or was the name of another element"),
    ("words.toml", "[elements]\nmind = { strong_against = 'wter' }", 2, "did you mean 'water'?"),
    ("words.toml", "[elements.mind]\nstrong_agianst = 'water'", 2, "did you mean 'strong_against'?"),
    ("words.toml", "[calendar]\ndays_a_month = 0", 2, "0 is not from 1 to 10000"),
    ("words.toml", "[calendar]\ndate = 'in {yaer}'", 2, "did you mean 'year'?"),
    ("channels.toml", "[look]\nabout = 'x'", 1, "'look' is a command already"),
    ("channels.toml", "[a]\nabout = 'x'\nreach = 'aera'", 3, "did you mean 'area'?"),
    ("commands.toml", "[[command]]\nname = 'a'\nscript = 'halt'", 1, "the command needs 'help'"),
    ("commands.toml", "[[command]]\nname = 'a'\nhelp = 'x'", 2, "needs exactly one of script, power and same_as"),
    ("commands.toml", "[[command]]\nname = 'a'\nhelp = 'x'\npower = 'sprak'", 4, "did you mean 'spark'?"),
    ("commands.toml", "[[command]]\nname = 'a'\nsame_as = 'shutdown'", 3, "is none of the built-in commands"),
    ("commands.toml", "[[command]]\nname = 'quit'\nsame_as = 'look'", 2, "error[same-verb]: 'quit' is built in"),
    (
        "commands.toml",
        "[[command]]\nname = 'a'\nhelp = 'x'\nscript = '''\nhalt\n%sned% x\n'''",
        6,
        "did you mean '%send%'?",
    ),
    ("words.toml", "[attacks]\n\n[attacks]", 3, "the file has this heading already"),
    ("words.toml", "coin = 'a'\ncoin = 'b'", 2, "an earlier line sets it already"),
    ("page.toml", "[colours]\naccent = 'red; x'", 2, "is no colour"),
    ("page.toml", "[colours]\nacent = '#fff'", 2, "did you mean 'accent'?"),
];

#[test]
fn each_mistake_in_the_data_is_found_at_its_line() {
    let game = blank_game();
    for (name, text, line, words) in MISTAKES {
        let path = game.path().join("data").join(name);
        let original = fs::read(&path).unwrap();
        fs::write(&path, text).unwrap();
        let said = run(game.path(), "check --strict", 1, words);
        let place = format!("data/{name}:{line}: ");
        assert!(said.lines().any(|found| found.starts_with(&place) && found.contains(words)), "no {place} in {said}");
        fs::write(&path, original).unwrap();
    }
}

#[test]
fn the_example_game_is_clean_until_its_gun_lacks_cartridges_or_a_command_hides_its_word() {
    let example = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/dry-fork"));
    run(example, "check --strict", 0, "20 rooms, 11 mobiles, 14 objects: 0 errors, 0 warnings, 0 notes");

    let game = tempdir().unwrap();
    fs::copy(example.join("mudlark.toml"), game.path().join("mudlark.toml")).unwrap();
    for folder in ["areas", "data"] {
        fs::create_dir(game.path().join(folder)).unwrap();
        for entry in fs::read_dir(example.join(folder)).unwrap().map(Result::unwrap) {
            let text = fs::read_to_string(entry.path()).unwrap();
            let text = text.replace("kit = [100, 102, 103,", "kit = [100, 102,").replace("\"toss\"", "\"deal\"");
            fs::write(game.path().join(folder).join(entry.file_name()), text).unwrap();
        }
    }
    run(game.path(), "check --strict", 1, "a revolver, which has no cartridge to shoot");
    run(game.path(), "check --strict", 1, "warning[same-verb]: 'deal' is a command in data/words.toml too");
}

#[test]
fn each_data_file_is_optional() {
    let game = tempdir().unwrap();
    run(game.path(), "init .", 0, "Made a game");
    fs::remove_dir_all(game.path().join("data")).unwrap();
    run(game.path(), "check --strict", 0, "0 errors, 0 warnings");

    // The built-in powers name classes that this game lacks, and its copied areas do too.
    fs::create_dir(game.path().join("data")).unwrap();
    fs::write(game.path().join("data/classes.toml"), "[pilot]\nabout = 'Flies.'").unwrap();
    let said = run(game.path(), "check", 0, "warning[no-effect]: this game has no alignment or class 'mage'");
    assert!(!said.contains("powers.toml"), "{said}");
    run(game.path(), "simulate --level 1 --fights 1 --format json", 0, "\"class\":\"pilot\"");
}

#[test]
fn a_schema_describes_its_file_and_offers_the_games_names() {
    let game = blank_game();
    let schema: Value = serde_json::from_str(&run(game.path(), "schema races", 0, "Mudlark races")).unwrap();
    let classes = &schema["additionalProperties"]["properties"]["classes"]["items"];
    assert_eq!(classes["examples"], serde_json::json!(["fighter", "scholar"]));
    let races = fs::read_to_string(game.path().join("data/races.toml")).unwrap();
    let pointed_at = races.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
    let written = fs::read_to_string(game.path().join("data").join(pointed_at)).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&written).unwrap(), schema);
}

#[test]
fn simulate_takes_any_class_and_race() {
    let game = blank_game();
    let races = "[human]\nabout = 'x'\n[beast]\nabout = 'x'\nhp = [300, 0]\nclasses = ['scholar']";
    fs::write(game.path().join("data/races.toml"), races).unwrap();
    let line = "simulate --class all --race all --level 1 --mobile-level 2 --fights 50 --format json";
    let rows: Vec<Value> = serde_json::from_str(&run(game.path(), line, 0, "")).unwrap();
    let players: Vec<String> = rows.iter().map(|row| format!("{} {}", row["race"], row["class"])).collect();
    assert_eq!(players.join(", ").replace('"', ""), "human fighter, human scholar, beast scholar");
    assert!(rows[2]["hp_lost"].as_f64().unwrap() * 5.0 < rows[1]["hp_lost"].as_f64().unwrap(), "{rows:?}");

    run(game.path(), "simulate --race beast --level 1 --fights 1", 0, "beast scholar\n");
    run(game.path(), "simulate --class fighter --race beast", 2, "that race may not take that class");
    run(game.path(), "simulate --class warrior", 2, "use one of: fighter, scholar");
}

#[test]
fn the_list_of_players_has_their_races() {
    let game = blank_game();
    let server = Server::start(game.path(), &[]);
    server.connect().ask("Olga\ny\ncorrect horse\ncorrect horse\nfighter\nsave", "Saved.");
    run(game.path(), "player list", 0, "human fighter");
    run(game.path(), "player list --format json", 0, r#""race":"human""#);
}

fn fetch(server: &Server, path: &str, expected: &str) -> String {
    server.connect_to("web").ask(&format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n"), expected)
}

#[test]
fn the_page_has_the_games_title_colours_and_icon_and_watch_takes_up_changes() {
    let game = blank_game();
    let server = Server::start(game.path(), &["--watch"]);
    fetch(&server, "/", "<title>My Game</title>");
    let mut owner = server.connect();
    owner.ask("Olga\ny\ncorrect horse\ncorrect horse\nfighter", "Welcome");
    owner.ask(&format!("claim {}", server.claim_code.as_ref().unwrap()), "owner");

    fs::write(game.path().join("data/icon.png"), "a picture").unwrap();
    owner.expect("Reloaded");
    fetch(&server, "/", "href=\"icon.png\"");
    assert!(fetch(&server, "/icon.png", "a picture").contains("image/png"));

    fs::write(game.path().join("page.new"), "title = '<b> & co'\ncolours.background = '#fed'").unwrap();
    fs::rename(game.path().join("page.new"), game.path().join("data/page.toml")).unwrap();
    owner.expect("Reloaded");
    fetch(&server, "/", "<title>&lt;b&gt; &amp; co</title>");
    fetch(&server, "/theme.css", "--background: #ffeedd;");
}

#[test]
#[ignore = "needs the released binary"]
fn a_game_folder_made_by_the_released_binary_runs_as_it_did() {
    let released = std::env::var("MUDLARK_RELEASED").expect("MUDLARK_RELEASED names the binary");
    let game = tempdir().unwrap();
    assert!(Command::new(&released).arg("init").arg(game.path()).output().unwrap().status.success());
    run(game.path(), "check --strict", 0, "0 errors, 0 warnings");

    let questions = [
        ("score", "level 1 warrior"),
        ("skills", "wounding with a shot"),
        ("spells all", "disarm"),
        ("channels", "gossip"),
        ("time", "in the year 1"),
        ("help start", "Pump Square"),
        ("help classes", "cleric"),
        ("help kick", "kick"),
    ];
    let screens_of = |server: Server, name: &str| {
        let mut player = server.create(name);
        // A sleeper who has had the welcome sees nothing but the answers.
        player.expect("at any time.");
        player.ask("sleep\nhelp qzqzqz", "'qzqzqz'");
        let screens =
            questions.map(|(line, _)| player.ask(&format!("{line}\nhelp qzqzqz"), "'qzqzqz'").replace(name, ""));
        // Time passes while they are typed.
        screens.map(|screen| screen.lines().filter(|line| !line.contains("Played")).collect::<String>())
    };
    let before = screens_of(Server::start_program(Path::new(&released), game.path(), &[]), "Ann");
    let after = screens_of(Server::start(game.path(), &[]), "Bob");
    for (screen, (_, expected)) in before.iter().zip(questions) {
        assert!(screen.contains(expected), "no {expected:?} in {screen}");
    }
    // Such a folder has no channels or calendar of its own, so it gains what the built-in game has gained.
    let gained = "ooc      on     talk that is out of character";
    assert!(after.concat().contains(gained));
    for (before, after) in before.iter().zip(&after) {
        assert_eq!(*before, after.replace(gained, "").replace("of Thaw", "of month 1"));
    }
}
