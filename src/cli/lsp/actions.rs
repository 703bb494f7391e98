//! Code actions: each fix that `check --fix` would make, all of a file's at once, and the start of a waiver.

use std::collections::BTreeMap;

use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, CodeActionTriggerKind};

use super::Answer;
use super::diagnostics::Shown;
use super::positions::Positions;
use super::workspace::{Context, Workspace};
use crate::area::mend::{self, Fix, Scope, definitions, splice};
use crate::area::outline::Outline;
use crate::area::{self, Finding, Series, Severity};
use crate::text::words::count;

/// A selection of many lines is not offered a waiver for each.
const MOST_WAIVERS: usize = 5;

pub fn offer(workspace: &mut Workspace, request: CodeActionParams) -> Answer<Vec<CodeAction>> {
    let Some(context) = workspace.context(&request.text_document.uri) else { return Ok(None) };
    if !context.is_in_step(&context.name) {
        return Ok(Some(Vec::new()));
    }
    let loaded = &context.game.loaded;
    let lines = request.range.start.line.saturating_add(1)..=request.range.end.line.saturating_add(1);
    let is_in_file = |finding: &Finding| *finding.file == *context.name;
    let is_here = |finding: &Finding| is_in_file(finding) && lines.contains(&finding.line);
    let mut fixes = mend::propose(loaded, &Scope::default(), is_in_file);
    fixes.retain(|fix| context.is_in_step(&fix.file));

    let positions = Positions::in_text(context.text);
    let mut actions = Vec::new();
    for fix in fixes.iter().filter(|fix| fix.findings.iter().any(|&index| is_here(&loaded.findings[index]))) {
        let diagnostics = fix.findings.iter().map(|&index| Shown::from(&loaded.findings[index]).in_text(&positions));
        let edit = context.edit(BTreeMap::from([(fix.file.clone(), fix.splices.clone())]));
        actions.push(CodeAction {
            diagnostics: Some(diagnostics.collect()),
            is_preferred: Some(true),
            ..action(format!("Fix {}", fix.summary), edit)
        });
    }
    let is_asked_for = |kind: &CodeActionKind| match &request.context.only {
        Some(only) => only.iter().any(|wanted| kind.as_str().starts_with(wanted.as_str())),
        None => true,
    };
    // An editor may run this kind by itself at each save, and lowering numbers is for the builder to ask for.
    if request.context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC) {
        actions.extend(all_at_once(&context, &fixes));
    }
    let outline = Outline::of(context.text);
    for finding in loaded.findings.iter().filter(|finding| is_here(finding)).take(MOST_WAIVERS) {
        actions.extend(waiver(&context, &outline, finding));
    }
    actions.retain(|action| action.edit.is_some() && action.kind.as_ref().is_some_and(is_asked_for));
    Ok(Some(actions))
}

fn action(title: String, edit: Option<lsp_types::WorkspaceEdit>) -> CodeAction {
    CodeAction { title, kind: Some(CodeActionKind::QUICKFIX), edit, ..CodeAction::default() }
}

fn all_at_once(context: &Context, fixes: &[Fix]) -> Option<CodeAction> {
    let findings: usize = fixes.iter().map(|fix| fix.findings.len()).sum();
    let title = format!("Fix all that can be in this file: {}", count(findings, "finding"));
    let edit = context.edit(mend::splices_by_file(fixes));
    (findings > 0).then(|| CodeAction { kind: Some(CodeActionKind::SOURCE_FIX_ALL), ..action(title, edit) })
}

/// The reason is left empty, which is an error until the builder has given one.
fn waiver(context: &Context, outline: &Outline, finding: &Finding) -> Option<CodeAction> {
    if finding.severity != Severity::Warning || !area::can_be_waived(finding.rule) {
        return None;
    }
    // A finding that is in no prototype's table is about a shop's ware.
    let subject = definitions::holding(&context.game.loaded.atlas, finding).unwrap_or((Series::Object, finding.vnum?));
    let (series, vnum, table) = definitions::in_text(outline).find(|&(series, vnum, _)| (series, vnum) == subject)?;
    let rule = finding.rule;
    let splice = match table.get("allow") {
        Some(waivers) => splice::add_pairs(waivers, &[format!("{rule} = \"\"")]),
        None => splice::add_pairs(table, &[format!("allow.{rule} = \"\"")]),
    };
    let edit = context.edit(BTreeMap::from([(context.name.clone(), vec![splice?])]));
    Some(action(format!("Waive {rule} on {series} {vnum}, and give the reason"), edit))
}
