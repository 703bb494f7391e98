//! Building in the running game.
//!
//! Every change is a change to an area's text. The whole world is then loaded and checked again off the game's
//! thread, and swapped in only if it has no errors. So the game never holds what `mudlark check` would refuse.

pub mod copy;
mod create;
mod deletion;
mod edit;
pub mod editor;
mod feedback;
mod fields;
mod fix;
pub mod help_pages;
pub mod history;
pub mod lists;
pub mod reload;
pub mod rooms;
mod shared_text;
pub mod socials;
mod subject;
mod tasks;
pub mod walking;

use std::cell::OnceCell;
use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;

use crate::area::{Finding, Loaded, PackedFindings, Texts, Zone};
use crate::game::core::feature::StateKind;
use crate::game::core::{Feature, Game, Outcome};
use crate::rules::{Rank, Sector, Vnum};
use crate::world::CharId;

pub use tasks::finished;

pub const FEATURE: Feature = Feature { name: "building", states: &[StateKind::of::<Workshop>()], ..Feature::NONE };

/// The sources of the running world, and the edits that builders have under way.
#[derive(Default)]
struct Workshop {
    /// What the checks found in the running world. Those of its start stay packed until a builder wants them.
    findings: OnceCell<Vec<Finding>>,
    packed_findings: Option<PackedFindings>,
    /// The native files as the game runs them.
    texts: Texts,
    /// Likewise the files of the game's own `help/` and `data/`.
    help_and_data: Texts,
    /// The game's folder.
    home: Option<PathBuf>,
    /// The folder in which new areas are made.
    folder: Option<PathBuf>,
    /// The native areas that are built into the server, and so have no file to save to.
    fileless: Vec<Arc<str>>,
    /// What is on disk for each file that has edits. A new file has nothing there.
    unsaved: BTreeMap<Arc<str>, Option<Arc<str>>>,
    /// Tasks are done one at a time, and the first is under way.
    tasks: VecDeque<tasks::Task>,
    /// What each builder has open in an editor.
    editors: BTreeMap<CharId, subject::Subject>,
    histories: BTreeMap<CharId, history::History>,
    /// The builders who make rooms by walking, each with the sector that they have asked for.
    walkers: BTreeMap<CharId, Option<Sector>>,
    /// Set by a save, so that the watcher's report of it is not announced as a change.
    has_just_saved: bool,
}

impl Workshop {
    fn findings(&self) -> &[Finding] {
        self.findings.get_or_init(|| self.packed_findings.as_ref().map_or(Vec::new(), PackedFindings::unpack))
    }

    /// A file as the game runs it.
    fn text_of(&self, file: &str) -> Option<Arc<str>> {
        self.texts.get(file).or(self.help_and_data.get(file)).cloned()
    }

    /// The texts that a load must take in place of what is on disk. Help and data that have no edits are read anew.
    fn pinned(&self) -> Texts {
        let mut pinned = self.texts.clone();
        for file in self.unsaved.keys() {
            pinned.insert(file.clone(), self.text_of(file).unwrap_or_default());
        }
        pinned
    }

    /// The name of a file in the game's folder, which need not exist yet.
    fn file_at_home(&self, path: &str) -> Outcome<Arc<str>> {
        let home = self.home.as_ref().ok_or("This game has no folder to keep that in. 'mudlark init' makes one.")?;
        Ok(home.join(path).to_string_lossy().into())
    }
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
    workshop.findings = if loaded.packed_findings.is_some() { OnceCell::new() } else { loaded.findings.into() };
    workshop.packed_findings = loaded.packed_findings;
    workshop.texts = loaded.texts;
    workshop.help_and_data = loaded.help_and_data;
    workshop.home = loaded.home;
    workshop.folder = loaded.folder;
    workshop.fileless = loaded.fileless;
}

pub fn has_unsaved_edits(game: &Game) -> bool {
    !game.workshop().unsaved.is_empty()
}

/// An admin may build anywhere, and other staff in the areas that list them.
pub fn may_build(game: &Game, me: CharId, zone: &Zone) -> Outcome {
    let name = game.world[me].name();
    let rank = game.world[me].rank();
    let is_listed = zone.builders.iter().any(|builder| builder.eq_ignore_ascii_case(name));
    if rank >= Rank::Admin || (rank.is_staff() && is_listed) {
        return Ok(());
    }
    refuse!("{} is not your area. An admin can give it to you with 'aedit builders {name}'.", zone.name)
}

/// A file that is no area belongs to the whole game, and so is for admins.
fn may_change_file(game: &Game, me: CharId, file: &str) -> Outcome {
    match game.world.atlas.zones.iter().find(|zone| *zone.source.file == *file) {
        Some(zone) => must_be_editable(game, me, zone),
        None if game.world[me].rank() >= Rank::Admin => Ok(()),
        None => refuse!("Only an admin can change {file}."),
    }
}

/// The area that holds the vnum, if this builder may change it. Where areas overlap, the builder's own is preferred.
fn editable_zone(game: &Game, me: CharId, vnum: Vnum) -> Outcome<Arc<Zone>> {
    let holding = || game.world.atlas.zones.iter().filter(|zone| zone.vnums.contains(&vnum));
    let own = holding().find(|zone| may_build(game, me, zone).is_ok());
    let Some(zone) = own.or_else(|| holding().next()) else {
        refuse!("No area has the vnum {vnum}. 'alist' shows their ranges.");
    };
    must_be_editable(game, me, zone)?;
    Ok(zone.clone())
}

fn must_be_editable(game: &Game, me: CharId, zone: &Zone) -> Outcome {
    may_build(game, me, zone)?;
    let name = &zone.name;
    if !game.workshop().texts.contains_key(&zone.source.file) {
        refuse!("{name} is in another server's format. To edit it here, run 'mudlark convert' on it first.");
    }
    if game.workshop().fileless.contains(&zone.source.file) {
        refuse!("{name} is built into the server. To edit it, run the game from a folder made by 'mudlark init'.");
    }
    Ok(())
}

/// The vnum of the room that a builder stands in.
fn vnum_here(game: &Game, me: CharId) -> Vnum {
    game.world.room_of(me).proto.vnum
}
