//! Texts that players write for others to read later, as letters and posts.

use super::{Game, Outcome};
use crate::record::format1;
use crate::rules::{PlayerName, WallTime};
use crate::text::{Output, Style};
use crate::world::CharId;

const LONGEST_SUBJECT: usize = 60;
const LONGEST_TEXT: usize = 8 << 10;

/// The text of a letter or a post, with who wrote it and when.
#[derive(Debug, Clone)]
pub struct Writing {
    pub author: PlayerName,
    pub at: WallTime,
    pub subject: String,
    pub text: String,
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

pub fn fit_subject(subject: &str) -> Outcome<String> {
    if subject.chars().count() > LONGEST_SUBJECT {
        refuse!("A subject has at most {LONGEST_SUBJECT} characters. You will be asked for the text next.");
    }
    Ok(subject.into())
}

/// Checks what a player has written, and signs it.
pub fn sign(game: &Game, me: CharId, subject: &str, text: &str) -> Outcome<Writing> {
    if text.trim().is_empty() {
        refuse!("There is no text yet. Type some, or '.q' to give up.");
    } else if text.len() > LONGEST_TEXT {
        refuse!("That is longer than {} KiB. '.d' drops the last line.", LONGEST_TEXT >> 10);
    } else if game.player(me)?.flags.muted_by.or(game.player(me)?.flags.frozen_by).is_some() && !subject.is_empty() {
        refuse!("The staff have silenced you. '.q' gives up.");
    }
    Ok(Writing {
        author: game.player(me)?.name.clone(),
        at: game.wall,
        subject: subject.into(),
        text: text.trim_end().into(),
    })
}

/// The text is set in, so that none of it can pass for the game's own words.
pub fn laid_out(Writing { author, at, subject, text }: &Writing) -> Vec<Output> {
    let mut body = crate::text::Table::new(&[]);
    body.row(["", text]);
    vec![Style::Heading.on(subject).and(Style::Faint.on(format!(" (from {author}, {at} UTC)"))).into(), body.into()]
}
