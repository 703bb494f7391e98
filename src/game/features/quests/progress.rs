//! Moving a player through a quest: its start, its goals being met, and its reward.

use std::sync::Arc;

use super::{
    ActiveQuest, Delivery, QuestLog, QuestState, active_quests, dailies, find_active, gifts, narrate, tell_task,
};
use crate::area::{Goal, Quest};
use crate::game::core::questions::Act;
use crate::game::core::{Game, Outcome, Refusal, Scene, saving};
use crate::game::engine::combat::experience;
use crate::game::engine::exchange::payouts;
use crate::game::engine::magic::minions;
use crate::game::engine::things::disposal::{self, Fate};
use crate::game::engine::things::limits;
use crate::rules::{Gold, Vnum};
use crate::text::Style;
use crate::world::{CharId, ItemId, World};

/// The player's entry for that quest, which is marked to be saved. A mobile has none.
fn state_mut(game: &mut Game, me: CharId, quest: Vnum) -> Option<&mut QuestState> {
    let player = game.world.player_mut(me)?;
    let QuestLog(log) = player.data.get_mut();
    Some(log.entry(quest).or_default())
}

/// Writes down how far the player has got, and tells them what to do next.
fn record_progress(game: &mut Game, me: CharId, active: &ActiveQuest) {
    if let Some(state) = state_mut(game, me, active.quest.vnum) {
        state.progress = Some((active.step_index, active.times_met));
    }
    tell_task(game, me, active);
}

/// Puts the player on the first step, with whatever the quest hands out that they do not have already.
pub(super) fn start(game: &mut Game, me: CharId, quest: Arc<Quest>) {
    let gifts = gifts::due(game, me, &quest);
    payouts::issue(game, me, Gold::NONE, &gifts);
    record_progress(game, me, &ActiveQuest { quest, step_index: 0, times_met: 0 });
    check_room_goals(game, me);
}

pub(super) fn abandon(game: &mut Game, me: CharId, quest: Vnum) {
    if let Some(state) = state_mut(game, me, quest) {
        state.progress = None;
    }
}

/// Counts the goal of the current step as met once more.
fn advance(game: &mut Game, me: CharId, mut active: ActiveQuest) {
    active.times_met += 1;
    if active.times_met >= active.step().count {
        narrate(game, me, &active.step().reply);
        active.step_index += 1;
        active.times_met = 0;
    }
    if active.step_index == active.quest.steps.len() {
        finish(game, me, &active.quest);
    } else {
        record_progress(game, me, &active);
    }
}

/// Counts the goal of the current step as met, whatever it asks for.
pub fn advance_by_script(game: &mut Game, me: CharId, quest: Vnum) {
    if let Some(active) = find_active(&game.world, me, quest) {
        advance(game, me, active);
    }
}

/// Whether meeting the current goal once more would finish the quest.
pub fn is_on_last_goal(world: &World, me: CharId, quest: Vnum) -> bool {
    find_active(world, me, quest).is_some_and(|active| {
        active.step_index + 1 == active.quest.steps.len() && active.times_met + 1 >= active.step().count
    })
}

/// Advances each of the player's quests whose current goal is met. Returns whether there were any.
pub(super) fn advance_where(game: &mut Game, me: CharId, is_met: impl Fn(&World, Goal) -> bool) -> bool {
    let mut met = active_quests(&game.world, me);
    met.retain(|active| is_met(&game.world, active.step().goal));
    let is_any_met = !met.is_empty();
    for active in met {
        advance(game, me, active);
    }
    is_any_met
}

fn finish(game: &mut Game, me: CharId, quest: &Quest) {
    let Some(state) = state_mut(game, me, quest.vnum) else { return };
    *state = QuestState { was_finished: true, progress: None };
    gifts::note_finished(game, me, quest.vnum);
    if quest.daily {
        dailies::note_finished(game, me, quest.vnum);
    }
    narrate(game, me, &quest.thanks);
    game.tell(me, Style::Good.on(format!("You have finished the quest '{}'.", quest.name)));
    payouts::issue(game, me, quest.gold, &quest.items);
    if quest.xp > 0 {
        experience::award(game, me, quest.xp);
    }
    saving::hurry(game);
}

/// Checks the goals of visiting and of clearing a room. It is due after arriving somewhere, or a death there.
pub(super) fn check_room_goals(game: &mut Game, me: CharId) {
    advance_where(game, me, |world, goal| {
        let room = world.room_of(me);
        let is_on_players_side = |&id: &CharId| world[minions::master_or_self(world, id)].is_player();
        match goal {
            Goal::Visit(vnum) => vnum == room.proto.vnum,
            Goal::Clear(vnum) => vnum == room.proto.vnum && room.people().iter().all(is_on_players_side),
            _ => false,
        }
    });
}

/// A kill counts for everyone who had a part in the fight.
pub(super) fn note_kill(game: &mut Game, slain: Vnum, fighters: &[CharId]) {
    for &fighter in fighters {
        advance_where(game, fighter, |_, goal| goal == Goal::Kill(slain));
        check_room_goals(game, fighter);
    }
}

/// Hands the item over if a quest wants it so, and returns whether it did.
pub(super) fn deliver(game: &mut Game, me: CharId, item: ItemId, receiver: CharId) -> Outcome<bool> {
    let Some(object) = game.world[item].vnum() else { return Ok(false) };
    let Some(to) = game.world[receiver].vnum() else { return Ok(false) };
    let wants_it = |active: &ActiveQuest| active.delivery() == Some(Delivery { object, to });
    if !active_quests(&game.world, me).iter().any(wants_it) {
        return Ok(false);
    }
    limits::must_be_own(game, item)?;
    limits::must_be_empty(game, item)?;
    game.may_act(me, Act::Offer { item, receiver })?;
    // A script may have moved the quest on.
    let Some(active) = active_quests(&game.world, me).into_iter().find(wants_it) else { return Err(Refusal::Silent) };
    Scene::of(me).target(receiver).item(item).show(game, "You hand $p to $N.", "$n hands $p to $N.");
    gifts::note_gone(game, me, item);
    disposal::destroy(game, item, Fate::Delivered);
    advance(game, me, active);
    Ok(true)
}
