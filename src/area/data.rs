//! A game's `data/` folder. Each file is optional, and the built-in one stands in for one that is not there.

use std::path::{Path, PathBuf};

use super::files::TextFile;
use super::load::built_in_file;
use super::native::{self, Document};
use super::{Atlas, Findings, Ruleset, Texts, social};
use crate::rules::balance::Tables;

/// The files that are read as text.
pub const TEXTS: [&str; 15] = [
    "balance.toml",
    "bestiary.toml",
    "channels.toml",
    "classes.toml",
    "combat.toml",
    "commands.toml",
    "credits.txt",
    "greeting.txt",
    "names.txt",
    "page.toml",
    "powers.toml",
    "races.toml",
    "skills.toml",
    "socials.toml",
    "words.toml",
];
/// The page's icon is one of these.
pub const ICONS: [&str; 2] = ["icon.svg", "icon.png"];

pub struct DataFolder {
    /// Where it is or would be.
    path: Option<PathBuf>,
}

impl DataFolder {
    /// The data of the game in that folder. With none, it is all built in.
    pub fn of(home: Option<&Path>) -> DataFolder {
        DataFolder { path: home.map(|home| home.join("data")) }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| path.exists())
    }

    /// The path of the game's own file of that name, if it has one.
    pub fn own(&self, name: &str) -> Option<PathBuf> {
        Some(self.path.as_ref()?.join(name)).filter(|path| path.exists())
    }

    /// The game's own file, or else the built-in one.
    pub fn file(&self, name: &str, findings: &mut Findings) -> Option<TextFile> {
        let is_there = |path: &PathBuf| match findings.pinned.get(&*path.to_string_lossy()) {
            Some(text) => !text.is_empty(),
            None => path.exists(),
        };
        match self.path.as_ref().map(|folder| folder.join(name)).filter(is_there) {
            Some(path) => TextFile::read(&path, findings),
            None => built_in_file("data", name, findings),
        }
    }

    /// The built-in file and then the game's own, for one that is laid over the other.
    pub fn layers(&self, name: &str, findings: &mut Findings) -> Vec<TextFile> {
        let built_in = built_in_file("data", name, findings);
        let own = self.own(name).and_then(|path| TextFile::read(&path, findings));
        built_in.into_iter().chain(own).collect()
    }

    /// The game's own files, once they have been read.
    pub fn own_texts(&self, findings: &Findings) -> Texts {
        let paths = self.path.iter().flat_map(|folder| TEXTS.map(|name| folder.join(name)));
        let own = paths.filter_map(|path| findings.texts.get_key_value(&*path.to_string_lossy()));
        own.map(|(name, text)| (name.clone(), text.clone())).collect()
    }

    /// Reads all of it, each file after those whose names it uses.
    pub fn read(&self, atlas: &mut Atlas, findings: &mut Findings) {
        atlas.rules = Ruleset::read(self, findings).into();
        if let Some(file) = self.file("balance.toml", findings) {
            atlas.balance = read_tables(&file, findings).unwrap_or_default();
        }
        if let Some(file) = self.file("socials.toml", findings) {
            atlas.socials = social::read(&file, findings);
        }
        if let Some(file) = self.file("powers.toml", findings) {
            atlas.powers = native::powers::read(&file, &atlas.rules, findings);
        }
        // The bestiary comes after the spells, so that it cannot take one's name. An empty file is an empty bestiary.
        if let Some(file) = self.file("bestiary.toml", findings)
            && !file.text.lines().all(is_blank_or_comment)
        {
            native::read(&file, atlas, findings);
        }
    }
}

fn is_blank_or_comment(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || line.starts_with('#')
}

fn read_tables(file: &TextFile, findings: &mut Findings) -> Option<Tables> {
    let mut document = Document::parse(file, findings)?;
    document.allow_only(&["balance"]);
    let Some(entry) = document.one::<Tables>("balance") else {
        document.missing("balance", "the file needs a whole [balance] table; 'mudlark init' writes one to start from");
        return None;
    };
    let (tables, mut fields) = entry.open("the tables", findings);
    if tables.mobiles.is_empty() {
        fields.invalid("mobiles", "there must be at least one row");
    }
    if tables.bands.is_empty() || !tables.bands.is_sorted_by(|low, high| low.top_level < high.top_level) {
        fields.invalid("bands", "there must be at least one, and their top levels must rise");
    }
    Some(tables)
}
