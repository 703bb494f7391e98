//! Slowing down guesses at passwords, by name and by address.

use std::collections::BTreeMap;
use std::net::IpAddr;

use crate::rules::{Network, PlayerName, WallTime};

const FREE_BY_NAME: u32 = 5;
const FREE_BY_ADDRESS: u32 = 10;
const LONGEST_WAIT_MS: u64 = 60_000;
const FORGOTTEN_AFTER_MS: u64 = 15 * 60_000;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Suspect {
    Name(PlayerName),
    Address(Network),
}

/// How many guesses each has made, and when the last was.
#[derive(Default)]
pub struct Throttle(BTreeMap<Suspect, (u32, WallTime)>);

impl Throttle {
    fn wait_ms(&self, suspect: &Suspect, now: WallTime) -> u64 {
        let free = if matches!(suspect, Suspect::Name(_)) { FREE_BY_NAME } else { FREE_BY_ADDRESS };
        let wait = |&(guesses, last): &(u32, WallTime)| {
            Some(
                (2000 << guesses.checked_sub(free)?.min(10))
                    .min(LONGEST_WAIT_MS)
                    .saturating_sub(now.millis_since(last)),
            )
        };
        self.0.get(suspect).and_then(wait).unwrap_or(0)
    }

    fn count(&mut self, suspect: Suspect, now: WallTime) {
        let is_fresh = |last: WallTime| now.millis_since(last) < FORGOTTEN_AFTER_MS;
        if self.0.len() % 1024 == 1023 {
            self.0.retain(|_, (_, last)| is_fresh(*last));
        }
        let (guesses, last) = self.0.entry(suspect).or_default();
        (*guesses, *last) = (if is_fresh(*last) { guesses.saturating_add(1) } else { 1 }, now);
    }

    /// The error is the seconds to wait. A guess counts against the name before it is checked, so that many at once gain
    /// nothing; `name` is `None` from the address that they last played from, so that nobody can lock them out.
    pub fn allow(&mut self, name: Option<&PlayerName>, address: IpAddr, now: WallTime) -> Result<(), u64> {
        let name = name.cloned().map(Suspect::Name);
        let by_name = name.as_ref().map_or(0, |name| self.wait_ms(name, now));
        match by_name.max(self.wait_ms(&Suspect::Address(Network::household(address)), now)) {
            0 => name.into_iter().for_each(|name| self.count(name, now)),
            wait => return Err(wait.div_ceil(1000)),
        }
        Ok(())
    }

    pub fn blame(&mut self, address: IpAddr, now: WallTime) {
        self.count(Suspect::Address(Network::household(address)), now);
    }

    pub fn forgive(&mut self, name: &PlayerName) {
        self.0.remove(&Suspect::Name(name.clone()));
    }
}
