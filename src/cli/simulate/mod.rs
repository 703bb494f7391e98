//! `mudlark simulate`: plays many fights between a player and a mobile, and prints how they went.

mod arguments;
mod bosses;
mod comparison;
mod survey;

use std::process::ExitCode;

pub use arguments::Arguments;
use serde::Serialize;

use super::{Failure, Format, check, print};
use crate::area::{Origin, Severity};
use crate::game::simulation::{self, Contender, Simulator, Tally};
use crate::rules::Vnum;

const FIGHTS: u32 = 600;
const FIGHTS_FOR_EACH_OF_ALL: u32 = 30;
const FIGHTS_FOR_EACH_WAY: u32 = 100;

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let mut library = arguments.config.library(&arguments.areas)?;
    library.origins.push(Origin::Text(simulation::arena(arguments.floor)));
    library.skips_unreadable |= arguments.skip_unreadable;
    let loaded = library.load(Default::default());
    if let Some(error) = loaded.findings.iter().find(|finding| finding.severity == Severity::Error) {
        return Err(Failure::Run(format!("{error}\n'mudlark check' lists every error")));
    }
    check::mention_omissions(&loaded);
    let contenders =
        if arguments.bosses { arguments.party(&loaded.atlas) } else { arguments.contenders(&loaded.atlas) };
    let contenders = contenders.map_err(Failure::Call)?;
    let mut simulator = Simulator::new(loaded.atlas, arguments.seed).map_err(Failure::Run)?;
    let outcome = if arguments.bosses {
        bosses(&mut simulator, contenders, arguments)
    } else if arguments.compare {
        compare(&mut simulator, contenders, arguments)
    } else if arguments.all {
        survey(&mut simulator, contenders, arguments)
    } else {
        by_level(&mut simulator, contenders, arguments)
    };
    outcome.map_err(Failure::Call)?;
    Ok(ExitCode::SUCCESS)
}

fn bosses(simulator: &mut Simulator, mut party: Vec<Contender>, arguments: &Arguments) -> Result<(), String> {
    let mut bosses = match arguments.mobile {
        Some(vnum) => simulator.mobiles().into_iter().filter(|mobile| mobile.vnum == Vnum(vnum)).collect(),
        None => simulator.bosses(),
    };
    if let Some(vnum) = arguments.mobile
        && bosses.is_empty()
    {
        return Err(format!("there is no mobile {vnum}; name its area with --areas"));
    }
    bosses.sort_by_key(|boss| boss.level);
    let mut rows = Vec::new();
    for boss in bosses {
        let own_level = [boss.level.max(1)];
        for &level in if arguments.level.is_empty() { &own_level[..] } else { &arguments.level } {
            for member in &mut party {
                member.level = level;
            }
            rows.push(bosses::fight(simulator, &boss, &party, arguments.fights.unwrap_or(FIGHTS_FOR_EACH_WAY))?);
        }
    }
    match arguments.format {
        Format::Json => print(&serde_json::json!(rows).to_string()),
        Format::Text => bosses::report(&rows),
    }
    Ok(())
}

fn compare(simulator: &mut Simulator, contenders: Vec<Contender>, arguments: &Arguments) -> Result<(), String> {
    let fights = arguments.fights.unwrap_or(FIGHTS_FOR_EACH_WAY);
    let rows_of = |mut contender: Contender| {
        let at_level = |level| {
            contender.level = level;
            comparison::compare(simulator, &contender, fights)
        };
        arguments.levels().into_iter().map(at_level).collect()
    };
    print_each(contenders, arguments, rows_of, comparison::report)
}

/// Prints a table for each contender as soon as it is ready, or at the end all their rows as JSON.
fn print_each<Row: Serialize>(
    contenders: Vec<Contender>,
    arguments: &Arguments,
    mut rows_of: impl FnMut(Contender) -> Result<Vec<Row>, String>,
    report: impl Fn(&[Row]),
) -> Result<(), String> {
    let mut all = Vec::new();
    for (index, contender) in contenders.into_iter().enumerate() {
        let rows = rows_of(contender)?;
        if arguments.format == Format::Text {
            if index > 0 {
                print("");
            }
            report(&rows);
        }
        all.extend(rows);
    }
    if arguments.format == Format::Json {
        print(&serde_json::json!(all).to_string());
    }
    Ok(())
}

fn survey(simulator: &mut Simulator, contenders: Vec<Contender>, arguments: &Arguments) -> Result<(), String> {
    let fights = arguments.fights.unwrap_or(FIGHTS_FOR_EACH_OF_ALL);
    let tables = simulator.tables().clone();
    let rows_of = |contender| survey::fight_all(simulator, contender, &arguments.level, fights);
    print_each(contenders, arguments, rows_of, |rows| survey::report(rows, &tables))
}

fn by_level(simulator: &mut Simulator, contenders: Vec<Contender>, arguments: &Arguments) -> Result<(), String> {
    let are_several = contenders.len() > 1;
    let rows_of = |contender| fight(simulator, contender, arguments);
    print_each(contenders, arguments, rows_of, |rows| print_table(rows, are_several))
}

/// Has one class and race fight at each of the levels.
fn fight(simulator: &mut Simulator, mut contender: Contender, arguments: &Arguments) -> Result<Vec<Tally>, String> {
    let mut rows = Vec::new();
    for level in arguments.levels() {
        contender.level = level;
        for foe in arguments.foes(level) {
            rows.push(simulator.run(std::slice::from_ref(&contender), foe, arguments.fights.unwrap_or(FIGHTS))?);
        }
    }
    Ok(rows)
}

/// Who fought, as in "dwarf warrior (guardian)".
fn name_of(tally: &Tally) -> String {
    let race = tally.race.as_ref().map_or(String::new(), |race| format!("{race} "));
    let path = tally.path.as_ref().map_or(String::new(), |path| format!(" ({path})"));
    format!("{race}{}{path}", tally.class)
}

fn print_table(rows: &[Tally], is_one_of_several: bool) {
    if let Some(first) = rows.first()
        && (is_one_of_several || first.race.is_some() || first.path.is_some())
    {
        print(&name_of(first));
    }
    print("Level  Mobile  Floor  Wins  Rounds  Hit points lost");
    for row in rows {
        let wins = row.wins * 100.0;
        let lost = row.hp_lost * 100.0;
        print(&format!(
            "{:>5}  {:>6}  {:>5}  {wins:>3.0}%  {:>6}  {lost:>14.0}%",
            row.level, row.mobile_level, row.floor, row.rounds
        ));
    }
}
