//! What others can learn of a player, in the game or out of it: `description`, `finger` and `profile`.

pub mod description;

use std::collections::BTreeSet;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, value};
use nom::sequence::preceded;
use serde::{Deserialize, Serialize};

use crate::command::{Parse, end, keyword, named, text};
use crate::game::core::feature::PlayerDataKind;
use crate::game::core::{Feature, Game, Outcome, gates, pager, reach, scene};
use crate::record::{Persistent, Section};
use crate::rules::{Named, named};
use crate::text::{Output, Style, Table, words};
use crate::world::CharId;

const LONGEST_NOTE: usize = 200;

pub const FEATURE: Feature =
    Feature { name: "profiles", player_data: &[PlayerDataKind::of::<Profile>()], ..Feature::NONE };

named! {
    /// A part of what `finger` shows, which its player can hide.
    pub enum Part as "part of a profile" { Level, Clan, Pronouns, Joined, Seen, Description }
}

/// What a player has chosen to show.
#[derive(Debug, Default)]
struct Profile {
    /// The names of the hidden parts. Some may be a newer build's.
    hidden: BTreeSet<String>,
    note: String,
}

/// The forms of `profile`.
#[derive(Clone)]
pub enum ProfileCommand<'a> {
    View,
    Hide(Part),
    Show(Part),
    Note(Option<&'a str>),
}

pub fn grammar(input: &str) -> Parse<'_, ProfileCommand<'_>> {
    alt((
        value(ProfileCommand::View, end),
        preceded(keyword("hide"), cut(named)).map(ProfileCommand::Hide),
        preceded(keyword("show"), cut(named)).map(ProfileCommand::Show),
        preceded(keyword("note"), opt(text)).map(ProfileCommand::Note),
    ))
    .parse(input)
}

pub fn profile(game: &mut Game, me: CharId, command: ProfileCommand) -> Outcome {
    match command {
        ProfileCommand::View => view_own(game, me),
        ProfileCommand::Hide(part) => {
            game.data_mut::<Profile>(me)?.hidden.insert(part.to_string());
            game.reply(me, format!("Your profile now hides '{part}'."))
        }
        ProfileCommand::Show(part) => {
            game.data_mut::<Profile>(me)?.hidden.remove(part.name());
            game.reply(me, format!("Your profile now shows '{part}'."))
        }
        ProfileCommand::Note(note) => set_note(game, me, note.unwrap_or("")),
    }
}

fn set_note(game: &mut Game, me: CharId, note: &str) -> Outcome {
    gates::must_not_be_muted(game, me)?;
    if note.chars().count() > LONGEST_NOTE {
        refuse!("A note has at most {LONGEST_NOTE} characters. 'description' takes more.");
    }
    game.data_mut::<Profile>(me)?.note = note.into();
    game.reply(me, if note.is_empty() { "Your profile now has no note." } else { "Your profile now has that note." })
}

fn view_own(game: &mut Game, me: CharId) -> Outcome {
    let mut outputs = sheet(game, me, me)?;
    let hidden = &game.data::<Profile>(me)?.hidden;
    let hiding = if hidden.is_empty() { "nothing".into() } else { words::list(hidden) };
    let how = format!("You hide {hiding}. 'profile hide PART' and 'profile show PART' take: {}.", Part::names());
    outputs.push(Style::Faint.on(how).into());
    pager::page(game, me, outputs)
}

/// The commands `finger` and `whois`.
pub fn finger(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let Some(typed) = typed else { return view_own(game, me) };
    reach::with_player(game, me, typed, move |game, other| {
        let outputs = sheet(game, me, other)?;
        pager::page(game, me, outputs)
    })
}

fn sheet(game: &Game, me: CharId, other: CharId) -> Outcome<Vec<Output>> {
    let character = &game.world[other];
    let player = game.player(other)?;
    let profile: &Profile = player.data.get();
    let shown = |part: Part, text: String| if profile.hidden.contains(part.name()) { String::new() } else { text };
    let own_words = |text: &str| if scene::ignores(&game.world, me, other) { String::new() } else { text.to_owned() };
    let clan = player.visit.clan.as_ref().map_or(String::new(), |clan| format!("{} [{}]", clan.name, clan.tag));
    let facts = [
        ("Rank", if player.rank.is_staff() { player.rank.to_string() } else { String::new() }),
        ("Level", shown(Part::Level, format!("{} {}", character.level, character.race_and_class()))),
        ("Clan", shown(Part::Clan, clan)),
        ("Pronouns", shown(Part::Pronouns, character.sex.pronouns()[..2].join("/"))),
        ("Joined", shown(Part::Joined, player.created.date())),
        ("Now", presence(game, me, other).into()),
        ("Last login", shown(Part::Seen, last_login(game, me, other))),
        ("Note", own_words(&profile.note)),
        ("Description", shown(Part::Description, own_words(&player.description))),
    ];
    Ok(vec![Style::Heading.on(player.styled_name()).into(), Table::of_facts(facts).into()])
}

fn presence(game: &Game, me: CharId, other: CharId) -> &'static str {
    let Ok(player) = game.player(other) else { return "" };
    match game.online_to(me, &player.name) {
        Some(_) if player.visit.away => "playing, but away",
        Some(_) => "playing",
        None => "offline",
    }
}

/// The staff's is never told, since it would show who is there unseen. Nor is anyone's to one whom they ignore.
fn last_login(game: &Game, me: CharId, other: CharId) -> String {
    let Ok(player) = game.player(other) else { return String::new() };
    let is_kept_back = player.rank.is_staff() || scene::ignores(&game.world, other, me);
    if is_kept_back || game.online(&player.name).is_some() {
        return String::new();
    }
    format!("{} ago", game.wall.span_since(player.last_login))
}

/// What a player has chosen to show of themselves.
#[derive(Serialize, Deserialize)]
enum SavedProfile {
    V1 { hidden: BTreeSet<String>, note: String },
}

impl Section for SavedProfile {
    const NAME: &'static str = "finger";
}

impl Persistent for Profile {
    type Saved = SavedProfile;

    fn save(&self) -> SavedProfile {
        SavedProfile::V1 { hidden: self.hidden.clone(), note: self.note.clone() }
    }

    fn restore(SavedProfile::V1 { hidden, note }: SavedProfile) -> Profile {
        Profile { hidden, note }
    }

    fn is_blank(&self) -> bool {
        self.hidden.is_empty() && self.note.is_empty()
    }
}
