//! Joins the sockets, the game and the store, which know nothing of each other.

mod backups;
mod capacity;
mod copyover;
pub mod passwords;
mod ports;
pub mod sandbox;
mod switchboard;
mod workers;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tokio::sync::mpsc;
use tokio::task::JoinSet;

use copyover::{Sockets, Successor};
use switchboard::Switchboard;
use workers::Workers;

use crate::area::Loaded;
use crate::area::jobs::Library;
use crate::game::{Ending, GameLoop};
use crate::metrics::Metrics;
use crate::net::{self, Lobby};
use crate::rules::WallTime;
use crate::settings::{Port, Settings};
use crate::store::Store;

pub fn wall_time() -> WallTime {
    WallTime(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64)
}

/// Runs until it is told to stop. `announce` gets the lines that scripts wait for.
pub fn serve(
    settings: &Settings,
    library: &Library,
    load: &dyn Fn() -> Result<Loaded, String>,
    announce: &dyn Fn(&str),
) -> Result<(), String> {
    let (inherited, successor) = (copyover::inherit()?, Successor::of_this_process());
    // The game and the sockets share one thread: handing each line to another costs more than running it.
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(|error| error.to_string())?;
    runtime.block_on(async {
        let ((reports, incoming), metrics) = (mpsc::unbounded_channel(), Arc::new(Metrics::default()));
        let mut switchboard =
            Switchboard::new(incoming, Duration::from_millis(settings.pulse_ms.into()), metrics.clone())?;
        let mut store = Store::open(&settings.data, announce).map_err(|error| error.to_string())?;
        let mut settings = settings.clone();
        settings.limits.connections = capacity::connections(settings.limits.connections);
        let lobby = Lobby::new(&settings, reports, metrics.clone())?;
        let mut sockets = Sockets { listeners: ports::open(&mut settings, inherited.listeners)?, ..inherited };
        let settings = &settings;
        let ending = loop {
            let mut game = start_game(settings, load()?, &mut store, announce)?;
            let mut accepting = listen(&sockets.listeners, &lobby, announce).map_err(|error| error.to_string())?;
            announce(&ports::invitation(settings));
            sockets
                .lines
                .drain(..)
                .for_each(|(socket, line)| drop(tokio::spawn(net::resume(socket, line, lobby.clone()))));
            let mut workers =
                Workers::start(store, settings, library.clone().into(), successor.clone(), metrics.clone());
            // In a task, since waking the runtime's own future costs two more system calls a command.
            let running = async move { (switchboard.run(&mut game, &mut workers).await, switchboard, workers) };
            let ending;
            (ending, switchboard, workers) = tokio::spawn(running).await.map_err(|error| error.to_string())?;
            accepting.shutdown().await;
            store = workers.finish()?;
            match ending {
                Ending::Unsound => {}
                Ending::Saved => break Ok(()),
                Ending::Unsaved => break Err("stopped, but the last changes could not be saved".into()),
                Ending::Copyover(seats) => {
                    sockets.lines = switchboard.wind_down(seats).await;
                    tracing::info!(connections = sockets.lines.len(), "copyover");
                    let error = successor.take_over(&sockets, &settings.data);
                    // Trying `exec` has made a broken pipe fatal again.
                    drop(tokio::signal::unix::signal(tokio::signal::unix::SignalKind::pipe()));
                    tracing::error!(%error, "the new binary did not start, so the old one goes on");
                }
            }
        };
        drop(sockets);
        switchboard.wind_down(Default::default()).await;
        tracing::info!("stopped");
        ending
    })
}

fn listen(
    listeners: &[(Port, std::net::TcpListener)],
    lobby: &Arc<Lobby>,
    announce: &dyn Fn(&str),
) -> std::io::Result<JoinSet<()>> {
    let mut accepting = JoinSet::new();
    for (port, listener) in listeners {
        announce(&format!("{port} listening on {}", listener.local_addr()?));
        accepting.spawn(net::accept(listener.try_clone()?.try_into()?, *port, lobby.clone()));
    }
    Ok(accepting)
}

fn start_game(
    settings: &Settings,
    loaded: Loaded,
    store: &mut Store,
    announce: &dyn Fn(&str),
) -> Result<GameLoop, String> {
    let saved = store
        .boot()
        .map_err(|error| format!("{error}. If {} is damaged, see 'mudlark restore'", settings.data.display()))?;
    let claim_code = saved.staff.is_empty().then(passwords::random);
    let game =
        GameLoop::new(loaded, saved, settings.clone(), settings.seed.unwrap_or_else(rand::random), claim_code.clone())?;
    if let Some(code) = claim_code {
        announce(&format!("This game has no owner yet. To become it, log in and type: claim {code}"));
    }
    Ok(game)
}

/// All that starting would check, with no port opened and nothing written.
pub fn rehearse(settings: &Settings, loaded: &Loaded) -> Result<String, String> {
    loaded.atlas.start_room(settings.start_room)?;
    Lobby::new(settings, mpsc::unbounded_channel().0, Arc::default())?;
    let saves = Store::file_in(&settings.data);
    if saves.exists() {
        let store = Store::view(&saves).map_err(|error| error.to_string())?;
        store.must_have_space_to_upgrade(&settings.data).map_err(|error| error.to_string())?;
    }
    Ok(format!("Mudlark {} could start.\n{}", env!("CARGO_PKG_VERSION"), copyover::READY))
}
