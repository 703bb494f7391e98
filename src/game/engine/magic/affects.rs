//! Effects that last a while.

use enumset::EnumSet;

use super::minions;
use crate::area::{Lasting, MobileFlag, ObjectFlag};
use crate::game::core::{Game, Outcome, Personal, Scene, Timer};
use crate::game::engine::{combat, life};
use crate::rules::{Affect, Position, Span};
use crate::text::{Style, Table, words};
use crate::world::{CharId, Place, Timed};

const BOUT_OF_POISON: Span = Span::ROUND.times(2);

/// `skill` sets the strength of a poison.
pub fn give(game: &mut Game, caster: CharId, target: CharId, source: &str, lasting: &Lasting, skill: f64) {
    let gives: EnumSet<Affect> = lasting.gives.iter().copied().collect();
    let proofs = [
        (Affect::Blind, MobileFlag::NoBlind),
        (Affect::Sleep, MobileFlag::NoSleep),
        (Affect::Charm, MobileFlag::NoCharm),
    ];
    let is_self_charm = gives.contains(Affect::Charm) && game.world[target].is_player();
    if is_self_charm
        || proofs.iter().any(|&(affect, proof)| gives.contains(affect) && game.world[target].flagged(proof))
    {
        return Scene::of(caster).target(target).text(source).tell(game, caster, "$N is proof against $t.");
    }
    if target != caster {
        Scene::of(caster).target(target).text(source).show(
            game,
            "Your $t takes hold of $N.",
            "$n's $t takes hold of $N.",
        );
    }
    game.tell(target, if lasting.hostile { Style::Bad } else { Style::Good }.on(&lasting.feels));
    let timed = Timed {
        source: source.into(),
        until: game.world.now + Span::seconds(lasting.seconds),
        gives,
        applies: lasting.applies.iter().map(|(&apply, &amount)| (apply, amount)).collect(),
        hostile: lasting.hostile,
        venom: if gives.contains(Affect::Poison) { (skill / 3.0).ceil() as i32 } else { 0 },
        caster: Some(caster).filter(|&caster| caster != target),
    };
    add(game, target, timed);
    if !gives.is_disjoint(Affect::Sleep | Affect::Charm) {
        game.world.disengage(target);
    }
    if gives.contains(Affect::Sleep) {
        game.world[target].posture = Position::Sleeping;
        Scene::of(target).tell_room(game, "$n falls asleep.");
    } else if gives.contains(Affect::Charm) {
        minions::enthral(game, caster, target);
    }
}

pub fn add(game: &mut Game, target: CharId, timed: Timed) {
    game.world[target].timed.retain(|other| other.source != timed.source);
    game.world[target].timed.push(timed);
    changed(game, target);
    resume(game, target);
}

fn changed(game: &mut Game, id: CharId) {
    game.world.refresh(id);
    game.world.touch(id);
    life::body::start_mending(game, id);
}

/// Sets the timers of whatever the character is under.
pub fn resume(game: &mut Game, id: CharId) {
    for (until, venom) in game.world[id].timed.iter().map(|timed| (timed.until, timed.venom)).collect::<Vec<_>>() {
        game.after(until.since(game.world.now), Timer::Character(id, Personal::WearOff(until)));
        if venom > 0 {
            game.after(BOUT_OF_POISON, Timer::Character(id, Personal::Poison));
        }
    }
}

/// Returns how many ended.
pub fn end(game: &mut Game, id: CharId, is_over: impl Fn(&Timed) -> bool) -> usize {
    let ended: Vec<Timed> = game.world[id].timed.extract_if(.., |timed| is_over(timed)).collect();
    if !ended.is_empty() {
        changed(game, id);
    }
    for timed in &ended {
        game.tell(id, Style::Notice.on(format!("The effect of {} ends.", timed.source)));
        if let Some(usual) =
            game.world[id].mobile().map(|mobile| mobile.proto.position).filter(|_| timed.gives.contains(Affect::Sleep))
        {
            game.world[id].posture = usual;
        }
        if timed.gives.contains(Affect::Charm) {
            minions::release(game, id);
        }
    }
    ended.len()
}

pub fn wear_off(game: &mut Game, id: CharId) {
    let now = game.world.now;
    end(game, id, |timed| timed.until <= now);
}

/// Attacking gives away the hidden and the invisible.
pub fn break_cover(game: &mut Game, id: CharId) {
    end(game, id, |timed| !timed.gives.is_disjoint(Affect::Hide | Affect::Invisible));
}

pub fn poison_by_food(game: &mut Game, me: CharId) {
    let feels = "Your stomach turns. That was poisoned!".into();
    let lasting = Lasting { seconds: 30, gives: vec![Affect::Poison], hostile: true, feels, ..Lasting::default() };
    give(game, me, me, "food poisoning", &lasting, f64::from(game.world[me].level + 4));
}

/// It kills only while whoever gave it is about.
pub fn bout_of_poison(game: &mut Game, id: CharId) {
    let Some(timed) = game.world[id].timed.iter().filter(|timed| timed.venom > 0).max_by_key(|timed| timed.venom)
    else {
        return;
    };
    let poisoner = timed.caster.filter(|caster| game.world.room_of(id).people().contains(caster));
    let damage = if poisoner.is_some() { timed.venom } else { timed.venom.min(game.world[id].vitals.hp - 1) };
    game.after(BOUT_OF_POISON, Timer::Character(id, Personal::Poison));
    if damage > 0 {
        game.tell(id, Style::Bad.on(format!("The poison burns in you. [{damage}]")));
        Scene::of(id).tell_room(game, "$n shudders with poison.");
        combat::hurt(game, poisoner, id, damage);
    }
}

/// Lifting a curse also makes cursed things drop from their bearer.
pub fn cure(game: &mut Game, caster: CharId, target: CharId, ills: &[Affect]) {
    let mut cured = end(game, target, |timed| ills.iter().any(|&ill| timed.gives.contains(ill)));
    let is_cursed =
        |&item: &crate::world::ItemId| ills.contains(&Affect::Curse) && game.world[item].has(ObjectFlag::Cursed);
    let is_willing =
        game.world[target].is_player() && crate::game::engine::magic::aim::are_allies(game, caster, target);
    for item in game.world[target].belongings().filter(is_cursed).filter(|_| is_willing).collect::<Vec<_>>() {
        Scene::of(target).item(item).show(game, "At last $p falls from you.", "$p falls from $n.");
        game.world
            .move_item(item, game.world[item].pool().map_or(Place::Floor(game.world[target].room()), Place::Vault));
        cured += 1;
    }
    if cured == 0 {
        game.tell(
            caster,
            Style::Faint.on(format!("There is no {} to lift.", words::list(ills).replace(" and ", " or "))),
        );
    } else if target != caster {
        Scene::of(caster).target(target).tell(game, caster, "$N is cured.");
    }
}

pub fn dispel(game: &mut Game, caster: CharId, target: CharId) {
    let news = if end(game, target, |timed| !timed.hostile) > 0 {
        "$N's magic unravels."
    } else {
        "$N is under no spell that you can undo."
    };
    Scene::of(caster).target(target).tell(game, caster, news);
}

pub fn show(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let (world, mut table) = (&game.world, Table::new(&["From", "Left", "Effect"]));
    for timed in &world[me].timed {
        let applies = timed.applies.iter().map(|(apply, amount)| format!("{amount:+} {apply}"));
        let what = words::list(timed.gives.iter().map(|affect| affect.to_string()).chain(applies));
        table.row([
            timed.source.clone(),
            timed.until.since(world.now).to_string(),
            what.replace("save-", "to saves against "),
        ]);
    }
    for item in world[me].worn().map(|(_, item)| &world[item]).filter(|item| !item.proto.affects.is_empty()) {
        table.row([item.name().into(), "while worn".into(), words::list(item.proto.affects)]);
    }
    if table.is_empty() { game.reply(me, "Nothing affects you.") } else { game.reply(me, table) }
}
