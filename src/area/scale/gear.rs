//! Weapons, armour and prices. Each goes by one rising curve, so that the better of two things stays the better.

use std::collections::{BTreeMap, BTreeSet};

use super::yardstick::Anchors;
use super::{Members, median};
use crate::area::{Action, Atlas, Function, MAX_APPLY, ObjectProto, ObjectType};
use crate::rules::par::Gear;
use crate::rules::{Apply, Gold, Vnum};

/// With fewer things of a known level than this, a world's gear is measured by its code base's.
const ENOUGH: usize = 30;
/// The usual gear of a level, as a share of the best that it allows. A price is a share of its treasure.
const USUAL_WEAPON: f64 = 0.9;
const USUAL_ARMOR: f64 = 0.85;
const USUAL_PRICE: f64 = 0.6;
/// Above the usual of the high levels, a ratio is raised to this power. Armour counts for more here than at home.
const WEAPONS_POWER: f64 = 0.8;
const ARMOURS_POWER: f64 = 0.5;
/// Sums up to this stay as they are.
const SMALL_CHANGE: f64 = 10.0;

/// A rising curve from a world's figures to ours. One with no points changes nothing.
#[derive(Debug, Clone, Default)]
struct Curve {
    /// Theirs and ours, both rising. Between two points it is straight on logarithmic paper.
    points: Vec<(f64, f64)>,
    /// Its slope past the last point.
    power: f64,
}

impl Curve {
    fn through(points: impl IntoIterator<Item = (f64, f64)>, power: f64) -> Curve {
        let mut rising: Vec<(f64, f64)> = Vec::new();
        for (theirs, ours) in points {
            let (last_theirs, last_ours) = rising.last().copied().unwrap_or_default();
            if theirs > last_theirs * 1.15 && ours > last_ours {
                rising.push((theirs, ours));
            }
        }
        Curve { points: rising, power }
    }

    fn at(&self, theirs: f64) -> f64 {
        let after = self.points.partition_point(|&(own, _)| own < theirs);
        let before = after.checked_sub(1).map(|index| self.points[index]);
        match (before, self.points.get(after)) {
            (None, None) => theirs,
            (None, Some(&(from, to))) => theirs * to / from,
            (Some((from, to)), None) => to * (theirs / from).powf(self.power),
            (Some((from, to)), Some(&(next_from, next_to))) => {
                let power = (next_to / to).ln() / (next_from / from).ln();
                to * (theirs / from).powf(power)
            }
        }
    }
}

/// How one world's weapons, armour and money become ours.
#[derive(Debug, Clone, Default)]
pub struct Rates {
    weapons: Curve,
    armor: Curve,
    money: Curve,
}

impl Rates {
    pub(super) fn of(members: &Members, atlas: &Atlas, scales_money: bool) -> Rates {
        let levels = levels(members, atlas);
        let points = |known: Anchors, figure: fn(&ObjectProto) -> f64, ours: fn(Gear) -> f64| {
            let samples = levels.iter().map(|(vnum, &level)| (level, figure(&atlas.objects[vnum])));
            let anchors = anchors(samples.filter(|&(_, figure)| figure > 0.0).collect()).unwrap_or(known);
            anchors.map(|(level, theirs)| (theirs, ours(atlas.balance.par_gear(level))))
        };
        let yardstick = members.code_base;
        let weapons = points(yardstick.weapon_damage(), damage_of, |par| par.weapon_damage * USUAL_WEAPON);
        let armor = points(yardstick.armor(), |object| object.armor.into(), |par| f64::from(par.armor) * USUAL_ARMOR);
        let prices = points(yardstick.price_of_gear(), price_of, |par| par.treasure as f64 * USUAL_PRICE);
        // Scripts ask for fixed sums, so a world that is cheap already stays as it is.
        let prices = prices.map(|(theirs, ours)| (theirs, ours.min(theirs)));
        let money = if scales_money {
            Curve::through([(SMALL_CHANGE, SMALL_CHANGE)].into_iter().chain(prices), 1.0)
        } else {
            Curve::default()
        };
        Rates { weapons: Curve::through(weapons, WEAPONS_POWER), armor: Curve::through(armor, ARMOURS_POWER), money }
    }

    pub(super) fn money(&self, sum: Gold) -> Gold {
        Gold(self.money.at(sum.0 as f64).round() as u64)
    }

    pub fn scaled(&self, object: &ObjectProto) -> ObjectProto {
        let mut object = object.clone();
        self.scale(&mut object);
        object
    }

    pub(super) fn scale(&self, object: &mut ObjectProto) {
        object.value = self.money(object.value);
        if let Function::Money(coins) = &mut object.function {
            *coins = self.money(*coins);
        }
        let damage = damage_of(object);
        if let Function::Weapon(weapon) = &mut object.function
            && damage > 0.0
        {
            let factor = self.weapons.at(damage) / damage;
            weapon.damage = weapon.damage.times(factor);
            // A weapon's own damroll counts in full, so only a cut is carried over to it.
            for (_, amount) in object.applies.iter_mut().filter(|(apply, _)| *apply == Apply::Damroll) {
                *amount = (f64::from(*amount) * factor.min(1.0)).round() as i32;
            }
        }
        if object.armor > 0 {
            object.armor = (self.armor.at(object.armor.into()).round() as i32).clamp(1, MAX_APPLY);
        }
    }
}

fn damage_of(object: &ObjectProto) -> f64 {
    object.weapon().map_or(0.0, |weapon| weapon.damage.average() + f64::from(object.apply(Apply::Damroll).max(0)))
}

fn price_of(object: &ObjectProto) -> f64 {
    if matches!(object.kind, ObjectType::Weapon | ObjectType::Armor) { object.value.0 as f64 } else { 0.0 }
}

/// The level of each object that has one: its own, or that of the lowest mobile that has it and does not sell it.
fn levels(members: &Members, atlas: &Atlas) -> BTreeMap<Vnum, i32> {
    let keepers: BTreeSet<Vnum> = atlas.shops.iter().filter_map(|shop| shop.keeper).collect();
    let mut levels = BTreeMap::new();
    for reset in atlas.zones[members.zones.clone()].iter().flat_map(|zone| &zone.resets) {
        let Action::Mobile { mobile, things, .. } = &reset.action else { continue };
        if keepers.contains(mobile) {
            continue;
        }
        let Some(bearer) = atlas.mobiles.get(mobile) else { continue };
        for load in things.iter().filter(|load| members.objects.contains(&load.object)) {
            let lowest = levels.entry(load.object).or_insert(bearer.level);
            *lowest = bearer.level.min(*lowest);
        }
    }
    let objects = members.objects.iter().map(|vnum| &atlas.objects[vnum]);
    levels.extend(objects.filter(|object| object.level > 0).map(|object| (object.vnum, object.level)));
    levels
}

/// The median level and figure of the lowest third of the things, and of the highest.
fn anchors(mut samples: Vec<(i32, f64)>) -> Option<Anchors> {
    if samples.len() < ENOUGH {
        return None;
    }
    samples.sort_by_key(|&(level, _)| level);
    let third = samples.len() / 3;
    let thirds = [&samples[..third], &samples[samples.len() - third..]];
    Some(thirds.map(|part| (part[third / 2].0, median(part.iter().map(|&(_, figure)| figure)))))
}
