//! `board`, `news` and `motd`. A board can be read and written from anywhere.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::sequence::preceded;

use super::{Post, PostsRead, pin, posts_on};
use crate::command::{Parse, keyword, number, text, word};
use crate::game::core::{Game, Outcome, audit_log, gates, pager, reach, saving, text_editor, writing};
use crate::rules::Rank;
use crate::text::{Output, Style, Table, words};
use crate::world::CharId;

pub const NEWS: &str = "news";
const STAFF: &str = "staff";
const MOTD: &str = "motd";
const MOST_POSTS: usize = 500;
const MOST_BY_ONE_PLAYER: usize = 20;

pub enum BoardCommand<'a> {
    List(Option<&'a str>),
    Read(Option<u64>),
    Post(&'a str, &'a str),
    Remove(u64),
}

pub fn grammar(input: &str) -> Parse<'_, BoardCommand<'_>> {
    alt((
        preceded(keyword("read"), cut(opt(number))).map(BoardCommand::Read),
        number.map(|number| BoardCommand::Read(Some(number))),
        preceded(alt((keyword("post"), keyword("write"))), cut((word, text)))
            .map(|(board, subject)| BoardCommand::Post(board, subject)),
        preceded(keyword("remove"), cut(number)).map(BoardCommand::Remove),
        opt(word).map(BoardCommand::List),
    ))
    .parse(input)
}

fn open_to(game: &Game, me: CharId) -> Vec<String> {
    let staff = game.world[me].rank().is_staff().then(|| STAFF.into());
    [NEWS.into()].into_iter().chain(game.settings.boards.iter().cloned()).chain(staff).collect()
}

fn find_board(game: &Game, me: CharId, typed: &str) -> Outcome<String> {
    let boards = open_to(game, me);
    let found = boards.iter().filter(|board| words::starts_with(board, typed)).min_by_key(|board| board.len());
    found.cloned().ok_or_else(|| format!("Name the board first. They are {}.", words::list(&boards)).into())
}

fn find_post(game: &Game, me: CharId, number: u64) -> Outcome<&Post> {
    let post = game.records::<Post>().get(&number).filter(|post| open_to(game, me).contains(&post.board));
    post.ok_or_else(|| format!("There is no post {number}. 'board' lists the boards.").into())
}

pub(super) fn unread<'a>(game: &'a Game, me: CharId, board: &'a str) -> impl DoubleEndedIterator<Item = &'a Post> {
    let mark = game.world[me].player().and_then(|player| player.data.get::<PostsRead>().0.get(board)).copied();
    posts_on(game, board).filter(move |post| Some((post.writing.at, post.number)) > mark)
}

fn read(game: &mut Game, me: CharId, posts: Vec<Post>) -> Outcome {
    for post in &posts {
        let mark = game.data_mut::<PostsRead>(me)?.0.entry(post.board.clone()).or_default();
        *mark = (post.writing.at, post.number).max(*mark);
    }
    pager::page(game, me, posts.iter().flat_map(|post| writing::laid_out(&post.writing)).collect())
}

pub fn board(game: &mut Game, me: CharId, command: BoardCommand) -> Outcome {
    match command {
        BoardCommand::List(None) => {
            let mut table = Table::new(&["Board", "Posts", "Unread"]);
            for board in open_to(game, me) {
                table.row([
                    board.clone(),
                    format!("{:>5}", posts_on(game, &board).count()),
                    format!("{:>6}", unread(game, me, &board).count()),
                ]);
            }
            game.tell(me, table);
            game.reply(me, Style::Faint.on("'board NAME' lists one. 'board read' shows the next unread post."))
        }
        BoardCommand::List(Some(typed)) => {
            let (board, mut table) =
                (find_board(game, me, typed)?, Table::new(&["No.", "When (UTC)", "From", "Subject"]));
            for Post { number, writing, .. } in posts_on(game, &board).rev() {
                table.row([
                    format!("{number:>3}"),
                    writing.at.to_string(),
                    writing.author.to_string(),
                    writing.subject.clone(),
                ]);
            }
            let list: Output =
                if table.is_empty() { format!("The {board} board is bare.").into() } else { table.into() };
            pager::page(
                game,
                me,
                vec![
                    list,
                    Style::Faint.on(format!("'board read NUMBER' reads; 'board post {board} SUBJECT' writes.")).into(),
                ],
            )
        }
        BoardCommand::Read(Some(number)) => read(game, me, vec![find_post(game, me, number)?.clone()]),
        BoardCommand::Read(None) => {
            let next = open_to(game, me).iter().find_map(|board| unread(game, me, board).next().cloned());
            read(game, me, vec![next.ok_or("You have read everything.")?])
        }
        BoardCommand::Post(board, subject) => {
            let (board, subject) = (find_board(game, me, board)?, writing::fit_subject(subject)?);
            may_post(game, me, &board)?;
            text_editor::begin(game, me, move |game, text| post(game, me, &board, &subject, text))
        }
        BoardCommand::Remove(number) => {
            let (post, rank) = (find_post(game, me, number)?.clone(), game.world[me].rank());
            if post.writing.author != game.player(me)?.name {
                if rank < Rank::Moderator {
                    refuse!("That post is {}'s.", post.writing.author);
                }
                reach::must_outrank_name(game, me, &post.writing.author)?;
                audit_log::record(
                    game,
                    me,
                    audit_log::Kind::Staff,
                    format!("removed {}'s post: {}", post.writing.author, post.writing.subject),
                );
            }
            game.remove_record::<Post>(number);
            saving::confirm(game, me, format!("Post {number} is removed."));
            Ok(())
        }
    }
}

fn may_post(game: &Game, me: CharId, board: &str) -> Outcome {
    gates::must_have_voice(game, me)?;
    let player = game.player(me)?;
    if [NEWS, MOTD].contains(&board) && player.rank < Rank::Moderator {
        refuse!("Only the staff write the {board}.");
    } else if posts_on(game, board).count() >= MOST_POSTS {
        refuse!("The {board} board is full, at {MOST_POSTS} posts. Ask the staff to clear some.");
    } else if !player.rank.is_staff()
        && posts_on(game, board).filter(|post| post.writing.author == player.name).count() >= MOST_BY_ONE_PLAYER
    {
        refuse!("You have {MOST_BY_ONE_PLAYER} posts there, which is the most. 'board remove NUMBER' makes room.");
    }
    Ok(())
}

fn post(game: &mut Game, me: CharId, board: &str, subject: &str, text: &str) -> Outcome {
    may_post(game, me, board)?;
    let number = pin(game, me, board, writing::sign(game, me, subject, text)?);
    saving::confirm(game, me, format!("That is post {number}, on the {board} board."));
    if board == NEWS {
        audit_log::record(game, me, audit_log::Kind::Staff, format!("posted news: {subject}"));
        game.tell_everyone(Style::Notice.on("There is news. Type 'news'."));
    }
    Ok(())
}

/// Newest first.
pub fn news(game: &mut Game, me: CharId, (): ()) -> Outcome {
    const MOST_SHOWN: usize = 10;
    match posts_on(game, NEWS).rev().take(MOST_SHOWN).cloned().collect::<Vec<_>>() {
        none if none.is_empty() => refuse!("There is no news."),
        latest => read(game, me, latest),
    }
}

pub fn motd(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let text = posts_on(game, MOTD).next().ok_or("There is no message of the day.")?.writing.text.clone();
    game.reply(me, Output::Prose(Style::Notice.on(text + "\n")))
}

/// With no text it opens the editor.
pub fn set_motd(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let replace = move |game: &mut Game, text: &str| {
        may_post(game, me, MOTD)?;
        let new = (text != "none").then(|| writing::sign(game, me, "", text)).transpose()?;
        posts_on(game, MOTD)
            .map(|post| post.number)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|old| game.remove_record::<Post>(old));
        let answer = new
            .map(|new| pin(game, me, MOTD, new))
            .map_or("There is now no message of the day.", |_| "The message of the day is set.");
        saving::confirm(game, me, answer);
        Ok(())
    };
    match typed {
        Some(text) => replace(game, text),
        None => text_editor::begin(game, me, replace),
    }
}
