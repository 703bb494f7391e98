//! A party's motions. Play goes on during a vote, so a motion is checked again when it is carried out.

mod result;

use std::collections::BTreeMap;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};

use super::payout::Payout;
use super::{PartyId, share};
use crate::command::{Parse, keyword, number};
use crate::game::core::votes::commands::{Ballot, cast};
use crate::game::core::votes::{self, EQUAL_OR_PROPORTIONAL, Proposal, Put, Rule, Vote, YES_OR_NO};
use crate::game::core::{Game, Outcome, gates};
use crate::rules::{PlayerName, Pulse, Span};
use crate::world::CharId;

/// The most votes that one player may have proposed and not yet had decided.
const MAX_OPEN_EACH: usize = 10;

/// The motions of all parties.
#[derive(Default)]
pub(super) struct Motions {
    /// The motions that are being voted on, by the number of the vote.
    open: BTreeMap<u64, Tabled>,
    /// Motions that failed, and when they may be put again.
    failed: BTreeMap<(PartyId, Motion), Pulse>,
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
    /// Asks how to share it.
    Method,
    Payout(Payout),
}

/// A motion, with who has put it and to which party.
#[derive(Clone)]
struct Tabled {
    party: PartyId,
    motion: Motion,
    proposer: PlayerName,
}

impl Tabled {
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

impl Motions {
    /// The party of each open vote.
    pub fn parties(&self) -> impl Iterator<Item = PartyId> {
        self.open.values().map(|tabled| tabled.party)
    }

    pub fn is_open(&self, party: PartyId, motion: &Motion) -> bool {
        self.open.values().any(|tabled| tabled.party == party && tabled.motion == *motion)
    }

    fn numbers(&self, is_wanted: impl Fn(&Tabled) -> bool) -> Vec<u64> {
        self.open.iter().filter(|(_, tabled)| is_wanted(tabled)).map(|(&number, _)| number).collect()
    }
}

pub(super) fn rename(game: &mut Game, old: &PlayerName, new: &PlayerName) {
    for (number, mut tabled) in game.parties().votes.open.clone() {
        if let Motion::Admit(name) | Motion::Join(name) | Motion::Expel(name) = &mut tabled.motion
            && name == old
        {
            name.clone_from(new);
        }
        if tabled.proposer == *old {
            tabled.proposer = new.clone();
        }
        let question = tabled.question(game);
        game.votes.rename(number, old, new, question);
        game.parties_mut().votes.open.insert(number, tabled);
    }
}

/// Refuses a motion that is open already, or has only just failed.
pub(super) fn may_propose(game: &Game, party: PartyId, motion: &Motion) -> Outcome {
    let motions = &game.parties().votes;
    if motions.is_open(party, motion) {
        refuse!("That is being voted on already. Type 'votes' to see.");
    }
    if let Some(until) = motions.failed.get(&(party, motion.clone())) {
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
    if game.parties().votes.numbers(|tabled| tabled.proposer == proposer).len() >= MAX_OPEN_EACH {
        refuse!("You have {MAX_OPEN_EACH} proposals open, which is the most. Wait for one to be answered.");
    }
    open(game, Tabled { party, motion, proposer }, voters);
    Ok(())
}

/// Puts a motion to the voters. If the proposer's own yes decides it, it is carried out at once.
fn open(game: &mut Game, tabled: Tabled, voters: Vec<PlayerName>) {
    let is_expulsion = matches!(tabled.motion, Motion::Expel(_));
    let proposal = Proposal {
        heading: game.party(tabled.party).name.clone(),
        question: tabled.question(game),
        answers: if tabled.motion == Motion::Method { EQUAL_OR_PROPORTIONAL } else { YES_OR_NO },
        rule: if is_expulsion { Rule::MoreThanHalfOfAll } else { Rule::MoreForThanAgainst },
        proposer: tabled.proposer.clone(),
        voters,
    };
    match votes::put(game, proposal) {
        Put::Decided(vote) => result::carry_out(game, tabled, &vote),
        Put::Open(number) => {
            game.parties_mut().votes.open.insert(number, tabled);
        }
    }
}

pub(super) fn closed(game: &mut Game, number: u64, vote: &Vote) {
    if let Some(tabled) = game.parties_mut().votes.open.remove(&number) {
        result::carry_out(game, tabled, vote);
    }
}

/// Someone has left the party: their proposals lapse, as does one to expel them, and their ballots are struck out.
pub(super) fn withdraw(game: &mut Game, party: PartyId, name: &PlayerName) {
    for number in game.parties().votes.numbers(|tabled| tabled.party == party) {
        let Some(tabled) = game.parties().votes.open.get(&number) else { continue };
        if tabled.proposer == *name || tabled.motion == Motion::Expel(name.clone()) {
            lapse(game, number, name);
        } else {
            votes::strike_out(game, number, name);
        }
    }
    votes::send_state(game, name);
}

/// A character has been deleted, and whoever takes the name must not inherit their invitations.
pub(super) fn drop_about(game: &mut Game, name: &PlayerName) {
    let is_about =
        |tabled: &Tabled| matches!(&tabled.motion, Motion::Admit(guest) | Motion::Join(guest) if guest == name);
    for number in game.parties().votes.numbers(is_about) {
        lapse(game, number, name);
    }
}

/// Closes a vote with no result, because of the member who has left.
fn lapse(game: &mut Game, number: u64, leaver: &PlayerName) {
    let Some(tabled) = game.parties_mut().votes.open.remove(&number) else { return };
    let Some(vote) = votes::call_off(game, number) else { return };
    let news = game.party_news(tabled.party, &format!("Vote {number} lapses, since {leaver} has gone."));
    for voter in vote.voters().filter(|&voter| voter != leaver) {
        game.tell_named(voter, news.clone());
    }
}

/// What `no` can mean.
#[derive(Clone, Copy)]
pub enum NoCommand {
    /// `no more` ends the player's picking in a share.
    More,
    /// A vote against, with the vote's number if one was typed.
    Vote(Option<u64>),
}

/// The grammar of `no`.
pub fn denial(input: &str) -> Parse<'_, NoCommand> {
    alt((value(NoCommand::More, keyword("more")), opt(number).map(NoCommand::Vote))).parse(input)
}

pub fn no(game: &mut Game, me: CharId, command: NoCommand) -> Outcome {
    match command {
        NoCommand::More => share::no_more(game, me),
        NoCommand::Vote(number) => cast(game, me, Ballot::No, number),
    }
}
