//! `help` and `commands`.

use crate::area::HelpEntry;
use crate::game::commands;
use crate::game::core::{Game, Outcome, pager};
use crate::rules::{Rank, nearest};
use crate::text::words::{self, excerpt, starts_with};
use crate::text::{Output, Style, Table};
use crate::world::CharId;

/// A page about commands is for those who have one of them.
fn pages(game: &Game, rank: Rank) -> impl Iterator<Item = &HelpEntry> {
    game.world.atlas.help.iter().filter(move |page| {
        let ranks = page
            .keywords
            .iter()
            .filter_map(|keyword| commands::named(Rank::Owner, keyword))
            .map(|command| command.rank);
        if page.imported { rank.is_staff() || !page.staff_only } else { ranks.min().is_none_or(|least| least <= rank) }
    })
}

pub fn help(game: &mut Game, me: CharId, topic: Option<&str>) -> Outcome {
    let (rank, topic) = (game.world[me].rank(), topic.unwrap_or("help").trim_matches(['\'', '"']).to_lowercase());
    if let Some(words) = topic.strip_prefix("search ") {
        return search(game, me, words.trim());
    }
    let with_keyword = |imported: bool, fits: &dyn Fn(&str) -> bool| {
        pages(game, rank).find(|page| page.imported == imported && page.keywords.iter().any(|keyword| fits(keyword)))
    };
    let bare = topic.trim_start_matches('/');
    let command = commands::resolve(rank, bare).map(|command| command.name);
    let page = with_keyword(false, &|keyword| keyword == topic)
        .or_else(|| with_keyword(false, &|keyword| Some(keyword) == command))
        .or_else(|| with_keyword(false, &|keyword| starts_with(keyword, bare)))
        .or_else(|| with_keyword(true, &|keyword| keyword == topic));
    match page.map(|page| laid_out(page, rank)) {
        Some(outputs) => pager::page(game, me, outputs),
        None => search(game, me, &topic),
    }
}

fn laid_out(page: &HelpEntry, rank: Rank) -> Vec<Output> {
    let title = page.keywords.first().map_or(String::new(), |title| words::capitalised(title));
    let mut outputs: Vec<Output> = vec![Style::Heading.on(title).into()];
    if page.imported {
        outputs.push(Style::Faint.on("This page came with the world, and may describe another server.").into());
    } else {
        let covered = page.keywords.iter().filter_map(|keyword| commands::named(rank, keyword));
        let forms: Vec<&str> = covered.flat_map(|command| command.forms()).collect();
        let forms: Vec<String> = forms.into_iter().map(|form| format!("{form}  ")).collect();
        let mut grid = Table::grid(&forms.iter().map(String::as_str).collect::<Vec<_>>(), 76);
        grid.indent();
        outputs.push(grid.into());
    }
    outputs.extend(["".into(), Output::Prose(page.text.styled(Style::Plain))]);
    outputs
}

fn search(game: &mut Game, me: CharId, wanted: &str) -> Outcome {
    let readable: Vec<&HelpEntry> = pages(game, game.world[me].rank()).filter(|page| !page.imported).collect();
    let mentions = |page: &&HelpEntry| {
        page.text.plain().to_lowercase().contains(wanted) || page.keywords.iter().any(|k| k.contains(wanted))
    };
    let titles: Vec<&str> = readable.iter().copied().filter(mentions).map(|page| page.keywords[0].as_str()).collect();
    if titles.is_empty() {
        match nearest(wanted, readable.iter().flat_map(|page| &page.keywords).map(String::as_str)) {
            Some(near) => refuse!("There is no help on '{wanted}'. Did you mean 'help {near}'?"),
            None => refuse!("There is no help on '{}'. Type 'help' for the main topics.", excerpt(wanted)),
        }
    }
    let grid = Table::grid(&titles, pager::window_of(game, me).width.into());
    pager::page(
        game,
        me,
        vec![format!("These pages mention '{}'. Type 'help' and one of them:", excerpt(wanted)).into(), grid.into()],
    )
}

pub fn commands(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let mut names: Vec<&str> = commands::available(game.world[me].rank()).map(|command| command.name).collect();
    names.sort_unstable();
    let grid = Table::grid(&names, pager::window_of(game, me).width.into());
    pager::page(game, me, vec![grid.into(), "Type 'help' and a command to learn about it. See also 'socials'.".into()])
}
