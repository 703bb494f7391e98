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

use super::{Atlas, Finding, Findings, Severity, Source, Waivers};
use crate::rules::Vnum;

/// A rule that a finding can name, with its row in `docs/check.md`. The program itself needs only the name.
#[cfg_attr(not(test), allow(dead_code))]
pub struct Rule {
    /// Which of the page's tables it is in.
    pub group: &'static str,
    pub name: &'static str,
    pub severity: &'static str,
    pub meaning: &'static str,
}

const fn rule(group: &'static str, name: &'static str, severity: &'static str, meaning: &'static str) -> Rule {
    Rule { group, name, severity, meaning }
}

impl Finding {
    /// Every rule that a finding can name.
    #[rustfmt::skip]
    pub const RULES: &[Rule] = &[
        rule("reading", "unreadable", "error", "A file or folder cannot be read, is too large, or is not text."),
        rule("reading", "unknown-format", "error", "A file is no area, or has a native `format` other than 1."),
        rule("reading", "unknown-file", "warning",
            "A file in `data/` or `help/`, or one that looks like an area, is not read."),
        rule("reading", "syntax", "error", "The TOML is bad, or a record in another format is damaged."),
        rule("reading", "unknown-key", "error", "A table has a key that does not belong in it."),
        rule("reading", "missing-key", "error", "A required key is left out."),
        rule("reading", "bad-value", "error",
            "A value is of the wrong type, out of range, at odds with another key, or an unknown name."),
        rule("reading", "duplicate-vnum", "error or warning", "Two of a kind have one vnum."),
        rule("reading", "vnum-range", "error or warning", "A vnum is outside its area's range."),
        rule("reading", "broken-reference", "error or warning", "Something that is named does not exist."),
        rule("reading", "no-effect", "note or warning", "Something loads, but does nothing in play."),

        rule("imports", "passed-over", "warning", "Part of a file is not understood."),
        rule("imports", "left-out", "warning",
            "With `--skip-unreadable`, a record or file that cannot be read is skipped."),
        rule("imports", "guessed", "warning or note",
            "A field, a section or the order of directions had to be assumed."),
        rule("imports", "misread", "warning or error", "The world shows a sign of having been read wrongly."),
        rule("imports", "no-rooms", "error", "The world has rooms, and none could be read."),
        rule("imports", "placeholder", "error", "An area has letters such as `QQ` for its zone's number."),

        rule("data", "unplayable", "error or warning",
            "A playable race has no playable class (an error), or the reverse."),
        rule("data", "kit-unusable", "warning",
            "An object in a `kit` is above level 1, is barred to its owner, or lacks ammunition."),
        rule("data", "power-cost", "note", "A class cannot pay for a power at the level at which it learns it."),
        rule("data", "same-verb", "any", "Two commands, channels or moves are typed with one word."),
        rule("data", "tree-cycle", "error", "An ability in a family's tree needs itself, directly or through others."),
        rule("data", "tree-unreachable", "error or warning",
            "An ability needs one that cannot be learnt (an error), or a family has no mobiles."),

        rule("layout", "unlinked-area", "note", "No way leads into the area from a start room."),
        rule("layout", "unreachable-room", "warning", "No way leads to a room that is not `staff-only`."),
        rule("layout", "exit-mismatch", "warning",
            "The next room's opposite exit leads somewhere else. One-way exits and shuffled rooms pass."),
        rule("layout", "door-mismatch", "warning", "A door's other side has no door, or has another key or state."),
        rule("layout", "door-key", "warning", "A locked door or container has no key, or one that never loads."),
        rule("layout", "never-loads", "warning", "Nothing brings a mobile or object into the game."),
        rule("layout", "dungeon-repeats", "note",
            "An endless dungeon has too few rooms or twists for ten floors in a row to differ."),

        rule("resets", "reset-fails", "warning", "A reset can never run, or cannot do what it says."),
        rule("resets", "reset-limit", "error", "The resets would make too many mobiles and objects."),

        rule("scripts", "script-block", "warning",
            "A block is not closed, a word such as `else` belongs to nothing, or the script is too long."),
        rule("scripts", "script-word", "warning",
            "A command, social or field is unknown, or a room or object uses a mobile's command."),
        rule("scripts", "script-reference", "warning",
            "A command names a vnum that does not exist. Vnums in variables are not checked."),
        rule("scripts", "script-lacks", "warning",
            "The script uses something of another server that Mudlark does not have."),

        rule("mobiles", "mobile-thac0", "warning", "Its THAC0 is too far from the row."),
        rule("mobiles", "mobile-ac", "warning", "Its armor class is too far from the row."),
        rule("mobiles", "mobile-hp", "warning", "Its average hit points are too far from the row."),
        rule("mobiles", "mobile-damage", "warning", "Its average damage is too far from the row."),
        rule("mobiles", "mobile-gold", "warning", "It has more gold than its band's treasure."),
        rule("mobiles", "beyond-table", "note",
            "A mobile, or every load of an object, is above the last level, so it is not judged."),

        rule("objects", "apply-budget", "warning", "Its cost is over its budget."),
        rule("objects", "apply-limit", "warning", "One bonus or penalty is worth too much."),
        rule("objects", "weapon-damage", "warning",
            "The dice's average plus damroll is over the band's. Ammunition is not counted."),
        rule("objects", "armor-class", "warning", "Its `armor` is over the band's."),
        rule("objects", "affect-count", "warning", "It gives too many affects, drawbacks aside."),
        rule("objects", "affect-level", "warning", "It gives an affect of a higher band."),
        rule("objects", "spell-level", "warning", "Its `magic` is of a level above the band's top."),
        rule("objects", "treasure-value", "warning", "Its coins, or its value as a treasure, are over the band's."),

        rule("quests", "quest-gift", "warning",
            "An object in a quest's `gives` has a value, so it could be sold again and again."),
        rule("quests", "endless-profit", "warning",
            "A ware can be resold at a profit, or a `repeatable` quest with no fight pays more than its wares cost."),
        rule("quests", "quest-impossible", "warning", "Nobody can finish a quest."),
    ];
}

/// The names of all the rules.
pub const RULES: &[&str] = &{
    let mut names = [""; Finding::RULES.len()];
    let mut index = 0;
    while index < names.len() {
        names[index] = Finding::RULES[index].name;
        index += 1;
    }
    names
};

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
