//! The limits that every new connection must pass, whatever its transport.

use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;
use tokio::sync::Semaphore;

use crate::rules::Network;
use crate::settings::Limits;
use crate::text::ConnectionId;

/// A count of the open connections, which refuses those that would break a limit.
pub struct Gate {
    limits: Limits,
    /// How fast each address may connect. It is `None` if there is no limit for an address.
    arrivals: Option<DefaultKeyedRateLimiter<Network>>,
    open: Mutex<Open>,
}

/// The connections that hold a `Pass`.
#[derive(Default)]
struct Open {
    by_address: HashMap<Network, Household>,
    total: u32,
    /// How many there have ever been, which gives each its id.
    ever: u64,
}

/// The connections from one address.
struct Household {
    count: u32,
    hashing: Arc<Semaphore>,
}

impl Default for Household {
    fn default() -> Household {
        Household { count: 0, hashing: Arc::new(Semaphore::new(1)) }
    }
}

/// Why a connection is turned away, in the words that it is sent.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("The game is full. Please try again in a little while.")]
    Full,
    #[error("There are too many connections from your address. Close one and try again.")]
    TooMany,
    #[error("Your address is connecting too often. Wait a minute and try again.")]
    TooFast,
}

/// A connection's place within the limits, which is held until this is dropped.
pub struct Pass {
    pub id: ConnectionId,
    /// A hash takes a core and many megabytes, so an address gets one at a time. It is `None` if addresses have no limit.
    pub hashing: Option<Arc<Semaphore>>,
    gate: Arc<Gate>,
    address: Network,
}

impl Gate {
    pub fn new(limits: &Limits) -> Arc<Gate> {
        let burst = NonZeroU32::new(limits.per_address.saturating_mul(5));
        let arrivals = burst.map(|burst| RateLimiter::keyed(Quota::per_second(NonZeroU32::MIN).allow_burst(burst)));
        Arc::new(Gate { limits: limits.clone(), arrivals, open: Mutex::default() })
    }

    pub(super) fn admit(self: &Arc<Gate>, address: IpAddr) -> Result<Pass, Refusal> {
        self.check(Network::household(address))?;
        Ok(self.readmit(address))
    }

    fn check(&self, address: Network) -> Result<(), Refusal> {
        let open = self.open.lock();
        if open.total >= self.limits.connections {
            return Err(Refusal::Full);
        }
        if let Some(arrivals) = &self.arrivals {
            if open.by_address.get(&address).is_some_and(|household| household.count >= self.limits.per_address) {
                return Err(Refusal::TooMany);
            }
            arrivals.check_key(&address).map_err(|_| Refusal::TooFast)?;
            // Old addresses are forgotten now and then, or the limiter would grow for ever.
            if open.ever.is_multiple_of(1024) {
                arrivals.retain_recent();
            }
        }
        Ok(())
    }

    /// Gives a place without checking the limits, for a connection that has passed them before.
    pub(super) fn readmit(self: &Arc<Gate>, address: IpAddr) -> Pass {
        let address = Network::household(address);
        let mut open = self.open.lock();
        let household = open.by_address.entry(address).or_default();
        household.count += 1;
        let hashing = self.arrivals.is_some().then(|| household.hashing.clone());
        open.total += 1;
        open.ever += 1;
        Pass { id: ConnectionId(open.ever), hashing, gate: self.clone(), address }
    }
}

impl Pass {
    /// The address, unless the game has been told that addresses mean nothing.
    pub(super) fn household(&self) -> Option<Network> {
        self.gate.arrivals.is_some().then_some(self.address)
    }

    pub(super) fn outbox_limit(&self) -> usize {
        self.gate.limits.outbox_kib as usize * 1024
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut open = self.gate.open.lock();
        open.total -= 1;
        match open.by_address.get_mut(&self.address) {
            Some(household) if household.count > 1 => household.count -= 1,
            _ => {
                open.by_address.remove(&self.address);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_limited_in_number_and_in_rate() {
        let gate = Gate::new(&Limits { per_address: 1, connections: 2, ..Limits::default() });
        let admit = |address: &str| gate.admit(address.parse().unwrap());
        let first = admit("2001:db8::1").unwrap();
        assert_eq!(admit("2001:db8::2").err(), Some(Refusal::TooMany));
        let second = admit("192.0.2.1").unwrap();
        assert_eq!(admit("192.0.2.2").err(), Some(Refusal::Full));
        drop((first, second));
        assert!((0..100).any(|_| admit("192.0.2.1").err() == Some(Refusal::TooFast)));
    }
}
