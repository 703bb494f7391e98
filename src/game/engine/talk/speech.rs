//! Words for a room, or for one person.

use crate::area::RoomFlag;
use crate::command::Pick;
use crate::game::core::{Game, Happening, Outcome, Scene, gates, scene};
use crate::text::Style;
use crate::world::{CharId, Switch};

pub fn say(game: &mut Game, me: CharId, text: &str) -> Outcome {
    Scene::of(me).text(text).talk().style(Style::Speech).show(game, "You say, '$t'", "$n says, '$t'");
    game.announce(Happening::Said { who: me, text });
    Ok(())
}

pub fn emote(game: &mut Game, me: CharId, text: &str) -> Outcome {
    let template = if text.starts_with("'s ") { "$n$t" } else { "$n $t" };
    Scene::of(me).text(text).talk().show(game, template, template);
    Ok(())
}

pub fn whisper(game: &mut Game, me: CharId, (whom, text): (&str, &str)) -> Outcome {
    let scene = Scene::of(me).target(game.find_person(me, &Pick::first(whom))?).text(text).talk().style(Style::Tell);
    scene.show_three(game, "You whisper to $N, '$t'", "$n whispers to you, '$t'", "$n whispers something to $N.");
    Ok(())
}

pub fn tell(game: &mut Game, me: CharId, (whom, text): (&str, &str)) -> Outcome {
    tell_to(game, me, game.find_player(me, whom)?, text)
}

pub fn reply(game: &mut Game, me: CharId, text: &str) -> Outcome {
    let name = game.player(me)?.visit.reply_to.as_ref().ok_or("Nobody has told you anything yet.")?;
    tell_to(game, me, game.world.player_named(name).ok_or_else(|| format!("{name} has left the game."))?, text)
}

pub fn must_be_audible(game: &Game, me: CharId) -> Outcome {
    if game.world.room_of(me).has(RoomFlag::Soundproof) {
        refuse!("The walls here swallow your words.")
    } else {
        Ok(())
    }
}

fn tell_to(game: &mut Game, me: CharId, listener: CharId, text: &str) -> Outcome {
    let (speaker, name) =
        (crate::text::words::capitalised(game.world[me].name()), game.world[listener].name().to_owned());
    let is_staff = game.world[me].rank().is_staff();
    must_be_audible(game, me)?;
    if !game.world[listener].rank().is_staff() {
        if game.world[me].player_flags().is_some_and(|flags| flags.frozen_by.is_some()) {
            refuse!("While you are frozen, only the staff hear you.");
        }
        gates::must_have_voice(game, me)?;
    }
    if listener == me {
        refuse!("You know that already.");
    } else if game.link_of(listener).is_none() {
        refuse!("{name} has lost their link. Try again later.");
    } else if scene::ignores(&game.world, listener, me) || (game.world[listener].wants(Switch::Notell) && !is_staff) {
        refuse!("{name} is not listening to you.");
    } else if game.world.room_of(listener).has(RoomFlag::Soundproof) && !is_staff {
        refuse!("{name} is somewhere that your words cannot reach.");
    }
    let sender = game.world[me].player().map(|player| player.name.clone());
    let Some(visit) = game.world[listener].player_mut().map(|player| &mut player.visit) else { return Ok(()) };
    visit.reply_to = sender.or(visit.reply_to.take());
    let away = if visit.away { " (away)" } else { "" };
    game.chat([listener], "tell", &speaker, Style::Tell.on(format!("{speaker} tells you, '{text}'")));
    game.chat([me], "tell", &speaker, Style::Tell.on(format!("You tell {name}{away}, '{text}'")));
    Ok(())
}

pub fn afk(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let visit = &mut game.player_mut(me)?.visit;
    visit.away = !visit.away;
    let answer =
        if visit.away { "You are marked as away. Type 'afk' again when you are back." } else { "You are back." };
    game.reply(me, answer)
}
