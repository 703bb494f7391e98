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
    let (is_dry_run, settings) = (arguments.dry_run, settings(arguments)?);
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
        _ if is_dry_run => {}
        LogFormat::Text => log.init(),
        LogFormat::Json => log.json().flatten_event(true).init(),
    }
    let origins = match &settings.areas[..] {
        [] if Path::new("areas").is_dir() => vec![Origin::Path("areas".into())],
        [] => vec![Origin::BuiltIn],
        paths => check::origins(paths)?,
    };
    let library = Library { origins, home: Some(PathBuf::new()) };
    if is_dry_run {
        print(&server::rehearse(&settings, &load(&library).map_err(Failure::Run)?).map_err(Failure::Run)?);
    } else {
        server::serve(&settings, &library, &|| load(&library), &print).map_err(Failure::Run)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn load(library: &Library) -> Result<Loaded, String> {
    let loaded = check::must_be_sound(library.load(Default::default()), "the game cannot start")?;
    tracing::info!("loaded {} ('mudlark check' lists them)", check::summary(&loaded));
    Ok(loaded)
}

impl Place {
    /// The file, then `--set`, then `--data`.
    pub(super) fn settings(&self) -> Result<Settings, Failure> {
        let mut settings = Settings::default();
        if let Some(path) = self.config.clone().or(Some(USUAL_CONFIG.into()).filter(|usual: &PathBuf| usual.exists())) {
            let named = |problem: String| format!("{}: {problem}", path.display());
            let text =
                std::fs::read(&path).map_err(|error| error.to_string()).and_then(|bytes| words::decode_file(&bytes));
            let applied = text.map_err(|mistake| vec![mistake]).and_then(|text| settings.apply_file(&text));
            applied
                .map_err(|mistakes| Failure::Call(mistakes.into_iter().map(named).collect::<Vec<_>>().join("\n")))?;
        }
        self.set.iter().try_for_each(|assignment| settings.apply_assignment(assignment)).map_err(Failure::Call)?;
        Ok(Settings { data: self.data.clone().unwrap_or(settings.data), ..settings })
    }
}

fn settings(arguments: Arguments) -> Result<Settings, Failure> {
    let settings = arguments.place.settings()?;
    Ok(Settings {
        bind: arguments.bind.unwrap_or(settings.bind),
        port: arguments.port.unwrap_or(settings.port),
        // Whoever asks for any free port does not want a fixed one beside it.
        web_port: arguments.web_port.unwrap_or(
            if arguments.port == Some(0) && settings.web_port == Settings::default().web_port {
                0
            } else {
                settings.web_port
            },
        ),
        areas: if arguments.areas.is_empty() { settings.areas } else { arguments.areas },

        seed: arguments.seed.or(settings.seed),
        watch: arguments.watch || settings.watch,
        ..settings
    })
}
