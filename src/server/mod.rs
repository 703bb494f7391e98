//! Joins the sockets, the game and the store, which know nothing of each other.

mod passwords;
mod ports;
pub mod sandbox;
mod switchboard;
mod workers;

use std::time::Duration;

use rand::Rng;

use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::mpsc;

use switchboard::Switchboard;
use workers::Workers;

use crate::area::Loaded;
use crate::area::jobs::Library;
use crate::game::{Ending, Game};
use crate::net::{self, Lobby};
use crate::settings::Settings;
use crate::store::Store;

/// Runs until it is told to stop. `announce` gets the lines that scripts wait for.
pub fn serve(
    settings: &Settings,
    library: &Library,
    load: &dyn Fn() -> Result<Loaded, String>,
    announce: &dyn Fn(&str),
) -> Result<(), String> {
    // The game and the sockets share one thread: handing each line to another costs more than running it.
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(|error| error.to_string())?;
    runtime.block_on(async {
        let listen_for = |kind| signal(kind).map_err(|error| format!("cannot listen for signals: {error}"));
        let signals = [listen_for(SignalKind::interrupt())?, listen_for(SignalKind::terminate())?];
        let mut store = Store::open(&settings.data).map_err(|error| error.to_string())?;
        let (reports, incoming) = mpsc::unbounded_channel();
        let (lobby, mut settings) = (Lobby::new(settings, reports)?, settings.clone());
        let listeners = ports::open(&mut settings)?;
        let settings = &settings;
        let mut game = start_game(settings, load()?, &mut store, announce)?;
        let mut accepting = tokio::task::JoinSet::new();
        for (port, listener) in listeners {
            announce(&format!("{port} listening on {}", listener.local_addr().map_err(|error| error.to_string())?));
            accepting.spawn(net::accept(listener, port, lobby.clone()));
        }
        announce(&ports::invitation(settings));
        let mut switchboard = Switchboard::new(incoming, signals, Duration::from_millis(settings.pulse_ms.into()));
        let ending = loop {
            let mut workers = Workers::start(store, settings, library.clone().into());
            let ending = switchboard.run(&mut game, &mut workers).await;
            store = workers.finish()?;
            match ending {
                Ending::Unsound => game = start_game(settings, load()?, &mut store, announce)?,
                Ending::Saved => break Ok(()),
                Ending::Unsaved => break Err("stopped, but the last changes could not be saved".into()),
            }
        };
        accepting.abort_all();
        switchboard.say_goodbyes().await;
        tracing::info!("stopped");
        ending
    })
}

fn start_game(settings: &Settings, loaded: Loaded, store: &mut Store, announce: &dyn Fn(&str)) -> Result<Game, String> {
    let saved = store
        .boot()
        .map_err(|error| format!("{error}. If {} is damaged, put a backup in its place", settings.data.display()))?;
    let claim_code = (!saved.has_staff).then(claim_code);
    let game =
        Game::new(loaded, saved, settings.clone(), settings.seed.unwrap_or_else(rand::random), claim_code.clone())?;
    if let Some(code) = claim_code {
        announce(&format!("This game has no owner yet. To become it, log in and type: claim {code}"));
    }
    Ok(game)
}

/// Never from the game's seed, which may be known. Letters that look like digits are left out.
fn claim_code() -> String {
    const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
    (0..12).map(|_| char::from(ALPHABET[rand::rng().random_range(0..ALPHABET.len())])).collect()
}
