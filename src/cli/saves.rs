//! `backup`, `restore` and `player`: the subcommands that work on a game's saves.

use std::io::{BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::place::Place;
use super::{Failure, Format, import, print};
use crate::area;
use crate::game;
use crate::record::put_back::Names;
use crate::record::{AuditEntry, Damage, PlayerRecord, export};
use crate::rules::{Gold, Named, PlayerName, Rank};
use crate::server::{self, console, passwords};
use crate::settings::Settings;
use crate::store::restore::Checked;
use crate::store::{Folders, Store, StoreError, backup};
use crate::text::{MAX_LINE, Output, Secret, Table};
use crate::world::sections::Summary;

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
    /// Only this character; the server may be running
    #[arg(long, value_name = "NAME", value_parser = parse_name)]
    player: Option<PlayerName>,
    /// Restore the whole backup even if some of its records cannot be read
    #[arg(long, conflicts_with = "player")]
    allow_damaged: bool,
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
        #[arg(value_parser = parse_name)]
        name: PlayerName,
    },
    /// Add or replace a character, from an export; the server must be stopped
    Import { file: PathBuf },
    /// Set a character's rank; the server must be stopped
    Grant {
        #[arg(value_parser = parse_name)]
        name: PlayerName,
        /// player, builder, moderator, admin or owner
        #[arg(value_parser = Rank::parse)]
        rank: Rank,
    },
    /// Set a password to a line piped in, or else to a random one; the server must be stopped
    Password {
        #[arg(value_parser = parse_name)]
        name: PlayerName,
    },
}

fn parse_name(typed: &str) -> Result<PlayerName, String> {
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
    let found = store.player(name).map_err(|damage| left_alone(name, damage))?;
    found.ok_or_else(|| Failure::Run(format!("there is no character {name}; 'mudlark player list' names them")))
}

fn left_alone(name: &PlayerName, damage: Damage) -> Failure {
    Failure::Run(format!("the record of {name} is left alone: {damage}"))
}

/// The progress of an upgrade goes beside the output, which a script may be reading.
fn report(progress: &str) {
    eprintln!("{progress}");
}

fn audit_entry(text: String) -> AuditEntry {
    AuditEntry { at: server::wall_time(), actor: "(console)".into(), kind: "staff".into(), text }
}

pub fn backup(Backup { file, place }: &Backup) -> Result<ExitCode, Failure> {
    backup::make(&Folders::of(&place.settings()?), file)?;
    print(&format!("Wrote {}.", file.display()));
    Ok(ExitCode::SUCCESS)
}

pub fn restore(Restore { file, player, allow_damaged, place }: &Restore) -> Result<ExitCode, Failure> {
    let folders = Folders::of(&place.settings()?);
    if let Some(name) = player {
        restore_player(file, &folders, name)?;
    } else {
        restore_whole(file, &folders, *allow_damaged)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn restore_whole(file: &Path, folders: &Folders, allow_damaged: bool) -> Result<(), Failure> {
    let backup = Checked::open(file, &game::known_sections())?;
    if let Some(damage) = backup.damage() {
        let damage = format!("{} has {damage}", file.display());
        if !allow_damaged {
            return Err(Failure::Run(format!(
                "{damage}\nNothing was changed. Try an older backup, or take one character from this one with \
                 --player. With --allow-damaged it is restored as it is"
            )));
        }
        report(&damage);
    }
    let aside = backup.restore(folders, &report)?;
    print(&format!("Restored {} from {}.", folders.data.display(), file.display()));
    if let Some(aside) = aside {
        print(&format!("What it replaced is in {}.", aside.display()));
    }
    Ok(())
}

/// If a server is running, it is asked to do the work.
fn restore_player(file: &Path, folders: &Folders, name: &PlayerName) -> Result<(), Failure> {
    let backup = Store::view(file)?;
    // Saves that cannot be read are dealt with when they are opened to write.
    let names = Store::view(&folders.database()).and_then(|live| live.names_of(name));
    let names = names.unwrap_or(Names { present: name.clone(), former: Vec::new() });
    let name = &names.present;
    let mut copy = backup.old_copy(&names)?;
    // A copy that cannot log in must not take the place of one that can.
    game::known_sections().check_player(&copy.player).map_err(|damage| left_alone(name, damage))?;
    let store = match Store::open(folders, &report) {
        Err(StoreError::InUse(_)) => {
            print(&console::ask(&folders.data, file, name).map_err(Failure::Run)?);
            return Ok(());
        }
        opened => opened?,
    };
    game::cancel_saved_codes(&mut copy.player);
    let withheld = store.withhold_money(&mut copy)?;
    replace(store, folders, copy.player, withheld)
}

/// Puts a copy of a character in the saves, in place of the one of that name. `withheld` has been taken from it.
fn replace(mut store: Store, folders: &Folders, mut player: Box<PlayerRecord>, withheld: Gold) -> Result<(), Failure> {
    let name = player.name.clone();
    let readable = match store.player(&name) {
        Ok(Some(current)) => game::known_sections().check_player(&current),
        Ok(None) => Ok(()),
        Err(damage) => Err(damage),
    };
    // A damaged record is what this is for, but a newer one is sound, and holds what this build cannot see.
    if let Err(damage) = readable
        && damage.is_newer()
    {
        return Err(left_alone(&name, damage));
    }
    let aside = store.keep_a_copy(&folders.data)?;
    let mut difference = store.reconcile(&mut player)?;
    difference.withheld = withheld;
    store.put_player(player, audit_entry(format!("replaced {name}")))?;
    let brought = if withheld == Gold::NONE { "gold, rank and password" } else { "rank and password" };
    print(&format!("Wrote {name}, with that copy's {brought}. The saves as they were are in {}.", aside.display()));
    for sentence in difference.sentences() {
        print(&sentence);
    }
    Ok(())
}

pub fn player(Player { action, place }: &Player) -> Result<ExitCode, Failure> {
    let settings = place.settings()?;
    let folders = &Folders::of(&settings);
    match action {
        Action::List { format } => list(&Store::view_saves(folders)?, *format)?,
        Action::Export { name } => export_player(folders, name)?,
        Action::Import { file } => import_player(folders, file)?,
        Action::Grant { name, rank } => grant(folders, name, *rank)?,
        Action::Password { name } => set_password(&settings, name)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn export_player(folders: &Folders, name: &PlayerName) -> Result<(), Failure> {
    let player = find(&Store::view_saves(folders)?, name)?;
    let json = export::write(&player, &game::known_sections()).map_err(|damage| left_alone(name, damage))?;
    print(&json);
    Ok(())
}

fn import_player(folders: &Folders, file: &Path) -> Result<(), Failure> {
    let imported = import::read(file).map_err(|why| Failure::Run(format!("{}: {why}", file.display())))?;
    let notes = import::notes(&imported, &area::load_rules(Path::new("")));
    replace(Store::open(folders, &report)?, folders, Box::new(imported.player), Gold::NONE)?;
    for note in notes {
        print(&note);
    }
    Ok(())
}

/// Opens the saves to change a character. Opening upgrades older saves, which a mistyped name must not set off.
fn open_for(folders: &Folders, name: &PlayerName) -> Result<Store, Failure> {
    find(&Store::view_saves(folders)?, name)?;
    Ok(Store::open(folders, &report)?)
}

fn grant(folders: &Folders, name: &PlayerName, rank: Rank) -> Result<(), Failure> {
    let mut store = open_for(folders, name)?;
    let mut player = find(&store, name)?;
    player.rank = rank;
    store.put_player(player, audit_entry(format!("grant {name} {rank}")))?;
    print(&format!("{name} now has the rank of {rank}."));
    Ok(())
}

fn set_password(settings: &Settings, name: &PlayerName) -> Result<(), Failure> {
    let mut store = open_for(&Folders::of(settings), name)?;
    let mut player = find(&store, name)?;
    let piped = piped_line()?;
    let was_piped = piped.is_some();
    let password = Secret(piped.unwrap_or_else(passwords::random));
    if password.0.chars().count() < Secret::SHORTEST {
        return Err(Failure::Call(format!("a password needs at least {} characters", Secret::SHORTEST)));
    }
    if password.0.len() > MAX_LINE {
        return Err(Failure::Call(format!(
            "a password has at most {MAX_LINE} bytes, since no longer line can be typed"
        )));
    }
    let hash = passwords::hash(&password, &settings.passwords);
    player.password_hash = hash.map_err(|error| Failure::Run(error.to_string()))?;
    game::cancel_saved_codes(&mut player);
    store.put_player(player, audit_entry(format!("set the password of {name}")))?;
    let shown = if was_piped { "as given." } else { &password.0 };
    print(&format!("The password of {name} is now {shown}"));
    Ok(())
}

/// The first line of standard input, unless that is a terminal or is empty.
fn piped_line() -> Result<Option<String>, Failure> {
    let input = std::io::stdin();
    if input.is_terminal() {
        return Ok(None);
    }
    let line = input.lock().take(MAX_LINE as u64 + 1).lines().next().transpose();
    line.map_err(|error| Failure::Call(format!("cannot read the password: {error}")))
}

fn list(store: &Store, format: Format) -> Result<(), Failure> {
    let mut table = Table::new(&["Name", "Level", "Class", "Rank", "Last login (UTC)"]);
    let mut json = Vec::new();
    let rules = area::load_rules(Path::new(""));
    for name in store.player_names()? {
        match summarise(store, &name) {
            Ok((rank, Summary { level, class, race, last_login, .. })) => {
                // A record with no profile names no class, and plays as the game's first.
                let class = match rules.usual_class() {
                    Some(usual) if class.is_empty() => usual.name.clone(),
                    _ => class,
                };
                let last_login = last_login.to_string();
                json.push(serde_json::json!({
                    "name": name, "level": level, "class": class, "race": race, "rank": rank, "last_login": last_login
                }));
                let class = match race {
                    Some(race) => format!("{race} {class}"),
                    None => class,
                };
                table.row([name.to_string(), level.to_string(), class, rank.to_string(), last_login]);
            }
            Err(Failure::Run(why) | Failure::Call(why)) => eprintln!("mudlark: {why}"),
        }
    }
    match format {
        Format::Json => print(&serde_json::Value::Array(json).to_string()),
        Format::Text => {
            for line in Output::from(table).lines(120) {
                print(line.as_str());
            }
        }
    }
    Ok(())
}

fn summarise(store: &Store, name: &PlayerName) -> Result<(Rank, Summary), Failure> {
    let player = find(store, name)?;
    let summary = Summary::of(&player).map_err(|damage| left_alone(name, damage))?;
    Ok((player.rank, summary))
}
