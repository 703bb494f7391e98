//! Shooting with bows, crossbows and thrown weapons.

use nom::Parser;
use nom::combinator::opt;

use super::fighter::{self, Matchup, Swing, WeaponInUse};
use super::narration::{self, Cause, Wound};
use super::{engage, hurt, learning, may_attack, pursuit};
use crate::area::{MobileFlag, Range};
use crate::command::{Parse, Pick, pick};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, Refusal, Scene, find, sight};
use crate::game::engine::magic::affects;
use crate::game::engine::things::{ammunition, limits, spill, wear};
use crate::rules::melee::Blow;
use crate::rules::{Attack, Direction, Named, Perk, Slot, Span, plus_percent, range};
use crate::text::Style;
use crate::world::{CharId, ItemId, RoomId, World};

/// The first shot at a creature that expects nothing does this many times the damage.
const SURPRISE_FACTOR: f64 = 3.0;

/// A bow, a crossbow or a throwing weapon.
struct RangedWeapon {
    item: ItemId,
    range: Range,
    attack: Attack,
}

impl RangedWeapon {
    fn of(world: &World, item: ItemId) -> Option<RangedWeapon> {
        let stats = world[item].proto.weapon()?;
        Some(RangedWeapon { item, range: stats.range.clone()?, attack: stats.attack.clone() })
    }

    fn is_thrown(&self) -> bool {
        self.range.ammo.is_none()
    }
}

/// Who is shot at, and where they are from the shooter.
#[derive(Clone, Copy)]
struct Target {
    who: CharId,
    /// There is no direction to a target in the shooter's own room.
    way: Option<Direction>,
    /// The distance is counted in rooms.
    distance: u32,
}

impl Target {
    fn in_same_room(who: CharId) -> Target {
        Target { who, way: None, distance: 0 }
    }
}

/// Parses a target and a direction. The last of several words is taken as a direction if it names one.
pub fn grammar(input: &str) -> Parse<'_, (Option<Pick<'_>>, Option<Direction>)> {
    let (rest, mut target) = opt(pick).parse(input)?;
    let way = target.as_mut().and_then(take_direction);
    Ok((rest, (target, way)))
}

fn take_direction(pick: &mut Pick) -> Option<Direction> {
    let [_, .., last] = pick.words[..] else { return None };
    let way = Direction::from_typed(last)?;
    pick.words.pop();
    Some(way)
}

/// The commands `shoot` and `throw`. With `throws`, a wielded bow is passed over.
pub fn shoot(game: &mut Game, me: CharId, throws: bool, (pick, way): (Option<Pick>, Option<Direction>)) -> Outcome {
    let weapon = if throws { weapon_to_throw(&game.world, me)? } else { weapon_to_shoot(&game.world, me)? };
    let missile = find_missile(&game.world, me, &weapon)?;
    limits::may_part_with(game, missile)?;
    wear::may_use(&game.world, me, &game.world[missile].proto)?;

    let target = match pick {
        Some(mut pick) => {
            keep_only_target_words(&game.world, &mut pick, weapon.item);
            find_target(game, me, &pick, way)?
        }
        None => {
            let foe = game.world[me].fighting.ok_or("Shoot at what? As in 'shoot gull' or 'shoot gull north'.")?;
            Target::in_same_room(foe)
        }
    };
    may_attack(game, me, target.who)?;
    must_have_clear_shot(&game.world, me, &weapon.range, target)?;
    if missile == weapon.item {
        may_throw(game, me, missile, target)?;
    }
    fire(game, me, &weapon, missile, target);
    Ok(())
}

/// Asks the scripts of a weapon that is about to leave its owner's hand. They may do away with the target.
fn may_throw(game: &mut Game, me: CharId, weapon: ItemId, target: Target) -> Outcome {
    let room = game.world[target.who].room();
    wear::may_come_off(game, me, weapon)?;
    game.may_act(me, Act::LetGo(weapon))?;
    if game.world.character(target.who).is_none_or(|character| character.room() != room) {
        return Err(Refusal::Silent);
    }
    Ok(())
}

/// How many rooms off the player could shoot, if they have anything to shoot with.
pub fn reach(world: &World, me: CharId) -> Option<u32> {
    weapon_to_shoot(world, me).ok().map(|weapon| weapon.range.max)
}

fn weapon_to_shoot(world: &World, me: CharId) -> Outcome<RangedWeapon> {
    let weapon = wielded_ranged_weapon(world, me).or_else(|| carried_throwing_weapon(world, me));
    let has_bow = world[me].carried().iter().any(|&item| RangedWeapon::of(world, item).is_some());
    match weapon {
        Some(weapon) => Ok(weapon),
        None if has_bow => refuse!("You need to wield a weapon that shoots. 'swap' takes up the one that you carry."),
        None => refuse!("You need to wield a weapon that shoots, or to carry one made for throwing."),
    }
}

fn weapon_to_throw(world: &World, me: CharId) -> Outcome<RangedWeapon> {
    let wielded = wielded_ranged_weapon(world, me).filter(RangedWeapon::is_thrown);
    let weapon = wielded.or_else(|| carried_throwing_weapon(world, me));
    weapon.ok_or_else(|| "You carry nothing made for throwing.".into())
}

fn wielded_ranged_weapon(world: &World, me: CharId) -> Option<RangedWeapon> {
    RangedWeapon::of(world, world[me].wearing(Slot::Wield)?)
}

pub fn wields_launcher(world: &World, me: CharId) -> bool {
    wielded_ranged_weapon(world, me).is_some()
}

fn carried_throwing_weapon(world: &World, me: CharId) -> Option<RangedWeapon> {
    find::newest_first(world[me].carried())
        .filter_map(|item| RangedWeapon::of(world, item))
        .find(|weapon| weapon.is_thrown() && wear::may_use(world, me, &world[weapon.item].proto).is_ok())
}

/// Finds what flies, which is one from a bundle of ammunition or else the weapon itself.
fn find_missile(world: &World, me: CharId, weapon: &RangedWeapon) -> Outcome<ItemId> {
    let Some(kind) = &weapon.range.ammo else { return Ok(weapon.item) };
    let fits = |&item: &ItemId| world[item].proto.ammo().is_some_and(|ammo| ammo.kind == *kind);
    let bundles = world[me].belongings().filter(fits);
    // The shooter's own bundles come before a party's, and the smallest comes first.
    let bundle = bundles.min_by_key(|&item| (world[item].pool().is_some(), world[item].uses));
    bundle.ok_or_else(|| format!("You have no {kind}s.").into())
}

/// Drops the weapon's name and the "at" from a command such as "throw dart at worm".
fn keep_only_target_words(world: &World, pick: &mut Pick, weapon: ItemId) {
    if pick.words.len() > 1 && Pick::first(pick.words[0]).matches(&world[weapon].proto.keywords, "") {
        pick.words.remove(0);
    }
    pick.words.retain(|word| !word.eq_ignore_ascii_case("at"));
}

/// Finds the nearest character that is meant, in the direction given or else in any.
fn find_target(game: &Game, me: CharId, pick: &Pick, way: Option<Direction>) -> Outcome<Target> {
    if way.is_none()
        && let Ok(who) = game.find_person(me, pick)
    {
        return Ok(Target::in_same_room(who));
    }
    let ways = Direction::ALL.iter().copied().filter(|&other| way.is_none_or(|way| way == other));
    let in_sight = ways.filter_map(|way| find_target_along(game, me, pick, way));
    let Some(nearest) = in_sight.min_by_key(|target| target.distance) else {
        refuse!(
            "You have no clear shot at any '{pick}'. A closed door or darkness stops a shot; \
             'scan' shows what is in sight."
        );
    };
    Ok(nearest)
}

/// Searches a straight line of rooms. A shut door or darkness ends it, as does coming back to the start.
fn find_target_along(game: &Game, me: CharId, pick: &Pick, way: Direction) -> Option<Target> {
    let world = &game.world;
    let start = world[me].room();
    let mut room = start;
    for distance in 1..=range::LONGEST {
        room = world.open_way(room, way)?;
        if room == start || !sight::sees_in(world, me, room) {
            return None;
        }
        let people = world[room].people().iter().rev().copied();
        if let Some(who) = game.person_among(me, pick, people) {
            return Some(Target { who, way: Some(way), distance });
        }
    }
    None
}

fn must_have_clear_shot(world: &World, me: CharId, range: &Range, target: Target) -> Outcome {
    let name = world[target.who].name();
    let distance = target.distance;
    if range::factor(distance, range.min, range.max) == 0.0 {
        refuse!("{name} is {distance} rooms off, and a shot is spent at {}. Get closer.", range.max);
    }
    if distance == 0 {
        return Ok(());
    }
    if world[me].fighting.is_some() {
        refuse!("You cannot take aim at a distance in the middle of a fight.");
    }
    if world[target.who].mobile().is_some_and(|mobile| mobile.covered_until > world.now) {
        refuse!("{name} has taken cover. You will have to go there.");
    }
    Ok(())
}

fn fire(game: &mut Game, me: CharId, weapon: &RangedWeapon, missile: ItemId, target: Target) {
    let is_surprise = is_surprise(&game.world, target);
    let swing = roll_shot(game, me, weapon, missile, target);
    let swing = if is_surprise { swing.times(SURPRISE_FACTOR) } else { swing };
    let skill = fighter::skill_for(&game.world, WeaponInUse::of(&game.world[weapon.item].proto));
    game.delay(me, Span::ROUND);
    let now = game.world.now;
    game.world[me].hold_blows(Span::ROUND, now);
    affects::break_cover(game, me);

    if is_surprise {
        Scene::of(me).target(target.who).style(Style::Good).tell(game, me, "$N has not seen you. You take your time.");
    }
    narrate_shot(game, me, weapon, target, swing);
    if target.distance < weapon.range.min {
        game.tell(me, Style::Faint.on("It is too close for a shot to do much. 'swap' takes up a hand weapon."));
    }
    // Nobody loses anything in a duel.
    if !game.is_duelling(me) {
        if missile == weapon.item {
            Scene::of(me).target(target.who).item(missile).tell(game, me, "$p falls at $N's feet.");
        }
        spend_missile(game, missile, game.world[target.who].room());
    }

    match target.way {
        None => engage(game, me, target.who),
        Some(way) => pursuit::react_to_shot(game, target.who, me, way),
    }
    learning::from_blow(game, me, target.who, &skill, swing.blow);
    if is_surprise && swing.blow.damage() > 0 {
        learning::teach(game, me, target.who, &skill, learning::LESSONS_A_SURPRISE_SHOT);
    }
    hurt(game, Some(me), target.who, swing.blow.damage());
}

/// Whether the shot comes from afar, at a creature that is unhurt and about its own business.
fn is_surprise(world: &World, target: Target) -> bool {
    let victim = &world[target.who];
    let is_idle = victim.fighting.is_none() && victim.mobile().is_some_and(|mobile| mobile.pursuit.is_none());
    target.distance > 0 && is_idle && victim.health_percent() == 100 && !victim.flagged(MobileFlag::Aware)
}

/// The damage of the weapon and that of its ammunition add up.
fn roll_shot(game: &mut Game, me: CharId, weapon: &RangedWeapon, missile: ItemId, target: Target) -> Swing {
    let world = &game.world;
    let mut shooter = fighter::armed_with(world, me, WeaponInUse::of(&world[weapon.item].proto));
    if let Some(ammo) = world[missile].proto.ammo() {
        shooter.damroll += f64::from(ammo.damage.roll(&mut game.random));
    }
    let matchup = Matchup::with_fighter(world, me, shooter, target.who);
    let range_factor = range::factor(target.distance, weapon.range.min, weapon.range.max);
    matchup.swing(&mut game.random).times(range_factor * plus_percent(world[me].perk(Perk::Archery)))
}

fn narrate_shot(game: &mut Game, me: CharId, weapon: &RangedWeapon, target: Target, swing: Swing) {
    let towards = target.way.map(|way| format!(" {}", way.whereabouts())).unwrap_or_default();
    let from = target.way.map(|way| format!(" from {}", way.opposite().origin())).unwrap_or_default();
    if let Blow::Hit(damage) = swing.blow {
        let cause = Cause::Shot { attack: &weapon.attack, towards: &towards, from: &from };
        narration::wound(game, me, target.who, &Wound { cause, damage, is_critical: swing.is_critical, remark: None });
    } else {
        let scene = Scene::of(me).target(target.who);
        let result = if swing.blow == Blow::Miss { "misses" } else { "glances off" };
        scene.texts(&towards, result).tell(game, me, "You let fly at $N$t. Your shot $T.");
        scene.text(&towards).routine().tell_room(game, "$n lets fly at $N$t.");
        scene.texts(&from, result).style(Style::Bad).tell(game, target.who, "$n shoots at you$t. The shot $T.");
    }
    if target.way.is_some() {
        Scene::of(target.who).text(&from).tell_room(game, "A shot flies in$t at $n.");
    }
}

/// A thrown weapon always ends up at `landing`. A piece of ammunition does so only sometimes.
fn spend_missile(game: &mut Game, missile: ItemId, landing: RoomId) {
    let item = &game.world[missile];
    match item.uses {
        Some(count) if item.proto.ammo().is_some() => ammunition::spend(game, missile, count, landing),
        _ => spill::onto_floor(game, vec![missile], landing),
    }
}
