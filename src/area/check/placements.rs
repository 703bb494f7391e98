//! Where each object loads, and what never does.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Judge;
use crate::area::{Action, Atlas, Findings, Homes, Load, ObjectProto, ZoneId};
use crate::rules::Vnum;

/// One way in which an object comes into the game, and the level at which players meet it there.
#[derive(Clone, Copy)]
pub struct Placement {
    pub level: i32,
    /// In percent, with that of whatever it is in.
    pub chance: u32,
    pub site: Site,
    /// The area that places it, whose levels it may go by.
    pub zone: Option<ZoneId>,
}

impl std::fmt::Display for Placement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}, at level {}", self.site, self.level)
    }
}

/// Where an object loads, in the words that findings use.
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
    #[strum(to_string = "as rolled loot")]
    Loot,
    #[strum(to_string = "as a find")]
    Find,
    #[strum(to_string = "for a collection")]
    Collection,
    #[strum(to_string = "in the starter kit")]
    Kit,
    #[strum(to_string = "before it has a place")]
    Nowhere,
}

/// The placements of each object that has any.
#[derive(Default)]
pub struct Placements {
    by_object: BTreeMap<Vnum, Vec<Placement>>,
    /// The level of each object that has none.
    unplaced_levels: HashMap<Vnum, i32>,
}

impl Placements {
    pub fn in_atlas(atlas: &Atlas) -> Placements {
        find(atlas)
    }

    pub fn of(&self, object: Vnum) -> &[Placement] {
        self.by_object.get(&object).map_or(&[], Vec::as_slice)
    }

    pub fn has(&self, object: Vnum) -> bool {
        self.by_object.contains_key(&object)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Vnum, &[Placement])> {
        self.by_object.iter().map(|(&object, places)| (object, places.as_slice()))
    }

    /// The lowest level at which players meet an object, or would if it loaded.
    pub fn lowest_level_of(&self, object: Vnum) -> i32 {
        let lowest = self.of(object).iter().map(|place| place.level).min();
        lowest.or_else(|| self.unplaced_levels.get(&object).copied()).unwrap_or(0)
    }

    /// The mobiles that an object loads on.
    pub fn bearers_of(&self, object: Vnum) -> impl Iterator<Item = Vnum> {
        self.of(object)
            .iter()
            .filter_map(|place| if let Site::Mobile(mobile) = place.site { Some(mobile) } else { None })
    }
}

/// Each area's lowest level, or the median of its mobiles'.
fn levels_of_areas(atlas: &Atlas, homes: &Homes) -> Vec<i32> {
    let mut levels: Vec<Vec<i32>> = vec![Vec::new(); atlas.zones.len()];
    for mobile in atlas.mobiles.values() {
        if let Some(zone) = homes.find(&mobile.source.file, Some(mobile.vnum)) {
            levels[zone.0].push(mobile.level);
        }
    }
    let mut of_areas = Vec::new();
    for (zone, of_mobiles) in atlas.zones.iter().zip(levels) {
        of_areas.push(match &zone.levels {
            Some(levels) => *levels.start(),
            None => median(of_mobiles),
        });
    }
    of_areas
}

/// The level of one object that loads nowhere. It visits every mobile, so for many objects ask `Placements`.
pub(super) fn level_unplaced(atlas: &Atlas, object: &ObjectProto) -> i32 {
    let homes = Homes::new(atlas);
    own_level_or_areas(object, &homes, &levels_of_areas(atlas, &homes))
}

fn own_level_or_areas(object: &ObjectProto, homes: &Homes, area_levels: &[i32]) -> i32 {
    if object.level > 0 {
        return object.level;
    }
    homes.find(&object.source.file, Some(object.vnum)).map_or(0, |zone| area_levels[zone.0])
}

fn median(mut levels: Vec<i32>) -> i32 {
    levels.sort_unstable();
    levels.get(levels.len().saturating_sub(1) / 2).copied().unwrap_or(0)
}

/// Gathers the placements of every object.
struct Collector<'a> {
    atlas: &'a Atlas,
    area_levels: Vec<i32>,
    found: Placements,
}

impl Collector<'_> {
    /// Notes a placement. With no `bearers_level`, the object goes by its own level, or else the area's.
    fn note(&mut self, object: Vnum, zone: Option<ZoneId>, bearers_level: Option<i32>, chance: u32, site: Site) {
        let own = self.atlas.objects.get(&object).map(|object| object.level).filter(|&level| level > 0);
        let level = bearers_level.or(own).or(zone.map(|zone| self.area_levels[zone.0])).unwrap_or(0);
        self.found.by_object.entry(object).or_default().push(Placement { level, chance, site, zone });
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

fn find(atlas: &Atlas) -> Placements {
    let homes = Homes::new(atlas);
    let mut collector = Collector { atlas, area_levels: levels_of_areas(atlas, &homes), found: Placements::default() };
    let stock: HashMap<Option<Vnum>, &[Vnum]> = atlas.shops.iter().map(|shop| (shop.keeper, &shop.sells[..])).collect();
    for (index, zone) in atlas.zones.iter().enumerate() {
        let id = ZoneId(index);
        for object in zone.kits() {
            collector.note(object, Some(id), None, 100, Site::Kit);
        }
        for reset in &zone.resets {
            let chance = reset.when.chance;
            match reset.action {
                Action::Mobile { mobile, ref things, .. } => {
                    // What a keeper sells is noted with the shop, below.
                    let sold = stock.get(&Some(mobile)).copied().unwrap_or_default();
                    let own = things.iter().filter(|load| !sold.contains(&load.object));
                    let level = atlas.mobiles.get(&mobile).map(|mobile| mobile.level);
                    collector.loads(own, id, level, chance, Site::Mobile(mobile));
                }
                Action::Object { object, room: Some(room), ref contents, .. } => {
                    collector.note(object, Some(id), None, chance, Site::Room(room));
                    collector.loads(contents, id, None, chance, Site::Container(object));
                }
                Action::Put { object, container, .. } => {
                    collector.note(object, Some(id), None, chance, Site::Container(container))
                }
                _ => {}
            }
        }
    }
    for archetype in atlas.rules.archetypes() {
        for &object in &archetype.kit {
            collector.note(object, None, Some(1), 100, Site::Kit);
        }
    }
    for shop in &atlas.shops {
        let zone = homes.find(&shop.source.file, shop.keeper);
        for &object in shop.sells.iter().chain(&shop.auctions) {
            collector.note(object, zone, None, 100, Site::Shop);
        }
    }
    for quest in atlas.quests.values() {
        let zone = homes.find(&quest.source.file, Some(quest.vnum));
        for &object in quest.items.iter().chain(&quest.gives) {
            collector.note(object, zone, None, 100, Site::Quest(quest.vnum));
        }
    }
    let home_of = |object: Vnum| homes.find(&atlas.objects.get(&object)?.source.file, Some(object));
    for &object in atlas.loot.iter().flat_map(|table| &table.objects) {
        collector.note(object, home_of(object), None, 100, Site::Loot);
    }
    for table in &atlas.finds {
        for (find, chance) in table.chances() {
            if let Some(object) = find.object {
                collector.note(object, home_of(object), None, chance, Site::Find);
            }
        }
    }
    for &object in atlas.collections.iter().flat_map(|collection| &collection.reward.items) {
        collector.note(object, home_of(object), None, 100, Site::Collection);
    }
    let Collector { area_levels, mut found, .. } = collector;
    for object in atlas.objects.values() {
        if !found.has(object.vnum) {
            found.unplaced_levels.insert(object.vnum, own_level_or_areas(object, &homes, &area_levels));
        }
    }
    found
}

pub fn check(atlas: &Atlas, placements: &Placements, scripted: &HashSet<Vnum>, findings: &mut Findings) {
    let mut spawned = HashSet::new();
    for reset in atlas.zones.iter().flat_map(|zone| &zone.resets) {
        if let Action::Mobile { mobile, .. } = reset.action
            && reset.when.limit != Some(0)
        {
            spawned.insert(mobile);
        }
    }
    for phase in atlas.mobiles.values().flat_map(|mobile| &mobile.phases) {
        spawned.extend(&phase.helpers);
    }
    spawned.extend(atlas.dungeons.iter().flat_map(|dungeon| dungeon.creatures()));
    spawned.extend(atlas.finds.iter().flat_map(|table| &table.things).filter_map(|find| find.mobile));
    let never_loads = |mut judge: Judge, name: &str| {
        judge.warn("never-loads", "vnum", format!("{name} never comes into the game; give it a spawn, or remove it"));
    };
    for (&vnum, mobile) in &atlas.mobiles {
        if !spawned.contains(&vnum) && !scripted.contains(&vnum) {
            never_loads(Judge { findings, source: &mobile.source, vnum, allow: &mobile.allow }, &mobile.name);
        }
    }
    for (&vnum, object) in &atlas.objects {
        if !placements.has(vnum) && !scripted.contains(&vnum) {
            never_loads(Judge { findings, source: &object.source, vnum, allow: &object.allow }, &object.name);
        }
    }
    for quest in atlas.quests.values() {
        for gift in quest.gives.iter().filter_map(|vnum| atlas.objects.get(vnum)).filter(|gift| gift.value.0 > 0) {
            let message = format!(
                "{} is handed out anew each time that quest {} is taken, so it could be sold for ever; give it no value",
                gift.name, quest.vnum
            );
            let mut judge = Judge { findings, source: &gift.source, vnum: gift.vnum, allow: &gift.allow };
            judge.warn("quest-gift", "value", message);
        }
    }
}
