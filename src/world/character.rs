use std::collections::BTreeMap;
use std::sync::Arc;

use enumset::EnumSet;

use super::{CharId, ItemId, Player, RoomId, Switch, VaultId};
use crate::area::{MobileFlag, MobileProto, ZoneId};
use crate::rules::share::Contribution;
use crate::rules::{
    Affect, Alignment, Apply, Gold, Named, PlayerName, Position, Pulse, Rank, Sex, Slot, Stat, Vnum, progress,
};
use crate::rules::{Element, Skill, Span};

/// What players and mobiles have in common.
#[derive(Debug)]
pub struct Character {
    pub role: Role,
    pub level: i32,
    pub sex: Sex,
    pub alignment: Alignment,
    pub vitals: Vitals,
    /// Never `Fighting`: see `position`.
    pub posture: Position,
    /// Always someone in the same room.
    pub fighting: Option<CharId>,
    pub leader: Option<CharId>,
    /// The end of the wait state.
    pub ready_at: Pulse,
    /// Casting, or being stunned, costs the blows before then.
    pub next_blow_at: Pulse,
    /// Those whom it has charmed or conjured. Some may have gone since.
    pub minions: Vec<CharId>,
    /// `World::refresh` must follow any change.
    pub timed: Vec<Timed>,
    /// When each power is ready again.
    pub cooldowns: BTreeMap<String, Pulse>,
    pub last_hurt_by: Option<CharId>,
    pub(super) room: RoomId,
    pub(super) gold: Gold,
    pub(super) carried: Vec<ItemId>,
    pub(super) worn: BTreeMap<Slot, ItemId>,
    pub(super) bonuses: Bonuses,
}

#[derive(Debug)]
pub enum Role {
    Player(Box<Player>),
    Mobile(Mobile),
}

#[derive(Debug)]
pub struct Mobile {
    pub proto: Arc<MobileProto>,
    pub max_hp: i32,
    pub spawn: Option<SpawnId>,
    /// Those whom it attacks on sight.
    pub grudges: Vec<PlayerName>,
    /// Those who have fought it since it was last whole, in the order that they joined in.
    pub stakes: Vec<Stake>,
    /// What it has taught each player, over its whole life.
    pub pupils: BTreeMap<PlayerName, Pupil>,
    /// Where it was made, which fixes its depth.
    pub home: RoomId,
    pub depth: crate::rules::depth::Depth,
    /// The ability that it has announced, and when it did.
    pub winding_up: Option<(Arc<crate::area::Power>, Pulse)>,
    pub pursuit: Option<Pursuit>,
    /// Until then it cannot be shot.
    pub covered_until: Pulse,
    /// Whoever has switched into it.
    pub puppeteer: Option<CharId>,
}

impl Mobile {
    pub(super) fn set_depth(&mut self, floor: u32, tables: &crate::rules::balance::Tables) {
        self.depth = self.proto.depth.on_floor(floor, tables.depth_a_floor);
    }

    pub(super) fn roll_hit_points(&mut self, random: &mut crate::rules::Random) {
        self.max_hp =
            (f64::from(self.proto.stats.hp.roll(random).max(1)) * self.depth.hit_point_factor()).round() as i32;
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Pursuit {
    Hunting { quarry: CharId, until: Pulse },
    Dodging(crate::rules::Direction),
    GoingHome,
}

#[derive(Debug, Default)]
pub struct Pupil {
    pub lessons: BTreeMap<Skill, u32>,
    pub bled_at: Option<Pulse>,
    /// Blows in a row that taught nothing for want of blood: the player's, and the creature's.
    pub dry_blows: [u32; 2],
    /// Each reason for learning nothing is given once.
    pub told: Vec<&'static str>,
}

/// A spell, or the like, that lasts a while.
#[derive(Debug, Clone)]
pub struct Timed {
    /// The power's name. A second of the same replaces the first.
    pub source: String,
    pub until: Pulse,
    pub gives: EnumSet<Affect>,
    pub applies: Vec<(Apply, i32)>,
    pub hostile: bool,
    /// The damage of each bout of poison.
    pub venom: i32,
    pub caster: Option<CharId>,
}

/// One player's part in the fight against one mobile.
#[derive(Debug, Clone)]
pub struct Stake {
    pub player: PlayerName,
    /// The party that was active at their first blow.
    pub party: Option<VaultId>,
    pub effort: Contribution,
}

/// A place in a zone's list of resets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpawnId {
    pub zone: ZoneId,
    pub index: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Vitals {
    pub hp: i32,
    pub mana: i32,
    pub moves: i32,
}

/// The sum of all that is worn. `World::refresh` keeps it true.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Bonuses {
    pub applies: [i32; Apply::ALL.len()],
    pub affects: EnumSet<Affect>,
}

impl Character {
    /// With nothing, and with no health until it is given some.
    pub(super) fn new(role: Role, level: i32, room: RoomId) -> Character {
        Character {
            role,
            level,
            sex: Sex::Plural,
            alignment: Alignment::default(),
            vitals: Vitals::default(),
            posture: Position::Standing,
            fighting: None,
            leader: None,
            ready_at: Pulse::default(),
            next_blow_at: Pulse::default(),
            minions: Vec::new(),
            timed: Vec::new(),
            cooldowns: BTreeMap::new(),
            last_hurt_by: None,
            room,
            gold: Gold::NONE,
            carried: Vec::new(),
            worn: BTreeMap::new(),
            bonuses: Bonuses::default(),
        }
    }

    pub fn player(&self) -> Option<&Player> {
        if let Role::Player(player) = &self.role { Some(player) } else { None }
    }

    pub fn player_mut(&mut self) -> Option<&mut Player> {
        if let Role::Player(player) = &mut self.role { Some(player) } else { None }
    }

    pub fn mobile(&self) -> Option<&Mobile> {
        if let Role::Mobile(mobile) = &self.role { Some(mobile) } else { None }
    }

    pub fn mobile_mut(&mut self) -> Option<&mut Mobile> {
        if let Role::Mobile(mobile) = &mut self.role { Some(mobile) } else { None }
    }

    pub fn is_player(&self) -> bool {
        self.player().is_some()
    }

    pub fn vnum(&self) -> Option<Vnum> {
        self.mobile().map(|mobile| mobile.proto.vnum)
    }

    pub fn name(&self) -> &str {
        match &self.role {
            Role::Player(player) => player.name.as_str(),
            Role::Mobile(mobile) => &mobile.proto.name,
        }
    }

    pub fn keywords(&self) -> &str {
        self.mobile().map_or(self.name(), |mobile| &mobile.proto.keywords)
    }

    pub fn rank(&self) -> Rank {
        self.player().map_or(Rank::Player, |player| player.rank)
    }

    pub fn player_flags(&self) -> Option<&super::PlayerFlags> {
        self.player().map(|player| &player.flags)
    }

    pub fn flagged(&self, flag: MobileFlag) -> bool {
        self.mobile().is_some_and(|mobile| mobile.proto.has(flag))
    }

    pub fn wants(&self, switch: Switch) -> bool {
        self.player().is_some_and(|player| player.preferences.switches.contains(switch))
    }

    pub fn room(&self) -> RoomId {
        self.room
    }

    pub fn gold(&self) -> Gold {
        self.gold
    }

    /// Oldest first.
    pub fn carried(&self) -> &[ItemId] {
        &self.carried
    }

    pub fn worn(&self) -> impl Iterator<Item = (Slot, ItemId)> {
        self.worn.iter().map(|(&slot, &item)| (slot, item))
    }

    pub fn wearing(&self, slot: Slot) -> Option<ItemId> {
        self.worn.get(&slot).copied()
    }

    /// What is carried, newest first, and then what is worn.
    pub fn belongings(&self) -> impl Iterator<Item = ItemId> {
        self.carried.iter().rev().chain(self.worn.values()).copied()
    }

    pub fn position(&self) -> Position {
        if self.fighting.is_some() { Position::Fighting } else { self.posture }
    }

    pub fn hold_blows(&mut self, span: Span, now: Pulse) {
        self.next_blow_at = self.next_blow_at.max(now + span + Span(1));
    }

    pub fn is_awake(&self) -> bool {
        self.posture > Position::Sleeping
    }

    pub fn has(&self, affect: Affect) -> bool {
        self.bonuses.affects.contains(affect)
    }

    pub fn affects(&self) -> EnumSet<Affect> {
        self.bonuses.affects
    }

    /// Whether something that will wear off gives it.
    pub fn is_under(&self, affect: Affect) -> bool {
        self.timed.iter().any(|timed| timed.gives.contains(affect))
    }

    pub fn resistance(&self, element: Element) -> i32 {
        let own = self.mobile().and_then(|mobile| mobile.proto.resist.get(&element)).copied().unwrap_or(0);
        match element.wards().map(|ward| self.has(ward)) {
            [_, true] => own.max(100),
            [true, _] => own.max((own + 50).min(100)),
            _ => own,
        }
    }

    pub fn bonus(&self, apply: Apply) -> i32 {
        self.bonuses.applies[apply as usize]
    }

    pub fn stat(&self, stat: Stat) -> i32 {
        let own = self.player().map_or(Stat::PLAIN, |player| player.class.stat(stat));
        (own + self.bonus(stat.into())).clamp(3, 40)
    }

    pub fn max_vitals(&self) -> Vitals {
        let (hp, mana) = match &self.role {
            Role::Player(player) => (
                progress::max_hp(player.class, self.level, self.stat(Stat::Con)),
                progress::max_mana(player.class, self.level, self.stat(Stat::Wis)),
            ),
            Role::Mobile(mobile) => (mobile.max_hp, 20 + 8 * self.level),
        };
        Vitals {
            hp: (hp + self.bonus(Apply::MaxHit) + self.bonus(Apply::HitPoints)).max(1),
            mana: (mana + self.bonus(Apply::Mana)).max(0),
            moves: (progress::max_moves(self.level) + self.bonus(Apply::Move)).max(10),
        }
    }

    /// From 0 to 100, and 0 only when dead.
    pub fn health_percent(&self) -> i32 {
        (u64::try_from(self.vitals.hp).unwrap_or(0) * 100).div_ceil(self.max_vitals().hp as u64) as i32
    }
}
