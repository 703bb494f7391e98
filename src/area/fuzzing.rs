//! Loading from bytes, without reading the help and data anew for each input.

use std::sync::LazyLock;

use super::files::TextFile;
use super::legacy::{circle, merc};
use super::{Atlas, Findings, Loaded, check, load};
use crate::rules::Named;

static BASE: LazyLock<Atlas> = LazyLock::new(|| load(&[], None).atlas);

fn loaded(read: impl FnOnce(&mut Atlas, &mut Findings)) -> Loaded {
    let mut atlas = Atlas {
        powers: BASE.powers.clone(),
        balance: BASE.balance.clone(),
        rules: BASE.rules.clone(),
        ..Atlas::default()
    };
    let mut findings = Findings::default();
    read(&mut atlas, &mut findings);
    load::compile_programs(&mut atlas, &mut findings);
    check::run(&atlas, &mut findings);
    Loaded { atlas, findings: findings.into_sorted(), ..Loaded::default() }
}

pub fn native(bytes: &[u8]) -> Loaded {
    loaded(|atlas, findings| {
        if let Some(file) = TextFile::from_bytes("a.toml", bytes, findings) {
            super::native::read(&file, atlas, findings);
        }
    })
}

/// Loads a Circle, Diku or tbaMUD world. Form feeds part the kinds of file.
pub fn circle(bytes: &[u8]) -> Loaded {
    loaded(|atlas, findings| {
        let mut files = Vec::new();
        for (&kind, part) in circle::Kind::ALL.iter().zip(bytes.split(|&byte| byte == b'\x0c')) {
            if !part.is_empty()
                && let Some(file) = TextFile::from_bytes(kind.name(), part, findings)
            {
                files.push((kind, file));
            }
        }
        circle::read_files(files, atlas, findings);
    })
}

/// Loads a Merc or ROM area.
pub fn merc(bytes: &[u8]) -> Loaded {
    loaded(|atlas, findings| {
        merc::read_files(TextFile::from_bytes("a.are", bytes, findings).as_slice(), atlas, findings)
    })
}
