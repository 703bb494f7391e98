//! How the staff speak: `echo`, `gecho` and `wiznet`.

use crate::game::core::talk::Forum;
use crate::game::core::{Game, Happening, Outcome, wiznet};
use crate::rules::Rank;
use crate::text::Style;
use crate::world::CharId;

/// Shows a text to the room, or to the whole game.
///
/// Other staff are told who wrote it, so that nobody can put words in their mouths unseen.
pub fn echo(game: &mut Game, me: CharId, is_global: bool, text: &str) -> Outcome {
    let room = game.world[me].room();
    let readers = if is_global { game.world.players().collect() } else { game.awake_players_in(room) };
    for reader in readers {
        let is_staff = game.world[reader].rank().is_staff();
        let signature = if is_staff { format!(" (echo by {})", game.world[me].name()) } else { String::new() };
        game.tell(reader, Style::Plain.on(text).and(Style::Faint.on(signature)));
    }
    Ok(())
}

/// Talks on the staff's channel, or turns it on or off.
pub fn wiznet(game: &mut Game, me: CharId, text: Option<&str>) -> Outcome {
    let flags = &mut game.player_mut(me)?.flags;
    flags.wiznet_off = match text {
        None => !flags.wiznet_off,
        Some("on") => false,
        Some("off") => true,
        Some(text) => return talk_on_wiznet(game, me, text),
    };
    let state = if flags.wiznet_off { "off" } else { "on" };
    game.reply(me, format!("You turn wiznet {state}."))
}

fn talk_on_wiznet(game: &mut Game, me: CharId, text: &str) -> Outcome {
    let player = game.player(me)?;
    if player.flags.wiznet_off {
        refuse!("You have wiznet off. Type 'wiznet' on its own to turn it on.");
    }
    let talker = player.name.to_string();
    let listeners = wiznet::listeners(game, Rank::Builder);
    let line = Style::Channel.on(format!("[wiznet] {talker}: {text}"));
    game.chat(listeners.iter().copied(), Forum::Staff.name(), &talker, line.clone());
    game.announce(Happening::Chatted { who: me, forum: Forum::Staff, listeners: &listeners, line: line.as_str() });
    Ok(())
}
