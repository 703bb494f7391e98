//! What a release has stored must open, whole, for ever. These fixtures are never made anew: a new version adds its own.

use super::{Folders, Store};
use crate::record::{AuditQuery, Record, format1};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/saves");

fn folders_in(data: &std::path::Path) -> Folders {
    Folders { data: data.into(), backups: data.join("backups") }
}

#[test]
fn format_1_holds_every_kind_of_record_and_means_what_it_meant() {
    let data = tempfile::tempdir().unwrap();
    std::fs::copy(format!("{FOLDER}/format-1.db"), Store::file_in(data.path())).unwrap();
    let mut store = Store::open(&folders_in(data.path()), &|_| {}).unwrap();
    assert!(store.boot().unwrap().damaged.is_empty());
    assert!(!store.audit_log(&AuditQuery::default()).unwrap().is_empty());

    let meaning = std::fs::read_to_string(format!("{FOLDER}/format-1.json")).unwrap();
    let meant: Vec<format1::Record> = serde_json::from_str(&meaning).unwrap();
    assert_eq!(store.everything().unwrap(), meant.into_iter().map(Record::from).collect::<Vec<_>>());
    let kinds = [
        "Player",
        "Loose",
        "Holding",
        "Post",
        "Ban",
        "Object",
        "Coins",
        "Corpse",
        "Floor",
        "Mobile",
        "Container",
        "Party",
        "Account",
        "Till",
        "Listing",
        "Auction",
        "Gold",
        "Item",
        "Keeper",
        "Name",
        "Network",
        "Mortals",
        "borrower",
        "is_read",
        "venom",
        "progress",
        "has_fought",
    ];
    for kind in kinds {
        assert!(meaning.contains(&format!("\"{kind}\"")), "{kind}");
    }
}

/// The game's own tests say what each of its records means, since only the game knows all the sections.
#[test]
fn format_2_opens_whole_with_no_upgrade() {
    let data = tempfile::tempdir().unwrap();
    std::fs::copy(format!("{FOLDER}/format-2.db"), Store::file_in(data.path())).unwrap();
    let mut store = Store::open(&folders_in(data.path()), &|progress| panic!("{progress}")).unwrap();
    let saved = store.boot().unwrap();
    assert!(saved.damaged.is_empty());
    assert_eq!(saved.staff.len(), 1);
    assert!(!store.audit_log(&AuditQuery::default()).unwrap().is_empty());

    let meaning = std::fs::read_to_string(format!("{FOLDER}/format-2.json")).unwrap();
    let meant: Vec<serde_json::Value> = serde_json::from_str(&meaning).unwrap();
    assert_eq!(saved.records.len() + store.player_names().unwrap().len(), meant.len());
}
