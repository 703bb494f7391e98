//! Duels on the page.

use super::{Stage, State, Team, is_duelling};
use crate::game::core::Game;
use crate::game::core::pointing::{Likelihood, Offers, Subject};
use crate::rules::Gold;
use crate::text::page::{Action, Invitation};
use crate::world::CharId;

pub(super) fn offer(game: &Game, me: CharId, subject: Subject, offers: &mut Offers) {
    match subject {
        Subject::Room if is_duelling(game, me) => {
            offers.add(Likelihood::Likely, || Action::new("Yield", "duel yield").warning("Give up the duel?"));
        }
        Subject::Person(other) if subject.other_player(&game.world, me).is_some() && game.duel_of(me).is_none() => {
            offers.add(Likelihood::Rare, || {
                Action::new("Challenge to a duel", format!("duel {}", game.world[other].name()))
            });
        }
        _ => {}
    }
}

pub(super) fn invitations(game: &Game, me: CharId) -> Vec<Invitation> {
    let Some(duel) = game.duel_of(me).map(|id| &game.duels().all[&id]) else { return Vec::new() };
    let is_asked = duel.duellists.iter().any(|duellist| duellist.id == me && duellist.state == State::Asked);
    if duel.stage != Stage::Challenge || !is_asked {
        return Vec::new();
    }
    let stake =
        if duel.stake == Gold::NONE { "no stake".into() } else { format!("{} each", game.world.coins(duel.stake)) };
    vec![Invitation {
        question: format!(
            "A duel, for {stake}: {} against {}.",
            duel.names(Team::Challengers),
            duel.names(Team::Challenged)
        ),
        seconds: duel.stage_ends.since(game.world.now).whole_seconds(),
        answers: [Action::new("Accept", "duel accept"), Action::new("Decline", "duel decline")],
    }]
}
