//! Slow work, kept off the game's thread: the disk and password hashing.

use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use tokio::sync::Semaphore;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::backups::Backups;
use super::copyover::Successor;
use super::passwords;
use crate::area::jobs::{Done, Job, Library};
use crate::game::{Answer, Event, Request};
use crate::metrics::Metrics;
use crate::record::Commit;
use crate::rules::{PlayerName, WallTime};
use crate::settings::{Passwords, Settings};
use crate::store::Store;
use crate::text::ConnectionId;

/// One thread does these in order, which is what lets the game trust a record that it is handed.
enum DiskJob {
    Load(ConnectionId, PlayerName),
    Commit(Commit),
}

pub struct Workers {
    disk_jobs: mpsc::Sender<DiskJob>,
    disk: JoinHandle<Store>,
    /// Each hash takes a core and many megabytes, so only so many run at once.
    hashers: Arc<Semaphore>,
    library: Arc<Library>,
    /// The schedule of backups, and the watcher.
    chores: tokio::task::JoinSet<()>,
    backups: Arc<Backups>,
    successor: Successor,
    saves: std::path::PathBuf,
    cost: Passwords,
    results: (UnboundedSender<Event>, UnboundedReceiver<Event>),
}

impl Workers {
    pub fn start(
        mut store: Store,
        settings: &Settings,
        library: Arc<Library>,
        successor: Successor,
        metrics: Arc<Metrics>,
    ) -> Workers {
        let (results, (disk_jobs, jobs)) = (unbounded_channel(), mpsc::channel());
        let (done, audit_days) = (results.0.clone(), u64::from(settings.audit_days));
        let (mut chores, backups) = (tokio::task::JoinSet::new(), Backups::new(settings));
        chores.spawn(backups.clone().keep_schedule(metrics.clone(), done.clone()));
        if settings.watch {
            chores.spawn(watch(library.clone(), done.clone()));
        }
        let disk = std::thread::spawn(move || {
            for job in jobs {
                drop(done.send(match job {
                    DiskJob::Load(id, name) => Event::Answered(id, Answer::Player(store.player(&name))),
                    DiskJob::Commit(commit) => {
                        if let Some(deed) = commit.audit_entries.first().filter(|_| audit_days > 0) {
                            // If the disk is failing, the commit says so.
                            drop(store.trim_audit_log(WallTime(deed.at.0.saturating_sub(audit_days * 86_400_000))));
                        }
                        let (began, result) = (std::time::Instant::now(), store.commit(&commit));
                        metrics.commit.observe(began.elapsed().as_secs_f64());
                        metrics.failed_commits.set(if result.is_ok() { 0 } else { metrics.failed_commits.get() + 1 });
                        Event::Committed(result.map_err(|error| error.to_string()))
                    }
                }));
            }
            store
        });
        let spare_cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1).clamp(1, 8);
        Workers {
            disk_jobs,
            disk,
            hashers: Arc::new(Semaphore::new(spare_cores)),
            cost: settings.passwords.clone(),
            chores,
            backups,
            successor,
            saves: Store::file_in(&settings.data),
            library,
            results,
        }
    }

    pub fn work_on_areas(&self, job: Job) {
        let (library, done) = (self.library.clone(), self.results.0.clone());
        tokio::spawn(async move {
            let result = tokio::task::spawn_blocking(move || library.run(job)).await;
            drop(done.send(Event::Areas(
                result.unwrap_or_else(|_| Done::Failed("Loading ran into a bug, which has been logged".into())),
            )));
        });
    }

    pub fn rehearse(&mut self) {
        let (successor, done) = (self.successor.clone(), self.results.0.clone());
        self.chores.spawn(async move { drop(done.send(Event::Rehearsed(successor.rehearse().await))) });
    }

    pub async fn next_event(&mut self) -> Event {
        self.results.1.recv().await.expect("a sender is kept beside the receiver")
    }

    pub fn commit(&self, commit: Commit) {
        if self.disk_jobs.send(DiskJob::Commit(commit)).is_err() {
            drop(self.results.0.send(Event::Committed(Err("the disk thread has stopped".into()))));
        }
    }

    pub fn ask(&self, id: ConnectionId, request: Request) {
        let done = self.results.0.clone();
        if let Request::Player(name) = request {
            if self.disk_jobs.send(DiskJob::Load(id, name)).is_err() {
                drop(done.send(Event::Answered(id, Answer::Failed)));
            }
            return;
        }
        let (hashers, cost, backups, saves) =
            (self.hashers.clone(), self.cost.clone(), self.backups.clone(), self.saves.clone());
        tokio::spawn(async move {
            let _turn = if matches!(request, Request::Backup | Request::AuditLog(_)) {
                None
            } else {
                Some(hashers.acquire().await)
            };
            let work = move || match request {
                Request::Backup => Answer::Backup(backups.make()),
                // On a connection of its own, since a long search must not hold up a save.
                Request::AuditLog(query) => Store::view(&saves)
                    .and_then(|store| store.audit_log(&query))
                    .map_or(Answer::Failed, Answer::AuditLog),
                request => passwords::answer(request, &cost),
            };
            let answer = tokio::task::spawn_blocking(work).await;
            drop(done.send(Event::Answered(id, answer.unwrap_or(Answer::Failed))));
        });
    }

    /// Waits for the disk to finish, and hands the store back.
    pub fn finish(self) -> Result<Store, String> {
        drop(self.disk_jobs);
        self.disk.join().map_err(|_| "the disk thread panicked".into())
    }
}

/// It reports a change only once the files have stood still, so that half a save is not loaded.
async fn watch(library: Arc<Library>, events: UnboundedSender<Event>) {
    let (mut loaded, mut seen) = (None, None);
    loop {
        let library = library.clone();
        let now = tokio::task::spawn_blocking(move || library.fingerprint()).await.ok();
        if loaded.is_none() || (now == seen && now != loaded && events.send(Event::FilesChanged).is_ok()) {
            loaded = now.clone();
        }
        seen = now;
        tokio::time::sleep(std::time::Duration::from_millis(250)).await;
    }
}
