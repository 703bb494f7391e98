//! `mudlark map`: an area as a picture, or as a page that reports on it.

mod chart;
mod curves;
mod html;
mod page;
mod panels;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use super::{Failure, check, print};
use crate::area::map::{self, AreaContents, Purpose};
use crate::area::{Atlas, ZoneId};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    areas: check::Areas,
    /// Which of several, by its file or by part of its name [default: that of the start room]
    #[arg(long, value_name = "AREA")]
    area: Option<String>,
    /// [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// [default: html if --out ends in .html, and otherwise svg]
    #[arg(long, value_enum)]
    format: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The map alone
    Svg,
    /// One page with the map, the findings, the balance curves and what an hour there earns
    Html,
}

pub fn run(Arguments { areas, area, out, format }: &Arguments) -> Result<ExitCode, Failure> {
    let loaded = areas.load()?;
    let atlas = &loaded.atlas;
    let zone = zone_to_draw(atlas, area.as_deref())?;
    let extension = out.as_ref().and_then(|path| path.extension()).unwrap_or_default().to_ascii_lowercase();
    let by_name = if extension == "html" || extension == "htm" { Format::Html } else { Format::Svg };
    let contents = AreaContents::of(atlas, zone, &loaded.findings);
    let text = match format.unwrap_or(by_name) {
        Format::Svg => map::draw(&contents, Purpose::Picture),
        Format::Html => page::write(&contents, &loaded.findings),
    };
    match out {
        Some(path) => {
            fs::write(path, text).map_err(|error| Failure::Run(format!("cannot write {}: {error}", path.display())))?
        }
        None => print(text.trim_end()),
    }
    if area.is_none() && atlas.zones.len() > 1 {
        eprintln!(
            "mudlark: drew {}, of {} areas; pick another with --area",
            atlas.zones[zone.0].name,
            atlas.zones.len()
        );
    }
    Ok(ExitCode::SUCCESS)
}

/// The area of that name, or with no name that of the start room.
fn zone_to_draw(atlas: &Atlas, name: Option<&str>) -> Result<ZoneId, Failure> {
    let Some(name) = name else {
        let start = atlas.start_room(None).map_err(|why| Failure::Run(format!("{why}; 'mudlark check' tells more")))?;
        return Ok(atlas.rooms[&start].zone);
    };
    match &atlas.zones_called(name)[..] {
        [] => Err(Failure::Call("no area has that name".into())),
        [only] => Ok(*only),
        several => {
            let names: Vec<&str> = several.iter().map(|zone| atlas.zones[zone.0].source.stem()).collect();
            Err(Failure::Call(format!("that could be {}", names.join(", "))))
        }
    }
}
