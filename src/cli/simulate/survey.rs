//! `simulate --all`: each mobile of a world against a player of its level, summed up by band.

use serde::Serialize;

use crate::cli::print;
use crate::game::simulation::{Contender, Foe, Simulator, Tally};
use crate::rules::Vnum;
use crate::rules::balance::Tables;
use crate::text::words::count;

/// A fight that costs less than this share of hit points is trivial.
const TRIVIAL: f64 = 0.05;
/// A mobile that loses fewer than this share of its fights is counted as unbeaten.
const UNBEATEN: f64 = 0.2;
/// So many outliers of each kind are named.
const MOST_NAMED: usize = 10;

/// How one mobile fared.
#[derive(Serialize)]
pub struct Row {
    vnum: Vnum,
    name: String,
    #[serde(flatten)]
    tally: Tally,
}

/// Fights each mobile, at its own level unless another is given.
pub fn fight_all(
    simulator: &mut Simulator,
    mut contender: Contender,
    levels: &[i32],
    fights: u32,
) -> Result<Vec<Row>, String> {
    let mut rows = Vec::new();
    for mobile in simulator.mobiles() {
        let own_level = [mobile.level.max(1)];
        for &level in if levels.is_empty() { &own_level } else { levels } {
            contender.level = level;
            let tally = simulator.run(std::slice::from_ref(&contender), Foe::Written(mobile.vnum), fights)?;
            rows.push(Row { vnum: mobile.vnum, name: mobile.name.clone(), tally });
        }
    }
    Ok(rows)
}

fn median(rows: &[&Row], figure: fn(&Tally) -> f64) -> f64 {
    let mut figures: Vec<f64> = rows.iter().map(|row| figure(&row.tally)).collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn is_trivial(row: &Row) -> bool {
    row.tally.hp_lost < TRIVIAL
}

fn is_unbeaten(row: &Row) -> bool {
    row.tally.wins < UNBEATEN
}

pub fn report(rows: &[Row], tables: &Tables) {
    let Some(first) = rows.first() else { return print("The areas have no mobiles.") };
    print(&format!("The median mobile of each band, against a {}:", super::name_of(&first.tally)));
    print("Levels   Mobiles  Wins  Rounds  Hit points lost  Trivial  Unbeaten");
    let mut rows: Vec<&Row> = rows.iter().collect();
    rows.sort_by_key(|row| row.tally.mobile_level);
    let band = |row: &Row| tables.levels_of_band(row.tally.mobile_level);
    for rows in rows.chunk_by(|one, other| band(one) == band(other)) {
        let (lowest, highest) = band(rows[0]);
        let wins = median(rows, |tally| tally.wins) * 100.0;
        let rounds = median(rows, |tally| tally.rounds as f64);
        let lost = median(rows, |tally| tally.hp_lost) * 100.0;
        let trivial = rows.iter().filter(|row| is_trivial(row)).count();
        let unbeaten = rows.iter().filter(|row| is_unbeaten(row)).count();
        let levels = format!("{lowest}-{highest}");
        let mobiles = rows.len();
        print(&format!(
            "{levels:<8} {mobiles:>7}  {wins:>3.0}%  {rounds:>6}  {lost:>14.0}%  {trivial:>7}  {unbeaten:>8}"
        ));
    }
    name_outliers(&rows, is_unbeaten, "beaten in under a fifth of the fights");
    rows.reverse();
    name_outliers(&rows, is_trivial, "costing under 5% of hit points");
}

/// Names the first of them, since a hard one of a low level and an easy one of a high level matter most.
fn name_outliers(rows: &[&Row], is_outlier: fn(&Row) -> bool, what: &str) {
    let outliers: Vec<&&Row> = rows.iter().filter(|row| is_outlier(row)).collect();
    if outliers.is_empty() {
        return;
    }
    print(&format!("\n{} {what}:", count(outliers.len(), "mobile")));
    print("   Vnum  Level  Wins  Hit points lost  Name");
    for Row { vnum, name, tally } in outliers.iter().take(MOST_NAMED) {
        let wins = tally.wins * 100.0;
        let lost = tally.hp_lost * 100.0;
        print(&format!("{vnum:>7}  {:>5}  {wins:>3.0}%  {lost:>14.0}%  {name}", tally.mobile_level));
    }
    if outliers.len() > MOST_NAMED {
        print(&format!("  and {} more; --format json has every mobile", outliers.len() - MOST_NAMED));
    }
}
