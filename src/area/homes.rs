//! Which area a thing belongs to. Only rooms say so themselves.

use std::collections::{BTreeMap, HashMap};

use super::finding::stem;
use super::{Atlas, ZoneId};
use crate::rules::Vnum;

/// An index of the areas by file name and by vnum, for finding the one that a thing belongs to.
pub struct Homes<'a> {
    atlas: &'a Atlas,
    by_stem: HashMap<&'a str, Vec<ZoneId>>,
    by_lowest_vnum: BTreeMap<Vnum, ZoneId>,
}

impl<'a> Homes<'a> {
    pub fn new(atlas: &'a Atlas) -> Homes<'a> {
        let mut homes = Homes { atlas, by_stem: HashMap::new(), by_lowest_vnum: BTreeMap::new() };
        for (index, zone) in atlas.zones.iter().enumerate() {
            homes.by_stem.entry(zone.source.stem()).or_default().push(ZoneId(index));
            homes.by_lowest_vnum.entry(*zone.vnums.start()).or_insert(ZoneId(index));
        }
        homes
    }

    /// The area of the same file, or of a file of the same name; among several, or with none, it goes by the vnum.
    pub fn find(&self, file: &str, vnum: Option<Vnum>) -> Option<ZoneId> {
        let namesakes = self.by_stem.get(stem(file)).map_or(&[][..], Vec::as_slice);
        let same_file: Vec<ZoneId> =
            namesakes.iter().copied().filter(|id| *self.atlas.zones[id.0].source.file == *file).collect();
        let candidates = if same_file.is_empty() { namesakes } else { &same_file };
        let Some(vnum) = vnum else { return candidates.first().copied() };
        let holding = candidates.iter().find(|id| self.atlas.zones[id.0].vnums.contains(&vnum));
        if let Some(&zone) = holding.or(candidates.first()) {
            return Some(zone);
        }
        let (_, &nearest_below) = self.by_lowest_vnum.range(..=vnum).next_back()?;
        Some(nearest_below)
    }
}
