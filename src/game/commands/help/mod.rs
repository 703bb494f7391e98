//! The commands `help`, `commands`, `rules` and `credits`.

pub mod from_data;

use std::collections::BTreeSet;

use crate::area::HelpEntry;
use crate::area::help::{List, Origin};
use crate::game::commands::{self, habits};
use crate::game::core::{Game, Outcome, pager};
use crate::rules::{Rank, nearest};
use crate::text::words::{self, excerpt, starts_with};
use crate::text::{Markup, Output, Style, Table};
use crate::world::CharId;

/// The columns in which a page lays out the forms of its commands.
const USAGE_WIDTH: usize = 76;
/// The keyword of the page for newcomers.
const START: &str = "start";
/// The keyword of the page that the game's own credits are shown above.
const CREDITS: &str = "credits";

/// The pages that this rank may read.
fn pages(game: &Game, rank: Rank) -> impl Iterator<Item = &HelpEntry> {
    game.world.atlas.help.iter().filter(move |page| may_read(game, rank, page))
}

/// A page about commands is for those who have one of them.
fn may_read(game: &Game, rank: Rank, page: &HelpEntry) -> bool {
    match page.origin {
        Origin::Command => {
            let own = game.world.rules().commands.iter().find(|command| command.name == page.title());
            own.is_some_and(|command| command.rank <= rank)
        }
        Origin::Folder | Origin::Engine => {
            let covered = page.keywords.iter().filter_map(|keyword| commands::named(game, Rank::Owner, keyword));
            let lowest_rank = covered.map(|command| command.rank).min();
            lowest_rank.is_none_or(|lowest| lowest <= rank)
        }
        _ => rank.is_staff() || !page.staff_only,
    }
}

pub fn help(game: &mut Game, me: CharId, topic: Option<&str>) -> Outcome {
    let rank = game.world[me].rank();
    let topic = topic.unwrap_or("help").trim_matches(['\'', '"']).to_lowercase();
    if let Some(wanted) = topic.strip_prefix("search ") {
        return search(game, me, wanted.trim());
    }
    let Some(page) = find_page(game, rank, &topic) else {
        return match habits::answer_to(game, &topic) {
            Some(answer) => game.reply(me, answer),
            None => search(game, me, &topic),
        };
    };
    let outputs = laid_out(game, page, rank);
    pager::page(game, me, outputs)
}

/// Tries the game's own pages by keyword, by command and by prefix, and only then those of an imported world.
fn find_page<'a>(game: &'a Game, rank: Rank, topic: &str) -> Option<&'a HelpEntry> {
    let find = |is_wanted: &dyn Fn(&HelpEntry) -> bool| {
        game.world.atlas.help.iter().find(|page| is_wanted(page) && may_read(game, rank, page))
    };
    let own_page = |keyword: &str| find(&|page| page.origin != Origin::Imported && page.has_keyword(keyword));
    // Only a world knows where its newcomers should go, so even an imported one's page comes before the engine's.
    if topic == START
        && let Some(page) = find(&|page| page.origin != Origin::Engine && page.has_keyword(START))
    {
        return Some(page);
    }
    if let Some(page) = own_page(topic) {
        return Some(page);
    }
    let bare = topic.trim_start_matches('/');
    if let Some(command) = commands::resolve(game, rank, bare)
        && let Some(page) = own_page(&command.name).or_else(|| own_page(command.usual_name()))
    {
        return Some(page);
    }
    let rules = game.world.rules();
    if rules.skills.iter().any(|skill| skill.name == topic) {
        return own_page("skills");
    }
    if rules.elements.iter().any(|element| element.name == topic) {
        return own_page("elements");
    }
    let starts_so = |page: &HelpEntry| page.keywords.iter().any(|keyword| starts_with(keyword, bare));
    find(&|page| page.origin != Origin::Imported && starts_so(page)).or_else(|| find(&|page| page.has_keyword(topic)))
}

/// The page that is made from a class or a race, for someone who is choosing one.
pub fn page_of_archetype(game: &Game, name: &str) -> Vec<Output> {
    let is_wanted = |page: &&HelpEntry| matches!(page.origin, Origin::Class | Origin::Race) && page.title() == name;
    let Some(page) = game.world.atlas.help.iter().find(is_wanted) else { return Vec::new() };
    let mut outputs = laid_out(game, page, Rank::Player);
    // The last line names other pages, which cannot be read before logging in.
    outputs.pop();
    outputs
}

fn laid_out(game: &Game, page: &HelpEntry, rank: Rank) -> Vec<Output> {
    let mut outputs = Vec::new();
    let is_the_credits = page.has_keyword(CREDITS) && page.origin != Origin::Imported;
    if is_the_credits && !game.world.rules().credits.is_empty() {
        outputs.push(Output::Prose(game.world.rules().credits.styled(Style::Plain)));
        outputs.push("".into());
    }
    outputs.push(Style::Heading.on(words::capitalised(page.title())).into());
    if page.origin == Origin::Imported {
        outputs.push(Style::Faint.on("This page came with the world, and may describe another server.").into());
    } else {
        outputs.push(usage_grid(forms(game, page, rank)).into());
    }
    outputs.push("".into());
    outputs.extend(body(game, page));
    outputs.extend(from_data::facts(&game.world.atlas, page));
    outputs
}

/// A page's text, with a table in place of each line such as `{list classes}`.
fn body(game: &Game, page: &HelpEntry) -> Vec<Output> {
    let prose = |lines: &[&str]| Output::Prose(Markup::new(&lines.join("\n")).styled(Style::Plain));
    let mut outputs = Vec::new();
    let mut lines = Vec::new();
    for line in page.text.source().lines() {
        let Some(Ok(list)) = List::on_line(line) else {
            lines.push(line);
            continue;
        };
        outputs.extend([prose(&lines), "".into(), from_data::list(game.world.rules(), list), "".into()]);
        lines.clear();
    }
    outputs.push(prose(&lines));
    outputs
}

/// The forms of the commands that the page covers, as far as this rank has them.
fn forms(game: &Game, page: &HelpEntry, rank: Rank) -> Vec<String> {
    match page.origin {
        Origin::Class | Origin::Race => return Vec::new(),
        Origin::Power => return from_data::forms_of_power(game, page.title()),
        _ => {}
    }
    let covered = page.keywords.iter().filter_map(|keyword| commands::named(game, rank, keyword));
    // Where the game has its own word for a command, only that is shown.
    let is_renamed = |name: &str| {
        page.keywords.iter().any(|keyword| {
            commands::named(game, rank, keyword).is_some_and(|other| other.same_as == Some(name) && other.name != name)
        })
    };
    let other_names = commands::available(game, rank)
        .filter(|other| other.same_as.is_some_and(|usual| page.has_keyword(usual)) && !page.has_keyword(&other.name));
    let shown = covered.filter(|command| !is_renamed(&command.name)).chain(other_names);
    shown.flat_map(|command| command.forms()).map(String::from).collect()
}

fn usage_grid(forms: Vec<String>) -> Table {
    let padded: Vec<String> = forms.iter().map(|form| format!("{form}  ")).collect();
    let cells: Vec<&str> = padded.iter().map(String::as_str).collect();
    let mut grid = Table::grid(&cells, USAGE_WIDTH);
    grid.indent();
    grid
}

fn search(game: &mut Game, me: CharId, wanted: &str) -> Outcome {
    let rank = game.world[me].rank();
    let readable: Vec<&HelpEntry> = pages(game, rank).filter(|page| page.origin != Origin::Imported).collect();
    let matching = readable.iter().filter(|page| mentions(page, wanted));
    let mut seen = BTreeSet::new();
    let titles: Vec<&str> = matching.map(|page| page.title()).filter(|title| seen.insert(*title)).collect();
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
    let rank = game.world[me].rank();
    let listed = commands::available(game, rank).filter(|command| !has_own_word(game, rank, &command.name));
    let mut names: Vec<&str> = listed.map(|command| &*command.name).collect();
    names.sort_unstable();
    names.dedup();
    let grid = Table::grid(&names, pager::window_of(game, me).width.into());
    pager::page(game, me, vec![grid.into(), "Type 'help' and a command to learn about it. See also 'socials'.".into()])
}

/// Whether the game's words have renamed this command, so that its stock name is kept only for clients.
fn has_own_word(game: &Game, rank: Rank, name: &str) -> bool {
    let Some((word, _)) = game.world.words().commands().into_iter().find(|&(_, usual)| usual == name) else {
        return false;
    };
    commands::named(game, rank, word).is_some_and(|other| other.same_as == Some(name))
}

/// `rules`: the game's own page of that name, or else the one that came with its world, or else ours.
pub fn rules(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let rank = game.world[me].rank();
    let are_rules = |page: &&HelpEntry| ["rules", "policy", "policies"].iter().any(|keyword| page.has_keyword(keyword));
    let order = |page: &&HelpEntry| match page.origin {
        Origin::Engine => 2,
        Origin::Imported => 1,
        _ => 0,
    };
    let page = pages(game, rank).filter(are_rules).min_by_key(order).ok_or("This game has written down no rules.")?;
    let outputs = laid_out(game, page, rank);
    pager::page(game, me, outputs)
}

pub fn credits(game: &mut Game, me: CharId, (): ()) -> Outcome {
    help(game, me, Some(CREDITS))
}
