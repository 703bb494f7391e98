//! `payout`: a party's choice between pooling its XP and being paid at each kill.

use super::PartyId;
use super::vote::{self, Motion};
use crate::game::core::{Game, Outcome};
use crate::rules::named;
use crate::world::CharId;

named! {
    /// When a party's XP is paid.
    pub enum Payout as "payout" { Pooled, Earned }
}

impl Payout {
    pub(super) fn describe(self, game: &Game) -> String {
        game.world.words().fill(match self {
            Payout::Pooled => "keep {experience} in the pool until a share",
            Payout::Earned => "pay {experience} as it is earned",
        })
    }

    fn other(self) -> Payout {
        if self == Payout::Pooled { Payout::Earned } else { Payout::Pooled }
    }
}

/// Proposes that way of paying, or says how the party is paid now.
pub fn payout(game: &mut Game, me: CharId, choice: Option<(Payout, Option<&str>)>) -> Outcome {
    let party = game.own_party(me, choice.and_then(|(_, party)| party))?;
    let present = game.party(party).payout;
    match choice {
        Some((wanted, _)) if wanted != present => {
            let voters = game.member_names_online(party);
            vote::propose(game, me, party, Motion::Payout(wanted), voters)
        }
        _ => {
            let other = present.other();
            let rule = format!(
                "The rule is to {}. 'payout {other}' proposes to {}.",
                present.describe(game),
                other.describe(game)
            );
            game.reply(me, game.party_news(party, &rule))
        }
    }
}

pub(super) fn adopt(game: &mut Game, party: PartyId, payout: Payout) {
    game.party_mut(party).payout = payout;
    let mut news = format!("From now on the rule is to {}. Loot is pooled as before.", payout.describe(game));
    if payout == Payout::Earned && game.party(party).xp > 0 {
        news += " What is in the pool already waits for the next 'share'.";
    }
    game.tell_party(party, &news);
}
