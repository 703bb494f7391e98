//! What players write for each other to read later: boards, mail, news and reports.

pub mod boards;
pub mod mail;
pub mod reports;

use std::collections::BTreeMap;

use super::{Game, Outcome};
use crate::record::{Post, Writing};
use crate::text::{Output, Style};
use crate::world::{Changed, CharId};

const LONGEST_SUBJECT: usize = 60;
const LONGEST_TEXT: usize = 8 << 10;

#[derive(Default)]
pub struct Community {
    pub posts: BTreeMap<u64, Post>,
    pub last_post: u64,
}

impl Community {
    /// Oldest first.
    fn on<'a>(&'a self, board: &'a str) -> impl DoubleEndedIterator<Item = &'a Post> {
        self.posts.values().filter(move |post| post.board == board)
    }
}

fn fit_subject(subject: &str) -> Outcome<String> {
    if subject.chars().count() > LONGEST_SUBJECT {
        refuse!("A subject has at most {LONGEST_SUBJECT} characters. You will be asked for the text next.");
    }
    Ok(subject.into())
}

fn writing(game: &Game, me: CharId, subject: &str, text: &str) -> Outcome<Writing> {
    if text.trim().is_empty() {
        refuse!("There is no text yet. Type some, or '.q' to give up.");
    } else if text.len() > LONGEST_TEXT {
        refuse!("That is longer than {} KiB. '.d' drops the last line.", LONGEST_TEXT >> 10);
    } else if game.player(me)?.standing.muted_by.or(game.player(me)?.standing.frozen_by).is_some()
        && !subject.is_empty()
    {
        refuse!("The staff have silenced you. '.q' gives up.");
    }
    Ok(Writing {
        author: game.player(me)?.name.clone(),
        at: game.wall,
        subject: subject.into(),
        text: text.trim_end().into(),
    })
}

fn pin(game: &mut Game, me: CharId, board: &str, writing: Writing) -> u64 {
    let (number, room) = (game.community.last_post + 1, game.world.room_of(me).proto.vnum);
    game.community.last_post = number;
    game.community.posts.insert(number, Post { number, board: board.into(), room, writing });
    game.world.mark_changed([Changed::Post(number)]);
    number
}

fn unpin(game: &mut Game, number: u64) {
    game.community.posts.remove(&number);
    game.world.mark_changed([Changed::Post(number)]);
}

/// The text is set in, so that none of it can pass for the game's own words.
fn laid_out(Writing { author, at, subject, text }: &Writing) -> Vec<Output> {
    let mut body = crate::text::Table::new(&[]);
    body.row(["", text]);
    vec![Style::Heading.on(subject).and(Style::Faint.on(format!(" (from {author}, {at} UTC)"))).into(), body.into()]
}

/// At login.
pub fn greet(game: &mut Game, me: CharId) {
    drop(boards::motd(game, me, ()));
    let Ok(player) = game.player(me) else { return };
    let letters = player.papers.mail.iter().filter(|letter| !letter.is_read).count();
    let news = boards::unread(game, me, boards::NEWS).count();
    for (count, what, command) in [(letters, "unread letter", "mail"), (news, "unread news item", "news")] {
        if count > 0 {
            game.tell(
                me,
                Style::Notice.on(format!("You have {}. Type '{command}'.", crate::text::words::count(count, what))),
            );
        }
    }
}
