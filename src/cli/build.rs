//! `convert`, `init`, `map` and `schema`: the subcommands that write files for builders.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Failure, check, print};
use crate::area::{self, BUILT_IN, Origin, ZoneId, report, write};
use crate::text::words::count;

const SETTINGS: &str = include_str!("templates/mudlark.toml");
const AREA: &str = include_str!("templates/area.txt");
const SCHEMA_FILE: &str = "area.schema.json";

#[derive(clap::Args)]
pub struct Convert {
    /// Area files or folders, in any supported format
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A new or empty folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

#[derive(clap::Args)]
pub struct Init {
    /// The game's folder
    #[arg(value_name = "DIR", required_unless_present = "area")]
    folder: Option<PathBuf>,
    /// Write only a new area of this name, in the game's areas folder
    #[arg(long, value_name = "NAME")]
    area: Option<String>,
}

#[derive(clap::Args)]
pub struct Map {
    /// Area files or folders, in any supported format
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Which of several, by its file or by part of its name [default: that of the start room]
    #[arg(long, value_name = "AREA")]
    area: Option<String>,
    /// [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

/// Never over a file that is there already.
fn create(path: &Path, content: &[u8]) -> Result<(), Failure> {
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::File::create_new(path)?.write_all(content));
    written.map_err(|error| Failure::Run(format!("cannot write {}: {error}", path.display())))
}

fn must_be_empty(folder: &Path) -> Result<(), Failure> {
    match fs::read_dir(folder)
        .ok()
        .and_then(|mut entries| entries.find(|entry| entry.as_ref().is_ok_and(|entry| entry.file_name() != ".git")))
    {
        Some(_) => Err(Failure::Call(format!(
            "{} is not empty; name a new folder, so that nothing is written over",
            folder.display()
        ))),
        None => Ok(()),
    }
}

pub fn convert(Convert { paths, out }: &Convert) -> Result<ExitCode, Failure> {
    must_be_empty(out)?;
    let loaded = check::must_be_sound(check::load(paths)?, "nothing was converted").map_err(Failure::Run)?;
    let files = write::files(&loaded.atlas);
    files.iter().try_for_each(|(name, text)| create(&out.join(name), text.as_bytes()))?;
    print(&format!(
        "Wrote {} to {}: {}.",
        count(files.len(), "file"),
        out.display(),
        report::sizes(loaded.atlas.counts())
    ));
    let dropped = loaded.findings.iter().filter(|finding| ["passed-over", "no-effect"].contains(&finding.rule)).count();
    if dropped > 0 {
        print(
            "What Mudlark has no use for is left out. 'mudlark check PATH --rule passed-over --rule no-effect' lists it.",
        );
    }
    Ok(ExitCode::SUCCESS)
}

pub fn init(arguments: &Init) -> Result<ExitCode, Failure> {
    let folder = arguments.folder.clone().unwrap_or_default();
    if let Some(name) = &arguments.area {
        return new_area(&folder, name);
    }
    must_be_empty(&folder)?;
    for (name, files) in &BUILT_IN {
        files.files().try_for_each(|file| create(&folder.join(name).join(file.path()), file.contents()))?;
    }
    create(&folder.join("mudlark.toml"), SETTINGS.as_bytes())?;
    create(&folder.join(SCHEMA_FILE), schema_text().as_bytes())?;
    print(&format!("Made a game in {0}. To start it:\n  cd {0}\n  mudlark serve", folder.display()));
    Ok(ExitCode::SUCCESS)
}

fn new_area(game: &Path, name: &str) -> Result<ExitCode, Failure> {
    let (slug, areas) = (write::slug(name), game.join("areas"));
    if slug.is_empty() {
        return Err(Failure::Call("an area's name needs a letter or a digit from A to Z or 0 to 9".into()));
    }
    let (folder, schema) =
        if areas.is_dir() { (areas, format!("#:schema ../{SCHEMA_FILE}\n")) } else { (game.to_owned(), String::new()) };
    let neighbours = area::load(&[Origin::Path(Path::new(".").join(&folder))], None).atlas;
    let lowest = neighbours.free_vnums().ok_or(Failure::Run("no hundred vnums are free".into()))?.0;
    // The template's vnums are written VNUM+N.
    let text = (0..100)
        .rev()
        .fold(AREA.to_owned(), |text, offset| text.replace(&format!("VNUM+{offset}"), &(lowest + offset).to_string()));
    let path = folder.join(format!("{slug}.toml"));
    create(&path, (schema + &text.replace("\"NAME\"", &toml_edit::Value::from(name.trim()).to_string())).as_bytes())?;
    print(&format!(
        "Wrote {0}, with vnums from {lowest}. Edit it, then:\n  mudlark check {1}",
        path.display(),
        Path::new(".").join(&folder).display()
    ));
    Ok(ExitCode::SUCCESS)
}

pub fn map(Map { paths, area, out }: &Map) -> Result<ExitCode, Failure> {
    let loaded = check::load(paths)?;
    let atlas = &loaded.atlas;
    let zone: ZoneId = match area.as_ref().map(|area| atlas.zones_called(area)).as_deref() {
        Some([only]) => *only,
        Some(several) => {
            let names: Vec<&str> = several.iter().map(|zone| atlas.zones[zone.0].source.stem()).collect();
            return Err(Failure::Call(if names.is_empty() {
                "no area has that name".into()
            } else {
                format!("that could be {}", names.join(", "))
            }));
        }
        None => {
            atlas.rooms
                [&atlas.start_room(None).map_err(|why| Failure::Run(format!("{why}; 'mudlark check' tells more")))?]
                .zone
        }
    };
    let svg = area::map::draw(atlas, zone, &loaded.findings);
    match out {
        Some(path) => {
            fs::write(path, svg).map_err(|error| Failure::Run(format!("cannot write {}: {error}", path.display())))?
        }
        None => print(svg.trim_end()),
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

pub fn schema_text() -> String {
    format!("{:#}", area::schema())
}
