//! Everything between a connection and a command: logging in and out, prompts, and the queue of typed lines.
//!
//! Each connection's lines run in order, one to a turn. The server decides whose turn it is.

pub mod answers;
pub mod archetypes;
mod attacks;
pub mod clients;
pub mod deletion;
mod history;
pub mod idling;
mod input;
pub mod items;
mod login;
pub mod names;
mod newcomers;
pub mod password;
pub mod presence;
pub mod prompt;
pub mod recovery;
pub mod resume;
pub mod starting;
mod state;
pub mod throttle;
pub mod tokens;

use crate::game::core::dialog::Dialog;
use crate::game::core::feature::{RecordKind, StateKind};
use crate::game::core::sessions::{Line, QueuedLine, Session, ask, close, disconnect};
use crate::game::core::{Effect, Feature, Game, Happening, Request};
use crate::game::engine::senses::map::AreaLayouts;
use crate::game::staff::bans::{self, AtTheDoor};
use crate::game::{commands, scripts};
use crate::text::{Arrival, ConnectionId, Input, Seat, Style};

/// Lines for the text editor may come this many times faster than commands, since they are often pasted.
const EDITOR_RATE_FACTOR: u32 = 20;

pub const FEATURE: Feature = Feature {
    name: "sessions",
    states: &[StateKind::of::<throttle::Throttle>(), StateKind::of::<AreaLayouts>()],
    records: &[RecordKind::of::<newcomers::Newcomer>()],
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
        Happening::Renamed { new, .. } => {
            if let Some(me) = game.online(new) {
                state::send_all(game, me);
            }
        }
        Happening::HourStruck(0) => {
            newcomers::forget_old(game);
            starting::forget_old(game);
        }
        Happening::Regenerated(me) => state::send(game, me),
        Happening::Killed { fighters, .. } => {
            for &fighter in fighters {
                attacks::drop_waiting(game, fighter);
            }
        }
        Happening::Reloaded => {
            *game.states.get_mut::<AreaLayouts>() = AreaLayouts::default();
            state::forget_all(game);
        }
        _ => {}
    }
}

pub fn connect(game: &mut Game, connection: ConnectionId, arrival: Arrival) {
    if game.saving.is_stopping() {
        close(game, connection, "The game is shutting down. Please try again later.");
        return;
    }
    let session = Session::new(arrival.address, arrival.transport, game.wall);
    game.sessions.all.insert(connection, session);
    game.sessions.arrivals.push_back((game.wall, connection));
    match arrival.seat {
        Some(seat) => resume_after_copyover(game, connection, seat),
        None => match bans::at_the_door(game, arrival.address) {
            None => login::greet(game, connection),
            Some(AtTheDoor::StaffOnly(why)) => game.send(connection, why),
            Some(AtTheDoor::TurnedAway(why)) => {
                tracing::info!(address = %arrival.address, why, "turned away");
                close(game, connection, why);
            }
        },
    }
}

fn resume_after_copyover(game: &mut Game, connection: ConnectionId, seat: Seat) {
    if seat.has_lost_input {
        game.send(connection, Style::Notice.on("What you typed last was not carried out. Please type it again."));
    }
    match seat.player {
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

/// Queues a line that has just arrived.
pub fn receive(game: &mut Game, connection: ConnectionId, typed: Input) {
    let Some(session) = game.sessions.all.get_mut(&connection) else { return };
    if session.dialog.is_none() && typed.line.trim() == "--" {
        input::cancel_queue(game, connection);
        return;
    }
    let player = session.character.filter(|&me| session.dialog.is_none() && game.world[me].ready_at > game.world.now);
    let is_reflex = player.is_some_and(|me| commands::is_a_reflex(game, me, &typed.line));
    game.sessions.lines_received += 1;
    let queued = QueuedLine { number: game.sessions.lines_received, line: Line::Typed(typed) };
    let session = game.sessions.of(connection);
    if is_reflex {
        session.queue.push_front(queued);
        session.reflexes += 1;
    } else {
        session.queue.push_back(queued);
    }
    game.sessions.ready.insert(connection);
}

pub fn pulse(game: &mut Game) {
    game.sessions.ready.append(&mut game.sessions.stalled);
    close_slow_logins(game);
}

fn close_slow_logins(game: &mut Game) {
    let allowed_ms = u64::from(game.settings.limits.login_seconds) * 1000;
    while let Some(&(arrived_at, connection)) = game.sessions.arrivals.front() {
        if game.wall.millis_since(arrived_at) < allowed_ms {
            break;
        }
        game.sessions.arrivals.pop_front();
        let Some(session) = game.sessions.all.get(&connection) else { continue };
        let is_logging_in = session.character.is_none() && session.dialog.is_some();
        if is_logging_in {
            close(game, connection, "You took too long to log in. Connect again when you are ready.");
        }
    }
}

/// Runs the connection's next line, if it may run now.
pub fn take_turn(game: &mut Game, connection: ConnectionId) {
    if let Some(line) = next_line(game, connection) {
        game.sessions.owe_prompt(connection);
        let finished = game.guarded(|game| input::run(game, connection, line));
        if !finished {
            game.send(connection, Style::Bad.on("That command ran into a bug, which has been logged."));
        }
        scripts::run_queued(game);
        game.sessions.ready.insert(connection);
    }
    send_prompt(game, connection);
}

/// Asks the server for a turn for each connection that may now have something to do.
pub fn ask_for_turns(game: &mut Game) {
    while let Some(connection) = game.sessions.ready.pop_first() {
        if game.sessions.has_work(connection) {
            game.effects.push(Effect::WantsTurn(connection));
        }
    }
}

/// Takes the next line from the queue, if it may run now.
fn next_line(game: &mut Game, connection: ConnectionId) -> Option<Line> {
    let session = game.sessions.all.get_mut(&connection)?;
    if session.waiting > 0 || game.saving.is_stopping() {
        return None;
    }
    if session.queue.is_empty() {
        if session.input_ended {
            game.effects.push(Effect::Close(connection));
            disconnect(game, connection);
        }
        return None;
    }

    let is_lagged = session.character.is_some_and(|id| game.world[id].ready_at > game.world.now);
    let mut rate = game.settings.limits.commands_per_second;
    if let Some(Dialog::Editing(_)) = session.dialog {
        rate = rate.saturating_mul(EDITOR_RATE_FACTOR);
    }
    if (is_lagged && session.reflexes == 0) || !session.rate_limit.allow(game.wall, rate) {
        game.sessions.stalled.insert(connection);
        return None;
    }

    let QueuedLine { number, line } = session.queue.pop_front()?;
    session.reflexes = session.reflexes.saturating_sub(1);
    game.sessions.running_line = number;
    if line.is_typed() {
        game.effects.push(Effect::LineTaken(connection));
    }
    Some(line)
}

pub fn send_prompts(game: &mut Game) {
    while let Some(connection) = game.sessions.owed_prompts.pop() {
        // A line that has been typed ahead is not asked for. Its turn ends with a prompt.
        let has_turn_coming = game.sessions.ready.contains(&connection) && game.sessions.has_work(connection);
        if !has_turn_coming {
            send_prompt(game, connection);
        }
    }
}

fn send_prompt(game: &mut Game, connection: ConnectionId) {
    let Some(session) = game.sessions.all.get_mut(&connection) else { return };
    let was_owed = std::mem::take(&mut session.owed_prompt);
    if was_owed && session.waiting == 0 && !game.saving.is_stopping() {
        prompt::send(game, connection);
    }
}
