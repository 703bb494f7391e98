//! Cycles, loot, finds, collections and dungeons, against all that they name and all that names them.

use std::collections::{BTreeMap, BTreeSet};

use super::references::References;
use crate::area::{
    Atlas, Dungeon, Findings, Label, LootTable, MobileProto, RoomFlag, RoomProto, Series, Severity, Source, rolling,
};
use crate::rules::{Vnum, unknown_name};

/// A dungeon should have the parts for so many floors running with none used twice.
const FLOORS_UNLIKE: usize = 10;

struct Tables<'a> {
    atlas: &'a Atlas,
    references: References<'a>,
    phases: BTreeSet<&'a str>,
}

pub fn check(atlas: &Atlas, findings: &mut Findings) {
    let mut tables = Tables { atlas, references: References::new(atlas, findings), phases: BTreeSet::new() };
    tables.cycles();
    for room in atlas.rooms.values().filter(|room| !room.changes.is_empty()) {
        tables.room_changes(room);
    }
    for mobile in atlas.mobiles.values() {
        tables.drops(mobile);
        tables.routine(mobile);
    }
    for zone in &atlas.zones {
        for reset in &zone.resets {
            tables.expect_phases(&zone.source.at(reset.when.line), &reset.during);
        }
    }
    for table in &atlas.loot {
        tables.loot(table);
    }
    tables.finds();
    tables.collections();
    let mut entrances = BTreeSet::new();
    for dungeon in &atlas.dungeons {
        tables.dungeon(dungeon, &mut entrances);
    }
    for twist in &atlas.twists {
        tables.references.look_at(&twist.source.of_key("creatures"), None);
        tables.references.expect_powers(&twist.creatures.abilities);
    }
}

impl Tables<'_> {
    fn findings(&mut self) -> &mut Findings {
        self.references.findings
    }

    fn expect(&mut self, at: &Source, role: &str, series: Series, vnums: impl IntoIterator<Item = Vnum>) {
        // No other server has these tables, so there is nothing to tolerate.
        self.references.look_at(&Source { imported: false, ..at.clone() }, None);
        self.references.expect(role, series, vnums);
    }

    fn expect_name<'n>(&mut self, at: &Source, what: &str, name: &Label, known: impl Iterator<Item = &'n str>) {
        let known: Vec<&str> = known.collect();
        if !known.contains(&name.as_str()) {
            self.findings().error("broken-reference", at, None, unknown_name(what, name.as_str(), &known));
        }
    }

    fn expect_phases(&mut self, at: &Source, names: &[Label]) {
        for name in names {
            if !self.phases.contains(name.as_str()) {
                self.expect_name(at, "phase", name, self.phases.clone().into_iter());
            }
        }
    }

    fn expect_loot(&mut self, at: &Source, name: &Label, level: i32) {
        let atlas = self.atlas;
        self.expect_name(at, "loot table", name, atlas.loot.iter().map(|table| table.name.as_str()));
        if atlas.loot_table(name.as_str()).is_some_and(|table| rolling::bases(atlas, table, level).is_empty()) {
            let message = format!("'{name}' has no object of level {level} or less, so nothing drops; add one to it");
            self.findings().warning("no-effect", at, None, message);
        }
    }

    fn cycles(&mut self) {
        for cycle in &self.atlas.cycles {
            for (index, phase) in cycle.phases.iter().enumerate() {
                if !self.phases.insert(phase.name.as_str()) {
                    let at = cycle.source.of_key(&format!("phases.{index}.name"));
                    let message = format!("another phase is called '{}' too; rename one", phase.name);
                    self.findings().error("bad-value", &at, None, message);
                }
            }
        }
    }

    fn room_changes(&mut self, room: &RoomProto) {
        for (index, change) in room.changes.iter().enumerate() {
            let at = |key: &str| room.source.of_key(&format!("changes.{index}.{key}"));
            self.expect_phases(&at("during"), &change.during);
            self.expect(&at("opens"), "the exit leads to", Series::Room, change.opens.values().copied());
            for way in change.closes.iter().filter(|way| !room.exits.contains_key(way)) {
                let message = format!("closes: the room has no exit {way}; correct it");
                self.findings().error("bad-value", &at("closes"), Some(room.vnum), message);
            }
            let Some(covering) = &change.covered else { continue };
            self.expect(&at("covered"), "it washes to", Series::Room, [covering.washes_to]);
            let is_unfit = |shore: &RoomProto| shore.is_ever_covered() || shore.has(RoomFlag::DeathTrap);
            if self.atlas.rooms.get(&covering.washes_to).is_some_and(|shore| is_unfit(shore)) {
                let shore = covering.washes_to;
                let message =
                    format!("covered: room {shore} is at times covered too, or is a death trap; name another");
                self.findings().error("bad-value", &at("covered"), Some(room.vnum), message);
            }
        }
    }

    fn drops(&mut self, mobile: &MobileProto) {
        for drop in &mobile.drops {
            self.expect_loot(&mobile.source.of_key("drops"), &drop.loot, mobile.level);
        }
    }

    fn routine(&mut self, mobile: &MobileProto) {
        if !mobile.routine.is_empty() {
            let rooms = mobile.routine.iter().map(|stop| stop.room);
            self.expect(&mobile.source.of_key("routine"), "the routine has", Series::Room, rooms);
        }
    }

    fn loot(&mut self, table: &LootTable) {
        let at = table.source.of_key("objects");
        self.expect(&at, "the loot table has", Series::Object, table.objects.iter().copied());
        for object in table.objects.iter().filter_map(|vnum| self.atlas.objects.get(vnum)) {
            let vnum = Some(object.vnum);
            if object.slots().next().is_none() || object.level == 0 {
                let message = format!("objects: {} must be fit to wear and have a 'level', to be rolled", object.name);
                self.findings().error("bad-value", &at, vnum, message);
            }
            if !object.applies.is_empty() || !object.affects.is_empty() {
                let message = format!("a roll takes the place of the applies and affects of {}", object.name);
                self.findings().add(Severity::Note, "no-effect", &at, vnum, message);
            }
        }
        let balance = &self.atlas.balance;
        let free_applies = table.applies.keys().filter(|&&apply| balance.cost_of_apply(apply, 1).0 == 0);
        let free_affects = table.affects.keys().filter(|&&affect| balance.cost_of_affect(affect).0 == 0);
        for name in free_applies.map(ToString::to_string).chain(free_affects.map(ToString::to_string)) {
            let message = format!("'{name}' has no cost in the balance matrix, so it is never drawn; take it out");
            self.findings().warning("no-effect", &table.source, None, message);
        }
    }

    fn finds(&mut self) {
        let atlas = self.atlas;
        let mut tables_of_rooms = BTreeMap::new();
        for table in &atlas.finds {
            let at = |key: &str| table.source.of_key(key);
            self.expect(&at("rooms"), "the finds lie in", Series::Room, table.rooms.iter().copied());
            self.expect(&at("tool"), "the tool is", Series::Object, table.tool);
            self.expect(&at("things"), "a find is", Series::Object, table.things.iter().filter_map(|find| find.object));
            self.expect(&at("things"), "a find is", Series::Mobile, table.things.iter().filter_map(|find| find.mobile));
            self.expect_phases(&at("during"), &table.during);
            if let Some(name) = &table.renews {
                self.expect_name(&at("renews"), "cycle", name, atlas.cycles.iter().map(|cycle| cycle.name.as_str()));
            }
            for &room in &table.rooms {
                if let Some(first) = tables_of_rooms.insert((room, table.by), &table.name) {
                    let message =
                        format!("rooms: room {room} is in '{first}' already, for '{}'; take one out", table.by);
                    self.findings().error("bad-value", &at("rooms"), None, message);
                }
            }
        }
    }

    fn collections(&mut self) {
        for collection in &self.atlas.collections {
            let at = |key: &str| collection.source.of_key(key);
            self.expect(&at("keeper"), "its keeper is", Series::Mobile, [collection.keeper]);
            self.expect(&at("objects"), "the collection has", Series::Object, collection.objects.iter().copied());
            self.expect(&at("reward"), "its reward is", Series::Object, collection.reward.items.iter().copied());
        }
    }

    fn dungeon(&mut self, dungeon: &Dungeon, entrances: &mut BTreeSet<Vnum>) {
        let atlas = self.atlas;
        let at = |key: &str| dungeon.source.of_key(key);
        let rooms = [
            ("entrances", &dungeon.entrances),
            ("stairs", &dungeon.stairs),
            ("rooms", &dungeon.rooms),
            ("landings", &dungeon.landings),
        ];
        for (key, vnums) in rooms {
            self.expect(&at(key), "the dungeon has", Series::Room, vnums.iter().copied());
        }
        self.expect(&at("bands"), "the dungeon has", Series::Mobile, dungeon.creatures());
        for name in &dungeon.twists {
            self.expect_name(&at("twists"), "twist", name, atlas.twists.iter().map(|twist| twist.name.as_str()));
        }
        if let Some(name) = &dungeon.haul.loot {
            self.expect_loot(&at("haul"), name, dungeon.levels[0] as i32);
        }
        for &entrance in &dungeon.entrances {
            if !entrances.insert(entrance) || dungeon.patterns().any(|pattern| pattern == entrance) {
                let message = format!("entrances: room {entrance} is a pattern, or an entrance already; name another");
                self.findings().error("bad-value", &at("entrances"), None, message);
            }
        }
        for room in dungeon.patterns().filter_map(|vnum| atlas.rooms.get(&vnum)) {
            if room.ways_out().next().is_some() || !room.changes.is_empty() || !room.programs.is_empty() {
                let what = "an exit, a passage, a change or a program of a dungeon's pattern";
                self.findings().no_effect(&room.source, Some(room.vnum), what);
            }
        }
        self.variety(dungeon);
    }

    fn variety(&mut self, dungeon: &Dungeon) {
        let rooms_needed = FLOORS_UNLIKE * dungeon.rooms_a_floor as usize;
        let decks = [("rooms", dungeon.rooms.len(), rooms_needed), ("twists", dungeon.twists.len(), FLOORS_UNLIKE)];
        for (key, has, needs) in decks {
            if (1..needs).contains(&has) {
                let message =
                    format!("{key}: with only {has}, some come twice in {FLOORS_UNLIKE} floors; {needs} would do");
                self.findings().add(Severity::Note, "dungeon-repeats", &dungeon.source.of_key(key), None, message);
            }
        }
    }
}
