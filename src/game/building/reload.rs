//! `reload` and `asave`: areas from disk into the game, and back.

use std::mem;
use std::sync::Arc;

use super::tasks::{self, Work};
use super::{Workshop, lists, may_build, may_change_file, note_sources};
use crate::area::{Atlas, Finding, Loaded, Prototypes, Revision, Severity, Source, Texts, ZoneId, report};
use crate::game::core::{Effect, Game, Happening, Outcome, Scene};
use crate::game::engine::life::{self, mobiles, resets};
use crate::game::session::archetypes;
use crate::rules::{Rank, named};
use crate::text::{Style, Text, words};
use crate::world::CharId;

const MAX_ERRORS_SHOWN: usize = 10;

/// A request to read areas from disk again.
pub(super) struct Reload {
    /// The name of the one file to read, without its folder and ending. With none, all are read.
    only: Option<String>,
    /// Whether unsaved edits give way to what is on disk.
    drops_edits: bool,
}

impl Reload {
    fn covers(&self, file: &str) -> bool {
        self.only.as_ref().is_none_or(|only| only.eq_ignore_ascii_case(Source::file(file).stem()))
    }

    fn covers_an_area_of(&self, atlas: &Atlas) -> bool {
        atlas.zones.iter().any(|zone| self.covers(&zone.source.file))
    }

    /// What to load. The files that it does not cover, and those whose edits it keeps, stay as the game has them.
    pub fn revision(&self, workshop: &Workshop, running: &Atlas) -> Revision {
        let mut pinned = workshop.pinned();
        pinned.retain(|file, _| {
            let keeps_edits = workshop.unsaved.contains_key(file) && !self.drops_edits;
            !self.covers(file) || keeps_edits
        });
        Revision { pinned, only: self.only.clone(), running: Prototypes::of(running) }
    }
}

pub fn reload(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let only = file_to_reload(game, me, typed)?;
    tasks::submit(game, Some(me), Work::Reload(Reload { only, drops_edits: false }));
    Ok(())
}

/// A builder reloads one of their areas. An admin may also reload all of them, or name a file that is not yet loaded.
fn file_to_reload(game: &Game, me: CharId, typed: Option<&str>) -> Outcome<Option<String>> {
    let atlas = &game.world.atlas;
    if game.world[me].rank() >= Rank::Admin {
        let Some(name) = typed else { return Ok(None) };
        if atlas.zones_called(name).is_empty() {
            return Ok(Some(Source::file(name).stem().to_owned()));
        }
    }
    let zone = &atlas.zones[lists::zone(game, me, typed)?.0];
    may_build(game, me, zone)?;
    Ok(Some(zone.source.stem().to_owned()))
}

/// Reloads everything for `serve --watch`, unless such a reload is already waiting its turn.
pub fn files_changed(game: &mut Game) {
    if !tasks::is_watcher_waiting(game) {
        tasks::submit(game, None, Work::Reload(Reload { only: None, drops_edits: false }));
    }
}

/// Makes what was loaded the running world, or returns the errors that forbid it.
pub(super) fn swap_in(game: &mut Game, mut loaded: Loaded) -> Result<(), Vec<Finding>> {
    let errors: Vec<Finding> =
        loaded.findings.iter().filter(|finding| finding.severity == Severity::Error).cloned().collect();
    if !errors.is_empty() {
        tasks::discard(game, loaded);
        return Err(errors);
    }
    let atlas = mem::take(&mut loaded.atlas);
    let start = atlas.start_room(game.settings.start_room).map_err(|message| vec![Finding::of_settings(message)])?;
    for mobile in game.world.made_obsolete_by(&atlas) {
        Scene::of(mobile).tell_watchers(game, "$n fades away.");
        mobiles::dismiss(game, mobile);
    }

    let fallback = atlas.rooms[&start].zone;
    let old_atlas = game.world.swap_atlas(atlas, fallback, &mut game.random);
    game.start_room = game.world.room_id(start).expect("the atlas has its start room");
    game.effects.push(Effect::Restyle(game.world.rules().theme.clone()));
    game.announce(Happening::Reloaded);
    reset_changed_zones(game, &old_atlas, &loaded.texts);
    let players: Vec<CharId> = game.world.players().collect();
    for player in players {
        mobiles::wake_zone_of(game, player);
        archetypes::tell_of_changes(game, player, &old_atlas.rules);
        // Their class may now give them more than they have.
        life::body::start_regenerating(game, player);
    }
    let old_findings = game.workshop_mut().findings.take().unwrap_or_default();
    note_sources(game, loaded);
    tasks::discard(game, Loaded { atlas: old_atlas, findings: old_findings, ..Loaded::default() });
    Ok(())
}

/// A zone is reset at once if it is new, or if its resets have been edited.
fn reset_changed_zones(game: &mut Game, old_atlas: &Atlas, new_texts: &Texts) {
    let zones = game.world.atlas.zones.clone();
    for (index, zone) in zones.iter().enumerate() {
        let file = &zone.source.file;
        // One file may hold several zones, so the zone that had the same place is preferred.
        let in_same_place = old_atlas.zones.get(index).filter(|old| old.source.file == *file);
        let old_zone = in_same_place.or_else(|| old_atlas.zones.iter().find(|old| old.source.file == *file));
        let is_edited = new_texts.get(file) != game.workshop().texts.get(file);
        let has_changed = match old_zone {
            Some(old_zone) => is_edited && old_zone.resets != zone.resets,
            None => true,
        };
        resets::after_reload(game, ZoneId(index), has_changed);
    }
}

/// Swaps in what a reload has read, and tells the builder how it went. With no builder, all staff are told.
pub(super) fn reloaded(game: &mut Game, me: Option<CharId>, loaded: Loaded, request: &Reload) {
    let readers = match me {
        Some(me) => vec![me],
        None => game.world.players().filter(|&id| game.world[id].rank().is_staff()).collect(),
    };
    if let Some(name) = &request.only
        && !request.drops_edits
        && !request.covers_an_area_of(&loaded.atlas)
        && !request.covers_an_area_of(&game.world.atlas)
        && loaded.count(Severity::Error) == 0
    {
        let name = words::excerpt(name);
        game.tell_each(readers, format!("There is no area or file called '{name}'. 'alist' lists the areas."));
        return tasks::discard(game, loaded);
    }
    let workshop = game.workshop_mut();
    let is_unchanged = loaded.texts == workshop.texts && loaded.help_and_data == workshop.help_and_data;
    let is_own_save = me.is_none() && workshop.has_just_saved && is_unchanged;
    if is_own_save {
        workshop.has_just_saved = false;
        return tasks::discard(game, loaded);
    }
    match swap_in(game, loaded) {
        Ok(()) => {
            if request.drops_edits {
                game.workshop_mut().unsaved.retain(|file, _| !request.covers(file));
            }
            report_success(game, readers, request);
        }
        Err(errors) => report_errors(game, readers, &errors),
    }
}

fn report_errors(game: &mut Game, readers: Vec<CharId>, errors: &[Finding]) {
    for error in errors {
        tracing::warn!("not reloaded: {error}");
    }
    let count = words::count(errors.len(), "error");
    let mut news = Style::Bad.on(format!("Not reloaded, so the game runs on as it was. {count}:"));
    for error in errors.iter().take(MAX_ERRORS_SHOWN) {
        news = news.and("\n").and(error.with_excerpt());
    }
    game.tell_each(readers, news);
}

fn report_success(game: &mut Game, readers: Vec<CharId>, request: &Reload) {
    let workshop = game.workshop();
    let totals = report::totals(workshop.findings().iter().filter(|finding| request.covers(&finding.file)));
    let what = match &request.only {
        Some(name) => name.clone(),
        None => report::sizes(game.world.atlas.counts()),
    };
    tracing::info!("reloaded {what}: {totals}");

    let mut news = format!("Reloaded {what}: {totals}.");
    if !workshop.findings().is_empty() {
        news += " 'zcheck' lists them.";
    }
    let kept = words::list(workshop.unsaved.keys().filter(|file| request.covers(file)));
    if !kept.is_empty() {
        news += &format!("\nUnsaved edits are kept in {kept}. 'asave' saves them; 'asave revert' drops them.");
    }
    game.tell_each(readers, Text::from(news));
}

named! {
    /// The word after `asave`. The first three are ROM's.
    pub enum Saving as "way to save" { Changed, World, Area, Force, Revert }
}

/// The files that this builder may change and that have unsaved edits.
pub fn unsaved_files(game: &Game, me: CharId) -> Vec<Arc<str>> {
    game.workshop().unsaved.keys().filter(|file| may_change_file(game, me, file).is_ok()).cloned().collect()
}

/// `asave`.
pub fn save(game: &mut Game, me: CharId, how: Option<Saving>) -> Outcome {
    let mut files = unsaved_files(game, me);
    if matches!(how, Some(Saving::Area | Saving::Force | Saving::Revert)) {
        let here = &game.world.room_of(me).proto.source.file;
        if files.contains(here) {
            files = vec![here.clone()];
        } else {
            // Help and socials are in no area that one could stand in, so they are meant when this one has no edits.
            files.retain(|file| game.world.atlas.zones.iter().all(|zone| zone.source.file != *file));
        }
        if files.is_empty() {
            refuse!("That goes by the area that you stand in, and it has no unsaved edits of yours.");
        }
    } else if files.is_empty() {
        refuse!("None of your areas has unsaved edits.");
    }
    for file in files {
        let work = if how == Some(Saving::Revert) {
            let only = Some(Source::file(&file).stem().into());
            Work::Reload(Reload { only, drops_edits: true })
        } else {
            Work::Save { file, is_forced: how == Some(Saving::Force) }
        };
        tasks::submit(game, Some(me), work);
    }
    Ok(())
}
