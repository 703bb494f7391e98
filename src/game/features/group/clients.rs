//! The vitals of a player's group or party, for clients that draw them.

use std::collections::BTreeMap;

use crate::game::core::{CharacterTimer, Game, Timer, sight};
use crate::rules::{Span, progress};
use crate::text::update::{self, Update};
use crate::world::{CharId, World};

pub(super) fn keep_informed(game: &mut Game, me: CharId) {
    if !game.group_of(me).is_empty() || game.active_pool(me).is_some() {
        game.after(Span::seconds(1), Timer::Character(me, CharacterTimer::Group));
    }
}

/// It repeats once a second, for as long as the player has companions and the client takes updates.
pub fn send_health(game: &mut Game, me: CharId) {
    let group = if game.is_subscribed(me) { state(game, me) } else { None };
    if group.is_some() {
        keep_informed(game, me);
    }
    game.tell(me, Update::Group(group));
}

fn state(game: &Game, viewer: CharId) -> Option<update::Group> {
    let world = &game.world;
    let (groupname, leader) = match game.group_of(viewer).first() {
        Some(&leader) => ("group".to_owned(), sight::name_for(world, viewer, leader).to_owned()),
        None => (game.pool_name(game.active_pool(viewer)?)?.to_owned(), String::new()),
    };
    let seen = game.companions(viewer).into_iter().filter(|&id| !sight::is_wizinvis_to(world, viewer, id));
    let members: Vec<_> = seen.map(|member| member_state(world, viewer, member)).collect();
    Some(update::Group { groupname, leader, count: members.len(), members })
}

fn member_state(world: &World, viewer: CharId, member: CharId) -> update::GroupMember {
    let character = &world[member];
    let vitals = character.vitals;
    let max = character.max_vitals();
    let xp = character.player().map_or(0, |player| player.xp);
    let to_next_level = progress::xp_for_level(character.level + 1).saturating_sub(xp);
    let is_here = character.room() == world[viewer].room();
    let info = BTreeMap::from([
        ("hp", i64::from(vitals.hp)),
        ("mhp", i64::from(max.hp)),
        ("mn", i64::from(vitals.mana)),
        ("mmn", i64::from(max.mana)),
        ("mv", i64::from(vitals.moves)),
        ("mmv", i64::from(max.moves)),
        ("lvl", i64::from(character.level)),
        ("tnl", to_next_level as i64),
        ("here", i64::from(is_here)),
    ]);
    update::GroupMember { name: character.name().into(), info }
}
