//! What a process has used.

use std::time::Duration;

use crate::running::Server;

pub struct Gauge {
    process: u32,
}

impl Gauge {
    pub fn of(process: u32) -> Gauge {
        Gauge { process }
    }

    /// Of all its threads, in the kernel and out of it, since it started.
    pub fn cpu(&self) -> Duration {
        let nanoseconds = std::fs::read_dir(format!("/proc/{}/task", self.process)).unwrap().filter_map(|thread| {
            std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?.split(' ').next()?.parse::<u64>().ok()
        });
        Duration::from_nanos(nanoseconds.sum())
    }

    /// Resident. That includes the program's own file, which the system can share or drop.
    pub fn mebibytes(&self) -> u64 {
        self.memory("VmRSS")
    }

    /// The part of that which is the process's own.
    pub fn private_mebibytes(&self) -> u64 {
        self.memory("RssAnon")
    }

    /// The most that has been resident since `forget_peak`.
    pub fn peak_mebibytes(&self) -> u64 {
        self.memory("VmHWM")
    }

    pub fn forget_peak(&self) {
        std::fs::write(format!("/proc/{}/clear_refs", self.process), "5").unwrap();
    }

    fn memory(&self, field: &str) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process)).unwrap();
        let line = status.lines().find(|line| line.starts_with(field)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() / 1024
    }
}

/// From `/metrics`: how many pulses took at most each number of seconds.
pub fn pulses(server: &Server) -> Vec<(f64, u64)> {
    let page = server.connect_to("web").ask("GET /metrics HTTP/1.1\r\nHost: 127.0.0.1\r\n", "# EOF");
    let bucket = |line: &str| {
        let (bound, count) = line.strip_prefix("mudlark_pulse_seconds_bucket{le=\"")?.split_once("\"} ")?;
        Some((bound.parse().ok()?, count.parse().ok()?))
    };
    page.lines().filter_map(bucket).collect()
}

pub fn longest_since(before: &[(f64, u64)], server: &Server) -> String {
    let since: Vec<_> = pulses(server).iter().zip(before).map(|(now, then)| (now.0, now.1 - then.1)).collect();
    let (bound, _) = since.iter().find(|(_, count)| *count == since[since.len() - 1].1).unwrap();
    let all = since[since.len() - 1].1;
    let below = since.iter().rev().find(|(_, count)| *count < all).map_or(0, |(_, count)| *count);
    format!("no pulse over {:.1} ms, and {} of {all} over half of that", bound * 1000.0, all - below)
}
