//! Findings as people read them, on the command line and in the game.

use std::collections::BTreeMap;

use super::finding::stem;
use super::{Counts, Finding, Severity};
use crate::text::Table;
use crate::text::words::count;

impl Finding {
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

    /// By part of the area's name, or by its file's.
    pub fn is_in(&self, area: &str) -> bool {
        stem(&self.file).eq_ignore_ascii_case(stem(area)) || self.area.to_lowercase().contains(&area.to_lowercase())
    }

    /// A room, a mobile and an object may share a vnum, so it goes by the lines too.
    pub fn is_about(&self, source: &super::Source, vnum: crate::rules::Vnum) -> bool {
        let last_line = source.keys.as_ref().and_then(|keys| keys.values().max().copied()).unwrap_or(u32::MAX);
        self.vnum == Some(vnum) && *source.file == self.file && (source.line..=last_line).contains(&self.line)
    }

    pub fn with_excerpt(&self) -> String {
        if self.excerpt.is_empty() { self.to_string() } else { format!("{self}\n{:>6} | {}", self.line, self.excerpt) }
    }
}

/// "1 error, 20 warnings, 3 notes".
pub fn totals<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> String {
    let mut counts = [0; 3];
    findings.into_iter().for_each(|finding| counts[finding.severity as usize] += 1);
    [Severity::Error, Severity::Warning, Severity::Note]
        .map(|severity| count(counts[severity as usize], &severity.to_string()))
        .join(", ")
}

pub fn sizes(Counts { zones, rooms, mobiles, objects, .. }: Counts) -> String {
    [count(zones, "area"), count(rooms, "room"), count(mobiles, "mobile"), count(objects, "object")].join(", ")
}

/// By area and by rule, each with the worst first.
pub fn summaries(findings: &[&Finding]) -> [Table; 2] {
    [("Area", (|finding| &finding.area) as fn(&Finding) -> &str), ("Rule", |finding| finding.rule)].map(
        |(heading, key)| {
            let mut groups: BTreeMap<&str, [usize; 3]> = BTreeMap::new();
            findings
                .iter()
                .for_each(|finding| groups.entry(key(finding)).or_default()[2 - finding.severity as usize] += 1);
            let mut groups: Vec<_> = groups.into_iter().collect();
            groups.sort_by_key(|&(_, counts)| std::cmp::Reverse(counts));
            let mut table = Table::new(&["Errors", "Warnings", "Notes", heading]);
            for (name, [errors, warnings, notes]) in groups {
                table.row([format!("{errors:>6}"), format!("{warnings:>8}"), format!("{notes:>5}"), name.into()]);
            }
            table
        },
    )
}
