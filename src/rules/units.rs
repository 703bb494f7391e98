//! Numbers and names that must not be mixed up with each other.

use std::fmt;
use std::net::IpAddr;

use ipnet::IpNet;
use serde::{Deserialize, Serialize};

/// The permanent number of a room, mobile, object or trigger. Each kind has its own series.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(transparent)]
pub struct Vnum(pub u32);

impl fmt::Display for Vnum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The identity of one item, across restarts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Serial(pub u64);

impl Serial {
    /// The low bits count the items of one boot, and the rest are the boot's number.
    const COUNTER_BITS: u32 = 36;

    /// The number of the boot in which the item was made.
    pub fn boot(self) -> u64 {
        self.0 >> Serial::COUNTER_BITS
    }

    /// Each boot counts in a range of its own, so a crash cannot hand a number out twice.
    pub fn first_of_boot(boot: u64) -> Self {
        Serial(boot << Serial::COUNTER_BITS)
    }
}

/// A sum of money, in coins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Gold(pub u64);

impl Gold {
    pub const NONE: Gold = Gold(0);
    /// The most that one purse holds. Millions of full purses still add up within 64 bits.
    pub const MAX: Gold = Gold(1_000_000_000_000);

    pub fn checked_add(self, other: Gold) -> Option<Gold> {
        let sum = Gold(self.0.checked_add(other.0)?);
        if sum <= Gold::MAX { Some(sum) } else { None }
    }

    pub fn checked_sub(self, other: Gold) -> Option<Gold> {
        self.0.checked_sub(other.0).map(Gold)
    }
}

impl fmt::Display for Gold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A player's name: 2 to 20 ASCII letters, capitalised. It is safe in a key, a log or a path.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct PlayerName(String);

impl TryFrom<String> for PlayerName {
    type Error = String;

    fn try_from(text: String) -> Result<PlayerName, String> {
        PlayerName::parse(&text).ok_or_else(|| format!("{text:?} is no player's name, which is 2 to 20 letters"))
    }
}

impl PlayerName {
    pub fn parse(typed: &str) -> Option<Self> {
        let fits = (2..=20).contains(&typed.len()) && typed.bytes().all(|byte| byte.is_ascii_alphabetic());
        if !fits {
            return None;
        }
        let mut name = typed.to_ascii_lowercase();
        name[..1].make_ascii_uppercase();
        Some(PlayerName(name))
    }

    /// Only a character from another server has a name that is shorter or longer.
    pub fn suits_a_new_character(&self) -> bool {
        (3..=16).contains(&self.0.len())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// An address, or a range of them such as `192.0.2.0/24`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Network(IpNet);

impl Network {
    /// The addresses that count as one subscriber's, who has a whole IPv6 /64 to pick from.
    pub fn household(address: IpAddr) -> Network {
        let address = address.to_canonical();
        let prefix_length = if address.is_ipv4() { 32 } else { 64 };
        Network(IpNet::new_assert(address, prefix_length).trunc())
    }

    /// Whether it is wider than an IPv4 /16 or an IPv6 /32.
    pub fn is_wider_than_a_provider(self) -> bool {
        self.0.prefix_len() < if self.0.addr().is_ipv4() { 16 } else { 32 }
    }

    pub fn contains(self, address: IpAddr) -> bool {
        self.0.contains(&address.to_canonical())
    }
}

impl TryFrom<String> for Network {
    type Error = String;

    fn try_from(text: String) -> Result<Network, String> {
        if let Ok(range) = text.parse::<IpNet>() {
            return Ok(Network(range.trunc()));
        }
        match text.parse::<IpAddr>() {
            Ok(address) => Ok(Network(address.to_canonical().into())),
            Err(_) => Err(format!("'{text}' is no address or range; write them like 192.0.2.7 or 192.0.2.0/24")),
        }
    }
}

impl From<Network> for String {
    fn from(Network(network): Network) -> String {
        if network.prefix_len() == network.max_prefix_len() { network.addr().to_string() } else { network.to_string() }
    }
}
