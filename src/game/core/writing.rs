//! Texts that players write for others to read later, as letters and posts.

use super::{Game, Outcome};
use crate::record::format1;
use crate::rules::{PlayerName, WallTime};
use crate::text::{Output, Style, Table};
use crate::world::{CharId, Player};

const LONGEST_SUBJECT: usize = 60;
const LONGEST_TEXT_KIB: usize = 8;

/// The text of a letter or a post, with who wrote it and when.
#[derive(Debug, Clone)]
pub struct Writing {
    pub author: PlayerName,
    pub at: WallTime,
    pub subject: String,
    pub text: String,
}

impl Writing {
    /// Whether this player wrote it, and not an earlier character of the same name.
    pub fn is_by(&self, player: &Player) -> bool {
        self.author == player.name && self.at >= player.created
    }
}

impl From<format1::Writing> for Writing {
    fn from(saved: format1::Writing) -> Writing {
        Writing { author: saved.author, at: saved.at, subject: saved.subject, text: saved.text }
    }
}

impl From<Writing> for format1::Writing {
    fn from(writing: Writing) -> format1::Writing {
        format1::Writing { author: writing.author, at: writing.at, subject: writing.subject, text: writing.text }
    }
}

pub fn check_subject(subject: &str) -> Outcome<String> {
    if subject.chars().count() > LONGEST_SUBJECT {
        refuse!("A subject has at most {LONGEST_SUBJECT} characters. You will be asked for the text next.");
    }
    Ok(subject.into())
}

/// Checks what a player has written, and signs it.
pub fn sign(game: &Game, me: CharId, subject: &str, text: &str) -> Outcome<Writing> {
    if text.trim().is_empty() {
        refuse!("There is no text yet. Type some, or '.q' to give up.");
    }
    if text.len() > LONGEST_TEXT_KIB * 1024 {
        refuse!("That is longer than {LONGEST_TEXT_KIB} KiB. '.d' drops the last line.");
    }
    let player = game.player(me)?;
    let is_silenced = player.flags.muted_by.is_some() || player.flags.frozen_by.is_some();
    if is_silenced && !subject.is_empty() {
        refuse!("The staff have silenced you. '.q' gives up.");
    }
    Ok(Writing { author: player.name.clone(), at: game.wall, subject: subject.into(), text: text.trim_end().into() })
}

/// Lays out a writing to be read. The text is indented, so that none of it can pass for the game's own words.
pub fn laid_out(Writing { author, at, subject, text }: &Writing) -> Vec<Output> {
    let byline = Style::Faint.on(format!(" (from {author}, {at} UTC)"));
    let heading = Style::Heading.on(subject).and(byline);
    let mut body = Table::new(&[]);
    body.row(["", text]);
    vec![heading.into(), body.into()]
}
