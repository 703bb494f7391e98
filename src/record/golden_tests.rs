//! The bytes of the core of each kind of record, and the names that saves may hold. Neither may ever change.

use serde::Deserialize;
use serde_json::Value;

use super::{Damage, Record, Sealed, VERSION};
use crate::rules::{Affect, Apply, DoorState, Liquid, Named, Position, Rank, Sex, Slot};

/// A stored body, in hexadecimal, and what it means.
#[derive(Deserialize)]
struct Golden {
    bytes: String,
    means: Value,
}

fn goldens() -> Vec<Golden> {
    serde_json::from_str(include_str!("../../tests/fixtures/saves/golden-records.json")).unwrap()
}

fn sealed(version: u32, body: Vec<u8>) -> Sealed {
    Sealed { version, checksum: crc32fast::hash(&body), body }
}

#[test]
fn each_core_record_has_the_bytes_and_the_meaning_that_it_had() {
    for golden in goldens() {
        let record = sealed(2, hex::decode(&golden.bytes).unwrap()).open().unwrap();
        assert_eq!(serde_json::to_value(&record).unwrap(), golden.means);
        let meant = Record::deserialize(&golden.means).unwrap();
        assert_eq!(hex::encode(Sealed::new(&meant).unwrap().body), golden.bytes);
    }
}

#[test]
fn a_record_that_is_cut_short_too_long_or_of_a_newer_format_is_never_read() {
    for golden in goldens() {
        let body = hex::decode(&golden.bytes).unwrap();
        for length in 0..body.len() {
            assert!(matches!(sealed(2, body[..length].to_vec()).open(), Err(Damage::Unreadable(_))));
        }
        assert!(matches!(sealed(2, [&body[..], &[0]].concat()).open(), Err(Damage::Unreadable(_))));
        assert_eq!(sealed(VERSION + 1, body).open(), Err(Damage::Newer(VERSION + 1)));
    }
}

/// A record that holds a name that one of these enums has lost could not be read at all.
#[test]
fn every_name_that_a_save_may_hold_is_still_known() {
    fn check<T: Named>(saved: &Value) {
        let released = Vec::<String>::deserialize(&saved[T::WHAT]).unwrap();
        for name in &released {
            assert!(T::from_name(name).is_some(), "saves may hold the {} '{name}'", T::WHAT);
        }
        for name in T::ALL.iter().map(|value| value.name().to_owned()) {
            assert!(released.contains(&name), "add the {} '{name}' to saved-names.json", T::WHAT);
        }
    }
    let saved = serde_json::from_str(include_str!("../../tests/fixtures/saves/saved-names.json")).unwrap();
    check::<Affect>(&saved);
    check::<Apply>(&saved);
    check::<DoorState>(&saved);
    check::<Liquid>(&saved);
    check::<Position>(&saved);
    check::<Rank>(&saved);
    check::<Sex>(&saved);
    check::<Slot>(&saved);
}
