//! Where each object loads, and what never does.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Judge;
use crate::area::{Action, Atlas, Findings, Homes, Load, ZoneId};
use crate::rules::Vnum;

#[derive(Clone, Copy)]
pub struct Placement {
    pub level: i32,
    /// In percent, with that of whatever it is in.
    pub chance: u32,
    pub site: Site,
}

#[derive(Clone, Copy, strum::Display)]
pub enum Site {
    #[strum(to_string = "on mobile {0}")]
    Mobile(Vnum),
    #[strum(to_string = "in room {0}")]
    Room(Vnum),
    #[strum(to_string = "in container {0}")]
    Container(Vnum),
    #[strum(to_string = "in a shop")]
    Shop,
    #[strum(to_string = "from quest {0}")]
    Quest(Vnum),
    #[strum(to_string = "in the starter kit")]
    Kit,
    #[strum(to_string = "before it has a place")]
    Nowhere,
}

pub type Placements = BTreeMap<Vnum, Vec<Placement>>;

/// Each area's lowest level, or the median of its mobiles'.
pub fn levels_of_areas(atlas: &Atlas, homes: &Homes) -> Vec<i32> {
    let mut levels: Vec<Vec<i32>> = vec![Vec::new(); atlas.zones.len()];
    for mobile in atlas.mobiles.values() {
        homes
            .find(&mobile.source.file, Some(mobile.vnum))
            .into_iter()
            .for_each(|zone| levels[zone.0].push(mobile.level));
    }
    let median = |mut levels: Vec<i32>| {
        levels.sort_unstable();
        levels.get(levels.len().saturating_sub(1) / 2).copied().unwrap_or(0)
    };
    atlas
        .zones
        .iter()
        .zip(levels)
        .map(|(zone, mobiles)| zone.levels.as_ref().map_or_else(|| median(mobiles), |levels| *levels.start()))
        .collect()
}

struct Survey<'a> {
    atlas: &'a Atlas,
    area_levels: Vec<i32>,
    found: Placements,
}

impl Survey<'_> {
    /// With no `bearers_level`, it goes by its own level, or else the area's.
    fn note(&mut self, object: Vnum, zone: Option<ZoneId>, bearers_level: Option<i32>, chance: u32, site: Site) {
        let own = self.atlas.objects.get(&object).map(|object| object.level).filter(|&level| level > 0);
        let level = bearers_level.or(own).or(zone.map(|zone| self.area_levels[zone.0])).unwrap_or(0);
        self.found.entry(object).or_default().push(Placement { level, chance, site });
    }

    fn loads<'l>(
        &mut self,
        loads: impl IntoIterator<Item = &'l Load>,
        zone: ZoneId,
        level: Option<i32>,
        chance: u32,
        site: Site,
    ) {
        for load in loads {
            let chance = (chance * load.when.chance).div_ceil(100);
            self.note(load.object, Some(zone), level, chance, site);
            self.loads(load.contents.as_slice(), zone, level, chance, site);
        }
    }
}

pub fn find(atlas: &Atlas) -> Placements {
    let homes = Homes::new(atlas);
    let mut survey = Survey { atlas, area_levels: levels_of_areas(atlas, &homes), found: Placements::new() };
    let stock: HashMap<Option<Vnum>, &[Vnum]> = atlas.shops.iter().map(|shop| (shop.keeper, &shop.sells[..])).collect();
    for (zone, id) in atlas.zones.iter().zip((0..).map(ZoneId)) {
        zone.starter_kit.iter().for_each(|&object| survey.note(object, Some(id), None, 100, Site::Kit));
        for reset in &zone.resets {
            let chance = reset.when.chance;
            match reset.action {
                Action::Mobile { mobile, ref things, .. } => {
                    let own = things
                        .iter()
                        .filter(|load| stock.get(&Some(mobile)).is_none_or(|sold| !sold.contains(&load.object)));
                    survey.loads(
                        own,
                        id,
                        atlas.mobiles.get(&mobile).map(|mobile| mobile.level),
                        chance,
                        Site::Mobile(mobile),
                    );
                }
                Action::Object { object, room: Some(room), ref contents, .. } => {
                    survey.note(object, Some(id), None, chance, Site::Room(room));
                    survey.loads(contents, id, None, chance, Site::Container(object));
                }
                Action::Put { object, container, .. } => {
                    survey.note(object, Some(id), None, chance, Site::Container(container))
                }
                _ => {}
            }
        }
    }
    for shop in &atlas.shops {
        let zone = homes.find(&shop.source.file, shop.keeper);
        shop.sells.iter().chain(&shop.auctions).for_each(|&object| survey.note(object, zone, None, 100, Site::Shop));
    }
    for quest in atlas.quests.values() {
        let zone = homes.find(&quest.source.file, Some(quest.vnum));
        quest
            .items
            .iter()
            .chain(&quest.gives)
            .for_each(|&object| survey.note(object, zone, None, 100, Site::Quest(quest.vnum)));
    }
    survey.found
}

pub fn check(atlas: &Atlas, placements: &Placements, scripted: &HashSet<Vnum>, findings: &mut Findings) {
    let resets = atlas.zones.iter().flat_map(|zone| &zone.resets).filter(|reset| reset.when.limit != Some(0));
    let spawned: HashSet<Vnum> = resets
        .filter_map(|reset| if let Action::Mobile { mobile, .. } = reset.action { Some(mobile) } else { None })
        .collect();
    let mobiles = atlas
        .mobiles
        .values()
        .filter(|mobile| !spawned.contains(&mobile.vnum))
        .map(|m| (m.vnum, &m.source, &m.allow, &m.name));
    let objects = atlas
        .objects
        .values()
        .filter(|object| !placements.contains_key(&object.vnum))
        .map(|o| (o.vnum, &o.source, &o.allow, &o.name));
    for (vnum, source, allow, name) in mobiles.chain(objects).filter(|(vnum, ..)| !scripted.contains(vnum)) {
        Judge { findings, source, vnum, allow }.warn(
            "never-loads",
            "vnum",
            format!("{name} never comes into the game; give it a spawn, or remove it"),
        );
    }
    for quest in atlas.quests.values() {
        for gift in quest.gives.iter().filter_map(|vnum| atlas.objects.get(vnum)).filter(|gift| gift.value.0 > 0) {
            let message = format!(
                "{} is handed out anew each time that quest {} is taken, so it could be sold for ever; give it no value",
                gift.name, quest.vnum
            );
            Judge { findings, source: &gift.source, vnum: gift.vnum, allow: &gift.allow }.warn(
                "quest-gift",
                "value",
                message,
            );
        }
    }
}
