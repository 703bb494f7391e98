//! The queue of loads and saves, which are done one at a time off the game's thread.

use std::sync::Arc;

use super::edit::{self, Edit};
use super::fix;
use super::reload::{self, Reload};
use crate::area::Loaded;
use crate::area::jobs::{Done, Job};
use crate::area::mend::Scope;
use crate::game::core::{Effect, Game};
use crate::text::{ConnectionId, Style};
use crate::world::CharId;

/// A piece of work, and who asked for it.
pub(super) struct Task {
    /// The watcher's tasks have no builder.
    builder: Option<Builder>,
    work: Work,
}

/// A builder whose commands wait until their task is done.
#[derive(Clone, Copy)]
struct Builder {
    id: CharId,
    connection: ConnectionId,
}

/// What a task is to do.
pub(super) enum Work {
    Reload(Reload),
    Edit(Edit),
    Mend(Scope),
    Save {
        file: Arc<str>,
        /// Whether to write over a file that has changed on disk.
        is_forced: bool,
    },
}

pub(super) fn submit(game: &mut Game, me: Option<CharId>, work: Work) {
    let task = task_for(game, me, work);
    game.workshop_mut().tasks.push_back(task);
    if game.workshop().tasks.len() == 1 {
        start_next(game);
    }
}

/// Has work done right after the task that is just finishing, which starts it.
pub(super) fn submit_next(game: &mut Game, me: Option<CharId>, work: Work) {
    let task = task_for(game, me, work);
    game.workshop_mut().tasks.push_front(task);
}

fn task_for(game: &mut Game, me: Option<CharId>, work: Work) -> Task {
    let mut builder = None;
    if let Some(id) = me
        && let Some(connection) = game.link_of(id)
    {
        game.sessions.wait(connection);
        builder = Some(Builder { id, connection });
    }
    Task { builder, work }
}

/// Whether a task of the watcher's is queued and has not yet started.
pub(super) fn is_watcher_waiting(game: &Game) -> bool {
    game.workshop().tasks.iter().skip(1).any(|task| task.builder.is_none())
}

/// Has another thread free what the game no longer needs.
pub(super) fn discard(game: &mut Game, loaded: Loaded) {
    game.effects.push(Effect::Areas(Job::Discard(Box::new(loaded))));
}

fn start_next(game: &mut Game) {
    let workshop = game.workshop();
    let Some(task) = workshop.tasks.front() else { return };
    let job = match &task.work {
        Work::Edit(edit) => edit.revision(workshop, &game.world.atlas).map(Job::Load),
        Work::Mend(scope) => {
            let revision = Edit::default().revision(workshop, &game.world.atlas);
            revision.map(|revision| Job::Mend(revision, scope.clone()))
        }
        Work::Reload(reload) => Ok(Job::Load(reload.revision(workshop, &game.world.atlas))),
        Work::Save { file, is_forced } => save_job(game, file, *is_forced),
    };
    match job {
        Ok(job) => game.effects.push(Effect::Areas(job)),
        Err(why) => finished(game, Done::Failed(why)),
    }
}

fn save_job(game: &Game, file: &Arc<str>, is_forced: bool) -> Result<Job, String> {
    let workshop = game.workshop();
    let Some(on_disk) = workshop.unsaved.get(file) else {
        return Err(format!("{file} has no edits left to save"));
    };
    let expected = if is_forced { None } else { Some(on_disk.clone()) };
    Ok(Job::Save { file: file.clone(), text: workshop.text_of(file).unwrap_or_default(), expected })
}

/// Takes the outcome of the task that was under way, and starts the next.
pub fn finished(game: &mut Game, done: Done) {
    // Nobody waits for that, so it is no task.
    if matches!(done, Done::Discarded) {
        return;
    }
    let Some(Task { builder, work }) = game.workshop_mut().tasks.pop_front() else { return };
    if let Some(builder) = builder {
        game.sessions.resume(builder.connection);
    }
    let me = builder.map(|builder| builder.id).filter(|&id| game.world.character(id).is_some());
    // The next task must start even if this one ends in a panic.
    game.guarded(|game| match (work, done) {
        (_, Done::Failed(why)) => game.tell_each(Vec::from_iter(me), Style::Bad.on(format!("{why}."))),
        (Work::Save { file, .. }, _) => saved(game, me, &file),
        (Work::Reload(request), Done::Loaded(loaded)) => reload::reloaded(game, me, *loaded, &request),
        (Work::Edit(edit), Done::Loaded(loaded)) => {
            edit::edited(game, me, *loaded, edit);
        }
        (Work::Mend(scope), Done::Mended(mended)) => fix::mended(game, me, *mended, &scope),
        _ => {}
    });
    start_next(game);
}

fn saved(game: &mut Game, me: Option<CharId>, file: &str) {
    let workshop = game.workshop_mut();
    workshop.unsaved.remove(file);
    workshop.has_just_saved = true;
    let verb = if workshop.text_of(file).is_some() { "Saved" } else { "Removed" };
    tracing::info!(%file, by = me.map(|me| game.world[me].name()), "saved an area");
    game.tell_each(Vec::from_iter(me), Style::Good.on(format!("{verb} {file}.")));
}
