//! `zcheck fix`: what `mudlark check --fix` does, as one edit that can be undone.

use std::collections::BTreeSet;

use super::edit::{self, Edit, Rewrite};
use super::tasks::{self, Work};
use super::{lists, must_be_editable};
use crate::area::mend::{Mended, Scope};
use crate::area::{Severity, ZoneId, report};
use crate::game::core::{Game, Outcome, pager};
use crate::text::{Output, Style, words};
use crate::world::CharId;

/// With no area, it mends all those that the builder may change.
pub(super) fn ask(game: &mut Game, me: CharId, area: Option<ZoneId>, rule: Option<&str>) -> Outcome {
    let zones = &game.world.atlas.zones;
    if let Some(area) = area {
        must_be_editable(game, me, &zones[area.0])?;
    }
    let asked_for = area.map_or(&zones[..], |area| &zones[area.0..=area.0]);
    let editable = asked_for.iter().filter(|zone| must_be_editable(game, me, zone).is_ok());
    let files: BTreeSet<_> = editable.map(|zone| zone.source.file.clone()).collect();
    if files.is_empty() {
        refuse!("There is no area that you can edit. 'alist' shows who builds each.");
    }
    let scope = Scope { rules: Vec::from_iter(rule.map(String::from)), files: Some(files) };
    tasks::submit(game, Some(me), Work::Mend(scope));
    Ok(())
}

/// Makes the mended texts the running ones, and tells the builder what was done and what is left.
pub(super) fn mended(game: &mut Game, me: Option<CharId>, mended: Mended, scope: &Scope) {
    let Mended { old_texts, loaded, fixes } = mended;
    let mut outputs: Vec<Output> = Vec::new();
    if fixes.is_empty() {
        tasks::discard(game, loaded);
        outputs.push("There is nothing that 'zcheck fix' can mend.".into());
    } else {
        let rewrite = |(file, old_text)| Rewrite { new_text: loaded.texts[&file].clone(), file, old_text };
        let rewrites = old_texts.into_iter().map(rewrite).collect();
        let message = format!("The fix made {}.", words::count(fixes.len(), "change"));
        if !edit::edited(game, me, loaded, Edit { rewrites, message, ..Edit::default() }) {
            return;
        }
        outputs.push(Style::Faint.on("'undo' takes the fix back, and 'asave' keeps it.").into());
        outputs.extend(fixes.iter().take(lists::MAX_LISTED).map(|fix| fix.to_string().into()));
    }

    let Some(me) = me else { return };
    let findings = game.workshop().findings().iter().filter(|finding| scope.has_file(&finding.file));
    let left: Vec<_> = findings.filter(|finding| finding.severity > Severity::Note).collect();
    if !left.is_empty() {
        outputs.push(Style::Heading.on(format!("Left for a person: {}", report::totals(left.iter().copied()))).into());
        outputs.extend(left.iter().take(lists::MAX_LISTED).map(|finding| finding.to_string().into()));
    }
    let outcome = pager::page(game, me, outputs);
    game.report(me, outcome);
}
