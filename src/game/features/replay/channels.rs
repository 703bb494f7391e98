//! The latest lines of each channel that reaches the whole game, and of each clan's. They are saved.

use serde::{Deserialize, Serialize};

use crate::area::ruleset::Reach;
use crate::game::core::Game;
use crate::game::core::talk::{Forum, Remark};
use crate::record::{Persistent, Section};
use crate::rules::{Channel, PlayerName, WallTime};
use crate::world::CharId;

pub(super) const MOST_LINES: usize = 20;
const KEPT_MS: u64 = 7 * WallTime::DAY_MS;

/// The latest lines of one channel. It is saved as it stands, so its fields must not change.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct ChannelLog {
    name: String,
    /// The oldest comes first. A creature's line has no talker.
    lines: Vec<(Option<PlayerName>, Remark)>,
}

/// The name of the log that this character's talk in that forum goes to, if it has one.
pub(super) fn log_for(game: &Game, me: CharId, forum: Forum) -> Option<String> {
    match forum {
        Forum::Channel(name) => {
            let rules = game.world.rules().channel(&Channel::new(name))?;
            (rules.reach == Reach::Game).then(|| name.to_owned())
        }
        // No channel's name has a colon in it.
        Forum::Clan => Some(format!("clan:{}", game.world[me].clan()?.id.0.0)),
        Forum::Group | Forum::Party | Forum::Staff => None,
    }
}

fn find<'a>(game: &'a Game, name: &str) -> Option<(&'a u64, &'a ChannelLog)> {
    game.records::<ChannelLog>().iter().find(|(_, log)| log.name == name)
}

pub(super) fn note(game: &mut Game, name: &str, talker: CharId, text: &str) {
    let line = (game.name_of(talker).ok(), Remark { at: game.wall, text: text.into() });
    let Some((&number, _)) = find(game, name) else {
        return game
            .put_record(game.next_record_number::<ChannelLog>(), ChannelLog { name: name.into(), lines: vec![line] });
    };
    if let Some(ChannelLog { lines, .. }) = game.record_mut(number) {
        if lines.len() >= MOST_LINES {
            lines.remove(0);
        }
        lines.push(line);
    }
}

/// The lines of a log, without those of anyone whom the reader ignores.
pub(super) fn read(game: &Game, reader: CharId, name: &str) -> Vec<Remark> {
    let Some((_, log)) = find(game, name) else { return Vec::new() };
    let Ok(reader) = game.player(reader) else { return Vec::new() };
    let is_ignored = |talker: &PlayerName| {
        let talker = game.new_name_of(talker).unwrap_or(talker.clone());
        reader.preferences.ignored.contains(&talker) && !game.rank_of(&talker).is_staff()
    };
    let wanted = log.lines.iter().filter(|(talker, _)| !talker.as_ref().is_some_and(is_ignored));
    wanted.map(|(_, remark)| remark.clone()).collect()
}

pub(super) fn forget_old(game: &mut Game) {
    let now = game.wall;
    let is_old = |(_, remark): &(Option<PlayerName>, Remark)| now.millis_since(remark.at) >= KEPT_MS;
    game.change_records(|log: &ChannelLog| log.lines.iter().any(is_old), |log| log.lines.retain(|line| !is_old(line)));
    game.remove_records(|log: &ChannelLog| log.lines.is_empty());
}

/// The latest lines of one channel.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedChannelLog {
    V1(ChannelLog),
}

impl Section for SavedChannelLog {
    const NAME: &'static str = "channel_log";
}

impl Persistent for ChannelLog {
    type Saved = SavedChannelLog;

    fn save(&self) -> SavedChannelLog {
        SavedChannelLog::V1(self.clone())
    }

    fn restore(SavedChannelLog::V1(log): SavedChannelLog) -> ChannelLog {
        log
    }
}
