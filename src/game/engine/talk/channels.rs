//! Talk that carries beyond the room, and ways not to hear it.

use super::speech;
use crate::area::RoomFlag;
use crate::game::core::{Game, Outcome, scene};
use crate::rules::{Named, PlayerName};
use crate::text::{Style, Table, words};
use crate::world::{Channel, CharId};

const MAX_IGNORED: usize = 200;

pub fn hears(game: &Game, listener: CharId, channel: Channel) -> bool {
    let is_tuned_in = game.world[listener].player().is_some_and(|player| !player.preferences.muted.contains(channel));
    is_tuned_in && !game.world.room_of(listener).has(RoomFlag::Soundproof)
}

/// With no text it turns the channel on or off, as in ROM.
pub fn speak(game: &mut Game, me: CharId, channel: Channel, text: Option<&str>) -> Outcome {
    let Some(text) = text else { return channels(game, me, Some((channel, None))) };
    speech::must_be_audible(game, me)?;
    if game.world[me].is_player() && !hears(game, me, channel) {
        refuse!("You have {channel} muted. Type '{channel}' on its own to turn it on.");
    }
    let world = &game.world;
    let is_in_earshot =
        |id: CharId| channel != Channel::Shout || world.room_of(id).proto.zone == world.room_of(me).proto.zone;
    let listeners = world
        .players()
        .filter(|&id| id == me || (is_in_earshot(id) && hears(game, id, channel) && !scene::ignores(world, id, me)));
    let (listeners, talker): (Vec<CharId>, _) = (listeners.collect(), words::capitalised(world[me].name()));
    game.chat(listeners, channel.name(), &talker, Style::Channel.on(format!("[{channel}] {talker}: {text}")));
    Ok(())
}

pub fn channels(game: &mut Game, me: CharId, change: Option<(Channel, Option<bool>)>) -> Outcome {
    let muted = game.player(me)?.preferences.muted;
    if let Some((channel, on)) = change {
        let on = on.unwrap_or(muted.contains(channel));
        game.player_mut(me)?.preferences.muted = if on { muted - channel } else { muted | channel };
        return game.reply(me, format!("The {channel} channel is {}.", if on { "on" } else { "muted" }));
    }
    let mut table = Table::new(&["Channel", "State", "For"]);
    for &channel in Channel::ALL {
        let purpose = match channel {
            Channel::Gossip => "any talk, heard everywhere",
            Channel::Newbie => "questions about the game",
            Channel::Grats => "congratulations",
            Channel::Auction => "news of auctions",
            Channel::Shout => "those in the same area",
        };
        table.row([channel.name(), if muted.contains(channel) { "muted" } else { "on" }, purpose]);
    }
    game.reply(me, table)
}

pub fn ignore(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let player = game.player_mut(me)?;
    let ignored = &mut player.preferences.ignored;
    let answer = match typed.map(PlayerName::parse) {
        None if ignored.is_empty() => "You are ignoring nobody.".into(),
        None => format!("You are ignoring {}.", words::list(ignored.iter())),
        Some(None) => refuse!("That is not a player's name. Give it in full."),
        Some(Some(name)) if name == player.name => refuse!("You cannot ignore yourself."),
        Some(Some(name)) if ignored.remove(&name) => format!("You hear {name} again."),
        Some(_) if ignored.len() >= MAX_IGNORED => refuse!("You can ignore at most {MAX_IGNORED} players."),
        Some(Some(name)) => {
            ignored.insert(name.clone());
            format!("You now ignore {name}. The same command undoes it.")
        }
    };
    game.reply(me, answer)
}
