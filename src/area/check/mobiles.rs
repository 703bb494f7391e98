//! A mobile's numbers against its level's row.

use super::Judge;
use crate::area::{Findings, MobileProto};
use crate::rules::balance::{Tables, percent_around, points_around};

pub fn check(tables: &Tables, mobile: &MobileProto, findings: &mut Findings) {
    let mut judge = Judge { findings, source: &mobile.source, vnum: mobile.vnum, allow: &mobile.allow };
    let name = &mobile.name;
    let level = mobile.level;
    let own = mobile.stats;
    let Some((lowest, band)) = tables.band(level) else { return judge.beyond_table(level) };
    if level as usize >= tables.mobiles.len() {
        return judge.beyond_table(level);
    }
    let row = tables.mobile(level);
    let slack = &tables.slack;
    for (rule, key, own, usual, slack) in
        [("mobile-thac0", "thac0", own.thac0, row.thac0, slack.thac0), ("mobile-ac", "ac", own.ac, row.ac, slack.ac)]
    {
        let gap = own.abs_diff(usual);
        if gap > slack {
            let (least, most) = points_around(usual, slack).into_inner();
            let message = format!(
                "{name} has {key} {own}, which is {gap} from the {usual} of level {level}; use {least} to {most}, or leave it out"
            );
            judge.warn(rule, key, message);
        }
    }
    for (rule, key, own, usual, slack) in [
        ("mobile-hp", "hp", own.hp, row.hp, slack.hp),
        ("mobile-damage", "damage", own.damage, row.damage, slack.damage),
    ] {
        let has = own.average();
        let should = usual.average();
        let allowed = percent_around(usual, slack);
        if !allowed.contains(&has) {
            let side = if has > should { "above" } else { "below" };
            let gap = format!("{:.0} % {side}", (has / should - 1.0).abs() * 100.0);
            let (least, most) = allowed.into_inner();
            let message = format!(
                "{name} has {key} {own}, on average {has}: {gap} the {should} of level {level}; use {least} to {most}, or change the level"
            );
            judge.warn(rule, key, message);
        }
    }
    if mobile.gold.0 > band.treasure {
        let message = format!(
            "{name} has {} gold, and the most for levels {lowest}-{} is {}; lower it",
            mobile.gold, band.top_level, band.treasure
        );
        judge.warn("mobile-gold", "gold", message);
    }
}
