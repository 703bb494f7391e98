//! Slow work, kept off the game's thread: the disk and password hashing.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::{JoinSet, spawn_blocking};

use super::backups::Backups;
use super::copyover::Successor;
use super::{console, passwords};
use crate::area::jobs::{Done, Job, Library};
use crate::game::{Answer, Event, Request};
use crate::metrics::Metrics;
use crate::record::put_back::Names;
use crate::record::{AuditQuery, Commit};
use crate::rules::{PlayerName, WallTime};
use crate::settings::{Passwords, Settings};
use crate::store::{Folders, Store, put_back};
use crate::text::ConnectionId;

const MOST_HASHERS: usize = 8;
const MS_A_DAY: u64 = 86_400_000;
const WATCH_INTERVAL: Duration = Duration::from_millis(250);

/// A job for the disk's thread. It does them in order, which is what lets the game trust a record that it is handed.
enum DiskJob {
    Load(ConnectionId, PlayerName),
    Commit(Commit),
}

/// The threads and tasks that do slow work for one run of the game. Each result comes back as an `Event`.
///
/// A result that cannot be sent is dropped, since that means that the game has ended.
pub struct Workers {
    disk_jobs: mpsc::Sender<DiskJob>,
    disk_thread: JoinHandle<Store>,
    /// Each hash takes a core and many megabytes, so only so many run at once.
    hashers: Arc<Semaphore>,
    hash_cost: Passwords,
    library: Arc<Library>,
    /// The tasks that end with the game: the schedule of backups, the watchers of files, and any dry run.
    tasks: JoinSet<()>,
    backups: Arc<Backups>,
    successor: Successor,
    folders: Folders,
    event_sender: UnboundedSender<Event>,
    event_receiver: UnboundedReceiver<Event>,
}

impl Workers {
    pub fn start(
        store: Store,
        settings: &Settings,
        library: Arc<Library>,
        successor: Successor,
        metrics: Arc<Metrics>,
    ) -> Workers {
        let (event_sender, event_receiver) = unbounded_channel();
        let backups = Backups::new(settings);
        let mut tasks = JoinSet::new();
        tasks.spawn(backups.clone().keep_schedule(metrics.clone(), event_sender.clone()));
        tasks.spawn(console::listen(settings.data.clone(), event_sender.clone()));
        if settings.watch {
            tasks.spawn(watch_files(library.clone(), event_sender.clone()));
        }

        let (disk_jobs, jobs) = mpsc::channel();
        let audit_days = u64::from(settings.audit_days);
        let disk = DiskWorker { store, audit_days, metrics, events: event_sender.clone() };
        let disk_thread = thread::spawn(move || disk.run(jobs));

        let spare_cores = thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
        Workers {
            disk_jobs,
            disk_thread,
            hashers: Arc::new(Semaphore::new(spare_cores.clamp(1, MOST_HASHERS))),
            hash_cost: settings.passwords.clone(),
            library,
            tasks,
            backups,
            successor,
            folders: Folders::of(settings),
            event_sender,
            event_receiver,
        }
    }

    pub async fn next_event(&mut self) -> Event {
        self.event_receiver.recv().await.expect("a sender is kept beside the receiver")
    }

    pub fn work_on_areas(&self, job: Job) {
        let library = self.library.clone();
        let events = self.event_sender.clone();
        tokio::spawn(async move {
            let result = spawn_blocking(move || library.run(job)).await;
            let done = result.unwrap_or_else(|_| Done::Failed("Loading ran into a bug, which has been logged".into()));
            drop(events.send(Event::Areas(done)));
        });
    }

    /// Starts the new binary's dry run, which comes before a copyover.
    pub fn start_dry_run(&mut self) {
        let successor = self.successor.clone();
        let events = self.event_sender.clone();
        self.tasks.spawn(async move {
            let result = successor.dry_run().await;
            drop(events.send(Event::DryRunEnded(result)));
        });
    }

    pub fn sift(&self, file: PathBuf, names: Names) {
        let folders = self.folders.clone();
        let events = self.event_sender.clone();
        tokio::spawn(async move {
            let result = match spawn_blocking(move || put_back::sift_for_running_game(&folders, &file, &names)).await {
                Ok(result) => result.map_err(|error| error.to_string()),
                Err(_) => Err("reading the backup ran into a bug, which has been logged".into()),
            };
            drop(events.send(Event::Sifted(result)));
        });
    }

    pub fn answer_console(&self, ticket: String, answer: Result<String, String>) {
        let data = self.folders.data.clone();
        spawn_blocking(move || console::answer(&data, &ticket, &answer));
    }

    pub fn commit(&self, commit: Commit) {
        if self.disk_jobs.send(DiskJob::Commit(commit)).is_err() {
            drop(self.event_sender.send(Event::Committed(Err("the disk thread has stopped".into()))));
        }
    }

    /// Starts on the answer to a request that was made for a connection. A hash first waits for its address's turn.
    pub fn ask(&self, id: ConnectionId, request: Request, turn_of_address: Option<Arc<Semaphore>>) {
        match request {
            Request::Player(name) => {
                if self.disk_jobs.send(DiskJob::Load(id, name)).is_err() {
                    drop(self.event_sender.send(Event::Answered(id, Answer::Failed)));
                }
            }
            Request::Backup => {
                let backups = self.backups.clone();
                self.spawn_answer(id, Vec::new(), move || Answer::Backup(backups.make()));
            }
            Request::BackupsOf(names) => {
                let folders = self.folders.clone();
                self.spawn_answer(id, Vec::new(), move || Answer::BackupsOf(put_back::backups_of(&folders, &names)));
            }
            Request::AuditLog(query) => {
                let store_file = self.folders.database();
                self.spawn_answer(id, Vec::new(), move || search_audit_log(&store_file, &query));
            }
            Request::Hash(_) | Request::Verify { .. } | Request::RandomPassword | Request::RecoveryCodes => {
                let cost = self.hash_cost.clone();
                let limits = turn_of_address.into_iter().chain([self.hashers.clone()]).collect();
                self.spawn_answer(id, limits, move || passwords::answer(request, &cost));
            }
        }
    }

    /// Runs `work` on a thread that may block. It first waits for a permit from each of the `limits` in turn.
    fn spawn_answer(
        &self,
        id: ConnectionId,
        limits: Vec<Arc<Semaphore>>,
        work: impl FnOnce() -> Answer + Send + 'static,
    ) {
        let events = self.event_sender.clone();
        tokio::spawn(async move {
            let mut permits = Vec::new();
            for limit in limits {
                permits.push(limit.acquire_owned().await);
            }
            let answer = spawn_blocking(work).await.unwrap_or(Answer::Failed);
            drop(events.send(Event::Answered(id, answer)));
        });
    }

    /// Waits for the disk to finish, and hands the store back.
    pub fn finish(self) -> Result<Store, String> {
        drop(self.disk_jobs);
        self.disk_thread.join().map_err(|_| "the disk thread panicked".into())
    }
}

/// What the disk's thread owns.
struct DiskWorker {
    store: Store,
    /// How long entries stay in the audit log. With 0 they stay for good.
    audit_days: u64,
    metrics: Arc<Metrics>,
    events: UnboundedSender<Event>,
}

impl DiskWorker {
    /// Does jobs until no more can come, and then hands the store back.
    fn run(mut self, jobs: mpsc::Receiver<DiskJob>) -> Store {
        for job in jobs {
            let event = match job {
                DiskJob::Load(id, name) => Event::Answered(id, Answer::Player(self.store.player(&name))),
                DiskJob::Commit(commit) => Event::Committed(self.commit(&commit)),
            };
            drop(self.events.send(event));
        }
        self.store
    }

    fn commit(&mut self, commit: &Commit) -> Result<(), String> {
        if self.audit_days > 0
            && let Some(entry) = commit.audit_entries.first()
        {
            let oldest_kept = WallTime(entry.at.0.saturating_sub(self.audit_days * MS_A_DAY));
            // An error is ignored here, since if the disk is failing the commit says so.
            drop(self.store.trim_audit_log(oldest_kept));
        }
        let began = Instant::now();
        let result = self.store.commit(commit);
        self.metrics.commit.observe(began.elapsed().as_secs_f64());
        let failures_in_a_row = if result.is_ok() { 0 } else { self.metrics.failed_commits.get() + 1 };
        self.metrics.failed_commits.set(failures_in_a_row);
        result.map_err(|error| error.to_string())
    }
}

/// Searches on a database connection of its own, since a long search must not hold up a save.
fn search_audit_log(store_file: &Path, query: &AuditQuery) -> Answer {
    let entries = Store::view(store_file).and_then(|store| store.audit_log(query));
    entries.map_or(Answer::Failed, Answer::AuditLog)
}

/// Reports each change to the areas' files, but only once they have stood still, so that half a save is not loaded.
async fn watch_files(library: Arc<Library>, events: UnboundedSender<Event>) {
    let mut loaded = None;
    let mut previous = None;
    loop {
        let library = library.clone();
        let current = spawn_blocking(move || library.fingerprint()).await.ok();
        if loaded.is_none() {
            loaded = current.clone();
        } else if current == previous && current != loaded {
            let was_reported = events.send(Event::FilesChanged).is_ok();
            if was_reported {
                loaded = current.clone();
            }
        }
        previous = current;
        tokio::time::sleep(WATCH_INTERVAL).await;
    }
}
