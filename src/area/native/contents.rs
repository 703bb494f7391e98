//! What one native file holds. It is read apart from every other, so an unchanged file need not be read again.

use std::collections::HashMap;
use std::sync::Arc;

use super::{AreaSpec, Document, Entry, FORMAT, mobile, named_tables, object, powers, quest, room, shop, spawn};
use super::{texts, write};
use crate::area::files::TextFile;
use crate::area::{
    Atlas, Family, Findings, MobileProto, Numbered, ObjectProto, Power, Quest, RoomProto, Severity, Shop, Texts,
    Trigger, Zone, ZoneId, help,
};

/// The keys that a file may have without being an area.
const COMMON_SECTIONS: [&str; 6] = ["format", "texts", "help", "social", "ability", "family"];
const AREA_SECTIONS: [&str; 8] = ["area", "room", "mobile", "object", "spawn", "shop", "quest", "trigger"];

#[derive(Clone)]
pub(super) struct Contents {
    fixed_texts: Option<Entry<texts::TextsSpec>>,
    pages: Vec<Entry<texts::HelpSpec>>,
    origin_of_pages: help::Origin,
    socials: Vec<Entry<texts::SocialSpec>>,
    abilities: Vec<Entry<Power>>,
    families: Vec<Entry<Family>>,
    named: named_tables::Tables,
    area: Option<Area>,
}

/// The prototypes of a file that is an area.
#[derive(Clone)]
struct Area {
    /// The place in the atlas that its rooms were made for.
    id: ZoneId,
    zone: Arc<Zone>,
    rooms: Vec<Arc<RoomProto>>,
    mobiles: Vec<Arc<MobileProto>>,
    objects: Vec<Arc<ObjectProto>>,
    quests: Vec<Arc<Quest>>,
    triggers: Vec<Arc<Trigger>>,
    shops: Vec<Arc<Shop>>,
}

/// The tables of an area, taken from its file before the findings are free to be added to.
struct AreaTables {
    area: Entry<AreaSpec>,
    rooms: Vec<Entry<room::RoomSpec>>,
    mobiles: Vec<Entry<mobile::MobileSpec>>,
    objects: Vec<Entry<object::ObjectSpec>>,
    quests: Vec<Entry<quest::QuestSpec>>,
    triggers: Vec<Entry<texts::TriggerSpec>>,
    spawns: Vec<Entry<spawn::SpawnSpec>>,
    shops: Vec<Entry<shop::ShopSpec>>,
}

impl Contents {
    /// Of the atlas it uses only the game's data, and the number of zones so far.
    pub fn read(file: &TextFile, atlas: &Atlas, findings: &mut Findings) -> Option<Contents> {
        let mut document = Document::parse(file, findings)?;
        document.allow_only(&[&COMMON_SECTIONS[..], &AREA_SECTIONS[..], &named_tables::SECTIONS[..]].concat());
        match document.one::<u32>("format") {
            Some(format) if format.spec == FORMAT => {}
            Some(format) => {
                let message = format!("this is format {}; this Mudlark reads format {FORMAT}", format.spec);
                findings.error("unknown-format", &format.source, None, message);
                return None;
            }
            None => document.missing("format", &format!("the file needs the line 'format = {FORMAT}' at its top")),
        }
        let has_named = named_tables::SECTIONS.iter().any(|section| document.has(section));
        let mut contents = Contents {
            fixed_texts: document.one("texts"),
            pages: document.many("help"),
            origin_of_pages: help::Origin::Area,
            socials: document.many("social"),
            abilities: document.many("ability"),
            families: document.many("family"),
            named: named_tables::Tables::take_from(&mut document),
            area: None,
        };
        let may_lack_area = contents.has_common() || has_named || file.source.file.ends_with("bestiary.toml");
        let is_imported = if may_lack_area && !AREA_SECTIONS.iter().any(|section| document.has(section)) {
            // `convert` puts the help of another server's world in a file of this name.
            file.source.stem() == write::COMMON_STEM
        } else {
            let area = AreaTables::take_from(&mut document).build(atlas, findings);
            contents.area.insert(area).zone.source.imported
        };
        if is_imported {
            contents.origin_of_pages = help::Origin::Imported;
        }
        Some(contents)
    }

    fn has_common(&self) -> bool {
        let entries = self.pages.len() + self.socials.len() + self.abilities.len() + self.families.len();
        entries > 0 || self.fixed_texts.is_some()
    }

    pub fn add_to(self, atlas: &mut Atlas, findings: &mut Findings) {
        texts::add(self.pages, self.socials, self.origin_of_pages, atlas);
        texts::add_fixed(self.fixed_texts, atlas, findings);
        powers::add_abilities(self.abilities, atlas, findings);
        powers::add_families(self.families, atlas, findings);
        self.named.add_to(atlas, findings);
        let Some(Area { id: _, zone, rooms, mobiles, objects, quests, triggers, shops }) = self.area else { return };
        add(rooms, &zone, atlas, findings);
        add(mobiles, &zone, atlas, findings);
        add(objects, &zone, atlas, findings);
        add(quests, &zone, atlas, findings);
        add(triggers, &zone, atlas, findings);
        atlas.shops.extend(shops);
        atlas.zones.push(zone);
    }

    /// Makes its rooms those of the zone that the atlas gets next.
    fn move_to_end_of(&mut self, atlas: &Atlas) {
        let id = ZoneId(atlas.zones.len());
        let Some(area) = self.area.as_mut().filter(|area| area.id != id) else { return };
        area.id = id;
        for room in &mut area.rooms {
            Arc::make_mut(room).zone = id;
        }
    }
}

impl AreaTables {
    fn take_from(document: &mut Document) -> AreaTables {
        let area = match document.one::<AreaSpec>("area") {
            Some(mut area) => {
                for source in [&mut area.source, &mut document.source] {
                    source.imported |= area.spec.imported;
                    source.plays_like = area.spec.plays_like;
                }
                area
            }
            None => {
                document.missing("area", "the file needs an [area] table with a name and vnums");
                Entry::absent(&document.source, &["name", "vnums"])
            }
        };
        AreaTables {
            area,
            triggers: document.many("trigger"),
            rooms: document.many("room"),
            mobiles: document.many("mobile"),
            objects: document.many("object"),
            spawns: document.many("spawn"),
            shops: document.many("shop"),
            quests: document.many("quest"),
        }
    }

    fn build(self, atlas: &Atlas, findings: &mut Findings) -> Area {
        let id = ZoneId(atlas.zones.len());
        let mut zone = super::zone(self.area, findings);
        zone.resets = self.spawns.into_iter().filter_map(|entry| spawn::build(entry, findings)).collect();
        Area {
            id,
            zone: Arc::new(zone),
            rooms: build_each(self.rooms, |entry| room::build(entry, id, findings)),
            mobiles: build_each(self.mobiles, |entry| mobile::build(entry, atlas, findings)),
            objects: build_each(self.objects, |entry| object::build(entry, &atlas.rules, findings)),
            quests: build_each(self.quests, |entry| quest::build(entry, findings)),
            triggers: build_each(self.triggers, |entry| texts::trigger(entry, findings)),
            shops: build_each(self.shops, |entry| Some(shop::build(entry, findings))),
        }
    }
}

fn build_each<S, P>(entries: Vec<Entry<S>>, build: impl FnMut(Entry<S>) -> Option<P>) -> Vec<Arc<P>> {
    entries.into_iter().filter_map(build).map(Arc::new).collect()
}

fn add<P: Numbered>(protos: Vec<Arc<P>>, zone: &Zone, atlas: &mut Atlas, findings: &mut Findings) {
    let lowest = zone.vnums.start();
    let highest = zone.vnums.end();
    for proto in protos {
        let vnum = proto.vnum();
        if !zone.vnums.contains(&vnum) && !zone.source.imported {
            let what = P::WHAT;
            let message = format!("{what} {vnum} is outside the area's vnums, {lowest} to {highest}; change either");
            findings.error("vnum-range", proto.source(), Some(vnum), message);
        }
        proto.add_shared_to(atlas, findings, Severity::Error);
    }
}

/// The native files of the last load. The next one reads only those whose text has changed.
#[derive(Default)]
pub struct Memo {
    /// The data files that they were read by.
    data: Texts,
    files: HashMap<Arc<str>, Remembered>,
}

struct Remembered {
    text: Arc<str>,
    contents: Option<Contents>,
    findings: Findings,
}

impl Memo {
    /// Forgets every file, unless the game's data is as it was.
    pub(in crate::area) fn hold_for(&mut self, data: Texts) {
        if self.data != data {
            *self = Memo { data, files: HashMap::new() };
        }
    }

    /// Does what `native::read` does.
    pub(in crate::area) fn read(&mut self, file: &TextFile, atlas: &mut Atlas, findings: &mut Findings) {
        let name = &file.source.file;
        if self.files.get(name).is_some_and(|known| known.text != file.text) {
            self.files.remove(name);
        }
        let known = self.files.entry(name.clone()).or_insert_with(|| {
            let mut findings = Findings::default();
            let contents = Contents::read(file, atlas, &mut findings);
            Remembered { text: file.text.clone(), contents, findings }
        });
        findings.append(known.findings.clone());
        if let Some(contents) = &mut known.contents {
            contents.move_to_end_of(atlas);
            contents.clone().add_to(atlas, findings);
        }
    }
}
