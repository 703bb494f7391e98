//! The commands `help` and `commands`.

use crate::area::HelpEntry;
use crate::game::commands;
use crate::game::core::{Game, Outcome, pager};
use crate::rules::{Rank, nearest};
use crate::text::words::{self, excerpt, starts_with};
use crate::text::{Output, Style, Table};
use crate::world::CharId;

/// The columns in which a page lays out the forms of its commands.
const USAGE_WIDTH: usize = 76;

/// The pages that this rank may read.
fn pages(game: &Game, rank: Rank) -> impl Iterator<Item = &HelpEntry> {
    game.world.atlas.help.iter().filter(move |page| may_read(rank, page))
}

/// A page about commands is for those who have one of them.
fn may_read(rank: Rank, page: &HelpEntry) -> bool {
    if page.imported {
        return rank.is_staff() || !page.staff_only;
    }
    let covered = page.keywords.iter().filter_map(|keyword| commands::named(Rank::Owner, keyword));
    let lowest_rank = covered.map(|command| command.rank).min();
    lowest_rank.is_none_or(|lowest| lowest <= rank)
}

pub fn help(game: &mut Game, me: CharId, topic: Option<&str>) -> Outcome {
    let rank = game.world[me].rank();
    let topic = topic.unwrap_or("help").trim_matches(['\'', '"']).to_lowercase();
    if let Some(wanted) = topic.strip_prefix("search ") {
        return search(game, me, wanted.trim());
    }
    let Some(page) = find_page(game, rank, &topic) else { return search(game, me, &topic) };
    let outputs = laid_out(page, rank);
    pager::page(game, me, outputs)
}

/// Tries the game's own pages by keyword, by command and by prefix, and only then those that came with the world.
fn find_page<'a>(game: &'a Game, rank: Rank, topic: &str) -> Option<&'a HelpEntry> {
    let own = || pages(game, rank).filter(|page| !page.imported);
    let imported = || pages(game, rank).filter(|page| page.imported);
    let bare = topic.trim_start_matches('/');

    if let Some(page) = own().find(|page| has_keyword(page, topic)) {
        return Some(page);
    }
    if let Some(command) = commands::resolve(rank, bare)
        && let Some(page) = own().find(|page| has_keyword(page, command.name))
    {
        return Some(page);
    }
    if let Some(page) = own().find(|page| page.keywords.iter().any(|keyword| starts_with(keyword, bare))) {
        return Some(page);
    }
    imported().find(|page| has_keyword(page, topic))
}

fn has_keyword(page: &HelpEntry, wanted: &str) -> bool {
    page.keywords.iter().any(|keyword| keyword == wanted)
}

fn laid_out(page: &HelpEntry, rank: Rank) -> Vec<Output> {
    let title = page.keywords.first().map_or(String::new(), |title| words::capitalised(title));
    let preface = if page.imported {
        Style::Faint.on("This page came with the world, and may describe another server.").into()
    } else {
        usage_grid(page, rank).into()
    };
    let body = Output::Prose(page.text.styled(Style::Plain));
    vec![Style::Heading.on(title).into(), preface, "".into(), body]
}

/// The forms of the commands that the page covers, as far as this rank has them.
fn usage_grid(page: &HelpEntry, rank: Rank) -> Table {
    let covered = page.keywords.iter().filter_map(|keyword| commands::named(rank, keyword));
    let forms = covered.flat_map(|command| command.forms());
    let padded: Vec<String> = forms.map(|form| format!("{form}  ")).collect();
    let cells: Vec<&str> = padded.iter().map(String::as_str).collect();
    let mut grid = Table::grid(&cells, USAGE_WIDTH);
    grid.indent();
    grid
}

fn search(game: &mut Game, me: CharId, wanted: &str) -> Outcome {
    let rank = game.world[me].rank();
    let readable: Vec<&HelpEntry> = pages(game, rank).filter(|page| !page.imported).collect();
    let matching = readable.iter().filter(|page| mentions(page, wanted));
    let titles: Vec<&str> = matching.map(|page| page.keywords[0].as_str()).collect();
    if titles.is_empty() {
        let keywords = readable.iter().flat_map(|page| &page.keywords).map(String::as_str);
        match nearest(wanted, keywords) {
            Some(near) => refuse!("There is no help on '{wanted}'. Did you mean 'help {near}'?"),
            None => refuse!("There is no help on '{}'. Type 'help' for the main topics.", excerpt(wanted)),
        }
    }
    let heading = format!("These pages mention '{}'. Type 'help' and one of them:", excerpt(wanted));
    let grid = Table::grid(&titles, pager::window_of(game, me).width.into());
    pager::page(game, me, vec![heading.into(), grid.into()])
}

fn mentions(page: &HelpEntry, wanted: &str) -> bool {
    let text = page.text.plain().to_lowercase();
    text.contains(wanted) || page.keywords.iter().any(|keyword| keyword.contains(wanted))
}

pub fn commands(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let mut names: Vec<&str> = commands::available(game.world[me].rank()).map(|command| command.name).collect();
    names.sort_unstable();
    let grid = Table::grid(&names, pager::window_of(game, me).width.into());
    pager::page(game, me, vec![grid.into(), "Type 'help' and a command to learn about it. See also 'socials'.".into()])
}
