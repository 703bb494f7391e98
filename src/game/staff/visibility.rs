//! What the staff see, and who sees them: `invis`, `holylight` and `nohassle`.

use crate::game::core::{Game, Outcome};
use crate::rules::{Rank, named};
use crate::world::CharId;

named! {
    pub enum Mode as "mode" { Holylight, Nohassle }
}

pub fn mode(game: &mut Game, me: CharId, mode: Mode, on: Option<bool>) -> Outcome {
    let flags = &mut game.player_mut(me)?.flags;
    let (switch, meaning) = match mode {
        Mode::Holylight => (&mut flags.holylight, "You see in the dark, and see the hidden and the invisible."),
        Mode::Nohassle => (&mut flags.nohassle, "No creature starts a fight with you, and no script notices you."),
    };
    *switch = on.unwrap_or(!*switch);
    let answer = if *switch { format!("You turn {mode} on. {meaning}") } else { format!("You turn {mode} off.") };
    game.reply(me, answer)
}

pub fn invis(game: &mut Game, me: CharId, least: Option<Rank>) -> Outcome {
    let player = game.player_mut(me)?;
    if least.is_some_and(|least| least > player.rank) {
        refuse!("You can hide only from ranks below your own.");
    }
    let least = least.or(player.flags.seen_from.is_none().then_some(player.rank)).filter(|least| least.is_staff());
    player.flags.seen_from = least;
    game.reply(
        me,
        least.map_or("Everyone can see you.".into(), |least| format!("Nobody below the rank of {least} can see you.")),
    )
}
