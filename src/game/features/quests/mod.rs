//! Quests: taking them on, and their steps being met.

pub mod commands;
pub mod hint;
mod saved;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::area::{Atlas, Goal, Quest, Step};
use crate::game::core::feature::PlayerDataKind;
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Happening, Outcome, Scene, saving};
use crate::game::engine::combat::experience;
use crate::game::engine::exchange::payouts;
use crate::game::engine::things::describe::describe;
use crate::game::engine::things::limits;
use crate::rules::{Gold, Vnum};
use crate::text::{Markup, Output, Style};
use crate::world::{CharId, ItemId, Place, Purse, World};

pub const FEATURE: Feature = Feature {
    name: "quests",
    player_data: &[PlayerDataKind::of::<QuestLog>()],
    hears: Some(hear),
    answers: Answers { takes_gift: Some(deliver), marks: Some(mark), ..Answers::NONE },
    ..Feature::NONE
};

fn hear(game: &mut Game, happening: Happening) {
    match happening {
        Happening::Arrived(who) => look_around(game, who),
        Happening::Killed { slain, fighters } => note_kill(game, slain, fighters),
        _ => {}
    }
}

fn mark(game: &Game, viewer: CharId, seen: CharId) -> Option<&'static str> {
    has_business(&game.world, viewer, seen).then_some(" (quest)")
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

/// How far the character has got with that quest. A mobile has begun none.
pub fn state_of(world: &World, me: CharId, quest: Vnum) -> QuestState {
    let log = world[me].player().map(|player| player.data.get::<QuestLog>());
    log.and_then(|log| log.0.get(&quest)).copied().unwrap_or_default()
}

/// A quest under way.
struct ActiveQuest {
    quest: Arc<Quest>,
    index: usize,
    done: u32,
}

impl ActiveQuest {
    fn step(&self) -> &Step {
        &self.quest.steps[self.index]
    }

    /// The object that this step wants handed over, and to whom.
    fn delivery(&self) -> Option<(Vnum, Vnum)> {
        match self.step().goal {
            Goal::Fetch(object) => Some((object, self.quest.giver?)),
            Goal::Deliver { object, to } => Some((object, to)),
            _ => None,
        }
    }

    fn task(&self, atlas: &Atlas) -> String {
        let mobile = |vnum: Vnum| atlas.mobiles.get(&vnum).map_or("someone who has gone", |proto| &proto.name);
        let room =
            |vnum: Vnum| atlas.rooms.get(&vnum).map_or("a place that has gone".into(), |proto| proto.name.plain());
        let object = |vnum: Vnum| atlas.objects.get(&vnum).map_or("something that has gone", |proto| &proto.name);
        let step = self.step();
        let task = match step.goal {
            _ if !step.text.is_empty() => step.text.plain(),
            Goal::Kill(vnum) => format!("Kill {}.", mobile(vnum)),
            Goal::Talk(vnum) => format!("Talk to {}.", mobile(vnum)),
            Goal::Visit(vnum) => format!("Go to {}.", room(vnum)),
            Goal::Clear(vnum) => format!("Clear {} of creatures.", room(vnum)),
            Goal::Fetch(vnum) | Goal::Deliver { object: vnum, .. } => {
                format!("Take {} to {}.", object(vnum), mobile(self.delivery().map(|(_, to)| to).unwrap_or_default()))
            }
        };
        if step.count > 1 { format!("{task} ({} of {})", self.done, step.count) } else { task }
    }
}

/// One whose area has gone is kept, and comes back with it.
fn active_quests(world: &World, me: CharId) -> Vec<ActiveQuest> {
    let active = |(vnum, state): (&Vnum, &QuestState)| {
        let ((index, done), quest) = (state.progress?, world.atlas.quests.get(vnum)?.clone());
        Some(ActiveQuest { index: index.min(quest.steps.len().checked_sub(1)?), done, quest })
    };
    world[me].player().into_iter().flat_map(|player| &player.data.get::<QuestLog>().0).filter_map(active).collect()
}

fn may_take(world: &World, me: CharId, quest: &Quest) -> Outcome {
    let state = |vnum| state_of(world, me, vnum);
    if state(quest.vnum).progress.is_some() {
        refuse!("You are on that quest already. 'quest' shows it.");
    } else if state(quest.vnum).was_finished && !quest.repeatable {
        refuse!("You have finished that quest.");
    } else if let Some(first) =
        quest.after.filter(|&first| !state(first).was_finished).and_then(|first| world.atlas.quests.get(&first))
    {
        refuse!("You must finish '{}' first.", first.name);
    } else if !quest.levels.contains(&world[me].level) {
        refuse!("That quest is for levels {} to {}.", quest.levels.start(), quest.levels.end());
    }
    Ok(())
}

fn given_by(world: &World, giver: CharId) -> impl Iterator<Item = &Arc<Quest>> {
    let vnum = world[giver].vnum();
    world.atlas.quests.values().filter(move |quest| vnum.is_some() && quest.giver == vnum)
}

/// Whether talking to them would start or further a quest.
fn has_business(world: &World, me: CharId, mobile: CharId) -> bool {
    let Some(vnum) = world[mobile].vnum() else { return false };
    let awaits = |active: &ActiveQuest| {
        active.step().goal == Goal::Talk(vnum) || active.delivery().is_some_and(|(_, to)| to == vnum)
    };
    given_by(world, mobile).any(|quest| may_take(world, me, quest).is_ok())
        || active_quests(world, me).iter().any(awaits)
}

fn set_progress(game: &mut Game, me: CharId, quest: Vnum, progress: Option<(usize, u32)>) {
    if let Some(player) = game.world.player_mut(me) {
        player.data.get_mut::<QuestLog>().0.entry(quest).or_default().progress = progress;
    }
}

fn narrate(game: &mut Game, me: CharId, text: &Markup) {
    if !text.is_empty() {
        game.tell(me, Output::Prose(text.styled(Style::Speech)));
    }
}

fn tell_task(game: &mut Game, me: CharId, active: &ActiveQuest) {
    game.tell(me, Style::Notice.on(format!("[{}] {}", active.quest.name, active.task(&game.world.atlas))));
}

/// Counts one towards the step.
fn advance(game: &mut Game, me: CharId, active: ActiveQuest) {
    let mut next = ActiveQuest { done: active.done + 1, ..active };
    if next.done >= next.step().count {
        narrate(game, me, &next.step().reply);
        next = ActiveQuest { index: next.index + 1, done: 0, ..next };
    }
    if next.index == next.quest.steps.len() {
        return finish(game, me, &next.quest);
    }
    set_progress(game, me, next.quest.vnum, Some((next.index, next.done)));
    tell_task(game, me, &next);
}

/// Whatever the step asks for.
pub fn advance_by_script(game: &mut Game, me: CharId, quest: Vnum) {
    if let Some(active) = active_quests(&game.world, me).into_iter().find(|active| active.quest.vnum == quest) {
        advance(game, me, active);
    }
}

fn finish(game: &mut Game, me: CharId, quest: &Quest) {
    let Some(player) = game.world.player_mut(me) else { return };
    player.data.get_mut::<QuestLog>().0.insert(quest.vnum, QuestState { was_finished: true, progress: None });
    narrate(game, me, &quest.thanks);
    game.tell(me, Style::Good.on(format!("You have finished the quest '{}'.", quest.name)));
    bestow(game, me, quest.gold, &quest.items);
    if quest.xp > 0 {
        experience::award(game, me, quest.xp);
    }
    saving::hurry(game);
}

fn bestow(game: &mut Game, me: CharId, gold: Gold, objects: &[Vnum]) {
    let Ok(name) = game.player(me).map(|player| player.name.clone()) else { return };
    let protos: Vec<_> = objects.iter().filter_map(|vnum| game.world.atlas.objects.get(vnum).cloned()).collect();
    let floor = Place::Floor(game.world[me].room());
    let items: Vec<ItemId> = protos.iter().map(|proto| game.world.create_object(proto, floor)).collect();
    if gold > Gold::NONE || !items.is_empty() {
        game.tell(me, Style::Good.on(format!("You are given {}.", describe(&game.world, &items, gold, ""))));
        payouts::pay(game, &name, Purse::Outside, gold, &items);
    }
}

fn meet(game: &mut Game, me: CharId, is_met: impl Fn(&World, Goal) -> bool) -> bool {
    let met: Vec<ActiveQuest> =
        active_quests(&game.world, me).into_iter().filter(|active| is_met(&game.world, active.step().goal)).collect();
    met.into_iter().map(|active| advance(game, me, active)).count() > 0
}

/// After arriving somewhere, or a death there.
fn look_around(game: &mut Game, me: CharId) {
    meet(game, me, |world, goal| {
        let room = world.room_of(me);
        let is_clear = || {
            room.people()
                .iter()
                .all(|&id| world[crate::game::engine::magic::minions::master_or_self(world, id)].is_player())
        };
        goal == Goal::Visit(room.proto.vnum) || (goal == Goal::Clear(room.proto.vnum) && is_clear())
    });
}

/// It counts for everyone who had a part in the fight.
fn note_kill(game: &mut Game, slain: Vnum, fighters: &[CharId]) {
    for &fighter in fighters {
        meet(game, fighter, |_, goal| goal == Goal::Kill(slain));
        look_around(game, fighter);
    }
}

/// Hands the item over if a quest wants it so, and returns whether it did.
fn deliver(game: &mut Game, me: CharId, item: ItemId, receiver: CharId) -> Outcome<bool> {
    let offered = game.world[item].vnum().zip(game.world[receiver].vnum());
    let Some(active) =
        active_quests(&game.world, me).into_iter().find(|active| offered.is_some() && active.delivery() == offered)
    else {
        return Ok(false);
    };
    limits::must_be_own(game, item)?;
    crate::game::engine::things::carry::must_be_empty(game, item)?;
    Scene::of(me).target(receiver).item(item).show(game, "You hand $p to $N.", "$n hands $p to $N.");
    game.world.destroy_item(item);
    advance(game, me, active);
    Ok(true)
}
