//! Melee rounds. Each room with a fight keeps its own beat, so that no one pulse carries every fight.

pub mod commands;
pub mod death;
pub mod experience;
pub mod fighter;
pub mod learning;
pub mod pursuit;
pub mod ranged;

use fighter::Matchup;

use crate::area::{MobileFlag, RoomFlag};
use crate::game::core::{Game, Happening, Outcome, Scene, Timer, sight};
use crate::game::engine::magic::{affects, minions, tactics};
use crate::game::engine::{life, loot};
use crate::rules::melee::Blow;
use crate::rules::{Affect, Alignment, Attack, Position, Span};
use crate::text::Style;
use crate::world::{CharId, RoomId, Switch};

/// A wimpy mobile tries to run below this share of its health.
const COWARDS_PERCENT: i32 = 25;

pub fn must_not_be_peaceful(world: &crate::world::World, id: CharId) -> Outcome {
    if world.room_of(id).has(RoomFlag::Peaceful) {
        refuse!("That place is peaceful. Nobody can fight there.")
    } else {
        Ok(())
    }
}

/// For a fight that nobody ordered: one that cannot be fought back must not start it.
pub fn is_fair_fight(game: &Game, one: CharId, other: CharId) -> bool {
    may_attack(game, one, other).is_ok() && may_attack(game, other, one).is_ok()
}

pub fn may_attack(game: &Game, attacker: CharId, victim: CharId) -> Outcome {
    let other = &game.world[victim];
    let is_protected_keeper =
        || game.world.atlas.shops.iter().any(|shop| shop.keeper == other.vnum() && !shop.may_be_fought);
    let [mine, theirs] = [attacker, victim].map(|id| minions::master_or_self(&game.world, id));
    if mine == theirs {
        refuse!("You decide against it.");
    }
    [attacker, victim].into_iter().try_for_each(|id| must_not_be_peaceful(&game.world, id))?;
    if let Some(puppeteer) = game.puppeteer_of(attacker) {
        crate::game::core::reach::must_outrank(game, puppeteer, victim)?;
    }
    if other
        .player_flags()
        .is_some_and(|flags| flags.frozen_by.is_some() || (flags.nohassle && other.fighting.is_none()))
    {
        refuse!("{} is out of your reach.", other.name());
    } else if game.world[mine].is_player() && game.world[theirs].is_player() && !game.settings.game.player_killing {
        refuse!("Players cannot attack each other in this game.");
    } else if other.flagged(MobileFlag::Protected) || (!other.is_player() && is_protected_keeper()) {
        refuse!("{} is under protection, and cannot be attacked.", other.name());
    }
    Ok(())
}

/// Starts a fight. In a quiet room its first round is now, and the attacker strikes first.
pub fn attack(game: &mut Game, attacker: CharId, victim: CharId) {
    let room = game.world[attacker].room();
    let is_quiet = !game.timers.is_set(Timer::Round(room));
    Scene::of(attacker).target(victim).show_three(game, "You attack $N!", "$n attacks you!", "$n attacks $N!");
    game.world[attacker].fighting = Some(victim);
    engage(game, attacker, victim);
    if is_quiet {
        round(game, room, Some(attacker));
    }
}

/// Sets two in one room fighting each other, unless they have foes already.
pub fn engage(game: &mut Game, attacker: CharId, victim: CharId) {
    for (fighter, foe) in [(attacker, victim), (victim, attacker)] {
        game.announce(Happening::Engaging { fighter, foe });
        loot::stake(game, fighter, foe);
        affects::break_cover(game, fighter);

        affects::end(game, fighter, |timed| timed.gives.contains(Affect::Sleep));

        let character = &mut game.world[fighter];
        character.fighting = character.fighting.or(Some(foe));
        character.posture = Position::Standing;
    }
    game.after(Span::ROUND, Timer::Round(game.world[attacker].room()));
}

pub fn round(game: &mut Game, room: RoomId, first: Option<CharId>) {
    let people = game.world[room].people().iter().copied().filter(|&id| game.world[id].fighting.is_some());
    let mut fighters: Vec<CharId> = people.collect();
    if fighters.is_empty() {
        return;
    }
    game.after(Span::ROUND, Timer::Round(room));
    fighters.sort_by_key(|&id| Some(id) != first);
    for fighter in fighters {
        // An earlier blow of this round may have killed it or put it to flight.
        if let Some(foe) =
            game.world.character(fighter).filter(|character| character.room() == room).and_then(|c| c.fighting)
        {
            game.announce(Happening::Fighting { fighter, foe });
            take_turn(game, fighter, foe);
        }
    }
    join_in(game, room);
}

/// Helpers come to the aid of mobiles, and followers to that of their leaders.
fn join_in(game: &mut Game, room: RoomId) {
    for idler in game.world[room].people().to_vec() {
        let (world, character) = (&game.world, &game.world[idler]);
        let is_free = character.position() == Position::Standing;
        let is_minion = character.is_under(Affect::Charm);
        let friend = if character.flagged(MobileFlag::Helper) && is_free && !is_minion {
            // A town guard does not die for a stray cur.
            let is_kindred =
                |id: CharId| (world[id].alignment.value() - character.alignment.value()).abs() <= Alignment::LIMIT;
            let needs_help = |&id: &CharId| {
                !world[id].is_player() && is_kindred(id) && world[id].fighting.is_some_and(|foe| world[foe].is_player())
            };
            world[room].people().iter().copied().find(needs_help)
        } else {
            character.leader.filter(|leader| {
                is_free && (is_minion || character.wants(Switch::Autoassist)) && world[room].people().contains(leader)
            })
        };
        let Some((friend, foe)) = friend.and_then(|friend| Some((friend, world[friend].fighting?))) else { continue };
        if sight::sees(world, idler, foe) && may_attack(game, idler, foe).is_ok() {
            come_to_aid(game, idler, friend, foe);
        }
    }
}

fn come_to_aid(game: &mut Game, helper: CharId, friend: CharId, foe: CharId) {
    Scene::of(helper).target(friend).show_three(
        game,
        "You come to $N's aid!",
        "$n comes to your aid!",
        "$n comes to $N's aid!",
    );
    game.world[helper].fighting = Some(foe);
    engage(game, helper, foe);
}

fn take_turn(game: &mut Game, attacker: CharId, victim: CharId) {
    if game.world.now < game.world[attacker].next_blow_at || tactics::mobiles_turn(game, attacker, victim) {
        return;
    }
    let matchup = Matchup::new(&game.world, attacker, victim);
    let skill = fighter::skill_for(fighter::melee_weapon(&game.world, attacker));
    for _ in 0..matchup.blows_this_round(&mut game.random) {
        if game.world[attacker].fighting == Some(victim) {
            let blow = matchup.blow(&mut game.random);
            learning::from_blow(game, attacker, victim, skill, blow.damage() > 0);
            land(game, attacker, victim, blow, fighter::attack_of(&game.world, attacker));
        }
    }
}

/// Tells of a blow and deals its damage.
pub fn land(game: &mut Game, attacker: CharId, victim: CharId, blow: Blow, attack: Attack) {
    let scene = Scene::of(attacker).target(victim);
    let damage = match blow {
        Blow::Miss => return scene.show_three(game, "You miss $N.", "$n misses you.", "$n misses $N."),
        Blow::Block => {
            return scene.show_three(
                game,
                "$N blocks your blow.",
                "You block a blow from $n.",
                "$N blocks a blow from $n.",
            );
        }
        Blow::Hit(damage) => damage,
    };
    let force = match i64::from(damage) * 100 / i64::from(game.world[victim].max_vitals().hp) {
        ..3 => " lightly.",
        3..20 => ".",
        20..40 => " hard.",
        _ => " very hard!",
    };
    let (verb, verbs, ending) = (attack.to_string(), attack.third_person(), format!("{force} [{damage}]"));
    scene.texts(&verb, &ending).style(Style::Item).tell(game, attacker, "You $t $N$T");
    scene.texts(&verbs, &ending).style(Style::Bad).tell(game, victim, "$n $t you$T");
    scene.texts(&verbs, force).tell_room(game, "$n $t $N$T");
    hurt(game, Some(attacker), victim, damage);
}

fn take_note(game: &mut Game, attacker: CharId, victim: CharId, damage: u64) {
    if let Some(stake) = loot::stake(game, victim, attacker) {
        stake.effort.received += damage;
    }
    let Some(stake) = loot::stake(game, attacker, victim) else { return };
    stake.effort.given += damage;
    let name = stake.player.clone();
    if let Some(mobile) = game.world[victim]
        .mobile_mut()
        .filter(|mobile| mobile.proto.has(MobileFlag::Memory) && !mobile.grudges.contains(&name))
    {
        mobile.grudges.push(name);
    }
}

/// All damage ends here. Afterwards the victim may be dead, or in another room.
pub fn hurt(game: &mut Game, attacker: Option<CharId>, victim: CharId, damage: i32) {
    let damage = match attacker {
        Some(attacker) => game.adjust_damage(attacker, victim, damage),
        None => damage,
    };
    let dealt = damage.min(game.world[victim].vitals.hp);
    game.world[victim].vitals.hp -= dealt;
    game.world.touch(victim);
    if let Some(attacker) = attacker {
        game.world[victim].last_hurt_by = Some(attacker);
        take_note(game, attacker, victim, dealt as u64);
    }
    if game.world[victim].vitals.hp == 0 {
        if !game.delays_death(victim, attacker) {
            death::die(game, victim, attacker);
        }
        return;
    }
    life::body::start_mending(game, victim);
    affects::end(game, victim, |timed| timed.gives.contains(Affect::Sleep));
    let character = &game.world[victim];
    let loses_nerve = match character.player() {
        Some(player) => character.vitals.hp < player.preferences.wimpy,
        None => character.flagged(MobileFlag::Wimpy) && character.health_percent() < COWARDS_PERCENT,
    };
    if loses_nerve
        && character.fighting.is_some()
        && character.ready_at <= game.world.now
        && !game.delays_flight(victim)
    {
        let outcome = commands::flee(game, victim, ());
        game.report(victim, outcome);
    }
}
