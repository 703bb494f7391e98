//! `convert`, `init`, `map` and `schema`: the subcommands that write files for builders.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::place::{self, Config};
use super::{Failure, check, print};
use crate::area::{self, Atlas, BUILT_IN, Origin, ZoneId, report, write};
use crate::text::words::count;

const SETTINGS: &str = include_str!("templates/mudlark.toml");
const AREA: &str = include_str!("templates/area.txt");
const SCHEMA_FILE: &str = "area.schema.json";

#[derive(clap::Args)]
pub struct Convert {
    #[command(flatten)]
    areas: check::Areas,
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
    #[command(flatten)]
    areas: check::Areas,
    /// Which of several, by its file or by part of its name [default: that of the start room]
    #[arg(long, value_name = "AREA")]
    area: Option<String>,
    /// [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

/// Writes a new file, with its folders. It never writes over a file that is there already.
fn create(path: &Path, content: &[u8]) -> Result<(), Failure> {
    let write = || {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        fs::File::create_new(path)?.write_all(content)
    };
    write().map_err(|error| Failure::Run(format!("cannot write {}: {error}", path.display())))
}

fn must_be_empty(folder: &Path) -> Result<(), Failure> {
    let Ok(entries) = fs::read_dir(folder) else { return Ok(()) };
    if entries.flatten().any(|entry| entry.file_name() != ".git") {
        let message = format!("{} is not empty; name a new folder, so that nothing is written over", folder.display());
        return Err(Failure::Call(message));
    }
    Ok(())
}

pub fn convert(Convert { areas, out }: &Convert) -> Result<ExitCode, Failure> {
    must_be_empty(out)?;
    let loaded = check::must_be_sound(areas.load()?, "nothing was converted").map_err(Failure::Run)?;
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

pub fn init(arguments: &Init) -> Result<ExitCode, Failure> {
    let folder = arguments.folder.clone().unwrap_or_default();
    if let Some(name) = &arguments.area {
        return new_area(&folder, name);
    }
    must_be_empty(&folder)?;
    for (name, files) in &BUILT_IN {
        for file in files.files() {
            create(&folder.join(name).join(file.path()), file.contents())?;
        }
    }
    create(&folder.join("mudlark.toml"), SETTINGS.as_bytes())?;
    create(&folder.join(SCHEMA_FILE), schema_text().as_bytes())?;
    print(&format!("Made a game in {0}. To start it:\n  cd {0}\n  mudlark serve", folder.display()));
    Ok(ExitCode::SUCCESS)
}

fn new_area(game: &Path, name: &str) -> Result<ExitCode, Failure> {
    let slug = write::slug(name);
    if slug.is_empty() {
        return Err(Failure::Call("an area's name needs a letter or a digit from A to Z or 0 to 9".into()));
    }
    let settings = Config::default().settings_in(game)?;
    let mut paths = place::area_paths(game, &settings);
    let folder = paths.iter().find(|path| path.is_dir()).map_or(game.to_owned(), PathBuf::clone);
    let is_usual_folder = folder == game.join("areas");
    if !paths.contains(&folder) {
        paths.push(Path::new(".").join(&folder));
    }
    // Only a game's folder has the schema for the area to point an editor at.
    let schema = if is_usual_folder { format!("#:schema ../{SCHEMA_FILE}\n") } else { String::new() };
    let origins: Vec<Origin> = paths.into_iter().map(Origin::Path).collect();
    let neighbours = area::load(&origins, None).atlas;
    let lowest = neighbours.free_vnums().ok_or(Failure::Run("no hundred vnums are free".into()))?.0;
    // The template's vnums are written VNUM+N. The highest go first, so that VNUM+1 is not found in VNUM+10.
    let mut text = schema + AREA;
    for offset in (0..100).rev() {
        text = text.replace(&format!("VNUM+{offset}"), &(lowest + offset).to_string());
    }
    let quoted_name = toml_edit::Value::from(name.trim()).to_string();
    let text = text.replace("\"NAME\"", &quoted_name);
    let path = folder.join(format!("{slug}.toml"));
    create(&path, text.as_bytes())?;
    print(&format!(
        "Wrote {0}, with vnums from {lowest}. Edit it, then:\n  mudlark check {1}",
        path.display(),
        Path::new(".").join(folder).display()
    ));
    Ok(ExitCode::SUCCESS)
}

pub fn map(Map { areas, area, out }: &Map) -> Result<ExitCode, Failure> {
    let loaded = areas.load()?;
    let atlas = &loaded.atlas;
    let zone = zone_to_draw(atlas, area.as_deref())?;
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

pub fn schema_text() -> String {
    format!("{:#}", area::schema())
}
