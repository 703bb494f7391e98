//! Quests: taking them on, and their steps being met.

pub mod commands;
pub mod hint;

use std::sync::Arc;

use super::combat::experience;
use super::exchange::{account, describe};
use super::party::pool;
use super::things::limits;
use super::{Game, Outcome, Scene, saving};
use crate::area::{Atlas, Goal, Quest, Step};
use crate::rules::share::Contribution;
use crate::rules::{Gold, Vnum};
use crate::text::{Markup, Output, Style};
use crate::world::{CharId, ItemId, Place, Purse, World};

/// A quest under way.
struct Errand {
    quest: Arc<Quest>,
    index: usize,
    done: u32,
}

impl Errand {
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
fn errands(world: &World, me: CharId) -> Vec<Errand> {
    let errand = |(vnum, state): (&Vnum, &crate::world::QuestState)| {
        let ((index, done), quest) = (state.progress?, world.atlas.quests.get(vnum)?.clone());
        Some(Errand { index: index.min(quest.steps.len().checked_sub(1)?), done, quest })
    };
    world[me].player().into_iter().flat_map(|player| &player.quests).filter_map(errand).collect()
}

fn may_take(world: &World, me: CharId, quest: &Quest) -> Outcome {
    let state = |vnum| world[me].player().and_then(|player| player.quests.get(&vnum)).copied().unwrap_or_default();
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
pub fn has_business(world: &World, me: CharId, mobile: CharId) -> bool {
    let Some(vnum) = world[mobile].vnum() else { return false };
    let awaits =
        |errand: &Errand| errand.step().goal == Goal::Talk(vnum) || errand.delivery().is_some_and(|(_, to)| to == vnum);
    given_by(world, mobile).any(|quest| may_take(world, me, quest).is_ok()) || errands(world, me).iter().any(awaits)
}

fn set_progress(game: &mut Game, me: CharId, quest: Vnum, progress: Option<(usize, u32)>) {
    if let Some(player) = game.world.player_mut(me) {
        player.quests.entry(quest).or_default().progress = progress;
    }
}

fn narrate(game: &mut Game, me: CharId, text: &Markup) {
    if !text.is_empty() {
        game.tell(me, Output::Prose(text.styled(Style::Speech)));
    }
}

fn tell_task(game: &mut Game, me: CharId, errand: &Errand) {
    game.tell(me, Style::Notice.on(format!("[{}] {}", errand.quest.name, errand.task(&game.world.atlas))));
}

/// Counts one towards the step.
fn advance(game: &mut Game, me: CharId, errand: Errand) {
    let mut next = Errand { done: errand.done + 1, ..errand };
    if next.done >= next.step().count {
        narrate(game, me, &next.step().reply);
        next = Errand { index: next.index + 1, done: 0, ..next };
    }
    if next.index == next.quest.steps.len() {
        return finish(game, me, &next.quest);
    }
    set_progress(game, me, next.quest.vnum, Some((next.index, next.done)));
    tell_task(game, me, &next);
}

/// Whatever the step asks for.
pub fn advance_by_script(game: &mut Game, me: CharId, quest: Vnum) {
    if let Some(errand) = errands(&game.world, me).into_iter().find(|errand| errand.quest.vnum == quest) {
        advance(game, me, errand);
    }
}

fn finish(game: &mut Game, me: CharId, quest: &Quest) {
    let Some(player) = game.world.player_mut(me) else { return };
    player.quests.insert(quest.vnum, crate::world::QuestState { was_finished: true, progress: None });
    narrate(game, me, &quest.thanks);
    game.tell(me, Style::Good.on(format!("You have finished the quest '{}'.", quest.name)));
    bestow(game, me, quest.gold, &quest.items);
    match (game.active_party(me), game.player(me).map(|player| player.name.clone())) {
        _ if quest.xp == 0 => {}
        (Some(party), Ok(name)) => {
            pool::add_xp(game, party, &name, Contribution { xp: quest.xp, ..Contribution::default() })
        }
        _ => experience::gain(game, me, quest.xp),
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
        account::pay(game, &name, Purse::Outside, gold, &items);
    }
}

fn meet(game: &mut Game, me: CharId, is_met: impl Fn(&World, Goal) -> bool) -> bool {
    let met: Vec<Errand> =
        errands(&game.world, me).into_iter().filter(|errand| is_met(&game.world, errand.step().goal)).collect();
    met.into_iter().map(|errand| advance(game, me, errand)).count() > 0
}

/// After arriving somewhere, or a death there.
pub fn look_around(game: &mut Game, me: CharId) {
    meet(game, me, |world, goal| {
        let room = world.room_of(me);
        let is_clear =
            || room.people().iter().all(|&id| world[super::magic::minions::master_or_self(world, id)].is_player());
        goal == Goal::Visit(room.proto.vnum) || (goal == Goal::Clear(room.proto.vnum) && is_clear())
    });
}

/// It counts for everyone who had a part in the fight.
pub fn note_kill(game: &mut Game, slain: Vnum, fighters: &[CharId]) {
    for &fighter in fighters {
        meet(game, fighter, |_, goal| goal == Goal::Kill(slain));
        look_around(game, fighter);
    }
}

/// Hands the item over if a quest wants it so, and returns whether it did.
pub fn deliver(game: &mut Game, me: CharId, item: ItemId, receiver: CharId) -> Outcome<bool> {
    let offered = game.world[item].vnum().zip(game.world[receiver].vnum());
    let Some(errand) =
        errands(&game.world, me).into_iter().find(|errand| offered.is_some() && errand.delivery() == offered)
    else {
        return Ok(false);
    };
    limits::must_be_own(game, item)?;
    super::things::carry::must_be_empty(game, item)?;
    Scene::of(me).target(receiver).item(item).show(game, "You hand $p to $N.", "$n hands $p to $N.");
    game.world.destroy_item(item);
    advance(game, me, errand);
    Ok(true)
}
