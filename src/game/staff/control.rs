//! `force`, `switch`, `return` and `snoop`. Whoever is forced or switched into has only a mortal's commands.

use crate::command::Pick;
use crate::game::commands::{self, Will};
use crate::game::core::{Game, Outcome, Refusal, Scene, reach};
use crate::game::engine::senses::look;
use crate::text::{Style, words};
use crate::world::CharId;

pub fn force(game: &mut Game, me: CharId, (whom, line): (&str, &str)) -> Outcome {
    let victims = match whom.to_lowercase().as_str() {
        "all" => reach::all_below(game, me),
        _ => vec![reach::anyone(game, me, &crate::command::parse(crate::command::pick, whom)?)?],
    };
    victims.iter().try_for_each(|&victim| reach::must_outrank(game, me, victim))?;
    for &victim in &victims {
        let Some(name) = game.world.character(victim).map(|victim| words::capitalised(victim.name())) else { continue };
        Scene::of(me).text(line).style(Style::Notice).tell(game, victim, "$n forces you to '$t'.");
        if let Err(Refusal::Because(why)) = commands::perform(game, victim, line, Will::Compelled) {
            game.tell(me, format!("{name} cannot: {why}"));
        } else if victims.len() == 1 {
            game.tell(me, format!("{name} obeys."));
        }
    }
    if victims.len() == 1 {
        Ok(())
    } else {
        game.reply(me, format!("You force {}.", words::count(victims.len(), "player")))
    }
}

pub fn switch(game: &mut Game, me: CharId, pick: Pick) -> Outcome {
    let body = reach::anyone(game, me, &pick)?;
    if game.puppeteer_of(body).is_some() {
        refuse!("Someone is in that body already.");
    }
    game.world[body].mobile_mut().ok_or("You can switch only into a mobile.")?.puppeteer = Some(me);
    game.control.puppets.insert(me, body);
    game.tell(me, Style::Notice.on(format!("You are now {}. Type 'return' to come back.", game.world[body].name())));
    look::show_room(game, body, look::Detail::Full);
    Ok(())
}

fn leave_puppet(game: &mut Game, me: CharId) -> bool {
    let body = game.acting(me);
    game.world[body].mobile_mut().into_iter().for_each(|mobile| mobile.puppeteer = None);
    game.control.puppets.remove(&me).is_some()
}

pub fn go_back(game: &mut Game, me: CharId, (): ()) -> Outcome {
    if leave_puppet(game, me) { game.reply(me, "You are yourself again.") } else { refuse!("You have not switched.") }
}

/// A line typed to a mobile that has died must not be run with a rank, as if it were meant so.
pub fn has_lost_puppet(game: &mut Game, me: CharId) -> bool {
    game.acting(me) == me && leave_puppet(game, me)
}

/// On a change of rank, or on losing the link.
pub fn let_go(game: &mut Game, me: CharId) {
    leave_puppet(game, me);
    game.control.snoops.retain(|&snooper, &mut victim| snooper != me && victim != me);
}

pub fn snoop(game: &mut Game, me: CharId, whom: Option<&str>) -> Outcome {
    let Some(victim) = whom.map(|whom| game.find_player(me, whom)).transpose()?.filter(|&victim| victim != me) else {
        game.control.snoops.remove(&me).ok_or("You are snooping on nobody.")?;
        return game.reply(me, "You stop snooping.");
    };
    reach::must_outrank(game, me, victim)?;
    game.control.snoops.insert(me, victim);
    game.reply(me, format!("You now see what {} sees, until you type 'snoop'.", game.world[victim].name()))
}
