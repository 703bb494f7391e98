//! What a player has that a mobile does not: an account, skills, preferences and the state of this visit.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::IpAddr;

use enumset::{EnumSet, enum_set};

use super::{ItemId, PlayerData, RoomId, VaultId};
use crate::area::Ruleset;
use crate::rules::skills::Proficiency;
use crate::rules::{
    Channel, Class, Direction, Gold, Needs, PlayerName, Pulse, Race, Rank, Skill, Slot, Span, Stat, WallTime, named,
};
use crate::text::{ConnectionId, Display};

/// What only a player's character has.
#[derive(Debug)]
pub struct Player {
    pub name: PlayerName,
    pub password_hash: String,
    pub rank: Rank,
    /// These are the names that are saved. The game may have lost either, and `Character` has what they play as.
    pub class: Class,
    pub race: Option<Race>,
    pub path: Option<String>,
    /// What the staff have added to their attributes.
    pub stat_changes: BTreeMap<Stat, i32>,
    pub title: String,
    pub description: String,
    pub created: WallTime,
    pub xp: u64,
    pub needs: Needs,
    /// Their skills. A skill that is not here has never been used. One that is may have gone from the game.
    pub skills: BTreeMap<Skill, Proficiency>,
    /// The powers that they have learnt beyond those of their class.
    pub learnt: BTreeSet<String>,
    pub flags: PlayerFlags,
    pub last_login: WallTime,
    pub last_address: Option<IpAddr>,
    /// What features keep on them.
    pub data: PlayerData,
    pub(super) bank: Gold,
    pub preferences: Preferences,
    /// How long they had played before this visit.
    pub played: Span,
    pub visit: Visit,
}

/// What the staff have set on a player, or on themselves.
#[derive(Debug, Clone, Copy, Default)]
pub struct PlayerFlags {
    /// The rank that it takes to thaw them.
    pub frozen_by: Option<Rank>,
    /// The rank that it takes to unmute them.
    pub muted_by: Option<Rank>,
    /// The lowest rank that sees them, while they are `invis`.
    pub seen_from: Option<Rank>,
    pub holylight: bool,
    pub nohassle: bool,
    pub wiznet_off: bool,
}

/// What lasts only from entering the game to leaving it.
#[derive(Debug, Default)]
pub struct Visit {
    pub began: Pulse,
    /// Their connection, or `None` while the link is lost.
    pub link: Option<ConnectionId>,
    pub link_lost_at: Pulse,
    /// They came in by the browser's page, and so have gauges and buttons.
    pub is_in_browser: bool,
    /// When they last typed a command.
    pub active_at: Pulse,
    pub reply_to: Option<PlayerName>,
    /// Whoever is to be replied to was `invis` when they spoke, and has not been named.
    pub is_reply_unnamed: bool,
    pub away: bool,
    /// They are offline, and have a body only for the length of one command.
    pub is_offline: bool,
    /// They have been told this visit that healing outside a fight teaches nothing.
    pub knows_of_idle_healing: bool,
    /// What has happened since their last line of a condensed fight.
    pub round: RoundTally,
    pub run: Run,
    /// Their clan keeps this true, so that rooms and lists can go by it.
    pub clan: Option<ClanBadge>,
    /// The followers whom they have lost on purpose, and when each may follow again.
    pub shaken_off: BTreeMap<PlayerName, Pulse>,
    /// What they put away to take up a bow, and where it was. Some may have gone since.
    pub laid_aside: Vec<(Slot, ItemId)>,
}

/// What anyone can tell of a player's clan.
#[derive(Debug, Clone)]
pub struct ClanBadge {
    pub id: VaultId,
    pub name: String,
    pub tag: String,
}

/// What is left of a `run`.
#[derive(Debug, Default)]
pub struct Run {
    /// Each is a direction, and how many times to take it.
    pub legs: VecDeque<(Direction, u32)>,
    /// The room that they start from.
    pub room: Option<RoomId>,
    /// The game has chosen the way, so it opens the doors on it too.
    pub opens_doors: bool,
}

/// The damage of one round, as one onlooker sees it.
#[derive(Debug, Default, PartialEq)]
pub struct RoundTally {
    pub dealt: u64,
    pub taken: u64,
    pub dealt_by_others: u64,
    pub taken_by_others: u64,
}

impl Player {
    pub fn new(name: PlayerName, password_hash: String, class: Class, created: WallTime) -> Player {
        Player {
            name,
            password_hash,
            rank: Rank::Player,
            class,
            race: None,
            path: None,
            stat_changes: BTreeMap::new(),
            title: String::new(),
            description: String::new(),
            created,
            xp: 0,
            needs: Needs::SATED,
            skills: BTreeMap::new(),
            learnt: BTreeSet::new(),
            flags: PlayerFlags::default(),
            last_login: WallTime::default(),
            last_address: None,
            data: PlayerData::default(),
            bank: Gold::NONE,
            preferences: Preferences::default(),
            played: Span::default(),
            visit: Visit::default(),
        }
    }

    pub fn time_played(&self, now: Pulse) -> Span {
        Span(self.played.0.saturating_add(now.since(self.visit.began).0))
    }

    pub fn skill(&self, skill: &Skill) -> Proficiency {
        self.skills.get(skill).copied().unwrap_or_default()
    }

    /// Gives them that rank in each of the game's skills.
    pub fn set_all_skills(&mut self, rules: &Ruleset, rank: i32) {
        for skill in &rules.skills {
            self.skills.insert(skill.id.clone(), Proficiency { rank, practice: 0 });
        }
    }

    pub fn bank(&self) -> Gold {
        self.bank
    }

    /// Their name, followed by their title if they have one.
    pub fn styled_name(&self) -> String {
        let gap = if self.title.is_empty() || self.title.starts_with([',', '.', '!', '?']) { "" } else { " " };
        format!("{}{gap}{}", self.name, self.title)
    }
}

named! {
    /// A preference that is on or off. Each is also the command that toggles it.
    pub enum Switch as "toggle" {
        Autoexits, Autoloot, Autogold, Autosac, Autoassist, Autodoor, Brief, Compact, Colour, Telnetga, Nofollow,
        Notell, Hideparties, Screenreader, Utf8, Condense, Autosplit, Semicolons, Noambient,
    }
}

/// The settings that a player chooses for themselves.
#[derive(Debug)]
pub struct Preferences {
    pub switches: EnumSet<Switch>,
    /// Some of these may have gone from the game.
    pub muted: BTreeSet<Channel>,
    pub ignored: BTreeSet<PlayerName>,
    pub aliases: BTreeMap<String, String>,
    pub prompt: Option<String>,
    /// They flee when they have fewer hit points than this.
    pub wimpy: i32,
    pub width: Option<u16>,
    /// How many lines a page has. A length of 0 turns the pager off.
    pub page_length: Option<u16>,
    /// Saved toggles that the game lacks. They may be a newer build's, so they are saved again.
    pub(super) unknown_switches: BTreeMap<String, bool>,
}

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences {
            switches: enum_set!(Switch::Autoexits | Switch::Autoassist | Switch::Colour | Switch::Telnetga),
            muted: BTreeSet::new(),
            ignored: BTreeSet::new(),
            aliases: BTreeMap::new(),
            prompt: None,
            wimpy: 0,
            width: None,
            page_length: None,
            unknown_switches: BTreeMap::new(),
        }
    }
}

impl Preferences {
    pub fn display(&self) -> Display {
        Display {
            screen_reader: self.switches.contains(Switch::Screenreader),
            utf8: self.switches.contains(Switch::Utf8),
            colour: self.switches.contains(Switch::Colour),
            prompt_marks: self.switches.contains(Switch::Telnetga),
            width: self.width,
        }
    }
}
