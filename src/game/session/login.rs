//! From the first prompt to a body in the world.

use super::{clients, presence};
use crate::game::core::dialog::{Challenge, Claimant, Dialog, Purpose};
use crate::game::core::players::{self, Stored};
use crate::game::core::sessions::{self, ask};
use crate::game::core::{Game, Request};
use crate::record::PlayerRecord;
use crate::rules::{Class, Direction, Named, PlayerName};
use crate::text::{ConnectionId, Style, Table, words};
use crate::world::sections::Summary;
use crate::world::{CharId, Player};

/// Words that commands take in place of a player's name.
const RESERVED: &str = "all self someone somebody nobody something you the from into with yes more off none gold coin \
    coins corpse room obj mob accept add remove offer deal cancel decline show hide list search followers read delete player char";

/// Where the latest state of a character is.
enum Known {
    Playing(CharId),
    Away(Box<PlayerRecord>),
    New,
}

pub fn greet(game: &mut Game, connection: ConnectionId) {
    let title = Style::Heading.on(format!("\n  {}\n\n", game.settings.name));
    let tls = game
        .settings
        .tls
        .certificate
        .as_ref()
        .map_or(String::new(), |_| format!(" TLS is on port {}.", game.settings.tls.port));
    let aside = Style::Faint.on(format!("  With a screen reader, type 'screenreader' first.{tls}\n"));
    game.send(connection, title.and("  Give your character's name, or think up a new one.\n").and(aside));
}

pub fn name(game: &mut Game, connection: ConnectionId, typed: &str) -> Option<Dialog> {
    let is_reserved =
        RESERVED.split(' ').any(|word| word.eq_ignore_ascii_case(typed)) || Direction::from_name(typed).is_some();
    match PlayerName::parse(typed) {
        _ if typed.is_empty() => {}
        _ if typed == "MSSP-REQUEST" => clients::send_listing(game, connection, true),
        _ if typed.replace(' ', "").eq_ignore_ascii_case("screenreader") => {
            clients::use_screen_reader(game, connection);
            game.send(connection, "Screen reader mode is on, and will be saved with your character.");
        }
        None => game.send(connection, "A name is 3 to 16 letters from A to Z, and nothing else. Try another."),
        Some(name) if is_reserved => {
            game.send(connection, format!("Commands use the word '{name}'. Try another name."))
        }
        Some(name) => {
            ask(game, connection, Request::Player(name.clone()));
            return Some(Dialog::LookUp(name));
        }
    }
    Some(Dialog::Name)
}

/// What is in memory is newer than what the store had. `None` for a damaged record, which is reported.
fn latest(game: &mut Game, connection: ConnectionId, name: &PlayerName, stored: Stored) -> Option<Known> {
    if let Some(id) = game.world.player_named(name) {
        return Some(Known::Playing(id));
    }
    match players::latest_record(game, name, stored) {
        Ok(record) => Some(record.map_or(Known::New, Known::Away)),
        Err(damage) => {
            tracing::error!(%name, %damage, "a player's record is damaged; it is kept as it is");
            let news = format!("The saved record of {name} is damaged: {damage}. It has been kept as it is.");
            game.tell_staff(Style::Bad.on(&news));
            game.send(connection, format!("{news} Ask an admin to restore it from a backup."));
            None
        }
    }
}

impl Known {
    /// The hash of the password, and the address of the last login.
    fn credentials(&self, game: &Game) -> Option<(String, Option<std::net::IpAddr>)> {
        match self {
            Known::Playing(id) => {
                game.world[*id].player().map(|player| (player.password_hash.clone(), player.last_address))
            }
            Known::Away(record) => {
                let last_address = Summary::of(record).ok().and_then(|summary| summary.last_address);
                Some((record.password_hash.clone(), last_address))
            }
            Known::New => None,
        }
    }
}

/// Hangs up on whoever is banned.
fn admit(game: &mut Game, connection: ConnectionId, name: &PlayerName, known: &Known) -> Option<()> {
    let address = game.sessions.of(connection).address;
    let Some(why) = crate::game::staff::bans::objection(game, name, Some(address), matches!(known, Known::New)) else {
        return Some(());
    };
    tracing::info!(%name, %address, why, "turned away");
    sessions::close(game, connection, why);
    None
}

pub fn returned(game: &mut Game, connection: ConnectionId, name: PlayerName, stored: Stored) -> Option<Dialog> {
    let Some(Known::Away(record)) = latest(game, connection, &name, stored) else { return Some(Dialog::Name) };
    presence::restore(game, connection, *record, true);
    None
}

pub fn looked_up(game: &mut Game, connection: ConnectionId, name: PlayerName, stored: Stored) -> Option<Dialog> {
    let offered = game.sessions.of(connection).offered_password.take();
    let (known, address) = (latest(game, connection, &name, stored), game.sessions.of(connection).address);
    known.as_ref().map_or(Some(()), |known| admit(game, connection, &name, known))?;
    // Behind a web proxy everyone comes from loopback, so that proves nothing.
    let challenge = |name, (hash, home), is_automatic| Challenge {
        purpose: Purpose::Login(name),
        hash,
        failures: 0,
        is_automatic,
        is_at_home: home == Some(address) && !address.is_loopback(),
    };
    Some(match (known.map(|known| known.credentials(game)), offered) {
        (Some(Some(hash)), Some(password)) => {
            return crate::game::session::password::check(game, connection, challenge(name, hash, true), password);
        }
        (_, Some(_)) => {
            clients::answer_credentials(
                game,
                connection,
                Err("There is no such character. Type the name to make one."),
            );
            Dialog::Name
        }
        (None, _) => Dialog::Name,
        (Some(None), _) => Dialog::Create(name),
        (Some(Some(hash)), _) => Dialog::Password(challenge(name, hash, false)),
    })
}

pub fn confirm(game: &mut Game, connection: ConnectionId, name: PlayerName, typed: &str) -> Option<Dialog> {
    let means = |answer| !typed.is_empty() && words::starts_with(answer, typed);
    Some(if means("yes") {
        game.send(connection, "Choose a password of 8 characters or more that you use nowhere else.");
        Dialog::NewPassword(Purpose::Login(name))
    } else if means("no") {
        Dialog::Name
    } else {
        game.send(connection, "Please answer y or n.");
        Dialog::Create(name)
    })
}

pub fn offer_classes(game: &mut Game, connection: ConnectionId) {
    let mut classes = Table::new(&[]);
    classes.row(["  warrior", "the most hit points; kicks, bashes and rescues; the simplest start"]);
    classes.row(["  thief", "hard to hit; backstabs, sneaks, steals and picks locks"]);
    classes.row(["  cleric", "heals and blesses, and smites with holy or dark power"]);
    classes.row(["  mage", "frail, with the strongest spells of fire, water, earth and wind"]);
    game.send(connection, "");
    game.send(connection, classes);
}

pub fn class(game: &mut Game, connection: ConnectionId, name: PlayerName, hash: String, typed: &str) -> Option<Dialog> {
    let Some(class) = Class::from_prefix(typed) else {
        game.send(connection, "Type one of the four, or its first letter.");
        return Some(Dialog::Class(name, hash));
    };
    begin_entering(game, connection, Claimant { name, hash, new_as: Some(class) })
}

pub fn begin_entering(game: &mut Game, connection: ConnectionId, claimant: Claimant) -> Option<Dialog> {
    ask(game, connection, Request::Player(claimant.name.clone()));
    Some(Dialog::Entering(claimant))
}

pub fn enter(game: &mut Game, connection: ConnectionId, claimant: Claimant, stored: Stored) -> Option<Dialog> {
    let Claimant { name, hash, new_as } = claimant;
    let Some(known) = latest(game, connection, &name, stored) else { return Some(Dialog::Name) };
    admit(game, connection, &name, &known)?;
    let is_proven = known.credentials(game).is_some_and(|(current, _)| current == hash);
    match (known, new_as) {
        (Known::New, Some(class)) => presence::create(game, connection, Player::new(name, hash, class, game.wall)),
        (Known::Playing(id), None) if is_proven => presence::take_over(game, connection, id),
        (Known::Away(record), None) if is_proven => presence::restore(game, connection, *record, false),
        _ => {
            let why =
                if new_as.is_some() { "Someone has just taken that name." } else { "That password has just changed." };
            game.send(connection, format!("{why} Please start again."));
            return Some(Dialog::Name);
        }
    }
    None
}
