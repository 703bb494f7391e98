//! Limits on rapid and repeated talk. Only what another player would have to read is counted.

use std::collections::{BTreeMap, VecDeque};

use crate::game::core::feature::StateKind;
use crate::game::core::numbering::Mark;
use crate::game::core::questions::Answers;
use crate::game::core::talk::Carries;
use crate::game::core::{Feature, Game, Happening, Outcome};
use crate::rules::{PlayerName, WallTime};
use crate::text::words;
use crate::world::CharId;

/// One line of the allowance comes back in this time.
const LINE_MS: u64 = 1000;
const MOST_REPEATS: usize = 3;
const REPEATS_WITHIN_MS: u64 = 30_000;

pub const FEATURE: Feature = Feature {
    name: "flood",
    states: &[StateKind::of::<Talkers>()],
    hears: Some(hear),
    answers: Answers { may_talk: Some(may_talk), ..Answers::NONE },
    ..Feature::NONE
};

/// Those who have talked lately. They go by name, so that logging in again gains nothing.
#[derive(Default)]
struct Talkers(BTreeMap<PlayerName, Talker>);

#[derive(Default)]
struct Talker {
    /// When their whole allowance will be back.
    rested_at: WallTime,
    /// Their latest lines, oldest first.
    lines: VecDeque<(WallTime, Mark)>,
}

fn hear(game: &mut Game, happening: Happening) {
    if let Happening::HourStruck(_) = happening {
        let now = game.wall;
        let Talkers(talkers) = game.states.get_mut();
        talkers.retain(|_, talker| now.millis_since(talker.rested_at) < REPEATS_WITHIN_MS);
    }
}

fn is_exempt(game: &Game, me: CharId, carries: Carries) -> bool {
    let limits = &game.settings.limits;
    let is_unlimited = limits.talk_burst == 0 || limits.commands_per_second == 0;
    let is_other_player = |&id: &CharId| id != me && game.world[id].is_player() && !game.world[id].is_wizinvis();
    let is_unheard = || carries == Carries::Room && !game.world.room_of(me).people().iter().any(is_other_player);
    is_unlimited || game.world[me].rank().is_staff() || is_unheard()
}

fn may_talk(game: &mut Game, me: CharId, carries: Carries, text: &str) -> Outcome {
    let Some(player) = game.world[me].player() else { return Ok(()) };
    if is_exempt(game, me, carries) {
        return Ok(());
    }
    let now = game.wall;
    let allowance_ms = u64::from(game.settings.limits.talk_burst) * LINE_MS;
    let cost_ms = if carries == Carries::Public { 2 * LINE_MS } else { LINE_MS };
    let Talkers(talkers) = game.states.get_mut();
    let talker = talkers.entry(player.name.clone()).or_default();

    talker.lines.retain(|&(at, _)| now.millis_since(at) < REPEATS_WITHIN_MS);
    let mark = Mark::of(words::single_spaced(text).to_lowercase());
    let repeats = talker.lines.iter().filter(|&&(_, earlier)| earlier == mark).count();
    if repeats >= MOST_REPEATS {
        refuse!("You have just sent that {MOST_REPEATS} times, so it was not sent again.");
    }

    let spent_ms = talker.rested_at.millis_since(now);
    let wait_ms = (spent_ms + cost_ms).saturating_sub(allowance_ms.max(cost_ms));
    if wait_ms > 0 {
        let wait = words::count(wait_ms.div_ceil(1000), "second");
        refuse!("You are talking too fast, so that was not sent. Wait {wait}; '!' then sends it again.");
    }
    talker.rested_at = WallTime(now.0 + spent_ms + cost_ms);
    if !text.is_empty() {
        talker.lines.push_back((now, mark));
    }
    Ok(())
}
