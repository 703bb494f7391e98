//! Quests: which ones a player may take, and how far they have got with each.

pub mod commands;
mod dailies;
mod gifts;
pub mod hint;
mod page;
mod progress;
mod saved;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::progress::{advance_by_script, is_on_last_goal};
use crate::area::{Atlas, Goal, Quest, Step};
use crate::game::core::feature::PlayerDataKind;
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Happening, Outcome};
use crate::rules::Vnum;
use crate::text::page::WindowName;
use crate::text::{Markup, Output, Style};
use crate::world::{CharId, World};

pub const FEATURE: Feature = Feature {
    name: "quests",
    player_data: &[
        PlayerDataKind::of::<QuestLog>(),
        PlayerDataKind::of::<gifts::Gifts>(),
        PlayerDataKind::of::<dailies::Dailies>(),
    ],
    hears: Some(hear),
    answers: Answers {
        takes_gift: Some(progress::deliver),
        marks: Some(mark),
        offer_actions: Some(page::offer),
        fill_window: Some((WindowName::Quests, page::sheet)),
        ..Answers::NONE
    },
    ..Feature::NONE
};

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Arrived(who) => progress::check_room_goals(game, who),
        Happening::PageDrawn(me) => page::send_tracker(game, me),
        Happening::Junking { who, item } => gifts::note_gone(game, who, item),
        Happening::Killed { slain, fighters } => progress::note_kill(game, slain, fighters),
        _ => {}
    }
}

/// Marks a mobile, in the description of a room, if it is worth talking to.
fn mark(game: &Game, viewer: CharId, seen: CharId) -> Option<&'static str> {
    is_worth_talking_to(game, viewer, seen).then_some(" (quest)")
}

/// Each quest that a player has ever taken on.
#[derive(Debug, Default)]
struct QuestLog(BTreeMap<Vnum, QuestState>);

/// How far a player has got with one quest.
#[derive(Debug, Clone, Copy, Default)]
pub struct QuestState {
    pub was_finished: bool,
    /// The step, and the count within it, while the quest is under way.
    pub progress: Option<(usize, u32)>,
}

/// Fills in the log of a character from another server. With the quest in hand comes how often its goal was still to be met.
pub fn take_over(game: &mut Game, me: CharId, finished: &[Vnum], in_hand: Option<(Vnum, i64)>) {
    let progress = in_hand.and_then(|(vnum, left)| {
        let needed = game.world.atlas.quests.get(&vnum)?.steps.first()?.count;
        let left = left.clamp(1, needed.max(1).into()) as u32;
        Some((vnum, needed.saturating_sub(left)))
    });
    let Ok(QuestLog(log)) = game.data_mut(me) else { return };
    for &vnum in finished {
        log.entry(vnum).or_default().was_finished = true;
    }
    if let Some((vnum, done)) = progress {
        log.entry(vnum).or_default().progress = Some((0, done));
    }
}

/// The lowest vnum among the quests that the character has under way.
pub fn first_under_way(world: &World, id: CharId) -> Option<Vnum> {
    active_quests(world, id).first().map(|active| active.quest.vnum)
}

/// How far the character has got with that quest. A mobile has begun none.
pub fn state_of(world: &World, me: CharId, quest: Vnum) -> QuestState {
    let Some(player) = world[me].player() else { return QuestState::default() };
    let QuestLog(log) = player.data.get();
    log.get(&quest).copied().unwrap_or_default()
}

/// A quest that a player has under way.
struct ActiveQuest {
    quest: Arc<Quest>,
    step_index: usize,
    /// How many times the goal of this step has been met.
    times_met: u32,
}

/// An object that a step wants handed over, and the mobile that is to get it.
#[derive(Clone, Copy, PartialEq)]
struct Delivery {
    object: Vnum,
    to: Vnum,
}

impl ActiveQuest {
    fn step(&self) -> &Step {
        &self.quest.steps[self.step_index]
    }

    fn delivery(&self) -> Option<Delivery> {
        match self.step().goal {
            Goal::Fetch(object) => Some(Delivery { object, to: self.quest.giver? }),
            Goal::Deliver { object, to } => Some(Delivery { object, to }),
            _ => None,
        }
    }

    /// What the player has to do next, in words.
    fn task(&self, atlas: &Atlas) -> String {
        let step = self.step();
        let task = if step.text.is_empty() { self.describe_goal(atlas) } else { step.text.plain() };
        if step.count > 1 { format!("{task} ({} of {})", self.times_met, step.count) } else { task }
    }

    /// The wording for a step that has none of its own.
    fn describe_goal(&self, atlas: &Atlas) -> String {
        let mobile = |vnum: Vnum| atlas.mobiles.get(&vnum).map_or("someone who has gone", |proto| &proto.name);
        let object = |vnum: Vnum| atlas.objects.get(&vnum).map_or("something that has gone", |proto| &proto.name);
        let room = |vnum: Vnum| match atlas.rooms.get(&vnum) {
            Some(proto) => proto.name.plain(),
            None => "a place that has gone".into(),
        };
        match self.step().goal {
            Goal::Kill(vnum) => format!("Kill {}.", mobile(vnum)),
            Goal::Talk(vnum) => format!("Talk to {}.", mobile(vnum)),
            Goal::Visit(vnum) => format!("Go to {}.", room(vnum)),
            Goal::Clear(vnum) => format!("Clear {} of creatures.", room(vnum)),
            Goal::Fetch(vnum) => format!("Take {} to {}.", object(vnum), mobile(self.quest.giver.unwrap_or_default())),
            Goal::Deliver { object: vnum, to } => format!("Take {} to {}.", object(vnum), mobile(to)),
        }
    }
}

/// The quests that the player has under way. One whose area has gone is left out, but comes back with the area.
fn active_quests(world: &World, me: CharId) -> Vec<ActiveQuest> {
    let Some(player) = world[me].player() else { return Vec::new() };
    let QuestLog(log) = player.data.get();
    let mut under_way = Vec::new();
    for (vnum, state) in log {
        let Some((step_index, times_met)) = state.progress else { continue };
        let Some(quest) = world.atlas.quests.get(vnum) else { continue };
        // A builder may have taken steps away since the player began.
        let Some(last_step) = quest.steps.len().checked_sub(1) else { continue };
        under_way.push(ActiveQuest { quest: quest.clone(), step_index: step_index.min(last_step), times_met });
    }
    under_way
}

fn find_active(world: &World, me: CharId, quest: Vnum) -> Option<ActiveQuest> {
    active_quests(world, me).into_iter().find(|active| active.quest.vnum == quest)
}

fn may_take(game: &Game, me: CharId, quest: &Quest) -> Outcome {
    let world = &game.world;
    let state = state_of(world, me, quest.vnum);
    if state.progress.is_some() {
        refuse!("You are on that quest already. 'quest' shows it.");
    }
    if quest.daily {
        dailies::must_be_due(game, me, quest.vnum)?;
    } else if state.was_finished && !quest.repeatable {
        refuse!("You have finished that quest.");
    }
    if let Some(vnum) = quest.after
        && !state_of(world, me, vnum).was_finished
        && let Some(prerequisite) = world.atlas.quests.get(&vnum)
    {
        refuse!("You must finish '{}' first.", prerequisite.name);
    }
    if !quest.levels.contains(&world[me].level) {
        refuse!("That quest is for levels {} to {}.", quest.levels.start(), quest.levels.end());
    }
    Ok(())
}

fn given_by(world: &World, giver: CharId) -> impl Iterator<Item = &Arc<Quest>> {
    let vnum = world[giver].vnum();
    world.atlas.quests.values().filter(move |quest| vnum.is_some() && quest.giver == vnum)
}

pub fn gives_any(world: &World, giver: CharId) -> bool {
    given_by(world, giver).next().is_some()
}

/// Whether talking to the mobile would start or further a quest.
fn is_worth_talking_to(game: &Game, me: CharId, mobile: CharId) -> bool {
    let world = &game.world;
    let Some(vnum) = world[mobile].vnum() else { return false };
    if given_by(world, mobile).any(|quest| may_take(game, me, quest).is_ok()) {
        return true;
    }
    active_quests(world, me).iter().any(|active| {
        let awaits_delivery = active.delivery().is_some_and(|delivery| delivery.to == vnum);
        awaits_delivery || active.step().goal == Goal::Talk(vnum)
    })
}

/// Shows a passage of a quest's own text, if the builder wrote one.
fn narrate(game: &mut Game, me: CharId, text: &Markup) {
    if !text.is_empty() {
        game.tell(me, Output::Prose(text.styled(Style::Speech)));
    }
}

fn tell_task(game: &mut Game, me: CharId, active: &ActiveQuest) {
    let task = active.task(&game.world.atlas);
    game.tell(me, Style::Notice.on(format!("[{}] {task}", active.quest.name)));
}
