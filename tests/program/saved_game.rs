//! A game whose saves start as a fixture, and ways to look at them and tamper with them from outside.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::running::{PROVING_GROUND, Server, finished};

pub const FORMAT_1: &[u8] = include_bytes!("../fixtures/saves/format-1.db");
pub const FORMAT_2: &[u8] = include_bytes!("../fixtures/saves/format-2.db");
const ANNEX: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/annex.toml");
/// The areas in which the fixtures were played.
pub const AREAS: [&str; 4] = ["--areas", PROVING_GROUND, "--areas", ANNEX];

/// One row of the table of records.
#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    pub kind: String,
    pub key: String,
    pub version: u32,
    pub checksum: u32,
    pub body: Vec<u8>,
}

impl Row {
    /// The same row with another body, and a checksum to match.
    pub fn with_body(&self, body: Vec<u8>) -> Row {
        Row { checksum: crc32fast::hash(&body), body, ..self.clone() }
    }

    /// Where those bytes first are in its body.
    pub fn find(&self, bytes: &[u8]) -> Option<usize> {
        self.body.windows(bytes.len()).position(|window| window == bytes)
    }
}

/// All that a database holds, as far as an upgrade could change it.
#[derive(Debug, PartialEq)]
pub struct Contents {
    pub format: u32,
    pub rows: Vec<Row>,
    pub audit_entries: u32,
}

impl Contents {
    pub fn of(file: &Path) -> Contents {
        let database = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_ONLY).unwrap();
        let mut select = database.prepare("SELECT * FROM records ORDER BY kind, key").unwrap();
        let rows = select.query_map([], |row| {
            let (kind, key, version, checksum, body) = row.try_into()?;
            Ok(Row { kind, key, version, checksum, body })
        });
        Contents {
            format: database.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap(),
            rows: rows.unwrap().map(Result::unwrap).collect(),
            audit_entries: database.query_row("SELECT count(*) FROM deeds", [], |row| row.get(0)).unwrap(),
        }
    }
}

/// A game's folder, with its saves in the usual place.
pub struct SavedGame(TempDir);

impl SavedGame {
    pub fn empty() -> SavedGame {
        SavedGame(tempdir().unwrap())
    }

    pub fn from(database: &[u8]) -> SavedGame {
        let game = SavedGame::empty();
        fs::create_dir(game.data()).unwrap();
        fs::write(game.database(), database).unwrap();
        game
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn data(&self) -> PathBuf {
        self.folder().join("player_files")
    }

    pub fn database(&self) -> PathBuf {
        self.data().join("mudlark.db")
    }

    pub fn contents(&self) -> Contents {
        Contents::of(&self.database())
    }

    /// The first row of that kind whose body has those bytes in it.
    pub fn row(&self, kind: &str, bytes: &[u8]) -> Row {
        let mut rows = self.contents().rows.into_iter();
        rows.find(|row| row.kind == kind && row.find(bytes).is_some()).unwrap()
    }

    pub fn player_row(&self, name: &str) -> Row {
        self.contents().rows.into_iter().find(|row| row.key == name).unwrap()
    }

    /// Adds rows, or replaces those that have the same keys.
    pub fn put_rows(&self, rows: &[Row]) {
        let mut database = Connection::open(self.database()).unwrap();
        let transaction = database.transaction().unwrap();
        for Row { kind, key, version, checksum, body } in rows {
            let mut replace = transaction.prepare_cached("REPLACE INTO records VALUES (?, ?, ?, ?, ?)").unwrap();
            replace.execute((kind, key, version, checksum, body)).unwrap();
        }
        transaction.commit().unwrap();
    }

    pub fn start(&self) -> Server {
        Server::start(self.folder(), &AREAS)
    }

    /// Runs a subcommand, which must end with that code and say that among other things. Returns all that it said.
    #[track_caller]
    pub fn run(&self, line: &str, code: i32, expected: &str) -> String {
        let arguments: Vec<&str> = line.split(' ').collect();
        let (exit, said) = finished(self.folder(), &arguments);
        assert!(exit == code && said.contains(expected), "{line}: no {expected:?}: {exit}: {said}");
        said
    }

    #[track_caller]
    pub fn export(&self, name: &str) -> Value {
        serde_json::from_str(&self.run(&format!("player export {name}"), 0, "")).unwrap()
    }

    #[track_caller]
    pub fn import(&self, export: &impl ToString, code: i32, expected: &str) -> String {
        fs::write(self.folder().join("export.json"), export.to_string()).unwrap();
        self.run("player import export.json", code, expected)
    }
}

/// The format 1 fixture, with that many more characters: copies of Cara, under other names of four letters.
pub fn crowded(count: u32) -> SavedGame {
    let game = SavedGame::from(FORMAT_1);
    let cara = game.player_row("Cara");
    let mut rows = Vec::new();
    for number in 0..count {
        let letter = |place: u32| char::from(b'a' + (number / place % 26) as u8);
        let name = format!("Z{}{}{}", letter(26 * 26), letter(26), letter(1));
        let mut body = cara.body.clone();
        body[2..6].copy_from_slice(name.as_bytes());
        rows.push(Row { key: name, ..cara.with_body(body) });
    }
    game.put_rows(&rows);
    game
}
