//! `mudlark simulate`: plays many fights between a player and a mobile, and prints how they went.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::place::Config;
use super::{Failure, Format, check, print};
use crate::area::{self, Origin, Severity};
use crate::game::simulation::{self, Contender, Foe, Gear, Simulator};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Class, Named, Vnum};

#[derive(clap::Args)]
pub struct Arguments {
    /// warrior, thief, cleric or mage
    #[arg(long, default_value = "warrior", value_parser = Class::parse)]
    class: Class,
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
    /// Where that mobile is written [default: the areas that serve would run]
    #[arg(long, value_name = "PATH")]
    areas: Vec<PathBuf>,
    #[command(flatten)]
    config: Config,
    /// The dungeon floor
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=1000))]
    floor: u32,
    /// For each row
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    fights: u32,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Arguments {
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
    let mut origins = arguments.config.areas(&arguments.areas)?;
    origins.push(Origin::Text(simulation::arena(arguments.floor)));
    let loaded = area::load(&origins, Some(Path::new("")));
    if let Some(error) = loaded.findings.iter().find(|finding| finding.severity == Severity::Error) {
        return Err(Failure::Run(format!("{error}\n'mudlark check' lists every error")));
    }
    check::mention_unknown_files(&loaded);
    let mut simulator = Simulator::new(loaded.atlas, arguments.seed).map_err(Failure::Run)?;
    let mut rows = Vec::new();
    for level in arguments.levels() {
        let contender =
            Contender { class: arguments.class, level, gear: arguments.gear, uses_powers: arguments.abilities };
        for foe in arguments.foes(level) {
            let row = simulator.run(contender, foe, arguments.fights).map_err(Failure::Call)?;
            rows.push(row);
        }
    }
    if arguments.format == Format::Json {
        print(&serde_json::json!(rows).to_string());
        return Ok(ExitCode::SUCCESS);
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
    Ok(ExitCode::SUCCESS)
}
