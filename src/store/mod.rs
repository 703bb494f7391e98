//! Save records in one SQLite database.

pub mod backup;
pub mod characters;
mod folder;
mod migration;
pub mod put_back;
#[cfg(test)]
mod released_tests;
pub mod restore;
mod soundness;

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags, OptionalExtension, Row, Transaction, params};

pub use folder::Folders;

use crate::record::{self, AuditEntry, AuditQuery, Commit, Damage, Key, PlayerRecord, Record, Saved, Sealed};
use crate::rules::{PlayerName, Pulse, Rank, Serial, WallTime};

const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS records (
        kind TEXT NOT NULL, key TEXT NOT NULL, version INTEGER NOT NULL, checksum INTEGER NOT NULL, body BLOB NOT NULL,
        PRIMARY KEY (kind, key));
    CREATE TABLE IF NOT EXISTS staff (name TEXT PRIMARY KEY);
    CREATE TABLE IF NOT EXISTS deeds (at INTEGER NOT NULL, actor TEXT NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL);
    CREATE INDEX IF NOT EXISTS deeds_by_time ON deeds (at);
    CREATE TABLE IF NOT EXISTS counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL);
    INSERT OR IGNORE INTO counters VALUES ('boots', 0), ('clock', 0);";

/// Why the saves cannot be used, in words for an admin.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("another server is using {0}. Stop it, or give this one its own folder with --data")]
    InUse(PathBuf),
    #[error("cannot use {0}: {1}. Name a folder that you can write to with --data")]
    Folder(PathBuf, std::io::Error),
    #[error("cannot open {0}: {1}")]
    Unopenable(PathBuf, rusqlite::Error),
    #[error("{0} is damaged, or is no Mudlark save: {1}")]
    Damaged(PathBuf, String),
    #[error("{0} is missing, though its backups or its journal show that a game has been played here")]
    Missing(PathBuf),
    #[error("{0} was saved by a newer Mudlark (format {1}; this one reads up to {max}). Upgrade to open it", max = record::VERSION)]
    Newer(PathBuf, u32),
    #[error("{0} could not be upgraded, and is unchanged: {1}. It takes free space of about three times its size")]
    Migration(PathBuf, Box<StoreError>),
    #[error("the database failed: {0}")]
    Database(#[from] rusqlite::Error),
    #[error("a record could not be encoded: {0}")]
    Encoding(String),
    #[error("{0}")]
    Refused(String),
}

/// An open database of saves.
pub struct Store {
    database: Connection,
    /// The system lets go of the lock when the process ends, however it ends.
    _lock: Option<File>,
}

impl Store {
    /// Opens a game's saves to write. Those of an older format are upgraded first, and `report` is told how that goes.
    pub fn open(folders: &Folders, report: &dyn Fn(&str)) -> Result<Store, StoreError> {
        let data = &folders.data;
        let path = folders.database();
        let has_been_used = folders.has_been_used();
        let lock = folders.lock()?;
        let is_new = soundness::inspect(folders, has_been_used)?.is_none();
        backup::remove_unfinished(folders);
        if is_new {
            create(&path)?;
        }
        // SQLite gives its journal files the permissions of the database.
        folder::private_file(&path).map_err(|error| StoreError::Folder(data.clone(), error))?;
        let database = connect(&path, OpenFlags::default())?;
        let prepared = Store::prepare(database, Some(lock));
        let mut store = prepared.map_err(|error| StoreError::Unopenable(path.clone(), error))?;
        if store.is_outdated()? {
            store.back_up_and_migrate(data, report).map_err(|error| StoreError::Migration(path, error.into()))?;
        }
        Ok(store)
    }

    /// Opens a game's database or a backup, only to read. A server may be running on it.
    pub fn view(file: &Path) -> Result<Store, StoreError> {
        if !file.is_file() {
            return Err(StoreError::Refused(format!("there is no file {}; check the path, or --data", file.display())));
        }
        soundness::must_not_be_empty(file)?;
        let database = connect(file, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        database
            .prepare("SELECT body FROM records")
            .map_err(|error| StoreError::Damaged(file.into(), error.to_string()))?;
        Ok(Store { database, _lock: None })
    }

    /// The path of the database in a data folder.
    pub fn file_in(data: &Path) -> PathBuf {
        data.join("mudlark.db")
    }

    /// The entries of the audit log that match, newest first.
    pub fn audit_log(&self, query: &AuditQuery) -> Result<Vec<AuditEntry>, StoreError> {
        let mut select = self.database.prepare("SELECT at, actor, kind, text FROM deeds ORDER BY rowid DESC")?;
        let mut rows = select.query([])?;
        let mut found = Vec::new();
        while found.len() < AuditQuery::MOST_FOUND
            && let Some(row) = rows.next()?
        {
            // One entry that cannot be read must not hide all the older ones.
            let Ok((at, actor, kind, text)) = row.try_into() else { continue };
            let entry = AuditEntry { at: WallTime(at), actor, kind, text };
            if query.matches(&entry) {
                found.push(entry);
            }
        }
        Ok(found)
    }

    /// Deletes the entries of the audit log from before that time.
    pub fn trim_audit_log(&self, before: WallTime) -> Result<(), StoreError> {
        let mut delete = self.database.prepare_cached("DELETE FROM deeds WHERE at < ?")?;
        delete.execute([before.0])?;
        Ok(())
    }

    fn counter(&self, name: &str) -> rusqlite::Result<u64> {
        self.database.query_row("SELECT value FROM counters WHERE name = ?", [name], |row| row.get(0))
    }

    /// No serial number of that boot or an earlier one is issued again.
    fn skip_boots(&self, used: u64) -> rusqlite::Result<()> {
        self.database.execute("UPDATE counters SET value = max(value, ?) WHERE name = 'boots'", [used])?;
        Ok(())
    }

    /// An empty store that is never written to disk.
    pub fn in_memory() -> Result<Store, StoreError> {
        Ok(Store::prepare(Connection::open_in_memory()?, None)?)
    }

    /// Makes the tables of a new database. One that has its tables is left as it is.
    fn prepare(mut database: Connection, lock: Option<File>) -> rusqlite::Result<Store> {
        // A new game's file or a backup gets its write-ahead log by a change to one page. SQLite would guard that with
        // a rollback journal, and after a kill just then no reader could open the saves to check them.
        let mode: String = database.pragma_query_value(None, "journal_mode", |row| row.get(0))?;
        if mode != "wal" {
            database.execute_batch("PRAGMA journal_mode = MEMORY")?;
        }
        // Without `fullfsync`, macOS reports a write as done while it is still in the drive's cache.
        database.execute_batch("PRAGMA fullfsync = ON; PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL;")?;
        let transaction = database.transaction()?;
        if !transaction.table_exists(None, "records")? {
            transaction.pragma_update(None, "user_version", record::VERSION)?;
        }
        transaction.execute_batch(SCHEMA)?;
        transaction.commit()?;
        Ok(Store { database, _lock: lock })
    }

    /// Counts a boot, and reads all that the game starts from.
    pub fn boot(&mut self) -> Result<Saved, StoreError> {
        self.database.execute("UPDATE counters SET value = value + 1 WHERE name = 'boots'", [])?;
        let boot = self.counter("boots")?;
        let clock = Pulse(self.counter("clock")?);
        let mut saved = Saved { boot, clock, staff: self.staff()?, ..Saved::default() };

        // Two ranges rather than `!=`, so that the index skips the players, however many they are.
        let mut select = self.database.prepare(
            "SELECT version, checksum, body, kind, key FROM records WHERE kind < 'player'
             UNION ALL SELECT version, checksum, body, kind, key FROM records WHERE kind > 'player' ORDER BY kind, key",
        )?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let (kind, name) = filed_under(row);
            let Some(key) = key_from_columns(&kind, &name) else {
                tracing::error!(kind, name, "a record whose key makes no sense was left alone");
                continue;
            };
            match unseal(row, &key) {
                Ok(record) => saved.records.push(record),
                Err(damage) => saved.damaged.push((key, damage)),
            }
        }
        Ok(saved)
    }

    /// The rank of each member of the staff whose record can be read.
    fn staff(&self) -> Result<BTreeMap<PlayerName, Rank>, StoreError> {
        let mut select = self.database.prepare("SELECT name FROM staff")?;
        let mut staff = BTreeMap::new();
        // A name that is not text belongs to nobody, and must not stop the game.
        for name in select.query_map([], |row| Ok(row.get::<_, String>(0).unwrap_or_default()))? {
            let Some(name) = PlayerName::parse(&name?) else { continue };
            if let Ok(Some(player)) = self.player(&name) {
                staff.insert(name, player.rank);
            }
        }
        Ok(staff)
    }

    /// Reads one character. Its sections are not checked here.
    pub fn player(&self, name: &PlayerName) -> Result<Option<Box<PlayerRecord>>, Damage> {
        let key = Key::Player(name.clone());
        let found = self.record(&key).map_err(|error| Damage::Unreadable(error.to_string()))?;
        match found.transpose()? {
            Some(Record::Player(player)) => Ok(Some(player)),
            _ => Ok(None),
        }
    }

    fn record(&self, key: &Key) -> rusqlite::Result<Option<Result<Record, Damage>>> {
        let mut select =
            self.database.prepare_cached("SELECT version, checksum, body FROM records WHERE kind = ? AND key = ?")?;
        select.query_row(key_columns(key), |row| Ok(unseal(row, key))).optional()
    }

    /// Every record that can be read, players included.
    pub fn everything(&self) -> Result<Vec<Record>, StoreError> {
        let mut select = self.database.prepare("SELECT version, checksum, body FROM records ORDER BY kind, key")?;
        let rows = select.query_map([], sealed)?;
        Ok(rows.flatten().filter_map(|sealed| sealed.open().ok()).collect())
    }

    /// Writes all of a commit, or none of it.
    pub fn commit(&mut self, commit: &Commit) -> Result<(), StoreError> {
        let transaction = self.database.transaction()?;
        for (key, record) in &commit.changes {
            write_record(&transaction, key, record.as_ref())?;
        }
        for AuditEntry { at, actor, kind, text } in &commit.audit_entries {
            transaction.prepare_cached("INSERT INTO deeds VALUES (?, ?, ?, ?)")?.execute((at.0, actor, kind, text))?;
        }
        transaction.prepare_cached("UPDATE counters SET value = ? WHERE name = 'clock'")?.execute([commit.clock.0])?;
        Ok(transaction.commit()?)
    }
}

/// Makes a new game's database. It appears whole, so a file that lacks its tables is always a damaged one.
fn create(path: &Path) -> Result<(), StoreError> {
    if path.exists() {
        std::fs::remove_file(path).map_err(backup::cannot_write(path))?;
    }
    Store::in_memory()?.copy_to(path)
}

/// Writes a record, or with `None` deletes it. The list of the staff is kept in step.
fn write_record(transaction: &Transaction, key: &Key, record: Option<&Record>) -> Result<(), StoreError> {
    let (kind, name) = key_columns(key);
    if let Some(record) = record {
        let sealed = Sealed::new(record).map_err(StoreError::Encoding)?;
        let mut replace = transaction.prepare_cached("REPLACE INTO records VALUES (?, ?, ?, ?, ?)")?;
        replace.execute(params![kind, name, sealed.version, sealed.checksum, sealed.body])?;
    } else {
        let mut delete = transaction.prepare_cached("DELETE FROM records WHERE kind = ? AND key = ?")?;
        delete.execute((kind, &name))?;
    }
    if let Key::Player(_) = key {
        let is_staff = matches!(record, Some(Record::Player(player)) if player.rank.is_staff());
        let sql = if is_staff { "INSERT OR IGNORE INTO staff VALUES (?)" } else { "DELETE FROM staff WHERE name = ?" };
        transaction.prepare_cached(sql)?.execute([&name])?;
    }
    Ok(())
}

/// A file of a newer format is refused before anything is written to it.
fn connect(path: &Path, flags: OpenFlags) -> Result<Connection, StoreError> {
    let unopenable = |error| StoreError::Unopenable(path.into(), error);
    let database = Connection::open_with_flags(path, flags - OpenFlags::SQLITE_OPEN_URI).map_err(unopenable)?;
    let version = format_of(&database).map_err(unopenable)?;
    if version > record::VERSION {
        return Err(StoreError::Newer(path.into(), version));
    }
    Ok(database)
}

fn format_of(database: &Connection) -> rusqlite::Result<u32> {
    database.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Takes a row whose first columns are `version`, `checksum` and `body`.
fn sealed(row: &Row) -> rusqlite::Result<Sealed> {
    Ok(Sealed { version: row.get(0)?, checksum: row.get(1)?, body: row.get(2)? })
}

fn unseal(row: &Row, key: &Key) -> Result<Record, Damage> {
    let sealed = sealed(row).map_err(|error| Damage::Unreadable(error.to_string()))?;
    let record = sealed.open()?;
    if record.key() != *key {
        return Err(Damage::Unreadable("it is filed under the wrong name".into()));
    }
    Ok(record)
}

/// The `kind` and `key` of a row that has them after `body`. One that is not text is read as empty, since it is damage
/// of that one record, which must not stop the rest.
fn filed_under(row: &Row) -> (String, String) {
    let kind = row.get(3).unwrap_or_default();
    let name = row.get(4).unwrap_or_default();
    (kind, name)
}

/// Like `unseal`, for a row whose key may itself be damaged.
fn unseal_filed_under(row: &Row, kind: &str, name: &str) -> Result<Record, Damage> {
    match key_from_columns(kind, name) {
        Some(key) => unseal(row, &key),
        None => Err(Damage::Unreadable("its key makes no sense".into())),
    }
}

/// Numbers are padded, so that they sort as text.
fn key_columns(key: &Key) -> (&str, String) {
    match key {
        Key::Player(name) => ("player", name.to_string()),
        Key::Loose(serial) => ("loose", format!("{:020}", serial.0)),
        Key::Holding(serial) => ("holding", format!("{:020}", serial.0)),
        Key::Feature { kind, number } => (kind, format!("{number:020}")),
    }
}

fn key_from_columns(kind: &str, name: &str) -> Option<Key> {
    match kind {
        "player" => PlayerName::parse(name).map(Key::Player),
        "loose" => name.parse().ok().map(Serial).map(Key::Loose),
        "holding" => name.parse().ok().map(Serial).map(Key::Holding),
        _ => name.parse().ok().map(|number| Key::Feature { kind: kind.into(), number }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commits_reach_the_drive_itself() {
        let data = tempfile::tempdir().unwrap();
        let folders = Folders { data: data.path().into(), backups: data.path().join("backups") };
        let store = Store::open(&folders, &|_| {}).unwrap();
        let pragma = |name| store.database.pragma_query_value(None, name, |row| row.get::<_, i64>(0)).unwrap();
        assert_eq!(pragma("fullfsync"), 1);
        assert_eq!(pragma("synchronous"), 2);
    }

    /// Older versions can corrupt the journal when another program makes a checkpoint.
    #[test]
    fn sqlite_is_3_51_3_or_later() {
        assert!(rusqlite::version_number() >= 3_051_003, "{}", rusqlite::version());
    }
}
