//! The audit log. An entry is saved in the same commit as what it tells of.

use crate::game::session::dialog::await_answer;
use crate::game::session::pager;
use crate::game::{Answer, Game, Outcome, Request};
use crate::record::{Deed, DeedQuery};
use crate::rules::{Named, PlayerName, named};
use crate::text::{Style, Table};
use crate::world::{Changed, CharId};

named! {
    pub enum Kind as "kind of entry" { Staff, Trade, Share, Sale, Login, Account, Report }
}

pub fn record(game: &mut Game, actor: CharId, kind: Kind, text: String) {
    record_by(game, game.world[actor].name().to_owned(), kind, text);
}

pub fn record_by(game: &mut Game, actor: String, kind: Kind, text: String) {
    tracing::info!(actor, %kind, text, "audit");
    game.saving.deeds.push(Deed { at: game.wall, actor, kind: kind.to_string(), text });
    game.world.mark_changed([Changed::Deeds]);
}

fn show(
    game: &mut Game,
    me: CharId,
    query: DeedQuery,
    is_shown: impl Fn(&Game, &Deed) -> bool + Send + 'static,
) -> Outcome {
    let mut unsaved: Vec<Deed> =
        game.saving.unsaved_deeds().rev().filter(|deed| query.matches(deed)).cloned().collect();
    await_answer(game, me, Request::Deeds(query), move |game, answer| {
        let Answer::Deeds(saved) = answer else { refuse!("The audit log could not be read.") };
        let is_cut = saved.len() == DeedQuery::MOST_FOUND;
        unsaved.retain(|deed| !saved.contains(deed));
        let mut table = Table::new(&["When (UTC)", "Who", "Kind", "What"]);
        for Deed { at, actor, kind, text } in unsaved.into_iter().chain(saved).filter(|deed| is_shown(game, deed)) {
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
    show(game, me, DeedQuery { kind, words }, |_, _| true)
}

pub fn last(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let rank = game.world[me].rank();
    let is_not_above = move |game: &Game, deed: &Deed| {
        PlayerName::parse(&deed.actor).is_none_or(|name| game.staff.rank_of(&name) <= rank)
    };
    show(game, me, DeedQuery { kind: Some(Kind::Login.to_string()), words: words(typed) }, is_not_above)
}
