//! `board`, `news` and `motd`. A board can be read and written from anywhere.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::sequence::preceded;

use super::{Motd, NEWS, Post, PostsRead, STAFF, add_post, posts_on, unread_posts};
use crate::command::{Parse, keyword, number, text, word};
use crate::game::core::{Game, Outcome, audit_log, gates, pager, reach, saving, text_editor, writing};
use crate::rules::Rank;
use crate::text::{Output, Style, Table, words};
use crate::world::CharId;

const MAX_POSTS_PER_BOARD: usize = 500;
const MAX_POSTS_PER_PLAYER: usize = 20;
const MAX_NEWS_SHOWN: usize = 10;

/// The forms of `board`.
pub enum BoardCommand<'a> {
    /// Lists the posts on the board named, or else the boards.
    List(Option<&'a str>),
    /// Reads the post of that number, or else the next unread one.
    Read(Option<u64>),
    Post {
        board: &'a str,
        subject: &'a str,
    },
    Remove(u64),
}

pub fn grammar(input: &str) -> Parse<'_, BoardCommand<'_>> {
    alt((
        preceded(keyword("read"), cut(opt(number))).map(BoardCommand::Read),
        number.map(|number| BoardCommand::Read(Some(number))),
        preceded(alt((keyword("post"), keyword("write"))), cut((word, text)))
            .map(|(board, subject)| BoardCommand::Post { board, subject }),
        preceded(keyword("remove"), cut(number)).map(BoardCommand::Remove),
        opt(word).map(BoardCommand::List),
    ))
    .parse(input)
}

pub fn board(game: &mut Game, me: CharId, command: BoardCommand) -> Outcome {
    match command {
        BoardCommand::List(None) => list_boards(game, me),
        BoardCommand::List(Some(typed)) => list_posts(game, me, typed),
        BoardCommand::Read(None) => read_next_unread(game, me),
        BoardCommand::Read(Some(number)) => {
            let post = find_post(game, me, number)?.clone();
            read(game, me, &[post])
        }
        BoardCommand::Post { board, subject } => begin_post(game, me, board, subject),
        BoardCommand::Remove(number) => remove(game, me, number),
    }
}

/// The names of the boards that the player may read.
pub(super) fn visible_boards(game: &Game, me: CharId) -> Vec<String> {
    let mut boards = vec![NEWS.to_owned()];
    boards.extend(game.settings.boards.iter().cloned());
    if game.world[me].rank().is_staff() {
        boards.push(STAFF.to_owned());
    }
    boards
}

/// Finds a board by the start of its name. The shortest wins, so that a whole name always finds its own board.
fn find_board(game: &Game, me: CharId, typed: &str) -> Outcome<String> {
    let boards = visible_boards(game, me);
    let matching = boards.iter().filter(|board| words::starts_with(board, typed));
    match matching.min_by_key(|board| board.len()) {
        Some(board) => Ok(board.clone()),
        None => refuse!("Name the board first. They are {}.", words::list(&boards)),
    }
}

fn find_post(game: &Game, me: CharId, number: u64) -> Outcome<&Post> {
    match game.records::<Post>().get(&number) {
        Some(post) if visible_boards(game, me).contains(&post.board) => Ok(post),
        _ => refuse!("There is no post {number}. 'board' lists the boards."),
    }
}

fn list_boards(game: &mut Game, me: CharId) -> Outcome {
    let mut table = Table::new(&["Board", "Posts", "Unread"]);
    for board in visible_boards(game, me) {
        let posts = posts_on(game, &board).count();
        let unread = unread_posts(game, me, &board).count();
        table.row([board, format!("{posts:>5}"), format!("{unread:>6}")]);
    }
    game.tell(me, table);
    game.reply(me, Style::Faint.on("'board NAME' lists one. 'board read' shows the next unread post."))
}

fn list_posts(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let board = find_board(game, me, typed)?;
    let mut table = Table::new(&["No.", "When (UTC)", "From", "Subject"]);
    for Post { number, writing, .. } in posts_on(game, &board).rev() {
        table.row([
            format!("{number:>3}"),
            writing.at.to_string(),
            writing.author.to_string(),
            writing.subject.clone(),
        ]);
    }
    let list: Output = if table.is_empty() { format!("The {board} board is bare.").into() } else { table.into() };
    let footer = Style::Faint.on(format!("'board read NUMBER' reads; 'board post {board} SUBJECT' writes."));
    pager::page(game, me, vec![list, footer.into()])
}

/// Shows the posts, and marks their boards as read up to them.
fn read(game: &mut Game, me: CharId, posts: &[Post]) -> Outcome {
    let mut outputs = Vec::new();
    for post in posts {
        let PostsRead(marks) = game.data_mut(me)?;
        let mark = marks.entry(post.board.clone()).or_default();
        *mark = post.read_mark().max(*mark);
        outputs.extend(writing::laid_out(&post.writing));
    }
    pager::page(game, me, outputs)
}

fn read_next_unread(game: &mut Game, me: CharId) -> Outcome {
    let boards = visible_boards(game, me);
    let next = boards.iter().find_map(|board| unread_posts(game, me, board).next());
    let post = next.ok_or("You have read everything.")?.clone();
    read(game, me, &[post])
}

fn may_post(game: &Game, me: CharId, board: &str) -> Outcome {
    gates::must_not_be_muted(game, me)?;
    let player = game.player(me)?;
    if board == NEWS && player.rank < Rank::Moderator {
        refuse!("Only the staff write the {board}.");
    }
    if posts_on(game, board).count() >= MAX_POSTS_PER_BOARD {
        refuse!("The {board} board is full, at {MAX_POSTS_PER_BOARD} posts. Ask the staff to clear some.");
    }
    let own_posts = posts_on(game, board).filter(|post| post.is_by(player));
    if !player.rank.is_staff() && own_posts.count() >= MAX_POSTS_PER_PLAYER {
        refuse!("You have {MAX_POSTS_PER_PLAYER} posts there, which is the most. 'board remove NUMBER' makes room.");
    }
    Ok(())
}

fn begin_post(game: &mut Game, me: CharId, typed_board: &str, subject: &str) -> Outcome {
    let board = find_board(game, me, typed_board)?;
    let subject = writing::check_subject(subject)?;
    may_post(game, me, &board)?;
    text_editor::begin(game, me, move |game, text| finish_post(game, me, &board, &subject, text))
}

fn finish_post(game: &mut Game, me: CharId, board: &str, subject: &str, text: &str) -> Outcome {
    // Things may have changed while the player was in the editor.
    may_post(game, me, board)?;
    let writing = writing::sign(game, me, subject, text)?;
    let number = add_post(game, me, board, writing);
    saving::confirm(game, me, format!("That is post {number}, on the {board} board."));
    if board == NEWS {
        audit_log::record(game, me, audit_log::Kind::Staff, format!("posted news: {subject}"));
        game.tell_everyone(Style::Notice.on("There is news. Type 'news'."));
    }
    Ok(())
}

/// Anyone may remove their own post. A moderator may also remove that of someone whom they outrank.
fn remove(game: &mut Game, me: CharId, number: u64) -> Outcome {
    let post = find_post(game, me, number)?;
    let author = &post.writing.author;
    if !post.is_by(game.player(me)?) {
        if game.world[me].rank() < Rank::Moderator {
            let earlier = if *author == game.player(me)?.name { "an earlier " } else { "" };
            refuse!("That post is {earlier}{author}'s.");
        }
        if !post.is_orphan {
            reach::must_outrank_name(game, me, author)?;
        }
        let entry = format!("removed {author}'s post: {}", post.writing.subject);
        audit_log::record(game, me, audit_log::Kind::Staff, entry);
    }
    game.remove_record::<Post>(number);
    saving::confirm(game, me, format!("Post {number} is removed."));
    Ok(())
}

/// `news`: shows the latest news, newest first.
pub fn news(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let latest: Vec<Post> = posts_on(game, NEWS).rev().take(MAX_NEWS_SHOWN).cloned().collect();
    if latest.is_empty() {
        refuse!("There is no news.");
    }
    read(game, me, &latest)
}

/// The commands `motd` and `imotd`.
pub fn motd(game: &mut Game, me: CharId, which: Motd, (): ()) -> Outcome {
    let post = posts_on(game, which.board()).next().ok_or_else(|| format!("There is no {}.", which.name()))?;
    let text = format!("{}\n", post.writing.text);
    game.reply(me, Output::Prose(Style::Notice.on(text)))
}

/// Replaces a message of the day. With no text it opens the editor.
pub fn set_motd(game: &mut Game, me: CharId, which: Motd, typed: Option<&str>) -> Outcome {
    match typed {
        Some(text) => replace_motd(game, me, which, text),
        None => {
            let present = posts_on(game, which.board()).next().map_or(String::new(), |post| post.writing.text.clone());
            text_editor::open_on(game, me, &present, text_editor::Kind::Prose, move |game, text| {
                replace_motd(game, me, which, text)
            })
        }
    }
}

fn replace_motd(game: &mut Game, me: CharId, which: Motd, text: &str) -> Outcome {
    // Their rank may have gone while they were in the editor.
    if game.world[me].rank() < Rank::Moderator {
        refuse!("Only the staff write the motd.");
    }
    gates::must_not_be_muted(game, me)?;
    let writing = if text == "none" { None } else { Some(writing::sign(game, me, "", text)?) };
    game.remove_records(|post: &Post| post.board == which.board());
    let Some(writing) = writing else {
        saving::confirm(game, me, format!("There is now no {}.", which.name()));
        return Ok(());
    };
    add_post(game, me, which.board(), writing);
    saving::confirm(game, me, format!("The {} is set.", which.name()));
    Ok(())
}
