//! What an editor works on.

use crate::area::edit::Section;
use crate::area::{Atlas, Series, Source};
use crate::rules::Vnum;

/// One entry of an area file. An area goes by its lowest vnum, and a shop by its keeper's.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub section: Section,
    pub vnum: Vnum,
}

impl Subject {
    pub fn new(section: Section, vnum: Vnum) -> Subject {
        Subject { section, vnum }
    }

    /// Where it is defined, if it exists.
    pub fn source(self, atlas: &Atlas) -> Option<&Source> {
        let vnum = self.vnum;
        match self.section {
            Section::Room => atlas.source_of(Series::Room, vnum),
            Section::Mobile => atlas.source_of(Series::Mobile, vnum),
            Section::Object => atlas.source_of(Series::Object, vnum),
            Section::Quest => atlas.source_of(Series::Quest, vnum),
            Section::Trigger => atlas.source_of(Series::Trigger, vnum),
            Section::Shop => atlas.shops.iter().find(|shop| shop.keeper == Some(vnum)).map(|shop| &shop.source),
            Section::Area => atlas.zones.iter().find(|zone| zone.vnums.contains(&vnum)).map(|zone| &zone.source),
        }
    }

    pub fn exists(self, atlas: &Atlas) -> bool {
        self.source(atlas).is_some()
    }
}

/// The command that opens the editor for a section.
pub(super) fn editor_command(section: Section) -> &'static str {
    match section {
        Section::Room => "redit",
        Section::Mobile => "medit",
        Section::Object => "oedit",
        Section::Quest => "qedit",
        Section::Shop => "sedit",
        Section::Trigger => "trigedit",
        Section::Area => "aedit",
    }
}
