//! What an admin can set, from `mudlark.toml` and `--set`.
//!
//! The first paragraph of each field's comment is its row in `docs/admins.md`, where it may have 25 words.

mod apply;
pub mod mistakes;

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::rules::{Network, Vnum, named};

/// Every setting of a server. Each field that is a struct is a section of the file.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The game's name, shown in the greeting and by default as the page's title.
    pub name: String,
    /// The IPv4 or IPv6 address to listen on.
    pub bind: IpAddr,
    /// The telnet port. 0 picks a free one.
    pub port: u16,
    /// The browser client's port. 0 picks a free one.
    pub web_port: u16,
    /// The area files and folders to load, as for `--areas`.
    pub areas: Vec<PathBuf>,
    /// Whether to go on without the records of an imported world that cannot be read.
    pub skip_unreadable: bool,
    /// Whether an imported world's mobiles, gear and prices are brought to Mudlark's scale.
    pub scale_imports: bool,
    /// Whether to reload whenever an area, help or data file changes.
    pub watch: bool,
    /// The folder for saves, which is made if it is missing.
    pub data: PathBuf,
    /// A number that makes the game's dice repeatable.
    pub seed: Option<u64>,
    /// The room where characters begin, recall to and wake after death. Unset, it is the first that an area names, else
    /// 3001 or the lowest.
    ///
    /// A class or a race may have its own room to begin in. A room that would shut players in is not picked.
    pub start_room: Option<Vnum>,
    /// Real milliseconds to a pulse. 50 runs game time twice as fast.
    pub pulse_ms: u32,
    /// How much is logged.
    pub log: LogLevel,
    /// The form of the log's lines.
    pub log_format: LogFormat,
    /// How long the audit log keeps an entry. 0 is for ever.
    pub audit_days: u32,
    /// The boards that everyone can write on. A name is 2 to 20 small letters.
    pub boards: Vec<String>,
    pub backup: Backup,
    pub metrics: Metrics,
    pub web: Web,
    pub tls: Tls,
    pub proxy: Proxy,
    pub listing: Listing,
    pub limits: Limits,
    pub passwords: Passwords,
    pub game: Game,
    pub party: Party,
    pub auction: Auction,
    pub clans: Clans,
    pub scripts: Scripts,
}

/// How much the server writes to its log.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum LogLevel {
    Error,
    Warn,
    Info,
    Debug,
}

/// The bounds that keep one client from using up the server.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// The most connections open at once. If `ulimit -Hn` is too low for that, the server takes that limit less 128.
    ///
    /// The server raises its own limit on open files to suit, as far as the hard limit lets it.
    pub connections: u32,
    /// The most connections from one address or IPv6 /64. Five times as many may connect in a burst, then one a second.
    /// 0 lifts both.
    pub per_address: u32,
    /// The most lines that one connection runs in a second; more wait. 0 lifts this limit, and those on work and talk.
    ///
    /// A connection's allowance of work is in proportion to it.
    pub commands_per_second: u32,
    /// The lines of talk that a player may send at once. Staff are exempt. 0 lifts the limit, and allows repeats.
    pub talk_burst: u32,
    /// The most characters made from one address or IPv6 /64 in 24 hours. Unset, it is twice `per_address`. 0 lifts the
    /// limit.
    pub new_characters: Option<u32>,
    /// The time allowed to log in or make a character.
    pub login_seconds: u32,
    /// How much unsent output is kept for a slow client.
    pub outbox_kib: u32,
}

/// The cost of hashing one password.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Passwords {
    /// Argon2id's memory for a new password. Older passwords still work.
    pub memory_kib: u32,
    /// Argon2id's passes for a new password.
    pub passes: u32,
}

/// The rules of play that an admin may change.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Game {
    /// The highest level that a player can reach. ROM's worlds are made for 51.
    pub level_cap: i32,
    /// Whether players may attack each other.
    pub player_killing: bool,
    /// How long a body stays after its connection drops. A fight must end first.
    pub linkdead_minutes: u32,
    /// The time until a player's corpse is carried to the start room.
    pub corpse_return_minutes: u32,
    /// The time until what players leave on the ground crumbles. 0 is never.
    pub litter_days: u32,
    /// How long a player may type nothing before being saved and logged out. 0 is for ever.
    pub idle_minutes: u32,
    /// How far above a player's level a skill can grow. Fights are balanced for 4.
    pub skill_lead: i32,
    /// A new character's money, unless their class or race has `gold`.
    pub starting_gold: u32,
    /// What a change of path costs, for each of the character's levels.
    pub path_price: u32,
}

/// How long a party waits for its members when it shares loot.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Party {
    /// How long a party's vote or invitation stays open.
    pub vote_seconds: u32,
    /// The time to pick loot in a share.
    pub pick_seconds: u32,
    /// How long a member may be offline before being paid their part of the pool, and no longer holding up a share or
    /// an expulsion.
    pub absent_hours: u32,
}

/// How long an auction runs, and how often a shopkeeper starts one.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Auction {
    /// How long an auction lasts, unless late bids extend it.
    pub seconds: u32,
    /// The time between shopkeepers' auctions, each of one object from the shops' `auctions` lists. None starts in an
    /// empty game.
    pub keeper_minutes: u32,
}

/// What it takes to found a clan, and how long its leader may stay away.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Clans {
    /// What it costs to found a clan.
    pub price: u32,
    /// The lowest level that may found a clan.
    pub level: i32,
    /// How long a leader may be offline before the lead passes on.
    pub absent_hours: u32,
}

/// The most that scripts which a builder can edit may hand to one player in a game day. With 0 there is no limit.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Scripts {
    /// The most gold that scripts which builders can edit may give one player in a game day. 0 lifts the limit.
    pub most_gold: u32,
    /// The same limit for experience.
    pub most_xp: u32,
}

/// Whether the browser client is served, and which other sites' pages may connect.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Web {
    /// Whether the `web` and `https` ports are open.
    pub enabled: bool,
    /// Other origins whose pages may open `/ws`, such as `"https://mud.example.org"`. Their names also count as the
    /// server's own.
    pub origins: Vec<String>,
    /// How long a browser stays signed in without being used.
    pub remember_days: u32,
}

/// The certificate and the ports for encrypted connections.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Tls {
    /// Where the `tls` and `https` ports listen. Unset, it is `bind`.
    pub bind: Option<IpAddr>,
    /// The file of the certificate chain, which turns TLS on.
    pub certificate: Option<PathBuf>,
    /// The file of the certificate's private key.
    pub key: Option<PathBuf>,
    /// The port for telnet over TLS. 0 picks a free one.
    pub port: u16,
    /// The HTTPS port. 0 picks a free one.
    pub web_port: u16,
}

named! {
    /// How each line of the log is written.
    pub enum LogFormat as "log format" { Text, Json }
}

/// How often the saves are backed up, where to, and how many backups are kept.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Backup {
    /// The time between backups, at the default pulse. 0 is never.
    pub minutes: u32,
    /// How many backups are kept.
    pub keep: u32,
    /// Where backups go. Unset, it is `backups` in the data folder.
    pub folder: Option<PathBuf>,
}

/// Who may read the server's metrics.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Metrics {
    /// The addresses or ranges that may read `/healthz` and `/metrics`.
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    pub allow: Vec<Network>,
}

named! {
    /// One of the ports that the server listens on.
    pub enum Port as "port" { Telnet, Web, Tls, Https }
}

/// The reverse proxies that are believed about a client's address, and the ports behind them.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Proxy {
    /// The ports that require a PROXY header.
    pub ports: Vec<Port>,
    /// The addresses, or ranges such as `"192.0.2.0/24"`, that may connect to those ports.
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    pub trusted: Vec<Network>,
}

impl Proxy {
    pub fn trusts(&self, address: IpAddr) -> bool {
        self.trusted.iter().any(|network| network.contains(address))
    }
}

/// What the server tells the sites that list MUDs.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Listing {
    /// The host name that MSSP gives to sites that list MUDs. An empty value is left out.
    pub hostname: String,
    /// The game's website, for MSSP.
    pub website: String,
    /// An address to write to, for MSSP.
    pub contact: String,
    /// The game's language, for MSSP.
    pub language: String,
}

impl Default for Party {
    fn default() -> Party {
        Party { vote_seconds: 60, pick_seconds: 120, absent_hours: 24 }
    }
}

impl Default for Auction {
    fn default() -> Auction {
        Auction { seconds: 120, keeper_minutes: 30 }
    }
}

impl Default for Clans {
    fn default() -> Clans {
        Clans { price: 1000, level: 10, absent_hours: 30 * 24 }
    }
}

impl Default for Scripts {
    fn default() -> Scripts {
        Scripts { most_gold: 10_000, most_xp: 10_000 }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            name: "Mudlark".into(),
            bind: Ipv4Addr::LOCALHOST.into(),
            port: 4000,
            web_port: 4080,
            areas: Vec::new(),
            skip_unreadable: false,
            scale_imports: true,
            watch: false,
            data: "player_files".into(),
            seed: None,
            start_room: None,
            pulse_ms: 100,
            log: LogLevel::Info,
            log_format: LogFormat::Text,
            audit_days: 365,
            boards: vec!["general".into(), "trade".into()],
            backup: Backup { minutes: 24 * 60, keep: 14, folder: None },
            metrics: Metrics::default(),
            web: Web { enabled: true, origins: Vec::new(), remember_days: 30 },
            tls: Tls { bind: None, certificate: None, key: None, port: 4443, web_port: 4444 },
            proxy: Proxy::default(),
            listing: Listing::default(),
            limits: Limits::default(),
            passwords: Passwords::default(),
            game: Game::default(),
            party: Party::default(),
            auction: Auction::default(),
            clans: Clans::default(),
            scripts: Scripts::default(),
        }
    }
}

impl Default for Metrics {
    fn default() -> Metrics {
        let network = |text: &str| Network::try_from(text.to_owned()).expect("the loopback networks are well formed");
        Metrics { allow: vec![network("127.0.0.0/8"), network("::1")] }
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            connections: 20_000,
            per_address: 20,
            commands_per_second: 20,
            talk_burst: 20,
            new_characters: None,
            login_seconds: 120,
            outbox_kib: 1024,
        }
    }
}

impl Default for Passwords {
    fn default() -> Passwords {
        Passwords { memory_kib: 19 * 1024, passes: 2 }
    }
}

impl Default for Game {
    fn default() -> Game {
        Game {
            level_cap: 30,
            player_killing: false,
            linkdead_minutes: 5,
            corpse_return_minutes: 30,
            litter_days: 7,
            idle_minutes: 15,
            skill_lead: 6,
            starting_gold: 100,
            path_price: 100,
        }
    }
}
