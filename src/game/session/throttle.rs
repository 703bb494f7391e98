//! Slows down guesses at passwords, by name and by address.

use std::collections::BTreeMap;
use std::net::IpAddr;

use crate::rules::{Network, PlayerName, WallTime};

const FREE_BY_NAME: u32 = 5;
const FREE_BY_ADDRESS: u32 = 10;
/// The wait once the free guesses are used up. It doubles with each further guess.
const FIRST_WAIT_MS: u64 = 2000;
const MOST_DOUBLINGS: u32 = 10;
const LONGEST_WAIT_MS: u64 = 60_000;
const FORGOTTEN_AFTER_MS: u64 = 15 * 60_000;
/// Forgotten entries are swept out whenever the table is about to reach a multiple of this size.
const SWEEP_EVERY: usize = 1024;

/// What guesses are counted against.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Name(PlayerName),
    Address(Network),
}

impl Key {
    fn of_address(address: IpAddr) -> Key {
        Key::Address(Network::household(address))
    }

    fn free_guesses(&self) -> u32 {
        match self {
            Key::Name(_) => FREE_BY_NAME,
            Key::Address(_) => FREE_BY_ADDRESS,
        }
    }
}

/// How many guesses have been made, and when the last was.
#[derive(Default)]
struct Guesses {
    count: u32,
    last_at: WallTime,
}

impl Guesses {
    fn are_recent(&self, now: WallTime) -> bool {
        now.millis_since(self.last_at) < FORGOTTEN_AFTER_MS
    }
}

/// The recent guesses at each name and from each address.
#[derive(Default)]
pub struct Throttle {
    guesses: BTreeMap<Key, Guesses>,
}

impl Throttle {
    /// Lets a guess go ahead, or returns the seconds to wait.
    ///
    /// A guess counts against the name before it is checked, so that many at once gain nothing. `name` is `None` for a
    /// guess from the address that the character last played from, so that nobody can lock its owner out.
    pub(super) fn allow(&mut self, name: Option<&PlayerName>, address: IpAddr, now: WallTime) -> Result<(), u64> {
        let name = name.cloned().map(Key::Name);
        let wait_by_name = name.as_ref().map_or(0, |name| self.wait_ms(name, now));
        let wait_by_address = self.wait_ms(&Key::of_address(address), now);
        let wait_ms = wait_by_name.max(wait_by_address);
        if wait_ms > 0 {
            return Err(wait_ms.div_ceil(1000));
        }
        if let Some(name) = name {
            self.count_guess(name, now);
        }
        Ok(())
    }

    /// Counts a wrong password against the address that it came from.
    pub(super) fn count_failure(&mut self, address: IpAddr, now: WallTime) {
        self.count_guess(Key::of_address(address), now);
    }

    /// Forgets the guesses at a name.
    pub fn forgive(&mut self, name: &PlayerName) {
        self.guesses.remove(&Key::Name(name.clone()));
    }

    fn wait_ms(&self, key: &Key, now: WallTime) -> u64 {
        let Some(guesses) = self.guesses.get(key) else { return 0 };
        let Some(excess) = guesses.count.checked_sub(key.free_guesses()) else { return 0 };
        let doubled = FIRST_WAIT_MS << excess.min(MOST_DOUBLINGS);
        let whole_wait = doubled.min(LONGEST_WAIT_MS);
        whole_wait.saturating_sub(now.millis_since(guesses.last_at))
    }

    fn count_guess(&mut self, key: Key, now: WallTime) {
        if self.guesses.len() % SWEEP_EVERY == SWEEP_EVERY - 1 {
            self.guesses.retain(|_, guesses| guesses.are_recent(now));
        }
        let guesses = self.guesses.entry(key).or_default();
        guesses.count = if guesses.are_recent(now) { guesses.count.saturating_add(1) } else { 1 };
        guesses.last_at = now;
    }
}
