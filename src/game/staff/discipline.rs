//! The commands that punish a player: `freeze`, `thaw`, `mute`, `unmute` and `dc`.

use super::control;
use crate::game::core::{Game, Happening, Outcome, reach, saving, sessions};
use crate::text::{ConnectionId, Style};
use crate::world::CharId;

/// A penalty that stays on a player until the staff lift it.
#[derive(Clone, Copy, PartialEq)]
pub enum Penalty {
    Frozen,
    Muted,
}

impl Penalty {
    fn adjective(self) -> &'static str {
        match self {
            Penalty::Frozen => "frozen",
            Penalty::Muted => "muted",
        }
    }

    fn undo_command(self) -> &'static str {
        match self {
            Penalty::Frozen => "thaw",
            Penalty::Muted => "unmute",
        }
    }
}

/// Imposes a penalty if `is_on`, and otherwise lifts it.
pub fn set_penalty(game: &mut Game, me: CharId, (sentence, is_on): (Penalty, bool), whom: &str) -> Outcome {
    reach::with_player(game, me, whom, move |game, other| {
        reach::must_outrank(game, me, other)?;
        let own_rank = game.world[me].rank();
        let name = game.world[other].name().to_owned();
        let state = sentence.adjective();

        let flags = &mut game.player_mut(other)?.flags;
        let imposed_by = match sentence {
            Penalty::Frozen => &mut flags.frozen_by,
            Penalty::Muted => &mut flags.muted_by,
        };
        if is_on {
            if imposed_by.is_some() {
                refuse!("{name} is {state} already. '{} {name}' ends it.", sentence.undo_command());
            }
            *imposed_by = Some(own_rank);
        } else {
            let Some(rank) = *imposed_by else { refuse!("{name} is not {state}.") };
            if rank > own_rank {
                refuse!("It takes the rank of {rank} to undo that.");
            }
            *imposed_by = None;
        }

        if sentence == Penalty::Frozen && is_on {
            game.announce(Happening::Frozen(other));
            control::end_switch_and_snoop(game, other);
            game.world.disengage(other);
            game.world[other].leader = None;
        }
        let now = if is_on { "now" } else { "no longer" };
        game.tell(other, Style::Notice.on(format!("By order of the staff, you are {now} {state}.")));
        saving::confirm(game, me, format!("{name} is {now} {state}."));
        Ok(())
    })
}

/// Closes a connection, given its player's name or its number in `users`.
pub fn disconnect(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let connection = match typed.parse() {
        Ok(number) => ConnectionId(number),
        Err(_) => {
            let player = game.find_player(me, typed)?;
            game.link_of(player).ok_or("They have no connection.")?
        }
    };
    let info = game.sessions.connections().find(|info| info.connection == connection);
    let info = info.ok_or("No connection has that number. 'users' lists them.")?;
    if let Some(other) = info.character {
        reach::must_outrank(game, me, other)?;
    }
    sessions::close(game, connection, "The staff have closed your connection.");
    game.reply(me, format!("Connection {} is closed.", connection.0))
}
