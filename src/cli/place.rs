//! Which game a subcommand is about. Every subcommand finds its settings and its areas here.

use std::path::{Path, PathBuf};

use super::Failure;
use crate::area::jobs::Library;
use crate::area::{self, Origin, Scaling};
use crate::game;
use crate::settings::Settings;

pub const USUAL_CONFIG: &str = "mudlark.toml";
pub const USUAL_AREAS: &str = "areas";

/// The flags that say where a game's settings are.
#[derive(clap::Args, Default)]
pub struct Config {
    /// The settings file [default: mudlark.toml, if there is one]
    #[arg(long, value_name = "FILE", global = true)]
    config: Option<PathBuf>,
    /// Any setting; may be repeated
    #[arg(long, value_name = "KEY=VALUE", global = true)]
    set: Vec<String>,
}

/// The flags that say where a game's settings and saves are.
#[derive(clap::Args)]
pub struct Place {
    #[command(flatten)]
    config: Config,
    /// Where saves are kept [default: player_files]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
}

impl Config {
    /// The settings of the game in that folder: from the file, and then from `--set`.
    pub fn settings_in(&self, game: &Path) -> Result<Settings, Failure> {
        let usual = game.join(USUAL_CONFIG);
        self.settings_from(usual.exists().then_some(&usual))
    }

    fn settings_from(&self, usual: Option<&PathBuf>) -> Result<Settings, Failure> {
        let mut settings = Settings::default();
        if let Some(path) = self.config.as_ref().or(usual) {
            apply_file(&mut settings, path)?;
        }
        for assignment in &self.set {
            settings.apply_assignment(assignment).map_err(Failure::Call)?;
        }
        Ok(settings)
    }

    /// The paths that were typed, or with none the game's areas, to be read as the settings say.
    pub fn library(&self, typed: &[PathBuf]) -> Result<Library, Failure> {
        if typed.is_empty() {
            let settings = self.settings_in(Path::new(""))?;
            return Ok(library_with(area_origins(&settings)?, PathBuf::new(), &settings));
        }
        let origins = origins(typed)?;
        // The game's own file counts only for its own areas.
        let settings = self.settings_from(None)?;
        Ok(library_with(origins, home_of(&typed[0]), &settings))
    }
}

impl Place {
    /// The settings from the file, then from `--set`, then from `--data`. A later one wins.
    pub fn settings(&self) -> Result<Settings, Failure> {
        let mut settings = self.config.settings_in(Path::new(""))?;
        if let Some(data) = &self.data {
            settings.data = data.clone();
        }
        Ok(settings)
    }
}

fn library_with(origins: Vec<Origin>, home: PathBuf, settings: &Settings) -> Library {
    let mut library = game::library(origins, Some(home));
    library.skips_unreadable = settings.skip_unreadable;
    library.scaling = Scaling::of_setting(settings.scale_imports);
    library
}

/// The game of a folder, as `check` finds it when it is run there.
pub fn library_of(home: &Path) -> Result<Library, Failure> {
    let settings = Config::default().settings_in(home)?;
    let paths: Vec<PathBuf> = area_paths(home, &settings).iter().map(|path| area::tidy_path(path)).collect();
    Ok(library_with(origins(&paths)?, home.into(), &settings))
}

/// The folder whose `data/` and `help/` go with the paths that were typed.
///
/// It is the working folder, unless that holds no game and the first path is in another's.
fn home_of(first: &Path) -> PathBuf {
    if Path::new(USUAL_CONFIG).exists() {
        return PathBuf::new();
    }
    // The path may be the game's folder, its folder of areas, or one file in that.
    let game = first.ancestors().take(3).find(|folder| folder.join(USUAL_CONFIG).is_file());
    game.map(Path::to_owned).unwrap_or_default()
}

fn apply_file(settings: &mut Settings, path: &Path) -> Result<(), Failure> {
    let in_file = |mistake: String| format!("{}: {mistake}", path.display());
    let text = area::read_text(path).map_err(|why| Failure::Call(in_file(why)))?;
    settings.apply_file(&text).map_err(|mistakes| {
        let lines: Vec<String> = mistakes.into_iter().map(in_file).collect();
        Failure::Call(lines.join("\n"))
    })
}

/// The paths of the areas of the game in that folder. With none, it runs the built-in ones.
pub fn area_paths(game: &Path, settings: &Settings) -> Vec<PathBuf> {
    let usual = game.join(USUAL_AREAS);
    if settings.areas.is_empty() && usual.is_dir() {
        return vec![usual];
    }
    settings.areas.iter().map(|path| game.join(path)).collect()
}

/// The areas of the game in the working folder.
pub fn area_origins(settings: &Settings) -> Result<Vec<Origin>, Failure> {
    origins(&area_paths(Path::new(""), settings))
}

/// The paths as places to load areas from, or with none the built-in areas. A missing path is a mistake in the call.
fn origins(paths: &[PathBuf]) -> Result<Vec<Origin>, Failure> {
    if paths.is_empty() {
        return Ok(vec![Origin::BuiltIn]);
    }
    match paths.iter().find(|path| !path.exists()) {
        Some(missing) => Err(Failure::Call(format!("there is no file or folder {}", missing.display()))),
        None => Ok(paths.iter().cloned().map(Origin::Path).collect()),
    }
}
