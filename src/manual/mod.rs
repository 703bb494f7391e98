//! Makes the manual's reference tables from the code, and holds its pages to their form.
//!
//! A table stands between two marker lines, and `UPDATE_DOCS=1 cargo test --lib manual` writes it anew:
//!
//! ```text
//! <!-- made from the code: keys area room.exits -->
//! <!-- end -->
//! ```

mod blocks;
mod cells;
mod commands;
mod keys;
mod links;
mod markdown;
mod rules;
mod settings;
mod source;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::area::schema::FileKind;

const HOW_TO_UPDATE: &str = "run: UPDATE_DOCS=1 cargo test --lib manual";
const SCHEMA_FILE: &str = "docs/area.schema.json";

/// The README, or one page of `docs/`.
struct Page {
    /// From the package's root, which is where tests run.
    path: PathBuf,
    text: String,
}

/// The pages are read and updated once for all the tests, so that none of them sees a page half written.
static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
    let mut paths = source::files(Path::new("docs"), "md");
    paths.push("README.md".into());
    paths.into_iter().map(read_page).collect()
});

fn read_page(path: PathBuf) -> Page {
    let mut text = source::read(&path);
    if is_updating() {
        let filled = blocks::fill(&text);
        if filled.text != text {
            text = filled.text;
            fs::write(&path, &text).unwrap();
        }
    }
    Page { path, text }
}

fn is_updating() -> bool {
    std::env::var_os("UPDATE_DOCS").is_some()
}

/// Fails with the faults of all the pages at once, one to a line.
fn assert_no_faults(faults_of: impl Fn(&Page) -> Vec<String>) {
    let mut report = String::new();
    for page in PAGES.iter() {
        for fault in faults_of(page) {
            report += &format!("\n{}: {fault}", page.path.display());
        }
    }
    assert!(report.is_empty(), "{report}\n");
}

#[test]
fn each_marked_block_is_what_the_code_makes() {
    assert_no_faults(|page| {
        let filled = blocks::fill(&page.text);
        let mut faults = filled.faults;
        if filled.text != page.text {
            faults.push(format!("a block is out of date; {HOW_TO_UPDATE}"));
        }
        faults
    });
}

#[test]
fn the_schema_file_is_what_the_code_makes() {
    let made = format!("{:#}\n", keys::schema_of(FileKind::Area));
    if is_updating() {
        fs::write(SCHEMA_FILE, &made).unwrap();
    }
    assert!(source::read(Path::new(SCHEMA_FILE)) == made, "{SCHEMA_FILE} is out of date; {HOW_TO_UPDATE}");
}

#[test]
fn every_group_of_rules_is_on_a_page() {
    for group in rules::groups() {
        let marker = blocks::marker(&format!("rules {group}"));
        assert!(PAGES.iter().any(|page| page.text.contains(&marker)), "no page has {marker}");
    }
}

#[test]
fn every_relative_link_leads_somewhere() {
    assert_no_faults(|page| links::faults(page, &PAGES));
}

#[test]
fn no_table_cell_holds_a_paragraph() {
    assert_no_faults(|page| cells::faults(&page.text));
}
