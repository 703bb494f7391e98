//! Carries an imported world's numbers over to our scale. `docs/importing.md` gives the method.
//!
//! Each server has its own scale, so what carries over is how a thing compares with the usual one of its level there.

mod gear;
mod mobiles;
mod trend;
mod yardstick;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

pub use gear::Rates;

use super::{Atlas, CodeBase};
use crate::rules::{Vnum, progress};

/// How much of an imported world is brought to our scale.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scaling {
    AsWritten,
    /// For a world whose players bring their purses, which must buy what they did.
    AllButMoney,
    All,
}

impl Scaling {
    /// What the setting `scale_imports` asks for.
    pub fn of_setting(is_on: bool) -> Scaling {
        if is_on { Scaling::All } else { Scaling::AsWritten }
    }
}

/// What one imported world has put in the atlas.
#[derive(Debug, Clone)]
pub struct Members {
    pub code_base: CodeBase,
    pub mobiles: BTreeSet<Vnum>,
    pub objects: BTreeSet<Vnum>,
    quests: BTreeSet<Vnum>,
    pub zones: Range<usize>,
}

impl Members {
    /// All that the atlas has so far. `since` says whose they are.
    pub fn of(atlas: &Atlas) -> Members {
        Members {
            code_base: CodeBase::Diku,
            mobiles: atlas.mobiles.keys().copied().collect(),
            objects: atlas.objects.keys().copied().collect(),
            quests: atlas.quests.keys().copied().collect(),
            zones: 0..atlas.zones.len(),
        }
    }

    /// Those that have come since `earlier`.
    pub fn since(mut self, earlier: &Members, code_base: CodeBase) -> Members {
        self.mobiles.retain(|vnum| !earlier.mobiles.contains(vnum));
        self.objects.retain(|vnum| !earlier.objects.contains(vnum));
        self.quests.retain(|vnum| !earlier.quests.contains(vnum));
        Members { code_base, zones: earlier.zones.end..self.zones.end, ..self }
    }
}

/// How a world was scaled.
#[derive(Debug, Clone)]
pub struct Scaled {
    /// Whether its scale was found from its own mobiles, and is not its code base's.
    pub is_fitted: bool,
    pub rates: Rates,
}

pub fn apply(scaling: Scaling, members: &Members, atlas: &mut Atlas) -> Option<Scaled> {
    if scaling == Scaling::AsWritten {
        return None;
    }
    // The mobiles go first, since they are measured with the weapons that they had at home.
    let is_fitted = mobiles::scale(members, atlas);
    let rates = Rates::of(members, atlas, scaling == Scaling::All);
    for (_, object) in atlas.objects.iter_mut().filter(|(vnum, _)| members.objects.contains(vnum)) {
        rates.scale(Arc::make_mut(object));
    }
    for (_, mobile) in atlas.mobiles.iter_mut().filter(|(vnum, _)| members.mobiles.contains(vnum)) {
        Arc::make_mut(mobile).gold = rates.money(mobile.gold);
    }
    for (_, quest) in atlas.quests.iter_mut().filter(|(vnum, _)| members.quests.contains(vnum)) {
        let quest = Arc::make_mut(quest);
        quest.gold = rates.money(quest.gold);
        // Only tbaMUD's worlds have quests.
        quest.xp = progress::from_tbamuds_xp(quest.xp.try_into().unwrap_or(i64::MAX)) as u64;
    }
    Some(Scaled { is_fitted, rates })
}

/// The middle value, or with none 0.
fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    if values.is_empty() {
        return 0.0;
    }
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}
