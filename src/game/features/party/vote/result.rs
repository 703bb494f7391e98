//! Announcing the result of a vote, and acting on it.

use super::{Motion, Tabled, open};
use crate::game::core::votes::{Choice, Vote};
use crate::game::core::{Game, Outcome, Refusal};
use crate::game::features::party::membership::{self, Departure};
use crate::game::features::party::{PartyId, payout, share};
use crate::rules::share::Method;
use crate::rules::{PlayerName, Span};

/// A motion that has failed cannot be put again for this long, so that nobody can wear the others down.
const REPEAT_AFTER: Span = Span::seconds(60);

pub(super) fn carry_out(game: &mut Game, tabled: Tabled, vote: &Vote) {
    let party = tabled.party;
    if let Some(news) = announcement(&tabled.motion, vote) {
        game.tell_party(party, &news);
    }
    // A vote on the method cannot fail, since either answer starts the share.
    if !vote.passes() && tabled.motion != Motion::Method {
        record_failure(game, party, tabled.motion);
        return;
    }
    if let Err(Refusal::Because(reason)) = apply(game, tabled, chosen_method(vote)) {
        game.tell_party(party, &format!("It cannot be done after all. {reason}"));
    }
}

/// What the party is told of the result, if anything.
fn announcement(motion: &Motion, vote: &Vote) -> Option<String> {
    let yes = vote.count(Choice::Yes);
    let no = vote.count(Choice::No);
    let voters = vote.voters().len();
    let passed = vote.passes();
    let verdict = if passed { "passes" } else { "fails" };
    // What a lone voter has agreed to is no news.
    if passed && voters == 1 && *motion != Motion::Method {
        return None;
    }
    let news = match motion {
        Motion::Admit(guest) => format!("The vote to invite {guest} {verdict}, {yes} to {no}."),
        Motion::Join(_) if passed => return None,
        Motion::Join(guest) => format!("{guest} has not accepted the invitation."),
        Motion::Expel(member) if passed => format!("The vote to expel {member} passes, {yes} to {no}."),
        Motion::Expel(member) => format!("The vote to expel {member} fails: it needed more than half of all {voters}."),
        Motion::Share => format!("The vote to share {verdict}, {yes} to {no}."),
        Motion::Payout(_) => format!("The vote on the payout {verdict}, {yes} to {no}."),
        Motion::Method => format!("The share is {}, {} to {}.", chosen_method(vote), yes.max(no), yes.min(no)),
    };
    Some(news)
}

fn chosen_method(vote: &Vote) -> Method {
    if vote.passes() { Method::Proportional } else { Method::Equal }
}

fn record_failure(game: &mut Game, party: PartyId, motion: Motion) {
    let now = game.world.now;
    let failed = &mut game.parties_mut().votes.failed;
    failed.retain(|_, until| *until > now);
    failed.insert((party, motion), now + REPEAT_AFTER);
}

/// Does what the voters have agreed to, which may be to hold another vote.
fn apply(game: &mut Game, Tabled { party, motion, proposer }: Tabled, method: Method) -> Outcome {
    match motion {
        Motion::Admit(guest) => {
            open(game, Tabled { party, motion: Motion::Join(guest.clone()), proposer }, vec![guest])
        }
        Motion::Join(guest) => membership::join(game, party, &guest)?,
        Motion::Expel(member) => membership::remove(game, party, &member, Departure::Expelled),
        Motion::Share => ask_for_method(game, party, proposer)?,
        Motion::Payout(rule) => payout::adopt(game, party, rule),
        Motion::Method => share::begin(game, party, proposer, method)?,
    }
    Ok(())
}

/// Asks the sharers how to divide the pool. A lone sharer is not asked.
fn ask_for_method(game: &mut Game, party: PartyId, proposer: PlayerName) -> Outcome {
    let sharers = share::ready_sharers(game, party)?;
    if sharers.len() == 1 {
        return share::begin(game, party, proposer, Method::Equal);
    }
    open(game, Tabled { party, motion: Motion::Method, proposer }, sharers);
    Ok(())
}
