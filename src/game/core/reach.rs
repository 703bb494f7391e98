//! Whom a command means, in the game or out of it, and whether it may touch them.

use super::dialog::await_answer;
use super::players::Stored;
use super::{Answer, Game, Outcome, Request, find, players, sight};
use crate::command::{self, Pick};
use crate::rules::{PlayerName, Rank};
use crate::text::words::excerpt;
use crate::world::CharId;

/// Refuses unless `me` is of a higher rank. A mobile counts as whoever has switched into it.
pub fn must_outrank(game: &Game, me: CharId, other: CharId) -> Outcome {
    let other = game.puppeteer_of(other).unwrap_or(other);
    if other == me {
        refuse!("You cannot do that to yourself.");
    }
    if game.world[me].rank() <= game.world[other].rank() {
        refuse!("{} is not below you in rank.", game.world[other].name());
    }
    Ok(())
}

/// Whether a character, or whoever has switched into it, is above that rank.
pub fn is_above(game: &Game, id: CharId, ceiling: Rank) -> bool {
    let person = game.puppeteer_of(id).unwrap_or(id);
    game.world[person].rank() > ceiling
}

/// Refuses to touch someone who outranks the builders of the script that is running, if one is.
pub fn must_be_within_ceiling(game: &Game, other: CharId) -> Outcome {
    if game.control.ceiling.is_some_and(|ceiling| is_above(game, other, ceiling)) {
        let person = game.puppeteer_of(other).unwrap_or(other);
        refuse!("{} is beyond the reach of this area's scripts.", game.world[person].name());
    }
    Ok(())
}

pub fn must_be_self_or_below(game: &Game, me: CharId, other: CharId) -> Outcome {
    if other == me { Ok(()) } else { must_outrank(game, me, other) }
}

pub fn must_outrank_name(game: &Game, me: CharId, name: &PlayerName) -> Outcome {
    if game.world[me].rank() <= game.rank_of(name) {
        refuse!("{name} is not below you in rank.");
    }
    Ok(())
}

/// All the players in the game whom `me` outranks.
pub fn all_below(game: &Game, me: CharId) -> Vec<CharId> {
    game.world.players().filter(|&id| game.world[id].rank() < game.world[me].rank()).collect()
}

/// Finds `me`, or a player in the game by their whole name, or else someone in the same room.
fn nearby(game: &Game, me: CharId, pick: &Pick) -> Option<CharId> {
    if pick.is_self() {
        return Some(me);
    }
    let world = &game.world;
    if let [word] = pick.words[..]
        && let Some(name) = PlayerName::parse(word)
        && let Some(player) = world.player_named(&name)
        && !sight::is_wizinvis_to(world, me, player)
    {
        return Some(player);
    }
    let here = world.room_of(me).people().iter().rev().copied();
    choose_among(game, me, pick, here)
}

/// Finds one of these characters, in the dark or not. Only staff who are `invis` are passed over.
fn choose_among(game: &Game, me: CharId, pick: &Pick, among: impl Iterator<Item = CharId>) -> Option<CharId> {
    let world = &game.world;
    let visible = among.filter(|&id| !sight::is_wizinvis_to(world, me, id));
    pick.choose_best(visible, |&id| pick.fit(world[id].keywords(), world[id].name())).pop()
}

/// Finds a character in the same room, or else anywhere in the game.
pub fn anyone(game: &Game, me: CharId, pick: &Pick) -> Outcome<CharId> {
    find::only_one(pick)?;
    if let Some(found) = nearby(game, me, pick) {
        return Ok(found);
    }
    let everyone = game.world.characters().map(|(id, _)| id);
    choose_among(game, me, pick, everyone).ok_or_else(|| format!("There is nobody called '{pick}'.").into())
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
        // They may have logged in while the record was being read.
        if let Some(id) = game.world.player_named(&name) {
            return then(game, Some(id));
        }
        match answer {
            Answer::Player(stored) => with_offline(game, &name, stored, then),
            _ => then(game, None),
        }
    })
}

/// Gives an offline player a body, runs `then` on it, and puts it away again even after a panic.
fn with_offline(
    game: &mut Game,
    name: &PlayerName,
    stored: Stored,
    then: impl FnOnce(&mut Game, Option<CharId>) -> Outcome,
) -> Outcome {
    if game.why_withheld(name).is_some() {
        return then(game, None);
    }
    let record = match players::latest_record(game, name, stored) {
        Ok(Some(record)) => record,
        Ok(None) => return then(game, None),
        Err(damage) => refuse!("The record of {name} is damaged: {damage}."),
    };
    let body = players::restore(game, *record);
    if let Some(player) = game.world[body].player_mut() {
        player.visit.is_offline = true;
    }
    let mut outcome = Err("That command ran into a bug, which has been logged.".into());
    game.guarded(|game| outcome = then(game, Some(body)));
    players::unload(game, body);
    outcome
}

/// Runs `then` on a player, found by a whole name or by the start of the name of one who is in the game.
pub fn with_player(
    game: &mut Game,
    me: CharId,
    typed: &str,
    then: impl FnOnce(&mut Game, CharId) -> Outcome + Send + 'static,
) -> Outcome {
    let Some(name) = PlayerName::parse(typed) else {
        let player = game.find_player(me, typed)?;
        return then(game, player);
    };
    let typed = typed.to_owned();
    with_named(game, me, name, move |game, found| {
        let found = found.or_else(|| game.find_player(me, &typed).ok());
        match found {
            Some(player) => then(game, player),
            None => refuse!("There is no character called '{}'.", excerpt(&typed)),
        }
    })
}

/// Runs `then` on a player or a mobile. It looks for one who is here, then one who is offline, then one far away.
pub fn with_anyone(
    game: &mut Game,
    me: CharId,
    typed: &str,
    then: impl FnOnce(&mut Game, CharId) -> Outcome + Send + 'static,
) -> Outcome {
    let pick = command::parse(command::pick, typed)?;
    // Bob, who is offline, is meant before Bobby, who is here.
    let is_partial = |id: CharId| find::only_starts_name(&pick, &game.world, id);
    if nearby(game, me, &pick).is_none_or(is_partial)
        && let Some(name) = PlayerName::parse(typed)
    {
        return with_named(game, me, name.clone(), move |game, player| {
            let found = match player {
                Some(player) => player,
                None => anyone(game, me, &Pick::first(&name.as_str().to_lowercase()))?,
            };
            then(game, found)
        });
    }
    let found = anyone(game, me, &pick)?;
    then(game, found)
}

/// Whether this is the body that `with_named` has given to an offline player.
pub fn is_offline(game: &Game, id: CharId) -> bool {
    game.world[id].player().is_some_and(|player| player.visit.is_offline)
}
