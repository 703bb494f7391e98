//! How the staff speak: `echo`, `gecho` and `wiznet`.

use crate::game::core::{Game, Outcome, wiznet};
use crate::rules::Rank;
use crate::text::Style;
use crate::world::CharId;

/// Other staff are told who wrote it, so that nobody can put words in their mouths unseen.
pub fn echo(game: &mut Game, me: CharId, is_global: bool, text: &str) -> Outcome {
    let readers = if is_global { game.world.players().collect() } else { game.awake_players_in(game.world[me].room()) };
    for reader in readers {
        let mark = if game.world[reader].rank().is_staff() {
            format!(" (echo by {})", game.world[me].name())
        } else {
            String::new()
        };
        game.tell(reader, Style::Plain.on(text).and(Style::Faint.on(mark)));
    }
    Ok(())
}

pub fn wiznet(game: &mut Game, me: CharId, text: Option<&str>) -> Outcome {
    let player = game.player_mut(me)?;
    let (talker, off) = (player.name.to_string(), &mut player.flags.wiznet_off);
    match text {
        None | Some("on" | "off") => {
            *off = text.map_or(!*off, |word| word == "off");
            let answer = format!("You turn wiznet {}.", if *off { "off" } else { "on" });
            game.reply(me, answer)
        }
        Some(_) if *off => refuse!("You have wiznet off. Type 'wiznet' on its own to turn it on."),
        Some(text) => {
            game.chat(
                wiznet::listeners(game, Rank::Builder),
                "wiznet",
                &talker,
                Style::Channel.on(format!("[wiznet] {talker}: {text}")),
            );
            Ok(())
        }
    }
}
