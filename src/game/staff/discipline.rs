//! The commands that punish a player: `freeze`, `thaw`, `mute`, `unmute` and `dc`.

use super::{control, terms};
use crate::game::core::feature::PlayerDataKind;
use crate::game::core::penalties::{self, Penalties, Penalty, Terms};
use crate::game::core::{CharacterTimer, Feature, Game, Happening, Outcome, Timer, reach, saving, sessions};
use crate::game::features::conduct;
use crate::rules::Span;
use crate::text::{ConnectionId, Style};
use crate::world::CharId;

/// Penalties go by the wall clock and timers by pulses, so one that has an end is looked at this often.
const REVIEWED_EVERY: Span = Span::seconds(1);

pub const FEATURE: Feature = Feature {
    name: "discipline",
    player_data: &[PlayerDataKind::of::<Penalties>()],
    hears: Some(hear),
    ..Feature::NONE
};

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Restored(me) => lift_those_served(game, me),
        Happening::Entered(me) => {
            for penalty in Penalty::ALL {
                if let Some(explanation) = penalties::explanation(game, me, penalty) {
                    game.tell(me, Style::Notice.on(explanation));
                }
            }
            review(game, me);
        }
        _ => {}
    }
}

fn undo_command(penalty: Penalty) -> &'static str {
    match penalty {
        Penalty::Frozen => "thaw",
        Penalty::Muted => "unmute",
    }
}

/// Refuses to touch a penalty that a higher rank has imposed. Otherwise it returns whether there is one.
fn is_under(game: &Game, me: CharId, other: CharId, penalty: Penalty) -> Outcome<bool> {
    reach::must_outrank(game, me, other)?;
    let mut flags = game.player(other)?.flags;
    match *penalty.flag(&mut flags) {
        Some(rank) if rank > game.world[me].rank() => refuse!("It takes the rank of {rank} to undo that."),
        imposed_by => Ok(imposed_by.is_some()),
    }
}

/// The commands `mute` and `freeze`. With terms, they also change a penalty that the player is under.
pub fn impose(game: &mut Game, me: CharId, penalty: Penalty, (whom, typed): (&str, Option<&str>)) -> Outcome {
    let mut terms = terms::parse(typed, game.wall)?;
    let names_an_end = terms::names_an_end(typed);
    let has_terms = typed.is_some();
    reach::with_player(game, me, whom, move |game, other| {
        let name = game.name_of(other)?;
        let state = penalty.adjective();
        if is_under(game, me, other, penalty)? && !has_terms {
            refuse!("{name} is {state} already. '{} {name}' ends it.", undo_command(penalty));
        }
        // To add a reason is not to make it last for ever.
        if !names_an_end && let Some(present) = penalties::terms_of(game, other, penalty) {
            terms.until = present.until;
        }
        let own_rank = game.world[me].rank();
        let ending = terms.ending();
        *penalty.flag(&mut game.player_mut(other)?.flags) = Some(own_rank);
        *game.data_mut::<Penalties>(other)?.terms_mut(penalty) = terms;
        if penalty == Penalty::Frozen {
            game.announce(Happening::Frozen(other));
            control::end_switch_and_snoop(game, other);
            game.world.disengage(other);
            game.world[other].leader = None;
        }
        conduct::enter(game, me, &name, format!("{state}{ending}"));
        game.tell(other, Style::Notice.on(format!("By order of the staff, you are now {state}{ending}")));
        review(game, other);
        saving::confirm(game, me, format!("{name} is now {state}{ending}"));
        Ok(())
    })
}

/// The commands `unmute` and `thaw`.
pub fn pardon(game: &mut Game, me: CharId, penalty: Penalty, whom: &str) -> Outcome {
    reach::with_player(game, me, whom, move |game, other| {
        let name = game.name_of(other)?;
        let state = penalty.adjective();
        if !is_under(game, me, other, penalty)? {
            refuse!("{name} is not {state}.");
        }
        lift(game, other, penalty);
        conduct::enter(game, me, &name, format!("no longer {state}"));
        game.tell(other, Style::Notice.on(format!("By order of the staff, you are no longer {state}.")));
        saving::confirm(game, me, format!("{name} is no longer {state}."));
        Ok(())
    })
}

fn lift(game: &mut Game, who: CharId, penalty: Penalty) {
    if let Some(player) = game.world.player_mut(who) {
        *penalty.flag(&mut player.flags) = None;
        *player.data.get_mut::<Penalties>().terms_mut(penalty) = Terms::default();
    }
}

fn lift_those_served(game: &mut Game, who: CharId) {
    for penalty in Penalty::ALL {
        if penalties::terms_of(game, who, penalty).is_some_and(|terms| terms.until.is_some_and(|end| end <= game.wall))
        {
            lift(game, who, penalty);
            game.tell(who, Style::Notice.on(format!("Your time is up: you are no longer {}.", penalty.adjective())));
        }
    }
}

/// Lifts the penalties that have run out, and sets the timer while any other has an end.
pub fn review(game: &mut Game, who: CharId) {
    lift_those_served(game, who);
    let has_end =
        |&penalty: &Penalty| penalties::terms_of(game, who, penalty).is_some_and(|terms| terms.until.is_some());
    if Penalty::ALL.iter().any(has_end) {
        game.after(REVIEWED_EVERY, Timer::Character(who, CharacterTimer::Penalty));
    }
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
