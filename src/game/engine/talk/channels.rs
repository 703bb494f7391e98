//! Talk that carries beyond the room, and ways not to hear it.

use super::speech;
use crate::area::RoomFlag;
use crate::area::ruleset::Reach;
use crate::command;
use crate::game::core::talk::{Carries, Forum};
use crate::game::core::{Game, Outcome, scene};
use crate::game::engine::movement::follow;
use crate::rules::{Channel, PlayerName};
use crate::text::{Style, Table, words};
use crate::world::{CharId, World};

const MAX_IGNORED: usize = 200;

pub fn hears(game: &Game, listener: CharId, channel: &Channel) -> bool {
    let is_tuned_in = game.world[listener].player().is_some_and(|player| !player.preferences.muted.contains(channel));
    is_tuned_in && !game.world.room_of(listener).has(RoomFlag::Soundproof)
}

/// Speaks on a channel. With no text, or with only `on` or `off`, it turns the channel on or off.
pub fn speak(game: &mut Game, me: CharId, name: &str, text: Option<&str>) -> Outcome {
    let channel = &Channel::new(name);
    let Some(text) = text else { return switch(game, me, channel, None) };
    if let Ok(turn_on) = command::parse(command::on_off, text)
        && game.world[me].is_player()
    {
        return switch(game, me, channel, Some(turn_on));
    }
    speech::must_be_audible(game, me)?;
    if game.world[me].is_player() && !hears(game, me, channel) {
        refuse!("You have {channel} muted. Type '{channel}' on its own to turn it on.");
    }

    game.may_talk(me, Carries::Public, text)?;
    let world = &game.world;
    let reach = world.rules().channel(channel).map_or(Reach::Game, |rules| rules.reach);
    let is_listening =
        |id: CharId| is_in_range(world, reach, me, id) && hears(game, id, channel) && !scene::ignores(world, id, me);
    let listeners: Vec<CharId> = world.players().filter(|&id| id == me || is_listening(id)).collect();
    game.chat_from(me, listeners, Forum::Channel(name), |speaker| {
        Style::Channel.on(format!("[{channel}] {speaker}: {text}"))
    });
    Ok(())
}

fn is_in_range(world: &World, reach: Reach, speaker: CharId, listener: CharId) -> bool {
    reach == Reach::Game || world.room_of(listener).proto.zone == world.room_of(speaker).proto.zone
}

/// The `channels` command, which lists the channels or turns one on or off.
pub fn channels(game: &mut Game, me: CharId, change: Option<(&str, Option<bool>)>) -> Outcome {
    let Some((typed, turn_on)) = change else { return list_channels(game, me) };
    let names: Vec<&str> = game.world.rules().channels.iter().map(|channel| channel.name.as_str()).collect();
    let channel = Channel::new(command::choose("channel", typed, &names)?);
    switch(game, me, &channel, turn_on)
}

/// Turns a channel on or off. Without `turn_on` it is toggled.
pub fn switch(game: &mut Game, me: CharId, channel: &Channel, turn_on: Option<bool>) -> Outcome {
    let muted = &mut game.player_mut(me)?.preferences.muted;
    let turn_on = turn_on.unwrap_or(muted.contains(channel));
    if turn_on {
        muted.remove(channel);
    } else {
        muted.insert(channel.clone());
    }
    let state = if turn_on { "on" } else { "muted" };
    game.reply(me, format!("The {channel} channel is {state}."))
}

fn list_channels(game: &mut Game, me: CharId) -> Outcome {
    let muted = &game.player(me)?.preferences.muted;
    let mut table = Table::new(&["Channel", "State", "For"]);
    for channel in &game.world.rules().channels {
        let state = if muted.contains(&channel.name) { "muted" } else { "on" };
        table.row([channel.name.as_str(), state, &channel.about]);
    }
    game.reply(me, table)
}

/// The `ignore` command, which lists those who are ignored, or starts or stops ignoring one player.
pub fn ignore(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let player = game.player_mut(me)?;
    let ignored = &mut player.preferences.ignored;
    let Some(typed) = typed else {
        let names = if ignored.is_empty() { "nobody".into() } else { words::list(ignored.iter()) };
        return game.reply(me, format!("You are ignoring {names}."));
    };

    let name = PlayerName::parse(typed).ok_or("That is not a player's name. Give it in full.")?;
    if name == player.name {
        refuse!("You cannot ignore yourself.");
    }
    if ignored.remove(&name) {
        return game.reply(me, format!("You hear {name} again."));
    }
    if ignored.len() >= MAX_IGNORED {
        refuse!("You can ignore at most {MAX_IGNORED} players.");
    }
    ignored.insert(name.clone());
    game.tell(me, format!("You now ignore {name}. The same command undoes it."));
    if game.rank_of(&name).is_staff() {
        game.tell(me, "You will still hear them while they are on the staff. 'complain' goes to those above them.");
    }
    follow::shed_followers(game, me);
    Ok(())
}
