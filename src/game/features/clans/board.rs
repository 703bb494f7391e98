//! A clan's own board, which only its members read.

use serde::{Deserialize, Serialize};

use super::ranks::Right;
use super::{ClanId, Seat};
use crate::game::core::writing::{self, Writing};
use crate::game::core::{Game, Outcome, gates, pager, saving, text_editor};
use crate::record::{Persistent, Section, format1};
use crate::rules::{PlayerName, Serial};
use crate::text::{Style, Table, words};
use crate::world::{CharId, VaultId};

const MOST_POSTS: usize = 100;
const MOST_POSTS_EACH: usize = 20;

/// One post. Its number is that of its record.
#[derive(Debug)]
pub(super) struct Post {
    clan: ClanId,
    writing: Writing,
}

/// A clan's posts with their numbers, oldest first.
fn posts(game: &Game, clan: ClanId) -> impl DoubleEndedIterator<Item = (u64, &Writing)> {
    let own = game.records::<Post>().iter().filter(move |(_, post)| post.clan == clan);
    own.map(|(&number, post)| (number, &post.writing))
}

pub(super) fn unread(game: &Game, seat: &Seat) -> Vec<u64> {
    let read_up_to = game.clan(seat.clan).members[&seat.name].read_up_to;
    let newer = posts(game, seat.clan).filter(|(number, writing)| (writing.at, *number) > read_up_to);
    newer.filter(|(_, writing)| writing.author != seat.name).map(|(number, _)| number).collect()
}

pub(super) fn tell_of_unread(game: &mut Game, me: CharId) {
    let Ok(seat) = game.seat(me) else { return };
    let count = unread(game, &seat).len();
    if count > 0 {
        let news = format!("Your clan's board has {}. Type 'clan read'.", words::count(count, "unread post"));
        game.tell(me, Style::Notice.on(news));
    }
}

pub(super) fn list(game: &mut Game, me: CharId) -> Outcome {
    let seat = game.seat(me)?;
    let unread = unread(game, &seat);
    let mut table = Table::new(&["No.", "When (UTC)", "From", "Subject"]);
    for (number, Writing { at, author, subject, .. }) in posts(game, seat.clan).rev() {
        let mark = if unread.contains(&number) { "(new) " } else { "" };
        table.row([format!("{number:>3}"), at.to_string(), author.to_string(), format!("{mark}{subject}")]);
    }
    if table.is_empty() {
        refuse!("The clan's board is bare. 'clan post SUBJECT' writes on it.");
    }
    let footer = Style::Faint.on("'clan read NUMBER' reads; 'clan post SUBJECT' writes.");
    pager::page(game, me, vec![table.into(), footer.into()])
}

fn find(game: &Game, clan: ClanId, number: u64) -> Outcome<&Writing> {
    match game.records::<Post>().get(&number) {
        Some(post) if post.clan == clan => Ok(&post.writing),
        _ => refuse!("The clan's board has no post {number}. 'clan board' lists them."),
    }
}

/// Reads the post of that number, or else the oldest unread one.
pub(super) fn read(game: &mut Game, me: CharId, number: Option<u64>) -> Outcome {
    let seat = game.seat(me)?;
    let number = number.or(unread(game, &seat).first().copied());
    let number = number.ok_or("You have read all that is on the clan's board.")?;
    let writing = find(game, seat.clan, number)?.clone();
    if let Some(member) = game.member_mut(&seat.name) {
        member.read_up_to = member.read_up_to.max((writing.at, number));
    }
    pager::page(game, me, writing::laid_out(&writing))
}

fn may_post(game: &Game, me: CharId) -> Outcome<Seat> {
    let seat = game.seat(me)?;
    gates::must_not_be_muted(game, me)?;
    seat.must_have(game, Right::Post)?;
    let own = posts(game, seat.clan).filter(|(_, writing)| writing.author == seat.name).count();
    if own >= MOST_POSTS_EACH || posts(game, seat.clan).count() >= MOST_POSTS {
        refuse!(
            "The board takes {MOST_POSTS} posts, and {MOST_POSTS_EACH} from each member. 'clan remove NUMBER' makes room."
        );
    }
    Ok(seat)
}

pub(super) fn post(game: &mut Game, me: CharId, subject: &str) -> Outcome {
    let subject = writing::check_subject(subject)?;
    may_post(game, me)?;
    text_editor::begin(game, me, move |game, text| {
        // Things may have changed while the player was in the editor.
        let seat = may_post(game, me)?;
        let writing = writing::sign(game, me, &subject, text)?;
        let number = game.next_record_number::<Post>();
        game.put_record(number, Post { clan: seat.clan, writing });
        game.tell_clan_of(seat.clan, me, &format!("{} has posted on the board. Type 'clan read'.", seat.name));
        saving::confirm(game, me, format!("That is post {number}, on the clan's board."));
        Ok(())
    })
}

pub(super) fn remove(game: &mut Game, me: CharId, number: u64) -> Outcome {
    let seat = game.seat(me)?;
    if !find(game, seat.clan, number)?.is_by(game.player(me)?) {
        seat.must_have(game, Right::Remove)?;
    }
    game.remove_record::<Post>(number);
    saving::confirm(game, me, format!("Post {number} is removed."));
    Ok(())
}

pub(super) fn clear(game: &mut Game, clan: ClanId) {
    game.remove_records(|post: &Post| post.clan == clan);
}

pub(super) fn rename(game: &mut Game, old: &PlayerName, new: &PlayerName) {
    game.change_records(|post: &Post| post.writing.author == *old, |post| post.writing.author = new.clone());
}

/// One post, with the serial number of its clan's vault.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedPost {
    V1 { clan: Serial, writing: format1::Writing },
}

impl Section for SavedPost {
    const NAME: &'static str = "clan_post";
}

impl Persistent for Post {
    type Saved = SavedPost;

    fn save(&self) -> SavedPost {
        SavedPost::V1 { clan: self.clan.0, writing: self.writing.clone().into() }
    }

    fn restore(SavedPost::V1 { clan, writing }: SavedPost) -> Post {
        Post { clan: VaultId(clan), writing: writing.into() }
    }
}
