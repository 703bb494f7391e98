//! Records to bytes and back. Nothing else knows of bincode.

use bincode::config::{self, Config};

use super::Record;

pub const VERSION: u32 = 1;

/// Far above the fullest character, and low enough that a false length cannot exhaust memory.
const MAX_BYTES: usize = 64 << 20;

fn format() -> impl Config {
    config::standard().with_limit::<MAX_BYTES>()
}

/// Why a record cannot be read.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Damage {
    #[error("its checksum does not match")]
    Checksum,
    #[error("it was saved by a newer Mudlark (format {0}; this one reads up to {VERSION})")]
    Newer(u32),
    #[error("it cannot be read: {0}")]
    Unreadable(String),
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
        let body = bincode::serde::encode_to_vec(record, format()).map_err(|error| error.to_string())?;
        Ok(Sealed { version: VERSION, checksum: crc32fast::hash(&body), body })
    }

    pub fn open(&self) -> Result<Record, Damage> {
        if self.version > VERSION {
            return Err(Damage::Newer(self.version));
        }
        if crc32fast::hash(&self.body) != self.checksum {
            return Err(Damage::Checksum);
        }
        match bincode::serde::decode_from_slice(&self.body, format()) {
            Ok((record, length)) if length == self.body.len() => Ok(record),
            Ok(_) => Err(Damage::Unreadable("there are bytes after its end".into())),
            Err(error) => Err(Damage::Unreadable(error.to_string())),
        }
    }
}
