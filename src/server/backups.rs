//! Backups on a schedule, which goes by the newest file's age and so outlasts a restart.

use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use parking_lot::Mutex;
use tokio::sync::mpsc::UnboundedSender;
use tokio::task::spawn_blocking;
use tokio::time::sleep;

use crate::game::Event;
use crate::metrics::Metrics;
use crate::settings::Settings;
use crate::store::{Folders, backup};

const PULSES_A_MINUTE: u32 = 600;
const MINUTES_TO_RETRY: u32 = 15;

/// Where backups go, how many are kept, and how often one is made.
pub struct Backups {
    folders: Folders,
    keep: usize,
    /// The length of a minute, which is counted in pulses and so changes with `pulse_ms`.
    minute: Duration,
    /// With 0, no backup is made on a schedule.
    minutes_between: u32,
    one_at_a_time: Mutex<()>,
}

impl Backups {
    pub fn new(settings: &Settings) -> Arc<Backups> {
        Arc::new(Backups {
            folders: Folders::of(settings),
            keep: settings.backup.keep as usize,
            minute: Duration::from_millis(settings.pulse_ms.into()) * PULSES_A_MINUTE,
            minutes_between: settings.backup.minutes,
            one_at_a_time: Mutex::new(()),
        })
    }

    /// Makes a backup now, and returns the path of its file.
    pub fn make(&self) -> Result<String, String> {
        let _guard = self.one_at_a_time.lock();
        match backup::rotate(&self.folders, self.keep) {
            Ok(path) => {
                let file = path.display().to_string();
                tracing::info!(file, "made a backup");
                Ok(file)
            }
            Err(error) => {
                let error = error.to_string();
                tracing::error!(error, "a backup failed");
                Err(error)
            }
        }
    }

    /// When the newest backup was made.
    fn newest(&self) -> Option<SystemTime> {
        let files = backup::scheduled(&self.folders.backups);
        let metadata = files.last()?.metadata().ok()?;
        metadata.modified().ok()
    }

    fn update_metrics(&self, metrics: &Metrics) {
        let newest = self.newest().and_then(|made| made.duration_since(UNIX_EPOCH).ok());
        metrics.last_backup.set(newest.unwrap_or_default().as_secs() as i64);
    }

    fn is_due(&self) -> bool {
        if self.minutes_between == 0 {
            return false;
        }
        let age = self.newest().and_then(|made| made.elapsed().ok());
        age.is_none_or(|age| age >= self.minute * self.minutes_between)
    }

    fn make_if_due(&self) -> Result<(), String> {
        if self.is_due() {
            self.make()?;
        }
        Ok(())
    }

    /// Looks each minute to see whether a backup is due, and raises an alarm if one fails.
    pub async fn keep_schedule(self: Arc<Self>, metrics: Arc<Metrics>, events: UnboundedSender<Event>) {
        self.update_metrics(&metrics);
        loop {
            sleep(self.minute).await;
            let backups = self.clone();
            let metrics = metrics.clone();
            let check = spawn_blocking(move || {
                let result = backups.make_if_due();
                backups.update_metrics(&metrics);
                result
            });
            if let Ok(Err(why)) = check.await {
                drop(events.send(Event::Alarm(format!("A backup failed: {why}."))));
                sleep(self.minute * MINUTES_TO_RETRY).await;
            }
        }
    }
}
