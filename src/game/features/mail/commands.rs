//! The `mail` command.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, value};
use nom::sequence::preceded;

use super::{Letter, Mailbox};
use crate::command::{Parse, end, keyword, number, text, word};
use crate::game::core::numbering::{self, List, Mark};
use crate::game::core::writing::{self, Writing};
use crate::game::core::{Game, Happening, Outcome, gates, pager, reach, saving, sight, text_editor};
use crate::rules::{PlayerName, WallTime};
use crate::text::{Style, Table, words};
use crate::world::CharId;

const MAX_LETTERS: usize = 50;
const MAX_UNREAD_PER_AUTHOR: usize = 5;

/// The forms of `mail`.
#[derive(Clone)]
pub enum MailCommand<'a> {
    List,
    /// Reads the letter of that number, or else the oldest unread one.
    Read(Option<u64>),
    Delete(u64),
    Write {
        to: &'a str,
        subject: Option<&'a str>,
    },
}

pub fn grammar(input: &str) -> Parse<'_, MailCommand<'_>> {
    alt((
        value(MailCommand::List, (opt(alt((keyword("list"), keyword("check")))), end)),
        preceded(keyword("read"), cut(opt(number))).map(MailCommand::Read),
        number.map(|number| MailCommand::Read(Some(number))),
        preceded(alt((keyword("delete"), keyword("remove"))), cut(number)).map(MailCommand::Delete),
        preceded(opt(keyword("to")), (word, opt(text))).map(|(to, subject)| MailCommand::Write { to, subject }),
    ))
    .parse(input)
}

pub fn mail(game: &mut Game, me: CharId, command: MailCommand) -> Outcome {
    game.player(me)?;
    match command {
        MailCommand::List => list(game, me),
        MailCommand::Read(number) => read(game, me, number),
        MailCommand::Delete(number) => delete(game, me, number),
        MailCommand::Write { to, subject } => write(game, me, to, subject),
    }
}

/// `check`, as at a post office.
pub fn check(game: &mut Game, me: CharId, (): ()) -> Outcome {
    mail(game, me, MailCommand::List)
}

pub fn receive(game: &mut Game, me: CharId, (): ()) -> Outcome {
    mail(game, me, MailCommand::Read(None))
}

fn list(game: &mut Game, me: CharId) -> Outcome {
    let Mailbox(letters) = game.data(me)?;
    if letters.is_empty() {
        refuse!("You have no mail. 'mail NAME SUBJECT' writes a letter.");
    }
    let mut table = Table::new(&["No.", "When (UTC)", "From", "Subject"]);
    for (index, Letter { writing, is_read }) in letters.iter().enumerate() {
        let mark = if *is_read { "" } else { "(new) " };
        table.row([
            format!("{:>3}", index + 1),
            writing.at.to_string(),
            writing.author.to_string(),
            format!("{mark}{}", writing.subject),
        ]);
    }
    let marks = marks(letters);
    numbering::remember(game, me, List::Letters, marks);
    let footer = Style::Faint.on("'mail read NUMBER' reads one; 'mail delete NUMBER' burns it.");
    pager::page(game, me, vec![table.into(), footer.into()])
}

pub(super) fn marks(letters: &[Letter]) -> Vec<Mark> {
    let mark = |Writing { author, at, subject, text }: &Writing| Mark::of((author.as_str(), at.0, subject, text));
    letters.iter().map(|letter| mark(&letter.writing)).collect()
}

/// The index of the letter that the list has shown with that number.
fn index_of(game: &mut Game, me: CharId, number: u64) -> Outcome<usize> {
    let Mailbox(letters) = game.data(me)?;
    let marks = marks(letters);
    let index = numbering::find_own(game, me, List::Letters, number, &marks);
    Ok(index.ok_or("You have no such letter. 'mail' lists them.")?)
}

fn read(game: &mut Game, me: CharId, number: Option<u64>) -> Outcome {
    let Mailbox(letters) = game.data(me)?;
    let index = match number {
        Some(number) => index_of(game, me, number)?,
        None => letters.iter().position(|letter| !letter.is_read).ok_or("You have no unread mail.")?,
    };
    let Mailbox(letters) = game.data_mut(me)?;
    let letter = &mut letters[index];
    letter.is_read = true;
    let outputs = writing::laid_out(&letter.writing);
    pager::page(game, me, outputs)
}

fn delete(game: &mut Game, me: CharId, number: u64) -> Outcome {
    let index = index_of(game, me, number)?;
    let Mailbox(letters) = game.data_mut(me)?;
    let Writing { author, subject, .. } = letters.remove(index).writing;
    game.reply(me, format!("You burn the letter from {author}: {subject}"))
}

/// Opens the editor, once it is known that the letter would be accepted.
fn write(game: &mut Game, me: CharId, to: &str, subject: Option<&str>) -> Outcome {
    gates::must_not_be_muted(game, me)?;
    let Some(name) = PlayerName::parse(to) else {
        refuse!("'{}' is no player's name. Give it in full.", words::excerpt(to))
    };
    let subject = writing::check_subject(subject.unwrap_or("A letter"))?;
    reach::with_named(game, me, name.clone(), move |game, reader| {
        let reader = must_accept(game, me, &name, reader)?;
        let created = game.player(reader)?.created;
        text_editor::begin(game, me, move |game, text| {
            let writing = writing::sign(game, me, &subject, text)?;
            send(game, me, name.clone(), created, writing)
        })
    })
}

/// Checks that the reader exists and would take a letter from the player, and returns the reader.
fn must_accept(game: &Game, me: CharId, name: &PlayerName, reader: Option<CharId>) -> Outcome<CharId> {
    let Some(reader) = reader else { refuse!("There is no character called {name}.") };
    let Mailbox(letters) = game.data(reader)?;
    let author = game.player(me)?;
    gates::must_not_be_ignored(game, me, reader)?;
    if letters.len() >= MAX_LETTERS {
        refuse!("The mailbox of {name} is full, at {MAX_LETTERS} letters.");
    }
    let unread_from_me = letters.iter().filter(|letter| !letter.is_read && letter.writing.is_by(author)).count();
    if unread_from_me >= MAX_UNREAD_PER_AUTHOR {
        refuse!("{name} has {MAX_UNREAD_PER_AUTHOR} unread letters from you. Wait until they are read.");
    }
    Ok(reader)
}

/// `created` tells the reader from a namesake who has come since the letter was begun.
fn send(game: &mut Game, me: CharId, name: PlayerName, created: WallTime, writing: Writing) -> Outcome {
    reach::with_named(game, me, name.clone(), move |game, reader| {
        let reader = reader.filter(|&id| game.player(id).is_ok_and(|player| player.created == created));
        let reader = match must_accept(game, me, &name, reader) {
            Ok(reader) => reader,
            Err(refusal) => {
                // The editor has closed by now, so a letter that cannot go is shown, to be copied.
                game.tell(me, writing.text.as_str());
                return Err(refusal);
            }
        };
        let is_hidden = sight::is_wizinvis_to(&game.world, reader, me);
        let from = if is_hidden { String::new() } else { format!(" from {}", writing.author) };
        game.tell(reader, Style::Notice.on(format!("A letter has come{from}. Type 'mail read'.")));
        let line = format!("A letter from {}, on {}:\n{}", writing.author, writing.subject, writing.text);
        game.announce(Happening::Approached { who: me, other: reader, line: &line });
        let Mailbox(letters) = game.data_mut(reader)?;
        letters.push(Letter { writing, is_read: false });
        saving::confirm(game, me, format!("Your letter to {name} is sent."));
        Ok(())
    })
}
