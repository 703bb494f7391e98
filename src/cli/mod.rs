//! The subcommands.

mod check;
mod convert;
mod fix;
mod import;
mod init;
mod lsp;
mod map;
mod migrate;
mod new_files;
mod place;
mod saves;
mod serve;
mod simulate;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::area;
use crate::area::schema::{self, FileKind};
use crate::rules::Named;

/// A classic telnet MUD server that feels like Diku and loads its worlds.
#[derive(Parser)]
#[command(name = "mudlark", version)]
enum Subcommand {
    /// Run the game
    Serve(serve::Arguments),
    /// List the mistakes in area files and in the game's data
    Check(check::Arguments),
    /// Write areas of any supported format as native TOML
    Convert(convert::Arguments),
    /// Make a game's folder of another server's, with its world and its players
    Migrate(migrate::Arguments),
    /// Make a new game's folder, or a new area
    Init(init::Arguments),
    /// Draw an area as an SVG, or write a report on it as an HTML page
    Map(map::Arguments),
    /// Serve a text editor as a language server, on standard input and output
    Lsp(lsp::Arguments),
    /// Print the JSON Schema of the area format or of a data file, for editors
    Schema {
        /// area, classes, races, skills, powers, combat, words, channels, commands, page, socials or bestiary
        #[arg(default_value = "area", value_parser = FileKind::parse)]
        file: FileKind,
    },
    /// Fight many times with the game's own combat, and print how it goes
    Simulate(simulate::Arguments),
    /// Copy the saves to a file, even while the game runs
    Backup(saves::Backup),
    /// Put back a backup while the server is stopped, or one character from it
    Restore(saves::Restore),
    /// List, export, import and mend characters
    Player(saves::Player),
    /// Print a shell's completions for these commands
    Completions { shell: clap_complete::Shell },
}

/// How a subcommand prints its findings.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

/// Why a subcommand has failed, which decides the exit code.
enum Failure {
    /// The flags or settings are wrong.
    Call(String),
    /// The work itself could not be done.
    Run(String),
}

/// Runs the `mudlark` program on this process's arguments.
pub fn main() -> ExitCode {
    let outcome = match Subcommand::parse() {
        Subcommand::Serve(arguments) => serve::run(arguments),
        Subcommand::Check(arguments) => check::run(&arguments),
        Subcommand::Convert(arguments) => convert::run(&arguments),
        Subcommand::Migrate(arguments) => migrate::run(&arguments),
        Subcommand::Init(arguments) => init::run(&arguments),
        Subcommand::Map(arguments) => map::run(&arguments),
        Subcommand::Lsp(_) => lsp::run(),
        Subcommand::Schema { file } => {
            print(&format!("{:#}", schema::of(file, &area::load_rules(Path::new("")))));
            Ok(ExitCode::SUCCESS)
        }
        Subcommand::Simulate(arguments) => simulate::run(&arguments),
        Subcommand::Backup(arguments) => saves::backup(&arguments),
        Subcommand::Restore(arguments) => saves::restore(&arguments),
        Subcommand::Player(arguments) => saves::player(&arguments),
        Subcommand::Completions { shell } => {
            print(&completions(shell));
            Ok(ExitCode::SUCCESS)
        }
    };
    outcome.unwrap_or_else(|failure| {
        let (code, message) = match failure {
            Failure::Call(message) => (2, message),
            Failure::Run(message) => (1, message),
        };
        eprintln!("mudlark: {message}");
        ExitCode::from(code)
    })
}

fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Subcommand::command(), "mudlark", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// Unlike `println!`, it does not panic when the reader has gone, as `head` does.
fn print(text: &str) {
    drop(writeln!(std::io::stdout(), "{text}"));
}
