//! Starting fights, and melee rounds.
//!
//! Each room with a fight has its own timer, so that no one pulse carries every fight.

mod blows;
pub mod commands;
mod condensed;
pub mod consider;
mod damage;
pub mod death;
mod earnings;
pub mod experience;
pub mod fighter;
pub mod learning;
pub mod narration;
pub mod openings;
pub mod phases;
pub mod pursuit;
pub mod ranged;
pub mod warnings;
mod weapon_flags;

pub use blows::land;
pub use damage::hurt;

use crate::area::{MobileFlag, RoomFlag};
use crate::game::core::{Feature, Game, Happening, Outcome, Scene, Timer, reach, sight};
use crate::game::engine::loot;
use crate::game::engine::magic::{affects, minions, tactics};
use crate::rules::{Affect, Alignment, Perk, Position, Span};
use crate::world::{CharId, RoomId, Switch, World};

pub const FEATURE: Feature = Feature { name: "combat", hears: Some(hear), ..Feature::NONE };

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Dying(who) | Happening::Vanishing(who) => phases::reset(game, who),
        Happening::Moving { who, .. } if game.world[who].fighting.is_some() => condensed::report_to(game, who),
        _ => {}
    }
}

pub fn must_not_be_peaceful(world: &World, id: CharId) -> Outcome {
    if world.room_of(id).has(RoomFlag::Peaceful) {
        refuse!("That place is peaceful. Nobody can fight there.");
    }
    Ok(())
}

/// Whether each may attack the other. One who cannot be fought back must not start a fight that nobody ordered.
pub fn is_fair_fight(game: &Game, one: CharId, other: CharId) -> bool {
    // An attack ends a duel, and frees the duellist to fight back.
    let will_be_free = game.is_duelling(other) && !is_protected(&game.world, one);
    may_attack(game, one, other).is_ok() && (will_be_free || may_attack(game, other, one).is_ok())
}

pub fn may_attack(game: &Game, attacker: CharId, victim: CharId) -> Outcome {
    let world = &game.world;
    let attackers_master = minions::master_or_self(world, attacker);
    let victims_master = minions::master_or_self(world, victim);
    if attackers_master == victims_master {
        refuse!("You decide against it.");
    }
    if let Some(verdict) = game.judge_attack(attacker, victim) {
        return verdict;
    }
    must_not_be_peaceful(world, attacker)?;
    must_not_be_peaceful(world, victim)?;
    if let Some(puppeteer) = game.puppeteer_of(attacker) {
        reach::must_outrank(game, puppeteer, victim)?;
    }
    reach::must_be_within_ceiling(game, victim)?;
    if is_out_of_reach(world, victim) {
        refuse!("{} is out of your reach.", world[victim].name());
    }
    let is_between_players = world[attackers_master].is_player() && world[victims_master].is_player();
    if is_between_players && !game.settings.game.player_killing {
        refuse!("Players cannot attack each other in this game. A 'duel' needs both to agree.");
    }
    if is_protected(world, victim) {
        refuse!("{} is under protection, and cannot be attacked.", world[victim].name());
    }
    Ok(())
}

/// Whether this is a player who is frozen, or who has `nohassle` on and is not in a fight.
fn is_out_of_reach(world: &World, id: CharId) -> bool {
    let Some(flags) = world[id].player_flags() else { return false };
    flags.frozen_by.is_some() || (flags.nohassle && world[id].fighting.is_none())
}

/// Whether this is a mobile that nobody may ever attack, by its flag or as the keeper of a shop.
pub fn is_protected(world: &World, id: CharId) -> bool {
    let Some(mobile) = world[id].mobile() else { return false };
    !world.atlas.may_be_fought(&mobile.proto)
}

/// Starts a fight. In a quiet room its first round is now, and the attacker strikes first.
pub fn attack(game: &mut Game, attacker: CharId, victim: CharId) {
    let room = game.world[attacker].room();
    let is_quiet = !game.timers.is_set(Timer::Round(room));
    Scene::of(attacker).target(victim).show_three(game, "You attack $N!", "$n attacks you!", "$n attacks $N!");
    engage(game, attacker, victim);
    game.world[attacker].fighting = Some(victim);
    if is_quiet {
        round(game, room, Some(attacker));
    }
}

/// Sets two in one room fighting each other, unless they have foes already.
pub fn engage(game: &mut Game, attacker: CharId, victim: CharId) {
    start_fighting(game, attacker, victim);
    start_fighting(game, victim, attacker);
    game.after(Span::ROUND, Timer::Round(game.world[attacker].room()));
}

fn start_fighting(game: &mut Game, fighter: CharId, foe: CharId) {
    game.announce(Happening::Engaging { fighter, foe });
    loot::stake(game, fighter, foe);
    affects::break_cover(game, fighter);
    affects::end_sleep(game, fighter);

    let character = &mut game.world[fighter];
    if character.fighting.is_none() {
        character.fighting = Some(foe);
    }
    character.posture = Position::Standing;
    character.disturb();
}

/// Gives everyone who is fighting in the room a turn, starting with `first`.
pub fn round(game: &mut Game, room: RoomId, first: Option<CharId>) {
    let people = game.world[room].people().iter().copied();
    let mut fighters: Vec<CharId> = people.filter(|&id| game.world[id].fighting.is_some()).collect();
    if fighters.is_empty() {
        condensed::report(game, room);
        return;
    }
    game.after(Span::ROUND, Timer::Round(room));
    // The sort is stable, so the others keep their order.
    fighters.sort_by_key(|&id| Some(id) != first);
    for fighter in fighters {
        // An earlier blow of this round may have killed it or put it to flight.
        if let Some(character) = game.world.character(fighter)
            && character.room() == room
            && let Some(foe) = character.fighting
        {
            game.announce(Happening::Fighting { fighter, foe });
            take_turn(game, fighter);
        }
    }
    condensed::report(game, room);
    auto_assist(game, room);
}

fn take_turn(game: &mut Game, me: CharId) {
    // The scripts that have just heard of the turn may have ended the fight.
    if game.world[me].fighting.is_none() {
        return;
    }
    regenerate(game, me);
    phases::advance(game, me);
    if game.world.now < game.world[me].next_blow_at {
        return;
    }
    if !game.world[me].is_player() && tactics::mobiles_turn(game, me) {
        return;
    }
    let Some(foe) = game.world[me].fighting else { return };
    blows::strike_all(game, me, foe);
    if let Some(foe) = game.world.character(me).and_then(|character| character.fighting) {
        openings::maybe_slip(game, me, foe);
    }
}

fn regenerate(game: &mut Game, me: CharId) {
    let percent = game.world[me].perk(Perk::Regeneration);
    if percent > 0 {
        let most = game.world[me].max_vitals().hp;
        let gain = (i64::from(most) * i64::from(percent) / 100).max(1) as i32;
        let vitals = &mut game.world[me].vitals;
        vitals.hp = vitals.hp.saturating_add(gain).min(most);
        game.world.touch(me);
    }
}

/// Brings bystanders into the fights of their friends.
fn auto_assist(game: &mut Game, room: RoomId) {
    for bystander in game.world[room].people().to_vec() {
        let Some(friend) = friend_to_assist(game, bystander, room) else { continue };
        let Some(foe) = game.world[friend].fighting else { continue };
        if sight::sees(&game.world, bystander, foe) && may_attack(game, bystander, foe).is_ok() {
            come_to_aid(game, bystander, friend, foe);
        }
    }
}

/// A mobile with the helper flag assists other mobiles, a player their group, and a follower its leader.
fn friend_to_assist(game: &Game, bystander: CharId, room: RoomId) -> Option<CharId> {
    let world = &game.world;
    let character = &world[bystander];
    if character.position() != Position::Standing {
        return None;
    }
    let people = world[room].people();
    let is_minion = character.is_under(Affect::Charm);
    if character.flagged(MobileFlag::Helper) && !is_minion {
        return people.iter().copied().find(|&other| would_help_mobile(world, bystander, other));
    }
    if character.wants(Switch::Autoassist)
        && let Some(fellow) = fellow_in_a_fight(game, bystander)
    {
        return Some(fellow);
    }
    let leader = character.leader?;
    let is_willing = is_minion || character.wants(Switch::Autoassist);
    (is_willing && people.contains(&leader)).then_some(leader)
}

fn fellow_in_a_fight(game: &Game, me: CharId) -> Option<CharId> {
    let world = &game.world;
    let is_fighting_here = |&id: &CharId| world[id].room() == world[me].room() && world[id].fighting.is_some();
    game.group_of(me).iter().copied().find(is_fighting_here)
}

/// Only a mobile of like alignment is helped against a player, so that a town guard does not die for a stray dog.
fn would_help_mobile(world: &World, helper: CharId, other: CharId) -> bool {
    if world[other].is_player() {
        return false;
    }
    let alignment_gap = (world[other].alignment.value() - world[helper].alignment.value()).abs();
    alignment_gap <= Alignment::LIMIT && world[other].fighting.is_some_and(|foe| world[foe].is_player())
}

fn come_to_aid(game: &mut Game, helper: CharId, friend: CharId, foe: CharId) {
    let scene = Scene::of(helper).target(friend);
    scene.show_three(game, "You come to $N's aid!", "$n comes to your aid!", "$n comes to $N's aid!");
    engage(game, helper, foe);
    game.world[helper].fighting = Some(foe);
}
