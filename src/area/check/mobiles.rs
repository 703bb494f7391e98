//! A mobile's numbers against its level's row.

use super::Judge;
use crate::area::{Findings, MobileProto};
use crate::rules::balance::Tables;

pub fn check(tables: &Tables, mobile: &MobileProto, findings: &mut Findings) {
    let mut judge = Judge { findings, source: &mobile.source, vnum: mobile.vnum, allow: &mobile.allow };
    let (name, level, own) = (&mobile.name, mobile.level, mobile.stats);
    let Some((lowest, band)) = tables.band(level).filter(|_| (level as usize) < tables.mobiles.len()) else {
        return judge.beyond_table(level);
    };
    let (row, slack) = (tables.mobile(level), &tables.slack);
    for (rule, key, own, usual, slack) in
        [("mobile-thac0", "thac0", own.thac0, row.thac0, slack.thac0), ("mobile-ac", "ac", own.ac, row.ac, slack.ac)]
    {
        if own.abs_diff(usual) > slack {
            let [least, most] = [-1, 1].map(|sign| i64::from(usual) + sign * i64::from(slack));
            let gap = own.abs_diff(usual);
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
        let (has, should) = (own.average(), usual.average());
        if (has - should).abs() * 100.0 > should * f64::from(slack) {
            let gap =
                format!("{:.0} % {}", (has / should - 1.0).abs() * 100.0, if has > should { "above" } else { "below" });
            let [least, most] = [-1.0, 1.0].map(|sign| should * (100.0 + sign * f64::from(slack)) / 100.0);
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
