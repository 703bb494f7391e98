//! What a step has cost this thread, so that no client is charged for the time of other programs.
//!
//! Reading the thread's processor time is a system call, and two for each command took a twentieth of a busy server's
//! time. So the usual short step is charged by the plain clock, and the processor time only puts a bound on long ones.

use std::time::{Duration, Instant};

use rustix::time::{ClockId, clock_gettime};

/// A step that took less than this cannot have waited long for another program.
const SHORT_STEP: Duration = Duration::from_micros(300);
/// The processor time is read at least this often, which is the most that a step can be overcharged by.
const READ_EVERY: Duration = Duration::from_millis(5);

/// The last reading of this thread's processor time.
pub struct Stopwatch {
    read_at: Instant,
    used: Duration,
}

impl Stopwatch {
    pub fn new() -> Stopwatch {
        Stopwatch { read_at: Instant::now(), used: thread_time() }
    }

    pub fn begin_step(&mut self, now: Instant) {
        if now - self.read_at > READ_EVERY {
            *self = Stopwatch::new();
        }
    }

    /// The work of a step that took this long by the clock.
    pub fn work_of(&mut self, elapsed: Duration) -> Duration {
        if elapsed < SHORT_STEP {
            return elapsed;
        }
        let before = std::mem::replace(self, Stopwatch::new());
        elapsed.min(self.used.saturating_sub(before.used))
    }
}

fn thread_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

#[test]
fn a_long_step_costs_only_what_the_thread_has_used() {
    let mut stopwatch = Stopwatch::new();
    let used_before = stopwatch.used;
    let work = stopwatch.work_of(Duration::from_secs(3600));
    assert_eq!(work, stopwatch.used - used_before);
    assert_eq!(stopwatch.work_of(SHORT_STEP / 2), SHORT_STEP / 2);
}
