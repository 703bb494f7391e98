//! What clients say of themselves, and what listing sites ask.

use super::{items, login, state};
use crate::game::core::Game;
use crate::game::core::dialog::Dialog;
use crate::game::page;
use crate::text::update::{Login, Update};
use crate::text::{ConnectionId, Display, Notice, Output, Secret};
use crate::world::Switch;

/// What a listing says that the server supports.
const SUPPORTED: [&str; 7] = ["ANSI", "UTF-8", "XTERM 256 COLORS", "XTERM TRUE COLORS", "GMCP", "MSDP", "MCCP"];

/// The form in which a listing site has asked for MSSP.
#[derive(PartialEq)]
pub(super) enum ListingForm {
    TelnetOption,
    PlainText,
}

pub fn notice(game: &mut Game, connection: ConnectionId, notice: Notice) {
    let Some(session) = game.sessions.all.get_mut(&connection) else { return };
    match notice {
        Notice::Resized(window) => session.window = window,
        Notice::HasScreenReader => use_screen_reader(game, connection),
        Notice::TakesLinks => session.takes_links = true,
        Notice::Page(wish) => page::grant(game, connection, wish),
        Notice::WantsListing => send_listing(game, connection, ListingForm::TelnetOption),
        Notice::WantsContents(container) => {
            if let Some(me) = session.character {
                items::send_contents(game, me, container);
            }
        }
        Notice::Subscribed => {
            session.is_subscribed = true;
            if let Some(me) = session.character {
                state::send_all(game, me);
            }
        }
        Notice::Credentials { account, password } => take_credentials(game, connection, &account, password),
    }
}

/// Begins a login that the client makes for its player. It is ignored anywhere but at the name prompt.
fn take_credentials(game: &mut Game, connection: ConnectionId, account: &str, password: Secret) {
    let session = game.sessions.of(connection);
    if !matches!(session.dialog, Some(Dialog::Name)) || password.0.is_empty() {
        return;
    }
    session.offered_password = Some(password);
    let next = login::take_name(game, connection, account.trim());
    if let Some(Dialog::Name) = next {
        answer_credentials(game, connection, Err("That is no character's name."));
    }
    game.sessions.of(connection).dialog = next;
}

/// Tells a client how the login that it made has gone.
pub(super) fn answer_credentials(game: &mut Game, connection: ConnectionId, result: Result<(), &str>) {
    game.sessions.of(connection).offered_password = None;
    let login = Login { success: result.is_ok(), message: result.err().unwrap_or("").into() };
    game.send(connection, Update::Login(login));
}

/// Turns on screen reader mode. Before login, the session remembers it for the character that logs in.
pub(super) fn use_screen_reader(game: &mut Game, connection: ConnectionId) {
    let session = game.sessions.of(connection);
    session.has_screen_reader = true;
    let player = session.character.and_then(|me| game.world.player_mut(me));
    let display = match player {
        Some(player) => {
            player.preferences.switches |= Switch::Screenreader;
            player.preferences.display()
        }
        None => Display { screen_reader: true, ..Display::default() },
    };
    game.send_quietly(connection, Output::Display(display));
}

pub(super) fn send_listing(game: &mut Game, connection: ConnectionId, form: ListingForm) {
    let listing = Output::Listing { facts: listing_facts(game), is_plain: form == ListingForm::PlainText };
    game.send_quietly(connection, listing);
}

/// The MSSP variables, with their values.
fn listing_facts(game: &Game) -> Vec<(&'static str, String)> {
    let settings = &game.settings;
    let atlas = &game.world.atlas;
    let tls_port = if settings.tls.certificate.is_some() { settings.tls.port.to_string() } else { String::new() };
    let texts = [
        ("NAME", settings.name.as_str()),
        ("HOSTNAME", &settings.listing.hostname),
        ("WEBSITE", &settings.listing.website),
        ("CONTACT", &settings.listing.contact),
        ("LANGUAGE", &settings.listing.language),
        ("SSL", &tls_port),
        ("TLS", &tls_port),
        ("CODEBASE", concat!("Mudlark ", env!("CARGO_PKG_VERSION"))),
        ("FAMILY", "DikuMUD"),
        ("CRAWL DELAY", "-1"),
    ];
    let counts = [
        ("PLAYERS", game.world.players().filter(|&id| !game.world[id].is_wizinvis()).count()),
        ("UPTIME", game.started.map_or(0, |started| started.0 as usize / 1000)),
        ("PORT", settings.port.into()),
        ("AREAS", atlas.zones.len()),
        ("ROOMS", atlas.rooms.len()),
        ("MOBILES", atlas.mobiles.len()),
        ("OBJECTS", atlas.objects.len()),
        ("HELPFILES", atlas.help.len()),
        ("CLASSES", atlas.rules.playable_classes().count()),
        ("RACES", atlas.rules.playable_races().count()),
        ("LEVELS", settings.game.level_cap as usize),
        ("SKILLS", atlas.rules.skills.len() + atlas.powers.len()),
    ];

    let mut facts = Vec::new();
    for (name, text) in texts {
        if !text.is_empty() {
            facts.push((name, text.to_owned()));
        }
    }
    for (name, count) in counts {
        facts.push((name, count.to_string()));
    }
    for name in SUPPORTED {
        facts.push((name, "1".to_owned()));
    }
    facts
}
