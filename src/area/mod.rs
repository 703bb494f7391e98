//! Prototypes: what builders write, the formats that it loads from, and the checks on it.

mod check;
mod compacting;
mod credits;
mod data;
mod family;
mod files;
mod finding;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
pub mod help;
mod homes;
pub mod jobs;
mod legacy;
mod line;
mod load;
pub mod map;
pub mod mend;
mod model;
mod native;
mod outfits;
mod packed;
mod power;
mod programs;
pub mod report;
pub mod rolling;
pub mod ruleset;
pub mod saving;
mod scale;
pub mod schema;
mod series;
mod sharing;
mod social;
mod specials;
mod start;
mod strays;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

pub use check::{Appraisal, BuiltInVerb, Placements, RULES, can_be_waived, cost_of, judge_unplaced};
pub use data::TEXTS as DATA_FILES;
pub use family::{Family, Node};
pub use files::{read_text, tidy_path};
pub use finding::{Finding, Findings, Severity, Source};
pub use help::HelpEntry;
pub use homes::Homes;
pub use legacy::Import;
pub use legacy::game_data::files as game_data;
pub use legacy::players::{OldCharacter, OldClan, OldItem, OldPassword, OldPlayers, Ranks, read as read_players};
pub use line::{Line, View};
pub use load::{BUILT_IN, Loaded, Origin, Revision, Texts, built_in_text, load, load_rules, native_files_in};
pub use model::*;
pub use native::{Memo, edit, looks_native, mentions, outline, write};
pub use outfits::Outfit;
pub use packed::PackedFindings;
pub use power::{Aim, Answer, Effect, Lasting, Power, TargetState};
pub use ruleset::{Archetype, Restriction, Ruleset};
pub use scale::{Rates, Scaling};
pub use series::Series;
pub use sharing::Prototypes;
pub use social::Social;
pub use specials::Special;
pub use strays::UNKNOWN_FILE;

use crate::rules::Vnum;

/// Everything that was loaded, from any number of files in any format.
#[derive(Debug, Clone, Default)]
pub struct Atlas {
    pub zones: Vec<Arc<Zone>>,
    pub rooms: BTreeMap<Vnum, Arc<RoomProto>>,
    pub mobiles: BTreeMap<Vnum, Arc<MobileProto>>,
    pub objects: BTreeMap<Vnum, Arc<ObjectProto>>,
    pub triggers: BTreeMap<Vnum, Arc<Trigger>>,
    /// The programs of each mobile, object and room, compiled.
    pub programs: BTreeMap<(OwnerKind, Vnum), Vec<Arc<Trigger>>>,
    pub quests: BTreeMap<Vnum, Arc<Quest>>,
    pub shops: Vec<Arc<Shop>>,
    /// Of two pages with one keyword, the earlier is shown.
    pub help: Vec<HelpEntry>,
    pub socials: Vec<Social>,
    pub powers: Vec<Arc<Power>>,
    pub families: Vec<Family>,
    pub cycles: Vec<Arc<Cycle>>,
    pub loot: Vec<Arc<LootTable>>,
    pub finds: Vec<Arc<Finds>>,
    pub collections: Vec<Arc<Collection>>,
    pub dungeons: Vec<Arc<Dungeon>>,
    pub twists: Vec<Arc<Twist>>,
    pub balance: crate::rules::balance::Tables,
    pub rules: Arc<Ruleset>,
    pub texts: credits::WorldTexts,
}

/// How much of each kind an atlas holds.
#[derive(Debug, Serialize)]
pub struct Counts {
    pub zones: usize,
    pub rooms: usize,
    pub exits: usize,
    pub mobiles: usize,
    pub objects: usize,
    pub shops: usize,
    pub resets: usize,
    pub triggers: usize,
    pub quests: usize,
    pub specials: usize,
    /// The world's own, without those built in. Socials likewise.
    pub helps: usize,
    pub socials: usize,
}

impl Atlas {
    pub fn power(&self, name: &str) -> Option<&Arc<Power>> {
        self.powers.iter().find(|power| power.name == name)
    }

    /// Finds a power as scripts name it: in any letter case, with each word perhaps cut short, or by another server's
    /// name.
    pub fn power_called(&self, typed: &str) -> Option<&Arc<Power>> {
        let typed = typed.trim().to_lowercase().replace("color", "colour").replace("remove poison", "cure poison");
        let starts_so = |power: &&Arc<Power>| {
            let mut words = power.name.split(' ');
            !typed.is_empty()
                && typed.split_whitespace().all(|start| words.next().is_some_and(|word| word.starts_with(start)))
        };
        self.power(&typed).or_else(|| self.powers.iter().find(starts_so))
    }

    /// The areas whose file or name is exactly that, or else those with it in their name.
    pub fn zones_called(&self, typed: &str) -> Vec<ZoneId> {
        let stem = finding::stem(typed);
        let exact = self
            .zones_where(|zone| zone.name.eq_ignore_ascii_case(typed) || zone.source.stem().eq_ignore_ascii_case(stem));
        if !exact.is_empty() {
            return exact;
        }
        let part = typed.to_lowercase();
        self.zones_where(|zone| zone.name.to_lowercase().contains(&part))
    }

    fn zones_where(&self, fits: impl Fn(&Zone) -> bool) -> Vec<ZoneId> {
        (0..self.zones.len()).filter(|&index| fits(&self.zones[index])).map(ZoneId).collect()
    }

    /// The start of the lowest hundred, from 1000 on, that no area has a part of.
    pub fn free_vnums(&self) -> Option<Vnum> {
        let is_free = |lowest: &u32| {
            self.zones.iter().all(|zone| zone.vnums.end().0 < *lowest || zone.vnums.start().0 > lowest + 99)
        };
        let after_each = self.zones.iter().filter_map(|zone| (zone.vnums.end().0 / 100 + 1).checked_mul(100));
        let candidates = after_each.chain([1000]).filter(|lowest| (1000..u32::MAX - 100).contains(lowest));
        candidates.filter(is_free).min().map(Vnum)
    }

    /// Adds a native area that the program has written itself, and that needs no checking.
    pub fn add_area(&mut self, text: &str) {
        let mut findings = Findings::default();
        native::read(&files::TextFile::new("", text.into(), &mut findings), self, &mut findings);
    }

    /// Whether players may attack that mobile at all.
    pub fn may_be_fought(&self, mobile: &MobileProto) -> bool {
        !mobile.has(MobileFlag::Protected) && !self.safe_keepers().any(|keeper| keeper == mobile.vnum)
    }

    /// The keepers of the shops in which nobody may attack them.
    fn safe_keepers(&self) -> impl Iterator<Item = Vnum> {
        self.shops.iter().filter(|shop| !shop.may_be_fought).filter_map(|shop| shop.keeper)
    }

    pub fn counts(&self) -> Counts {
        Counts {
            zones: self.zones.len(),
            rooms: self.rooms.len(),
            exits: self.rooms.values().map(|room| room.exits.len() + room.passages.len()).sum(),
            mobiles: self.mobiles.len(),
            objects: self.objects.len(),
            shops: self.shops.len(),
            resets: self.zones.iter().flat_map(|zone| &zone.resets).map(Reset::command_count).sum(),
            triggers: self.triggers.len() + self.written_programs().count(),
            specials: self.mobiles.values().filter(|mobile| mobile.special.is_some()).count(),
            quests: self.quests.len(),
            helps: self.help.iter().filter(|entry| entry.origin.is_a_world()).count(),
            socials: self.socials.iter().filter(|social| social.imported).count(),
        }
    }

    /// The programs of every mobile, object and room.
    fn written_programs(&self) -> impl Iterator<Item = &Program> {
        let of_mobiles = self.mobiles.values().flat_map(|mobile| &mobile.programs);
        let of_objects = self.objects.values().flat_map(|object| &object.programs);
        of_mobiles.chain(of_objects).chain(self.rooms.values().flat_map(|room| &room.programs))
    }
}

/// A prototype with a vnum in a series of its own.
trait Numbered: Sized {
    const WHAT: &'static str;

    fn vnum(&self) -> Vnum;
    fn source(&self) -> &Source;
    fn series(atlas: &mut Atlas) -> &mut BTreeMap<Vnum, Arc<Self>>;

    /// Adds it to the atlas. Of two with one vnum, the first stays.
    fn add_to(self, atlas: &mut Atlas, findings: &mut Findings, if_repeated: Severity) {
        Arc::new(self).add_shared_to(atlas, findings, if_repeated);
    }

    fn add_shared_to(self: Arc<Self>, atlas: &mut Atlas, findings: &mut Findings, if_repeated: Severity) {
        let series = Self::series(atlas);
        let vnum = self.vnum();
        match series.get(&vnum) {
            None => {
                series.insert(vnum, self);
            }
            Some(first) => {
                let message = format!("{} {vnum} is already defined at {}; renumber one", Self::WHAT, first.source());
                findings.add(if_repeated, "duplicate-vnum", self.source(), Some(vnum), message);
            }
        }
    }
}

macro_rules! numbered {
    ($($proto:ty: $what:literal in $series:ident),*) => {$(
        impl Numbered for $proto {
            const WHAT: &'static str = $what;

            fn vnum(&self) -> Vnum {
                self.vnum
            }

            fn source(&self) -> &Source {
                &self.source
            }

            fn series(atlas: &mut Atlas) -> &mut BTreeMap<Vnum, Arc<Self>> {
                &mut atlas.$series
            }
        }
    )*};
}

numbered!(
    RoomProto: "room" in rooms,
    MobileProto: "mobile" in mobiles,
    ObjectProto: "object" in objects,
    Trigger: "trigger" in triggers,
    Quest: "quest" in quests
);
