//! What came of a crowd's spell of play.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use crate::bot::Kind;

#[derive(Default)]
pub struct Results {
    pub kinds: BTreeMap<Kind, Tally>,
    pub cpu: Duration,
    pub mebibytes: u64,
    pub private_mebibytes: u64,
}

/// What some of the bots have seen.
#[derive(Default)]
pub struct Tally {
    pub commands: u32,
    pub waits: Vec<Duration>,
    /// For five seconds. A script that takes a command over, as a spider's web does, gives an answer that no bot knows.
    pub unanswered: u32,
    /// What they were sent, as it was before TLS and after compression.
    pub bytes: usize,
}

impl Results {
    pub fn of(&mut self, kind: Kind) -> &mut Tally {
        self.kinds.entry(kind).or_default()
    }

    pub fn print_each_kind(&self) {
        if self.kinds.len() > 1 {
            for (kind, tally) in &self.kinds {
                println!("    {}: {tally}", kind.name());
            }
        }
    }

    fn total(&self) -> Tally {
        let mut total = Tally::default();
        for tally in self.kinds.values() {
            total.commands += tally.commands;
            total.waits.extend(&tally.waits);
            total.unanswered += tally.unanswered;
            total.bytes += tally.bytes;
        }
        total
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.total();
        let cpu = self.cpu / total.commands;
        write!(f, "CPU {cpu:.1?} a command, {} MiB ({} private), {total}", self.mebibytes, self.private_mebibytes)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut waits = self.waits.clone();
        waits.sort();
        let [p50, p99] = [50, 99].map(|rank| waits[waits.len() * rank / 100].as_secs_f64() * 1000.0);
        let bytes = self.bytes / self.commands as usize;
        write!(f, "p50 {p50:.2} ms, p99 {p99:.2} ms, {bytes} bytes a command, {} unanswered", self.unanswered)
    }
}
