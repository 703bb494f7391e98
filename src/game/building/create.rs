//! `redit create` and its like: making a new entry in an area, or a new area.

use std::sync::Arc;

use super::edit::Edit;
use super::subject::{Subject, editor_command};
use super::{editable_zone, vnum_here};
use crate::area::edit::{Draft, Section};
use crate::area::{Zone, write};
use crate::game::core::{Game, Outcome, Refusal};
use crate::rules::{Rank, Vnum};
use crate::text::words;
use crate::world::CharId;

const VNUMS_IN_NEW_AREA: u32 = 100;

/// The vnum that was typed, or else the lowest that is free in the area that the builder stands in.
pub(super) fn typed_or_free_vnum(game: &Game, me: CharId, section: Section, typed: Option<Vnum>) -> Outcome<Vnum> {
    if let Some(vnum) = typed {
        return Ok(vnum);
    }
    let zone = editable_zone(game, me, vnum_here(game, me))?;
    let mut vnums = (zone.vnums.start().0..=zone.vnums.end().0).map(Vnum);
    match vnums.find(|&vnum| !Subject::new(section, vnum).exists(&game.world.atlas)) {
        Some(vnum) => Ok(vnum),
        None => refuse!("{} has no {section} vnum left. An admin can widen it with 'aedit vnums'.", zone.name),
    }
}

/// The vnum for a new entry, which nothing of its kind has yet.
pub(super) fn vnum_for_new(game: &Game, me: CharId, section: Section, typed: Option<Vnum>) -> Outcome<Vnum> {
    if section == Section::Shop && typed.is_none() {
        refuse!("Name its keeper, as in 'sedit create 3001'.");
    }
    let vnum = typed_or_free_vnum(game, me, section, typed)?;
    if Subject::new(section, vnum).exists(&game.world.atlas) {
        refuse!(
            "There is {} {vnum} already. '{} {vnum}' edits it.",
            words::with_article(section),
            editor_command(section)
        );
    }
    Ok(vnum)
}

/// Makes a room, mobile, object, quest, shop or trigger, and opens it in its editor.
pub(super) fn entry(game: &mut Game, me: CharId, section: Section, vnum: Option<Vnum>) -> Outcome {
    let vnum = vnum_for_new(game, me, section, vnum)?;
    let mut edit = Edit::new(Subject::new(section, vnum), format!("Made {section} {vnum}."));
    edit.opens_editor = true;
    if section == Section::Room {
        edit.destination = Some(vnum);
    }
    if section == Section::Quest {
        edit.try_change(game, me, vnum, |draft| add_quest(game, me, draft, vnum))?;
    } else {
        edit.change(game, me, vnum, |draft| draft.create(section, vnum))?;
    }
    edit.submit(game, me)
}

/// A quest needs a giver and a step, so a new one has the first mobile here, and a visit to this room.
fn add_quest(game: &Game, me: CharId, draft: &mut Draft, vnum: Vnum) -> Result<(), String> {
    let people = game.world.room_of(me).people();
    let Some(giver) = people.iter().find_map(|&id| game.world[id].vnum()) else {
        return Err("Stand beside the mobile that is to give the quest.".into());
    };
    let room = vnum_here(game, me);
    let keys =
        format!("vnum = {vnum}\nname = \"A Quest\"\ngiver = {giver}\noffer = \"\"\nsteps = [{{ visit = {room} }}]");
    draft.add("quest", &keys);
    Ok(())
}

/// Makes an area with one room, takes the builder there, and opens the area editor.
pub(super) fn area(game: &mut Game, me: CharId, lowest: Option<Vnum>, name: Option<&str>) -> Outcome {
    let name = name.ok_or(Refusal::Usage)?;
    let stem = write::slug(name);
    if stem.is_empty() {
        return Err(Refusal::Usage);
    }
    if game.world[me].rank() < Rank::Admin {
        refuse!("Only an admin can start an area. Ask one to make it and give it to you.");
    }
    let Some(folder) = &game.workshop().folder else {
        refuse!("The game has no folder of native areas. 'mudlark init' makes one.");
    };
    let file: Arc<str> = folder.join(stem + ".toml").to_string_lossy().into();

    let atlas = &game.world.atlas;
    let lowest = lowest.or_else(|| atlas.free_vnums()).ok_or("No hundred vnums are free.")?;
    let highest = Vnum(lowest.0.saturating_add(VNUMS_IN_NEW_AREA - 1));
    let overlaps = |zone: &Zone| *zone.vnums.start() <= highest && *zone.vnums.end() >= lowest;
    if let Some(zone) = atlas.zones.iter().find(|zone| zone.source.file == file || overlaps(zone)) {
        refuse!("{} has that name or those vnums already.", zone.name);
    }

    let mut draft = Draft::new_area(name, [lowest, highest]);
    draft.create(Section::Room, lowest);
    let message = format!("Made {name}, with vnums {lowest} to {highest} and one room.");
    let mut edit = Edit::new(Subject::new(Section::Area, lowest), message);
    edit.rewrite(game, me, file, draft.text().into())?;
    edit.opens_editor = true;
    edit.destination = Some(lowest);
    edit.submit(game, me)
}
