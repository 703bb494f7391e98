//! What a twist does in the course of a fight. Its perks and affects are among a character's bonuses.

use super::ExpeditionId;
use crate::area::{Toll, Twist};
use crate::game::core::{Game, Timer};
use crate::game::engine::combat::phases;
use crate::game::engine::life::body;
use crate::game::engine::magic::minions;
use crate::rules::{Affect, Perks, Span};
use crate::text::{Markup, Style, Table};
use crate::world::{CharId, RoomId, World};

const ROUNDS_BETWEEN_TURNS: u64 = 4;

fn is_of_the_floor(world: &World, who: CharId) -> bool {
    !world[minions::master_or_self(world, who)].is_player()
}

pub(super) fn choose_target(game: &mut Game, fighter: CharId) {
    let Some(quarry) = game.world.room_of(fighter).twist().and_then(|twist| twist.target) else { return };
    let is_due = (game.world.now.0 / Span::ROUND.0).is_multiple_of(ROUNDS_BETWEEN_TURNS);
    // One that has given a warning keeps to the target that it named.
    let is_free = game.world[fighter].mobile().is_some_and(|mobile| mobile.winding_up.is_none());
    if is_due && is_free && is_of_the_floor(&game.world, fighter) {
        phases::turn_on(game, fighter, quarry);
    }
}

pub(super) fn note_death(game: &mut Game, slain: CharId) {
    let Some(twist) = game.world.room_of(slain).twist().cloned() else { return };
    if !is_of_the_floor(&game.world, slain) {
        return;
    }
    let room = game.world[slain].room();
    if let Some(burst) = &twist.burst {
        wound_players(game, room, burst.percent, &burst.line);
    }
    if let Some(rally) = &twist.rally {
        rally_others(game, slain, rally);
    }
}

fn share_of_health(world: &World, who: CharId, percent: u32) -> i32 {
    (i64::from(world[who].max_vitals().hp) * i64::from(percent) / 100).max(1) as i32
}

/// It never takes the last hit point, so nobody dies in the middle of another's death, or with no foe to flee.
fn wound_players(game: &mut Game, room: RoomId, percent: u32, line: &str) {
    for who in game.world[room].people().to_vec() {
        if !game.world[who].is_player() {
            continue;
        }
        let damage = share_of_health(&game.world, who, percent).min(game.world[who].vitals.hp - 1);
        game.world[who].vitals.hp -= damage;
        game.world.touch(who);
        body::start_regenerating(game, who);
        let line = Markup::line(line).styled(Style::Bad);
        game.tell(who, line.and(Style::Faint.on(format!(" [{damage}]"))));
    }
}

fn rally_others(game: &mut Game, slain: CharId, rally: &Toll) {
    let room = game.world[slain].room();
    let is_fellow = |&other: &CharId| other != slain && is_of_the_floor(&game.world, other);
    let fellows: Vec<CharId> = game.world[room].people().iter().copied().filter(is_fellow).collect();
    if !fellows.is_empty() {
        game.tell_room(room, Markup::line(&rally.line).styled(Style::Notice));
    }
    for fellow in fellows {
        let gain = share_of_health(&game.world, fellow, rally.percent);
        let creature = &mut game.world[fellow];
        creature.vitals.hp = creature.vitals.hp.saturating_add(gain).min(creature.max_vitals().hp);
    }
}

pub(super) fn schedule_hazard(game: &mut Game, id: ExpeditionId) {
    let floor = &game.expedition(id).floor;
    if let Some(hazard) = floor.twist.as_ref().and_then(|twist| twist.hazard.as_ref()) {
        game.after(Span::seconds(hazard.seconds), Timer::Hazard(floor.stair()));
    }
}

/// The hazard ends once the floor is cleared.
pub fn strike_hazard(game: &mut Game, stair: RoomId) {
    let Some(id) = game.world[stair].copy().map(|copy| copy.owner) else { return };
    let Some(floor) = game.expeditions().all.get(&id).map(|expedition| &expedition.floor) else { return };
    if floor.stair() != stair || floor.is_cleared {
        return;
    }
    for room in floor.rooms.clone() {
        if let Some(hazard) = game.world[room].twist().and_then(|twist| twist.hazard.clone()) {
            wound_players(game, room, hazard.percent, &hazard.line);
        }
    }
    schedule_hazard(game, id);
}

/// All that a twist does, so that no player has to guess it from the builder's words.
pub(super) fn in_numbers(world: &World, twist: &Twist) -> Table {
    let rules = world.rules();
    let hit_points = &rules.words.hit_points;
    let bonuses = |perks: &Perks, affects: &[Affect]| {
        let perks = perks.iter().map(|(perk, &amount)| rules.words.fill(&perk.describe(amount)));
        perks.chain(affects.iter().map(|&affect| rules.affect_name(affect).to_string())).collect::<Vec<_>>()
    };

    let mut them = bonuses(&twist.creatures.perks, &twist.creatures.affects);
    for (element, amount) in &twist.creatures.resist {
        let relation = if *amount < 0 { "weak to" } else { "resist" };
        them.push(format!("{relation} {element} ({amount})"));
    }
    them.extend(twist.creatures.abilities.iter().map(|ability| format!("can use {ability}")));
    if twist.packs != 100 {
        them.push(format!("{}% as many", twist.packs));
    }
    if twist.hit_points != 100 {
        them.push(format!("{}% of their {hit_points}", twist.hit_points));
    }
    them.extend(twist.target.map(|quarry| format!("keep turning on a new target: {quarry}")));
    them.extend(twist.rally.as_ref().map(|rally| format!("each death heals the rest by {}%", rally.percent)));

    let mut you = bonuses(&twist.players.perks, &twist.players.affects);
    you.extend(twist.burst.as_ref().map(|burst| format!("each kill costs {}% of your {hit_points}", burst.percent)));
    if let Some(hazard) = &twist.hazard {
        you.push(format!("lose {}% of your {hit_points} every {} seconds", hazard.percent, hazard.seconds));
    }

    let mut rooms: Vec<String> = twist.room_flags.iter().map(ToString::to_string).collect();
    if let Some(recovery) = twist.recovery {
        rooms.push(format!(
            "{hit_points} come back at {}%, and {} at {}%",
            recovery.hp, rules.words.mana, recovery.mana
        ));
    }
    Table::of_facts([("You", you.join("; ")), ("They", them.join("; ")), ("Rooms", rooms.join("; "))])
}
