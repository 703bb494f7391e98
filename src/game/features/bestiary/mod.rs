//! The bestiary: what each player has found out about each kind of creature, and the abilities learnt from them.

pub mod entries;
pub mod hud;
mod saved;
pub mod trees;

use std::collections::BTreeMap;

use crate::area::{Family, MobileFlag};
use crate::game::core::feature::PlayerDataKind;
use crate::game::core::{Contest, Feature, Game, Happening, sight};
use crate::rules::{Element, Vnum};
use crate::text::Style;
use crate::text::update::Update;
use crate::world::{CharId, Player};

/// A kill is worth one insight, and one more for each of so many floors down.
const FLOORS_PER_INSIGHT: u32 = 3;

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
    /// The names of the elements that the player has tried on it.
    elements_tried: Vec<String>,
    /// The names of the abilities that the player has seen it use.
    abilities_seen: Vec<String>,
}

fn bestiary_of(player: &Player) -> &Bestiary {
    player.data.get()
}

/// How many of that kind of creature the character has killed.
pub fn kills(game: &Game, me: CharId, creature: Vnum) -> u32 {
    let Some(player) = game.world[me].player() else { return 0 };
    bestiary_of(player).entries.get(&creature).map_or(0, |sighting| sighting.kills)
}

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::SawRoom(who) => note_new_creatures(game, who),
        Happening::LookedAt { who, other } => note(game, who, other, |_| {}),
        Happening::Engaging { fighter, foe } => note(game, fighter, foe, |sighting| sighting.has_fought = true),
        Happening::ElementTried { who, target, element } => note_element(game, who, target, element),
        Happening::PowerUsed { who, power } => note_ability(game, who, power),
        Happening::KillCounted { who, slain, is_earned } => {
            note(game, who, slain, |sighting| sighting.kills = sighting.kills.saturating_add(1));
            if game.world[slain].vnum().is_some_and(|creature| kills(game, who, creature) == 1) {
                announce_score(game, who);
            }
            // A kill gives insight only if it passes the camping rules.
            if is_earned {
                award_insight(game, who, slain);
            }
        }
        Happening::Entered(who) => announce_score(game, who),
        Happening::StateSent(me) => game.tell(me, Update::Hud(hud::slots(&game.world, me))),
        Happening::AllStateWanted(me) if game.is_subscribed(me) => {
            if let Ok(state) = entries::state(game, me) {
                game.tell(me, state);
            }
        }
        _ => {}
    }
}

fn announce_score(game: &mut Game, who: CharId) {
    let Ok(bestiary) = game.data::<Bestiary>(who) else { return };
    let score = bestiary.entries.values().filter(|sighting| sighting.kills > 0).count() as u32;
    game.announce(Happening::Scored { who, contest: Contest::Bestiary, score });
}

/// Changes the player's entry for that creature, and has it saved only if that is news.
fn note(game: &mut Game, me: CharId, creature: CharId, change: impl FnOnce(&mut Sighting)) {
    let world = &game.world;
    let Some(player) = world[me].player() else { return };
    let Some(mobile) = world[creature].mobile() else { return };
    if mobile.proto.has(MobileFlag::Protected) {
        return;
    }
    let vnum = mobile.proto.vnum;
    let known = bestiary_of(player).entries.get(&vnum);
    if known.is_none() && !world.atlas.mobiles.contains_key(&vnum) {
        return;
    }
    let mut sighting = known.cloned().unwrap_or_default();
    sighting.name.clone_from(&mobile.proto.name);
    sighting.deepest_floor = sighting.deepest_floor.max(world[mobile.home].proto.floor);
    change(&mut sighting);
    if known != Some(&sighting)
        && let Ok(bestiary) = game.data_mut::<Bestiary>(me)
    {
        bestiary.entries.insert(vnum, sighting);
    }
}

/// Starts an entry for each new kind of creature that the player can see in the room.
fn note_new_creatures(game: &mut Game, me: CharId) {
    let world = &game.world;
    let Some(player) = world[me].player() else { return };
    let is_new = |id: CharId| world[id].vnum().is_some_and(|vnum| !bestiary_of(player).entries.contains_key(&vnum));
    let people = world.room_of(me).people().iter().copied();
    let creatures: Vec<CharId> = people.filter(|&id| is_new(id) && sight::sees(world, me, id)).collect();
    for creature in creatures {
        note(game, me, creature, |_| {});
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, new: T) {
    if !list.contains(&new) {
        list.push(new);
    }
}

fn note_element(game: &mut Game, me: CharId, creature: CharId, element: &Element) {
    note(game, me, creature, |sighting| add_once(&mut sighting.elements_tried, element.to_string()));
}

/// Everyone who is awake in the room learns that the creature has this ability.
fn note_ability(game: &mut Game, creature: CharId, name: &str) {
    if game.world[creature].is_player() {
        return;
    }
    for witness in game.awake_players_in(game.world[creature].room()) {
        note(game, witness, creature, |sighting| add_once(&mut sighting.abilities_seen, name.to_owned()));
    }
}

/// Gives insight into the family of a slain creature. The player is told only while it has something left to teach.
fn award_insight(game: &mut Game, me: CharId, slain: CharId) {
    let world = &game.world;
    let Some(mobile) = world[slain].mobile() else { return };
    let Some(family) = world.atlas.family_of(&mobile.proto).cloned() else { return };
    let gained = 1 + world[mobile.home].proto.floor / FLOORS_PER_INSIGHT;

    let Some(player) = game.world.player_mut(me) else { return };
    let learnable_before = count_learnable(player, &family);
    let insight = player.data.get_mut::<Bestiary>().insight.entry(family.name.clone()).or_default();
    *insight = insight.saturating_add(gained);

    let mut news = format!("You gain {gained} insight into {} ({insight}).", family.name);
    if count_learnable(player, &family) > learnable_before {
        news.push_str(" That is enough for an ability: type 'learn'.");
    }
    let has_more_to_learn = family.tree.iter().any(|node| !player.learnt.contains(&node.ability));
    if has_more_to_learn {
        game.tell(me, Style::Good.on(news));
    }
}

fn count_learnable(player: &Player, family: &Family) -> usize {
    family.tree.iter().filter(|node| trees::may_learn(player, family, node).is_ok()).count()
}
