//! The files that people write in a game's folder, and how each subcommand finds them.

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::running::{PROVING_GROUND, Server, run};

/// A game whose only area is in a folder that its settings name.
fn game() -> TempDir {
    let game = tempdir().unwrap();
    fs::create_dir(game.path().join("world")).unwrap();
    fs::copy(PROVING_GROUND, game.path().join("world/ground.toml")).unwrap();
    fs::write(game.path().join("mudlark.toml"), "areas = ['world']\n").unwrap();
    game
}

fn change_area(game: &TempDir, from: &str, to: &str) -> String {
    let text = fs::read_to_string(PROVING_GROUND).unwrap();
    assert!(text.contains(from), "{from}");
    let changed = text.replacen(from, to, 1);
    fs::write(game.path().join("world/ground.toml"), &changed).unwrap();
    changed
}

#[test]
fn every_subcommand_finds_the_areas_that_serve_would_run() {
    let game = game();
    for is_by_settings in [true, false] {
        run(&game, "simulate --mobile 9900 --level 1 --fights 1 --format json", 0, "\"mobile_level\":0");
        run(&game, "check", 0, "1 area, 3 rooms");
        run(&game, "map", 0, "Muster Yard");
        run(&game, &format!("convert --out {is_by_settings}"), 0, "1 area, 3 rooms");
        if is_by_settings {
            fs::remove_file(game.path().join("mudlark.toml")).unwrap();
            fs::rename(game.path().join("world"), game.path().join("areas")).unwrap();
        }
    }
}

#[test]
fn a_new_area_goes_where_the_game_will_load_it() {
    let game = game();
    run(&game, "init --area Reeds", 0, "Wrote world/reeds.toml");
    run(&game, "check", 0, "2 areas");
}

#[test]
fn a_file_that_is_not_read_is_warned_of_with_the_nearest_name() {
    let game = game();
    for (name, advice) in [
        ("data/power.toml", "did you mean 'powers.toml'?"),
        ("data/socials.toml.txt", "did you mean 'socials.toml'?"),
        ("data/spells.toml", "did you mean 'powers.toml'?"),
        ("data/banner.txt", "the files here are balance.toml, bestiary.toml, channels.toml, classes.toml"),
        ("help/eels.md", "did you mean 'eels.txt'?"),
        ("world/reeds.tml", "did you mean 'reeds.toml'?"),
        ("world/reeds.toml", "an area starts with the line 'format = 1'"),
    ] {
        let file = game.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, "").unwrap();
        let warning = format!("{name}:1: warning[unknown-file]: Mudlark does not read this file; {advice}");
        run(&game, "check --strict --rule unknown-file", 1, &warning);
        run(&game, "serve --dry-run", 0, &warning);
        fs::remove_file(&file).unwrap();
    }
    for name in ["data/.DS_Store", "data/powers.toml~", "world/ground.toml.bak", "world/notes.txt"] {
        fs::write(game.path().join(name), "").unwrap();
    }
    run(&game, "check --strict --rule unknown-file", 0, "1 area");
}

#[test]
fn an_area_and_settings_saved_as_windows_1252_are_played_as_written() {
    let game = game();
    let title = "\u{201c}Muster\u{201d} Yard \u{2014} \u{20ac}5";
    let area = change_area(&game, "Muster Yard", title);
    let settings = "areas = ['world']\nname = 'Ren\u{e9}e\u{2019}s Tide'\n";
    for (name, text) in [("world/ground.toml", area.as_str()), ("mudlark.toml", settings)] {
        fs::write(game.path().join(name), encoding_rs::WINDOWS_1252.encode(text).0).unwrap();
    }
    let server = Server::start(game.path(), &[]);
    server.connect().expect("Renee's Tide");
    server.create("Alice").ask("utf8 on\nlook", title);
}

#[test]
fn a_mistake_comes_with_a_way_out_that_works() {
    let game = game();
    change_area(&game, "skill = \"sword\"", "skill = \"pistol\"");
    run(
        &game,
        "check",
        1,
        "unknown weapon skill 'pistol'; use one of: sword, axe, club, range. A new one goes in data/skills.toml\n",
    );

    change_area(&game, "\"1d1+59\"", "\"1d1+500\"");
    let waiver = "allow.mobile-hp = \"the reason\"";
    run(&game, "check --strict --rule mobile-hp", 1, &format!("waive it: {waiver}"));
    change_area(&game, "\"1d1+59\"", &format!("\"1d1+500\"\n{waiver}"));
    run(&game, "check --strict --rule mobile-hp", 0, "0 errors");
}

#[test]
fn every_kind_of_file_is_refused_just_past_64_mib() {
    let game = game();
    for (name, line, code) in [
        ("big.are", "check big.are", 1),
        ("1.wld", "check 1.wld", 1),
        ("big.json", "player import big.json", 1),
        ("big.toml", "serve --dry-run --config big.toml", 2),
    ] {
        fs::File::create(game.path().join(name)).unwrap().set_len((64 << 20) + 1).unwrap();
        run(&game, line, code, "over 64 MiB");
    }
}

#[test]
fn a_list_of_files_cannot_go_round_for_ever_or_read_without_end() {
    let game = game();
    fs::write(game.path().join("round.idx"), "round.idx\n$\n").unwrap();
    run(&game, "check round.idx", 1, "more than 8 deep");

    fs::File::create(game.path().join("big.are")).unwrap().set_len(60 << 20).unwrap();
    fs::write(game.path().join("area.lst"), "big.are\n".repeat(1000) + "$\n").unwrap();
    let said = run(&game, "check area.lst", 1, "over 100000 files or 256 MiB");
    assert_eq!(said.matches("error[unreadable]").count(), 5, "{said}");
}

#[test]
fn an_error_still_counts_after_more_warnings_than_are_listed() {
    let game = game();
    let empty = "#1\n".repeat(200_001);
    let area = format!("#AREA {{1 5}} Ann Mill~\n#MOBILES\n{empty}#2\ncut off~\n#0\n#$\n");
    fs::write(game.path().join("a.are"), area).unwrap();
    run(&game, "check a.are --severity error", 1, "past 200000 findings, only this one is listed");
}

#[test]
fn a_file_that_would_take_too_much_memory_or_time_to_parse_is_refused() {
    let game = game();
    let header = "#AREA {1 5} Ann Mill~\n";
    for (name, text, expected) in [
        (
            "a.toml",
            format!("format = 1\na = [{}]", "1,".repeat(4_000_000)),
            "a.toml:2: error[syntax]: by here the file",
        ),
        ("a.are", format!("{header}#MOBILES\n{}", "#1\n".repeat(1_000_001)), "has over 1000000 records"),
        ("1.zon", format!("#1\nT~\n1 9 10 2\n{}S\n", "R 0 1 1\n".repeat(100_001)), "1.zon:100004: error[reset-limit]"),
    ] {
        fs::write(game.path().join(name), text).unwrap();
        let said = run(&game, &format!("check {name} --severity error"), 1, "");
        assert!(said.contains(expected), "{name}");
    }
}
