//! The bestiary: what each player has found out about each kind of creature, and the abilities learnt from them.

pub mod entries;
pub mod hud;
pub mod trees;

use super::Game;
use super::senses::sight;
use crate::area::MobileFlag;
use crate::record::Sighting;
use crate::rules::Element;
use crate::text::Style;
use crate::world::CharId;

/// A kill is worth one insight, and one more for each of so many floors down.
const FLOORS_AN_INSIGHT: u32 = 3;

/// Changes the player's entry for that creature, and has it saved only if that is news.
pub fn note(game: &mut Game, me: CharId, creature: CharId, change: impl FnOnce(&mut Sighting)) {
    let world = &game.world;
    let (Some(player), Some(mobile)) = (world[me].player(), world[creature].mobile()) else { return };
    let (vnum, known) = (mobile.proto.vnum, player.lore.entries.get(&mobile.proto.vnum));
    if mobile.proto.has(MobileFlag::Protected) || (known.is_none() && !world.atlas.mobiles.contains_key(&vnum)) {
        return;
    }
    let mut sighting = known.cloned().unwrap_or_default();
    sighting.name.clone_from(&mobile.proto.name);
    sighting.deepest_floor = sighting.deepest_floor.max(world[mobile.home].proto.floor);
    change(&mut sighting);
    if known != Some(&sighting) {
        game.world
            .player_mut(me)
            .into_iter()
            .for_each(|player| drop(player.lore.entries.insert(vnum, sighting.clone())));
    }
}

pub fn look_around(game: &mut Game, me: CharId) {
    let (world, Some(player)) = (&game.world, game.world[me].player()) else { return };
    let is_new = |&id: &CharId| {
        world[id].vnum().is_some_and(|vnum| !player.lore.entries.contains_key(&vnum)) && sight::sees(world, me, id)
    };
    for creature in world.room_of(me).people().iter().copied().filter(is_new).collect::<Vec<_>>() {
        note(game, me, creature, |_| {});
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, new: T) {
    if !list.contains(&new) {
        list.push(new);
    }
}

pub fn note_element(game: &mut Game, me: CharId, creature: CharId, element: Element) {
    note(game, me, creature, |sighting| add_once(&mut sighting.elements_tried, element));
}

pub fn note_ability(game: &mut Game, creature: CharId, name: &str) {
    if !game.world[creature].is_player() {
        for witness in game.awake_players_in(game.world[creature].room()) {
            note(game, witness, creature, |sighting| add_once(&mut sighting.abilities_seen, name.to_owned()));
        }
    }
}

/// `is_earned` if the kill passes the camping rules.
pub fn note_kill(game: &mut Game, me: CharId, slain: CharId, is_earned: bool) {
    note(game, me, slain, |sighting| sighting.kills = sighting.kills.saturating_add(1));
    let world = &game.world;
    let Some((mobile, family)) =
        world[slain].mobile().and_then(|mobile| Some((mobile, world.atlas.family_of(&mobile.proto)?)))
    else {
        return;
    };
    let (family, gained) = (family.clone(), 1 + world[mobile.home].proto.floor / FLOORS_AN_INSIGHT);
    let Some(lore) = game.world.player_mut(me).map(|player| &mut player.lore).filter(|_| is_earned) else { return };
    let affordable = |lore: &crate::record::Lore| {
        family.tree.iter().filter(|node| trees::may_learn(lore, &family, node).is_ok()).count()
    };
    let before = affordable(lore);
    let insight = lore.insight.entry(family.name.clone()).or_default();
    *insight = insight.saturating_add(gained);
    let news = format!("You gain {gained} insight into {} ({insight}).", family.name);
    let has_opened = affordable(lore) > before;
    if family.tree.iter().any(|node| !lore.learnt.contains(&node.ability)) {
        game.tell(
            me,
            Style::Good.on(news + if has_opened { " That is enough for an ability: type 'learn'." } else { "" }),
        );
    }
}
