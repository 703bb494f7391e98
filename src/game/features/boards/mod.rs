//! Bulletin boards. The news, the message of the day and players' reports are posts too, on boards of their own.

pub mod commands;
pub mod objects;
pub mod reports;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::core::feature::{PlayerDataKind, RecordKind, Verdict, ensure};
use crate::game::core::writing::Writing;
use crate::game::core::{Feature, Game, Happening};
use crate::record::{Persistent, Section, format1};
use crate::rules::{PlayerName, Vnum, WallTime};
use crate::text::{Style, words};
use crate::world::{CharId, Player};

const NEWS: &str = "news";
const STAFF: &str = "staff";
const REPORTS: &str = "reports";

pub const FEATURE: Feature = Feature {
    name: "boards",
    player_data: &[PlayerDataKind::of::<PostsRead>()],
    records: &[RecordKind::of::<Post>()],
    hears: Some(hear),
    audit: Some(audit),
    ..Feature::NONE
};

/// A message of the day. Each is the only post on a board of its own.
#[derive(Clone, Copy)]
pub enum Motd {
    Everyones,
    Staffs,
}

impl Motd {
    fn board(self) -> &'static str {
        match self {
            Motd::Everyones => "motd",
            // No board in the settings can have a blank in its name.
            Motd::Staffs => "staff motd",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Motd::Everyones => "message of the day",
            Motd::Staffs => "message of the day for the staff",
        }
    }
}

/// One post. The posts of all boards are numbered together.
#[derive(Debug, Clone)]
struct Post {
    number: u64,
    board: String,
    /// Where its author was, which matters for a report.
    room: Vnum,
    writing: Writing,
    /// Its author has been deleted, so whoever has that name now is someone else.
    is_orphan: bool,
}

/// The time and the number of a post. Of two posts, the newer has the greater mark.
type ReadMark = (WallTime, u64);

impl Post {
    fn is_by(&self, player: &Player) -> bool {
        !self.is_orphan && self.writing.is_by(player)
    }

    fn read_mark(&self) -> ReadMark {
        (self.writing.at, self.number)
    }
}

/// The mark of the newest post that a player has read on each board.
#[derive(Debug, Default)]
struct PostsRead(BTreeMap<String, ReadMark>);

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        // If there is no message of the day, the player is not told so.
        Happening::Greeted(me) => {
            drop(commands::motd(game, me, Motd::Everyones, ()));
            if game.world[me].rank().is_staff() {
                drop(commands::motd(game, me, Motd::Staffs, ()));
            }
        }
        Happening::Entering { who, is_copyover: false } => tell_of_news(game, who),
        Happening::LookedAtItem { who, item } => objects::looked_at(game, who, item),
        Happening::Deleted(name) => change_posts(game, name, |post| post.is_orphan = true),
        Happening::Renamed { old, new } => change_posts(game, old, |post| post.writing.author = new.clone()),
        _ => {}
    }
}

fn change_posts(game: &mut Game, author: &PlayerName, change: impl Fn(&mut Post)) {
    game.change_records(|post: &Post| post.writing.author == *author && !post.is_orphan, change);
}

fn tell_of_news(game: &mut Game, me: CharId) {
    let unread = unread_posts(game, me, NEWS).count();
    if unread > 0 {
        let items = words::count(unread, "unread news item");
        game.tell(me, Style::Notice.on(format!("You have {items}. Type 'news'.")));
    }
}

/// The posts on one board, oldest first.
fn posts_on<'a>(game: &'a Game, board: &'a str) -> impl DoubleEndedIterator<Item = &'a Post> {
    game.records::<Post>().values().filter(move |post| post.board == board)
}

/// The posts on one board that are newer than any that the player has read there, oldest first.
fn unread_posts<'a>(game: &'a Game, me: CharId, board: &'a str) -> impl Iterator<Item = &'a Post> {
    let newest_read = match game.data(me) {
        Ok(PostsRead(marks)) => marks.get(board).copied(),
        Err(_) => None,
    };
    posts_on(game, board).filter(move |post| newest_read.is_none_or(|mark| post.read_mark() > mark))
}

/// Adds a post, and returns its number.
fn add_post(game: &mut Game, me: CharId, board: &str, writing: Writing) -> u64 {
    let number = game.next_record_number::<Post>();
    let room = game.world.room_of(me).proto.vnum;
    game.put_record(number, Post { number, board: board.into(), room, writing, is_orphan: false });
    number
}

fn audit(game: &Game) -> Verdict {
    let are_in_place = game.records::<Post>().iter().all(|(&number, post)| post.number == number);
    ensure(are_in_place, "a post is filed under the wrong number")
}

/// One post.
#[derive(Serialize, Deserialize)]
enum SavedPost {
    V1(format1::Post),
    /// The post of a character that has been deleted.
    V2(format1::Post),
}

impl Section for SavedPost {
    const NAME: &'static str = "post";
}

impl Persistent for Post {
    type Saved = SavedPost;

    fn save(&self) -> SavedPost {
        let Post { number, board, room, writing, is_orphan } = self.clone();
        let post = format1::Post { number, board, room, writing: writing.into() };
        if is_orphan { SavedPost::V2(post) } else { SavedPost::V1(post) }
    }

    fn restore(saved: SavedPost) -> Post {
        let is_orphan = matches!(saved, SavedPost::V2(_));
        let (SavedPost::V1(post) | SavedPost::V2(post)) = saved;
        Post { number: post.number, board: post.board, room: post.room, writing: post.writing.into(), is_orphan }
    }
}

/// How far a player has read on each board.
#[derive(Serialize, Deserialize)]
enum SavedPostsRead {
    V1(BTreeMap<String, (WallTime, u64)>),
}

impl Section for SavedPostsRead {
    const NAME: &'static str = "posts_read";
    const EXPORTED_AT: &'static [&'static str] = &["papers", "read_up_to"];
}

impl Persistent for PostsRead {
    type Saved = SavedPostsRead;

    fn save(&self) -> SavedPostsRead {
        SavedPostsRead::V1(self.0.clone())
    }

    fn restore(SavedPostsRead::V1(marks): SavedPostsRead) -> PostsRead {
        PostsRead(marks)
    }
}
