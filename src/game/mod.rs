//! What commands and pulses do. The game does no I/O and reads no clock: events go in, and effects come out.

/// Ends a handler with a message for whoever typed the command.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::game::Refusal::Because(format!($($message)*)))
    };
}

mod bestiary;
mod building;
mod combat;
mod commands;
mod community;
mod events;
mod exchange;
mod find;
mod info;
mod life;
mod magic;
mod movement;
mod output;
mod party;
mod preferences;
mod quests;
mod saving;
mod scene;
mod scripts;
mod senses;
mod session;
mod staff;
mod talk;
mod things;
mod timers;

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::{Rng, SeedableRng};

pub use crate::text::Secret;
pub use combat::simulation;
pub use commands::{command_names, rank_for};
pub use events::{Answer, Effect, Ending, Event, Request};
use scene::Scene;
use timers::{Personal, Timer, Timers};

use crate::area::Loaded;
use crate::command::Mistake;
use crate::record::Saved;
use crate::rules::{Gold, Pulse, Random, Serial, Span, WallTime};
use crate::settings::Settings;
use crate::world::{CharId, GoldError, Player, RoomId, World};

/// Why a command did nothing.
#[derive(Debug)]
enum Refusal {
    Usage,
    /// A script has stepped in, and has said whatever there is to say.
    Silent,
    Because(String),
}

type Outcome<T = ()> = Result<T, Refusal>;

impl From<String> for Refusal {
    fn from(reason: String) -> Refusal {
        Refusal::Because(reason)
    }
}

impl From<&str> for Refusal {
    fn from(reason: &str) -> Refusal {
        Refusal::Because(reason.into())
    }
}

impl From<Mistake> for Refusal {
    fn from(mistake: Mistake) -> Refusal {
        match mistake {
            Mistake::Form => Refusal::Usage,
            Mistake::Explained(reason) => Refusal::Because(reason),
        }
    }
}

impl From<GoldError> for Refusal {
    fn from(error: GoldError) -> Refusal {
        Refusal::Because(match error {
            GoldError::NotEnough { has } => format!("You have only {}.", has.coins()),
            GoldError::TooMuch => format!("No purse holds more than {}.", Gold::MAX.coins()),
        })
    }
}

pub struct Game {
    world: World,
    settings: Settings,
    random: Random,
    wall: WallTime,
    started: Option<WallTime>,
    plans: senses::map::Plans,
    start_room: RoomId,
    timers: Timers,
    sessions: session::Sessions,
    saving: saving::Saving,
    parties: party::Parties,
    exchange: exchange::Exchange,
    weather: life::sky::Weather,
    delayed: life::respawns::Delayed,
    workshop: building::Workshop,
    staff: staff::Staff,
    scripts: scripts::Scripts,
    community: community::Community,
    throttle: session::throttle::Throttle,
    /// How many commands are running, one within another.
    nesting: u8,
    /// Whoever types it becomes the owner. There is one only while the game has no staff.
    claim_code: Option<String>,
    effects: Vec<Effect>,
}

impl Game {
    pub fn new(
        loaded: Loaded,
        saved: Saved,
        settings: Settings,
        seed: u64,
        claim_code: Option<String>,
    ) -> Result<Game, String> {
        let Loaded { atlas, findings, texts, folder, fileless } = loaded;
        let mut workshop = building::Workshop::default();
        (workshop.findings, workshop.texts, workshop.folder, workshop.fileless) = (findings, texts, folder, fileless);
        let start = atlas.start_room(settings.start_room)?;
        let world = World::new(atlas, saved.clock, Serial::first_of_boot(saved.boot));
        let mut game = Game {
            start_room: world.room_id(start).expect("the atlas has its start room"),
            world,
            settings,
            random: Random::seed_from_u64(seed),
            wall: WallTime::default(),
            started: None,
            plans: Default::default(),
            timers: Timers::default(),
            sessions: session::Sessions::default(),
            saving: saving::Saving::default(),
            parties: party::Parties::default(),
            exchange: exchange::Exchange::default(),
            weather: life::sky::Weather::default(),
            delayed: life::respawns::Delayed::default(),
            workshop,
            staff: Default::default(),
            scripts: Default::default(),
            community: Default::default(),
            throttle: Default::default(),
            nesting: 0,
            claim_code,
            effects: Vec::new(),
        };
        saving::restore::restore_world(&mut game, saved);
        scripts::schedule::survey(&mut game);
        life::sky::await_next_hour(&mut game);
        exchange::auction::await_keepers_turn(&mut game);
        Ok(game)
    }

    pub fn handle(&mut self, wall: WallTime, event: Event) -> std::vec::Drain<'_, Effect> {
        self.wall = wall;
        self.started.get_or_insert(wall);
        let is_pulse = matches!(event, Event::Pulse);
        self.guarded(|game| game.react(event));
        scripts::settle(self);
        self.guarded(session::run_ready_lines);
        self.guarded(|game| saving::commit_if_due(game, is_pulse));
        self.guarded(session::send_prompts);
        self.effects.drain(..)
    }

    fn react(&mut self, event: Event) {
        match event {
            Event::Committed(result) => saving::committed(self, result),
            Event::Connected(connection, arrival) => session::connect(self, connection, arrival),
            // No line runs while the game is stopping, but a copyover may yet be called off.
            Event::Disconnected(connection) => session::disconnect(self, connection),
            Event::Line(connection, input) => session::receive(self, connection, input),
            Event::Stop => saving::stop(self, false),
            _ if self.saving.is_stopping() => {}
            Event::Alarm(news) => self.tell_staff(crate::text::Style::Bad.on(news)),
            Event::CopyoverWanted => staff::stopping::rehearse(self, None, false),
            Event::Rehearsed(result) => staff::stopping::rehearsed(self, result),
            Event::Notice(connection, notice) => session::clients::notice(self, connection, notice),
            Event::InputEnded(connection) => session::end_input(self, connection),
            Event::Answered(connection, answer) => session::answer(self, connection, answer),
            Event::Areas(done) => building::finished(self, done),
            Event::FilesChanged => building::reload::files_changed(self),
            Event::Pulse => {
                self.advance_to(self.world.now + Span(1));
                session::pulse(self);
            }
        }
    }

    fn advance_to(&mut self, end: Pulse) {
        while let Some((due, timer)) = self.timers.next_due(end) {
            self.world.now = due;
            self.guarded(|game| timer.fire(game));
            scripts::settle(self);
        }
        self.world.now = end;
    }

    /// A panic costs only `step`, as long as it left the world sound. Returns whether the step finished.
    fn guarded(&mut self, step: impl FnOnce(&mut Game)) -> bool {
        if self.saving.has_ended() {
            return false;
        }
        let nesting = self.nesting;
        let finished = catch_unwind(AssertUnwindSafe(|| step(self))).is_ok();
        self.nesting = nesting;
        if !finished {
            self.effects.push(Effect::Panicked);
            match catch_unwind(AssertUnwindSafe(|| self.audit())).unwrap_or(Err("the audit panicked".into())) {
                Ok(()) => tracing::error!("a step panicked; the world is sound, so the game goes on"),
                Err(fault) => saving::abandon(self, &fault),
            }
        }
        finished
    }

    /// Each script that has run, with its latest error or nothing.
    pub fn script_report(&self) -> impl Iterator<Item = (u32, String)> {
        self.scripts.records.iter().map(|((vnum, _), record)| (vnum.0, record.last_error.clone()))
    }

    pub fn room_vnums(&self) -> impl Iterator<Item = u32> {
        self.world.atlas.rooms.keys().map(|vnum| vnum.0)
    }

    pub fn has_pending_input(&self, connection: crate::text::ConnectionId) -> bool {
        self.sessions.has_pending_input(connection)
    }

    pub fn player_count(&self) -> usize {
        self.world.players().len()
    }

    pub fn audit(&self) -> Result<(), String> {
        self.world.audit()
    }

    /// Does nothing if that timer is set already.
    fn after(&mut self, delay: Span, timer: Timer) {
        self.timers.set(self.world.now + delay.max(Span(1)), timer);
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.random.random_range(0..100) < percent
    }

    /// Puts the character in a wait state, during which its commands queue.
    fn delay(&mut self, id: CharId, wait: Span) {
        self.world[id].ready_at = self.world[id].ready_at.max(self.world.now + wait);
    }

    fn player(&self, id: CharId) -> Outcome<&Player> {
        self.world[id].player().ok_or_else(|| ONLY_PLAYERS.into())
    }

    /// For a change that must be saved.
    fn player_mut(&mut self, id: CharId) -> Outcome<&mut Player> {
        self.world.player_mut(id).ok_or_else(|| ONLY_PLAYERS.into())
    }
}

const ONLY_PLAYERS: &str = "That is only for players.";

#[cfg(test)]
mod tests {
    use super::*;
    use crate::area::{self, Origin};

    fn game() -> Game {
        Game::new(area::load(&[Origin::BuiltIn], None), Saved::default(), Settings::default(), 1, None).unwrap()
    }

    #[test]
    fn a_panic_that_leaves_the_world_sound_costs_only_its_step() {
        let mut game = game();
        assert!(!game.guarded(|_| panic!("a bug")));
        assert!(game.guarded(|_| {}));
        let effects: Vec<Effect> = game.handle(WallTime(1), Event::Pulse).collect();
        assert!(matches!(effects[..], [Effect::Panicked]));
    }

    #[test]
    fn a_panic_that_breaks_an_invariant_ends_the_game_without_saving() {
        let mut game = game();
        game.guarded(|game| {
            let (someone, _) = game.world.characters().next().unwrap();
            let (something, _) = game.world.items().next().unwrap();
            game.world.claim(something);
            game.world[someone].vitals.hp = 0;
            panic!("a bug");
        });
        let effects: Vec<Effect> = game.handle(WallTime(5000), Event::Pulse).collect();
        assert!(matches!(effects[..], [Effect::Panicked, Effect::End(Ending::Unsound)]));
    }
}
