//! The `mail` command.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, value};
use nom::sequence::preceded;

use super::{Letter, Mailbox};
use crate::command::{Parse, end, keyword, number, text, word};
use crate::game::core::writing::{self, Writing};
use crate::game::core::{Game, Outcome, gates, pager, reach, saving, scene, text_editor};
use crate::rules::PlayerName;
use crate::text::{Style, Table, words};
use crate::world::CharId;

const MOST_LETTERS: usize = 50;
const MOST_UNREAD_FROM_ONE: usize = 5;

#[derive(Clone)]
pub enum MailCommand<'a> {
    List,
    Read(Option<u64>),
    Delete(u64),
    Write(&'a str, Option<&'a str>),
}

pub fn grammar(input: &str) -> Parse<'_, MailCommand<'_>> {
    alt((
        value(MailCommand::List, (opt(alt((keyword("list"), keyword("check")))), end)),
        preceded(keyword("read"), cut(opt(number))).map(MailCommand::Read),
        number.map(|number| MailCommand::Read(Some(number))),
        preceded(alt((keyword("delete"), keyword("remove"))), cut(number)).map(MailCommand::Delete),
        preceded(opt(keyword("to")), (word, opt(text))).map(|(whom, subject)| MailCommand::Write(whom, subject)),
    ))
    .parse(input)
}

pub fn mail(game: &mut Game, me: CharId, command: MailCommand) -> Outcome {
    let letters = &game.data::<Mailbox>(me)?.0;
    let index = |number: u64| {
        Some((number as usize).wrapping_sub(1))
            .filter(|&index| index < letters.len())
            .ok_or("You have no such letter. 'mail' lists them.")
    };
    match command {
        MailCommand::List if letters.is_empty() => refuse!("You have no mail. 'mail NAME SUBJECT' writes a letter."),
        MailCommand::List => {
            let mut table = Table::new(&["No.", "When (UTC)", "From", "Subject"]);
            for (Letter { writing, is_read }, number) in letters.iter().zip(1..) {
                let subject = format!("{}{}", if *is_read { "" } else { "(new) " }, writing.subject);
                table.row([format!("{number:>3}"), writing.at.to_string(), writing.author.to_string(), subject]);
            }
            pager::page(
                game,
                me,
                vec![
                    table.into(),
                    Style::Faint.on("'mail read NUMBER' reads one; 'mail delete NUMBER' burns it.").into(),
                ],
            )
        }
        MailCommand::Read(number) => {
            let index = number
                .map_or(letters.iter().position(|letter| !letter.is_read).ok_or("You have no unread mail."), index)?;
            let letter = &mut game.data_mut::<Mailbox>(me)?.0[index];
            letter.is_read = true;
            let outputs = writing::laid_out(&letter.writing);
            pager::page(game, me, outputs)
        }
        MailCommand::Delete(number) => {
            let index = index(number)?;
            let Writing { author, subject, .. } = game.data_mut::<Mailbox>(me)?.0.remove(index).writing;
            game.reply(me, format!("You burn the letter from {author}: {subject}"))
        }
        MailCommand::Write(whom, subject) => {
            gates::must_have_voice(game, me)?;
            let name = PlayerName::parse(whom)
                .ok_or_else(|| format!("'{}' is no player's name. Give it in full.", words::excerpt(whom)))?;
            let subject = writing::fit_subject(subject.unwrap_or("A letter"))?;
            reach::with_named(game, me, name.clone(), move |game, reader| {
                must_accept(game, me, &name, reader)?;
                text_editor::begin(game, me, move |game, text| {
                    send(game, me, name.clone(), writing::sign(game, me, &subject, text)?)
                })
            })
        }
    }
}

fn must_accept(game: &Game, me: CharId, name: &PlayerName, reader: Option<CharId>) -> Outcome<CharId> {
    let reader = reader.ok_or_else(|| format!("There is no character called {name}."))?;
    let (letters, author) = (&game.data::<Mailbox>(reader)?.0, &game.player(me)?.name);
    if scene::ignores(&game.world, reader, me) {
        refuse!("{name} is not listening to you.");
    } else if letters.len() >= MOST_LETTERS {
        refuse!("The mailbox of {name} is full, at {MOST_LETTERS} letters.");
    } else if letters.iter().filter(|letter| !letter.is_read && letter.writing.author == *author).count()
        >= MOST_UNREAD_FROM_ONE
    {
        refuse!("{name} has {MOST_UNREAD_FROM_ONE} unread letters from you. Wait until they are read.");
    }
    Ok(reader)
}

fn send(game: &mut Game, me: CharId, name: PlayerName, writing: Writing) -> Outcome {
    reach::with_named(game, me, name.clone(), move |game, reader| {
        // The editor has closed by now, so a letter that cannot go is shown, to be copied.
        let reader = must_accept(game, me, &name, reader).inspect_err(|_| game.tell(me, writing.text.as_str()))?;
        game.tell(reader, Style::Notice.on(format!("A letter has come from {}. Type 'mail read'.", writing.author)));
        game.data_mut::<Mailbox>(reader)?.0.push(Letter { writing, is_read: false });
        saving::confirm(game, me, format!("Your letter to {name} is sent."));
        Ok(())
    })
}
