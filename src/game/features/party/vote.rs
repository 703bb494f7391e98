//! One mechanism for every vote. Play goes on meanwhile, so a motion is checked again when it is carried out.

use std::collections::BTreeMap;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};

use super::{PartyId, membership, share};
use crate::command::{Parse, keyword, number};
use crate::game::core::{Game, Outcome, Refusal, Timer};
use crate::rules::share::Method;
use crate::rules::{PlayerName, Pulse, Span};
use crate::text::update::{self, Update};
use crate::text::{Style, words};
use crate::world::CharId;

/// So that nobody can wear the others down.
const REPEAT_AFTER: Span = Span::seconds(60);

#[derive(Default)]
pub struct Votes {
    open: BTreeMap<u64, Vote>,
    /// Motions that failed, and when they may be put again.
    failed: BTreeMap<(PartyId, Motion), Pulse>,
    last_number: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Motion {
    Admit(PlayerName),
    /// Put to the guest alone.
    Join(PlayerName),
    Expel(PlayerName),
    Share,
    /// Here yes is `proportional`, so that a tie is `equal`.
    Method,
}

struct Vote {
    party: PartyId,
    motion: Motion,
    proposer: PlayerName,
    ballots: BTreeMap<PlayerName, Option<bool>>,
    closes: Pulse,
}

#[derive(Debug, Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Ballot {
    Yes,
    No,
    Equal,
    Proportional,
}

impl Vote {
    fn count(&self, ballot: Option<bool>) -> usize {
        self.ballots.values().filter(|&&cast| cast == ballot).count()
    }

    /// `None` while those who have not voted could still change it.
    fn result(&self, time_is_up: bool) -> Option<bool> {
        let (yes, no, undecided) = (self.count(Some(true)), self.count(Some(false)), self.count(None));
        let passes = |yes: usize, no: usize| {
            if matches!(self.motion, Motion::Expel(_)) { 2 * yes > self.ballots.len() } else { yes > no }
        };
        (time_is_up || passes(yes + undecided, no) == passes(yes, no + undecided)).then(|| passes(yes, no))
    }

    fn answers(&self) -> [&'static str; 2] {
        if self.motion == Motion::Method { ["equal", "proportional"] } else { ["yes", "no"] }
    }

    fn question(&self, game: &Game) -> String {
        let (proposer, party) = (&self.proposer, &game.party(self.party).name);
        match &self.motion {
            Motion::Admit(guest) => format!("{proposer} proposes to invite {guest}."),
            Motion::Join(_) => format!("{proposer} invites you to join {party}, and pool your XP and loot with it."),
            Motion::Expel(member) => format!("{proposer} proposes to expel {member}."),
            Motion::Share => format!("{proposer} proposes to share the pool now."),
            Motion::Method => "Share equally, or in proportion to damage and healing?".into(),
        }
    }
}

impl Votes {
    fn awaiting<'a>(&'a self, name: &'a PlayerName) -> impl Iterator<Item = (u64, &'a Vote)> {
        self.open.iter().filter(|(_, vote)| vote.ballots.get(name) == Some(&None)).map(|(&number, vote)| (number, vote))
    }

    /// The party of each open vote.
    pub fn parties(&self) -> impl Iterator<Item = PartyId> {
        self.open.values().map(|vote| vote.party)
    }

    pub fn is_open(&self, party: PartyId, motion: &Motion) -> bool {
        self.open.values().any(|vote| vote.party == party && vote.motion == *motion)
    }
}

pub fn must_be_fresh(game: &Game, party: PartyId, motion: &Motion) -> Outcome {
    let votes = &game.parties().votes;
    match votes.failed.get(&(party, motion.clone())).map(|until| until.since(game.world.now)) {
        _ if votes.is_open(party, motion) => refuse!("That is being voted on already. Type 'votes' to see."),
        Some(wait) if wait > Span(0) => refuse!("That has just been turned down. You can ask again in {wait}."),
        _ => Ok(()),
    }
}

pub fn propose(game: &mut Game, me: CharId, party: PartyId, motion: Motion, voters: Vec<PlayerName>) -> Outcome {
    must_be_fresh(game, party, &motion)?;
    open(game, game.player(me)?.name.clone(), party, motion, voters);
    Ok(())
}

fn open(game: &mut Game, proposer: PlayerName, party: PartyId, motion: Motion, voters: Vec<PlayerName>) {
    let time = Span::seconds(game.settings.party.vote_seconds);
    let ballot = |voter: &PlayerName| (*voter == proposer && motion != Motion::Method).then_some(true);
    let ballots = voters.iter().map(|voter| (voter.clone(), ballot(voter))).collect();
    let vote = Vote { party, motion, proposer, ballots, closes: game.world.now + time };
    game.parties_mut().votes.last_number += 1;
    let number = game.parties().votes.last_number;
    if let Some(passed) = vote.result(false) {
        return carry_out(game, vote, passed);
    }
    let (question, [first, second]) = (vote.question(game), vote.answers());
    let awaited: Vec<PlayerName> = voters.into_iter().filter(|voter| vote.ballots[voter].is_none()).collect();
    if !awaited.contains(&vote.proposer) {
        game.tell_named(
            &vote.proposer,
            game.party_news(party, &format!("Waiting for {} to answer.", words::list(&awaited))),
        );
    }
    game.parties_mut().votes.open.insert(number, vote);
    game.after(time, Timer::Vote(number));
    for voter in &awaited {
        let suffix =
            if game.parties().votes.awaiting(voter).count() > 1 { format!(" {number}") } else { String::new() };
        let how = Style::Notice.on(format!("\nType '{first}{suffix}' or '{second}{suffix}' within {time}."));
        game.tell_named(voter, game.party_news(party, &format!("Vote {number}: {question}")).and(how));
        send_state(game, voter);
    }
}

#[derive(Clone, Copy)]
pub enum Denial {
    More,
    Vote(Option<u64>),
}

pub fn denial(input: &str) -> Parse<'_, Denial> {
    alt((value(Denial::More, keyword("more")), opt(number).map(Denial::Vote))).parse(input)
}

pub fn no(game: &mut Game, me: CharId, denial: Denial) -> Outcome {
    match denial {
        Denial::More => share::no_more(game, me),
        Denial::Vote(number) => cast(game, me, Ballot::No, number),
    }
}

pub fn cast(game: &mut Game, me: CharId, ballot: Ballot, number: Option<u64>) -> Outcome {
    let name = game.player(me)?.name.clone();
    let awaiting: Vec<(u64, &Vote)> =
        game.parties().votes.awaiting(&name).filter(|(open, _)| number.is_none_or(|n| n == *open)).collect();
    let fitting: Vec<u64> =
        awaiting.iter().filter(|(_, vote)| vote.answers().contains(&&*ballot.to_string())).map(|(n, _)| *n).collect();
    let number = match (&fitting[..], awaiting.first()) {
        ([only], _) => *only,
        ([first, ..], _) => {
            refuse!("Several votes are open to you. Add the number, as in '{ballot} {first}'. 'votes' lists them.")
        }
        ([], Some((_, vote))) => refuse!("That vote takes '{}'.", vote.answers().join("' or '")),
        ([], None) if number.is_some() => {
            refuse!("No vote of that number is waiting for you. 'votes' lists those that are.")
        }
        ([], None) => refuse!("No vote is waiting for your answer."),
    };
    if let Some(vote) = game.parties_mut().votes.open.get_mut(&number) {
        vote.ballots.insert(name.clone(), Some(matches!(ballot, Ballot::Yes | Ballot::Proportional)));
    }
    game.tell(me, format!("You vote {ballot}."));
    send_state(game, &name);
    review(game, number, false);
    Ok(())
}

/// Closes the vote if it has a result.
pub fn review(game: &mut Game, number: u64, time_is_up: bool) {
    let Some(passed) = game.parties().votes.open.get(&number).and_then(|vote| vote.result(time_is_up)) else { return };
    if let Some(vote) = close(game, number) {
        carry_out(game, vote, passed);
    }
}

fn close(game: &mut Game, number: u64) -> Option<Vote> {
    let vote = game.parties_mut().votes.open.remove(&number)?;
    vote.ballots.iter().filter(|(_, ballot)| ballot.is_none()).for_each(|(voter, _)| send_state(game, voter));
    Some(vote)
}

/// Someone has left the party: their proposals lapse, as does one to expel them, and their ballots are struck out.
pub fn withdraw(game: &mut Game, party: PartyId, name: &PlayerName) {
    let concerned = game.parties().votes.open.iter().filter(|(_, vote)| vote.party == party);
    for number in concerned.map(|(&number, _)| number).collect::<Vec<_>>() {
        let Some(vote) = game.parties_mut().votes.open.get_mut(&number) else { continue };
        if vote.proposer == *name || vote.motion == Motion::Expel(name.clone()) {
            let news = game.party_news(party, &format!("Vote {number} lapses, since {name} has gone."));
            for voter in
                close(game, number).into_iter().flat_map(|vote| vote.ballots.into_keys()).filter(|voter| voter != name)
            {
                game.tell_named(&voter, news.clone());
            }
        } else if vote.ballots.remove(name).is_some() {
            review(game, number, false);
        }
    }
    send_state(game, name);
}

fn carry_out(game: &mut Game, vote: Vote, passed: bool) {
    let (yes, no) = (vote.count(Some(true)), vote.count(Some(false)));
    let Vote { party, motion, proposer, ballots, .. } = vote;
    let method = if passed { Method::Proportional } else { Method::Equal };
    let verdict = format!("{}, {yes} to {no}", if passed { "passes" } else { "fails" });
    let news = match &motion {
        Motion::Join(guest) => (!passed).then(|| format!("{guest} has not accepted the invitation.")),
        Motion::Method => Some(format!("The share is {method}, {} to {}.", yes.max(no), yes.min(no))),
        _ if passed && ballots.len() == 1 => None,
        Motion::Admit(guest) => Some(format!("The vote to invite {guest} {verdict}.")),
        Motion::Expel(member) if passed => Some(format!("The vote to expel {member} {verdict}.")),
        Motion::Expel(member) => {
            Some(format!("The vote to expel {member} fails: it needed more than half of all {}.", ballots.len()))
        }
        Motion::Share => Some(format!("The vote to share {verdict}.")),
    };
    if let Some(news) = news {
        game.tell_party(party, &news);
    }
    let outcome = match motion {
        Motion::Method => share::begin(game, party, proposer, method),
        motion if !passed => {
            let now = game.world.now;
            game.parties_mut().votes.failed.retain(|_, until| *until > now);
            game.parties_mut().votes.failed.insert((party, motion), now + REPEAT_AFTER);
            Ok(())
        }
        Motion::Admit(guest) => return open(game, proposer, party, Motion::Join(guest.clone()), vec![guest]),
        Motion::Join(guest) => membership::join(game, party, &guest),
        Motion::Expel(member) => return membership::remove(game, party, &member, "been expelled from"),
        Motion::Share => match share::ready_sharers(game, party) {
            Ok(alone) if alone.len() == 1 => share::begin(game, party, proposer, Method::Equal),
            Ok(sharers) => return open(game, proposer, party, Motion::Method, sharers),
            Err(refusal) => Err(refusal),
        },
    };
    if let Err(Refusal::Because(reason)) = outcome {
        game.tell_party(party, &format!("It cannot be done after all. {reason}"));
    }
}

fn state(game: &Game, name: &PlayerName) -> Vec<update::Vote> {
    let describe = |(number, vote): (u64, &Vote)| update::Vote {
        number,
        question: format!("[{}] {}", game.party(vote.party).name, vote.question(game)),
        answers: vote.answers(),
        seconds: vote.closes.since(game.world.now).whole_seconds(),
    };
    game.parties().votes.awaiting(name).map(describe).collect()
}

pub fn send_state(game: &mut Game, name: &PlayerName) {
    if let Some(id) = game.online(name) {
        game.tell(id, Update::Votes(state(game, name)));
    }
}

pub fn list(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let votes = state(game, &game.player(me)?.name);
    if votes.is_empty() {
        refuse!("No vote is waiting for your answer.");
    }
    for update::Vote { number, question, answers: [first, second], seconds } in &votes {
        game.tell(
            me,
            format!(
                "Vote {number}: {question}\n  Type '{first} {number}' or '{second} {number}' within {seconds} seconds."
            ),
        );
    }
    game.reply(me, Update::Votes(votes))
}
