//! The object within the balance matrix that is most like a given one.
//!
//! Numbers are only lowered, and its bonuses together, so that they keep their proportions. An affect goes before an
//! apply does, and an apply only if the budget is too small for a point of each.

use std::cmp::Reverse;

use super::dice;
use crate::area::check::{cost_of, worth_of_apply};
use crate::area::{Appraisal, Atlas, Function, ObjectProto, ObjectType};
use crate::rules::{Affect, Apply, Gold};

/// The rules that it mends.
pub const RULES: [&str; 8] = [
    "apply-budget",
    "apply-limit",
    "weapon-damage",
    "armor-class",
    "affect-count",
    "affect-level",
    "spell-level",
    "treasure-value",
];

/// Something that an object has an amount of, and pays for.
#[derive(Clone, Copy, PartialEq)]
enum Bonus {
    Apply(Apply),
    Charges,
}

/// An object while it is being brought within its limits.
struct Fitting<'a> {
    atlas: &'a Atlas,
    limits: &'a Appraisal,
    /// Whether the findings of a rule are wanted mended.
    is_wanted: &'a dyn Fn(&str) -> bool,
    original: &'a ObjectProto,
    object: ObjectProto,
}

pub fn fit(atlas: &Atlas, original: &ObjectProto, limits: &Appraisal, is_wanted: &dyn Fn(&str) -> bool) -> ObjectProto {
    let mut fitting = Fitting { atlas, limits, is_wanted, original, object: original.clone() };
    fitting.plain_numbers();
    fitting.affects();
    fitting.single_applies();
    fitting.damage();
    fitting.budget();
    fitting.object
}

impl Fitting<'_> {
    fn is_waived(&self, rule: &str) -> bool {
        self.original.allow.contains_key(rule)
    }

    fn mends(&self, rule: &str) -> bool {
        (self.is_wanted)(rule) && !self.is_waived(rule)
    }

    fn amount(object: &ObjectProto, bonus: Bonus) -> i64 {
        match bonus {
            Bonus::Apply(apply) => object.apply(apply).into(),
            Bonus::Charges => object.magic().map_or(0, |magic| magic.charges.into()),
        }
    }

    /// The amount is never further from 0 than it was, so it fits its type.
    fn set(&mut self, bonus: Bonus, amount: i64) {
        match (bonus, &mut self.object.function) {
            (Bonus::Charges, Function::Magic(magic)) => magic.charges = amount as u32,
            (Bonus::Apply(wanted), _) => {
                for (_, own) in self.object.applies.iter_mut().filter(|(apply, _)| *apply == wanted) {
                    *own = amount as i32;
                }
            }
            _ => {}
        }
    }

    fn plain_numbers(&mut self) {
        let limits = self.limits;
        if self.mends("armor-class") {
            self.object.armor = self.object.armor.min(limits.armor);
        }
        if self.mends("spell-level")
            && let Function::Magic(magic) = &mut self.object.function
        {
            magic.level = magic.level.min(limits.top_level);
        }
        if self.mends("treasure-value")
            && self.object.worth_as_treasure().is_some_and(|worth| worth.0 > limits.treasure)
        {
            match &mut self.object.function {
                Function::Money(coins) => *coins = Gold(limits.treasure),
                _ => self.object.value = Gold(limits.treasure),
            }
        }
    }

    /// The affects that cost something, with those of the highest level first.
    fn costly_affects(&self) -> Vec<Affect> {
        let tables = &self.atlas.balance;
        let mut affects: Vec<Affect> =
            self.object.affects.iter().filter(|&own| tables.cost_of_affect(own).0 > 0).collect();
        affects.sort_by_key(|&affect| Reverse(tables.lowest_level_for(affect)));
        affects
    }

    fn is_too_high(&self, affect: Affect) -> bool {
        self.atlas.balance.lowest_level_for(affect).is_some_and(|level| level > self.limits.top_level)
    }

    /// Whether the builder has said that the object is meant to have it.
    fn is_meant(&self, affect: Affect) -> bool {
        self.is_waived("affect-count") || (self.is_waived("affect-level") && self.is_too_high(affect))
    }

    fn affects(&mut self) {
        for affect in self.costly_affects() {
            if self.mends("affect-level") && self.is_too_high(affect) {
                self.object.affects.remove(affect);
            }
        }
        if self.mends("affect-count") {
            let mut affects = self.costly_affects();
            // One that the budget has no room for would only go later, and leave none.
            affects.sort_by_key(|&affect| {
                !self.is_meant(affect) && self.atlas.balance.cost_of_affect(affect) > self.limits.budget.0
            });
            for affect in affects.into_iter().skip(self.atlas.balance.most_affects) {
                if !self.is_meant(affect) {
                    self.object.affects.remove(affect);
                }
            }
        }
    }

    /// The most of an apply that any object may have, either way.
    fn most_of(&self, apply: Apply) -> i64 {
        let tables = &self.atlas.balance;
        let each = worth_of_apply(tables, self.original, apply, 1);
        tables.apply_limit.0.checked_div(each.0).unwrap_or(i64::MAX)
    }

    fn is_over_the_limit(&self, apply: Apply) -> bool {
        i64::from(self.original.apply(apply)).abs() > self.most_of(apply)
    }

    fn single_applies(&mut self) {
        if self.mends("apply-limit") {
            for &(apply, amount) in &self.original.applies {
                let most = self.most_of(apply);
                self.set(Bonus::Apply(apply), i64::from(amount).clamp(-most, most));
            }
        }
    }

    /// Lowers a weapon's dice and its damroll together.
    fn damage(&mut self) {
        let most = self.limits.weapon_damage;
        let Some(average) = self.object.average_damage().filter(|&average| average > most) else { return };
        let Some(old_dice) = self.original.weapon().map(|weapon| weapon.damage) else { return };
        if !self.mends("weapon-damage") {
            return;
        }
        let damroll = self.object.apply(Apply::Damroll);
        let is_meant = self.is_waived("apply-limit") && self.is_over_the_limit(Apply::Damroll);
        let (least, in_proportion) = if damroll > 0 && !is_meant {
            (0, ((f64::from(damroll) * most / average).round() as i32).clamp(1, damroll))
        } else {
            (damroll, damroll)
        };
        let with_damroll = |own: i32| Some((own, dice::within(old_dice, f64::MIN..=most - f64::from(own))?));
        let choices = || (least..=in_proportion).rev().filter_map(with_damroll);
        // A point of damroll is given up sooner than a die, but not the last.
        let keeps_its_dice =
            choices().find(|(own, dice)| dice.count() == old_dice.count() && (*own > 0 || damroll <= 0));
        let Some((mut new_damroll, new_dice)) = keeps_its_dice.or_else(|| choices().next()) else { return };
        // Dice come in coarse steps, and the damroll takes up what they leave.
        let spare = (most - new_dice.average()).floor() as i32;
        new_damroll = spare.clamp(new_damroll, in_proportion.saturating_add(1).min(damroll));
        self.set(Bonus::Apply(Apply::Damroll), new_damroll.into());
        if let Function::Weapon(weapon) = &mut self.object.function {
            weapon.damage = new_dice;
        }
    }

    /// The bonuses that cost something and may be lowered, each with what it was. The largest share comes first.
    fn bonuses(&self) -> Vec<(Bonus, i64)> {
        let tables = &self.atlas.balance;
        let mut bonuses = Vec::new();
        for &(apply, amount) in &self.original.applies {
            let cost = tables.cost_of_apply(apply, amount);
            let is_damage = apply == Apply::Damroll && self.original.weapon().is_some();
            let is_meant = self.is_waived("apply-limit") && self.is_over_the_limit(apply);
            if cost.0 > 0 && !is_damage && !is_meant {
                bonuses.push((cost.0, Bonus::Apply(apply), amount.into()));
            }
        }
        let charges = Fitting::amount(self.original, Bonus::Charges);
        if matches!(self.original.kind, ObjectType::Wand | ObjectType::Staff) && tables.charge_cost.0 * charges > 0 {
            // A wand with no charge is no wand, so they are the last to go.
            bonuses.push((i64::MAX, Bonus::Charges, charges));
        }
        bonuses.sort_by_key(|&(cost, ..)| Reverse(cost));
        bonuses.into_iter().map(|(_, bonus, amount)| (bonus, amount)).collect()
    }

    fn is_affordable(&self) -> bool {
        cost_of(self.atlas, &self.object) <= self.limits.budget.0
    }

    fn budget(&mut self) {
        let bonuses = self.bonuses();
        let was_cut = |&(bonus, amount): &(Bonus, i64)| Fitting::amount(&self.object, bonus) != amount;
        let is_out_of_proportion = bonuses.iter().any(was_cut);
        if !self.mends("apply-budget") || (self.is_affordable() && !is_out_of_proportion) {
            return;
        }
        let before = self.object.clone();
        let affects: Vec<Affect> = self.costly_affects().into_iter().filter(|&affect| !self.is_meant(affect)).collect();
        for &(bonus, _) in &bonuses {
            self.set(bonus, 0);
        }
        for &affect in &affects {
            self.object.affects.remove(affect);
        }
        if !self.is_affordable() {
            // What is waived costs too much by itself.
            self.object = before;
            return;
        }
        let kept = self.first_points(bonuses);
        for affect in affects {
            self.object.affects.insert(affect);
            if !self.is_affordable() {
                self.object.affects.remove(affect);
            }
        }
        self.share_out(&kept, &before);
    }

    /// Gives the object that much of a bonus, if it can afford it.
    fn try_amount(&mut self, bonus: Bonus, amount: i64) -> bool {
        let before = Fitting::amount(&self.object, bonus);
        self.set(bonus, amount);
        let is_affordable = self.is_affordable();
        if !is_affordable {
            self.set(bonus, before);
        }
        is_affordable
    }

    /// Gives a point of each bonus as far as the budget goes, and returns those that have one.
    fn first_points(&mut self, mut bonuses: Vec<(Bonus, i64)>) -> Vec<(Bonus, i64)> {
        bonuses.retain(|&(bonus, _)| self.try_amount(bonus, 1));
        bonuses
    }

    /// Hands out the rest of the budget a point at a time, to the bonus that is furthest behind what it was.
    ///
    /// Once one can have no more, the others stop short of the share that its next point would have been. So each ends
    /// within a point of one proportion.
    fn share_out(&mut self, bonuses: &[(Bonus, i64)], ceiling: &ObjectProto) {
        /// With the usual tables, an object has a few hundred points at most.
        const MOST_POINTS: usize = 10_000;
        let mut growing = bonuses.to_vec();
        let mut share_too_large = f64::INFINITY;
        for _ in 0..MOST_POINTS {
            let share_with = |(bonus, was): (Bonus, i64), more: f64| {
                (Fitting::amount(&self.object, bonus) as f64 + more) / was as f64
            };
            let by_need = |one: &usize, other: &usize| {
                share_with(growing[*one], 0.5).total_cmp(&share_with(growing[*other], 0.5))
            };
            let Some(index) = (0..growing.len()).min_by(by_need) else { return };
            let (bonus, _) = growing[index];
            let next_share = share_with(growing[index], 1.0);
            let next = Fitting::amount(&self.object, bonus) + 1;
            let may_grow = next <= Fitting::amount(ceiling, bonus) && next_share < share_too_large;
            if !may_grow || !self.try_amount(bonus, next) {
                share_too_large = share_too_large.min(next_share);
                growing.remove(index);
            }
        }
    }
}
