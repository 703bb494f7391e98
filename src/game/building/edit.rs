//! One change to the text of some areas: putting it together, and what follows once it has been checked.

use std::sync::Arc;

use super::feedback::{self, Detail};
use super::history::{self, Course};
use super::subject::Subject;
use super::tasks::{self, Work};
use super::{Workshop, deletion, editable_zone, editor, may_change_file, reload};
use crate::area::edit::Draft;
use crate::area::{Atlas, Finding, Loaded, Prototypes, Revision, Severity};
use crate::game::core::{Game, Outcome};
use crate::rules::Vnum;
use crate::text::{Style, words};
use crate::world::CharId;

const MAX_ERRORS_SHOWN: usize = 5;

/// A change to one or more files, which is made whole or not at all.
#[derive(Default)]
pub(super) struct Edit {
    pub rewrites: Vec<Rewrite>,
    /// What the builder is shown the findings of.
    pub subject: Option<Subject>,
    /// What the builder is told if it succeeds.
    pub message: String,
    /// Whether the subject is then opened in its editor.
    pub opens_editor: bool,
    /// Whether it deletes the subject.
    pub is_deletion: bool,
    /// The room that the builder is then taken to.
    pub destination: Option<Vnum>,
    /// Whether its files are then written, with no `asave`.
    pub saves_at_once: bool,
    pub course: Course,
}

/// The change to one file. A file that is not there has an empty text.
#[derive(Clone)]
pub(super) struct Rewrite {
    pub file: Arc<str>,
    pub old_text: Arc<str>,
    pub new_text: Arc<str>,
}

impl Edit {
    pub fn new(subject: Subject, message: impl Into<String>) -> Edit {
        Edit { subject: Some(subject), message: message.into(), ..Edit::default() }
    }

    /// Gives a file a new text, if the builder may.
    pub fn rewrite(&mut self, game: &Game, me: CharId, file: Arc<str>, new_text: Arc<str>) -> Outcome {
        may_change_file(game, me, &file)?;
        let old_text = game.workshop().text_of(&file).unwrap_or_default();
        self.rewrites.retain(|earlier| earlier.file != file);
        self.rewrites.push(Rewrite { file, old_text, new_text });
        Ok(())
    }

    /// Changes the file of the area that holds the vnum, if the builder may.
    pub fn change(&mut self, game: &Game, me: CharId, vnum: Vnum, change: impl FnOnce(&mut Draft)) -> Outcome {
        self.try_change(game, me, vnum, |draft| {
            change(draft);
            Ok(())
        })
    }

    /// Like `change`, for a change that may itself be refused.
    pub fn try_change(
        &mut self,
        game: &Game,
        me: CharId,
        vnum: Vnum,
        change: impl FnOnce(&mut Draft) -> Result<(), String>,
    ) -> Outcome {
        let file = editable_zone(game, me, vnum)?.source.file.clone();
        // A change that follows another to the same file builds on it.
        let text_so_far = match self.rewrites.iter().find(|earlier| earlier.file == file) {
            Some(earlier) => &earlier.new_text,
            None => &game.workshop().texts[&file],
        };
        let mut draft = Draft::parse(text_so_far)?;
        change(&mut draft)?;
        self.rewrite(game, me, file, draft.text().into())
    }

    /// Queues the edit to be checked. The builder hears how it went in `edited`.
    pub fn submit(self, game: &mut Game, me: CharId) -> Outcome {
        tasks::submit(game, Some(me), Work::Edit(self));
        Ok(())
    }

    /// The running texts with this edit made, unless one that it changes has changed while it was in the queue.
    pub fn revision(&self, workshop: &Workshop, running: &Atlas) -> Result<Revision, String> {
        let is_stale = |rewrite: &Rewrite| workshop.text_of(&rewrite.file).unwrap_or_default() != rewrite.old_text;
        if self.rewrites.iter().any(is_stale) {
            return Err("Someone has just changed that area. Try it again".into());
        }
        let mut pinned = workshop.pinned();
        for rewrite in &self.rewrites {
            pinned.insert(rewrite.file.clone(), rewrite.new_text.clone());
        }
        // No file has an empty name, so no other native file is read from disk.
        Ok(Revision { pinned, only: Some(String::new()), running: Prototypes::of(running) })
    }
}

/// Swaps in the world that an edit has led to, if it has no errors, and tells the builder if they are still here.
///
/// It returns whether the edit was made.
pub(super) fn edited(game: &mut Game, me: Option<CharId>, loaded: Loaded, edit: Edit) -> bool {
    let old_warnings =
        game.workshop().findings().iter().filter(|finding| finding.severity == Severity::Warning).count();
    let has_new_warnings = loaded.count(Severity::Warning) > old_warnings;
    if let Err(errors) = reload::swap_in(game, loaded) {
        let reasons = match edit.subject {
            Some(subject) if edit.is_deletion => deletion::reasons(&game.world.atlas, subject, &errors),
            _ => errors.iter().take(MAX_ERRORS_SHOWN).map(describe_error).collect(),
        };
        game.tell_each(Vec::from_iter(me), Style::Bad.on(format!("Nothing was changed. {}.", reasons.join(".\n"))));
        if let Some(me) = me {
            history::pass_over(game, me, edit.course);
        }
        return false;
    }
    for rewrite in &edit.rewrites {
        note_unsaved(game.workshop_mut(), rewrite);
        if edit.saves_at_once && game.workshop().unsaved.contains_key(&rewrite.file) {
            tasks::submit_next(game, me, Work::Save { file: rewrite.file.clone(), is_forced: false });
        }
    }
    if let Some(me) = me {
        history::record(game, me, &edit);
        report(game, me, edit, has_new_warnings);
    }
    true
}

fn note_unsaved(workshop: &mut Workshop, Rewrite { file, old_text, new_text }: &Rewrite) {
    let was_on_disk = Some(old_text.clone()).filter(|text| !text.is_empty());
    let on_disk = workshop.unsaved.entry(file.clone()).or_insert(was_on_disk);
    if on_disk.as_deref().unwrap_or("") == &**new_text {
        workshop.unsaved.remove(file);
    }
}

fn report(game: &mut Game, me: CharId, edit: Edit, has_new_warnings: bool) {
    game.tell(me, edit.message);
    if let Some(room) = edit.destination {
        editor::go_to(game, me, room);
    }
    let Some(subject) = edit.subject else { return };
    if edit.opens_editor {
        editor::enter(game, me, subject);
    }
    let detail = if edit.opens_editor { Detail::Full } else { Detail::Brief };
    let lines = feedback::about(game, subject, detail);
    if lines.is_empty() && has_new_warnings {
        game.tell(me, Style::Notice.on("That has brought a warning elsewhere. 'zcheck' shows it."));
    }
    for line in lines {
        game.tell(me, line);
    }
}

fn describe_error(error: &Finding) -> String {
    match error.vnum {
        Some(vnum) if error.rule == "broken-reference" => format!("It would break vnum {vnum}: {}", error.message),
        _ => words::capitalised(&error.message),
    }
}
