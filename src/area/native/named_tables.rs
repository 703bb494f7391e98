//! Reads the tables that go by name and belong to the whole world: cycles, loot, finds, collections, dungeons and
//! twists. What they name is looked for later, by `check::named_tables`.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Document, Entry, Fields, powers};
use crate::area::{Atlas, Collection, Cycle, Dungeon, Findings, Finds, Label, LootTable, RoomFlag, Source, Twist};
use crate::rules::Affect;
use crate::rules::progress::MAX_LEVEL;
use crate::text::words::single_spaced;

pub(super) const SECTIONS: [&str; 6] = ["cycle", "loot", "finds", "collection", "dungeon", "twist"];
/// Each new table is compared with all the others of its kind, so their number has a bound.
const MOST_OF_A_KIND: usize = 1000;
/// Every room that a cycle changes is looked at whenever any cycle turns.
const MOST_CYCLES: usize = 50;
const MOST_PHASES: usize = 50;
const LONGEST_LIST: usize = 10_000;

/// The tables of one file, taken from it before the findings are free to be added to.
#[derive(Clone)]
pub(super) struct Tables {
    cycles: Vec<Entry<Cycle>>,
    loot: Vec<Entry<LootTable>>,
    finds: Vec<Entry<Finds>>,
    collections: Vec<Entry<Collection>>,
    dungeons: Vec<Entry<Dungeon>>,
    twists: Vec<Entry<Twist>>,
}

impl Tables {
    pub fn take_from(document: &mut Document) -> Tables {
        Tables {
            cycles: document.many("cycle"),
            loot: document.many("loot"),
            finds: document.many("finds"),
            collections: document.many("collection"),
            dungeons: document.many("dungeon"),
            twists: document.many("twist"),
        }
    }

    pub fn add_to(self, atlas: &mut Atlas, findings: &mut Findings) {
        add(self.cycles, &mut atlas.cycles, findings);
        add(self.loot, &mut atlas.loot, findings);
        add(self.finds, &mut atlas.finds, findings);
        add(self.collections, &mut atlas.collections, findings);
        add(self.dungeons, &mut atlas.dungeons, findings);
        add(self.twists, &mut atlas.twists, findings);
    }
}

trait NamedTable {
    const WHAT: &'static str;
    const MOST: usize;

    fn label(&self) -> Label;
    fn source_mut(&mut self) -> &mut Source;
    fn source(&self) -> &Source;
}

/// Judges the values of a table. A number that is out of range is reported, and brought within it.
trait Checked {
    fn check(&mut self, fields: &mut Fields);
}

macro_rules! named_tables {
    ($($table:ty: $what:literal, at most $most:expr;)*) => {$(
        impl NamedTable for $table {
            const WHAT: &'static str = $what;
            const MOST: usize = $most;

            fn label(&self) -> Label {
                self.name.to_string().into()
            }

            fn source_mut(&mut self) -> &mut Source {
                &mut self.source
            }

            fn source(&self) -> &Source {
                &self.source
            }
        }
    )*};
}

named_tables! {
    Cycle: "the cycle", at most MOST_CYCLES;
    LootTable: "the loot table", at most MOST_OF_A_KIND;
    Finds: "the table of finds", at most MOST_OF_A_KIND;
    Collection: "the collection", at most MOST_OF_A_KIND;
    Dungeon: "the dungeon", at most MOST_OF_A_KIND;
    Twist: "the twist", at most MOST_OF_A_KIND;
}

fn add<T: NamedTable + Checked>(entries: Vec<Entry<T>>, known: &mut Vec<Arc<T>>, findings: &mut Findings) {
    for entry in entries {
        let (mut table, mut fields) = entry.open(T::WHAT, findings);
        let name = table.label();
        fields.text("name", Some(name.to_string()));
        table.check(&mut fields);
        if known.len() >= T::MOST {
            return fields.invalid("name", format_args!("a game has at most {} of these; take some out", T::MOST));
        }
        if let Some(first) = known.iter().find(|first| first.label() == name) {
            fields.invalid("name", format_args!("'{name}' is already defined at {}; rename one", first.source()));
            continue;
        }
        *table.source_mut() = fields.source;
        known.push(Arc::new(table));
    }
}

/// A list must have something in it, and not too much.
fn filled<T>(key: &str, list: &mut Vec<T>, fields: &mut Fields) {
    if list.is_empty() && !fields.is_excused(key) {
        fields.invalid(key, "it needs at least one");
    }
    if list.len() > LONGEST_LIST {
        fields.invalid(key, format_args!("it has {}, and the most is {LONGEST_LIST}", list.len()));
        list.truncate(LONGEST_LIST);
    }
}

fn each_once<T: Ord + std::fmt::Display>(key: &str, list: impl IntoIterator<Item = T>, fields: &mut Fields) {
    let mut seen = BTreeSet::new();
    for entry in list {
        if seen.contains(&entry) {
            return fields.invalid(key, format_args!("{entry} is there twice; take one out"));
        }
        seen.insert(entry);
    }
}

impl Checked for Cycle {
    fn check(&mut self, fields: &mut Fields) {
        if !(2..=MOST_PHASES).contains(&self.phases.len()) && !fields.is_excused("phases") {
            fields.invalid("phases", format_args!("a cycle has from 2 to {MOST_PHASES}"));
        }
        self.phases.truncate(MOST_PHASES);
        self.warning_seconds = fields.within("warning_seconds", self.warning_seconds, 1..=3600);
        for (index, phase) in self.phases.iter_mut().enumerate() {
            fields.text(&format!("phases.{index}.name"), Some(phase.name.to_string()));
            phase.hours = fields.within(&format!("phases.{index}.hours"), phase.hours, 1..=100_000);
        }
    }
}

impl Checked for LootTable {
    fn check(&mut self, fields: &mut Fields) {
        filled("objects", &mut self.objects, fields);
        if self.applies.is_empty() && !fields.is_excused("applies") {
            fields.invalid("applies", "it needs at least one, as in { str = [\"brawny\"] }");
        }
        for word in self.applies.values_mut().chain(self.affects.values_mut()).flatten() {
            *word = single_spaced(word);
        }
        self.affect_chance = fields.within("affect_chance", self.affect_chance, 0..=100);
        for (index, grade) in self.grades.iter_mut().enumerate() {
            grade.chance = fields.within(&format!("grades.{index}.chance"), grade.chance, 1..=100);
            grade.affect_chance = fields.within(&format!("grades.{index}.affect_chance"), grade.affect_chance, 0..=100);
        }
        let all: u64 = self.grades.iter().map(|grade| u64::from(grade.chance)).sum();
        if all > 100 {
            fields.invalid("grades", format_args!("their chances add up to {all}; lower them to 100 or less"));
        }
    }
}

impl Checked for Finds {
    fn check(&mut self, fields: &mut Fields) {
        filled("rooms", &mut self.rooms, fields);
        filled("things", &mut self.things, fields);
        self.tries_a_room = fields.within("tries_a_room", self.tries_a_room, 1..=1000);
        self.most = fields.within("most", self.most, 1..=1000);
        self.chance = fields.within("chance", self.chance, 1..=100);
        for (index, find) in self.things.iter_mut().enumerate() {
            let path = format!("things.{index}");
            let kinds = [find.object.is_some(), find.gold.is_some(), find.mobile.is_some()];
            if kinds.into_iter().filter(|&is_named| is_named).count() != 1 && !fields.is_excused("things") {
                fields.invalid(&path, "a find has exactly one of object, gold and mobile");
            }
            find.weight = fields.within(&format!("{path}.weight"), find.weight, 1..=100_000);
        }
    }
}

impl Checked for Collection {
    fn check(&mut self, fields: &mut Fields) {
        filled("objects", &mut self.objects, fields);
        each_once("objects", &self.objects, fields);
    }
}

impl Checked for Dungeon {
    fn check(&mut self, fields: &mut Fields) {
        const MOST_IN_A_PACK: u32 = 10;
        const MOST_ROOMS: u32 = 30;
        let highest = MAX_LEVEL as u32;
        self.name = single_spaced(&self.name);
        filled("entrances", &mut self.entrances, fields);
        filled("stairs", &mut self.stairs, fields);
        filled("rooms", &mut self.rooms, fields);
        filled("landings", &mut self.landings, fields);
        filled("bands", &mut self.bands, fields);
        for (index, band) in self.bands.iter_mut().enumerate() {
            filled(&format!("bands.{index}.mobiles"), &mut band.mobiles, fields);
        }
        self.from_level = fields.within("from_level", self.from_level, 1..=highest);
        self.first_floor = fields.within("first_floor", self.first_floor, 1..=1000);
        self.levels[0] = fields.within("levels", self.levels[0], 1..=highest);
        self.levels[1] = fields.within("levels", self.levels[1], self.levels[0]..=highest);
        self.packs[0] = fields.within("packs", self.packs[0], 1..=MOST_IN_A_PACK);
        self.packs[1] = fields.within("packs", self.packs[1], self.packs[0]..=MOST_IN_A_PACK);
        self.rooms_a_floor = fields.within("rooms_a_floor", self.rooms_a_floor, 1..=MOST_ROOMS);
        self.guardian_every = fields.within("guardian_every", self.guardian_every, 1..=1000);
    }
}

impl Checked for Twist {
    fn check(&mut self, fields: &mut Fields) {
        powers::check_perks("players.perks", &self.players.perks, fields);
        powers::check_perks("creatures.perks", &self.creatures.perks, fields);
        for (key, affects) in [("players", &self.players.affects), ("creatures", &self.creatures.affects)] {
            let needs_a_spell =
                |affect: &&Affect| matches!(affect, Affect::Sleep | Affect::Charm | Affect::Poison | Affect::Plague);
            if let Some(affect) = affects.iter().find(needs_a_spell) {
                fields.invalid(key, format_args!("'{affect}' works only from a spell; take it out"));
            }
        }
        for amount in self.creatures.resist.values_mut() {
            *amount = fields.within("creatures.resist", *amount, -100..=200);
        }
        for name in &mut self.creatures.abilities {
            *name = name.to_lowercase();
        }
        let allowed = RoomFlag::Dark | RoomFlag::NoMagic | RoomFlag::Soundproof | RoomFlag::NoTrack;
        if self.room_flags.iter().any(|&flag| !allowed.contains(flag)) {
            fields.invalid("room_flags", "a twist may set only dark, no-magic, soundproof and no-track");
        }
        self.packs = fields.within("packs", self.packs, 10..=300);
        self.hit_points = fields.within("hit_points", self.hit_points, 10..=500);
        for (key, toll) in [("burst.percent", &mut self.burst), ("rally.percent", &mut self.rally)] {
            if let Some(toll) = toll {
                toll.percent = fields.within(key, toll.percent, 1..=100);
            }
        }
        if let Some(hazard) = &mut self.hazard {
            hazard.seconds = fields.within("hazard.seconds", hazard.seconds, 2..=3600);
            hazard.percent = fields.within("hazard.percent", hazard.percent, 1..=100);
        }
    }
}
