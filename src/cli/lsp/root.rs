//! Which game, or which folder of areas, a file belongs to.

use std::path::{Path, PathBuf};

use crate::area::jobs::Library;
use crate::area::{self, DATA_FILES, Origin};
use crate::cli::Failure;
use crate::cli::place::{self, Config, USUAL_AREAS, USUAL_CONFIG};
use crate::game;

/// A game's folder is looked for so far above a file.
const MOST_FOLDERS_UP: usize = 8;

/// What a file is loaded with.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Root {
    /// The game of that folder.
    Game(PathBuf),
    /// The native areas that lie in one folder, outside any game.
    Loose(PathBuf),
}

impl Root {
    pub fn of(file: &Path, text: &str) -> Option<Root> {
        let folder = file.parent()?;
        let is_toml = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        for home in folder.ancestors().take(MOST_FOLDERS_UP) {
            if !home.join(USUAL_CONFIG).is_file() && !home.join(USUAL_AREAS).is_dir() {
                continue;
            }
            let is_data = folder == home.join("data") || folder.starts_with(home.join("help"));
            let settings = Config::default().settings_in(home).unwrap_or_default();
            let is_an_area = is_toml
                && place::area_paths(home, &settings).iter().any(|path| file.starts_with(area::tidy_path(path)));
            if (is_data || is_an_area) && !file.ends_with(USUAL_CONFIG) {
                return Some(Root::Game(home.into()));
            }
        }
        // A game may have nothing of its own yet but some data.
        if folder.ends_with("data") && DATA_FILES.iter().any(|name| file.ends_with(name)) {
            return Some(Root::Game(folder.parent()?.into()));
        }
        (is_toml && area::looks_native(text)).then(|| Root::Loose(folder.into()))
    }

    /// It is found anew for each load, since settings and files come and go.
    pub fn library(&self) -> Result<Library, String> {
        match self {
            Root::Game(home) => place::library_of(home).map_err(|(Failure::Call(why) | Failure::Run(why))| why),
            Root::Loose(folder) => {
                let areas = area::native_files_in(folder).into_iter().map(Origin::Path).collect();
                let home = folder.ancestors().take(MOST_FOLDERS_UP).find(|home| home.join(USUAL_CONFIG).is_file());
                Ok(game::library(areas, Some(home.unwrap_or(folder).into())))
            }
        }
    }
}
