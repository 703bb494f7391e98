//! `mudlark simulate`: plays many fights between a player and a mobile, and prints how they went.

mod survey;

use std::path::PathBuf;
use std::process::ExitCode;

use super::place::Config;
use super::{Failure, Format, check, print};
use crate::area::{Origin, Ruleset, Severity};
use crate::game::simulation::{self, Contender, Foe, Gear, Simulator, Tally};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Class, Named, Race, Vnum};

const FIGHTS: u32 = 600;
const FIGHTS_FOR_EACH_OF_ALL: u32 = 30;

#[derive(clap::Args)]
pub struct Arguments {
    /// One of the game's classes, or "all" [default: its first]
    #[arg(long)]
    class: Option<String>,
    /// One of the game's races, or "all" [default: the first that may take the class]
    #[arg(long)]
    race: Option<String>,
    /// none; par (skills at level + 4, the best weapon and five pieces of armour); or best (the most of everything)
    #[arg(long, default_value = "par", value_parser = Gear::parse)]
    gear: Gear,
    /// Use the class's spells and moves, and not only its blows
    #[arg(long)]
    abilities: bool,
    /// The player's level; may be repeated [default: 1 to 30]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=MAX_LEVEL as i64 - 5))]
    level: Vec<i32>,
    /// The table mobile's level [default: the player's, and five more]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(0..=MAX_LEVEL as i64))]
    mobile_level: Option<i32>,
    /// A mobile from an area, in place of the table's
    #[arg(long, value_name = "VNUM", conflicts_with = "mobile_level")]
    mobile: Option<u32>,
    /// Every mobile of the areas, each against a player of its own level
    #[arg(long, conflicts_with_all = ["mobile", "mobile_level"])]
    all: bool,
    /// Go on without the records of an imported world that cannot be read
    #[arg(long)]
    skip_unreadable: bool,
    /// Where the mobiles are written [default: the areas that serve would run]
    #[arg(long, value_name = "PATH")]
    areas: Vec<PathBuf>,
    #[command(flatten)]
    config: Config,
    /// The dungeon floor
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=1000))]
    floor: u32,
    /// For each row [default: 600, or with --all 30]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    fights: Option<u32>,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Arguments {
    /// The classes to try, each with a race if the game has any.
    fn players(&self, rules: &Ruleset) -> Result<Vec<(Class, Option<Race>)>, String> {
        let classes: Vec<_> = match self.class.as_deref() {
            Some(typed) if !is_all(typed) => Vec::from_iter(rules.class(rules.parse_class(typed)?.as_str())),
            _ => rules.playable_classes().collect(),
        };
        let races: Vec<_> = match self.race.as_deref() {
            Some(typed) if !is_all(typed) => Vec::from_iter(rules.race(rules.parse_race(typed)?.as_str())),
            _ => rules.playable_races().collect(),
        };
        let most_races = if self.race.as_deref().is_some_and(is_all) { usize::MAX } else { 1 };
        let mut players = Vec::new();
        for class in classes {
            let allowed = races.iter().filter(|race| class.goes_with(race)).take(most_races);
            players.extend(allowed.map(|race| (Class::new(&class.name), Some(Race::new(&race.name)))));
            if races.is_empty() {
                players.push((Class::new(&class.name), None));
            }
            // With no class asked for, the first that can be played is enough.
            if self.class.is_none() && !players.is_empty() {
                break;
            }
        }
        if players.is_empty() {
            return Err("that race may not take that class; see 'races' and 'classes' in the data".into());
        }
        Ok(players)
    }

    /// The player's levels to try.
    fn levels(&self) -> Vec<i32> {
        if self.level.is_empty() { (1..=30).collect() } else { self.level.clone() }
    }

    /// The mobiles that a player of that level is to fight.
    fn foes(&self, level: i32) -> Vec<Foe> {
        if let Some(vnum) = self.mobile {
            vec![Foe::Written(Vnum(vnum))]
        } else if let Some(mobile_level) = self.mobile_level {
            vec![Foe::Table(mobile_level)]
        } else {
            vec![Foe::Table(level), Foe::Table(level + 5)]
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let mut library = arguments.config.library(&arguments.areas)?;
    library.origins.push(Origin::Text(simulation::arena(arguments.floor)));
    library.skips_unreadable |= arguments.skip_unreadable;
    let loaded = library.load(Default::default());
    if let Some(error) = loaded.findings.iter().find(|finding| finding.severity == Severity::Error) {
        return Err(Failure::Run(format!("{error}\n'mudlark check' lists every error")));
    }
    check::mention_omissions(&loaded);
    let players = arguments.players(&loaded.atlas.rules).map_err(Failure::Call)?;
    let mut simulator = Simulator::new(loaded.atlas, arguments.seed).map_err(Failure::Run)?;
    let contender =
        |(class, race)| Contender { class, race, level: 1, gear: arguments.gear, uses_powers: arguments.abilities };
    let contenders = players.into_iter().map(contender).collect();
    let outcome = if arguments.all {
        survey(&mut simulator, contenders, arguments)
    } else {
        by_level(&mut simulator, contenders, arguments)
    };
    outcome.map_err(Failure::Call)?;
    Ok(ExitCode::SUCCESS)
}

fn survey(simulator: &mut Simulator, contenders: Vec<Contender>, arguments: &Arguments) -> Result<(), String> {
    let fights = arguments.fights.unwrap_or(FIGHTS_FOR_EACH_OF_ALL);
    let mut all = Vec::new();
    for (index, contender) in contenders.into_iter().enumerate() {
        let rows = survey::fight_all(simulator, contender, &arguments.level, fights)?;
        if arguments.format == Format::Text {
            if index > 0 {
                print("");
            }
            survey::report(&rows, simulator.tables());
        }
        all.extend(rows);
    }
    if arguments.format == Format::Json {
        print(&serde_json::json!(all).to_string());
    }
    Ok(())
}

fn by_level(simulator: &mut Simulator, contenders: Vec<Contender>, arguments: &Arguments) -> Result<(), String> {
    let mut tables = Vec::new();
    for contender in contenders {
        tables.push(fight(simulator, contender, arguments)?);
    }

    if arguments.format == Format::Json {
        let rows: Vec<&Tally> = tables.iter().flatten().collect();
        print(&serde_json::json!(rows).to_string());
        return Ok(());
    }
    for (index, rows) in tables.iter().enumerate() {
        if index > 0 {
            print("");
        }
        print_table(rows, tables.len() > 1);
    }
    Ok(())
}

fn is_all(typed: &str) -> bool {
    typed.eq_ignore_ascii_case("all")
}

/// Has one class and race fight at each of the levels.
fn fight(simulator: &mut Simulator, mut contender: Contender, arguments: &Arguments) -> Result<Vec<Tally>, String> {
    let mut rows = Vec::new();
    for level in arguments.levels() {
        contender.level = level;
        for foe in arguments.foes(level) {
            rows.push(simulator.run(&contender, foe, arguments.fights.unwrap_or(FIGHTS))?);
        }
    }
    Ok(rows)
}

fn print_table(rows: &[Tally], is_one_of_several: bool) {
    match rows.first() {
        Some(Tally { class, race: Some(race), .. }) => print(&format!("{race} {class}")),
        Some(Tally { class, .. }) if is_one_of_several => print(class.as_str()),
        _ => {}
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
