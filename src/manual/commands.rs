//! The lists of the program's subcommands and of the game's commands.
//!
//! Their declarations are private to `cli` and `game`, so they are read from the source.

use std::path::Path;

use super::keys::RULESET;
use super::markdown::{bullet, code, header, row};
use super::source;
use crate::game;
use crate::rules::{Named, Rank};

const SUBCOMMANDS: &str = "src/cli/mod.rs";
const TABLES: [&str; 2] = ["src/game/commands/table.rs", "src/game/commands/staff_table.rs"];

/// One row of the command tables.
struct Command {
    name: String,
    rank: Rank,
    usage: String,
}

/// Each subcommand with its doc comment, which is what `--help` shows.
pub fn of_program() -> String {
    let text = source::read(Path::new(SUBCOMMANDS));
    let (_, body) = text.split_once("enum Subcommand {\n").expect("the subcommands are declared there");
    let mut table = header(&["subcommand", "what it does"]);
    let mut summary = Vec::new();
    for line in body.lines().take_while(|&line| line != "}") {
        // The lines of a variant's own fields are indented further, and so match neither case.
        let line = line.strip_prefix("    ").unwrap_or(line);
        if let Some(comment) = line.strip_prefix("/// ") {
            summary.push(comment);
        } else if line.starts_with(char::is_uppercase) {
            let name: String = line.chars().take_while(char::is_ascii_alphabetic).collect();
            table += &row(&[&code(&name.to_lowercase()), &summary.join(" ")]);
            summary.clear();
        }
    }
    table
}

pub fn of_players() -> String {
    list(Rank::Player)
}

pub fn of_staff() -> String {
    let mut text = String::new();
    for &rank in Rank::ALL.iter().filter(|rank| rank.is_staff()) {
        text += &format!("From the rank of **{rank}**:\n\n{}\n", list(rank));
    }
    text
}

/// The commands that start at a rank, by name. Those that take no arguments share one entry, to keep the list short.
fn list(rank: Rank) -> String {
    let mut commands = all();
    commands.retain(|command| command.rank == rank);
    commands.sort_by(|one, other| one.name.cmp(&other.name));
    let mut text = String::new();
    let mut bare = Vec::new();
    for command in &commands {
        if command.usage == command.name {
            bare.push(&command.name);
        } else {
            let forms: Vec<&str> = command.usage.split(" | ").collect();
            text += &bullet("", &forms);
        }
    }
    if !bare.is_empty() {
        text += &bullet("With no arguments:", &bare);
    }
    text
}

fn all() -> Vec<Command> {
    let tables = TABLES.map(|path| source::read(Path::new(path))).concat();
    tables.lines().filter_map(command_in).collect()
}

/// A row's first string is its name, and its last is its usage.
fn command_in(line: &str) -> Option<Command> {
    let (_, row) = line.split_once("row!(\"")?;
    let name = row.split('"').next()?;
    let usage = row.rsplit('"').nth(1)?;
    let rank = match row.split_once(".rank(") {
        Some((_, after)) => Rank::from_name(after.split(')').next()?)?,
        None => Rank::Player,
    };
    Some(Command { name: name.into(), rank, usage: RULESET.words.fill(usage) })
}

#[test]
fn the_rows_that_are_read_are_those_that_the_game_has() {
    let commands = all();
    let names: Vec<&str> = commands.iter().map(|command| command.name.as_str()).collect();
    assert_eq!(names, game::command_names().collect::<Vec<_>>());
    for command in &commands {
        assert!(command.usage.contains(&command.name), "'{}' is no usage of {}", command.usage, command.name);
    }
}
