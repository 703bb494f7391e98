//! Holds every section in the table of features to its golden bytes, and to the rules on its name.
//!
//! An entry in `golden-sections.json` never changes once it is released. A new section or version adds one.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, json};

use super::feature_table::FEATURES;
use super::{Effect, Event, GameLoop, known_sections};
use crate::area::{self, Origin};
use crate::record::{FeatureRecord, Record, Saved, Sealed, SectionKind, Sections};
use crate::rules::Named;
use crate::rules::WallTime;
use crate::settings::Settings;
use crate::world::Changed;

const SAVES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/saves");
/// How many sections the first release of format 2 had.
const RELEASED_SECTIONS: usize = 61;
const PROVING_GROUND: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/proving-ground.toml");
/// The example feature exists only in tests, so no save holds these.
const EXAMPLES: [&str; 2] = ["deaths", "grave"];

/// The stored bytes of one version of a section, in hexadecimal, and what they mean.
#[derive(Deserialize)]
struct Golden {
    section: String,
    version: String,
    bytes: String,
    means: Value,
}

fn goldens() -> Vec<Golden> {
    serde_json::from_str(include_str!("../../tests/fixtures/saves/golden-sections.json")).unwrap()
}

fn record_kinds() -> impl Iterator<Item = SectionKind> {
    FEATURES.iter().flat_map(|feature| feature.records).map(|kind| kind.section)
}

fn all_kinds() -> Vec<SectionKind> {
    let known = known_sections();
    let mut kinds = known.of_players;
    kinds.extend(known.of_items);
    kinds.extend(FEATURES.iter().flat_map(|feature| feature.vaults).map(|kind| kind.section));
    kinds.extend(record_kinds());
    kinds
}

#[test]
fn each_section_has_the_bytes_and_the_meaning_that_it_had() {
    let kinds = all_kinds();
    for Golden { section, version, bytes, means } in goldens() {
        let Some(kind) = kinds.iter().find(|kind| kind.name == section) else {
            panic!("saves hold the section '{section}', which nothing reads any more");
        };
        let written = kind.to_bytes(&version, &means).unwrap();
        assert_eq!(hex::encode(&written), bytes, "the bytes of {section} {version}");
        assert_eq!(kind.to_json(&written).unwrap(), json!({ &version: means }), "the meaning of {section} {version}");
    }
}

/// An item's changes hold these by name, as other sections do the names that `record::golden_tests` checks.
#[test]
fn every_flag_that_a_save_may_hold_is_still_known() {
    fn check<T: Named>(saved: &Value) {
        let released = Vec::<String>::deserialize(&saved[T::WHAT]).unwrap();
        assert_eq!(T::ALL.iter().map(|flag| flag.name()).collect::<Vec<_>>(), released, "see saved-names.json");
    }
    let saved = serde_json::from_str(include_str!("../../tests/fixtures/saves/saved-names.json")).unwrap();
    check::<area::ObjectFlag>(&saved);
    check::<area::WeaponFlag>(&saved);
}

#[test]
fn each_version_of_each_section_has_golden_bytes() {
    let goldens = goldens();
    for kind in all_kinds().iter().filter(|kind| !EXAMPLES.contains(&kind.name)) {
        let name = kind.name;
        assert!(!kind.versions().is_empty(), "the section '{name}' must be an enum of its versions");
        for (index, &version) in kind.versions().iter().enumerate() {
            assert_eq!(version, format!("V{}", index + 1), "the versions of '{name}' must be in order");
            let is_pinned = goldens.iter().any(|golden| golden.section == name && golden.version == version);
            assert!(is_pinned, "add {version} of the section '{name}' to tests/fixtures/saves/golden-sections.json");
        }
    }
}

#[test]
fn no_two_sections_share_a_name_and_no_record_kind_has_a_name_of_the_core() {
    let mut names = BTreeSet::new();
    for kind in all_kinds() {
        assert!(names.insert(kind.name), "two sections are called '{}'", kind.name);
    }
    for kind in record_kinds() {
        assert!(!["player", "loose", "holding"].contains(&kind.name), "the store files its own '{}'", kind.name);
    }
}

/// Puts the meaning of each section in place of its bytes, at any depth.
fn spell_out_sections(json: &mut Value, kinds: &[SectionKind]) {
    if let Some(list) = json.get_mut("sections") {
        let mut meanings = json!({});
        for (name, bytes) in Vec::<(String, Vec<u8>)>::deserialize(&*list).unwrap() {
            let kind = kinds.iter().find(|kind| kind.name == name).unwrap();
            meanings[name] = kind.to_json(&bytes).unwrap();
        }
        *list = meanings;
    }
    let children: Vec<&mut Value> = match json {
        Value::Object(fields) => fields.values_mut().collect(),
        Value::Array(values) => values.iter_mut().collect(),
        _ => Vec::new(),
    };
    for child in children {
        spell_out_sections(child, kinds);
    }
}

/// All the records of a fixture, as JSON.
fn meaning_of(database: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("copy.db");
    std::fs::copy(format!("{SAVES}/{database}"), &file).unwrap();
    let database = rusqlite::Connection::open(file).unwrap();
    let mut select = database.prepare("SELECT checksum, body FROM records ORDER BY kind, key").unwrap();
    let rows = select.query_map([], |row| Ok(Sealed { version: 2, checksum: row.get(0)?, body: row.get(1)? }));
    let records: Vec<Record> = rows.unwrap().map(|sealed| sealed.unwrap().open().unwrap()).collect();
    let mut found = json!(records);
    spell_out_sections(&mut found, &all_kinds());
    found
}

#[test]
fn each_database_of_format_2_means_what_it_meant() {
    let fixtures = [("format-2.db", "format-2.json"), ("format-2-full/saves.db", "format-2-full/saves.json")];
    for (database, meaning) in fixtures {
        let meant: Value = serde_json::from_slice(&std::fs::read(format!("{SAVES}/{meaning}")).unwrap()).unwrap();
        let found = meaning_of(database);
        assert!(found == meant, "{database} no longer means what {meaning} says, but:\n{found}");
    }
}

#[test]
fn the_full_fixture_has_every_section_and_kind_of_record_of_its_release() {
    let meaning = meaning_of("format-2-full/saves.db").to_string();
    let kinds = all_kinds();
    let is_there = |kind: &&SectionKind| meaning.contains(&format!("\"{}\":{{\"V", kind.name));
    let (present, absent): (Vec<&SectionKind>, Vec<&SectionKind>) = kinds.iter().partition(is_there);
    let absent: Vec<&str> = absent.iter().map(|kind| kind.name).collect();
    assert_eq!(present.len(), RELEASED_SECTIONS, "it lacks {absent:?}");

    let records = ["Player", "Loose", "Holding", "Feature"];
    let parts = ["Object", "Coins", "Corpse", "Floor", "Mobile", "Container", "borrower"];
    for kind in records.into_iter().chain(parts) {
        assert!(meaning.contains(&format!("\"{kind}\"")), "it has no {kind}");
    }
}

/// No command edits a post or a ban, so the test itself asks for each to be saved again.
#[test]
fn a_features_record_is_saved_again_as_it_came_with_its_unknown_sections() {
    for golden in goldens() {
        let Some(kind) = record_kinds().find(|kind| kind.name == golden.section) else { continue };
        if kind.versions().last() != Some(&golden.version.as_str()) {
            continue;
        }
        let number = golden.means["number"].as_u64().unwrap_or(1);
        let mut sections = Sections::default();
        sections.put_bytes(kind.name, hex::decode(&golden.bytes).unwrap());
        sections.put_bytes("zodiac", vec![7, 0, 255]);
        let record = Record::Feature(FeatureRecord { kind: kind.name.into(), number, sections });

        let saved = Saved { records: vec![record.clone()], ..Saved::default() };
        let loaded = area::load(&[Origin::Path(PROVING_GROUND.into())], None);
        let mut running = GameLoop::new(loaded, saved, Settings::default(), 1, None).unwrap();
        running.game.world.mark_changed([Changed::Record(kind.name, number)]);
        let mut changes = Vec::new();
        for effect in running.handle(WallTime(5000), Event::Pulse) {
            if let Effect::Commit(commit) = effect {
                changes.extend(commit.changes);
            }
        }
        assert!(changes.contains(&(record.key(), Some(record))), "{}: {changes:?}", kind.name);
    }
}
