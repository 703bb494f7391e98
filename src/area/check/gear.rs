//! An object against the balance matrix, at each place where it loads.

use std::collections::BTreeMap;

use super::Judge;
use super::placements::{self, Placement, Site};
use crate::area::{Anti, Atlas, Finding, Findings, Function, Homes, ObjectProto, ObjectType};
use crate::rules::balance::{Band, Modifiers, Tables};
use crate::rules::{Affect, Apply};
use crate::text::words;

/// A broken rule: its key in the file, by how much, and why.
type Breaches = BTreeMap<&'static str, (&'static str, f64, String)>;

pub fn check(tables: &Tables, object: &ObjectProto, places: &[Placement], findings: &mut Findings) {
    let mut judge = Judge { findings, source: &object.source, vnum: object.vnum, allow: &object.allow };
    let mut worst = Breaches::new();
    for place in places {
        let Some((lowest, band)) = tables.band(place.level) else { continue };
        let case = Case { tables, object, place: *place, band, levels: format!("levels {lowest}-{}", band.top_level) };
        for (rule, (key, excess, why)) in case.breaches() {
            if worst.get(rule).is_none_or(|&(_, most, _)| excess > most) {
                worst.insert(
                    rule,
                    (key, excess, format!("{} ({}, at level {}) {why}", object.name, place.site, place.level)),
                );
            }
        }
    }
    worst.into_iter().for_each(|(rule, (key, _, message))| judge.warn(rule, key, message));
    if let Some(lowest) = places.iter().map(|place| place.level).min().filter(|&level| tables.band(level).is_none()) {
        judge.beyond_table(lowest);
    }
}

/// For a builder whose object has no spawn yet.
pub fn judge_unplaced(atlas: &Atlas, object: &ObjectProto) -> Vec<Finding> {
    let (homes, mut findings) = (Homes::new(atlas), Findings::default());
    let of_area = homes
        .find(&object.source.file, Some(object.vnum))
        .map_or(0, |zone| placements::levels_of_areas(atlas, &homes)[zone.0]);
    let level = if object.level > 0 { object.level } else { of_area };
    check(&atlas.balance, object, &[Placement { level, chance: 100, site: Site::Nowhere }], &mut findings);
    findings.into_sorted()
}

struct Case<'a> {
    tables: &'a Tables,
    object: &'a ObjectProto,
    place: Placement,
    band: &'a Band,
    levels: String,
}

impl Case<'_> {
    fn breaches(&self) -> Breaches {
        let (Case { tables, object, band, levels, .. }, mut breaches) = (self, Breaches::new());
        let mut over = |rule, key, has: f64, most: f64, why: &dyn Fn() -> String| {
            if has > most {
                breaches.insert(rule, (key, has - most, why()));
            }
        };
        let ((cost, costs), (budget, budgets)) = (self.cost(), self.budget());
        let key = if object.applies.is_empty() {
            if object.affects.is_empty() { "magic" } else { "affects" }
        } else {
            "applies"
        };
        over("apply-budget", key, cost.0 as f64, budget.0 as f64, &|| {
            format!(
                "costs {cost}, the budget is {budget}: {budgets}. The cost is {costs}. Lower a bonus, add a penalty of its group, or make it rarer"
            )
        });
        let worth = |&(apply, amount): &(Apply, i32)| {
            if self.is_weapons_damroll(apply) {
                i64::from(amount) * 1000
            } else {
                tables.cost_of_apply(apply, amount).0
            }
            .abs()
        };
        if let Some(&(apply, amount)) = object.applies.iter().max_by_key(|apply| worth(apply)) {
            let (worth, limit) = (Modifiers(worth(&(apply, amount))), tables.apply_limit);
            over("apply-limit", "applies", worth.0 as f64, limit.0 as f64, &|| {
                format!("has {amount:+} {apply}, worth {worth}, and no one apply may be worth over {limit}; lessen it")
            });
        }
        if let Some(weapon) = object.weapon() {
            let (damroll, hands) =
                (object.apply(Apply::Damroll), if weapon.two_handed { tables.two_handed.damage } else { 0.0 });
            let (average, most) = (weapon.damage.average() + f64::from(damroll), band.weapon_damage + hands);
            let (dice, hands) = (weapon.damage, if weapon.two_handed { " in two hands" } else { "" });
            over("weapon-damage", "weapon", average, most, &|| {
                format!(
                    "averages {average} ({dice}, {damroll:+} damroll), and the most for {levels}{hands} is {most}; use smaller dice, or load it at a higher level"
                )
            });
        }
        over("armor-class", "armor", object.armor.into(), band.armor.into(), &|| {
            format!(
                "has armor {}, and the most for {levels} is {}; lower it, or load it at a higher level",
                object.armor, band.armor
            )
        });
        let affects = self.affects();
        over("affect-count", "affects", affects.len() as f64, tables.most_affects as f64, &|| {
            format!("gives {}, and may give only {}; remove the rest", words::list(&affects), tables.most_affects)
        });
        if let Some((from, affect)) =
            affects.iter().filter_map(|&affect| Some((tables.lowest_level_for(affect)?, affect))).max()
        {
            over("affect-level", "affects", from.into(), band.top_level.into(), &|| {
                format!("gives {affect}, which starts at level {from}; remove it, or load it at that level")
            });
        }
        if let Some(magic) = object.magic() {
            over("spell-level", "magic", magic.level.into(), band.top_level.into(), &|| {
                format!("casts at level {}, above {levels}; lower it to {}", magic.level, band.top_level)
            });
        }
        let treasure = match object.function {
            Function::Money(coins) => coins.0,
            _ if object.kind == ObjectType::Treasure => object.value.0,
            _ => 0,
        };
        over("treasure-value", "value", treasure as f64, band.treasure as f64, &|| {
            format!("is worth {treasure}, and the most for {levels} is {}; lower it", band.treasure)
        });
        breaches
    }

    fn is_weapons_damroll(&self, apply: Apply) -> bool {
        apply == Apply::Damroll && self.object.weapon().is_some()
    }

    fn affects(&self) -> Vec<Affect> {
        self.object.affects.iter().filter(|&affect| self.tables.cost_of_affect(affect).0 > 0).collect()
    }

    fn cost(&self) -> (Modifiers, String) {
        let (tables, object) = (self.tables, self.object);
        let counted = object.applies.iter().filter(|&&(apply, _)| !self.is_weapons_damroll(apply));
        let costs: Vec<_> = counted.map(|&(apply, amount)| (apply, tables.cost_of_apply(apply, amount))).collect();
        let mut parts: Vec<_> = costs
            .iter()
            .filter(|(_, cost)| cost.0 > 0)
            .map(|&(apply, cost)| (cost, format!("{:+} {apply}", object.apply(apply))))
            .collect();
        parts.extend(self.affects().into_iter().map(|affect| (tables.cost_of_affect(affect), affect.to_string())));
        if let Some(magic) = object.magic().filter(|_| matches!(object.kind, ObjectType::Wand | ObjectType::Staff)) {
            parts.push((
                Modifiers(tables.charge_cost.0 * i64::from(magic.charges)),
                words::count(magic.charges, "charge"),
            ));
        }
        parts.push((Modifiers(-tables.paid_by_penalties(&costs).0), "penalties".into()));
        sum(parts)
    }

    fn budget(&self) -> (Modifiers, String) {
        let (tables, anti) = (self.tables, self.object.anti);
        let barred = (anti & (Anti::Good | Anti::Neutral | Anti::Evil)).len();
        let classes = (Anti::Warrior | Anti::Thief | Anti::Cleric | Anti::Mage).len() - (anti.len() - barred);
        let alignments = ["", " and two alignments", " and one alignment"][barred.min(2)];
        let mut parts = vec![(self.band.budget[barred.min(2)], format!("{}{alignments}", self.levels))];
        if self.object.weapon().is_some_and(|weapon| weapon.two_handed) {
            parts.push((tables.two_handed.budget, "two hands".into()));
        }
        let rarity =
            tables.rarity.iter().filter(|rarity| self.place.chance <= rarity.up_to).map(|rarity| rarity.budget).max();
        parts.extend(rarity.map(|adds| (adds, format!("a {} % load", self.place.chance))));
        parts.extend(
            tables.few_classes.get(classes.max(1) - 1).map(|&adds| (adds, format!("use by {classes} of the classes"))),
        );
        sum(parts)
    }
}

/// With its arithmetic: "1 for levels 1-4, +1 for a 10 % load".
fn sum(parts: Vec<(Modifiers, String)>) -> (Modifiers, String) {
    let worded = parts.iter().enumerate().filter(|(index, (amount, _))| *index == 0 || amount.0 != 0);
    let worded = worded.map(|(index, (amount, what))| {
        format!("{}{amount} for {what}", if index > 0 && amount.0 > 0 { "+" } else { "" })
    });
    (Modifiers(parts.iter().map(|(amount, _)| amount.0).sum()), worded.collect::<Vec<_>>().join(", "))
}
