//! Mail between players. A letter is kept with whoever it is for.

pub mod commands;
mod page;

use serde::{Deserialize, Serialize};

use crate::game::core::feature::PlayerDataKind;
use crate::game::core::questions::Answers;
use crate::game::core::writing::Writing;
use crate::game::core::{Feature, Game, Happening};
use crate::record::{Persistent, Section, format1};
use crate::text::page::WindowName;
use crate::text::update::Update;
use crate::text::{Style, words};
use crate::world::CharId;

pub const FEATURE: Feature = Feature {
    name: "mail",
    player_data: &[PlayerDataKind::of::<Mailbox>()],
    hears: Some(hear),
    answers: Answers { fill_window: Some((WindowName::Mail, page::sheet)), ..Answers::NONE },
    ..Feature::NONE
};

/// A player's letters, oldest first.
#[derive(Debug, Default)]
struct Mailbox(Vec<Letter>);

/// One letter in a mailbox.
#[derive(Debug)]
struct Letter {
    writing: Writing,
    is_read: bool,
}

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Entering { who, is_copyover: false } => tell_of_unread(game, who),
        Happening::PageDrawn(me) => game.tell(me, Update::Unread(unread(game, me))),
        Happening::WrittenTo { reader, writing } => {
            if let Ok(Mailbox(letters)) = game.data_mut(reader) {
                letters.push(Letter { writing: writing.clone(), is_read: false });
            }
        }
        _ => {}
    }
}

fn unread(game: &Game, me: CharId) -> usize {
    let Ok(Mailbox(letters)) = game.data(me) else { return 0 };
    letters.iter().filter(|letter| !letter.is_read).count()
}

fn tell_of_unread(game: &mut Game, me: CharId) {
    let unread = unread(game, me);
    if unread > 0 {
        let letters = words::count(unread, "unread letter");
        game.tell(me, Style::Notice.on(format!("You have {letters}. Type 'mail'.")));
    }
}

/// A player's letters, oldest first.
#[derive(Serialize, Deserialize)]
enum SavedMail {
    V1(Vec<format1::Letter>),
}

impl Section for SavedMail {
    const NAME: &'static str = "mail";
    const EXPORTED_AT: &'static [&'static str] = &["papers", "mail"];
}

impl Persistent for Mailbox {
    type Saved = SavedMail;

    fn save(&self) -> SavedMail {
        let save =
            |letter: &Letter| format1::Letter { writing: letter.writing.clone().into(), is_read: letter.is_read };
        SavedMail::V1(self.0.iter().map(save).collect())
    }

    fn restore(SavedMail::V1(letters): SavedMail) -> Mailbox {
        let restore = |saved: format1::Letter| Letter { writing: saved.writing.into(), is_read: saved.is_read };
        Mailbox(letters.into_iter().map(restore).collect())
    }
}
