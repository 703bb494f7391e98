//! Friends: players whose comings and goings are announced. It tells nothing that `who` does not.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::game::core::feature::{PlayerDataKind, StateKind};
use crate::game::core::{Feature, Game, Happening, Outcome, pager, reach, scene, sight};
use crate::record::{Persistent, Section};
use crate::rules::{PlayerName, WallTime};
use crate::text::{Style, Table, words};
use crate::world::CharId;

const MOST_FRIENDS: usize = 100;

pub const FEATURE: Feature = Feature {
    name: "friends",
    states: &[StateKind::of::<Watchers>()],
    player_data: &[PlayerDataKind::of::<Friends>()],
    hears: Some(hear),
    ..Feature::NONE
};

/// A player's friends, each with when that character was made, which tells them from a later namesake.
#[derive(Debug, Default)]
struct Friends(BTreeMap<PlayerName, WallTime>);

#[derive(Default)]
struct Watchers {
    /// For each name, those in the game who list it.
    of: BTreeMap<PlayerName, BTreeSet<CharId>>,
    /// Those whose coming has been announced, so that a new link is no news.
    present: BTreeSet<CharId>,
}

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Entering { who, is_copyover } => arrive(game, who, is_copyover),
        Happening::Leaving(who) => leave(game, who),
        Happening::Renamed { old, .. } => {
            for watcher in game.states.get_mut::<Watchers>().of.remove(old).unwrap_or_default() {
                watch_friends(game, watcher);
            }
        }
        Happening::Deleted(name) => {
            for watcher in watchers_of(game, name) {
                remove(game, watcher, name);
            }
        }
        _ => {}
    }
}

fn names(game: &Game, me: CharId) -> Vec<PlayerName> {
    game.data(me).map_or(Vec::new(), |Friends(friends)| friends.keys().cloned().collect())
}

fn watchers_of(game: &Game, name: &PlayerName) -> BTreeSet<CharId> {
    game.states.get::<Watchers>().of.get(name).cloned().unwrap_or_default()
}

/// Files the player under each friend's name, having first brought the names up to date.
fn watch_friends(game: &mut Game, me: CharId) {
    for mut name in names(game, me) {
        if let Some(new) = game.new_name_of(&name)
            && let Ok(Friends(friends)) = game.data_mut(me)
            && let Some(created) = friends.remove(&name)
        {
            friends.insert(new.clone(), created);
            name = new;
        }
        game.states.get_mut::<Watchers>().of.entry(name).or_default().insert(me);
    }
}

fn stop_watching(game: &mut Game, me: CharId, name: &PlayerName) {
    let watchers = &mut game.states.get_mut::<Watchers>().of;
    if let Some(those) = watchers.get_mut(name) {
        those.remove(&me);
        if those.is_empty() {
            watchers.remove(name);
        }
    }
}

fn remove(game: &mut Game, me: CharId, name: &PlayerName) -> bool {
    stop_watching(game, me, name);
    game.data_mut(me).is_ok_and(|Friends(friends)| friends.remove(name).is_some())
}

/// Whether the watcher is to know that this player is in the game, as the friend whom they listed.
fn is_shown_to(game: &Game, watcher: CharId, friend: CharId) -> bool {
    let Ok(Friends(friends)) = game.data(watcher) else { return false };
    let Ok(player) = game.player(friend) else { return false };
    friends.get(&player.name) == Some(&player.created)
        && !sight::is_wizinvis_to(&game.world, watcher, friend)
        && !scene::ignores(&game.world, friend, watcher)
}

fn is_playing(game: &Game, me: CharId, name: &PlayerName) -> bool {
    game.world.player_named(name).is_some_and(|friend| is_shown_to(game, me, friend))
}

fn announce(game: &mut Game, who: CharId, news: &str) {
    let Ok(name) = game.name_of(who) else { return };
    let watchers = watchers_of(game, &name).into_iter().filter(|&watcher| is_shown_to(game, watcher, who)).collect();
    game.tell_each(watchers, Style::Notice.on(format!("[friends] {name} {news}.")));
}

fn arrive(game: &mut Game, me: CharId, is_copyover: bool) {
    let is_new_visit = game.states.get_mut::<Watchers>().present.insert(me);
    watch_friends(game, me);
    if !is_new_visit || is_copyover {
        return;
    }
    announce(game, me, "has entered the game");
    let mut playing = names(game, me);
    playing.retain(|name| is_playing(game, me, name));
    if !playing.is_empty() {
        game.tell(me, Style::Notice.on(format!("[friends] Playing now: {}.", words::list(playing))));
    }
}

fn leave(game: &mut Game, me: CharId) {
    game.states.get_mut::<Watchers>().present.remove(&me);
    for name in names(game, me) {
        stop_watching(game, me, &name);
    }
    announce(game, me, "has left the game");
}

/// `friend`: adds a friend, or lists them all.
pub fn friend(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let Some(typed) = typed else { return list(game, me) };
    game.player(me)?;
    reach::with_player(game, me, typed, move |game, other| {
        if other == me {
            refuse!("You need no word of your own comings and goings.");
        }
        let name = game.name_of(other)?;
        let created = game.player(other)?.created;
        let Friends(friends) = game.data_mut(me)?;
        if friends.get(&name) == Some(&created) {
            refuse!("{name} is your friend already. 'unfriend {name}' takes them off your list.");
        }
        if friends.len() >= MOST_FRIENDS {
            refuse!("You can list at most {MOST_FRIENDS} friends. 'unfriend NAME' makes room.");
        }
        friends.insert(name.clone(), created);
        watch_friends(game, me);
        game.reply(me, format!("{name} is now your friend. You will be told when they come and go."))
    })
}

pub fn unfriend(game: &mut Game, me: CharId, typed: &str) -> Outcome {
    match PlayerName::parse(typed) {
        Some(name) if remove(game, me, &name) => {
            game.reply(me, format!("{name} is no longer on your list of friends."))
        }
        _ => refuse!("You list no friend called '{}'. 'friends' has their names.", words::excerpt(typed)),
    }
}

fn list(game: &mut Game, me: CharId) -> Outcome {
    let mut names = names(game, me);
    if names.is_empty() {
        refuse!("You have listed no friends. 'friend NAME' adds one.");
    }
    names.sort_by_key(|name| !is_playing(game, me, name));
    let mut table = Table::new(&["Friend", "Now"]);
    for name in names {
        let state = if is_playing(game, me, &name) { Style::Good.on("playing") } else { "offline".into() };
        table.row([name.to_string().into(), state]);
    }
    pager::page(game, me, vec![table.into()])
}

/// A player's friends, each with the time when that character was made.
#[derive(Serialize, Deserialize)]
enum SavedFriends {
    V1(BTreeMap<PlayerName, WallTime>),
}

impl Section for SavedFriends {
    const NAME: &'static str = "friends";
}

impl Persistent for Friends {
    type Saved = SavedFriends;

    fn save(&self) -> SavedFriends {
        SavedFriends::V1(self.0.clone())
    }

    fn restore(SavedFriends::V1(friends): SavedFriends) -> Friends {
        Friends(friends)
    }

    fn is_blank(&self) -> bool {
        self.0.is_empty()
    }
}
