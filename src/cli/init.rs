//! `mudlark init`: makes a new game's folder, or a new area.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use include_dir::{Dir, File, include_dir};

use super::new_files::{create, must_be_empty};
use super::place::{self, Config};
use super::{Failure, print};
use crate::area::schema::{self, FileKind};
use crate::area::{self, BUILT_IN, Origin, write};
use crate::rules::Named;

pub const SETTINGS: &str = include_str!("templates/mudlark.toml");
const AREA: &str = include_str!("templates/area.txt");
static BLANK: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/cli/templates/blank");
const SCHEMA_FILE: &str = "area.schema.json";
/// The stock world has a page of its own for newcomers, which a copy of the engine's would hide.
const ENGINES_START_PAGE: &str = "help/start.txt";

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder
    #[arg(value_name = "DIR", required_unless_present = "area")]
    folder: Option<PathBuf>,
    /// Make a small game to build your own from, in place of a copy of the built-in one
    #[arg(long, conflicts_with = "area")]
    blank: bool,
    /// Write only a new area of this name, in the game's areas folder
    #[arg(long, value_name = "NAME")]
    area: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let folder = arguments.folder.clone().unwrap_or_default();
    if let Some(name) = &arguments.area {
        return new_area(&folder, name);
    }
    must_be_empty(&folder)?;
    let files = if arguments.blank { blank_game() } else { stock_game() };
    write_folder(&folder, files.iter().map(|(path, contents)| (path.as_path(), *contents)))?;
    print(&format!("Made a game in {0}. To start it:\n  cd {0}\n  mudlark serve", folder.display()));
    Ok(ExitCode::SUCCESS)
}

/// Writes a game's files, and the schemas that editors use for them.
pub fn write_folder<'a>(folder: &Path, files: impl Iterator<Item = (&'a Path, &'a [u8])>) -> Result<(), Failure> {
    for (path, contents) in files {
        create(&folder.join(path), &[schema_line(path).as_bytes(), contents].concat())?;
    }
    let rules = area::load_rules(folder);
    for &kind in FileKind::ALL {
        create(&folder.join(schema_path(kind)), format!("{:#}", schema::of(kind, &rules)).as_bytes())?;
    }
    Ok(())
}

/// Each file of a game, by its path in the game's folder.
type Files = Vec<(PathBuf, &'static [u8])>;

fn stock_game() -> Files {
    let mut files = vec![("mudlark.toml".into(), SETTINGS.as_bytes())];
    for (name, folder) in &BUILT_IN {
        files.extend(folder.files().map(|file| (Path::new(name).join(file.path()), file.contents())));
    }
    files.retain(|(path, _)| path != Path::new(ENGINES_START_PAGE));
    files
}

fn blank_game() -> Files {
    let files: Vec<&'static File> = BLANK.files().chain(BLANK.dirs().flat_map(Dir::files)).collect();
    files.into_iter().map(|file| (file.path().to_owned(), file.contents())).collect()
}

fn schema_path(kind: FileKind) -> String {
    if kind == FileKind::Area { SCHEMA_FILE.into() } else { format!("schemas/{kind}.schema.json") }
}

/// The first line of a data file, which points an editor at its schema. Other files get none.
fn schema_line(path: &Path) -> String {
    let is_that_of = |kind: &&FileKind| path == Path::new("data").join(format!("{kind}.toml"));
    match FileKind::ALL.iter().find(is_that_of) {
        Some(&kind) => format!("#:schema ../{}\n", schema_path(kind)),
        None => String::new(),
    }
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
    let neighbours = area::load(&origins, Some(game)).atlas;
    let lowest = neighbours.free_vnums().ok_or(Failure::Run("no hundred vnums are free".into()))?.0;
    // The template's vnums are written VNUM+N. The highest go first, so that VNUM+1 is not found in VNUM+10.
    let mut text = schema + AREA;
    for offset in (0..100).rev() {
        text = text.replace(&format!("VNUM+{offset}"), &(lowest + offset).to_string());
    }
    text = text.replace("SKILL", neighbours.rules.usual_weapon_skill());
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
