//! The one meter for all that a client sends, on every transport and before login too.
//!
//! Work that a client causes is paid for in waiting. The socket charges for the bytes that it reads, and the server for
//! the time that it takes to act on them and for the output that they cause. A client that is too far in debt is not
//! read and gets no turn, which loses nothing: TCP holds the rest.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::settings::Limits;

/// How far in debt a client may be and still be served at once. This is what allows a burst.
const CREDIT: Duration = Duration::from_secs(2);
/// The longest wait for any one piece of work, so that a builder's one slow command is soon forgiven.
const LONGEST_HOLD: Duration = Duration::from_secs(3);
/// A client may cause this much work a second for each of the commands that it may send in a second.
const WORK_OF_A_COMMAND: Duration = Duration::from_millis(1);
/// A lower limit on commands does not lower the allowance, or pasting and logging in would crawl.
const FEWEST_COMMANDS: u32 = 20;

/// The prices of the work that is not timed, because it is done in pieces by other tasks.
pub mod cost {
    use std::time::Duration;

    /// One line, request or notice, however little it leads to.
    pub const MESSAGE: Duration = Duration::from_micros(40);
    pub const HTTP_REQUEST: Duration = Duration::from_millis(1);
    /// One system call on a socket, with the waking of its task.
    pub const CALL: Duration = Duration::from_micros(5);

    pub fn of_reading(bytes: usize) -> Duration {
        CALL + Duration::from_nanos(bytes as u64 * 250)
    }

    pub fn of_sending(bytes: usize) -> Duration {
        Duration::from_nanos(bytes as u64 * 10)
    }
}

/// One connection's account.
pub struct Meter {
    /// The seconds of waiting that pay for a second of work.
    price: f64,
    /// When all that the client has caused so far will have been paid for.
    paid_at: Mutex<Instant>,
    /// Since when the socket has refused to take any more output, if it has.
    blocked_since: Mutex<Option<Instant>>,
}

impl Meter {
    pub(super) fn new(limits: &Limits) -> Arc<Meter> {
        let price = match limits.commands_per_second {
            // With no limit, work is cheap enough never to be held back, but it still decides whose turn is next.
            0 => 0.1,
            commands => 1.0 / (WORK_OF_A_COMMAND * commands.max(FEWEST_COMMANDS)).as_secs_f64(),
        };
        Arc::new(Meter { price, paid_at: Mutex::new(Instant::now()), blocked_since: Mutex::new(None) })
    }

    pub fn charge(&self, work: Duration) {
        self.charge_at(Instant::now(), work);
    }

    fn charge_at(&self, now: Instant, work: Duration) {
        let mut paid_at = self.paid_at.lock();
        let with_this = now.max(*paid_at) + work.mul_f64(self.price);
        *paid_at = with_this.min(now + CREDIT + LONGEST_HOLD);
    }

    /// When the client may next be served. The less that it owes, the further in the past this is.
    pub fn opens_at(&self) -> Instant {
        self.opens_at_from(Instant::now())
    }

    fn opens_at_from(&self, now: Instant) -> Instant {
        let paid_at = now.max(*self.paid_at.lock());
        paid_at.checked_sub(CREDIT).unwrap_or(now)
    }

    /// Lets the other tasks go first, and then waits until the client may be served.
    pub(super) async fn wait(&self) {
        tokio::task::yield_now().await;
        let opens_at = self.opens_at();
        if opens_at > Instant::now() {
            tokio::time::sleep_until(opens_at).await;
        }
    }

    pub(super) fn note_blocked(&self, is_blocked: bool) {
        let mut since = self.blocked_since.lock();
        if is_blocked {
            since.get_or_insert_with(Instant::now);
        } else {
            *since = None;
        }
    }

    pub(super) fn blocked_since(&self) -> Option<Instant> {
        *self.blocked_since.lock()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The work that a client gets done in a minute, if it asks for more as soon as it may.
    fn work_in_a_minute(commands_per_second: u32, piece: Duration) -> Duration {
        let meter = Meter::new(&Limits { commands_per_second, ..Limits::default() });
        let start = Instant::now();
        let mut now = start;
        let mut done = Duration::ZERO;
        while now < start + Duration::from_secs(60) {
            meter.charge_at(now, piece);
            done += piece;
            now = meter.opens_at_from(now).max(now + piece);
        }
        done
    }

    #[test]
    fn a_client_gets_a_fiftieth_of_the_time_whatever_the_size_of_its_pieces() {
        for micros in [40, 1000, 20_000] {
            let done = work_in_a_minute(20, Duration::from_micros(micros)).as_millis();
            assert!((1200..=1260).contains(&done), "{micros}: {done}");
        }
    }

    #[test]
    fn the_allowance_rises_with_the_limit_on_commands_and_never_falls() {
        let piece = Duration::from_millis(1);
        assert_eq!(work_in_a_minute(1, piece), work_in_a_minute(20, piece));
        assert_eq!(work_in_a_minute(100, piece).as_secs(), 6);
        assert_eq!(work_in_a_minute(0, piece).as_secs(), 60);
    }

    #[test]
    fn one_slow_command_is_soon_forgiven() {
        let meter = Meter::new(&Limits::default());
        let now = Instant::now();
        meter.charge_at(now, Duration::from_secs(5));
        assert_eq!(meter.opens_at_from(now), now + LONGEST_HOLD);
    }
}
