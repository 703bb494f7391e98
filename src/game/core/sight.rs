//! Who sees what. Nothing else decides this.

use std::borrow::Cow;

use crate::area::ObjectFlag;
use crate::rules::Affect;
use crate::world::{CharId, ItemId, RoomId, World};

pub fn sees_in(world: &World, viewer: CharId, room: RoomId) -> bool {
    let viewer = &world[viewer];
    has_holylight(viewer)
        || !viewer.has(Affect::Blind)
            && (viewer.has(Affect::Infravision) || viewer.has(Affect::Allsight) || !world.is_dark(room))
}

fn has_holylight(viewer: &crate::world::Character) -> bool {
    viewer.player_flags().is_some_and(|flags| flags.holylight)
}

/// Staff who are `invis` are hidden from lower ranks by every sense and in every list.
pub fn is_withdrawn(world: &World, viewer: CharId, seen: CharId) -> bool {
    world[seen].player_flags().and_then(|flags| flags.seen_from).is_some_and(|least| world[viewer].rank() < least)
}

fn detects(world: &World, viewer: CharId, sense: Affect) -> bool {
    has_holylight(&world[viewer]) || world[viewer].has(sense) || world[viewer].has(Affect::Allsight)
}

pub fn sees(world: &World, viewer: CharId, seen: CharId) -> bool {
    let other = &world[seen];
    // A creature knows its way about its own dark.
    let has_light =
        sees_in(world, viewer, other.room()) || !(world[viewer].is_player() || world[viewer].has(Affect::Blind));
    let is_veiled = other.has(Affect::Invisible) && !detects(world, viewer, Affect::DetectInvisible);
    let is_hidden = other.has(Affect::Hide) && !detects(world, viewer, Affect::SenseLife);
    viewer == seen
        || (has_light && !is_withdrawn(world, viewer, seen) && (other.fighting.is_some() || !(is_veiled || is_hidden)))
}

/// One's own things, and one's own corpse, can be found by touch.
pub fn sees_item(world: &World, viewer: CharId, item: ItemId) -> bool {
    let is_own_corpse =
        world[world.outermost(item)].corpse_owner().is_some_and(|owner| owner.as_str() == world[viewer].name());
    let has_light = || world[item].has(ObjectFlag::Glow) || sees_in(world, viewer, world[viewer].room());
    let is_veiled = world[item].has(ObjectFlag::Invisible) && !detects(world, viewer, Affect::DetectInvisible);
    world.bearer(item) == Some(viewer) || is_own_corpse || (has_light() && !is_veiled)
}

pub fn name_for(world: &World, viewer: CharId, seen: CharId) -> &str {
    if sees(world, viewer, seen) { world[seen].name() } else { "someone" }
}

pub fn item_name_for(world: &World, viewer: CharId, item: ItemId) -> Cow<'_, str> {
    if sees_item(world, viewer, item) { world[item].name() } else { "something".into() }
}
