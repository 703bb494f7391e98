//! The login dialog, from the first prompt to a body in the world.

use std::net::IpAddr;

use super::clients::{self, ListingForm};
use super::presence::{self, Entry};
use super::recovery;
use super::{names, newcomers, password};
use crate::game::core::dialog::{Dialog, PasswordCheck, PendingLogin, Purpose};
use crate::game::core::players::{self, Stored};
use crate::game::core::sessions::{self, ask};
use crate::game::core::{Game, Request};
use crate::game::staff::bans;
use crate::record::PlayerRecord;
use crate::rules::PlayerName;
use crate::text::{ConnectionId, Markup, Style, Text, fill_with, words};
use crate::world::sections::Summary;
use crate::world::{CharId, Player};

/// What a name has turned out to belong to.
pub(super) enum Found {
    Playing(CharId),
    Offline(Box<PlayerRecord>),
    New,
}

/// What a login to an existing character is checked against.
pub(super) struct Credentials {
    pub hash: String,
    last_address: Option<IpAddr>,
    /// The digests of the recovery codes.
    codes: Vec<String>,
}

impl Found {
    pub fn credentials(&self, game: &Game) -> Option<Credentials> {
        match self {
            Found::Playing(id) => {
                let player = game.world[*id].player()?;
                Some(Credentials {
                    hash: player.password_hash.clone(),
                    last_address: player.last_address,
                    codes: recovery::digests_of(player),
                })
            }
            Found::Offline(record) => {
                let last_address = Summary::of(record).ok().and_then(|summary| summary.last_address);
                Some(Credentials {
                    hash: record.password_hash.clone(),
                    last_address,
                    codes: recovery::digests_in(record),
                })
            }
            Found::New => None,
        }
    }
}

pub fn greet(game: &mut Game, connection: ConnectionId) {
    // The name is text, even if it has a brace in it.
    let name = game.settings.name.replace('{', "{{");
    let banner = fill_with(game.world.rules().greeting.source(), |key| (key == "name").then(|| name.clone()));
    let title = Text::from("\n").and(Markup::new(&banner).styled(Style::Heading)).and("\n\n");
    let tls = &game.settings.tls;
    let tls_note = if tls.certificate.is_some() { format!(" TLS is on port {}.", tls.port) } else { String::new() };
    let aside = Style::Faint.on(format!("  With a screen reader, type 'screenreader' first.{tls_note}\n"));
    game.send(connection, title.and("  Give your character's name, or think up a new one.\n").and(aside));
}

/// Takes what is typed at the name prompt.
pub fn take_name(game: &mut Game, connection: ConnectionId, typed: &str) -> Option<Dialog> {
    if typed.is_empty() {
        return Some(Dialog::Name);
    }
    if typed == "MSSP-REQUEST" {
        clients::send_listing(game, connection, ListingForm::PlainText);
        return Some(Dialog::Name);
    }
    if typed.replace(' ', "").eq_ignore_ascii_case("screenreader") {
        clients::use_screen_reader(game, connection);
        game.send(connection, "Screen reader mode is on, and will be saved with your character.");
        return Some(Dialog::Name);
    }
    let Some(name) = PlayerName::parse(typed) else {
        game.send(connection, names::RULE);
        return Some(Dialog::Name);
    };
    ask(game, connection, Request::Player(name.clone()));
    Some(Dialog::LookUp(name))
}

/// Finds the character of that name. What is in memory is newer than what the store had.
///
/// A damaged record or a name that is withheld is reported, and gives `None`.
pub(super) fn find_character(
    game: &mut Game,
    connection: ConnectionId,
    name: &PlayerName,
    stored: Stored,
) -> Option<Found> {
    if let Some(why) = game.why_withheld(name) {
        game.send(connection, why);
        return None;
    }
    if let Some(id) = game.world.player_named(name) {
        return Some(Found::Playing(id));
    }
    match players::latest_record(game, name, stored) {
        Ok(Some(record)) => Some(Found::Offline(record)),
        Ok(None) => Some(Found::New),
        Err(damage) => {
            let mut state = "is damaged";
            let mut advice = "Ask an admin to restore it from a backup.";
            if damage.is_newer() {
                state = "cannot be read";
                advice = "Ask an admin to upgrade the server.";
            }
            tracing::error!(%name, %damage, "a player's record {state}; it is kept as it is");
            let news = format!("The saved record of {name} {state}: {damage}. It has been kept as it is.");
            game.tell_staff(Style::Bad.on(&news));
            game.send(connection, format!("{news} {advice}"));
            None
        }
    }
}

/// Hangs up on whoever is banned, and returns whether it did.
pub(super) fn close_if_banned(game: &mut Game, connection: ConnectionId, name: &PlayerName, found: &Found) -> bool {
    let address = game.sessions.of(connection).address;
    let is_new = matches!(found, Found::New);
    let Some(why) = bans::refusal_for(game, name, Some(address), is_new) else { return false };
    tracing::info!(%name, %address, why, "turned away");
    sessions::close(game, connection, why);
    true
}

/// Puts back a player who stayed connected through a copyover. No password is asked for.
pub fn enter_after_copyover(
    game: &mut Game,
    connection: ConnectionId,
    name: PlayerName,
    stored: Stored,
) -> Option<Dialog> {
    let Some(Found::Offline(record)) = find_character(game, connection, &name, stored) else {
        return Some(Dialog::Name);
    };
    presence::restore(game, connection, *record, Entry::Copyover);
    None
}

/// Takes the store's answer for a name, and goes on to its password or offers to create it.
pub fn looked_up(game: &mut Game, connection: ConnectionId, name: PlayerName, stored: Stored) -> Option<Dialog> {
    let session = game.sessions.of(connection);
    let address = session.address;
    let offered_password = session.offered_password.take();

    let found = find_character(game, connection, &name, stored);
    // A character that has such a name from another server, or from before the game had that word, can still log in.
    if matches!(found, Some(Found::New))
        && offered_password.is_none()
        && let Some(objection) = names::objection_to(game, &name).or_else(|| newcomers::objection_to(game, address))
    {
        game.send(connection, objection);
        return Some(Dialog::Name);
    }
    if let Some(found) = &found
        && close_if_banned(game, connection, &name, found)
    {
        return None;
    }
    let Some(credentials) = found.as_ref().and_then(|found| found.credentials(game)) else {
        if offered_password.is_some() {
            let advice = "There is no such character. Type the name to make one.";
            clients::answer_credentials(game, connection, Err(advice));
            return Some(Dialog::Name);
        }
        let is_damaged = found.is_none();
        return Some(if is_damaged { Dialog::Name } else { Dialog::Create(name) });
    };

    let check = PasswordCheck {
        purpose: Purpose::Login(name),
        hash: credentials.hash,
        codes: credentials.codes,
        failures: 0,
        is_automatic: offered_password.is_some(),
        // Behind a web proxy everyone comes from loopback, so that proves nothing.
        is_at_home: credentials.last_address == Some(address) && !address.is_loopback(),
    };
    match offered_password {
        Some(offered) => password::verify(game, connection, check, offered),
        None => Some(Dialog::Password(check)),
    }
}

/// Takes the answer to whether a new character is to be created.
pub fn confirm_new_name(game: &mut Game, connection: ConnectionId, name: PlayerName, typed: &str) -> Option<Dialog> {
    let means = |answer| !typed.is_empty() && words::starts_with(answer, typed);
    if means("yes") {
        game.send(connection, "Choose a password of 8 characters or more that you use nowhere else.");
        Some(Dialog::NewPassword(Purpose::Login(name)))
    } else if means("no") {
        Some(Dialog::Name)
    } else {
        game.send(connection, "Please answer y or n.");
        Some(Dialog::Create(name))
    }
}

pub fn begin_entering(game: &mut Game, connection: ConnectionId, pending: PendingLogin) -> Option<Dialog> {
    ask(game, connection, Request::Player(pending.name.clone()));
    Some(Dialog::Entering(pending))
}

/// Takes the record that has been read once more, and lets the player in unless it has changed meanwhile.
pub fn enter(game: &mut Game, connection: ConnectionId, pending: PendingLogin, stored: Stored) -> Option<Dialog> {
    let PendingLogin { name, hash, new_as, recovery_code } = pending;
    let Some(found) = find_character(game, connection, &name, stored) else { return Some(Dialog::Name) };
    if close_if_banned(game, connection, &name, &found) {
        return None;
    }

    if let Some((class, race)) = new_as {
        if !matches!(found, Found::New) {
            return start_again(game, connection, "Someone has just taken that name.");
        }
        let address = game.sessions.of(connection).address;
        if let Some(objection) = newcomers::objection_to(game, address) {
            game.send(connection, objection);
            return Some(Dialog::Name);
        }
        let mut player = Player::new(name, hash, class, game.wall);
        player.race = race;
        presence::create(game, connection, player);
        return None;
    }

    if let Some(digest) = recovery_code {
        return enter_by_code(game, connection, found, hash, &digest);
    }
    let is_same_password = found.credentials(game).is_some_and(|current| current.hash == hash);
    match found {
        Found::Playing(id) if is_same_password => presence::take_over(game, connection, id),
        Found::Offline(record) if is_same_password => presence::restore(game, connection, *record, Entry::Login),
        _ => return start_again(game, connection, "That password has just changed."),
    }
    None
}

/// Lets in a player who has given a recovery code and a new password, unless the code has been used meanwhile.
fn enter_by_code(
    game: &mut Game,
    connection: ConnectionId,
    found: Found,
    hash: String,
    digest: &str,
) -> Option<Dialog> {
    let is_unused = found.credentials(game).is_some_and(|current| current.codes.iter().any(|code| code == digest));
    match found {
        Found::Playing(id) if is_unused => {
            game.world.player_mut(id)?.password_hash = hash;
            presence::take_over(game, connection, id);
        }
        Found::Offline(mut record) if is_unused => {
            record.password_hash = hash;
            presence::restore(game, connection, *record, Entry::Login);
        }
        _ => return start_again(game, connection, "That code has just been used or replaced."),
    }
    let me = game.sessions.of(connection).character?;
    recovery::use_up(game, me, digest);
    None
}

fn start_again(game: &mut Game, connection: ConnectionId, why: &str) -> Option<Dialog> {
    game.send(connection, format!("{why} Please start again."));
    Some(Dialog::Name)
}
