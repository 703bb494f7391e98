//! `mudlark migrate`, and the scaling of imported worlds. The games are in `tests/fixtures/old-games`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::old_worlds::{assert_has, stock_world};
use crate::running::{Connection, Server, finished};

fn old_game(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/old-games").join(name)
}

/// The new game's folder, and what `migrate` said.
#[track_caller]
fn migrated(root: &Path, flags: &[&str]) -> (TempDir, String) {
    let folder = tempdir().unwrap();
    let (code, said) = finished(folder.path(), &[&["migrate", root.to_str().unwrap(), "--out", "."], flags].concat());
    assert_eq!(code, 0, "{said}");
    (folder, said)
}

fn log_in(server: &Server, name: &str, password: &str) -> Connection {
    let mut player = server.connect();
    player.ask(name, "Password");
    player.ask(password, "type 'password'");
    player
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &target)
        } else {
            fs::write(target, fs::read(entry.path()).unwrap()).unwrap()
        }
    }
}

#[test]
fn a_rom_character_comes_with_all_that_it_had() {
    let (game, said) = migrated(&old_game("rom"), &[]);
    assert_has(
        &said,
        &[
            "4 characters, 1 of them frozen",
            "rank of owner: Io.",
            "Torn: line 5",
            "Hesper: the world has no object 999",
            "Blank: their password is empty",
        ],
    );
    assert!(!said.contains("romtmp"), "{said}");
    let server = Server::start(game.path(), &[]);
    assert_has(&server.connect().expect("Name:"), &["Welcome to Quayside", "Russ Taylor"]);

    // DES reads only the first eight characters.
    let mut hesper = log_in(&server, "Hesper", "tide and tomorrow");
    hesper.expect("The Net Loft");
    hesper.expect("The gull now follows you");
    assert_has(
        &hesper.ask("score", "You are standing"),
        &["Hesper of the Nets, level 18 dwarf cleric", "Gold: 1605", "-600"],
    );
    hesper.ask("look hesper", "Salt in her hair.\r\nRoom for more.");
    assert_has(&hesper.ask("equipment", "a hook"), &["left finger"]);
    let hook = hesper.ask("examine hook", "worth");
    assert!(hook.contains("+3 hitroll; +2 damroll; from level 2") && !hook.contains("str"), "{hook}");
    hesper.ask("alias", "ga: get all corpse");
    hesper.ask("affects", "armor");
    hesper.ask("cast frenzy", "You see red.");
    hesper.ask("get tarry sack", "You get a tarry sack");
    hesper.ask("get wand tarry", "You get a wand");
    hesper.ask("examine wand", "wand of bless, at level 5; 1 charge");
    hesper.ask("credits", "The old credits.");

    log_in(&server, "Io", "abcde").ask("score", "level 3 selkie thief");
    log_in(&server, "Rime", "abcde").ask("north", "frozen");
    let mut newcomer = server.connect();
    newcomer.ask("Jo", "A name is 3 to 16 letters");
    newcomer.ask("Joan\ny\ncorrect horse\ncorrect horse", "Race (human, elf, dwarf, giant, selkie)");
    newcomer.ask("elf\nmage", "The Quay");
    newcomer.ask("enter whirlpool", "The Net Loft");
}

#[test]
fn roms_clans_come_with_their_members_and_their_rooms() {
    let old = tempdir().unwrap();
    copy(&old_game("rom"), old.path());
    let change = |file: &str, from: &str, to: &str| {
        let path = old.path().join(file);
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(from, to)).unwrap();
    };
    change("player/Hesper", "Vers 5\n", "Vers 5\nClan {Rnet menders{x~\r\n");
    change("player/Io", "Vers 5\n", "Vers 5\nClan Net Menders~\n");
    change("player/Rime", "#PLAYER\n", "#PLAYER\nClan loner~\n");
    change("player/Blank", "#PLAYER\n", "#PLAYER\nClan 7~\n");
    change("area/quay.are", "H 150 M 80\n", "H 150 M 80\nC net menders~\n");
    let (game, said) = migrated(old.path(), &[]);
    assert_has(&said, &["with 2 members. Hesper leads it", "The clan '7', with 1 member. A clan's name is"]);
    assert!(!said.contains("loner"), "{said}");
    let server = Server::start(game.path(), &[]);
    let mut wren = server.connect();
    wren.ask("Wren\ny\ncorrect horse\ncorrect horse\nhuman\nmage\nclans", "Hesper");
    wren.ask("finger io", "Net menders [NM]");
    wren.ask("clan info nm", "The Net Loft");
}

#[test]
fn a_tbamud_character_comes_with_all_that_it_had() {
    let (game, said) = migrated(&old_game("tba"), &[]);
    assert_has(
        &said,
        &[
            "2 characters",
            "2 deleted characters: crumb and kicked",
            "muddle.plr: line 3",
            "lost.plr: the index lists it",
        ],
    );
    let server = Server::start(game.path(), &[]);
    let greeting = server.connect().expect("Name:");
    assert!(
        greeting.contains("F E N L A N D") && greeting.contains("Jeremy Elson") && !greeting.contains("Who comes"),
        "{greeting}"
    );

    let mut edric = log_in(&server, "Edric", "long in the tooth");
    assert_has(
        &edric.ask("score", "You are standing"),
        &["Edric the Ditcher, level 9 warrior", "Gold: 12", "400 (good)"],
    );
    edric.ask("balance", "3400 coins in the bank");
    edric.ask("look edric", "Levl: is only a word here.");
    edric.ask("say toll", "Toll: twice over, 7, done.");
    // The saved apply takes the place of the prototype's second.
    edric.ask("examine spade", "+1 str; +2 hitroll; weighs");
    edric.ask("get lamp creel", "You get a lamp");
    edric.ask("examine lamp", "5 hours left");
    edric.ask("get creel creel", "You get a creel");
    edric.ask("look in creel", "a bun");
    edric.ask("read letter", "Come home.");
    edric.ask("alias", "kk: kill $1;kick $1");
    edric.ask("help policies", "Shut the gates.");
    edric.ask("credits", "Fenland thanks its ditchers.");

    let mut owner = log_in(&server, "Ad", "abc");
    owner.expect("[100]");
    owner.ask("north", "The door is closed.");
    server.connect().ask("Kicked", "Create Kicked?");
}

#[test]
fn a_merc_character_comes_and_its_plain_password_does_not() {
    let (game, _) = migrated(&old_game("merc"), &[]);
    let saves = fs::read_dir(game.path().join("player_files"))
        .unwrap()
        .map(|file| fs::read(file.unwrap().path()).unwrap_or_default());
    let bytes = String::from_utf8_lossy(&saves.collect::<Vec<_>>().concat()).into_owned();
    assert!(bytes.contains("$argon2id$") && !bytes.contains("open sesame"));
    let server = Server::start(game.path(), &[]);
    let mut oswin = log_in(&server, "Oswin", "open sesame");
    assert_has(&oswin.ask("score", "You are standing"), &["Oswin the Damp, level 12 warrior", "Gold: 250"]);
    oswin.ask("examine flail", "worth 900 coins");
}

#[test]
fn an_old_hash_is_neither_kept_nor_taken_for_a_password_and_a_new_password_ends_the_urging() {
    let (game, _) = migrated(&old_game("rom"), &[]);
    let file = fs::read_to_string(old_game("rom").join("player/Io")).unwrap();
    let hash = &file.split_once("Pass ").unwrap().1[..13];
    let (_, export) = finished(game.path(), &["player", "export", "Io"]);
    assert!(export.contains("\"$argon2id$") && !export.contains(hash), "{export}");

    let server = Server::start(game.path(), &[]);
    let mut io = server.connect();
    io.ask("Io", "Password");
    io.ask(hash, "Wrong password");
    io.ask("Abcde", "Wrong password");
    io.ask("abcde", "type 'password'");
    io.ask("password\nabcde\nlong enough\nlong enough", "Your password is changed.");
    let mut again = server.connect();
    let screen = again.ask("Io\nlong enough", "The Quay");
    assert!(!screen.contains("old game"), "{screen}");
}

#[test]
fn a_game_with_more_levels_makes_nobody_staff_until_its_owner_says_where_staff_begin() {
    let root = tempdir().unwrap();
    copy(&old_game("rom"), root.path());
    for (name, level) in [("Vet", 80), ("Elder", 99), ("Boss", 110)] {
        fs::write(
            root.path().join("player").join(name),
            format!("#PLAYER\nVers 5\nPass x~\nLevl {level}\nEnd\n#END\n"),
        )
        .unwrap();
    }
    let (_, said) = migrated(root.path(), &[]);
    assert!(said.contains("--staff-level") && !said.contains("With the rank"), "{said}");
    let (_, said) = migrated(root.path(), &["--staff-level", "101"]);
    assert_has(&said, &["The level cap is 100.", "With the rank of owner: Boss.\n\n"]);

    let (code, said) = finished(root.path(), &["migrate", ".", "--out", "new/game"]);
    assert!(code == 2 && said.contains("never written to") && !root.path().join("new").exists(), "{said}");
}

/// The rows of `simulate --all`.
fn survey(areas: &Path, flags: &[&str]) -> Vec<Value> {
    let arguments = ["simulate", "--all", "--format", "json", "--areas", areas.to_str().unwrap()];
    let (code, said) = finished(Path::new("."), &[&arguments, flags].concat());
    assert_eq!(code, 0, "{said}");
    serde_json::from_str(said.lines().find(|line| line.starts_with('[')).unwrap()).unwrap()
}

fn figure(rows: &[Value], name: &str, key: &str) -> f64 {
    rows.iter().find(|row| row["name"] == name).unwrap()[key].as_f64().unwrap()
}

#[test]
fn an_ordinary_mobile_is_fair_a_weakling_weak_and_a_boss_a_boss() {
    let rows = survey(&old_game("rom"), &[]);
    assert!(rows[0]["vnum"] == 100 && rows[0]["level"] == 40, "{rows:?}");
    let cost = |name| figure(&rows, name, "hp_lost");
    assert!(
        (0.3..0.8).contains(&cost("the docker")) && cost("the idler") < 0.25 && cost("the priest") < 0.9,
        "{rows:?}"
    );
    assert_eq!(figure(&rows, "the kraken", "wins"), 0.0);

    assert!((0.3..0.6).contains(&figure(&survey(&old_game("tba"), &[]), "an eel", "hp_lost")));
    assert!(figure(&survey(&old_game("tba"), &["--set", "scale_imports=false"]), "an eel", "hp_lost") < 0.05);
    let (_, said) = finished(&old_game(""), &["simulate", "--all", "--areas", "rom"]);
    assert_has(&said, &["31-40          4", "1 mobile beaten in under a fifth", "the kraken"]);
}

#[test]
fn a_game_with_a_scale_of_its_own_is_measured_by_its_own_mobiles() {
    let root = tempdir().unwrap();
    copy(&old_game("tba"), root.path());
    let mobile = |vnum: u32| {
        let level = 5 + vnum % 20;
        let hp = 900 * level * if vnum == 110 { 12 } else { 1 };
        format!(
            "#{vnum}\nogre~\nogre {vnum}~\nAn ogre.\n~\n~\n8 0 0 0 0 0 0 0 0 E\n{level} 9 0 1d1+{hp} 1d1+{}\n0 0\n8 8 0\nE\n",
            20 * level
        )
    };
    fs::write(root.path().join("lib/world/mob/1.mob"), (100..140).map(mobile).collect::<String>() + "$\n").unwrap();
    let rows = survey(root.path(), &[]);
    let unbeaten: Vec<_> =
        rows.iter().filter(|row| row["wins"].as_f64().unwrap() < 0.5).map(|row| &row["vnum"]).collect();
    assert_eq!(unbeaten, [110]);
    assert!(rows.iter().all(|row| row["hp_lost"].as_f64().unwrap() > 0.15), "{rows:?}");
}

#[test]
fn the_check_judges_what_is_written_and_a_converted_area_is_not_scaled_again() {
    let folder = tempdir().unwrap();
    let root = old_game("tba");
    let root = root.to_str().unwrap();
    assert_has(&finished(folder.path(), &["check", root]).1, &["an eel has damage 3d3+3", "from tbaMUD's to ours"]);
    finished(folder.path(), &["convert", root, "--out", "scaled"]);
    finished(folder.path(), &["convert", root, "--out", "plain", "--unscaled"]);
    assert_has(
        &fs::read_to_string(folder.path().join("plain/1-fenland.toml")).unwrap(),
        &["4d4+200", "damage = \"1d6\""],
    );
    assert_eq!(survey(&folder.path().join("scaled"), &[]), survey(&old_game("tba"), &[]));
    assert!(figure(&survey(&folder.path().join("plain"), &[]), "an eel", "hp_lost") < 0.05);
}

#[test]
fn an_area_that_was_converted_before_keeps_its_numbers_past_the_table() {
    let folder = tempdir().unwrap();
    let area = |imported: bool| {
        let text = format!(
            "format = 1\narea = {{ name = 'Old', vnums = [1, 9], imported = {imported} }}\n\
             mobile = [{{ vnum = 1, keywords = 'a', name = 'a', look = 'A.', level = 60 }}]"
        );
        fs::write(folder.path().join("old.toml"), text).unwrap();
        figure(&survey(&folder.path().join("old.toml"), &[]), "a", "wins")
    };
    assert_eq!((area(true), area(false)), (0.0, 1.0));
}

#[test]
fn an_even_fight_is_fair_up_to_level_100() {
    for class in [&["--class", "warrior"][..], &["--class", "mage", "--abilities"]] {
        for level in ["33", "50", "100"] {
            let arguments =
                ["simulate", "--format", "json", "--fights", "60", "--level", level, "--mobile-level", level];
            let rows: Value = serde_json::from_str(&finished(Path::new("."), &[&arguments, class].concat()).1).unwrap();
            let is_fair = rows[0]["wins"].as_f64().unwrap() >= 0.8
                && (0.1..=0.85).contains(&rows[0]["hp_lost"].as_f64().unwrap());
            assert!(is_fair, "{rows}");
        }
    }
}

#[test]
#[ignore = "needs the sample worlds"]
fn each_band_of_each_stock_world_is_fair() {
    for world in ["tbamud", "circle-3", "diku-alfa", "merc-2", "rom-2.4", "smaug-1", "smaug-fuss"] {
        let rows = survey(&stock_world(world), &["--fights", "8"]);
        for levels in [0..=4, 5..=9, 10..=14, 15..=19, 20..=24, 25..=30, 31..=40, 41..=50, 51..=60] {
            let band = rows.iter().filter(|row| levels.contains(&row["mobile_level"].as_u64().unwrap()));
            let mut costs: Vec<f64> = band.map(|row| row["hp_lost"].as_f64().unwrap()).collect();
            costs.sort_by(f64::total_cmp);
            if costs.len() >= 8 {
                let trivial = costs.iter().filter(|&&cost| cost < 0.05).count();
                let median = costs[costs.len() / 2];
                assert!(
                    (0.15..=0.85).contains(&median) && trivial * 10 <= costs.len(),
                    "{world} {levels:?}: {median}, {trivial}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs the sample worlds"]
fn smaugs_classes_races_and_clans_come_from_its_files() {
    let old = tempdir().unwrap();
    copy(&stock_world("smaug-fuss"), old.path());
    fs::create_dir(old.path().join("clans")).unwrap();
    fs::write(old.path().join("clans/clan.lst"), "weir.clan\r\n$\r\n").unwrap();
    let clan = "#CLAN\nName   &RWeir Keepers~\nAbbrev  Weir~\nFilename  weir.clan~\nLeader  Wren~\nEnd\n\n#END\n";
    fs::write(old.path().join("clans/weir.clan"), clan).unwrap();
    let (game, said) = migrated(old.path(), &[]);
    assert_has(&said, &["The name of the clan Weir Keepers."]);
    let server = Server::start(game.path(), &[]);
    let mut player = server.connect();
    player.ask("Wren\ny\ncorrect horse\ncorrect horse", "half-troll");
    player.ask("elf", "druid");
    player.ask("druid", "Welcome, Wren");
    player.ask("spells", "cause light");
    assert_has(&player.ask("clans", "none yet"), &["Weir Keepers", "WEIR"]);
}

/// The vnums of the things, each followed by its contents in brackets. Neither side's order means anything.
fn outline(things: &Value, vnum: &dyn Fn(&Value) -> &Value, contents: &str) -> String {
    let each = |thing: &Value| format!("{}[{}]", vnum(thing), outline(&thing[contents], vnum, contents));
    let mut parts: Vec<String> = things.as_array().into_iter().flatten().map(each).collect();
    parts.sort();
    parts.join(" ")
}

#[test]
#[ignore = "needs the sample worlds and players"]
fn the_sample_players_come_over_as_their_own_servers_hold_them() {
    let samples = stock_world("../players");
    let expected: Value = serde_json::from_slice(&fs::read(samples.join("expected.json")).unwrap()).unwrap();
    for (world, kind) in [("tbamud", "tbamud"), ("rom-2.4", "rom")] {
        let root = tempdir().unwrap();
        copy(&stock_world(world), root.path());
        copy(&samples.join(kind), root.path());
        let (game, _) = migrated(root.path(), &[]);
        let server = Server::start(game.path(), &[]);
        for (name, theirs) in expected[kind].as_object().unwrap() {
            let ours: Value = serde_json::from_str(&finished(game.path(), &["player", "export", name]).1).unwrap();
            let ours = ours.get("player").unwrap_or(&ours);
            for key in ["class", "level", "alignment", "sex"] {
                assert_eq!(ours[key], theirs[key], "{name}'s {key}");
            }
            let coins = |key: &str| theirs[key].as_u64().unwrap_or(0);
            let gold = if kind == "rom" { 100 * coins("gold") + coins("silver") } else { coins("gold") };
            assert_eq!((ours["gold"].as_u64(), ours["bank"].as_u64()), (Some(gold), Some(coins("bank"))), "{name}");
            assert_eq!(ours["rank"] == "player", theirs["rank"] == "mortal", "{name}");
            let carried = outline(&ours["carried"], &|thing| &thing["origin"]["Object"]["vnum"], "contents");
            assert_eq!(carried, outline(&theirs["carried"], &|thing| &thing["vnum"], "contains"), "{name}");
            assert_eq!(ours["worn"].as_array().unwrap().len(), theirs["worn"].as_object().unwrap().len(), "{name}");
            log_in(&server, name, theirs["password"].as_str().unwrap());
        }
    }
}
