//! Records to bytes and back. Nothing else knows of bincode.

use std::cell::Cell;

use bincode::config::{self, Config};
use bincode::error::DecodeError;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Record, format1};

/// The save format. It is meant to be the last, since sections have versions of their own.
pub const VERSION: u32 = 2;
/// Far above the fullest character, and low enough that a false length cannot exhaust memory.
const MAX_BYTES: usize = 64 << 20;
/// Far above any nesting of containers in play, and low enough that decoding cannot overflow the stack.
const MAX_DEPTH: u32 = 200;

/// Sections are encoded on the game's thread, and most fit this without growing.
const FIRST_CAPACITY: usize = 64;

fn format() -> impl Config {
    config::standard().with_limit::<MAX_BYTES>()
}

pub(super) fn encode(value: &impl Serialize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::with_capacity(FIRST_CAPACITY);
    bincode::serde::encode_into_std_write(value, &mut bytes, format()).map_err(|error| error.to_string())?;
    Ok(bytes)
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Damage> {
    match bincode::serde::decode_from_slice(bytes, format()) {
        Ok((value, length)) if length == bytes.len() => Ok(value),
        Ok(_) => Err(Damage::Unreadable("there are bytes after its end".into())),
        Err(DecodeError::LimitExceeded) => Err(too_large()),
        Err(error) => Err(Damage::Unreadable(error.to_string())),
    }
}

fn too_large() -> Damage {
    Damage::Unreadable(format!("it is over {} MiB", MAX_BYTES >> 20))
}

/// Reads the contents of an item, and counts how deep it is, which bincode does not.
pub(super) fn contents<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    thread_local! {
        static DEPTH: Cell<u32> = const { Cell::new(0) };
    }
    let depth = DEPTH.get();
    if depth >= MAX_DEPTH {
        return Err(D::Error::custom(format!("its items are more than {MAX_DEPTH} deep")));
    }
    DEPTH.set(depth + 1);
    let contents = Vec::deserialize(deserializer);
    DEPTH.set(depth);
    contents
}

/// Why a record cannot be read.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Damage {
    #[error("its checksum does not match")]
    Checksum,
    #[error("it was saved by a newer Mudlark (format {0}; this one reads up to {VERSION})")]
    Newer(u32),
    #[error("its section '{0}' was saved by a newer Mudlark")]
    NewerSection(String),
    #[error("it cannot be read: {0}")]
    Unreadable(String),
}

impl Damage {
    /// Whether the record is sound, and only needs a newer Mudlark.
    pub fn is_newer(&self) -> bool {
        matches!(self, Damage::Newer(_) | Damage::NewerSection(_))
    }
}

/// A record as it lies on disk.
#[derive(Debug, Clone)]
pub struct Sealed {
    pub version: u32,
    pub checksum: u32,
    pub body: Vec<u8>,
}

impl Sealed {
    pub fn new(record: &Record) -> Result<Sealed, String> {
        let body = encode(record)?;
        Ok(Sealed { version: VERSION, checksum: crc32fast::hash(&body), body })
    }

    /// Reads a record of any released format.
    pub fn open(&self) -> Result<Record, Damage> {
        if self.version > VERSION {
            return Err(Damage::Newer(self.version));
        }
        if self.body.len() > MAX_BYTES {
            return Err(too_large());
        }
        if crc32fast::hash(&self.body) != self.checksum {
            return Err(Damage::Checksum);
        }
        if self.version == VERSION {
            return decode(&self.body);
        }
        decode::<format1::Record>(&self.body).map(Record::from)
    }
}
