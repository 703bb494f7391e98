//! `order`: making one's minions run a command.

use crate::command::{self, Pick};
use crate::game::commands;
use crate::game::core::{Game, Outcome, gates};
use crate::game::engine::magic::minions::master_or_self;
use crate::rules::{Direction, Rank, Span};
use crate::text::words;
use crate::world::CharId;

/// Nothing that moves an item, so that loot cannot go round a party's pool.
const ORDERS: [&str; 10] = ["kill", "assist", "flee", "stand", "sit", "rest", "sleep", "wake", "say", "emote"];

pub fn order(game: &mut Game, me: CharId, (whom, line): (&str, &str)) -> Outcome {
    let (world, pick) = (&game.world, Pick::first(whom));
    let here = world.room_of(me).people().iter().copied().filter(|&id| id != me && master_or_self(world, id) == me);
    let is_for_all = pick.is("all") || pick.is("followers");
    let minions: Vec<CharId> = here.filter(|&id| is_for_all || pick.matches(world[id].keywords(), "")).collect();
    let command = command::split(line).and_then(|line| commands::resolve(Rank::Player, line.verb));
    let verb = command.map(|command| command.name);
    if minions.is_empty() {
        refuse!("No such creature here is in your power.");
    } else if !verb.is_some_and(|verb| ORDERS.contains(&verb) || Direction::from_typed(verb).is_some()) {
        refuse!("They understand only directions, {}.", words::list(ORDERS));
    }
    if command.is_some_and(|command| command.is_speech) {
        gates::must_have_voice(game, me)?;
    }
    game.tell(me, "You give the order.");
    game.delay(me, Span::ROUND);
    for minion in minions {
        if game.world.character(minion).is_some() {
            drop(commands::perform(game, minion, line, commands::Will::Compelled));
        }
    }
    Ok(())
}
