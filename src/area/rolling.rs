//! Rolled loot: the balance matrix making gear, within the same budget by which `check` judges it.

use std::sync::Arc;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::check::{budget_of, cost_of};
use super::{Atlas, Grade, LootTable, MAX_APPLY, ObjectProto, Rolled};
use crate::rules::balance::Modifiers;
use crate::rules::{Affect, Apply, Gold, Random};
use crate::text::{Markup, words};

const COMMON: &str = "common";
const MOST_APPLIES: usize = 3;
/// So many rolls in a hundred have a penalty, which pays for more of their best bonus.
const FLAW_PERCENT: u32 = 20;
/// Each modifier that a roll spends adds this to the value of the plain object.
const VALUE_PERCENT_A_MODIFIER: u64 = 15;
const ONE_MODIFIER: i64 = 1000;

impl Atlas {
    pub fn loot_table(&self, name: &str) -> Option<&LootTable> {
        self.loot.iter().map(Arc::as_ref).find(|table| table.name.as_str() == name)
    }
}

/// The objects that a drop of that level starts from: those of the highest band that it reaches.
pub fn bases<'a>(atlas: &'a Atlas, table: &LootTable, level: i32) -> Vec<&'a Arc<ObjectProto>> {
    let objects = table.objects.iter().filter_map(|vnum| atlas.objects.get(vnum));
    let mut within_reach: Vec<_> = objects.filter(|object| object.level <= level).collect();
    let highest = within_reach.iter().map(|object| object.level).max().unwrap_or(0);
    let (lowest_of_band, _) = atlas.balance.levels_of_band(highest);
    within_reach.retain(|object| object.level >= lowest_of_band);
    within_reach
}

/// Rolls one item, which spends at least `least_percent` of its budget as far as whole points allow.
pub fn roll(
    atlas: &Atlas,
    table: &LootTable,
    base: &ObjectProto,
    least_percent: u32,
    random: &mut Random,
) -> ObjectProto {
    let grade = draw_grade(table, random);
    let rolled =
        Rolled { table: table.name.to_string(), grade: grade.name.to_string(), chance: grade.chance, reworked: 0 };
    let plain = ObjectProto { applies: Vec::new(), affects: Default::default(), ..base.clone() };
    let mut smith = Smith::new(atlas, table, ObjectProto { rolled: Some(Box::new(rolled)), ..plain });

    if random.random_ratio(grade.affect_chance, 100) {
        smith.draw_affect(random);
    }
    let percent = random.random_range(least_percent.min(100)..=100);
    let spent = cost_of(atlas, &smith.item).0;
    let target = (smith.budget.0 * i64::from(percent) / 100).max(spent + ONE_MODIFIER);
    smith.draw_applies(Modifiers(target).min(smith.budget), random);

    let spent = cost_of(atlas, &smith.item).0.max(0) as u64;
    let gain = u128::from(base.value.0) * u128::from(spent * VALUE_PERCENT_A_MODIFIER) / (100 * ONE_MODIFIER as u128);
    smith.item.value = Gold((u128::from(base.value.0) + gain).min(u32::MAX.into()) as u64);
    smith.named(base, random)
}

fn draw_grade(table: &LootTable, random: &mut Random) -> Grade {
    let mut roll = random.random_range(0..100);
    for grade in &table.grades {
        if roll < grade.chance {
            return grade.clone();
        }
        roll -= grade.chance;
    }
    Grade { name: COMMON.to_owned().into(), chance: 100, affect_chance: table.affect_chance }
}

/// What a smith can do to one bonus of a rolled item.
#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    /// Draws another in its place.
    Reforge,
    /// Raises it by a modifier's worth.
    Hone,
}

/// Why a smith can do nothing.
#[derive(Debug, PartialEq)]
pub enum Unworkable {
    /// It was not rolled, or its table or its plain object has gone.
    NotRolled,
    NoSuchBonus,
    AtItsLimit,
}

/// The item as it would be after the work, and the bonus that has come of it.
pub fn rework(
    atlas: &Atlas,
    item: &ObjectProto,
    work: Work,
    apply: Apply,
    random: &mut Random,
) -> Result<(ObjectProto, Apply), Unworkable> {
    let rolled = item.rolled.as_ref().ok_or(Unworkable::NotRolled)?;
    let table = atlas.loot_table(&rolled.table).ok_or(Unworkable::NotRolled)?;
    let base = atlas.objects.get(&item.vnum).ok_or(Unworkable::NotRolled)?;
    if item.apply(apply) <= 0 {
        return Err(Unworkable::NoSuchBonus);
    }
    let mut smith = Smith::new(atlas, table, item.clone());
    let result = match work {
        Work::Reforge => smith.reforge(apply, random),
        Work::Hone => smith.hone(apply),
    };
    let result = result.ok_or(Unworkable::AtItsLimit)?;
    smith.item.rolled = Some(Box::new(Rolled { reworked: rolled.reworked.saturating_add(1), ..Rolled::clone(rolled) }));
    Ok((smith.named(base, random), result))
}

/// An item in the making, and what it may cost.
struct Smith<'a> {
    atlas: &'a Atlas,
    table: &'a LootTable,
    item: ObjectProto,
    budget: Modifiers,
}

impl<'a> Smith<'a> {
    fn new(atlas: &'a Atlas, table: &'a LootTable, item: ObjectProto) -> Smith<'a> {
        let chance = item.rolled.as_ref().map_or(100, |rolled| rolled.chance);
        Smith { atlas, table, budget: budget_of(atlas, &item, chance), item }
    }

    fn draw_affect(&mut self, random: &mut Random) {
        let balance = &self.atlas.balance;
        let (_, top_of_band) = balance.levels_of_band(self.item.level);
        let spare = self.budget.0 - cost_of(self.atlas, &self.item).0;
        let fits = |&affect: &Affect| {
            let is_of_its_level = balance.lowest_level_for(affect).is_none_or(|lowest| lowest <= top_of_band);
            is_of_its_level && (1..=spare).contains(&balance.cost_of_affect(affect).0) && balance.most_affects > 0
        };
        let affects: Vec<Affect> = self.table.affects.keys().copied().filter(fits).collect();
        self.item.affects.extend(affects.choose(random).copied());
    }

    /// The applies that the item could have besides, in a random order.
    fn unused_applies(&self, random: &mut Random) -> Vec<Apply> {
        // A weapon's damroll is part of its damage, which its dice have taken to the limit.
        let is_barred = |apply: Apply| apply == Apply::Damroll && self.item.weapon().is_some();
        let is_free = |&apply: &Apply| self.price(apply) > 0 && self.item.apply(apply) == 0 && !is_barred(apply);
        let mut applies: Vec<Apply> = self.table.applies.keys().copied().filter(is_free).collect();
        applies.shuffle(random);
        applies
    }

    fn draw_applies(&mut self, target: Modifiers, random: &mut Random) {
        let wanted = random.random_range(1..=MOST_APPLIES);
        for apply in self.unused_applies(random) {
            let drawn = self.item.applies.len();
            if drawn == MOST_APPLIES {
                break;
            }
            // All but the last of those that are wanted leave something for the others.
            let spent = cost_of(self.atlas, &self.item).0;
            let percent = if drawn + 1 < wanted { random.random_range(35..=70) } else { 100 };
            let share = self.most_within(apply, Modifiers(spent + (target.0 - spent) * percent / 100));
            // Less than a modifier's worth is not worth a line.
            if self.most_within(apply, target) >= self.step(apply) {
                self.set(apply, share.max(self.step(apply)));
            }
        }
        for (apply, _) in self.item.applies.clone() {
            self.set(apply, self.most_within(apply, target));
        }
        if random.random_ratio(FLAW_PERCENT, 100) {
            self.draw_flaw(target, random);
        }
    }

    /// Adds a penalty, if there is one that pays for more of the best bonus.
    fn draw_flaw(&mut self, target: Modifiers, random: &mut Random) {
        let Some(best) = self.best_apply() else { return };
        for flaw in self.unused_applies(random) {
            self.set(flaw, -self.step(flaw));
            let amount = self.most_within(best, target);
            let is_within_limit = self.price(flaw) * i64::from(self.step(flaw)) <= self.atlas.balance.apply_limit.0;
            if amount >= self.item.apply(best) + self.step(best) && is_within_limit {
                return self.set(best, amount);
            }
            self.set(flaw, 0);
        }
    }

    fn reforge(&mut self, old: Apply, random: &mut Random) -> Option<Apply> {
        self.set(old, 0);
        for apply in self.unused_applies(random) {
            let most = self.most_within(apply, self.budget);
            if most > 0 {
                self.set(apply, random.random_range((most + 1) / 2..=most));
                return Some(apply);
            }
        }
        None
    }

    fn hone(&mut self, apply: Apply) -> Option<Apply> {
        let before = self.item.apply(apply);
        let after = self.most_within(apply, self.budget).min(before + self.step(apply));
        if after <= before {
            return None;
        }
        self.set(apply, after);
        Some(apply)
    }

    /// What one point costs, in thousandths of a modifier.
    fn price(&self, apply: Apply) -> i64 {
        self.atlas.balance.cost_of_apply(apply, 1).0
    }

    /// The fewest points that are worth a modifier.
    fn step(&self, apply: Apply) -> i32 {
        (ONE_MODIFIER / self.price(apply).max(1)).max(1) as i32
    }

    fn set(&mut self, apply: Apply, amount: i32) {
        set_apply(&mut self.item, apply, amount);
    }

    /// The most of that apply with which the whole item costs no more than `ceiling`.
    fn most_within(&self, apply: Apply, ceiling: Modifiers) -> i32 {
        let mut trial = self.item.clone();
        let limit = self.atlas.balance.apply_limit.0.checked_div(self.price(apply)).unwrap_or(0);
        let mut fits = 0;
        let mut too_much = limit.min(MAX_APPLY.into()) as i32 + 1;
        while too_much - fits > 1 {
            let amount = fits.midpoint(too_much);
            set_apply(&mut trial, apply, amount);
            if cost_of(self.atlas, &trial) <= ceiling {
                fits = amount;
            } else {
                too_much = amount;
            }
        }
        fits
    }

    fn best_apply(&self) -> Option<Apply> {
        let bonuses = self.item.applies.iter().filter(|(_, amount)| *amount > 0);
        let best = bonuses.max_by_key(|&&(apply, amount)| self.atlas.balance.cost_of_apply(apply, amount));
        best.map(|&(apply, _)| apply)
    }

    /// Names the item for its best bonus and its affect. A word that it has already is kept while it is true.
    fn named(mut self, base: &ObjectProto, random: &mut Random) -> ObjectProto {
        let mut word_from = |choices: Option<&Vec<String>>| {
            let choices = choices.map_or(&[][..], Vec::as_slice);
            let kept = choices.iter().find(|word| self.item.name.contains(word.as_str()));
            kept.or_else(|| choices.choose(random)).cloned().unwrap_or_default()
        };
        let adjective = word_from(self.best_apply().and_then(|apply| self.table.applies.get(&apply)));
        let ending = word_from(self.item.affects.iter().next().and_then(|affect| self.table.affects.get(&affect)));

        let name = words::single_spaced(&format!("{} {ending}", with_adjective(&base.name, &adjective)));
        let last_word = ending.rsplit(' ').next().unwrap_or("");
        self.item.keywords = words::single_spaced(&format!("{} {adjective} {last_word}", base.keywords));
        self.item.look = Markup::new(&format!("{} lies here.", words::capitalised(&name).replace('{', "{{")));
        self.item.name = name;
        let balance = &self.atlas.balance;
        self.item.applies.sort_by_key(|&(apply, amount)| (-balance.cost_of_apply(apply, amount).0, apply));
        self.item
    }
}

fn set_apply(item: &mut ObjectProto, apply: Apply, amount: i32) {
    item.applies.retain(|&(other, _)| other != apply);
    if amount != 0 {
        item.applies.push((apply, amount));
    }
}

fn with_adjective(name: &str, adjective: &str) -> String {
    match name.split_once(' ') {
        _ if adjective.is_empty() => name.into(),
        Some(("a" | "an", noun)) => words::with_article(format!("{adjective} {noun}")),
        Some((article @ ("the" | "some"), noun)) => format!("{article} {adjective} {noun}"),
        _ => format!("{adjective} {name}"),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use proptest::prelude::*;
    use rand::SeedableRng;

    use super::*;
    use crate::area::check::judge_at;
    use crate::area::{Origin, load};
    use crate::rules::Named;

    static ATLAS: LazyLock<Atlas> = LazyLock::new(|| load(&[Origin::BuiltIn], None).atlas);

    /// The built-in table, with every apply and every affect that there is.
    fn table_of_everything() -> LootTable {
        LootTable {
            applies: Apply::ALL.iter().map(|&apply| (apply, vec![format!("{apply}ish")])).collect(),
            affects: Affect::ALL.iter().map(|&affect| (affect, vec![format!("of {affect}")])).collect(),
            affect_chance: 50,
            ..LootTable::clone(&ATLAS.loot[0])
        }
    }

    fn breaches(item: &ObjectProto) -> Vec<String> {
        let findings = judge_at(&ATLAS, item, item.level, item.rolled.as_ref().unwrap().chance);
        findings.into_iter().map(|finding| finding.message).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn every_roll_passes_the_check_however_it_is_reworked(seed: u64, level in 5..40, least in 0..=100_u32) {
            let mut random = Random::seed_from_u64(seed);
            let table = table_of_everything();
            let base = *bases(&ATLAS, &table, level).choose(&mut random).unwrap();
            let mut item = roll(&ATLAS, &table, base, least, &mut random);
            prop_assert!(item.level <= level && item.name != base.name && item.value > base.value, "{item:?}");
            prop_assert!(!item.applies.is_empty() || !item.affects.is_empty(), "{item:?}");
            prop_assert_eq!(breaches(&item), [""; 0]);

            for work in [Work::Hone, Work::Reforge, Work::Hone, Work::Hone, Work::Reforge] {
                let Some(&(apply, _)) = item.applies.choose(&mut random) else { break };
                if let Ok((reworked, result)) = rework(&ATLAS, &item, work, apply, &mut random) {
                    prop_assert!(work == Work::Reforge || reworked.apply(apply) > item.apply(apply));
                    prop_assert!(reworked.apply(result) > 0 && reworked.value == item.value);
                    prop_assert_eq!(breaches(&reworked), [""; 0]);
                    item = reworked;
                }
            }
        }
    }

    #[test]
    fn each_grade_comes_as_often_as_the_chance_that_its_budget_goes_by_and_uses_that_budget() {
        let mut random = Random::seed_from_u64(1);
        let table = &ATLAS.loot[0];
        let is_for_all = |base: &&Arc<ObjectProto>| base.restriction.is_empty() && base.weapon().is_none();
        let base = bases(&ATLAS, table, 30).into_iter().find(is_for_all).unwrap();
        let items: Vec<ObjectProto> = (0..2000).map(|_| roll(&ATLAS, table, base, 100, &mut random)).collect();
        for (grade, counts, budget) in [("common", 1560..1680, 5), ("rare", 260..340, 6), ("fabled", 55..105, 7)] {
            let of_grade = || items.iter().filter(|item| item.rolled.as_ref().unwrap().grade == grade);
            assert!(counts.contains(&of_grade().count()), "{grade}: {}", of_grade().count());
            assert_eq!(of_grade().map(|item| cost_of(&ATLAS, item).0).max(), Some(budget * ONE_MODIFIER));
        }
    }
}
