//! How the staff appear and speak: `invis`, `holylight`, `nohassle`, `echo`, `gecho` and `wiznet`.

use crate::game::{Game, Outcome};
use crate::rules::{Rank, named};
use crate::text::Style;
use crate::world::CharId;

named! {
    pub enum Mode as "mode" { Holylight, Nohassle }
}

pub fn mode(game: &mut Game, me: CharId, mode: Mode, on: Option<bool>) -> Outcome {
    let standing = &mut game.player_mut(me)?.standing;
    let (switch, meaning) = match mode {
        Mode::Holylight => (&mut standing.holylight, "You see in the dark, and see the hidden and the invisible."),
        Mode::Nohassle => (&mut standing.nohassle, "No creature starts a fight with you, and no script notices you."),
    };
    *switch = on.unwrap_or(!*switch);
    let answer = if *switch { format!("You turn {mode} on. {meaning}") } else { format!("You turn {mode} off.") };
    game.reply(me, answer)
}

pub fn invis(game: &mut Game, me: CharId, least: Option<Rank>) -> Outcome {
    let player = game.player_mut(me)?;
    if least.is_some_and(|least| least > player.rank) {
        refuse!("You can hide only from ranks below your own.");
    }
    let least = least.or(player.standing.seen_from.is_none().then_some(player.rank)).filter(|least| least.is_staff());
    player.standing.seen_from = least;
    game.reply(
        me,
        least.map_or("Everyone can see you.".into(), |least| format!("Nobody below the rank of {least} can see you.")),
    )
}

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
    let (talker, off) = (player.name.to_string(), &mut player.standing.wiznet_off);
    match text {
        None | Some("on" | "off") => {
            *off = text.map_or(!*off, |word| word == "off");
            let answer = format!("You turn wiznet {}.", if *off { "off" } else { "on" });
            game.reply(me, answer)
        }
        Some(_) if *off => refuse!("You have wiznet off. Type 'wiznet' on its own to turn it on."),
        Some(text) => {
            game.chat(
                listeners(game, Rank::Builder),
                "wiznet",
                &talker,
                Style::Channel.on(format!("[wiznet] {talker}: {text}")),
            );
            Ok(())
        }
    }
}

/// Those in the game, of that rank or above, who have wiznet on.
pub fn listeners(game: &Game, least: Rank) -> Vec<CharId> {
    let present = game
        .staff
        .roster
        .iter()
        .filter(|&(_, &rank)| rank >= least)
        .filter_map(|(name, _)| game.world.player_named(name));
    present.filter(|&id| game.world[id].standing().is_some_and(|standing| !standing.wiznet_off)).collect()
}

/// News for the moderators and those above them.
pub fn notify(game: &mut Game, news: &str) {
    game.tell_each(listeners(game, Rank::Moderator), Style::Faint.on(format!("[wiznet] {news}")));
}
