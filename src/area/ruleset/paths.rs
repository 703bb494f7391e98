//! The paths of a class, of which a seasoned character follows one.

use super::{Archetype, Ruleset};
use crate::area::{Atlas, Power};

/// A speciality within a class. Powers name it in their `paths`.
#[derive(Debug)]
pub struct Path {
    pub name: String,
    pub about: String,
}

impl Ruleset {
    pub fn path_names(&self) -> Vec<&str> {
        self.classes.iter().flat_map(|class| &class.paths).map(|path| path.name.as_str()).collect()
    }
}

impl Atlas {
    /// The paths of a class that bring any power. A game with its own powers may have kept the stock classes.
    pub fn paths_of<'a>(&'a self, class: &'a Archetype) -> impl Iterator<Item = &'a Path> {
        class.paths.iter().filter(|path| !self.powers_of(path).is_empty())
    }

    /// The powers that a path brings, each with its level, lowest first.
    pub fn powers_of(&self, path: &Path) -> Vec<(i32, &Power)> {
        let mut powers: Vec<(i32, &Power)> =
            self.powers.iter().filter_map(|power| Some((*power.paths.get(&path.name)?, &**power))).collect();
        powers.sort_by_key(|&(level, _)| level);
        powers
    }
}
