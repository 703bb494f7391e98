//! The arithmetic of dividing a party's pool.

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::Random;

/// What a member has put in since the last share.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contribution {
    pub xp: u64,
    /// The worth of their loot, in points.
    pub loot: u64,
    /// The damage that they have dealt.
    pub given: u64,
    /// The damage that they have taken.
    pub received: u64,
    pub healed: u64,
}

impl Contribution {
    pub fn is_any(self) -> bool {
        self != Contribution::default()
    }

    pub fn effort(self) -> u64 {
        self.given.saturating_add(self.received).saturating_add(self.healed)
    }

    pub fn plus(self, other: Contribution) -> Contribution {
        self.with(other, u64::saturating_add)
    }

    pub fn minus(self, other: Contribution) -> Contribution {
        self.with(other, u64::saturating_sub)
    }

    fn with(self, other: Contribution, join: fn(u64, u64) -> u64) -> Contribution {
        Contribution {
            xp: join(self.xp, other.xp),
            loot: join(self.loot, other.loot),
            given: join(self.given, other.given),
            received: join(self.received, other.received),
            healed: join(self.healed, other.healed),
        }
    }
}

/// How a pool is divided: in equal parts, or by each member's effort.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    Equal,
    Proportional,
}

/// What the division needs to know of one member.
#[derive(Debug, Clone, Copy)]
pub struct Sharer {
    pub level: i32,
    pub effort: u64,
}

/// Whole parts of `total` by largest remainder, which add up to it exactly. The earlier wins a tie.
pub fn apportion(total: u64, weights: &[u64]) -> Vec<u64> {
    let sum = weights.iter().map(|&weight| u128::from(weight)).sum::<u128>().max(1);
    let exact = |index: usize| u128::from(total) * u128::from(weights[index]);
    let mut parts: Vec<u64> = (0..weights.len()).map(|index| (exact(index) / sum) as u64).collect();
    let mut by_remainder: Vec<usize> = (0..weights.len()).collect();
    by_remainder.sort_by_key(|&index| std::cmp::Reverse(exact(index) % sum));
    let left_over = total - parts.iter().sum::<u64>();
    for index in by_remainder.into_iter().take(left_over as usize) {
        parts[index] += 1;
    }
    parts
}

/// Each member's weight in a division. If nobody has fought, proportional is equal too.
fn weights(method: Method, sharers: &[Sharer]) -> Vec<u64> {
    let by_effort = method == Method::Proportional && sharers.iter().any(|sharer| sharer.effort > 0);
    sharers.iter().map(|sharer| if by_effort { sharer.effort } else { 1 }).collect()
}

pub fn divide_points(points: u64, method: Method, sharers: &[Sharer]) -> Vec<u64> {
    apportion(points, &weights(method, sharers))
}

/// Each fraction is weighted by min(1, (level + 5) / the highest level), so that a beginner cannot be carried.
pub fn divide_xp(xp: u64, method: Method, sharers: &[Sharer]) -> Vec<u64> {
    let highest = sharers.iter().map(|sharer| sharer.level).max().unwrap_or(1);
    let mut weights = weights(method, sharers);
    for (weight, sharer) in weights.iter_mut().zip(sharers) {
        let capped_level = (sharer.level + 5).min(highest);
        *weight = weight.saturating_mul(capped_level as u64);
    }
    apportion(xp, &weights)
}

/// One kill's XP among a group: half in equal parts, and half by effort.
pub fn divide_kill(xp: u64, sharers: &[Sharer]) -> Vec<u64> {
    let total = sharers.iter().fold(0, |total: u64, sharer| total.saturating_add(sharer.effort));
    let blend = |sharer: &Sharer| {
        let effort = sharer.effort.saturating_mul(sharers.len() as u64).saturating_add(total);
        Sharer { effort, ..*sharer }
    };
    divide_xp(xp, Method::Proportional, &sharers.iter().map(blend).collect::<Vec<_>>())
}

/// The XP and the points of one who leaves: the least that either method would give, so leaving never beats sharing.
pub fn settlement(xp: u64, points: u64, leaver: usize, sharers: &[Sharer]) -> (u64, u64) {
    let part_by = |method| {
        let weights = weights(method, sharers);
        let sum: u128 = weights.iter().map(|&weight| u128::from(weight)).sum();
        let fraction_of = |total: u64| (u128::from(total) * u128::from(weights[leaver]) / sum) as u64;
        let xp_if_shared = divide_xp(xp, method, sharers)[leaver];
        (fraction_of(xp).min(xp_if_shared), fraction_of(points))
    };
    let (equal_xp, equal_points) = part_by(Method::Equal);
    let (proportional_xp, proportional_points) = part_by(Method::Proportional);
    (equal_xp.min(proportional_xp), equal_points.min(proportional_points))
}

/// One item, or a stack of things that are alike.
#[derive(Debug, Clone, Copy)]
pub struct Lot {
    pub points_each: u64,
    pub count: u64,
}

/// A member who is choosing loot, and the points that they may spend on it.
#[derive(Debug, Clone, Default)]
pub struct Picker {
    pub points: u64,
    /// How many of each lot they have picked.
    pub picks: Vec<u64>,
}

/// The points that so many of each lot are worth.
fn worth(counts: &[u64], lots: &[Lot]) -> u64 {
    counts.iter().zip(lots).map(|(count, lot)| count * lot.points_each).sum()
}

impl Picker {
    pub fn spent(&self, lots: &[Lot]) -> u64 {
        worth(&self.picks, lots)
    }

    /// Takes as many as reach the remaining points, and returns how many that was.
    pub fn pick(&mut self, lot: usize, lots: &[Lot]) -> u64 {
        let remaining = self.points.saturating_sub(self.spent(lots));
        let affordable = remaining.div_ceil(lots[lot].points_each);
        let unpicked = lots[lot].count - self.picks[lot];
        let count = affordable.min(unpicked);
        self.picks[lot] += count;
        count
    }
}

/// How many of each lot each picker gets. What several picked goes by lot, and the losers are made good from the rest.
pub fn award(lots: &[Lot], pickers: &[Picker], random: &mut Random) -> Vec<Vec<u64>> {
    let mut won = vec![vec![0; lots.len()]; pickers.len()];
    let mut left: Vec<u64> = lots.iter().map(|lot| lot.count).collect();
    let mut order: Vec<usize> = (0..pickers.len()).collect();
    for lot in 0..lots.len() {
        order.shuffle(random);
        let wanted: Vec<u64> = order.iter().map(|&picker| pickers[picker].picks[lot]).collect();
        let granted = wanted.iter().sum::<u64>().min(left[lot]);
        left[lot] -= granted;
        let counts = apportion(granted, &wanted);
        for (&picker, count) in order.iter().zip(counts) {
            won[picker][lot] = count;
        }
    }

    let mut losers = Vec::new();
    for picker in order {
        let due = pickers[picker].spent(lots).min(pickers[picker].points);
        let owed = due.saturating_sub(worth(&won[picker], lots));
        losers.push(Loser { picker, owed, repaid: 0 });
    }
    compensate(losers, lots, &mut left, &mut won);
    won
}

/// A picker who has won less than they picked.
struct Loser {
    picker: usize,
    /// The points that they are still short.
    owed: u64,
    /// The points that they have been given in place of their picks.
    repaid: u64,
}

/// Hands what is `left` to the losers, always serving first the one who has been repaid least.
fn compensate(mut losers: Vec<Loser>, lots: &[Lot], left: &mut [u64], won: &mut [Vec<u64>]) {
    // They first get what fits their loss. Only then do they get a thing that is worth more, rather than drop it.
    for may_overpay in [false, true] {
        loop {
            losers.retain(|loser| loser.owed > 0);
            losers.sort_by_key(|loser| loser.repaid);
            let rivals = losers.len() as u64;
            let next = losers.iter_mut().find_map(|loser| {
                let lot = lot_to_repay(loser.owed, lots, left, may_overpay)?;
                Some((loser, lot))
            });
            let Some((loser, lot)) = next else { break };
            let points_each = lots[lot].points_each;
            // A stack goes out in halving steps, which ends in equal parts without counting out every coin.
            let step = left[lot] / rivals / 2;
            let count = step.min(loser.owed / points_each).max(1);
            left[lot] -= count;
            won[loser.picker][lot] += count;
            loser.repaid += count * points_each;
            loser.owed = loser.owed.saturating_sub(count * points_each);
        }
    }
}

/// The dearest lot in stock that is worth no more than is owed. Failing that, the cheapest, if one may overpay.
fn lot_to_repay(owed: u64, lots: &[Lot], left: &[u64], may_overpay: bool) -> Option<usize> {
    let in_stock = (0..lots.len()).filter(|&lot| left[lot] > 0);
    let price = |lot: &usize| lots[*lot].points_each;
    let dearest_that_fits = in_stock.clone().filter(|lot| price(lot) <= owed).max_by_key(price);
    if dearest_that_fits.is_none() && may_overpay { in_stock.min_by_key(price) } else { dearest_that_fits }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn sharers(all: &[(i32, u64)]) -> Vec<Sharer> {
        all.iter().map(|&(level, effort)| Sharer { level, effort }).collect()
    }

    #[test]
    fn xp_goes_by_largest_remainder_and_beginners_are_not_carried() {
        assert_eq!(divide_xp(100, Method::Equal, &sharers(&[(3, 0), (3, 0), (3, 0)])), [34, 33, 33]);
        assert_eq!(divide_xp(100, Method::Proportional, &sharers(&[(3, 10), (3, 30)])), [25, 75]);
        assert_eq!(divide_xp(120, Method::Equal, &sharers(&[(1, 0), (30, 0)])), [20, 100]);
    }

    #[test]
    fn losers_of_a_lot_are_made_good_in_equal_parts() {
        let lots = [Lot { points_each: 100, count: 1 }, Lot { points_each: 1, count: 60 }];
        let mut won = award(&lots, &vec![Picker { points: 53, picks: vec![1, 0] }; 3], &mut Random::new(1));
        won.sort();
        assert_eq!(won, [[0, 30], [0, 30], [1, 0]]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn parts_add_up_and_leaving_never_beats_sharing(total in 0..u64::MAX, all in prop::collection::vec((1..=30, 0..1000u64), 1..6)) {
            let all = sharers(&all);
            let (xp, points) = settlement(total, total, 0, &all);
            for method in [Method::Equal, Method::Proportional] {
                let by_xp = divide_xp(total, method, &all);
                let by_points = divide_points(total, method, &all);
                prop_assert_eq!(by_xp.iter().sum::<u64>(), total);
                prop_assert_eq!(by_points.iter().sum::<u64>(), total);
                prop_assert!(xp <= by_xp[0] && points <= by_points[0]);
            }
        }
    }
}
