//! What the errors of a load leave in doubt. A mobile whose `level` is misspelt is read as of level 0, and must not be
//! brought down to that; nor must its sword.

use std::collections::HashSet;

use super::definitions;
use crate::area::{Atlas, Loaded, ObjectProto, Placements, Series, Severity};
use crate::rules::Vnum;

/// The rules of the errors after which a table is not read as its builder meant it.
const MISREADINGS: [&str; 6] = ["unreadable", "unknown-format", "syntax", "unknown-key", "missing-key", "bad-value"];

pub struct Doubts<'a> {
    atlas: &'a Atlas,
    prototypes: HashSet<(Series, Vnum)>,
    /// The files whose spawns or levels may have been misread.
    files: HashSet<&'a str>,
    /// Whether the game's data has been, which every balance finding goes by.
    data: bool,
}

impl<'a> Doubts<'a> {
    pub fn of(loaded: &'a Loaded) -> Doubts<'a> {
        let atlas = &loaded.atlas;
        let mut doubts = Doubts { atlas, prototypes: HashSet::new(), files: HashSet::new(), data: false };
        let without_levels = atlas.zones.iter().filter(|zone| zone.levels.is_none());
        let goes_by_its_mobiles: HashSet<&str> = without_levels.map(|zone| &*zone.source.file).collect();
        let errors = loaded.findings.iter().filter(|finding| finding.severity == Severity::Error);
        for error in errors.filter(|error| MISREADINGS.contains(&error.rule)) {
            let file = error.file.as_str();
            let subject = definitions::holding(atlas, error);
            doubts.prototypes.extend(subject);
            let reaches_further = match subject {
                Some((Series::Mobile, _)) => goes_by_its_mobiles.contains(file),
                Some(_) => false,
                None => true,
            };
            if reaches_further {
                doubts.files.insert(file);
            }
            doubts.data |= loaded.help_and_data.contains_key(file) && file.ends_with(".toml");
        }
        doubts
    }

    pub fn has_misread(&self, series: Series, vnum: Vnum) -> bool {
        self.data || self.prototypes.contains(&(series, vnum))
    }

    /// Whether an object may have been judged at a level that its builder did not mean.
    pub fn has_misplaced(&self, object: &ObjectProto, placements: &Placements) -> bool {
        let is_doubtful = |bearer: Vnum| match self.atlas.mobiles.get(&bearer) {
            Some(mobile) => self.has_misread(Series::Mobile, bearer) || self.files.contains(&*mobile.source.file),
            None => true,
        };
        let zones = placements.of(object.vnum).iter().filter_map(|place| place.zone);
        let mut files = zones.map(|zone| &self.atlas.zones[zone.0].source.file).chain([&object.source.file]);
        files.any(|file| self.files.contains(&**file)) || placements.bearers_of(object.vnum).any(is_doubtful)
    }
}
