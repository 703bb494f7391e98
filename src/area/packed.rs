//! Findings, compressed until somebody asks for them. Those of a large imported world would take megabytes.

use std::io::{BufReader, BufWriter};

use bincode::config::standard;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use indexmap::IndexSet;

use super::{Finding, Severity};

/// A list of findings that takes little memory, and some milliseconds to read.
#[derive(Debug)]
pub struct PackedFindings {
    /// A rule's name is a `&'static str`, which cannot be read from bytes. So each finding has a place in this list.
    kinds: IndexSet<(&'static str, Severity)>,
    count: usize,
    bytes: Box<[u8]>,
}

impl PackedFindings {
    pub fn of(findings: Vec<Finding>) -> PackedFindings {
        let mut kinds = IndexSet::new();
        let mut bytes = Vec::new();
        let mut packer = BufWriter::new(DeflateEncoder::new(&mut bytes, Compression::fast()));
        for Finding { rule, severity, file, line, vnum, message, area, excerpt, count } in &findings {
            let (kind, _) = kinds.insert_full((*rule, *severity));
            let fields = (kind, file, line, vnum, message, area, excerpt, count);
            bincode::serde::encode_into_std_write(fields, &mut packer, standard()).expect("memory can be written to");
        }
        drop(packer);
        PackedFindings { kinds, count: findings.len(), bytes: bytes.into() }
    }

    pub fn unpack(&self) -> Vec<Finding> {
        let mut unpacker = BufReader::new(DeflateDecoder::new(&*self.bytes));
        let mut findings = Vec::with_capacity(self.count);
        for _ in 0..self.count {
            let fields = bincode::serde::decode_from_std_read(&mut unpacker, standard()).expect("we packed them");
            let (kind, file, line, vnum, message, area, excerpt, count): (usize, _, _, _, _, _, _, _) = fields;
            let (rule, severity) = self.kinds[kind];
            findings.push(Finding { rule, severity, file, line, vnum, message, area, excerpt, count });
        }
        findings
    }
}

#[test]
fn findings_come_back_as_they_were() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/balance-cases.toml");
    let findings = super::load(&[super::Origin::Path(path.into())], None).findings;
    assert!(findings.len() > 5);
    assert_eq!(PackedFindings::of(findings.clone()).unpack(), findings);
    assert_eq!(PackedFindings::of(Vec::new()).unpack(), []);
}
