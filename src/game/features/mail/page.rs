//! Mail on the page.

use super::Mailbox;
use super::commands::marks;
use crate::game::core::{Game, Outcome};
use crate::text::page::{Action, Field, Row, Sheet, WindowName};
use crate::world::CharId;

/// A letter that has been read is shown in the window up to this many characters.
const LONGEST_SHOWN: usize = 600;

pub(super) fn sheet(game: &mut Game, me: CharId) -> Outcome<Sheet> {
    let Mailbox(letters) = game.data(me)?;
    let mut sheet = Sheet::new(WindowName::Mail, "Mail");
    let subject = Field::text("Subject", "A letter");
    sheet.actions.push(Action::new("Write a letter", "mail to").asking(Field::text("To", "")).asking(subject));

    let mut rows = Vec::new();
    for (letter, mark) in letters.iter().zip(marks(letters)).rev() {
        let writing = &letter.writing;
        let number = mark.number();
        let mut row = Row::new(number, &writing.subject);
        row.note =
            format!("{}from {}, {}", if letter.is_read { "" } else { "new, " }, writing.author, writing.at.date());
        if letter.is_read {
            row.detail = writing.text.chars().take(LONGEST_SHOWN).collect();
        }
        if !letter.is_read {
            row.actions.push(Action::new("Read", format!("mail read {number}")));
        } else if row.detail.len() < writing.text.len() {
            row.actions.push(Action::reading("Read it all", format!("mail read {number}")));
        }
        // The subject goes into a command, where a semicolon would let its author add another.
        let subject = writing.subject.trim_start_matches("Re: ").replace(';', ",");
        let reply = Field::text("Subject", format!("Re: {subject}"));
        row.actions.push(Action::new("Reply", format!("mail to {}", writing.author)).asking(reply));
        let warning = format!("Burn the letter from {}?", writing.author);
        row.actions.push(Action::new("Burn", format!("mail delete {number}")).warning(warning));
        rows.push(row);
    }
    sheet.list("Letters", rows, "You have no mail.");
    Ok(sheet)
}
