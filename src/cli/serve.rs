use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Failure, check, print};
use crate::area::jobs::Library;
use crate::area::{Loaded, Origin};
use crate::server;
use crate::settings::{LogLevel, Settings};
use crate::text::words;

const USUAL_CONFIG: &str = "mudlark.toml";

#[derive(clap::Args)]
pub struct Arguments {
    /// The settings file [default: mudlark.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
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
    /// Where saves are kept [default: player_files]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Makes the game's dice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Any setting; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let settings = settings(arguments).map_err(Failure::Call)?;
    let level = match settings.log {
        LogLevel::Error => tracing::Level::ERROR,
        LogLevel::Warn => tracing::Level::WARN,
        LogLevel::Info => tracing::Level::INFO,
        LogLevel::Debug => tracing::Level::DEBUG,
    };
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_max_level(level)
        .with_target(false)
        .log_internal_errors(false)
        .init();
    let origins = match &settings.areas[..] {
        [] if Path::new("areas").is_dir() => vec![Origin::Path("areas".into())],
        [] => vec![Origin::BuiltIn],
        paths => check::origins(paths)?,
    };
    let library = Library { origins, home: Some(PathBuf::new()) };
    server::serve(&settings, &library, &|| load(&library), &print).map_err(Failure::Run)?;
    Ok(ExitCode::SUCCESS)
}

fn load(library: &Library) -> Result<Loaded, String> {
    let loaded = check::must_be_sound(library.load(Default::default()), "the game cannot start")?;
    tracing::info!("loaded {} ('mudlark check' lists them)", check::summary(&loaded));
    Ok(loaded)
}

/// The file, then `--set`, then the other flags.
fn settings(arguments: Arguments) -> Result<Settings, String> {
    let mut settings = Settings::default();
    if let Some(path) = arguments.config.or(Some(USUAL_CONFIG.into()).filter(|usual: &PathBuf| usual.exists())) {
        let named = |problem: &dyn std::fmt::Display| format!("{}: {problem}", path.display());
        let text =
            words::decode_file(&std::fs::read(&path).map_err(|error| named(&error))?).map_err(|error| named(&error))?;
        settings
            .apply_file(&text)
            .map_err(|mistakes| mistakes.iter().map(|m| named(m)).collect::<Vec<_>>().join("\n"))?;
    }
    arguments.set.iter().try_for_each(|assignment| settings.apply_assignment(assignment))?;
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
        data: arguments.data.unwrap_or(settings.data),
        seed: arguments.seed.or(settings.seed),
        watch: arguments.watch || settings.watch,
        ..settings
    })
}
