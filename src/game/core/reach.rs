//! Whom a command means, in the game or out of it, and whether it may touch them.

use super::dialog::await_answer;
use super::{Answer, Game, Outcome, Request, players, sight};
use crate::command::{self, Pick};
use crate::rules::PlayerName;
use crate::text::words::excerpt;
use crate::world::CharId;

/// A mobile counts as whoever has switched into it.
pub fn must_outrank(game: &Game, me: CharId, other: CharId) -> Outcome {
    let other = game.puppeteer_of(other).unwrap_or(other);
    if game.world[me].rank() > game.world[other].rank() {
        Ok(())
    } else if other == me {
        refuse!("You cannot do that to yourself.")
    } else {
        refuse!("{} is not below you in rank.", game.world[other].name())
    }
}

pub fn must_be_self_or_below(game: &Game, me: CharId, other: CharId) -> Outcome {
    if other == me { Ok(()) } else { must_outrank(game, me, other) }
}

pub fn must_outrank_name(game: &Game, me: CharId, name: &PlayerName) -> Outcome {
    if game.world[me].rank() > game.rank_of(name) { Ok(()) } else { refuse!("{name} is not below you in rank.") }
}

/// All the players in the game whom `me` outranks.
pub fn all_below(game: &Game, me: CharId) -> Vec<CharId> {
    game.world.players().filter(|&id| game.world[id].rank() < game.world[me].rank()).collect()
}

fn nearby(game: &Game, me: CharId, pick: &Pick) -> Option<CharId> {
    let world = &game.world;
    let is_known = |&id: &CharId| !sight::is_withdrawn(world, me, id);
    let by_name = if let [word] = pick.words[..] {
        PlayerName::parse(word).and_then(|name| world.player_named(&name))
    } else {
        None
    };
    let here = world.room_of(me).people().iter().rev().copied().filter(is_known);
    let here = || pick.choose(here.filter(|&id| pick.matches(world[id].keywords(), world[id].name()))).pop();
    pick.is_self().then_some(me).or(by_name.filter(is_known)).or_else(here)
}

/// In the same room, or else anywhere in the game.
pub fn anyone(game: &Game, me: CharId, pick: &Pick) -> Outcome<CharId> {
    crate::game::core::find::only_one(pick)?;
    let world = &game.world;
    let is_meant =
        |&id: &CharId| pick.matches(world[id].keywords(), world[id].name()) && !sight::is_withdrawn(world, me, id);
    let found =
        nearby(game, me, pick).or_else(|| pick.choose(world.characters().map(|(id, _)| id).filter(is_meant)).pop());
    found.ok_or_else(|| format!("There is nobody called '{pick}'.").into())
}

/// Runs `then` on that player, or with `None` if there is none. One who is offline is given a body for just that long,
/// so that every command works on them as on anyone, and what it changes is saved as usual.
pub fn with_named(
    game: &mut Game,
    me: CharId,
    name: PlayerName,
    then: impl FnOnce(&mut Game, Option<CharId>) -> Outcome + Send + 'static,
) -> Outcome {
    if let Some(id) = game.world.player_named(&name) {
        return then(game, Some(id));
    }
    await_answer(game, me, Request::Player(name.clone()), move |game, answer| {
        let (Answer::Player(stored), None) = (answer, game.world.player_named(&name)) else {
            return then(game, game.world.player_named(&name));
        };
        let latest = players::latest_record(game, &name, stored)
            .map_err(|damage| format!("The record of {name} is damaged: {damage}."))?;
        let Some(record) = latest else { return then(game, None) };
        let body = players::restore(game, *record);
        game.world[body].player_mut().into_iter().for_each(|player| player.visit.is_borrowed = true);
        let mut outcome = Err("That command ran into a bug, which has been logged.".into());
        game.guarded(|game| outcome = then(game, Some(body)));
        players::put_away(game, body);
        outcome
    })
}

/// A player, by a whole name or by the start of that of one who is in the game.
pub fn with_player(
    game: &mut Game,
    me: CharId,
    typed: &str,
    then: impl FnOnce(&mut Game, CharId) -> Outcome + Send + 'static,
) -> Outcome {
    let Some(name) = PlayerName::parse(typed) else { return then(game, game.find_player(me, typed)?) };
    let typed = typed.to_owned();
    with_named(game, me, name, move |game, found| {
        let found = found.or_else(|| game.find_player(me, &typed).ok());
        then(game, found.ok_or_else(|| format!("There is no character called '{}'.", excerpt(&typed)))?)
    })
}

/// A player or a mobile: one who is here, then one who is offline, then one who is far away.
pub fn with_anyone(
    game: &mut Game,
    me: CharId,
    typed: &str,
    then: impl FnOnce(&mut Game, CharId) -> Outcome + Send + 'static,
) -> Outcome {
    let pick = command::parse(command::pick, typed)?;
    match (nearby(game, me, &pick), PlayerName::parse(typed)) {
        (None, Some(name)) => with_named(game, me, name.clone(), move |game, found| {
            then(game, found.map_or_else(|| anyone(game, me, &Pick::first(&name.as_str().to_lowercase())), Ok)?)
        }),
        _ => then(game, anyone(game, me, &pick)?),
    }
}

pub fn is_offline(game: &Game, id: CharId) -> bool {
    game.world[id].player().is_some_and(|player| player.visit.is_borrowed)
}
