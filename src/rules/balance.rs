//! The balance tables: what a mobile of each level is like, and the limits on gear. `data/balance.toml` has the figures.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Affect, Apply, Dice};

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub thac0: i32,
    pub ac: i32,
    pub hp: Dice,
    pub damage: Dice,
}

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

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slack {
    pub thac0: u32,
    pub ac: u32,
    pub hp: u32,
    pub damage: u32,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TwoHanded {
    pub budget: Modifiers,
    pub damage: f64,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rarity {
    pub up_to: u32,
    pub budget: Modifiers,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub top_level: i32,
    /// For use by three, two or one of the alignments.
    pub budget: [Modifiers; 3],
    /// The highest average of a one-handed weapon.
    pub weapon_damage: f64,
    pub armor: i32,
    pub treasure: u64,
    pub affects: Vec<Affect>,
}

/// In thousandths, so that sums are exact.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub struct Modifiers(pub i64);

impl TryFrom<f64> for Modifiers {
    type Error = String;

    fn try_from(amount: f64) -> Result<Modifiers, String> {
        let fits = (0.0..=10_000.0).contains(&amount);
        fits.then(|| Modifiers((amount * 1000.0).round() as i64)).ok_or(format!("{amount} is not from 0 to 10000"))
    }
}

impl std::fmt::Display for Modifiers {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (self.0 as f64 / 1000.0).fmt(f)
    }
}

impl Tables {
    /// Past the table's end, each level adds 100 hit points and 1 damage, and takes 1 off THAC0.
    pub fn mobile(&self, level: i32) -> Row {
        let index = (level.max(0) as usize).min(self.mobiles.len().saturating_sub(1));
        let (row, beyond) = (self.mobiles.get(index).copied().unwrap_or_default(), level.max(0) - index as i32);
        Row {
            thac0: row.thac0.clamp(-1000, 1000) - beyond,
            hp: row.hp.plus(100 * beyond),
            damage: row.damage.plus(beyond),
            ..row
        }
    }

    /// With its lowest level.
    pub fn band(&self, level: i32) -> Option<(i32, &Band)> {
        let index = self.bands.iter().position(|band| level <= band.top_level)?;
        Some((index.checked_sub(1).map_or(1, |below| self.bands[below].top_level + 1), &self.bands[index]))
    }

    pub fn lowest_level_for(&self, affect: Affect) -> Option<i32> {
        let band = self.bands.iter().find(|band| band.affects.contains(&affect))?;
        self.band(band.top_level).map(|(lowest, _)| lowest)
    }

    pub fn cost_of_affect(&self, affect: Affect) -> Modifiers {
        self.affect_costs.get(&affect).copied().unwrap_or(self.affect_cost)
    }

    /// Negative for a penalty.
    pub fn cost_of_apply(&self, apply: Apply, amount: i32) -> Modifiers {
        Modifiers(self.apply_costs.get(&apply).map_or(0, |each| each.0 * i64::from(amount)))
    }

    /// The most that the penalties can pay for. The groups overlap, so it is a maximum flow.
    pub fn paid_by_penalties(&self, costs: &[(Apply, Modifiers)]) -> Modifiers {
        let (source, sink) = (costs.len(), costs.len() + 1);
        let mut room = vec![vec![0; sink + 1]; sink + 1];
        for (from, &(penalty, cost)) in costs.iter().enumerate() {
            (room[source][from], room[from][sink]) = ((-cost.0).max(0), cost.0.max(0));
            for (to, &(bonus, other)) in costs.iter().enumerate() {
                let share_a_group = self.groups.iter().any(|group| group.contains(&penalty) && group.contains(&bonus));
                room[from][to] = if cost.0 < 0 && other.0 > 0 && share_a_group { -cost.0 } else { 0 };
            }
        }
        let mut paid = 0;
        while let Some(path) = shortest_path(&room, source, sink) {
            let flow = path.iter().map(|&(from, to)| room[from][to]).min().unwrap_or(0);
            for (from, to) in path {
                room[from][to] -= flow;
                room[to][from] += flow;
            }
            paid += flow;
        }
        Modifiers(paid)
    }
}

fn shortest_path(room: &[Vec<i64>], source: usize, sink: usize) -> Option<Vec<(usize, usize)>> {
    let (mut came_from, mut frontier) = (vec![None; room.len()], std::collections::VecDeque::from([source]));
    while let Some(from) = frontier.pop_front() {
        for to in (0..room.len()).filter(|&to| to != source && room[from][to] > 0) {
            if came_from[to].is_none() {
                came_from[to] = Some(from);
                frontier.push_back(to);
            }
        }
    }
    let last = (came_from[sink]?, sink);
    Some(std::iter::successors(Some(last), |&(to, _)| Some((came_from[to]?, to))).collect())
}
