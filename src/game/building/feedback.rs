//! What the checks have found about the thing that a builder is editing.

use super::subject::Subject;
use crate::area::edit::Section;
use crate::area::{self, Finding};
use crate::game::core::Game;
use crate::rules::Named;
use crate::text::{Output, Style};

/// The rule that finds things with no reset.
const NEVER_LOADS: &str = "never-loads";

/// How much a builder is told.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Full,
    /// That a thing has no reset yet is left out, since it is not worth saying after every field.
    Brief,
}

/// A line for each finding about the subject.
pub(super) fn about(game: &Game, subject: Subject, detail: Detail) -> Vec<Output> {
    let mut lines = Vec::new();
    for finding in findings_about(game, subject) {
        let mut line = format!("[{}] {}", finding.rule, finding.message);
        if finding.rule == NEVER_LOADS {
            if detail == Detail::Brief {
                continue;
            }
            let initial = &subject.section.name()[..1];
            let vnum = subject.vnum;
            line += &format!("\n  '{initial}reset {vnum}' loads it where you stand.");
        }
        if subject.section == Section::Trigger {
            line += &format!("\n  {}", finding.excerpt);
        }
        lines.push(Style::Notice.on(line).into());
    }
    lines
}

fn findings_about(game: &Game, subject: Subject) -> Vec<Finding> {
    let Subject { section, vnum } = subject;
    let atlas = &game.world.atlas;
    let Some(source) = subject.source(atlas) else { return Vec::new() };
    let is_relevant = |finding: &&Finding| {
        let is_in_script =
            section == Section::Trigger && finding.vnum == Some(vnum) && finding.rule.starts_with("script-");
        finding.is_about(source, vnum) || is_in_script
    };
    let mut findings: Vec<Finding> = game.workshop().findings().iter().filter(is_relevant).cloned().collect();
    if section == Section::Object && findings.iter().any(|finding| finding.rule == NEVER_LOADS) {
        findings.extend(area::judge_unplaced(atlas, &atlas.objects[&vnum]));
    }
    findings
}
