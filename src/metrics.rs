//! The figures that `/metrics` and `/healthz` serve. The server writes them, and `net` reads them.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

/// The server's counters and timings. `exposition` says what each one measures.
pub struct Metrics {
    pub players: Gauge,
    pub connections: Gauge,
    pub pulse: Histogram,
    pub command: Histogram,
    pub commit: Histogram,
    pub failed_commits: Gauge,
    pub last_backup: Gauge,
    pub outbox_drops: Counter,
    pub panics: Counter,
}

impl Default for Metrics {
    fn default() -> Metrics {
        let times = || Histogram::new(exponential_buckets(0.000_01, 2.0, 20));
        Metrics {
            players: Gauge::default(),
            connections: Gauge::default(),
            pulse: times(),
            command: times(),
            commit: times(),
            failed_commits: Gauge::default(),
            last_backup: Gauge::default(),
            outbox_drops: Counter::default(),
            panics: Counter::default(),
        }
    }
}

impl Metrics {
    /// All the figures, in the OpenMetrics text format.
    pub fn exposition(&self) -> String {
        let mut registry = Registry::with_prefix("mudlark");
        registry.register("players", "Characters in the game", self.players.clone());
        registry.register("connections", "Open connections of players", self.connections.clone());
        registry.register("pulse_seconds", "The time that a pulse took", self.pulse.clone());
        registry.register("command_seconds", "The time that a line of input took", self.command.clone());
        registry.register("commit_seconds", "The time that a save took", self.commit.clone());
        registry.register("failed_commits", "Saves that have failed in a row", self.failed_commits.clone());
        registry.register("last_backup_timestamp_seconds", "When the newest backup was made", self.last_backup.clone());
        registry.register("outbox_drops", "Clients dropped for not reading", self.outbox_drops.clone());
        registry.register("panics", "Steps that ran into a bug", self.panics.clone());
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &registry);
        text
    }
}
