//! Loading from bytes, without reading the help and data anew for each input.

use std::sync::LazyLock;

use super::files::TextFile;
use super::legacy::{Imports, circle};
use super::{Atlas, Findings, Loaded, check, load, programs};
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
    programs::compile(&mut atlas, &mut findings);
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

/// Loads files of another server's, each given with its name. What cannot be read is left out.
pub fn imported(files: &[(&str, &[u8])]) -> Loaded {
    loaded(|atlas, findings| {
        findings.skips_unreadable = true;
        let mut imports = Imports::default();
        for (name, bytes) in files {
            if let Some(file) = TextFile::from_bytes(&format!("/nowhere/{name}"), bytes, findings) {
                imports.add_file(file, findings);
            }
        }
        imports.read(atlas, findings);
    })
}

/// Loads a world of Circle's family. Form feeds part the kinds of file, and an even length makes it Diku's.
pub fn circle(bytes: &[u8]) -> Loaded {
    let stem = if bytes.len().is_multiple_of(2) { "tinyworld" } else { "1" };
    let names: Vec<String> = circle::Kind::ALL.iter().map(|kind| format!("{stem}.{kind}")).collect();
    let files = names.iter().map(String::as_str).zip(bytes.split(|&byte| byte == b'\x0c'));
    imported(&files.filter(|(_, part)| !part.is_empty()).collect::<Vec<_>>())
}

/// Loads an area of Merc's family, which SMAUG's and the keyed ones are of too.
pub fn merc(bytes: &[u8]) -> Loaded {
    imported(&[("a.are", bytes)])
}
