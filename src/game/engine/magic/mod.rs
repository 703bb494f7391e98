//! Spells, class moves and creatures' abilities: one mechanism of costs, cooldowns, targets and effects.
//!
//! `aim` finds the target and refuses what is not allowed. Only then is anything paid, and `effects` carried out.

pub mod affects;
mod aim;
mod class_moves;
pub mod commands;
mod effects;
pub mod items;
pub mod minions;
pub mod tactics;
mod utility;

use std::sync::Arc;

use aim::Target;

use crate::area::{Aim, MobileFlag, MobileProto, Power, RoomFlag};
use crate::game::core::questions::Act;
use crate::game::core::{Feature, Game, Happening, Outcome, Scene, Thing};
use crate::game::engine::combat::fighter;
use crate::game::engine::life;
use crate::game::engine::movement::doors::Closure;
use crate::rules::{Apply, Named, Skill, Span, Stat, magic};
use crate::world::{CharId, RoomId, World};

pub const FEATURE: Feature = Feature { name: "magic", hears: Some(hear), ..Feature::NONE };

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Entered(me) => affects::resume(game, me),
        Happening::Leaving(me) => minions::release_all(game, me),
        _ => {}
    }
}

/// One use of a power.
struct Casting {
    caster: CharId,
    power: Arc<Power>,
    /// The MATK and INT of the formulas.
    skill: f64,
    wits: f64,
    save: Apply,
    /// An item's magic teaches its user nothing.
    is_own: bool,
}

fn wits(world: &World, id: CharId) -> f64 {
    let character = &world[id];
    match character.is_player() {
        true => magic::player_wits(character.stat(Stat::Int), character.level),
        false => magic::mobile_wits(character.level),
    }
}

impl Casting {
    fn own(world: &World, caster: CharId, power: &Arc<Power>) -> Casting {
        // A creature's trick goes by one's best skill, so that it is as good to a warrior as to a mage.
        let skills = if power.is_ability { Skill::ALL } else { &[Skill::Magic] };
        let learnt = world[caster]
            .player()
            .and_then(|player| skills.iter().map(|&skill| player.skill(skill).rank).max())
            .map(f64::from);
        Casting {
            caster,
            power: power.clone(),
            skill: learnt.unwrap_or_else(|| fighter::of(world, caster).atk),
            wits: wits(world, caster),
            save: power.save.unwrap_or(Apply::SaveSpell),
            is_own: true,
        }
    }
}

/// Every power that the character can use now, in the order of the data.
pub fn known(world: &World, id: CharId) -> impl Iterator<Item = &Arc<Power>> {
    let character = &world[id];
    world.atlas.powers.iter().filter(move |power| match (character.player(), character.mobile()) {
        (Some(player), _) if player.learnt.contains(&power.name) => true,
        (Some(player), _) => power.classes.get(&player.class).is_some_and(|&level| level <= character.level),
        (_, mobile) => mobile.is_some_and(|mobile| {
            let mut of_special = mobile.proto.special.into_iter().flat_map(|special| special.powers());
            mobile.proto.casts.contains(&power.name)
                || of_special.any(|&(level, name)| level <= character.level && name == power.name)
        }),
    })
}

pub fn time_to_ready(world: &World, id: CharId, power: &Power) -> Span {
    world[id].cooldowns.get(&power.name).map_or(Span(0), |ready| ready.since(world.now))
}

fn must_allow_magic(world: &World, me: CharId) -> Outcome {
    if world.room_of(me).has(RoomFlag::NoMagic) { refuse!("No magic works in this place.") } else { Ok(()) }
}

pub fn must_afford(world: &World, me: CharId, power: &Power) -> Outcome {
    let (Power { name, mana, moves, .. }, vitals, wait) = (power, world[me].vitals, time_to_ready(world, me, power));
    if wait > Span(0) {
        refuse!("You can use {name} again in {wait}.");
    } else if vitals.mana < i32::from(*mana) {
        refuse!("You need {mana} mana for {name}, and have {}. Resting brings it back.", vitals.mana);
    } else if vitals.moves < i32::from(*moves) {
        refuse!("You need {moves} moves for {name}, and have {}. Resting brings them back.", vitals.moves);
    }
    if power.is_move || power.is_ability { Ok(()) } else { must_allow_magic(world, me) }
}

fn pay(game: &mut Game, me: CharId, power: &Power) {
    let now = game.world.now;
    let character = &mut game.world[me];
    character.vitals.mana -= i32::from(power.mana);
    character.vitals.moves -= i32::from(power.moves);
    character.cooldowns.retain(|_, ready| *ready > now);
    if power.cooldown > 0 {
        let factor = character.mobile().map_or(1.0, |mobile| mobile.depth.cooldown_factor());
        let cooldown = Span((Span::seconds(power.cooldown.into()).0 as f64 * factor).round() as u64);
        character.cooldowns.insert(power.name.clone(), now + cooldown);
    }
    take_time(game, me, power.wait, !power.is_move);
    game.world.touch(me);
    life::body::start_mending(game, me);
}

fn take_time(game: &mut Game, me: CharId, rounds: u8, costs_blows: bool) {
    game.delay(me, Span::ROUND.times(rounds.into()));
    if costs_blows && game.world[me].is_player() {
        let now = game.world.now;
        game.world[me].hold_blows(Span::ROUND.times(rounds.into()), now);
    }
}

/// Uses a power that the character knows on whatever `words` pick out.
pub fn invoke(game: &mut Game, me: CharId, power: &Arc<Power>, words: Option<&str>) -> Outcome {
    must_afford(&game.world, me, power)?;
    let target = aim::find(game, me, power, words)?;
    let things: Vec<Thing> = match &target {
        Target::People(people) => people.iter().map(|&id| Thing::Person(id)).collect(),
        Target::Item(item) | Target::Lock(Closure::Lid(item)) => vec![Thing::Item(*item)],
        Target::Far(id) => vec![Thing::Person(*id)],
        Target::Pocket(id, item) => item.map(Thing::Item).into_iter().chain([Thing::Person(*id)]).collect(),
        _ => Vec::new(),
    };
    if !power.is_move {
        game.may_act(me, Act::Cast { spell: &power.name, targets: &things })?;
    }
    unleash(game, me, power, target);
    Ok(())
}

/// At no cost. A room or an object casts through a stand-in of that name, who is as strong as the target.
pub fn cast_by_script(
    game: &mut Game,
    caster: Result<CharId, (RoomId, String)>,
    power: &Arc<Power>,
    target: Option<CharId>,
) {
    let me = caster.clone().unwrap_or_else(|(room, name)| {
        let (level, room) = target.map_or((10, room), |target| (game.world[target].level, game.world[target].room()));
        let plain = MobileProto::plain(minions::CONJURED, String::new(), name, Default::default(), level);
        let proto = MobileProto { stats: game.world.atlas.balance.mobile(level), xp: Some(0), ..plain };
        game.world.create_mobile(&Arc::new(proto), room, None, &mut game.random)
    });
    let aimed = match target.filter(|_| matches!(power.aim, Aim::Foe | Aim::Friend | Aim::Myself)) {
        Some(target) => Some(Target::People(vec![target])).filter(|_| {
            !aim::would_harm(&game.world, power, target) || !game.world.room_of(target).has(RoomFlag::Peaceful)
        }),
        None => aim::find(game, me, power, None).ok(),
    };
    if let Some(aimed) = aimed {
        Scene::of(me).text(&power.name).tell_room(game, if caster.is_ok() { "$n casts $t." } else { "" });
        effects::carry_out(game, &Casting::own(&game.world, me, power), &aimed);
    }
    match game.world.character(me) {
        Some(_) if caster.is_err() => game.world.remove_character(me),
        Some(character) if character.flagged(MobileFlag::Protected) => game.world.disengage(me),
        _ => {}
    }
}

fn unleash(game: &mut Game, me: CharId, power: &Arc<Power>, target: Target) {
    pay(game, me, power);
    game.announce(Happening::PowerUsed { who: me, power: &power.name });
    if power.is_ability {
        Scene::of(me).text(&power.name).show(game, "You use $t.", "$n uses $t.");
    } else if !power.is_move {
        Scene::of(me).text(&power.name).show(game, "You cast $t.", "$n casts $t.");
    }
    effects::carry_out(game, &Casting::own(&game.world, me, power), &target);
}
