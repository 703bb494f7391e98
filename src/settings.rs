//! What an admin can set, from `mudlark.toml` and `--set`. `docs/admins.md` describes each key.

use std::net::{IpAddr, Ipv4Addr};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Network, Vnum, named, nearest};

/// The words that cannot name a board: the game's own boards, and the verbs of `board`.
const OWN_BOARD_WORDS: [&str; 8] = ["news", "staff", "motd", "reports", "read", "post", "write", "remove"];

/// Every setting of a server. Each field that is a struct is a section of the file.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub name: String,
    pub bind: IpAddr,
    pub port: u16,
    pub web_port: u16,
    pub areas: Vec<PathBuf>,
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

/// The most that scripts which a builder can edit may hand to one player in a game hour. With 0 there is no limit.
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
            web: Web { enabled: true, origins: Vec::new() },
            tls: Tls { bind: None, certificate: None, key: None, port: 4443, web_port: 4444 },
            proxy: Proxy::default(),
            listing: Listing::default(),
            limits: Limits::default(),
            passwords: Passwords::default(),
            game: Game::default(),
            party: Party::default(),
            auction: Auction::default(),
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
        Limits { connections: 20_000, per_address: 20, commands_per_second: 20, login_seconds: 120, outbox_kib: 1024 }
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
        }
    }
}

impl Settings {
    /// Applies the text of a settings file. Every mistake is returned, each with its line.
    pub fn apply_file(&mut self, text: &str) -> Result<(), Vec<String>> {
        let table: Table = text.parse().map_err(|error: toml::de::Error| {
            let line = error.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
            vec![format!("line {line}: {}", error.message())]
        })?;
        let mut mistakes = Vec::new();
        for (key, value) in leaves("", table) {
            if let Err(mistake) = self.set(&key, value) {
                mistakes.push(format!("line {}: {mistake}", line_of_key(text, &key)));
            }
        }
        if mistakes.is_empty() { Ok(()) } else { Err(mistakes) }
    }

    /// Applies one `KEY=VALUE`. Text needs no quotes.
    pub fn apply_assignment(&mut self, assignment: &str) -> Result<(), String> {
        let (key, value) = assignment.split_once('=').ok_or(format!("'{assignment}' is not KEY=VALUE"))?;
        let key = key.trim();
        let value = value.trim();
        let as_text = Value::String(value.into());
        let Ok(as_toml) = value.parse::<Value>() else { return self.set(key, as_text) };
        let Err(mistake) = self.set(key, as_toml) else { return Ok(()) };
        // A value such as the 1066 of `name=1066` looks like a number, but is meant as text.
        self.set(key, as_text).map_err(|_| mistake)
    }

    /// Changes one setting, or none if the value will not do.
    fn set(&mut self, key: &str, value: Value) -> Result<(), String> {
        // JSON, unlike TOML, keeps the keys that have no value yet.
        let mut tree = serde_json::to_value(&*self).map_err(|error| error.to_string())?;
        let known = keys("", &tree);
        if !known.iter().any(|known| known == key) {
            return Err(unknown_key(key, &known));
        }
        let pointer = format!("/{}", key.replace('.', "/"));
        let place = tree.pointer_mut(&pointer).expect("a known key is in the tree");
        *place = serde_json::to_value(&value).map_err(|error| error.to_string())?;
        let changed: Settings = serde_json::from_value(tree)
            .map_err(|error| format!("'{key}' cannot be {value}: {}", plain_words(&error.to_string())))?;
        changed.check_names()?;
        changed.check_ranges()?;
        *self = changed;
        Ok(())
    }

    fn check_names(&self) -> Result<(), String> {
        if let Some(board) = self.boards.iter().find(|board| !is_board_name(board)) {
            return Err(format!(
                "'boards' cannot have {board:?}: a name is 2 to 20 small letters, and none of {}",
                OWN_BOARD_WORDS.join(", ")
            ));
        }
        if self.name.trim().is_empty() {
            return Err("'name' cannot be empty".into());
        }
        Ok(())
    }

    fn check_ranges(&self) -> Result<(), String> {
        let ranges: &[(&str, i64, RangeInclusive<i64>)] = &[
            ("backup.keep", self.backup.keep.into(), 1..=100_000),
            ("party.vote_seconds", self.party.vote_seconds.into(), 1..=3600),
            ("party.pick_seconds", self.party.pick_seconds.into(), 1..=3600),
            ("auction.seconds", self.auction.seconds.into(), 1..=604_800),
            ("auction.keeper_minutes", self.auction.keeper_minutes.into(), 1..=525_600),
            ("game.skill_lead", self.game.skill_lead.into(), 0..=100),
            ("pulse_ms", self.pulse_ms.into(), 1..=1000),
            ("limits.connections", self.limits.connections.into(), 1..=1_000_000),
            ("limits.login_seconds", self.limits.login_seconds.into(), 1..=86_400),
            ("limits.outbox_kib", self.limits.outbox_kib.into(), 16..=1_048_576),
            ("passwords.memory_kib", self.passwords.memory_kib.into(), 8..=1_048_576),
            ("passwords.passes", self.passwords.passes.into(), 1..=20),
            ("game.level_cap", self.game.level_cap.into(), 1..=MAX_LEVEL.into()),
        ];
        for (key, value, range) in ranges {
            if !range.contains(value) {
                return Err(format!("'{key}' cannot be {value}: it goes from {} to {}", range.start(), range.end()));
            }
        }
        Ok(())
    }
}

fn is_board_name(name: &str) -> bool {
    (2..=20).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_lowercase())
        && !OWN_BOARD_WORDS.contains(&name)
}

/// The part of a dotted key that follows its section.
fn last_part(key: &str) -> &str {
    key.rsplit('.').next().unwrap_or(key)
}

/// The number of the first line that seems to set the key.
fn line_of_key(text: &str, key: &str) -> usize {
    let sets_it = |line: &str| line.split('=').next().is_some_and(|left| left.trim().ends_with(last_part(key)));
    text.lines().position(sets_it).unwrap_or(0) + 1
}

/// Every value in a table and in the tables within it, each with its dotted key.
fn leaves(prefix: &str, table: Table) -> Vec<(String, Value)> {
    let mut found = Vec::new();
    for (key, value) in table {
        match value {
            Value::Table(inner) => found.extend(leaves(&format!("{prefix}{key}."), inner)),
            value => found.push((format!("{prefix}{key}"), value)),
        }
    }
    found
}

/// The dotted key of every setting in the tree.
fn keys(path: &str, tree: &serde_json::Value) -> Vec<String> {
    match tree.as_object() {
        Some(map) => map.iter().flat_map(|(key, inner)| keys(&format!("{path}.{key}"), inner)).collect(),
        None => vec![path[1..].to_owned()],
    }
}

fn unknown_key(key: &str, known: &[String]) -> String {
    let in_other_section = || {
        let part = nearest(last_part(key), known.iter().map(|known| last_part(known)))?;
        known.iter().map(String::as_str).find(|known| last_part(known) == part)
    };
    match nearest(key, known.iter().map(String::as_str)).or_else(in_other_section) {
        Some(near) => format!("unknown setting '{key}'; did you mean '{near}'?"),
        None => format!("unknown setting '{key}'; the settings are {}", known.join(", ")),
    }
}

/// Rewords serde's complaint about a value, without the names of Rust types.
pub fn plain_words(complaint: &str) -> String {
    let (found, expected) = match complaint.rsplit_once(", expected ") {
        Some(halves) if complaint.starts_with("invalid") => halves,
        _ => return complaint.replace('`', "'"),
    };
    let expected = match expected {
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" => "a whole number from 0 to 4294967295",
        "u64" => "a whole number, 0 or more",
        "i32" | "i64" => "a whole number of at most nine digits",
        "a string" | "path string" => "text in quotes",
        "a boolean" => "true or false",
        "a sequence" | "a list" => "a list in [brackets]",
        "a map" => "a table in {braces}",
        other if other.starts_with("struct") => "a table in {braces}",
        other => other,
    };
    let found = found.split_once(": ").map_or(found, |(_, value)| value);
    format!("expected {expected}, found {}", found.replace('`', ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_and_assignments_change_settings() {
        let mut settings = Settings::default();
        settings.apply_file("port = 5000\n[limits]\nper_address = 0\n").unwrap();
        for assignment in ["start_room=3001", "name=1066", "bind = 0.0.0.0", "game.player_killing=true"] {
            settings.apply_assignment(assignment).unwrap();
        }
        assert_eq!((settings.port, settings.limits.per_address, settings.start_room), (5000, 0, Some(Vnum(3001))));
        assert_eq!((settings.name.as_str(), settings.game.player_killing), ("1066", true));
        assert!(settings.bind.is_unspecified());
    }

    #[test]
    fn every_mistake_is_named_with_its_way_out() {
        let mistakes =
            Settings::default().apply_file("prot = 1\npulse_ms = 0\nper_address = 3\nport = -1\n").unwrap_err();
        assert_eq!(
            mistakes,
            [
                "line 3: unknown setting 'per_address'; did you mean 'limits.per_address'?",
                "line 4: 'port' cannot be -1: expected a whole number from 0 to 65535, found integer -1",
                "line 1: unknown setting 'prot'; did you mean 'port'?",
                "line 2: 'pulse_ms' cannot be 0: it goes from 1 to 1000",
            ]
        );
    }
}
