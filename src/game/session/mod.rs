//! From a connection to a command: logging in and out, prompts, and a queue of lines, run in order as fast as is fair.

pub mod answers;
pub mod clients;
pub mod deletion;

pub mod idling;
mod login;

pub mod password;
pub mod presence;
pub mod prompt;
pub mod state;
pub mod throttle;
mod typing;

use std::collections::VecDeque;

use crate::game::core::dialog::Dialog;
use crate::game::core::feature::StateKind;
use crate::game::core::sessions::{Queued, Session, Sessions, ask, close, disconnect};
use crate::game::core::{Effect, Feature, Game, Happening, Request};
use crate::game::engine::senses::map::Plans;
use crate::rules::WallTime;
use crate::text::{Arrival, ConnectionId, Input, Seat, Style, Window};

pub const FEATURE: Feature = Feature {
    name: "sessions",
    states: &[StateKind::of::<throttle::Throttle>(), StateKind::of::<Plans>()],
    hears: Some(hear),
    ..Feature::NONE
};

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Entered(me) => {
            state::send_all(game, me);
            idling::note_activity(game, me);
        }
        Happening::Deleted(name) => game.states.get_mut::<throttle::Throttle>().forgive(name),
        Happening::Regenerated(me) => state::send(game, me),
        Happening::Reloaded => *game.states.get_mut() = Plans::default(),
        _ => {}
    }
}

pub fn connect(game: &mut Game, connection: ConnectionId, Arrival { address, transport, seat }: Arrival) {
    if game.saving.is_stopping() {
        return close(game, connection, "The game is shutting down. Please try again later.");
    }
    let session = Session {
        address,
        transport,
        character: None,
        dialog: Some(Dialog::Name),
        queue: VecDeque::new(),
        waiting: 0,
        input_ended: false,
        owed_prompt: false,
        is_subscribed: false,
        has_screen_reader: false,
        offered_password: None,
        window: Window::default(),
        spent: (0, game.wall),
        last_line: String::new(),
        unread: VecDeque::new(),
    };
    game.sessions.all.insert(connection, session);
    game.sessions.arrivals.push_back((game.wall, connection));
    let Some(Seat { player, has_lost_input }) = seat else { return login::greet(game, connection) };
    if has_lost_input {
        game.send(connection, Style::Notice.on("What you typed last was not carried out. Please type it again."));
    }
    match player {
        Some(name) => {
            ask(game, connection, Request::Player(name.clone()));
            game.sessions.of(connection).dialog = Some(Dialog::Returning(name));
        }
        None => game.send(connection, "The game is back. Please start again with your name."),
    }
}

pub fn end_input(game: &mut Game, connection: ConnectionId) {
    if let Some(session) = game.sessions.all.get_mut(&connection) {
        session.input_ended = true;
        game.sessions.ready.insert(connection);
    }
}

pub fn receive(game: &mut Game, connection: ConnectionId, input: Input) {
    let Some(session) = game.sessions.all.get_mut(&connection) else { return };
    if session.dialog.is_none() && input.line.trim() == "--" {
        return typing::cancel_queue(game, connection);
    }
    game.sessions.lines_received += 1;
    session.queue.push_back((game.sessions.lines_received, Queued::Typed(input)));
    game.sessions.ready.insert(connection);
}

pub fn pulse(game: &mut Game) {
    let Sessions { ready, stalled, .. } = &mut game.sessions;
    ready.append(stalled);
    let allowed = u64::from(game.settings.limits.login_seconds) * 1000;
    while let Some(&(_, connection)) =
        game.sessions.arrivals.front().filter(|(at, _)| game.wall.millis_since(*at) >= allowed)
    {
        game.sessions.arrivals.pop_front();
        if game
            .sessions
            .all
            .get(&connection)
            .is_some_and(|session| session.character.is_none() && session.dialog.is_some())
        {
            close(game, connection, "You took too long to log in. Connect again when you are ready.");
        }
    }
}

pub fn run_ready_lines(game: &mut Game) {
    while let Some(connection) = game.sessions.ready.pop_first() {
        while let Some(queued) = next_line(game, connection) {
            game.sessions.owe_prompt(connection);
            if !game.guarded(|game| typing::run(game, connection, queued)) {
                game.send(connection, Style::Bad.on("That command ran into a bug, which has been logged."));
            }
            crate::game::scripts::run_queued(game);
            send_prompt(game, connection);
        }
    }
}

/// Takes the next line from the queue, if it may run now.
fn next_line(game: &mut Game, connection: ConnectionId) -> Option<Queued> {
    let session =
        game.sessions.all.get_mut(&connection).filter(|session| session.waiting == 0 && !game.saving.is_stopping())?;
    if session.queue.is_empty() {
        if session.input_ended {
            game.effects.push(Effect::Close(connection));
            disconnect(game, connection);
        }
        return None;
    }
    let is_lagged = session.character.is_some_and(|id| game.world[id].ready_at > game.world.now);
    let is_composing = matches!(session.dialog, Some(Dialog::Composing(_)));
    let rate = game.settings.limits.commands_per_second.saturating_mul(if is_composing { 20 } else { 1 });
    if is_lagged || !session.take_turn(game.wall, rate) {
        game.sessions.stalled.insert(connection);
        return None;
    }
    let (number, queued) = session.queue.pop_front()?;
    game.sessions.running_line = number;
    if matches!(queued, Queued::Typed(_)) {
        game.effects.push(Effect::LineTaken(connection));
    }
    Some(queued)
}

impl Session {
    /// A second's worth may come in one burst. A rate of 0 is no limit.
    fn take_turn(&mut self, now: WallTime, per_second: u32) -> bool {
        let (rate, (spent, counted_at)) = (u64::from(per_second), self.spent);
        let spent = spent.saturating_sub(now.millis_since(counted_at).saturating_mul(rate));
        let allowed = spent + 1000 <= rate * 1000;
        self.spent = (if allowed { spent + 1000 } else { spent }, now);
        allowed || rate == 0
    }
}

pub fn send_prompts(game: &mut Game) {
    while let Some(connection) = game.sessions.owed_prompts.pop() {
        send_prompt(game, connection);
    }
}

fn send_prompt(game: &mut Game, connection: ConnectionId) {
    let Some(session) = game.sessions.all.get_mut(&connection) else { return };
    if std::mem::take(&mut session.owed_prompt) && session.waiting == 0 && !game.saving.is_stopping() {
        prompt::send(game, connection);
    }
}
