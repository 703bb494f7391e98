//! `freeze`, `thaw`, `mute`, `unmute` and `dc`.

use crate::game::core::{Game, Happening, Outcome, reach, saving, sessions};
use crate::text::{ConnectionId, Style};
use crate::world::CharId;

#[derive(Clone, Copy, PartialEq)]
pub enum Sentence {
    Frozen,
    Muted,
}

pub fn sentence(game: &mut Game, me: CharId, (sentence, is_on): (Sentence, bool), whom: &str) -> Outcome {
    reach::with_player(game, me, whom, move |game, other| {
        reach::must_outrank(game, me, other)?;
        let (own_rank, name) = (game.world[me].rank(), game.world[other].name().to_owned());
        let flags = &mut game.player_mut(other)?.flags;
        let (by, state, undo) = match sentence {
            Sentence::Frozen => (&mut flags.frozen_by, "frozen", "thaw"),
            Sentence::Muted => (&mut flags.muted_by, "muted", "unmute"),
        };
        match *by {
            None if !is_on => refuse!("{name} is not {state}."),
            Some(_) if is_on => refuse!("{name} is {state} already. '{undo} {name}' ends it."),
            Some(rank) if rank > own_rank => refuse!("It takes the rank of {rank} to undo that."),
            _ => *by = is_on.then_some(own_rank),
        }
        if sentence == Sentence::Frozen {
            if is_on {
                game.announce(Happening::Frozen(other));
            }
            crate::game::staff::control::let_go(game, other);
            game.world.disengage(other);
            game.world[other].leader = None;
        }
        let now = if is_on { "now" } else { "no longer" };
        game.tell(other, Style::Notice.on(format!("By order of the staff, you are {now} {state}.")));
        saving::confirm(game, me, format!("{name} is {now} {state}."));
        Ok(())
    })
}

/// By a name, or by a connection's number in `users`.
pub fn disconnect(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    let connection = match typed.parse() {
        Ok(number) => ConnectionId(number),
        Err(_) => game.link_of(game.find_player(me, typed)?).ok_or("They have no connection.")?,
    };
    let caller = game.sessions.callers().find(|caller| caller.connection == connection);
    let character = caller.ok_or("No connection has that number. 'users' lists them.")?.character;
    character.map_or(Ok(()), |other| reach::must_outrank(game, me, other))?;
    sessions::close(game, connection, "The staff have closed your connection.");
    game.reply(me, format!("Connection {} is closed.", connection.0))
}
