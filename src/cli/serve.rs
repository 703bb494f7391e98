//! `serve`, and the flags that say which game a subcommand is about.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Failure, check, print};
use crate::area::jobs::Library;
use crate::area::{Loaded, Origin};
use crate::server;
use crate::settings::{LogFormat, LogLevel, Settings};
use crate::text::words;

const USUAL_CONFIG: &str = "mudlark.toml";

/// Which game a subcommand is about.
#[derive(clap::Args)]
pub struct Place {
    /// The settings file [default: mudlark.toml, if there is one]
    #[arg(long, value_name = "FILE", global = true)]
    config: Option<PathBuf>,
    /// Where saves are kept [default: player_files]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
    /// Any setting; may be repeated
    #[arg(long, value_name = "KEY=VALUE", global = true)]
    set: Vec<String>,
}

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
    /// Reload the areas whenever one is saved
    #[arg(long)]
    watch: bool,
    /// Makes the game's dice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let is_dry_run = arguments.dry_run;
    let settings = settings(arguments)?;
    if !is_dry_run {
        start_logging(&settings);
    }
    let library = Library { origins: area_origins(&settings)?, home: Some(PathBuf::new()) };
    if is_dry_run {
        let loaded = load(&library).map_err(Failure::Run)?;
        let verdict = server::dry_run(&settings, &loaded).map_err(Failure::Run)?;
        print(&verdict);
    } else {
        server::serve(&settings, &library, &|| load(&library), &print).map_err(Failure::Run)?;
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

fn area_origins(settings: &Settings) -> Result<Vec<Origin>, Failure> {
    if !settings.areas.is_empty() {
        return check::origins(&settings.areas);
    }
    let usual = Path::new("areas");
    let origin = if usual.is_dir() { Origin::Path(usual.into()) } else { Origin::BuiltIn };
    Ok(vec![origin])
}

fn load(library: &Library) -> Result<Loaded, String> {
    let loaded = check::must_be_sound(library.load(Default::default()), "the game cannot start")?;
    tracing::info!("loaded {} ('mudlark check' lists them)", check::summary(&loaded));
    Ok(loaded)
}

impl Place {
    /// The settings from the file, then from `--set`, then from `--data`. A later one wins.
    pub(super) fn settings(&self) -> Result<Settings, Failure> {
        let mut settings = Settings::default();
        let usual = Path::new(USUAL_CONFIG);
        if let Some(path) = &self.config {
            apply_file(&mut settings, path)?;
        } else if usual.exists() {
            apply_file(&mut settings, usual)?;
        }
        for assignment in &self.set {
            settings.apply_assignment(assignment).map_err(Failure::Call)?;
        }
        if let Some(data) = &self.data {
            settings.data = data.clone();
        }
        Ok(settings)
    }
}

fn apply_file(settings: &mut Settings, path: &Path) -> Result<(), Failure> {
    let in_file = |mistake: String| format!("{}: {mistake}", path.display());
    let unreadable = |why: String| Failure::Call(in_file(why));
    let bytes = std::fs::read(path).map_err(|error| unreadable(error.to_string()))?;
    let text = words::decode_file(&bytes).map_err(unreadable)?;
    settings.apply_file(&text).map_err(|mistakes| {
        let lines: Vec<String> = mistakes.into_iter().map(in_file).collect();
        Failure::Call(lines.join("\n"))
    })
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
    settings.watch |= arguments.watch;
    Ok(settings)
}
