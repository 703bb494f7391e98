//! What the staff see, and who sees them: `invis`, `holylight` and `nohassle`.

use crate::game::core::{Game, Outcome};
use crate::rules::{Rank, named};
use crate::world::CharId;

named! {
    /// A setting of the staff's that is also the command that turns it on and off.
    pub enum Mode as "mode" { Holylight, Nohassle }
}

pub fn mode(game: &mut Game, me: CharId, mode: Mode, on: Option<bool>) -> Outcome {
    let flags = &mut game.player_mut(me)?.flags;
    let (switch, meaning) = match mode {
        Mode::Holylight => (&mut flags.holylight, "You see in the dark, and see the hidden and the invisible."),
        Mode::Nohassle => (&mut flags.nohassle, "No creature starts a fight with you, and no script notices you."),
    };
    *switch = on.unwrap_or(!*switch);
    if *switch {
        game.reply(me, format!("You turn {mode} on. {meaning}"))
    } else {
        game.reply(me, format!("You turn {mode} off."))
    }
}

/// Hides from the ranks below `least`. With no rank, it turns hiding off, or on at one's own rank.
pub fn invis(game: &mut Game, me: CharId, least: Option<Rank>) -> Outcome {
    let player = game.player_mut(me)?;
    let least = match least {
        Some(least) => least,
        None if player.flags.seen_from.is_some() => Rank::Player,
        None => player.rank,
    };
    if least > player.rank {
        refuse!("You can hide only from ranks below your own.");
    }
    player.flags.seen_from = least.is_staff().then_some(least);
    game.world.refresh(me);
    if least.is_staff() {
        game.reply(me, format!("Nobody below the rank of {least} can see you."))
    } else {
        game.reply(me, "Everyone can see you.")
    }
}
