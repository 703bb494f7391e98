//! One mechanism for every vote. Play goes on meanwhile, so a motion is checked again when it is carried out.

mod commands;
mod result;

use std::collections::BTreeMap;

pub use self::commands::{Ballot, cast, denial, list, no};
use super::PartyId;
use super::payout::Payout;
use crate::game::core::{Game, Outcome, Timer, gates};
use crate::rules::{PlayerName, Pulse, Span};
use crate::text::update::{self, Update};
use crate::text::{Style, words};
use crate::world::CharId;

/// The most votes that one player may have proposed and not yet had decided.
const MAX_OPEN_EACH: usize = 10;

/// The votes of all parties.
#[derive(Default)]
pub(super) struct Votes {
    open: BTreeMap<u64, Vote>,
    /// Motions that failed, and when they may be put again.
    failed: BTreeMap<(PartyId, Motion), Pulse>,
    last_number: u64,
}

/// What a vote is about.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Motion {
    /// Asks the members whether to invite a guest.
    Admit(PlayerName),
    /// Asks the guest alone whether to accept.
    Join(PlayerName),
    Expel(PlayerName),
    /// Asks whether to share the pool now.
    Share,
    /// Asks how to share it. Here yes is `proportional`, so that a tie is `equal`.
    Method,
    Payout(Payout),
}

/// One motion that has been put to its voters.
struct Vote {
    party: PartyId,
    motion: Motion,
    proposer: PlayerName,
    voters: BTreeMap<PlayerName, Choice>,
    closes: Pulse,
}

/// Where one voter stands.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Yes,
    No,
    Undecided,
}

impl Vote {
    fn count(&self, choice: Choice) -> usize {
        self.voters.values().filter(|&&chosen| chosen == choice).count()
    }

    /// An expulsion needs more than half of all the voters. Any other motion needs more for it than against.
    fn would_pass(&self, yes: usize, no: usize) -> bool {
        match self.motion {
            Motion::Expel(_) => 2 * yes > self.voters.len(),
            _ => yes > no,
        }
    }

    /// Whether the motion passes on the votes cast so far.
    fn passes(&self) -> bool {
        self.would_pass(self.count(Choice::Yes), self.count(Choice::No))
    }

    /// Whether those who have not voted could no longer change the result.
    fn is_decided(&self) -> bool {
        let yes = self.count(Choice::Yes);
        let no = self.count(Choice::No);
        let undecided = self.count(Choice::Undecided);
        self.would_pass(yes + undecided, no) == self.would_pass(yes, no + undecided)
    }

    fn awaits(&self, name: &PlayerName) -> bool {
        self.voters.get(name) == Some(&Choice::Undecided)
    }

    /// The two words that a voter may type.
    fn answers(&self) -> [&'static str; 2] {
        if self.motion == Motion::Method { ["equal", "proportional"] } else { ["yes", "no"] }
    }

    fn question(&self, game: &Game) -> String {
        let proposer = &self.proposer;
        let party = &game.party(self.party).name;
        match &self.motion {
            Motion::Admit(guest) => format!("{proposer} proposes to invite {guest}."),
            Motion::Join(_) => format!(
                "{proposer} invites you to join {party}, and pool your {} and loot with it.",
                game.world.words().xp
            ),
            Motion::Expel(member) => format!("{proposer} proposes to expel {member}."),
            Motion::Share => format!("{proposer} proposes to share the pool now."),
            Motion::Payout(payout) => format!("{proposer} proposes to {}.", payout.describe(game)),
            Motion::Method => "Share equally, or in proportion to damage and healing?".into(),
        }
    }
}

impl Votes {
    /// The open votes that the player has yet to answer, with their numbers.
    fn awaiting<'a>(&'a self, name: &'a PlayerName) -> impl Iterator<Item = (u64, &'a Vote)> {
        let awaiting = self.open.iter().filter(|(_, vote)| vote.awaits(name));
        awaiting.map(|(&number, vote)| (number, vote))
    }

    fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    /// The party of each open vote.
    pub fn parties(&self) -> impl Iterator<Item = PartyId> {
        self.open.values().map(|vote| vote.party)
    }

    pub fn rename(&mut self, old: &PlayerName, new: &PlayerName) {
        for vote in self.open.values_mut() {
            if let Motion::Admit(name) | Motion::Join(name) | Motion::Expel(name) = &mut vote.motion
                && name == old
            {
                name.clone_from(new);
            }
            if vote.proposer == *old {
                vote.proposer = new.clone();
            }
            if let Some(choice) = vote.voters.remove(old) {
                vote.voters.insert(new.clone(), choice);
            }
        }
    }

    pub fn is_open(&self, party: PartyId, motion: &Motion) -> bool {
        self.open.values().any(|vote| vote.party == party && vote.motion == *motion)
    }
}

/// Refuses a motion that is open already, or has only just failed.
pub(super) fn may_propose(game: &Game, party: PartyId, motion: &Motion) -> Outcome {
    let votes = &game.parties().votes;
    if votes.is_open(party, motion) {
        refuse!("That is being voted on already. Type 'votes' to see.");
    }
    if let Some(until) = votes.failed.get(&(party, motion.clone())) {
        let wait = until.since(game.world.now);
        if wait > Span(0) {
            refuse!("That has just been turned down. You can ask again in {wait}.");
        }
    }
    Ok(())
}

pub(super) fn propose(game: &mut Game, me: CharId, party: PartyId, motion: Motion, voters: Vec<PlayerName>) -> Outcome {
    may_propose(game, party, &motion)?;
    gates::must_be_visible(game, me)?;
    let proposer = game.player(me)?.name.clone();
    if game.parties().votes.open.values().filter(|vote| vote.proposer == proposer).count() >= MAX_OPEN_EACH {
        refuse!("You have {MAX_OPEN_EACH} proposals open, which is the most. Wait for one to be answered.");
    }
    open(game, proposer, party, motion, voters);
    Ok(())
}

/// Puts a motion to the voters. If the proposer's own yes decides it, it is carried out at once.
fn open(game: &mut Game, proposer: PlayerName, party: PartyId, motion: Motion, voters: Vec<PlayerName>) {
    let time = Span::seconds(game.settings.party.vote_seconds);
    let mut choices = BTreeMap::new();
    for voter in &voters {
        let has_said_yes = *voter == proposer && motion != Motion::Method;
        choices.insert(voter.clone(), if has_said_yes { Choice::Yes } else { Choice::Undecided });
    }
    let vote = Vote { party, motion, proposer, voters: choices, closes: game.world.now + time };
    let number = game.parties_mut().votes.next_number();
    if vote.is_decided() {
        result::carry_out(game, vote);
        return;
    }

    let question = vote.question(game);
    let [first, second] = vote.answers();
    let awaited: Vec<PlayerName> = voters.into_iter().filter(|voter| vote.awaits(voter)).collect();
    if !awaited.contains(&vote.proposer) {
        let news = game.party_news(party, &format!("Waiting for {} to answer.", words::list(&awaited)));
        game.tell_named(&vote.proposer, news);
    }
    game.parties_mut().votes.open.insert(number, vote);
    game.after(time, Timer::Vote(number));
    for voter in &awaited {
        let has_several = game.parties().votes.awaiting(voter).count() > 1;
        let suffix = if has_several { format!(" {number}") } else { String::new() };
        let news = game.party_news(party, &format!("Vote {number}: {question}"));
        let how = Style::Notice.on(format!("\nType '{first}{suffix}' or '{second}{suffix}' within {time}."));
        game.tell_named(voter, news.and(how));
        send_state(game, voter);
    }
}

/// Closes the vote and acts on it, if it is decided or its time is up.
pub fn review(game: &mut Game, number: u64, time_is_up: bool) {
    let Some(vote) = game.parties().votes.open.get(&number) else { return };
    let is_over = time_is_up || vote.is_decided();
    if is_over && let Some(vote) = close(game, number) {
        result::carry_out(game, vote);
    }
}

/// Takes a vote off the list, and off the clients of those who had not answered it.
fn close(game: &mut Game, number: u64) -> Option<Vote> {
    let vote = game.parties_mut().votes.open.remove(&number)?;
    for (voter, &choice) in &vote.voters {
        if choice == Choice::Undecided {
            send_state(game, voter);
        }
    }
    Some(vote)
}

/// Someone has left the party: their proposals lapse, as does one to expel them, and their ballots are struck out.
pub(super) fn withdraw(game: &mut Game, party: PartyId, name: &PlayerName) {
    let of_party = game.parties().votes.open.iter().filter(|(_, vote)| vote.party == party);
    let numbers: Vec<u64> = of_party.map(|(&number, _)| number).collect();
    for number in numbers {
        let Some(vote) = game.parties_mut().votes.open.get_mut(&number) else { continue };
        if vote.proposer == *name || vote.motion == Motion::Expel(name.clone()) {
            lapse(game, number, name);
        } else if vote.voters.remove(name).is_some() {
            review(game, number, false);
        }
    }
    send_state(game, name);
}

/// A character has been deleted, and whoever takes the name must not inherit their invitations.
pub(super) fn drop_about(game: &mut Game, name: &PlayerName) {
    let is_about = |vote: &Vote| matches!(&vote.motion, Motion::Admit(guest) | Motion::Join(guest) if guest == name);
    let about = game.parties().votes.open.iter().filter(|(_, vote)| is_about(vote));
    let numbers: Vec<u64> = about.map(|(&number, _)| number).collect();
    for number in numbers {
        lapse(game, number, name);
    }
}

/// Closes a vote with no result, because of the member who has left.
fn lapse(game: &mut Game, number: u64, leaver: &PlayerName) {
    let Some(vote) = close(game, number) else { return };
    let news = game.party_news(vote.party, &format!("Vote {number} lapses, since {leaver} has gone."));
    for voter in vote.voters.keys() {
        if voter != leaver {
            game.tell_named(voter, news.clone());
        }
    }
}

/// The votes that the player has yet to answer, as a client is told of them.
fn state(game: &Game, name: &PlayerName) -> Vec<update::Vote> {
    let describe = |(number, vote): (u64, &Vote)| update::Vote {
        number,
        question: format!("[{}] {}", game.party(vote.party).name, vote.question(game)),
        answers: vote.answers(),
        seconds: vote.closes.since(game.world.now).whole_seconds(),
    };
    game.parties().votes.awaiting(name).map(describe).collect()
}

pub(super) fn send_state(game: &mut Game, name: &PlayerName) {
    if let Some(id) = game.online(name) {
        game.tell(id, Update::Votes(state(game, name)));
    }
}
