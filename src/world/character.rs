//! Live characters: what players and mobiles share, and what only a mobile has.

use std::collections::BTreeMap;
use std::sync::Arc;

use enumset::EnumSet;

use super::{CharId, ClanBadge, ItemId, Player, PlayerFlags, RoomId, Switch, VaultId};
use crate::area::{Answer, Archetype, MobileFlag, MobileProto, Phase, Power, ZoneId};
use crate::rules::balance::Tables;
use crate::rules::depth::Depth;
use crate::rules::share::Contribution;
use crate::rules::{
    Affect, Alignment, Apply, Direction, Gold, Named, Perk, Perks, PlayerName, Position, Pulse, Random, Rank, Sex,
    Skill, Slot, Span, Vnum,
};

/// What players and mobiles have in common.
#[derive(Debug)]
pub struct Character {
    pub role: Role,
    pub level: i32,
    pub sex: Sex,
    pub alignment: Alignment,
    pub vitals: Vitals,
    /// The position that it has when it is not fighting. This is never `Fighting`; `position` adds that.
    pub posture: Position,
    /// The furniture that it last took a place on. `World::seat_of` says whether it is still there.
    pub seat: Option<ItemId>,
    /// Whom it is attacking, who is always someone in the same room.
    pub fighting: Option<CharId>,
    pub leader: Option<CharId>,
    /// The end of the wait state.
    pub ready_at: Pulse,
    /// It strikes no blow before this time, which casting or being stunned puts off.
    pub next_blow_at: Pulse,
    /// Until then it can neither dodge nor answer a warning.
    pub stunned_until: Pulse,
    /// The openings that it is in, each with its end. Some may be over.
    pub openings: BTreeMap<String, Pulse>,
    /// Those whom it has charmed or conjured. Some may have gone since.
    pub minions: Vec<CharId>,
    /// The affects that will wear off. `World::refresh` must follow any change to them.
    pub timed: Vec<TimedAffect>,
    /// When each power is ready again.
    pub cooldowns: BTreeMap<String, Pulse>,
    pub last_hurt_by: Option<CharId>,
    pub(super) room: RoomId,
    pub(super) gold: Gold,
    pub(super) carried: Vec<ItemId>,
    pub(super) worn: BTreeMap<Slot, ItemId>,
    pub(super) bonuses: Bonuses,
    /// What it plays as. `World::refresh` finds both in the rules.
    pub(super) class: Option<Arc<Archetype>>,
    pub(super) race: Option<Arc<Archetype>>,
    pub(super) item_changes: u64,
}

/// Whether a character is a player or a mobile, with what only that kind has.
#[derive(Debug)]
pub enum Role {
    Player(Box<Player>),
    Mobile(Box<Mobile>),
}

/// What only a mobile has.
#[derive(Debug)]
pub struct Mobile {
    pub proto: Arc<MobileProto>,
    pub max_hp: i32,
    /// The reset that loaded it, if one did.
    pub spawn: Option<SpawnId>,
    /// Those whom it attacks on sight.
    pub grudges: Vec<PlayerName>,
    /// Those who have fought it since it was last whole, in the order that they joined in.
    pub stakes: Vec<Stake>,
    /// What it has taught each player, over its whole life.
    pub learning: BTreeMap<PlayerName, Learning>,
    /// Where it was made, which fixes its depth.
    pub home: RoomId,
    pub depth: Depth,
    pub winding_up: Option<WindUp>,
    pub boss_fight: BossFight,
    /// It turns on nobody else before this time.
    pub taunted_until: Pulse,
    pub pursuit: Option<Pursuit>,
    /// It cannot be shot until this time.
    pub covered_until: Pulse,
    /// Whoever has switched into it.
    pub puppeteer: Option<CharId>,
    /// Someone has fought, moved, woken or robbed it, so the next reset puts it back as it was.
    pub is_disturbed: bool,
}

/// A power that a mobile has warned of.
#[derive(Debug)]
pub struct WindUp {
    pub power: Arc<Power>,
    pub due: Pulse,
    /// Those who are ready for it, and how.
    pub answered: Vec<(CharId, Answer)>,
}

/// How far a boss has come in its fight.
#[derive(Debug, Default)]
pub struct BossFight {
    /// How many of its phases have begun. `World::refresh` must follow any change to this.
    pub phases_begun: usize,
    pub rounds_since_power: u8,
    /// How many powers it has used in this phase.
    pub powers_used: usize,
    /// Those whom it has called. Some may have gone since.
    pub helpers: Vec<CharId>,
}

impl Mobile {
    pub fn phase(&self) -> Option<&Phase> {
        self.proto.phases.get(self.boss_fight.phases_begun.checked_sub(1)?)
    }

    pub(super) fn set_depth(&mut self, floor: u32, tables: &Tables) {
        self.depth = self.proto.depth.on_floor(floor, tables.depth_a_floor);
    }

    pub(super) fn roll_hit_points(&mut self, random: &mut Random) {
        let rolled = self.proto.stats.hp.roll(random).max(1);
        let scaled = f64::from(rolled) * self.depth.hit_point_factor();
        self.max_hp = scaled.round() as i32;
    }
}

/// Where a mobile is going of its own accord.
#[derive(Debug, Clone, Copy)]
pub enum Pursuit {
    Hunting { quarry: CharId, until: Pulse },
    Dodging(Direction),
    GoingHome,
}

/// What one player has learnt from fighting one mobile.
#[derive(Debug, Default)]
pub struct Learning {
    pub lessons: BTreeMap<Skill, u32>,
    pub bled_at: Option<Pulse>,
    /// How many blows in a row have taught nothing for want of blood: the player's, and then the mobile's.
    pub bloodless_blows: [u32; 2],
    /// The reasons for learning nothing that the player has been given, so that each is given only once.
    pub told: Vec<&'static str>,
}

/// A spell, or the like, that lasts a while.
#[derive(Debug, Clone)]
pub struct TimedAffect {
    /// The name of the power that gave it. A second affect from the same power replaces the first.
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
    /// When they last joined in, or a blow last landed.
    pub active_at: Pulse,
}

/// A place in a zone's list of resets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpawnId {
    pub zone: ZoneId,
    pub index: usize,
}

/// An amount of hit points, mana and movement points.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Vitals {
    pub hp: i32,
    pub mana: i32,
    pub moves: i32,
}

/// The sum of what a character gets from its equipment and its affects. `World::refresh` keeps it true.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Bonuses {
    pub applies: [i32; Apply::ALL.len()],
    pub affects: EnumSet<Affect>,
    pub perks: [i32; Perk::ALL.len()],
}

impl Bonuses {
    pub(super) fn add_perks(&mut self, perks: &Perks) {
        for (&perk, amount) in perks {
            self.perks[perk as usize] += amount;
        }
    }

    pub(super) fn add_applies(&mut self, applies: &[(Apply, i32)]) {
        for &(apply, amount) in applies {
            self.applies[apply as usize] += amount;
        }
    }
}

impl Character {
    /// Makes a character that has no belongings, and no health until it is given some.
    pub(super) fn new(role: Role, level: i32, room: RoomId) -> Character {
        Character {
            role,
            level,
            sex: Sex::Plural,
            alignment: Alignment::default(),
            vitals: Vitals::default(),
            posture: Position::Standing,
            seat: None,
            fighting: None,
            leader: None,
            ready_at: Pulse::default(),
            next_blow_at: Pulse::default(),
            stunned_until: Pulse::default(),
            openings: BTreeMap::new(),
            minions: Vec::new(),
            timed: Vec::new(),
            cooldowns: BTreeMap::new(),
            last_hurt_by: None,
            room,
            gold: Gold::NONE,
            carried: Vec::new(),
            worn: BTreeMap::new(),
            bonuses: Bonuses::default(),
            class: None,
            race: None,
            item_changes: 0,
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

    pub fn clan(&self) -> Option<&ClanBadge> {
        self.player()?.visit.clan.as_ref()
    }

    pub fn player_flags(&self) -> Option<&PlayerFlags> {
        self.player().map(|player| &player.flags)
    }

    /// Whether it is a member of staff who is hidden from mortals.
    pub fn is_wizinvis(&self) -> bool {
        self.player_flags().is_some_and(|flags| flags.seen_from.is_some())
    }

    /// Notes that a mobile is no longer as its reset made it.
    pub fn disturb(&mut self) {
        if let Some(mobile) = self.mobile_mut() {
            mobile.is_disturbed = true;
        }
    }

    pub fn is_boss(&self) -> bool {
        self.mobile().is_some_and(|mobile| mobile.proto.is_boss())
    }

    pub fn is_in_browser(&self) -> bool {
        self.player().is_some_and(|player| player.visit.is_in_browser)
    }

    pub fn is_running(&self) -> bool {
        self.player().is_some_and(|player| !player.visit.run.legs.is_empty())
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

    /// What it carries, oldest first.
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

    /// A count that rises whenever anything that it carries or wears comes, goes or changes.
    pub fn item_changes(&self) -> u64 {
        self.item_changes
    }

    pub fn position(&self) -> Position {
        if self.fighting.is_some() { Position::Fighting } else { self.posture }
    }

    /// Keeps it from striking until `span` has passed.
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

    /// Whether it is under a lasting effect from the power or the script of that name.
    pub fn has_effect_of(&self, source: &str) -> bool {
        self.timed.iter().any(|timed| timed.source == source)
    }

    /// Whether the affect comes from something that will wear off.
    pub fn is_under(&self, affect: Affect) -> bool {
        self.timed.iter().any(|timed| timed.gives.contains(affect))
    }

    pub fn bonus(&self, apply: Apply) -> i32 {
        self.bonuses.applies[apply as usize]
    }

    /// Its hit points as a percentage. This is rounded up, so that it is 0 only for the dead.
    pub fn health_percent(&self) -> i32 {
        let hp = u64::try_from(self.vitals.hp).unwrap_or(0);
        let max_hp = self.max_vitals().hp as u64;
        (hp * 100).div_ceil(max_hp) as i32
    }
}
