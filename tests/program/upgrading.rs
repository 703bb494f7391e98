//! Saves of format 1 meet this build: at a start, in a backup, and in a copyover from the released binary.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use mudlark::Census;

use crate::running::{PROVING_GROUND, Server};
use crate::saved_game::{AREAS, Contents, FORMAT_1, FORMAT_2, Row, SavedGame, crowded};

/// The files in the data folder other than the database, its journal and the lock.
fn other_files(game: &SavedGame) -> Vec<PathBuf> {
    let usual = ["mudlark.db", "mudlark.db-wal", "mudlark.db-shm", "server.lock"];
    let files = fs::read_dir(game.data()).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|file| !usual.iter().any(|name| file.ends_with(name))).collect()
}

/// How a start that was cut short went.
struct Attempt {
    printed: String,
    complaint: String,
    code: Option<i32>,
}

/// Starts the server after a shell command, and kills it as soon as it prints `last_words` or is ready.
fn start_until(game: &SavedGame, setup: &str, last_words: &str) -> Attempt {
    let mut process = Command::new("sh")
        .args(["-c", &format!("{setup}\nexec \"$0\" serve --port 0 \"$@\""), env!("CARGO_BIN_EXE_mudlark")])
        .args(AREAS)
        .current_dir(game.folder())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut printed = String::new();
    for line in BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap) {
        printed += &format!("{line}\n");
        if line.contains(last_words) || line.starts_with("Ready") {
            process.kill().unwrap();
            break;
        }
    }
    let output = process.wait_with_output().unwrap();
    Attempt { printed, complaint: String::from_utf8(output.stderr).unwrap(), code: output.status.code() }
}

#[test]
fn the_first_start_makes_a_whole_backup_and_upgrades_and_the_second_does_neither() {
    let game = SavedGame::from(FORMAT_1);
    let before = game.contents();
    let census = Census::of_folder(&game.data());
    fs::write(game.data().join("before-upgrade-2000.db.part"), "half of a backup, left by a crash").unwrap();
    let announced = game.start().announced.clone();
    assert!(announced.contains("Upgraded 23 records to format 2."), "{announced}");

    let after = game.contents();
    assert!(after.format == 2 && after.rows.iter().all(|row| row.version == 2));
    assert_eq!(Census::of_folder(&game.data()), census);
    assert!(!game.start().announced.to_lowercase().contains("upgrad"));

    let [backup] = &other_files(&game)[..] else { panic!("{:?}", other_files(&game)) };
    assert!(announced.contains(backup.file_name().unwrap().to_str().unwrap()), "{announced}");
    assert_eq!(Contents::of(backup), before);
}

#[test]
fn damaged_records_are_reported_and_kept_and_the_rest_are_upgraded() {
    let game = SavedGame::from(FORMAT_1);
    let bob = game.player_row("Bob");
    let post = game.row("post", b"The first post.");
    let damaged = [
        (Row { checksum: bob.checksum ^ 1, ..bob.clone() }, "its checksum does not match"),
        (Row { key: "Dora".into(), ..bob.clone() }, "it is filed under the wrong name"),
        (Row { key: "Edna".into(), ..bob.with_body(vec![0xff; 40]) }, "it cannot be read"),
        (Row { key: "?".into(), ..post.clone() }, "its key makes no sense"),
        (post.with_body(post.body[..20].to_vec()), "it cannot be read"),
    ];
    let rows: Vec<Row> = damaged.iter().map(|(row, _)| row.clone()).collect();
    game.put_rows(&rows);

    let server = game.start();
    for (Row { kind, key, .. }, why) in &damaged {
        let subject = format!("The {kind:?} record {key:?} is damaged");
        let is_reported = server.announced.lines().any(|line| line.starts_with(&subject) && line.contains(why));
        assert!(is_reported, "{subject}: {}", server.announced);
    }
    assert!(server.announced.contains("Upgraded 21 records to format 2, and kept 5 damaged ones."));
    server.connect().ask("Bob", "The saved record of Bob is damaged");
    // The new post must not take the number of the damaged one.
    server.log_in("Alice").ask("board post general Eels\nAt six.\n@\nsave", "Saved.");
    drop(server);

    let old_rows: Vec<Row> = game.contents().rows.into_iter().filter(|row| row.version != 2).collect();
    assert_eq!(old_rows.len(), rows.len());
    assert!(rows.iter().all(|row| old_rows.contains(row)));
    game.row("post", b"At six.");
}

#[test]
fn a_kill_in_the_middle_leaves_format_1_and_the_next_start_finishes_with_progress_shown() {
    let game = crowded(4000);
    // The reports of these last rows overfill the pipe. So the upgrade cannot finish, however late the kill comes.
    let post = game.row("post", b"The first post.");
    let ballast: Vec<Row> = (0..100).map(|number| Row { key: format!("{number:?>20000}"), ..post.clone() }).collect();
    game.put_rows(&ballast);
    let before = game.contents();

    let progress = "Upgrading the saves: 4000 of 4123 records (97 %).";
    let attempt = start_until(&game, "", progress);
    assert!(attempt.code.is_none() && attempt.printed.contains(progress), "{}", attempt.complaint);
    let journal = fs::metadata(game.data().join("mudlark.db-wal")).unwrap();
    assert!(journal.len() > 0, "the test is of use only if some of the upgrade had reached the disk");
    assert!(game.contents() == before);

    let of_other_saves = game.data().join("before-upgrade-2020-01-01T000000.000Z.db");
    fs::write(&of_other_saves, FORMAT_1).unwrap();
    let server = game.start();
    let mut copies = other_files(&game);
    copies.sort();
    assert!(copies.len() == 2 && copies[0] == of_other_saves, "only the killed attempt's copy goes: {copies:?}");
    assert!(Contents::of(&copies[1]) == before);
    assert!(server.announced.contains(progress));
    assert!(server.announced.contains("Upgraded 4023 records to format 2"));
    assert_eq!(game.export("Zfaa")["player"]["class"], "mage");
    server.log_in("Alice").ask("equipment", "a leather cap");
}

#[test]
fn a_full_disk_during_the_backup_or_the_upgrade_leaves_format_1_and_no_litter() {
    let game = crowded(1000);
    let before = game.contents();
    let size = fs::metadata(game.database()).unwrap().len();
    // A backup is no larger than the database, but the journal of the upgrade is.
    for (most_bytes, has_backed_up) in [(size / 2, false), (size, true)] {
        let attempt = start_until(&game, &format!("ulimit -f {}", most_bytes / 512), "Ready");
        let Attempt { printed, complaint, code } = attempt;
        assert_eq!(code, Some(1), "{printed}{complaint}");
        assert_eq!(printed.contains("The saves as they were are in"), has_backed_up, "{printed}");
        assert!(complaint.contains("could not be upgraded, and is unchanged"), "{complaint}");
        assert!(complaint.contains("free space"), "{complaint}");
        assert_eq!(other_files(&game), Vec::<PathBuf>::new());
        let journal = fs::metadata(game.data().join("mudlark.db-wal"));
        assert_eq!(journal.map_or(0, |journal| journal.len()), 0);
        assert!(game.contents() == before);
    }
    assert!(game.start().announced.contains("Upgraded 1023 records"));
}

#[test]
fn a_backup_of_format_1_is_restored_whole_and_is_itself_left_as_it_is() {
    let game = SavedGame::from(FORMAT_2);
    let old = SavedGame::from(FORMAT_1);
    fs::write(game.folder().join("old.db"), FORMAT_1).unwrap();
    game.run("restore old.db", 0, "Upgraded 23 records");
    assert_eq!(fs::read(game.folder().join("old.db")).unwrap(), FORMAT_1);
    assert_eq!(other_files(&game).len(), 1, "only the database that it replaced is kept");
    assert_eq!(Census::of_folder(&game.data()), Census::of_folder(&old.data()));
    assert_eq!(game.export("alice"), old.export("alice"));

    let server = game.start();
    assert!(!server.announced.contains("Upgrad"));
    server.log_in("Alice").ask("party", "Rats");
}

#[test]
fn one_character_is_restored_from_a_backup_of_format_1() {
    let game = SavedGame::from(FORMAT_2);
    let old = SavedGame::from(FORMAT_1);
    let bob = game.export("bob");
    assert_ne!(game.export("alice"), old.export("alice"));
    fs::write(game.folder().join("old.db"), FORMAT_1).unwrap();
    game.run("restore old.db --player alice", 0, "Wrote Alice");
    assert_eq!(game.export("alice"), old.export("alice"));
    assert_eq!(game.export("bob"), bob);
}

#[test]
fn only_a_subcommand_that_writes_upgrades_the_saves() {
    let game = SavedGame::from(FORMAT_1);
    let before = game.contents();
    game.run("player list", 0, "cleric");
    game.run("player export alice", 0, "the Keeper of Tides");
    game.run("backup copy.db", 0, "Wrote");
    game.run("serve --dry-run", 0, "could start");
    game.run("player grant nobody owner", 1, "there is no character");
    game.run("player password nobody", 1, "there is no character");
    game.import(&"{}", 1, "missing field `format`");
    assert_eq!(fs::read(game.database()).unwrap(), FORMAT_1);
    assert_eq!(game.contents(), before);
    assert_eq!(Contents::of(&game.folder().join("copy.db")), before);
    assert!(other_files(&game).is_empty());

    game.run("player grant bob builder", 0, "Upgraded 23 records");
    assert_eq!(Contents::of(&other_files(&game)[0]), before);
}

#[test]
#[ignore = "needs the released binary"]
fn a_copyover_from_the_released_binary_keeps_its_players() {
    let released = std::env::var("MUDLARK_RELEASED").expect("MUDLARK_RELEASED names a binary that writes format 1");
    let game = SavedGame::empty();
    let link = game.folder().join("mudlark");
    symlink(fs::canonicalize(released).unwrap(), &link).unwrap();
    let server = Server::start_program(&link, game.folder(), &["--areas", PROVING_GROUND]);
    let mut alice = server.owner("Alice");
    let mut bob = server.create("Bob");
    bob.ask("get sword\nwield sword\nmail alice Eels\nBy the tide.\n@\nsave", "Saved.");
    alice.ask("load obj 9901\nparty Rats\ninvite bob\nsave", "Saved.");
    bob.ask("yes\nnorth\nsave", "Saved.");
    assert_eq!(game.contents().format, 1);
    let census = Census::of_folder(&game.data());

    fs::remove_file(&link).unwrap();
    symlink(env!("CARGO_BIN_EXE_mudlark"), &link).unwrap();
    alice.ask("copyover", "The game is back.");
    bob.expect("The game is back.");
    bob.expect("The Old Barn");
    bob.ask("equipment", "a notched sword");
    bob.ask("party", "Rats");
    bob.expect("Alice");
    alice.ask("inventory", "a leather cap");
    alice.ask("mail read 1", "By the tide.");
    alice.ask("who", "2 players");
    alice.ask("save", "Saved.");
    assert_eq!(game.contents().format, 2);
    assert_eq!(Census::of_folder(&game.data()), census);
    assert_eq!(Contents::of(&other_files(&game)[0]).format, 1);
}
