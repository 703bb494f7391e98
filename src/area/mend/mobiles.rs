//! Brings one of a mobile's numbers to the nearest that its row allows.

use super::{Fix, Mender, dice, splice};
use crate::area::Series;
use crate::rules::Vnum;
use crate::rules::balance::{percent_around, points_around};

pub fn fix(mender: &Mender, vnum: Vnum, finding: usize) -> Option<Fix> {
    let tables = &mender.loaded.atlas.balance;
    let mobile = mender.loaded.atlas.mobiles.get(&vnum)?;
    let key = mender.loaded.findings[finding].rule.strip_prefix("mobile-")?;
    let node = mender.table(Series::Mobile, vnum)?.get(key)?;
    let row = tables.mobile(mobile.level);
    let slack = &tables.slack;

    let set_number = |own: i32, usual: i32, slack: u32| {
        let allowed = points_around(usual, slack);
        splice::set_number(node, i64::from(own).clamp(*allowed.start(), *allowed.end()))
    };
    let set_dice =
        |own, usual, slack| splice::set_dice(node, dice::within(own, percent_around(usual, slack)).unwrap_or(usual));
    let splice = match key {
        "thac0" => set_number(mobile.stats.thac0, row.thac0, slack.thac0),
        "ac" => set_number(mobile.stats.ac, row.ac, slack.ac),
        "hp" => set_dice(mobile.stats.hp, row.hp, slack.hp),
        "damage" => set_dice(mobile.stats.damage, row.damage, slack.damage),
        "gold" => splice::set_number(node, tables.band(mobile.level)?.1.treasure.try_into().ok()?),
        _ => return None,
    };
    let [old, new] = [node.raw(), &splice.text].map(|value| value.trim_matches(['"', '\'']));
    let summary = format!("{}: {key} {old} to {new}", mobile.name);
    Some(Fix { file: mobile.source.file.clone(), summary, splices: vec![splice], findings: vec![finding] })
}
