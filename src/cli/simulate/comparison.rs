//! `simulate --compare`: what a class's powers are worth, against blows alone and against any one of them repeated.

use serde::Serialize;

use crate::cli::print;
use crate::game::simulation::{Contender, Foe, Play, Simulator, Tally};

/// The ways of fighting at one level.
#[derive(Serialize)]
pub struct Row {
    blows: Tally,
    abilities: Tally,
    /// The one power that, repeated, lets least damage through.
    best_single: Option<Single>,
    five_up: Tally,
}

#[derive(Serialize)]
struct Single {
    power: String,
    #[serde(flatten)]
    tally: Tally,
}

pub fn compare(simulator: &mut Simulator, contender: &Contender, fights: u32) -> Result<Row, String> {
    let names = simulator.powers_for_fights(contender);
    let level = contender.level;
    let mut run = |play, foe| simulator.run(&[Contender { play, ..contender.clone() }], Foe::Table(foe), fights);
    let mut singles = Vec::new();
    for power in names {
        singles.push(Single { tally: run(Play::Only(power.clone()), level)?, power });
    }
    Ok(Row {
        blows: run(Play::Blows, level)?,
        abilities: run(Play::Well, level)?,
        best_single: singles
            .into_iter()
            .min_by(|one, other| one.tally.damage_taken.total_cmp(&other.tally.damage_taken)),
        five_up: run(Play::Well, level + 5)?,
    })
}

pub fn report(rows: &[Row]) {
    let figures = |tally: &Tally| {
        format!("{:>4.0}% {:>3} {:>4.0}%", tally.wins * 100.0, tally.rounds, tally.damage_taken * 100.0)
    };
    if let Some(first) = rows.first() {
        print(&format!("{}: wins, rounds and damage taken", super::name_of(&first.blows)));
    }
    print("Level      Blows alone    All abilities  Five up   Best single power");
    for Row { blows, abilities, best_single, five_up } in rows {
        let single = best_single.as_ref().map(|single| format!("{}  {}", figures(&single.tally), single.power));
        let wins_above = five_up.wins * 100.0;
        let level = blows.level;
        print(&format!(
            "{level:>5}  {}  {}  {wins_above:>6.0}%  {}",
            figures(blows),
            figures(abilities),
            single.unwrap_or_default()
        ));
    }
}
