//! `mudlark serve`: runs the game.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::place::{Place, area_origins};
use super::{Failure, check, migrate, print};
use crate::area::jobs::Library;
use crate::area::{Loaded, Scaling};
use crate::settings::{LogFormat, LogLevel, Settings};
use crate::{game, server};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// Check that the game could start, and stop; it may be running meanwhile
    #[arg(long)]
    dry_run: bool,
    /// The address to listen on [default: 127.0.0.1]
    #[arg(long, value_name = "ADDR")]
    bind: Option<IpAddr>,
    /// The telnet port; 0 picks a free one [default: 4000]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The browser client's port; 0 picks a free one [default: 4080]
    #[arg(long, value_name = "N")]
    web_port: Option<u16>,
    /// An area file or folder, in any supported format; may be repeated [default: areas, or the built-in ones]
    #[arg(long, value_name = "PATH")]
    areas: Vec<PathBuf>,
    /// Go on without the records of an imported world that cannot be read
    #[arg(long)]
    skip_unreadable: bool,
    /// Reload the areas whenever one is saved
    #[arg(long)]
    watch: bool,
    /// Makes the game's dice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let is_dry_run = arguments.dry_run;
    migrate::must_not_be_unfinished(Path::new(""))?;
    let settings = settings(arguments)?;
    if !is_dry_run {
        start_logging(&settings);
    }
    let mut library = game::library(area_origins(&settings)?, Some(PathBuf::new()));
    library.skips_unreadable = settings.skip_unreadable;
    library.scaling = Scaling::of_setting(settings.scale_imports);
    if is_dry_run {
        let loaded = load(&library).map_err(Failure::Run)?;
        check::mention_omissions(&loaded);
        let verdict = server::dry_run(&settings, &loaded).map_err(Failure::Run)?;
        print(&verdict);
    } else {
        let load = || load(&library).map(Loaded::ready_to_serve);
        server::serve(&settings, &library, &load, &print).map_err(Failure::Run)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn start_logging(settings: &Settings) {
    let level = match settings.log {
        LogLevel::Error => tracing::Level::ERROR,
        LogLevel::Warn => tracing::Level::WARN,
        LogLevel::Info => tracing::Level::INFO,
        LogLevel::Debug => tracing::Level::DEBUG,
    };
    let log = tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_max_level(level)
        .with_target(false)
        .log_internal_errors(false);
    match settings.log_format {
        LogFormat::Text => log.init(),
        LogFormat::Json => log.json().flatten_event(true).init(),
    }
}

fn load(library: &Library) -> Result<Loaded, String> {
    let loaded = check::must_be_sound(library.load(Default::default()), "the game cannot start")?;
    for finding in check::omissions(&loaded) {
        tracing::warn!("{finding}");
    }
    tracing::info!("loaded {} ('mudlark check' lists them)", check::summary(&loaded));
    Ok(loaded)
}

/// The game's settings, with the flags of `serve` on top.
fn settings(arguments: Arguments) -> Result<Settings, Failure> {
    let mut settings = arguments.place.settings()?;
    // Whoever asks for any free port does not want a fixed one beside it.
    if arguments.port == Some(0) && settings.web_port == Settings::default().web_port {
        settings.web_port = 0;
    }
    settings.bind = arguments.bind.unwrap_or(settings.bind);
    settings.port = arguments.port.unwrap_or(settings.port);
    settings.web_port = arguments.web_port.unwrap_or(settings.web_port);
    if !arguments.areas.is_empty() {
        settings.areas = arguments.areas;
    }
    settings.seed = arguments.seed.or(settings.seed);
    settings.skip_unreadable |= arguments.skip_unreadable;
    settings.watch |= arguments.watch;
    Ok(settings)
}
