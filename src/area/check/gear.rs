//! An object against the balance matrix, at each place where it loads.

use std::collections::BTreeMap;

use super::Judge;
use super::placements::{Placement, Placements, Site, level_unplaced};
use crate::area::{Atlas, Finding, Findings, ObjectProto, ObjectType, Restriction, Ruleset};
use crate::rules::balance::{Band, Modifiers, Tables};
use crate::rules::{Affect, Apply, Named, Virtue};
use crate::text::words;

/// A rule that an object breaks at one place.
struct Breach {
    rule: &'static str,
    /// The key in the file that the finding points at.
    key: &'static str,
    /// How far over the limit it is. Of an object's places, only the worst for each rule is reported.
    excess: f64,
    why: String,
}

pub fn check(atlas: &Atlas, object: &ObjectProto, places: &[Placement], findings: &mut Findings) {
    let users = Users::of(&object.restriction, &atlas.rules);
    let mut judge = Judge { findings, source: &object.source, vnum: object.vnum, allow: &object.allow };
    let mut worst: BTreeMap<&str, (Breach, &Placement)> = BTreeMap::new();
    for place in places {
        let Some(case) = Case::at(atlas, object, users, *place) else { continue };
        for breach in case.breaches() {
            if worst.get(breach.rule).is_none_or(|(earlier, _)| breach.excess > earlier.excess) {
                worst.insert(breach.rule, (breach, place));
            }
        }
    }
    for (breach, place) in worst.into_values() {
        let message = format!("{} ({place}) {}", object.name, breach.why);
        judge.warn(breach.rule, breach.key, message);
    }
    if let Some(lowest) = places.iter().map(|place| place.level).min()
        && atlas.balance.band(lowest).is_none()
    {
        judge.beyond_table(lowest);
    }
}

/// Judges an object that has no spawn yet, at its own level or else its area's.
pub fn judge_unplaced(atlas: &Atlas, object: &ObjectProto) -> Vec<Finding> {
    judge_at(atlas, object, level_unplaced(atlas, object), 100)
}

/// What an object costs, and the most that it may be at the strictest of its places.
pub struct Appraisal {
    /// The place where its budget is smallest, as in "on mobile 5, at level 3".
    place: String,
    /// This and the budget come with their arithmetic in words.
    cost: (Modifiers, String),
    pub budget: (Modifiers, String),
    pub weapon_damage: f64,
    pub armor: i32,
    pub top_level: i32,
    pub treasure: u64,
}

impl Appraisal {
    /// One that loads nowhere is taken at its own level. One that is past the table's end has no appraisal.
    pub fn of(atlas: &Atlas, object: &ObjectProto, placements: &Placements) -> Option<Appraisal> {
        let places = match placements.of(object.vnum) {
            [] => {
                let level = placements.lowest_level_of(object.vnum);
                vec![Placement { level, chance: 100, site: Site::Nowhere, zone: None }]
            }
            places => places.to_vec(),
        };
        let users = Users::of(&object.restriction, &atlas.rules);
        let cases: Vec<Case> = places.iter().filter_map(|&place| Case::at(atlas, object, users, place)).collect();
        let strictest = cases.iter().min_by_key(|case| (case.budget().0, case.place.level))?;
        Some(Appraisal {
            place: strictest.place.to_string(),
            cost: strictest.cost(),
            budget: strictest.budget(),
            weapon_damage: cases.iter().map(Case::most_damage).reduce(f64::min)?,
            armor: cases.iter().map(|case| case.band.armor).min()?,
            top_level: cases.iter().map(|case| case.band.top_level).min()?,
            treasure: cases.iter().map(|case| case.band.treasure).min()?,
        })
    }

    /// A line for each limit that has a bearing on the object.
    pub fn in_words(&self, object: &ObjectProto) -> Vec<String> {
        let with_sum =
            |(total, sum): &(Modifiers, String)| if total.0 == 0 { "0".into() } else { format!("{total}: {sum}") };
        let mut lines = vec![
            format!("Judged {}", self.place),
            format!("Budget {}", with_sum(&self.budget)),
            format!("Cost {}", with_sum(&self.cost)),
        ];
        if let (Some(weapon), Some(average)) = (object.weapon(), object.average_damage()) {
            let damroll = object.apply(Apply::Damroll);
            lines.push(format!(
                "Damage {average} ({}, {damroll:+} damroll), of at most {}",
                weapon.damage, self.weapon_damage
            ));
        }
        if object.armor != 0 {
            lines.push(format!("Armor {}, of at most {}", object.armor, self.armor));
        }
        if let Some(magic) = object.magic() {
            lines.push(format!("Spell level {}, of at most {}", magic.level, self.top_level));
        }
        if let Some(worth) = object.worth_as_treasure() {
            lines.push(format!("Worth {worth}, of at most {}", self.treasure));
        }
        lines
    }
}

/// Judges an object as if it loaded at that level, with that percent chance.
pub fn judge_at(atlas: &Atlas, object: &ObjectProto, level: i32, chance: u32) -> Vec<Finding> {
    let mut findings = Findings::default();
    check(atlas, object, &[Placement { level, chance, site: Site::Nowhere, zone: None }], &mut findings);
    findings.into_sorted()
}

/// What an object may cost at its own level, if it loads with that percent chance.
pub fn budget_of(atlas: &Atlas, object: &ObjectProto, chance: u32) -> Modifiers {
    Case::at_own_level(atlas, object, chance).map_or(Modifiers(0), |case| case.budget().0)
}

pub fn cost_of(atlas: &Atlas, object: &ObjectProto) -> Modifiers {
    Case::at_own_level(atlas, object, 100).map_or(Modifiers(0), |case| case.cost().0)
}

/// What so much of an apply counts for against the limit on any one, whether it is a bonus or a penalty.
pub fn worth_of_apply(tables: &Tables, object: &ObjectProto, apply: Apply, amount: i32) -> Modifiers {
    if is_weapons_damroll(object, apply) {
        return Modifiers(i64::from(amount).abs() * 1000);
    }
    Modifiers(tables.cost_of_apply(apply, amount).0.abs())
}

/// A weapon's damroll counts as its damage, and not against its budget.
fn is_weapons_damroll(object: &ObjectProto, apply: Apply) -> bool {
    apply == Apply::Damroll && object.weapon().is_some()
}

/// How many players could use an object. The fewer they are, the better it may be.
#[derive(Clone, Copy)]
struct Users {
    barred_alignments: usize,
    /// How many of the ways to make a character it allows, out of `all`.
    allowed: usize,
    all: usize,
    what: &'static str,
}

impl Users {
    fn of(restriction: &Restriction, rules: &Ruleset) -> Users {
        let barred_alignments = Virtue::ALL.iter().filter(|&&virtue| restriction.bars_alignment(virtue)).count();
        let (allowed, all) = restriction.allowed_pairs(rules);
        let what = if rules.playable_races().count() > 1 { "pairs of class and race" } else { "classes" };
        Users { barred_alignments, allowed, all, what }
    }

    /// The matrix was made for four classes, so a game with more or fewer goes by quarters, rounded up.
    fn quarters(self) -> usize {
        (4 * self.allowed).div_ceil(self.all.max(1))
    }
}

/// An object at one of its places, with the band of the balance matrix that applies there.
struct Case<'a> {
    tables: &'a Tables,
    object: &'a ObjectProto,
    users: Users,
    place: Placement,
    band: &'a Band,
    levels: String,
}

impl<'a> Case<'a> {
    fn at(atlas: &'a Atlas, object: &'a ObjectProto, users: Users, place: Placement) -> Option<Case<'a>> {
        let tables = &atlas.balance;
        let (lowest, band) = tables.band(place.level)?;
        Some(Case { tables, object, users, place, band, levels: format!("levels {lowest}-{}", band.top_level) })
    }

    /// Past the table's end, it has the last band.
    fn at_own_level(atlas: &'a Atlas, object: &'a ObjectProto, chance: u32) -> Option<Case<'a>> {
        let tables = &atlas.balance;
        let band = tables.band(object.level).map(|(_, band)| band).or(tables.bands.last())?;
        let users = Users::of(&object.restriction, &atlas.rules);
        let place = Placement { level: object.level, chance, site: Site::Loot, zone: None };
        Some(Case { tables, object, users, place, band, levels: String::new() })
    }

    fn breaches(&self) -> impl Iterator<Item = Breach> {
        let breaches = [
            self.apply_budget(),
            self.apply_limit(),
            self.weapon_damage(),
            self.armor_class(),
            self.affect_count(),
            self.affect_level(),
            self.spell_level(),
            self.treasure_value(),
        ];
        breaches.into_iter().flatten()
    }

    fn apply_budget(&self) -> Option<Breach> {
        let (cost, costs) = self.cost();
        let (budget, budgets) = self.budget();
        let excess = excess(cost.0 as f64, budget.0 as f64)?;
        let key = if !self.object.applies.is_empty() {
            "applies"
        } else if !self.object.affects.is_empty() {
            "affects"
        } else {
            "magic"
        };
        let why = format!(
            "costs {cost}, the budget is {budget}: {budgets}. The cost is {costs}. Lower a bonus, add a penalty of its group, or make it rarer"
        );
        Some(Breach { rule: "apply-budget", key, excess, why })
    }

    fn apply_limit(&self) -> Option<Breach> {
        let worth_of = |apply: Apply, amount: i32| worth_of_apply(self.tables, self.object, apply, amount).0;
        let &(apply, amount) = self.object.applies.iter().max_by_key(|&&(apply, amount)| worth_of(apply, amount))?;
        let worth = Modifiers(worth_of(apply, amount));
        let limit = self.tables.apply_limit;
        let excess = excess(worth.0 as f64, limit.0 as f64)?;
        let why =
            format!("has {amount:+} {apply}, worth {worth}, and no one apply may be worth over {limit}; lessen it");
        Some(Breach { rule: "apply-limit", key: "applies", excess, why })
    }

    fn weapon_damage(&self) -> Option<Breach> {
        let weapon = self.object.weapon()?;
        let dice = weapon.damage;
        let damroll = self.object.apply(Apply::Damroll);
        let average = self.object.average_damage()?;
        let most = self.most_damage();
        let excess = excess(average, most)?;
        let levels = &self.levels;
        let hands = if weapon.two_handed { " in two hands" } else { "" };
        let why = format!(
            "averages {average} ({dice}, {damroll:+} damroll), and the most for {levels}{hands} is {most}; use smaller dice, or load it at a higher level"
        );
        Some(Breach { rule: "weapon-damage", key: "weapon", excess, why })
    }

    fn most_damage(&self) -> f64 {
        let is_two_handed = self.object.weapon().is_some_and(|weapon| weapon.two_handed);
        self.band.weapon_damage + if is_two_handed { self.tables.two_handed.damage } else { 0.0 }
    }

    fn armor_class(&self) -> Option<Breach> {
        let excess = excess(self.object.armor.into(), self.band.armor.into())?;
        let why = format!(
            "has armor {}, and the most for {} is {}; lower it, or load it at a higher level",
            self.object.armor, self.levels, self.band.armor
        );
        Some(Breach { rule: "armor-class", key: "armor", excess, why })
    }

    fn affect_count(&self) -> Option<Breach> {
        let affects = self.affects();
        let most = self.tables.most_affects;
        let excess = excess(affects.len() as f64, most as f64)?;
        let why = format!("gives {}, and may give only {most}; remove the rest", words::list(&affects));
        Some(Breach { rule: "affect-count", key: "affects", excess, why })
    }

    fn affect_level(&self) -> Option<Breach> {
        let with_level = |affect: Affect| Some((self.tables.lowest_level_for(affect)?, affect));
        let (from, affect) = self.affects().into_iter().filter_map(with_level).max()?;
        let excess = excess(from.into(), self.band.top_level.into())?;
        let why = format!("gives {affect}, which starts at level {from}; remove it, or load it at that level");
        Some(Breach { rule: "affect-level", key: "affects", excess, why })
    }

    fn spell_level(&self) -> Option<Breach> {
        let level = self.object.magic()?.level;
        let excess = excess(level.into(), self.band.top_level.into())?;
        let why = format!("casts at level {level}, above {}; lower it to {}", self.levels, self.band.top_level);
        Some(Breach { rule: "spell-level", key: "magic", excess, why })
    }

    fn treasure_value(&self) -> Option<Breach> {
        let worth = self.object.worth_as_treasure()?.0;
        let excess = excess(worth as f64, self.band.treasure as f64)?;
        let why = format!("is worth {worth}, and the most for {} is {}; lower it", self.levels, self.band.treasure);
        Some(Breach { rule: "treasure-value", key: "value", excess, why })
    }

    /// The object's affects that cost something.
    fn affects(&self) -> Vec<Affect> {
        self.object.affects.iter().filter(|&affect| self.tables.cost_of_affect(affect).0 > 0).collect()
    }

    /// What the object's bonuses cost, with the arithmetic in words.
    fn cost(&self) -> (Modifiers, String) {
        let tables = self.tables;
        let object = self.object;
        let counted = object.applies.iter().filter(|&&(apply, _)| !is_weapons_damroll(object, apply));
        let costs: Vec<_> = counted.map(|&(apply, amount)| (apply, tables.cost_of_apply(apply, amount))).collect();
        let mut parts = Vec::new();
        for &(apply, cost) in &costs {
            if cost.0 > 0 {
                parts.push((cost, format!("{:+} {apply}", object.apply(apply))));
            }
        }
        for affect in self.affects() {
            parts.push((tables.cost_of_affect(affect), affect.to_string()));
        }
        if matches!(object.kind, ObjectType::Wand | ObjectType::Staff)
            && let Some(magic) = object.magic()
        {
            let cost = Modifiers(tables.charge_cost.0 * i64::from(magic.charges));
            parts.push((cost, words::count(magic.charges, "charge")));
        }
        parts.push((Modifiers(-tables.paid_by_penalties(&costs).0), "penalties".into()));
        sum(parts)
    }

    /// What the object may cost at this place, with the arithmetic in words.
    fn budget(&self) -> (Modifiers, String) {
        let tables = self.tables;
        let barred = self.users.barred_alignments;
        let alignments = ["", " and two alignments", " and one alignment"][barred.min(2)];
        let mut parts = vec![(self.band.budget[barred.min(2)], format!("{}{alignments}", self.levels))];
        if self.object.weapon().is_some_and(|weapon| weapon.two_handed) {
            parts.push((tables.two_handed.budget, "two hands".into()));
        }
        let rarity =
            tables.rarity.iter().filter(|rarity| self.place.chance <= rarity.up_to).map(|rarity| rarity.budget).max();
        if let Some(adds) = rarity {
            parts.push((adds, format!("a {} % load", self.place.chance)));
        }
        if let Some(&adds) = tables.few_classes.get(self.users.quarters().saturating_sub(1)) {
            let Users { allowed, what, .. } = self.users;
            parts.push((adds, format!("use by {allowed} of the {what}")));
        }
        sum(parts)
    }
}

/// How far a figure is over its limit, if it is.
fn excess(has: f64, most: f64) -> Option<f64> {
    if has > most { Some(has - most) } else { None }
}

/// The total of the parts, and its arithmetic: "1 for levels 1-4, +1 for a 10 % load".
fn sum(parts: Vec<(Modifiers, String)>) -> (Modifiers, String) {
    let total = Modifiers(parts.iter().map(|(amount, _)| amount.0).sum());
    let mut worded = Vec::new();
    for (amount, what) in parts {
        if worded.is_empty() || amount.0 < 0 {
            worded.push(format!("{amount} for {what}"));
        } else if amount.0 > 0 {
            worded.push(format!("+{amount} for {what}"));
        }
    }
    (total, worded.join(", "))
}
