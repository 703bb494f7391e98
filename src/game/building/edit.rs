//! One change to the text of some areas: putting it together, and what follows once it has been checked.

use std::sync::Arc;

use super::feedback::{self, Detail};
use super::subject::Subject;
use super::tasks::{self, Work};
use super::{Workshop, deletion, editable_zone, editor, reload};
use crate::area::edit::Draft;
use crate::area::{Atlas, Finding, Loaded, Prototypes, Revision, Severity};
use crate::game::core::{Game, Outcome};
use crate::rules::Vnum;
use crate::text::{Style, words};
use crate::world::CharId;

const MAX_ERRORS_SHOWN: usize = 5;

/// A change to one or more area files, which is made whole or not at all.
pub(super) struct Edit {
    rewrites: Vec<Rewrite>,
    /// What the builder is shown the findings of.
    subject: Subject,
    /// What the builder is told if it succeeds.
    pub message: String,
    /// Whether the subject is then opened in its editor.
    pub opens_editor: bool,
    /// Whether it deletes the subject.
    pub is_deletion: bool,
    /// The room that the builder is then taken to.
    pub destination: Option<Vnum>,
}

/// The change to one file.
struct Rewrite {
    file: Arc<str>,
    /// A new file has no old text.
    old_text: Option<Arc<str>>,
    new_text: Arc<str>,
}

impl Edit {
    pub fn new(subject: Subject, message: impl Into<String>) -> Edit {
        Edit {
            rewrites: Vec::new(),
            subject,
            message: message.into(),
            opens_editor: false,
            is_deletion: false,
            destination: None,
        }
    }

    pub fn add_file(&mut self, file: Arc<str>, draft: &Draft) {
        self.rewrites.push(Rewrite { file, old_text: None, new_text: draft.text().into() });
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
        let running_text = game.workshop().texts[&file].clone();
        // A change that follows another to the same file builds on it.
        let text_so_far = match self.rewrites.iter().position(|earlier| earlier.file == file) {
            Some(index) => self.rewrites.remove(index).new_text,
            None => running_text.clone(),
        };
        let mut draft = Draft::parse(&text_so_far)?;
        change(&mut draft)?;
        self.rewrites.push(Rewrite { file, old_text: Some(running_text), new_text: draft.text().into() });
        Ok(())
    }

    /// Queues the edit to be checked. The builder hears how it went in `edited`.
    pub fn submit(self, game: &mut Game, me: CharId) -> Outcome {
        tasks::submit(game, Some(me), Work::Edit(self));
        Ok(())
    }

    /// The running texts with this edit made, unless one that it changes has changed while it was in the queue.
    pub fn revision(&self, workshop: &Workshop, running: &Atlas) -> Result<Revision, String> {
        let is_stale = |rewrite: &Rewrite| workshop.texts.get(&rewrite.file) != rewrite.old_text.as_ref();
        if self.rewrites.iter().any(is_stale) {
            return Err("Someone has just changed that area. Try it again".into());
        }
        let mut pinned = workshop.texts.clone();
        for rewrite in &self.rewrites {
            pinned.insert(rewrite.file.clone(), rewrite.new_text.clone());
        }
        // No file has an empty name, so no other native file is read from disk.
        Ok(Revision { pinned, only: Some(String::new()), running: Prototypes::of(running) })
    }
}

/// Swaps in the world that an edit has led to, if it has no errors, and tells the builder if they are still here.
pub(super) fn edited(game: &mut Game, me: Option<CharId>, loaded: Loaded, edit: Edit) {
    let old_warnings = game.workshop().findings.iter().filter(|finding| finding.severity == Severity::Warning).count();
    let has_new_warnings = loaded.count(Severity::Warning) > old_warnings;
    if let Err(errors) = reload::swap_in(game, loaded) {
        if let Some(me) = me {
            let reasons = if edit.is_deletion {
                deletion::reasons(&game.world.atlas, edit.subject, &errors)
            } else {
                errors.iter().take(MAX_ERRORS_SHOWN).map(describe_error).collect()
            };
            game.tell(me, Style::Bad.on(format!("Nothing was changed. {}.", reasons.join(".\n"))));
        }
        return;
    }
    for rewrite in edit.rewrites {
        game.workshop_mut().unsaved.entry(rewrite.file).or_insert(rewrite.old_text);
    }

    let Some(me) = me else { return };
    game.tell(me, edit.message);
    if let Some(room) = edit.destination {
        editor::go_to(game, me, room);
    }
    if edit.opens_editor {
        editor::enter(game, me, edit.subject);
    }
    let detail = if edit.opens_editor { Detail::Full } else { Detail::Brief };
    let lines = feedback::about(game, edit.subject, detail);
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
