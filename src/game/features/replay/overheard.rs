//! Talk that a player heard among others. There is much of it, so it is kept briefly and never saved.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use crate::game::core::Game;
use crate::game::core::talk::{Forum, Remark};
use crate::rules::{PlayerName, WallTime};
use crate::world::CharId;

const KEPT_MS: u64 = 2 * WallTime::HOUR_MS;
const MOST_HEARD: usize = 100;
const MOST_PUBLIC: usize = 30;

/// The talk that players have lately heard. Each list has its oldest line first.
#[derive(Default)]
pub(super) struct Overheard {
    by_listener: BTreeMap<PlayerName, Lines>,
    /// Anyone may read what goes to the whole game, so that is kept once, under its talker.
    public: BTreeMap<PlayerName, Lines>,
}

type Lines = VecDeque<Arc<Line>>;

#[derive(Clone)]
struct Line {
    talker: PlayerName,
    /// The name of the channel, or nothing for talk in a room.
    channel: String,
    remark: Remark,
}

fn line_of(game: &Game, talker: CharId, channel: &str, text: &str) -> Option<Arc<Line>> {
    let remark = Remark { at: game.wall, text: text.into() };
    Some(Arc::new(Line { talker: game.name_of(talker).ok()?, channel: channel.into(), remark }))
}

fn add(lists: &mut BTreeMap<PlayerName, Lines>, name: &PlayerName, line: Arc<Line>, most: usize) {
    match lists.get_mut(name) {
        Some(lines) => {
            if lines.len() >= most {
                lines.pop_front();
            }
            lines.push_back(line);
        }
        None => {
            lists.insert(name.clone(), Lines::from([line]));
        }
    }
}

pub(super) fn note(game: &mut Game, talker: CharId, forum: Option<Forum>, listeners: &[CharId], text: &str) {
    let Some(line) = line_of(game, talker, forum.map_or("", Forum::name), text) else { return };
    let lists = &mut game.states.get_mut::<Overheard>().by_listener;
    for listener in listeners.iter().filter_map(|&id| game.world[id].player()) {
        add(lists, &listener.name, line.clone(), MOST_HEARD);
    }
}

pub(super) fn note_public(game: &mut Game, talker: CharId, text: &str) {
    let Some(line) = line_of(game, talker, "", text) else { return };
    add(&mut game.states.get_mut::<Overheard>().public, &line.talker.clone(), line, MOST_PUBLIC);
}

/// What the listener has heard on a channel.
pub(super) fn on(game: &Game, listener: &PlayerName, channel: &str) -> Vec<Remark> {
    let lines = game.states.get::<Overheard>().by_listener.get(listener).into_iter().flatten();
    lines.filter(|line| line.channel == channel).map(|line| line.remark.clone()).collect()
}

/// What the talker has said in the listener's hearing, or to the whole game.
pub(super) fn from(game: &Game, listener: &PlayerName, talker: &PlayerName) -> Vec<Remark> {
    let Overheard { by_listener, public } = game.states.get();
    let lines = by_listener.get(listener).into_iter().chain(public.get(talker)).flatten();
    lines.filter(|line| line.talker == *talker).map(|line| line.remark.clone()).collect()
}

fn all_lists(game: &mut Game) -> [&mut BTreeMap<PlayerName, Lines>; 2] {
    let Overheard { by_listener, public } = game.states.get_mut();
    [by_listener, public]
}

pub(super) fn forget_old(game: &mut Game) {
    let now = game.wall;
    for lists in all_lists(game) {
        lists.retain(|_, lines| {
            while lines.front().is_some_and(|line| now.millis_since(line.remark.at) >= KEPT_MS) {
                lines.pop_front();
            }
            !lines.is_empty()
        });
    }
}

pub(super) fn rename(game: &mut Game, old: &PlayerName, new: &PlayerName) {
    for lists in all_lists(game) {
        if let Some(lines) = lists.remove(old) {
            lists.insert(new.clone(), lines);
        }
        for line in lists.values_mut().flatten().filter(|line| line.talker == *old) {
            Arc::make_mut(line).talker = new.clone();
        }
    }
}

pub(super) fn forget(game: &mut Game, name: &PlayerName) {
    for lists in all_lists(game) {
        lists.remove(name);
        for lines in lists.values_mut() {
            lines.retain(|line| line.talker != *name);
        }
    }
}
