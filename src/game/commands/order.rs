//! The `order` command, which makes one's minions run a command.

use crate::command::{self, Pick, Which};
use crate::game::commands::{self, Command, Will};
use crate::game::core::{Game, Outcome, gates};
use crate::game::engine::magic::minions::master_or_self;
use crate::rules::{Direction, Rank, Span};
use crate::text::words;
use crate::world::{CharId, World};

/// The commands that minions obey. None moves an item, so that loot cannot go round a party's pool.
const ORDERS: [&str; 10] = ["kill", "assist", "flee", "stand", "sit", "rest", "sleep", "wake", "say", "emote"];

pub fn order(game: &mut Game, me: CharId, (whom, line): (&str, &str)) -> Outcome {
    let minions = minions_named(&game.world, me, whom);
    if minions.is_empty() {
        refuse!("No such creature here is in your power.");
    }
    let Some(command) = allowed_command(game, line) else {
        refuse!("They understand only directions, {}.", words::list(ORDERS));
    };
    if command.is_speech {
        gates::must_not_be_muted(game, me)?;
    }
    game.tell(me, "You give the order.");
    game.delay(me, Span::ROUND);
    for minion in minions {
        // What an earlier one did may have been the end of this one.
        if game.world.character(minion).is_some() {
            // A minion's refusal is told to nobody.
            let _ = commands::perform(game, minion, line, Will::Compelled);
        }
    }
    Ok(())
}

/// The minions in the room that the word means.
fn minions_named(world: &World, me: CharId, whom: &str) -> Vec<CharId> {
    let pick = Pick::first(whom);
    let is_for_all = pick.is("all") || pick.is("followers");
    let people = world.room_of(me).people().iter().copied();
    let minions = people.filter(|&id| id != me && master_or_self(world, id) == me);
    if is_for_all {
        return minions.collect();
    }
    Pick { which: Which::All, ..pick.clone() }.choose_best(minions, |&id| pick.fit(world[id].keywords(), ""))
}

/// The command that the line means, if minions obey it.
fn allowed_command<'a>(game: &'a Game, line: &str) -> Option<&'a Command> {
    let verb = command::split(line)?.verb;
    let command = commands::resolve(game, Rank::Player, verb)?;
    let name = command.usual_name();
    let is_allowed = ORDERS.contains(&name) || Direction::from_typed(name).is_some();
    is_allowed.then_some(command)
}
