//! `mudlark migrate`: makes a game's folder of another server's, with its players.

mod characters;
mod report;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::new_files::{create, must_be_empty};
use super::{Failure, check, init, print};
use crate::area::{self, Loaded, OldPlayers, Origin, Ranks, Scaling, write};
use crate::game;
use crate::rules::progress::MAX_LEVEL;
use crate::settings::Settings;
use crate::text::words;
use report::Report;

const REPORT_FILE: &str = "migration-report.txt";
/// It is the first file to be written and goes last, so a folder that has it lacks some of its game or its players.
const UNFINISHED_FILE: &str = "migration-unfinished.txt";
const UNFINISHED: &str = "a migration into this folder has not finished. If it is no longer running, delete the folder and \
    run 'mudlark migrate' again; the old game is untouched";

#[derive(clap::Args)]
pub struct Arguments {
    /// The other server's root folder; it is only read
    #[arg(value_name = "PATH")]
    root: PathBuf,
    /// A new or empty folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Go on without the records of the world that cannot be read
    #[arg(long)]
    skip_unreadable: bool,
    /// Keep the numbers of mobiles, gear and prices as they are written
    #[arg(long)]
    unscaled: bool,
    /// The lowest level of the staff, if the game has changed it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(2..=MAX_LEVEL as i64))]
    staff_level: Option<i32>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let Arguments { root, out, .. } = arguments;
    if !root.is_dir() {
        return Err(Failure::Call(format!("there is no folder {}; name the old game's root folder", root.display())));
    }
    must_not_be_unfinished(out)?;
    must_be_empty(out)?;
    must_be_outside(out, root)?;

    eprintln!("Reading the world...");
    let mut loaded = read_world(arguments)?;
    eprintln!("Reading the players...");
    let mut players = area::read_players(root, &loaded.imports[0], &loaded.atlas.objects);
    let ranks = Ranks::of(loaded.imports[0].members.code_base, &players.characters, arguments.staff_level);
    loaded.scale(scaling(arguments, &players));

    eprintln!("Writing the game...");
    let mark = out.join(UNFINISHED_FILE);
    create(&mark, format!("{}.\n", words::capitalised(UNFINISHED)).as_bytes())?;
    let mut report = Report::of_world(&loaded, root, &ranks);
    write_game(out, root, &mut loaded, &players, &ranks)?;
    let rates = loaded.imports[0].rates();
    let settings = Settings { data: out.join(Settings::default().data), ..Settings::default() };
    characters::move_in(read_back(out)?, settings, rates, &mut players, &ranks, &mut report)?;

    report.add_players(&players, root);
    create(&out.join(REPORT_FILE), report.whole().as_bytes())?;
    fs::remove_file(&mark).map_err(|error| Failure::Run(format!("cannot remove {}: {error}", mark.display())))?;
    print(&report.in_short(&out.join(REPORT_FILE)));
    print(&format!("To start the game:\n  cd {}\n  mudlark serve", out.display()));
    Ok(ExitCode::SUCCESS)
}

/// A game that lacks some of its players must not be served, since anyone could take their names.
pub fn must_not_be_unfinished(game: &Path) -> Result<(), Failure> {
    let mark = game.join(UNFINISHED_FILE);
    if mark.exists() {
        return Err(Failure::Call(format!("{}: {UNFINISHED}", mark.display())));
    }
    Ok(())
}

fn scaling(arguments: &Arguments, players: &OldPlayers) -> Scaling {
    if arguments.unscaled {
        Scaling::AsWritten
    } else if players.characters.is_empty() {
        Scaling::All
    } else {
        Scaling::AllButMoney
    }
}

/// The folder may not exist yet, so it is the nearest one above it that is compared.
fn must_be_outside(out: &Path, root: &Path) -> Result<(), Failure> {
    let out = std::path::absolute(out).unwrap_or(out.to_owned());
    let nearest = out.ancestors().find_map(|folder| folder.canonicalize().ok());
    if nearest.zip(root.canonicalize().ok()).is_some_and(|(nearest, root)| nearest.starts_with(root)) {
        let why = format!(
            "{} is within {}, which is never written to; name a folder outside it",
            out.display(),
            root.display()
        );
        return Err(Failure::Call(why));
    }
    Ok(())
}

fn read_world(arguments: &Arguments) -> Result<Loaded, Failure> {
    let mut library = game::library(vec![Origin::Path(arguments.root.clone())], None);
    library.skips_unreadable = arguments.skip_unreadable;
    library.scaling = Scaling::AsWritten;
    let loaded =
        check::must_be_sound(library.load(Default::default()), "nothing was migrated").map_err(Failure::Run)?;
    check::mention_omissions(&loaded);
    if loaded.imports.is_empty() {
        let why = format!(
            "{} holds Mudlark's own areas, and needs no migrating; 'mudlark serve' runs it",
            arguments.root.display()
        );
        return Err(Failure::Call(why));
    }
    Ok(loaded)
}

fn write_game(
    out: &Path,
    root: &Path,
    loaded: &mut Loaded,
    players: &OldPlayers,
    ranks: &Ranks,
) -> Result<(), Failure> {
    let mut files = area::game_data(root, &loaded.imports[0], &loaded.atlas, &players.characters);
    // In a game's folder these have files of their own, which are easier to change than a part of an area.
    loaded.atlas.texts = Default::default();
    let rules = &loaded.atlas.rules;
    files.push(("data/greeting.txt".into(), format!("{}\n", rules.greeting.source())));
    files.push(("data/credits.txt".into(), format!("{}\n", rules.credits.source())));
    let settings = init::SETTINGS.replace("# level_cap = 30", &format!("level_cap = {}", ranks.level_cap));
    files.push(("mudlark.toml".into(), settings));
    files.extend(write::files(&loaded.atlas).into_iter().map(|(name, text)| (format!("areas/{name}"), text)));
    init::write_folder(out, files.iter().map(|(path, text)| (Path::new(path), text.as_bytes())))
}

/// The characters move into the game as it will be served.
fn read_back(out: &Path) -> Result<Loaded, Failure> {
    let library = game::library(vec![Origin::Path(out.join("areas"))], Some(out.to_owned()));
    check::must_be_sound(library.load(Default::default()), "no player was migrated").map_err(Failure::Run)
}
