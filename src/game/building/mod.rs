//! Building in the running game.
//!
//! Every change is a change to an area's text. The whole world is then loaded and checked again off the game's
//! thread, and swapped in only if it has no errors. So the game never holds what `mudlark check` would refuse.

pub mod editor;
pub mod lists;
pub mod reload;
pub mod rooms;

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;

use crate::area::edit::{Draft, Section};
use crate::area::jobs::{Done, Job};
use crate::area::{Finding, Loaded, Revision, Texts, Zone};
use crate::game::core::feature::StateKind;
use crate::game::core::{Effect, Feature, Game, Outcome};
use crate::rules::{Rank, Vnum};
use crate::text::{ConnectionId, Style};
use crate::world::CharId;

pub const FEATURE: Feature = Feature { name: "building", states: &[StateKind::of::<Workshop>()], ..Feature::NONE };

/// The sources of the running world, and the edits that builders have under way.
#[derive(Default)]
struct Workshop {
    findings: Vec<Finding>,
    /// The native files as the game runs them.
    texts: Texts,
    folder: Option<PathBuf>,
    fileless: Vec<Arc<str>>,
    /// For each file with edits, what is on disk.
    unsaved: BTreeMap<Arc<str>, Option<Arc<str>>>,
    /// One at a time, and the first is under way.
    tasks: VecDeque<Task>,
    editors: BTreeMap<CharId, Subject>,
    /// So that the watcher's report of our own save is no news.
    has_just_saved: bool,
}

impl Game {
    fn workshop(&self) -> &Workshop {
        self.states.get()
    }

    fn workshop_mut(&mut self) -> &mut Workshop {
        self.states.get_mut()
    }
}

/// Keeps all that came with the atlas that the world now has.
pub fn note_sources(game: &mut Game, loaded: Loaded) {
    let workshop = game.workshop_mut();
    workshop.findings = loaded.findings;
    workshop.texts = loaded.texts;
    workshop.folder = loaded.folder;
    workshop.fileless = loaded.fileless;
}

pub fn has_unsaved_edits(game: &Game) -> bool {
    !game.workshop().unsaved.is_empty()
}

/// What is being edited. An area goes by its lowest vnum, and a shop by its keeper's.
type Subject = (Section, Vnum);

struct Task {
    /// Their commands wait until it is done. The watcher's tasks are nobody's.
    builder: Option<(CharId, ConnectionId)>,
    work: Work,
}

enum Work {
    /// With a name, only the file so called.
    Reload {
        only: Option<String>,
        drops_edits: bool,
    },
    Edit(Edit),
    Save {
        file: Arc<str>,
        is_forced: bool,
    },
}

/// A file's name, its text as it was, and as it is to be.
type Rewrite = (Arc<str>, Option<Arc<str>>, Arc<str>);

#[derive(Default)]
struct Edit {
    files: Vec<Rewrite>,
    news: String,
    /// What to give the findings of.
    subject: Option<Subject>,
    opens_editor: bool,
    leads_to: Option<Vnum>,
}

pub fn may_build(game: &Game, me: CharId, zone: &Zone) -> Outcome {
    let (name, rank) = (game.world[me].name(), game.world[me].rank());
    if rank >= Rank::Admin
        || (rank.is_staff() && zone.builders.iter().any(|builder| builder.eq_ignore_ascii_case(name)))
    {
        return Ok(());
    }
    refuse!("{} is not your area. An admin can give it to you with 'aedit builders {name}'.", zone.name)
}

/// The area that holds the vnum, if this builder may change it.
fn own_zone(game: &Game, me: CharId, vnum: Vnum) -> Outcome<Arc<Zone>> {
    let holding = || game.world.atlas.zones.iter().filter(|zone| zone.vnums.contains(&vnum));
    let zone = holding().find(|zone| may_build(game, me, zone).is_ok()).or(holding().next());
    let zone = zone.ok_or_else(|| format!("No area has the vnum {vnum}. 'alist' shows their ranges."))?;
    may_build(game, me, zone)?;
    if !game.workshop().texts.contains_key(&zone.source.file) {
        refuse!("{} is in another server's format. To edit it here, run 'mudlark convert' on it first.", zone.name);
    } else if game.workshop().fileless.contains(&zone.source.file) {
        refuse!(
            "{} is built into the server. To edit it, run the game from a folder made by 'mudlark init'.",
            zone.name
        );
    }
    Ok(zone.clone())
}

fn draft_of(game: &Game, me: CharId, vnum: Vnum) -> Outcome<Draft> {
    Ok(Draft::parse(&game.workshop().texts[&own_zone(game, me, vnum)?.source.file])?)
}

impl Edit {
    fn about(subject: Subject, news: impl Into<String>) -> Edit {
        Edit { news: news.into(), subject: Some(subject), ..Edit::default() }
    }

    /// Changes the file of the area that holds the vnum.
    fn change(
        mut self,
        game: &Game,
        me: CharId,
        vnum: Vnum,
        change: impl FnOnce(&mut Draft) -> Result<(), String>,
    ) -> Outcome<Edit> {
        let file = own_zone(game, me, vnum)?.source.file.clone();
        let running = game.workshop().texts[&file].clone();
        let so_far = self.files.pop_if(|(other, ..)| *other == file).map_or(running.clone(), |(.., text)| text);
        let mut draft = Draft::parse(&so_far)?;
        change(&mut draft)?;
        self.files.push((file, Some(running), draft.text().into()));
        Ok(self)
    }

    fn submit(self, game: &mut Game, me: CharId) -> Outcome {
        submit(game, Some(me), Work::Edit(self))
    }
}

fn submit(game: &mut Game, me: Option<CharId>, work: Work) -> Outcome {
    let builder = me.and_then(|me| Some((me, game.link_of(me)?)));
    builder.into_iter().for_each(|(_, connection)| game.sessions.wait(connection));
    game.workshop_mut().tasks.push_back(Task { builder, work });
    if game.workshop().tasks.len() == 1 {
        start_next(game);
    }
    Ok(())
}

fn start_next(game: &mut Game) {
    let Workshop { texts, unsaved, tasks, .. } = &game.workshop();
    let job = match tasks.front().map(|task| &task.work) {
        None => return,
        Some(Work::Edit(edit)) if edit.files.iter().any(|(file, was, _)| texts.get(file) != was.as_ref()) => {
            return finished(game, Done::Failed("Someone has just changed that area. Try it again".into()));
        }
        Some(Work::Edit(edit)) => {
            let pinned =
                texts.clone().into_iter().chain(edit.files.iter().map(|(file, _, text)| (file.clone(), text.clone())));
            Job::Load(Revision { pinned: pinned.collect(), only: Some(String::new()) })
        }
        Some(Work::Reload { only, drops_edits }) => {
            let is_pinned = |file: &Arc<str>| {
                !reload::is_meant(only.as_deref(), file) || (unsaved.contains_key(file) && !drops_edits)
            };
            Job::Load(Revision {
                pinned: texts.clone().into_iter().filter(|(file, _)| is_pinned(file)).collect(),
                only: only.clone(),
            })
        }
        Some(Work::Save { file, is_forced }) => match (texts.get(file), unsaved.get(file)) {
            (Some(text), Some(on_disk)) => Job::Save {
                file: file.clone(),
                text: text.clone(),
                expected: Some(on_disk.clone()).filter(|_| !is_forced),
            },
            _ => return finished(game, Done::Failed(format!("{file} has no edits left to save"))),
        },
    };
    game.effects.push(Effect::Areas(job));
}

pub fn finished(game: &mut Game, done: Done) {
    let Some(Task { builder, work }) = game.workshop_mut().tasks.pop_front() else { return };
    builder.into_iter().for_each(|(_, connection)| game.sessions.resume(connection));
    let me = builder.map(|(me, _)| me).filter(|&me| game.world.character(me).is_some());
    // The next task must start even if this one ends in a panic.
    game.guarded(|game| match (work, done) {
        (_, Done::Failed(why)) => game.tell_each(Vec::from_iter(me), Style::Bad.on(format!("{why}."))),
        (Work::Save { file, .. }, _) => {
            game.workshop_mut().unsaved.remove(&file);
            game.workshop_mut().has_just_saved = true;
            tracing::info!(%file, by = me.map(|me| game.world[me].name()), "saved an area");
            game.tell_each(Vec::from_iter(me), Style::Good.on(format!("Saved {file}.")));
        }
        (Work::Reload { only, drops_edits }, Done::Loaded(loaded)) => {
            reload::reloaded(game, me, *loaded, only.as_deref(), drops_edits)
        }
        (Work::Edit(edit), Done::Loaded(loaded)) => editor::edited(game, me, *loaded, edit),
        (_, Done::Saved) => {}
    });
    start_next(game);
}
