//! The core: the `Game` itself, and the services that every other layer uses. It knows no rule and no feature.

pub mod audit_log;
pub mod control;
pub mod dialog;
mod events;
pub mod feature;
pub mod find;
pub mod gates;
mod happening;
pub mod numbering;
mod output;
pub mod page_link;
pub mod pager;
pub mod penalties;
pub mod personal;
pub mod players;
pub mod pointing;
pub mod questions;
pub mod reach;
mod records;
mod refusal;
pub mod saving;
pub mod scene;
pub mod sessions;
pub mod sight;
mod states;
pub mod talk;
pub mod text_editor;
mod thing;
mod timers;
pub mod votes;
pub mod wiznet;
pub mod writing;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::{Rng, SeedableRng};

use crate::record::Persistent;
use crate::rules::{PlayerName, Random, Rank, Span, WallTime};
use crate::settings::Settings;
use crate::text::LinkVerbs;
use crate::world::{CharId, Player, RoomId, World};

pub use events::{Answer, Effect, Ending, Event, Request};
pub use feature::{Feature, FeatureTable};
pub use happening::{Audience, Contest, Happening, Loss, Stay};
pub use refusal::{Outcome, Refusal};
pub use scene::Scene;
pub use thing::{Thing, TriggerKey};
pub use timers::{CharacterTimer, Timer};

const ONLY_PLAYERS: &str = "That is only for players.";

/// The whole state of a running game. Every handler is given it.
pub struct Game {
    pub world: World,
    pub settings: Settings,
    pub random: Random,
    /// The time of the event that is being handled.
    pub wall: WallTime,
    /// The time of the first event.
    pub started: Option<WallTime>,
    pub start_room: RoomId,
    pub timers: timers::Timers,
    pub sessions: sessions::Sessions,
    pub saving: saving::Saving,
    pub control: control::Control,
    pub votes: votes::Votes,
    /// Everyone above the rank of player, in the game or not.
    pub roster: BTreeMap<PlayerName, Rank>,
    /// The names of the mortals' commands, which are those that can be links.
    pub link_verbs: LinkVerbs,
    /// The table of features. It is handed in, since the core names none of them.
    pub features: &'static FeatureTable,
    /// What each feature keeps in memory.
    pub states: states::States,
    /// How many commands are running, one within another.
    pub nesting: u8,
    /// What the server is to do once the event has been dealt with.
    pub effects: Vec<Effect>,
}

impl Game {
    /// A game in which nothing has been restored or reset yet.
    pub fn new(
        world: World,
        start_room: RoomId,
        settings: Settings,
        seed: u64,
        features: &'static FeatureTable,
    ) -> Game {
        Game {
            world,
            settings,
            random: Random::seed_from_u64(seed),
            wall: WallTime::default(),
            started: None,
            start_room,
            timers: Default::default(),
            sessions: Default::default(),
            saving: Default::default(),
            control: Default::default(),
            votes: Default::default(),
            roster: BTreeMap::new(),
            link_verbs: LinkVerbs::new(),
            features,
            states: states::States::new(features.rows.iter().flat_map(Feature::all_states)),
            nesting: 0,
            effects: Vec::new(),
        }
    }

    /// Checks the invariants of the world and of each feature. It is slow, and runs only after a panic and in tests.
    pub fn audit(&self) -> Result<(), String> {
        self.world.audit()?;
        feature::audit_vaults(self)?;
        for feature in self.features.rows {
            if let Some(audit) = feature.audit {
                audit(self).map_err(|fault| format!("{}: {fault}", feature.name))?;
            }
        }
        Ok(())
    }

    /// Runs `step`, and returns whether it finished. A panic costs only that step, as long as the world is still sound.
    pub fn guarded(&mut self, step: impl FnOnce(&mut Game)) -> bool {
        if self.saving.has_ended() {
            return false;
        }
        let nesting = self.nesting;
        let finished = catch_unwind(AssertUnwindSafe(|| step(self))).is_ok();
        self.nesting = nesting;
        if !finished {
            self.recover_from_panic();
        }
        finished
    }

    fn recover_from_panic(&mut self) {
        self.effects.push(Effect::Panicked);
        match catch_unwind(AssertUnwindSafe(|| self.audit())) {
            Ok(Ok(())) => tracing::error!("a step panicked; the world is sound, so the game goes on"),
            Ok(Err(fault)) => saving::abandon(self, &fault),
            Err(_) => saving::abandon(self, "the audit panicked"),
        }
    }

    /// Sets a timer, for the next pulse at the soonest. It does nothing if that timer is set already.
    pub fn after(&mut self, delay: Span, timer: Timer) {
        self.timers.set(self.world.now + delay.max(Span(1)), timer);
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.random.random_range(0..100) < percent
    }

    /// Puts the character in a wait state, during which its commands queue.
    pub fn delay(&mut self, id: CharId, wait: Span) {
        self.world[id].ready_at = self.world[id].ready_at.max(self.world.now + wait);
    }

    pub fn player(&self, id: CharId) -> Outcome<&Player> {
        self.world[id].player().ok_or_else(|| ONLY_PLAYERS.into())
    }

    /// Like `player`, but it also marks the player to be saved.
    pub fn player_mut(&mut self, id: CharId) -> Outcome<&mut Player> {
        self.world.player_mut(id).ok_or_else(|| ONLY_PLAYERS.into())
    }

    pub fn name_of(&self, id: CharId) -> Outcome<PlayerName> {
        Ok(self.player(id)?.name.clone())
    }

    /// What a feature keeps on a player.
    pub fn data<T: Persistent>(&self, id: CharId) -> Outcome<&T> {
        Ok(self.player(id)?.data.get())
    }

    /// Like `data`, but it also marks the player to be saved.
    pub fn data_mut<T: Persistent>(&mut self, id: CharId) -> Outcome<&mut T> {
        Ok(self.player_mut(id)?.data.get_mut())
    }

    /// The rank of a character, in the game or not.
    pub fn rank_of(&self, name: &PlayerName) -> Rank {
        self.roster.get(name).copied().unwrap_or(Rank::Player)
    }
}
