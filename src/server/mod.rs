//! Joins the sockets, the game and the store, which know nothing of each other.

mod backups;
mod capacity;
pub mod console;
mod copyover;
pub mod passwords;
mod ports;
pub mod sandbox;
mod stopwatch;
mod switchboard;
mod turns;
mod workers;

use std::collections::BTreeMap;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tokio::runtime;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use copyover::{Sockets, Successor};
use switchboard::Switchboard;
use workers::Workers;

use crate::area::Loaded;
use crate::area::jobs::Library;
use crate::game::{Ending, GameLoop};
use crate::metrics::Metrics;
use crate::net::{self, Lobby, SharedTheme};
use crate::rules::WallTime;
use crate::settings::{Port, Settings};
use crate::store::{Folders, Store};
use crate::text::{ConnectionId, Seat};

pub fn wall_time() -> WallTime {
    let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    WallTime(since_epoch.as_millis() as u64)
}

/// Runs the server until it is told to stop. `announce` gets the lines that scripts wait for.
pub fn serve(
    settings: &Settings,
    library: &Library,
    load: &dyn Fn() -> Result<Loaded, String>,
    announce: &dyn Fn(&str),
) -> Result<(), String> {
    let inherited = copyover::inherit()?;
    let successor = Successor::of_this_process();
    // The game and the sockets share one thread: handing each line to another costs more than running it.
    let runtime = runtime::Builder::new_current_thread().enable_all().build().map_err(|error| error.to_string())?;
    runtime.block_on(run(settings.clone(), library, inherited, successor, load, announce))
}

/// Opens the store and the ports, and runs the game, starting it again from the saves whenever it ends without a stop.
async fn run(
    mut settings: Settings,
    library: &Library,
    inherited: Sockets,
    successor: Successor,
    load: &dyn Fn() -> Result<Loaded, String>,
    announce: &dyn Fn(&str),
) -> Result<(), String> {
    let (reports, incoming) = mpsc::unbounded_channel();
    let metrics = Arc::new(Metrics::default());
    let pulse = Duration::from_millis(settings.pulse_ms.into());
    let theme = SharedTheme::default();
    let mut switchboard = Switchboard::new(incoming, pulse, metrics.clone(), theme.clone())?;
    let mut store = Store::open(&Folders::of(&settings), announce).map_err(|error| error.to_string())?;
    settings.limits.connections = capacity::connections(settings.limits.connections);
    let lobby = Lobby::new(&settings, reports, metrics.clone(), theme.clone())?;
    let listeners = ports::open(&mut settings, inherited.listeners)?;
    let mut sockets = Sockets { listeners, lines: inherited.lines };

    let outcome = loop {
        let loaded = load()?;
        theme.set(loaded.atlas.rules.theme.clone());
        let game = start_game(&settings, loaded, &mut store, announce)?;
        let mut accepting = listen(&sockets.listeners, &lobby, announce).map_err(|error| error.to_string())?;
        announce(&ports::invitation(&settings));
        for (socket, line) in sockets.lines.drain(..) {
            tokio::spawn(net::resume(socket, line, lobby.clone()));
        }
        let workers = Workers::start(store, &settings, Arc::new(library.clone()), successor.clone(), metrics.clone());

        let ended = play(game, switchboard, workers).await?;
        switchboard = ended.switchboard;
        accepting.shutdown().await;
        store = ended.workers.finish()?;
        match ended.ending {
            Ending::Unsound => {}
            Ending::Saved => break Ok(()),
            Ending::Unsaved => break Err("stopped, but the last changes could not be saved".into()),
            Ending::Copyover(seats) => copy_over(&mut switchboard, seats, &mut sockets, &successor, &settings).await,
        }
    };
    drop(sockets);
    switchboard.wind_down(BTreeMap::new()).await;
    tracing::info!("stopped");
    outcome
}

/// How a game ended, with the parts of the server that its task had taken.
struct EndedGame {
    ending: Ending,
    switchboard: Switchboard,
    workers: Workers,
}

/// Runs one game to its end. It runs in a task, since waking the runtime's own future costs two more system calls a
/// command.
async fn play(mut game: GameLoop, mut switchboard: Switchboard, mut workers: Workers) -> Result<EndedGame, String> {
    let task = tokio::spawn(async move {
        let ending = switchboard.run(&mut game, &mut workers).await;
        EndedGame { ending, switchboard, workers }
    });
    task.await.map_err(|error| error.to_string())
}

/// Hands the sockets to the new binary. It returns only if that binary did not start.
async fn copy_over(
    switchboard: &mut Switchboard,
    seats: BTreeMap<ConnectionId, Seat>,
    sockets: &mut Sockets,
    successor: &Successor,
    settings: &Settings,
) {
    sockets.lines = switchboard.wind_down(seats).await;
    tracing::info!(connections = sockets.lines.len(), "copyover");
    let error = successor.take_over(sockets, &settings.data);
    // Trying `exec` has made a broken pipe fatal again, and a handler makes it harmless.
    drop(signal(SignalKind::pipe()));
    tracing::error!(%error, "the new binary did not start, so the old one goes on");
}

/// Starts a task for each port, to accept its connections.
fn listen(listeners: &[(Port, TcpListener)], lobby: &Arc<Lobby>, announce: &dyn Fn(&str)) -> io::Result<JoinSet<()>> {
    let mut accepting = JoinSet::new();
    for (port, listener) in listeners {
        announce(&format!("{port} listening on {}", listener.local_addr()?));
        // The task gets a copy, so that the port stays open when the task is stopped.
        let copy = listener.try_clone()?.try_into()?;
        accepting.spawn(net::accept(copy, *port, lobby.clone()));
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
    let seed = settings.seed.unwrap_or_else(rand::random);
    let game = GameLoop::new(loaded, saved, settings.clone(), seed, claim_code.clone())?;
    // What was needed only for starting goes back to the system now, since an idle game would keep it.
    mimalloc::collect(true);
    if let Some(code) = claim_code {
        announce(&format!("This game has no owner yet. To become it, log in and type: claim {code}"));
    }
    Ok(game)
}

/// Makes a dry run: it checks all that starting would, with no port opened and nothing written.
pub fn dry_run(settings: &Settings, loaded: &Loaded) -> Result<String, String> {
    loaded.atlas.start_room(settings.start_room)?;
    let (reports, _) = mpsc::unbounded_channel();
    Lobby::new(settings, reports, Arc::default(), SharedTheme::default())?;
    if let Some(store) = Store::inspect(&Folders::of(settings)).map_err(|error| error.to_string())? {
        store.must_have_space_to_upgrade(&settings.data).map_err(|error| error.to_string())?;
    }
    Ok(format!("Mudlark {} could start.\n{}", env!("CARGO_PKG_VERSION"), copyover::READY))
}
