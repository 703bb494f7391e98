//! Who sees what. Nothing else decides this.

use std::borrow::Cow;

use crate::area::ObjectFlag;
use crate::rules::Affect;
use crate::world::{CharId, Character, ItemId, RoomId, World};

/// Whether the viewer could see anything in that room.
pub fn sees_in(world: &World, viewer: CharId, room: RoomId) -> bool {
    let viewer = &world[viewer];
    if has_holylight(viewer) {
        return true;
    }
    if viewer.has(Affect::Blind) {
        return false;
    }
    viewer.has(Affect::Infravision) || viewer.has(Affect::Allsight) || !world.is_dark(room)
}

fn has_holylight(viewer: &Character) -> bool {
    viewer.player_flags().is_some_and(|flags| flags.holylight)
}

/// Staff who are `invis` are hidden from lower ranks by every sense and in every list.
pub fn is_wizinvis_to(world: &World, viewer: CharId, seen: CharId) -> bool {
    let seen_from = world[seen].player_flags().and_then(|flags| flags.seen_from);
    seen_from.is_some_and(|least| world[viewer].rank() < least)
}

pub fn detects(world: &World, viewer: CharId, sense: Affect) -> bool {
    let viewer = &world[viewer];
    has_holylight(viewer) || viewer.has(sense) || viewer.has(Affect::Allsight)
}

pub fn sees(world: &World, viewer: CharId, seen: CharId) -> bool {
    let other = &world[seen];
    if viewer == seen {
        return true;
    }
    // A creature knows its way about its own dark.
    let needs_no_light = !world[viewer].is_player() && !world[viewer].has(Affect::Blind);
    let has_light = needs_no_light || sees_in(world, viewer, other.room());
    if !has_light || is_wizinvis_to(world, viewer, seen) {
        return false;
    }
    // Fighting gives away the invisible and the hidden.
    if other.fighting.is_some() {
        return true;
    }
    let is_invisible = other.has(Affect::Invisible) && !detects(world, viewer, Affect::DetectInvisible);
    let is_hidden = other.has(Affect::Hide) && !detects(world, viewer, Affect::SenseLife);
    !is_invisible && !is_hidden
}

pub fn is_own_corpse(world: &World, viewer: CharId, item: ItemId) -> bool {
    world[item].corpse_owner().is_some_and(|owner| world[viewer].player().is_some_and(|player| player.name == *owner))
}

/// One's own things, and one's own corpse, can be found by touch.
pub fn sees_item(world: &World, viewer: CharId, item: ItemId) -> bool {
    if is_own_corpse(world, viewer, world.outermost(item)) || world.bearer(item) == Some(viewer) {
        return true;
    }
    let has_light = world[item].has(ObjectFlag::Glow) || sees_in(world, viewer, world[viewer].room());
    let is_invisible = world[item].has(ObjectFlag::Invisible) && !detects(world, viewer, Affect::DetectInvisible);
    has_light && !is_invisible
}

pub fn name_for(world: &World, viewer: CharId, seen: CharId) -> &str {
    if sees(world, viewer, seen) { world[seen].name() } else { "someone" }
}

pub fn item_name_for(world: &World, viewer: CharId, item: ItemId) -> Cow<'_, str> {
    if sees_item(world, viewer, item) { world[item].name() } else { "something".into() }
}
