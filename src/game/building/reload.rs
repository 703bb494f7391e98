//! `reload` and `asave`: areas from disk into the game, and back.

use std::sync::Arc;

use super::{Work, may_build, submit};
use crate::area::{Finding, Loaded, Severity, Source, ZoneId, report};
use crate::game::core::{Game, Happening, Outcome, Scene};
use crate::game::engine::life::{mobiles, resets};
use crate::rules::{Rank, named};
use crate::text::{Style, Text, words};
use crate::world::CharId;

const MOST_ERRORS_SHOWN: usize = 10;

pub fn is_meant(only: Option<&str>, file: &str) -> bool {
    only.is_none_or(|only| only.eq_ignore_ascii_case(Source::file(file).stem()))
}

pub fn reload(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let (atlas, is_admin) = (&game.world.atlas, game.world[me].rank() >= Rank::Admin);
    let here = vec![game.world.room_of(me).proto.zone];
    let only = match (typed, typed.map_or(here, |typed| atlas.zones_called(typed)).as_slice()) {
        (None, _) if is_admin => None,
        (_, [zone]) => {
            Some(may_build(game, me, &atlas.zones[zone.0]).map(|()| atlas.zones[zone.0].source.stem().to_owned())?)
        }
        (Some(new_file), []) if is_admin => Some(Source::file(new_file).stem().to_owned()),
        (_, []) => refuse!("No area has that name. 'alist' lists them."),
        (_, several) => refuse!(
            "That could be {}.",
            words::list(several.iter().take(8).map(|zone| atlas.zones[zone.0].source.stem()))
        ),
    };
    submit(game, Some(me), Work::Reload { only, drops_edits: false })
}

/// For `serve --watch`.
pub fn files_changed(game: &mut Game) {
    if !game.workshop().tasks.iter().skip(1).any(|task| task.builder.is_none()) {
        drop(submit(game, None, Work::Reload { only: None, drops_edits: false }));
    }
}

/// Swaps it in, or says why not.
pub fn adopt(game: &mut Game, mut loaded: Loaded) -> Result<(), Vec<Finding>> {
    let errors: Vec<Finding> =
        loaded.findings.iter().filter(|finding| finding.severity == Severity::Error).cloned().collect();
    if !errors.is_empty() {
        return Err(errors);
    }
    let atlas = std::mem::take(&mut loaded.atlas);
    let start = atlas.start_room(game.settings.start_room).map_err(|message| vec![Finding::of_settings(message)])?;
    for mobile in game.world.made_obsolete_by(&atlas) {
        game.announce(Happening::Vanishing(mobile));
        Scene::of(mobile).tell_watchers(game, "$n fades away.");
        game.world.dismiss(mobile);
    }
    let fallback = atlas.rooms[&start].zone;
    let old = game.world.swap_atlas(atlas, fallback, &mut game.random);
    game.start_room = game.world.room_id(start).expect("the atlas has its start room");
    game.announce(Happening::Reloaded);
    for (zone, id) in game.world.atlas.zones.clone().iter().zip((0..).map(ZoneId)) {
        let before = old.zones.get(id.0).filter(|before| before.source.file == zone.source.file);
        let before = before.or_else(|| old.zones.iter().find(|before| before.source.file == zone.source.file));
        let is_edited = loaded.texts.get(&zone.source.file) != game.workshop().texts.get(&zone.source.file);
        resets::after_reload(
            game,
            id,
            before.is_none() || (is_edited && before.is_some_and(|before| before.resets != zone.resets)),
        );
    }
    game.world.players().collect::<Vec<_>>().into_iter().for_each(|player| mobiles::wake_zone_of(game, player));
    super::note_sources(game, loaded);
    Ok(())
}

pub(super) fn reloaded(game: &mut Game, me: Option<CharId>, loaded: Loaded, only: Option<&str>, drops_edits: bool) {
    let readers =
        me.map_or_else(|| game.world.players().filter(|&id| game.world[id].rank().is_staff()).collect(), |me| vec![me]);
    let is_there = |atlas: &crate::area::Atlas| atlas.zones.iter().any(|zone| is_meant(only, &zone.source.file));
    if let Some(name) =
        only.filter(|_| !is_there(&loaded.atlas) && !is_there(&game.world.atlas) && loaded.count(Severity::Error) == 0)
    {
        return game.tell_each(
            readers,
            format!("There is no area or file called '{}'. 'alist' lists the areas.", words::excerpt(name)),
        );
    }
    if me.is_none()
        && loaded.texts == game.workshop_mut().texts
        && std::mem::take(&mut game.workshop_mut().has_just_saved)
    {
        return;
    }
    if let Err(errors) = adopt(game, loaded) {
        errors.iter().for_each(|error| tracing::warn!("not reloaded: {error}"));
        let heading = Style::Bad
            .on(format!("Not reloaded, so the game runs on as it was. {}:", words::count(errors.len(), "error")));
        let news =
            errors.iter().take(MOST_ERRORS_SHOWN).fold(heading, |news, error| news.and("\n").and(error.with_excerpt()));
        return game.tell_each(readers, news);
    }
    game.workshop_mut().unsaved.retain(|file, _| !(drops_edits && is_meant(only, file)));
    let totals = report::totals(game.workshop().findings.iter().filter(|finding| is_meant(only, &finding.file)));
    let what = only.map_or_else(|| report::sizes(game.world.atlas.counts()), String::from);
    tracing::info!("reloaded {what}: {totals}");
    let kept = match words::list(game.workshop().unsaved.keys().filter(|file| is_meant(only, file))) {
        files if files.is_empty() => files,
        files => format!("\nUnsaved edits are kept in {files}. 'asave' saves them; 'asave revert' drops them."),
    };
    game.tell_each(
        readers,
        Text::from(format!(
            "Reloaded {what}: {totals}.{}{kept}",
            if game.workshop().findings.is_empty() { "" } else { " 'zcheck' lists them." }
        )),
    );
}

named! {
    /// The first three are ROM's words.
    pub enum Saving as "way to save" { Changed, World, Area, Force, Revert }
}

pub fn unsaved_files(game: &Game, me: CharId) -> Vec<Arc<str>> {
    let own = game.world.atlas.zones.iter().filter(|zone| may_build(game, me, zone).is_ok());
    own.map(|zone| zone.source.file.clone()).filter(|file| game.workshop().unsaved.contains_key(file)).collect()
}

pub fn save(game: &mut Game, me: CharId, how: Option<Saving>) -> Outcome {
    let mut files = unsaved_files(game, me);
    if matches!(how, Some(Saving::Area | Saving::Force | Saving::Revert)) {
        files.retain(|file| *file == game.world.room_of(me).proto.source.file);
        if files.is_empty() {
            refuse!("That goes by the area that you stand in, and it has no unsaved edits of yours.");
        }
    } else if files.is_empty() {
        refuse!("None of your areas has unsaved edits.");
    }
    files.into_iter().try_for_each(|file| {
        let work = match how {
            Some(Saving::Revert) => Work::Reload { only: Some(Source::file(&file).stem().into()), drops_edits: true },
            _ => Work::Save { file, is_forced: how == Some(Saving::Force) },
        };
        submit(game, Some(me), work)
    })
}
