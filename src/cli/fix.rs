//! `mudlark check --fix` and `--diff`: writing what has been mended, and telling of it.

use std::path::Path;

use super::{Failure, print};
use crate::area::mend::Mended;
use crate::area::{self, Finding, Severity, saving};
use crate::text::words::count;

/// Writes each file that has changed. If any cannot be replaced, that is found out before the first is.
pub fn write(mended: &Mended) -> Result<(), Failure> {
    for (file, old_text) in &mended.old_texts {
        let path = Path::new(&**file);
        if path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(Failure::Run(format!("{file} is read-only, so nothing was changed; let it be written first")));
        }
        if area::read_text(path).as_deref() != Ok(old_text) {
            return Err(Failure::Run(format!("{file} has changed meanwhile, so nothing was written; run it again")));
        }
    }
    for file in mended.old_texts.keys() {
        let written = saving::replace(Path::new(&**file), &mended.loaded.texts[file]);
        written.map_err(|error| Failure::Run(format!("cannot write {file}, which is as it was: {error}")))?;
    }
    Ok(())
}

/// Prints a patch, and beside it what it comes to.
pub fn print_diff(mended: &Mended) {
    for (file, old_text) in &mended.old_texts {
        let mut options = diffy::DiffOptions::new();
        options.set_original_filename(file.to_string()).set_modified_filename(file.to_string());
        // A patch applies only if its lines end as the file's do.
        let has_returns = std::fs::read(&**file).is_ok_and(|bytes| bytes.windows(2).any(|pair| pair == b"\r\n"));
        let ending = if has_returns { "\r\n" } else { "\n" };
        let [old, new] = [old_text, &mended.loaded.texts[file]].map(|text| text.replace('\n', ending));
        let patch = options.create_patch(&old, &new).to_string();
        print(patch.strip_suffix('\n').unwrap_or(&patch));
    }
    eprintln!("mudlark: --fix would make {}; nothing was written", sizes(mended));
}

fn sizes(mended: &Mended) -> String {
    format!("{} in {}", count(mended.fixes.len(), "change"), count(mended.old_texts.len(), "file"))
}

/// Prints what was done, and introduces the findings that are left.
pub fn print_fixes(mended: &Mended, left: &[&Finding], only_summary: bool) {
    if !only_summary {
        for fix in &mended.fixes {
            print(&fix.to_string());
        }
    }
    if mended.fixes.is_empty() {
        print("There is nothing that --fix can mend.");
    } else {
        print(&format!("Made {}.", sizes(mended)));
    }
    let loaded = &mended.loaded;
    if !loaded.imports.is_empty() {
        print("Another server's files are never changed; 'mudlark convert' makes native ones of them.");
    }
    if loaded.count(Severity::Error) > 0 {
        print("Numbers that an error leaves in doubt were not touched, so run it again once the errors are mended.");
    }
    if left.iter().any(|finding| finding.severity > Severity::Note) {
        print("\nLeft for a person:");
    }
}
