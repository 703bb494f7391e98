//! The commands that act or watch through someone else: `force`, `switch`, `return` and `snoop`.
//!
//! Whoever is forced or switched into has only a mortal's commands.

use crate::command::{self, Pick};
use crate::game::commands::{self, Will};
use crate::game::core::{Game, Outcome, Refusal, Scene, reach};
use crate::game::engine::senses::look;
use crate::text::{Style, words};
use crate::world::CharId;

pub fn force(game: &mut Game, me: CharId, (whom, line): (&str, &str)) -> Outcome {
    let victims = if whom.eq_ignore_ascii_case("all") {
        reach::all_below(game, me)
    } else {
        let pick = command::parse(command::pick, whom)?;
        vec![reach::anyone(game, me, &pick)?]
    };
    for &victim in &victims {
        reach::must_outrank(game, me, victim)?;
    }
    commands::must_not_speak_through_another(game, me, line)?;
    let is_only_one = victims.len() == 1;
    for &victim in &victims {
        // An earlier victim's command may have taken this one out of the game.
        let Some(character) = game.world.character(victim) else { continue };
        let name = words::capitalised(character.name());
        Scene::of(me).text(line).style(Style::Notice).tell(game, victim, "$n forces you to '$t'.");
        let outcome = commands::perform(game, victim, line, Will::Compelled);
        if let Err(Refusal::Because(why)) = outcome {
            game.tell(me, format!("{name} cannot: {why}"));
        } else if is_only_one {
            game.tell(me, format!("{name} obeys."));
        }
    }
    if !is_only_one {
        game.tell(me, format!("You force {}.", words::count(victims.len(), "player")));
    }
    Ok(())
}

pub fn switch(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let body = reach::anyone(game, me, &pick)?;
    if game.puppeteer_of(body).is_some() {
        refuse!("Someone is in that body already.");
    }
    let mobile = game.world[body].mobile_mut().ok_or("You can switch only into a mobile.")?;
    mobile.puppeteer = Some(me);
    game.control.puppets.insert(me, body);
    game.tell(me, Style::Notice.on(format!("You are now {}. Type 'return' to come back.", game.world[body].name())));
    look::show_room(game, body, look::Detail::Full);
    Ok(())
}

/// Ends a `switch`, and returns whether there was one.
fn leave_puppet(game: &mut Game, me: CharId) -> bool {
    let body = game.acting(me);
    if let Some(mobile) = game.world[body].mobile_mut() {
        mobile.puppeteer = None;
    }
    game.control.puppets.remove(&me).is_some()
}

pub fn go_back(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let had_switched = leave_puppet(game, me);
    if !had_switched {
        refuse!("You have not switched.");
    }
    game.reply(me, "You are yourself again.")
}

/// Ends a `switch` whose mobile has gone, and returns whether it did.
///
/// A line that was typed for a mobile that has since died must not be run with the typist's own rank.
pub fn has_lost_puppet(game: &mut Game, me: CharId) -> bool {
    game.acting(me) == me && leave_puppet(game, me)
}

/// Ends a player's `switch`, and any snooping by them or on them, as when their rank changes or their link is lost.
pub fn end_switch_and_snoop(game: &mut Game, me: CharId) {
    leave_puppet(game, me);
    game.control.snoops.retain(|&snooper, &mut victim| snooper != me && victim != me);
}

/// Starts to snoop on a player. With no name, or with one's own, it stops.
pub fn snoop(game: &mut Game, me: CharId, whom: Option<&str>) -> Outcome {
    let victim = match whom {
        Some(whom) => game.find_player(me, whom)?,
        None => me,
    };
    if victim == me {
        game.control.snoops.remove(&me).ok_or("You are snooping on nobody.")?;
        return game.reply(me, "You stop snooping.");
    }
    reach::must_outrank(game, me, victim)?;
    game.control.snoops.insert(me, victim);
    game.reply(me, format!("You now see what {} sees, until you type 'snoop'.", game.world[victim].name()))
}
