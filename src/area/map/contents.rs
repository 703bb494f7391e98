//! What one area has in each of its rooms, and what the checks have found about it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::area::{Action, Atlas, Finding, Homes, MobileProto, Quest, Reset, RoomProto, Series, Shop, Source, ZoneId};
use crate::rules::{Direction, DoorState, Vnum, named};

named! {
    /// Something about a room that a map points out.
    pub enum Mark as "mark" { Start, Shop, Quest, Lock }
}

/// What a reset loads, followed by its percent chance unless it is sure to.
pub fn with_chance(what: String, chance: u32) -> String {
    if chance < 100 { format!("{what}, {chance} %") } else { what }
}

pub struct AreaContents<'a> {
    pub atlas: &'a Atlas,
    pub zone: ZoneId,
    /// The resets of any area, by their room in this one. Each comes with its area's file.
    resets: BTreeMap<Vnum, Vec<(&'a Source, &'a Reset)>>,
    /// What the resets put into each container, wherever that is.
    fillings: HashMap<Vnum, Vec<Vnum>>,
    starts: BTreeSet<Vnum>,
    by_vnum: HashMap<Vnum, Vec<&'a Finding>>,
    by_line: HashMap<(&'a str, u32), Vec<&'a Finding>>,
}

impl<'a> AreaContents<'a> {
    pub fn of(atlas: &'a Atlas, zone: ZoneId, findings: &'a [Finding]) -> AreaContents<'a> {
        let mut area = AreaContents {
            atlas,
            zone,
            resets: BTreeMap::new(),
            fillings: HashMap::new(),
            starts: atlas.start_rooms().collect(),
            by_vnum: HashMap::new(),
            by_line: HashMap::new(),
        };
        for own in &atlas.zones {
            for reset in &own.resets {
                let room = reset.action.room().and_then(|room| atlas.rooms.get(&room));
                if let Some(room) = room.filter(|room| room.zone == zone) {
                    area.resets.entry(room.vnum).or_default().push((&own.source, reset));
                } else if let Action::Put { object, container, .. } = reset.action {
                    area.fillings.entry(container).or_default().push(object);
                }
            }
        }
        for finding in findings {
            area.by_line.entry((&finding.file, finding.line)).or_default().push(finding);
            if let Some(vnum) = finding.vnum {
                area.by_vnum.entry(vnum).or_default().push(finding);
            }
        }
        area
    }

    pub fn rooms(&self) -> impl Iterator<Item = &'a RoomProto> {
        self.atlas.rooms.values().map(|room| &**room).filter(|room| room.zone == self.zone)
    }

    pub fn resets_in(&self, room: Vnum) -> impl Iterator<Item = &'a Reset> {
        self.resets.get(&room).into_iter().flatten().map(|&(_, reset)| reset)
    }

    pub fn mobiles_in(&self, room: Vnum) -> impl Iterator<Item = &'a MobileProto> {
        self.resets_in(room).filter_map(|reset| match reset.action {
            Action::Mobile { mobile, .. } => self.atlas.mobiles.get(&mobile).map(|mobile| &**mobile),
            _ => None,
        })
    }

    /// All that comes with the mobile or the object of a reset, each with its percent chance.
    pub fn things_with(&self, reset: &Reset) -> Vec<(Vnum, u32)> {
        let mut things: Vec<_> = reset.loads().iter().map(|load| (load.object, load.when.chance)).collect();
        if let Action::Object { object, .. } = reset.action {
            things.extend(self.fillings.get(&object).into_iter().flatten().map(|&inside| (inside, 100)));
        }
        things
    }

    fn objects_in(&self, room: Vnum) -> BTreeSet<Vnum> {
        let mut objects = BTreeSet::new();
        for reset in self.resets_in(room) {
            if let Action::Object { object, .. } = reset.action {
                objects.insert(object);
            }
            objects.extend(self.things_with(reset).into_iter().map(|(object, _)| object));
        }
        objects.extend(self.shops_in(room).iter().flat_map(|shop| &shop.sells));
        objects
    }

    pub fn shops_in(&self, room: Vnum) -> Vec<&'a Shop> {
        let keepers: BTreeSet<Vnum> = self.mobiles_in(room).map(|mobile| mobile.vnum).collect();
        let trades_here = |shop: &&Shop| {
            shop.keeper.is_some_and(|keeper| keepers.contains(&keeper))
                && (shop.rooms.is_empty() || shop.rooms.contains(&room))
        };
        self.atlas.shops.iter().map(|shop| &**shop).filter(trades_here).collect()
    }

    pub fn quests_in(&self, room: Vnum) -> Vec<&'a Quest> {
        let givers: BTreeSet<Vnum> = self.mobiles_in(room).map(|mobile| mobile.vnum).collect();
        let quests = self.atlas.quests.values().map(|quest| &**quest);
        quests.filter(|quest| quest.giver.is_some_and(|giver| givers.contains(&giver))).collect()
    }

    /// The state in which each reset leaves a door.
    pub fn state_of_door(&self, room: &RoomProto, way: Direction) -> Option<DoorState> {
        let door = room.exits.get(&way)?.door.as_ref()?;
        let set_by_resets = self.resets_in(room.vnum).filter_map(|reset| match reset.action {
            Action::Door { direction, state, .. } if direction == way => Some(state),
            _ => None,
        });
        set_by_resets.last().or(door.reset_state).or(Some(DoorState::Open))
    }

    pub fn marks_of(&self, room: &RoomProto) -> Vec<Mark> {
        let is_locked = |state: Option<DoorState>| state == Some(DoorState::Locked);
        let has_locked_door = room.exits.keys().any(|&way| is_locked(self.state_of_door(room, way)));
        let objects = self.objects_in(room.vnum);
        let mut containers = objects.iter().filter_map(|vnum| self.atlas.objects.get(vnum)?.container());
        let marks = [
            (Mark::Start, self.starts.contains(&room.vnum)),
            (Mark::Shop, !self.shops_in(room.vnum).is_empty()),
            (Mark::Quest, !self.quests_in(room.vnum).is_empty()),
            (Mark::Lock, has_locked_door || containers.any(|container| is_locked(container.lid))),
        ];
        marks.into_iter().filter(|&(_, is_there)| is_there).map(|(mark, _)| mark).collect()
    }

    /// The mobiles or the objects that are written in the area, or that load in it.
    pub fn vnums_of(&self, series: Series) -> BTreeSet<Vnum> {
        let homes = Homes::new(self.atlas);
        let mut vnums = BTreeSet::new();
        for vnum in self.atlas.vnums_of(series) {
            if self.atlas.source_of(series, vnum).is_some_and(|at| homes.find(&at.file, Some(vnum)) == Some(self.zone))
            {
                vnums.insert(vnum);
            }
        }
        for &room in self.resets.keys() {
            match series {
                Series::Mobile => vnums.extend(self.mobiles_in(room).map(|mobile| mobile.vnum)),
                _ => vnums.extend(self.objects_in(room)),
            }
        }
        vnums.retain(|&vnum| self.atlas.source_of(series, vnum).is_some());
        vnums
    }

    pub fn findings_about(&self, series: Series, vnum: Vnum) -> Vec<&'a Finding> {
        let Some(source) = self.atlas.source_of(series, vnum) else { return Vec::new() };
        self.by_vnum
            .get(&vnum)
            .into_iter()
            .flatten()
            .copied()
            .filter(|finding| finding.is_about(source, vnum))
            .collect()
    }

    /// The findings about a room, its resets, and all that they bring there.
    pub fn findings_in(&self, room: &RoomProto) -> Vec<&'a Finding> {
        let vnum = room.vnum;
        let mut findings = self.findings_about(Series::Room, vnum);
        findings.extend(self.mobiles_in(vnum).flat_map(|mobile| self.findings_about(Series::Mobile, mobile.vnum)));
        findings
            .extend(self.objects_in(vnum).into_iter().flat_map(|object| self.findings_about(Series::Object, object)));
        findings.extend(self.quests_in(vnum).iter().flat_map(|quest| self.findings_about(Series::Quest, quest.vnum)));

        let mut places: Vec<(&str, u32)> = Vec::new();
        for (source, reset) in self.resets.get(&vnum).into_iter().flatten() {
            let conditions = [reset.when].into_iter().chain(reset.loads().into_iter().map(|load| load.when));
            places.extend(conditions.map(|when| (&*source.file, when.line)));
        }
        for Shop { source, .. } in self.shops_in(vnum) {
            let lines = source.keys.iter().flat_map(|keys| keys.values()).chain([&source.line]);
            places.extend(lines.map(|&line| (&*source.file, line)));
        }
        findings.extend(places.iter().filter_map(|place| self.by_line.get(place)).flatten());
        findings.sort_by_key(|finding| (&finding.file, finding.line, &finding.message));
        findings.dedup_by(|one, other| std::ptr::eq(*one, *other));
        findings
    }
}
