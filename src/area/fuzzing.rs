//! Loading from bytes, without reading the help and data anew for each input.

use std::sync::LazyLock;

use super::files::TextFile;
use super::legacy::{HINTS_FILE, Imports, circle};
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
            match TextFile::from_bytes(&format!("/nowhere/{name}"), bytes, findings) {
                Some(file) if *name == HINTS_FILE => imports.tell(&file, findings),
                Some(file) => drop(imports.add_file(file, findings)),
                None => {}
            }
        }
        imports.read(atlas, findings);
    })
}

/// Form feeds part the files, and the last is an `import.toml`.
fn in_parts(mut names: Vec<String>, bytes: &[u8]) -> Loaded {
    names.push(HINTS_FILE.into());
    let files = names.iter().map(String::as_str).zip(bytes.split(|&byte| byte == b'\x0c'));
    imported(&files.filter(|(_, part)| !part.is_empty()).collect::<Vec<_>>())
}

/// Loads a world of Circle's family. With an even length, its files have Diku's names.
pub fn circle(bytes: &[u8]) -> Loaded {
    let stem = if bytes.len().is_multiple_of(2) { "tinyworld" } else { "1" };
    in_parts(circle::Kind::ALL.iter().map(|kind| format!("{stem}.{kind}")).collect(), bytes)
}

/// Loads an area of Merc's family, which SMAUG's and the keyed ones are of too.
pub fn merc(bytes: &[u8]) -> Loaded {
    in_parts(vec!["a.are".into()], bytes)
}
