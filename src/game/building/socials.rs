//! `socedit`: writing socials in the game. Each change is saved at once.

use nom::Parser;
use nom::combinator::opt;

use super::edit::Edit;
use crate::area::edit::Draft;
use crate::area::{self, Social};
use crate::command::{Parse, text, word};
use crate::game::commands;
use crate::game::core::{Game, Outcome};
use crate::game::engine::talk::socials;
use crate::rules::{LONGEST_NAME, Named, Rank, named};
use crate::text::words::excerpt;
use crate::text::{Style, Table};
use crate::world::CharId;

const FILE: &str = "data/socials.toml";

named! {
    /// One of the lines of a social: who it is done to, and who reads it.
    enum Line as "line of a social" { Alone, AloneRoom, Target, TargetVictim, TargetRoom, Myself, MyselfRoom }
}

impl Line {
    fn of(self, social: &mut Social) -> &mut String {
        match self {
            Line::Alone => &mut social.alone[0],
            Line::AloneRoom => &mut social.alone[1],
            Line::Target => &mut social.target[0],
            Line::TargetVictim => &mut social.target[1],
            Line::TargetRoom => &mut social.target[2],
            Line::Myself => &mut social.on_self[0],
            Line::MyselfRoom => &mut social.on_self[1],
        }
    }
}

/// Reads the social's name, a word, and the rest of the line.
pub fn grammar(input: &str) -> Parse<'_, (&str, Option<&str>, Option<&str>)> {
    (word, opt(word), opt(text)).parse(input)
}

pub fn edit(game: &mut Game, me: CharId, (name, verb, rest): (&str, Option<&str>, Option<&str>)) -> Outcome {
    let name = name.to_lowercase();
    let verb = verb.map(str::to_lowercase);
    match (name.as_str(), verb.as_deref(), rest) {
        ("create", Some(name), None) | (name, Some("create"), None) => return create(game, me, name),
        _ => {}
    }
    let Some(mut social) = socials::find(game, &name, false) else {
        refuse!("There is no social '{0}'. 'socedit create {0}' makes it.", excerpt(&name));
    };
    match (verb.as_deref(), rest) {
        (None | Some("show"), None) => show(game, me, social),
        (Some("delete"), None) => save(game, me, &social, false, format!("Deleted the social '{name}'.")),
        (verb, text) => {
            let Some(line) = verb.and_then(Line::from_name) else {
                refuse!("A social has these lines: {}.", Line::names())
            };
            let Some(text) = text else { refuse!("Give the line its text, or 'none' to have nothing shown.") };
            let text = if text.eq_ignore_ascii_case("none") { "" } else { text };
            if text.contains("$N") && matches!(line, Line::Alone | Line::AloneRoom) {
                refuse!("$N is the target, and '{line}' has none. $n is whoever does it.");
            }
            *line.of(&mut social) = text.into();
            save(game, me, &social, true, format!("Set {line} of the social '{name}'."))
        }
    }
}

fn show(game: &mut Game, me: CharId, mut social: Social) -> Outcome {
    let name = social.name.clone();
    let lines = Line::ALL.iter().map(|line| (line, line.of(&mut social).clone()));
    game.tell(me, Table::of_facts(lines.collect::<Vec<_>>()));
    game.reply(
        me,
        Style::Faint.on(format!("'socedit {name} LINE TEXT' sets one. $n is who does it, and $N the target.")),
    )
}

fn create(game: &mut Game, me: CharId, name: &str) -> Outcome {
    if name.len() > LONGEST_NAME || !name.chars().all(char::is_alphabetic) {
        refuse!("A social's name is one word of letters, at most {LONGEST_NAME} long.");
    }
    if socials::find(game, name, false).is_some() {
        refuse!("There is such a social already. 'socedit {name}' shows it.");
    }
    // A social's whole name comes before any abbreviation.
    if let Some(command) = commands::resolve(game, Rank::Player, name) {
        refuse!("Players type '{name}' for the command '{}'. Choose another name.", command.name);
    }
    let social = Social {
        name: name.into(),
        alone: [format!("You {name}."), format!("$n {name}s.")],
        target: [format!("You {name} at $N."), format!("$n {name}s at you."), format!("$n {name}s at $N.")],
        on_self: [format!("You {name} at yourself."), format!("$n {name}s at $mself.")],
        ..Social::default()
    };
    save(game, me, &social, true, format!("Made the social '{name}'. 'socedit {name}' shows its lines."))
}

/// Writes the social into the file that it is from, or takes it out of that.
fn save(game: &mut Game, me: CharId, social: &Social, is_kept: bool, message: String) -> Outcome {
    let workshop = game.workshop();
    let file = match social.file() {
        Some(file) if !workshop.fileless.contains(file) => file.clone(),
        None if !social.imported => workshop.file_at_home(FILE)?,
        _ => refuse!("That social is in a file that the game cannot write. 'mudlark convert' makes one that it can."),
    };
    // A game's own file takes the place of the built-in one, so it starts as a copy.
    let text = workshop.text_of(&file).or_else(|| area::built_in_text(FILE)).unwrap_or_default();
    let mut draft = Draft::parse(&text)?;
    draft.set_social(&social.name, social.file().is_some(), is_kept.then_some(social));
    let mut new_text = draft.text();
    // An empty file would count as none, and bring the built-in socials back.
    if new_text.is_empty() {
        new_text.push('\n');
    }
    let mut edit = Edit { message, saves_at_once: true, ..Edit::default() };
    edit.rewrite(game, me, file, new_text.into())?;
    edit.submit(game, me)
}
