//! Upgrading a database of an older format.
//!
//! It is one transaction, which also sets the format's number. So a crash or a full disk on the way leaves the old
//! format whole, and the release that wrote it can still run on it.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use rusqlite::{Transaction, params};

use super::backup::CopyKind;
use super::{Store, StoreError, filed_under, format_of, unseal_filed_under};
use crate::record::{Damage, Sealed, VERSION};
use crate::text::words;

/// Records are read so many at a time, which bounds the memory that a migration takes.
const BATCH: u32 = 1000;
/// Progress is reported after each tenth of the records, but within these bounds.
const FEWEST_A_REPORT: u64 = 1000;
const MOST_A_REPORT: u64 = 10_000;
/// The backup, the journal and the growth of the file together take about this many times the size of the database.
const SPACE_FACTOR: u64 = 3;

/// One row of an older format, and what it becomes.
struct OldRow {
    id: i64,
    kind: String,
    key: String,
    upgraded: Result<Sealed, Damage>,
}

impl Store {
    pub(super) fn is_outdated(&self) -> Result<bool, StoreError> {
        Ok(format_of(&self.database)? < VERSION)
    }

    /// For a dry run, so that a copyover is called off before it starts an upgrade that cannot finish.
    pub fn must_have_space_to_upgrade(&self, data: &Path) -> Result<(), StoreError> {
        if !self.is_outdated()? {
            return Ok(());
        }
        let size_query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        let size: u64 = self.database.query_row(size_query, [], |row| row.get(0))?;
        let disk = rustix::fs::statvfs(data).map_err(|error| StoreError::Folder(data.into(), error.into()))?;
        let needed = size * SPACE_FACTOR;
        if disk.f_bavail.saturating_mul(disk.f_frsize) < needed {
            let mebibytes = needed.div_ceil(1 << 20);
            let folder = data.display();
            return Err(StoreError::Refused(format!(
                "the saves must be upgraded, which takes {mebibytes} MiB of free space in {folder}. Make room first"
            )));
        }
        Ok(())
    }

    pub(super) fn back_up_and_migrate(&mut self, data: &Path, report: &dyn Fn(&str)) -> Result<(), StoreError> {
        report(&format!("The saves are in an older format, and will be upgraded to format {VERSION}."));
        let earlier_copies = CopyKind::BeforeUpgrade.files_in(data);
        let copy = CopyKind::BeforeUpgrade.new_file(data);
        self.copy_to(&copy)?;
        // Each attempt that was killed has left the same copy. One that differs is of other saves, and stays.
        for earlier in earlier_copies {
            if have_same_bytes(&earlier, &copy).unwrap_or(false) {
                drop(fs::remove_file(earlier));
            }
        }
        report(&format!("The saves as they were are in {}.", copy.display()));
        let migrated = self.migrate(report);
        if migrated.is_err() && self.is_outdated().unwrap_or(false) {
            // Nothing has changed, and a copy left by each attempt would fill the disk further.
            drop(fs::remove_file(&copy));
        }
        migrated
    }

    pub(super) fn migrate(&mut self, report: &dyn Fn(&str)) -> Result<(), StoreError> {
        let transaction = self.database.transaction()?;
        let total: u64 = transaction.query_row("SELECT count(*) FROM records", [], |row| row.get(0))?;
        let records_a_report = (total / 10).clamp(FEWEST_A_REPORT, MOST_A_REPORT);
        let mut done = 0;
        let mut damaged = 0;
        let mut last_id = i64::MIN;
        loop {
            let rows = rows_after(&transaction, last_id)?;
            if rows.is_empty() {
                break;
            }
            for row in rows {
                match &row.upgraded {
                    Ok(sealed) => rewrite(&transaction, row.id, sealed)?,
                    Err(damage) => {
                        let OldRow { kind, key, .. } = &row;
                        report(&format!("The {kind:?} record {key:?} is damaged, and is kept as it is: {damage}."));
                        damaged += 1;
                    }
                }
                last_id = row.id;
                done += 1;
                if done % records_a_report == 0 {
                    report(&format!("Upgrading the saves: {done} of {total} records ({} %).", done * 100 / total));
                }
            }
        }
        transaction.pragma_update(None, "user_version", VERSION)?;
        transaction.commit()?;
        // The journal is as large as the database now. If it cannot be emptied, it is still a sound part of the saves.
        drop(self.database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)"));

        let upgraded = words::count(total - damaged, "record");
        report(&match damaged {
            0 => format!("Upgraded {upgraded} to format {VERSION}."),
            _ => format!("Upgraded {upgraded} to format {VERSION}, and kept {}.", words::count(damaged, "damaged one")),
        });
        Ok(())
    }
}

fn have_same_bytes(one: &Path, other: &Path) -> io::Result<bool> {
    let mut one = BufReader::new(File::open(one)?);
    let mut other = BufReader::new(File::open(other)?);
    loop {
        let ones = one.fill_buf()?;
        let others = other.fill_buf()?;
        let length = ones.len().min(others.len());
        if length == 0 || ones[..length] != others[..length] {
            return Ok(ones.is_empty() && others.is_empty());
        }
        one.consume(length);
        other.consume(length);
    }
}

fn rows_after(transaction: &Transaction, last_id: i64) -> Result<Vec<OldRow>, StoreError> {
    let mut select = transaction.prepare_cached(
        "SELECT version, checksum, body, kind, key, rowid FROM records WHERE rowid > ? ORDER BY rowid LIMIT ?",
    )?;
    let mut rows = select.query(params![last_id, BATCH])?;
    let mut batch = Vec::new();
    while let Some(row) = rows.next()? {
        let (kind, key) = filed_under(row);
        let upgraded = match unseal_filed_under(row, &kind, &key) {
            Ok(record) => Ok(Sealed::new(&record).map_err(StoreError::Encoding)?),
            Err(damage) => Err(damage),
        };
        batch.push(OldRow { id: row.get(5)?, kind, key, upgraded });
    }
    Ok(batch)
}

fn rewrite(transaction: &Transaction, id: i64, sealed: &Sealed) -> Result<(), StoreError> {
    let mut update =
        transaction.prepare_cached("UPDATE records SET version = ?, checksum = ?, body = ? WHERE rowid = ?")?;
    update.execute(params![sealed.version, sealed.checksum, sealed.body, id])?;
    Ok(())
}
