//! `mudlark convert`, and the writing of new files that other subcommands share with it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Failure, check, print};
use crate::area::{Scaling, report, write};
use crate::text::words::count;

#[derive(clap::Args)]
pub struct Convert {
    #[command(flatten)]
    areas: check::Areas,
    /// A new or empty folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Keep the numbers of mobiles, gear and prices as they are written
    #[arg(long)]
    unscaled: bool,
}

/// Writes a new file, with its folders. It never writes over a file that is there already.
pub fn create(path: &Path, content: &[u8]) -> Result<(), Failure> {
    let write = || {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        fs::File::create_new(path)?.write_all(content)
    };
    write().map_err(|error| Failure::Run(format!("cannot write {}: {error}", path.display())))
}

pub fn must_be_empty(folder: &Path) -> Result<(), Failure> {
    let Ok(entries) = fs::read_dir(folder) else { return Ok(()) };
    if entries.flatten().any(|entry| entry.file_name() != ".git") {
        let message = format!("{} is not empty; name a new folder, so that nothing is written over", folder.display());
        return Err(Failure::Call(message));
    }
    Ok(())
}

pub fn convert(Convert { areas, out, unscaled }: &Convert) -> Result<ExitCode, Failure> {
    must_be_empty(out)?;
    let mut library = areas.library()?;
    if *unscaled {
        library.scaling = Scaling::AsWritten;
    }
    let loaded =
        check::must_be_sound(library.load(Default::default()), "nothing was converted").map_err(Failure::Run)?;
    check::mention_omissions(&loaded);
    let files = write::files(&loaded.atlas);
    for (name, text) in &files {
        create(&out.join(name), text.as_bytes())?;
    }
    print(&format!(
        "Wrote {} to {}: {}.",
        count(files.len(), "file"),
        out.display(),
        report::sizes(loaded.atlas.counts())
    ));
    if loaded.findings.iter().any(|finding| ["passed-over", "no-effect"].contains(&finding.rule)) {
        print(
            "What Mudlark has no use for is left out. 'mudlark check PATH --rule passed-over --rule no-effect' lists it.",
        );
    }
    Ok(ExitCode::SUCCESS)
}
