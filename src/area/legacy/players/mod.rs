//! The player files of tbaMUD, ROM and Merc.

mod clans;
mod passwords;
mod ranks;
mod rom;
mod tba;
mod things;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use clans::OldClan;
pub use passwords::OldPassword;
pub use ranks::Ranks;
pub use things::OldItem;

use super::dialect::Dialect;
use super::hints::Hints;
use super::reader::Reader;
use super::scan::Fault;
use super::scan::values::nth;
use super::{Import, side_files};
use crate::area::{CodeBase, Findings, ObjectProto};
use crate::rules::{Alignment, Gold, PlayerName, Sex, Slot, Span, Vnum, WallTime};

/// The classes in the order of the whole family's numbers.
const CLASSES: [&str; 4] = ["mage", "cleric", "thief", "warrior"];
/// No game has a character with nearly so many things.
const MOST_ITEMS: usize = 20_000;

/// A character as its own server saved it, in our terms.
#[derive(Debug)]
pub struct OldCharacter {
    pub name: PlayerName,
    /// It is as the file has it. `OldPassword::of_all` says what it is.
    stored_password: String,
    pub class: &'static str,
    pub race: Option<String>,
    pub clan: Option<String>,
    pub level: i64,
    /// The level that decided its rights at home.
    pub trust: i64,
    pub sex: Sex,
    pub alignment: Alignment,
    pub title: String,
    pub description: String,
    pub aliases: BTreeMap<String, String>,
    pub room: Option<Vnum>,
    pub gold: Gold,
    pub bank: Gold,
    pub created: WallTime,
    pub last_seen: WallTime,
    pub played: Span,
    pub is_frozen: bool,
    pub is_muted: bool,
    pub never_hungers: bool,
    pub never_thirsts: bool,
    /// Our names for the toggles that were on.
    pub toggles: Vec<&'static str>,
    /// Our names for the spells and skills that it had practised.
    pub practised: BTreeSet<String>,
    /// The spells that it was under, each with the game hours that were left.
    pub affects: BTreeMap<String, i64>,
    pub finished_quests: Vec<Vnum>,
    /// The quest in hand, and how many times its goal was still to be met.
    pub quest: Option<(Vnum, i64)>,
    pub variables: BTreeMap<String, String>,
    pub pet: Option<Vnum>,
    pub belongings: Vec<(Option<Slot>, OldItem)>,
    /// What of it could not be brought, in words.
    pub losses: Vec<String>,
}

impl OldCharacter {
    fn new(name: PlayerName) -> OldCharacter {
        OldCharacter {
            name,
            stored_password: String::new(),
            class: CLASSES[0],
            race: None,
            clan: None,
            level: 0,
            trust: 0,
            sex: Sex::Neuter,
            alignment: Alignment::default(),
            title: String::new(),
            description: String::new(),
            aliases: BTreeMap::new(),
            room: None,
            gold: Gold::NONE,
            bank: Gold::NONE,
            created: WallTime::default(),
            last_seen: WallTime::default(),
            played: Span::default(),
            is_frozen: false,
            is_muted: false,
            never_hungers: false,
            never_thirsts: false,
            toggles: Vec::new(),
            practised: BTreeSet::new(),
            affects: BTreeMap::new(),
            finished_quests: Vec::new(),
            quest: None,
            variables: BTreeMap::new(),
            pet: None,
            belongings: Vec::new(),
            losses: Vec::new(),
        }
    }

    /// Makes one of its things, or notes the loss of one that the world does not have.
    fn take_thing(&mut self, saved: &things::Saved, context: &mut Context) -> Option<OldItem> {
        let item = things::build(saved, context);
        if item.is_none() {
            self.losses.push(format!("the world has no object {}", saved.vnum));
        }
        item
    }

    fn set_class(&mut self, number: i64) {
        self.class = nth(&CLASSES, number).unwrap_or_else(|| {
            self.losses.push(format!("class {number} is none of the stock four, so they are a warrior"));
            "warrior"
        });
    }
}

/// All that was found of a game's players.
#[derive(Debug, Default)]
pub struct OldPlayers {
    pub characters: Vec<OldCharacter>,
    /// The clans that have files of their own.
    pub clans: Vec<OldClan>,
    /// The names of those that had been deleted.
    pub deleted: Vec<String>,
    /// The files that gave no character, each with the reason.
    pub unread: Vec<(PathBuf, String)>,
}

/// What reading a character needs to know of its world.
struct Context<'a> {
    /// The world's objects, with their numbers as written.
    objects: &'a BTreeMap<Vnum, Arc<ObjectProto>>,
    import: &'a Import,
    reader: Reader<'a>,
}

/// Reads the players of the game whose world is `import`. `root` is the folder that was named.
pub fn read(root: &Path, import: &Import, objects: &BTreeMap<Vnum, Arc<ObjectProto>>) -> OldPlayers {
    let hints = Hints::default();
    // The world's own check has told of the flags that do nothing.
    let mut findings = Findings::default();
    let mut context = Context { objects, import, reader: Reader::new(&hints, &mut findings) };
    context.reader.dialect = import.dialect;
    context.reader.colours = import.colour_schemes;
    let find = |name: &str| side_files::find(root, import, name);
    let mut players = OldPlayers::default();
    let mut not_read = |name: &str, why: &str| players.unread.extend(find(name).map(|path| (path, why.into())));
    match import.members.code_base {
        CodeBase::Smaug => {
            not_read("player", "SMAUG's player files are not read");
            players.clans = clans::smaugs(root, &context);
        }
        CodeBase::Diku | CodeBase::Circle | CodeBase::Tbamud => match find("plrfiles").or_else(|| find("pfiles")) {
            Some(folder) => tba::read_all(&folder, &mut context, &mut players),
            None => not_read("etc/players", "this binary file is not read; tbaMUD's plrtoascii makes text files of it"),
        },
        CodeBase::Merc | CodeBase::Rom => {
            if let Some(folder) = find("player").or_else(|| find("players")) {
                rom::read_all(&folder, &mut context, &mut players);
            }
        }
    }
    players
}

impl Context<'_> {
    fn is_mercs(&self) -> bool {
        self.import.members.code_base == CodeBase::Merc
    }

    /// A player's text without its colours, and without anything that could drive a terminal.
    fn plain(&self, text: &str) -> String {
        let plain = self.reader.markup(&self.with_usual_colours(text)).plain();
        plain.chars().filter(|&letter| letter == '\n' || !letter.is_control()).collect()
    }

    fn line(&self, text: &str) -> String {
        self.plain(text).replace('\n', " ").trim().to_owned()
    }

    /// tbaMUD saves a colour code with a tab in place of its `@`.
    fn with_usual_colours(&self, text: &str) -> String {
        let text = text.replace('\r', "");
        if self.reader.dialect == Dialect::Tba { text.replace('\t', "@") } else { text }
    }
}

fn in_words(fault: Fault) -> String {
    format!("line {}: {}", fault.line, fault.message)
}

fn name_from(text: &str) -> Result<PlayerName, String> {
    let excerpt = crate::text::words::excerpt(text);
    PlayerName::parse(text).ok_or_else(|| format!("the name {excerpt:?} is not 2 to 20 letters from A to Z"))
}

fn gold_of(coins: i64) -> Gold {
    Gold(u64::try_from(coins).unwrap_or(0)).min(Gold::MAX)
}

fn time_of(seconds: i64) -> WallTime {
    WallTime(u64::from(u32::try_from(seconds).unwrap_or(0)) * 1000)
}

fn span_of(seconds: i64) -> Span {
    Span::seconds(u32::try_from(seconds).unwrap_or(0))
}

/// An alias is typed text, and so keeps what looks like a colour code.
fn typed_text(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).collect::<String>().trim().to_owned()
}
