//! `shoot`: bows, crossbows and thrown weapons.

use nom::Parser;
use nom::combinator::opt;

use super::fighter::{self, Matchup};
use super::{engage, hurt, learning, may_attack, pursuit};
use crate::area::Range;
use crate::command::{Parse, Pick, pick};
use crate::game::core::{Game, Outcome, Scene, find, sight};
use crate::game::engine::magic::affects;
use crate::game::engine::things::{limits, wear};
use crate::rules::melee::{Blow, Fighter};
use crate::rules::{Direction, Named, Skill, Slot, Span, range};
use crate::text::Style;
use crate::world::{CharId, ItemId, Place, World};

const RECOVERED_PERCENT: u32 = 50;

/// A last word that names a direction is taken as one.
pub fn grammar(input: &str) -> Parse<'_, (Option<Pick<'_>>, Option<Direction>)> {
    let (rest, mut target) = opt(pick).parse(input)?;
    let way =
        target.as_ref().filter(|pick| pick.words.len() > 1).and_then(|pick| Direction::from_typed(pick.words.last()?));
    target.iter_mut().filter(|_| way.is_some()).for_each(|pick| pick.words.truncate(pick.words.len() - 1));
    Ok((rest, (target, way)))
}

/// The weapon, its range, and what flies: a bundle of ammunition, or the weapon itself.
fn armament(game: &Game, me: CharId, throws: bool) -> Outcome<(ItemId, Range, ItemId)> {
    let world = &game.world;
    let ranged = |item: ItemId| Some((item, world[item].proto.weapon()?.range.clone()?));
    let spare = |&(item, ref range): &(ItemId, Range)| {
        range.ammo.is_none() && wear::may_use(world, me, &world[item].proto).is_ok()
    };
    let wielded = world[me].wearing(Slot::Wield).and_then(ranged).filter(|(_, range)| !throws || range.ammo.is_none());
    let found = wielded.or_else(|| find::newest_first(world[me].carried()).filter_map(ranged).find(spare));
    let (weapon, range) = found.ok_or(if throws {
        "You carry nothing made for throwing."
    } else {
        "You need to wield a bow, or to carry something made for throwing."
    })?;
    let missile = match &range.ammo {
        None => weapon,
        Some(kind) => {
            let fitting =
                world[me].belongings().filter(|&item| world[item].proto.ammo().is_some_and(|ammo| ammo.kind == *kind));
            fitting
                .min_by_key(|&item| (world[item].pool().is_some(), world[item].uses))
                .ok_or_else(|| format!("You have no {kind}s."))?
        }
    };
    limits::may_part_with(game, missile)?;
    Ok((weapon, range, missile))
}

/// The nearest that is meant, with its direction and distance. A shut door or darkness ends a line.
fn sight_target(
    game: &Game,
    me: CharId,
    pick: &Pick,
    way: Option<Direction>,
) -> Outcome<(CharId, Option<Direction>, u32)> {
    if let (None, Ok(here)) = (way, game.find_person(me, pick)) {
        return Ok((here, None, 0));
    }
    let world = &game.world;
    let along = |way: Direction| {
        let rooms = std::iter::successors(world.open_way(world[me].room(), way), |&room| world.open_way(room, way));
        let mut lit = (1..=range::LONGEST)
            .zip(rooms)
            .take_while(|&(_, room)| room != world[me].room() && sight::sees_in(world, me, room));
        lit.find_map(|(distance, room)| {
            Some((game.person_among(me, pick, world[room].people().iter().rev().copied())?, Some(way), distance))
        })
    };
    let ways = Direction::ALL.iter().copied().filter(|&other| way.is_none_or(|way| way == other));
    ways.filter_map(along).min_by_key(|&(.., distance)| distance).ok_or_else(|| {
        format!("You have no clear shot at any '{pick}'. A closed door or darkness stops a shot; 'scan' shows what is in sight.").into()
    })
}

pub fn shoot(game: &mut Game, me: CharId, throws: bool, (mut pick, way): (Option<Pick>, Option<Direction>)) -> Outcome {
    let (weapon, range, missile) = armament(game, me, throws)?;
    // "throw dart at worm" names the weapon first.
    if let Some(pick) = pick.as_mut().filter(|pick| {
        pick.words.len() > 1 && Pick::first(pick.words[0]).matches(&game.world[weapon].proto.keywords, "")
    }) {
        pick.words.remove(0);
    }
    pick.iter_mut().for_each(|pick| pick.words.retain(|word| !word.eq_ignore_ascii_case("at")));
    let (target, way, distance) = match pick {
        Some(pick) => sight_target(game, me, &pick, way)?,
        None => (game.world[me].fighting.ok_or("Shoot at what? As in 'shoot gull' or 'shoot gull north'.")?, None, 0),
    };
    may_attack(game, me, target)?;
    let (name, factor) = (game.world[target].name(), range::factor(distance, range.min, range.max));
    if factor == 0.0 {
        refuse!("{name} is {distance} rooms off, and a shot is spent at {}. Get closer.", range.max);
    } else if distance > 0 && game.world[me].fighting.is_some() {
        refuse!("You cannot take aim at a distance in the middle of a fight.");
    } else if distance > 0 && game.world[target].mobile().is_some_and(|mobile| mobile.covered_until > game.world.now) {
        refuse!("{name} has taken cover. You will have to go there.");
    }

    let blow = Matchup::with(&game.world, me, shooter(&game.world, me, weapon, missile, &mut game.random), target)
        .blow(&mut game.random)
        .times(factor);
    game.delay(me, Span::ROUND);
    let now = game.world.now;
    game.world[me].hold_blows(Span::ROUND, now);
    affects::break_cover(game, me);
    narrate(game, Scene::of(me).target(target).item(weapon), [me, target], way, blow);
    if distance < range.min {
        game.tell(me, Style::Faint.on("It is too close for a shot to do much. Wield a hand weapon."));
    }
    if missile == weapon {
        Scene::of(me).target(target).item(missile).tell(game, me, "$p falls at $N's feet.");
    }
    spend(game, missile, Place::Floor(game.world[target].room()));
    match way {
        None => engage(game, me, target),
        Some(way) => pursuit::answer_shot(game, target, me, way),
    }
    learning::from_blow(game, me, target, Skill::Range, blow.damage() > 0);
    hurt(game, Some(me), target, blow.damage());
    Ok(())
}

/// The launcher and the arrow add up.
fn shooter(world: &World, me: CharId, weapon: ItemId, missile: ItemId, random: &mut crate::rules::Random) -> Fighter {
    let proto = &world[weapon].proto;
    let fighter = fighter::armed_with(world, me, proto.weapon().map(|weapon| (&**proto, weapon)));
    Fighter {
        damroll: fighter.damroll + f64::from(world[missile].proto.ammo().map_or(0, |ammo| ammo.damage.roll(random))),
        ..fighter
    }
}

fn narrate(game: &mut Game, scene: Scene, [me, target]: [CharId; 2], way: Option<Direction>, blow: Blow) {
    let result = match blow {
        Blow::Miss => "misses.".into(),
        Blow::Block => "glances off.".into(),
        Blow::Hit(damage) => format!("hits! [{damage}]"),
    };
    let [towards, from] = way.map_or(Default::default(), |way| {
        [format!(" {}", way.whereabouts()), format!(" from {}", way.opposite().origin())]
    });
    scene.texts(&towards, &result).tell(game, me, "You let fly at $N$t. Your shot $T");
    scene.text(&towards).tell_room(game, "$n lets fly at $N$t.");
    scene.texts(&from, &result).style(Style::Bad).tell(game, target, "$n shoots at you$t, and $T");
    if way.is_some() {
        Scene::of(target).text(&from).tell_room(game, "A shot flies in$t at $n.");
    }
}

/// A thrown weapon lands there. Of ammunition, some can be picked up again.
fn spend(game: &mut Game, missile: ItemId, lands: Place) {
    let Some(left) = game.world[missile].uses.filter(|_| game.world[missile].proto.ammo().is_some()) else {
        return game.world.move_item(missile, lands);
    };
    let proto = game.world[missile].proto.clone();
    game.world.item_mut(missile).uses = Some(left.saturating_sub(1));
    if left <= 1 {
        game.world.destroy_item(missile);
    }
    if game.chance(RECOVERED_PERCENT) {
        let spent = game.world.create_object(&proto, lands);
        game.world.claim(spent);
        game.world.item_mut(spent).uses = Some(1);
        bundle(game, spent);
    }
}

/// Adds loose ammunition to a like bundle in the same place, if that has room.
pub fn bundle(game: &mut Game, loose: ItemId) {
    let world = &game.world;
    let (Some(ammo), Some(count), None) = (world[loose].proto.ammo(), world[loose].uses, world[loose].pool()) else {
        return;
    };
    let beside = match world[loose].place() {
        Place::Floor(room) => world[room].items(),
        Place::Carried(bearer) => world[bearer].carried(),
        _ => &[],
    };
    let has_room = |&other: &ItemId| {
        let item = &world[other];
        other != loose
            && item.vnum() == world[loose].vnum()
            && item.is_claimed()
            && item.pool().is_none()
            && item.uses.is_some_and(|has| has + count <= ammo.count)
    };
    if let Some(other) = beside.iter().copied().find(has_room) {
        game.world.item_mut(other).uses = game.world[other].uses.map(|has| has + count);
        game.world.destroy_item(loose);
    }
}
