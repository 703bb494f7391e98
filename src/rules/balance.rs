//! The balance tables: what a mobile of each level is like, and the limits on gear. `data/balance.toml` has the figures.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::par::Gear;
use super::progress::growth;
use super::{Affect, Apply, Dice};

/// Past the table, hit points and damage take only this share of the growth. The last row is a hard fight, and these
/// ease it.
const HIT_POINTS_GROWTH: f64 = 0.6;
const DAMAGE_GROWTH: f64 = 0.85;

/// The fighting numbers of a mobile, as in one row of the table of levels.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub thac0: i32,
    pub ac: i32,
    pub hp: Dice,
    pub damage: Dice,
}

/// All the balance tables. `data/balance.toml` explains each field.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub mobiles: Vec<Row>,
    pub slack: Slack,
    pub depth_a_floor: u16,
    pub apply_costs: BTreeMap<Apply, Modifiers>,
    pub apply_limit: Modifiers,
    pub charge_cost: Modifiers,
    pub affect_cost: Modifiers,
    pub affect_costs: BTreeMap<Affect, Modifiers>,
    pub most_affects: usize,
    pub two_handed: TwoHanded,
    pub rarity: Vec<Rarity>,
    pub few_classes: [Modifiers; 3],
    pub groups: Vec<Vec<Apply>>,
    pub bands: Vec<Band>,
}

/// How far a mobile may be from its row: THAC0 and AC in points, and the others in percent of the average.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slack {
    pub thac0: u32,
    pub ac: u32,
    pub hp: u32,
    pub damage: u32,
}

/// The THAC0 or AC that is within so many points of a row's.
pub fn points_around(usual: i32, slack: u32) -> RangeInclusive<i64> {
    i64::from(usual) - i64::from(slack)..=i64::from(usual) + i64::from(slack)
}

/// The averages that are within so many percent of that of a row's dice.
pub fn percent_around(usual: Dice, slack: u32) -> RangeInclusive<f64> {
    let at = |percent: f64| usual.average() * percent / 100.0;
    at(100.0 - f64::from(slack))..=at(100.0 + f64::from(slack))
}

/// What a weapon is allowed in addition for taking both hands.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TwoHanded {
    pub budget: Modifiers,
    pub damage: f64,
}

/// What an object's budget gains if its chance of loading is at most `up_to` percent.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rarity {
    pub up_to: u32,
    pub budget: Modifiers,
}

/// The limits on gear for one range of levels.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub top_level: i32,
    /// The budgets of an object that three, two or one of the alignments can use.
    pub budget: [Modifiers; 3],
    /// The highest average of a one-handed weapon.
    pub weapon_damage: f64,
    pub armor: i32,
    pub treasure: u64,
    pub affects: Vec<Affect>,
}

/// An amount of the budget that an object's bonuses are paid from. It is in thousandths, so that sums are exact.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub struct Modifiers(pub i64);

impl TryFrom<f64> for Modifiers {
    type Error = String;

    fn try_from(amount: f64) -> Result<Modifiers, String> {
        if !(0.0..=10_000.0).contains(&amount) {
            return Err(format!("{amount} is not from 0 to 10000"));
        }
        Ok(Modifiers((amount * 1000.0).round() as i64))
    }
}

impl std::fmt::Display for Modifiers {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (self.0 as f64 / 1000.0).fmt(f)
    }
}

impl Tables {
    /// The ordinary mobile of a level. Past the table's end, the last row grows in step with a player's skills.
    pub fn mobile(&self, level: i32) -> Row {
        let last_level = self.mobiles.len().saturating_sub(1) as i32;
        let row = self.unscaled_mobile(level.min(last_level));
        if level <= last_level {
            return row;
        }
        let more = growth(level, last_level) - 1.0;
        let grown = |figure: i32| (f64::from(figure.clamp(1, 1000)) * more) as i32;
        Row {
            thac0: (row.thac0 - grown(25 - row.thac0)).max(-2000),
            ac: row.ac.saturating_sub(grown(15_i32.saturating_sub(row.ac))).max(-1000),
            hp: row.hp.times(1.0 + more * HIT_POINTS_GROWTH),
            damage: row.damage.times(1.0 + more * DAMAGE_GROWTH),
        }
    }

    /// The best gear that a level allows. Past the last band, that band's grows in step with a player's skills.
    pub fn par_gear(&self, level: i32) -> Gear {
        let band = self.band(level).map(|(_, band)| band).or(self.bands.last());
        let Some(band) = band else { return Gear { weapon_damage: 1.0, armor: 0, treasure: 0 } };
        let factor = growth(level, band.top_level);
        Gear {
            weapon_damage: band.weapon_damage * factor,
            armor: (f64::from(band.armor) * factor).ceil() as i32,
            treasure: (band.treasure as f64 * factor) as u64,
        }
    }

    /// What an imported mobile with no numbers of its own has, where it is not scaled. Past the table's end, each level
    /// adds 100 hit points and 1 damage, and takes 1 off THAC0. Converted areas rely on it, so it cannot change.
    pub fn unscaled_mobile(&self, level: i32) -> Row {
        let level = level.max(0);
        let last_index = self.mobiles.len().saturating_sub(1);
        let index = last_index.min(level as usize);
        let row = self.mobiles.get(index).copied().unwrap_or_default();
        let beyond = level - index as i32;
        Row {
            thac0: row.thac0.clamp(-1000, 1000) - beyond,
            hp: row.hp.plus(100 * beyond),
            damage: row.damage.plus(beyond),
            ..row
        }
    }

    /// The band that a level falls in, after the lowest level of that band.
    pub fn band(&self, level: i32) -> Option<(i32, &Band)> {
        let index = self.bands.iter().position(|band| level <= band.top_level)?;
        let lowest_level = if index == 0 { 1 } else { self.bands[index - 1].top_level + 1 };
        Some((lowest_level, &self.bands[index]))
    }

    /// The lowest and the highest level of a level's band. Past the table's bands, each has ten levels.
    pub fn levels_of_band(&self, level: i32) -> (i32, i32) {
        const LEVELS_A_BAND: i32 = 10;
        if let Some((lowest, band)) = self.band(level) {
            return (lowest, band.top_level);
        }
        let top = self.bands.last().map_or(0, |band| band.top_level.max(-1));
        let lowest = level - (level - top - 1) % LEVELS_A_BAND;
        (lowest, lowest + LEVELS_A_BAND - 1)
    }

    pub fn lowest_level_for(&self, affect: Affect) -> Option<i32> {
        let band = self.bands.iter().find(|band| band.affects.contains(&affect))?;
        self.band(band.top_level).map(|(lowest, _)| lowest)
    }

    pub fn cost_of_affect(&self, affect: Affect) -> Modifiers {
        self.affect_costs.get(&affect).copied().unwrap_or(self.affect_cost)
    }

    /// What that much of an apply takes from a budget. It is negative for a penalty.
    pub fn cost_of_apply(&self, apply: Apply, amount: i32) -> Modifiers {
        Modifiers(self.apply_costs.get(&apply).map_or(0, |each| each.0 * i64::from(amount)))
    }

    /// The most that the penalties can pay for. The groups overlap, so it is a maximum flow.
    pub fn paid_by_penalties(&self, costs: &[(Apply, Modifiers)]) -> Modifiers {
        // Each apply is a node. The flow runs from the source to the penalties, on to the bonuses and into the sink.
        let source = costs.len();
        let sink = source + 1;
        let mut capacity = vec![vec![0; sink + 1]; sink + 1];
        for (from, &(apply, Modifiers(cost))) in costs.iter().enumerate() {
            if cost >= 0 {
                capacity[from][sink] = cost;
                continue;
            }
            capacity[source][from] = -cost;
            for (to, &(other, Modifiers(other_cost))) in costs.iter().enumerate() {
                if other_cost > 0 && self.share_a_group(apply, other) {
                    capacity[from][to] = -cost;
                }
            }
        }
        Modifiers(maximum_flow(capacity, source, sink))
    }

    fn share_a_group(&self, one: Apply, other: Apply) -> bool {
        self.groups.iter().any(|group| group.contains(&one) && group.contains(&other))
    }
}

/// The Edmonds-Karp algorithm. `capacity[from][to]` is what that edge can still carry.
fn maximum_flow(mut capacity: Vec<Vec<i64>>, source: usize, sink: usize) -> i64 {
    let mut total = 0;
    while let Some(path) = shortest_path(&capacity, source, sink) {
        let flow = path.iter().map(|&(from, to)| capacity[from][to]).min().unwrap_or(0);
        for (from, to) in path {
            capacity[from][to] -= flow;
            capacity[to][from] += flow;
        }
        total += flow;
    }
    total
}

/// The edges of a shortest path that has capacity left, from the sink backwards.
fn shortest_path(capacity: &[Vec<i64>], source: usize, sink: usize) -> Option<Vec<(usize, usize)>> {
    let mut came_from = vec![None; capacity.len()];
    let mut frontier = VecDeque::from([source]);
    while let Some(from) = frontier.pop_front() {
        for (to, &spare) in capacity[from].iter().enumerate() {
            if spare > 0 && to != source && came_from[to].is_none() {
                came_from[to] = Some(from);
                frontier.push_back(to);
            }
        }
    }
    let mut path = Vec::new();
    let mut to = sink;
    while to != source {
        let from = came_from[to]?;
        path.push((from, to));
        to = from;
    }
    Some(path)
}
