//! `rcopy`, `mcopy` and their like: a new prototype that starts as another is.

use super::create::vnum_for_new;
use super::edit::Edit;
use super::subject::Subject;
use crate::area::edit::{Draft, Section};
use crate::area::write;
use crate::game::core::{Game, Outcome};
use crate::rules::Vnum;
use crate::world::CharId;

/// The original may be in any area, of any format. The copy is opened in its editor.
pub fn copy(game: &mut Game, me: CharId, section: Section, (old, new): (Vnum, Option<Vnum>)) -> Outcome {
    let atlas = &game.world.atlas;
    let Some(source) = Subject::new(section, old).source(atlas) else {
        refuse!("There is no {section} {old} to copy.")
    };
    // Its own file has its comments, and leaves out what its builder left out.
    let mut original = match game.workshop().texts.get(&source.file) {
        Some(text) => Draft::parse(text)?,
        None => Draft::parse(&write::one_entry(atlas, section, old).unwrap_or_default())?,
    };
    let new = vnum_for_new(game, me, section, new)?;
    let without = if section == Section::Room { ", without its exits" } else { "" };
    let mut edit = Edit::new(Subject::new(section, new), format!("Copied {section} {old} to {new}{without}."));
    edit.opens_editor = true;
    if section == Section::Room {
        edit.destination = Some(new);
    }
    edit.try_change(game, me, new, |draft| draft.add_copy(&mut original, section, old, new))?;
    edit.submit(game, me)
}
