//! Classes and races. They have the same keys, and a character has the sum of its class and its race.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use enumset::EnumSet;
use serde::Deserialize;

use super::{Path, Ruleset, reading};
use crate::area::files::TextFile;
use crate::area::native::Fields;
use crate::area::{Findings, Source};
use crate::rules::progress::{Growth, MAX_LEVEL};
use crate::rules::{Affect, Attack, Class, Element, Gold, Named, Race, Size, Stat, Virtue, Vnum};
use crate::text::Markup;

const LARGEST_START: i32 = 100_000;
const LARGEST_GAIN: i32 = 1000;
const LARGEST_STAT_CHANGE: i32 = 20;
/// Anyone can carry this many things.
const LARGEST_KIT: usize = 25;
const USUAL_PATH_LEVEL: i32 = 10;
const MOST_PATHS: usize = 20;
/// A class's `blows` count in full from this level. A beginner of any class lives by them.
const BLOWS_LEVEL: i32 = 5;

/// A class or a race.
#[derive(Debug, Default)]
pub struct Archetype {
    pub source: Source,
    pub name: String,
    /// Its line in the list that a new player chooses from.
    pub about: String,
    pub help: Markup,
    /// Whether a new character may choose it.
    pub is_playable: bool,
    pub hp: Growth,
    pub mana: Growth,
    pub moves: Growth,
    /// What it adds to each attribute.
    pub stats: BTreeMap<Stat, i32>,
    pub affects: EnumSet<Affect>,
    pub resist: BTreeMap<Element, i32>,
    pub size: Option<Size>,
    /// The blow of its bare hands.
    pub attack: Option<Attack>,
    pub kit: Vec<Vnum>,
    pub gold: Option<Gold>,
    pub start_room: Option<Vnum>,
    /// The races that may take a class, or the classes that a race may take. With none, all may.
    pub partners: Vec<String>,
    /// What a script that was written for tbaMUD expects it to be called.
    pub tbamud_name: Option<String>,
    /// The percentage that a class adds to the damage of its weapons.
    extra_damage: i32,
    /// The pounds of armour beyond which a class's spells and stealth may fail.
    pub armor_limit: Option<u32>,
    pub paths: Vec<Path>,
    pub path_level: i32,
}

impl Archetype {
    /// The percentage that it adds to the damage of weapons at that level.
    pub fn extra_damage(&self, level: i32) -> i32 {
        self.extra_damage * (level.clamp(1, BLOWS_LEVEL) - 1) / (BLOWS_LEVEL - 1)
    }

    /// Whether a class and a race allow each other.
    pub fn goes_with(&self, other: &Archetype) -> bool {
        self.allows(other) && other.allows(self)
    }

    fn allows(&self, other: &Archetype) -> bool {
        self.partners.is_empty() || self.partners.contains(&other.name)
    }
}

/// One class, or one race.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ArchetypeSpec {
    /// Required. Its line in the list that a new player chooses from.
    about: Option<String>,
    /// More for its help page.
    help: String,
    /// With `false`, no new character may choose it.
    playable: Option<bool>,
    /// Hit points at level 1 and for each level after; a class's are `[30, 10]` by default.
    hp: Option<[i32; 2]>,
    /// Like `hp`; a class's is `[20, 2]` by default.
    mana: Option<[i32; 2]>,
    /// Like `hp`; a class's are `[100, 3]` by default.
    moves: Option<[i32; 2]>,
    /// A class's attributes, from 3 to 40 and 12 by default. A race adds from -20 to 20.
    stats: BTreeMap<Stat, i32>,
    /// The affects that it always has.
    affects: Vec<Affect>,
    /// From -100 to 200 for each element.
    resist: BTreeMap<Element, i32>,
    /// Its size; `medium` by default.
    size: Option<Size>,
    /// The verb of a bare-handed blow; `punch` by default.
    attack: Option<Attack>,
    /// Up to 25 objects for a new character, which are worn if they can be.
    kit: Vec<Vnum>,
    /// A new character's money; by default the setting `game.starting_gold`.
    gold: Option<u32>,
    /// Where a new character begins; by default the game's start room.
    start_room: Option<Vnum>,
    /// Of a class: the only races that may take it.
    races: Vec<Race>,
    /// Of a race: the only classes that it may take.
    classes: Vec<Class>,
    /// Of a class: what `%actor.class%` gives in a script from tbaMUD.
    tbamud_name: Option<String>,
    /// Of a class: its damage with weapons, from 10 to 300 percent; 100 by default.
    blows: Option<i32>,
    /// Of a class: the pounds of armour past which its spells and stealth may fail.
    armor_limit: Option<u32>,
    /// Of a class: up to 20 paths, each with a line about it.
    paths: BTreeMap<String, String>,
    /// Of a class: the level at which a path is chosen; 10 by default.
    path_level: Option<i32>,
}

pub(super) fn read_classes(file: &TextFile, rules: &Ruleset, findings: &mut Findings) -> Vec<Arc<Archetype>> {
    let mistakes_before = findings.mark();
    let classes = reading::named_tables(file, "the class", findings, |name, spec, fields| {
        Arc::new(class(name, &spec, rules, fields))
    });
    let classes = classes.unwrap_or_default();
    if !classes.iter().any(|class| class.is_playable) && findings.since(&mistakes_before).is_empty() {
        let message =
            "there is no class that a new player could choose; add one, or delete the file for the stock ones";
        findings.error("missing-key", &file.source, None, message);
    }
    classes
}

pub(super) fn read_races(file: &TextFile, rules: &Ruleset, findings: &mut Findings) -> Vec<Arc<Archetype>> {
    let races = reading::named_tables(file, "the race", findings, |name, spec, fields| {
        Arc::new(race(name, &spec, rules, fields))
    });
    races.unwrap_or_default()
}

fn class(name: String, spec: &ArchetypeSpec, rules: &Ruleset, mut fields: Fields) -> Archetype {
    if !spec.classes.is_empty() {
        fields.invalid("classes", "a class has no use for it; did you mean 'races'?");
    }
    let mut stats = BTreeMap::new();
    for (&stat, &score) in &spec.stats {
        stats.insert(stat, fields.within("stats", score, Stat::RANGE) - Stat::PLAIN);
    }
    let gains = 0..=LARGEST_GAIN;
    Archetype {
        hp: growth("hp", spec.hp.unwrap_or([30, 10]), 1..=LARGEST_START, gains.clone(), &mut fields),
        mana: growth("mana", spec.mana.unwrap_or([20, 2]), 0..=LARGEST_START, gains.clone(), &mut fields),
        moves: growth("moves", spec.moves.unwrap_or([100, 3]), 10..=LARGEST_START, gains, &mut fields),
        stats,
        partners: spec.races.iter().map(Race::to_string).collect(),
        extra_damage: fields.within("blows", spec.blows.unwrap_or(100), 10..=300) - 100,
        armor_limit: spec.armor_limit,
        paths: paths(spec, &mut fields),
        path_level: fields.within("path_level", spec.path_level.unwrap_or(USUAL_PATH_LEVEL), 1..=MAX_LEVEL),
        ..common(name, spec, rules, fields)
    }
}

fn paths(spec: &ArchetypeSpec, fields: &mut Fields) -> Vec<Path> {
    fields.within("paths", spec.paths.len(), 0..=MOST_PATHS);
    let mut paths = Vec::new();
    for (written, about) in spec.paths.iter().take(MOST_PATHS) {
        let key = format!("paths.{written}");
        let name = Class::new(written).to_string();
        if reading::is_usable_name(&key, &name, fields) {
            paths.push(Path { name, about: fields.text(&key, Some(about.clone())) });
        }
    }
    paths
}

fn race(name: String, spec: &ArchetypeSpec, rules: &Ruleset, mut fields: Fields) -> Archetype {
    if !spec.races.is_empty() {
        fields.invalid("races", "a race has no use for it; did you mean 'classes'?");
    }
    for key in ["tbamud_name", "blows", "armor_limit", "paths", "path_level"] {
        if fields.has(key) {
            fields.invalid(key, "only a class has one; remove it");
        }
    }
    if rules.class(&name).is_some() {
        fields.invalid(&name, "a class has that name too, and 'anti' could not tell them apart; rename one");
    }
    let mut stats = BTreeMap::new();
    for (&stat, &change) in &spec.stats {
        stats.insert(stat, fields.within("stats", change, -LARGEST_STAT_CHANGE..=LARGEST_STAT_CHANGE));
    }
    let mut change = |key, written: Option<[i32; 2]>| {
        let starts = -LARGEST_START..=LARGEST_START;
        growth(key, written.unwrap_or_default(), starts, -LARGEST_GAIN..=LARGEST_GAIN, &mut fields)
    };
    Archetype {
        hp: change("hp", spec.hp),
        mana: change("mana", spec.mana),
        moves: change("moves", spec.moves),
        stats,
        partners: spec.classes.iter().map(Class::to_string).collect(),
        ..common(name, spec, rules, fields)
    }
}

fn growth(
    key: &str,
    [start, each_level]: [i32; 2],
    starts: RangeInclusive<i32>,
    gains: RangeInclusive<i32>,
    fields: &mut Fields,
) -> Growth {
    Growth { start: fields.within(key, start, starts), each_level: fields.within(key, each_level, gains) }
}

/// Reads the keys that mean the same for a class and for a race.
fn common(name: String, spec: &ArchetypeSpec, rules: &Ruleset, mut fields: Fields) -> Archetype {
    if Virtue::from_name(&name).is_some() || name == "none" {
        fields.invalid(&name, "that word has a meaning of its own in 'anti' or in 'set'; choose another name");
    }
    if let Some(affect) = spec.affects.iter().find(|affect| matches!(affect, Affect::Sleep | Affect::Charm)) {
        fields.invalid("affects", format_args!("'{affect}' means something only when a power brings it; remove it"));
    }
    if spec.kit.len() > LARGEST_KIT {
        fields.invalid("kit", format_args!("it may have at most {LARGEST_KIT} things; take some out"));
    }
    Archetype {
        name,
        about: fields.text("about", spec.about.clone()),
        help: Markup::new(&spec.help),
        is_playable: spec.playable.unwrap_or(true),
        affects: spec.affects.iter().collect(),
        resist: rules.read_resistances(&spec.resist, &mut fields),
        size: spec.size,
        attack: spec.attack.clone(),
        kit: spec.kit.clone(),
        gold: spec.gold.map(|gold| Gold(gold.into())),
        start_room: spec.start_room,
        tbamud_name: spec.tbamud_name.clone(),
        source: fields.source,
        ..Archetype::default()
    }
}
