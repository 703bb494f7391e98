//! Commands for those who run the game. None acts on an equal or a higher rank: `core::reach` sees to that.

pub mod audit;
pub mod bans;
pub mod control;
pub mod discipline;
pub mod dossier;
pub mod echo;
pub mod inspect;
pub mod load;
pub mod overview;
pub mod poofs;
pub mod put_back;
pub mod ranks;
pub mod removal;
pub mod rename;
mod saved;
pub mod search;
pub mod set;
pub mod shutdown;
pub mod slay;
pub mod string;
mod terms;
pub mod travel;
pub mod visibility;

use crate::game::core::feature::{PlayerDataKind, RecordKind, StateKind, Verdict, ensure};
use crate::game::core::{Feature, Game, Happening};
use crate::rules::Rank;
use crate::world::CharId;

pub const FEATURE: Feature = Feature {
    name: "staff",
    states: &[StateKind::of::<Staff>()],
    player_data: &[PlayerDataKind::of::<poofs::Poofs>()],
    records: &[RecordKind::of::<bans::Ban>()],
    hears: Some(hear),
    audit: Some(audit_staff),
    ..Feature::NONE
};

/// What the staff have under way.
#[derive(Default)]
struct Staff {
    /// Whoever types this code becomes the owner. There is one only while the game has no staff.
    claim_code: Option<String>,
    countdown: Option<shutdown::Countdown>,
    /// The copyover that is waiting for its dry run to end.
    pending_copyover: Option<shutdown::PendingCopyover>,
}

impl Game {
    fn staff(&self) -> &Staff {
        self.states.get()
    }

    fn staff_mut(&mut self) -> &mut Staff {
        self.states.get_mut()
    }
}

fn hear(game: &mut Game, happening: Happening) {
    if let Happening::Reconnecting(who) | Happening::LostLink(who) | Happening::Leaving(who) = happening {
        control::end_switch_and_snoop(game, who);
    }
}

fn audit_staff(game: &Game) -> Verdict {
    for player in game.world.players().filter_map(|id| game.world[id].player()) {
        ensure(player.rank == game.rank_of(&player.name), "the roster has a player at the wrong rank")?;
    }
    for (&snooper, &victim) in &game.control.snoops {
        ensure(game.world.character(victim).is_some(), "someone snoops on a player who has gone")?;
        ensure(rank_of(game, snooper) > rank_of(game, victim), "someone snoops on a player who is not below them")?;
    }
    for &puppeteer in game.control.puppets.keys() {
        ensure(rank_of(game, puppeteer).is_staff(), "a mortal has switched into a mobile")?;
    }
    Ok(())
}

/// The rank of a character. One who has gone counts as a mortal.
fn rank_of(game: &Game, id: CharId) -> Rank {
    game.world.character(id).map_or(Rank::Player, |character| character.rank())
}
