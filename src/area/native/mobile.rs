//! Reads a `[[mobile]]`. The numbers that it leaves out come from its level's row of the balance table.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Entry, ExtraSpec, Fields, extras, powers};
use crate::area::{Atlas, Findings, LootDrop, MobileFlag, MobileProto, Phase, Stop, Topic};
use crate::rules::balance::Row;
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Affect, Alignment, Attack, Dice, Element, Gold, Position, Race, Sex, Vnum};
use crate::text::Markup;

const MOST_PHASES: usize = 20;
const MOST_HELPERS: usize = 8;
const MOST_ABILITIES: usize = 20;
const MOST_TOPICS: usize = 200;
const MOST_DROPS: u32 = 20;

// A `[[mobile]]` table.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MobileSpec {
    /// Required. Its number.
    vnum: Option<Vnum>,
    /// Required. The words that players call it by.
    keywords: Option<String>,
    /// Required. Its name in a sentence.
    name: Option<String>,
    /// Required. Its line in the room.
    look: Option<String>,
    /// Shown by `look`.
    description: String,
    /// Details to look at.
    extras: Vec<ExtraSpec>,
    /// Required. It sets the defaults of `thac0`, `ac`, `hp` and `damage`.
    level: Option<i32>,
    /// Its aim; lower is better.
    thac0: Option<i32>,
    /// Its armour class; lower is better.
    ac: Option<i32>,
    /// Dice for its hit points.
    hp: Option<Dice>,
    /// Dice for its blows.
    damage: Option<Dice>,
    /// The verb of its blows; by default its race's, or `hit`.
    attack: Option<Attack>,
    /// The coins that it carries.
    gold: u32,
    /// Experience for the kill; by default from its level and toughness.
    xp: Option<u32>,
    /// From -1000 (evil) to 1000 (good).
    alignment: i32,
    /// Gives it that race's affects, resistances, size and attack.
    race: Option<Race>,
    /// Sets its pronouns; `neuter` by default.
    sex: Option<Sex>,
    /// Its posture; `standing` by default.
    #[schemars(extend("not" = { "const": "fighting" }))]
    position: Option<Position>,
    /// Its behaviour and services.
    flags: Vec<MobileFlag>,
    /// The affects that it always has.
    affects: Vec<Affect>,
    /// From -100 to 200 for each element.
    resist: BTreeMap<Element, i32>,
    /// The powers that it fights with, from 20 + 8 × level mana.
    casts: Vec<String>,
    /// Its answers to `talk`, picked at random.
    says: Vec<String>,
    /// Lines that its room is told now and then.
    ambient: Vec<String>,
    /// Its answers to `ask`.
    topics: Vec<Topic>,
    /// Where it spends each part of the day.
    routine: Vec<Stop>,
    /// The rolled loot that it leaves.
    drops: Vec<LootDrop>,
    /// Creatures' abilities, which join `casts`.
    abilities: Vec<String>,
    /// The stages that make it a boss.
    phases: Vec<Phase>,
    /// Its own depth stats (`atk`, `con`, `int`), added to its floor's.
    depth: crate::rules::depth::Depth,
    /// Its bestiary family; by default the first that lists one of its keywords.
    family: Option<String>,
    /// Its bestiary text; by default `description`, or else `look`.
    lore: String,
    /// Its triggers' vnums.
    triggers: Vec<Vnum>,
    /// Its MOBprogs.
    programs: Vec<crate::area::Program>,
    /// A built-in behaviour.
    special: Option<crate::area::Special>,
    /// The rules of `check` that it waives.
    allow: crate::area::Waivers,
}

pub fn build(entry: Entry<MobileSpec>, atlas: &Atlas, findings: &mut Findings) -> Option<MobileProto> {
    let (spec, mut fields) = entry.open("the mobile", findings);
    fields.numbered(spec.vnum);
    let level = fields.required("level", spec.level).unwrap_or(0);
    let level = fields.within("level", level, 0..=MAX_LEVEL);
    let row = if fields.source.imported { atlas.balance.unscaled_mobile(level) } else { atlas.balance.mobile(level) };
    if spec.position == Some(Position::Fighting) {
        fields.invalid("position", "a mobile cannot start out fighting; flag it \"aggressive\" instead");
    }
    let alignment = fields.within("alignment", spec.alignment, -Alignment::LIMIT..=Alignment::LIMIT);
    let race = spec.race.as_ref().and_then(|race| atlas.rules.race(race.as_str()));
    let attack = spec.attack.or_else(|| race?.attack.clone());
    let phases = checked_phases(spec.phases, &mut fields);
    let mut casts: Vec<String> = spec.casts.iter().chain(&spec.abilities).map(|name| name.to_lowercase()).collect();
    for name in phases.iter().flat_map(|phase| &phase.abilities) {
        if !casts.contains(name) {
            casts.push(name.clone());
        }
    }
    Some(MobileProto {
        keywords: fields.text("keywords", spec.keywords),
        name: fields.text("name", spec.name),
        look: Markup::new(&fields.text("look", spec.look)),
        description: Markup::new(&spec.description),
        extras: extras(spec.extras),
        level,
        stats: Row {
            thac0: fields.within("thac0", spec.thac0.unwrap_or(row.thac0), -2000..=2000),
            ac: fields.within("ac", spec.ac.unwrap_or(row.ac), -1000..=1000),
            hp: spec.hp.unwrap_or(row.hp),
            damage: spec.damage.unwrap_or(row.damage),
        },
        attack: attack.unwrap_or(Attack::HIT),
        gold: Gold(spec.gold.into()),
        xp: spec.xp.map(u64::from),
        alignment: Alignment::clamped(alignment.into()),
        race: spec.race,
        sex: spec.sex.unwrap_or(Sex::Neuter),
        position: spec.position.unwrap_or(Position::Standing),
        flags: spec.flags.into_iter().collect(),
        affects: spec.affects.into_iter().collect(),
        resist: atlas.rules.read_resistances(&spec.resist, &mut fields),
        casts,
        phases,
        says: spec.says,
        ambient: super::lines("ambient", spec.ambient, &mut fields),
        topics: checked_topics(spec.topics, &mut fields),
        routine: checked_routine(spec.routine, &mut fields),
        drops: checked_drops(spec.drops, &mut fields),
        depth: spec.depth,
        family: spec.family.map(|name| name.to_lowercase()),
        lore: Markup::new(&spec.lore),
        triggers: spec.triggers,
        programs: spec.programs,
        special: spec.special,
        allow: fields.waivers(spec.allow),
        vnum: fields.vnum?,
        source: fields.source,
    })
}

fn checked_phases(mut phases: Vec<Phase>, fields: &mut Fields) -> Vec<Phase> {
    fields.within("phases", phases.len(), 0..=MOST_PHASES);
    phases.truncate(MOST_PHASES);
    if !phases.is_sorted_by(|earlier, later| earlier.at > later.at) {
        fields.invalid("phases", "write them in the order in which they come, each 'at' below the last");
    }
    for (index, phase) in phases.iter_mut().enumerate() {
        let path = |key: &str| format!("phases.{index}.{key}");
        fields.within(&path("at"), phase.at, 1..=100);
        fields.within(&path("every"), phase.every, 1..=100);
        fields.within(&path("helpers"), phase.helpers.len(), 0..=MOST_HELPERS);
        fields.within(&path("abilities"), phase.abilities.len(), 0..=MOST_ABILITIES);
        phase.abilities.truncate(MOST_ABILITIES);
        powers::check_perks(&path("perks"), &phase.perks, fields);
        for name in &mut phase.abilities {
            *name = name.to_lowercase();
        }
    }
    phases
}

fn checked_topics(mut topics: Vec<Topic>, fields: &mut Fields) -> Vec<Topic> {
    fields.within("topics", topics.len(), 0..=MOST_TOPICS);
    for (index, topic) in topics.iter_mut().enumerate() {
        topic.keywords = fields.text(&format!("topics.{index}.keywords"), Some(topic.keywords.to_lowercase()));
        topic.says = fields.text(&format!("topics.{index}.says"), Some(topic.says.clone()));
    }
    topics
}

fn checked_routine(mut routine: Vec<Stop>, fields: &mut Fields) -> Vec<Stop> {
    if !routine.is_sorted_by(|earlier, later| earlier.hour < later.hour) {
        fields.invalid("routine", "write its stops in the order of their hours, from midnight on");
    }
    for (index, stop) in routine.iter_mut().enumerate() {
        let path = |key: &str| format!("routine.{index}.{key}");
        stop.hour = fields.within(&path("hour"), stop.hour, 0..=23);
        stop.line = stop.line.take().map(|line| fields.text(&path("line"), Some(line)));
        stop.look = stop.look.take().map(|look| fields.text(&path("look"), Some(look)));
        if stop.position == Some(Position::Fighting) {
            fields.invalid(&path("position"), "use standing, sitting, resting or sleeping");
        }
    }
    routine
}

fn checked_drops(mut drops: Vec<LootDrop>, fields: &mut Fields) -> Vec<LootDrop> {
    fields.within("drops", drops.len(), 0..=MOST_DROPS as usize);
    for (index, drop) in drops.iter_mut().enumerate() {
        drop.chance = fields.within(&format!("drops.{index}.chance"), drop.chance, 1..=100);
        drop.count = fields.within(&format!("drops.{index}.count"), drop.count, 1..=MOST_DROPS);
    }
    drops
}
