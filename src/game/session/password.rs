//! Checking and choosing passwords, at login and with the `password` command.

use super::archetypes;
use super::throttle::Throttle;
use super::{clients, deletion, login, recovery, tokens};
use crate::game::core::dialog::{Dialog, PasswordCheck, PendingLogin, Purpose};
use crate::game::core::sessions::{ask, close};
use crate::game::core::{Game, Outcome, Request, saving};
use crate::text::{ConnectionId, Secret, Style, words};
use crate::world::CharId;

const SHORTEST: usize = Secret::SHORTEST;
const MAX_FAILURES: u32 = 3;

/// The `password` command.
pub fn change(game: &mut Game, me: CharId, typed_openly: Option<&str>) -> Outcome {
    if typed_openly.is_some() {
        // The line may hold a password, so it is not kept for `!`.
        if let Some(connection) = game.link_of(me) {
            game.sessions.of(connection).history.pop_front();
        }
        refuse!("Type 'password' on its own. You will be asked for the rest, and it will not show.");
    }
    ask_for_current(game, me, Purpose::Change)
}

/// A password from another server is only as safe as that server's files, and may have been short.
pub(super) fn urge_change_if_old(game: &mut Game, me: CharId) {
    if game.player(me).is_ok_and(|player| Secret::is_hash_of_an_old_one(&player.password_hash)) {
        let advice = "Your password came with you from the old game, which kept it less safely. \
                      Please type 'password' to choose a new one.\n";
        game.tell(me, Style::Notice.on(advice));
    }
}

/// Asks someone who is playing for their password.
pub(super) fn ask_for_current(game: &mut Game, me: CharId, purpose: Purpose) -> Outcome {
    let hash = game.player(me)?.password_hash.clone();
    let check = PasswordCheck { purpose, hash, codes: Vec::new(), failures: 0, is_automatic: false, is_at_home: true };
    let connection = game.link_of(me).ok_or("You need a connection for that.")?;
    game.sessions.of(connection).dialog = Some(Dialog::Password(check));
    game.reply(me, "Press Enter on an empty line to give up.")
}

fn give_up(game: &mut Game, connection: ConnectionId, purpose: Purpose) -> Option<Dialog> {
    match purpose {
        Purpose::Login(_) | Purpose::Recover { .. } => return Some(Dialog::Name),
        Purpose::Change => game.send(connection, "Your password is unchanged."),
        Purpose::MakeCodes => game.send(connection, "No codes are made."),
        Purpose::Delete => game.send(connection, "Nothing is deleted."),
    }
    None
}

/// Sends a password off to be verified, unless there have been too many guesses.
pub(super) fn verify(
    game: &mut Game,
    connection: ConnectionId,
    check: PasswordCheck,
    password: Secret,
) -> Option<Dialog> {
    if password.0.is_empty() {
        return give_up(game, connection, check.purpose);
    }
    let throttled_name = match &check.purpose {
        Purpose::Login(name) if !check.is_at_home => Some(name),
        _ => None,
    };
    let address = game.sessions.of(connection).address;
    if let Err(seconds) = game.states.get_mut::<Throttle>().allow(throttled_name, address, game.wall) {
        let wait = words::count(seconds, "second");
        let advice = format!("There have been too many wrong passwords. Try again in {wait}.");
        if check.is_automatic {
            clients::answer_credentials(game, connection, Err(&advice));
        }
        game.send(connection, advice);
        return Some(Dialog::Password(PasswordCheck { is_automatic: false, ..check }));
    }
    if let Purpose::Login(name) = &check.purpose
        && let Some(digest) = recovery::digest(&password).filter(|digest| check.codes.contains(digest))
        && !check.is_automatic
    {
        game.send(connection, format!("That is a good code. Choose a new password of {SHORTEST} characters or more."));
        return Some(Dialog::NewPassword(Purpose::Recover { name: name.clone(), digest }));
    }
    ask(game, connection, Request::Verify { password, hash: check.hash.clone() });
    Some(Dialog::Password(check))
}

/// Takes the result of `verify`.
pub(super) fn verified(
    game: &mut Game,
    connection: ConnectionId,
    check: PasswordCheck,
    is_right: bool,
) -> Option<Dialog> {
    if is_right { accept(game, connection, check) } else { reject(game, connection, check) }
}

fn accept(game: &mut Game, connection: ConnectionId, check: PasswordCheck) -> Option<Dialog> {
    if check.is_automatic {
        clients::answer_credentials(game, connection, Ok(()));
    }
    match check.purpose {
        Purpose::Login(name) => {
            game.states.get_mut::<Throttle>().forgive(&name);
            login::begin_entering(
                game,
                connection,
                PendingLogin { name, hash: check.hash, new_as: None, recovery_code: None },
            )
        }
        purpose @ (Purpose::Change | Purpose::Recover { .. }) => Some(Dialog::NewPassword(purpose)),
        Purpose::MakeCodes => {
            let me = game.sessions.of(connection).character?;
            let outcome = recovery::make_codes(game, me);
            game.report(me, outcome);
            None
        }
        Purpose::Delete => {
            let me = game.sessions.of(connection).character?;
            let outcome = deletion::carry_out(game, me);
            game.report(me, outcome);
            None
        }
    }
}

fn reject(game: &mut Game, connection: ConnectionId, check: PasswordCheck) -> Option<Dialog> {
    let address = game.sessions.of(connection).address;
    if game.settings.limits.per_address > 0 {
        game.states.get_mut::<Throttle>().count_failure(address, game.wall);
    }
    if check.is_automatic {
        clients::answer_credentials(game, connection, Err("Wrong password."));
    }
    let Purpose::Login(name) = &check.purpose else {
        game.send(connection, "Wrong password.");
        return give_up(game, connection, check.purpose);
    };

    tracing::warn!(%name, %address, "wrong password");
    let failures = check.failures + 1;
    if failures >= MAX_FAILURES {
        close(game, connection, "Wrong password, three times. Connect again to retry.");
        return None;
    }
    game.send(connection, "Wrong password. Try again, or press Enter to give another name.");
    if failures == 1 {
        game.send(connection, Style::Faint.on("If you have made recovery codes, one of them will do in its place."));
    }
    Some(Dialog::Password(PasswordCheck { failures, is_automatic: false, ..check }))
}

/// Takes a new password, typed for the first time.
pub(super) fn choose(game: &mut Game, connection: ConnectionId, purpose: Purpose, password: Secret) -> Option<Dialog> {
    if password.0.is_empty() && matches!(purpose, Purpose::Change | Purpose::Recover { .. }) {
        return give_up(game, connection, purpose);
    }
    if password.0.chars().count() < SHORTEST {
        game.send(connection, format!("That is too short. A password needs at least {SHORTEST} characters."));
        return Some(Dialog::NewPassword(purpose));
    }
    Some(Dialog::RepeatPassword(purpose, password))
}

/// Takes a new password, typed for the second time.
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

/// Takes the hash of a new password.
pub(super) fn hashed(game: &mut Game, connection: ConnectionId, purpose: Purpose, hash: String) -> Option<Dialog> {
    if let Purpose::Login(name) = purpose {
        return archetypes::begin(game, connection, name, hash);
    }
    if let Purpose::Recover { name, digest } = purpose {
        game.states.get_mut::<Throttle>().forgive(&name);
        return login::begin_entering(
            game,
            connection,
            PendingLogin { name, hash, new_as: None, recovery_code: Some(digest) },
        );
    }
    let me = game.sessions.of(connection).character?;
    game.world.player_mut(me)?.password_hash = hash;
    tokens::note_password(game, me);
    // Whoever knew the old password could have made codes with it.
    let codes =
        if recovery::cancel_codes(game, me) { " Your recovery codes are void; 'recovery' makes new ones." } else { "" };
    saving::confirm(game, me, format!("Your password is changed.{codes}"));
    None
}
