//! Saves that are lost, cut off or damaged, and what a crash leaves lying about.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use crate::saved_game::{FORMAT_2, Row, SavedGame};

const BACKUP: &str = "mudlark-2031-05-17T180207.971Z.db";
const PAGE: usize = 4096;
/// No area has that room, so a server that wrongly accepts the saves ends too, with another message.
const SERVE: &str = "serve --port 0 --set start_room=1";

/// A game that has been played, with one backup.
fn used_game() -> SavedGame {
    let game = SavedGame::from(FORMAT_2);
    fs::write(game.data().join("server.lock"), "").unwrap();
    fs::create_dir(game.data().join("backups")).unwrap();
    fs::write(game.data().join("backups").join(BACKUP), FORMAT_2).unwrap();
    game
}

fn journal(game: &SavedGame) -> PathBuf {
    game.data().join("mudlark.db-wal")
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// All that would write to the saves or copy them must refuse, name the backup, and leave the file as it is.
#[track_caller]
fn assert_refused(game: &SavedGame, why: &str) {
    let before = fs::read(game.database()).ok();
    fs::write(game.folder().join("old.db"), FORMAT_2).unwrap();
    for line in [SERVE, "serve --dry-run", "backup new.db", "player grant alice admin", "restore old.db --player alice"]
    {
        let said = game.run(line, 1, "");
        // Whoever looks a character up first may meet the damage in that record.
        if !said.contains("the record of Alice is left alone") {
            assert!(said.contains(why) && said.contains(BACKUP), "{line}: {said}");
        }
        assert!(fs::read(game.database()).ok() == before, "{line}");
    }
    assert!(!game.folder().join("new.db").exists());
}

#[test]
fn a_database_cut_to_any_length_is_refused_and_the_backups_are_named() {
    for length in [0, 1, 2, 99, 100, 512, PAGE, PAGE + 1, FORMAT_2.len() - PAGE, FORMAT_2.len() - 1] {
        let game = used_game();
        fs::write(game.database(), &FORMAT_2[..length]).unwrap();
        assert_refused(&game, "mudlark.db");
    }
    let game = used_game();
    fs::write(game.database(), "").unwrap();
    game.run("player list", 1, BACKUP);
    game.run(&format!("restore player_files/backups/{BACKUP}"), 0, "Restored");
    game.start().log_in("Alice");
}

#[test]
fn an_empty_file_is_a_new_game_only_in_a_folder_that_was_never_used() {
    let game = SavedGame::from(b"");
    game.start().create("Alice").ask("save", "Saved.");
    fs::write(game.database(), "").unwrap();
    fs::remove_file(journal(&game)).unwrap();
    game.run(SERVE, 1, "cut down to 0 bytes");
}

#[test]
fn a_missing_database_is_not_replaced_by_a_new_game_while_it_has_backups() {
    let game = used_game();
    fs::remove_file(game.database()).unwrap();
    assert_refused(&game, "is missing");
    fs::rename(game.data().join("backups"), game.folder().join("elsewhere")).unwrap();
    game.run(&format!("{SERVE} --set backup.folder=elsewhere"), 1, "and a new backup.folder");
    assert!(game.start().claim_code.is_some());
}

#[test]
fn a_journal_without_its_database_is_kept() {
    for database in [None, Some(&b""[..]), Some(FORMAT_2)] {
        let game = SavedGame::empty();
        game.start().create("Zed").ask("save", "Saved.");
        let commits = fs::read(journal(&game)).unwrap();
        fs::remove_file(game.database()).unwrap();
        if let Some(bytes) = database {
            // A backup is in SQLite's other journal mode, which these two bytes of the header say.
            let mut bytes = bytes.to_vec();
            bytes.iter_mut().skip(18).take(2).for_each(|byte| *byte = 1);
            fs::write(game.database(), bytes).unwrap();
        }
        game.run(SERVE, 1, "mudlark restore");
        game.run("serve --dry-run", 1, "mudlark restore");
        assert!(!commits.is_empty() && fs::read(journal(&game)).unwrap() == commits);

        fs::write(game.folder().join("old.db"), FORMAT_2).unwrap();
        game.run("restore old.db", 0, "What it replaced is in");
        let kept = names_in(&game.data()).into_iter().find(|name| name.ends_with("Z.db-wal")).unwrap();
        assert!(fs::read(game.data().join(kept)).unwrap() == commits);
    }
}

#[test]
fn damage_to_any_table_or_index_is_refused() {
    let whole = used_game();
    let database = Connection::open(whole.database()).unwrap();
    let mut select = database.prepare("SELECT rootpage FROM sqlite_schema").unwrap();
    let roots: Vec<usize> = select.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect();
    assert_eq!(roots.len(), 8);
    for root in roots {
        let game = used_game();
        let mut bytes = FORMAT_2.to_vec();
        bytes[(root - 1) * PAGE..root * PAGE].fill(0xab);
        fs::write(game.database(), bytes).unwrap();
        assert_refused(&game, "is damaged");
    }
}

#[test]
fn a_table_or_a_counter_that_has_been_tampered_with_is_refused() {
    for (change, why) in [
        ("DROP TABLE deeds", "'deeds' is missing"),
        ("DROP TABLE staff", "'staff' is missing"),
        ("ALTER TABLE deeds DROP COLUMN text", "'deeds' is missing, or has been altered"),
        ("DELETE FROM counters WHERE name = 'boots'", "'boots' cannot be read"),
        ("UPDATE counters SET value = 'noon' WHERE name = 'clock'", "'clock' cannot be read"),
        ("DROP TABLE records", "no Mudlark save"),
    ] {
        let game = used_game();
        Connection::open(game.database()).unwrap().execute_batch(change).unwrap();
        assert_refused(&game, why);
    }
}

#[test]
fn a_backup_with_damaged_records_is_restored_only_when_that_is_asked_for() {
    let backup = SavedGame::from(FORMAT_2);
    let bob = backup.player_row("Bob");
    backup.put_rows(&[Row { checksum: bob.checksum ^ 1, ..bob }]);
    let game = SavedGame::from(FORMAT_2);
    fs::copy(backup.database(), game.folder().join("old.db")).unwrap();

    let said = game.run("restore old.db", 1, "record \"Bob\": its checksum does not match");
    assert!(said.contains("1 damaged record") && said.contains("--allow-damaged"), "{said}");
    assert_eq!(fs::read(game.database()).unwrap(), FORMAT_2);
    game.run("restore old.db --allow-damaged", 0, "record \"Bob\"");
    assert_eq!(game.contents(), backup.contents());
}

#[test]
fn what_a_kill_left_half_written_is_removed_at_the_next_start() {
    let game = used_game();
    let time = "2031-05-18T180207.971Z";
    for name in [
        format!("backups/mudlark-{time}.db.part"),
        format!("backups/mudlark-{time}.db.part-journal"),
        format!("replaced-{time}.db.part"),
        format!("before-upgrade-{time}.db.part"),
        format!("restoring-{time}.db"),
        format!("restoring-{time}.db-wal"),
        format!("restoring-{time}.db.part"),
        "backups/download.db.part".into(),
    ] {
        fs::write(game.data().join(name), "half").unwrap();
    }
    let _server = game.start();
    assert_eq!(names_in(&game.data()), ["backups", "mudlark.db", "mudlark.db-shm", "mudlark.db-wal", "server.lock"]);
    assert_eq!(names_in(&game.data().join("backups")), ["download.db.part", BACKUP]);

    fs::write(game.folder().join("new.db.part"), "half").unwrap();
    fs::write(game.folder().join("new.db.part-journal"), "half").unwrap();
    game.run("backup new.db", 0, "Wrote");
    assert_eq!(names_in(game.folder()), ["log", "new.db", "player_files"]);
}

#[test]
fn a_record_over_the_limit_is_damaged_and_the_others_play_on() {
    let game = SavedGame::from(FORMAT_2);
    let bob = game.player_row("Bob");
    game.put_rows(&[bob.with_body(vec![0; (64 << 20) + 1])]);
    game.run("player export bob", 1, "over 64 MiB");
    game.start().log_in("Alice");
}

#[test]
fn a_record_of_bags_without_end_is_damaged_and_overflows_no_stack() {
    // A loose item in room 0, on the floor. Each item is a pile of coins with one thing in it.
    let mut body = vec![1, 0, 0];
    body.extend([0, 1, 0, 0, 0, 1].repeat(100_000));
    let backup = SavedGame::from(FORMAT_2);
    let row = Row { kind: "loose".into(), key: format!("{:020}", 0), ..backup.player_row("Bob").with_body(body) };
    backup.put_rows(&[row]);
    backup.run("restore player_files/mudlark.db --data other", 1, "more than 200 deep");
    backup.start().log_in("Alice");
}

#[test]
fn the_first_start_on_a_backup_makes_no_rollback_journal_that_a_kill_could_leave() {
    let game = SavedGame::from(FORMAT_2);
    // A link that leads nowhere makes any attempt to write the journal fail.
    std::os::unix::fs::symlink("nowhere/journal", game.data().join("mudlark.db-journal")).unwrap();
    game.start().log_in("Alice").ask("save", "Saved.");
    assert!(journal(&game).exists());
}
