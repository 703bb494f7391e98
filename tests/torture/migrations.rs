//! `kill -9` at random moments of an upgrade of the saves, and of `mudlark migrate`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use mudlark::Census;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::running::{finished, mudlark, run};
use crate::saved_game::{AREAS, SavedGame, crowded};

/// The kills go on until one has come in mid-flight. This is far more than that needs, even on a busy machine.
const MOST_EXTRA_KILLS: u64 = 300;

/// Kills the command at a random moment of the time that a whole run takes, or a little after.
fn kill_during(mut command: Command, whole_run: Duration, random: &mut Pcg64) {
    let mut process = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    sleep(whole_run.mul_f64(random.random_range(0.0..1.2)));
    process.kill().unwrap();
    process.wait().unwrap();
}

/// Calls `kill` as often as asked, and on until it has once said that it struck in mid-flight.
fn repeat(what: &str, mut kill: impl FnMut() -> bool) {
    let wanted = crate::amount("MIGRATIONS", 3);
    let mut in_mid_flight = 0;
    for count in 1..wanted + MOST_EXTRA_KILLS {
        in_mid_flight += u64::from(kill());
        if count >= wanted && in_mid_flight > 0 {
            return println!("{count} kills of {what}, {in_mid_flight} of them in mid-flight");
        }
    }
    panic!("no kill came in the middle of {what}");
}

fn has_begun_to_upgrade(game: &SavedGame) -> bool {
    let mut files = fs::read_dir(game.data()).unwrap();
    files.any(|file| file.unwrap().file_name().to_string_lossy().starts_with("before-upgrade"))
}

#[test]
fn a_killed_upgrade_leaves_one_format_or_the_other_whole_and_the_next_start_loses_nothing() {
    let original = crowded(2000);
    let database = fs::read(original.database()).unwrap();
    let before = original.contents();
    let census = Census::of_folder(&original.data());
    let began = Instant::now();
    drop(original.start());
    let whole_run = began.elapsed();

    let mut random = Pcg64::seed_from_u64(1);
    repeat("an upgrade", || {
        let game = SavedGame::from(&database);
        let serve = mudlark(game.folder(), &[&["serve", "--port", "0"], &AREAS[..]].concat());
        kill_during(serve, whole_run, &mut random);
        let left = game.contents();
        let is_in_mid_flight = left.format == 1 && has_begun_to_upgrade(&game);
        if left.format == 1 {
            assert!(left == before);
        } else {
            assert!(left.rows.iter().all(|row| row.version == 2));
        }
        drop(game.start());
        assert_eq!(game.contents().format, 2);
        assert!(Census::of_folder(&game.data()) == census);
        is_in_mid_flight
    });
}

#[test]
fn a_killed_migration_leaves_a_whole_game_or_one_that_refuses_to_be_served() {
    let old_game = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/old-games/rom");
    let migrate = ["migrate", old_game, "--out", "."];
    let census_of = |game: &Path| Census::of_folder(&game.join("player_files"));
    let whole = tempfile::tempdir().unwrap();
    let began = Instant::now();
    assert_eq!(finished(whole.path(), &migrate).0, 0);
    let whole_run = began.elapsed();
    let census = census_of(whole.path());
    assert!(!census.items.is_empty());

    let mut random = Pcg64::seed_from_u64(1);
    repeat("a migration", || {
        let folder = tempfile::tempdir().unwrap();
        let game = folder.path();
        kill_during(mudlark(game, &migrate), whole_run, &mut random);
        if fs::read_dir(game).unwrap().next().is_none() {
            return false;
        }
        if !game.join("migration-unfinished.txt").exists() {
            assert_eq!(census_of(game), census);
            run(game, "serve --dry-run", 0, "");
            return false;
        }
        run(game, "serve --port 0", 2, "has not finished");
        let (code, said) = finished(game, &migrate);
        assert!(code == 2 && said.contains("delete the folder and run 'mudlark migrate' again"), "{said}");
        true
    });
}
