//! Follows each relative link of a page to its file and its heading.

use std::fs;

use super::{Page, markdown};

pub fn faults(page: &Page, pages: &[Page]) -> Vec<String> {
    let mut faults = Vec::new();
    for target in targets(&page.text) {
        if let Err(why) = follow(&target, page, pages) {
            faults.push(format!("the link to {target} is broken: {why}"));
        }
    }
    faults
}

fn follow(target: &str, from: &Page, pages: &[Page]) -> Result<(), &'static str> {
    if target.contains("://") || target.starts_with("mailto:") {
        return Ok(());
    }
    let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
    let path = if file.is_empty() { from.path.clone() } else { from.path.with_file_name(file) };
    let path = fs::canonicalize(path).map_err(|_| "there is no such file")?;
    if anchor.is_empty() {
        return Ok(());
    }
    let page = pages.iter().find(|page| fs::canonicalize(&page.path).unwrap() == path);
    let page = page.ok_or("only a page of the manual has headings")?;
    if anchors(&page.text).iter().any(|known| known == anchor) { Ok(()) } else { Err("there is no such heading") }
}

/// Where each link and image of a page points.
fn targets(page: &str) -> Vec<String> {
    let lines = markdown::lines(page);
    let prose: Vec<&str> = lines.iter().filter(|line| !line.is_code).map(|line| line.text).collect();
    let mut targets = Vec::new();
    // A span of code may go over a line's end, but not over a paragraph's.
    for paragraph in prose.join("\n").split("\n\n") {
        let outside_code: String = paragraph.split('`').step_by(2).collect();
        for after_text in outside_code.split("](").skip(1) {
            targets.extend(after_text.split([')', ' ']).next().map(String::from));
        }
    }
    targets
}

/// The anchors of a page's headings, as GitHub makes them.
fn anchors(page: &str) -> Vec<String> {
    let mut anchors = Vec::new();
    for line in markdown::lines(page) {
        if line.is_code || !line.text.starts_with('#') {
            continue;
        }
        let mut plain = line.text.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        plain.retain(|letter| letter.is_alphanumeric() || letter == '-' || letter == '_');
        let mut anchor = plain.clone();
        let mut repeats = 0;
        while anchors.contains(&anchor) {
            repeats += 1;
            anchor = format!("{plain}-{repeats}");
        }
        anchors.push(anchor);
    }
    anchors
}

#[test]
fn a_link_needs_its_file_and_its_heading() {
    let text = "# `import.toml`, twice\n# import.toml twice\n```\n# Comment\n```\n\
        [a](#importtoml-twice) [b](README.md#importtoml-twice-1) [`c`](Cargo.toml) `[d](code)`\n\
        [e](https://example.org) [f](#comment) [g](nowhere.md)";
    let pages = [Page { path: "README.md".into(), text: text.into() }];
    let expected = [
        "the link to #comment is broken: there is no such heading",
        "the link to nowhere.md is broken: there is no such file",
    ];
    assert_eq!(faults(&pages[0], &pages), expected);
}
