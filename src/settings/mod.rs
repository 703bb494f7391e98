//! What an admin can set, from `mudlark.toml` and `--set`. `docs/admins.md` describes each key.

mod apply;
pub mod mistakes;

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::rules::{Network, Vnum, named};

/// Every setting of a server. Each field that is a struct is a section of the file.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub name: String,
    pub bind: IpAddr,
    pub port: u16,
    pub web_port: u16,
    pub areas: Vec<PathBuf>,
    pub skip_unreadable: bool,
    pub scale_imports: bool,
    pub watch: bool,
    pub data: PathBuf,
    pub seed: Option<u64>,
    pub start_room: Option<Vnum>,
    pub pulse_ms: u32,
    pub log: LogLevel,
    pub log_format: LogFormat,
    pub audit_days: u32,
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
#[serde(rename_all = "lowercase")]
pub enum LogLevel {
    Error,
    Warn,
    Info,
    Debug,
}

/// The bounds that keep one client from using up the server.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub connections: u32,
    pub per_address: u32,
    pub commands_per_second: u32,
    pub talk_burst: u32,
    pub new_characters: Option<u32>,
    pub login_seconds: u32,
    pub outbox_kib: u32,
}

/// The cost of hashing one password.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Passwords {
    pub memory_kib: u32,
    pub passes: u32,
}

/// The rules of play that an admin may change.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Game {
    pub level_cap: i32,
    pub player_killing: bool,
    pub linkdead_minutes: u32,
    pub corpse_return_minutes: u32,
    pub litter_days: u32,
    pub idle_minutes: u32,
    pub skill_lead: i32,
    pub starting_gold: u32,
    pub path_price: u32,
}

/// How long a party waits for its members when it shares loot.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Party {
    pub vote_seconds: u32,
    pub pick_seconds: u32,
    pub absent_hours: u32,
}

/// How long an auction runs, and how often a shopkeeper starts one.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Auction {
    pub seconds: u32,
    pub keeper_minutes: u32,
}

/// What it takes to found a clan, and how long its leader may stay away.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clans {
    pub price: u32,
    pub level: i32,
    pub absent_hours: u32,
}

/// The most that scripts which a builder can edit may hand to one player in a game day. With 0 there is no limit.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scripts {
    pub most_gold: u32,
    pub most_xp: u32,
}

/// Whether the browser client is served, and which other sites' pages may connect.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Web {
    pub enabled: bool,
    pub origins: Vec<String>,
    /// How long a browser stays signed in without being used.
    pub remember_days: u32,
}

/// The certificate and the ports for encrypted connections.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tls {
    pub bind: Option<IpAddr>,
    pub certificate: Option<PathBuf>,
    pub key: Option<PathBuf>,
    pub port: u16,
    pub web_port: u16,
}

named! {
    /// How each line of the log is written.
    pub enum LogFormat as "log format" { Text, Json }
}

/// How often the saves are backed up, where to, and how many backups are kept.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Backup {
    pub minutes: u32,
    pub keep: u32,
    pub folder: Option<PathBuf>,
}

/// Who may read the server's metrics.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Metrics {
    pub allow: Vec<Network>,
}

named! {
    /// One of the ports that the server listens on.
    pub enum Port as "port" { Telnet, Web, Tls, Https }
}

/// The reverse proxies that are believed about a client's address, and the ports behind them.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Proxy {
    pub ports: Vec<Port>,
    pub trusted: Vec<Network>,
}

impl Proxy {
    pub fn trusts(&self, address: IpAddr) -> bool {
        self.trusted.iter().any(|network| network.contains(address))
    }
}

/// What the server tells the sites that list MUDs.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Listing {
    pub hostname: String,
    pub website: String,
    pub contact: String,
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
