//! What clients say of themselves, and what listing sites ask.

use super::{login, state};
use crate::game::core::Game;
use crate::game::core::dialog::Dialog;
use crate::rules::{Class, Named, Skill};
use crate::text::update::{Login, Update};
use crate::text::{ConnectionId, Display, Notice, Output};
use crate::world::Switch;

pub fn notice(game: &mut Game, connection: ConnectionId, notice: Notice) {
    let Some(session) = game.sessions.all.get_mut(&connection) else { return };
    match notice {
        Notice::Resized(window) => session.window = window,
        Notice::HasScreenReader => use_screen_reader(game, connection),
        Notice::WantsListing => send_listing(game, connection, false),
        Notice::Subscribed => {
            session.is_subscribed = true;
            session.character.into_iter().for_each(|me| state::send_all(game, me));
        }
        Notice::Credentials { account, password }
            if matches!(session.dialog, Some(Dialog::Name)) && !password.0.is_empty() =>
        {
            session.offered_password = Some(password);
            let next = login::name(game, connection, account.trim());
            if matches!(next, Some(Dialog::Name)) {
                answer_credentials(game, connection, Err("That is no character's name."));
            }
            game.sessions.of(connection).dialog = next;
        }
        Notice::Credentials { .. } => {}
    }
}

pub fn answer_credentials(game: &mut Game, connection: ConnectionId, result: Result<(), &str>) {
    game.sessions.of(connection).offered_password = None;
    game.send(connection, Update::Login(Login { success: result.is_ok(), message: result.err().unwrap_or("").into() }));
}

/// Before login it is kept for the character that logs in.
pub fn use_screen_reader(game: &mut Game, connection: ConnectionId) {
    let session = game.sessions.of(connection);
    session.has_screen_reader = true;
    let display = session.character.and_then(|me| game.world.player_mut(me)).map(|player| {
        player.preferences.switches |= Switch::Screenreader;
        player.preferences.display()
    });
    game.send_quietly(
        connection,
        Output::Display(display.unwrap_or(Display { screen_reader: true, ..Display::default() })),
    );
}

pub fn send_listing(game: &mut Game, connection: ConnectionId, is_plain: bool) {
    let (settings, atlas) = (&game.settings, &game.world.atlas);
    let tls_port = settings.tls.certificate.as_ref().map_or(String::new(), |_| settings.tls.port.to_string());
    let words = [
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
        ("PLAYERS", game.world.players().count()),
        ("UPTIME", game.started.map_or(0, |started| started.0 as usize / 1000)),
        ("PORT", settings.port.into()),
        ("AREAS", atlas.zones.len()),
        ("ROOMS", atlas.rooms.len()),
        ("MOBILES", atlas.mobiles.len()),
        ("OBJECTS", atlas.objects.len()),
        ("HELPFILES", atlas.help.len()),
        ("CLASSES", Class::ALL.len()),
        ("LEVELS", settings.game.level_cap as usize),
        ("SKILLS", Skill::ALL.len() + atlas.powers.len()),
    ];
    let abilities =
        ["ANSI", "UTF-8", "XTERM 256 COLORS", "XTERM TRUE COLORS", "GMCP", "MSDP", "MCCP"].map(|name| (name, 1));
    let words = words.into_iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| (name, value.to_owned()));
    let facts =
        words.chain(counts.into_iter().chain(abilities).map(|(name, count)| (name, count.to_string()))).collect();
    game.send_quietly(connection, Output::Listing { facts, is_plain });
}
