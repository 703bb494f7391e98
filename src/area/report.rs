//! Findings as people read them, on the command line and in the game.

use std::collections::BTreeMap;

use super::finding::stem;
use super::legacy::Records;
use super::{Counts, Finding, Import, Loaded, Severity};
use crate::text::Table;
use crate::text::words::{count, list, single_spaced};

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
            count: 1,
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
            Severity::Error => self.errors += finding.count,
            Severity::Warning => self.warnings += finding.count,
            Severity::Note => self.notes += finding.count,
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
    short_summaries(findings, usize::MAX)
}

/// Like `summaries`, with a row of their own only for so many areas.
pub fn short_summaries(findings: &[&Finding], most_areas: usize) -> [Table; 2] {
    let by_area = summary(findings, "Area", |finding| &finding.area, most_areas);
    [by_area, summary(findings, "Rule", |finding| finding.rule, usize::MAX)]
}

/// The groups past the `most` worst share a row.
fn summary(findings: &[&Finding], heading: &'static str, group_of: fn(&Finding) -> &str, most: usize) -> Table {
    let mut groups: BTreeMap<&str, Tally> = BTreeMap::new();
    for finding in findings {
        groups.entry(group_of(finding)).or_default().add(finding);
    }
    let mut groups: Vec<(String, Tally)> = groups.into_iter().map(|(name, tally)| (name.into(), tally)).collect();
    groups.sort_by_key(|&(_, tally)| std::cmp::Reverse(tally));
    if groups.len().saturating_sub(1) > most {
        let others = groups.split_off(most);
        let total = |count: fn(&Tally) -> usize| others.iter().map(|(_, tally)| count(tally)).sum();
        let tally = Tally {
            errors: total(|own| own.errors),
            warnings: total(|own| own.warnings),
            notes: total(|own| own.notes),
        };
        groups.push((format!("({} others)", others.len()), tally));
    }
    let mut table = Table::new(&["Errors", "Warnings", "Notes", heading]);
    for (name, Tally { errors, warnings, notes }) in groups {
        table.row([format!("{errors:>6}"), format!("{warnings:>8}"), format!("{notes:>5}"), name]);
    }
    table
}

/// What was made of each imported world. The last table also has what holds for the whole load.
pub fn imports(loaded: &Loaded) -> Vec<Table> {
    let mut tables = Vec::new();
    for (index, import) in loaded.imports.iter().enumerate() {
        let mut facts = facts_of(import);
        if index + 1 == loaded.imports.len() {
            facts.extend(facts_of_load(loaded));
        }
        facts.retain(|(_, fact)| !fact.is_empty());
        tables.push(Table::of_facts(facts));
    }
    tables
}

fn facts_of(import: &Import) -> Vec<(&'static str, String)> {
    let mut world = format!("{}, {}", import.path, count(import.files, "file"));
    if let Some(list) = &import.list {
        world += &format!(" as {list} lists them");
    }
    let mut format = import.format.clone();
    if !import.colours.is_empty() {
        format += &format!(", with colour codes such as {}", list(&import.colours));
    }
    let others = import.left_out.iter().filter(|(what, _)| !["room", "mobile", "object"].contains(what));
    let unknown = match import.unknown_in_words() {
        unknown if unknown.is_empty() => unknown,
        unknown => format!("{unknown}; add --draft for an import.toml to fill in"),
    };
    vec![
        ("World", world),
        ("Format", format),
        ("Hints", import.hints.clone().unwrap_or_default()),
        ("Rooms", records(&import.rooms)),
        ("Mobiles", records(&import.mobiles)),
        ("Objects", records(&import.objects)),
        ("Scale", import.scale_in_words()),
        ("Left out", list(others.map(|(what, &number)| count(number, what)))),
        ("Unknown", unknown),
    ]
}

fn records(Records { read, left_out, layouts }: &Records) -> String {
    const MOST_LAYOUTS: usize = 2;
    let mut text = format!("{read} read");
    if *left_out > 0 {
        text += &format!(", {left_out} left out");
    }
    if let [only] = &layouts[..] {
        return format!("{text} ({})", only.layout);
    }
    let mut parts: Vec<String> =
        layouts.iter().take(MOST_LAYOUTS).map(|own| format!("{}: {}", own.records, own.layout)).collect();
    if layouts.len() > MOST_LAYOUTS {
        parts.push(count(layouts.len() - MOST_LAYOUTS, "more layout"));
    }
    if parts.is_empty() { text } else { format!("{text} ({})", parts.join("; ")) }
}

fn facts_of_load(loaded: &Loaded) -> [(&'static str, String); 3] {
    let total =
        |rule: &str| -> usize { loaded.findings.iter().filter(|own| own.rule == rule).map(|own| own.count).sum() };
    let with_rules = |kinds: &[(&str, &str)]| {
        let found = kinds.iter().filter(|(rule, _)| total(rule) > 0);
        list(found.map(|(rule, noun)| format!("{} (--rule {rule})", count(total(rule), noun))))
    };
    let start = loaded.atlas.start_room(None).ok().map(|vnum| &loaded.atlas.rooms[&vnum]);
    let start = start
        .map(|room| format!("room {}, {}, unless start_room is set", room.vnum, single_spaced(&room.name.plain())));
    [
        ("Doubts", with_rules(&[("misread", "sign"), ("guessed", "assumption")])),
        ("No effect", with_rules(&[("no-effect", "use"), ("passed-over", "part"), ("script-lacks", "script line")])),
        ("Start", start.unwrap_or_default()),
    ]
}
