//! `backup`, `restore` and `player`: the subcommands that work on a game's saves.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::{Deserialize, Serialize};

use super::serve::Place;
use super::{Failure, Format, print};
use crate::record::{self, Deed, PlayerRecord, Record};
use crate::rules::progress::MAX_LEVEL;
use crate::rules::{Gold, Named, PlayerName, Rank};
use crate::server::{self, passwords};
use crate::store::{Store, StoreError, backup};
use crate::text::{Output, Secret, Table, words};

#[derive(clap::Args)]
pub struct Backup {
    /// A new file
    file: PathBuf,
    #[command(flatten)]
    place: Place,
}

#[derive(clap::Args)]
pub struct Restore {
    /// A backup
    file: PathBuf,
    /// Only this character
    #[arg(long, value_name = "NAME", value_parser = name)]
    player: Option<PlayerName>,
    #[command(flatten)]
    place: Place,
}

#[derive(clap::Args)]
pub struct Player {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    place: Place,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the characters
    List {
        #[arg(long, value_enum, default_value = "text")]
        format: Format,
    },
    /// Print a character as JSON
    Export {
        #[arg(value_parser = name)]
        name: PlayerName,
    },
    /// Add or replace a character, from an export; the server must be stopped
    Import { file: PathBuf },
    /// Set a character's rank; the server must be stopped
    Grant {
        #[arg(value_parser = name)]
        name: PlayerName,
        /// player, builder, moderator, admin or owner
        #[arg(value_parser = Rank::parse)]
        rank: Rank,
    },
    /// Set a password to a line piped in, or else to a random one; the server must be stopped
    Password {
        #[arg(value_parser = name)]
        name: PlayerName,
    },
}

#[derive(Serialize, Deserialize)]
struct Export<T> {
    format: u32,
    player: T,
}

fn name(typed: &str) -> Result<PlayerName, String> {
    typed.to_owned().try_into()
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Failure {
        Failure::Run(match error {
            StoreError::InUse(data) => {
                format!("a server is running on {}. Stop it first", data.display())
            }
            other => other.to_string(),
        })
    }
}

fn find(store: &Store, name: &PlayerName) -> Result<Box<PlayerRecord>, Failure> {
    let found =
        store.player(name).map_err(|damage| Failure::Run(format!("the record of {name} is left alone: {damage}")))?;
    found.ok_or_else(|| Failure::Run(format!("there is no character {name}; 'mudlark player list' names them")))
}

fn deed(text: String) -> Deed {
    Deed { at: server::wall_time(), actor: "(console)".into(), kind: "staff".into(), text }
}

pub fn backup(Backup { file, place }: &Backup) -> Result<ExitCode, Failure> {
    Store::view(&Store::file_in(&place.settings()?.data))?.copy_to(file)?;
    print(&format!("Wrote {}.", file.display()));
    Ok(ExitCode::SUCCESS)
}

pub fn restore(Restore { file, player, place }: &Restore) -> Result<ExitCode, Failure> {
    let data = place.settings()?.data;
    if let Some(name) = player {
        replace(&data, find(&Store::view(file)?, name)?)?;
    } else {
        let aside = backup::restore(file, &data)?;
        print(&format!("Restored {} from {}.", data.display(), file.display()));
        aside.iter().for_each(|aside| print(&format!("What it replaced is in {}.", aside.display())));
    }
    Ok(ExitCode::SUCCESS)
}

fn replace(data: &Path, mut player: Box<PlayerRecord>) -> Result<(), Failure> {
    let (mut store, name) = (Store::open(data)?, player.name.clone());
    if let Err(newer @ record::Damage::Newer(_)) = store.player(&name) {
        return Err(Failure::Run(format!("the record of {name} is left alone: {newer}")));
    }
    let aside = store.keep_a_copy(data)?;
    let difference = store.reconcile(&mut player)?;
    store.put_player(player, deed(format!("replaced {name}")))?;
    print(&format!(
        "Wrote {name}, with that copy's gold, rank and password. The saves as they were are in {}.",
        aside.display()
    ));
    for (what, names) in
        [("Left out, being elsewhere by now", difference.elsewhere), ("Gained since, and now gone", difference.removed)]
    {
        if !names.is_empty() {
            print(&format!("{what}: {}.", words::list(words::tally(names))));
        }
    }
    Ok(())
}

pub fn player(Player { action, place }: &Player) -> Result<ExitCode, Failure> {
    let settings = place.settings()?;
    let view = || Store::view(&Store::file_in(&settings.data));
    let open = || view().and_then(|_| Store::open(&settings.data));
    match action {
        Action::List { format } => list(&view()?, *format)?,
        Action::Export { name } => {
            let export = Export { format: record::VERSION, player: find(&view()?, name)? };
            print(&serde_json::to_string_pretty(&export).map_err(|error| Failure::Run(error.to_string()))?);
        }
        Action::Import { file } => {
            let player = read_export(file).map_err(|why| Failure::Run(format!("{}: {why}", file.display())))?;
            replace(&settings.data, player)?;
        }
        Action::Grant { name, rank } => {
            let mut store = open()?;
            let mut player = find(&store, name)?;
            player.rank = *rank;
            store.put_player(player, deed(format!("grant {name} {rank}")))?;
            print(&format!("{name} now has the rank of {rank}."));
        }
        Action::Password { name } => {
            let mut store = open()?;
            let mut player = find(&store, name)?;
            let piped = (!std::io::stdin().is_terminal()).then(|| std::io::stdin().lines().next()).flatten();
            let piped =
                piped.transpose().map_err(|error| Failure::Call(format!("cannot read the password: {error}")))?;
            let password = Secret(piped.clone().unwrap_or_else(passwords::random));
            if password.0.chars().count() < Secret::SHORTEST {
                return Err(Failure::Call(format!("a password needs at least {} characters", Secret::SHORTEST)));
            }
            player.password_hash =
                passwords::hash(&password, &settings.passwords).map_err(|error| Failure::Run(error.to_string()))?;
            store.put_player(player, deed(format!("set the password of {name}")))?;
            print(&format!(
                "The password of {name} is now {}",
                if piped.is_some() { "as given." } else { &password.0 }
            ));
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn list(store: &Store, format: Format) -> Result<(), Failure> {
    let (mut table, mut json) = (Table::new(&["Name", "Level", "Class", "Rank", "Last login (UTC)"]), Vec::new());
    for name in store.player_names()? {
        match find(store, &name) {
            Ok(player) => {
                let PlayerRecord { level, class, rank, standing, .. } = *player;
                let last_login = standing.last_login.to_string();
                json.push(serde_json::json!({ "name": name, "level": level, "class": class, "rank": rank, "last_login": last_login }));
                table.row([name.to_string(), level.to_string(), class.to_string(), rank.to_string(), last_login]);
            }
            Err(Failure::Run(why) | Failure::Call(why)) => eprintln!("mudlark: {why}"),
        }
    }
    match format {
        Format::Json => print(&serde_json::Value::Array(json).to_string()),
        Format::Text => Output::from(table).lines(120).iter().for_each(|line| print(line.as_str())),
    }
    Ok(())
}

fn read_export(file: &Path) -> Result<Box<PlayerRecord>, String> {
    let text = words::decode_file(&std::fs::read(file).map_err(|error| error.to_string())?)?;
    let explained = |error: serde_json::Error| format!("this is not what 'mudlark player export' writes: {error}");
    let Export::<serde::de::IgnoredAny> { format, .. } = serde_json::from_str(&text).map_err(explained)?;
    if format > record::VERSION {
        return Err(record::Damage::Newer(format).to_string());
    }
    let Export::<Box<PlayerRecord>> { player, .. } = serde_json::from_str(&text).map_err(explained)?;
    let whole = Record::Player(player.clone());
    let serials: std::collections::BTreeSet<_> = whole.items().iter().map(|item| item.serial).collect();
    let amounts =
        player.affects.iter().flat_map(|affect| affect.applies.iter().map(|&(_, amount)| amount).chain([affect.venom]));
    let demands = [
        ((1..=MAX_LEVEL).contains(&player.level), format!("'level' goes from 1 to {MAX_LEVEL}")),
        (player.gold.max(player.bank) <= Gold::MAX, format!("'gold' and 'bank' are at most {}", Gold::MAX)),
        (player.alignment.value().unsigned_abs() <= 1000, "'alignment' goes from -1000 to 1000".into()),
        (
            player.skills.values().all(|skill| (1..=2000).contains(&skill.rank) && skill.practice < 1 << 20),
            "a skill's rank goes from 1 to 2000".into(),
        ),
        (
            amounts.chain([player.mana, player.moves]).all(|amount| amount.unsigned_abs() < 1 << 20),
            "'mana', 'moves' or an affect is beyond a million".into(),
        ),
        (serials.len() == whole.items().len(), "two items have the same 'serial'".into()),
        (
            serials.last().is_none_or(|last| last.boot() < 1 << 24),
            "a 'serial' is larger than any game could have issued".into(),
        ),
        (argon2::PasswordHash::new(&player.password_hash).is_ok(), "'password_hash' is not a hash".into()),
    ];
    demands.into_iter().find(|(holds, _)| !holds).map_or(Ok(player), |(_, why)| Err(why))
}
