//! What an hour of hunting in one area brings a lone player of each level.
//!
//! The player takes the safe fights that pay most XP for their time, as often as the resets bring them back.

use std::collections::BTreeMap;

use super::{Contender, Foe, HIGHEST_LEVEL, Simulator};
use crate::area::map::AreaContents;
use crate::area::{Action, Function, MobileProto, ObjectFlag, Reset, ResetMode, RoomFlag, Shop};
use crate::game::engine::life::body::REGENERATION_INTERVAL;
use crate::rules::progress::{self, WEAK_GAP};
use crate::rules::{Position, Span, Vnum};

pub const FIGHTS: u32 = 20;
/// A fight that is won less often is left alone.
pub const SAFE_WINS: f64 = 0.9;
/// The time that it takes to find the next creature and to loot it.
pub const SECONDS_BETWEEN_FIGHTS: f64 = 15.0;
const SECONDS_AN_HOUR: f64 = 3600.0;
/// A wider range of levels is taken in steps.
const MOST_LEVELS: usize = 40;
/// No creature that is further above the player is tried.
const MOST_LEVELS_UP: i32 = 8;

/// What one hour comes to.
#[derive(Default)]
pub struct Hour {
    pub level: i32,
    pub kills: f64,
    pub xp: f64,
    /// All of it, with that for the goods.
    pub gold: f64,
    /// What the things that the creatures have would fetch in a usual shop.
    pub goods: f64,
    /// The share of the hour for which there is anything to hunt.
    pub busy: f64,
}

/// All of one mobile on one dungeon floor.
struct Stock<'a> {
    mobile: &'a MobileProto,
    floor: u32,
    an_hour: f64,
    /// What all that they have in an hour would fetch.
    goods: f64,
}

/// An hour at each level at which the area might be hunted.
pub fn hours(area: &AreaContents, mut hunter: Contender) -> Result<Vec<Hour>, String> {
    let stocks = stocks(area);
    let levels = || stocks.iter().map(|stock| stock.mobile.level);
    let (Some(lowest), Some(highest)) = (levels().min(), levels().max()) else { return Ok(Vec::new()) };
    let levels = (lowest - 2).max(1)..=(highest + WEAK_GAP).min(HIGHEST_LEVEL);
    let step = levels.clone().count().div_ceil(MOST_LEVELS).max(1);
    let mut simulator = Simulator::beside(area.atlas)?;
    let mut hours = Vec::new();
    for level in levels.step_by(step) {
        hunter.level = level;
        hours.push(hour(&mut simulator, &hunter, &stocks)?);
    }
    Ok(hours)
}

fn stocks<'a>(area: &AreaContents<'a>) -> Vec<Stock<'a>> {
    let atlas = area.atlas;
    let zone = &atlas.zones[area.zone.0];
    let resets_an_hour =
        if zone.reset_mode == ResetMode::Never { 1.0 } else { 60.0 / f64::from(zone.reset_minutes.max(1)) };
    let mut stocks: BTreeMap<(Vnum, u32), Stock> = BTreeMap::new();
    for room in area.rooms().filter(|room| room.flags.is_disjoint(RoomFlag::Peaceful | RoomFlag::StaffOnly)) {
        for reset in area.resets_in(room.vnum) {
            let Action::Mobile { mobile, count, .. } = reset.action else { continue };
            let Some(mobile) = atlas.mobiles.get(&mobile) else { continue };
            if !atlas.may_be_fought(mobile) || mobile.offers_a_service() {
                continue;
            }
            let count = count.unwrap_or(1).min(reset.when.limit.unwrap_or(u32::MAX));
            let an_hour = f64::from(count) * f64::from(reset.when.chance) / 100.0 * resets_an_hour;
            let stock = Stock { mobile, floor: room.floor, an_hour: 0.0, goods: 0.0 };
            let stock = stocks.entry((mobile.vnum, room.floor)).or_insert(stock);
            stock.an_hour += an_hour;
            stock.goods += an_hour * goods_with(area, reset);
        }
    }
    stocks.into_values().filter(|stock| stock.an_hour > 0.0).collect()
}

fn goods_with(area: &AreaContents, reset: &Reset) -> f64 {
    let value_of = |(object, chance): (Vnum, u32)| {
        let object = area.atlas.objects.get(&object).filter(|object| !object.has(ObjectFlag::NoSell))?;
        let worth = match object.function {
            Function::Money(coins) => coins.0,
            _ => object.value.0 * u64::from(Shop::USUAL_OFFER) / 100,
        };
        Some(worth as f64 * f64::from(chance) / 100.0)
    };
    area.things_with(reset).into_iter().filter_map(value_of).sum()
}

/// A stock that is safe to hunt, with what one kill takes and brings.
struct Quarry<'a> {
    stock: &'a Stock<'a>,
    seconds: f64,
    xp: f64,
}

fn hour(simulator: &mut Simulator, hunter: &Contender, stocks: &[Stock]) -> Result<Hour, String> {
    let seconds_in = |span: Span| span.0 as f64 / Span::seconds(1).0 as f64;
    let rests_a_step = f64::from(progress::regeneration(100, Position::Resting, false)) / 100.0;
    let mut quarries = Vec::new();
    for stock in
        stocks.iter().filter(|stock| (-WEAK_GAP..=MOST_LEVELS_UP).contains(&(stock.mobile.level - hunter.level)))
    {
        simulator.move_to_floor(stock.floor);
        let tally = simulator.run(std::slice::from_ref(hunter), Foe::Written(stock.mobile.vnum), FIGHTS)?;
        if tally.wins < SAFE_WINS {
            continue;
        }
        let fighting = tally.rounds as f64 * seconds_in(Span::ROUND);
        let resting = tally.hp_lost / rests_a_step * seconds_in(REGENERATION_INTERVAL);
        let tables = simulator.tables();
        let xp = stock.mobile.xp_at(stock.mobile.depth.on_floor(stock.floor, tables.depth_a_floor), tables);
        quarries.push(Quarry { stock, seconds: fighting + resting + SECONDS_BETWEEN_FIGHTS, xp: xp as f64 });
    }
    quarries.sort_by(|one, other| (other.xp / other.seconds).total_cmp(&(one.xp / one.seconds)));

    let mut hour = Hour { level: hunter.level, ..Hour::default() };
    for Quarry { stock, seconds, xp } in quarries {
        let kills = stock.an_hour.min((1.0 - hour.busy).max(0.0) * SECONDS_AN_HOUR / seconds);
        hour.busy += kills * seconds / SECONDS_AN_HOUR;
        hour.kills += kills;
        hour.xp += kills * xp;
        hour.gold += kills * stock.mobile.gold.0 as f64;
        hour.goods += stock.goods * kills / stock.an_hour;
    }
    hour.gold += hour.goods;
    Ok(hour)
}
