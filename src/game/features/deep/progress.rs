//! An expedition from its start to its end: going down, clearing a floor, leaving it and coming up.

use std::mem;
use std::sync::Arc;

use rand::Rng;

use super::floors::{self, Order};
use super::haul::{self, Kept, Takers};
use super::{Deepest, Expedition, ExpeditionId, decisions, dungeon_called, news, screens, tell_members, twists};
use crate::area::Dungeon;
use crate::game::core::{Contest, Game, Happening, Stay, saving};
use crate::game::engine::movement::walk;
use crate::rules::{Gold, PlayerName};
use crate::text::{Style, words};
use crate::world::{CharId, Purse, RoomId};

/// Sends down players who are fit to go, and can each pay the fare.
pub(super) fn begin(game: &mut Game, dungeon: Arc<Dungeon>, entrance: RoomId, members: Vec<CharId>, number: u32) {
    let id = game.world.create_vault();
    let seed = game.random.random();
    let order = Order { id, dungeon: &dungeon, seed, number, entrance, party_size: members.len() };
    let Some(floor) = floors::make(game, &order) else {
        game.world.remove_vault(id);
        return game.tell_each(members, "The way down is shut just now.");
    };
    let fare = decisions::fare(&dungeon, number);
    for &member in &members {
        if game.world.move_gold_up_to(Purse::Character(member), Purse::Vault(id), fare) > Gold::NONE {
            game.tell(member, format!("You pay a fare of {}.", game.world.coins(fare)));
        }
    }
    let pool =
        game.active_pool(members[0]).filter(|&pool| members.iter().all(|&id| game.active_pool(id) == Some(pool)));
    game.expeditions_mut().of.extend(members.iter().map(|&member| (member, id)));
    let expedition = Expedition {
        dungeon,
        seed,
        entrance,
        members,
        fallen: Vec::new(),
        pool,
        floor,
        floors_cleared: 0,
        began: game.world.now,
        vote: None,
        turned_down: None,
    };
    game.expeditions_mut().all.insert(id, expedition);
    arrive(game, id);
}

pub(super) fn go_down(game: &mut Game, id: ExpeditionId) {
    let expedition = game.expedition(id);
    // A builder may have changed the dungeon since, or taken it away.
    let dungeon = dungeon_called(&game.world, &expedition.dungeon.label()).cloned();
    let Expedition { seed, entrance, .. } = *expedition;
    let number = expedition.floor.number.saturating_add(1);
    // One who has lost their link is carried along, and is not counted against the others.
    let party_size = expedition.members.iter().filter(|&&member| game.link_of(member).is_some()).count().max(1);
    let made = dungeon.and_then(|dungeon| {
        let floor = floors::make(game, &Order { id, dungeon: &dungeon, seed, number, entrance, party_size })?;
        Some((dungeon, floor))
    });
    let Some((dungeon, floor)) = made else {
        tell_members(game, id, news("The way down has fallen in."));
        return go_up(game, id, Kept::All);
    };
    let expedition = game.expedition_mut(id);
    expedition.dungeon = dungeon;
    let left = mem::replace(&mut expedition.floor, floor);
    floors::free_soon(game, left);
    arrive(game, id);
}

fn arrive(game: &mut Game, id: ExpeditionId) {
    let stair = game.expedition(id).floor.stair();
    for member in game.expedition(id).members.clone() {
        game.tell(member, "You go down.\n");
        walk::transport_with_minions(game, member, stair, ["$n goes down.", "$n comes down."]);
    }
    for member in game.expedition(id).members.clone() {
        game.tell(member, "");
        screens::describe_floor(game, member, id);
    }
    twists::schedule_hazard(game, id);
}

/// Sees whether all have fallen, someone has been taken away, or the floor is cleared.
pub fn review(game: &mut Game, id: ExpeditionId) {
    let Some(expedition) = game.expeditions().all.get(&id) else { return };
    if expedition.have_all_fallen() {
        let who = if expedition.members.len() == 1 { "You have" } else { "All of you have" };
        let text = format!("{who} fallen, on floor {}.", expedition.floor.number);
        tell_members(game, id, Style::Bad.on(text));
        return go_up(game, id, Kept::Half);
    }
    let strays: Vec<CharId> =
        expedition.members.iter().copied().filter(|&member| !expedition.floor.holds(&game.world, member)).collect();
    if !strays.is_empty() {
        // This asks for another review, unless they were the last.
        return part(game, id, &strays, Kept::All);
    }
    if !expedition.floor.is_cleared && expedition.floor.creatures(&game.world).next().is_none() {
        clear_floor(game, id);
    }
}

fn clear_floor(game: &mut Game, id: ExpeditionId) {
    let gain = haul::add_floor(game, id);
    game.world.touch_vault(id);
    let expedition = game.expedition_mut(id);
    expedition.floor.is_cleared = true;
    expedition.floors_cleared += 1;
    let number = expedition.floor.number;
    let dungeon = expedition.dungeon.clone();
    let fallen = mem::take(&mut expedition.fallen);
    tell_members(game, id, Style::Good.on(format!("Floor {number} is cleared! The haul grows by {gain}.")));
    game.tell_each(fallen, "You are free to go on.");
    for member in game.expedition(id).members.clone() {
        if let Ok(Deepest(deepest)) = game.data_mut(member) {
            let floor = deepest.entry(dungeon.label().to_string()).or_default();
            *floor = number.max(*floor);
        }
        game.announce(Happening::Scored { who: member, contest: Contest::Depth(&dungeon.name), score: number });
    }
    let next = "'descend' goes on, and 'ascend' brings the haul up. Pick up what you want first.";
    tell_members(game, id, news(next));
}

pub(super) fn go_up(game: &mut Game, id: ExpeditionId, kept: Kept) {
    bring_up(game, id, &game.expedition(id).members.clone(), kept);
}

/// Takes some or all of the members to the entrance, and pays them.
pub(super) fn bring_up(game: &mut Game, id: ExpeditionId, leavers: &[CharId], kept: Kept) {
    let entrance = game.expedition(id).entrance;
    for &leaver in leavers {
        if game.world[leaver].room() != entrance {
            game.tell(leaver, "You go up.\n");
            walk::transport_with_minions(game, leaver, entrance, ["$n goes up.", "$n comes up from below."]);
        }
    }
    for &leaver in leavers {
        game.tell(leaver, screens::summary(game, id));
    }
    part(game, id, leavers, kept);
}

/// Pays those members their part and takes them off the list, wherever they are. With the last, the expedition ends.
pub(super) fn part(game: &mut Game, id: ExpeditionId, leavers: &[CharId], kept: Kept) {
    decisions::call_off(game, id);
    let names: Vec<PlayerName> = leavers.iter().filter_map(|&leaver| game.name_of(leaver).ok()).collect();
    let expedition = game.expedition(id);
    let takers = Takers { names: &names, out_of: expedition.members.len(), pool: expedition.pool_for_haul(), kept };
    haul::pay(game, id, &takers);
    saving::hurry(game);

    game.world.touch_vault(id);
    for leaver in leavers {
        game.expeditions_mut().of.remove(leaver);
    }
    let expedition = game.expedition_mut(id);
    expedition.members.retain(|member| !leavers.contains(member));
    expedition.fallen.retain(|member| !leavers.contains(member));
    if !expedition.members.is_empty() {
        tell_members(game, id, news(format!("You go on without {}.", words::list(&names))));
        return super::review_soon(game, id);
    }
    if let Some(expedition) = game.expeditions_mut().all.remove(&id) {
        floors::free_soon(game, expedition.floor);
    }
    haul::close(game, id);
}

/// The game is about to stop. Nobody is shown the crowd that this makes at the entrance.
pub(super) fn bring_all_up(game: &mut Game) {
    for id in game.expeditions().all.keys().copied().collect::<Vec<_>>() {
        tell_members(game, id, news("The game is stopping, so you are brought up with all of your haul."));
        let Expedition { entrance, ref members, .. } = *game.expedition(id);
        let members = members.clone();
        for &member in &members {
            walk::change_room(game, member, entrance, Stay::Lasting);
        }
        part(game, id, &members, Kept::All);
    }
}
