//! An area's mobiles and objects against the balance tables, as charts and as tables.

use super::chart::{self, Curve, Dot};
use super::html;
use crate::area::map::AreaContents;
use crate::area::{self, Appraisal, MobileProto, ObjectProto, Placements, Series};
use crate::rules::balance::{Band, percent_around, points_around};
use crate::rules::{Dice, Vnum};
use crate::text::words::capitalised;

/// What a chart says of a prototype.
struct Plotted<'a, P> {
    proto: &'a P,
    vnum: Vnum,
    name: &'a str,
    level: i32,
    /// The rules that it breaks.
    rules: Vec<&'a str>,
}

/// One chart of a kind of prototype. Those that have no such figure are left out.
fn plot<P>(
    all: &[Plotted<P>],
    (series, title, rule): (Series, &str, &str),
    figure_of: impl Fn(&P) -> Option<f64>,
    curve_at: impl Fn(i32) -> Curve,
) -> String {
    let dot = |own: &Plotted<P>| {
        let value = figure_of(own.proto)?;
        let Plotted { vnum, name, level, .. } = *own;
        let label = format!("{name} ({vnum}), at level {level}: {value}");
        Some(Dot { level, value, target: format!("{series}-{vnum}"), label, has_finding: own.rules.contains(&rule) })
    };
    chart::against_curve(title, &all.iter().filter_map(dot).collect::<Vec<_>>(), curve_at)
}

fn rules_broken<'a>(area: &AreaContents<'a>, series: Series, vnum: Vnum) -> Vec<&'a str> {
    area.findings_about(series, vnum).iter().map(|finding| finding.rule).collect()
}

fn up_to(most: f64) -> Curve {
    Curve { line: most, allowed: 0.0..=most }
}

pub fn of_mobiles(area: &AreaContents) -> String {
    let atlas = area.atlas;
    let tables = &atlas.balance;
    let plotted = |vnum: Vnum| {
        let proto: &MobileProto = &atlas.mobiles[&vnum];
        Plotted { proto, vnum, name: &proto.name, level: proto.level, rules: rules_broken(area, Series::Mobile, vnum) }
    };
    let all: Vec<_> = area.vnums_of(Series::Mobile).into_iter().map(plotted).collect();
    let by_percent = |usual: Dice, slack| Curve { line: usual.average(), allowed: percent_around(usual, slack) };
    let by_points = |usual: i32, slack| {
        let (least, most) = points_around(usual, slack).into_inner();
        Curve { line: usual.into(), allowed: least as f64..=most as f64 }
    };
    let slack = &tables.slack;
    let about = |title, rule| (Series::Mobile, title, rule);
    let gold = capitalised(&atlas.rules.words.coins);
    let charts = [
        plot(
            &all,
            about("Average hit points", "mobile-hp"),
            |own| Some(own.stats.hp.average()),
            |level| by_percent(tables.mobile(level).hp, slack.hp),
        ),
        plot(
            &all,
            about("Average damage", "mobile-damage"),
            |own| Some(own.stats.damage.average()),
            |level| by_percent(tables.mobile(level).damage, slack.damage),
        ),
        plot(
            &all,
            about("THAC0", "mobile-thac0"),
            |own| Some(own.stats.thac0.into()),
            |level| by_points(tables.mobile(level).thac0, slack.thac0),
        ),
        plot(
            &all,
            about("AC", "mobile-ac"),
            |own| Some(own.stats.ac.into()),
            |level| by_points(tables.mobile(level).ac, slack.ac),
        ),
        plot(
            &all,
            about(&gold, "mobile-gold"),
            |own| Some(own.gold.0 as f64),
            |level| up_to(tables.par_gear(level).treasure as f64),
        ),
    ];
    let row = |own: &Plotted<MobileProto>| {
        let stats = own.proto.stats;
        let figures = [
            own.level.into(),
            stats.hp.average(),
            stats.damage.average(),
            stats.thac0.into(),
            stats.ac.into(),
            own.proto.gold.0 as f64,
        ];
        let mut cells = vec![html::link(atlas, Series::Mobile, own.vnum)];
        cells.extend(figures.map(|figure| figure.to_string()));
        cells.push(own.rules.join(", "));
        cells
    };
    let headings = ["Mobile", "Level", "Hit points", "Damage", "THAC0", "AC", &gold, "Findings"];
    with_table(&charts, all.len(), html::table("Mobiles", &headings, all.iter().map(row)))
}

pub fn of_objects(area: &AreaContents, placements: &Placements) -> String {
    let atlas = area.atlas;
    let tables = &atlas.balance;
    let plotted = |vnum: Vnum| {
        let proto: &ObjectProto = &atlas.objects[&vnum];
        let level = placements.lowest_level_of(vnum);
        Plotted { proto, vnum, name: &proto.name, level, rules: rules_broken(area, Series::Object, vnum) }
    };
    let all: Vec<_> = area.vnums_of(Series::Object).into_iter().map(plotted).collect();
    let band_at = |level: i32| tables.band(level).map(|(_, band)| band).or(tables.bands.last());
    let budget_of = |band: &Band| band.budget[0].0 as f64 / 1000.0;
    let cost_of = |object: &ObjectProto| area::cost_of(atlas, object).0 as f64 / 1000.0;
    let armor_of = |object: &ObjectProto| Some(f64::from(object.armor)).filter(|&armor| armor != 0.0);
    let about = |title, rule| (Series::Object, title, rule);
    let charts = [
        plot(
            &all,
            about("Cost, against the budget of a common thing", "apply-budget"),
            |own| Some(cost_of(own)),
            |level| up_to(band_at(level).map_or(0.0, budget_of)),
        ),
        plot(
            &all,
            about("Average damage, against the most for one hand", "weapon-damage"),
            ObjectProto::average_damage,
            |level| up_to(tables.par_gear(level).weapon_damage),
        ),
        plot(&all, about("Armor", "armor-class"), armor_of, |level| up_to(tables.par_gear(level).armor.into())),
        plot(
            &all,
            about("Worth of treasure", "treasure-value"),
            |own| Some(own.worth_as_treasure()?.0 as f64),
            |level| up_to(tables.par_gear(level).treasure as f64),
        ),
    ];
    let row = |own: &Plotted<ObjectProto>| {
        let shown = |figure: Option<f64>| figure.map_or(String::new(), |figure| figure.to_string());
        let appraisal = Appraisal::of(atlas, own.proto, placements);
        vec![
            html::link(atlas, Series::Object, own.vnum),
            own.level.to_string(),
            cost_of(own.proto).to_string(),
            appraisal.map_or(String::new(), |appraisal| appraisal.budget.0.to_string()),
            shown(own.proto.average_damage()),
            shown(armor_of(own.proto)),
            own.proto.value.to_string(),
            own.rules.join(", "),
        ]
    };
    let headings = ["Object", "Level", "Cost", "Budget", "Damage", "Armor", "Value", "Findings"];
    with_table(&charts, all.len(), html::table("Objects", &headings, all.iter().map(row)))
}

fn with_table(charts: &[String], count: usize, table: String) -> String {
    if count == 0 {
        return "<p>The area has none.</p>".into();
    }
    format!(
        "<div class=\"charts\">{}</div><details><summary>All {count}, as a table</summary>{table}</details>",
        charts.concat()
    )
}
