//! One mechanism for every vote. It knows the question and the voters, and whoever opened a vote knows what it means.

pub mod commands;

use std::collections::BTreeMap;

use super::{Game, Happening, Timer};
use crate::rules::{PlayerName, Pulse, Span};
use crate::text::update::{self, Update};
use crate::text::{Style, Text, words};

pub const YES_OR_NO: [&str; 2] = ["yes", "no"];
/// `proportional` counts as yes, so that a tie is `equal`.
pub const EQUAL_OR_PROPORTIONAL: [&str; 2] = ["equal", "proportional"];

/// The votes that are open.
#[derive(Default)]
pub struct Votes {
    open: BTreeMap<u64, Vote>,
    last_number: u64,
}

/// What it takes for a vote to pass.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    MoreForThanAgainst,
    MoreThanHalfOfAll,
    /// Each decides for themselves, so the vote waits for all.
    EachTheirOwn,
}

/// A question that is to be put.
pub struct Proposal {
    /// Who is asking, such as a party. It is shown in brackets.
    pub heading: String,
    pub question: String,
    pub answers: [&'static str; 2],
    pub rule: Rule,
    pub proposer: PlayerName,
    pub voters: Vec<PlayerName>,
}

/// One question that has been put to its voters.
pub struct Vote {
    heading: String,
    question: String,
    answers: [&'static str; 2],
    rule: Rule,
    voters: BTreeMap<PlayerName, Choice>,
    closes: Pulse,
}

/// Where one voter stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Yes,
    No,
    Undecided,
}

/// What has come of a proposal.
pub enum Put {
    /// The proposer's own yes was enough.
    Decided(Vote),
    /// `Happening::VoteClosed` will bring the result, under this number.
    Open(u64),
}

impl Vote {
    pub fn voters(&self) -> impl ExactSizeIterator<Item = &PlayerName> {
        self.voters.keys()
    }

    pub fn those_who_chose(&self, choice: Choice) -> impl Iterator<Item = &PlayerName> {
        self.voters.iter().filter(move |(_, chosen)| **chosen == choice).map(|(name, _)| name)
    }

    pub fn count(&self, choice: Choice) -> usize {
        self.those_who_chose(choice).count()
    }

    fn would_pass(&self, yes: usize, no: usize) -> bool {
        match self.rule {
            Rule::MoreForThanAgainst => yes > no,
            Rule::MoreThanHalfOfAll => 2 * yes > self.voters.len(),
            Rule::EachTheirOwn => yes > 0,
        }
    }

    /// Whether it passes on the votes cast so far.
    pub fn passes(&self) -> bool {
        self.would_pass(self.count(Choice::Yes), self.count(Choice::No))
    }

    /// Whether those who have not voted could no longer change the result.
    fn is_decided(&self) -> bool {
        let yes = self.count(Choice::Yes);
        let no = self.count(Choice::No);
        let undecided = self.count(Choice::Undecided);
        if self.rule == Rule::EachTheirOwn {
            return undecided == 0;
        }
        self.would_pass(yes + undecided, no) == self.would_pass(yes, no + undecided)
    }

    fn awaits(&self, name: &PlayerName) -> bool {
        self.voters.get(name) == Some(&Choice::Undecided)
    }

    fn news(&self, news: &str) -> Text {
        Style::Exits.on(format!("[{}] {news}", self.heading))
    }
}

impl Votes {
    /// The open votes that the player has yet to answer, with their numbers.
    fn awaiting<'a>(&'a self, name: &'a PlayerName) -> impl Iterator<Item = (u64, &'a Vote)> {
        let awaiting = self.open.iter().filter(|(_, vote)| vote.awaits(name));
        awaiting.map(|(&number, vote)| (number, vote))
    }

    pub fn is_open(&self, number: u64) -> bool {
        self.open.contains_key(&number)
    }

    /// Has a voter go by a new name in that vote, and in its question.
    pub fn rename(&mut self, number: u64, old: &PlayerName, new: &PlayerName, question: String) {
        let Some(vote) = self.open.get_mut(&number) else { return };
        vote.question = question;
        if let Some(choice) = vote.voters.remove(old) {
            vote.voters.insert(new.clone(), choice);
        }
    }
}

/// Puts a question to the voters. In a vote of yes or no, the proposer counts as yes.
pub fn put(game: &mut Game, proposal: Proposal) -> Put {
    let Proposal { heading, question, answers, rule, proposer, voters } = proposal;
    let time = Span::seconds(game.settings.party.vote_seconds);
    let mut choices = BTreeMap::new();
    for voter in &voters {
        let has_said_yes = *voter == proposer && answers == YES_OR_NO;
        choices.insert(voter.clone(), if has_said_yes { Choice::Yes } else { Choice::Undecided });
    }
    let vote = Vote { heading, question, answers, rule, voters: choices, closes: game.world.now + time };
    game.votes.last_number += 1;
    let number = game.votes.last_number;
    if vote.is_decided() {
        return Put::Decided(vote);
    }

    let awaited: Vec<PlayerName> = voters.into_iter().filter(|voter| vote.awaits(voter)).collect();
    if !awaited.contains(&proposer) {
        game.tell_named(&proposer, vote.news(&format!("Waiting for {} to answer.", words::list(&awaited))));
    }
    let news = vote.news(&format!("Vote {number}: {}", vote.question));
    game.votes.open.insert(number, vote);
    game.after(time, Timer::Vote(number));
    let [first, second] = answers;
    for voter in &awaited {
        let has_several = game.votes.awaiting(voter).count() > 1;
        let suffix = if has_several { format!(" {number}") } else { String::new() };
        let how = Style::Notice.on(format!("\nType '{first}{suffix}' or '{second}{suffix}' within {time}."));
        game.tell_named(voter, news.clone().and(how));
        send_state(game, voter);
    }
    Put::Open(number)
}

/// Closes the vote and announces it, if it is decided or its time is up.
pub fn review(game: &mut Game, number: u64, time_is_up: bool) {
    let Some(vote) = game.votes.open.get(&number) else { return };
    let is_over = time_is_up || vote.is_decided();
    if is_over && let Some(vote) = call_off(game, number) {
        game.announce(Happening::VoteClosed { number, vote: &vote });
    }
}

/// Takes a vote off the list, and off the clients of those who had not answered it. It has no result.
pub fn call_off(game: &mut Game, number: u64) -> Option<Vote> {
    let vote = game.votes.open.remove(&number)?;
    for voter in vote.those_who_chose(Choice::Undecided) {
        send_state(game, voter);
    }
    Some(vote)
}

/// Strikes out someone's ballot, which may decide the vote.
pub fn strike_out(game: &mut Game, number: u64, name: &PlayerName) {
    if game.votes.open.get_mut(&number).is_some_and(|vote| vote.voters.remove(name).is_some()) {
        review(game, number, false);
    }
}

/// The votes that the player has yet to answer, as a client is told of them.
fn state(game: &Game, name: &PlayerName) -> Vec<update::Vote> {
    let describe = |(number, vote): (u64, &Vote)| update::Vote {
        number,
        question: format!("[{}] {}", vote.heading, vote.question),
        answers: vote.answers,
        seconds: vote.closes.since(game.world.now).whole_seconds(),
    };
    game.votes.awaiting(name).map(describe).collect()
}

pub fn send_state(game: &mut Game, name: &PlayerName) {
    if let Some(id) = game.online(name) {
        game.tell(id, Update::Votes(state(game, name)));
    }
}
