//! The `clan` command.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, value, verify};
use nom::sequence::preceded;

use super::ranks::{self, ClanRank, Right};
use super::{board, goods, lead, membership, names, screens};
use crate::command::{Mistake, Parse, Pick, amount, end, keyword, named, number, pick, text, word};
use crate::game::core::{Game, Outcome, gates, pager};
use crate::rules::Gold;
use crate::text::{Lexicon, words};
use crate::world::CharId;

/// The forms of `clan`.
#[derive(Clone)]
pub enum ClanCommand<'a> {
    Own,
    List,
    Info(Option<&'a str>),
    Found(&'a str),
    Invite(&'a str),
    Accept(Option<&'a str>),
    Decline(Option<&'a str>),
    Leave,
    Expel(&'a str),
    Disband(Option<&'a str>),
    Members,
    Promote((&'a str, Option<ClanRank>)),
    Demote((&'a str, Option<ClanRank>)),
    Leader(&'a str),
    Ranks,
    Allow((ClanRank, Right)),
    Forbid((ClanRank, Right)),
    Tag(&'a str),
    /// With no sum given, it means all the gold that there is.
    Deposit(Option<Gold>),
    Withdraw(Option<Gold>),
    Store,
    Put(Pick<'a>),
    Get(Pick<'a>),
    Show(Pick<'a>),
    Ledger,
    Board,
    Read(Option<u64>),
    Post(&'a str),
    Remove(u64),
    Say(&'a str),
    Unknown(&'a str),
}

/// Any of those words, and then what must follow it.
fn after<'a, T>(
    verbs: &'static [&'static str],
    arguments: impl Parser<&'a str, Output = T, Error = Mistake>,
) -> impl Parser<&'a str, Output = T, Error = Mistake> {
    let verb = verify(word, |typed: &str| verbs.iter().any(|verb| verb.eq_ignore_ascii_case(typed)));
    preceded(verb, cut(arguments))
}

pub fn grammar<'a>(lexicon: &Lexicon, input: &'a str) -> Parse<'a, ClanCommand<'a>> {
    use ClanCommand::*;
    let sum = || alt((value(None, keyword("all")), (|input| amount(lexicon, input)).map(Some)));
    let member_and_rank = || (word, opt(preceded(opt(keyword("to")), named)));
    let of_people = alt((
        value(Own, end),
        value(List, after(&["list"], end)),
        after(&["info"], opt(text)).map(Info),
        after(&["found", "create"], text).map(Found),
        after(&["invite"], word).map(Invite),
        after(&["accept", "join"], opt(text)).map(Accept),
        after(&["decline"], opt(text)).map(Decline),
        value(Leave, after(&["leave", "quit"], end)),
        after(&["expel", "kick"], word).map(Expel),
        after(&["disband"], opt(text)).map(Disband),
        value(Members, after(&["members", "who", "roster"], end)),
        after(&["promote"], member_and_rank()).map(Promote),
        after(&["demote"], member_and_rank()).map(Demote),
        after(&["leader"], word).map(Leader),
        value(Ranks, after(&["ranks", "rights"], end)),
        after(&["allow"], (named, named)).map(Allow),
        after(&["forbid"], (named, named)).map(Forbid),
        after(&["tag"], text).map(Tag),
    ));
    let of_goods = alt((
        after(&["deposit"], sum()).map(Deposit),
        after(&["withdraw"], sum()).map(Withdraw),
        after(&["store"], opt(pick)).map(|item| item.map_or(Store, Put)),
        value(Store, after(&["treasury", "balance"], end)),
        after(&["put"], pick).map(Put),
        after(&["get", "take"], pick).map(Get),
        after(&["show"], pick).map(Show),
        value(Ledger, after(&["ledger"], end)),
    ));
    let of_words = alt((
        value(Board, after(&["board"], end)),
        after(&["read"], opt(number)).map(Read),
        after(&["post", "write"], text).map(Post),
        after(&["remove"], number).map(Remove),
        after(&["say", "tell", "talk"], text).map(Say),
    ));
    alt((of_people, of_goods, of_words, text.map(Unknown))).parse(input)
}

pub fn clan(game: &mut Game, me: CharId, command: ClanCommand) -> Outcome {
    use ClanCommand::*;
    match command {
        Own | Info(None) => screens::show_own(game, me),
        List => screens::list(game, me, ()),
        Info(Some(name)) => screens::show(game, me, names::find(game, name)?),
        Found(name) => membership::found(game, me, name),
        Invite(guest) => membership::invite(game, me, guest),
        Accept(name) => membership::accept(game, me, name),
        Decline(name) => membership::decline(game, me, name),
        Leave => membership::leave(game, me),
        Expel(member) => membership::expel(game, me, member),
        Disband(name) => membership::disband(game, me, name),
        Members => pager::page(game, me, vec![screens::members(game, me, game.seat(me)?.clan)]),
        Promote((member, rank)) => ranks::promote(game, me, member, rank),
        Demote((member, rank)) => ranks::demote(game, me, member, rank),
        Leader(member) => lead::hand_over(game, me, member),
        Ranks => ranks::show(game, me),
        Allow((rank, right)) => ranks::set_right(game, me, rank, right, true),
        Forbid((rank, right)) => ranks::set_right(game, me, rank, right, false),
        Tag(tag) => names::set_tag(game, me, tag),
        Deposit(sum) => goods::deposit(game, me, sum),
        Withdraw(sum) => goods::withdraw(game, me, sum),
        Store => goods::show_store(game, me),
        Put(pick) => goods::put(game, me, pick),
        Get(pick) => goods::get(game, me, pick),
        Show(pick) => goods::show_item(game, me, pick),
        Ledger => pager::page(game, me, vec![goods::ledger(game, game.seat(me)?.clan)]),
        Board => board::list(game, me),
        Read(number) => board::read(game, me, number),
        Post(subject) => board::post(game, me, subject),
        Remove(number) => board::remove(game, me, number),
        Say(text) => gates::must_not_be_muted(game, me).and_then(|()| super::talk(game, me, text)),
        Unknown(typed) if typed.eq_ignore_ascii_case("help") => refuse!("Type 'help clan'."),
        // ROM's players talk with this word, but a mistyped order must not go out to the whole clan.
        Unknown(typed) => refuse!(
            "'{}' is nothing that 'clan' does. 'help clan' lists what it does, and 'ctell TEXT' talks to your clan.",
            words::excerpt(typed)
        ),
    }
}
