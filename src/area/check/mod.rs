//! Checks that need the whole atlas.

mod archetypes;
mod gear;
mod inert;
mod layout;
mod mobiles;
mod named_tables;
mod names;
mod obtainable;
mod placements;
mod population;
mod profits;
mod quests;
mod references;
mod resets;
pub(super) mod scripts;
mod trees;
mod verbs;

use std::collections::HashSet;

#[cfg(test)]
pub(super) use gear::judge_at;
pub use gear::{Appraisal, cost_of, judge_unplaced};
pub(super) use gear::{budget_of, worth_of_apply};
pub use placements::Placements;
pub use verbs::{BuiltInVerb, check as verbs};

use super::{Atlas, Findings, Severity, Source, Waivers};
use crate::rules::Vnum;

/// Every rule that a finding can name. `docs/check.md` explains each.
#[rustfmt::skip]
pub const RULES: &[&str] = &[
    "unreadable", "unknown-format", "syntax", "unknown-key", "missing-key", "bad-value", "duplicate-vnum", "vnum-range",
    "broken-reference", "passed-over", "no-effect", "unreachable-room", "unlinked-area", "exit-mismatch", "door-mismatch",
    "door-key", "never-loads", "quest-gift", "beyond-table", "mobile-thac0", "mobile-ac", "mobile-hp", "mobile-damage",
    "mobile-gold", "apply-budget", "apply-limit", "weapon-damage", "armor-class", "affect-count", "affect-level",
    "spell-level", "treasure-value", "tree-cycle", "tree-unreachable",
    "script-block", "script-word", "script-reference", "script-lacks",
    "unknown-file", "reset-fails", "reset-limit",
    "unplayable", "kit-unusable", "power-cost", "same-verb",
    "left-out", "guessed", "misread", "no-rooms", "placeholder", "dungeon-repeats",
    "endless-profit", "quest-impossible",
];

/// Whether a builder may waive the rule. Only those that a `Judge` gives can be, since they are about one room, mobile,
/// object or quest.
pub fn can_be_waived(rule: &str) -> bool {
    #[rustfmt::skip]
    const WAIVABLE: &[&str] = &[
        "unreachable-room", "exit-mismatch", "door-mismatch", "door-key", "never-loads", "quest-gift", "beyond-table",
        "mobile-thac0", "mobile-ac", "mobile-hp", "mobile-damage", "mobile-gold", "apply-budget", "apply-limit",
        "weapon-damage", "armor-class", "affect-count", "affect-level", "spell-level", "treasure-value",
        "endless-profit", "quest-impossible",
    ];
    WAIVABLE.contains(&rule)
}

pub fn run(atlas: &Atlas, findings: &mut Findings) {
    let placements = Placements::in_atlas(atlas);
    // A large world's start waits for the check, so a second core takes a part of it.
    std::thread::scope(|scope| {
        let other_part = scope.spawn(|| {
            let mut findings = Findings::default();
            scripts::check(atlas, &mut findings);
            judge_balance(atlas, &placements, &mut findings);
            findings
        });
        check_structure(atlas, &placements, findings);
        findings.append(other_part.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
    });
}

fn check_structure(atlas: &Atlas, placements: &Placements, findings: &mut Findings) {
    let scripted = numbers_in_scripts(atlas);
    references::check(atlas, findings);
    named_tables::check(atlas, findings);
    names::check(atlas, findings);
    archetypes::check(atlas, findings);
    resets::check(atlas, placements, &scripted, findings);
    population::check(atlas, findings);
    inert::check(atlas, findings);
    trees::check(atlas, findings);
    let roots = layout::check(atlas, placements, &scripted, findings);
    placements::check(atlas, placements, &scripted, findings);
    let obtainable = obtainable::Obtainable::in_atlas(atlas, &roots, &scripted);
    quests::check(atlas, &obtainable, placements, &scripted, findings);
    profits::check(atlas, &obtainable, findings);
}

fn judge_balance(atlas: &Atlas, placements: &Placements, findings: &mut Findings) {
    for mobile in atlas.mobiles.values() {
        mobiles::check(&atlas.balance, mobile, findings);
    }
    for (vnum, places) in placements.iter() {
        if let Some(object) = atlas.objects.get(&vnum) {
            gear::check(atlas, object, places, findings);
        }
    }
}

/// Every number in any script. A script may load, or lead to, whatever it names.
fn numbers_in_scripts(atlas: &Atlas) -> HashSet<Vnum> {
    let programs = atlas.written_programs().map(|program| &program.script);
    let scripts = atlas.triggers.values().chain(atlas.rules.scripts()).map(|trigger| &trigger.script).chain(programs);
    scripts.flat_map(|script| script.split_ascii_whitespace()).filter_map(|word| word.parse().ok().map(Vnum)).collect()
}

/// Warns of one room, mobile, object or quest, unless its builder has waived the rule.
struct Judge<'a> {
    findings: &'a mut Findings,
    source: &'a Source,
    vnum: Vnum,
    allow: &'a Waivers,
}

impl Judge<'_> {
    fn warn(&mut self, rule: &'static str, key: &str, message: String) {
        self.warn_at(rule, self.source.of_key(key).line, message);
    }

    fn warn_at(&mut self, rule: &'static str, line: u32, message: String) {
        self.warn_in(rule, &self.source.at(line), message);
    }

    /// Warns at a place that need not be in the prototype's own file.
    fn warn_in(&mut self, rule: &'static str, at: &Source, mut message: String) {
        if self.allow.contains_key(rule) {
            return;
        }
        // Only the native format has keys, and so a place for a waiver.
        if self.source.keys.is_some() {
            message += &format!(". If it is meant, waive it: allow.{rule} = \"the reason\"");
        }
        self.findings.warning(rule, at, Some(self.vnum), message);
    }

    fn beyond_table(&mut self, level: i32) {
        if !self.allow.contains_key("beyond-table") {
            let message = format!("level {level} is above the balance table, so its numbers are not judged");
            let at = self.source.of_key("level");
            self.findings.add(Severity::Note, "beyond-table", &at, Some(self.vnum), message);
        }
    }
}
