//! The sections that the world itself saves on players and items. Features save their own beside these.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Change;
use crate::record::{Damage, PlayerRecord, Section, SectionKind, format1};
use crate::rules::{Alignment, Needs, Position, Sex, Span, Stat, Vnum, WallTime};

pub const PLAYER_SECTIONS: [SectionKind; 12] = [
    SectionKind::of::<SavedProfile>(),
    SectionKind::of::<SavedRace>(),
    SectionKind::of::<SavedAttributes>(),
    SectionKind::of::<SavedBody>(),
    SectionKind::of::<SavedSkills>(),
    SectionKind::of::<SavedAffects>(),
    SectionKind::of::<SavedCooldowns>(),
    SectionKind::of::<SavedLearnt>(),
    SectionKind::of::<SavedFlags>(),
    SectionKind::of::<SavedPreferences>(),
    SectionKind::of::<SavedDescription>(),
    SectionKind::of::<SavedPath>(),
];

pub const ITEM_SECTIONS: [SectionKind; 4] = [
    SectionKind::of::<SavedItemState>(),
    SectionKind::of::<SavedUncursed>(),
    SectionKind::of::<SavedChanges>(),
    SectionKind::of::<SavedCountdown>(),
];

/// Who a character is. The class is a name, which may have gone from the game.
#[derive(Serialize, Deserialize)]
pub enum SavedProfile {
    V1(format1::Profile),
}

impl Section for SavedProfile {
    const NAME: &'static str = "profile";
    const EXPORTED_AT: &'static [&'static str] = &[];
}

/// The name of a character's race, which may have gone from the game. One with no race lacks the section.
#[derive(Serialize, Deserialize)]
pub enum SavedRace {
    V1(String),
}

impl Section for SavedRace {
    const NAME: &'static str = "race";
}

/// What the staff have added to a character's attributes. Most characters lack the section.
#[derive(Serialize, Deserialize)]
pub enum SavedAttributes {
    V1(BTreeMap<Stat, i32>),
}

impl Section for SavedAttributes {
    const NAME: &'static str = "attributes";
}

/// Where a character is, and in what state.
#[derive(Serialize, Deserialize)]
pub enum SavedBody {
    V1(format1::Body),
}

impl Section for SavedBody {
    const NAME: &'static str = "body";
    const EXPORTED_AT: &'static [&'static str] = &[];
}

/// Each skill that has been used, by name.
#[derive(Serialize, Deserialize)]
pub enum SavedSkills {
    V1(BTreeMap<String, format1::Proficiency>),
}

impl Section for SavedSkills {
    const NAME: &'static str = "skills";
}

/// The spells that a character is under.
#[derive(Serialize, Deserialize)]
pub enum SavedAffects {
    V1(Vec<format1::TimedAffect>),
}

impl Section for SavedAffects {
    const NAME: &'static str = "affects";
}

/// How long until each power is ready again.
#[derive(Serialize, Deserialize)]
pub enum SavedCooldowns {
    V1(BTreeMap<String, Span>),
}

impl Section for SavedCooldowns {
    const NAME: &'static str = "cooldowns";
}

/// The powers that a character has learnt beyond those of their class.
#[derive(Serialize, Deserialize)]
pub enum SavedLearnt {
    V1(BTreeSet<String>),
}

impl Section for SavedLearnt {
    const NAME: &'static str = "learnt";
    const EXPORTED_AT: &'static [&'static str] = &["lore", "learnt"];
}

/// The staff's flags on a character, and the last login.
#[derive(Serialize, Deserialize)]
pub enum SavedFlags {
    V1(format1::Standing),
}

impl Section for SavedFlags {
    const NAME: &'static str = "flags";
    const EXPORTED_AT: &'static [&'static str] = &["standing"];
}

/// What a player has set for themselves.
#[derive(Serialize, Deserialize)]
pub enum SavedPreferences {
    V1(format1::Preferences),
}

impl Section for SavedPreferences {
    const NAME: &'static str = "preferences";
}

/// What use has made of an item.
#[derive(Serialize, Deserialize)]
pub enum SavedItemState {
    V1(format1::ItemState),
}

impl Section for SavedItemState {
    const NAME: &'static str = "state";
    const EXPORTED_AT: &'static [&'static str] = &[];
}

/// Whether an item's curse has been lifted. Other items lack the section.
#[derive(Serialize, Deserialize)]
pub enum SavedUncursed {
    V1(bool),
}

impl Section for SavedUncursed {
    const NAME: &'static str = "uncursed";
}

/// How an item differs from its prototype. Most items lack the section.
#[derive(Serialize, Deserialize)]
pub enum SavedChanges {
    V1(Vec<Change>),
}

impl Section for SavedChanges {
    const NAME: &'static str = "changes";
}

/// An item's timer. One that has never had one lacks the section.
#[derive(Serialize, Deserialize)]
pub enum SavedCountdown {
    V1(TimeLeft),
}

/// What a timer will do, and how long it has to go.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TimeLeft {
    Rings(Span),
    Crumbles(Span),
    Over,
}

impl Section for SavedCountdown {
    const NAME: &'static str = "timer";
}

/// What others see when they look at a character. One with none lacks the section.
#[derive(Serialize, Deserialize)]
pub enum SavedDescription {
    V1(String),
}

impl Section for SavedDescription {
    const NAME: &'static str = "description";
}

/// The name of a character's path, which may have gone from the game. One who has chosen none lacks the section.
#[derive(Serialize, Deserialize)]
pub enum SavedPath {
    V1(String),
}

impl Section for SavedPath {
    const NAME: &'static str = "path";
}

/// A record's profile, or a new character's if it has none. That one names no class, and so plays as the first.
pub fn profile_or_default(saved: Option<SavedProfile>) -> format1::Profile {
    match saved {
        Some(SavedProfile::V1(profile)) => profile,
        None => format1::Profile {
            class: String::new(),
            sex: Sex::Plural,
            title: String::new(),
            created: WallTime::default(),
            played: Span::default(),
            level: 1,
            xp: 0,
            alignment: Alignment::default(),
        },
    }
}

/// A record's body, or a whole one in `start_room` if it has none.
pub fn body_or_default(saved: Option<SavedBody>, start_room: Vnum) -> format1::Body {
    let Needs { food, water, drink } = Needs::SATED;
    match saved {
        Some(SavedBody::V1(body)) => body,
        // The vitals are cut down to what the character can have.
        None => format1::Body {
            hp: i32::MAX,
            mana: i32::MAX,
            moves: i32::MAX,
            needs: format1::Needs { food, water, drink },
            position: Position::Standing,
            room: start_room,
        },
    }
}

/// What can be told of a character without bringing it into the world.
pub struct Summary {
    pub class: String,
    pub race: Option<String>,
    pub level: i32,
    pub xp: u64,
    pub last_login: WallTime,
    pub last_address: Option<std::net::IpAddr>,
}

impl Summary {
    pub fn of(record: &PlayerRecord) -> Result<Summary, Damage> {
        let profile = profile_or_default(record.sections.get()?);
        let flags = record.sections.get()?.map(|SavedFlags::V1(flags)| flags).unwrap_or_default();
        Ok(Summary {
            class: profile.class,
            race: record.sections.get()?.map(|SavedRace::V1(race)| race),
            level: profile.level,
            xp: profile.xp,
            last_login: flags.last_login,
            last_address: flags.last_address,
        })
    }
}
