//! The bestiary: what each player has found out about each kind of creature, and the abilities learnt from them.

pub mod entries;
pub mod hud;
mod saved;
pub mod trees;

use std::collections::BTreeMap;

use crate::area::MobileFlag;
use crate::game::core::feature::PlayerDataKind;
use crate::game::core::{Feature, Game, Happening, sight};
use crate::rules::{Element, Vnum};
use crate::text::Style;
use crate::text::update::Update;
use crate::world::{CharId, Player};

/// A kill is worth one insight, and one more for each of so many floors down.
const FLOORS_AN_INSIGHT: u32 = 3;

pub const FEATURE: Feature = Feature {
    name: "bestiary",
    player_data: &[PlayerDataKind::of::<Bestiary>(), PlayerDataKind::of::<hud::Keys>()],
    hears: Some(hear),
    ..Feature::NONE
};

/// What a player has found out about creatures. It keeps their names, so it outlasts any area.
#[derive(Debug, Default)]
struct Bestiary {
    entries: BTreeMap<Vnum, Sighting>,
    /// The insight that has not been spent yet, by family.
    insight: BTreeMap<String, u32>,
}

/// What a player knows of one kind of creature.
#[derive(Debug, Clone, Default, PartialEq)]
struct Sighting {
    name: String,
    has_fought: bool,
    kills: u32,
    deepest_floor: u32,
    /// By name, as are the abilities.
    elements_tried: Vec<String>,
    abilities_seen: Vec<String>,
}

fn bestiary_of(player: &Player) -> &Bestiary {
    player.data.get()
}

/// How many of that kind of creature the character has killed.
pub fn kills(game: &Game, me: CharId, creature: Vnum) -> u32 {
    let sighting = game.world[me].player().and_then(|player| bestiary_of(player).entries.get(&creature));
    sighting.map_or(0, |sighting| sighting.kills)
}

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::SawRoom(who) => look_around(game, who),
        Happening::LookedAt { who, other } => note(game, who, other, |_| {}),
        Happening::Engaging { fighter, foe } => note(game, fighter, foe, |sighting| sighting.has_fought = true),
        Happening::ElementTried { who, target, element } => note_element(game, who, target, element),
        Happening::PowerUsed { who, power } => note_ability(game, who, power),
        Happening::KillCounted { who, slain, is_earned } => note_kill(game, who, slain, is_earned),
        Happening::StateSent(me) => game.tell(me, Update::Hud(hud::slots(&game.world, me))),
        Happening::AllStateWanted(me) if game.is_subscribed(me) => {
            if let Ok(state) = entries::state(game, me) {
                game.tell(me, state);
            }
        }
        _ => {}
    }
}

/// Changes the player's entry for that creature, and has it saved only if that is news.
fn note(game: &mut Game, me: CharId, creature: CharId, change: impl FnOnce(&mut Sighting)) {
    let world = &game.world;
    let (Some(player), Some(mobile)) = (world[me].player(), world[creature].mobile()) else { return };
    let (vnum, known) = (mobile.proto.vnum, bestiary_of(player).entries.get(&mobile.proto.vnum));
    if mobile.proto.has(MobileFlag::Protected) || (known.is_none() && !world.atlas.mobiles.contains_key(&vnum)) {
        return;
    }
    let mut sighting = known.cloned().unwrap_or_default();
    sighting.name.clone_from(&mobile.proto.name);
    sighting.deepest_floor = sighting.deepest_floor.max(world[mobile.home].proto.floor);
    change(&mut sighting);
    if known != Some(&sighting) {
        if let Ok(bestiary) = game.data_mut::<Bestiary>(me) {
            bestiary.entries.insert(vnum, sighting);
        }
    }
}

fn look_around(game: &mut Game, me: CharId) {
    let (world, Some(player)) = (&game.world, game.world[me].player()) else { return };
    let is_new = |&id: &CharId| {
        world[id].vnum().is_some_and(|vnum| !bestiary_of(player).entries.contains_key(&vnum))
            && sight::sees(world, me, id)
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

fn note_element(game: &mut Game, me: CharId, creature: CharId, element: Element) {
    note(game, me, creature, |sighting| add_once(&mut sighting.elements_tried, element.to_string()));
}

fn note_ability(game: &mut Game, creature: CharId, name: &str) {
    if !game.world[creature].is_player() {
        for witness in game.awake_players_in(game.world[creature].room()) {
            note(game, witness, creature, |sighting| add_once(&mut sighting.abilities_seen, name.to_owned()));
        }
    }
}

/// `is_earned` if the kill passes the camping rules.
fn note_kill(game: &mut Game, me: CharId, slain: CharId, is_earned: bool) {
    note(game, me, slain, |sighting| sighting.kills = sighting.kills.saturating_add(1));
    let world = &game.world;
    let Some((mobile, family)) =
        world[slain].mobile().and_then(|mobile| Some((mobile, world.atlas.family_of(&mobile.proto)?)))
    else {
        return;
    };
    let (family, gained) = (family.clone(), 1 + world[mobile.home].proto.floor / FLOORS_AN_INSIGHT);
    if !is_earned {
        return;
    }
    let Some(player) = game.world.player_mut(me) else { return };
    let affordable =
        |player: &Player| family.tree.iter().filter(|node| trees::may_learn(player, &family, node).is_ok()).count();
    let before = affordable(player);
    let insight = player.data.get_mut::<Bestiary>().insight.entry(family.name.clone()).or_default();
    *insight = insight.saturating_add(gained);
    let news = format!("You gain {gained} insight into {} ({insight}).", family.name);
    let has_opened = affordable(player) > before;
    if family.tree.iter().any(|node| !player.learnt.contains(&node.ability)) {
        game.tell(
            me,
            Style::Good.on(news + if has_opened { " That is enough for an ability: type 'learn'." } else { "" }),
        );
    }
}
