//! What commands and pulses do. The game does no I/O and reads no clock: events go in, and effects come out.
//!
//! It has four layers: `core`, `engine`, `features`, and at the top all the rest. Each imports only from those below
//! it, and no feature imports another. `tests/layers.rs` holds that true.

/// Ends a handler with a message for whoever typed the command.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::game::core::Refusal::Because(format!($($message)*)))
    };
}

mod boot;
mod building;
mod commands;
mod core;
mod engine;
mod feature_table;
mod features;
pub mod moving_in;
mod page;
mod scripts;
#[cfg(test)]
mod section_tests;
mod session;
pub mod simulation;
mod staff;
mod timers;

#[cfg(test)]
pub use self::core::saving::HAS_BUG;
pub use self::core::{Answer, Effect, Ending, Event, Request};
pub use commands::{command_names, rank_for};
pub use feature_table::{known_sections, xp_in};
pub use session::recovery::cancel_saved_codes;

use std::path::PathBuf;

use self::core::{Game, Happening, page_link, saving};
use crate::area::jobs::Library;
use crate::area::{Loaded, Origin};
use crate::record::Saved;
use crate::rules::{Span, WallTime};
use crate::settings::Settings;
use crate::text::{ConnectionId, Style};

/// Where a game's content is, with what its checks need to know of the game. `home` is the game's folder.
pub fn library(origins: Vec<Origin>, home: Option<PathBuf>) -> Library {
    Library { verbs: commands::verbs::for_check(), ..Library::new(origins, home) }
}

/// The game as the server sees it: something that turns each event into effects.
pub struct GameLoop {
    game: Game,
}

impl GameLoop {
    /// Starts a game. Whoever types `claim_code` becomes the owner. There is a code only while the game has no staff.
    pub fn new(
        loaded: Loaded,
        saved: Saved,
        settings: Settings,
        seed: u64,
        claim_code: Option<String>,
    ) -> Result<GameLoop, String> {
        let mut game = boot::start(loaded, saved, settings, seed)?;
        staff::ranks::offer_claim(&mut game, claim_code);
        Ok(GameLoop { game })
    }

    /// Deals with one event, which runs one line at most, and returns what the server is to do.
    pub fn handle(&mut self, wall: WallTime, event: Event) -> std::vec::Drain<'_, Effect> {
        let game = &mut self.game;
        game.wall = wall;
        game.started.get_or_insert(wall);
        let is_pulse = matches!(event, Event::Pulse);
        game.guarded(|game| react(game, event));
        scripts::run_queued(game);
        saving::commit_if_due(game, is_pulse);
        game.guarded(|game| game.announce(Happening::EventEnding));
        game.guarded(session::send_prompts);
        session::ask_for_turns(game);
        game.effects.drain(..)
    }

    /// Each script that has run, with its latest error or nothing.
    pub fn script_report(&self) -> impl Iterator<Item = (u32, String)> {
        scripts::tools::report(&self.game)
    }

    pub fn room_vnums(&self) -> impl Iterator<Item = u32> {
        self.game.world.atlas.rooms.keys().map(|vnum| vnum.0)
    }

    pub fn has_pending_input(&self, connection: ConnectionId) -> bool {
        self.game.sessions.has_pending_input(connection)
    }

    pub fn player_count(&self) -> usize {
        self.game.world.players().len()
    }

    pub fn audit(&self) -> Result<(), String> {
        self.game.audit()
    }
}

fn react(game: &mut Game, event: Event) {
    match event {
        Event::Committed(result) => saving::committed(game, result),
        Event::Connected(connection, arrival) => session::connect(game, connection, arrival),
        // No line runs while the game is stopping, but a copyover may yet be called off.
        Event::Disconnected(connection) => page_link::socket_lost(game, connection),
        Event::Line(connection, input) => session::receive(game, connection, input),
        Event::Turn(connection) => session::take_turn(game, connection),
        Event::Stop => saving::stop(game, false),
        Event::Sifted(result) => staff::put_back::sifted(game, result),
        // All the events below are dropped while the game is stopping.
        _ if game.saving.is_stopping() => {}
        Event::Alarm(news) => game.tell_staff(Style::Bad.on(news)),
        Event::CopyoverWanted => staff::shutdown::start_copyover(game, None, false),
        Event::DryRunEnded(result) => staff::shutdown::dry_run_ended(game, result),
        Event::PutBackWanted { ticket, name, file } => staff::put_back::asked_by_console(game, ticket, name, file),
        Event::Notice(connection, notice) => session::clients::notice(game, connection, notice),
        Event::InputEnded(connection) => session::end_input(game, connection),
        Event::Answered(connection, answer) => session::answers::answer(game, connection, answer),
        Event::Areas(done) => building::finished(game, done),
        Event::FilesChanged => building::reload::files_changed(game),
        Event::Pulse => {
            timers::advance_to(game, game.world.now + Span(1));
            session::pulse(game);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::area;

    fn game() -> GameLoop {
        GameLoop::new(area::load(&[Origin::BuiltIn], None), Saved::default(), Settings::default(), 1, None).unwrap()
    }

    #[test]
    fn a_panic_that_leaves_the_world_sound_costs_only_its_step() {
        let mut game = game();
        assert!(!game.game.guarded(|_| panic!("a bug")));
        assert!(game.game.guarded(|_| {}));
        let effects: Vec<Effect> = game.handle(WallTime(1), Event::Pulse).collect();
        assert!(matches!(effects[..], [Effect::Panicked]));
    }

    #[test]
    fn a_panic_that_breaks_an_invariant_ends_the_game_without_saving() {
        let mut game = game();
        game.game.guarded(|game| {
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
