//! `import.toml`, in which a world's owner says what its files cannot.

mod draft;
mod placeholder;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use draft::draft;
pub use placeholder::fill_in;
use serde::Deserialize;

use super::colour::{Colours, Scheme};
use super::dialect::{Dialect, Meaning};
use super::signs::Sign;
use super::written::{Code, folded};
use crate::area::files::TextFile;
use crate::area::native::Document;
use crate::area::{Findings, MobileFlag, ObjectFlag, ObjectType, RoomFlag};
use crate::rules::{Affect, Direction, Named, Sector, Slot, WearSpot, named};

pub const FILE: &str = "import.toml";
/// What an owner writes for a number that is to mean nothing.
const NOTHING: &str = "none";
/// No line has more fields than this.
const MAX_FIELD: usize = 64;

named! {
    /// A table of the file, which gives a game's numbers of one kind their meanings.
    pub enum Topic as "table" {
        Sectors, ItemTypes, Directions, DoorCodes, WearFlags, WearPositions, RoomFlags, MobileFlags, Affects,
        ObjectFlags,
    }
}

named! {
    /// What an owner may say that a door's code means.
    pub enum DoorCode as "door" { Door, Closed, Locked, Pickproof, Hidden }
}

impl Topic {
    /// Its name in the file.
    pub fn key(self) -> String {
        self.name().replace('-', "_")
    }

    /// One of its entries, as messages name it.
    pub fn noun(self) -> &'static str {
        match self {
            Topic::Sectors => "sector",
            Topic::ItemTypes => "object type",
            Topic::Directions => "direction",
            Topic::DoorCodes => "door code",
            Topic::WearFlags => "wear flag",
            Topic::WearPositions => "wear position",
            Topic::RoomFlags => "room flag",
            Topic::MobileFlags => "mobile flag",
            Topic::Affects => "affect",
            Topic::ObjectFlags => "object flag",
        }
    }

    /// Whether its numbers are the bits of a set.
    pub fn is_of_flags(self) -> bool {
        matches!(self, Topic::WearFlags | Topic::RoomFlags | Topic::MobileFlags | Topic::Affects | Topic::ObjectFlags)
    }

    /// The names that an entry may have for its value.
    pub fn choices(self) -> Vec<&'static str> {
        fn names<T: Named>() -> Vec<&'static str> {
            T::ALL.iter().map(|value| value.name()).chain([NOTHING]).collect()
        }
        match self {
            Topic::Sectors => names::<Sector>(),
            Topic::ItemTypes => names::<ObjectType>(),
            Topic::Directions => names::<Direction>(),
            Topic::DoorCodes => names::<DoorCode>(),
            Topic::WearFlags => names::<WearSpot>(),
            Topic::WearPositions => names::<Slot>(),
            Topic::RoomFlags => names::<RoomFlag>(),
            Topic::MobileFlags => names::<MobileFlag>(),
            Topic::Affects => names::<Affect>(),
            Topic::ObjectFlags => names::<ObjectFlag>(),
        }
    }
}

/// Where fields are on their lines, counted from 1, for a game in which they are not found.
#[derive(Debug, Default, Clone, Copy, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Columns {
    pub alignment: Option<usize>,
    pub affects: Option<usize>,
    pub level: Option<usize>,
    pub wear: Option<usize>,
    pub room_flags: Option<usize>,
    pub sector: Option<usize>,
    pub exit_room: Option<usize>,
}

/// What an `import.toml` says. Without one, it says nothing.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Hints {
    pub file: Option<PathBuf>,
    pub layout: Option<Dialect>,
    pub list: Option<PathBuf>,
    pub colours: Option<Colours>,
    /// The signs of a misread that are just how this game is.
    pub accept: Vec<Sign>,
    /// Counted from 0.
    pub columns: Columns,
    pub placeholders: BTreeMap<String, u32>,
    /// For each topic, the names of ours that a number or a word stands for.
    meanings: BTreeMap<Topic, BTreeMap<String, String>>,
}

/// How a code is looked up among a table's keys.
fn key_of(code: Code) -> String {
    match code {
        Code::Number(number) => number.to_string(),
        Code::Word(word) => folded(word),
    }
}

impl Hints {
    pub fn read(file: &TextFile, findings: &mut Findings) -> Hints {
        let path = Path::new(&*file.source.file);
        let mut hints = Hints { file: Some(path.to_owned()), ..Hints::default() };
        let Some(mut document) = Document::parse(file, findings) else { return hints };
        let tables: Vec<String> = Topic::ALL.iter().map(|topic| topic.key()).collect();
        let mut keys = vec!["format", "layout", "list", "colours", "accept", "fields", "placeholders"];
        keys.extend(tables.iter().map(String::as_str));
        document.allow_only(&keys);
        document.allow_format();

        hints.layout = document.one("layout").map(|entry| entry.spec);
        hints.colours = document.one::<Vec<Scheme>>("colours").map(|entry| entry.spec.into_iter().collect());
        hints.accept = document.one("accept").map(|entry| entry.spec).unwrap_or_default();
        let list = document.one::<String>("list");
        let columns = document.one::<Columns>("fields");
        let placeholders = document.one::<BTreeMap<String, u32>>("placeholders");
        let meanings: Vec<_> = tables.iter().map(|table| document.one::<BTreeMap<String, String>>(table)).collect();

        if let Some(entry) = list {
            let (name, mut fields) = entry.open("the file", findings);
            let list = path.with_file_name(name);
            if list.is_file() {
                hints.list = Some(list);
            } else {
                fields.invalid("list", format!("there is no file {}; write its path from here", list.display()));
            }
        }
        if let Some(entry) = columns {
            let (written, mut fields) = entry.open("the table", findings);
            let mut from_zero = |key, field: Option<usize>| Some(fields.within(key, field?, 1..=MAX_FIELD).max(1) - 1);
            hints.columns = Columns {
                alignment: from_zero("alignment", written.alignment),
                affects: from_zero("affects", written.affects),
                level: from_zero("level", written.level),
                wear: from_zero("wear", written.wear),
                room_flags: from_zero("room_flags", written.room_flags),
                sector: from_zero("sector", written.sector),
                exit_room: from_zero("exit_room", written.exit_room),
            };
        }
        if let Some(entry) = placeholders {
            let (written, mut fields) = entry.open("the table", findings);
            for (letters, number) in written {
                if placeholder::is_a_placeholder(&letters) {
                    hints.placeholders.insert(letters, number);
                } else {
                    fields.invalid(&letters, "a placeholder is two or three letters, as in QQ = 120");
                }
            }
        }
        for (&topic, entry) in Topic::ALL.iter().zip(meanings) {
            let Some(entry) = entry else { continue };
            let (written, mut fields) = entry.open("the table", findings);
            for (key, names) in written {
                match check_entry(topic, &key, &names) {
                    Ok(()) => {
                        hints.meanings.entry(topic).or_default().insert(key_of(Code::of(&key)), names);
                    }
                    Err(why) => fields.invalid(&key, why),
                }
            }
        }
        hints
    }

    /// The names that the owner gives for the code. Only a door's has more than one.
    pub fn names(&self, topic: Topic, code: Code) -> Option<&str> {
        self.meanings.get(&topic)?.get(&key_of(code)).map(String::as_str)
    }

    pub fn meaning<T: Named>(&self, topic: Topic, code: Code) -> Option<Meaning<T>> {
        self.names(topic, code).map(|name| T::from_name(name).map_or(Meaning::Skip, Meaning::Is))
    }

    pub fn has_any(&self, topic: Topic) -> bool {
        self.meanings.contains_key(&topic)
    }
}

fn check_entry(topic: Topic, key: &str, names: &str) -> Result<(), String> {
    let is_a_bit = match Code::of(key) {
        Code::Number(number) => (0..128).contains(&number),
        Code::Word(word) => word.len() > 1,
    };
    if topic.is_of_flags() && !is_a_bit {
        return Err("a flag is written as its word, or as the number of its bit: 0 for 1 or A, 1 for 2 or B".into());
    }
    let choices = topic.choices();
    let is_a_list = topic == Topic::DoorCodes && !names.trim().is_empty();
    let names: Vec<&str> = if is_a_list { names.split_whitespace().collect() } else { vec![names] };
    let is_a_choice =
        |name: &&str| choices.iter().any(|choice| choice.eq_ignore_ascii_case(&name.replace(['_', ' '], "-")));
    match names.into_iter().find(|name| !is_a_choice(name)) {
        Some(name) => Err(crate::rules::unknown_name(topic.noun(), name, &choices)),
        None => Ok(()),
    }
}
