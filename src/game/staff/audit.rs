//! `audit` and `last` search the audit log.

use crate::game::core::audit_log::Kind;
use crate::game::core::dialog::await_answer;
use crate::game::core::{Answer, Game, Outcome, Request, pager};
use crate::record::{AuditEntry, AuditQuery};
use crate::rules::{Named, PlayerName};
use crate::text::{Style, Table};
use crate::world::CharId;

const MOST_SEARCH_WORDS: usize = 10;

/// Searches the whole log. A first word that names a kind of entry narrows the search to that kind.
pub fn search(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let mut words = search_words(typed);
    let starts_with_kind = words.first().is_some_and(|first| Kind::from_name(first).is_some());
    let kind = if starts_with_kind { Some(words.remove(0)) } else { None };
    show(game, me, AuditQuery { kind, words }, |_, _| true)
}

/// Searches the logins, leaving out those of higher ranks.
pub fn last(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let rank = game.world[me].rank();
    let is_not_above = move |game: &Game, entry: &AuditEntry| {
        PlayerName::parse(&entry.actor).is_none_or(|name| game.rank_of(&name) <= rank)
    };
    let query = AuditQuery { kind: Some(Kind::Login.to_string()), words: search_words(typed) };
    show(game, me, query, is_not_above)
}

fn search_words(typed: Option<&str>) -> Vec<String> {
    typed.unwrap_or("").split_whitespace().take(MOST_SEARCH_WORDS).map(str::to_lowercase).collect()
}

/// Pages the entries that match, newest first, including those that are not yet saved.
fn show(
    game: &mut Game,
    me: CharId,
    query: AuditQuery,
    is_shown: impl Fn(&Game, &AuditEntry) -> bool + Send + 'static,
) -> Outcome {
    let newest_first = game.saving.unsaved_entries().rev();
    let mut unsaved: Vec<AuditEntry> = newest_first.filter(|entry| query.matches(entry)).cloned().collect();
    await_answer(game, me, Request::AuditLog(query), move |game, answer| {
        let Answer::AuditLog(saved) = answer else { refuse!("The audit log could not be read.") };
        let may_have_more = saved.len() == AuditQuery::MOST_FOUND;
        // Some entries may have been saved while the search ran.
        unsaved.retain(|entry| !saved.contains(entry));

        let mut table = Table::new(&["When (UTC)", "Who", "Kind", "What"]);
        for entry in unsaved.into_iter().chain(saved) {
            if is_shown(game, &entry) {
                table.row([entry.at.to_string(), entry.actor, entry.kind, entry.text]);
            }
        }
        if table.is_empty() {
            refuse!("The log has nothing like that.");
        }
        let mut outputs = vec![table.into()];
        if may_have_more {
            outputs.push(Style::Faint.on("Those are the newest. Add a word or a date to see older ones.").into());
        }
        pager::page(game, me, outputs)
    })
}
