//! `audit` and `last`: searching the audit log.

use crate::game::core::audit_log::Kind;
use crate::game::core::dialog::await_answer;
use crate::game::core::{Answer, Game, Outcome, Request, pager};
use crate::record::{AuditEntry, AuditQuery};
use crate::rules::{Named, PlayerName};
use crate::text::{Style, Table};
use crate::world::CharId;

fn show(
    game: &mut Game,
    me: CharId,
    query: AuditQuery,
    is_shown: impl Fn(&Game, &AuditEntry) -> bool + Send + 'static,
) -> Outcome {
    let mut unsaved: Vec<AuditEntry> =
        game.saving.unsaved_entries().rev().filter(|entry| query.matches(entry)).cloned().collect();
    await_answer(game, me, Request::AuditLog(query), move |game, answer| {
        let Answer::AuditLog(saved) = answer else { refuse!("The audit log could not be read.") };
        let is_cut = saved.len() == AuditQuery::MOST_FOUND;
        unsaved.retain(|entry| !saved.contains(entry));
        let mut table = Table::new(&["When (UTC)", "Who", "Kind", "What"]);
        for AuditEntry { at, actor, kind, text } in
            unsaved.into_iter().chain(saved).filter(|entry| is_shown(game, entry))
        {
            table.row([at.to_string(), actor, kind, text]);
        }
        if table.is_empty() {
            refuse!("The log has nothing like that.");
        }
        let hint =
            is_cut.then(|| Style::Faint.on("Those are the newest. Add a word or a date to see older ones.").into());
        pager::page(game, me, [table.into()].into_iter().chain(hint).collect())
    })
}

fn words(typed: Option<&str>) -> Vec<String> {
    typed.unwrap_or("").split_whitespace().take(10).map(str::to_lowercase).collect()
}

pub fn search(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let mut words = words(typed);
    let kind = words.first().and_then(|first| Kind::from_name(first)).map(|_| words.remove(0));
    show(game, me, AuditQuery { kind, words }, |_, _| true)
}

pub fn last(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let rank = game.world[me].rank();
    let is_not_above = move |game: &Game, entry: &AuditEntry| {
        PlayerName::parse(&entry.actor).is_none_or(|name| game.rank_of(&name) <= rank)
    };
    show(game, me, AuditQuery { kind: Some(Kind::Login.to_string()), words: words(typed) }, is_not_above)
}
