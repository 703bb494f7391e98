//! What players have lately heard: for `replay` and `history`, and as the record that goes with a complaint.
//!
//! No staff command reads any of it. It reaches the staff only when the player who heard it complains.

mod aimed;
mod channels;
pub mod commands;
mod overheard;

use self::aimed::{Aimed, Kind};
use self::channels::ChannelLog;
use self::overheard::Overheard;
use crate::game::core::feature::{RecordKind, StateKind};
use crate::game::core::questions::Answers;
use crate::game::core::talk::{Forum, Remark};
use crate::game::core::{Audience, Feature, Game, Happening, Scene, personal};
use crate::game::engine::magic::minions;
use crate::rules::PlayerName;
use crate::world::CharId;

pub const FEATURE: Feature = Feature {
    name: "replay",
    states: &[StateKind::of::<Overheard>()],
    records: &[RecordKind::personal::<Aimed>(), RecordKind::of::<ChannelLog>()],
    hears: Some(hear),
    answers: Answers { may_keep_tell: Some(aimed::may_keep_tell), heard_from: Some(heard_from), ..Answers::NONE },
    ..Feature::NONE
};

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::ToldPlayer { who, listener, sent, received } => {
            aimed::note_tell(game, who, listener, sent, received)
        }
        Happening::Approached { who, other, line } => aimed::note(game, other, who, Kind::Words, line),
        Happening::Narrated { scene, template, audience } => note_scene(game, *scene, template, audience),
        Happening::Chatted { who, forum, listeners, line } => note_chat(game, who, forum, listeners, line),
        Happening::Entered(me) | Happening::CameBack(me) => commands::tell_of_missed(game, me),
        Happening::HourStruck(hour) => {
            overheard::forget_old(game);
            if hour == 0 {
                aimed::forget_old(game);
                channels::forget_old(game);
            }
        }
        Happening::Renamed { old, new } => {
            personal::follow::<Aimed>(game, happening);
            aimed::change_partner(game, old, Some(new));
            overheard::rename(game, old, new);
        }
        Happening::Deleted(name) => {
            personal::follow::<Aimed>(game, happening);
            aimed::change_partner(game, name, None);
            overheard::forget(game, name);
        }
        _ => {}
    }
}

/// What a minion says or does is its master's doing.
fn note_scene(game: &mut Game, scene: Scene, template: &str, audience: Audience) {
    if template.is_empty() || scene.is_part_of_a_fight() || game.world.character(scene.actor).is_none() {
        return;
    }
    let talker = minions::master_or_self(&game.world, scene.actor);
    if !game.world[talker].is_player() {
        return;
    }
    match audience {
        Audience::Target(target) if target != talker && game.world[target].is_player() => {
            let kind = if scene.has_own_words() { Kind::Words } else { Kind::Deed };
            let line = scene.worded(&game.world, scene.actor, template);
            aimed::note(game, target, talker, kind, line.as_str());
        }
        Audience::Onlookers if scene.is_talk() => {
            let mut listeners = game.awake_players_in(game.world[scene.actor].room());
            listeners.retain(|&id| id != talker && Some(id) != scene.target);
            if !listeners.is_empty() {
                let line = scene.worded(&game.world, scene.actor, template);
                overheard::note(game, talker, None, &listeners, line.as_str());
            }
        }
        Audience::Target(_) | Audience::Onlookers => {}
    }
}

fn note_chat(game: &mut Game, talker: CharId, forum: Forum, listeners: &[CharId], line: &str) {
    let log = channels::log_for(game, talker, forum);
    if let Some(log) = &log {
        channels::note(game, log, talker, line);
    }
    if log.is_some() && forum != Forum::Clan {
        overheard::note_public(game, talker, line);
    } else {
        overheard::note(game, talker, Some(forum), listeners, line);
    }
}

fn heard_from(game: &Game, listener: &PlayerName, talker: &PlayerName) -> Vec<Remark> {
    let mut remarks = aimed::between(game, listener, talker);
    remarks.extend(overheard::from(game, listener, talker));
    remarks.sort_by_key(|remark| remark.at);
    remarks
}
