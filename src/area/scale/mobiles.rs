//! Makes each mobile as hard for its level here as it was for its level at home.
//!
//! Ratios are kept as logarithms, so that they add up and have medians.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use enumset::EnumSet;

use super::trend::Trend;
use super::{Members, median};
use crate::area::{Atlas, CodeBase, MobileProto, ObjectProto};
use crate::rules::balance::{Row, Tables};
use crate::rules::melee::BLIND_HITROLL;
use crate::rules::par::Warrior;
use crate::rules::{Affect, Apply, Dice, Slot, Vnum};

/// A world with so many mobiles is always measured by itself.
const LARGE_WORLD: usize = 100;
/// A smaller one is, if it has so many and their median is `FAR_OFF` times its code base's, either way.
const SMALL_WORLD: usize = 8;
const FAR_OFF: f64 = 2.5;

/// A mobile whose hit points times its damage are so many times the usual is a boss.
const BOSS: f64 = 3.0;
/// The most that any other costs a par warrior, as a share of his hit points.
const FAIR_COST: f64 = 0.75;
/// Even the weakest takes a blow or two to beat, and an ordinary one of level 0 takes more.
const LEAST_COST: f64 = 0.07;
const LEAST_USUAL_COST: f64 = 0.2;
/// A band's median mobile is kept within these ratios, if the band has so many.
const FAIR_MEDIAN: RangeInclusive<f64> = 0.7..=2.0;
const FULL_BAND: usize = 8;
/// Ratios are raised to these powers, since our fights are closer than those of other servers.
const WEAKLINGS_POWER: f64 = 0.6;
const BOSSES_POWER: f64 = 0.75;
const BUILD_POWER: f64 = 0.6;
/// A mobile that is within so much of the table's is the table's.
const ALIKE: f64 = 0.03;

/// Each point of AC turns about one blow in twenty. Only so many points from the usual count.
const AC_POINT: f64 = 0.05;
const MOST_AC_POINTS: f64 = 6.0;

/// How one mobile compares with the usual one of its level.
struct Measure {
    vnum: Vnum,
    level: i32,
    /// These two are `None` where the file has no numbers, and the level stands for them.
    toughness: Option<f64>,
    damage: Option<f64>,
    /// What its weapon added at home. Here a mobile's weapon is only loot.
    weapon: f64,
    /// What its protections and powers add, both at home and here.
    tricks: f64,
    /// What all of these usually come to at its level.
    usual: f64,
}

/// What a mobile's gear does for it.
#[derive(Default)]
struct Worn {
    damroll: i32,
    affects: EnumSet<Affect>,
    weapon_damage: Option<f64>,
}

impl Measure {
    fn by_numbers(&self) -> f64 {
        self.toughness.unwrap_or(0.0) + self.damage.unwrap_or(0.0)
    }

    fn in_all(&self) -> f64 {
        self.by_numbers() + self.weapon + self.tricks - self.usual
    }
}

/// Returns whether the world was measured by itself.
pub fn scale(members: &Members, atlas: &mut Atlas) -> bool {
    let outfits = atlas.outfits();
    let mobiles = members.mobiles.iter().filter_map(|vnum| atlas.mobiles.get(vnum));
    let measure = |mobile: &Arc<MobileProto>| {
        let worn = outfits.get(&mobile.vnum).map_or_else(Worn::default, |outfit| worn(outfit));
        measure(mobile, worn, members.code_base, &atlas.balance)
    };
    let mut measures: Vec<Measure> = mobiles.map(measure).collect();

    let is_fitted = has_own_scale(&measures);
    if is_fitted {
        centre(&mut measures, |measure| &mut measure.toughness);
        centre(&mut measures, |measure| &mut measure.damage);
        find_usual(&mut measures, &atlas.balance);
    }

    let mut levels = BTreeMap::new();
    for measure in &measures {
        let level = levels.entry(measure.level).or_insert_with(|| Level::new(measure.level, &atlas.balance));
        if let Some(mobile) = atlas.mobiles.get_mut(&measure.vnum) {
            let mobile = Arc::make_mut(mobile);
            mobile.stats = level.row_for(measure);
            // Some games have every mobile born blind, which must mean something else there.
            if mobile.affects.contains(Affect::Blind) {
                mobile.stats.thac0 = (mobile.stats.thac0 + BLIND_HITROLL / 2).max(-2000);
            }
        }
    }
    is_fitted
}

fn has_own_scale(measures: &[Measure]) -> bool {
    let is_far_off = || median(measures.iter().map(Measure::by_numbers)).abs() > FAR_OFF.ln();
    measures.len() >= LARGE_WORLD || (measures.len() >= SMALL_WORLD && is_far_off())
}

/// Makes one of the ratios relative to the world's own median at each level.
fn centre(measures: &mut [Measure], ratio: impl Fn(&mut Measure) -> &mut Option<f64>) {
    let samples = measures.iter_mut().filter_map(|measure| Some((measure.level, (*ratio(measure))?)));
    let trend = Trend::fit(samples.collect());
    for measure in measures {
        let usual = trend.at(measure.level);
        if let Some(ratio) = ratio(measure) {
            *ratio -= usual;
        }
    }
}

/// At some levels nearly every mobile has sanctuary, and in a small band the trend may have missed the median.
fn find_usual(measures: &mut [Measure], tables: &Tables) {
    let trend = Trend::fit(measures.iter().map(|measure| (measure.level, measure.in_all())).collect());
    measures.sort_by_key(|measure| measure.level);
    for band in
        measures.chunk_by_mut(|one, other| tables.levels_of_band(one.level) == tables.levels_of_band(other.level))
    {
        let middle = median(band.iter().map(|measure| measure.in_all() - trend.at(measure.level)));
        // A few mobiles alone at their levels may well all be bosses.
        let most = if band.len() >= FULL_BAND { FAIR_MEDIAN.end().ln() } else { f64::INFINITY };
        let excess = middle - middle.clamp(FAIR_MEDIAN.start().ln(), most);
        for measure in band {
            measure.usual = trend.at(measure.level) + excess;
        }
    }
}

fn worn(outfit: &[(Slot, Arc<ObjectProto>)]) -> Worn {
    let mut worn = Worn::default();
    for (slot, object) in outfit {
        worn.damroll += object.apply(Apply::Damroll);
        worn.affects |= object.affects;
        if *slot == Slot::Wield {
            worn.weapon_damage = object.weapon().map(|weapon| weapon.damage.average());
        }
    }
    worn
}

fn measure(mobile: &MobileProto, worn: Worn, code_base: CodeBase, tables: &Tables) -> Measure {
    let own = mobile.stats;
    let by_level = tables.unscaled_mobile(mobile.level);
    let standard = code_base.standard_mobile(mobile.level, tables);
    let armor = (standard.ac - f64::from(own.ac)).clamp(-MOST_AC_POINTS, MOST_AC_POINTS) * AC_POINT;
    let toughness = (own.hp.average().max(1.0) / standard.hp).ln() + armor;
    let blow = own.damage.average().max(0.5);
    // At home a weapon's dice take the place of the mobile's own, and the bonus stays.
    let armed_blow = worn.weapon_damage.map_or(blow, |dice| dice + f64::from(own.damage.bonus()));
    // Games that work these out from the level leave zeros in their files.
    let has_hp = own.hp != by_level.hp && own.hp.average() > 1.0;
    let has_damage = own.damage != by_level.damage && own.damage.average() > 0.0;
    Measure {
        vnum: mobile.vnum,
        level: mobile.level,
        toughness: has_hp.then_some(toughness),
        damage: has_damage.then_some((blow / standard.damage).ln()),
        weapon: if has_damage { ((armed_blow + f64::from(worn.damroll)) / blow).clamp(0.5, 2.0).ln() } else { 0.0 },
        tricks: tricks(mobile, mobile.affects | worn.affects).ln(),
        usual: 0.0,
    }
}

/// How many times dearer its protections and powers make a fight.
fn tricks(mobile: &MobileProto, affects: EnumSet<Affect>) -> f64 {
    const AFFECTS: [(Affect, f64); 3] = [(Affect::Sanctuary, 2.0), (Affect::Haste, 1.5), (Affect::Evade, 1.18)];
    const MOVES: f64 = 1.15;
    const SPELLS: f64 = 1.4;
    let mut factor: f64 = AFFECTS.iter().filter(|(affect, _)| affects.contains(*affect)).map(|(_, by)| by).product();
    if !mobile.casts.is_empty() {
        factor *= MOVES;
    }
    if mobile.special.is_some_and(|special| !special.powers().is_empty()) {
        factor *= SPELLS;
    }
    factor
}

/// The table mobile of one level, and its fight with a par warrior.
struct Level {
    table: Row,
    warrior: Warrior,
    cost: f64,
}

impl Level {
    fn new(level: i32, tables: &Tables) -> Level {
        let table = tables.mobile(level);
        let warrior = Warrior::of_level(level, tables);
        let cost = warrior.cost_of_beating(table).max(LEAST_USUAL_COST);
        Level { table, warrior, cost }
    }

    /// What a mobile that was so many times as hard as the usual should cost here.
    fn cost_for(&self, ratio: f64) -> f64 {
        let ceiling = FAIR_COST.max(self.cost);
        if ratio <= 1.0 {
            LEAST_COST + (self.cost - LEAST_COST) * ratio.powf(WEAKLINGS_POWER)
        } else if ratio <= BOSS {
            self.cost + (ceiling - self.cost) * ratio.ln() / BOSS.ln()
        } else {
            ceiling * (ratio / BOSS).powf(BOSSES_POWER)
        }
    }

    fn row_for(&self, measure: &Measure) -> Row {
        let mut ratio = measure.in_all().exp();
        // A weapon or a spell makes a fight hard, but only its own numbers make a mobile a boss.
        if measure.by_numbers() < BOSS.ln() {
            ratio = ratio.min(BOSS);
        }
        let cost = self.cost_for(ratio) / measure.tricks.exp();
        let wanted = (cost / self.warrior.cost_of_beating(self.table).max(0.01)).ln();

        // One that was tough and feeble stays so. The two share whatever is needed to reach the cost.
        let toughness = measure.toughness.unwrap_or(0.0) * BUILD_POWER;
        let fierceness = (measure.damage.unwrap_or(0.0) + measure.weapon) * BUILD_POWER;
        let fierceness = (fierceness + (wanted - toughness - fierceness) / 2.0).clamp(-1.5, 2.5);
        let row = Row { damage: self.dice_that_deal(fierceness), ..self.table };
        // Dice come in steps, so the hit points make up the difference.
        let factor = self.warrior.hit_points_to_cost(cost, row) / row.hp.average().max(1.0);
        if factor.ln().abs() < ALIKE { row } else { Row { hp: row.hp.times(factor), ..row } }
    }

    /// Armour takes much of each blow, so the damage that gets through is not in proportion to the dice.
    fn dice_that_deal(&self, fierceness: f64) -> Dice {
        if fierceness.abs() < ALIKE {
            return self.table.damage;
        }
        let wanted = self.warrior.damage_from(self.table) * fierceness.exp();
        let dice_of = |factor: f64| self.table.damage.times(factor.exp());
        let mut low = -3.0;
        let mut high = 3.0;
        for _ in 0..9 {
            let middle = f64::midpoint(low, high);
            if self.warrior.damage_from(Row { damage: dice_of(middle), ..self.table }) < wanted {
                low = middle;
            } else {
                high = middle;
            }
        }
        dice_of(f64::midpoint(low, high))
    }
}
