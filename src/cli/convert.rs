//! `mudlark convert`: writes areas of any format as native ones.

use std::path::PathBuf;
use std::process::ExitCode;

use super::new_files::{create, must_be_empty};
use super::{Failure, check, print};
use crate::area::{Scaling, report, write};
use crate::text::words::count;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    areas: check::Areas,
    /// A new or empty folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Keep the numbers of mobiles, gear and prices as they are written
    #[arg(long)]
    unscaled: bool,
}

pub fn run(Arguments { areas, out, unscaled }: &Arguments) -> Result<ExitCode, Failure> {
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
