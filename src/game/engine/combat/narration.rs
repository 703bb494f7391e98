//! Putting a fight into words. The words themselves are in `data/combat.toml`, the powers and the families.

use rand::seq::IndexedRandom;

use super::fighter::{self, Defence};
use crate::area::ruleset::Moment;
use crate::area::{Family, Line, View};
use crate::game::core::{Game, Scene};
use crate::rules::{Attack, Slot};
use crate::text::Style;
use crate::world::{CharId, World};

/// The shares of its health below which a creature shows each of its wounds.
const WOUND_PERCENTS: [i32; 3] = [75, 50, 25];

/// What has dealt a wound.
#[derive(Clone, Copy)]
pub enum Cause<'a> {
    Blow(&'a Attack),
    /// A shot, with where it went and where it came from, as in " to the north".
    Shot {
        attack: &'a Attack,
        towards: &'a str,
        from: &'a str,
    },
    Power {
        name: &'a str,
        line: Option<&'a Line>,
    },
}

/// A wound that is about to be dealt.
pub struct Wound<'a> {
    pub cause: Cause<'a>,
    pub damage: i32,
    pub is_critical: bool,
    /// What the attacker alone is told besides, such as that it has found a weak point.
    pub remark: Option<Moment>,
}

/// One of the game's lines for that moment.
pub fn line_for(game: &mut Game, moment: Moment) -> Option<Line> {
    game.world.rules().combat.lines(moment).choose(&mut game.random).cloned()
}

/// Tells everyone one of the game's lines for that moment.
pub fn tell(game: &mut Game, scene: Scene, moment: Moment) {
    if let Some(line) = line_for(game, moment) {
        scene.narrate(game, &line);
    }
}

fn family(world: &World, id: CharId) -> Option<&Family> {
    world.atlas.family_of(&world[id].mobile()?.proto)
}

/// Tells a line of the target's family, or one for the moment if that has none.
fn tell_by_family(game: &mut Game, scene: Scene, moment: Moment, lines: fn(&Family) -> &[Line]) {
    let own = scene.target.and_then(|target| family(&game.world, target)).map_or(&[][..], lines);
    match own.choose(&mut game.random).cloned() {
        Some(line) => scene.narrate(game, &line),
        None => tell(game, scene, moment),
    }
}

pub(super) fn miss(game: &mut Game, scene: Scene) {
    tell_by_family(game, scene, Moment::Miss, |family| &family.dodges);
}

/// Tells of a blow that the formula has stopped. How it reads is a matter of what the victim has to stop it with.
pub(super) fn block(game: &mut Game, scene: Scene, victim: CharId) {
    let is_by_skill = game.chance(40);
    if is_by_skill && game.world[victim].wearing(Slot::Shield).is_some() {
        tell(game, scene, Moment::Block);
    } else if is_by_skill && fighter::melee_weapon(&game.world, victim).is_some() {
        tell(game, scene, Moment::Parry);
    } else if is_by_skill {
        tell_by_family(game, scene, Moment::Glance, |family| &family.parries);
    } else {
        tell_by_family(game, scene, Moment::Glance, |family| &family.glances);
    }
}

pub(super) fn defence(game: &mut Game, scene: Scene, defence: Defence) {
    match defence {
        Defence::Dodge => tell_by_family(game, scene, Moment::Dodge, |family| &family.dodges),
        Defence::Parry => tell_by_family(game, scene, Moment::Parry, |family| &family.parries),
        Defence::Block => tell(game, scene, Moment::Block),
    }
}

/// The parts of the line of a wound, before they are worded for a reader.
struct Parts {
    critical: Option<Line>,
    blow: Option<Line>,
    rung: Option<Line>,
    remark: Option<Line>,
}

impl Parts {
    fn of(game: &mut Game, wound: &Wound) -> Parts {
        let blow = match wound.cause {
            Cause::Shot { attack, .. } if *attack == Attack::HIT => line_for(game, Moment::Shot),
            Cause::Blow(_) | Cause::Shot { .. } => line_for(game, Moment::Hit),
            Cause::Power { line: Some(line), .. } => Some(line.clone()),
            Cause::Power { line: None, .. } => line_for(game, Moment::Power),
        };
        let rung = match wound.damage {
            0 => line_for(game, Moment::Harmless),
            damage => game.world.rules().combat.rung(damage).cloned(),
        };
        let critical = if wound.is_critical { line_for(game, Moment::Critical) } else { None };
        let remark = wound.remark.and_then(|moment| line_for(game, moment));
        Parts { critical, blow, rung, remark }
    }
}

fn part(line: &Option<Line>, view: View) -> &str {
    line.as_ref().map_or("", |line| line.to(view))
}

/// Tells of a wound. Its ending is the rung of the ladder that its damage reaches.
pub fn wound(game: &mut Game, attacker: CharId, victim: CharId, wound: &Wound) {
    let parts = Parts::of(game, wound);
    let rules = game.world.atlas.rules.clone();
    let views: &[View] = if attacker == victim {
        &[View::ActorOnSelf, View::RoomOnSelf]
    } else {
        &[View::Actor, View::Target, View::Room]
    };
    for &view in views {
        let (word, place) = match (wound.cause, view) {
            (Cause::Power { name, .. }, _) => (name, ""),
            (Cause::Blow(attack), View::Actor) => (attack.as_str(), ""),
            (Cause::Blow(attack), _) => (rules.third_person(attack), ""),
            (Cause::Shot { attack, towards, .. }, View::Actor) => (attack.as_str(), towards),
            (Cause::Shot { attack, from, .. }, View::Target) => (rules.third_person(attack), from),
            (Cause::Shot { attack, towards, .. }, _) => (rules.third_person(attack), towards),
        };
        let blow = part(&parts.blow, view).trim_end_matches(['.', '!']);
        let mut template = format!("{blow}$T, {}", part(&parts.rung, view));
        if parts.critical.is_some() {
            template += &format!(" {}", part(&parts.critical, view));
        }
        if view == View::Actor && parts.remark.is_some() {
            template += &format!(" {}", part(&parts.remark, view));
        }
        let is_onlooker = matches!(view, View::Room | View::RoomOnSelf);
        if !is_onlooker && wound.damage > 0 {
            template += &format!(" [{}]", wound.damage);
        }

        let scene = Scene::of(attacker).target(victim).texts(word, place);
        match view {
            View::Actor if matches!(wound.cause, Cause::Blow(_)) => {
                scene.routine().style(Style::Item).tell(game, attacker, &template);
            }
            View::Actor => scene.style(Style::Item).tell(game, attacker, &template),
            View::Target => scene.routine().style(Style::Bad).tell(game, victim, &template),
            View::ActorOnSelf => scene.style(Style::Bad).tell(game, victim, &template),
            View::Room | View::RoomOnSelf => scene.routine().tell_room(game, &template),
        }
    }
}

/// Shows the worst of the wounds that a creature has just come to, if it has passed one of their marks.
pub(super) fn weakening(game: &mut Game, victim: CharId, percent_before: i32) {
    let percent = game.world[victim].health_percent();
    let is_passed = |&mark: &i32| percent <= mark && mark < percent_before;
    let Some(stage) = WOUND_PERCENTS.iter().rposition(is_passed) else { return };
    let own = family(&game.world, victim).map(|family| &family.wounds).filter(|wounds| !wounds.is_empty());
    let wounds = own.unwrap_or(&game.world.rules().combat.wounds);
    if let Some(line) = wounds.get(stage).cloned() {
        tell_room_about(game, victim, line.to(View::Room));
    }
}

/// Tells how a creature dies.
pub(super) fn death(game: &mut Game, victim: CharId) {
    let own = family(&game.world, victim).map_or(&[][..], |family| &family.deaths);
    let line = own.choose(&mut game.random).cloned().or_else(|| line_for(game, Moment::Death));
    if let Some(line) = line {
        tell_room_about(game, victim, line.to(View::Room));
    }
}

/// Tells the room a line that is about the creature alone, with no attacker in it.
fn tell_room_about(game: &mut Game, creature: CharId, template: &str) {
    Scene::of(creature).target(creature).routine().style(Style::Creature).tell_room(game, template);
}
