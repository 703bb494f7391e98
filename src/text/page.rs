//! What only the browser's page is sent: things to point at, windows, the map and signing in.
//!
//! The page has no way into the game of its own, so all that it offers comes down to an [`Action`].

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Something that a player can do with one click.
#[derive(Debug, Clone, Default, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Action {
    pub label: String,
    /// The ordinary command that does it. It is empty if the action only opens a window.
    pub command: String,
    /// A command that must come before that one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<String>,
    /// What the player is asked for. Each answer is added to the command.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub asks: Vec<Field>,
    /// What the player must agree to first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opens: Option<WindowName>,
    /// Its answer is something to read in the log, for which a window makes way.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_read: bool,
}

impl Action {
    pub fn new(label: impl Into<String>, command: impl Into<String>) -> Action {
        Action { label: label.into(), command: command.into(), ..Action::default() }
    }

    pub fn reading(label: impl Into<String>, command: impl Into<String>) -> Action {
        Action { is_read: true, ..Action::new(label, command) }
    }

    pub fn opening(label: impl Into<String>, window: WindowName) -> Action {
        Action { label: label.into(), opens: Some(window), ..Action::default() }
    }

    pub fn after(self, first: impl Into<String>) -> Action {
        Action { first: Some(first.into()), ..self }
    }

    pub fn asking(mut self, field: Field) -> Action {
        self.asks.push(field);
        self
    }

    pub fn warning(self, warning: impl Into<String>) -> Action {
        Action { warning: Some(warning.into()), ..self }
    }
}

/// One answer that an action needs.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Field {
    pub label: String,
    pub suggested: String,
    /// The highest number that makes sense. A field that has one takes a number, and any other takes text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most: Option<u64>,
    /// The words that follow the answer in the command.
    pub then: String,
}

impl Field {
    pub fn text(label: impl Into<String>, suggested: impl Into<String>) -> Field {
        Field { label: label.into(), suggested: suggested.into(), most: None, then: String::new() }
    }

    pub fn number(label: impl Into<String>, suggested: u64, most: u64) -> Field {
        Field { most: Some(most), ..Field::text(label, suggested.to_string()) }
    }

    /// Asks for a sum of money, and suggests none.
    pub fn coins(names: &super::Lexicon, most: u64) -> Field {
        Field::number(super::words::capitalised(&names.coins), 0, most)
    }

    pub fn then(self, words: impl Into<String>) -> Field {
        Field { then: words.into(), ..self }
    }
}

/// All that can be done with one thing, the likeliest first.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Menu {
    /// What the page asked about.
    pub subject: String,
    pub title: String,
    pub about: Vec<String>,
    pub actions: Vec<Action>,
}

/// The player's room, as something to point at.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Here {
    /// The id of the map that the room is on.
    pub area: u32,
    pub room: MapRoom,
    pub is_dark: bool,
    pub is_running: bool,
    pub exits: Vec<Way>,
    pub entries: Vec<Entry>,
    /// What lies in the open containers within reach.
    pub within: Vec<Mention>,
    /// The likely things to do that concern no one entry.
    pub actions: Vec<Action>,
    pub companions: Vec<Companion>,
}

/// One exit of the player's room.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Way {
    pub direction: &'static str,
    pub is_shut: bool,
    pub action: Action,
}

/// A creature, a player or an item in the room.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Entry {
    pub id: String,
    pub name: String,
    pub kind: EntryKind,
    /// The line that it has in the room's description, if a builder wrote one.
    pub line: String,
    /// How many alike it stands for.
    pub count: usize,
    pub marks: Vec<&'static str>,
    /// It is a percentage, and is left out for whatever is unhurt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<i32>,
    pub is_foe: bool,
    /// The likeliest thing to do with it.
    pub action: Option<Action>,
}

#[derive(Debug, Clone, Copy, PartialEq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum EntryKind {
    Creature,
    Player,
    Item,
}

/// Something that the log may name.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Mention {
    pub id: String,
    pub name: String,
}

/// Someone of the player's party or group, and the vnum of the room that they are in.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Companion {
    pub name: String,
    pub room: u32,
}

/// The rooms that the player knows in one area.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct AreaMap {
    pub area: u32,
    pub rooms: Vec<MapRoom>,
    /// Every area in which they know a room.
    pub areas: Vec<AreaName>,
    /// The words that walk to a room, if its vnum is added.
    pub walk: String,
}

#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct AreaName {
    pub id: u32,
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct MapRoom {
    pub num: u32,
    pub name: String,
    /// Its storey, column and row.
    pub spot: [i32; 3],
    pub terrain: &'static str,
    pub marks: Vec<Landmark>,
    pub exits: Vec<MapExit>,
}

#[derive(Debug, Clone, Copy, PartialEq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Landmark {
    Quest,
    Shop,
    Bank,
    Market,
    Healer,
}

#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct MapExit {
    pub direction: &'static str,
    pub to: u32,
    pub has_door: bool,
    pub leaves_area: bool,
}

/// The windows that the game fills. A page has at most one of them open.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum WindowName {
    Pack,
    Abilities,
    Players,
    Quests,
    Party,
    Clan,
    Mail,
    Shop,
    Market,
    Auctions,
    Bank,
}

/// What an open window shows.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Sheet {
    pub name: WindowName,
    pub title: String,
    pub about: Vec<String>,
    pub actions: Vec<Action>,
    pub sections: Vec<Section>,
}

impl Sheet {
    pub fn new(name: WindowName, title: impl Into<String>) -> Sheet {
        Sheet { name, title: title.into(), about: Vec::new(), actions: Vec::new(), sections: Vec::new() }
    }

    /// Adds a list, which says `if_empty` while it has no rows.
    pub fn list(&mut self, title: &str, rows: Vec<Row>, if_empty: &str) {
        self.sections.push(Section { title: title.into(), rows, if_empty: if_empty.into() });
    }
}

/// One list of a window.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Section {
    pub title: String,
    pub rows: Vec<Row>,
    pub if_empty: String,
}

#[derive(Debug, Clone, Default, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Row {
    /// It tells the row from the others of its list, for as long as that lasts.
    pub key: String,
    /// Whether the key is a subject that has a menu.
    pub has_menu: bool,
    pub name: String,
    /// How many alike it stands for.
    pub count: usize,
    /// A few words beside the name, such as a price.
    pub note: String,
    pub detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub icon: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    /// The time that is left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<u64>,
    pub actions: Vec<Action>,
}

impl Row {
    pub fn new(key: impl ToString, name: impl Into<String>) -> Row {
        Row { key: key.to_string(), name: name.into(), count: 1, ..Row::default() }
    }

    /// The row of a player, who may be anywhere.
    pub fn of_player(name: &str) -> Row {
        Row { has_menu: true, ..Row::new(format!("@{name}"), name) }
    }
}

/// How a piece of gear stands beside what is worn in its place.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Comparison {
    pub verdict: Verdict,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Better,
    Worse,
    Same,
    /// It is better in some ways, and worse in others.
    Mixed,
    Unusable,
}

/// Something that another player has asked, and that waits for an answer.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Invitation {
    pub question: String,
    pub seconds: u64,
    pub answers: [Action; 2],
}

/// Something that the player is under.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Condition {
    pub name: String,
    /// It is `None` for what lasts until the player does something about it.
    pub seconds: Option<u64>,
    pub is_harmful: bool,
}

/// A quest that is under way, with its next step.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Task {
    pub quest: String,
    pub step: String,
}

/// What the first screen says.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Welcome {
    pub about: String,
    pub player_count: usize,
    /// The names of the first few.
    pub players: Vec<String>,
    /// It is empty unless a new character is asked for a race.
    pub races: Vec<Calling>,
    pub classes: Vec<Calling>,
    pub shortest_password: usize,
}

/// A class or a race that a new character can have.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Calling {
    pub name: String,
    pub about: String,
    /// For a race, the classes that it can be.
    pub classes: Vec<String>,
}

/// News of the token by which a page stays signed in.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
#[serde(tag = "state", rename_all = "lowercase")]
pub enum SignIn {
    /// The page is to keep this.
    Issued { token: super::Secret },
    /// The password has changed, so the page must ask for another.
    Stale,
    /// The player has signed out.
    Ended,
    /// The token that was offered does not work.
    Refused,
}

/// What a page tells the game, beside its lines.
#[derive(Debug, PartialEq)]
pub enum Wish {
    /// It draws windows. The id tells one tab from another.
    Opened {
        tab: String,
    },
    /// It wants to stay signed in by this token, which the server has just made.
    Remember(super::Secret),
    Resume(Resume),
    /// It signs out while it has no character.
    Forget {
        name: String,
        token: super::Secret,
    },
    Window(Option<WindowName>),
    Menu(String),
    Map(u32),
}

/// A page's request to go on where it was.
#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Resume {
    pub name: String,
    pub token: super::Secret,
    /// The last `Page.Seen` that it had.
    pub seen: u64,
    /// The player has not asked for this, so it must not take the character from wherever else they play.
    pub is_automatic: bool,
}
