//! `hedit`: writing help pages in the game. A page is saved as soon as its editor is closed.

use std::sync::Arc;

use super::edit::Edit;
use super::{may_change_file, shared_text};
use crate::area::edit::Draft;
use crate::area::help::{self, Origin};
use crate::area::{self, HelpEntry, write};
use crate::game::core::{Game, Outcome, audit_log, gates, text_editor};
use crate::text::words::{self, excerpt};
use crate::world::CharId;

/// A new page's keyword also names its file, so it has a bound.
const LONGEST_KEYWORD: usize = 60;

/// Where a page is kept.
#[derive(Clone)]
struct Page {
    keyword: String,
    file: Arc<str>,
    /// Whether it is a `[[help]]` among other tables, and not a file of its own.
    is_in_area: bool,
}

impl Page {
    fn text(&self, game: &Game) -> Option<String> {
        let text = game.workshop().text_of(&self.file)?;
        if self.is_in_area { Draft::parse(&text).ok()?.help_page(&self.keyword).ok() } else { Some(text.to_string()) }
    }
}

/// `hedit KEYWORD` and `hedit KEYWORD delete`.
pub fn edit(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let typed = words::single_spaced(typed).to_lowercase();
    let deleted = typed.strip_suffix(" delete");
    let keyword = deleted.unwrap_or(&typed).trim_matches(['\'', '"']);
    let known = game.world.atlas.help.iter().find(|page| page.has_keyword(keyword));
    if deleted.is_some() {
        match known {
            None => refuse!("No page has the keyword '{}'.", excerpt(keyword)),
            Some(page) if page.origin == Origin::Engine => refuse!("That page is built in. It can only be rewritten."),
            Some(_) => {}
        }
    }
    let (page, text) = match known {
        Some(known) => find(game, known, keyword)?,
        None => (new_page(game, keyword)?, format!("# {keyword}\n")),
    };
    may_change_file(game, me, &page.file)?;
    if deleted.is_some() {
        return save(game, me, &page, None);
    }
    let kept = page.clone();
    let read = move |game: &Game| kept.text(game).unwrap_or_default();
    shared_text::open(game, me, Some(&text), text_editor::Kind::Prose, read, move |game, text| {
        save(game, me, &page, Some(text))
    })
}

/// Where a page is to be written, and its text as it stands there.
fn find(game: &Game, entry: &HelpEntry, keyword: &str) -> Outcome<(Page, String)> {
    let file = entry.source.file.clone();
    let page = Page { keyword: keyword.into(), file, is_in_area: false };
    match (entry.origin, game.workshop().text_of(&page.file)) {
        (Origin::Folder, Some(text)) => Ok((page, text.to_string())),
        // The game's own copy takes the place of the built-in page.
        (Origin::Engine, _) => {
            Ok((new_page(game, keyword)?, area::built_in_text(&page.file).unwrap_or_default().to_string()))
        }
        (Origin::Area | Origin::Imported, Some(text)) if !game.workshop().fileless.contains(&page.file) => {
            let text = Draft::parse(&text)?.help_page(keyword)?;
            Ok((Page { is_in_area: true, ..page }, text))
        }
        (Origin::Area | Origin::Imported, _) => {
            Ok((new_page(game, keyword)?, format!("# {}\n\n{}", entry.keywords.join(", "), entry.text.source())))
        }
        _ => refuse!("That page is made from the game's data. Change its 'help' or 'about' in data/, and 'reload'."),
    }
}

/// A page in a new file of the help folder, which is named for its keyword.
fn new_page(game: &Game, keyword: &str) -> Outcome<Page> {
    let stem = write::slug(keyword);
    if stem.is_empty() || keyword.len() > LONGEST_KEYWORD || keyword.contains(',') {
        refuse!("Give one keyword, of letters or digits and at most {LONGEST_KEYWORD} long. The page can list more.");
    }
    let workshop = game.workshop();
    let mut file = workshop.file_at_home(&format!("help/{stem}.txt"))?;
    let mut number = 1;
    while workshop.text_of(&file).is_some() {
        number += 1;
        file = workshop.file_at_home(&format!("help/{stem}-{number}.txt"))?;
    }
    Ok(Page { keyword: keyword.into(), file, is_in_area: false })
}

/// One who has cleared the text has cleared its first line too, so that is put back.
fn with_heading(text: &str, keyword: &str) -> String {
    let (keywords, _) = help::split(text);
    if keywords.is_empty() { format!("# {keyword}\n\n{text}\n") } else { format!("{text}\n") }
}

/// With no text, it takes the page away.
fn save(game: &mut Game, me: CharId, page: &Page, text: Option<&str>) -> Outcome {
    gates::must_not_be_frozen(game, me)?;
    let keyword = &page.keyword;
    let text = text.map(|text| with_heading(text, keyword));
    let parts = text.as_deref().map(help::split);
    if parts.as_ref().is_some_and(|(_, body)| body.trim().is_empty()) {
        refuse!("The page has no text yet. Type some, or '.q' to give up.");
    }
    let new_text = if page.is_in_area {
        let mut draft = Draft::parse(&game.workshop().text_of(&page.file).unwrap_or_default())?;
        draft.set_help(keyword, parts.as_ref().map(|(keywords, body)| (&keywords[..], body.trim_matches('\n'))))?;
        draft.text()
    } else {
        text.clone().unwrap_or_default()
    };
    let verb = if text.is_some() { "Set" } else { "Deleted" };
    let mut edit = Edit { message: format!("{verb} the page '{keyword}'."), saves_at_once: true, ..Edit::default() };
    edit.rewrite(game, me, page.file.clone(), new_text.into())?;
    audit_log::record(game, me, audit_log::Kind::Staff, format!("changed the help page '{keyword}'"));
    edit.submit(game, me)
}
