//! Words for a room, or for one person.

use crate::area::Cue;
use crate::area::RoomFlag;
use crate::command::Pick;
use crate::game::core::Thing;
use crate::game::core::talk::Carries;
use crate::game::core::{Game, Happening, Outcome, Scene, gates, scene, sight};
use crate::text::{Style, words};
use crate::world::{CharId, Switch};

pub fn say(game: &mut Game, me: CharId, text: &str) -> Outcome {
    game.may_talk(me, Carries::Room, text)?;
    Scene::of(me).text(text).talk().style(Style::Speech).show(game, "You say, '$t'", "$n says, '$t'");
    game.announce(Happening::Said { who: me, text });
    Ok(())
}

/// `sayto`: speaks to one person, for all in the room to hear.
pub fn say_to(game: &mut Game, me: CharId, (whom, text): (&str, &str)) -> Outcome {
    let listener = game.find_person(me, &Pick::first(whom))?;
    if listener == me {
        refuse!("You know that already.");
    }
    game.may_talk(me, Carries::Room, text)?;
    let scene = Scene::of(me).target(listener).text(text).talk().style(Style::Speech);
    scene.show_three(game, "You say to $N, '$t'", "$n says to you, '$t'", "$n says to $N, '$t'");
    game.announce(Happening::Said { who: me, text });
    Ok(())
}

/// A possessive follows the name with no blank.
pub(super) fn emote_template(text: &str) -> &'static str {
    if text.starts_with("'s ") { "$n$t" } else { "$n $t" }
}

pub fn emote(game: &mut Game, me: CharId, text: &str) -> Outcome {
    game.may_talk(me, Carries::Room, text)?;
    let template = emote_template(text);
    Scene::of(me).text(text).talk().show(game, template, template);
    Ok(())
}

pub fn whisper(game: &mut Game, me: CharId, (whom, text): (&str, &str)) -> Outcome {
    let listener = game.find_person(me, &Pick::first(whom))?;
    game.may_talk(me, Carries::Room, text)?;
    let scene = Scene::of(me).target(listener).text(text).talk().style(Style::Tell);
    scene.show_three(game, "You whisper to $N, '$t'", "$n whispers to you, '$t'", "$n whispers something to $N.");
    Ok(())
}

pub fn tell(game: &mut Game, me: CharId, (whom, text): (&str, &str)) -> Outcome {
    let not_found = match game.find_player(me, whom) {
        Ok(listener) => return send_tell(game, me, listener, text),
        Err(refusal) => refusal,
    };
    // ROM's players answer a mobile with a tell.
    let listens = |&mobile: &CharId| {
        game.world[mobile].mobile().is_some_and(|mobile| mobile.proto.source.plays_like_rom())
            && game.is_scripted(Thing::Person(mobile), Cue::Speech)
    };
    let mobile = game.find_person(me, &Pick::first(whom)).ok().filter(listens).ok_or(not_found)?;
    gates::must_not_be_muted(game, me)?;
    Scene::of(me).target(mobile).text(text).talk().tell(game, me, "You tell $N, '$t'");
    game.announce(Happening::Told { who: me, mobile, text });
    Ok(())
}

pub fn reply(game: &mut Game, me: CharId, text: &str) -> Outcome {
    let visit = &game.player(me)?.visit;
    let name = visit.reply_to.as_ref().ok_or("Nobody has told you anything yet.")?;
    let is_hidden = |id: CharId| sight::is_wizinvis_to(&game.world, me, id);
    let listener = game.world.player_named(name);
    // Staff who spoke unseen can be answered, but those who have hidden since seem to have left.
    let listener = if visit.is_reply_unnamed {
        listener.filter(|&id| game.link_of(id).is_some()).ok_or("Whoever it was has left the game.")?
    } else {
        listener.filter(|&id| !is_hidden(id)).ok_or_else(|| format!("{name} has left the game."))?
    };
    send_tell(game, me, listener, text)
}

pub(super) fn must_be_audible(game: &Game, me: CharId) -> Outcome {
    if game.world.room_of(me).has(RoomFlag::Soundproof) {
        refuse!("The walls here swallow your words.");
    }
    Ok(())
}

fn send_tell(game: &mut Game, me: CharId, listener: CharId, text: &str) -> Outcome {
    must_be_audible(game, me)?;
    must_be_free_to_tell(game, me, listener)?;
    must_be_reachable(game, me, listener)?;
    game.may_talk(me, Carries::Chosen, &format!("{} {text}", game.world[listener].name()))?;

    let speaker = words::capitalised(game.world[me].name());
    let is_listener_hidden = sight::is_wizinvis_to(&game.world, me, listener);
    let is_speaker_hidden = sight::is_wizinvis_to(&game.world, listener, me);
    let listener_name = if is_listener_hidden { "someone" } else { game.world[listener].name() }.to_owned();
    let reply_to = game.world[me].player().map(|player| player.name.clone());
    let Some(player) = game.world[listener].player_mut() else { return Ok(()) };
    // A mobile cannot be replied to, so its tell leaves the last sender in place.
    if reply_to.is_some() {
        player.visit.reply_to = reply_to;
        player.visit.is_reply_unnamed = is_speaker_hidden;
    }
    let has_link = player.visit.link.is_some();
    let away = if player.visit.away { " (away)" } else { "" };
    let talker = if is_speaker_hidden { "Someone" } else { &speaker };
    let received = format!("{talker} tells you, '{text}'");
    let sent = format!("You tell {listener_name}{away}, '{text}'");
    game.chat([listener], "tell", talker, Style::Tell.on(&received));
    game.chat([me], "tell", &speaker, Style::Tell.on(&sent));
    if !has_link {
        game.tell(me, Style::Faint.on(format!("{listener_name} has lost their link, so that is kept for them.")));
    }
    game.announce(Happening::ToldPlayer { who: me, listener, sent: &sent, received: &received });
    Ok(())
}

/// A player who is frozen or has lost their voice can still speak to the staff, but to nobody else.
fn must_be_free_to_tell(game: &Game, me: CharId, listener: CharId) -> Outcome {
    if game.world[listener].rank().is_staff() {
        return Ok(());
    }
    if game.world[me].player_flags().is_some_and(|flags| flags.frozen_by.is_some()) {
        refuse!("While you are frozen, only the staff hear you.");
    }
    gates::must_not_be_muted(game, me)
}

fn must_be_reachable(game: &Game, me: CharId, listener: CharId) -> Outcome {
    let world = &game.world;
    let name = if sight::is_wizinvis_to(world, me, listener) { "someone" } else { world[listener].name() };
    let is_from_staff = world[me].rank().is_staff();
    if listener == me {
        refuse!("You know that already.");
    }
    let refuses_tells = world[listener].wants(Switch::Notell) && !is_from_staff;
    if refuses_tells || scene::ignores(world, listener, me) {
        refuse!("{name} is not listening to you.");
    }
    if world.room_of(listener).has(RoomFlag::Soundproof) && !is_from_staff {
        refuse!("{name} is somewhere that your words cannot reach.");
    }
    if game.link_of(listener).is_none() {
        game.may_keep_tell(me, listener)?;
    }
    Ok(())
}

pub fn afk(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let visit = &mut game.player_mut(me)?.visit;
    visit.away = !visit.away;
    if visit.away {
        return game.reply(me, "You are marked as away. Type 'afk' again when you are back.");
    }
    game.tell(me, "You are back.");
    game.announce(Happening::CameBack(me));
    Ok(())
}
