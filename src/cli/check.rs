use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Failure, Format, print};
use crate::area::{self, Counts, Loaded, Origin, Severity};
use crate::text::words::count;

#[derive(clap::Args)]
pub struct Arguments {
    /// Area files or folders, in any supported format
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

pub fn origins(paths: &[PathBuf]) -> Result<Vec<Origin>, Failure> {
    match paths.iter().find(|path| !path.exists()) {
        Some(missing) => Err(Failure::Call(format!("there is no file or folder {}", missing.display()))),
        None => Ok(paths.iter().cloned().map(Origin::Path).collect()),
    }
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let loaded = area::load(&origins(&arguments.paths)?, Some(Path::new("")));
    if arguments.format == Format::Json {
        print(&serde_json::json!({ "counts": loaded.atlas.counts(), "findings": loaded.findings }).to_string());
    } else {
        loaded.findings.iter().for_each(|finding| print(&finding.to_string()));
        print(&summary(&loaded));
    }
    let fails = loaded.count(Severity::Error) > 0 || (arguments.strict && loaded.count(Severity::Warning) > 0);
    Ok(if fails { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

pub fn summary(loaded: &Loaded) -> String {
    let Counts { zones, rooms, mobiles, objects, .. } = loaded.atlas.counts();
    let sizes = [count(zones, "area"), count(rooms, "room"), count(mobiles, "mobile"), count(objects, "object")];
    let findings =
        [Severity::Error, Severity::Warning, Severity::Note].map(|kind| count(loaded.count(kind), &kind.to_string()));
    format!("{}: {}", sizes.join(", "), findings.join(", "))
}
