//! `yes`, `no`, `equal`, `proportional` and `votes`.

use super::{Choice, Vote, review, send_state, state};
use crate::game::core::{Game, Outcome};
use crate::rules::PlayerName;
use crate::text::update::{self, Update};
use crate::world::CharId;

/// The word that a player types to vote.
#[derive(Debug, Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Ballot {
    Yes,
    No,
    Equal,
    Proportional,
}

impl Ballot {
    fn choice(self) -> Choice {
        match self {
            Ballot::Yes | Ballot::Proportional => Choice::Yes,
            Ballot::No | Ballot::Equal => Choice::No,
        }
    }
}

pub fn cast(game: &mut Game, me: CharId, ballot: Ballot, number: Option<u64>) -> Outcome {
    let name = game.player(me)?.name.clone();
    let number = find_vote(game, &name, ballot, number)?;
    if let Some(vote) = game.votes.open.get_mut(&number) {
        vote.voters.insert(name.clone(), ballot.choice());
    }
    game.tell(me, format!("You vote {ballot}."));
    send_state(game, &name);
    review(game, number, false);
    Ok(())
}

/// The number of the one vote that this ballot can be meant for.
fn find_vote(game: &Game, voter: &PlayerName, ballot: Ballot, typed_number: Option<u64>) -> Outcome<u64> {
    let mut candidates: Vec<(u64, &Vote)> = game.votes.awaiting(voter).collect();
    if let Some(typed_number) = typed_number {
        candidates.retain(|&(number, _)| number == typed_number);
        if candidates.is_empty() {
            refuse!("No vote of that number is waiting for you. 'votes' lists those that are.");
        }
    }
    let Some(&(_, oldest)) = candidates.first() else { refuse!("No vote is waiting for your answer.") };

    let word = ballot.to_string();
    candidates.retain(|(_, vote)| vote.answers.contains(&word.as_str()));
    match candidates[..] {
        [] => refuse!("That vote takes '{}'.", oldest.answers.join("' or '")),
        [(only, _)] => Ok(only),
        [(first, _), ..] => {
            refuse!("Several votes are open to you. Add the number, as in '{ballot} {first}'. 'votes' lists them.")
        }
    }
}

/// `votes`: lists the votes that the player has yet to answer.
pub fn list(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let votes = state(game, &game.player(me)?.name);
    if votes.is_empty() {
        refuse!("No vote is waiting for your answer.");
    }
    for update::Vote { number, question, answers, seconds } in &votes {
        let [first, second] = answers;
        let how = format!("Type '{first} {number}' or '{second} {number}' within {seconds} seconds.");
        game.tell(me, format!("Vote {number}: {question}\n  {how}"));
    }
    game.reply(me, Update::Votes(votes))
}
