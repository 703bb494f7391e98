//! Checking and choosing passwords, at login and with the `password` command.

use super::login;
use super::throttle::Throttle;
use crate::game::core::dialog::{Challenge, Claimant, Dialog, Purpose};
use crate::game::core::sessions::{ask, close};
use crate::game::core::{Game, Outcome, Request, saving};
use crate::text::{ConnectionId, Secret};
use crate::world::CharId;

const SHORTEST: usize = Secret::SHORTEST;
const MAX_FAILURES: u32 = 3;

pub fn change(game: &mut Game, me: CharId, typed_openly: Option<&str>) -> Outcome {
    if typed_openly.is_some() {
        game.link_of(me).into_iter().for_each(|connection| game.sessions.of(connection).last_line.clear());
        refuse!("Type 'password' on its own. You will be asked for the rest, and it will not show.");
    }
    challenge(game, me, Purpose::Change)
}

pub(super) fn challenge(game: &mut Game, me: CharId, purpose: Purpose) -> Outcome {
    let challenge = Challenge {
        purpose,
        hash: game.player(me)?.password_hash.clone(),
        failures: 0,
        is_automatic: false,
        is_at_home: true,
    };
    let connection = game.link_of(me).ok_or("You need a connection for that.")?;
    game.sessions.of(connection).dialog = Some(Dialog::Password(challenge));
    game.reply(me, "Press Enter on an empty line to give up.")
}

fn give_up(game: &mut Game, connection: ConnectionId, purpose: Purpose) -> Option<Dialog> {
    if let Purpose::Login(_) = purpose {
        return Some(Dialog::Name);
    }
    game.send(
        connection,
        if matches!(purpose, Purpose::Delete) { "Nothing is deleted." } else { "Your password is unchanged." },
    );
    None
}

pub(super) fn check(
    game: &mut Game,
    connection: ConnectionId,
    challenge: Challenge,
    password: Secret,
) -> Option<Dialog> {
    if password.0.is_empty() {
        return give_up(game, connection, challenge.purpose);
    }
    let name =
        if let Purpose::Login(name) = &challenge.purpose { Some(name).filter(|_| !challenge.is_at_home) } else { None };
    let address = game.sessions.of(connection).address;
    if let Err(seconds) = game.states.get_mut::<Throttle>().allow(name, address, game.wall) {
        let advice = format!(
            "There have been too many wrong passwords. Try again in {}.",
            crate::text::words::count(seconds, "second")
        );
        if challenge.is_automatic {
            crate::game::session::clients::answer_credentials(game, connection, Err(&advice));
        }
        game.send(connection, advice);
        return Some(Dialog::Password(Challenge { is_automatic: false, ..challenge }));
    }
    ask(game, connection, Request::Verify { password, hash: challenge.hash.clone() });
    Some(Dialog::Password(challenge))
}

pub(super) fn checked(
    game: &mut Game,
    connection: ConnectionId,
    challenge: Challenge,
    is_right: bool,
) -> Option<Dialog> {
    let Challenge { purpose, hash, failures, is_automatic, is_at_home } = challenge;
    if !is_right && game.settings.limits.per_address > 0 {
        game.states.get_mut::<Throttle>().blame(game.sessions.of(connection).address, game.wall);
    }
    if is_automatic {
        crate::game::session::clients::answer_credentials(
            game,
            connection,
            if is_right { Ok(()) } else { Err("Wrong password.") },
        );
    }
    match purpose {
        Purpose::Login(name) if is_right => {
            game.states.get_mut::<Throttle>().forgive(&name);
            login::begin_entering(game, connection, Claimant { name, hash, new_as: None })
        }
        Purpose::Change if is_right => Some(Dialog::NewPassword(purpose)),
        Purpose::Delete if is_right => {
            let me = game.sessions.of(connection).character?;
            let outcome = crate::game::session::deletion::carry_out(game, me);
            game.report(me, outcome);
            None
        }
        Purpose::Change | Purpose::Delete => {
            game.send(connection, "Wrong password.");
            give_up(game, connection, purpose)
        }
        Purpose::Login(ref name) => {
            tracing::warn!(%name, address = %game.sessions.of(connection).address, "wrong password");
            if failures + 1 >= MAX_FAILURES {
                close(game, connection, "Wrong password, three times. Connect again to retry.");
                return None;
            }
            game.send(connection, "Wrong password. Try again, or press Enter to give another name.");
            Some(Dialog::Password(Challenge { purpose, hash, failures: failures + 1, is_automatic: false, is_at_home }))
        }
    }
}

pub(super) fn choose(game: &mut Game, connection: ConnectionId, purpose: Purpose, password: Secret) -> Option<Dialog> {
    match password.0.chars().count() {
        0 if matches!(purpose, Purpose::Change) => give_up(game, connection, purpose),
        SHORTEST.. => Some(Dialog::RepeatPassword(purpose, password)),
        _ => {
            game.send(connection, format!("That is too short. A password needs at least {SHORTEST} characters."));
            Some(Dialog::NewPassword(purpose))
        }
    }
}

pub(super) fn repeat(
    game: &mut Game,
    connection: ConnectionId,
    purpose: Purpose,
    first: Secret,
    second: Secret,
) -> Option<Dialog> {
    if first != second {
        game.send(connection, "The two do not match. Choose it again.");
        return Some(Dialog::NewPassword(purpose));
    }
    ask(game, connection, Request::Hash(first));
    Some(Dialog::Hashing(purpose))
}

pub(super) fn hashed(game: &mut Game, connection: ConnectionId, purpose: Purpose, hash: String) -> Option<Dialog> {
    if let Purpose::Login(name) = purpose {
        login::offer_classes(game, connection);
        return Some(Dialog::Class(name, hash));
    }
    let me = game.sessions.of(connection).character?;
    game.world.player_mut(me)?.password_hash = hash;
    saving::confirm(game, me, "Your password is changed.");
    None
}
