//! The kinds of prototype, each of which has vnums of its own.

use super::{Atlas, Source};
use crate::rules::{Vnum, named};
use crate::script::vnums::Meaning;

named! {
    /// A kind of prototype. Its name is also that of its tables in a native file.
    pub enum Series as "kind of prototype" { Room, Mobile, Object, Trigger, Quest }
}

impl Series {
    /// Those that a number in a script may be of.
    pub fn meant_by(meaning: Meaning) -> &'static [Series] {
        match meaning {
            Meaning::Room => &[Series::Room],
            Meaning::Mobile => &[Series::Mobile],
            Meaning::Object => &[Series::Object],
            Meaning::Trigger => &[Series::Trigger],
            Meaning::Quest => &[Series::Quest],
            Meaning::OwnersKind => &[Series::Mobile, Series::Object],
        }
    }
}

impl Atlas {
    /// Where a prototype is defined, if it exists.
    pub fn source_of(&self, series: Series, vnum: Vnum) -> Option<&Source> {
        Some(match series {
            Series::Room => &self.rooms.get(&vnum)?.source,
            Series::Mobile => &self.mobiles.get(&vnum)?.source,
            Series::Object => &self.objects.get(&vnum)?.source,
            Series::Trigger => &self.triggers.get(&vnum)?.source,
            Series::Quest => &self.quests.get(&vnum)?.source,
        })
    }

    pub fn name_of(&self, series: Series, vnum: Vnum) -> Option<String> {
        Some(match series {
            Series::Room => self.rooms.get(&vnum)?.name.plain(),
            Series::Mobile => self.mobiles.get(&vnum)?.name.clone(),
            Series::Object => self.objects.get(&vnum)?.name.clone(),
            Series::Trigger => self.triggers.get(&vnum)?.name.clone(),
            Series::Quest => self.quests.get(&vnum)?.name.clone(),
        })
    }

    pub fn vnums_of(&self, series: Series) -> Vec<Vnum> {
        match series {
            Series::Room => self.rooms.keys().copied().collect(),
            Series::Mobile => self.mobiles.keys().copied().collect(),
            Series::Object => self.objects.keys().copied().collect(),
            Series::Trigger => self.triggers.keys().copied().collect(),
            Series::Quest => self.quests.keys().copied().collect(),
        }
    }
}
