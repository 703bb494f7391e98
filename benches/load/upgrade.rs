//! The first start on 100,000 characters in save format 1.

use std::path::Path;
use std::time::Instant;

use rusqlite::{Connection, params};

use crate::bot;
use crate::stage::Stage;

const CHARACTERS: usize = 100_000;
const FORMAT_1: &[u8] = include_bytes!("../../tests/fixtures/saves/format-1.db");

pub fn measure() {
    let stage = Stage::new();
    let file = stage.saves();
    fill_with_copies(&file);
    let mebibytes = std::fs::metadata(&file).unwrap().len() >> 20;

    let began = Instant::now();
    let _server = stage.start(crate::CHEAP_HASH);
    let taken = began.elapsed();

    let upgraded = "SELECT count(*) FROM records WHERE kind = 'player' AND version = 2";
    let count: usize = Connection::open(&file).unwrap().query_row(upgraded, [], |row| row.get(0)).unwrap();
    println!("upgrade: {count} characters, {mebibytes} MiB, ready in {taken:.1?}");
}

/// Writes the released fixture, with its fullest character copied under many names.
fn fill_with_copies(file: &Path) {
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::write(file, FORMAT_1).unwrap();
    let mut database = Connection::open(file).unwrap();
    let transaction = database.transaction().unwrap();
    let alice: Vec<u8> =
        transaction.query_row("SELECT body FROM records WHERE key = 'Alice'", [], |row| row.get(0)).unwrap();
    // A player's record starts with its kind, the length of its name, and the name.
    let after_name = alice.strip_prefix(b"\x00\x05Alice").unwrap();
    for index in 0..CHARACTERS {
        let name = bot::name(index);
        let body = [&[0, name.len() as u8], name.as_bytes(), after_name].concat();
        let insert = "INSERT INTO records VALUES ('player', ?, 1, ?, ?)";
        transaction.execute(insert, params![name, crc32fast::hash(&body), body]).unwrap();
    }
    transaction.commit().unwrap();
}
