//! Findings as people read them, on the command line and in the game.

use std::collections::BTreeMap;

use super::finding::stem;
use super::{Counts, Finding, Severity};
use crate::text::Table;
use crate::text::words::count;

impl Finding {
    /// An error about a setting that names something the areas lack.
    pub fn of_settings(message: String) -> Finding {
        Finding {
            rule: "broken-reference",
            severity: Severity::Error,
            file: "settings".into(),
            line: 1,
            vnum: None,
            message,
            area: String::new(),
            excerpt: String::new(),
        }
    }

    /// Whether it is in the area that has this in its name, or this as its file's name.
    pub fn is_in(&self, area: &str) -> bool {
        stem(&self.file).eq_ignore_ascii_case(stem(area)) || self.area.to_lowercase().contains(&area.to_lowercase())
    }

    /// Whether it is about the prototype written there. A room, a mobile and an object may share a vnum, so it goes by
    /// the lines too.
    pub fn is_about(&self, source: &super::Source, vnum: crate::rules::Vnum) -> bool {
        let last_line = source.keys.as_ref().and_then(|keys| keys.values().max().copied()).unwrap_or(u32::MAX);
        self.vnum == Some(vnum) && *source.file == self.file && (source.line..=last_line).contains(&self.line)
    }

    pub fn with_excerpt(&self) -> String {
        if self.excerpt.is_empty() { self.to_string() } else { format!("{self}\n{:>6} | {}", self.line, self.excerpt) }
    }
}

/// How many findings there are of each severity. Tallies are ordered by errors, then warnings, then notes.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Tally {
    errors: usize,
    warnings: usize,
    notes: usize,
}

impl Tally {
    fn add(&mut self, finding: &Finding) {
        match finding.severity {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
            Severity::Note => self.notes += 1,
        }
    }
}

/// The findings counted in words: "1 error, 20 warnings, 3 notes".
pub fn totals<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> String {
    let mut tally = Tally::default();
    for finding in findings {
        tally.add(finding);
    }
    [count(tally.errors, "error"), count(tally.warnings, "warning"), count(tally.notes, "note")].join(", ")
}

pub fn sizes(Counts { zones, rooms, mobiles, objects, .. }: Counts) -> String {
    [count(zones, "area"), count(rooms, "room"), count(mobiles, "mobile"), count(objects, "object")].join(", ")
}

/// The findings counted by area and by rule, each table with the worst first.
pub fn summaries(findings: &[&Finding]) -> [Table; 2] {
    [summary(findings, "Area", |finding| &finding.area), summary(findings, "Rule", |finding| finding.rule)]
}

fn summary(findings: &[&Finding], heading: &'static str, group_of: fn(&Finding) -> &str) -> Table {
    let mut groups: BTreeMap<&str, Tally> = BTreeMap::new();
    for finding in findings {
        groups.entry(group_of(finding)).or_default().add(finding);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|&(_, tally)| std::cmp::Reverse(tally));
    let mut table = Table::new(&["Errors", "Warnings", "Notes", heading]);
    for (name, Tally { errors, warnings, notes }) in groups {
        table.row([format!("{errors:>6}"), format!("{warnings:>8}"), format!("{notes:>5}"), name.into()]);
    }
    table
}
