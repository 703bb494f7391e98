//! Backups on a schedule, which goes by the newest file's age and so outlasts a restart.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use tokio::sync::mpsc::UnboundedSender;

use crate::game::Event;
use crate::metrics::Metrics;
use crate::settings::Settings;
use crate::store::backup;

const PULSES_A_MINUTE: u32 = 600;
const MINUTES_TO_RETRY: u32 = 15;

pub struct Backups {
    data: PathBuf,
    folder: PathBuf,
    keep: usize,
    minute: Duration,
    minutes: u32,
    one_at_a_time: parking_lot::Mutex<()>,
}

impl Backups {
    pub fn new(settings: &Settings) -> Arc<Backups> {
        Arc::new(Backups {
            data: settings.data.clone(),
            folder: settings.backup.folder.clone().unwrap_or_else(|| settings.data.join("backups")),
            keep: settings.backup.keep as usize,
            minute: Duration::from_millis(settings.pulse_ms.into()) * PULSES_A_MINUTE,
            minutes: settings.backup.minutes,
            one_at_a_time: Default::default(),
        })
    }

    pub fn make(&self) -> Result<String, String> {
        let _turn = self.one_at_a_time.lock();
        let file = backup::rotate(&self.data, &self.folder, self.keep).map_err(|error| error.to_string());
        let file = file.inspect_err(|error| tracing::error!(error, "a backup failed"))?.display().to_string();
        tracing::info!(file, "made a backup");
        Ok(file)
    }

    fn newest(&self) -> Option<SystemTime> {
        backup::scheduled(&self.folder).last()?.metadata().ok()?.modified().ok()
    }

    fn publish(&self, metrics: &Metrics) {
        let newest = self.newest().and_then(|made| made.duration_since(UNIX_EPOCH).ok());
        metrics.last_backup.set(newest.unwrap_or_default().as_secs() as i64);
    }

    pub async fn keep_schedule(self: Arc<Self>, metrics: Arc<Metrics>, events: UnboundedSender<Event>) {
        self.publish(&metrics);
        loop {
            tokio::time::sleep(self.minute).await;
            let (backups, metrics) = (self.clone(), metrics.clone());
            let review = move || {
                let age = backups.newest().and_then(|made| made.elapsed().ok());
                let is_due = backups.minutes > 0 && age.is_none_or(|age| age >= backups.minute * backups.minutes);
                let made = is_due.then(|| backups.make()).transpose();
                backups.publish(&metrics);
                made
            };
            if let Ok(Err(why)) = tokio::task::spawn_blocking(review).await {
                drop(events.send(Event::Alarm(format!("A backup failed: {why}."))));
                tokio::time::sleep(self.minute * MINUTES_TO_RETRY).await;
            }
        }
    }
}
